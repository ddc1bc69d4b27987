/* Completions, usage hints and early mistakes, for a line that is being typed. */
#include "base/error.h"
#include "base/memory.h"
#include "base/mend.h"
#include "command/commands.h"
#include "command/forms.h"
#include "command/options.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

typedef struct adviser {
    advice_store *store;
    size_t word;                    /* the one at the cursor */
    const char *typed;              /* of that, up to the cursor */
    const karst_argument *argument; /* that options are being taken for */
    bool open_ended;                /* the word may be the start of something that no list holds */
    bool out_of_memory;
    words before_cursor, whole;
    reading read;
    const karst_allocator *heap;
} adviser;

void advice_clear(advice_store *store) {
    for (size_t i = 0; i < store->texts.count; i++)
        karst_free(store->texts.items[i]);
    karst_free(store->texts.items);
    karst_free(store->completions.items);
    karst_free(store->forms.items);
    *store = (advice_store){0};
}

static char *keep(adviser *job, const char *text, size_t length) {
    char *copy = heap_copy_part(job->heap, text, length);
    if (copy && LIST_PUSH(job->heap, job->store->texts, copy))
        return copy;
    karst_free(copy);
    job->out_of_memory = true;
    return NULL;
}

static const char *keep_label(adviser *job, const char *text, size_t length) {
    char *label = keep(job, text, length);
    return label ? text_mend(label) : NULL;
}

/* It may also start after an underscore, so that "stairs" finds "oak_stairs". */
static bool suits(const char *part, const char *text, size_t length) {
    size_t typed = strlen(part);
    for (size_t start = 0; start + typed <= length; start++)
        if ((start == 0 || text[start - 1] == '_') && strncasecmp(part, text + start, typed) == 0)
            return true;
    return false;
}

/* A word that can go on keeps its quote open. */
static const char *keep_replacement(adviser *job, const char *word, bool is_whole) {
    char written[KARST_LINE_LIMIT + 1];
    if (argument_is_numeric(job->argument) || !word_needs_quotes(word))
        (void)snprintf(written, sizeof written - 1, "%s", word);
    else if (!karst_quote_word(word, written, sizeof written - 1))
        return NULL;
    else if (!is_whole)
        written[strlen(written) - 1] = '\0';
    size_t length = strlen(written);
    written[length] = ' ';
    return keep(job, written, length + is_whole);
}

static void take(karst_options *options, const char *text, size_t length, const char *ending) {
    adviser *job = options->context;
    size_t skipped = (size_t)(options->part - options->typed);
    char word[KARST_LINE_LIMIT];
    if (!suits(options->part, text, length) || skipped + length + strlen(ending) >= sizeof word)
        return;
    bool is_whole = *ending == ' ';
    (void)snprintf(word, sizeof word, "%.*s%.*s%s", (int)skipped, options->typed, (int)length, text,
                   ending + is_whole);
    karst_completion option = {.label = keep_label(job, word + skipped, length + (*ending == '/')),
                               .replacement = keep_replacement(job, word, is_whole)};
    if (job->argument->type == KARST_ARGUMENT_BLOCK)
        karst_blocks_parse(karst_world_blocks(karst_sim_world(job->read.call.sim)), word,
                           &option.block, NULL);
    if (option.label && option.replacement &&
        !LIST_PUSH(job->heap, job->store->completions, option))
        job->out_of_memory = true;
}

static void complete(adviser *job, const karst_argument *argument, size_t place) {
    job->argument = argument;
    job->open_ended |= argument_is_numeric(argument) || argument->type == KARST_ARGUMENT_TIME;
    karst_options options = {.typed = job->typed, .take = take, .context = job};
    options_of_argument(&job->read.call, argument, place, &options);
}

static void add_hint(adviser *job, const karst_command *form, const karst_argument *argument) {
    char usage[USAGE_SIZE];
    karst_span spans[KARST_ARGUMENT_LIMIT];
    form_usage(form, usage, spans);
    karst_form_hint hint = {keep(job, usage, sizeof usage), form->help,
                            argument ? spans[argument - form->arguments] : (karst_span){0}};
    job->out_of_memory |= !LIST_PUSH(job->heap, job->store->forms, hint);
}

/* Whether the cursor's word could belong to the form, as it is being read. */
static bool is_still_possible(adviser *job) {
    karst_error unused;
    if (!form_read(&job->read, &job->before_cursor, job->word, &unused))
        return false;
    const karst_argument *argument = job->read.argument;
    if (!argument || !*job->typed)
        return !*job->typed;
    if (argument->type == KARST_ARGUMENT_KEYWORD)
        return suits(job->typed, argument->name, strlen(argument->name));
    return !argument_is_numeric(argument) || word_looks_numeric(job->typed);
}

