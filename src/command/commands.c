/* The table of commands, and running a line. */
#include "command/commands.h"

#include "base/error.h"
#include "command/arguments.h"
#include "command/text.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const char BYTE_ORDER_MARK[] = "\xef\xbb\xbf";

static const karst_command *find(const karst_commands *commands, const char *name,
                                 karst_error *error) {
    for (size_t i = 0; i < commands->declared.count; i++)
        if (strcasecmp(name, commands->declared.items[i].name) == 0)
            return &commands->declared.items[i];
    suggestion search = {.typed = name, .typed_length = strlen(name)};
    for (size_t i = 0; i < commands->declared.count; i++) {
        const char *known = commands->declared.items[i].name;
        suggestion_weigh(&search, known, strlen(known));
    }
    karst_fail(error, KARST_ERROR_NOT_FOUND, "there is no command \"%.40s\"", name);
    suggestion_fail(&search, "help lists them", error);
    return NULL;
}

static bool help(const karst_call *call, karst_error *error) {
    const karst_commands *commands = call->context;
    const karst_command *first = commands->declared.items;
    size_t count = commands->declared.count;
    if (call->values[0].given) {
        const char *name = call->values[0].word;
        first = find(commands, name + (*name == '/'), error);
        count = 1;
    }
    if (!first)
        return false;
    for (size_t i = 0; i < count; i++) {
        char usage[USAGE_SIZE];
        karst_reply_print(call->reply, "%s%-*s  %s", i ? "\n" : "", count > 1 ? 23 : 0,
                          command_usage(&first[i], usage), first[i].help);
    }
    karst_reply_string(call->reply, "help", call->reply->text.items);
    return true;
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
    for (size_t i = 0; i < commands->declared.count; i++)
        if (strcmp(command->name, commands->declared.items[i].name) == 0)
            return karst_fail(error, KARST_ERROR_EXISTS, "there is already a command \"%.40s\"",
                              command->name);
    return LIST_PUSH(commands->declared, *command) || fail_memory(error);
}

static bool add_built_in(karst_commands *commands, karst_error *error) {
    const karst_command *const tables[] = {BLOCK_COMMANDS, PLAYER_COMMANDS, PLACE_COMMANDS,
                                           WORLD_COMMANDS};
    for (size_t i = 0; i < LENGTH(tables); i++)
        for (const karst_command *command = tables[i]; command->name; command++)
            if (!karst_commands_add(commands, command, error))
                return false;
    karst_command declaration = {
        .name = "help",
        .arguments = {{.name = "COMMAND", .type = KARST_ARGUMENT_WORD, .optional = true}},
        .help = "Describes one command, or all of them.",
        .run = help,
        .context = commands};
    return karst_commands_add(commands, &declaration, error);
}

karst_commands *karst_commands_create(karst_sim *sim, karst_error *error) {
    karst_commands *commands = calloc(1, sizeof *commands);
    if (commands) {
        commands->sim = sim;
        commands->plain_locale = newlocale(LC_ALL_MASK, "C", (locale_t)0);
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
    if (commands->plain_locale)
        freelocale(commands->plain_locale);
    reply_free(&commands->reply);
    free(commands->declared.items);
    free(commands);
}

static bool copy_line(char copy[KARST_LINE_LIMIT + 1], const char *line, size_t length,
                      karst_error *error) {
    size_t mark = strlen(BYTE_ORDER_MARK);
    if (length >= mark && memcmp(line, BYTE_ORDER_MARK, mark) == 0) {
        line += mark;
        length -= mark;
    }
    while (length > 0 && (line[length - 1] == '\n' || line[length - 1] == '\r'))
        length--;
    if (length > KARST_LINE_LIMIT)
        return karst_fail(error, KARST_ERROR_INVALID, "the line is longer than %d bytes",
                          KARST_LINE_LIMIT);
    if (memchr(line, '\0', length))
        return karst_fail(error, KARST_ERROR_INVALID,
                          "the line holds a zero byte; save scripts as UTF-8 text");
    /* Or else a comment would hide all the lines after it. */
    if (memchr(line, '\r', length))
        return karst_fail(error, KARST_ERROR_INVALID,
                          "the line holds a carriage return; save scripts with LF or CRLF endings");
    memcpy(copy, line, length);
    copy[length] = '\0';
    return true;
}

static bool run(karst_commands *commands, karst_player *player, const char *name, char *rest,
                karst_error *error) {
    const karst_command *command = find(commands, name + (*name == '/'), error);
    if (!command)
        return false;
    karst_call call = {.sim = commands->sim,
                       .player = player,
                       .context = command->context,
                       .reply = &commands->reply};
    /* The function may add commands, which moves the declarations. */
    const char *own_name = command->name;
    return (arguments_read(command, rest, &call, error) && command->run(&call, error) &&
            karst_sim_save_soon(commands->sim, error)) ||
           karst_fail(error, error->code, "%s: %s", own_name, error->message);
}

bool karst_commands_run(karst_commands *commands, karst_player *player, const char *line,
                        size_t length, karst_answer *answer) {
    karst_error error = {KARST_ERROR_INVALID, "it failed"};
    char copy[KARST_LINE_LIMIT + 1], *rest = copy;
    bool readable = copy_line(copy, line, length, &error);
    const char *name = readable ? next_word(&rest) : NULL;
    if (readable && !name) {
        *answer = (karst_answer){NULL, NULL};
        return true;
    }
    locale_t host_locale = uselocale(commands->plain_locale);
    reply_begin(&commands->reply);
    bool ran = readable && run(commands, player, name, rest, &error);
    bool ok = reply_finish(&commands->reply, ran ? NULL : &error, answer);
    uselocale(host_locale);
    return ok;
}
