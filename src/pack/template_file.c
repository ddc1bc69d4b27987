#include "pack/template_file.h"

#include "common/geometry.h"
#include "karst/formats.h"
#include "pack/full_names.h"
#include "pack/set.h"

#include <string.h>

/* A script's error jumps past any clean-up, so Lua closes this. */
typedef struct reading {
    karst_blocks *blocks;
    karst_import import;
    uint16_t numbers[KARST_BLOCK_LIMIT]; /* in the file's cells, by block */
} reading;

static int close_reading(lua_State *lua) {
    reading *self = lua_touserdata(lua, 1);
    karst_import_free(&self->import);
    karst_blocks_destroy(self->blocks);
    return 0;
}

static reading *push_reading(lua_State *lua, const char *name) {
    const pack_set *packs = script_host(lua);
    const char *path = lua_pushfstring(lua, "%s/%s", packs->script.folder, name);
    reading *self = memset(lua_newuserdatauv(lua, sizeof *self, 0), 0, sizeof *self);
    lua_newtable(lua);
    lua_pushcfunction(lua, close_reading);
    lua_setfield(lua, -2, "__close");
    lua_setmetatable(lua, -2);
    lua_toclose(lua, -1);
    karst_error error;
    self->blocks = karst_blocks_create(NULL, packs->blocks, packs->block_count, &error);
    if (!self->blocks || !karst_import_read(&self->import, path, self->blocks, NULL, &error))
        script_fail(lua, "%s", error.message);
    return self;
}

static karst_pos check_size(lua_State *lua, const char *name, karst_box box) {
    karst_pos size = box_size(box);
    if (size.x > KARST_TEMPLATE_SIDE_LIMIT || size.y > KARST_TEMPLATE_SIDE_LIMIT ||
        size.z > KARST_TEMPLATE_SIDE_LIMIT || size.x * size.y * size.z > KARST_RECIPE_CELL_LIMIT)
        script_fail(
            lua, "%s is %dx%dx%d, and a template may have %d cells along a side and %d in all",
            name, size.x, size.y, size.z, KARST_TEMPLATE_SIDE_LIMIT, KARST_RECIPE_CELL_LIMIT);
    return size;
}

static uint16_t number_of(lua_State *lua, reading *self, template_file *file, karst_block block) {
    if (block == KARST_AIR || self->numbers[block])
        return self->numbers[block];
    if (file->block_count == KARST_TEMPLATE_BLOCK_LIMIT)
        script_fail(lua, "a template may have at most %d block states", KARST_TEMPLATE_BLOCK_LIMIT);
    file->blocks[file->block_count++] =
        full_name_admit(lua, karst_blocks_def(self->blocks, block)->name);
    return self->numbers[block] = (uint16_t)file->block_count;
}

const template_file *template_file_push(lua_State *lua, const char *name) {
    if (name[0] == '/' || strstr(name, ".."))
        script_fail(lua, "a template's file must be inside its pack, which \"%s\" is not", name);
    script_check_clock(lua);
    int result = lua_gettop(lua) + 1; /* the path's place */
    reading *self = push_reading(lua, name);
    karst_box box;
    if (!karst_clip_bounds(self->import.clip, &box))
        script_fail(lua, "%s is all air", name);
    karst_pos size = check_size(lua, name, box);
    size_t count = volume_of(size);
    template_file *file = lua_newuserdatauv(lua, sizeof *file + count * sizeof *file->cells, 0);
    file->size = size;
    file->block_count = 0;
    karst_clip_read(self->import.clip, box, file->cells, NULL);
    for (size_t i = 0; i < count; i++)
        file->cells[i] = number_of(lua, self, file, file->cells[i]);
    lua_replace(lua, result);
    lua_settop(lua, result);
    return file;
}
