#include "pack/template_file.h"

#include "karst/formats.h"
#include "pack/full_names.h"
#include "pack/set.h"

#include <stdio.h>
#include <string.h>

enum { TURN_COUNT = 4, SEARCH_CELL_LIMIT = 1 << 24 };

/* A script's error jumps past any clean-up, so all is copied here before Lua is called again. */
typedef struct reading {
    template_file file;
    uint8_t numbers[KARST_BLOCK_LIMIT]; /* in its cells, by block */
    char names[KARST_TEMPLATE_BLOCK_LIMIT][TURN_COUNT][KARST_BLOCK_NAME_LIMIT + 1];
} reading;

static bool find_bounds(const karst_clip *clip, karst_box *bounds, karst_error *error) {
    karst_pos size = karst_clip_size(clip);
    bool small = (double)size.x * size.y * size.z <= SEARCH_CELL_LIMIT;
    *bounds = (karst_box){small ? size : (karst_pos){0}, small ? (karst_pos){0} : size};
    for (karst_pos at = {0}; small && at.y < size.y; at.y++)
        for (at.z = 0; at.z < size.z; at.z++)
            for (at.x = 0; at.x < size.x; at.x++)
                if (karst_clip_get(clip, at) != KARST_AIR) {
                    widen(&bounds->min.x, &bounds->max.x, at.x);
                    widen(&bounds->min.y, &bounds->max.y, at.y);
                    widen(&bounds->min.z, &bounds->max.z, at.z);
                }
    return (bounds->max.x - bounds->min.x < KARST_TEMPLATE_WIDTH_LIMIT &&
            bounds->max.z - bounds->min.z < KARST_TEMPLATE_WIDTH_LIMIT &&
            bounds->max.y - bounds->min.y < KARST_TEMPLATE_HEIGHT_LIMIT) ||
           karst_fail(error, KARST_ERROR_INVALID,
                      "it is %dx%dx%d, and a template may be at most %d wide and %d high", size.x,
                      size.y, size.z, KARST_TEMPLATE_WIDTH_LIMIT, KARST_TEMPLATE_HEIGHT_LIMIT);
}

static bool add_block(reading *self, const karst_blocks *blocks, karst_block block,
                      karst_error *error) {
    if (self->file.block_count == KARST_TEMPLATE_BLOCK_LIMIT)
        return karst_fail(error, KARST_ERROR_INVALID, "a template may have at most %d block states",
                          KARST_TEMPLATE_BLOCK_LIMIT);
    for (int quarters = 0; quarters < TURN_COUNT; quarters++) {
        karst_block turned = block;
        if (!karst_blocks_turn(blocks, &turned, (karst_turn){.quarters = quarters}, error))
            return false;
        (void)snprintf(self->names[self->file.block_count][quarters], sizeof **self->names, "%s",
                       karst_blocks_def(blocks, turned)->name);
    }
    self->numbers[block] = (uint8_t)++self->file.block_count;
    return true;
}

static bool copy_cells(reading *self, const karst_clip *clip, karst_error *error) {
    karst_box box;
    if (!find_bounds(clip, &box, error))
        return false;
    self->file.size = (karst_pos){box.max.x - box.min.x + 1, box.max.y - box.min.y + 1,
                                  box.max.z - box.min.z + 1};
    uint8_t *cell = self->file.cells;
    for (karst_pos at = box.min; at.y <= box.max.y; at.y++)
        for (at.z = box.min.z; at.z <= box.max.z; at.z++)
            for (at.x = box.min.x; at.x <= box.max.x; at.x++) {
                karst_block block = karst_clip_get(clip, at);
                if (block != KARST_AIR && !self->numbers[block] &&
                    !add_block(self, karst_clip_blocks(clip), block, error))
                    return false;
                *cell++ = self->numbers[block];
            }
    return true;
}

static bool read_file(reading *self, const pack_set *packs, const char *path, karst_error *error) {
    karst_blocks *blocks = karst_blocks_create(packs->blocks, packs->block_count, error);
    karst_import import = {0};
    bool done = blocks && karst_import_read(&import, path, blocks, NULL, error) &&
                (copy_cells(self, import.clip, error) ||
                 karst_fail(error, error->code, "cannot use %.250s: %s", path, error->message));
    karst_import_free(&import);
    karst_blocks_destroy(blocks);
    return done;
}

const template_file *template_file_push(lua_State *lua, const char *name) {
    const pack_set *packs = script_host(lua);
    if (name[0] == '/' || strstr(name, ".."))
        script_fail(lua, "a template's file must be inside its pack, which \"%s\" is not", name);
    reading *self = memset(lua_newuserdatauv(lua, sizeof *self, 0), 0, sizeof *self);
    karst_error error;
    if (!read_file(self, packs, lua_pushfstring(lua, "%s/%s", packs->script.folder, name), &error))
        script_fail(lua, "%s", error.message);
    lua_pop(lua, 1);
    for (size_t i = 0; i < self->file.block_count; i++)
        for (int turn = TURN_COUNT - 1; turn >= 0; turn--)
            self->file.blocks[i] =
                full_name_admit(lua, self->names[i][turn], self->names[i][(turn + 1) % TURN_COUNT]);
    return &self->file;
}
