/* The material, light and occlusion of each vertex of smooth ground. All three follow from what
 * both sectors know about a vertex that they share, so there are no seams. */
#include "mesh/ground.h"

#include <string.h>

enum { LAST_SAMPLE = CHUNK_SIZE, PROBES = 4 };

/* Steeper ground wears its block's underside: dirt for grass. This is the normal's y. */
#define STEEPEST_TOP 0.3F
/* In blocks: how far out light is read, and how far out and aside occlusion is. */
#define LIGHT_OUT 0.5F
#define PROBE_OUT 1.2F
#define PROBE_ASIDE 0.95F

typedef struct point {
    float at[AXIS_COUNT], normal[AXIS_COUNT]; /* in samples, which are the centres of cells */
    bool on_seam[AXIS_COUNT];
    karst_pos inside, outside;
} point;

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

static bool is_seam(int32_t position) {
    return position % (LAST_SAMPLE * KARST_SMOOTH_STEPS) == 0;
}

static point point_of(const ground_work *ground, const karst_smooth_vertex *vertex) {
    karst_vec3 normal = karst_smooth_normal(vertex);
    point made = {.normal = {(float)normal.x, (float)normal.y, (float)normal.z}};
    int32_t low[AXIS_COUNT], high[AXIS_COUNT];
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        int32_t position = vertex->position[axis];
        made.at[axis] = (float)position / KARST_SMOOTH_STEPS;
        made.on_seam[axis] = is_seam(position);
        low[axis] = position / KARST_SMOOTH_STEPS;
        high[axis] = low[axis] + (position % KARST_SMOOTH_STEPS != 0);
    }
    karst_pos ends[2] = {{low[0], low[1], low[2]}, {high[0], high[1], high[2]}};
    bool low_inside = ground->densities.at[low[1] + 1][low[2] + 1][low[0] + 1] < 0;
    made.inside = ends[!low_inside];
    made.outside = ends[low_inside];
    return made;
}

/* How much of the space around a place near a cell is opaque. */
static float bulk_at(const ground_work *ground, karst_pos cell, const float offset[AXIS_COUNT]) {
    int whole[AXIS_COUNT];
    float part[AXIS_COUNT];
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        whole[axis] = (int)(offset[axis] + BULK_MARGIN);
        part[axis] = offset[axis] + BULK_MARGIN - (float)whole[axis];
    }
    const float along[4] = {0, 1 - part[AXIS_X], part[AXIS_X], 1};
    float slices[2];
    for (int dy = 0; dy < 2; dy++) {
        const uint64_t *rows = &ground->bulk[cell.y + whole[AXIS_Y] + dy][cell.z + whole[AXIS_Z]];
        float north = along[rows[0] >> (cell.x + whole[AXIS_X]) & 3];
        float south = along[rows[1] >> (cell.x + whole[AXIS_X]) & 3];
        slices[dy] = north + (south - north) * part[AXIS_Z];
    }
    return slices[0] + (slices[1] - slices[0]) * part[AXIS_Y];
}

/* From 0 in the open to 1. The probes hover over the surface, so even slopes have none. */
static float occlusion_of(const ground_work *ground, const point *from) {
    static const float WAYS[PROBES][AXIS_COUNT] = {
        {1, 1, 1}, {1, -1, -1}, {-1, 1, -1}, {-1, -1, 1}};
    const float *normal = from->normal;
    const float within[AXIS_COUNT] = {from->at[AXIS_X] - (float)from->outside.x,
                                      from->at[AXIS_Y] - (float)from->outside.y,
                                      from->at[AXIS_Z] - (float)from->outside.z};
    float sum = 0;
    for (int i = 0; i < PROBES; i++) {
        const float *way = WAYS[i];
        float outward = way[0] * normal[0] + way[1] * normal[1] + way[2] * normal[2];
        float offset[AXIS_COUNT];
        for (int axis = 0; axis < AXIS_COUNT; axis++)
            offset[axis] = within[axis] + normal[axis] * (PROBE_OUT - outward * PROBE_ASIDE) +
                           way[axis] * PROBE_ASIDE;
        sum += bulk_at(ground, from->outside, offset);
    }
    return sum < 2 ? sum / 2 : 1;
}

