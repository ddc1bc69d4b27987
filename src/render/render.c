#include "render/render.h"

#include <math.h>
#include <stdlib.h>

#include "common/numbers.h"
#include "render/casters.h"
#include "render/painter.h"
#include "render/shade.h"
#include "render/shadow.h"

/* Uploads get a share of the time between frames, so a slow machine fills its view as soon as a
 * fast one. An event costs about as much as copying EVENT_BYTES. */
enum {
    UPLOAD_BYTES_PER_MS = 48 << 10,
    SHORTEST_FRAME_MS = 16,
    LONGEST_FRAME_MS = 250,
    EVENT_BYTES = 2 << 10,
    FAR_QUAD_BYTES = 16, /* they are sorted as well as copied */
};

enum { USUAL_TILE_QUADS = 5000 };

/* Blocks smaller than this on screen are drawn in their mean colour. */
#define TEXTURED_PIXELS 3.5F
/* The same for smooth ground, whose textures cost more; ground.glsl repeats it. */
#define GROUND_PIXELS 6.0F
/* Plants smaller than this are left out; blocks.glsl repeats it. */
#define PLANT_PIXELS 6.0F
/* How long fog takes to darken once the eye is in a cave. */
#define BURIAL_MS 1000

struct renderer {
    painter *passes;
    shelf chunks;
    far_shelf tiles;
    choice chosen;
    batches draws, casters;
    shade mountains;
    karst_vec3 shadow_anchor;
    lines strokes;
    ghost preview;
    props loose;
    lens culled_for;
    bool frozen;
    float buried;
    double last_seconds, frame_ms; /* which is 0 for a still picture */
};

renderer *renderer_create(gpu *device, const pack_set *packs, const karst_blocks *blocks,
                          karst_error *error) {
    renderer *drawer = render_allocate(1, sizeof *drawer, error);
    if (!drawer)
        return NULL;
    drawer->passes = painter_create(device, packs, blocks, error);
    if (drawer->passes && shelf_init(&drawer->chunks, device, error))
        return drawer;
    renderer_destroy(drawer);
    return NULL;
}

void renderer_destroy(renderer *drawer) {
    if (!drawer)
        return;
    painter_destroy(drawer->passes);
    ghost_free(&drawer->preview);
    props_free(&drawer->loose);
    shelf_free(&drawer->chunks);
    far_shelf_free(&drawer->tiles);
    choice_free(&drawer->chosen);
    shade_free(&drawer->mountains);
    batches_free(&drawer->casters);
    batches_free(&drawer->draws);
    free(drawer);
}

bool renderer_set_looks(renderer *drawer, const pack_set *packs, const karst_blocks *blocks,
                        karst_error *error) {
    return painter_set_looks(drawer->passes, packs, blocks, error);
}

bool renderer_apply(renderer *drawer, const karst_view_event *event, karst_error *error) {
    if (event->kind == KARST_EVENT_TILE)
        return far_shelf_apply(&drawer->tiles, &drawer->chunks.store, event, error);
    return shelf_apply(&drawer->chunks, event, error);
}

bool renderer_set_ghost(renderer *drawer, const pack_set *packs, const karst_clip *clip,
                        karst_error *error) {
    return ghost_build(&drawer->preview, drawer->chunks.store.device, packs, clip, error);
}

static size_t cost_of(const karst_view_event *event) {
    const karst_mesh *mesh = event->mesh;
    if (event->far_mesh)
        return EVENT_BYTES + arena_far_size(event->far_mesh) * FAR_QUAD_BYTES;
    if (!mesh)
        return EVENT_BYTES;
    return EVENT_BYTES + mesh->starts[KARST_GROUP_COUNT] * sizeof(karst_quad) +
           mesh->wide_starts[KARST_GROUP_COUNT] * sizeof(karst_wide_quad) +
           mesh->ground.vertex_count * sizeof(karst_ground_vertex) +
           mesh->ground.quad_count * sizeof(karst_ground_quad);
}

bool renderer_stream(renderer *drawer, karst_view *view, karst_error *error) {
    size_t budget = (size_t)fmax(drawer->frame_ms, SHORTEST_FRAME_MS) * UPLOAD_BYTES_PER_MS;
    size_t spent = 0;
    karst_view_event event;
    while (spent < budget && karst_view_poll(view, &event)) {
        if (!renderer_apply(drawer, &event, error))
            return false;
        spent += event.edited ? 0 : cost_of(&event);
    }
    return true;
}

static void advance_clock(renderer *drawer, double seconds) {
    drawer->frame_ms = clamp_f64((seconds - drawer->last_seconds) * 1000, 0, LONGEST_FRAME_MS);
    drawer->last_seconds = seconds;
}

