/* The tops and undersides of slabs, merged into rectangles. */
#include "mesh/far_faces.h"

/* Haze and reflections are worked out at corners, so a quad must be small in the picture. */
enum { WIDEST = 8 };

/* Equal for faces that may merge, and 0 where there is no face. */
typedef uint64_t flat_keys[CHUNK_SIZE][CHUNK_SIZE];

static bool is_exposed(const pillar *cell, uint32_t index, karst_face face) {
    const slab *layer = &cell->slabs[index];
    if (layer->smooth)
        return false;
    if (face == KARST_FACE_UP)
        return index == 0 || layer[-1].bottom > layer->top;
    return layer->bottom > (index + 1 < cell->count ? layer[1].top : 0);
}

static far_face flat_at(const far_mesher *work, int32_t x, int32_t z, uint32_t index,
                        karst_face face) {
    const pillar *cell = far_pillar(work, x, z);
    const slab *layer = &cell->slabs[index];
    bool up = face == KARST_FACE_UP;
    return (far_face){x,
                      up ? layer->top - 1 : layer->bottom,
                      z,
                      1,
                      1,
                      face,
                      far_look_of(work, cell, index, up ? layer->surface : layer->body, face)};
}

static bool row_matches(const uint64_t *keys, int32_t width, uint64_t key) {
    for (int32_t x = 0; x < width; x++)
        if (keys[x] != key)
            return false;
    return true;
}

/* Grows the quad east and then south, and clears the keys that it covers. */
static void grow(far_face *quad, flat_keys keys) {
    uint64_t key = keys[quad->z][quad->x];
    while (quad->width < WIDEST && quad->x + quad->width < CHUNK_SIZE &&
           keys[quad->z][quad->x + quad->width] == key)
        quad->width++;
    while (quad->height < WIDEST && quad->z + quad->height < CHUNK_SIZE &&
           row_matches(&keys[quad->z + quad->height][quad->x], quad->width, key))
        quad->height++;
    for (int32_t z = 0; z < quad->height; z++)
        for (int32_t x = 0; x < quad->width; x++)
            keys[quad->z + z][quad->x + x] = 0;
}

/* Meshes each pillar's slab of that index, and says whether any pillar has more. */
static bool add_storey(far_mesher *work, uint32_t index, karst_face face) {
    flat_keys keys = {0};
    bool more = false, any = false;
    for (int32_t z = 0; z < CHUNK_SIZE; z++) {
        for (int32_t x = 0; x < CHUNK_SIZE; x++) {
            const pillar *cell = far_pillar(work, x, z);
            more |= index + 1 < cell->count;
            if (index >= cell->count || !is_exposed(cell, index, face))
                continue;
            far_face quad = flat_at(work, x, z, index, face);
            keys[z][x] = (uint64_t)(quad.y + 1) << 32 | far_look_bits(quad.look);
            any = true;
        }
    }
    for (int32_t i = 0; any && i < CHUNK_AREA; i++) {
        if (!keys[i >> CHUNK_SHIFT][i & CHUNK_MASK])
            continue;
        far_face quad = flat_at(work, i & CHUNK_MASK, i >> CHUNK_SHIFT, index, face);
        grow(&quad, keys);
        far_emit(work, quad, false);
    }
    return more;
}

void far_add_flats(far_mesher *work, karst_face face) {
    for (uint32_t index = 0; add_storey(work, index, face); index++)
        continue;
}
