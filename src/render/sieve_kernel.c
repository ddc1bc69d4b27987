/* Tests outlines against the picture's nearness, and draws them into it. A shape is tested a little
 * larger than it is and drawn a little smaller, so the driver's rounding can never open a hole. */
#include "render/outlines.h"

/* In pixels. Drivers round corners to the nearest 1/256, and floats err in proportion. */
#define LEAST_MARGIN (1.0F / 400)
#define MARGIN_PER_PIXEL 1e-6F
#define LEAST_DEPTH 0.1F

enum { ALL_LANES = (1 << LANES_32) - 1 };

/* A value that is `at + per_x * x + per_y * y`, that many pixels from the low corner of a box. */
typedef struct slopes {
    f32v at, per_x, per_y;
} slopes;

/* One outline to a lane, on the picture. Pixels' centres have whole coordinates. */
typedef struct shapes {
    f32v x[4], y[4], nearness[4];
    f32v margin, nearest, farthest;
    i32v left, bottom, right, top; /* the box of pixels around it, both ends included */
} shapes;

/* Flat and convex. */
typedef struct polygons {
    slopes edges[4]; /* how far inside each a pixel is */
    slopes nearness;
    f32v doubt; /* how much a step of the margin changes that */
    int corners[4];
    uint32_t thin; /* the lanes that are seen so nearly edge on that rounding may turn them over */
} polygons;

static inline f32v least_of(const f32v four[4]) {
    return f32v_min(f32v_min(four[0], four[1]), f32v_min(four[2], four[3]));
}

static inline f32v most_of(const f32v four[4]) {
    return f32v_max(f32v_max(four[0], four[1]), f32v_max(four[2], four[3]));
}

/* The first and last of `count` pixels whose centres are between two coordinates. */
static inline void pixels_between(f32v low, f32v high, int count, i32v *first, i32v *last) {
    float end = (float)count;
    *first = count - i32v_of(lanes_clamp(end - low, 0, end));
    *last = i32v_of(lanes_clamp(high + 1, 0, end)) - 1;
}

static inline void place(const lens *view, const outlines *found, shapes *placed) {
    for (int n = 0; n < 4; n++) {
        outline_corner corner = found->corners[n];
        placed->nearness[n] = 1 / f32v_max(corner.w, f32v_all(LEAST_DEPTH));
        placed->x[n] = corner.x * placed->nearness[n] + (float)(view->width - 1) / 2;
        placed->y[n] = corner.y * placed->nearness[n] + (float)(view->height - 1) / 2;
    }
    f32v left = least_of(placed->x), right = most_of(placed->x);
    f32v bottom = least_of(placed->y), top = most_of(placed->y);
    f32v reach = right - left + top - bottom + (float)(view->width + view->height);
    f32v margin = placed->margin = LEAST_MARGIN + reach * MARGIN_PER_PIXEL;
    pixels_between(left - margin, right + margin, view->width, &placed->left, &placed->right);
    pixels_between(bottom - margin, top + margin, view->height, &placed->bottom, &placed->top);
    placed->nearest = most_of(placed->nearness);
    placed->farthest = least_of(placed->nearness);
}

/* For outlines that cannot be placed, since they reach behind the eye. */
static inline i32v is_out_of_view(const lens *view, const outlines *found) {
    i32v left = ~(i32v){0}, right = left, below = left, above = left, behind = left;
    for (int n = 0; n < 4; n++) {
        outline_corner corner = found->corners[n];
        f32v side = corner.w * (float)view->width / 2, top = corner.w * (float)view->height / 2;
        left &= corner.x < -side;
        right &= corner.x > side;
        below &= corner.y < -top;
        above &= corner.y > top;
        behind &= corner.w < 0;
    }
    return left | right | below | above | behind;
}

static inline int32_t strip_of(int32_t x) {
    return x & -LANES_32;
}

/* The row of the strip that begins at `x`, at the bottom of a lane's box. */
static inline float *lowest_row(const sieve_pass *pass, const shapes *placed, int lane, int32_t x) {
    return pass->nearness + (ptrdiff_t)x * pass->rules.view->height +
           (ptrdiff_t)placed->bottom[lane] * LANES_32;
}

static inline i32v within_box(const shapes *placed, int lane, int32_t x) {
    i32v columns = x + lanes_counting();
    return (columns >= placed->left[lane]) & (columns <= placed->right[lane]);
}

/* Whether a lane's box would show, if it were all at its nearest. Most fail this quick test. */
static inline bool box_shows(const sieve_pass *pass, const shapes *placed, int lane) {
    float nearest = placed->nearest[lane] + pass->slack;
    int32_t rows = placed->top[lane] - placed->bottom[lane] + 1;
    for (int32_t x = strip_of(placed->left[lane]); x <= placed->right[lane]; x += LANES_32) {
        const float *pixels = lowest_row(pass, placed, lane, x);
        f32v own = lanes_where(within_box(placed, lane, x), f32v_all(nearest));
        for (int32_t row = 0; row < rows; row++, pixels += LANES_32)
            if (i32v_signs(own > f32v_load(pixels)))
                return true;
    }
    return false;
}

