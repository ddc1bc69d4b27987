#include "terrain/stages.h"

#include "base/error.h"
#include "base/memory.h"
#include "terrain/skyline.h"
#include "terrain/smoothing.h"

#include <string.h>

enum {
    QUESTION_LIMIT =
        2 + KARST_RULE_LIMIT + KARST_CARVER_LIMIT + KARST_COVER_LIMIT + 2 * KARST_SCATTER_LIMIT
};

/* The fields that columns and tiles sample, and where the test of each is to go. */
typedef struct questions {
    karst_field fields[QUESTION_LIMIT];
    uint32_t *tests[QUESTION_LIMIT];
    size_t count;
} questions;

static void ask(questions *list, karst_field field, uint32_t *test_index) {
    list->fields[list->count] = field;
    list->tests[list->count++] = test_index;
}

static bool compile_fields(terrain *land, recipe_room *source) {
    const karst_recipe *recipe = &source->recipe;
    questions list = {.count = 0};
    ask(&list, recipe->density, &land->density);
    ask(&list, recipe->frozen, &land->frozen);
    for (size_t i = 0; i < recipe->rule_count; i++)
        ask(&list, land->rules[i].field, &land->rules[i].where);
    for (size_t i = 0; i < recipe->carver_count; i++)
        ask(&list, land->carvers[i].field, &land->carvers[i].where);
    for (size_t i = 0; i < recipe->cover_count; i++)
        ask(&list, recipe->covers[i].chance, &land->extras.covers[i].chance_test);
    for (size_t i = 0; i < recipe->scatter_count; i++) {
        scatter *given = &land->extras.scatters[i];
        ask(&list, scatter_is_woods(given) ? given->chance : 0, &given->chance_test);
        ask(&list, scatter_is_woods(given) ? given->where : 0, &given->where_test);
    }
    return program_compile(&land->code, source, list.fields, list.tests, list.count);
}

static void copy_stages(terrain *land, const karst_recipe *recipe) {
    memcpy(land->name, recipe->name, strlen(recipe->name) + 1);
    memcpy(land->tint, recipe->tint, sizeof land->tint);
    land->air = recipe->air;
    land->smooth = recipe->smooth;
    land->density_field = recipe->density;
    land->sea.below = recipe->sea_level;
    land->lava.below = recipe->lava_level;
    land->bedrock.below = recipe->bedrock_level;
    land->rule_count = recipe->rule_count;
    for (size_t i = 0; i < recipe->rule_count; i++) {
        const karst_rule *given = &recipe->rules[i];
        land->rules[i] = (rule){.min_depth = given->min_depth,
                                .max_depth = given->max_depth,
                                .y = heights_of(given->min_y, given->below_y),
                                .wetness = given->wetness,
                                .field = given->where};
    }
    land->carver_count = recipe->carver_count;
    for (size_t i = 0; i < recipe->carver_count; i++) {
        const karst_carver *given = &recipe->carvers[i];
        land->carvers[i] =
            (carver){heights_of(given->min_y, given->below_y), .field = given->where};
    }
}

static bool find_block(karst_blocks *blocks, const char *name, karst_block *block,
                       karst_error *error) {
    return !name || blocks_intern(blocks, name, block, error);
}

static bool find_blocks(terrain *land, const karst_recipe *recipe, karst_blocks *blocks,
                        karst_error *error) {
    for (size_t i = 0; i < recipe->rule_count; i++)
        if (!find_block(blocks, recipe->rules[i].block, &land->rules[i].block, error))
            return false;
    return find_block(blocks, recipe->ground, &land->ground, error) &&
           find_block(blocks, recipe->sea, &land->sea.block, error) &&
           find_block(blocks, recipe->ice, &land->ice, error) &&
           find_block(blocks, recipe->lava, &land->lava.block, error) &&
           find_block(blocks, recipe->bedrock, &land->bedrock.block, error);
}

static bool compile(terrain *land, recipe_room *source, karst_blocks *blocks, karst_error *error) {
    copy_stages(land, &source->recipe);
    return find_blocks(land, &source->recipe, blocks, error) &&
           scenery_compile(&land->extras, &source->recipe, land->seed, blocks, error) &&
           smoothing_find_twins(land, blocks, error) &&
           (compile_fields(land, source) || fail_memory(error));
}

