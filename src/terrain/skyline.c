#include "terrain/skyline.h"

#include "terrain/sites.h"

#include <string.h>

typedef struct sketch {
    relief *shape;
    karst_pos origin;
    bool built; /* whether the site in hand is of a structure */
} sketch;

static uint16_t within_world(int32_t y) {
    return (uint16_t)clamp_i32(y, 0, KARST_WORLD_HEIGHT);
}

static bool has_template(const pillar *cell) {
    return cell->count > 0 && (cell->slabs[0].canopy || cell->slabs[0].built);
}

static int32_t land_top(const pillar *cell) {
    uint32_t index = has_template(cell);
    return index < cell->count ? cell->slabs[index].top : 0;
}

/* Where templates meet, one slab spans them all and looks like the highest. */
static void put_on_top(pillar *cell, slab layer) {
    if (layer.bottom >= layer.top)
        return;
    if (has_template(cell)) {
        uint16_t bottom = (uint16_t)min_i32(layer.bottom, cell->slabs[0].bottom);
        layer = layer.top > cell->slabs[0].top ? layer : cell->slabs[0];
        layer.bottom = bottom;
    } else {
        memmove(cell->slabs + 1, cell->slabs, cell->count++ * sizeof *cell->slabs);
    }
    cell->slabs[0] = layer;
}

void skyline_add_canopy(pillar *cell, int32_t level, peak canopy) {
    slab *ground = &cell->slabs[0];
    /* Terraces would hide its height, and a slab of its own would split every wall in two. */
    if (canopy.height * 2 <= 1 << level)
        ground->surface = canopy.block;
    else
        put_on_top(cell,
                   (slab){ground->top, within_world(ground->top + canopy.height), canopy.block,
                          canopy.block, .canopy = true, .smooth = ground->smooth});
}

/* How far a post is set in from each end of a cell, for blocks from `first` to `last` of it. */
static void set_in(int32_t first, int32_t last, int32_t level, uint8_t *before, uint8_t *after) {
    int32_t start = clamp_i32(first * 4 >> level, 0, 3);
    *before = (uint8_t)start;
    *after = (uint8_t)(4 - clamp_i32((last + 1) * 4 >> level, start + 1, 4));
}

/* `box` counts from the site, and its y from the land of the site's cell. */
static void add_post(const sketch *drawing, site placed, karst_box box, karst_block block) {
    relief *shape = drawing->shape;
    int32_t level = shape->pos.level, mask = (1 << level) - 1;
    int32_t x = placed.pos.x - drawing->origin.x, z = placed.pos.z - drawing->origin.z;
    if (x < 0 || z < 0 || x >> level >= CHUNK_SIZE || z >> level >= CHUNK_SIZE ||
        shape->post_count == RELIEF_TEMPLATE_POST_LIMIT || block == KARST_AIR)
        return;
    post thin = {(uint8_t)(x >> level), (uint8_t)(z >> level), .block = block};
    set_in((x & mask) + box.min.x, (x & mask) + box.max.x, level, &thin.west, &thin.east);
    set_in((z & mask) + box.min.z, (z & mask) + box.max.z, level, &thin.north, &thin.south);
    const pillar *cell = &shape->cells[thin.z + 1][thin.x + 1];
    thin.bottom = within_world(land_top(cell));
    thin.top = within_world(placed.pos.y + box.max.y + 1);
    if (drawing->built) /* at least half of it stays clear of the terraces and the canopy */
        thin.top = within_world(max_i32(thin.top, (cell->count ? cell->slabs[0].top : 0) +
                                                      (1 << level) / 4 + box.max.y / 2 + 1));
    if (thin.bottom < thin.top)
        shape->posts[shape->post_count++] = thin;
    shape->ceiling = max_i32(shape->ceiling, thin.top);
}

/* Crowns float only at level 1, or over a drop: their undersides and trunks are many quads. */
static void add_slab(const sketch *drawing, site placed, peak highest, pillar *cell) {
    const stamp *shape = placed.shape;
    int32_t level = drawing->shape->pos.level, land = land_top(cell);
    int32_t top = placed.pos.y + highest.height;
    int32_t bottom = min_i32(placed.pos.y + shape->crown_bottom, top - 1);
    if ((drawing->built || level > 1) && placed.pos.y - land <= 2 << level)
        bottom = land;
    put_on_top(cell, (slab){within_world(max_i32(bottom, land)), within_world(top), highest.block,
                            drawing->built ? shape->bulk : shape->crown, drawing->built,
                            !drawing->built, .smooth = false});
}

/* Into the cells whose centres it is over. */
static void add_slabs(const sketch *drawing, site placed) {
    const stamp *shape = placed.shape;
    int32_t level = drawing->shape->pos.level, width = 1 << level;
    int32_t x = placed.pos.x - drawing->origin.x - width / 2;
    int32_t z = placed.pos.z - drawing->origin.z - width / 2;
    int32_t west = max_i32((x + shape->min.x + width - 1) >> level, -1);
    int32_t north = max_i32((z + shape->min.z + width - 1) >> level, -1);
    int32_t east = min_i32((x + shape->max.x) >> level, CHUNK_SIZE);
    int32_t south = min_i32((z + shape->max.z) >> level, CHUNK_SIZE);
    for (int32_t row = north; row <= south; row++)
        for (int32_t along = west; along <= east; along++) {
            peak highest = *stamp_peak(shape, along * width - x, row * width - z);
            if (highest.height > 0)
                add_slab(drawing, placed, highest, &drawing->shape->cells[row + 1][along + 1]);
        }
}

static void add_site(void *context, site placed) {
    sketch *drawing = context;
    drawing->built = placed.placing->place != PLACE_NONE;
    const stamp *shape = placed.shape;
    int32_t level = drawing->shape->pos.level;
    /* A structure that is barely a cell wide could slip between the centres. */
    if (stamp_width(shape) < (drawing->built ? 2 : 1) << level) {
        add_post(drawing, placed, (karst_box){shape->min, shape->max}, shape->bulk);
        return;
    }
    add_slabs(drawing, placed);
    if (level == 1 && !drawing->built && shape->crown_bottom > 0)
        add_post(drawing, placed, (karst_box){.max.y = shape->crown_bottom - 1}, shape->stem);
}

void skyline_add_templates(generator *work, relief *shape) {
    const scenery *extras = &work->land->extras;
    sketch drawing = {.shape = shape, .origin = work->fields.origin};
    int32_t width = 1 << shape->pos.level, beyond = (CHUNK_SIZE + 1) * width - 1;
    karst_box area = {{drawing.origin.x - width, 0, drawing.origin.z - width},
                      {drawing.origin.x + beyond, 0, drawing.origin.z + beyond}};
    uint64_t showing = 0;
    for (size_t i = 0; i < extras->scatter_count; i++)
        showing |= (uint64_t)scatter_stands_out(&extras->scatters[i], shape->pos.level) << i;
    sites_find(work, &(site_search){showing, area, true, add_site, &drawing});
}