typedef struct light_sum {
    float weight, levels[KARST_CHANNEL_COUNT];
} light_sum;

static inline void add_light(const mesher *work, light_sum *sum, karst_pos cell, float weight) {
    int row = halo_row(cell.y, cell.z);
    if ((work->opaque.rows[row] | work->shade.solid->rows[row]) >> (cell.x + 1) & 1)
        return;
    int index = (cell.y + 1) * LEVEL_LAYER + (cell.z + 1) * SPAN + cell.x + 1;
    sum->weight += weight;
    for (uint32_t left = work->shade.channels; left; left &= left - 1) {
        int channel = __builtin_ctz(left);
        sum->levels[channel] += weight * (float)work->shade.levels[channel][index];
    }
}

/* For a vertex under a cube, whose triangles may reach out from there. */
static void add_light_around(const mesher *work, light_sum *sum, const point *from) {
    const int32_t middle[AXIS_COUNT] = {from->outside.x, from->outside.y, from->outside.z};
    int32_t low[AXIS_COUNT], high[AXIS_COUNT];
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        low[axis] = middle[axis] - !from->on_seam[axis];
        high[axis] = min_i32(middle[axis] + !from->on_seam[axis], LAST_SAMPLE);
    }
    for (int32_t y = low[AXIS_Y]; y <= high[AXIS_Y]; y++)
        for (int32_t z = low[AXIS_Z]; z <= high[AXIS_Z]; z++)
            for (int32_t x = low[AXIS_X]; x <= high[AXIS_X]; x++)
                add_light(work, sum, (karst_pos){x, y, z}, 1);
}

/* Light is known only up to a sector's last sample, so a vertex on a seam reads along the seam. */
static light_sum light_of(const mesher *work, const point *from) {
    light_sum sum = {0};
    if (!work->light)
        return (light_sum){1, {KARST_LIGHT_MAX}};
    int32_t low[AXIS_COUNT];
    float shares[AXIS_COUNT][2];
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        float at = from->at[axis] + (from->on_seam[axis] ? 0 : from->normal[axis] * LIGHT_OUT);
        low[axis] = min_i32((int32_t)(at + 1) - 1, LAST_SAMPLE - 1);
        shares[axis][1] = at < LAST_SAMPLE ? at - (float)low[axis] : 1;
        shares[axis][0] = 1 - shares[axis][1];
    }
    for (int i = 0; i < 8; i++) {
        int x = i & 1, y = i >> 2, z = i >> 1 & 1;
        add_light(work, &sum, (karst_pos){low[AXIS_X] + x, low[AXIS_Y] + y, low[AXIS_Z] + z},
                  shares[AXIS_X][x] * shares[AXIS_Y][y] * shares[AXIS_Z][z]);
    }
    if (sum.weight <= 0)
        add_light_around(work, &sum, from);
    return sum;
}

static uint32_t rounded(float number) {
    return (uint32_t)(number + 0.5F); /* NOLINT(bugprone-incorrect-roundings): never negative */
}

static uint32_t packed_light(light_sum sum) {
    if (sum.weight <= 0)
        return 0;
    float halves = 2 / sum.weight;
    uint32_t bits = rounded(sum.levels[KARST_CHANNEL_SKY] * 2 * halves);
    for (int colour = 0; colour < 3; colour++)
        bits |= rounded(sum.levels[KARST_CHANNEL_RED + colour] * halves) << (6 + 5 * colour);
    return bits;
}

