/* Finds, on masks, the cells that an edit may have set moving: all flowing fluid, and each cell of
 * air or fluid that has a different fluid beside or above it. Still lakes have none of these. */
#include "sim/flow.h"

#include "base/error.h"

typedef struct waking {
    agenda *pending;
    cell_reader reader;
} waking;

/* A chunk, and those beside and above it that a part of it touches; the others are air. */
typedef struct vicinity {
    const karst_blocks *blocks;
    const chunk *middle, *sides[KARST_FACE_COUNT];
    unsigned traits; /* of them all */
} vicinity;

static const chunk *take_side(cell_reader *reader, karst_pos edge, karst_face side) {
    karst_pos beyond = karst_pos_beside(edge, side);
    bool crosses = !share_a_chunk(edge, beyond);
    return crosses && side != KARST_FACE_DOWN ? chunk_retain(read_chunk(reader, beyond))
                                              : chunk_of_air();
}

static vicinity take_vicinity(cell_reader *reader, karst_box part) {
    vicinity near = {reader->blocks, chunk_retain(read_chunk(reader, part.min)), {0}, 0};
    near.traits = chunk_traits(near.blocks, near.middle);
    for (int side = 0; side < KARST_FACE_COUNT; side++) {
        near.sides[side] = take_side(reader, side % 2 ? part.max : part.min, (karst_face)side);
        near.traits |= chunk_traits(near.blocks, near.sides[side]);
    }
    return near;
}

static void release_vicinity(const vicinity *near) {
    chunk_release(near->middle);
    for (int side = 0; side < KARST_FACE_COUNT; side++)
        chunk_release(near->sides[side]);
}

/* The cells of a layer that have the fluid beside or above them. */
static layer touched_by(const vicinity *near, int32_t y, trait fluid) {
    const chunk *upper = (y & CHUNK_MASK) == CHUNK_MASK ? near->sides[KARST_FACE_UP] : near->middle;
    layer touched = layer_with(near->blocks, upper, y + 1, fluid);
    layer own = layer_with(near->blocks, near->middle, y, fluid);
    layer west = layer_with(near->blocks, near->sides[KARST_FACE_WEST], y, fluid);
    layer east = layer_with(near->blocks, near->sides[KARST_FACE_EAST], y, fluid);
    for (int z = 0; z < CHUNK_SIZE; z++)
        touched.rows[z] |= own.rows[z] << 1 | west.rows[z] >> CHUNK_MASK | own.rows[z] >> 1 |
                           east.rows[z] << CHUNK_MASK;
    for (int z = 0; z < CHUNK_MASK; z++)
        touched.rows[z] |= own.rows[z + 1];
    for (int z = 0; z < CHUNK_MASK; z++)
        touched.rows[z + 1] |= own.rows[z];
    touched.rows[0] |=
        layer_with(near->blocks, near->sides[KARST_FACE_NORTH], y, fluid).rows[CHUNK_MASK];
    touched.rows[CHUNK_MASK] |=
        layer_with(near->blocks, near->sides[KARST_FACE_SOUTH], y, fluid).rows[0];
    return touched;
}

/* The cells that a fluid could flow into. */
static layer takers_of(const vicinity *near, int32_t y, trait fluid) {
    layer open = layer_with(near->blocks, near->middle, y, TRAIT_OPEN);
    layer full = layer_with(near->blocks, near->middle, y, fluid);
    for (int z = 0; z < CHUNK_SIZE; z++)
        open.rows[z] &= ~full.rows[z];
    return open;
}

static bool wake_layer(agenda *pending, const vicinity *near, const layer *inside,
                       karst_pos corner) {
    for (trait fluid = TRAIT_WATER; fluid <= TRAIT_LAVA; fluid <<= 1) {
        if (!(near->traits & fluid))
            continue;
        layer takers = takers_of(near, corner.y, fluid);
        if (layer_clip(&takers, inside) &&
            !agenda_add_layer(pending, touched_by(near, corner.y, fluid), &takers, corner))
            return false;
    }
    return !(near->traits & TRAIT_FLOWING) ||
           agenda_add_layer(pending,
                            layer_with(near->blocks, near->middle, corner.y, TRAIT_FLOWING), inside,
                            corner);
}

static bool wake_part(void *context, karst_box part) {
    waking *job = context;
    if (!(chunk_traits(job->reader.blocks, read_chunk(&job->reader, part.min)) & TRAIT_OPEN))
        return true;
    vicinity near = take_vicinity(&job->reader, part);
    bool woken = true;
    if (near.traits & TRAIT_FLUID) {
        layer inside = layer_of_box(part);
        karst_pos corner = chunk_box(karst_chunk_at(part.min)).min;
        for (corner.y = part.min.y; woken && corner.y <= part.max.y; corner.y++)
            woken = wake_layer(job->pending, &near, &inside, corner);
    }
    release_vicinity(&near);
    return woken || fail_memory(job->reader.error);
}

bool flow_wake(flow *fluids, karst_world *world, karst_box box, karst_error *error) {
    waking job = {&fluids->pending, reader_start(world, true, error)};
    return visit_parts(box_grown(box, 1), wake_part, &job) && !reader_failed(&job.reader);
}
