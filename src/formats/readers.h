/* One reader for each format. */
#pragma once

#include "formats/intake.h"
#include "formats/nbt.h"

bool read_sponge(intake *in, nbt schematic);
bool read_litematic(intake *in, nbt root);
bool read_structure(intake *in, nbt root);
bool read_mcedit(intake *in, nbt root);
/* These two take what follows the file's four-letter signature. */
bool read_luanti(intake *in, byte_reader file);
bool read_vox(intake *in, byte_reader file);
