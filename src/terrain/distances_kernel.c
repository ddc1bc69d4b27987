/* A field over the length of its gradient is about the distance to where it is zero. Each side of
 * a minimum or a maximum is scaled by itself, since their units may differ. */
#include "terrain/lanes.h"
#include "terrain/smoothing.h"

#include <string.h>

enum {
    /* A vertex and its normal depend on samples up to this many cells from the surface. */
    SAMPLES_REACH = 2,
    STRATUM_HEIGHT = 4,
};

/* Some layers of the chunk in hand. */
typedef struct strata {
    int32_t first, end;
} strata;

static verdict judge_near(generator *work, uint32_t test_index, strata y) {
    return sampler_judge(&work->fields, test_index, work->corner.y + y.first - SAMPLES_REACH,
                         work->corner.y + y.end - 1 + SAMPLES_REACH);
}

static void fill_far(gap *gaps, strata y, verdict holds) {
    memset(gaps + y.first * CHUNK_AREA, holds == NOWHERE ? GAP_FAR : ~GAP_FAR,
           (size_t)(y.end - y.first) * CHUNK_AREA);
}

/* The next sample along a parabola, so that gradients need nothing from outside the chunk. */
static float beyond(const float *last, ptrdiff_t inwards) {
    return 3 * (last[0] - last[inwards]) + last[2 * inwards];
}

static void extend_row(float *row, ptrdiff_t inwards) {
    float made[CHUNK_SIZE];
    for (int x = 0; x < CHUNK_SIZE; x++)
        made[x] = beyond(row + x, inwards);
    memcpy(row - inwards, made, sizeof made);
}

enum { Y_STEP = VALUE_WIDTH, Z_STEP = VALUE_SPAN * VALUE_WIDTH };

static float *values_at(distance_room *room, int32_t y, int32_t z) {
    return &room->values[z + 1][y + 1][VALUE_MARGIN_X];
}

static void extend_values(distance_room *room, strata y) {
    for (int32_t z = 0; z < CHUNK_SIZE; z++) {
        extend_row(values_at(room, y.first, z), Y_STEP);
        extend_row(values_at(room, y.end - 1, z), -Y_STEP);
        for (int32_t layer = y.first; layer < y.end; layer++) {
            float *row = values_at(room, layer, z);
            row[-1] = beyond(row, 1);
            row[CHUNK_SIZE] = beyond(row + CHUNK_MASK, -1);
        }
    }
    for (int32_t layer = y.first; layer < y.end; layer++) {
        extend_row(values_at(room, layer, 0), Z_STEP);
        extend_row(values_at(room, layer, CHUNK_MASK), -Z_STEP);
    }
}

static f32v rise_across(const float *values, ptrdiff_t stride) {
    return f32v_load(values + stride) - f32v_load(values - stride);
}

/* As gap_of_density(), plus GAP_FAR + 1. Most lanes are far, and need no root. */
static i32v scale_lanes(const float *values) {
    f32v east = rise_across(values, 1), up = rise_across(values, Y_STEP),
         south = rise_across(values, Z_STEP);
    f32v value = f32v_load(values), squared = east * east + up * up + south * south + 1e-30F;
    i32v near = value * value < squared * (GAP_REACH * GAP_REACH / 4.0F);
    i32v far = (value >= 0) & ~near & UINT8_MAX;
    if (!i32v_signs(near))
        return far;
    f32v steps = value * (2 * GAP_STEPS) / f32v_sqrt(squared) + (GAP_FAR + 1);
    steps = f32v_choose(near, steps, f32v_all(0));
    return far | i32v_of(f32v_min(f32v_max(steps, f32v_all(0)), f32v_all(UINT8_MAX)));
}

static void scale_row(const float *values, gap *restrict gaps) {
    int32_t steps[CHUNK_SIZE];
    for (int x = 0; x < CHUNK_SIZE; x += LANES_32)
        i32v_store(steps + x, scale_lanes(values + x));
    for (int x = 0; x < CHUNK_SIZE; x++)
        gaps[x] = (gap)(steps[x] - (GAP_FAR + 1));
}

static void measure_samples(generator *work, uint32_t test_index, strata y, gap *gaps) {
    KERNEL(sampler_kernels)
        .sample(&work->fields, test_index, work->corner, (size_t)y.first, (size_t)(y.end - y.first),
                (row_sink){values_at(work->distances, 0, 0), Y_STEP, Z_STEP});
    extend_values(work->distances, y);
    for (int32_t z = 0; z < CHUNK_SIZE; z++)
        for (int32_t layer = y.first; layer < y.end; layer++)
            scale_row(values_at(work->distances, layer, z),
                      gaps + layer * CHUNK_AREA + z * CHUNK_SIZE);
}

