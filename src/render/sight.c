#include "render/sight.h"

#include <math.h>
#include <stdlib.h>

#include "render/scene.h"

enum {
    OPENING_CELLS = 4, /* blocks along a side of one bit of an opening */
    /* In chunks. Further up or down, walking through all the air between would not pay. */
    REACH_ACROSS = SIGHT_SPAN / 2 - 1,
    REACH_UP = 12,
};

/* Windows are this much wider than their openings, for rounding and for quads that overlap. */
#define MARGIN_PIXELS 1.5F
#define TOUCHING 0.125F /* blocks */

static const sight_window whole_picture = {-1, -1, 1, 1};
static const sight_window no_window = {1, 1, -1, -1};
static const karst_pocket open_air = {{~0ULL, ~0ULL, ~0ULL, ~0ULL, ~0ULL, ~0ULL}};

typedef struct walker {
    sight *walk;
    const shelf *chunks;
    const lens *view;
    float distance, margin;
} walker;

/* The side of a chunk, in clip space: x, y and w. */
typedef struct side {
    float corner[3], u[3], v[3];
    bool at_eye; /* so near that it bounds nothing: every ray may pass through it */
} side;

void sight_free(sight *walk) {
    free(walk->visits.bytes);
}

static sight_window around_both(sight_window a, sight_window b) {
    return (sight_window){min_f32(a.left, b.left), min_f32(a.bottom, b.bottom),
                          max_f32(a.right, b.right), max_f32(a.top, b.top)};
}

static side locate_side(const lens *view, const vec3 chunk_corner, int face) {
    static const int rows[3] = {0, 1, 3};
    int axis = face / 2;
    vec3 corner = {chunk_corner[0], chunk_corner[1], chunk_corner[2]};
    corner[axis] += face & 1 ? KARST_CHUNK_SIZE : 0;
    side result = {.at_eye = fabsf(corner[axis]) < TOUCHING};
    for (int i = 0; i < 3; i++)
        result.at_eye &=
            chunk_corner[i] < TOUCHING && chunk_corner[i] > -KARST_CHUNK_SIZE - TOUCHING;
    for (int i = 0; i < 3; i++) {
        int row = rows[i];
        result.corner[i] = view->to_clip[0][row] * corner[0] + view->to_clip[1][row] * corner[1] +
                           view->to_clip[2][row] * corner[2];
        result.u[i] = view->to_clip[axis == 0 ? 2 : 0][row] * OPENING_CELLS;
        result.v[i] = view->to_clip[axis == 1 ? 2 : 1][row] * OPENING_CELLS;
    }
    return result;
}

/* The corners of the smallest rectangle around an opening's bits. */
static void outline_opening(const side *plane, uint64_t opening, float corners[3][4]) {
    uint64_t folded = opening | opening >> 32;
    folded |= folded >> 16;
    uint32_t columns = (uint8_t)(folded | folded >> 8);
    int first_row = __builtin_ctzll(opening) / 8;
    int last_row = (63 - __builtin_clzll(opening)) / 8;
    float u_low = (float)__builtin_ctz(columns);
    float u_high = (float)(32 - __builtin_clz(columns));
    const float u[4] = {u_low, u_high, u_low, u_high};
    const float v[4] = {(float)first_row, (float)first_row, (float)last_row + 1,
                        (float)last_row + 1};
    for (int i = 0; i < 3; i++)
        for (int k = 0; k < 4; k++)
            corners[i][k] = plane->corner[i] + plane->u[i] * u[k] + plane->v[i] * v[k];
}

/* Narrows one axis of a window to corners at `at / depth`. An edge of the window moves only if
 * every corner is inside the new edge, which holds for corners behind the eye too. */
