/* The shape of each body of fluid, and the faces that it hides.
 *
 * A surface has one height at each corner, shared by the four cells there, so it has no gaps. A
 * corner is full where one of those cells has the same fluid above it. It is also full where all
 * four are rock or deep fluid under rock: a flooded ceiling then needs no surface. Elsewhere it
 * stands as high as the deepest of the four. */
#include "mesh/kernels.h"

static bool near_layer(const halo *body, int y) {
    uint64_t any = 0;
    for (int row = halo_row(y, -1); row < halo_row(y + 1, -1); row++)
        any |= body->rows[row];
    return any;
}

static void find_full_corners(mesher *work, int y, uint64_t *corners) {
    const uint64_t *body = &work->fluid.body.rows[halo_row(y, -1)];
    const uint64_t *flowing = &work->fluid.flowing.rows[halo_row(y, -1)];
    const uint64_t *opaque = &work->opaque.rows[halo_row(y, -1)];
    uint64_t submerged[SPAN], sealed[SPAN];
    for (int z = 0; z < SPAN; z++) {
        submerged[z] = body[z] & body[z + SPAN];
        sealed[z] = opaque[z] | (body[z] & ~flowing[z] & opaque[z + SPAN]);
    }
    for (int z = 0; z <= CHUNK_SIZE; z++) {
        uint64_t any = submerged[z] | submerged[z + 1], all = sealed[z] & sealed[z + 1];
        corners[z] = any | any >> 1 | (all & all >> 1);
    }
}

/* The 32 cells from x = dx on, of as many rows as a vector holds. */
static inline u32v cells_at(const uint64_t *rows, int dx) {
    return u32v_narrow(u64v_load(rows) >> (dx + 1), u64v_load(rows + LANES_64) >> (dx + 1));
}

static inline void add_rows(chunk_mask *mask, int row, u32v cells) {
    u32v_store(&mask->rows[row], u32v_load(&mask->rows[row]) | cells);
}

static inline u32v full_cells(const uint64_t *corners) {
    return cells_at(corners, -1) & cells_at(corners, 0) & cells_at(corners + 1, -1) &
           cells_at(corners + 1, 0);
}

static void shape_rows(mesher *work, int sort, int y, int z) {
    fluids *fluid = &work->fluid;
    int row = y * CHUNK_SIZE + z, at = halo_row(y, z);
    const uint64_t *body = &fluid->body.rows[at], *corners = &fluid->full_corners[sort][y + 1][z];
    u32v north_west = cells_at(corners, -1), north_east = cells_at(corners, 0);
    u32v south_west = cells_at(corners + 1, -1), south_east = cells_at(corners + 1, 0);
    u32v own = cells_at(body, 0);
    u32v still = own & ~(north_west | north_east | south_west | south_east) &
                 ~cells_at(&fluid->flowing.rows[at], 0) &
                 ~cells_at(&work->opaque.rows[at + SPAN], 0);
    add_rows(&fluid->still, row, still);
    add_rows(&fluid->sloped, row, own & ~still & ~full_cells(corners));

    /* Fluid hides the faces of its own body, and if it is opaque, any that it reaches the top of.
     */
    u32v hides = u32v_all(TRAIT_SORT << sort & TRAITS_OPAQUE_FLUID ? UINT32_MAX : 0);
    u32v full_below = full_cells(&fluid->full_corners[sort][y][z]);
    add_rows(&work->covered[KARST_FACE_WEST], row,
             cells_at(body, -1) & (own | (hides & north_west & south_west)));
    add_rows(&work->covered[KARST_FACE_EAST], row,
             cells_at(body, 1) & (own | (hides & north_east & south_east)));
    add_rows(&work->covered[KARST_FACE_NORTH], row,
             cells_at(body - 1, 0) & (own | (hides & north_west & north_east)));
    add_rows(&work->covered[KARST_FACE_SOUTH], row,
             cells_at(body + 1, 0) & (own | (hides & south_west & south_east)));
    add_rows(&work->covered[KARST_FACE_DOWN], row,
             cells_at(body - SPAN, 0) & (own | (hides & full_below)));
    add_rows(&work->covered[KARST_FACE_UP], row, cells_at(body + SPAN, 0) & (own | hides));
}

static void shape_body(mesher *work, int sort) {
    const halo *body = &work->fluid.body;
    uint64_t wet_layers = 0; /* bit y + 1 */
    for (int y = -1; y <= CHUNK_SIZE; y++)
        wet_layers |= (uint64_t)near_layer(body, y) << (y + 1);
    for (int y = -1; y < CHUNK_SIZE; y++) {
        if (wet_layers >> (y + 1) & 1)
            find_full_corners(work, y, work->fluid.full_corners[sort][y + 1]);
        if (y >= 0 && wet_layers >> y & 7)
            for (int z = 0; z < CHUNK_SIZE; z += LANES_32)
                shape_rows(work, sort, y, z);
    }
}

void KERNEL(shape_fluids)(mesher *work, uint32_t sorts) {
    fluids *fluid = &work->fluid;
    fluid->still = fluid->sloped = (chunk_mask){0};
    KERNEL(need_opaque_halo)(work, ALL_LAYERS);
    KERNEL(select_halo)(work, TRAIT_FLOWING, &fluid->flowing);
    for (int sort = 0; sort < SORT_COUNT; sort++) {
        if (!(sorts & (uint32_t)TRAIT_SORT << sort))
            continue;
        KERNEL(select_halo)(work, (uint32_t)TRAIT_SORT << sort, &fluid->body);
        shape_body(work, sort);
    }
    /* A surface below the top of its cell shows whatever lies above. */
    for (int row = 0; row < CHUNK_AREA; row++)
        work->covered[KARST_FACE_UP].rows[row] &=
            ~(fluid->still.rows[row] | fluid->sloped.rows[row]);
}
