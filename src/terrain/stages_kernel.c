/* Chunks are made from the top down, since depth looks upwards. In each, the stage that has the
 * last word goes first, and the others are asked only about the cells that it leaves. */
#include "common/faces.h"
#include "terrain/stages.h"

#include <string.h>

static void narrow(generator *work, uint32_t test_index, karst_pos corner, chunk_mask *cells) {
    KERNEL(sampler_kernels).narrow(&work->fields, test_index, corner, cells);
}

static row_set layers_below(const generator *work, int32_t y) {
    return first_rows(clamp_i32(y - work->corner.y, 0, CHUNK_SIZE));
}

static row_set layers_within(const generator *work, heights y) {
    return layers_below(work, y.below) & ~layers_below(work, y.min);
}

/* Sets `cells` to those of `source` in some layers, and says whether there are any. */
static bool take_layers(chunk_mask *restrict cells, const chunk_mask *restrict source,
                        row_set layers) {
    uint32_t any = 0;
    for (int y = 0; layers && y < CHUNK_SIZE; y++) {
        uint32_t wanted = layers >> y & 1 ? UINT32_MAX : 0;
        for (int row = y * CHUNK_SIZE; row < (y + 1) * CHUNK_SIZE; row++)
            any |= cells->rows[row] = source->rows[row] & wanted;
    }
    return any;
}

static void remove_cells(chunk_mask *restrict cells, const chunk_mask *restrict removed) {
    for (int row = 0; row < CHUNK_AREA; row++)
        cells->rows[row] &= ~removed->rows[row];
}

static void paint(generator *work, karst_block block, const chunk_mask *cells) {
    chunk_builder_add(&work->builder, block, cells);
    remove_cells(&work->undecided, cells);
}

/* Paints the cells under a level with its block, and the rest with air. */
static void flood(generator *work, filling fluid, chunk_mask *cells) {
    chunk_mask under;
    if (take_layers(&under, cells, layers_below(work, fluid.below))) {
        paint(work, fluid.block, &under);
        remove_cells(cells, &under);
    }
    paint(work, KARST_AIR, cells);
}

static void freeze(generator *work, chunk_mask *open) {
    int32_t sea = work->land->sea.below;
    chunk_mask top;
    if (work->land->frozen == TEST_NONE ||
        !take_layers(&top, open, layers_within(work, (heights){sea - 1, sea})))
        return;
    narrow(work, work->land->frozen, work->corner, &top);
    paint(work, work->land->ice, &top);
    remove_cells(open, &top);
}

/* `y` counts from the chunk in hand, and may reach into the one above. */
static const uint32_t *ground_rows(const generator *work, size_t y) {
    return &(y < CHUNK_SIZE ? &work->ground : &work->above)->rows[y % CHUNK_SIZE * CHUNK_SIZE];
}

/* In the sea's top layer, smooth ground with nothing on it may lie under the water's surface. */
static void paint_ground(generator *work, placed_ground placed, chunk_mask *cells) {
    int32_t y = work->land->sea.below - 1 - work->corner.y;
    if (placed.awash != placed.dry && y >= 0 && y < CHUNK_SIZE) {
        chunk_mask shore = {{0}};
        for (int z = 0; z < CHUNK_SIZE; z++)
            shore.rows[y * CHUNK_SIZE + z] =
                cells->rows[y * CHUNK_SIZE + z] & ~ground_rows(work, (size_t)y + 1)[z];
        paint(work, placed.awash, &shore);
        remove_cells(cells, &shore);
    }
    paint(work, placed.dry, cells);
}

/* Moves down to a chunk, from the one above it. */
static void find_ground(generator *work, int32_t chunk_y) {
    work->corner.y = chunk_y * CHUNK_SIZE;
    work->above = work->ground;
    work->solid <<= CHUNK_SIZE;
    bool has_ground = work->land->density != TEST_NONE;
    memset(&work->ground, has_ground ? 0xff : 0, sizeof work->ground);
    if (has_ground)
        narrow(work, work->land->density, work->corner, &work->ground);
    for (size_t y = 0; y < CHUNK_SIZE; y++) {
        uint32_t all = UINT32_MAX;
        for (int z = 0; z < CHUNK_SIZE; z++)
            all &= ground_rows(work, y)[z];
        work->solid |= (row_set)(all == UINT32_MAX) << y;
    }
}

