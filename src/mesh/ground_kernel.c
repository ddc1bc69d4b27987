/* The material, light and occlusion of smooth ground, for a vector of vertices at a time. All three
 * follow from what both sectors know about a vertex that they share, so there are no seams. */
#include "mesh/ground.h"
#include "mesh/kernels.h"

#include <stddef.h>

enum { LAST_SAMPLE = CHUNK_SIZE, PROBES = 4 };

/* Steeper ground wears its block's underside: dirt for grass. This is the normal's y. */
#define STEEPEST_TOP 0.3F
/* In blocks: how far out light is read, and how far out and aside occlusion is. */
#define LIGHT_OUT 0.5F
#define PROBE_OUT 1.2F
#define PROBE_ASIDE 0.95F

typedef struct points {
    i32v position[AXIS_COUNT]; /* these two as in a karst_smooth_vertex */
    u32v packed_normal;
    f32v at[AXIS_COUNT], normal[AXIS_COUNT]; /* in samples, which are the centres of cells */
    i32v on_seam[AXIS_COUNT], inside[AXIS_COUNT], outside[AXIS_COUNT];
} points;

static void gather_bulk(const neighbourhood *around, ground_work *ground) {
    for (int y = -BULK_MARGIN; y < CHUNK_SIZE + BULK_MARGIN; y++) {
        for (int z = -BULK_MARGIN; z < CHUNK_SIZE + BULK_MARGIN; z++) {
            int row = (y & CHUNK_MASK) * CHUNK_SIZE + (z & CHUNK_MASK);
            uint64_t rows[3];
            for (int dx = -1; dx <= 1; dx++)
                rows[dx + 1] = neighbour_chunk(around, dx, y >> CHUNK_SHIFT, z >> CHUNK_SHIFT)
                                   ->opaque->rows[row];
            ground->bulk[y + BULK_MARGIN][z + BULK_MARGIN] = rows[0] >> (CHUNK_SIZE - BULK_MARGIN) |
                                                             rows[1] << BULK_MARGIN |
                                                             rows[2] << (CHUNK_SIZE + BULK_MARGIN);
        }
    }
}

/* As karst_smooth_normal(). */
static inline void unpack_normals(u32v packed, f32v normal[AXIS_COUNT]) {
    f32v x = f32v_of((i32v)(packed << 24) >> 24), z = f32v_of((i32v)(packed << 16) >> 24);
    f32v y = 127 - f32v_abs(x) - f32v_abs(z), folded = f32v_min(y, f32v_all(0));
    x += f32v_choose(x < 0, -folded, folded);
    z += f32v_choose(z < 0, -folded, folded);
    f32v scale = 1 / f32v_sqrt(x * x + y * y + z * z);
    normal[AXIS_X] = x * scale;
    normal[AXIS_Y] = y * scale;
    normal[AXIS_Z] = z * scale;
}

/* Lanes past the last vertex repeat the first. */
static inline points points_of(const ground_work *ground, const karst_smooth_vertex *vertices,
                               uint32_t count) {
    u32v offsets =
        (u32v_lane_numbers() & (u32v)(u32v_lane_numbers() < count)) * (uint32_t)sizeof *vertices;
    u32v xy = u32v_gather_at(vertices, (i32v)offsets),
         rest = u32v_gather_at(vertices, (i32v)offsets + 4);
    points made = {.position = {(i32v)(xy & 0xffff), (i32v)(xy >> 16), (i32v)(rest & 0xffff)},
                   .packed_normal = rest >> 16};
    unpack_normals(made.packed_normal, made.normal);
    i32v low[AXIS_COUNT];
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        low[axis] = made.position[axis] / KARST_SMOOTH_STEPS;
    i32v sample = (low[AXIS_Y] * SECTOR_SPAN + low[AXIS_Z]) * SECTOR_SPAN + low[AXIS_X];
    i32v low_inside = (f32v)u32v_gather_at(&ground->densities.at[1][1][1], sample * 4) < 0;
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        i32v between = made.position[axis] % KARST_SMOOTH_STEPS != 0;
        made.at[axis] = f32v_of(made.position[axis]) / KARST_SMOOTH_STEPS;
        made.on_seam[axis] = made.position[axis] % (LAST_SAMPLE * KARST_SMOOTH_STEPS) == 0;
        made.inside[axis] = low[axis] - (between & ~low_inside);
        made.outside[axis] = low[axis] - (between & low_inside);
    }
    return made;
}

/* Cubes of eight cells, each given by its lowest cell and a place within it. */
typedef struct boxes {
    i32v low[AXIS_COUNT];
    f32v part[AXIS_COUNT];
} boxes;

