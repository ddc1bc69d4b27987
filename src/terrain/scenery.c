#include "terrain/scenery.h"

#include "base/error.h"
#include "base/memory.h"
#include "common/hash.h"

#include <string.h>

int32_t scenery_find_place(const scenery *made, const char *name) {
    for (size_t i = 0; i < made->place_count; i++)
        if (strcmp(made->places[i], name) == 0)
            return (int32_t)i;
    return PLACE_NONE;
}

static int32_t add_place(scenery *made, const char *name) {
    if (!name)
        return PLACE_NONE;
    if (scenery_find_place(made, name) == PLACE_NONE)
        memcpy(made->places[made->place_count++], name, strlen(name) + 1);
    return scenery_find_place(made, name);
}

static bool find_soil(soil *made, const char *const names[KARST_SOIL_LIMIT], karst_blocks *blocks,
                      karst_error *error) {
    for (; made->count < KARST_SOIL_LIMIT && names[made->count]; made->count++)
        if (!blocks_intern(blocks, names[made->count], &made->blocks[made->count], error))
            return false;
    return true;
}

static void measure(scenery *all, scatter *made) {
    bool shows = (made->seat == KARST_SEAT_SURFACE && made->wetness != KARST_WET) ||
                 made->seat == KARST_SEAT_SEA;
    int32_t area = 0, volume = 0, size = 0;
    for (uint32_t i = 0; i < made->template_count; i++) {
        const stamp *shape = made->stamps[i];
        made->reach = max_i32(made->reach, max_i32(max_i32(-shape->min.x, shape->max.x),
                                                   max_i32(-shape->min.z, shape->max.z)));
        if (made->seat <= KARST_SEAT_SEA)
            all->tallest = max_i32(all->tallest, shape->max.y + 1);
        int32_t height = made->place == PLACE_NONE ? shape->max.y / 2 + 1 : shape->max.y + 1;
        size += shape->area ? max_i32(stamp_width(shape), height) : 0;
        area += shape->area;
        volume += shape->area * shape->mean_height;
        if (made->canopy.block == KARST_AIR)
            made->canopy.block = shape->crown;
    }
    made->size = shows ? size / max_i32((int32_t)made->template_count, 1) : 0;
    made->canopy.height = (uint16_t)(volume / max_i32(area, 1));
    made->shade =
        (float)area / (float)made->template_count / (float)(made->spacing * made->spacing);
}

static bool add_scatter(scenery *all, const karst_recipe *recipe, uint64_t key,
                        karst_blocks *blocks, karst_error *error) {
    const karst_scatter *given = &recipe->scatters[all->scatter_count];
    scatter *made = &all->scatters[all->scatter_count++];
    heights y = heights_of(given->min_y, given->below_y);
    *made = (scatter){.place = add_place(all, given->name),
                      .stamps = (const stamp(*)[TURN_COUNT])all->stamps + given->first_template,
                      .template_count = given->template_count,
                      .turn_count = given->turns ? TURN_COUNT : 1,
                      .key = hash_mix(key + given->salt),
                      .spacing = given->spacing,
                      .spacing_y = given->spacing_y ? given->spacing_y : y.below - y.min,
                      .seat = given->seat,
                      .y = y,
                      .chance = given->chance,
                      .where = given->where,
                      .wetness = given->wetness};
    for (uint32_t i = given->first_template; i - given->first_template < made->template_count; i++)
        for (uint32_t turn = 0; turn < made->turn_count; turn++)
            if (!all->stamps[i][turn].peaks &&
                !stamp_compile(&all->stamps[i][turn], &recipe->templates[i], (int)turn, blocks,
                               error))
                return false;
    measure(all, made);
    return find_soil(&made->on, given->on, blocks, error);
}

static bool add_cover(scenery *all, const karst_cover *given, karst_blocks *blocks,
                      karst_error *error) {
    cover *made = &all->covers[all->cover_count++];
    made->y = heights_of(given->min_y, given->below_y);
    return blocks_intern(blocks, given->block, &made->block, error) &&
           find_soil(&made->on, given->on, blocks, error);
}

bool scenery_compile(scenery *made, const karst_recipe *recipe, uint64_t seed, karst_blocks *blocks,
                     karst_error *error) {
    /* One more than needed, since asking for nothing may give NULL. */
    made->stamps = heap_zeroed(blocks->heap, recipe->template_count + 1, sizeof *made->stamps);
    if (!made->stamps)
        return fail_memory(error);
    made->template_count = recipe->template_count;
    made->biome_count = recipe->biome_count;
    for (size_t i = 0; i < recipe->biome_count; i++)
        made->biomes[i] = (biome){add_place(made, recipe->biomes[i].name), recipe->biomes[i].where};
    made->cover_key = hash_mix(seed + hash_text("cover"));
    for (size_t i = 0; i < recipe->scatter_count; i++)
        if (!add_scatter(made, recipe, hash_mix(seed + hash_text("scatter")), blocks, error))
            return false;
    for (size_t i = 0; i < recipe->cover_count; i++)
        if (!add_cover(made, &recipe->covers[i], blocks, error))
            return false;
    return true;
}

void scenery_clear(scenery *made) {
    for (size_t i = 0; i < made->template_count; i++)
        for (size_t turn = 0; turn < TURN_COUNT; turn++)
            stamp_clear(&made->stamps[i][turn]);
    karst_free(made->stamps);
}
