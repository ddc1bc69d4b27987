/* The sampler's work on whole planes. For its kernel only. */
#pragma once

#include "terrain/row_math.h"
#include "terrain/sampler.h"

static inline float *values_of(const sampler *fields, operand place) {
    return (place.kept == IN_PLANE ? fields->planes : fields->tiles) + place.slot * PLANE_FLOATS;
}

static inline float *constant_row(const sampler *fields, karst_field field) {
    return fields->constants + field * ROW_WIDTH;
}

static inline row_source fill_constant(const sampler *fields, karst_field field, float value) {
    for (int x = 0; x < ROW_WIDTH; x += LANES_32)
        f32v_store(constant_row(fields, field) + x, f32v_all(value));
    return (row_source){constant_row(fields, field), 0};
}

/* For a field that bounds leave only one value. */
static inline row_source constant_rows(const sampler *fields, karst_field field) {
    return fill_constant(fields, field, fields->ranges[field].low);
}

static inline row_source plane_rows(const sampler *fields, operand place) {
    if (place.kept == IN_CONSTANT)
        return constant_rows(fields, place.field);
    return fields->uniform[place.field] ? (row_source){constant_row(fields, place.field), 0}
                                        : (row_source){values_of(fields, place), ROW_WIDTH};
}

/* Runs a step that has inputs. */
static void derive(const sampler *fields, const step *next, const row_source in[3], size_t count,
                   float *out) {
    if (next->op == KARST_FIELD_SPLINE)
        rows_spline(&fields->code->splines.items[next->table_index], in[0], count, out);
    else
        rows_formula(next->sum, in, count, out);
}

/* Over the column and one cell round it. */
static inline range measure_plane(const sampler *fields, operand place) {
    const float *plane = plane_rows(fields, place).first;
    if (fields->uniform[place.field])
        return (range){plane[0], plane[0]};
    lane_ranges spans =
        rows_measure((row_source){plane + PLANE_BORDER, PLANE_WIDTH}, CHUNK_SIZE + 2);
    const float *east = plane + PLANE_BORDER + CHUNK_SIZE + 2 - LANES_32;
    for (int z = 0; z < CHUNK_SIZE + 2; z++)
        spans = lane_ranges_with(spans, f32v_load(east + z * PLANE_WIDTH));
    return lane_ranges_joined(spans);
}

static inline void fill_coordinates(plane_grid grid, bool along_x, float *out) {
    for (int32_t z = 0; z < PLANE_DEPTH; z++)
        for (int32_t x = 0; x < PLANE_WIDTH; x++)
            *out++ = (float)(along_x ? grid.corner.x + (x << grid.level)
                                     : grid.corner.z + (z << grid.level));
}

/* From the samples on either side. The first and last rows have none, and are given 0. */
static inline void fill_slope(const float *in, int32_t level, float *out) {
    _Alignas(64) float slopes[PLANE_FLOATS] = {0}; /* since `out` may be `in` */
    for (int i = PLANE_WIDTH; i < PLANE_FLOATS - PLANE_WIDTH; i += LANES_32) {
        f32v x = f32v_load(in + i + 1) - f32v_load(in + i - 1);
        f32v z = f32v_load(in + i + PLANE_WIDTH) - f32v_load(in + i - PLANE_WIDTH);
        f32v_store(slopes + i, slope_of(x, z, level));
    }
    memcpy(out, slopes, sizeof slopes);
}

static inline void derive_plane(const sampler *fields, const step *next) {
    const row_source in[] = {plane_rows(fields, next->in[0]), plane_rows(fields, next->in[1]),
                             plane_rows(fields, next->in[2])};
    derive(fields, next, in, PLANE_ROWS, values_of(fields, next->out));
}

static inline void make_uniform(sampler *fields, karst_field field, float value) {
    fill_constant(fields, field, value);
    fields->uniform[field] = true;
}

static inline bool is_zero(row_source plane) {
    return !plane.stride && plane.first[0] == 0;
}

static inline void fill_spline(sampler *fields, const step *next, row_source in) {
    const spline *curve = &fields->code->splines.items[next->table_index];
    lane_ranges spans = rows_measure(in, in.stride ? PLANE_ROWS : 1);
    range reach = lane_ranges_joined(spans);
    if (range_is_point(reach) || spline_is_level(curve, reach))
        make_uniform(fields, next->out.field, spline_at(curve, reach.low));
    else
        rows_spline_within(curve, in, spans, PLANE_ROWS, values_of(fields, next->out));
}