static karst_ground_vertex shade_vertex(const mesher *work, const karst_smooth_vertex *vertex) {
    const uint32_t coarser = KARST_SMOOTH_STEPS / KARST_GROUND_STEPS;
    point place = point_of(work->ground, vertex);
    const block_info *info =
        block_info_of(work->around->blocks, sector_material(work->around, place.inside));
    karst_face worn = place.normal[AXIS_Y] > STEEPEST_TOP ? KARST_FACE_UP : KARST_FACE_DOWN;
    uint32_t at[AXIS_COUNT];
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        at[axis] = (vertex->position[axis] + coarser / 2) / coarser + KARST_GROUND_STEPS / 2;
    uint32_t open = rounded(15 * (1 - occlusion_of(work->ground, &place)));
    return (karst_ground_vertex){{
        at[AXIS_X] | at[AXIS_Z] << 14 | open << 28,
        at[AXIS_Y] | (uint32_t)(uint8_t)vertex->normal[0] << 16 |
            (uint32_t)(uint8_t)vertex->normal[1] << 24,
        info->def.materials[worn] | packed_light(light_of(work, &place)) << 11,
    }};
}

static void count_company(ground_work *ground, const karst_smooth_mesh *surface) {
    const karst_ground_vertex *shaded = ground->shaded.items;
    vertex_company *company = ground->company.items;
    memset(company, 0, surface->vertex_count * sizeof *company);
    for (size_t triangle = 0; triangle < surface->triangle_count; triangle++) {
        const uint32_t *at = &surface->indices[triangle * 3];
        for (int i = 0; i < 3; i++) {
            uint32_t differing = shaded[at[i]].words[2] ^ shaded[at[(i + 1) % 3]].words[2];
            company[at[i]].all++;
            if (differing % KARST_MATERIAL_LIMIT)
                company[at[i]].strangers++;
        }
    }
}

/* A vertex that juts into another material is weak, but one that is nearly alone there, as in ore,
 * would vanish. On a seam its company is not known, and it counts as on a straight border. */
static uint32_t weakness_of(const karst_smooth_vertex *vertex, vertex_company company) {
    static const uint8_t BY_TWELFTHS[] = {0, 0, 0, 1, 1, 2, 2, 3, 3, 1, 0, 0, 0};
    const uint16_t *at = vertex->position;
    if (is_seam(at[AXIS_X]) || is_seam(at[AXIS_Y]) || is_seam(at[AXIS_Z]))
        return 1;
    return company.strangers ? BY_TWELFTHS[12 * company.strangers / company.all] : 0;
}

bool ground_shade_vertices(mesher *work, const karst_smooth_mesh *surface) {
    ground_work *ground = work->ground;
    if (!LIST_RESERVE(work->heap, ground->shaded, surface->vertex_count) ||
        !LIST_RESERVE(work->heap, ground->company, surface->vertex_count))
        return false;
    gather_bulk(work->around, ground);
    for (uint32_t i = 0; i < surface->vertex_count; i++)
        ground->shaded.items[i] = shade_vertex(work, &surface->vertices[i]);
    count_company(ground, surface);
    for (uint32_t i = 0; i < surface->vertex_count; i++)
        ground->shaded.items[i].words[1] |=
            weakness_of(&surface->vertices[i], ground->company.items[i]) << 14;
    return true;
}

karst_ground_point karst_ground_unpack(karst_ground_vertex vertex) {
    const uint32_t *words = vertex.words;
    static const float WEIGHTS[] = {1, 0.6F, 0.36F, 0.216F};
    const double step = 1.0 / KARST_GROUND_STEPS;
    karst_smooth_vertex packed = {.normal = {(int8_t)(words[1] >> 16), (int8_t)(words[1] >> 24)}};
    karst_ground_point made = {
        .position = {(words[0] & 16383) * step, (words[1] & 16383) * step,
                     (words[0] >> 14 & 16383) * step},
        .normal = karst_smooth_normal(&packed),
        .material = words[2] % KARST_MATERIAL_LIMIT,
        .weight = WEIGHTS[words[1] >> 14 & 3],
        .openness = (float)(words[0] >> 28) / 15,
        .light = {(float)(words[2] >> 11 & 63) / 4},
    };
    for (int colour = 0; colour < 3; colour++)
        made.light[KARST_CHANNEL_RED + colour] = (float)(words[2] >> (17 + 5 * colour) & 31) / 2;
    return made;
}
