#include "ui/icon.h"

#include <math.h>
#include <string.h>

#include "common/numbers.h"
#include "pack/figure.h"

enum { FACET_LIMIT = 128, SAMPLE_LIMIT = 2 * SPRITE_SIZE_LIMIT /* in a row */ };

#define HALF_WIDTH 0.45
#define RISE 0.225
#define EDGE (1 - 2 * RISE)
#define GREATEST_ZOOM 1.7

/* What changes evenly across the icon. */
typedef struct plane {
    double at_origin, rightwards, downwards;
} plane;

/* A quad as a parallelogram of the icon, whose own sides run from 0 to 1. */
typedef struct facet {
    double corners[3][3]; /* the quad's 3, 2 and 0: rightwards, downwards and nearness */
    const karst_model_quad *quad;
    const pack_material *material;
    double shade;
    plane across, down, nearness, texture[2];
} facet;

typedef struct icon {
    const pack_material *materials;
    const pack_picture *pictures;
    bool from_south;
    size_t facet_count;
    facet facets[FACET_LIMIT];
} icon;

static double area_of(const facet *on) {
    const double *origin = on->corners[0], *across = on->corners[1], *down = on->corners[2];
    return (across[0] - origin[0]) * (down[1] - origin[1]) -
           (across[1] - origin[1]) * (down[0] - origin[0]);
}

static void add_quad(icon *drawn, const karst_block_def *def, const karst_model_quad *quad,
                     karst_pos cell) {
    static const int CORNERS[3] = {3, 2, 0};
    static const double SHADES[] = {0.64, 1, 0.84, 1}; /* by axis, then for a two-sided quad */
    facet made = {.quad = quad,
                  .material = &drawn->materials[def->materials[quad->material]],
                  .shade = SHADES[quad->face / 2]};
    double way = drawn->from_south ? 1 : -1;
    for (int i = 0; i < 3; i++) {
        const float *at = quad->corners[CORNERS[i]];
        double x = (at[0] + (double)cell.x) * way, y = at[1] + (double)cell.y;
        double z = (at[2] + (double)cell.z) * way;
        made.corners[i][0] = (x - z) * HALF_WIDTH;
        made.corners[i][1] = (x + z) * RISE - y * EDGE;
        made.corners[i][2] = x + y + z;
    }
    double area = quad->face == KARST_TWO_SIDED ? fabs(area_of(&made)) : area_of(&made);
    if (area > 1e-6 && drawn->facet_count < FACET_LIMIT)
        drawn->facets[drawn->facet_count++] = made;
}

static void add_figure(icon *drawn, figure shape) {
    drawn->from_south = shape.from_south;
    for (const figure_part *part = shape.parts; part < shape.parts + shape.part_count; part++) {
        size_t count = 0;
        const karst_model_quad *quads = figure_quads(part->def, &count);
        for (size_t i = 0; i < count; i++)
            add_quad(drawn, part->def, &quads[i], part->cell);
    }
}

/* As large as fits, within reason, and in the middle. */
static void fit(icon *drawn) {
    double low[2] = {INFINITY, INFINITY}, high[2] = {-INFINITY, -INFINITY};
    for (size_t i = 0; i < drawn->facet_count * 2; i++) {
        const facet *on = &drawn->facets[i / 2];
        size_t axis = i % 2;
        double origin = on->corners[0][axis];
        double across = on->corners[1][axis] - origin, down = on->corners[2][axis] - origin;
        low[axis] = fmin(low[axis], origin + fmin(across, 0) + fmin(down, 0));
        high[axis] = fmax(high[axis], origin + fmax(across, 0) + fmax(down, 0));
    }
    double zoom =
        fmin(fmin(2 * HALF_WIDTH / (high[0] - low[0]), 1 / (high[1] - low[1])), GREATEST_ZOOM);
    for (size_t i = 0; i < drawn->facet_count * 3; i++) {
        double *corner = drawn->facets[i / 3].corners[i % 3];
        for (int axis = 0; axis < 2; axis++)
            corner[axis] = 0.5 + (corner[axis] - (low[axis] + high[axis]) / 2) * zoom;
    }
}

typedef struct sample {
    float nearness;
    canvas_color color; /* with straight alpha */
} sample;

/* Of a value that is given at the facet's three corners. */
static plane plane_through(const facet *on, double first, double second, double third) {
    const double *origin = on->corners[0], *across = on->corners[1], *down = on->corners[2];
    double along = (second - first) / area_of(on), below = (third - first) / area_of(on);
    double x = along * (down[1] - origin[1]) - below * (across[1] - origin[1]);
    double y = below * (across[0] - origin[0]) - along * (down[0] - origin[0]);
    return (plane){first - x * origin[0] - y * origin[1], x, y};
}

static double value_at(plane value, double x, double y) {
    return value.at_origin + value.rightwards * x + value.downwards * y;
}

