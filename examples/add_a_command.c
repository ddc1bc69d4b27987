/* Adds the command `tower X Y Z SIZE BLOCK`, where SIZE is a type of the program's own. */
#include <karst/karst.h>

#include <stdio.h>
#include <string.h>

static const char *const sizes[] = {"short", "tall", "towering"};

static bool parse_size(const karst_call *call, karst_value *value, karst_error *error) {
    (void)call;
    for (int i = 0; i < 3; i++) {
        if (strcmp(value->word, sizes[i]) == 0) {
            value->integer = 8 << i;
            return true;
        }
    }
    return karst_fail(error, KARST_ERROR_INVALID, "\"%s\" is not a size", value->word);
}

static void list_sizes(const karst_call *call, karst_options *options) {
    (void)call;
    for (int i = 0; i < 3; i++)
        karst_options_add(options, sizes[i]);
}

static bool build_tower(const karst_call *call, karst_error *error) {
    karst_box box = {call->values[0].pos, call->values[0].pos};
    box.max.y += (int32_t)call->values[1].integer - 1;
    karst_reply_print(call->reply, "built a tower of %d", (int)call->values[1].integer);
    return karst_sim_build(call->sim, box, call->values[2].block, NULL, error);
}

static const karst_custom_type size = {.parse = parse_size, .list = list_sizes};
static const karst_command tower = {
    .name = "tower",
    .arguments = {{.name = "X Y Z", .type = KARST_ARGUMENT_POSITION},
                  {.name = "SIZE", .type = KARST_ARGUMENT_CUSTOM, .custom = &size},
                  {.name = "BLOCK", .type = KARST_ARGUMENT_BLOCK}},
    .help = "Builds a tower.",
    .run = build_tower,
};

/* Help, checking, suggestions and completion all follow from that one declaration. */
static bool try_it(karst_commands *commands, karst_player *player, karst_error *error) {
    const char *lines[] = {"help tower", "tower ~2 ~ ~ tlal stone", "tower ~2 ~ ~ tall stone"};
    for (int i = 0; i < 3; i++) {
        karst_answer answer;
        karst_commands_run(commands, player, lines[i], strlen(lines[i]), &answer);
        printf("> %s\n%s\n", lines[i], answer.text);
    }
    const char *typed = "tower ~ ~ ~ t";
    karst_advice advice;
    if (!karst_commands_advise(commands, player, typed, strlen(typed), strlen(typed), &advice,
                               error))
        return false;
    for (size_t i = 0; i < advice.completion_count; i++)
        printf("\"%s\" could end in %s\n", typed, advice.completions[i].label);
    return true;
}

/* Level ground: wherever y - 64 is negative. */
static const karst_block_def stone = {.name = "stone"};
static const karst_field_def fields[] = {{.op = KARST_FIELD_Y},
                                         {.op = KARST_FIELD_CONSTANT, .value = 64},
                                         {.op = KARST_FIELD_SUBTRACT, .a = 1, .b = 2}};
static const karst_recipe plain = {
    .name = "plain", .fields = fields, .field_count = 3, .density = 3, .ground = "stone"};

int main(void) {
    karst_error error;
    karst_world *world = karst_world_create(
        &(karst_world_def){.blocks = &stone, .block_count = 1, .recipe = &plain}, &error);
    karst_sim *sim = world ? karst_sim_create(world, &(karst_sim_def){0}, &error) : NULL;
    karst_player *player = sim ? karst_sim_join(sim, "builder", &error) : NULL;
    karst_commands *commands = player ? karst_commands_create(sim, &error) : NULL;
    bool ok = commands && karst_commands_add(commands, &tower, &error) &&
              try_it(commands, player, &error);
    if (!ok)
        fprintf(stderr, "%s\n", error.message);
    karst_commands_destroy(commands);
    karst_sim_close(sim, NULL);
    karst_world_close(world, NULL);
    return !ok;
}
