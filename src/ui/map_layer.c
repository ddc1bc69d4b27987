#include "ui/map_layer.h"

#include "common/numbers.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

extern const char glsl_map_layer[];

/* A tile's slot is its position wrapped round, so the tiles of one picture never share one. */
enum { SLOTS_ACROSS = 48, SLOTS_DOWN = 32, SLOT_LEVELS = 4 };
enum { VERTEX_LIMIT = 6 * SLOTS_ACROSS * SLOTS_DOWN * SLOT_LEVELS };
/* A level this much coarser is made first, to stand in. */
enum { BACKDROP_LEVELS = 2 };
/* A few milliseconds' worth. */
enum { SHADINGS_A_FRAME = 128 };

typedef struct slot {
    karst_tile_pos pos;
    uint64_t serials; /* the sum of its patch's; 0 if the slot is empty */
} slot;

typedef struct vertex {
    float corner[4], source[4];
} vertex;

struct map_layer {
    gpu *device;
    gpu_pipeline *pipeline;
    gpu_buffer *buffer;
    gpu_texture *atlas;
    karst_chart *chart;
    map_palette *palette;
    int level; /* of the last draw */
    int shadings_left;
    slot slots[SLOT_LEVELS][SLOTS_DOWN][SLOTS_ACROSS];
    uint32_t vertex_count;
    vertex vertices[VERTEX_LIMIT];
};

map_layer *map_layer_create(gpu *device, const pack_set *packs, karst_world *world,
                            karst_error *error) {
    static const gpu_pipeline_def pipeline = {
        .name = "map",
        .sources = {glsl_map_layer},
        .samplers = {"atlas"},
        .attributes = {{GPU_ATTRIBUTE_VEC4, offsetof(vertex, corner)},
                       {GPU_ATTRIBUTE_VEC4, offsetof(vertex, source)}},
        .vertex_size = sizeof(vertex)};
    static const gpu_texture_def atlas = {.format = GPU_FORMAT_RGBA8,
                                          .width = SLOTS_ACROSS * MAP_TILE,
                                          .height = SLOTS_DOWN * MAP_TILE,
                                          .layers = SLOT_LEVELS,
                                          .smooth = true};
    map_layer *layer = calloc(1, sizeof *layer);
    if (!layer) {
        karst_fail(error, KARST_ERROR_MEMORY, "out of memory for the map");
        return NULL;
    }
    layer->device = device;
    layer->pipeline = gpu_pipeline_create(device, &pipeline, error);
    layer->buffer = layer->pipeline ? gpu_buffer_create(device, error) : NULL;
    layer->atlas = layer->buffer ? gpu_texture_create(device, &atlas, error) : NULL;
    layer->chart = layer->atlas ? karst_chart_create(world, error) : NULL;
    layer->palette =
        layer->chart ? map_palette_create(packs, karst_world_blocks(world), error) : NULL;
    if (layer->palette)
        return layer;
    map_layer_destroy(layer);
    return NULL;
}

void map_layer_destroy(map_layer *layer) {
    if (!layer)
        return;
    map_palette_destroy(layer->palette);
    karst_chart_destroy(layer->chart);
    gpu_texture_destroy(layer->atlas);
    gpu_buffer_destroy(layer->buffer);
    gpu_pipeline_destroy(layer->pipeline);
    free(layer);
}

/* The tiles of one level that the surface shows, from `low` to `high`. */
typedef struct tile_range {
    karst_tile_pos low, high;
} tile_range;

static tile_range range_of(gpu_surface surface, map_camera camera, int level) {
    double width = MAP_TILE << level;
    double across = surface.width * camera.scale / 2, down = surface.height * camera.scale / 2;
    return (tile_range){{level, (int32_t)floor((camera.x - across) / width),
                         (int32_t)floor((camera.z - down) / width)},
                        {level, (int32_t)floor((camera.x + across) / width),
                         (int32_t)floor((camera.z + down) / width)}};
}

/* Cells are a pixel wide at least, and more on a surface too large for the slots. */
static int choose_level(gpu_surface surface, map_camera camera) {
    double tile_pixels =
        fmax(surface.width / (SLOTS_ACROSS - 2.0), surface.height / (SLOTS_DOWN - 2.0));
    double cell = camera.scale * fmax(tile_pixels / MAP_TILE, 0.99);
    return (int)clamp_f64(ceil(log2(cell)), 0, KARST_LEVEL_MAX);
}

static gpu_region region_of(karst_tile_pos pos) {
    return (gpu_region){wrap_i32(pos.x, SLOTS_ACROSS) * MAP_TILE,
                        wrap_i32(pos.z, SLOTS_DOWN) * MAP_TILE, MAP_TILE, MAP_TILE,
                        .layer = pos.level % SLOT_LEVELS};
}

static slot *slot_of(map_layer *layer, karst_tile_pos pos) {
    gpu_region region = region_of(pos);
    return &layer->slots[region.layer][region.y / MAP_TILE][region.x / MAP_TILE];
}

static bool holds(const slot *place, karst_tile_pos pos) {
    return place->serials && memcmp(&place->pos, &pos, sizeof pos) == 0;
}

