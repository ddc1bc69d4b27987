/* Each function here follows the one in a shader that its comment names. */
#include "render/outlines.h"

#include <stddef.h>

#define OVERLAP 0.15F        /* quads.glsl */
#define SKIRT_SETBACK 1.003F /* far.glsl */
#define FLUID_DROP (KARST_FLUID_DROP / 16.0F)
/* A ball this large, half a block under the middle of its cell, holds a plant however it sinks. */
#define MODEL_RADIUS 1.23F

typedef struct points {
    f32v x, y, z;
} points;

/* What is known of a quad before it is decoded. */
typedef struct fetched {
    u32v number, low, high, page;
    points owner; /* its corner, from that of the eye's chunk */
} fetched;

/* A rectangle of faces. */
typedef struct rectangle {
    points cell, normal;
    f32v width, height;
    i32v on_x, on_y, mirrored;
} rectangle;

static inline u32v fetch_word(const sieve_pass *pass, u32v texels, size_t word) {
    return lanes_gather(pass->rules.store->quads_copy, sizeof(karst_quad), texels, word);
}

static inline u32v fetch_owner(const sieve_pass *pass, const fetched *quad, size_t offset) {
    return lanes_gather(pass->rules.store->owners_copy, sizeof(arena_owner), quad->page,
                        offset / sizeof(uint32_t));
}

#define OWNER(field) fetch_owner(pass, quad, offsetof(arena_owner, field))

/* owner_corner() */
static inline points owner_corner(const sieve_pass *pass, const fetched *quad) {
    karst_chunk_pos eye = pass->rules.view->chunk;
    u32v xz = OWNER(chunk_xz);
    i32v x = (i32v)((xz - (uint32_t)eye.x) << 16) >> 16;
    i32v z = (i32v)(((xz >> 16) - (uint32_t)eye.z) << 16) >> 16;
    i32v y = lanes_bits(OWNER(chunk_y_wide_count), 0, ARENA_CHUNK_Y_BITS) - eye.y;
    return (points){f32v_of(x) * (float)KARST_CHUNK_SIZE, f32v_of(y) * (float)KARST_CHUNK_SIZE,
                    f32v_of(z) * (float)KARST_CHUNK_SIZE};
}

static inline f32v cell_size(i32v level) {
    return (f32v)((level + 127) << 23);
}

static inline points from_eye(const lens *view, const fetched *quad, points local) {
    return (points){quad->owner.x + local.x - view->in_chunk[0],
                    quad->owner.y + local.y - view->in_chunk[1],
                    quad->owner.z + local.z - view->in_chunk[2]};
}

static inline points moved(points from, points step, f32v times) {
    return (points){from.x + step.x * times, from.y + step.y * times, from.z + step.z * times};
}

static inline points scaled(points at, f32v times) {
    return (points){at.x * times, at.y * times, at.z * times};
}

