#include "mesh/far_land.h"

#include "common/faces.h"
#include "karst/mesh.h"

#include <stdlib.h>

/* What stands on a slope reaches down by at most this many cell widths, to meet it. */
enum { FOOTING_CELLS = 2 };

static uint16_t material_of(const far_land *land, karst_block block, karst_face face) {
    return block_info_of(land->blocks, block)->def.materials[face];
}

static bool is_sea(const slab *layer) {
    return !layer->smooth && !layer->built && !layer->canopy;
}

/* Gaps too low to show are filled. */
static void find_shaft(const far_land *land, const pillar *cell, shaft *made) {
    made->count = 0;
    made->sea = NULL;
    for (const slab *layer = cell->slabs; layer < cell->slabs + cell->count; layer++) {
        made->sea = is_sea(layer) ? layer : made->sea;
        if (!layer->smooth)
            continue;
        uint16_t body = material_of(land, layer->body, KARST_FACE_DOWN);
        /* The skirts of level 0 allow for any lift. */
        int32_t top = layer->top * STEPS + (land->level ? layer->lift : STEPS / 2);
        if (made->count && made->ends[made->count - 1].y - top <= STEPS / 2 << land->level)
            made->count--;
        else
            made->ends[made->count++] =
                (shaft_end){top, material_of(land, layer->surface, KARST_FACE_UP), body,
                            .sculpted = layer->built};
        made->ends[made->count++] =
            (shaft_end){layer->bottom * STEPS, body, body, .sculpted = layer->built};
    }
}

/* The sea goes on under a dry cell that dips into it, and the two surfaces make the shore. */
static const joint *find_dip(far_land *land, int32_t x, int32_t z) {
    const shaft *cell = far_shaft(land, x, z);
    const shaft_end *ground = &cell->ends[max_i32((int32_t)cell->count - 2, 0)];
    for (int i = 0; cell->count && ground->y >= land->sea_y && i < 4; i++) {
        const joint *sea = &land->sea_joints[z + i / 2][x + i % 2];
        if (far_has_joints(land, x + i % 2, z + i / 2) && sea->detail > 0 &&
            land->joints[ground->joints[i]].y < land->sea_y)
            return sea;
    }
    return NULL;
}

static void spread_sea(far_land *land, int32_t x, int32_t z) {
    const joint *dip = far_shaft(land, x, z)->sea ? NULL : find_dip(land, x, z);
    for (int i = 0; dip && i < 4; i++) {
        joint *corner = &land->sea_joints[z + i / 2][x + i % 2];
        corner->material = corner->detail ? corner->material : dip->material;
    }
    land->sea.cells[z] |= (uint32_t)(dip || far_shaft(land, x, z)->sea) << x;
}

typedef struct height_range {
    int32_t low, high;
} height_range;

static height_range heights_of(const far_land *land, const shaft_end *end) {
    height_range found = {INT32_MAX, 0};
    for (int i = 0; i < 4; i++) {
        found.low = min_i32(found.low, land->joints[end->joints[i]].y);
        found.high = max_i32(found.high, land->joints[end->joints[i]].y);
    }
    return found;
}

static bool is_in_top_sheet(const far_land *land, int32_t x, int32_t z) {
    return land->top.corners[z][x] && land->top.corners[z][x + 1] && land->top.corners[z + 1][x] &&
           land->top.corners[z + 1][x + 1];
}

/* The sea's bed and the floor of the world are left out. */
static void add_ends(far_land *land, int32_t x, int32_t z) {
    const shaft *cell = far_shaft(land, x, z);
    int32_t hidden_below = far_sheet_has(&land->sea, x, z) ? land->sea_y : 1;
    for (uint32_t index = 0; index < cell->count; index++) {
        const uint16_t *at = cell->ends[index].joints;
        joint *all = land->joints;
        if (heights_of(land, &cell->ends[index]).high < hidden_below)
            continue;
        if (index == 0 && is_in_top_sheet(land, x, z))
            land->top.cells[z] |= 1U << x;
        else if (index % 2 == 0)
            far_add_patch(land, (joint *[]){all + at[2], all + at[3], all + at[1], all + at[0]});
        else
            far_add_patch(land, (joint *[]){all + at[1], all + at[3], all + at[2], all + at[0]});
    }
}

/* In blocks: the patch of that end is nowhere below this. Only the tile's own cells have patches.
 */
static int32_t sure_height(const far_land *land, karst_pos at, uint32_t index) {
    const shaft_end *end = &land->shafts[at.z + 1][at.x + 1].ends[index];
    if (land->level == 0 || (at.x | at.z) & ~CHUNK_MASK)
        return end->y / STEPS;
    int32_t low = heights_of(land, end).low - land->top.sags[at.z][at.x];
    return max_i32(min_i32(low, end->y) / STEPS, 0);
}

