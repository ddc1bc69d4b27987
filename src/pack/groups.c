#include "pack/groups.h"

#include "pack/library.h"
#include "pack/set.h"
#include "pack/table.h"

#include <string.h>

static words GROUP_KEYS = {"title", "every_state", NULL};

static pack_group *enter_group(lua_State *lua, const char *title) {
    pack_set *packs = script_host(lua);
    size_t index = 0;
    while (index < packs->group_count && strcmp(packs->groups[index].title, title) != 0)
        index++;
    if (index == PACK_GROUP_LIMIT)
        script_fail(lua, "packs may define at most %d groups", PACK_GROUP_LIMIT);
    if (index == packs->group_count)
        packs->groups[packs->group_count++].title = title;
    packs->group_in_use = (uint8_t)index;
    packs->group_chosen_by = packs->folder_count;
    return &packs->groups[index];
}

int define_group(lua_State *lua) {
    lua_settop(lua, 1);
    table group = table_open(lua, 1, "group", GROUP_KEYS);
    table_require(&group, "title");
    pack_group *entered = enter_group(lua, table_string(&group, "title"));
    entered->every_state = table_boolean(&group, "every_state", entered->every_state);
    return 0;
}

uint8_t group_in_use(lua_State *lua) {
    const pack_set *packs = script_host(lua);
    if (packs->group_chosen_by != packs->folder_count)
        enter_group(lua, "Other");
    return packs->group_in_use;
}

const pack_group *pack_groups(const pack_set *packs, size_t *count) {
    *count = packs->group_count;
    return packs->groups;
}

size_t pack_block_group(const pack_set *packs, karst_block block) {
    return packs->block_groups[block - 1];
}
