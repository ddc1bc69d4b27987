/* The tables that describe a terrain, read into a recipe. */
#pragma once

#include "pack/fields.h"

#define STAGE_KEYS                                                                                 \
    "density", "ground", "sea_level", "sea", "frozen", "ice", "rules", "carvers", "lava_level",    \
        "lava", "bedrock_level", "bedrock", "scatters", "covers", "biomes", "tint", "air",         \
        "fields", "smooth"

/* A recipe, and all that it points to. */
typedef struct stages {
    karst_recipe recipe;
    field_list fields;
    karst_rule rules[KARST_RULE_LIMIT];
    karst_carver carvers[KARST_CARVER_LIMIT];
    karst_template templates[KARST_TEMPLATE_LIMIT];
    karst_scatter scatters[KARST_SCATTER_LIMIT];
    karst_cover covers[KARST_COVER_LIMIT];
    karst_biome biomes[KARST_BIOME_LIMIT];
} stages;

/* Pushes an empty one. */
stages *stages_push(lua_State *lua, const char *name);
/* What the table has wins over what was read before. */
void stages_read(const table *terrain, stages *made);