static inline slopes slopes_through(const shapes *placed, int n, f32v at, f32v per_x, f32v per_y) {
    f32v x = f32v_of(placed->left) - placed->x[n], y = f32v_of(placed->bottom) - placed->y[n];
    return (slopes){at + per_x * x + per_y * y, per_x, per_y};
}

static inline slopes edge_between(const shapes *placed, int from, int to) {
    f32v per_x = placed->y[from] - placed->y[to], per_y = placed->x[to] - placed->x[from];
    f32v scale = 1 / (f32v_abs(per_x) + f32v_abs(per_y) + 1e-12F);
    return slopes_through(placed, from, f32v_all(0), per_x * scale, per_y * scale);
}

/* Of corners 0, a, b and c, where c is 0 again in a triangle. Returns the lanes that may face the
 * eye. */
static inline uint32_t make_polygons(const shapes *placed, int a, int b, int c, polygons *made) {
    memcpy(made->corners, (int[4]){0, a, b, c}, sizeof made->corners);
    made->edges[0] = edge_between(placed, 0, a);
    made->edges[1] = edge_between(placed, a, b);
    made->edges[2] = edge_between(placed, b, c);
    if (c)
        made->edges[3] = edge_between(placed, c, 0);
    f32v ax = placed->x[a] - placed->x[0], ay = placed->y[a] - placed->y[0];
    f32v bx = placed->x[b] - placed->x[0], by = placed->y[b] - placed->y[0];
    f32v to_a = placed->nearness[a] - placed->nearness[0];
    f32v to_b = placed->nearness[b] - placed->nearness[0];
    f32v area = ax * by - ay * bx, scale = 1 / f32v_max(area, f32v_all(1e-6F));
    made->nearness = slopes_through(placed, 0, placed->nearness[0], (to_a * by - to_b * ay) * scale,
                                    (to_b * ax - to_a * bx) * scale);
    made->doubt =
        2 * placed->margin * (f32v_abs(made->nearness.per_x) + f32v_abs(made->nearness.per_y));
    f32v rim = f32v_abs(ax) + f32v_abs(ay) + f32v_abs(bx) + f32v_abs(by);
    made->thin = i32v_signs(f32v_abs(area) < 2 * rim * placed->margin);
    return i32v_signs((area > -2 * rim * placed->margin) & (rim > 0));
}

static inline f32v along_row(const slopes *value, int lane, f32v x) {
    return value->at[lane] + value->per_x[lane] * x;
}

static inline float at_pixel(const slopes *value, int lane, int32_t across, int32_t row) {
    return value->at[lane] + value->per_x[lane] * (float)across + value->per_y[lane] * (float)row;
}

/* For a pixel on the rim of a triangle. Near a corner, more than two could share it. */
static __attribute__((noinline, cold)) void close_seam(const sieve_pass *pass, const shapes *placed,
                                                       const polygons *drawn, int lane, int32_t x,
                                                       int32_t row, float nearness) {
    int near_edges = 0, edge = 0;
    for (int i = 0; i < 3; i++)
        if (at_pixel(&drawn->edges[i], lane, x - placed->left[lane], row) <
            4 * placed->margin[lane]) {
            near_edges++;
            edge = i;
        }
    if (near_edges != 1)
        return;
    int from = drawn->corners[edge], to = drawn->corners[edge + 1];
    seam side = {x,
                 placed->bottom[lane] + row,
                 {placed->x[from][lane], placed->y[from][lane]},
                 {placed->x[to][lane], placed->y[to][lane]},
                 nearness};
    float *pixel =
        lowest_row(pass, placed, lane, strip_of(x)) + (ptrdiff_t)row * LANES_32 + x % LANES_32;
    *pixel = max_f32(*pixel, seams_add(pass->open_seams, side));
}

