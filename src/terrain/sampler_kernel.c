#include "terrain/window.h"

/* Finds an input of a pass, at z = 0. A tile meets a plane in one row, which serves for every y. */
static void bind_input(const sampler *fields, karst_pos corner, operand place, pass *bound, int i) {
    bound->z_strides[i] = 0;
    if (range_is_point(fields->ranges[place.field])) {
        bound->in[i] = constant_rows(fields, place.field);
    } else if (place.kept == IN_TILE) {
        bound->in[i] = (row_source){values_of(fields, place), ROW_WIDTH};
    } else {
        int32_t x = corner.x - fields->origin.x + PLANE_MARGIN_X;
        int32_t z = corner.z - fields->origin.z + PLANE_MARGIN_Z;
        bound->in[i] = (row_source){values_of(fields, place) + z * PLANE_WIDTH + x, 0};
        bound->z_strides[i] = PLANE_WIDTH;
    }
}

/* Layers that follow one another in the tile at one z. */
typedef struct run {
    size_t z, y, count;
} run;

static row_source input_at(const pass *bound, int i, run rows) {
    row_source in = bound->in[i];
    in.first += rows.z * bound->z_strides[i] + rows.y * in.stride;
    return in;
}

/* Writes passes backwards from `end`, and returns the first. It leaves out the steps that have only
 * one value in the layers last judged, and those that only they read. */
static pass *bind_steps(const sampler *fields, step_span span, karst_pos corner, bool *wanted,
                        pass *end) {
    for (uint32_t index = span.end; index-- > span.first;) {
        const step *next = &fields->code->steps.items[index];
        if (!wanted[next->out.field] || range_is_point(fields->ranges[next->out.field]))
            continue;
        *--end = (pass){.what = next, .out = values_of(fields, next->out)};
        for (int i = 0; i < 3; i++) {
            bind_input(fields, corner, next->in[i], end, i);
            wanted[next->in[i].field] = true;
        }
    }
    return end;
}

static void run_passes(const sampler *fields, const pass *next, const pass *end, karst_pos corner,
                       run rows) {
    for (; next < end; next++) {
        float *out = next->out + rows.y * ROW_WIDTH;
        if (next->what->op == KARST_FIELD_NOISE3) {
            karst_noise *noise = fields->noises[next->what->table_index].noise;
            KERNEL(noise_kernels)
                .tile(noise, corner, rows.z, first_rows((int32_t)rows.count) << rows.y, next->out);
        } else if (next->what->op == KARST_FIELD_Y) {
            for (size_t y = rows.y; y < rows.y + rows.count; y++)
                for (int x = 0; x < ROW_WIDTH; x++)
                    *out++ = (float)(corner.y + (int32_t)y);
        } else {
            const row_source in[] = {input_at(next, 0, rows), input_at(next, 1, rows),
                                     input_at(next, 2, rows)};
            derive(fields, next->what, in, rows.count, out);
        }
    }
}

/* Takes the lowest run out of a set that is not empty. */
static run take_run(row_set *layers, size_t z) {
    size_t y = (size_t)__builtin_ctzll(*layers), count = (size_t)__builtin_ctzll(~(*layers >> y));
    *layers &= ~first_rows((int32_t)(y + count));
    return (run){z, y, count};
}

/* Bit y of by_z[z] says whether that row has any cells. Returns the layers that have. */
static row_set find_rows(const chunk_mask *cells, uint32_t by_z[CHUNK_SIZE]) {
    uint32_t layers = 0;
    for (int z = 0; z < CHUNK_SIZE; z += LANES_32) {
        u32v found = {0};
        for (int y = 0; y < CHUNK_SIZE; y++)
            found |= (u32v)(u32v_load(&cells->rows[y * CHUNK_SIZE + z]) != 0) & 1U << y;
        u32v_store(by_z + z, found);
    }
    for (int z = 0; z < CHUNK_SIZE; z++)
        layers |= by_z[z];
    return layers;
}

/* Clears the bands that bounds rule out, and returns the layers that still need samples. */
static row_set settle_bands(sampler *fields, const test *asked, karst_pos corner, row_set layers,
                            chunk_mask *cells) {
    for (int band = 0; band < BAND_COUNT; band++) {
        row_set within = first_rows(BAND_HEIGHT) << band * BAND_HEIGHT;
        if (!(layers & within))
            continue;
        verdict holds = sampler_judge_band(fields, asked, corner, band);
        if (holds == NOWHERE)
            memset(&cells->rows[band * BAND_HEIGHT * CHUNK_SIZE], 0, sizeof *cells / BAND_COUNT);
        if (holds != SOMEWHERE)
            layers &= ~within;
    }
    return layers;
}

