#include "terrain/sheet.h"

/* The noise along one row where it crosses the lattice, and its slope towards the next row. */
typedef struct crossing {
    f32v value[PLANE_WIDTH / LANES_32], slope[PLANE_WIDTH / LANES_32];
} crossing;

/* How an octave joins those before it. */
typedef enum joining { START, ADD, START_RIDGED, ADD_RIDGED } joining;

static joining joining_of(const karst_noise *noise, uint32_t index) {
    if (noise->ridged)
        return index ? ADD_RIDGED : START_RIDGED;
    return index ? ADD : START;
}

SPECIALISED f32v join(joining how, const float *total, f32v sample) {
    switch (how) {
    case START:
        return sample;
    case ADD:
        return f32v_load(total) + sample;
    case START_RIDGED:
        return 1 - f32v_abs(sample);
    default:
        return f32v_load(total) - f32v_abs(sample);
    }
}

/* Folds the last axis, for rows that lie between two crossings. */
SPECIALISED void sweep(const crossing *from, const crossing *to, const lattice_axis *along,
                       row_set rows, int width, joining how, float *out, size_t stride) {
    f32v rise[PLANE_WIDTH / LANES_32];
    for (int v = 0; v < width / LANES_32; v++)
        rise[v] = to->value[v] - from->value[v];
    EACH_ROW (row, rows) {
        lattice_weights at = axis_weights(along, row);
        for (int v = 0; v < width / LANES_32; v++) {
            float *cells = out + row * stride + v * LANES_32;
            f32v sample = between(from->value[v], rise[v], from->slope[v], to->slope[v], at);
            f32v_store(cells, join(how, cells, sample));
        }
    }
}

SPECIALISED void sweep_joining(const crossing *from, const crossing *to, const lattice_axis *along,
                               row_set rows, int width, joining how, float *out, size_t stride) {
    if (how == START)
        sweep(from, to, along, rows, width, START, out, stride);
    else if (how == ADD)
        sweep(from, to, along, rows, width, ADD, out, stride);
    else if (how == START_RIDGED)
        sweep(from, to, along, rows, width, START_RIDGED, out, stride);
    else
        sweep(from, to, along, rows, width, ADD_RIDGED, out, stride);
}

/* A place within a cell, by its coordinate along the other axis. */
static i32v wander(i32v across, int32_t level) {
    return (i32v)((u32v)(across >> level) * 0x9e3779b1U) >> (32 - level);
}

/* A first octave whose samples are too far apart to share lattice points. They stray from the
 * centres of their cells, which could all lie at the same place between lattice points. */
static void sample_sparse(const karst_noise *noise, plane_grid grid, int width, int depth,
                          float *out) {
    const octave *wave = noise->octaves;
    for (int32_t row = 0; row < depth; row++) {
        i32v z = grid.corner.z + (row << grid.level) + (i32v){0};
        for (int i = 0; i < width; i += LANES_32, out += LANES_32) {
            i32v x = grid.corner.x + (i32v)(u32v_counting((uint32_t)i) << grid.level);
            f32v sample =
                fold_level(places_of(wave, 0, x + wander(z, grid.level)), (u32v){0},
                           places_of(wave, 2, z + wander(x, grid.level)), wave->gradient, false)
                    .value;
            f32v_store(out, join(joining_of(noise, 0), out, sample));
        }
    }
}

/* Leaves out the octaves that are too fine to show, which are the last. */
SPECIALISED void sample_flat(const karst_noise *noise, plane_grid grid, int width, int depth,
                             float *out) {
    for (uint32_t index = 0; index < noise->octave_count; index++) {
        const octave *wave = &noise->octaves[index];
        float length = wave->gradient * octave_share(wave, grid.level);
        if (length == 0)
            return;
        if (wave->lasting && octave_resolved(wave, grid.level) == 0) {
            sample_sparse(noise, grid, width, depth, out);
            continue;
        }
        lattice_axis x, z;
        axis_lay(&x, wave, 0, grid.corner.x, width, grid.level);
        axis_lay(&z, wave, 2, grid.corner.z, depth, grid.level);
        gradients points[LATTICE_POINT_LIMIT];
        crossing lines[LATTICE_POINT_LIMIT];
        for (int32_t k = 0; k < z.point_count; k++)
            gradients_hash(&points[k], length, &x, 0, z.first + (uint32_t)k, false);
        for (int32_t k = 0; k < z.point_count; k++)
            for (int v = 0; v < width / LANES_32; v++) {
                lines[k].value[v] = line_value(&points[k], &x, v * LANES_32);
                lines[k].slope[v] = line_slope(&points[k], 2, &x, v * LANES_32);
            }
        for (int32_t k = 0; k + 1 < z.point_count; k++)
            sweep_joining(&lines[k], &lines[k + 1], &z, axis_samples_in(&z, k, depth), width,
                          joining_of(noise, index), out, (size_t)width);
    }
}

