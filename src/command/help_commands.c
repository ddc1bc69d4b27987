/* The command that describes the others. */
#include "command/commands.h"
#include "command/forms.h"
#include "command/options.h"

#include <string.h>

enum { USAGE_COLUMN = 30 };

static bool parse_name(const karst_call *call, karst_value *value, karst_error *error) {
    value->word += strspn(value->word, "/");
    return commands_next_form(call->commands, value->word, NULL) ||
           karst_fail(error, KARST_ERROR_NOT_FOUND, "there is no command \"%.40s\"", value->word);
}

static void list_names(const karst_call *call, karst_options *options) {
    for (size_t i = 0; i < call->commands->declared.count; i++)
        karst_options_add(options, call->commands->declared.items[i].name);
}

static const karst_custom_type COMMAND_NAME = {parse_name, list_names};
const karst_argument COMMAND_NAME_ARGUMENT = {.type = KARST_ARGUMENT_CUSTOM,
                                              .custom = &COMMAND_NAME};

static bool help(const karst_call *call, karst_error *error) {
    (void)error;
    const char *name = call->values[0].word, *joint = "";
    karst_reply_begin_array(call->reply, "commands");
    for (const karst_command *form = NULL;
         (form = commands_next_form(call->commands, name, form));) {
        char usage[USAGE_SIZE];
        form_usage(form, usage, NULL);
        karst_reply_print(call->reply, "%s%-*s  %s", joint, name ? 0 : USAGE_COLUMN, usage,
                          form->help);
        joint = "\n";
        karst_reply_begin_object(call->reply, NULL);
        karst_reply_string(call->reply, "usage", usage);
        karst_reply_string(call->reply, "help", form->help);
        karst_reply_end(call->reply);
    }
    karst_reply_end(call->reply);
    return true;
}

const karst_command HELP_COMMANDS[] = {
    {.name = "help",
     .arguments = {{"COMMAND", KARST_ARGUMENT_CUSTOM, .optional = true, .custom = &COMMAND_NAME}},
     .help = "Describes one command, or all of them.",
     .run = help},
    {0},
};
