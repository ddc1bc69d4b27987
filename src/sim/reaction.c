#include "sim/reaction.h"

#include "base/error.h"
#include "base/memory.h"
#include "sim/joints.h"
#include "sim/states.h"
#include "sim/support.h"
#include "world/boxes.h"
#include "world/edit.h"

static const karst_box NOWHERE = {{0, 0, 0}, {-1, -1, -1}};

typedef struct reaction {
    cell_reader reader;
    karst_box box;
    karst_block_choice filling;
    const zone *spared;    /* may be NULL */
    LIST(karst_pos) found; /* gathered before any is set, since editing would spoil the reader */
} reaction;

static bool is_spared(const reaction *job, karst_pos pos) {
    return job->spared && zone_holds(job->spared, pos);
}

static bool is_filling(const reaction *job, karst_block block) {
    const karst_blocks *blocks = job->reader.blocks;
    return karst_blocks_kind(blocks, block) == karst_blocks_kind(blocks, job->filling.block);
}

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
    bool typed = (box_holds(job->box, pos) || is_spared(job, pos)) && is_filling(job, block);
    karst_block_choice choice = {block, typed ? job->filling.unsaid : UINT32_MAX};
    return joints_fit(reader, choice, pos, 1U << side);
}

static bool tell(reaction *job, karst_pos pos, karst_face side) {
    cell_reader *reader = &job->reader;
    cell seen = read_cell(reader, pos);
    bool answers =
        seen.traits & TRAIT_REACTS && (!is_spared(job, pos) || is_filling(job, seen.block));
    karst_block next = answers ? answer(job, seen.block, pos, side) : seen.block;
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

/* Gathers those of a layer's cells that react. `corner` is the layer's first cell. */
static bool gather(reaction *job, const chunk *cells, const layer *asked, karst_pos corner) {
    layer reactive = layer_among(job->reader.blocks, cells, corner.y, TRAIT_REACTS, *asked);
    for (int z = 0; z < CHUNK_SIZE; z++)
        for (uint32_t bits = reactive.rows[z]; bits; bits &= bits - 1)
            if (!LIST_PUSH(job->reader.blocks->heap, job->found,
                           (karst_pos){corner.x + __builtin_ctz(bits), corner.y, corner.z + z}))
                return fail_memory(job->reader.error);
    return true;
}

/* Grass and flowers are in most chunks of the surface, and heed only what is over or under them. */
static bool heeds(const karst_blocks *blocks, karst_block block, karst_face side) {
    const karst_block_def *def = &block_info_of(blocks, block)->def;
    bool upright = def->form == KARST_FORM_PLAIN || def->form == KARST_FORM_TALL;
    return cell_of_block(blocks, block).traits & TRAIT_REACTS &&
           (!upright || def->support == side || side == KARST_FACE_DOWN || side == KARST_FACE_UP);
}

/* NULL if nothing in the chunk reacts to its neighbour on that side. */
static const chunk *reactive_chunk(reaction *job, karst_pos pos, karst_face side) {
    const chunk *cells = read_chunk(&job->reader, pos);
    for (uint32_t entry = 0; entry < cells->palette_count; entry++)
        if (heeds(job->reader.blocks, cells->palette[entry], side))
            return cells;
    return NULL;
}

static bool find_reactive(reaction *job, karst_box part, karst_face side) {
    const chunk *cells = reactive_chunk(job, part.min, side);
    karst_pos corner = chunk_box(karst_chunk_at(part.min)).min;
    layer inside = layer_of_box(part);
    for (corner.y = part.min.y; cells && corner.y <= part.max.y; corner.y++)
        if (!gather(job, cells, &inside, corner))
            return false;
    return true;
}

static bool tell_found(reaction *job, karst_face side) {
    bool told = true;
    for (size_t i = 0; told && i < job->found.count; i++)
        told = tell(job, job->found.items[i], side);
    job->found.count = 0;
    return told && !reader_failed(&job->reader);
}

/* Most chunks cost only a glance at their palettes. */
static bool tell_side(reaction *job, karst_box box, karst_face side) {
    karst_box edge = box_side(box, side);
    karst_box beyond = {karst_pos_beside(edge.min, side), karst_pos_beside(edge.max, side)};
    if (!karst_pos_in_world(beyond.min))
        return true;
    for (box_part part = first_part(beyond); !part.ended; next_part(&part, beyond))
        if (!find_reactive(job, part.box, opposite(side)))
            return false;
    return tell_found(job, opposite(side));
}

bool react_to_box(karst_world *world, karst_box box, karst_block_choice filling,
                  karst_error *error) {
    reaction job = {reader_start(world, true, error), box, filling, NULL, {0}};
    size_t filled = edit_change_count(world);
    if (filled == 0 || !edit_change_at(world, 0).mask)
        return follow(&job, 0);
    bool told = true;
    for (karst_face side = 0; told && side < KARST_FACE_COUNT; side++)
        told = tell_side(&job, box, side);
    karst_free(job.found.items);
    return told && follow(&job, filled);
}

bool react_to_cells(karst_world *world, karst_error *error) {
    return react_to_box(world, NOWHERE, (karst_block_choice){.block = KARST_AIR}, error);
}

/* The cells of a layer whose neighbour on one side is in `own`, or in `beyond` the chunk. */
static layer next_to(const chunk_mask *own, const chunk_mask *beyond, int32_t y, karst_face side) {
    int32_t next = karst_pos_beside((karst_pos){0, y, 0}, side).y;
    if (next != y)
        return layer_of_mask(next >> CHUNK_SHIFT == y >> CHUNK_SHIFT ? own : beyond, next);
    layer near = layer_of_mask(own, y), far = layer_of_mask(beyond, y);
    return layer_beside(&near, &far, side);
}

/* Tells the cells of one chunk, outside the zone, that have such a neighbour. They are all within
 * `box`. */
static bool tell_chunk(reaction *job, karst_box box, const chunk_mask *own,
                       const chunk_mask *beyond, karst_face side) {
    karst_chunk_pos pos = karst_chunk_at(box.min);
    const chunk_mask *spared = zone_mask(job->spared, pos);
    karst_pos corner = chunk_box(pos).min;
    const chunk *cells = reactive_chunk(job, corner, side);
    for (corner.y = box.min.y; cells && corner.y <= box.max.y; corner.y++) {
        layer asked = next_to(own, beyond, corner.y, side),
              outside = layer_of_mask(spared, corner.y);
        for (int z = 0; z < CHUNK_SIZE; z++)
            outside.rows[z] = ~outside.rows[z];
        if (layer_clip(&asked, &outside) && !gather(job, cells, &asked, corner))
            return false;
    }
    return tell_found(job, side);
}

/* Whether the zone has every cell of a box that lies within one chunk. */
static bool spares_all(const reaction *job, karst_box box) {
    const chunk_mask *spared = zone_mask(job->spared, karst_chunk_at(box.min));
    if (spared == &MASK_ALL || spared == &MASK_NONE)
        return spared == &MASK_ALL;
    uint32_t missing = 0;
    for (int32_t y = box.min.y & CHUNK_MASK; y <= (box.max.y & CHUNK_MASK); y++)
        for (int32_t z = box.min.z & CHUNK_MASK; z <= (box.max.z & CHUNK_MASK); z++)
            missing |= ~spared->rows[y * CHUNK_SIZE + z];
    return !(missing & row_between(box.min.x, box.max.x));
}

static bool tell_around(reaction *job, edit_change change) {
    karst_box box = mask_bounds(change.mask, change.pos);
    for (karst_face side = 0; side < KARST_FACE_COUNT; side++) {
        karst_box beside = box_shifted(box, pos_towards(side, 1));
        for (box_part part = first_part(beside); !part.ended; next_part(&part, beside)) {
            bool home = share_a_chunk(part.box.min, box.min);
            if (!spares_all(job, part.box) &&
                !tell_chunk(job, part.box, home ? change.mask : &MASK_NONE,
                            home ? &MASK_NONE : change.mask, opposite(side)))
                return false;
        }
    }
    return true;
}

bool react_to_joints(karst_world *world, const zone *cells, karst_block_choice filling,
                     karst_error *error) {
    reaction job = {reader_start(world, true, error), NOWHERE, filling, .spared = cells};
    size_t count = edit_change_count(world);
    bool told = true;
    for (size_t i = 0; told && i < count; i++)
        told = tell_around(&job, edit_change_at(world, i));
    karst_free(job.found.items);
    return told && follow(&job, count);
}

bool react_to_zone(karst_world *world, const zone *cells, karst_error *error) {
    return react_to_joints(world, cells, (karst_block_choice){.block = KARST_AIR}, error);
}