/* Keeps the cells of a layer that have `count` cells of ground straight above them, or the rest. */
static void keep_covered(const generator *work, size_t y, int32_t count, bool covered,
                         uint32_t *restrict layer) {
    uint32_t roofed[CHUNK_SIZE], flip = covered ? 0 : UINT32_MAX;
    memset(roofed, 0xff, sizeof roofed);
    EACH_ROW (upper, ~work->solid & first_rows(count) << (y + 1))
        for (int z = 0; z < CHUNK_SIZE; z++)
            roofed[z] &= ground_rows(work, upper)[z];
    for (int z = 0; z < CHUNK_SIZE; z++)
        layer[z] &= roofed[z] ^ flip;
}

/* The layers that have an open cell in one of the `depth` layers above them. */
static row_set layers_near_surface(const generator *work, int32_t depth) {
    row_set near = 0;
    for (int32_t up = 1; up <= depth; up++)
        near |= ~work->solid >> up;
    return near;
}

static bool may_hold(generator *work, uint32_t test_index) {
    int32_t low_y = work->corner.y;
    return test_index == TEST_NONE ||
           sampler_judge(&work->fields, test_index, low_y, low_y + CHUNK_MASK) != NOWHERE;
}

/* The layers in which a rule could hold. */
static row_set rule_layers(generator *work, const rule *given) {
    row_set layers = layers_within(work, given->y);
    if (given->max_depth)
        layers &= layers_near_surface(work, given->max_depth);
    if (given->wetness == KARST_WET)
        layers &= layers_near_surface(work, KARST_DEPTH_LIMIT) &
                  layers_below(work, work->land->sea.below);
    return layers && may_hold(work, given->where) ? layers : 0;
}

static void apply_rule(generator *work, const rule *given) {
    row_set layers = rule_layers(work, given);
    chunk_mask cells;
    if (!take_layers(&cells, &work->undecided, layers))
        return;
    EACH_ROW (y, layers) {
        uint32_t *layer = &cells.rows[y * CHUNK_SIZE];
        int32_t sea_above = work->land->sea.below - 1 - work->corner.y - (int32_t)y;
        if (given->min_depth > 1)
            keep_covered(work, y, given->min_depth - 1, true, layer);
        if (given->max_depth)
            keep_covered(work, y, given->max_depth, false, layer);
        if (given->wetness != KARST_WET_OR_DRY)
            keep_covered(work, y, clamp_i32(sea_above, 0, KARST_DEPTH_LIMIT),
                         given->wetness == KARST_DRY, layer);
    }
    if (given->where != TEST_NONE)
        narrow(work, given->where, work->corner, &cells);
    paint_ground(work, given->placed, &cells);
}

/* Under the sea level, a cell may be carved only if its neighbours are ground. This looks at those
 * in the column. */
static void seal_inside(const generator *work, chunk_mask *restrict carved) {
    EACH_ROW (y, layers_below(work, work->land->sea.below - 1) & ~work->solid >> 1)
        for (size_t z = 0; z < CHUNK_SIZE; z++)
            carved->rows[y * CHUNK_SIZE + z] &= ground_rows(work, y + 1)[z];
    EACH_ROW (y, layers_below(work, work->land->sea.below) & ~work->solid) {
        const uint32_t *ground = ground_rows(work, y);
        uint32_t *layer = &carved->rows[y * CHUNK_SIZE];
        for (int z = 0; z < CHUNK_SIZE; z++)
            layer[z] &= ~(~ground[z] << 1 | ~ground[z] >> 1);
        for (int z = 1; z < CHUNK_SIZE; z++)
            layer[z] &= ground[z - 1];
        for (int z = 1; z < CHUNK_SIZE; z++)
            layer[z - 1] &= ground[z];
    }
}