/* Narrows a span of x to where the value lies between 0 and 1. */
static void narrow(plane value, double y, double span[2]) {
    double start = value_at(value, 0, y);
    if (fabs(value.rightwards) < 1e-9) {
        span[1] = start >= 0 && start < 1 ? span[1] : 0;
        return;
    }
    double zero = -start / value.rightwards, one = (1 - start) / value.rightwards;
    double low = zero < one ? zero : one, high = zero < one ? one : zero;
    span[0] = low > span[0] ? low : span[0];
    span[1] = high < span[1] ? high : span[1];
}

static void prepare(facet *on) {
    const float(*uv)[2] = on->quad->uv;
    on->across = plane_through(on, 0, 1, 0);
    on->down = plane_through(on, 0, 0, 1);
    on->nearness = plane_through(on, on->corners[0][2], on->corners[1][2], on->corners[2][2]);
    for (int axis = 0; axis < 2; axis++)
        on->texture[axis] = plane_through(on, uv[3][axis], uv[2][axis], uv[0][axis]);
    for (int turn = 0; turn < on->material->turns; turn++) {
        plane u = on->texture[0];
        on->texture[0] = on->texture[1];
        on->texture[1] = (plane){1 - u.at_origin, -u.rightwards, -u.downwards};
    }
}

static int texel_along(plane place, double x, double y, int size) {
    return clamp_i32((int)(value_at(place, x, y) * size), 0, size - 1);
}

/* Each sample of the row keeps its nearest texel that is not clear. */
static void draw_facet(const icon *drawn, const facet *on, double y, sample *row, int count) {
    double span[2] = {0, 1}, step = 1.0 / count;
    narrow(on->across, y, span);
    narrow(on->down, y, span);
    if (span[0] >= span[1])
        return;
    const pack_picture *picture = &drawn->pictures[on->material->layer];
    int light[3];
    for (int c = 0; c < 3; c++)
        light[c] = (int)(on->shade * (on->material->tint[c] + 1));
    for (int i = (int)(span[0] * count + 0.5); i < (int)(span[1] * count + 0.5); i++) {
        double x = (i + 0.5) * step;
        float nearness = (float)value_at(on->nearness, x, y);
        int u = texel_along(on->texture[0], x, y, picture->size);
        int v = texel_along(on->texture[1], x, y, picture->size);
        const uint8_t *texel = picture->texels + (v * picture->size + u) * 4;
        if (texel[3] && (!row[i].color.a || nearness >= row[i].nearness))
            row[i] =
                (sample){nearness,
                         {(uint8_t)(texel[0] * light[0] >> 8), (uint8_t)(texel[1] * light[1] >> 8),
                          (uint8_t)(texel[2] * light[2] >> 8), texel[3]}};
    }
}

static void paint_row(const icon *drawn, int y, int size, canvas_color *pixels) {
    int samples = size < 32 ? 4 : size < 48 ? 3 : 2; /* along each side of a pixel */
    int count = size * samples, sums[SPRITE_SIZE_LIMIT][4];
    memset(sums, 0, (size_t)size * sizeof *sums);
    for (int line = y * samples; line < (y + 1) * samples; line++) {
        sample row[SAMPLE_LIMIT];
        memset(row, 0, (size_t)count * sizeof *row);
        for (size_t i = 0; i < drawn->facet_count; i++)
            draw_facet(drawn, &drawn->facets[i], (line + 0.5) / count, row, count);
        const sample *next = row;
        for (int x = 0; x < size; x++)
            for (int i = 0; i < samples; i++, next++) {
                sums[x][0] += next->color.r * next->color.a;
                sums[x][1] += next->color.g * next->color.a;
                sums[x][2] += next->color.b * next->color.a;
                sums[x][3] += 255 * next->color.a;
            }
    }
    int whole = 255 * samples * samples;
    for (int x = 0; x < size; x++)
        pixels[x] = (canvas_color){(uint8_t)(sums[x][0] / whole), (uint8_t)(sums[x][1] / whole),
                                   (uint8_t)(sums[x][2] / whole), (uint8_t)(sums[x][3] / whole)};
}

static void paint_icon(const void *context, sprite_key key, sprite *made, canvas_color *pixels) {
    const icon_source *source = context;
    size_t count = 0;
    icon drawn = {.materials = pack_materials(source->packs, &count),
                  .pictures = pack_pictures(source->packs, &count)};
    add_figure(&drawn, figure_of(source->blocks, (karst_block)key.id));
    fit(&drawn);
    made->box = (canvas_rect){0, 0, key.size, key.size};
    for (size_t i = 0; i < drawn.facet_count; i++)
        prepare(&drawn.facets[i]);
    for (int y = 0; y < key.size; y++)
        paint_row(&drawn, y, key.size, pixels + y * key.size);
}

void icon_draw(canvas *flat, const icon_source *source, karst_block block, canvas_rect square) {
    if (block == KARST_AIR || !canvas_shows(flat, square))
        return;
    sprite picture = canvas_find_sprite(flat, (sprite_key){SPRITE_ICON, block, square.width},
                                        paint_icon, source);
    canvas_sprite(flat, picture, square.x, square.y, (canvas_color){255, 255, 255, 255});
}

const char *icon_title(const icon_source *source, karst_block block) {
    const char *title = pack_block_title(source->packs, block);
    return title ? title : karst_blocks_def(source->blocks, block)->name;
}
