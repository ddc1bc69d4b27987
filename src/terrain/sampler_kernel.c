#include "terrain/sampler.h"

#include "terrain/row_math.h"

static float *plane_of(const sampler *fields, operand place) {
    return fields->planes + place.slot * PLANE_FLOATS;
}

static float *tile_of(const sampler *fields, operand place) {
    return fields->tiles + place.slot * TILE_FLOATS;
}

/* `plane` is how planes are read: from which float, and with what stride. */
typedef struct plane_view {
    size_t offset, stride;
} plane_view;

static row_source source_of(const sampler *fields, operand place, plane_view plane) {
    if (place.kept == IN_TILE)
        return (row_source){tile_of(fields, place), ROW_WIDTH};
    if (place.kept == IN_PLANE)
        return (row_source){plane_of(fields, place) + plane.offset, plane.stride};
    return (row_source){fields->code->constants.items[place.slot].row, 0};
}

/* Runs a step that has inputs. */
static void derive(const sampler *fields, const step *next, plane_view plane, row_set rows,
                   float *out) {
    const row_source in[] = {source_of(fields, next->in[0], plane),
                             source_of(fields, next->in[1], plane),
                             source_of(fields, next->in[2], plane)};
    if (next->op == KARST_FIELD_SPLINE)
        rows_spline(&fields->code->splines.items[next->table_index], in[0], rows, out);
    else
        rows_arithmetic(next->op, in, rows, out);
}

static void fill_plane(const sampler *fields, const step *next, karst_pos corner) {
    float *out = plane_of(fields, next->out);
    if (next->op == KARST_FIELD_NOISE2) {
        KERNEL(noise_kernels).plane(fields->noises[next->table_index].noise, corner, out);
    } else if (next->op == KARST_FIELD_X || next->op == KARST_FIELD_Z) {
        for (int32_t z = 0; z < PLANE_DEPTH; z++)
            for (int32_t x = 0; x < PLANE_WIDTH; x++)
                *out++ = (float)(next->op == KARST_FIELD_X ? corner.x + x : corner.z + z);
    } else {
        derive(fields, next, (plane_view){0, ROW_WIDTH}, first_rows(PLANE_FLOATS / ROW_WIDTH), out);
    }
}

/* Over the column and one cell round it. */
static range measure_plane(const float *plane) {
    row_source west = {plane + PLANE_MARGIN_X - 1, PLANE_WIDTH};
    row_source east = {plane + PLANE_MARGIN_X + 1, PLANE_WIDTH};
    return range_around(rows_measure(west, first_rows(PLANE_DEPTH)),
                        rows_measure(east, first_rows(PLANE_DEPTH)));
}

static void enter(sampler *fields, column_pos pos) {
    const program *code = fields->code;
    fields->origin = (karst_pos){pos.x * CHUNK_SIZE, 0, pos.z * CHUNK_SIZE};
    karst_pos corner = {fields->origin.x - PLANE_MARGIN_X, 0, fields->origin.z - PLANE_MARGIN_Z};
    for (uint32_t i = code->per_column.first; i < code->per_column.end; i++)
        fill_plane(fields, &code->steps.items[i], corner);
    for (size_t i = 0; i < code->read_planes.count; i++) {
        operand place = code->read_planes.items[i];
        fields->ranges[place.field] = measure_plane(plane_of(fields, place));
    }
}

/* A tile meets a plane in one row, which serves for every y. */
static plane_view plane_under(const sampler *fields, karst_pos corner, size_t z) {
    int32_t first_x = corner.x - fields->origin.x + PLANE_MARGIN_X;
    int32_t first_z = corner.z - fields->origin.z + PLANE_MARGIN_Z;
    return (plane_view){((size_t)first_z + z) * PLANE_WIDTH + (size_t)first_x, 0};
}

static void fill_tiles(const sampler *fields, step_span span, karst_pos corner, size_t z,
                       row_set layers) {
    for (uint32_t i = span.first; i < span.end; i++) {
        const step *next = &fields->code->steps.items[i];
        float *out = tile_of(fields, next->out);
        if (next->op == KARST_FIELD_NOISE3) {
            KERNEL(noise_kernels)
                .tile(fields->noises[next->table_index].noise, corner, z, layers, out);
        } else if (next->op == KARST_FIELD_Y) {
            EACH_ROW (y, layers)
                for (int x = 0; x < ROW_WIDTH; x++)
                    out[y * ROW_WIDTH + (size_t)x] = (float)(corner.y + (int32_t)y);
        } else {
            derive(fields, next, plane_under(fields, corner, z), layers, out);
        }
    }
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

static void narrow_by_samples(sampler *fields, const test *asked, karst_pos corner,
                              chunk_mask *cells) {
    uint32_t by_z[CHUNK_SIZE];
    row_set open = settle_bands(fields, asked, corner, find_rows(cells, by_z), cells);
    if (!open)
        return;
    fill_tiles(fields, asked->per_chunk, corner, 0, open);
    for (size_t z = 0; z < CHUNK_SIZE; z++) {
        row_set layers = by_z[z] & open;
        if (!layers)
            continue;
        fill_tiles(fields, asked->per_tile, corner, z, layers);
        plane_view plane = plane_under(fields, corner, z);
        rows_keep_less(source_of(fields, asked->value, plane), asked->magnitude,
                       source_of(fields, asked->limit, plane), layers, cells->rows + z);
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
        narrow_by_samples(fields, asked, corner, cells);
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

const sampler_kernels KERNEL(sampler_kernels) = {enter, narrow};