static bool narrow_span(const float at[4], const float depth[4], float margin, float *low,
                        float *high) {
    float least = INFINITY;
    float most = -INFINITY;
    for (int k = 0; k < 4; k++)
        if (depth[k] > 0) {
            least = min_f32(least, at[k] / depth[k]);
            most = max_f32(most, at[k] / depth[k]);
        }
    if (least > most)
        return false;
    least = min_f32(least, *high + 2 * margin);
    most = max_f32(most, *low - 2 * margin);
    for (int k = 0; k < 4; k++)
        if (depth[k] <= 0) {
            least = at[k] > least * depth[k] ? least : -INFINITY;
            most = at[k] < most * depth[k] ? most : INFINITY;
        }
    *low = max_f32(*low, least - margin);
    *high = min_f32(*high, most + margin);
    return *low <= *high;
}

/* False if nothing of the opening shows through the window. */
static bool narrow_window(const walker *self, const side *plane, uint64_t opening,
                          sight_window *window) {
    if (plane->at_eye)
        return true;
    float corners[3][4];
    outline_opening(plane, opening, corners);
    return narrow_span(corners[0], corners[2], self->margin, &window->left, &window->right) &&
           narrow_span(corners[1], corners[2], self->margin, &window->bottom, &window->top);
}

/* Which pocket holds the eye is not known, so its whole chunk counts as open. */
static const karst_pocket *pockets_of(const walker *self, const sight_visit *visit,
                                      uint32_t *count) {
    bool open = !visit->chunk || visit == self->walk->visits.bytes;
    *count = open ? 1 : visit->chunk->mesh.pocket_count;
    return open ? &open_air : visit->chunk->mesh.pockets;
}

static bool is_in_range(const walker *self, karst_chunk_pos pos) {
    extent box;
    lens_locate_chunk(self->view, pos, box.low);
    for (int axis = 0; axis < 3; axis++)
        box.high[axis] = box.low[axis] + KARST_CHUNK_SIZE;
    return extent_distances(&box).low <= self->distance;
}

static uint32_t *whole_in(sight *walk, int32_t x, int32_t z) {
    return &walk->whole_in[(uint32_t)z % SIGHT_SPAN][(uint32_t)x % SIGHT_SPAN];
}

static bool is_inside(sight *walk, karst_chunk_pos pos) {
    return sight_covers(walk, pos) && *whole_in(walk, pos.x, pos.z) == walk->number;
}

/* Finds or adds the visit; NULL if the chunk is out of range. Steps lead only away from the eye, so
 * all that reach a chunk are taken before any that reach the next one along its column. */
static sight_visit *visit_at(const walker *self, karst_chunk_pos pos) {
    sight *walk = self->walk;
    sight_visit *visits = walk->visits.bytes;
    uint32_t *latest = &walk->latest[pos.y > self->view->chunk.y][(uint32_t)pos.z % SIGHT_SPAN]
                                    [(uint32_t)pos.x % SIGHT_SPAN];
    if (*latest < walk->count && visits[*latest].pos.x == pos.x && visits[*latest].pos.y == pos.y &&
        visits[*latest].pos.z == pos.z)
        return &visits[*latest];
    if (!sight_covers(walk, pos) || !is_in_range(self, pos))
        return NULL;
    *latest = (uint32_t)walk->count++;
    sight_visit *visit = &visits[*latest];
    visit->pos = pos;
    visit->chunk = shelf_find(self->chunks, pos);
    if (visit->chunk)
        visit->chunk->seen_in = walk->number;
    if (!is_inside(walk, pos))
        visit->chunk = NULL;
    visit->seen = 0;
    return visit;
}

static void enter(const walker *self, sight_visit *visit, const side *plane, int face,
                  uint64_t opening, sight_window window) {
    uint32_t count = 0;
    const karst_pocket *pockets = pockets_of(self, visit, &count);
    for (uint32_t i = 0; i < count; i++) {
        uint64_t shared = opening & pockets[i].openings[face];
        sight_window narrowed = window;
        if (!shared || (shared != opening && !narrow_window(self, plane, shared, &narrowed)))
            continue;
        visit->windows[i] =
            visit->seen >> i & 1 ? around_both(visit->windows[i], narrowed) : narrowed;
        visit->seen |= 1U << i;
    }
}

