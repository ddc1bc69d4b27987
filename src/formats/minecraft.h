/* What the formats from Minecraft share. */
#pragma once

#include "formats/readers.h"

/* Minecraft's numbers for its versions, which files call DataVersion. */
enum {
    MINECRAFT_1_13_2 = 1631,
    MINECRAFT_18W43A = 1901,
    MINECRAFT_1_20_1 = 3465,
    MINECRAFT_1_21_4 = 4189,
};

/* As intake_define(), for a name as that version of Minecraft wrote it. */
bool minecraft_define(intake *in, uint64_t number, word text, int64_t version);
/* Takes a list of names with their properties, and numbers its blocks from 0. */
bool minecraft_define_list(intake *in, nbt palette, int64_t version);

/* From Width, Height and Length. */
bool minecraft_read_size(const intake *in, nbt schematic, karst_pos *size);
/* Counts one block entity, or a list of them, among what was left out. */
void minecraft_omit_block_entity(const intake *in, nbt entity);
void minecraft_omit_block_entities(const intake *in, nbt list);
