/* Meshes a sector in four passes, so that only the first touches every sample: signs into rows of
 * bits, the cells and edges that the surface crosses into lists, vertices, and triangles. */
#include "mesh/lanes.h"
#include "mesh/tetra.h"

#include <float.h>

enum { LAST = POINT_SPAN - 1 };

typedef struct grid {
    const float *first; /* the lowest sample, which may be a border's */
    uint32_t border, span;
} grid;

static void find_inside(karst_smoother *work, grid samples) {
    size_t span = samples.span, border = samples.border;
    for (size_t y = 0; y < POINT_SPAN; y++) {
        const float *row = samples.first + ((y + border) * span + border) * span + border;
        for (size_t z = 0; z < POINT_SPAN; z++, row += span) {
            uint32_t bits = 0;
            for (int x = 0; x < LAST; x += LANES_32)
                bits |= i32v_signs(f32v_load(row + x) < 0) << x;
            work->inside[y][z] = bits | (uint64_t)(row[LAST] < 0) * 3 << LAST;
        }
        work->inside[y][POINT_SPAN] = work->inside[y][LAST];
    }
    memcpy(work->inside[POINT_SPAN], work->inside[LAST], sizeof *work->inside);
}

typedef struct crossings {
    uint32_t cells, edges;
} crossings;

/* The points on the far sides count as cells with no thickness, which own edges but no triangles.
 */
static inline void list_row(karst_smoother *work, uint32_t y, uint32_t z, crossings *count) {
    uint64_t a = work->inside[y][z], b = work->inside[y][z + 1];
    uint64_t c = work->inside[y + 1][z], d = work->inside[y + 1][z + 1];
    uint64_t any = a | b | c | d, all = a & b & c & d;
    uint64_t crossed = (any | any >> 1) & ~(all & all >> 1) & ((UINT64_C(1) << POINT_SPAN) - 1);
    for (; crossed; crossed &= crossed - 1) {
        uint32_t x = (uint32_t)__builtin_ctzll(crossed);
        uint32_t inside =
            (uint32_t)((a >> x & 3) | (b >> x & 3) << 2 | (c >> x & 3) << 4 | (d >> x & 3) << 6);
        const tetra_case *found = &work->cases[inside];
        uint32_t point = (y * POINT_SPAN + z) * POINT_SPAN + x;
        slot_row numbers = work->slots[found->owned].ranks + count->edges;
        slot_row edges = work->slots[found->owned].directions | (x | z << 8 | y << 16);
        memcpy(&work->numbers[(size_t)point * TETRA_SLOTS], &numbers, sizeof numbers);
        memcpy(&work->edges[count->edges], &edges, sizeof edges);
        count->edges += found->owned_count;
        work->cells[count->cells] = point << 8 | inside;
        count->cells += (x | y | z) < LAST;
    }
}

static crossings list_crossings(karst_smoother *work) {
    crossings count = {0};
    for (uint32_t y = 0; y < POINT_SPAN; y++)
        for (uint32_t z = 0; z < POINT_SPAN; z++)
            list_row(work, y, z, &count);
    return count;
}

static inline f32v sample(grid samples, u32v offsets) {
    return (f32v)u32v_gather_at(samples.first, (i32v)offsets);
}

/* Twice the slope along one axis. With no border it is one-sided at the sector's sides. */
static inline f32v slope(grid samples, u32v offsets, u32v place, uint32_t stride) {
    i32v first = place + samples.border == 0, last = place == LAST + samples.border;
    f32v rise = sample(samples, offsets + (stride & ~(u32v)last)) -
                sample(samples, offsets - (stride & ~(u32v)first));
    return f32v_choose(first | last, rise + rise, rise);
}

/* Central differences can point the wrong way at a sheet one sample thick, and nowhere at all
 * among infinities. The edge's own ends always tell which way is out. */