/* Whether each cell is opaque, as [y][z][x]. */
SPECIALISED void find_opaque(const ground_work *ground, const i32v low[AXIS_COUNT],
                             i32v opaque[2][2][2]) {
    i32v x = low[AXIS_X] + BULK_MARGIN, bit = ((i32v){0} + 1) << (x & 7);
    i32v offsets =
        (low[AXIS_Y] * BULK_SPAN + low[AXIS_Z] + (BULK_SPAN + 1) * BULK_MARGIN) * 8 + (x >> 3);
    for (int dy = 0; dy < 2; dy++)
        for (int dz = 0; dz < 2; dz++) {
            i32v row = (i32v)u32v_gather_at(&ground->bulk[dy][dz], offsets);
            opaque[dy][dz][0] = (row & bit) != 0;
            opaque[dy][dz][1] = (row >> 1 & bit) != 0;
        }
}

static inline f32v blend(f32v from, f32v to, f32v part) {
    return from + (to - from) * part;
}

/* How much of the space around each place is opaque. */
static inline f32v bulk_in(const ground_work *ground, const boxes *around) {
    i32v opaque[2][2][2];
    find_opaque(ground, around->low, opaque);
    f32v rows[2][2], east = around->part[AXIS_X];
    for (int dy = 0; dy < 2; dy++)
        for (int dz = 0; dz < 2; dz++)
            rows[dy][dz] = (f32v)(opaque[dy][dz][0] & (i32v)(1 - east)) +
                           (f32v)(opaque[dy][dz][1] & (i32v)east);
    return blend(blend(rows[0][0], rows[0][1], around->part[AXIS_Z]),
                 blend(rows[1][0], rows[1][1], around->part[AXIS_Z]), around->part[AXIS_Y]);
}

/* From 0 in the open to 1. The probes hover over the surface, so even slopes have none. */
static inline f32v occlusion_of(const ground_work *ground, const points *from) {
    static const float WAYS[PROBES][AXIS_COUNT] = {
        {1, 1, 1}, {1, -1, -1}, {-1, 1, -1}, {-1, -1, 1}};
    const f32v *normal = from->normal;
    f32v sum = {0};
    for (int i = 0; i < PROBES; i++) {
        const float *way = WAYS[i];
        f32v outward = way[0] * normal[0] + way[1] * normal[1] + way[2] * normal[2];
        boxes probed;
        for (int axis = 0; axis < AXIS_COUNT; axis++) {
            /* Counted from a cell nearby, so that it rounds alike in both sectors of a seam. */
            f32v offset = from->at[axis] - f32v_of(from->outside[axis]) +
                          normal[axis] * (PROBE_OUT - outward * PROBE_ASIDE) +
                          way[axis] * PROBE_ASIDE + BULK_MARGIN;
            probed.low[axis] = from->outside[axis] + i32v_of(offset) - BULK_MARGIN;
            probed.part[axis] = offset - f32v_of(i32v_of(offset));
        }
        sum += bulk_in(ground, &probed);
    }
    return f32v_min(sum / 2, f32v_all(1));
}

typedef struct light_sums {
    f32v weight, levels[KARST_CHANNEL_COUNT];
} light_sums;

/* For a vertex under a cube, whose triangles may reach out from there. */
static void add_light_around(const mesher *work, light_sums *sums, const points *from, int lane) {
    int32_t low[AXIS_COUNT], high[AXIS_COUNT];
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        int32_t middle = from->outside[axis][lane], reach = !from->on_seam[axis][lane];
        low[axis] = middle - reach;
        high[axis] = min_i32(middle + reach, LAST_SAMPLE);
    }
    for (int32_t y = low[AXIS_Y]; y <= high[AXIS_Y]; y++)
        for (int32_t z = low[AXIS_Z]; z <= high[AXIS_Z]; z++)
            for (int32_t x = low[AXIS_X]; x <= high[AXIS_X]; x++) {
                int row = halo_row(y, z), cell = (y + 1) * LEVEL_LAYER + (z + 1) * SPAN + x + 1;
                if ((work->opaque.rows[row] | work->shade.solid->rows[row]) >> (x + 1) & 1)
                    continue;
                sums->weight[lane]++;
                for (int channel = 0; channel < KARST_CHANNEL_COUNT; channel++)
                    if (work->shade.channels >> channel & 1)
                        sums->levels[channel][lane] += (float)work->shade.levels[channel][cell];
            }
}

