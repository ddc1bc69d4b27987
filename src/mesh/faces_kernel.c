/* Which faces show, and where one block gives way to another. */
#include "mesh/kernels.h"

/* The opaque cells that one vector of rows looks at. */
SPECIALISED u32v opaque_in_front(const uint32_t *own, const uint32_t *beyond, karst_face face,
                                 int y, int z) {
    int row = y * CHUNK_SIZE + z;
    switch (face) {
    case KARST_FACE_WEST:
        return u32v_load(own + row) << 1 | u32v_load(beyond + row) >> CHUNK_MASK;
    case KARST_FACE_EAST:
        return u32v_load(own + row) >> 1 | u32v_load(beyond + row) << CHUNK_MASK;
    case KARST_FACE_DOWN:
        return u32v_load((y > 0 ? own : beyond) + (row - CHUNK_SIZE + CHUNK_AREA) % CHUNK_AREA);
    case KARST_FACE_UP:
        return u32v_load((y < CHUNK_MASK ? own : beyond) + (row + CHUNK_SIZE) % CHUNK_AREA);
    case KARST_FACE_NORTH:
        return z > 0 ? u32v_load(own + row - 1)
                     : u32v_previous(u32v_all(beyond[row + CHUNK_MASK]), u32v_load(own + row));
    default:
        return z + LANES_32 < CHUNK_SIZE
                   ? u32v_load(own + row + 1)
                   : u32v_next(u32v_load(own + row), u32v_all(beyond[row - z]));
    }
}

/* Near smooth ground, work->covered has all that is hidden. */
static inline const chunk_mask *hiding_cells(const mesher *work, const chunk *cells) {
    return work->has_ground ? &MASK_NONE : cells->opaque;
}

/* Returns how many batches have faces. */
SPECIALISED uint32_t find_visible(mesher *work, const chunk_mask *cells, karst_face face) {
    const uint32_t *own = hiding_cells(work, work->cells)->rows;
    const uint32_t *beyond = hiding_cells(work, chunk_beyond(work->around, face))->rows;
    uint32_t *visible = work->faces.cells.words + MARGIN;
    size_t count = 0;
    for (int y = 0; y < CHUNK_SIZE; y++) {
        for (int z = 0; z < CHUNK_SIZE; z += LANES_32) {
            int row = y * CHUNK_SIZE + z;
            u32v faces = u32v_load(&cells->rows[row]) & ~opaque_in_front(own, beyond, face, y, z);
            u32v_store(visible + row, faces);
            work->faces.batches[count] = (uint32_t)row;
            count += u32v_any(faces);
        }
    }
    return (uint32_t)count;
}

static uint32_t find_visible_facing(mesher *work, const chunk_mask *cells, karst_face face) {
    switch (face) {
    case KARST_FACE_WEST:
        return find_visible(work, cells, KARST_FACE_WEST);
    case KARST_FACE_EAST:
        return find_visible(work, cells, KARST_FACE_EAST);
    case KARST_FACE_DOWN:
        return find_visible(work, cells, KARST_FACE_DOWN);
    case KARST_FACE_UP:
        return find_visible(work, cells, KARST_FACE_UP);
    case KARST_FACE_NORTH:
        return find_visible(work, cells, KARST_FACE_NORTH);
    default:
        return find_visible(work, cells, KARST_FACE_SOUTH);
    }
}

/* Adds the cells of a layer that differ in one plane from the cell before, along each axis. */
SPECIALISED void add_changes(const chunk_mask *plane, int y,
                             u32v changes[AXIS_COUNT][LAYER_VECTORS], bool first) {
    const uint32_t *layer = &plane->rows[y * CHUNK_SIZE];
    const uint32_t *below = y > 0 ? layer - CHUNK_SIZE : layer;
    const u32v none = {0}, first_row = {UINT32_MAX};
    for (int i = 0; i < LAYER_VECTORS; i++) {
        u32v rows = u32v_load(layer + i * LANES_32);
        u32v before = i > 0 ? u32v_load(layer + i * LANES_32 - 1) : u32v_previous(rows, rows);
        u32v differing[AXIS_COUNT] = {rows ^ rows << 1, rows ^ u32v_load(below + i * LANES_32),
                                      (rows ^ before) | (first && i == 0 ? first_row : none)};
        for (int axis = 0; axis < AXIS_COUNT; axis++)
            changes[axis][i] = differing[axis] | (first ? none : changes[axis][i]);
    }
}

/* Two cells hold the same block if no plane tells them apart. Still fluid is one more plane. */
static void find_changes(mesher *work, int y) {
    const chunk *cells = work->cells;
    u32v changes[AXIS_COUNT][LAYER_VECTORS];
    add_changes(cells->plane_count ? cells->planes : &MASK_NONE, y, changes, true);
    for (uint32_t bit = 1; bit < cells->plane_count; bit++)
        add_changes(&cells->planes[bit], y, changes, false);
    if (work->has_fluid)
        add_changes(&work->fluid.still, y, changes, false);
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        for (int i = 0; i < LAYER_VECTORS; i++)
            u32v_store(&work->changes[axis].words[MARGIN + y * CHUNK_SIZE + i * LANES_32],
                       changes[axis][i]);
}

bool KERNEL(find_faces)(mesher *work, const chunk_mask *cells, karst_face face) {
    face_set *faces = &work->faces;
    if (hiding_cells(work, work->cells) == &MASK_ALL &&
        chunk_beyond(work->around, face)->opaque == &MASK_ALL)
        return false;
    if (work->has_covered) {
        for (int row = 0; row < CHUNK_AREA; row += LANES_32)
            u32v_store(&work->uncovered.rows[row],
                       u32v_load(&cells->rows[row]) & ~u32v_load(&work->covered[face].rows[row]));
        cells = &work->uncovered;
    }
    faces->batch_count = find_visible_facing(work, cells, face);
    if (faces->batch_count == 0)
        return false;
    faces->face = face;
    faces->span = (layers){(int)faces->batches[0] / CHUNK_SIZE,
                           (int)faces->batches[faces->batch_count - 1] / CHUNK_SIZE + 1};
    faces->breaks_u = &work->changes[u_axis_of(face)];
    faces->breaks_v = &work->changes[v_axis_of(face)];
    for (uint64_t left = claim_layers(&work->change_layers, faces->span); left; left &= left - 1)
        find_changes(work, __builtin_ctzll(left));
    return true;
}
