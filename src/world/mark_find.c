/* Sweeps all shafts down from the sky, a layer of bit rows at a time, until each meets a block that
 * the recipe put there. A shaft is visited only where something begins or ends in it. */
#include "world/mark_find.h"

#include "base/memory.h"

enum {
    GAP_LIMIT = 4,     /* air this high between placed blocks is a window or a room: it is solid */
    STOREY_LIMIT = 32, /* and air this high is too, if a shaft would else have three runs */
    FOOT_REACH = 4,    /* how far to the side a thing looks for what it stands on */
};

typedef struct run {
    uint16_t bottom, top;
} run;

typedef struct shaft {
    uint16_t generated_top, natural_top; /* of the land as it was, and of what is left of it */
    run highest, lowest;                 /* of placed blocks; one alone is the lowest */
    uint16_t peak;
} shaft;

typedef uint32_t shaft_set[CHUNK_SIZE];

typedef struct sweep {
    /* Of the chunks being passed. */
    const chunk_mask *generated_bulk, *bulk, *filled;
    chunk_mask changed, rooms[3];
    shaft_set over_generated, over_natural, over_peak, in_run;
    shaft shafts[CHUNK_AREA];
} sweep;

/* Torches and plants are too slight to show from afar. */
static bool is_bulky(const void *blocks, karst_block block) {
    const karst_block_def *def = &block_info_of(blocks, block)->def;
    return block != KARST_AIR && !(def->model && def->passable);
}

static void compare_chunks(sweep *work, const karst_blocks *blocks, const chunk *generated,
                           const chunk *edited) {
    bool same = generated == edited;
    work->generated_bulk = chunk_select(generated, is_bulky, blocks, &work->rooms[0]);
    work->bulk =
        same ? work->generated_bulk : chunk_select(edited, is_bulky, blocks, &work->rooms[1]);
    work->filled = same ? &MASK_ALL : chunk_without_air(edited, &MASK_ALL, &work->rooms[2]);
    chunk_differences(generated, edited, &work->changed);
}

static void begin_run(shaft *here, uint16_t top) {
    bool third = here->highest.top != 0;
    int32_t below = here->lowest.bottom - top, above = here->highest.bottom - here->lowest.top;
    if (here->lowest.top != 0 && below <= (third ? min_i32(above, STOREY_LIMIT) : GAP_LIMIT)) {
        here->lowest.bottom = 0;
        return;
    }
    if (!third)
        here->highest = here->lowest;
    else if (above <= STOREY_LIMIT)
        here->highest.bottom = here->lowest.bottom;
    here->lowest = (run){0, top};
}

/* `top` is the height of the row's upper side. */
static void pass_row(sweep *work, int row, int z, uint16_t top) {
    uint32_t bulk = work->bulk->rows[row], changed = work->changed.rows[row];
    uint32_t generated = work->over_generated[z] & work->generated_bulk->rows[row];
    uint32_t natural = work->over_natural[z] & bulk & ~changed;
    uint32_t placed = work->over_natural[z] & work->filled->rows[row] & changed;
    uint32_t built = placed & bulk;
    shaft *shafts = &work->shafts[z * CHUNK_SIZE];
    for (uint32_t rest = generated; rest; rest &= rest - 1)
        shafts[__builtin_ctz(rest)].generated_top = top;
    for (uint32_t rest = natural; rest; rest &= rest - 1)
        shafts[__builtin_ctz(rest)].natural_top = top;
    for (uint32_t rest = placed & work->over_peak[z]; rest; rest &= rest - 1)
        shafts[__builtin_ctz(rest)].peak = top;
    for (uint32_t rest = built & ~work->in_run[z]; rest; rest &= rest - 1)
        begin_run(&shafts[__builtin_ctz(rest)], top);
    for (uint32_t rest = work->in_run[z] & ~built; rest; rest &= rest - 1)
        shafts[__builtin_ctz(rest)].lowest.bottom = top;
    work->over_generated[z] &= ~generated;
    work->over_natural[z] &= ~natural;
    work->over_peak[z] &= ~placed;
    work->in_run[z] = built;
}

/* Most rows are all air, or the middle of something. */
static void pass_layer(sweep *work, int first_row, uint16_t top) {
    shaft_set events;
    uint32_t any = 0, eventful = 0;
    for (int z = 0; z < CHUNK_SIZE; z++) {
        uint32_t bulk = work->bulk->rows[first_row + z],
                 changed = work->changed.rows[first_row + z];
        uint32_t placed = work->over_natural[z] & work->filled->rows[first_row + z] & changed;
        any |= events[z] = (work->over_generated[z] & work->generated_bulk->rows[first_row + z]) |
                           (work->over_natural[z] & bulk & ~changed) |
                           (placed & work->over_peak[z]) | ((placed & bulk) ^ work->in_run[z]);
    }
    for (int z = 0; any && z < CHUNK_SIZE; z++)
        eventful |= (uint32_t)(events[z] != 0) << z;
    for (; eventful; eventful &= eventful - 1)
        pass_row(work, first_row + __builtin_ctz(eventful), __builtin_ctz(eventful), top);
}

/* The natural top is never above the generated one, so it is the last to be met. */
static bool has_landed(const sweep *work) {
    uint32_t falling = 0;
    for (int z = 0; z < CHUNK_SIZE; z++)
        falling |= work->over_natural[z];
    return !falling;
}