/* Weighs the open cells of each box by their nearness. */
static inline light_sums light_in(const mesher *work, const boxes *around) {
    const i32v *low = around->low;
    i32v first = (low[AXIS_Y] + 1) * LEVEL_LAYER + (low[AXIS_Z] + 1) * SPAN + low[AXIS_X] + 1;
    i32v opaque[2][2][2];
    find_opaque(work->ground, low, opaque);
    f32v shares[AXIS_COUNT][2];
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        shares[axis][0] = 1 - around->part[axis];
        shares[axis][1] = around->part[axis];
    }
    light_sums sums = {0};
    for (uint32_t left = work->shade.channels; left; left &= left - 1) {
        int channel = __builtin_ctz(left);
        sums.weight = f32v_all(0);
        for (int dy = 0; dy < 2; dy++)
            for (int dz = 0; dz < 2; dz++) {
                i32v pair = (i32v)u32v_gather_at(
                    &work->shade.levels[channel][dy * LEVEL_LAYER + dz * SPAN], first);
                for (int dx = 0; dx < 2; dx++) {
                    i32v level = pair >> 8 * dx & 255;
                    f32v weight =
                        f32v_choose(opaque[dy][dz][dx] | (level == LEVEL_OPAQUE), f32v_all(0),
                                    shares[AXIS_X][dx] * shares[AXIS_Y][dy] * shares[AXIS_Z][dz]);
                    sums.weight += weight;
                    sums.levels[channel] += weight * f32v_of(level);
                }
            }
    }
    return sums;
}

/* Light is known only up to a sector's last sample, so a vertex on a seam reads along the seam. */
static inline light_sums light_of(const mesher *work, const points *from) {
    if (!work->light)
        return (light_sums){f32v_all(1), {f32v_all(KARST_LIGHT_MAX)}};
    boxes around;
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        f32v at = from->at[axis] +
                  f32v_choose(from->on_seam[axis], f32v_all(0), from->normal[axis] * LIGHT_OUT);
        around.low[axis] = i32v_of(f32v_min(at + 1, f32v_all(LAST_SAMPLE))) - 1;
        around.part[axis] = f32v_min(at - f32v_of(around.low[axis]), f32v_all(1));
    }
    light_sums sums = light_in(work, &around);
    for (uint32_t buried = i32v_signs(sums.weight <= 0); buried; buried &= buried - 1)
        add_light_around(work, &sums, from, __builtin_ctz(buried));
    return sums;
}

static inline u32v rounded(f32v numbers) {
    return (u32v)i32v_of(numbers + 0.5F);
}

static inline u32v packed_light(light_sums sums) {
    f32v halves = 2 / f32v_choose(sums.weight > 0, sums.weight, f32v_all(INFINITY));
    u32v bits = rounded(sums.levels[KARST_CHANNEL_SKY] * 2 * halves);
    for (int colour = 0; colour < 3; colour++)
        bits |= rounded(sums.levels[KARST_CHANNEL_RED + colour] * halves) << (6 + 5 * colour);
    return bits;
}

static uint32_t material_of(const neighbourhood *around, const points *from, uint32_t lane) {
    karst_pos inside = {from->inside[AXIS_X][lane], from->inside[AXIS_Y][lane],
                        from->inside[AXIS_Z][lane]};
    karst_face worn = from->normal[AXIS_Y][lane] > STEEPEST_TOP ? KARST_FACE_UP : KARST_FACE_DOWN;
    return block_info_of(around->blocks, sector_material(around, inside))->def.materials[worn];
}

void KERNEL(shade_ground)(mesher *work, const karst_smooth_mesh *surface) {
    enum { COARSER = KARST_SMOOTH_STEPS / KARST_GROUND_STEPS };
    ground_work *ground = work->ground;
    gather_bulk(work->around, ground);
    for (uint32_t first = 0; first < surface->vertex_count; first += LANES_32) {
        uint32_t left = surface->vertex_count - first;
        points from = points_of(ground, &surface->vertices[first], left);
        u32v at[AXIS_COUNT];
        for (int axis = 0; axis < AXIS_COUNT; axis++)
            at[axis] = ((u32v)from.position[axis] + COARSER / 2) / COARSER + KARST_GROUND_STEPS / 2;
        u32v open = rounded(15 * (1 - occlusion_of(ground, &from)));
        u32v across = at[AXIS_X] | at[AXIS_Z] << 14 | open << 28;
        u32v up = at[AXIS_Y] | from.packed_normal << 16;
        uint32_t light[LANES_32];
        u32v_store(light, packed_light(light_of(work, &from)) << 11);
        for (uint32_t lane = 0; lane < LANES_32 && lane < left; lane++)
            ground->shaded.items[first + lane] = (karst_ground_vertex){
                {across[lane], up[lane], light[lane] | material_of(work->around, &from, lane)}};
    }
}
