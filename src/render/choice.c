#include "render/choice.h"

#include <stdlib.h>

#include "render/scene.h"

enum { ALL_FACINGS = (1 << KARST_FACING_COUNT) - 1, SOLID_PLOTS = 4, SIDES = 4 };

/* Quads are drawn a little larger than they are, far ones a little lower, and far smooth land half
 * a block aside. */
#define MARGIN_PIXELS 1.5F
#define MARGIN_BLOCKS 0.5F
/* How far a chunk's smooth ground reaches into the next. */
#define GROUND_REACH 0.5F

/* The inward normals of a window's sides. */
typedef struct frustum {
    vec3 sides[SIDES];
    bool empty;
} frustum;

typedef struct chooser {
    choice *chosen;
    const shelf *chunks;
    const lens *view;
    float distance;
    bool culling;
    bool occluding; /* not from inside the far ground, whose faces look away */
    frustum whole, outside;
} chooser;

void choice_free(choice *chosen) {
    sight_free(&chosen->walk);
    free(chosen->pieces.bytes);
}

static frustum frustum_of(const lens *view, sight_window window) {
    frustum result = {.empty = window.left > window.right};
    for (int axis = 0; axis < 3; axis++) {
        float x = view->to_clip[axis][0], y = view->to_clip[axis][1], w = view->to_clip[axis][3];
        result.sides[0][axis] = x - window.left * w;
        result.sides[1][axis] = window.right * w - x;
        result.sides[2][axis] = y - window.bottom * w;
        result.sides[3][axis] = window.top * w - y;
    }
    return result;
}

static extent widened(const lens *view, extent box) {
    float reach = 0;
    for (int axis = 0; axis < 3; axis++)
        reach += max_f32(-box.low[axis], box.high[axis]);
    float margin = MARGIN_BLOCKS + reach * view->pixel_size * MARGIN_PIXELS;
    for (int axis = 0; axis < 3; axis++) {
        box.low[axis] -= margin;
        box.high[axis] += margin;
    }
    return box;
}

static bool may_show(const chooser *self, const frustum *through, const extent *exact) {
    if (extent_distances(exact).low > self->distance)
        return false;
    if (!self->culling)
        return true;
    extent box = widened(self->view, *exact);
    for (int side = 0; side < SIDES; side++)
        if (through->empty || extent_along(&box, through->sides[side]).high < 0)
            return false;
    return !self->occluding || !skyline_hides(&self->chosen->hidden, &box);
}

static unsigned facings_toward_eye(const extent *box) {
    unsigned facings = 1 << KARST_FACING_ANY | 1 << KARST_FACING_PLANTS;
    for (int axis = 0; axis < 3; axis++)
        facings |= (unsigned)((box->high[axis] >= 0) | (box->low[axis] <= 0) << 1) << 2 * axis;
    return facings;
}

static void add_piece(const chooser *self, piece found, const extent *box) {
    extent wide = widened(self->view, *box);
    float across = extent_distances(box).low, up = extent_gap(box, 1);
    found.facings &= self->culling ? facings_toward_eye(&wide) : ALL_FACINGS;
    found.distance = sqrtf(across * across + up * up);
    found.depths = extent_along(&wide, self->view->forward);
    ((piece *)self->chosen->pieces.bytes)[self->chosen->count++] = found;
}

static extent locate(const lens *view, karst_tile_pos pos, far_bounds bounds) {
    double cell = 1 << pos.level;
    double x = (double)pos.x * KARST_CHUNK_SIZE, z = (double)pos.z * KARST_CHUNK_SIZE;
    return (extent){
        {(float)((x + bounds.low[0]) * cell - view->eye.x), (float)(bounds.low[1] - view->eye.y),
         (float)((z + bounds.low[2]) * cell - view->eye.z)},
        {(float)((x + bounds.high[0]) * cell - view->eye.x), (float)(bounds.high[1] - view->eye.y),
         (float)((z + bounds.high[2]) * cell - view->eye.z)}};
}

static extent locate_slice(const lens *view, karst_tile_pos pos, int32_t bottom, int32_t top) {
    return locate(
        view, pos,
        (far_bounds){{0, (int16_t)bottom, 0}, {KARST_CHUNK_SIZE, (int16_t)top, KARST_CHUNK_SIZE}});
}

static extent locate_chunk(const lens *view, karst_chunk_pos pos) {
    return locate_slice(view, (karst_tile_pos){0, pos.x, pos.z}, pos.y * KARST_CHUNK_SIZE,
                        (pos.y + 1) * KARST_CHUNK_SIZE);
}

