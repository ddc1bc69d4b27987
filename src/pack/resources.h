/* Makes our pictures from a Minecraft resource pack's, where the two differ in name, colour or
 * layout. */
#pragma once

#include "pack/archive.h"
#include "pack/pack.h"

bool resource_exists(archive *source, const char *name);
/* Reads one that exists. `own` is the texture that it is to replace. Free it even if this fails. */
bool resource_read(pack_picture *picture, archive *source, const char *name, const uint8_t *own,
                   karst_error *error);
void resource_free(pack_picture *picture);
