#include "ui/icon.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { SAMPLES = 4 /* along each side of a pixel */, FACET_LIMIT = 128 };

#define HALF_WIDTH 0.45
#define RISE 0.225
#define EDGE (1 - 2 * RISE)
#define GREATEST_ZOOM 1.7

/* A quad as a parallelogram of the icon, whose own sides run from 0 to 1. */
typedef struct facet {
    double corners[3][3]; /* the quad's 3, 2 and 0: rightwards, downwards and nearness */
    const karst_model_quad *quad;
    const pack_material *material;
    double shade;
} facet;

typedef struct icon {
    const pack_material *materials;
    const uint8_t *layers;
    bool from_south; /* and east; otherwise from the north and west, where most blocks face */
    size_t facet_count;
    facet facets[FACET_LIMIT];
} icon;

#define WHOLE_TEXTURE                                                                              \
    {                                                                                              \
        {0, 1}, {1, 1}, {1, 0}, {                                                                  \
            0, 0                                                                                   \
        }                                                                                          \
    }

static const karst_model_quad cube[] = {
    {{{0, 1, 1}, {1, 1, 1}, {1, 1, 0}, {0, 1, 0}}, WHOLE_TEXTURE, KARST_FACE_UP, KARST_FACE_UP},
    {{{1, 0, 0}, {0, 0, 0}, {0, 1, 0}, {1, 1, 0}},
     WHOLE_TEXTURE,
     KARST_FACE_NORTH,
     KARST_FACE_NORTH},
    {{{0, 0, 0}, {0, 0, 1}, {0, 1, 1}, {0, 1, 0}}, WHOLE_TEXTURE, KARST_FACE_WEST, KARST_FACE_WEST},
};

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

static void add_block(icon *drawn, const karst_block_def *def, karst_pos cell) {
    size_t count = def->model ? def->model_quad_count : sizeof cube / sizeof *cube;
    for (size_t i = 0; i < count; i++)
        add_quad(drawn, def, def->model ? &def->model[i] : &cube[i], cell);
}

/* The same kind of block with those states and otherwise its usual ones, if it has them. */
static const karst_block_def *in_states(const karst_blocks *blocks, const karst_block_def *def,
                                        const char *states) {
    char name[2 * KARST_BLOCK_NAME_LIMIT];
    snprintf(name, sizeof name, "%.*s[%s]", (int)strcspn(def->name, "["), def->name, states);
    karst_block block = KARST_AIR;
    karst_error ignored;
    return karst_blocks_parse(blocks, name, &block, &ignored) ? karst_blocks_def(blocks, block)
                                                              : def;
}

/* A lone post or half a door would be hard to know, so these are shown joined up and whole. */
static void add_shape(icon *drawn, const karst_blocks *blocks, const karst_block_def *def) {
    if (def->form == KARST_FORM_FENCE || def->form == KARST_FORM_PANE) {
        def = in_states(blocks, def, "east=true,west=true");
    } else if (def->form == KARST_FORM_WALL) {
        def = in_states(blocks, def, "east=low,west=low");
    } else if (def->form == KARST_FORM_DOOR || def->form == KARST_FORM_TALL) {
        add_block(drawn, in_states(blocks, def, "half=upper"), (karst_pos){0, 1, 0});
        def = in_states(blocks, def, "half=lower");
    } else if (def->form == KARST_FORM_BED) {
        add_block(drawn, in_states(blocks, def, "facing=south,part=head"), (karst_pos){0, 0, 1});
        def = in_states(blocks, def, "facing=south,part=foot");
    }
    drawn->from_south = def->form == KARST_FORM_STAIRS && def->model;
    add_block(drawn, def, (karst_pos){0});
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

static const uint8_t *texel_at(const icon *drawn, const facet *on, double across, double down) {
    const float(*uv)[2] = on->quad->uv;
    int at[2];
    for (int axis = 0; axis < 2; axis++) {
        double place =
            uv[3][axis] + (uv[2][axis] - uv[3][axis]) * across + (uv[0][axis] - uv[3][axis]) * down;
        at[axis] = (int)fmin(fmax(place * PACK_TEXTURE_SIZE, 0), PACK_TEXTURE_SIZE - 1);
    }
    for (int turn = 0; turn < on->material->turns; turn++) {
        int u = at[0];
        at[0] = at[1];
        at[1] = PACK_TEXTURE_SIZE - 1 - u;
    }
    return drawn->layers + on->material->layer * PACK_TEXTURE_BYTES +
           (at[1] * PACK_TEXTURE_SIZE + at[0]) * 4;
}

/* Adds the premultiplied colour of the nearest texel at one point of the icon. */
static void add_sample(const icon *drawn, double x, double y, double sum[4]) {
    double nearest = -INFINITY, color[4] = {0};
    for (const facet *on = drawn->facets; on < drawn->facets + drawn->facet_count; on++) {
        const double *origin = on->corners[0], *across = on->corners[1], *down = on->corners[2];
        double dx = x - origin[0], dy = y - origin[1], area = area_of(on);
        double u = (dx * (down[1] - origin[1]) - dy * (down[0] - origin[0])) / area;
        double v = (dy * (across[0] - origin[0]) - dx * (across[1] - origin[1])) / area;
        double nearness = origin[2] + (across[2] - origin[2]) * u + (down[2] - origin[2]) * v;
        if (u < 0 || u >= 1 || v < 0 || v >= 1 || nearness < nearest)
            continue;
        const uint8_t *texel = texel_at(drawn, on, u, v);
        if (!texel[3])
            continue;
        nearest = nearness;
        for (int c = 0; c < 3; c++)
            color[c] = texel[c] * on->shade * on->material->tint[c] / 255 * texel[3] / 255;
        color[3] = texel[3];
    }
    for (int c = 0; c < 4; c++)
        sum[c] += color[c];
}

static canvas_color pixel_color(const icon *drawn, int x, int y, int size) {
    double sum[4] = {0};
    for (int row = 0; row < SAMPLES; row++)
        for (int column = 0; column < SAMPLES; column++)
            add_sample(drawn, (x + (column + 0.5) / SAMPLES) / size,
                       (y + (row + 0.5) / SAMPLES) / size, sum);
    const double count = SAMPLES * SAMPLES;
    return (canvas_color){(uint8_t)(sum[0] / count), (uint8_t)(sum[1] / count),
                          (uint8_t)(sum[2] / count), (uint8_t)(sum[3] / count)};
}

static void paint_icon(const void *context, sprite_key key, sprite *made, canvas_color *pixels) {
    const icon_source *source = context;
    size_t count = 0;
    icon drawn = {.materials = pack_materials(source->packs, &count),
                  .layers = pack_textures(source->packs, &count)};
    add_shape(&drawn, source->blocks, karst_blocks_def(source->blocks, (karst_block)key.id));
    fit(&drawn);
    made->box = (canvas_rect){0, 0, key.size, key.size};
    for (int y = 0; y < key.size; y++)
        for (int x = 0; x < key.size; x++)
            *pixels++ = pixel_color(&drawn, x, y, key.size);
}

void icon_draw(canvas *flat, const icon_source *source, karst_block block, canvas_rect square) {
    if (block == KARST_AIR)
        return;
    sprite picture = canvas_find_sprite(flat, (sprite_key){SPRITE_ICON, block, square.width},
                                        paint_icon, source);
    canvas_sprite(flat, picture, square.x, square.y, (canvas_color){255, 255, 255, 255});
}
