#include "sim/reaction.h"

#include "base/error.h"
#include "base/memory.h"
#include "sim/joints.h"
#include "sim/states.h"
#include "sim/support.h"
#include "world/edit.h"

#include <stdlib.h>

static const karst_box NOWHERE = {{0, 0, 0}, {-1, -1, -1}};

typedef struct reaction {
    cell_reader reader;
    karst_box box;
    karst_block_choice filling;
    LIST(karst_pos) found; /* gathered before any is set, since editing would spoil the reader */
} reaction;

/* What the block at `pos` becomes, now that its neighbour on one side has changed. */
static karst_block answer(reaction *job, karst_block block, karst_pos pos, karst_face side) {
    cell_reader *reader = &job->reader;
    const karst_blocks *blocks = reader->blocks;
    partner other = partner_of(blocks, block);
    bool halved = other.block != KARST_AIR && other.side == side &&
                  !is_partner(blocks, other, read_cell(reader, karst_pos_beside(pos, side)).block);
    if (halved ||
        (karst_blocks_def(blocks, block)->support == side && !is_supported(reader, block, pos)))
        return remains_of(blocks, block);
    bool typed = box_holds(job->box, pos) &&
                 karst_blocks_kind(blocks, block) == karst_blocks_kind(blocks, job->filling.block);
    karst_block_choice choice = {block, typed ? job->filling.unsaid : UINT32_MAX};
    return joints_fit(reader, choice, pos, 1U << side);
}

static bool tell(reaction *job, karst_pos pos, karst_face side) {
    cell_reader *reader = &job->reader;
    cell seen = read_cell(reader, pos);
    karst_block next = seen.traits & TRAIT_REACTS ? answer(job, seen.block, pos, side) : seen.block;
    if (reader_failed(reader))
        return false;
    if (next == seen.block)
        return true;
    *reader = reader_start(reader->world, true, reader->error);
    return edit_set(reader->world, pos, next, reader->error);
}

static bool tell_neighbours(reaction *job, karst_pos pos) {
    for (karst_face side = 0; side < KARST_FACE_COUNT; side++)
        if (!tell(job, karst_pos_beside(pos, side), opposite(side)))
            return false;
    return true;
}

/* Each answer is one more change, at the end of the list. */
static bool follow(reaction *job, size_t next) {
    for (; next < edit_change_count(job->reader.world); next++)
        if (!tell_neighbours(job, edit_change_at(job->reader.world, next).cell))
            return false;
    return true;
}

static bool find_reactive(void *context, karst_box part) {
    reaction *job = context;
    const chunk *cells = read_chunk(&job->reader, part.min);
    if (!(chunk_traits(job->reader.blocks, cells) & TRAIT_REACTS))
        return true;
    karst_pos corner = chunk_box(karst_chunk_at(part.min)).min;
    layer inside = layer_of_box(part);
    for (int32_t y = part.min.y; y <= part.max.y; y++) {
        layer reactive = layer_with(job->reader.blocks, cells, y, TRAIT_REACTS);
        if (!layer_clip(&reactive, &inside))
            continue;
        for (int z = 0; z < CHUNK_SIZE; z++)
            for (uint32_t bits = reactive.rows[z]; bits; bits &= bits - 1)
                if (!LIST_PUSH(job->found,
                               (karst_pos){corner.x + __builtin_ctz(bits), y, corner.z + z}))
                    return fail_memory(job->reader.error);
    }
    return true;
}

/* Most chunks cost only a glance at their palettes. */
static bool tell_side(reaction *job, karst_box box, karst_face side) {
    karst_box edge = box_side(box, side);
    karst_box beyond = {karst_pos_beside(edge.min, side), karst_pos_beside(edge.max, side)};
    job->found.count = 0;
    bool told = !karst_pos_in_world(beyond.min) || visit_parts(beyond, find_reactive, job);
    for (size_t i = 0; told && i < job->found.count; i++)
        told = tell(job, job->found.items[i], opposite(side));
    return told && !reader_failed(&job->reader);
}

bool react_to_box(karst_world *world, karst_box box, karst_block_choice filling,
                  karst_error *error) {
    reaction job = {reader_start(world, true, error), box, filling, {0}};
    size_t filled = edit_change_count(world);
    if (filled == 0 || !edit_change_at(world, 0).mask)
        return follow(&job, 0);
    bool told = true;
    for (karst_face side = 0; told && side < KARST_FACE_COUNT; side++)
        told = tell_side(&job, box, side);
    free(job.found.items);
    return told && follow(&job, filled);
}

bool react_to_cells(karst_world *world, karst_error *error) {
    return react_to_box(world, NOWHERE, (karst_block_choice){KARST_AIR}, error);
}
