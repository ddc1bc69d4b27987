#include "render/render.h"

#include <math.h>
#include <stdlib.h>

#include "render/painter.h"

/* Uploads get a share of the time between frames, so a slow machine fills its view as soon as a
 * fast one. An event costs about as much as copying EVENT_BYTES. */
enum {
    UPLOAD_BYTES_PER_MS = 48 << 10,
    SHORTEST_FRAME_MS = 16,
    LONGEST_FRAME_MS = 250,
    EVENT_BYTES = 2 << 10,
};

enum { USUAL_COLUMN_QUADS = 6000 };

/* Blocks smaller than this on screen are drawn in their mean colour. */
#define TEXTURED_PIXELS 3.5F
/* How long fog takes to darken once the eye is in a cave. */
#define BURIAL_MS 1000

struct renderer {
    painter *passes;
    shelf chunks;
    sight walk;
    batches draws;
    lines strokes;
    lens culled_for;
    bool frozen;
    float buried;
    double last_seconds, frame_ms;
    double clock; /* milliseconds of drawing */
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
    shelf_free(&drawer->chunks);
    sight_free(&drawer->walk);
    batches_free(&drawer->draws);
    free(drawer);
}

static uint32_t clock_of(const renderer *drawer) {
    return (uint32_t)(uint64_t)drawer->clock;
}

bool renderer_apply(renderer *drawer, const karst_view_event *event, karst_error *error) {
    return shelf_apply(&drawer->chunks, event, clock_of(drawer), error);
}

static size_t cost_of(const karst_mesh *mesh) {
    if (!mesh)
        return EVENT_BYTES;
    return EVENT_BYTES + mesh->starts[KARST_GROUP_COUNT] * sizeof(karst_quad) +
           mesh->wide_starts[KARST_GROUP_COUNT] * sizeof(karst_wide_quad);
}

bool renderer_stream(renderer *drawer, karst_view *view, karst_error *error) {
    size_t budget = (size_t)fmax(drawer->frame_ms, SHORTEST_FRAME_MS) * UPLOAD_BYTES_PER_MS;
    size_t spent = 0;
    karst_view_event event;
    while (spent < budget && karst_view_poll(view, &event)) {
        if (!renderer_apply(drawer, &event, error))
            return false;
        spent += event.edited ? 0 : cost_of(event.mesh);
    }
    return true;
}

static void advance_clock(renderer *drawer, double seconds) {
    drawer->frame_ms = fmin(fmax((seconds - drawer->last_seconds) * 1000, 0), LONGEST_FRAME_MS);
    drawer->last_seconds = seconds;
    drawer->clock += drawer->frame_ms;
}

static bool choose_quads(renderer *drawer, const render_frame *frame, const lens *view,
                         karst_error *error) {
    if (!drawer->frozen || frame->mode != RENDER_MODE_FROZEN_FRUSTUM)
        drawer->culled_for = *view;
    drawer->frozen = frame->mode == RENDER_MODE_FROZEN_FRUSTUM;
    const lens *culled_for = &drawer->culled_for;
    float far = fmaxf(1 / (TEXTURED_PIXELS * view->pixel_size), KARST_CHUNK_SIZE);
    return sight_walk(&drawer->walk, &drawer->chunks, culled_for, scene_distance(frame),
                      !frame->no_culling, error) &&
           batches_gather(&drawer->draws, &drawer->walk, &drawer->chunks, culled_for, far,
                          !frame->no_culling, error);
}

static void follow_burial(renderer *drawer, const render_frame *frame, const lens *view) {
    const shelf_chunk *around = shelf_find(&drawer->chunks, view->chunk);
    double step = drawer->frame_ms / BURIAL_MS;
    double buried = drawer->buried + (around && !around->sky_lit ? step : -step);
    drawer->buried = (float)fmin(fmax(buried, 0), 1);
}

bool renderer_draw(renderer *drawer, const render_frame *frame, karst_error *error) {
    if (frame->surface.width < 1 || frame->surface.height < 1)
        return true;
    advance_clock(drawer, frame->seconds);
    double radius = frame->distance / KARST_CHUNK_SIZE + 1;
    drawer->chunks.store.expected_quads = M_PI * radius * radius * USUAL_COLUMN_QUADS;
    lens view;
    lens_init(&view, &frame->camera, frame->surface);
    if (!choose_quads(drawer, frame, &view, error))
        return false;
    follow_burial(drawer, frame, &view);
    scene shared;
    scene_init(&shared, frame, &view, clock_of(drawer), drawer->buried);
    lines_build(&drawer->strokes, frame, &view, &drawer->culled_for);
    painting work = {frame, &shared, &drawer->chunks.store, &drawer->draws, &drawer->strokes};
    return painter_paint(drawer->passes, &work, error);
}

render_stats renderer_stats(const renderer *drawer) {
    return (render_stats){
        .quads_drawn = drawer->draws.quads,
        .chunks_drawn = drawer->draws.chunks,
        .quads = drawer->chunks.quad_count,
        .chunks = drawer->chunks.chunk_count,
        .mesh_bytes = (size_t)drawer->chunks.store.pool.used * ARENA_PAGE_BYTES,
    };
}

const char *render_mode_name(render_mode mode) {
    static const char *const names[RENDER_MODE_COUNT] = {"normal", "wireframe", "chunk borders",
                                                         "frozen frustum"};
    return names[mode];
}