static void advise_on_form(adviser *job) {
    reading *read = &job->read;
    bool hinted = false;
    for (int way = form_has_region(read->form); way >= 0; way--) {
        read->with_region = way;
        if (!is_still_possible(job))
            continue;
        if (read->argument)
            complete(job, read->argument, job->word - read->first_word);
        if (!hinted)
            add_hint(job, read->form, read->argument);
        hinted = true;
    }
}

static void advise_on_word(adviser *job) {
    const karst_commands *commands = job->read.call.commands;
    const char *name = job->word == 0 ? job->typed : job->before_cursor.items[0].text;
    if (job->word == 0)
        complete(job, &COMMAND_NAME_ARGUMENT, 0);
    for (const karst_command *form = NULL; (form = commands_next_form(commands, name, form));) {
        job->read.form = form;
        if (job->word == 0)
            add_hint(job, form, NULL);
        else
            advise_on_form(job);
    }
}

/* Digits go by their value, so that 2 comes before 10. */
static int by_label(const void *first, const void *second) {
    const char *a = ((const karst_completion *)first)->label;
    const char *b = ((const karst_completion *)second)->label;
    size_t a_digits = strspn(a, "0123456789"), b_digits = strspn(b, "0123456789");
    if (a_digits && b_digits && a_digits != b_digits)
        return a_digits < b_digits ? -1 : 1;
    return strcasecmp(a, b) ? strcasecmp(a, b) : strcmp(a, b);
}

static bool continues(const karst_completion *option, const char *typed) {
    const char *word = option->replacement + (*option->replacement == '"');
    return strncasecmp(word, typed, strlen(typed)) == 0;
}

/* Those that go on from what was typed come first, and none comes twice. */
static void sort_completions(advice_store *store, const char *typed) {
    karst_completion *all = store->completions.items;
    size_t leading = 0, kept = 0;
    if (store->completions.count == 0)
        return;
    for (size_t i = 0; i < store->completions.count; i++) {
        karst_completion option = all[i];
        if (continues(&option, typed)) {
            all[i] = all[leading];
            all[leading++] = option;
        }
    }
    qsort(all, leading, sizeof *all, by_label);
    qsort(all + leading, store->completions.count - leading, sizeof *all, by_label);
    for (size_t i = 0; i < store->completions.count; i++)
        if (kept == 0 || strcmp(all[i].label, all[kept - 1].label) != 0)
            all[kept++] = all[i];
    store->completions.count = kept;
}

static void find_early_mistake(adviser *job, karst_advice *advice) {
    mistake found;
    if (job->whole.count == 0 || forms_match(&job->read, &job->whole, &found) ||
        found.word >= job->whole.count ||
        (found.word == job->word && (job->open_ended || job->store->completions.count > 0)))
        return;
    job->store->mistake = found.error;
    advice->mistake = job->store->mistake.message;
    advice->fault = found.span;
}

static void advise(adviser *job, size_t cursor, karst_advice *advice) {
    const words *head = &job->before_cursor;
    bool in_word = head->count > 0 && head->items[head->count - 1].span.end == cursor;
    job->word = head->count - in_word;
    job->typed = in_word ? head->items[job->word].text : "";
    if (in_word)
        advice->word = job->whole.items[job->word < job->whole.count ? job->word : 0].span;
    if (!head->comment && head->count < WORD_LIMIT)
        advise_on_word(job);
    sort_completions(job->store, job->typed);
    find_early_mistake(job, advice);
    advice->completions = job->store->completions.items;
    advice->completion_count = job->store->completions.count;
    advice->forms = job->store->forms.items;
    advice->form_count = job->store->forms.count;
}

bool karst_commands_advise(karst_commands *commands, karst_player *player, const char *line,
                           size_t length, size_t cursor, karst_advice *advice, karst_error *error) {
    cursor = cursor < length ? cursor : length;
    advice_clear(&commands->advice);
    *advice = (karst_advice){.word = {cursor, cursor}};
    adviser job = {.heap = commands->reply.heap,
                   .store = &commands->advice,
                   .read.call = {.commands = commands, .sim = commands->sim, .player = player}};
    if (!words_split(&job.whole, line, length, error) ||
        !words_split(&job.before_cursor, line, cursor, error))
        return false;
    thread_locale host_locale = thread_locale_swap(commands->plain_locale);
    advise(&job, cursor, advice);
    thread_locale_swap(host_locale);
    if (job.out_of_memory)
        *advice = (karst_advice){.word = {cursor, cursor}};
    return !job.out_of_memory || fail_memory(error);
}
