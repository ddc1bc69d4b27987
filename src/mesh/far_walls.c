/* The sides of slabs, merged along each line of cells. A wall is the part that the pillar in front
 * leaves bare. At a tile's edge, the skirt is the part that it hides. */
#include "mesh/far_faces.h"

enum {
    /* Two pillars cut each other into at most this many pieces, and a skirt's are cut again. */
    PIECE_LIMIT = 2 * RELIEF_SLAB_LIMIT + 1,
    /* A step of up to this many cell widths is a slope, and wears the surface block. */
    SLOPE_STEPS = 2,
    SKIRT_STRETCH = 8,
};

typedef struct pieces {
    int count;
    far_face items[PIECE_LIMIT];
} pieces;

/* One line of cells, and the walls that are still growing along it. */
typedef struct sweep {
    far_mesher *work;
    karst_face face;
    int32_t line;
    bool skirt;
    pieces open;
} sweep;

static karst_pos cell_of(const sweep *along, int32_t u) {
    return along->face < KARST_FACE_DOWN ? (karst_pos){along->line, 0, u}
                                         : (karst_pos){u, 0, along->line};
}

static const pillar *pillar_ahead(const sweep *along, int32_t u, int32_t steps) {
    int32_t line = along->line + (along->face & 1 ? steps : -steps);
    return along->face < KARST_FACE_DOWN ? far_pillar(along->work, line, u)
                                         : far_pillar(along->work, u, line);
}

static far_face *add_piece(const sweep *along, int32_t u, uint32_t index, int32_t bottom,
                           int32_t top, pieces *found) {
    const pillar *cell = pillar_ahead(along, u, 0);
    const slab *layer = &cell->slabs[index];
    bool slope = along->skirt || layer->top - bottom <= SLOPE_STEPS
                                                            << along->work->shape->pos.level;
    karst_pos at = cell_of(along, u);
    far_face *piece = &found->items[found->count++];
    *piece = (far_face){
        at.x,
        bottom,
        at.z,
        1,
        top - bottom,
        along->face,
        far_look_of(along->work, cell, index, slope ? layer->surface : layer->body, along->face)};
    return piece;
}

/* A smooth sea needs a wall only where something has been dug or built beside it. */
static bool has_wall(const far_mesher *work, const slab *layer, const pillar *front) {
    return !layer->smooth || (far_is_fluid(work, layer) && front->count && front->slabs[0].built);
}

static void find_bare(const sweep *along, int32_t u, pieces *found) {
    const pillar *cell = pillar_ahead(along, u, 0), *front = pillar_ahead(along, u, 1);
    for (uint32_t index = 0; index < cell->count; index++) {
        if (!has_wall(along->work, &cell->slabs[index], front))
            continue;
        int32_t top = cell->slabs[index].top, bottom = cell->slabs[index].bottom;
        for (uint32_t other = 0; other < front->count && top > bottom; other++) {
            const slab *cover = &front->slabs[other];
            if (cover->top < top)
                add_piece(along, u, index, max_i32(cover->top, bottom), top, found);
            top = min_i32(top, cover->bottom);
        }
        if (top > bottom)
            add_piece(along, u, index, bottom, top, found);
    }
}

/* No other level's surface is likely to be lower than this, along one stretch of the edge. */
static int32_t daylight_floor(const sweep *along, int32_t first) {
    int32_t lowest = KARST_WORLD_HEIGHT;
    for (int32_t u = first - 1; u <= first + SKIRT_STRETCH; u++) {
        for (int32_t steps = -1; steps <= 1; steps++) {
            const pillar *cell = pillar_ahead(along, u, steps);
            lowest = min_i32(lowest, cell->count ? cell->slabs[cell->count - 1].top : 0);
        }
    }
    return lowest - (4 << along->work->shape->pos.level);
}

static void find_hidden(const sweep *along, int32_t u, int32_t floor, pieces *found) {
    const pillar *cell = pillar_ahead(along, u, 0), *front = pillar_ahead(along, u, 1);
    for (uint32_t index = 0; index < cell->count; index++) {
        for (uint32_t other = 0; other < front->count && !cell->slabs[index].smooth; other++) {
            int32_t top = min_i32(cell->slabs[index].top, front->slabs[other].top);
            int32_t bottom = max_i32(cell->slabs[index].bottom, front->slabs[other].bottom);
            /* Under a fluid it takes the fluid's look, which says how deep and dark it is. */
            uint32_t shown = far_is_fluid(along->work, cell->slabs) ? 0 : index;
            if (top > max_i32(bottom, floor))
                add_piece(along, u, shown, max_i32(bottom, floor), top, found);
            if (min_i32(top, floor) > bottom)
                add_piece(along, u, index, bottom, min_i32(top, floor), found)->look =
                    (far_look){far_material(along->work, cell->slabs[index].body, along->face),
                               .kind = KARST_FAR_BURIED};
        }
    }
}

/* Walls that the next cell carries on stay open, and the rest are finished. */
static void advance(sweep *along, pieces *next) {
    for (int i = 0; i < along->open.count; i++) {
        far_face *wall = &along->open.items[i], *piece = next->items;
        while (piece < next->items + next->count &&
               (piece->y != wall->y || piece->height != wall->height ||
                far_look_bits(piece->look) != far_look_bits(wall->look)))
            piece++;
        if (piece == next->items + next->count) {
            far_emit(along->work, *wall, along->skirt);
        } else {
            wall->width++;
            *piece = *wall;
        }
    }
    for (int i = 0; i < next->count; i++)
        along->open.items[i] = next->items[i];
    along->open.count = next->count;
}

static void sweep_line(far_mesher *work, karst_face face, int32_t line, bool skirt) {
    sweep along = {work, face, line, skirt, {0}};
    int32_t floor = 0;
    for (int32_t u = 0; u <= CHUNK_SIZE; u++) {
        pieces next;
        next.count = 0;
        if (u < CHUNK_SIZE && skirt) {
            floor = u % SKIRT_STRETCH ? floor : daylight_floor(&along, u);
            find_hidden(&along, u, floor, &next);
        } else if (u < CHUNK_SIZE) {
            find_bare(&along, u, &next);
        }
        advance(&along, &next);
    }
}

void far_add_walls(far_mesher *work, karst_face face) {
    for (int32_t line = 0; line < CHUNK_SIZE; line++)
        sweep_line(work, face, line, false);
}

void far_add_skirt(far_mesher *work, karst_face face) {
    sweep_line(work, face, face & 1 ? CHUNK_MASK : 0, true);
}
