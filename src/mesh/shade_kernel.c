/* Prepares light and occlusion: as bits, to say which faces may merge, and as bytes, from which the
 * corners of the merged quads are worked out. */
#include "mesh/ground.h"
#include "mesh/kernels.h"

static const halo *find_solid(mesher *work) {
    if (!work->has_shutters && !work->has_ground)
        return &work->opaque;
    KERNEL(need_opaque_halo)(work, ALL_LAYERS);
    if (work->has_shutters)
        KERNEL(select_halo)(work, TRAIT_SHUTTER, &work->solid);
    else
        work->solid = (halo){0};
    for (int row = 0; row < SPAN_AREA; row++)
        work->solid.rows[row] |= work->opaque.rows[row];
    for (int row = 0; work->has_ground && row < SPAN_AREA; row++)
        work->solid.rows[row] &= ~work->ground->twins.rows[row];
    return &work->solid;
}

void KERNEL(begin_shading)(mesher *work) {
    shading *shade = &work->shade;
    shade->solid = find_solid(work);
    shade->ready_layers = shade->uneven_channels = 0;
    shade->channels = 1 << KARST_CHANNEL_SKY;
    for (int channel = 0; channel < KARST_CHANNEL_COUNT; channel++) {
        const karst_light_channel *light = &work->light->channels[channel];
        shade->uneven_channels |= (uint32_t)!light->even << channel;
        shade->channels |= (uint32_t)(!light->even || light->level > 0) << channel;
    }
}

/* A layer's rows do not fill whole vectors, so the last vector overlaps the one before. */
enum { LAYER_STEPS = (SPAN + LANES_64 - 1) / LANES_64 };

static inline int step_row(int first, int step) {
    return min_i32(first + step * LANES_64, SPAN - LANES_64);
}

/* Compares each cell of a layer with the one before it along an axis, where there is one. */
SPECIALISED void find_edges(mesher *work, int axis, int layer) {
    int dx = axis == AXIS_X, dy = axis == AXIS_Y, dz = axis == AXIS_Z;
    u64v lit[LAYER_STEPS];
    for (int i = 0; i < LAYER_STEPS; i++)
        lit[i] = (u64v){0};
    for (uint32_t left = work->shade.uneven_channels; left; left &= left - 1) {
        const karst_light_channel *light = &work->light->channels[__builtin_ctz(left)];
        for (int bit = 0; bit < KARST_LIGHT_BITS; bit++)
            for (int i = 0; i < LAYER_STEPS; i++)
                lit[i] |= u64v_load(&light->planes[bit][layer][step_row(dz, i)]) ^
                          u64v_load(&light->planes[bit][layer - dy][step_row(dz, i) - dz]) << dx;
    }
    const uint64_t *opaque = &work->shade.solid->rows[layer * SPAN];
    uint64_t *edges = &work->shade.edges[axis].rows[layer * SPAN];
    for (int i = 0; i < LAYER_STEPS; i++) {
        int z = step_row(dz, i);
        u64v solid = u64v_load(opaque + z), before = u64v_load(opaque + z - dy * SPAN - dz) << dx;
        u64v_store(edges + z, (solid ^ before) | (lit[i] & ~solid));
    }
}

SPECIALISED void spread_levels(const karst_light_channel *light, bool even, const halo *opaque,
                               int layer, uint8_t *levels) {
    const uint64_t *solid_rows = &opaque->rows[layer * SPAN];
    uint8_t level = even ? light->level : 0;
    levels += layer * LEVEL_LAYER;
    for (int z = 0; z < SPAN; z++) {
        for (int x = 0; x < SPAN; x += VECTOR_BYTES) {
            u8v cells = (u8v){0} + level;
            for (int bit = KARST_LIGHT_BITS - 1; !even && bit >= 0; bit--)
                cells += cells - u8v_of_bits(light->planes[bit][layer][z] >> x);
            u8v solid = u8v_of_bits(solid_rows[z] >> x);
            cells = (cells & ~solid) | (solid & LEVEL_OPAQUE);
            memcpy(&levels[z * SPAN + x], &cells, sizeof cells);
        }
    }
}