/* Whether a lane's polygon shows on some pixel. Unless it is `hiding`, the first one will do. */
SPECIALISED bool cover(const sieve_pass *pass, const shapes *placed, const polygons *drawn,
                       int sides, int lane, bool hiding) {
    float margin = placed->margin[lane], doubt = drawn->doubt[lane];
    float most_doubt = doubt + pass->slack;
    f32v farthest = f32v_all(placed->farthest[lane]);
    int32_t rows = placed->top[lane] - placed->bottom[lane] + 1;
    i32v shown = {0};
    for (int32_t x = strip_of(placed->left[lane]); x <= placed->right[lane]; x += LANES_32) {
        float *pixels = lowest_row(pass, placed, lane, x);
        f32v nearest =
            lanes_where(within_box(placed, lane, x), f32v_all(placed->nearest[lane] + pass->slack));
        f32v across = f32v_of(x - placed->left[lane] + lanes_counting());
        f32v edges[4], plane = along_row(&drawn->nearness, lane, across), y = {0};
        for (int i = 0; i < sides; i++)
            edges[i] = along_row(&drawn->edges[i], lane, across);
        for (int32_t row = 0; row < rows; row++, pixels += LANES_32, y += 1) {
            f32v inside = edges[0] + drawn->edges[0].per_y[lane] * y, before = f32v_load(pixels);
            for (int i = 1; i < sides; i++)
                inside = f32v_min(inside, edges[i] + drawn->edges[i].per_y[lane] * y);
            f32v own = plane + drawn->nearness.per_y[lane] * y;
            shown |= (inside > -margin) & (f32v_min(own + most_doubt, nearest) > before);
            if (!hiding) {
                if (i32v_signs(shown))
                    return true;
                continue;
            }
            own = f32v_max(own - doubt, farthest);
            f32v_store(pixels, f32v_max(before, lanes_where(inside > margin, own)));
            if (sides == 3)
                for (uint32_t rim = i32v_signs((f32v_abs(inside) <= margin) & (own > before));
                     __builtin_expect(rim, 0); rim &= rim - 1)
                    close_seam(pass, placed, drawn, lane, x + __builtin_ctz(rim), row,
                               own[__builtin_ctz(rim)]);
        }
    }
    return i32v_signs(shown) != 0;
}

/* Returns those of the lanes that show. */
SPECIALISED uint32_t cover_all(const sieve_pass *pass, const shapes *placed, const polygons *drawn,
                               int sides, uint32_t lanes, uint32_t hiding) {
    uint32_t shown = 0;
    for (; lanes; lanes &= lanes - 1) {
        int lane = __builtin_ctz(lanes);
        bool shows = hiding >> lane & 1 ? cover(pass, placed, drawn, sides, lane, true)
                                        : cover(pass, placed, drawn, sides, lane, false);
        shown |= (uint32_t)shows << lane;
    }
    return shown;
}

static uint32_t sift_placed(const sieve_pass *pass, const shapes *placed, uint32_t lanes,
                            uint32_t hiding) {
    uint32_t likely = 0;
    for (; lanes; lanes &= lanes - 1)
        likely |= (uint32_t)box_shows(pass, placed, __builtin_ctz(lanes)) << __builtin_ctz(lanes);
    if (!likely)
        return 0;
    polygons drawn;
    if (!batch_is_smooth(pass->kind)) {
        likely &= make_polygons(placed, 1, 2, 3, &drawn);
        /* The edges of a thin quad may cross, and then they bound nothing. */
        return (likely & drawn.thin) |
               cover_all(pass, placed, &drawn, 4, likely & ~drawn.thin, hiding);
    }
    uint32_t shown =
        cover_all(pass, placed, &drawn, 3, likely & make_polygons(placed, 1, 2, 0, &drawn), hiding);
    likely &= ~shown | hiding;
    return shown | cover_all(pass, placed, &drawn, 3,
                             likely & make_polygons(placed, 2, 3, 0, &drawn), hiding);
}

/* Returns those of the lanes that may show. */
static inline uint32_t sift_lanes(const sieve_pass *pass, const outlines *found, uint32_t lanes) {
    shapes placed;
    place(pass->rules.view, found, &placed);
    uint32_t shown = lanes & i32v_signs(found->unknown);
    uint32_t close = lanes & i32v_signs(placed.nearest >= 1 / LEAST_DEPTH);
    if (close)
        shown |= close & ~i32v_signs(is_out_of_view(pass->rules.view, found));
    i32v in_view = (placed.left <= placed.right) & (placed.bottom <= placed.top) &
                   ((placed.farthest - pass->slack) * pass->depths.low < 1) &
                   ((placed.nearest + pass->slack) * pass->depths.high > 1);
    return shown | sift_placed(pass, &placed, lanes & ~(shown | close) & i32v_signs(in_view),
                               pass->hiding ? i32v_signs(found->solid) : 0);
}

size_t KERNEL(sift_quads)(const sieve_pass *pass, const uint32_t *quads, size_t count,
                          uint32_t *kept) {
    size_t kept_count = 0;
    for (size_t first = 0; first < count; first += LANES_32) {
        uint32_t lanes = ALL_LANES;
        u32v some = quads[first] + (u32v){0};
        if (count - first >= LANES_32) {
            some = u32v_load(quads + first);
        } else {
            lanes = (1U << (count - first)) - 1;
            for (size_t lane = 1; lane < count - first; lane++)
                some[lane] = quads[first + lane];
        }
        outlines found;
        KERNEL(outline_quads)(pass, some, &found);
        for (lanes = sift_lanes(pass, &found, lanes); lanes; lanes &= lanes - 1) {
            int lane = __builtin_ctz(lanes);
            for (int n = 0; pass->vertices && n < 4; n++)
                pass->vertices[kept_count].corners[n] = found.vertices[n][lane];
            kept[kept_count++] = some[lane];
        }
    }
    return kept_count;
}