/* True if the atlas has the tile, be it out of date. */
static bool refresh_tile(map_layer *layer, karst_tile_pos pos) {
    map_patch patch = {.level = pos.level};
    slot fresh = {.pos = pos}, *place = slot_of(layer, pos);
    bool whole = true;
    for (int i = 0; i < 9; i++) {
        const karst_chart_tile *tile = patch.tiles[i / 3][i % 3] = karst_chart_want(
            layer->chart, (karst_tile_pos){pos.level, pos.x + i % 3 - 1, pos.z + i / 3 - 1});
        whole &= tile != NULL;
        fresh.serials += tile ? tile->serial : 0;
    }
    if (whole && layer->shadings_left && !(holds(place, pos) && place->serials == fresh.serials)) {
        map_color colors[MAP_TILE * MAP_TILE];
        map_shade(layer->palette, &patch, colors, MAP_TILE);
        gpu_texture_write(layer->atlas, region_of(pos), colors);
        layer->shadings_left--;
        *place = fresh;
    }
    return holds(place, pos);
}

/* The numbers from low to high, in order from the middle outwards. */
static int32_t from_middle(int32_t low, int32_t high, int32_t index) {
    return low + (high - low) / 2 + (index % 2 ? (index + 1) / 2 : -index / 2);
}

static bool refresh_range(map_layer *layer, tile_range range) {
    bool all = true;
    for (int32_t row = 0; row <= range.high.z - range.low.z; row++)
        for (int32_t x = range.low.x; x <= range.high.x; x++)
            all &=
                refresh_tile(layer, (karst_tile_pos){range.low.level, x,
                                                     from_middle(range.low.z, range.high.z, row)});
    return all;
}

static void add_tile(map_layer *layer, gpu_surface surface, map_camera camera, karst_tile_pos pos) {
    static const int corners[6][2] = {{0, 0}, {0, 1}, {1, 1}, {0, 0}, {1, 1}, {1, 0}};
    double width = MAP_TILE << pos.level;
    gpu_region region = region_of(pos);
    for (int i = 0; i < 6; i++) {
        int east = corners[i][0], south = corners[i][1];
        double x = ((pos.x + east) * width - camera.x) / camera.scale;
        double y = ((pos.z + south) * width - camera.z) / camera.scale;
        layer->vertices[layer->vertex_count++] =
            (vertex){{(float)(2 * x / surface.width), (float)(-2 * y / surface.height),
                      (float)(east * MAP_TILE), (float)(south * MAP_TILE)},
                     {(float)region.x, (float)region.y, (float)region.layer,
                      (float)(width / MAP_TILE / camera.scale)}};
    }
}

static void add_level(map_layer *layer, gpu_surface surface, map_camera camera, int level) {
    tile_range range = range_of(surface, camera, level);
    for (karst_tile_pos pos = range.low; pos.z <= range.high.z; pos.z++)
        for (pos.x = range.low.x; pos.x <= range.high.x; pos.x++)
            if (holds(slot_of(layer, pos), pos))
                add_tile(layer, surface, camera, pos);
}

static void flush(map_layer *layer, gpu_surface surface) {
    gpu_buffer_write(layer->buffer, layer->vertices, layer->vertex_count * sizeof(vertex));
    gpu_pass_begin(layer->device, &(gpu_pass){surface, true, {0.09F, 0.11F, 0.14F}});
    gpu_bind(layer->device, layer->pipeline,
             &(gpu_bindings){.vertices = layer->buffer, .textures = {layer->atlas}});
    gpu_draw(layer->device, 0, layer->vertex_count);
    gpu_pass_end(layer->device);
    layer->vertex_count = 0;
}

void map_layer_draw(map_layer *layer, gpu_surface surface, map_camera camera) {
    /* Moving by whole pixels keeps the picture from shimmering. */
    camera.x = round(camera.x / camera.scale) * camera.scale;
    camera.z = round(camera.z / camera.scale) * camera.scale;
    int level = layer->level = choose_level(surface, camera);
    int backdrop = (int)fmin(level + BACKDROP_LEVELS, KARST_LEVEL_MAX);
    layer->shadings_left = SHADINGS_A_FRAME;
    karst_chart_trim(layer->chart);
    refresh_range(layer, range_of(surface, camera, backdrop));
    bool whole = refresh_range(layer, range_of(surface, camera, level));
    for (int other = backdrop; !whole && other >= level - 1 && other >= 0; other--)
        if (other != level)
            add_level(layer, surface, camera, other);
    add_level(layer, surface, camera, level);
    flush(layer, surface);
}

const karst_chart_cell *map_layer_cell(map_layer *layer, karst_pos place) {
    int32_t x = place.x >> layer->level, z = place.z >> layer->level;
    int column = wrap_i32(x, MAP_TILE), row = wrap_i32(z, MAP_TILE);
    const karst_chart_tile *tile =
        karst_chart_want(layer->chart, (karst_tile_pos){layer->level, (x - column) / MAP_TILE,
                                                        (z - row) / MAP_TILE});
    return tile ? &tile->cells[row][column] : NULL;
}