/* Each shutter is lit in its own way, so nothing merges beside one. */
static void add_shutter_edges(mesher *work, int layer) {
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        for (int row = layer * SPAN; row < (layer + 1) * SPAN; row++)
            work->shade.edges[axis].rows[row] |= work->solid.rows[row] & ~work->opaque.rows[row];
}

static void prepare_layer(mesher *work, int layer) {
    find_edges(work, AXIS_X, layer);
    find_edges(work, AXIS_Z, layer);
    if (layer > 0)
        find_edges(work, AXIS_Y, layer);
    if (work->has_shutters)
        add_shutter_edges(work, layer);
    for (uint32_t left = work->shade.channels; left; left &= left - 1) {
        int channel = __builtin_ctz(left);
        const karst_light_channel *light = &work->light->channels[channel];
        if (light->even)
            spread_levels(light, true, work->shade.solid, layer, work->shade.levels[channel]);
        else
            spread_levels(light, false, work->shade.solid, layer, work->shade.levels[channel]);
    }
}

void KERNEL(need_shading)(mesher *work, layers span) {
    uint64_t missing = claim_layers(&work->shade.ready_layers, (layers){span.first, span.end + 2});
    if (missing)
        KERNEL(need_opaque_halo)(work, (layers){max_i32(span.first - 1, 0), span.end});
    for (; missing; missing &= missing - 1)
        prepare_layer(work, __builtin_ctzll(missing));
}

/* For half a vector of rows: whether any of the nine cells that shade each face is on an edge. */
SPECIALISED u64v near_edges(const uint64_t *front, int axis, int dx) {
    int step = axis == AXIS_Y ? 1 : SPAN;
    u64v edges = {0};
    for (int z = -(axis == AXIS_X); z <= (axis == AXIS_X); z++)
        edges |= u64v_load(front + z - step) | u64v_load(front + z) | u64v_load(front + z + step);
    return axis == AXIS_X ? edges >> (dx + 1) : edges | edges >> 1 | edges >> 2;
}

/* `like` is any face on the same axis. */
SPECIALISED void add_breaks(mesher *work, karst_face like) {
    const face_set *faces = &work->faces;
    shading *shade = &work->shade;
    int axis = axis_of(like), step = step_of(faces->face, axis);
    int along[2] = {u_axis_of(like), v_axis_of(like)};
    int ahead = halo_row(axis == AXIS_Y ? step : 0, axis == AXIS_Z ? step : 0);
    for (size_t i = 0, count = faces->batch_count; i < count; i++) {
        size_t row = faces->batches[i];
        for (int way = 0; way < 2; way++) {
            const uint64_t *front =
                shade->edges[along[way]].rows + ahead + row / CHUNK_SIZE * SPAN + row % CHUNK_SIZE;
            u32v near = u32v_narrow(near_edges(front, axis, step),
                                    near_edges(front + LANES_64, axis, step));
            u32v_store(&shade->breaks[way].words[MARGIN + row],
                       u32v_load(&work->changes[along[way]].words[MARGIN + row]) | near);
        }
    }
}

/* Two faces merge only if the cells that shade them repeat along that axis. All their corners are
 * then equal along it, so the larger quad gives the same picture. */
void KERNEL(break_at_shading)(mesher *work) {
    face_set *faces = &work->faces;
    KERNEL(need_shading)(work, faces->span);
    if (axis_of(faces->face) == AXIS_X)
        add_breaks(work, KARST_FACE_EAST);
    else if (axis_of(faces->face) == AXIS_Y)
        add_breaks(work, KARST_FACE_UP);
    else
        add_breaks(work, KARST_FACE_SOUTH);
    faces->breaks_u = &work->shade.breaks[0];
    faces->breaks_v = &work->shade.breaks[1];
}