static void sweep_down(sweep *work, const karst_blocks *blocks, const column *generated,
                       const column *edited) {
    memset(work->shafts, 0, sizeof work->shafts);
    for (int z = 0; z < CHUNK_SIZE; z++) {
        work->over_generated[z] = work->over_natural[z] = work->over_peak[z] = UINT32_MAX;
        work->in_run[z] = 0;
    }
    int32_t level = max_i32(generated->count, edited->count);
    while (level-- > 0 && !has_landed(work)) {
        compare_chunks(work, blocks, column_chunk(generated, level), column_chunk(edited, level));
        for (int y = CHUNK_MASK; y >= 0; y--)
            pass_layer(work, y * CHUNK_SIZE, (uint16_t)(level * CHUNK_SIZE + y + 1));
    }
}

typedef struct shaft_reader {
    const karst_blocks *blocks;
    const column *stack;
    const shaft *shafts;
    uint32_t shaft_index;
} shaft_reader;

static bool is_fluid(const shaft_reader *at, karst_block block) {
    const karst_block_def *def = &block_info_of(at->blocks, block)->def;
    return def->fluid != KARST_FLUID_NONE && !def->model;
}

/* All levels of a fluid look alike, so marks hold still while it settles. */
static karst_block block_at(const shaft_reader *at, int32_t y) {
    karst_block block = chunk_get(column_chunk(at->stack, y >> CHUNK_SHIFT),
                                  (uint32_t)(y & CHUNK_MASK) * CHUNK_AREA + at->shaft_index);
    return is_fluid(at, block) ? block_info_of(at->blocks, block)->kind : block;
}

/* Where the run at this height ends, or 0 if there is none. */
static int32_t top_of_run_at(const shaft *here, int32_t y) {
    run around = y < here->lowest.top ? here->lowest : here->highest;
    return y >= around.bottom && y < around.top ? around.top : 0;
}

/* The middle of what shows: a tree is one run with the island that was built under it. */
static int32_t body_height(const shaft_reader *at, run built) {
    static const int32_t steps[4][2] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};
    int32_t own_x = (int32_t)at->shaft_index % CHUNK_SIZE;
    int32_t own_z = (int32_t)at->shaft_index / CHUNK_SIZE;
    int32_t middle = (built.bottom + built.top - 1) / 2, foot = built.top;
    for (int i = 0; i < 4; i++) {
        int32_t x = clamp_i32(own_x + steps[i][0] * FOOT_REACH, 0, CHUNK_MASK);
        int32_t z = clamp_i32(own_z + steps[i][1] * FOOT_REACH, 0, CHUNK_MASK);
        foot = min_i32(foot, top_of_run_at(&at->shafts[z * CHUNK_SIZE + x], middle));
    }
    /* A floor becomes a box, which has one block for its top and sides. */
    bool is_floor = built.top < at->shafts[at->shaft_index].highest.top;
    return foot > middle && (foot < built.top || is_floor) ? (foot + built.top - 1) / 2 : middle;
}

static mark_layer layer_of(const shaft_reader *at, run built) {
    karst_block surface = block_at(at, built.top - 1);
    karst_block body = block_at(at, body_height(at, built));
    bool body_shows = is_bulky(at->blocks, body) && !is_fluid(at, body);
    return (mark_layer){COVER_FULL, built.bottom, built.top, surface, body_shows ? body : surface};
}

static mark_box box_of(mark_layer layer, bool grounded) {
    return (mark_box){0, 1, 0, 1, layer.base, layer.top, layer.body, grounded};
}

static mark mark_of(const shaft_reader *at, const shaft *found) {
    mark cell = {.peak = found->peak};
    mark_box *box = cell.boxes;
    bool grounded = found->lowest.top != 0 && found->lowest.bottom == found->natural_top;
    run roof = grounded || found->highest.top != 0 ? found->highest : found->lowest;
    if (roof.top != 0) {
        cell.roof = layer_of(at, roof);
        *box++ = box_of(cell.roof, false);
    }
    if (!grounded && found->highest.top != 0)
        *box = box_of(layer_of(at, found->lowest), false);
    if (grounded) {
        cell.ground = layer_of(at, found->lowest);
        if (!is_fluid(at, cell.ground.surface))
            cell.ground.base = found->generated_top;
        if (cell.ground.top > found->generated_top)
            *box = box_of(cell.ground, true);
    } else if (found->natural_top < found->generated_top) {
        karst_block floor = block_at(at, found->natural_top - 1);
        cell.ground =
            (mark_layer){COVER_FULL, found->generated_top, found->natural_top, floor, floor};
    }
    return cell;
}

bool marks_find(const karst_blocks *blocks, const column *generated, const column *edited,
                mark_tile *tile) {
    sweep *work = heap_aligned(blocks->heap, sizeof *work);
    if (!work)
        return false;
    sweep_down(work, blocks, generated, edited);
    memset(tile, 0, sizeof *tile);
    for (uint32_t i = 0; i < CHUNK_AREA; i++) {
        const shaft *found = &work->shafts[i];
        if (found->peak != 0 || found->natural_top != found->generated_top)
            tile->cells[i] = mark_of(&(shaft_reader){blocks, edited, work->shafts, i}, found);
    }
    karst_free(work);
    return true;
}
