/* Commands that read and write other programs' files. */
#include "command/commands.h"

#include "command/building.h"
#include "karst/build.h"
#include "world/boxes.h"

#include <inttypes.h>
#include <math.h>

enum { UNKNOWN_SHOWN = 8, GAP_AHEAD = 3 /* blocks */ };

static const char *const READ_ENDINGS[] = {".schem", ".litematic", ".nbt", ".schematic",
                                           ".mts",   ".vox",       NULL};
static const char *const WRITTEN_ENDINGS[] = {".schem", ".vox", ".glb", NULL};

static const struct {
    const char *field, *before, *one, *several;
} OMISSIONS[KARST_OMISSION_COUNT] = {
    [KARST_OMITTED_ENTITIES] = {"entities", "", "entity", "entities"},
    [KARST_OMITTED_CONTENTS] = {"contents", "the contents of ", "container", "containers"},
    [KARST_OMITTED_BLOCK_DATA] = {"block_data", "text or other data in ", "block", "blocks"},
    [KARST_OMITTED_BIOMES] = {"biomes", "", "biome", "biomes"},
    [KARST_OMITTED_HIDDEN] = {"hidden", "", "hidden object", "hidden objects"},
    [KARST_OMITTED_FRAMES] = {"frames", "", "later frame", "later frames"},
};

static void answer_extent(karst_reply *reply, karst_pos size) {
    karst_reply_print(reply, "%d x %d x %d", size.x, size.y, size.z);
    answer_triple(reply, "size", size);
}

static void answer_unknown(karst_reply *reply, const karst_import *import) {
    karst_reply_begin_object(reply, "unknown");
    for (size_t i = 0; i < import->unknown_count; i++) {
        const karst_unknown_block *one = &import->unknown[i];
        karst_reply_number(reply, one->name, (double)one->cells);
        if (i < UNKNOWN_SHOWN)
            karst_reply_print(reply, "%s%s %" PRIu64,
                              i ? ", " : "\nshown as look-alikes: ", one->name, one->cells);
    }
    if (import->unknown_count > UNKNOWN_SHOWN)
        karst_reply_print(reply, " and %zu more", import->unknown_count - UNKNOWN_SHOWN);
    karst_reply_end(reply);
}

static void answer_omitted(karst_reply *reply, const karst_import *import) {
    const char *lead = "\nleft out: ";
    karst_reply_begin_object(reply, "left_out");
    for (int what = 0; what < KARST_OMISSION_COUNT; what++) {
        uint64_t count = import->omitted[what];
        if (count == 0)
            continue;
        karst_reply_number(reply, OMISSIONS[what].field, (double)count);
        karst_reply_print(reply, "%s%s%" PRIu64 " %s", lead, OMISSIONS[what].before, count,
                          count == 1 ? OMISSIONS[what].one : OMISSIONS[what].several);
        lead = ", ";
    }
    karst_reply_end(reply);
}

/* The low corner of a build that stands on the player's level, with its middle straight ahead. */
static karst_pos place_ahead(const karst_player *player, karst_pos size) {
    const karst_player_state *state = karst_player_get(player);
    karst_vec3 look = karst_look_direction(state->yaw, 0);
    karst_pos feet = karst_pos_at(state->feet);
    karst_pos low = {feet.x - size.x / 2, max_i32(feet.y, 0), feet.z - size.z / 2};
    if (fabs(look.x) > fabs(look.z))
        low.x = look.x > 0 ? feet.x + GAP_AHEAD : feet.x - GAP_AHEAD - size.x + 1;
    else
        low.z = look.z > 0 ? feet.z + GAP_AHEAD : feet.z - GAP_AHEAD - size.z + 1;
    return low;
}

/* With no `corner`, it goes ahead of the player. */
static bool import_file(const karst_call *call, const karst_pos *corner, bool skips_air,
                        karst_error *error) {
    karst_world *world = karst_sim_world(call->sim);
    karst_import import;
    if (!karst_import_read(&import, call->values[0].word, karst_world_blocks(world), world, error))
        return false;
    uint64_t changed = 0;
    karst_pos size = karst_clip_size(import.clip);
    karst_pos at = corner ? *corner : place_ahead(call->player, size);
    bool pasted =
        karst_sim_paste(call->sim, import.clip, at,
                        skips_air ? KARST_PASTE_SKIP_AIR : KARST_PASTE_ALL, &changed, error);
    if (pasted) {
        karst_reply_print(call->reply, "placed %" PRIu64 " block%s in ", import.placed,
                          import.placed == 1 ? "" : "s");
        answer_extent(call->reply, size);
        karst_reply_print(call->reply, ", from %d %d %d", at.x, at.y, at.z);
        answer_point(call->reply, vec_of(at));
        karst_reply_number(call->reply, "placed", (double)import.placed);
        karst_reply_number(call->reply, "changed", (double)changed);
        answer_unknown(call->reply, &import);
        answer_omitted(call->reply, &import);
    }
    karst_import_free(&import);
    return pasted;
}

static bool import_at(const karst_call *call, karst_error *error) {
    return import_file(call, &call->values[1].pos, call->values[2].given, error);
}

static bool import_ahead(const karst_call *call, karst_error *error) {
    return import_file(call, NULL, call->values[1].given, error);
}

static bool export_file(const karst_call *call, karst_error *error) {
    karst_box box = call->values[0].box;
    const char *path = call->values[1].word;
    if (!karst_world_export(karst_sim_world(call->sim), box, path, call->commands->appearance,
                            error))
        return false;
    karst_reply_print(call->reply, "wrote %s: ", path);
    answer_extent(call->reply, box_size(box));
    return true;
}

void karst_commands_set_appearance(karst_commands *commands, karst_appearance appearance) {
    commands->appearance = appearance;
}

const karst_command FILE_COMMANDS[] = {
    {.name = "import",
     .arguments = {{.name = "FILE", .type = KARST_ARGUMENT_FILE, .choices = READ_ENDINGS},
                   PLACE_ARGUMENT,
                   OPTION_ARGUMENT("skip-air")},
     .help = "Places another program's build, with its low corner there.",
     .run = import_at},
    {.name = "import",
     .arguments = {{.name = "FILE", .type = KARST_ARGUMENT_FILE, .choices = READ_ENDINGS},
                   OPTION_ARGUMENT("skip-air")},
     .help = "Places it just ahead of you.",
     .run = import_ahead},
    {.name = "export",
     .arguments = {REGION_ARGUMENT,
                   {.name = "FILE", .type = KARST_ARGUMENT_FILE, .choices = WRITTEN_ENDINGS}},
     .help = "Writes a box to a .schem, .vox or .glb file.",
     .run = export_file},
    {0},
};