terrain *terrain_compile(const uint8_t *recipe, size_t size, uint64_t seed, karst_blocks *blocks,
                         karst_simd simd, karst_error *error) {
    recipe_room *source = recipe_decode(blocks->heap, recipe, size, error);
    if (!source)
        return NULL;
    terrain *land = heap_zeroed(blocks->heap, 1, sizeof *land);
    if (land) {
        land->seed = seed;
        land->simd = simd;
        land->blocks = blocks;
        land->code.heap = blocks->heap;
    }
    if (!(land ? compile(land, source, blocks, error) : fail_memory(error))) {
        terrain_destroy(land);
        land = NULL;
    }
    karst_free(source->samples);
    karst_free(source);
    return land;
}

void terrain_destroy(terrain *land) {
    if (!land)
        return;
    program_clear(&land->code);
    scenery_clear(&land->extras);
    karst_free(land);
}

const char *terrain_name(const terrain *land) {
    return land->name;
}

bool terrain_is_smooth(const terrain *land) {
    return land->smooth;
}

karst_air terrain_air(const terrain *land) {
    return land->air;
}

const char *terrain_place_name(const terrain *land, size_t index) {
    return index < land->extras.place_count ? land->extras.places[index] : NULL;
}

generator *generator_create(const terrain *land) {
    generator *work = heap_aligned(land->blocks->heap, sizeof *work);
    if (!work)
        return NULL;
    work->land = land;
    work->datum = land->sea.below > land->bedrock.below ? land->sea.below : -1;
    work->fields = (sampler){0};
    work->sampling = KERNEL_SELECT(sampler_kernels, land->simd);
    work->points = NULL;
    memset(&work->sites, 0, sizeof work->sites);
    work->plain = chunk_of_block(land->blocks, land->placed_ground.dry);
    work->distances =
        land->smooth ? heap_aligned(land->blocks->heap, sizeof *work->distances) : NULL;
    if (work->plain && (work->distances || !land->smooth) &&
        sampler_prepare(&work->fields, &land->code, land->seed, land->simd) &&
        (work->points = probe_create(&work->fields, land->simd)))
        return work;
    generator_destroy(work);
    return NULL;
}

void generator_destroy(generator *work) {
    if (!work)
        return;
    chunk_release(work->plain);
    sampler_clear(&work->fields);
    probe_destroy(work->points);
    karst_free(work->distances);
    karst_free(work->sites.items);
    karst_free(work);
}

static bool fill_column(generator *work, column_pos pos, column *stack) {
    const terrain *land = work->land;
    return KERNEL_SELECT(stages_run, land->simd)(work, pos, stack) &&
           KERNEL_SELECT(decorate_run, land->simd)(work, stack) &&
           (!land->smooth || (KERNEL_SELECT(distances_run, land->simd)(work, stack) &&
                              smoothing_add_roots(land, stack)));
}

column *generator_run(generator *work, column_pos pos) {
    column *stack = column_create(work->land->blocks->heap);
    if (!stack || fill_column(work, pos, stack))
        return stack;
    column_release(stack);
    return NULL;
}

void generator_tint(generator *work, karst_tile_pos pos, relief_tint *tint) {
    enum { COUNT = TINT_SPAN * TINT_SPAN, GAPS = TINT_SPAN - 1 };
    int32_t spacing = CHUNK_SIZE / GAPS << pos.level;
    karst_pos cells[COUNT];
    for (int32_t i = 0; i < COUNT; i++)
        cells[i] = (karst_pos){(pos.x * GAPS + i % TINT_SPAN) * spacing, 0,
                               (pos.z * GAPS + i / TINT_SPAN) * spacing};
    for (int32_t first = 0; first < COUNT; first += PROBE_LIMIT) {
        int32_t count = min_i32(COUNT - first, PROBE_LIMIT);
        probe_place(work->points, cells + first, (size_t)count);
        for (int channel = 0; channel < 3; channel++) {
            karst_field field = work->land->tint[channel];
            const float *values = work->points->kernels->values(work->points, field);
            for (int32_t i = first; i < first + count; i++)
                tint->samples[i / TINT_SPAN][i % TINT_SPAN][channel] = (uint8_t)clamp_f32(
                    (field ? values[i - first] : 1) * TINT_ONE + 0.5F, 0, UINT8_MAX);
        }
    }
}

void generator_run_far(generator *work, karst_tile_pos pos, relief *shape) {
    survey_function *survey = KERNEL_SELECT(survey_run, work->land->simd);
    if (work->datum < 0) {
        survey(work, (karst_tile_pos){0}, shape);
        const pillar *origin = &shape->cells[1][1];
        work->datum = origin->count ? origin->slabs[0].top : 0;
    }
    survey(work, pos, shape);
    shape->datum = work->datum;
    skyline_add_templates(work, shape);
    generator_tint(work, pos, &shape->tint);
}