/* One square of a tile that is `plots` of them wide, between two heights above the eye. */
static extent plot_of(const extent *tile, int plots, int index, float bottom, float top) {
    int x = index % plots, z = index / plots;
    float width = (tile->high[0] - tile->low[0]) / (float)plots;
    float west = tile->low[0] + (float)x * width, north = tile->low[2] + (float)z * width;
    return (extent){{west, bottom, north}, {west + width, top, north + width}};
}

static void choose_parts(const chooser *self, const karst_tile *listed, const far_tile *tile) {
    for (int part = 0; part < FAR_PART_COUNT; part++) {
        unsigned facings =
            part < FAR_QUARTERS ? ALL_FACINGS : listed->skirts & 1U << far_skirt_face(part);
        if (!facings || !tile->parts[part].high[1])
            continue;
        extent box = locate(self->view, tile->pos, tile->parts[part]);
        if (may_show(self, &self->outside, &box))
            add_piece(self, (piece){listed, .tile = tile, .part = part, .facings = facings}, &box);
    }
}

static void choose_far_tile(const chooser *self, const karst_tile *listed, const far_tile *tile) {
    extent box = locate_slice(self->view, tile->pos, 0, tile->highest);
    if (!may_show(self, &self->outside, &box))
        return;
    choose_parts(self, listed, tile);
    if (!self->occluding || !tile_is_whole(listed) || tile->pos.level == 0)
        return;
    for (int i = 0; i < FAR_PLOTS * FAR_PLOTS; i++) {
        uint16_t ground = tile->plots[i / FAR_PLOTS][i % FAR_PLOTS];
        float top = box.low[1] + (float)ground - MARGIN_BLOCKS;
        extent plot = plot_of(&box, FAR_PLOTS, i, -INFINITY, top);
        skyline_add(&self->chosen->hidden, &plot);
    }
}

/* The highest unbroken run of solid layers in one plot of a column, whose chunks rise. */
static interval highest_solid(shelf_chunk *const *column, int count, int plot) {
    int32_t bottom = 0, top = 0;
    for (int i = count - 1; i >= 0; i--) {
        uint32_t solid = column[i]->mesh.solid[plot / SOLID_PLOTS][plot % SOLID_PLOTS];
        int32_t ceiling = (column[i]->pos.y + 1) * KARST_CHUNK_SIZE;
        if (!top && !solid)
            continue;
        if (!top) {
            top = bottom = ceiling - __builtin_clz(solid);
            solid <<= __builtin_clz(solid);
        } else if (bottom != ceiling) {
            break;
        }
        bottom -= ~solid ? __builtin_clz(~solid) : KARST_CHUNK_SIZE;
    }
    return (interval){(float)bottom, (float)top};
}

static bool is_unseen(const chooser *self, const shelf_chunk *chunk) {
    const sight *walk = &self->chosen->walk;
    return self->culling && sight_covers(walk, chunk->pos) && chunk->seen_in != walk->number;
}

/* Bit `reach` is set if sight may come to a patch that reaches into the next chunks along the axes
 * whose bits are set in `reach`. */
static unsigned seen_reaches(const chooser *self, const shelf_chunk *chunk) {
    static const unsigned INCLUDING[8] = {0xff, 0xaa, 0xcc, 0x88, 0xf0, 0xa0, 0xc0, 0x80};
    unsigned seen = 0;
    for (int i = 0; i < 8 && seen != INCLUDING[0]; i++) {
        karst_chunk_pos pos = {chunk->pos.x + (i & 1), chunk->pos.y + (i >> 1 & 1),
                               chunk->pos.z + (i >> 2)};
        const shelf_chunk *next = i ? shelf_find(self->chunks, pos) : chunk;
        seen |= next && is_unseen(self, next) ? 0 : INCLUDING[i];
    }
    return seen;
}

static void choose_patches(const chooser *self, const karst_tile *listed, shelf_chunk *chunk,
                           const extent *whole) {
    unsigned seen = seen_reaches(self, chunk);
    for (uint32_t i = 0; seen && i < chunk->ground.count; i++) {
        const karst_ground_patch *patch = &chunk->ground.list[i];
        extent box;
        unsigned reach = 0;
        for (int axis = 0; axis < 3; axis++) {
            box.low[axis] = whole->low[axis] + patch->low[axis];
            box.high[axis] = whole->low[axis] + patch->high[axis];
            reach |= (unsigned)(patch->high[axis] >= KARST_CHUNK_SIZE) << axis;
        }
        if (seen >> reach & 1 && !(self->culling && patch_faces_away(patch, &box)) &&
            may_show(self, &self->whole, &box))
            add_piece(self, (piece){listed, chunk, .patch = patch}, &box);
    }
}

