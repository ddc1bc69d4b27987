/* The table of commands, and running a line. */
#include "command/commands.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/text.h"
#include "command/forms.h"
#include "karst/build.h"
#include "world/access.h"

#include <string.h>

const karst_command *commands_next_form(const karst_commands *commands, const char *name,
                                        const karst_command *form) {
    const karst_command *all = commands->declared.items;
    for (size_t i = form ? (size_t)(form - all) + 1 : 0; i < commands->declared.count; i++)
        if (!name || same_in_any_case(name, all[i].name))
            return &all[i];
    return NULL;
}

static const char *fault_in(const karst_command *command) {
    const char *name = command->name;
    if (!name || !*name || name[strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789_-")] != '\0')
        return "its name must be lower-case letters, digits, _ and -";
    if (!command->run || !command->help)
        return "it needs a function and a line of help";
    return arguments_fault(command);
}

bool karst_commands_add(karst_commands *commands, const karst_command *command,
                        karst_error *error) {
    const char *fault = fault_in(command);
    if (fault)
        return karst_fail(error, KARST_ERROR_INVALID, "command \"%.40s\": %s",
                          command->name ? command->name : "", fault);
    char usage[USAGE_SIZE], other[USAGE_SIZE];
    form_usage(command, usage, NULL);
    for (const karst_command *form = NULL;
         (form = commands_next_form(commands, command->name, form));)
        if (strcmp(usage, form_usage(form, other, NULL)) == 0)
            return karst_fail(error, KARST_ERROR_EXISTS, "there is already a command \"%s\"",
                              usage);
    return LIST_PUSH(commands->reply.heap, commands->declared, *command) || fail_memory(error);
}

static bool add_built_in(karst_commands *commands, karst_error *error) {
    const karst_command *const tables[] = {BLOCK_COMMANDS,  SELECTION_COMMANDS, SHAPE_COMMANDS,
                                           CLIP_COMMANDS,   FILE_COMMANDS,      SCULPT_COMMANDS,
                                           PLAYER_COMMANDS, TRAVEL_COMMANDS,    PLACE_COMMANDS,
                                           WORLD_COMMANDS,  HELP_COMMANDS};
    for (size_t i = 0; i < LENGTH(tables); i++)
        for (const karst_command *command = tables[i]; command->name; command++)
            if (!karst_commands_add(commands, command, error))
                return false;
    return true;
}

karst_commands *karst_commands_create(karst_sim *sim, karst_error *error) {
    karst_commands *commands = heap_zeroed(world_heap(karst_sim_world(sim)), 1, sizeof *commands);
    if (commands) {
        commands->sim = sim;
        commands->reply.heap = world_heap(karst_sim_world(sim));
        commands->plain_locale = plain_locale_create();
    }
    if (!commands || !commands->plain_locale)
        fail_memory(error);
    else if (add_built_in(commands, error))
        return commands;
    karst_commands_destroy(commands);
    return NULL;
}

void karst_commands_destroy(karst_commands *commands) {
    if (!commands)
        return;
    plain_locale_destroy(commands->plain_locale);
    advice_clear(&commands->advice);
    reply_free(&commands->reply);
    karst_free(commands->declared.items);
    karst_free(commands);
}

static bool take_selection(reading *read, karst_error *error) {
    for (size_t i = 0; i < argument_count(read->form) && !read->with_region; i++)
        if (read->form->arguments[i].type == KARST_ARGUMENT_REGION)
            return karst_kit_selection(karst_player_kit(read->call.player),
                                       &read->call.values[i].box, error);
    return true;
}

/* The command is done by now. What a lack of memory leaves unsaved goes with the next save. */
static bool save_outcome(karst_sim *sim, karst_error *error) {
    return karst_sim_save_soon(sim, error) || error->code == KARST_ERROR_MEMORY;
}

static bool run(karst_commands *commands, karst_player *player, const words *split,
                mistake *found) {
    reading read;
    read.call = (karst_call){.commands = commands, .sim = commands->sim, .player = player};
    if (!forms_match(&read, split, found))
        return false;
    /* The function may add commands, which moves the declarations. */
    const char *name = read.form->name;
    karst_error *error = &found->error;
    *error = (karst_error){KARST_ERROR_INVALID, "it failed"};
    read.call.reply = &commands->reply;
    return (take_selection(&read, error) && read.form->run(&read.call, error) &&
            save_outcome(commands->sim, error)) ||
           karst_fail(error, error->code, "%s: %s", name, error->message);
}

bool karst_commands_run(karst_commands *commands, karst_player *player, const char *line,
                        size_t length, karst_answer *answer) {
    mistake found = {0};
    words split;
    bool readable = words_split(&split, line, length, &found.error);
    if (readable && split.count == 0) {
        *answer = (karst_answer){0};
        return true;
    }
    thread_locale host_locale = thread_locale_swap(commands->plain_locale);
    reply_begin(&commands->reply);
    bool ran = readable && run(commands, player, &split, &found);
    bool ok = reply_finish(&commands->reply, ran ? NULL : &found.error, answer);
    answer->fault = found.span;
    thread_locale_swap(host_locale);
    return ok;
}