/* A chunk is visited even if no pocket of its own is reached: its outer faces show. */
static void step(const walker *self, const sight_visit *from, const vec3 corner, int face) {
    int32_t next[3] = {from->pos.x, from->pos.y, from->pos.z};
    next[face / 2] += face & 1 ? 1 : -1;
    side plane = locate_side(self->view, corner, face);
    uint32_t count = 0;
    const karst_pocket *pockets = pockets_of(self, from, &count);
    for (uint32_t i = 0; i < count; i++) {
        uint64_t opening = pockets[i].openings[face];
        if (!opening || !(from->seen >> i & 1))
            continue;
        sight_window window = from->windows[i];
        if (!narrow_window(self, &plane, opening, &window))
            continue;
        karst_chunk_pos pos = {next[0], next[1], next[2]};
        if (!is_inside(self->walk, pos))
            self->walk->outside = around_both(self->walk->outside, window);
        sight_visit *visit = visit_at(self, pos);
        if (visit)
            enter(self, visit, &plane, face ^ 1, opening, window);
    }
}

static void step_outward(const walker *self, const sight_visit *from) {
    karst_chunk_pos pos = from->pos;
    karst_chunk_pos eye = self->view->chunk;
    const bool outward[KARST_FACE_COUNT] = {
        [KARST_FACE_WEST] = pos.x <= eye.x,
        [KARST_FACE_EAST] = pos.x >= eye.x,
        [KARST_FACE_DOWN] = pos.y <= eye.y && pos.y > 0,
        [KARST_FACE_UP] = pos.y >= eye.y,
        [KARST_FACE_NORTH] = pos.z <= eye.z,
        [KARST_FACE_SOUTH] = pos.z >= eye.z,
    };
    vec3 corner;
    lens_locate_chunk(self->view, pos, corner);
    for (int face = 0; face < KARST_FACE_COUNT; face++)
        if (outward[face])
            step(self, from, corner, face);
}

static bool make_room(sight *walk, karst_error *error) {
    return scratch_reserve(&walk->visits, (walk->count + KARST_FACE_COUNT) * sizeof(sight_visit),
                           error);
}

static void stretch(int32_t *low, int32_t *high, int32_t to) {
    *low = to < *low ? to : *low;
    *high = to > *high ? to : *high;
}

static void find_bounds(sight *walk, const shelf *chunks, const render_frame *frame,
                        karst_chunk_pos eye) {
    walk->low = walk->high = eye;
    for (const karst_tile *tile = frame->tiles; tile < frame->tiles + frame->tile_count; tile++) {
        karst_tile_pos pos = tile->pos;
        if (pos.level > 0 || abs(pos.x - eye.x) > REACH_ACROSS || abs(pos.z - eye.z) > REACH_ACROSS)
            continue;
        stretch(&walk->low.x, &walk->high.x, pos.x);
        stretch(&walk->low.z, &walk->high.z, pos.z);
        if (tile_is_whole(tile))
            *whole_in(walk, pos.x, pos.z) = walk->number;
    }
    for (int i = 0; i < chunks->layer_count; i++)
        if (abs(chunks->layers[i] - eye.y) <= REACH_UP)
            stretch(&walk->low.y, &walk->high.y, chunks->layers[i]);
}

bool sight_walk(sight *walk, const shelf *chunks, const render_frame *frame, const lens *view,
                karst_error *error) {
    walker self = {
        .walk = walk,
        .chunks = chunks,
        .view = view,
        .distance = scene_distance(frame),
        .margin = MARGIN_PIXELS * view->pixel_size / min_f32(view->spread[0], view->spread[1]),
    };
    walk->number++;
    find_bounds(walk, chunks, frame, view->chunk);
    walk->outside = is_inside(walk, view->chunk) ? no_window : whole_picture;
    walk->count = 0;
    if (!make_room(walk, error))
        return false;
    sight_visit *first = visit_at(&self, view->chunk);
    if (first) {
        first->seen = 1;
        first->windows[0] = whole_picture;
    }
    for (size_t i = 0; i < walk->count; i++) {
        if (!make_room(walk, error))
            return false;
        const sight_visit *visit = (sight_visit *)walk->visits.bytes + i;
        if (visit->seen)
            step_outward(&self, visit);
    }
    return true;
}
