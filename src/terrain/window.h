/* For each sample of a plane, the heights between which a test is in doubt. For the sampler's
 * kernel only. */
#pragma once

#include "terrain/planes.h"

typedef struct plane_bounds {
    row_source low, high;
} plane_bounds;

static inline float *highs_of(const sampler *fields, operand place) {
    return fields->highs + place.slot * PLANE_FLOATS;
}

static inline plane_bounds bounds_of(const sampler *fields, operand place) {
    if (range_is_point(fields->ranges[place.field]))
        place.kept = IN_CONSTANT;
    row_source low = plane_rows(fields, place);
    return (plane_bounds){
        low, place.kept == IN_TILE ? (row_source){highs_of(fields, place), ROW_WIDTH} : low};
}

static inline lane_ranges lanes_within(plane_bounds plane, size_t i) {
    i = plane.low.stride ? i : 0;
    return (lane_ranges){f32v_load(plane.low.first + i), f32v_load(plane.high.first + i)};
}

/* Over every y in the world. */
static inline void bound_planes(const sampler *fields, const step *next) {
    plane_bounds in[3];
    for (int k = 0; k < 3; k++)
        in[k] = bounds_of(fields, next->in[k]);
    range fixed = next->op == KARST_FIELD_NOISE3
                      ? noise_range_at(fields->noises[next->table_index].noise, fields->grid.level)
                      : (range){0, KARST_WORLD_HEIGHT - 1};
    float *lows = values_of(fields, next->out), *highs = highs_of(fields, next->out);
    for (size_t i = 0; i < PLANE_FLOATS; i += LANES_32) {
        lane_ranges span = {f32v_all(fixed.low), f32v_all(fixed.high)};
        if (next->op == KARST_FIELD_SPLINE)
            span = lanes_spline_range(&fields->code->splines.items[next->table_index],
                                      lanes_within(in[0], i));
        else if (field_input_count(next->op) > 0)
            span = lanes_formula_range(next->sum, lanes_within(in[0], i), lanes_within(in[1], i),
                                       lanes_within(in[2], i));
        f32v_store(lows + i, span.low);
        f32v_store(highs + i, span.high);
    }
}

static inline void find_window_of_less(const sampler *fields, const test *asked, window *found) {
    for (uint32_t i = asked->per_chunk.first; i < asked->per_tile.end; i++) {
        const step *next = &fields->code->steps.items[i];
        if (!range_is_point(fields->ranges[next->out.field]))
            bound_planes(fields, next);
    }
    plane_bounds values = bounds_of(fields, asked->value), limits = bounds_of(fields, asked->limit);
    bool is_y = fields->code->nodes[asked->value.field].op == KARST_FIELD_Y;
    const f32v none = f32v_all(0), all = f32v_all(KARST_WORLD_HEIGHT);
    for (size_t i = 0; i < PLANE_FLOATS; i += LANES_32) {
        lane_ranges value = lanes_within(values, i), limit = lanes_within(limits, i);
        if (!is_y) {
            value = lanes_operation_range(asked->magnitude ? OP_ABS : OP_KEEP, value, value);
            limit = (lane_ranges){f32v_choose(value.high < limit.low, all, none),
                                  f32v_choose(value.low < limit.high, all, none)};
        }
        f32v_store(found->holds_below + i, f32v_ceiling(f32v_min(f32v_max(limit.low, none), all)));
        f32v_store(found->fails_from + i, f32v_ceiling(f32v_min(f32v_max(limit.high, none), all)));
    }
}

static void find_window(sampler *fields, uint32_t test_index, window *found) {
    const test *asked = &fields->code->tests.items[test_index];
    verdict holds = sampler_judge(fields, test_index, 0, KARST_WORLD_HEIGHT - 1);
    if (holds != SOMEWHERE) {
        for (size_t i = 0; i < PLANE_FLOATS; i++)
            found->holds_below[i] = found->fails_from[i] = holds ? KARST_WORLD_HEIGHT : 0;
        return;
    }
    if (asked->kind == TEST_LESS) {
        find_window_of_less(fields, asked, found);
        return;
    }
    window other;
    find_window(fields, asked->sides[0], found);
    find_window(fields, asked->sides[1], &other);
    operation join = asked->kind == TEST_BOTH ? OP_MIN : OP_MAX;
    for (size_t i = 0; i < PLANE_FLOATS; i += LANES_32) {
        f32v_store(found->holds_below + i, operate(join, f32v_load(found->holds_below + i),
                                                   f32v_load(other.holds_below + i)));
        f32v_store(found->fails_from + i, operate(join, f32v_load(found->fails_from + i),
                                                  f32v_load(other.fails_from + i)));
    }
}
