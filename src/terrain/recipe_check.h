/* What the checks of a recipe's parts share. */
#pragma once

#include "terrain/recipe.h"

#define REFUSE(error, ...) karst_fail(error, KARST_ERROR_INVALID, __VA_ARGS__)

/* Puts the part that failed in front of the reason. */
bool refuse_part(karst_error *error, const char *part, size_t index);
bool check_list(const void *items, size_t count, int limit, const char *what, karst_error *error);
bool check_reference(const karst_recipe *recipe, karst_field field, karst_error *error);
bool check_block_name(const char *name, bool needed, const char *what, karst_error *error);
/* From 0 to `limit`. */
bool check_number(int32_t value, int32_t limit, const char *what, karst_error *error);
bool check_heights(int32_t min_y, int32_t below_y, karst_error *error);

/* Templates, scatters, covers, biomes and tint. The fields must have passed. */
bool check_scenery(const karst_recipe *recipe, karst_error *error);
