/* Questions about one cell, one shaft or one chunk. */
#include "base/memory.h"
#include "world/sites.h"

#include <string.h>

bool karst_world_peek(const karst_world *world, karst_pos pos, karst_block *block) {
    const site *place = map_get(&world->sites, column_key(column_at(pos)));
    if (!place || !place->stack)
        return false;
    *block = block_info_of(world->blocks, column_get(place->stack, pos))->plain;
    return true;
}

static const column *column_holding(karst_world *world, karst_pos pos, karst_error *error) {
    return check_pos(pos, error) ? world_need_column(world, column_at(pos), error) : NULL;
}

/* Its column must be the one that was asked for last. */
static bool check_sound(const karst_world *world, karst_pos pos, karst_error *error) {
    return site_check_sound(map_get(&world->sites, column_key(column_at(pos))), pos.y, pos.y,
                            error);
}

bool karst_world_get_block(karst_world *world, karst_pos pos, karst_block *block,
                           karst_error *error) {
    const column *stack = column_holding(world, pos, error);
    if (!stack || !check_sound(world, pos, error))
        return false;
    *block = block_info_of(world->blocks, column_get(stack, pos))->plain;
    return true;
}

bool world_find_twin(karst_world *world, karst_block block, bool awash, karst_block *twin,
                     karst_error *error) {
    return blocks_twin(world->blocks, block, awash, twin, error);
}

bool karst_world_height(karst_world *world, int32_t x, int32_t z, int32_t *y, karst_error *error) {
    const column *stack = column_holding(world, (karst_pos){x, 0, z}, error);
    if (!stack)
        return false;
    *y = stack->count * CHUNK_SIZE - 1;
    while (*y >= 0 && column_get(stack, (karst_pos){x, *y, z}) == KARST_AIR)
        --*y;
    return check_sound(world, (karst_pos){x, *y, z}, error);
}

static bool light_neighbourhood(karst_world *world, const neighbourhood *around,
                                karst_light_field *field) {
    workspace *space = workspace_borrow(&world->workspaces);
    if (!space)
        return false;
    lighter_run(space->lighting, around, field);
    workspace_return(&world->workspaces, space);
    return true;
}

bool karst_world_light_chunk(karst_world *world, karst_chunk_pos pos, karst_light_field *field,
                             karst_error *error) {
    if (!check_chunk(pos, error))
        return false;
    neighbourhood around = {.blocks = world->blocks, .y = pos.y};
    bool ok = true;
    for (int i = 0; ok && i < 9; i++) {
        const column *stack =
            world_need_column(world, (column_pos){pos.x + i % 3 - 1, pos.z + i / 3 - 1}, error);
        ok = stack != NULL;
        around.columns[i / 3][i % 3] = ok ? column_retain(stack) : NULL;
    }
    ok = ok && (light_neighbourhood(world, &around, field) || fail_memory(error));
    neighbourhood_release(&around);
    return ok;
}

bool karst_world_get_light(karst_world *world, karst_pos pos, karst_light *light,
                           karst_error *error) {
    karst_block block = KARST_AIR;
    if (!karst_world_get_block(world, pos, &block, error))
        return false;
    const block_info *info = block_info_of(world->blocks, block);
    if (info->opaque) {
        *light = (karst_light){{0, info->def.glow[0], info->def.glow[1], info->def.glow[2]}};
        return true;
    }
    karst_chunk_pos home = karst_chunk_at(pos);
    if (!world->lit_is_current || memcmp(&home, &world->lit_pos, sizeof home) != 0) {
        if (!world->lit && !(world->lit = heap_allocate(world->heap, sizeof *world->lit)))
            return fail_memory(error);
        world->lit_pos = home;
        world->lit_is_current = karst_world_light_chunk(world, home, world->lit, error);
        if (!world->lit_is_current)
            return false;
    }
    *light = karst_light_field_at(world->lit, pos.x & CHUNK_MASK, pos.y & CHUNK_MASK,
                                  pos.z & CHUNK_MASK);
    return true;
}
