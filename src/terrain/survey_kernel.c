/* The stages again, for a relief: they are asked only about the tops of slabs, and do not carve. */
#include "karst/mesh.h"
#include "terrain/scan.h"
#include "terrain/skyline.h"

/* How far down a slab's body is taken, where its top block is at depth 1. */
enum { BODY_DEPTH = 8 };
/* Woods are a canopy where they hide this share of the ground from above. From the side they hide
 * far more. */
#define CANOPY_SHADE 0.3F

static void add_bedrock(const survey *work, pillar *cell) {
    int32_t top = work->land->bedrock.below;
    while (cell->count && cell->slabs[cell->count - 1].top <= top)
        cell->count--;
    if (cell->count && cell->slabs[cell->count - 1].bottom <= top)
        cell->slabs[cell->count - 1].bottom = 0;
    else if (top > 0)
        add_ground(work, cell, top);
}

/* Nothing under a sea's bed, or under a shore, can be seen from afar. */
static void fill_drowned_gaps(const survey *work, pillar *cell) {
    while (cell->count > 1 && cell->slabs[cell->count - 2].bottom < work->land->sea.below)
        close_gap_under(cell, cell->count - 2);
    if (cell->count && cell->slabs[cell->count - 1].bottom < work->land->sea.below)
        cell->slabs[cell->count - 1].bottom = 0;
}

/* Keeps the samples that meet a rule's conditions, but for its field. */
static void keep_placed(const survey *work, const rule *given, plane_mask *cells) {
    float max_depth = given->max_depth ? (float)given->max_depth : INFINITY;
    float sea = (float)work->land->sea.below;
    float min_top = given->wetness == KARST_DRY ? sea : 0;
    float below_top = given->wetness == KARST_WET ? sea : INFINITY;
    for (size_t row = 0; row < PLANE_ROWS; row++) {
        uint32_t placed = 0;
        for (size_t x = 0; cells->rows[row] && x < ROW_WIDTH; x += LANES_32) {
            f32v y = f32v_load(work->heights + row * ROW_WIDTH + x);
            f32v top = f32v_load(work->tops + row * ROW_WIDTH + x);
            placed |= i32v_signs((y >= (float)given->y.min) & (y < (float)given->y.below) &
                                 (top - y >= (float)given->min_depth) & (top - y <= max_depth) &
                                 (top >= min_top) & (top < below_top))
                      << x;
        }
        cells->rows[row] &= placed;
    }
}

static void apply_rule(survey *work, const rule *given, plane_mask *undecided,
                       karst_block *blocks) {
    if (given->block == KARST_AIR) /* which would leave a slab with nothing to show */
        return;
    if (given->where != TEST_NONE &&
        sampler_judge(work->fields, given->where, 0, KARST_WORLD_HEIGHT - 1) == NOWHERE)
        return;
    plane_mask cells = *undecided;
    keep_placed(work, given, &cells);
    if (given->where != TEST_NONE)
        survey_narrow(work, given->where, &cells);
    for (size_t row = 0; row < PLANE_ROWS; row++) {
        undecided->rows[row] &= ~cells.rows[row];
        EACH_ROW (bit, cells.rows[row])
            blocks[row * ROW_WIDTH + bit] = given->block;
    }
}

/* The blocks at `heights`. */
static void find_blocks(survey *work, plane_mask undecided, karst_block blocks[PLANE_FLOATS]) {
    const terrain *land = work->land;
    for (size_t i = 0; i < PLANE_FLOATS; i++)
        blocks[i] = land->ground;
    rule bedrock = {land->bedrock.block, .y = {0, land->bedrock.below}, .where = TEST_NONE};
    apply_rule(work, &bedrock, &undecided, blocks);
    for (size_t i = 0; i < land->rule_count; i++)
        apply_rule(work, &land->rules[i], &undecided, blocks);
}

/* Gives blocks to one slab of each pillar. */
static void dress(survey *work, uint32_t index) {
    plane_mask cells = work->all;
    EACH_PILLAR (cell, i, work->shape)
        if (index < cell->count) {
            const slab *layer = &cell->slabs[index];
            work->tops[i] = layer->top;
            work->heights[i] = (float)max_i32(layer->top - BODY_DEPTH, layer->bottom);
        } else {
            cells.rows[i / ROW_WIDTH] &= ~(1U << i % ROW_WIDTH);
        }
    karst_block surfaces[PLANE_FLOATS], bodies[PLANE_FLOATS];
    find_blocks(work, cells, bodies);
    for (size_t i = 0; i < PLANE_FLOATS; i += LANES_32)
        f32v_store(work->heights + i, f32v_max(f32v_load(work->tops + i) - 1, f32v_all(0)));
    find_blocks(work, cells, surfaces);
    EACH_PILLAR (cell, i, work->shape)
        if (index < cell->count) {
            cell->slabs[index].surface = surfaces[i];
            cell->slabs[index].body = bodies[i];
            cell->slabs[index].smooth = work->land->smooth;
        }
}