static void choose_chunk(const chooser *self, const karst_tile *listed, shelf_chunk *chunk) {
    bool has_blocks = chunk->place.pages.count && !is_unseen(self, chunk);
    if (!has_blocks && !chunk->ground.count)
        return;
    bool walked = sight_covers(&self->chosen->walk, chunk->pos);
    extent box = locate_chunk(self->view, chunk->pos);
    if (chunk->ground.count)
        choose_patches(self, listed, chunk, &box);
    if (has_blocks && may_show(self, walked ? &self->whole : &self->outside, &box))
        add_piece(self, (piece){listed, chunk, .facings = ALL_FACINGS}, &box);
}

static void choose_column(const chooser *self, const karst_tile *listed) {
    const shelf *chunks = self->chunks;
    int32_t layers = chunks->layer_count ? chunks->layers[chunks->layer_count - 1] + 1 : 0;
    extent box = locate_slice(self->view, listed->pos, 0, layers * KARST_CHUNK_SIZE);
    extent reached = box;
    for (int axis = 0; axis < 3; axis++)
        reached.high[axis] += GROUND_REACH;
    if (!may_show(self, &self->whole, &reached))
        return;
    shelf_chunk *column[SHELF_LAYERS];
    int count = shelf_column(chunks, listed->pos.x, listed->pos.z, column), below = 0;
    while (below < count && column[below]->pos.y < self->view->chunk.y)
        below++;
    for (int i = 0; i < count; i++)
        choose_chunk(self, listed, column[i < count - below ? below + i : count - 1 - i]);
    if (!self->occluding || !tile_is_whole(listed))
        return;
    for (int i = 0; i < SOLID_PLOTS * SOLID_PLOTS; i++) {
        interval run = highest_solid(column, count, i);
        extent plot = plot_of(&box, SOLID_PLOTS, i, box.low[1] + run.low, box.low[1] + run.high);
        skyline_add(&self->chosen->hidden, &plot);
    }
}

static bool is_in_far_ground(const far_shelf *tiles, const render_frame *frame, karst_pos eye) {
    for (const karst_tile *listed = frame->tiles; listed < frame->tiles + frame->tile_count;
         listed++) {
        karst_tile_pos pos = listed->pos;
        int32_t x = eye.x >> pos.level, z = eye.z >> pos.level;
        const far_tile *tile = NULL;
        if (pos.level > 0 && x >> 5 == pos.x && z >> 5 == pos.z &&
            (tile = far_shelf_find(tiles, pos)) && eye.y <= tile->ground[z & 31][x & 31])
            return true;
    }
    return eye.y < 0;
}

bool choice_make_room(choice *chosen, const shelf *chunks, karst_error *error) {
    size_t most = (size_t)chunks->layer_count * (KARST_PATCH_LIMIT + 1) + FAR_PART_COUNT;
    return scratch_reserve(&chosen->pieces, (chosen->count + most) * sizeof(piece), error);
}

bool choice_make(choice *chosen, const shelf *chunks, const far_shelf *tiles,
                 const render_frame *frame, const lens *view, karst_error *error) {
    chosen->count = 0;
    if (!sight_walk(&chosen->walk, chunks, frame, view, error))
        return false;
    skyline_clear(&chosen->hidden);
    chooser self = {
        .chosen = chosen,
        .chunks = chunks,
        .view = view,
        .distance = scene_distance(frame),
        .culling = !frame->no_culling,
        .occluding = !frame->no_culling && !is_in_far_ground(tiles, frame, view->cell),
        .whole = frustum_of(view, (sight_window){-1, -1, 1, 1}),
        .outside = frustum_of(view, chosen->walk.outside),
    };
    for (size_t i = 0; i < frame->tile_count; i++) {
        const karst_tile *listed = &frame->tiles[i];
        const far_tile *tile = far_shelf_find(tiles, listed->pos);
        if (!choice_make_room(chosen, chunks, error))
            return false;
        if (tile)
            choose_far_tile(&self, listed, tile);
        if (listed->pos.level == 0)
            choose_column(&self, listed);
    }
    return true;
}
