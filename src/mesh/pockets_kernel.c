/* Finds the connected open spaces of a chunk, by flooding a whole layer of bit rows at a time. */
#include "mesh/kernels.h"

enum { PATCH = 4, PATCHES = CHUNK_SIZE / PATCH };

/* Where cells touch each side: bit u of rows[side][v / PATCH]. */
typedef struct contacts {
    uint32_t rows[KARST_FACE_COUNT][PATCHES];
} contacts;

static void add_contacts(contacts *touched, const uint32_t *layer, int y) {
    for (int z = 0; z < CHUNK_SIZE; z += LANES_32) {
        u32v rows = u32v_load(layer + z);
        touched->rows[KARST_FACE_WEST][y / PATCH] |= i32v_signs((i32v)(rows << CHUNK_MASK)) << z;
        touched->rows[KARST_FACE_EAST][y / PATCH] |= i32v_signs((i32v)rows) << z;
    }
    touched->rows[KARST_FACE_NORTH][y / PATCH] |= layer[0];
    touched->rows[KARST_FACE_SOUTH][y / PATCH] |= layer[CHUNK_MASK];
    for (int z = 0; y % CHUNK_MASK == 0 && z < CHUNK_SIZE; z++)
        touched->rows[y == 0 ? KARST_FACE_DOWN : KARST_FACE_UP][z / PATCH] |= layer[z];
}

/* A bit for each four. */
static uint64_t patches_of(uint32_t row) {
    row |= row >> 2;
    row = (row | row >> 1) & 0x11111111;
    row = (row | row >> 3) & 0x03030303;
    row = (row | row >> 6) & 0x000f000f;
    return (row | row >> 12) & 255;
}

static void add_pocket(karst_mesh *mesh, const contacts *touched) {
    karst_pocket *pocket = &mesh->pockets[mesh->pocket_count++];
    for (int side = 0; side < KARST_FACE_COUNT; side++) {
        pocket->openings[side] = 0;
        for (int v = 0; v < PATCHES; v++)
            pocket->openings[side] |= patches_of(touched->rows[side][v]) << v * PATCHES;
    }
}

/* Spreads seeds both ways along their rows, as far as the cells are open. */
static inline u32v fill_rows(u32v seeds, u32v open) {
    u32v filled = seeds | (open & ~(open + seeds));
    for (int reach = 1; reach < CHUNK_SIZE; reach *= 2) {
        filled |= filled >> reach & open;
        open &= open >> reach;
    }
    return filled;
}

/* Moves the cells of one layer that the seeds lead to from `unreached` to `reached`. False if there
 * were no seeds. */
static inline bool flood_layer(uint32_t *unreached, uint32_t *reached, u32v seeds[LAYER_VECTORS]) {
    for (bool flooded = false;; flooded = true) {
        u32v any = {0}, filled[LAYER_VECTORS + 2] = {0};
        for (int i = 0; i < LAYER_VECTORS; i++)
            any |= seeds[i] &= u32v_load(unreached + i * LANES_32);
        if (!u32v_any(any))
            return flooded;
        for (int i = 0; i < LAYER_VECTORS; i++) {
            u32v open = u32v_load(unreached + i * LANES_32);
            filled[i + 1] = fill_rows(seeds[i], open);
            u32v_store(unreached + i * LANES_32, open ^ filled[i + 1]);
            u32v_store(reached + i * LANES_32, u32v_load(reached + i * LANES_32) | filled[i + 1]);
        }
        for (int i = 0; i < LAYER_VECTORS; i++)
            seeds[i] =
                u32v_previous(filled[i], filled[i + 1]) | u32v_next(filled[i + 1], filled[i + 2]);
    }
}

/* Leaves `reached` empty again. */
static void flood(mesher *work, int y, int z, uint32_t seed, contacts *touched) {
    uint32_t *unreached = work->unreached.words + MARGIN, *reached = work->reached.words + MARGIN;
    u32v seeds[LAYER_VECTORS] = {0};
    seeds[z / LANES_32][z % LANES_32] = seed;
    uint32_t waiting = 0, flooded = 0; /* a bit a layer */
    for (;;) {
        if (flood_layer(unreached + y * CHUNK_SIZE, reached + y * CHUNK_SIZE, seeds)) {
            flooded |= 1U << y;
            waiting |= 2U << y | 1U << y >> 1;
        }
        if (!waiting)
            break;
        y = CHUNK_MASK - __builtin_clz(waiting);
        waiting ^= 1U << y;
        for (int i = 0; i < LAYER_VECTORS; i++)
            seeds[i] = u32v_load(reached + (y - 1) * CHUNK_SIZE + i * LANES_32) |
                       u32v_load(reached + (y + 1) * CHUNK_SIZE + i * LANES_32);
    }
    for (; flooded; flooded &= flooded - 1) {
        y = __builtin_ctz(flooded);
        add_contacts(touched, reached + y * CHUNK_SIZE, y);
        memset(reached + y * CHUNK_SIZE, 0, CHUNK_SIZE * sizeof *reached);
    }
}

/* Floods from one unreached cell of a layer that touches a side. False if there is none. */
static bool flood_next(mesher *work, int y, contacts *touched) {
    const uint32_t *layer = &work->unreached.words[MARGIN + y * CHUNK_SIZE];
    uint32_t ends = y % CHUNK_MASK == 0 ? UINT32_MAX : 1U | 1U << CHUNK_MASK;
    uint32_t rows = (uint32_t)(layer[0] != 0) | (uint32_t)(layer[CHUNK_MASK] != 0) << CHUNK_MASK;
    for (int z = 0; z < CHUNK_SIZE; z += LANES_32)
        rows |= u32v_nonzeros(u32v_load(layer + z) & ends) << z;
    if (!rows)
        return false;
    int z = __builtin_ctz(rows);
    uint32_t seeds = z % CHUNK_MASK == 0 ? layer[z] : layer[z] & ends;
    flood(work, y, z, seeds & -seeds, touched);
    return true;
}

void KERNEL(find_pockets)(mesher *work, const chunk_mask *hiding, karst_mesh *mesh) {
    mesh->pocket_count = 0;
    if (hiding == &MASK_NONE)
        memset(&mesh->pockets[mesh->pocket_count++], 0xff, sizeof *mesh->pockets);
    if (hiding == &MASK_NONE || hiding == &MASK_ALL)
        return;
    uint32_t *unreached = work->unreached.words + MARGIN;
    for (int row = 0; row < CHUNK_AREA; row += LANES_32)
        u32v_store(unreached + row, ~u32v_load(&hiding->rows[row]));
    /* From the top down, so that the open sky is never among the merged ones. */
    for (int y = CHUNK_MASK; y >= 0 && mesh->pocket_count < KARST_POCKET_LIMIT;) {
        contacts touched = {0};
        if (!flood_next(work, y, &touched)) {
            y--;
            continue;
        }
        for (int rest = 0; mesh->pocket_count == KARST_POCKET_LIMIT - 1 && rest <= y; rest++)
            add_contacts(&touched, unreached + rest * CHUNK_SIZE, rest);
        add_pocket(mesh, &touched);
    }
}