/* A TEST_LESS that is ready to run on the tiles of a chunk. */
typedef struct bound_test {
    const pass *per_tile, *end;
    pass comparison;
} bound_test;

static bound_test bind_test(sampler *fields, uint32_t test_index, karst_pos corner, run layers) {
    const test *asked = &fields->code->tests.items[test_index];
    int32_t low_y = corner.y + (int32_t)layers.y;
    sampler_judge(fields, test_index, low_y, low_y + (int32_t)layers.count - 1); /* for ranges */
    bool wanted[KARST_FIELD_LIMIT + 1] = {false};
    wanted[asked->value.field] = wanted[asked->limit.field] = true;
    pass *end = fields->passes + fields->code->field_count;
    pass *per_tile = bind_steps(fields, asked->per_tile, corner, wanted, end);
    pass *per_chunk = bind_steps(fields, asked->per_chunk, corner, wanted, per_tile);
    bound_test bound = {.per_tile = per_tile, .end = end};
    bind_input(fields, corner, asked->value, &bound.comparison, 0);
    bind_input(fields, corner, asked->limit, &bound.comparison, 1);
    run_passes(fields, per_chunk, per_tile, corner, layers);
    return bound;
}

static void narrow_by_samples(sampler *fields, uint32_t test_index, karst_pos corner,
                              chunk_mask *cells) {
    const test *asked = &fields->code->tests.items[test_index];
    uint32_t by_z[CHUNK_SIZE];
    row_set open = settle_bands(fields, asked, corner, find_rows(cells, by_z), cells);
    if (!open)
        return;
    size_t lowest = (size_t)__builtin_ctzll(open), end = 64 - (size_t)__builtin_clzll(open);
    bound_test bound = bind_test(fields, test_index, corner, (run){0, lowest, end - lowest});
    for (size_t z = 0; z < CHUNK_SIZE; z++)
        for (row_set layers = by_z[z] & open; layers;) {
            run rows = take_run(&layers, z);
            run_passes(fields, bound.per_tile, bound.end, corner, rows);
            rows_keep_less(input_at(&bound.comparison, 0, rows), asked->magnitude,
                           input_at(&bound.comparison, 1, rows), rows.count,
                           &cells->rows[rows.y * CHUNK_SIZE + z], CHUNK_SIZE);
        }
}

static void sample_difference(sampler *fields, uint32_t test_index, karst_pos corner, size_t first,
                              size_t count, row_sink out) {
    bool magnitude = fields->code->tests.items[test_index].magnitude;
    bound_test bound = bind_test(fields, test_index, corner, (run){0, first, count});
    for (run rows = {0, first, count}; rows.z < CHUNK_SIZE; rows.z++) {
        run_passes(fields, bound.per_tile, bound.end, corner, rows);
        row_source values = input_at(&bound.comparison, 0, rows);
        row_source limits = input_at(&bound.comparison, 1, rows);
        for (size_t y = 0; y < count; y++) {
            float *row = out.first + (first + y) * out.y_stride + rows.z * out.z_stride;
            for (size_t x = 0; x < ROW_WIDTH; x += LANES_32) {
                f32v value = f32v_load(values.first + y * values.stride + x);
                f32v_store(row + x, (magnitude ? f32v_abs(value) : value) -
                                        f32v_load(limits.first + y * limits.stride + x));
            }
        }
    }
}

static void narrow(sampler *fields, uint32_t test_index, karst_pos corner, chunk_mask *cells) {
    const test *asked = &fields->code->tests.items[test_index];
    verdict holds = sampler_judge(fields, test_index, corner.y, corner.y + CHUNK_SIZE - 1);
    if (holds == EVERYWHERE)
        return;
    if (holds == NOWHERE) {
        memset(cells, 0, sizeof *cells);
    } else if (asked->kind == TEST_LESS) {
        narrow_by_samples(fields, test_index, corner, cells);
    } else if (asked->kind == TEST_BOTH) {
        narrow(fields, asked->sides[0], corner, cells);
        narrow(fields, asked->sides[1], corner, cells);
    } else {
        chunk_mask first = *cells;
        narrow(fields, asked->sides[0], corner, &first);
        for (int row = 0; row < CHUNK_AREA; row++)
            cells->rows[row] &= ~first.rows[row];
        narrow(fields, asked->sides[1], corner, cells);
        for (int row = 0; row < CHUNK_AREA; row++)
            cells->rows[row] |= first.rows[row];
    }
}

const sampler_kernels KERNEL(sampler_kernels) = {enter, narrow_sheet, find_window,
                                                 plane, narrow,       sample_difference};