static const lattice *lattice_at(const octave *wave, karst_pos corner) {
    lattice *grid = wave->latest;
    if (!grid->folded || memcmp(&grid->corner, &corner, sizeof corner) != 0)
        lattice_fold(grid, wave, corner);
    return grid;
}

/* Folds z, at point `j` along y. */
SPECIALISED void cross(crossing *at, const lattice *grid, int32_t j, size_t z) {
    const lattice_line *near = &grid->lines[grid->z.cells[z] * grid->y.point_count + j];
    const lattice_line *far = near + grid->y.point_count;
    lattice_weights across = axis_weights(&grid->z, z);
    for (int v = 0; v < ROW_WIDTH / LANES_32; v++) {
        int i = v * LANES_32;
        f32v value = f32v_load(near->value + i), slope = f32v_load(near->slope_y + i);
        at->value[v] = between(value, f32v_load(far->value + i) - value,
                               f32v_load(near->slope_z + i), f32v_load(far->slope_z + i), across);
        at->slope[v] = slope + (f32v_load(far->slope_y + i) - slope) * across.fade;
    }
}

/* There must be some layers. */
static void sample_octave(const lattice *grid, size_t z, row_set layers, joining how, float *out,
                          size_t stride) {
    crossing ends[2];
    int32_t j = grid->y.cells[__builtin_ctzll(layers)];
    cross(&ends[j & 1], grid, j, z);
    for (; layers; layers &= ~grid->layers[j++]) {
        cross(&ends[~j & 1], grid, j + 1, z);
        sweep_joining(&ends[j & 1], &ends[~j & 1], &grid->y, layers & grid->layers[j], ROW_WIDTH,
                      how, out, stride);
    }
}

static void sample_solid(karst_noise *noise, karst_pos corner, size_t z, row_set layers, float *out,
                         size_t stride) {
    for (uint32_t index = 0; index < noise->octave_count; index++)
        sample_octave(lattice_at(&noise->octaves[index], corner), z, layers,
                      joining_of(noise, index), out, stride);
}

static void sample_grid(karst_noise *noise, karst_pos corner, float *values) {
    if (noise->dimensions == 2)
        sample_flat(noise, (plane_grid){corner, 0}, CHUNK_SIZE, CHUNK_SIZE, values);
    else
        for (size_t z = 0; z < CHUNK_SIZE; z++)
            sample_solid(noise, corner, z, first_rows(CHUNK_SIZE), values + z * ROW_WIDTH,
                         CHUNK_AREA);
}

static void add_hidden_octaves(const karst_noise *noise, int32_t level, float *plane) {
    float mean = noise_hidden_mean(noise, level);
    range reach = noise_range_at(noise, level);
    if (range_is_point(reach))
        for (int i = 0; i < PLANE_FLOATS; i += LANES_32)
            f32v_store(plane + i, f32v_all(reach.low));
    else if (mean != 0)
        for (int i = 0; i < PLANE_FLOATS; i += LANES_32)
            f32v_store(plane + i, f32v_load(plane + i) + mean);
}

static void sample_plane(const karst_noise *noise, plane_grid grid, float *plane) {
    sample_flat(noise, grid, PLANE_WIDTH, PLANE_DEPTH, plane);
    add_hidden_octaves(noise, grid.level, plane);
}

static void sample_sheet(karst_noise *noise, plane_grid grid, const float *heights,
                         const plane_mask *wanted, float *plane) {
    row_set rows = 0;
    for (size_t row = 0; row < PLANE_ROWS; row++)
        rows |= (row_set)(wanted->rows[row] != 0) << row;
    memset(plane, 0, sizeof(float[PLANE_FLOATS]));
    for (uint32_t index = 0; index < noise->octave_count; index++) {
        const octave *wave = &noise->octaves[index];
        if (octave_share(wave, grid.level) == 0)
            break;
        sheet_walk walk = sheet_begin(wave, grid);
        joining how = joining_of(noise, index);
        EACH_ROW (row, rows)
            for (size_t x = 0, i = row * ROW_WIDTH; x < ROW_WIDTH; x += LANES_32, i += LANES_32) {
                uint32_t lanes = wanted->rows[row] >> x & (uint32_t)first_rows(LANES_32);
                if (lanes)
                    f32v_store(plane + i,
                               join(how, plane + i, sheet_sample(&walk, i, heights, lanes)));
            }
    }
    add_hidden_octaves(noise, grid.level, plane);
}

