/* A flood fill on bit rows, a level at a time: the cells that have at least one level are those
 * that have the level above, and the clear cells that touch them. It walks strips along y, each one
 * vector wide in z, and only beside rows that the level above changed. */
#include "light/work.h"

/* The field is whole vectors wide, and two rows more. */
enum { FIELD_TAIL = FIELD_LAST - 1 };

/* The making of one level. */
typedef struct wave {
    u64v painted;           /* all that it has added to the field, folded together */
    const uint64_t *before; /* the cells that are brighter */
    uint64_t *after;
    row_set *changed;
    uint64_t in_reach; /* along x */
    /* The field's planes that have a bit for this level. */
    uint64_t *planes[(KARST_CHANNEL_COUNT - 1) * KARST_LIGHT_BITS];
    int plane_count;
    uint64_t loads;
} wave;

/* Layers `first` to `end` - 1. */
typedef struct run {
    int first, end;
} run;

static run take_run(uint64_t *layers) {
    uint64_t rest = *layers & (*layers + (*layers & -*layers));
    run taken = {lowest_bit(*layers), highest_bit(*layers ^ rest) + 1};
    *layers = rest;
    return taken;
}

static uint64_t any_lane(u64v lanes) {
    uint64_t bits = 0;
    for (int lane = 0; lane < LANES_64; lane++)
        bits |= lanes[lane];
    return bits;
}

static u64v strip_of(const row_set *rows, int z) {
    return u64v_load(&rows->layers[z]);
}

/* A strip's rows in three layers, so that moving up a layer loads only the one above. */
typedef struct window {
    u64v below, here, above;
} window;

static window window_under(const uint64_t *rows) {
    return (window){.here = u64v_load(rows - LAYER_STRIDE), .above = u64v_load(rows)};
}

/* Moves up to `rows`, and returns the unlit cells there that touch lit ones. */
static inline u64v window_step(window *lit, const uint64_t *rows) {
    *lit = (window){lit->here, lit->above, u64v_load(rows + LAYER_STRIDE)};
    return (lit->below | lit->above | lit->here << 1 | lit->here >> 1 | u64v_load(rows - 1) |
            u64v_load(rows + 1)) &
           ~lit->here;
}

static uint64_t window_loads(run layers) {
    return 2 + 3 * (uint64_t)(layers.end - layers.first);
}

static inline void paint(wave *front, int y, int z, u64v fresh) {
    if (y < FIELD_FIRST || y > FIELD_LAST || z < FIELD_FIRST || z > FIELD_LAST)
        return;
    int row = (y - FIELD_FIRST) * KARST_LIGHT_SPAN + z - FIELD_FIRST;
    fresh >>= FIELD_FIRST;
    if (z < FIELD_TAIL) {
        front->painted |= fresh;
        for (int i = 0; i < front->plane_count; i++)
            add_to(front->planes[i] + row, fresh);
        return;
    }
    front->painted |= fresh & (u64v){UINT64_MAX, UINT64_MAX};
    for (int i = 0; i < front->plane_count; i++) {
        front->planes[i][row] |= fresh[0];
        front->planes[i][row + 1] |= fresh[1];
    }
}

/* A row that changed is itself among the next level's rows, which keeps both cubes up to date. */
static void spread(wave *front, const cube *clear, const row_set *rows) {
    for (int z = 0; z < CUBE_SIZE; z += LANES_64) {
        u64v changed = {0};
        for (uint64_t left = any_lane(strip_of(rows, z)); left;) {
            run layers = take_run(&left);
            window lit = window_under(front->before + layers.first * LAYER_STRIDE + z);
            for (int y = layers.first; y < layers.end; y++) {
                int row = y * LAYER_STRIDE + z;
                u64v fresh = window_step(&lit, front->before + row) & u64v_load(&clear->rows[row]) &
                             front->in_reach;
                u64v_store(front->after + row, lit.here | fresh);
                changed |= mark_rows(fresh, y);
                paint(front, y, z, fresh);
            }
            front->loads += window_loads(layers);
        }
        u64v_store(&front->changed->layers[z], changed);
    }
}