static inline void mend_gradient(f32v gradient[3], const i32v along[3], f32v from, f32v to) {
    const f32v zero = {0};
    f32v rise = to - from, outward = f32v_choose(from < 0, zero + 1, zero - 1);
    f32v agreement = zero, sum = zero;
    for (int axis = 0; axis < 3; axis++)
        agreement += f32v_choose(along[axis], gradient[axis] * outward, zero);
    for (int axis = 0; axis < 3; axis++) {
        gradient[axis] = f32v_choose(along[axis] & ~(agreement > 0), rise + rise, gradient[axis]);
        sum += f32v_abs(gradient[axis]);
    }
    i32v usable = (sum >= FLT_MIN) & (sum <= FLT_MAX);
    for (int axis = 0; axis < 3; axis++)
        gradient[axis] =
            f32v_choose(usable, gradient[axis], f32v_choose(along[axis], outward, zero));
}

/* Axes are in the order x, z, y. */
static inline void make_vertices(grid samples, u32v edges, karst_smooth_vertex *vertices) {
    const uint32_t strides[3] = {4, 4 * samples.span, 4 * samples.span * samples.span};
    u32v place[3], lower = {0}, reach = {0};
    i32v along[3];
    for (int axis = 0; axis < 3; axis++) {
        place[axis] = edges >> 8 * axis & 255;
        along[axis] = (edges >> (24 + axis) & 1) != 0;
        lower += (place[axis] + samples.border) * strides[axis];
        reach += (u32v)along[axis] & strides[axis];
    }
    f32v from = sample(samples, lower), to = sample(samples, lower + reach), gradient[3];
    i32v steps = crossing_steps(from, to);
    f32v share = __builtin_convertvector(steps, f32v) * (1.0F / KARST_SMOOTH_STEPS);
    for (int axis = 0; axis < 3; axis++) {
        f32v start = slope(samples, lower, place[axis], strides[axis]);
        f32v end = slope(samples, lower + reach, place[axis] - (u32v)along[axis], strides[axis]);
        gradient[axis] = start + (end - start) * share;
        place[axis] = place[axis] * KARST_SMOOTH_STEPS + (u32v)(steps & along[axis]);
    }
    mend_gradient(gradient, along, from, to);
    u32v normals = normal_pack(gradient[0], gradient[2], gradient[1]);
    uint64_t heads[LANES_32];
    u32v_store_pairs(heads, place[0] | place[2] << 16, place[1] | normals << 16);
    for (int lane = 0; lane < LANES_32; lane++) {
        memcpy(&vertices[lane], &heads[lane], sizeof *heads);
        vertices[lane].material = vertices[lane].light = 0;
    }
}

/* Nearly every cell has four triangles or fewer, and to write four always saves a branch. */
static uint32_t make_triangles(karst_smoother *work, uint32_t cell_count) {
    enum { USUAL_INDICES = 12 };
    uint32_t *indices = work->indices;
    for (uint32_t cell = 0; cell < cell_count; cell++) {
        const tetra_case *found = &work->cases[work->cells[cell] & 255];
        const uint32_t *numbers = &work->numbers[(size_t)(work->cells[cell] >> 8) * TETRA_SLOTS];
        for (int i = 0; i < USUAL_INDICES; i++)
            indices[i] = numbers[found->numbers_at[i]];
        for (int i = USUAL_INDICES; i < found->index_count; i++)
            indices[i] = numbers[found->numbers_at[i]];
        indices += found->index_count;
    }
    return (uint32_t)(indices - work->indices) / 3;
}

karst_smooth_mesh KERNEL(tetra_mesh)(karst_smoother *work, karst_sector sector) {
    grid samples = {sector.densities, sector.bordered, POINT_SPAN + 2U * sector.bordered};
    find_inside(work, samples);
    crossings count = list_crossings(work);
    u32v_store(&work->edges[count.edges], (u32v){0});
    for (uint32_t i = 0; i < count.edges; i += LANES_32)
        make_vertices(samples, u32v_load(&work->edges[i]), &work->vertices[i]);
    return (karst_smooth_mesh){count.edges, make_triangles(work, count.cells), work->vertices,
                               work->indices};
}