static void sample_tile(karst_noise *noise, karst_pos corner, size_t z, row_set layers,
                        float *tile) {
    sample_solid(noise, corner, z, layers, tile, ROW_WIDTH);
}

SPECIALISED f32v octave_at(const octave *wave, const int32_t *const axes[3], int i, bool solid) {
    lattice_places x = places_of(wave, 0, i32v_load(axes[0] + i));
    lattice_places z = places_of(wave, 2, i32v_load(axes[2] + i));
    if (!solid)
        return fold_level(x, (u32v){0}, z, wave->gradient, false).value;
    lattice_places y = places_of(wave, 1, i32v_load(axes[1] + i));
    lattice_level below = fold_level(x, y.cells, z, wave->gradient, true);
    lattice_level above = fold_level(x, y.cells + 1, z, wave->gradient, true);
    return between(below.value, above.value - below.value, below.slope, above.slope, y.at);
}

static void sample_points(const karst_noise *noise, const int32_t *const axes[3], uint32_t wanted,
                          float *row) {
    for (int i = 0; i < ROW_WIDTH; i += LANES_32) {
        f32v_store(row + i, f32v_all(0));
        bool needed = wanted >> i & first_rows(LANES_32);
        for (uint32_t index = 0; needed && index < noise->octave_count; index++) {
            const octave *wave = &noise->octaves[index];
            f32v sample = noise->dimensions == 3 ? octave_at(wave, axes, i, true)
                                                 : octave_at(wave, axes, i, false);
            f32v_store(row + i, join(joining_of(noise, index), row + i, sample));
        }
    }
}

static void measure_edges(const lattice *grid, range edges[BAND_COUNT + 1]) {
    const row_set edge_rows = 0x81010101U;
    lane_ranges spans[BAND_COUNT + 1];
    for (int edge = 0; edge <= BAND_COUNT; edge++)
        spans[edge] = lane_ranges_empty();
    EACH_ROW (z, edge_rows) {
        _Alignas(64) float tile[TILE_FLOATS];
        sample_octave(grid, z, edge_rows, START, tile, ROW_WIDTH);
        lane_ranges *span = spans;
        EACH_ROW (y, edge_rows) {
            for (int i = 0; i < ROW_WIDTH; i += LANES_32)
                *span = lane_ranges_with(*span, f32v_load(tile + y * ROW_WIDTH + i));
            span++;
        }
    }
    for (int edge = 0; edge <= BAND_COUNT; edge++)
        edges[edge] = lane_ranges_joined(spans[edge]);
}

static void bound_octave(const octave *wave, karst_pos corner, range bands[BAND_COUNT]) {
    float pad = octave_straying(wave, lattice_cells(wave->step[1], BAND_HEIGHT),
                                lattice_cells(wave->step[2], BAND_HEIGHT));
    range edges[BAND_COUNT + 1];
    bool worth_measuring = pad < wave->amplitude / 2;
    if (worth_measuring)
        measure_edges(lattice_at(wave, corner), edges);
    for (int band = 0; band < BAND_COUNT; band++)
        bands[band] = worth_measuring
                          ? range_padded(range_around(edges[band], edges[band + 1]), pad)
                          : (range){-wave->amplitude, wave->amplitude};
}

static void bound_bands(karst_noise *noise, karst_pos corner, range bands[BAND_COUNT]) {
    float start = noise->ridged ? 1 : 0;
    for (int band = 0; band < BAND_COUNT; band++)
        bands[band] = range_padded((range){start, start}, NOISE_ROUNDING);
    for (uint32_t index = 0; index < noise->octave_count; index++) {
        range parts[BAND_COUNT];
        bound_octave(&noise->octaves[index], corner, parts);
        for (int band = 0; band < BAND_COUNT; band++)
            bands[band] = noise->ridged ? range_difference(bands[band], range_abs(parts[band]))
                                        : range_sum(bands[band], parts[band]);
    }
}

const noise_kernels KERNEL(noise_kernels) = {sample_grid, sample_plane, sample_sheet,
                                             sample_tile, bound_bands,  sample_points};
