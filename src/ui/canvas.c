#include "ui/canvas.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "common/failure.h"
#include "common/numbers.h"

extern const char glsl_canvas[];

enum { ATLAS_SIZE = 2048, SLOT_COUNT = 8192, VERTEX_LIMIT = 6 * 4096 };

typedef struct vertex {
    float place[4];
    canvas_color color;
} vertex;

typedef struct slot {
    sprite_key key; /* of kind 0 if the slot is empty */
    sprite held;
} slot;

/* Sprites fill it in shelves, left to right and top to bottom. */
typedef struct atlas {
    slot slots[SLOT_COUNT];
    int sprite_count;
    int x, y, shelf_height;
} atlas;

struct canvas {
    gpu *device;
    gpu_pipeline *pipeline;
    gpu_buffer *buffer;
    gpu_texture *texture;
    gpu_surface surface;
    canvas_rect clip;
    atlas sprites;
    uint32_t vertex_count;
    vertex vertices[VERTEX_LIMIT];
    canvas_color pixels[SPRITE_SIZE_LIMIT * SPRITE_SIZE_LIMIT];
};

canvas *canvas_create(gpu *device, karst_error *error) {
    static const gpu_pipeline_def pipeline = {
        .name = "canvas",
        .sources = {glsl_canvas},
        .samplers = {"atlas"},
        .attributes = {{GPU_ATTRIBUTE_VEC4, offsetof(vertex, place)},
                       {GPU_ATTRIBUTE_COLOR, offsetof(vertex, color)}},
        .vertex_size = sizeof(vertex),
        .blend = GPU_BLEND_PREMULTIPLIED};
    static const gpu_texture_def texture = {
        .format = GPU_FORMAT_RGBA8, .width = ATLAS_SIZE, .height = ATLAS_SIZE};
    canvas *flat = calloc(1, sizeof *flat);
    if (!flat) {
        fail_memory(error);
        return NULL;
    }
    flat->device = device;
    flat->pipeline = gpu_pipeline_create(device, &pipeline, error);
    flat->buffer = flat->pipeline ? gpu_buffer_create(device, error) : NULL;
    flat->texture = flat->buffer ? gpu_texture_create(device, &texture, error) : NULL;
    if (flat->texture)
        return flat;
    canvas_destroy(flat);
    return NULL;
}

void canvas_destroy(canvas *flat) {
    if (!flat)
        return;
    gpu_texture_destroy(flat->texture);
    gpu_buffer_destroy(flat->buffer);
    gpu_pipeline_destroy(flat->pipeline);
    free(flat);
}

/* The slot that has the key, or the empty one where it belongs. */
static slot *find_slot(atlas *sprites, sprite_key key) {
    for (uint32_t at = key.id * 7 + (uint32_t)key.size * 911 + key.kind;; at++) {
        slot *found = &sprites->slots[at % SLOT_COUNT];
        if (!found->key.kind ||
            (found->key.kind == key.kind && found->key.id == key.id && found->key.size == key.size))
            return found;
    }
}

static bool find_room(atlas *sprites, sprite *made) {
    if (sprites->x + made->box.width > ATLAS_SIZE) {
        sprites->y += sprites->shelf_height;
        sprites->x = sprites->shelf_height = 0;
    }
    if (sprites->y + made->box.height > ATLAS_SIZE || sprites->sprite_count == SLOT_COUNT / 2)
        return false;
    made->atlas_x = sprites->x;
    made->atlas_y = sprites->y;
    sprites->x += made->box.width;
    if (made->box.height > sprites->shelf_height)
        sprites->shelf_height = made->box.height;
    sprites->sprite_count++;
    return true;
}

static void flush(canvas *flat) {
    if (!flat->vertex_count)
        return;
    gpu_surface surface = flat->surface;
    const float pixel_size[4] = {2 / (float)surface.width, -2 / (float)surface.height};
    gpu_buffer_write(flat->buffer, flat->vertices, flat->vertex_count * sizeof(vertex));
    gpu_pass_begin(flat->device, &(gpu_pass){.surface = surface});
    gpu_bind(flat->device, flat->pipeline,
             &(gpu_bindings){.vertices = flat->buffer,
                             .textures = {flat->texture},
                             .uniforms = pixel_size,
                             .uniforms_size = sizeof pixel_size});
    gpu_draw(flat->device, 0, flat->vertex_count);
    gpu_pass_end(flat->device);
    flat->vertex_count = 0;
}

void canvas_begin(canvas *flat, gpu_surface surface) {
    flat->surface = surface;
    flat->clip = (canvas_rect){0, 0, surface.width, surface.height};
}

void canvas_end(canvas *flat) {
    flush(flat);
    flat->clip = (canvas_rect){0};
}

void canvas_clip(canvas *flat, canvas_rect rect) {
    flat->clip = rect;
}

canvas_rect canvas_narrow_clip(canvas *flat, canvas_rect rect) {
    canvas_rect before = flat->clip;
    flat->clip = canvas_overlap(before, rect);
    return before;
}

bool canvas_shows(const canvas *flat, canvas_rect rect) {
    return canvas_overlap(rect, flat->clip).width > 0;
}

void canvas_forget_sprites(canvas *flat) {
    flush(flat);
    memset(&flat->sprites, 0, sizeof flat->sprites);
}