/* And this at those beyond one side, by asking the density about the box one cell that way. */
static void seal_side(generator *work, karst_face side, row_set layers, chunk_mask *carved) {
    uint32_t edge[CHUNK_SIZE] = {0};
    if (side == KARST_FACE_NORTH || side == KARST_FACE_SOUTH)
        edge[side == KARST_FACE_NORTH ? 0 : CHUNK_MASK] = UINT32_MAX;
    else
        for (int z = 0; z < CHUNK_SIZE; z++)
            edge[z] = 1U << (side == KARST_FACE_WEST ? 0 : CHUNK_MASK);
    chunk_mask safe = {{0}};
    EACH_ROW (y, layers)
        for (size_t z = 0; z < CHUNK_SIZE; z++)
            safe.rows[y * CHUNK_SIZE + z] = carved->rows[y * CHUNK_SIZE + z] & edge[z];
    narrow(work, work->land->density, karst_pos_beside(work->corner, side), &safe);
    EACH_ROW (y, layers)
        for (size_t z = 0; z < CHUNK_SIZE; z++)
            carved->rows[y * CHUNK_SIZE + z] &= ~edge[z] | safe.rows[y * CHUNK_SIZE + z];
}

static void seal(generator *work, chunk_mask *carved) {
    seal_inside(work, carved);
    row_set layers = layers_below(work, work->land->sea.below);
    int32_t high_y = min_i32(work->corner.y + CHUNK_MASK, work->land->sea.below - 1);
    if (layers &&
        sampler_judge(&work->fields, work->land->density, work->corner.y, high_y) != EVERYWHERE)
        for (size_t i = 0; i < LENGTH(LEVEL_FACES); i++)
            seal_side(work, LEVEL_FACES[i], layers, carved);
}

static row_set carver_layers(generator *work, const carver *given) {
    row_set layers = layers_within(work, given->y);
    return layers && may_hold(work, given->where) ? layers : 0;
}

static void carve(generator *work) {
    chunk_mask carved = work->undecided, spared = work->undecided, cells;
    bool tried = false;
    for (size_t i = 0; i < work->land->carver_count; i++) {
        const carver *given = &work->land->carvers[i];
        if (!take_layers(&cells, &spared, carver_layers(work, given)))
            continue;
        narrow(work, given->where, work->corner, &cells);
        remove_cells(&spared, &cells);
        tried = true;
    }
    if (!tried)
        return;
    remove_cells(&carved, &spared);
    seal(work, &carved);
    flood(work, work->land->lava, &carved);
}

static bool is_plain_ground(generator *work) {
    const terrain *land = work->land;
    if (~work->solid & first_rows(CHUNK_SIZE) || work->corner.y < land->bedrock.below)
        return false;
    for (size_t i = 0; i < land->carver_count; i++)
        if (carver_layers(work, &land->carvers[i]))
            return false;
    for (size_t i = 0; i < land->rule_count; i++)
        if (rule_layers(work, &land->rules[i]))
            return false;
    return true;
}

static const chunk *make_chunk(generator *work) {
    const terrain *land = work->land;
    if (is_plain_ground(work))
        return chunk_retain(work->plain);
    chunk_builder_begin(&work->builder);
    memset(&work->undecided, 0xff, sizeof work->undecided);
    chunk_mask cells;
    if (take_layers(&cells, &work->undecided, layers_below(work, land->bedrock.below)))
        paint(work, land->placed_bedrock.dry, &cells);
    if (~work->solid & first_rows(CHUNK_SIZE)) {
        cells = work->undecided;
        remove_cells(&cells, &work->ground);
        freeze(work, &cells);
        flood(work, land->sea, &cells);
    }
    carve(work);
    for (size_t i = 0; i < land->rule_count; i++)
        apply_rule(work, &land->rules[i]);
    cells = work->undecided;
    paint_ground(work, land->placed_ground, &cells);
    return chunk_builder_finish(&work->builder, land->blocks);
}

bool KERNEL(stages_run)(generator *work, column_pos pos, column *stack) {
    const terrain *land = work->land;
    KERNEL(sampler_kernels).enter(&work->fields, (karst_tile_pos){0, pos.x, pos.z});
    work->corner = work->fields.origin;
    work->solid = 0;
    memset(&work->ground, 0, sizeof work->ground);
    int32_t top = (max_i32(land->sea.below, land->bedrock.below) - 1) >> CHUNK_SHIFT;
    /* Ground goes on above the world, as far as depth can see. */
    if (land->density != TEST_NONE)
        top = max_i32(
            top, sampler_highest(&work->fields, land->density, CHUNK_SIZE, 0, COLUMN_CHUNKS + 1));
    for (int32_t y = top; y >= 0; y--) {
        find_ground(work, y);
        if (y < COLUMN_CHUNKS && !column_put(land->blocks->heap, stack, y, make_chunk(work)))
            return false;
    }
    return true;
}
