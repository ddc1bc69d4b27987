/* Prepares light and occlusion: as bits, to say which faces may merge, and as bytes, from which the
 * corners of the merged quads are worked out. */
#include "mesh/kernels.h"

void KERNEL(begin_shading)(mesher *work) {
    work->shade.ready_layers = 0;
    work->shade.channels = 1 << KARST_CHANNEL_SKY;
    for (int channel = KARST_CHANNEL_RED; channel < KARST_CHANNEL_COUNT; channel++)
        if (!work->light->channels[channel].even || work->light->channels[channel].level > 0)
            work->shade.channels |= 1U << channel;
}

static inline const uint64_t *light_rows(const karst_light_channel *light, int bit, int layer) {
    return light->planes[bit][layer];
}

/* Compares the cells from row `first` of a layer on with those `back` rows or one bit before. */
SPECIALISED void find_edges(mesher *work, int axis, int layer) {
    int first = axis == AXIS_Z, back = axis == AXIS_Y ? SPAN : first, shift = axis == AXIS_X;
    enum { VECTORS = (SPAN + LANES_64 - 1) / LANES_64 };
    int at[VECTORS];
    for (int i = 0; i < VECTORS; i++)
        at[i] = min_i32(first + i * LANES_64, SPAN - LANES_64);
    u64v lit[VECTORS] = {0};
    for (int channel = 0; channel < KARST_CHANNEL_COUNT; channel++) {
        const karst_light_channel *light = &work->light->channels[channel];
        for (int bit = 0; !light->even && bit < KARST_LIGHT_BITS; bit++) {
            const uint64_t *rows = light_rows(light, bit, layer);
            const uint64_t *before = light_rows(light, bit, layer - (axis == AXIS_Y));
            for (int i = 0; i < VECTORS; i++)
                lit[i] |= u64v_load(rows + at[i]) ^ u64v_load(before + at[i] - first) << shift;
        }
    }
    for (int i = 0; i < VECTORS; i++) {
        int row = layer * SPAN + at[i];
        u64v opaque = u64v_load(&work->opaque.rows[row]);
        u64v_store(&work->shade.edges[axis].rows[row],
                   (opaque ^ u64v_load(&work->opaque.rows[row - back]) << shift) |
                       (lit[i] & ~opaque));
    }
}

SPECIALISED void spread_levels(const karst_light_channel *light, bool even, const halo *opaque,
                               int layer, uint8_t *levels) {
    uint8_t level = even ? light->level : 0;
    for (int z = 0; z < SPAN; z++) {
        for (int x = 0; x < SPAN; x += VECTOR_BYTES) {
            u8v cells = (u8v){0} + level;
            for (int bit = KARST_LIGHT_BITS - 1; !even && bit >= 0; bit--)
                cells += cells - u8v_of_bits(light->planes[bit][layer][z] >> x);
            u8v solid = u8v_of_bits(opaque->rows[layer * SPAN + z] >> x);
            cells = (cells & ~solid) | (solid & LEVEL_OPAQUE);
            memcpy(&levels[layer * LEVEL_LAYER + z * SPAN + x], &cells, sizeof cells);
        }
    }
}

static void prepare_layer(mesher *work, int layer) {
    find_edges(work, AXIS_X, layer);
    find_edges(work, AXIS_Z, layer);
    if (layer > 0)
        find_edges(work, AXIS_Y, layer);
    for (uint32_t left = work->shade.channels; left; left &= left - 1) {
        int channel = __builtin_ctz(left);
        const karst_light_channel *light = &work->light->channels[channel];
        if (light->even)
            spread_levels(light, true, &work->opaque, layer, work->shade.levels[channel]);
        else
            spread_levels(light, false, &work->opaque, layer, work->shade.levels[channel]);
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

SPECIALISED void add_breaks(const face_set *faces, int axis, const halo *edges,
                            const margined_mask *changes, margined_mask *breaks) {
    int dx = step_of(faces->face, AXIS_X), dy = step_of(faces->face, AXIS_Y);
    int dz = step_of(faces->face, AXIS_Z);
    for (int y = faces->span.first, end = faces->span.end; y < end; y++) {
        for (int z = 0; z < CHUNK_SIZE; z += LANES_32) {
            const uint64_t *front = &edges->rows[halo_row(y + dy, z + dz)];
            u32v near =
                u32v_narrow(near_edges(front, axis, dx), near_edges(front + LANES_64, axis, dx));
            int word = MARGIN + y * CHUNK_SIZE + z;
            u32v_store(&breaks->words[word], u32v_load(&changes->words[word]) | near);
        }
    }
}

static void break_along(mesher *work, int along, margined_mask *breaks) {
    const halo *edges = &work->shade.edges[along];
    if (axis_of(work->faces.face) == AXIS_X)
        add_breaks(&work->faces, AXIS_X, edges, &work->changes[along], breaks);
    else if (axis_of(work->faces.face) == AXIS_Y)
        add_breaks(&work->faces, AXIS_Y, edges, &work->changes[along], breaks);
    else
        add_breaks(&work->faces, AXIS_Z, edges, &work->changes[along], breaks);
}

/* Two faces merge only if the cells that shade them repeat along that axis. All their corners are
 * then equal along it, so the larger quad gives the same picture. */
void KERNEL(break_at_shading)(mesher *work) {
    face_set *faces = &work->faces;
    KERNEL(need_shading)(work, faces->span);
    break_along(work, u_axis_of(faces->face), &work->shade.breaks_u);
    break_along(work, v_axis_of(faces->face), &work->shade.breaks_v);
    faces->breaks_u = &work->shade.breaks_u;
    faces->breaks_v = &work->shade.breaks_v;
}