sprite canvas_find_sprite(canvas *flat, sprite_key key, sprite_painter *paint,
                          const void *context) {
    const slot *found = find_slot(&flat->sprites, key);
    if (found->key.kind)
        return found->held;
    sprite made = {0};
    paint(context, key, &made, flat->pixels);
    while (!find_room(&flat->sprites, &made))
        canvas_forget_sprites(flat);
    gpu_region region = {made.atlas_x, made.atlas_y, made.box.width, .height = made.box.height};
    gpu_texture_write(flat->texture, region, flat->pixels);
    *find_slot(&flat->sprites, key) = (slot){key, made};
    return made;
}

static void add_shaded_quad(canvas *flat, canvas_rect to, canvas_rect from, canvas_color top,
                            canvas_color bottom) {
    static const int corners[6][2] = {{0, 0}, {0, 1}, {1, 1}, {0, 0}, {1, 1}, {1, 0}};
    canvas_rect shown = canvas_overlap(to, flat->clip);
    if (!shown.width || !(top.a || bottom.a))
        return;
    if (flat->vertex_count == VERTEX_LIMIT)
        flush(flat);
    for (int i = 0; i < 6; i++) {
        int x = shown.x + corners[i][0] * shown.width, y = shown.y + corners[i][1] * shown.height;
        double across = (double)(x - to.x) / to.width, down = (double)(y - to.y) / to.height;
        flat->vertices[flat->vertex_count++] =
            (vertex){{(float)x, (float)y, (float)(from.x + across * from.width),
                      (float)(from.y + down * from.height)},
                     canvas_mix(top, bottom, down)};
    }
}

static void add_quad(canvas *flat, canvas_rect to, canvas_rect from, canvas_color color) {
    add_shaded_quad(flat, to, from, color, color);
}

void canvas_sprite(canvas *flat, sprite drawn, int x, int y, canvas_color tint) {
    canvas_rect box = drawn.box;
    add_quad(flat, (canvas_rect){x + box.x, y + box.y, box.width, box.height},
             (canvas_rect){drawn.atlas_x, drawn.atlas_y, box.width, box.height}, tint);
}

/* A disc or a ring, with one more row and column through its middle to stretch into the sides. */
static void paint_corners(const void *context, sprite_key key, sprite *made, canvas_color *pixels) {
    (void)context;
    int radius = key.size, side = 2 * radius + 1;
    made->box = (canvas_rect){0, 0, side, side};
    for (int y = 0; y < side; y++)
        for (int x = 0; x < side; x++) {
            double inside = radius + 0.5 -
                            hypot(fmax(abs(x - radius) - 0.5, 0), fmax(abs(y - radius) - 0.5, 0));
            double hole = key.id ? clamp_f64(inside - key.id, 0, 1) : 0;
            uint8_t cover = (uint8_t)lround(255 * (radius ? clamp_f64(inside, 0, 1) - hole : 1));
            *pixels++ = (canvas_color){cover, cover, cover, cover};
        }
}

static sprite find_corners(canvas *flat, int radius, int line) {
    return canvas_find_sprite(flat, (sprite_key){SPRITE_CORNERS, (uint32_t)line, radius},
                              paint_corners, NULL);
}

void canvas_box(canvas *flat, canvas_rect rect, int radius, int line, canvas_color color) {
    if (!canvas_shows(flat, rect))
        return;
    radius = min_i32(radius, min_i32(rect.width, rect.height) / 2);
    sprite corners = find_corners(flat, radius, line);
    const int from[] = {0, radius, radius + 1, 2 * radius + 1};
    const int xs[] = {0, radius, rect.width - radius, rect.width};
    const int ys[] = {0, radius, rect.height - radius, rect.height};
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 3; column += line && row == 1 ? 2 : 1)
            add_quad(flat,
                     (canvas_rect){rect.x + xs[column], rect.y + ys[row],
                                   xs[column + 1] - xs[column], ys[row + 1] - ys[row]},
                     (canvas_rect){corners.atlas_x + from[column], corners.atlas_y + from[row],
                                   from[column + 1] - from[column], from[row + 1] - from[row]},
                     color);
}

void canvas_gradient(canvas *flat, canvas_rect rect, canvas_color top, canvas_color bottom) {
    if (!canvas_shows(flat, rect))
        return;
    sprite white = find_corners(flat, 0, 0);
    add_shaded_quad(flat, rect, (canvas_rect){white.atlas_x, white.atlas_y, 1, 1}, top, bottom);
}

canvas_color canvas_mix(canvas_color from, canvas_color to, double part) {
    int weight = (int)(256 * part), rest = 256 - weight;
    return (canvas_color){(uint8_t)((from.r * rest + to.r * weight) / 256),
                          (uint8_t)((from.g * rest + to.g * weight) / 256),
                          (uint8_t)((from.b * rest + to.b * weight) / 256),
                          (uint8_t)((from.a * rest + to.a * weight) / 256)};
}

canvas_color canvas_fade(canvas_color color, double opacity) {
    color.a = (uint8_t)lround(color.a * clamp_f64(opacity, 0, 1));
    return color;
}

canvas_rect canvas_grow(canvas_rect rect, int by) {
    return (canvas_rect){rect.x - by, rect.y - by, rect.width + 2 * by, rect.height + 2 * by};
}

canvas_rect canvas_overlap(canvas_rect a, canvas_rect b) {
    int x = max_i32(a.x, b.x), y = max_i32(a.y, b.y);
    int width = min_i32(a.x + a.width, b.x + b.width) - x;
    int height = min_i32(a.y + a.height, b.y + b.height) - y;
    return width > 0 && height > 0 ? (canvas_rect){x, y, width, height} : (canvas_rect){0};
}

bool canvas_holds(canvas_rect rect, int x, int y) {
    return x >= rect.x && x < rect.x + rect.width && y >= rect.y && y < rect.y + rect.height;
}
