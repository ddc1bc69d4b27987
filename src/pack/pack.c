#include "pack/pack.h"

#include "common/numbers.h"
#include "pack/fields.h"
#include "pack/library.h"
#include "pack/materials.h"
#include "pack/random.h"
#include "pack/templates.h"

#include <stdlib.h>

static int call_while_loading(lua_State *lua) {
    const pack_set *packs = script_host(lua);
    if (!packs->folders)
        script_fail(lua, "blocks and terrains cannot be defined while a terrain is being built");
    return lua_tocfunction(lua, lua_upvalueindex(1))(lua);
}

static int open_library(lua_State *lua) {
    static const luaL_Reg DEFINERS[] = {{"block", define_block},
                                        {"group", define_group},
                                        {"terrain", define_terrain},
                                        {"extend", extend_terrain}};
    lua_newtable(lua);
    for (size_t i = 0; i < LENGTH(DEFINERS); i++) {
        lua_pushcfunction(lua, DEFINERS[i].func);
        lua_pushcclosure(lua, call_while_loading, 1);
        lua_setfield(lua, -2, DEFINERS[i].name);
    }
    fields_register(lua);
    templates_register(lua);
    random_register(lua);
    return 1;
}

pack_set *pack_load(const char *const *folders, size_t count, karst_error *error) {
    pack_set *packs = calloc(1, sizeof *packs);
    if (!packs) {
        karst_fail(error, KARST_ERROR_MEMORY, "out of memory while loading packs");
        return NULL;
    }
    materials_add_placeholder(packs);
    packs->folders = folders;
    bool loaded = script_open(&packs->script, open_library, packs, error);
    while (loaded && packs->folder_count < count)
        loaded = script_run(&packs->script, folders[packs->folder_count++], error);
    packs->folders = NULL;
    if (loaded && pack_wear(packs, NULL, error))
        return packs;
    pack_destroy(packs);
    return NULL;
}

void pack_destroy(pack_set *packs) {
    if (!packs)
        return;
    outfit_destroy(packs->worn);
    script_close(&packs->script);
    free(packs->heightmap.samples);
    free(packs);
}

const karst_block_def *pack_blocks(const pack_set *packs, size_t *count) {
    *count = packs->block_count;
    return packs->blocks;
}

const char *pack_block_title(const pack_set *packs, karst_block block) {
    return block != KARST_AIR && block <= packs->block_count ? packs->titles[block - 1] : NULL;
}

const char *const *pack_terrain_names(const pack_set *packs, size_t *count) {
    *count = packs->terrain_count;
    return packs->terrain_names;
}

const karst_recipe *pack_terrain_with(const pack_set *packs, const char *name,
                                      const char *const *options, size_t option_count,
                                      karst_error *error) {
    const karst_recipe *recipe = terrain_build(packs, name, options, option_count, error);
    if (!recipe || !terrain_reads_heightmap(recipe))
        return recipe;
    karst_fail(error, KARST_ERROR_INVALID, "the terrain \"%s\" needs a heightmap", name);
    return NULL;
}

const karst_recipe *pack_terrain(const pack_set *packs, const char *name, karst_error *error) {
    return pack_terrain_with(packs, name, NULL, 0, error);
}

bool pack_terrain_takes(const pack_set *packs, const char *name, const char *const *options,
                        size_t option_count, karst_error *error) {
    return terrain_build(packs, name, options, option_count, error) != NULL;
}