static bool choose_quads(renderer *drawer, const render_frame *frame, const lens *view,
                         karst_error *error) {
    if (!drawer->frozen || frame->mode != RENDER_MODE_FROZEN_FRUSTUM)
        drawer->culled_for = *view;
    drawer->frozen = frame->mode == RENDER_MODE_FROZEN_FRUSTUM;
    const lens *culled_for = &drawer->culled_for;
    if (!choice_make(&drawer->chosen, &drawer->chunks, &drawer->tiles, frame, culled_for, error))
        return false;
    const piece *pieces = drawer->chosen.pieces.bytes;
    for (size_t i = 0; i < drawer->chosen.count; i++)
        if (pieces[i].chunk && !pieces[i].patch &&
            !shelf_sort_panes(&drawer->chunks, pieces[i].chunk, culled_for->cell, error))
            return false;
    batch_rules rules = {
        .textured = fmaxf(1 / (TEXTURED_PIXELS * view->pixel_size),
                          frame->sun_shadows ? SHADOW_RADIUS : KARST_CHUNK_SIZE),
        .textured_ground =
            fmaxf(1 / (GROUND_PIXELS * view->pixel_size), frame->sun_shadows ? SHADOW_RADIUS : 0),
        .planted = 1 / (PLANT_PIXELS * view->pixel_size),
        .quad_limit = frame->quad_limit,
        .every_range = drawer->frozen,
    };
    return batches_gather(&drawer->draws, &drawer->chosen, rules, error);
}

static bool choose_casters(renderer *drawer, const render_frame *frame, const lens *view,
                           scene *shared, karst_error *error) {
    shadow_aim(&drawer->shadow_anchor, view, shared);
    return casters_choose(&drawer->chosen, &drawer->chunks, frame, view, shared->to_light,
                          SHADOW_RADIUS, error) &&
           batches_gather(&drawer->casters, &drawer->chosen,
                          (batch_rules){INFINITY, -INFINITY, .solid_only = true}, error);
}

static void follow_burial(renderer *drawer, const lens *view) {
    const shelf_chunk *around = shelf_find(&drawer->chunks, view->chunk);
    double step = drawer->frame_ms > 0 ? drawer->frame_ms / BURIAL_MS : 1;
    double buried = drawer->buried + (around && !around->sky_lit ? step : -step);
    drawer->buried = (float)clamp_f64(buried, 0, 1);
}

bool renderer_draw(renderer *drawer, const render_frame *frame, karst_error *error) {
    if (frame->surface.width < 1 || frame->surface.height < 1)
        return true;
    advance_clock(drawer, frame->seconds);
    drawer->chunks.store.expected_quads = (double)frame->tile_count * USUAL_TILE_QUADS;
    lens view;
    lens_init(&view, &frame->camera, frame->surface);
    if (!choose_quads(drawer, frame, &view, error) ||
        !props_build(&drawer->loose, frame, &view, error))
        return false;
    follow_burial(drawer, &view);
    scene shared;
    scene_init(&shared, frame, &view, drawer->buried);
    lines_build(&drawer->strokes, frame, &view, &drawer->culled_for);
    bool shadows = frame->sun_shadows && !frame->air.roofed;
    if (!shade_update(&drawer->mountains, drawer->chunks.store.device, &drawer->tiles, &view,
                      drawer->frame_ms == 0, &shared, error) ||
        (shadows && !choose_casters(drawer, frame, &view, &shared, error)))
        return false;
    painting work = {
        .frame = frame,
        .shared = &shared,
        .store = &drawer->chunks.store,
        .draws = &drawer->draws,
        .culled_for = &drawer->culled_for,
        .strokes = &drawer->strokes,
        .preview = &drawer->preview,
        .loose = &drawer->loose,
        .shade_map = drawer->mountains.texture,
        .casters = shadows ? &drawer->casters : NULL,
        .still = drawer->frame_ms == 0,
    };
    return painter_paint(drawer->passes, &work, error);
}

render_stats renderer_stats(const renderer *drawer) {
    return (render_stats){
        .quads_drawn = drawer->draws.quads - drawer->draws.sifted_out,
        .quads_chosen = drawer->draws.quads,
        .chunks_drawn = drawer->draws.chunks,
        .quads = drawer->chunks.quad_count + drawer->tiles.quad_count,
        .chunks = drawer->chunks.chunk_count,
        .mesh_bytes = (size_t)drawer->chunks.store.pool.used * ARENA_PAGE_BYTES,
        .arena_bytes = (size_t)drawer->chunks.store.pool.total * ARENA_PAGE_BYTES,
    };
}

const char *render_mode_name(render_mode mode) {
    static const char *const names[RENDER_MODE_COUNT] = {"normal", "wireframe", "chunk borders",
                                                         "frozen frustum"};
    return names[mode];
}