static inline f32v dot(points a, points b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline f32v along(points at, const float direction[3]) {
    return at.x * direction[0] + at.y * direction[1] + at.z * direction[2];
}

static inline outline_corner project(const lens *view, points at) {
    float pixels = 1 / view->pixel_size;
    return (outline_corner){along(at, view->right) * pixels, along(at, view->up) * pixels,
                            along(at, view->forward)};
}

/* project_grown() */
static inline outline_corner project_grown(const lens *view, points at, points outward,
                                           f32v pixels) {
    return project(view, moved(at, outward, pixels * along(at, view->forward) * view->pixel_size));
}

static inline rectangle rectangle_of(i32v face, i32v x, i32v y, i32v z, i32v width, i32v height) {
    i32v on_x = face >> 1 == 0, on_y = face >> 1 == 1;
    f32v side = f32v_of((face & 1) * 2 - 1);
    return (rectangle){
        {f32v_of(x), f32v_of(y), f32v_of(z)},
        {lanes_where(on_x, side), lanes_where(on_y, side), lanes_where(~(on_x | on_y), side)},
        f32v_of(width + 1),
        f32v_of(height + 1),
        on_x,
        on_y,
        (face == KARST_FACE_EAST) | (face == KARST_FACE_UP) | (face == KARST_FACE_NORTH),
    };
}

static inline points across(const rectangle *faces, f32v u, f32v v) {
    return (points){lanes_where(~faces->on_x, u), lanes_where(~faces->on_y, v),
                    lanes_where(faces->on_x, u) + lanes_where(faces->on_y, v)};
}

/* karst_span() */
static inline points span(const rectangle *faces, int n, points *outward) {
    f32v first = f32v_all((float)((n ^ n >> 1) & 1)), second = f32v_all((float)(n >> 1));
    f32v u = f32v_choose(faces->mirrored, second, first);
    f32v v = f32v_choose(faces->mirrored, first, second);
    *outward = across(faces, u * 2 - 1, v * 2 - 1);
    points reach = across(faces, u * faces->width, v * faces->height);
    return (points){faces->cell.x + f32v_max(faces->normal.x, reach.x),
                    faces->cell.y + f32v_max(faces->normal.y, reach.y),
                    faces->cell.z + f32v_max(faces->normal.z, reach.z)};
}

static inline outline_corner choose_corner(i32v condition, outline_corner yes, outline_corner no) {
    return (outline_corner){f32v_choose(condition, yes.x, no.x),
                            f32v_choose(condition, yes.y, no.y),
                            f32v_choose(condition, yes.w, no.w)};
}

/* Gives models a square that faces the eye, in front of all that their cell could hold. */
static inline void bound_models(const lens *view, const fetched *quad, points cell, i32v modelled,
                                outlines *found) {
    f32v lift = f32v_of((i32v)(quad->low << 12) >> 27) / 16;
    points local = {cell.x + 0.5F, cell.y + lift, cell.z + 0.5F};
    outline_corner middle = project(view, from_eye(view, quad, local));
    f32v front = middle.w - MODEL_RADIUS, depth = f32v_max(middle.w, f32v_all(MODEL_RADIUS));
    f32v x = middle.x / depth, y = middle.y / depth;
    float focus = 1 / (view->pixel_size * view->pixel_size);
    f32v across_x = f32v_sqrt(focus + x * x) * MODEL_RADIUS;
    f32v across_y = f32v_sqrt(focus + y * y) * MODEL_RADIUS;
    for (int n = 0; n < 4; n++) {
        f32v right = (n ^ n >> 1) & 1 ? across_x : -across_x, up = n >> 1 ? across_y : -across_y;
        outline_corner bound = {x * front + right, y * front + up, front};
        found->corners[n] = choose_corner(modelled, bound, found->corners[n]);
    }
    found->unknown |= modelled & (f32v_abs(middle.w) < 2 * MODEL_RADIUS);
}

/* As in karst_wide_quad, and 0 for those that are not wide. */
static inline i32v shape_of(const sieve_pass *pass, const fetched *quad, i32v wide) {
    if (!i32v_signs(wide))
        return (i32v){0};
    u32v tail = quad->number + (OWNER(chunk_y_wide_count) >> ARENA_CHUNK_Y_BITS & (u32v)wide);
    return wide & lanes_bits(fetch_word(pass, tail, 1), 16, 16);
}

/* karst_widen_face() */
static inline i32v shape_of_still_fluid(const rectangle *faces) {
    return ((~faces->on_y & 0x1100) | ((faces->normal.y > 0) & 0x1111)) * KARST_FLUID_DROP;
}

/* Water shows from behind too. */
static inline void turn_to_eye(i32v away, outlines *found) {
    outline_corner second = found->corners[1], last = found->corners[3];
    found->corners[1] = choose_corner(away, last, second);
    found->corners[3] = choose_corner(away, second, last);
}

/* blocks.glsl */
static void outline_blocks(const sieve_pass *pass, const fetched *quad, outlines *found) {
    const lens *view = pass->rules.view;
    rectangle faces = rectangle_of(lanes_bits(quad->high, 5, 3), lanes_bits(quad->low, 0, 5),
                                   lanes_bits(quad->low, 10, 5), lanes_bits(quad->low, 5, 5),
                                   lanes_bits(quad->low, 15, 5), lanes_bits(quad->high, 0, 5));
    i32v lowered = (i32v)quad->low >> 31, wide = quad->number >= OWNER(wide_first);
    f32v nearest = f32v_all(INFINITY);
    for (int n = 0; n < 4; n++) {
        points outward, at = span(&faces, n, &outward);
        at.y -= lanes_where(lowered & (outward.y + faces.normal.y > 0), f32v_all(FLUID_DROP));
        found->corners[n] =
            project_grown(view, from_eye(view, quad, at), outward, f32v_all(OVERLAP));
        nearest = f32v_min(nearest, found->corners[n].w);
    }
    if (pass->kind == BATCH_BLENDED)
        turn_to_eye(dot(from_eye(view, quad, span(&faces, 0, &(points){0})), faces.normal) > 0,
                    found);
    i32v shape = shape_of(pass, quad, wide);
    i32v modelled =
        ~lowered & ((shape != 0) | (lanes_bits(quad->high, 5, 3) == KARST_SKY_LIT_MODEL));
    found->unknown = lowered & wide & (shape != shape_of_still_fluid(&faces));
    found->solid = ~(found->unknown | modelled);
    if (i32v_signs(modelled))
        bound_models(view, quad, faces.cell, modelled, found);
    if (pass->kind != BATCH_CUTOUT)
        return;
    u32v material = (u32v)lanes_bits(quad->low, 20, 11);
    f32v pixels = (f32v)lanes_gather(pass->rules.solid_pixels, sizeof(float), material, 0);
    found->solid &= nearest * pixels > 1 / view->pixel_size;
}

/* How far a post's side is set in, in cells. `detail` begins with its two insets on that axis. */
static inline f32v inset(i32v detail, f32v side) {
    return f32v_choose(side > 0, f32v_of(detail >> 2 & 3), f32v_of(detail & 3)) * side / 4;
}

/* far_quads.glsl, and karst_far_quad_corner() */
static void outline_far_quads(const sieve_pass *pass, const fetched *quad, outlines *found) {
    const lens *view = pass->rules.view;
    rectangle faces = rectangle_of(lanes_bits(quad->low, 26, 3), lanes_bits(quad->low, 0, 5),
                                   lanes_bits(quad->high, 0, 14), lanes_bits(quad->low, 5, 5),
                                   lanes_bits(quad->low, 10, 5), lanes_bits(quad->high, 14, 10));
    i32v level = lanes_bits(OWNER(level_patch), 0, 4), kind = lanes_bits(quad->low, 29, 2);
    i32v insets = lanes_bits(quad->high, 24, 8) & (kind == KARST_FAR_POST);
    f32v setback =
        f32v_choose(quad->number >= OWNER(wide_first), f32v_all(SKIRT_SETBACK), f32v_all(1));
    for (int n = 0; n < 4; n++) {
        points outward, at = span(&faces, n, &outward);
        points side = moved(outward, faces.normal, f32v_all(1));
        at.x = (at.x - inset(insets, side.x)) * cell_size(level);
        at.z = (at.z - inset(insets >> 4, side.z)) * cell_size(level);
        i32v sunk = (level > 0) | ((kind == KARST_FAR_FLUID) & (side.y > 0));
        at.y -= lanes_where(sunk, f32v_all(FLUID_DROP));
        at = from_eye(view, quad, at);
        f32v edge_on = f32v_sqrt(dot(at, at)) / f32v_abs(dot(at, faces.normal));
        outward.y = f32v_min(outward.y, f32v_all(0));
        found->corners[n] = project_grown(view, scaled(at, setback), outward,
                                          lanes_clamp(0.015F * edge_on, OVERLAP, 1));
    }
}

/* ground.glsl */
static void outline_ground(const sieve_pass *pass, const fetched *quad, outlines *found) {
    const i32v steps[4] = {
        {0}, (i32v)quad->low >> 18, (i32v)(quad->high << 18) >> 18, (i32v)(quad->high << 4) >> 18};
    u32v first_word = OWNER(wide_first) * 2;
    const void *words = pass->rules.store->quads_copy;
    for (int n = 0; n < 4; n++) {
        u32v word = first_word + (u32v)(lanes_bits(quad->low, 0, 18) + steps[n]) * 3;
        found->vertices[n] = word;
        u32v xz = lanes_gather(words, sizeof(uint32_t), word, 0);
        u32v y = lanes_gather(words, sizeof(uint32_t), word, 1);
        points at = {f32v_of(lanes_bits(xz, 0, 14)), f32v_of(lanes_bits(y, 0, 14)),
                     f32v_of(lanes_bits(xz, 14, 14))};
        at = from_eye(pass->rules.view, quad, scaled(at, f32v_all(1.0F / KARST_GROUND_STEPS)));
        found->corners[n] = project(pass->rules.view, at);
    }
}

/* far_land.glsl, and karst_far_land_corner() */
static void outline_far_land(const sieve_pass *pass, const fetched *quad, outlines *found) {
    f32v cell = cell_size(lanes_bits(OWNER(level_patch), 0, 4)), half = f32v_all(0.5F);
    for (int n = 0; n < 4; n++) {
        u32v texel =
            quad->number + (u32v)lanes_bits(n < 2 ? quad->low : quad->high, n % 2 * 16, 16);
        found->vertices[n] = texel;
        u32v low = fetch_word(pass, texel, 0);
        i32v skirt = lanes_bits(fetch_word(pass, texel, 1), 12, 1) != 0;
        i32v x = lanes_bits(low, 0, 6), z = lanes_bits(low, 6, 6);
        i32v dry = low >> 30 != KARST_FAR_FLUID;
        points at = {f32v_of(x) * cell + lanes_where(dry | (x > 0), half),
                     f32v_of(lanes_bits(low, 12, 18)) / (float)KARST_FAR_STEPS,
                     f32v_of(z) * cell + lanes_where(dry | (z > 0), half)};
        f32v setback = f32v_choose(skirt, f32v_all(SKIRT_SETBACK), f32v_all(1));
        found->corners[n] =
            project(pass->rules.view, scaled(from_eye(pass->rules.view, quad, at), setback));
    }
}

void KERNEL(outline_quads)(const sieve_pass *pass, u32v quads, outlines *found) {
    fetched quad = {quads, fetch_word(pass, quads, 0), fetch_word(pass, quads, 1),
                    .page = quads / ARENA_PAGE_QUADS};
    quad.owner = owner_corner(pass, &quad);
    found->unknown = (i32v){0};
    found->solid = ~found->unknown;
    if (pass->kind == BATCH_FAR)
        outline_far_quads(pass, &quad, found);
    else if (pass->kind == BATCH_FAR_LAND)
        outline_far_land(pass, &quad, found);
    else if (batch_is_ground(pass->kind))
        outline_ground(pass, &quad, found);
    else
        outline_blocks(pass, &quad, found);
}
