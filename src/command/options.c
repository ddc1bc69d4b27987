#include "command/options.h"

#include "base/folder.h"
#include "base/memory.h"
#include "command/text.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

void karst_options_add(karst_options *options, const char *word) {
    options->take(options, word, strlen(word), " ");
}

static void start_part_after(karst_options *options, char mark) {
    const char *last = strrchr(options->typed, mark);
    options->part = last ? last + 1 : options->typed;
}

static void offer_choices(const karst_argument *argument, karst_options *options) {
    for (const char *const *choice = argument->choices; choice && *choice; choice++)
        options->take(options, *choice, strlen(*choice),
                      argument->type == KARST_ARGUMENT_FLAGS ? "" : " ");
}

static void offer_players(const karst_sim *sim, karst_options *options) {
    const karst_player *player;
    for (size_t i = 0; (player = karst_sim_player_at(sim, i)); i++)
        karst_options_add(options, karst_player_name(player));
}

/* What is left of the aimed block's coordinates, and then the same for where the player is. */
static void offer_coordinates(const karst_call *call, bool with_y, size_t place,
                              karst_options *options) {
    size_t left = with_y ? 3 - place % 3 : 2 - place;
    karst_target target;
    if (karst_player_target(call->player, &target)) {
        int32_t last[] = {target.cell.x, with_y ? target.cell.y : target.cell.x, target.cell.z};
        char text[sizeof " -1000000000" * 3];
        size_t used = 0;
        for (size_t i = LENGTH(last) - left; i < LENGTH(last); i++)
            used += (size_t)snprintf(text + used, sizeof text - used, " %d", last[i]);
        karst_options_add(options, text + 1);
    }
    options->take(options, "~ ~ ~", 2 * left - 1, " ");
}

typedef struct file_offer {
    const char *const *endings;
    karst_options *options;
} file_offer;

static bool has_ending(const char *name, const char *const *endings) {
    size_t length = strlen(name);
    for (const char *const *ending = endings; ending && *ending; ending++)
        if (length > strlen(*ending) && strcasecmp(name + length - strlen(*ending), *ending) == 0)
            return true;
    return !endings;
}

static void offer_file(void *context, const char *name, bool is_folder) {
    const file_offer *offer = context;
    bool hidden = *name == '.' && *offer->options->part != '.';
    if (!hidden && (is_folder || has_ending(name, offer->endings)))
        offer->options->take(offer->options, name, strlen(name), is_folder ? "/" : " ");
}

static void offer_files(const karst_argument *argument, karst_options *options) {
    char typed[KARST_LINE_LIMIT + sizeof "."], folder[KARST_LINE_LIMIT];
    start_part_after(options, '/');
    (void)snprintf(typed, sizeof typed, "%.*s.", (int)(options->part - options->typed),
                   options->typed);
    if (path_from_home(typed, folder, sizeof folder, NULL))
        folder_visit(folder, offer_file, &(file_offer){argument->choices, options});
}

void options_of_argument(const karst_call *call, const karst_argument *argument, size_t place,
                         karst_options *options) {
    options->part = options->typed;
    switch (argument->type) {
    case KARST_ARGUMENT_FLAGS:
        start_part_after(options, '+');
        offer_choices(argument, options);
        break;
    case KARST_ARGUMENT_CHOICE:
    case KARST_ARGUMENT_TIME:
        offer_choices(argument, options);
        break;
    case KARST_ARGUMENT_KEYWORD:
        karst_options_add(options, argument->name);
        break;
    case KARST_ARGUMENT_COLUMN:
    case KARST_ARGUMENT_POSITION:
    case KARST_ARGUMENT_POINT:
    case KARST_ARGUMENT_BOX:
    case KARST_ARGUMENT_REGION:
        offer_coordinates(call, argument->type != KARST_ARGUMENT_COLUMN, place, options);
        break;
    case KARST_ARGUMENT_BLOCK:
        options_of_blocks(karst_world_blocks(karst_sim_world(call->sim)), options);
        break;
    case KARST_ARGUMENT_PLAYER:
        offer_players(call->sim, options);
        break;
    case KARST_ARGUMENT_FILE:
        offer_files(argument, options);
        break;
    case KARST_ARGUMENT_CUSTOM:
        if (argument->custom->list)
            argument->custom->list(call, options);
        break;
    default:
        break;
    }
}

static void weigh(karst_options *options, const char *text, size_t length, const char *ending) {
    (void)ending;
    suggestion_weigh(options->context, options->part, text, length);
}

bool options_suggest(const karst_call *call, const karst_argument *argument, const char *typed,
                     karst_span *span, karst_error *error) {
    const char *marks = argument->type == KARST_ARGUMENT_BLOCK   ? "[=,]"
                        : argument->type == KARST_ARGUMENT_FLAGS ? "+"
                                                                 : "";
    char head[KARST_LINE_LIMIT + 1];
    for (size_t cut = strcspn(typed, marks);; cut += 1 + strcspn(typed + cut + 1, marks)) {
        (void)snprintf(head, sizeof head, "%.*s", (int)cut, typed);
        suggestion search = {0};
        karst_options options = {.typed = head, .take = weigh, .context = &search};
        options_of_argument(call, argument, 0, &options);
        if (!search.exact) {
            if (*options.part && span->end - span->start == strlen(typed))
                *span =
                    (karst_span){span->start + (size_t)(options.part - head), span->start + cut};
            return suggestion_add(&search, error);
        }
        if (!typed[cut] || typed[cut] == ']')
            return false;
    }
}