/* Where something that began at `bottom` must begin, if it stood on smooth ground. */
static uint16_t footing(far_land *land, karst_pos at, int32_t bottom) {
    const shaft *cell = far_shaft(land, at.x, at.z);
    int32_t lowest = bottom - (FOOTING_CELLS << land->level);
    for (uint32_t index = 0; index < cell->count; index += 2)
        if (abs(cell->ends[index].y - bottom * STEPS) <= STEPS)
            return (uint16_t)clamp_i32(sure_height(land, at, index), lowest, bottom);
    return (uint16_t)bottom;
}

/* How high the cell is surely solid from y = 0 up. */
static int32_t solid_height(far_land *land, karst_pos at) {
    const shaft *cell = far_shaft(land, at.x, at.z);
    if (!cell->count || cell->ends[cell->count - 1].y > 0)
        return 0;
    bool has_patches = land->level > 0 && !((at.x | at.z) & ~CHUNK_MASK);
    if (has_patches && heights_of(land, &cell->ends[cell->count - 1]).high > 0)
        return 0;
    return sure_height(land, at, cell->count - 2);
}

static void leave_solid(far_land *land, karst_pos at, pillar *cell) {
    int32_t solid = solid_height(land, at);
    slab *kept = cell->slabs;
    for (uint32_t i = 0; i < cell->count; i++) {
        slab layer = cell->slabs[i];
        if (layer.smooth)
            continue;
        layer.smooth = is_sea(&layer);
        layer.bottom =
            layer.smooth ? (uint16_t)min_i32(solid, layer.bottom) : footing(land, at, layer.bottom);
        if (kept > cell->slabs)
            kept[-1].bottom = (uint16_t)max_i32(kept[-1].bottom, layer.top);
        solid = min_i32(solid, layer.bottom);
        *kept++ = layer;
    }
    if (solid > 0)
        *kept++ = (slab){.top = (uint16_t)solid,
                         .built = far_shaft(land, at.x, at.z)->ends[0].sculpted,
                         .smooth = true};
    cell->count = (uint32_t)(kept - cell->slabs);
}

/* The rim of a mound is in cells that it only partly covers, and their slopes stand for it. */
static bool is_rim(far_land *land, const post *thin) {
    for (int i = 0; block_info_of(land->blocks, thin->block)->smooth && i < 9; i++) {
        const shaft *near = far_shaft(land, thin->x + i % 3 - 1, thin->z + i / 3 - 1);
        if (near->count && near->ends[0].sculpted &&
            near->ends[0].y / STEPS + (1 << land->level) >= thin->top)
            return true;
    }
    return false;
}

static void stand_posts(far_land *land, relief *shape) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < shape->post_count; i++) {
        post thin = shape->posts[i];
        thin.bottom = footing(land, (karst_pos){thin.x, 0, thin.z}, thin.bottom);
        if (!is_rim(land, &thin))
            shape->posts[kept++] = thin;
    }
    shape->post_count = kept;
}

static void add_surfaces(far_land *land) {
    for (int32_t z = 0; z < CHUNK_SIZE; z++) {
        land->top.cells[z] = land->sea.cells[z] = 0;
        for (int32_t x = 0; x < CHUNK_SIZE; x++) {
            spread_sea(land, x, z);
            if (land->level > 0)
                add_ends(land, x, z);
        }
    }
    if (land->level > 0) {
        far_add_sheet(land, &land->top);
        far_add_sheet(land, &land->sea);
    }
}

void far_land_run(far_land *land, const karst_blocks *blocks, relief *shape) {
    land->blocks = blocks;
    land->level = shape->pos.level;
    land->sea_y = shape->datum * STEPS - KARST_FLUID_DROP;
    for (int z = 0; z < RELIEF_SPAN; z++)
        for (int x = 0; x < RELIEF_SPAN; x++)
            find_shaft(land, &shape->cells[z][x], &land->shafts[z][x]);
    far_join_corners(land);
    add_surfaces(land);
    for (karst_face face = 0; face < KARST_FACE_COUNT; face++)
        if (is_level(face))
            far_add_land_skirt(land, face);
    stand_posts(land, shape);
    for (int32_t z = -1; z <= CHUNK_SIZE; z++)
        for (int32_t x = -1; x <= CHUNK_SIZE; x++)
            leave_solid(land, (karst_pos){x, 0, z}, &shape->cells[z + 1][x + 1]);
}