/* Fills in the strata at either end that bounds settle, and returns what lies between. */
static strata settle_ends(generator *work, uint32_t test_index, strata y, gap *gaps) {
    for (int top = 0; top < 2; top++) {
        while (y.first < y.end) {
            int32_t first = top ? y.end - STRATUM_HEIGHT : y.first;
            strata part = {first, first + STRATUM_HEIGHT};
            verdict holds = judge_near(work, test_index, part);
            if (holds == SOMEWHERE)
                break;
            fill_far(gaps, part, holds);
            y = top ? (strata){y.first, part.first} : (strata){part.end, y.end};
        }
    }
    return y;
}

static void join_sides(gap *restrict gaps, const gap *restrict other, strata y, bool both) {
    for (int32_t i = y.first * CHUNK_AREA; i < y.end * CHUNK_AREA; i++)
        gaps[i] = (gap)((gaps[i] > other[i]) == both ? gaps[i] : other[i]);
}

/* Negative where the test holds. The arrays after gaps[0] are room to work in. */
static void measure(generator *work, uint32_t test_index, strata y, gap (*gaps)[CHUNK_VOLUME]) {
    const test *asked = &work->land->code.tests.items[test_index];
    verdict holds = judge_near(work, test_index, y);
    if (holds != SOMEWHERE) {
        fill_far(gaps[0], y, holds);
        return;
    }
    y = settle_ends(work, test_index, y, gaps[0]);
    if (y.first == y.end)
        return;
    if (asked->kind == TEST_LESS) {
        measure_samples(work, test_index, y, gaps[0]);
        return;
    }
    measure(work, asked->sides[0], y, gaps);
    measure(work, asked->sides[1], y, gaps + 1);
    join_sides(gaps[0], gaps[1], y, asked->kind == TEST_BOTH);
}

/* From the centres of a layer's cells to the floor of the cells at another height. */
static gap gap_over(int32_t y, int32_t floor) {
    return gap_of_density((float)y - (float)floor + 0.5F);
}

static void hollow_layer(gap *restrict ground, const gap *restrict cave, gap limit) {
    for (int i = 0; i < CHUNK_AREA; i++) {
        gap wall = (gap) ~(cave[i] > limit ? cave[i] : limit);
        ground[i] = (gap)(wall > ground[i] ? wall : ground[i]);
    }
}

static bool may_carve(generator *work, const carver *given) {
    return given->y.min < work->corner.y + CHUNK_SIZE + SAMPLES_REACH &&
           given->y.below > work->corner.y - SAMPLES_REACH &&
           judge_near(work, given->where, (strata){0, CHUNK_SIZE}) != NOWHERE;
}

static void hollow(generator *work, const carver *given) {
    gap(*gaps)[CHUNK_VOLUME] = work->distances->gaps;
    measure(work, given->where, (strata){0, CHUNK_SIZE}, gaps + 1);
    int32_t lowest = max_i32(given->y.min, work->land->bedrock.below);
    for (int32_t layer = 0; layer < CHUNK_SIZE; layer++) {
        int32_t y = work->corner.y + layer;
        hollow_layer(gaps[0] + layer * CHUNK_AREA, gaps[1] + layer * CHUNK_AREA,
                     (gap)max_i32(~gap_over(y, lowest), gap_over(y, given->y.below)));
    }
}

/* False if bounds prove that all is far, and then it fills in nothing. */
static bool measure_chunk(generator *work) {
    const terrain *land = work->land;
    const strata all = {0, CHUNK_SIZE};
    verdict ground = judge_near(work, land->density, all);
    bool measured = ground == SOMEWHERE;
    if (measured)
        measure(work, land->density, all, work->distances->gaps);
    for (size_t i = 0; ground != NOWHERE && i < land->carver_count; i++) {
        if (!may_carve(work, &land->carvers[i]))
            continue;
        if (!measured)
            fill_far(work->distances->gaps[0], all, ground);
        measured = true;
        hollow(work, &land->carvers[i]);
    }
    return measured;
}

bool KERNEL(distances_run)(generator *work, column *stack) {
    int32_t count = work->land->density == TEST_NONE ? 0 : min_i32(stack->count + 1, COLUMN_CHUNKS);
    for (int32_t y = 0; y < count; y++) {
        work->corner.y = y * CHUNK_SIZE;
        if (!measure_chunk(work))
            continue;
        gap *gaps = work->distances->gaps[0];
        smoothing_meet_feet(work->land, stack, y, gaps);
        if (!column_put(work->land->blocks->heap, stack, y,
                        chunk_with_gaps(work->land->blocks->heap,
                                        chunk_retain(column_chunk(stack, y)), gaps)))
            return false;
    }
    return true;
}
