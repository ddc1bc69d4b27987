#include "marks_fixture.h"

#include <stdlib.h>

karst_tile_pos tile_over(karst_pos pos, int32_t level) {
    return (karst_tile_pos){level, pos.x >> (CHUNK_SHIFT + level), pos.z >> (CHUNK_SHIFT + level)};
}

static relief *copy_and_return(karst_world *world, workspace *space) {
    relief *shape = malloc(sizeof *shape);
    *shape = space->shape;
    workspace_return(&world->workspaces, space);
    return shape;
}

relief *find_relief(karst_world *world, karst_tile_pos pos) {
    workspace *space = workspace_borrow(&world->workspaces);
    assert_ok(karst_world_save(world, &error) && world_find_relief(world, space, pos, &error));
    return copy_and_return(world, space);
}

relief *generate_relief(karst_world *world, karst_tile_pos pos) {
    workspace *space = workspace_borrow(&world->workspaces);
    generator_run_far(space->generating, pos, &space->shape);
    return copy_and_return(world, space);
}

const pillar *pillar_over(const relief *shape, karst_pos pos) {
    int32_t level = shape->pos.level;
    return &shape->cells[(pos.z >> level & CHUNK_MASK) + 1][(pos.x >> level & CHUNK_MASK) + 1];
}

static uint64_t hash_numbers(uint64_t hash, const uint16_t *numbers, size_t count) {
    for (size_t i = 0; i < count; i++)
        hash = hash_mix(hash + numbers[i] + 1);
    return hash;
}

uint64_t hash_pillar(const pillar *cell) {
    uint64_t hash = 0;
    for (const slab *each = cell->slabs; each < cell->slabs + cell->count; each++) {
        uint16_t numbers[] = {each->bottom, each->top, each->surface, each->body, each->built};
        hash = hash_numbers(hash, numbers, LENGTH(numbers));
    }
    return hash;
}

uint64_t hash_relief(const relief *shape) {
    uint64_t hash = 0;
    for (int i = 0; i < RELIEF_SPAN * RELIEF_SPAN; i++)
        hash = hash_mix(hash + hash_pillar(&shape->cells[i / RELIEF_SPAN][i % RELIEF_SPAN]));
    for (const post *each = shape->posts; each < shape->posts + shape->post_count; each++) {
        uint16_t numbers[] = {each->x,     each->z,      each->west, each->east, each->north,
                              each->south, each->bottom, each->top,  each->block};
        hash = hash_numbers(hash, numbers, LENGTH(numbers));
    }
    return hash;
}

uint64_t hash_branch(karst_world *world, karst_pos pos) {
    uint64_t hash = 0;
    for (int32_t level = 0; level <= KARST_LEVEL_MAX; level++) {
        relief *shape = find_relief(world, tile_over(pos, level));
        hash = hash_mix(hash + hash_relief(shape)) + (uint64_t)shape->ceiling;
        free(shape);
    }
    return hash;
}