/* A weight is 0 over most tiles, and all that it multiplies is then worked out for one row. */
static inline void fill_derived(sampler *fields, const step *next) {
    row_source in[] = {plane_rows(fields, next->in[0]), plane_rows(fields, next->in[1]),
                       plane_rows(fields, next->in[2])};
    karst_field field = next->out.field;
    if (next->sum.first == OP_MULTIPLY && (is_zero(in[0]) || is_zero(in[1])))
        in[0] = in[1] = constant_rows(fields, 0);
    if (next->op == KARST_FIELD_SPLINE) {
        fill_spline(fields, next, in[0]);
    } else if (next->op == KARST_FIELD_SLOPE && in[0].stride) {
        fill_slope(in[0].first, fields->grid.level, values_of(fields, next->out));
    } else if (next->op == KARST_FIELD_SLOPE ||
               (next->sum.second == OP_MULTIPLY && is_zero(in[2]))) {
        make_uniform(fields, field, 0);
    } else if (in[0].stride || in[1].stride || in[2].stride) {
        derive(fields, next, in, PLANE_ROWS, values_of(fields, next->out));
    } else {
        derive(fields, next, in, 1, constant_row(fields, field));
        fields->uniform[field] = true;
    }
}

static inline void fill_noise(sampler *fields, const step *next) {
    const karst_noise *noise = fields->noises[next->table_index].noise;
    range reach = noise_range_at(noise, fields->grid.level);
    if (range_is_point(reach))
        make_uniform(fields, next->out.field, reach.low);
    else
        KERNEL(noise_kernels).plane(noise, fields->grid, values_of(fields, next->out));
}

static inline void fill_plane(sampler *fields, const step *next) {
    float *out = values_of(fields, next->out);
    fields->uniform[next->out.field] = false;
    if (next->op == KARST_FIELD_NOISE2)
        fill_noise(fields, next);
    else if (next->op == KARST_FIELD_IMAGE)
        image_fill_plane(&fields->code->picture, fields->grid, out);
    else if (next->op == KARST_FIELD_X || next->op == KARST_FIELD_Z)
        fill_coordinates(fields->grid, next->op == KARST_FIELD_X, out);
    else
        fill_derived(fields, next);
    if (fields->grid.level > 0 && field_input_count(next->op) == 0)
        fields->ranges[next->out.field] =
            measure_plane(fields, next->out); /* for sampler_widen() */
}

static inline void enter(sampler *fields, karst_tile_pos pos) {
    const program *code = fields->code;
    int32_t cell = 1 << pos.level;
    fields->origin = (karst_pos){pos.x * CHUNK_SIZE * cell, 0, pos.z * CHUNK_SIZE * cell};
    fields->grid = (plane_grid){{fields->origin.x - PLANE_MARGIN_X * cell + cell / 2, 0,
                                 fields->origin.z - PLANE_MARGIN_Z * cell + cell / 2},
                                pos.level};
    for (uint32_t i = code->per_column.first; i < code->per_column.end; i++)
        fill_plane(fields, &code->steps.items[i]);
    for (size_t i = 0; i < code->read_planes.count; i++) {
        operand place = code->read_planes.items[i];
        fields->ranges[place.field] = measure_plane(fields, place);
    }
}

static inline void narrow_sheet_less(const sampler *fields, const test *asked, const float *heights,
                                     plane_mask *cells) {
    for (uint32_t i = asked->per_chunk.first; i < asked->per_tile.end; i++) {
        const step *next = &fields->code->steps.items[i];
        float *out = values_of(fields, next->out);
        if (next->op == KARST_FIELD_NOISE3)
            KERNEL(noise_kernels)
                .sheet(fields->noises[next->table_index].noise, fields->grid, heights, cells, out);
        else if (next->op == KARST_FIELD_Y)
            memcpy(out, heights, sizeof(float[PLANE_FLOATS]));
        else
            derive_plane(fields, next);
    }
    rows_keep_less(plane_rows(fields, asked->value), asked->magnitude,
                   plane_rows(fields, asked->limit), PLANE_ROWS, cells->rows, 1);
}

static void narrow_sheet(sampler *fields, uint32_t test_index, const float *heights,
                         plane_mask *cells) {
    const test *asked = &fields->code->tests.items[test_index];
    if (plane_mask_is_empty(cells))
        return;
    if (asked->kind == TEST_LESS) {
        narrow_sheet_less(fields, asked, heights, cells);
    } else if (asked->kind == TEST_BOTH) {
        narrow_sheet(fields, asked->sides[0], heights, cells);
        narrow_sheet(fields, asked->sides[1], heights, cells);
    } else {
        plane_mask first = *cells;
        narrow_sheet(fields, asked->sides[0], heights, &first);
        for (int row = 0; row < PLANE_ROWS; row++)
            cells->rows[row] &= ~first.rows[row];
        narrow_sheet(fields, asked->sides[1], heights, cells);
        for (int row = 0; row < PLANE_ROWS; row++)
            cells->rows[row] |= first.rows[row];
    }
}

static inline row_source plane(const sampler *fields, uint32_t test_index) {
    return plane_rows(fields, fields->code->tests.items[test_index].value);
}
