/* Textures, read from the packs' PNG files, and the materials that show them. */
#pragma once

#include "pack/set.h"
#include "pack/table.h"

extern words SIDES, SIDES_AND_ALL; /* in the order of karst_face */

void materials_add_placeholder(pack_set *packs);
/* Reads `tint`, `biome_tint` and `emissive`. What the table leaves out comes from `usual`. */
pack_material materials_read_style(const table *from, pack_material usual);
/* Reads a `texture` that is one for all sides, or a table by side. A side that has none takes the
 * texture called `fallback`, or if that is NULL, material 0. */
void materials_read(const table *from, pack_material style, const char *fallback,
                    uint16_t materials[KARST_FACE_COUNT]);

static const pack_material PLAIN_STYLE = {.tint = {UINT8_MAX, UINT8_MAX, UINT8_MAX}};
