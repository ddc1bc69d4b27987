#include "ui/console_prompt.h"

#include <stdio.h>
#include <string.h>

/* After a failure there is no advice, and running the line tells why. */
static void advise(console_prompt *prompt, bool listing) {
    const editor *line = &prompt->field.line;
    prompt->advised = *line;
    karst_commands_advise(prompt->commands, prompt->player, line->bytes, strlen(line->bytes),
                          line->cursor, &prompt->advice, NULL);
    prompt->field.flaw = (editor_range){prompt->advice.fault.start, prompt->advice.fault.end};
    prompt->listing = listing && line->bytes[strspn(line->bytes, "/ ")];
    prompt->choosing = false;
}

void prompt_set(console_prompt *prompt, const char *line) {
    editor_set(&prompt->field.line, line);
    advise(prompt, false);
}

static editor with_choice(const console_prompt *prompt, size_t choice, bool is_final) {
    editor line = prompt->advised;
    const char *replacement = prompt->advice.completions[choice].replacement;
    size_t length = strlen(replacement);
    bool spaced = replacement[length - 1] == ' ';
    line.anchor = prompt->advice.word.start;
    line.cursor = prompt->advice.word.end;
    line.cursor += is_final && spaced && line.bytes[line.cursor] == ' ';
    char word[EDITOR_CAPACITY];
    snprintf(word, sizeof word, "%.*s", (int)(length - (spaced && !is_final)), replacement);
    editor_insert(&line, word);
    return line;
}

void prompt_follow_field(console_prompt *prompt) {
    const editor *line = &prompt->field.line;
    editor known = prompt->choosing ? with_choice(prompt, prompt->choice, false) : prompt->advised;
    bool edited = strcmp(line->bytes, known.bytes) != 0;
    if (edited || line->cursor != known.cursor)
        advise(prompt, edited);
}

void prompt_accept(console_prompt *prompt, size_t choice) {
    prompt->field.line = with_choice(prompt, choice, true);
    advise(prompt, true);
}

void prompt_step(console_prompt *prompt, bool forwards) {
    size_t count = prompt->advice.completion_count;
    if (count == 1)
        prompt_accept(prompt, 0);
    if (count <= 1)
        return;
    if (!prompt->choosing)
        prompt->choice = forwards ? count - 1 : 0;
    prompt->choice = (prompt->choice + (forwards ? 1 : count - 1)) % count;
    prompt->listing = prompt->choosing = true;
    prompt->field.line = with_choice(prompt, prompt->choice, false);
    prompt->field.flaw = (editor_range){0};
}
