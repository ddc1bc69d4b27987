#include "pack/template_cells.h"

#include "common/geometry.h"
#include "pack/full_names.h"

#include <string.h>

karst_template_block *template_allocate(lua_State *lua, karst_template *made) {
    size_t palette_size = made->palette_count * sizeof *made->palette;
    karst_template_block *palette =
        memcpy(script_allocate(lua, palette_size), made->palette, palette_size);
    made->palette = palette;
    made->cells = script_allocate(lua, volume_of(made->size) * karst_template_cell_size(made));
    return palette;
}

void template_set_cell(const karst_template *made, karst_pos at, size_t number) {
    size_t size = karst_template_cell_size(made);
    uint8_t *cell = (uint8_t *)made->cells + size * index_within(made->size, at);
    cell[size - 1] = (uint8_t)(number >> 8);
    cell[0] = (uint8_t)number;
}

bool template_has_direction(lua_State *lua, const karst_template *shape) {
    for (size_t i = 0; i < shape->palette_count; i++)
        if (full_name_turned(lua, shape->palette[i].block) != shape->palette[i].block)
            return true;
    return false;
}

static karst_pos turn_within(karst_pos size, karst_pos at) {
    return (karst_pos){size.z - 1 - at.z, at.y, at.x};
}

karst_template template_turned(lua_State *lua, const karst_template *shape) {
    karst_template made = *shape;
    made.size = (karst_pos){shape->size.z, shape->size.y, shape->size.x};
    made.anchor = turn_within(shape->size, shape->anchor);
    karst_template_block *palette = template_allocate(lua, &made);
    for (size_t i = 0; i < shape->palette_count; i++)
        palette[i].block = full_name_turned(lua, palette[i].block);
    size_t next = 0;
    for (karst_pos at = {0}; at.y < shape->size.y; at.y++)
        for (at.z = 0; at.z < shape->size.z; at.z++)
            for (at.x = 0; at.x < shape->size.x; at.x++)
                template_set_cell(&made, turn_within(shape->size, at),
                                  karst_template_cell(shape, next++));
    return made;
}