/* Ice is drawn as deep as the sea, since nothing under it can be seen. */
static void flood(filling sea, pillar *cell) {
    bool has_bed = cell->count && cell->slabs[cell->count - 1].bottom == 0;
    uint32_t index = cell->count - has_bed;
    slab *shore = &cell->slabs[index];
    if (has_bed && shore->top == sea.below && shore->top > 1 && shore->lift < -KARST_FLUID_DROP) {
        shore->top--; /* its top block is awash */
        shore->lift += KARST_FAR_STEPS;
    }
    uint16_t bed = has_bed ? shore->top : 0;
    if (bed >= sea.below || sea.block == KARST_AIR)
        return;
    if (has_bed)
        cell->slabs[index + 1] = cell->slabs[index];
    cell->slabs[index] = (slab){bed, (uint16_t)sea.below, .surface = sea.block, .body = sea.block};
    cell->count++;
}

static void add_sea(survey *work) {
    filling sea = work->land->sea, ice = {sea.below, work->land->ice};
    plane_mask frozen = {{0}};
    if (work->land->frozen != TEST_NONE && sea.below > 0) {
        frozen = work->all;
        survey_level(work, sea.below - 1);
        survey_narrow(work, work->land->frozen, &frozen);
    }
    EACH_PILLAR (cell, i, work->shape)
        flood(mask_has(&frozen, i) ? ice : sea, cell);
}

/* What stands on each sample. */
typedef struct woodland {
    float shade[PLANE_FLOATS], most[PLANE_FLOATS]; /* of all its woods, and of the densest */
    peak canopies[PLANE_FLOATS];                   /* of the densest */
} woodland;

static void add_woods(survey *work, const scatter *given, woodland *woods) {
    row_source chances = {&(float){1}, 0};
    if (given->chance_test != TEST_NONE) {
        if (sampler_plane_range(work->fields, given->chance_test).high <= 0)
            return;
        chances = KERNEL(sampler_kernels).plane(work->fields, given->chance_test);
    }
    float min_y = (float)max_i32(max_i32(given->y.min, work->land->sea.below), 1);
    plane_mask cells = work->all;
    for (size_t row = 0; row < PLANE_ROWS; row++) {
        uint32_t suited = 0;
        for (size_t x = 0, i = row * ROW_WIDTH; x < ROW_WIDTH; x += LANES_32, i += LANES_32) {
            f32v y = f32v_load(work->heights + i);
            f32v chance = chances.stride ? f32v_load(chances.first + i) : f32v_all(*chances.first);
            suited |= i32v_signs((chance > 0) & (y >= min_y) & (y < (float)given->y.below)) << x;
        }
        cells.rows[row] &= suited;
    }
    if (given->where_test != TEST_NONE)
        survey_narrow(work, given->where_test, &cells);
    EACH_SAMPLE (i, &cells) {
        if (!soil_has(&given->on, pillar_of(work, i)->slabs[0].surface))
            continue;
        float shade = min_f32(plane_value(chances, i), 1) * given->shade;
        woods->shade[i] += shade;
        if (shade > woods->most[i]) {
            woods->most[i] = shade;
            woods->canopies[i] = given->canopy;
        }
    }
}

static void add_canopy(survey *work) {
    const scenery *extras = &work->land->extras;
    int32_t level = work->shape->pos.level;
    if (level == 0 || extras->scatter_count == 0)
        return;
    EACH_PILLAR (cell, i, work->shape)
        work->heights[i] = cell->count ? (float)cell->slabs[0].top : 0;
    woodland woods = {.shade = {0}};
    for (size_t i = 0; i < extras->scatter_count; i++)
        if (scatter_is_woods(&extras->scatters[i]) &&
            !scatter_stands_out(&extras->scatters[i], level))
            add_woods(work, &extras->scatters[i], &woods);
    EACH_PILLAR (cell, i, work->shape)
        if (woods.shade[i] >= CANOPY_SHADE)
            skyline_add_canopy(cell, level, woods.canopies[i]);
}

static int32_t find_ceiling(const survey *work) {
    const terrain *land = work->land;
    int32_t ceiling = max_i32(land->sea.below, land->bedrock.below);
    if (land->density == TEST_NONE)
        return ceiling;
    sampler_widen(work->fields);
    return max_i32(ceiling,
                   sampler_highest(work->fields, land->density, 1, 0, KARST_WORLD_HEIGHT) + 1);
}

void KERNEL(survey_run)(generator *source, karst_tile_pos pos, relief *shape) {
    const terrain *land = source->land;
    survey work = {.land = land,
                   .fields = &source->fields,
                   .shape = shape,
                   .ground_limit = SURVEY_SLAB_LIMIT - (land->sea.below > 0)};
    shape->pos = pos;
    shape->smooth = land->smooth;
    shape->post_count = 0;
    EACH_PILLAR (cell, i, shape) {
        cell->count = 0;
        mask_add(&work.all, i);
    }
    KERNEL(sampler_kernels).enter(work.fields, pos);
    if (land->density != TEST_NONE)
        scan_density(&work);
    int32_t most = 0;
    EACH_PILLAR (cell, i, shape) {
        add_bedrock(&work, cell);
        fill_drowned_gaps(&work, cell);
        most = max_i32(most, (int32_t)cell->count);
    }
    for (uint32_t index = 0; index < (uint32_t)most; index++)
        dress(&work, index);
    add_canopy(&work);
    add_sea(&work);
    shape->ceiling = min_i32(find_ceiling(&work) + land->extras.tallest, KARST_WORLD_HEIGHT);
}
