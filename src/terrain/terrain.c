#include "terrain/stages.h"

#include "base/error.h"

#include <stdlib.h>
#include <string.h>

static heights heights_of(int32_t min_y, int32_t below_y) {
    return (heights){min_y, below_y ? below_y : KARST_WORLD_HEIGHT};
}

static bool compile_stages(terrain *land, const recipe_room *source) {
    const karst_recipe *recipe = &source->recipe;
    enum { RULES = 1, CARVERS = RULES + KARST_RULE_LIMIT, COUNT = CARVERS + KARST_CARVER_LIMIT };
    karst_field fields[COUNT] = {recipe->density};
    uint32_t tests[COUNT];
    for (size_t i = 0; i < recipe->rule_count; i++)
        fields[RULES + i] = recipe->rules[i].where;
    for (size_t i = 0; i < recipe->carver_count; i++)
        fields[CARVERS + i] = recipe->carvers[i].where;
    if (!program_compile(&land->code, source, fields, tests, COUNT))
        return false;

    land->density = tests[0];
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
                                .where = tests[RULES + i]};
    }
    land->carver_count = recipe->carver_count;
    for (size_t i = 0; i < recipe->carver_count; i++) {
        const karst_carver *given = &recipe->carvers[i];
        land->carvers[i] = (carver){heights_of(given->min_y, given->below_y), tests[CARVERS + i]};
    }
    return true;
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
           find_block(blocks, recipe->lava, &land->lava.block, error) &&
           find_block(blocks, recipe->bedrock, &land->bedrock.block, error);
}

terrain *terrain_compile(const uint8_t *recipe, size_t size, uint64_t seed, karst_blocks *blocks,
                         karst_simd simd, karst_error *error) {
    recipe_room *source = recipe_decode(recipe, size, error);
    if (!source)
        return NULL;
    terrain *land = calloc(1, sizeof *land);
    if (!land)
        free(source->samples);
    if (land && compile_stages(land, source) ? find_blocks(land, &source->recipe, blocks, error)
                                             : fail_memory(error)) {
        memcpy(land->name, source->recipe.name, strlen(source->recipe.name) + 1);
        land->seed = seed;
        land->simd = simd;
        land->blocks = blocks;
    } else {
        terrain_destroy(land);
        land = NULL;
    }
    free(source);
    return land;
}

void terrain_destroy(terrain *land) {
    if (land)
        program_clear(&land->code);
    free(land);
}

const char *terrain_name(const terrain *land) {
    return land->name;
}

generator *generator_create(const terrain *land) {
    generator *work = allocate_aligned(sizeof *work);
    if (!work)
        return NULL;
    work->land = land;
    work->datum = land->sea.below > land->bedrock.below ? land->sea.below : -1;
    work->fields = (sampler){0};
    work->plain = chunk_of_block(land->blocks, land->ground);
    if (work->plain && sampler_prepare(&work->fields, &land->code, land->seed, land->simd))
        return work;
    generator_destroy(work);
    return NULL;
}

void generator_destroy(generator *work) {
    if (!work)
        return;
    chunk_release(work->plain);
    sampler_clear(&work->fields);
    free(work);
}

column *generator_run(generator *work, column_pos pos) {
    column *stack = column_create();
    if (!stack || KERNEL_SELECT(stages_run, work->land->simd)(work, pos, stack))
        return stack;
    column_release(stack);
    return NULL;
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
    memset(&shape->tint, TINT_ONE, sizeof shape->tint);
}
