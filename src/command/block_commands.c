/* Commands that change and read blocks. */
#include "base/error.h"
#include "base/memory.h"
#include "command/building.h"
#include "world/access.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool setblock(const karst_call *call, karst_error *error) {
    uint64_t changed;
    karst_box box = {call->values[0].pos, call->values[0].pos};
    return karst_sim_build(call->sim, box, call->values[1].block, &changed, error) &&
           answer_changed(call->reply, changed);
}

static bool fill(const karst_call *call, karst_error *error) {
    uint64_t changed;
    return karst_sim_build(call->sim, call->values[0].box, call->values[1].block, &changed,
                           error) &&
           answer_changed(call->reply, changed);
}

static bool undo(const karst_call *call, karst_error *error) {
    uint64_t changed;
    return karst_sim_undo(call->sim, &changed, error) && answer_changed(call->reply, changed);
}

static bool redo(const karst_call *call, karst_error *error) {
    uint64_t changed;
    return karst_sim_redo(call->sim, &changed, error) && answer_changed(call->reply, changed);
}

static bool getblock(const karst_call *call, karst_error *error) {
    karst_world *world = karst_sim_world(call->sim);
    karst_block block;
    karst_light light;
    if (!karst_world_get_block(world, call->values[0].pos, &block, error) ||
        !karst_world_get_light(world, call->values[0].pos, &light, error))
        return false;
    const char *name = karst_blocks_def(karst_world_blocks(world), block)->name;
    int sky = light.levels[KARST_CHANNEL_SKY];
    int lamp[] = {light.levels[KARST_CHANNEL_RED], light.levels[KARST_CHANNEL_GREEN],
                  light.levels[KARST_CHANNEL_BLUE]};
    karst_reply_print(call->reply, "%s, sky %d, light %d %d %d", name, sky, lamp[0], lamp[1],
                      lamp[2]);
    karst_reply_string(call->reply, "block", name);
    karst_reply_number(call->reply, "sky", sky);
    reply_add(call->reply, "light", cJSON_CreateIntArray(lamp, LENGTH(lamp)));
    return true;
}

static bool height(const karst_call *call, karst_error *error) {
    karst_pos pos = call->values[0].pos;
    if (!karst_world_height(karst_sim_world(call->sim), pos.x, pos.z, &pos.y, error))
        return false;
    karst_reply_print(call->reply, "%d", pos.y);
    karst_reply_number(call->reply, "y", pos.y);
    return true;
}

static bool hash(const karst_call *call, karst_error *error) {
    uint64_t value;
    if (!karst_world_hash(karst_sim_world(call->sim), call->values[0].box, &value, error))
        return false;
    char text[17];
    (void)snprintf(text, sizeof text, "%016" PRIx64, value);
    karst_reply_print(call->reply, "%s", text);
    karst_reply_string(call->reply, "hash", text);
    return true;
}

typedef struct tally {
    char kind[KARST_BLOCK_NAME_LIMIT + 1];
    uint64_t cells;
} tally;

typedef LIST(tally) tallies;

/* Goes by name, since the states of a block that only the world file knows share no kind. */
static bool add_to_tally(const karst_allocator *heap, tallies *kinds, const char *name,
                         uint64_t cells) {
    tally own = {.cells = cells};
    memcpy(own.kind, name, strcspn(name, "["));
    for (size_t i = 0; i < kinds->count; i++) {
        if (strcmp(kinds->items[i].kind, own.kind) == 0) {
            kinds->items[i].cells += cells;
            return true;
        }
    }
    return LIST_PUSH(heap, *kinds, own);
}

static int commonest_first(const void *first, const void *second) {
    const tally *a = first, *b = second;
    return a->cells == b->cells ? strcmp(a->kind, b->kind) : a->cells > b->cells ? -1 : 1;
}

static bool tally_box(karst_world *world, karst_box box, tallies *kinds, karst_error *error) {
    uint64_t *counts = heap_zeroed(world_heap(world), KARST_BLOCK_LIMIT, sizeof *counts);
    bool counted = counts ? karst_world_count(world, box, counts, error) : fail_memory(error);
    const karst_blocks *blocks = karst_world_blocks(world);
    for (karst_block block = 0; counted && block < KARST_BLOCK_LIMIT; block++)
        if (counts[block] > 0)
            counted = add_to_tally(world_heap(world), kinds, karst_blocks_def(blocks, block)->name,
                                   counts[block]) ||
                      fail_memory(error);
    karst_free(counts);
    if (kinds->count > 1)
        qsort(kinds->items, kinds->count, sizeof *kinds->items, commonest_first);
    return counted;
}

static bool count(const karst_call *call, karst_error *error) {
    tallies kinds = {0};
    bool counted = tally_box(karst_sim_world(call->sim), call->values[0].box, &kinds, error);
    cJSON *by_name = cJSON_CreateObject();
    for (size_t i = 0; counted && i < kinds.count; i++) {
        const tally *one = &kinds.items[i];
        karst_reply_print(call->reply, "%s%s %" PRIu64, i ? ", " : "", one->kind, one->cells);
        counted =
            cJSON_AddNumberToObject(by_name, one->kind, (double)one->cells) || fail_memory(error);
    }
    reply_add(call->reply, "blocks", by_name);
    karst_free(kinds.items);
    return counted;
}

const karst_command BLOCK_COMMANDS[] = {
    {.name = "setblock",
     .arguments = {PLACE_ARGUMENT, BLOCK_ARGUMENT("BLOCK")},
     .help = "Puts a block in one cell.",
     .run = setblock},
    {.name = "fill",
     .arguments = {REGION_ARGUMENT, BLOCK_ARGUMENT("BLOCK")},
     .help = "Fills a box, given as two corners (X Y Z X Y Z), or else the selection.",
     .run = fill},
    {.name = "set",
     .arguments = {REGION_ARGUMENT, BLOCK_ARGUMENT("BLOCK")},
     .help = "The same as fill.",
     .run = fill},
    {.name = "undo", .help = "Takes back the last edit.", .run = undo},
    {.name = "redo", .help = "Makes the edit that was last taken back.", .run = redo},
    {.name = "getblock",
     .arguments = {PLACE_ARGUMENT},
     .help = "Tells the block and the light in a cell.",
     .run = getblock},
    {.name = "height",
     .arguments = {{.name = "X Z", .type = KARST_ARGUMENT_COLUMN}},
     .help = "Tells the y of the highest cell that is not air, or -1.",
     .run = height},
    {.name = "count",
     .arguments = {REGION_ARGUMENT},
     .help = "Counts each kind of block in a box.",
     .run = count},
    {.name = "hash",
     .arguments = {REGION_ARGUMENT},
     .help = "Hashes a box; boxes with the same contents match.",
     .run = hash},
    {0},
};