/* Light that enters a dimming cell is put off until the flood is down to what is left of it. */
static void hold_up(wave *front, const sparse_cube *dimming, const row_set *rows,
                    sparse_cube *later) {
    uint64_t used = row_set_shared_layers(rows, &dimming->rows);
    if (!used)
        return;
    sparse_use_layers(later, used);
    for (int z = 0; z < CUBE_SIZE; z += LANES_64) {
        u64v marks = {0};
        for (uint64_t left = any_lane(strip_of(rows, z) & strip_of(&dimming->rows, z)); left;) {
            run layers = take_run(&left);
            window lit = window_under(front->before + layers.first * LAYER_STRIDE + z);
            for (int y = layers.first; y < layers.end; y++) {
                int row = y * LAYER_STRIDE + z;
                u64v entered =
                    window_step(&lit, front->before + row) & u64v_load(&dimming->cells.rows[row]);
                add_to(&later->cells.rows[row], entered);
                marks |= mark_rows(entered, y);
            }
            front->loads += window_loads(layers);
        }
        add_to(&later->rows.layers[z], marks);
    }
}

static void arrive(wave *front, const sparse_cube *arrivals, const row_set *cone) {
    for (int z = 0; z < CUBE_SIZE; z += LANES_64) {
        u64v changed = {0};
        for (uint64_t left = any_lane(strip_of(&arrivals->rows, z) & strip_of(cone, z)); left;
             left &= left - 1) {
            int y = lowest_bit(left), row = y * LAYER_STRIDE + z;
            u64v lit = u64v_load(front->after + row);
            u64v fresh = u64v_load(&arrivals->cells.rows[row]) & ~lit;
            u64v_store(front->after + row, lit | fresh);
            changed |= mark_rows(fresh, y);
            paint(front, y, z, fresh);
            front->loads += 2;
        }
        add_to(&front->changed->layers[z], changed);
    }
}

static void choose_planes(wave *front, int level, const canvas *canvases, int canvas_count) {
    front->plane_count = 0;
    for (int i = 0; i < canvas_count; i++)
        for (int bit = 0; bit < KARST_LIGHT_BITS; bit++)
            if (max_i32(level - canvases[i].dimmer, 0) >> bit & 1)
                front->planes[front->plane_count++] = (uint64_t *)&canvases[i].channel->planes[bit];
}

/* False if no row can gain the level from a neighbour. */
static bool find_rows(row_set *restrict rows, const row_set *changed, const row_set *cone) {
    row_set_grow(rows, changed);
    uint64_t any = 0;
    for (int z = 0; z < CUBE_SIZE; z++)
        any |= rows->layers[z] &= cone->layers[z];
    return any;
}

static void make_level(lighter *work, wave *front, int level) {
    row_set rows;
    if (find_rows(&rows, front->changed, &work->cone[level])) {
        spread(front, &work->through.clear, &rows);
        for (int loss = 2; loss <= level; loss++)
            if (work->through.dimming[loss].layers)
                hold_up(front, &work->through.dimming[loss], &rows,
                        &work->arrivals[level + 1 - loss]);
    }
    if (work->arrivals[level].layers)
        arrive(front, &work->arrivals[level], &work->cone[level]);
    work->arrivals[level].layers = 0;
}

void KERNEL(flood_run)(lighter *work, int level, row_set *changed, const canvas *canvases,
                       int canvas_count) {
    wave front = {.changed = changed};
    for (; level > 0; level--) {
        front.before = work->lit[level % 2].rows;
        front.after = work->lit[1 - level % 2].rows;
        front.in_reach = bits_in_reach(level);
        front.painted = (u64v){0};
        choose_planes(&front, level, canvases, canvas_count);
        make_level(work, &front, level);
        if (any_lane(front.painted) & bits_between(0, KARST_LIGHT_SPAN - 1))
            for (int i = 0; i < canvas_count; i++)
                canvases[i].channel->even &= level <= canvases[i].dimmer;
    }
    work->reads.loads += front.loads;
    work->reads.words += front.loads * LANES_64;
}

void KERNEL(flood_aim)(lighter *work) {
    for (int level = 2; level <= KARST_LIGHT_MAX; level++)
        row_set_grow(&work->cone[level], &work->cone[level - 1]);
}
