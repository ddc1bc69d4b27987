#include "app/map_picture.h"

#include <math.h>
#include <stdlib.h>

#include "app/progress.h"
#include "common/numbers.h"

/* A pixel blends two rows of cells, which may lie in two rows of tiles. */
enum { HELD_ROWS = 2 * MAP_TILE, TILE_ROWS_AHEAD = 3, GRAIN_PIXELS = 3 };

/* Where a pixel falls along one axis, counting cells from the first tile. */
typedef struct tap {
    int32_t cell;
    float next_share; /* of the cell after it */
    int32_t nearest;
    double within; /* the nearest */
} tap;

typedef struct axis {
    int32_t first_tile, tile_count;
    double start, step; /* in cells: the middle of the first pixel, and a pixel's width */
} axis;

typedef struct easel {
    karst_chart *chart;
    map_palette *palette;
    int level;
    axis across, down;
    tap *columns;
    size_t stride;
    map_color *colors; /* HELD_ROWS of these two, used round and round */
    karst_chart_cell *cells;
    int32_t shaded_rows; /* of tiles */
} easel;

static axis lay_axis(double edge, int pixels, double scale, int level) {
    double step = ldexp(scale, -level), start = ldexp(edge, -level) + step / 2;
    double first = floor((start - 0.5) / MAP_TILE);
    double last = floor((start + (pixels - 1) * step + 0.5) / MAP_TILE);
    return (axis){(int32_t)first, (int32_t)(last - first) + 1, start - first * MAP_TILE, step};
}

/* Cells larger than a pixel keep sharp edges: only the pixel on an edge is a blend. */
static tap tap_at(const axis *along, int pixel) {
    double place = along->start + pixel * along->step, cell = floor(place - 0.5);
    double share = (place - cell - 1) / fmin(along->step, 1) + 0.5;
    return (tap){(int32_t)cell, (float)clamp_f64(share, 0, 1), (int32_t)place,
                 place - floor(place)};
}

static karst_tile_pos tile_at(const easel *work, int32_t column, int32_t row) {
    return (karst_tile_pos){work->level, work->across.first_tile + column,
                            work->down.first_tile + row};
}

static size_t row_start(const easel *work, int32_t cell_row) {
    return (size_t)(cell_row % HELD_ROWS) * work->stride;
}

static bool shade_tile(easel *work, int32_t column, int32_t row, karst_error *error) {
    map_patch patch = {.level = work->level};
    for (int i = 0; i < 9; i++)
        if (!(patch.tiles[i / 3][i % 3] = karst_chart_need(
                  work->chart, tile_at(work, column + i % 3 - 1, row + i / 3 - 1), error)))
            return false;
    size_t corner = row_start(work, row * MAP_TILE) + (size_t)column * MAP_TILE;
    map_shade(work->palette, &patch, work->colors + corner, work->stride);
    for (size_t z = 0; z < MAP_TILE; z++)
        for (size_t x = 0; x < MAP_TILE; x++)
            work->cells[corner + z * work->stride + x] = patch.tiles[1][1]->cells[z][x];
    return true;
}

static bool shade_next_row(easel *work, karst_error *error) {
    int32_t row = work->shaded_rows++;
    for (int32_t z = row - 1; z <= row + TILE_ROWS_AHEAD && z <= work->down.tile_count; z++)
        for (int32_t x = -1; x <= work->across.tile_count; x++)
            karst_chart_want(work->chart, tile_at(work, x, z));
    for (int32_t column = 0; column < work->across.tile_count; column++)
        if (!shade_tile(work, column, row, error))
            return false;
    karst_chart_trim(work->chart);
    return true;
}

static map_color blend(map_color from, map_color to, float share) {
    for (int c = 0; c < 3 && share > 0; c++)
        from.channels[c] = (uint8_t)((float)from.channels[c] +
                                     (float)(to.channels[c] - from.channels[c]) * share + 0.5F);
    return from;
}

static void paint_row(const easel *work, tap row, map_color *pixels, int width) {
    const map_color *upper = work->colors + row_start(work, row.cell);
    const map_color *lower = work->colors + row_start(work, row.cell + 1);
    const karst_chart_cell *cells = work->cells + row_start(work, row.nearest);
    double step = work->across.step;
    for (int x = 0; x < width; x++) {
        tap at = work->columns[x];
        pixels[x] = blend(blend(upper[at.cell], upper[at.cell + 1], at.next_share),
                          blend(lower[at.cell], lower[at.cell + 1], at.next_share), row.next_share);
        if (step * GRAIN_PIXELS <= 1)
            pixels[x] = map_add_grain(work->palette, cells[at.nearest], pixels[x],
                                      (map_spot){at.within, row.within, step});
    }
}

static bool paint(easel *work, const map_picture *picture, karst_error *error) {
    for (int x = 0; x < picture->width; x++)
        work->columns[x] = tap_at(&work->across, x);
    progress bar = progress_begin("Mapping");
    bool ok = true;
    for (int y = 0; ok && y < picture->height; y++) {
        tap row = tap_at(&work->down, y);
        while (ok && work->shaded_rows * MAP_TILE <= row.cell + 1)
            ok = shade_next_row(work, error);
        paint_row(work, row, picture->pixels + (size_t)y * (size_t)picture->width, picture->width);
        progress_show(&bar, (y + 1.0) / picture->height);
    }
    progress_end(&bar);
    return ok;
}

bool map_picture_paint(const map_picture *picture, const game *played, karst_error *error) {
    int level = (int)clamp_f64(round(log2(picture->scale)), 0, KARST_LEVEL_MAX);
    easel work = {.level = level,
                  .across = lay_axis(picture->west, picture->width, picture->scale, level),
                  .down = lay_axis(picture->north, picture->height, picture->scale, level)};
    work.stride = (size_t)work.across.tile_count * MAP_TILE;
    work.columns = calloc((size_t)picture->width, sizeof *work.columns);
    work.colors = calloc(HELD_ROWS * work.stride, sizeof *work.colors);
    work.cells = calloc(HELD_ROWS * work.stride, sizeof *work.cells);
    work.palette = map_palette_create(played->packs, karst_world_blocks(played->world), error);
    work.chart = karst_chart_create(played->world, error);
    bool ok = work.columns && work.colors && work.cells && work.palette && work.chart
                  ? paint(&work, picture, error)
                  : karst_fail(error, KARST_ERROR_MEMORY, "out of memory for the map");
    karst_chart_destroy(work.chart);
    map_palette_destroy(work.palette);
    free(work.cells);
    free(work.colors);
    free(work.columns);
    return ok;
}
