/* Makes our pictures from a Minecraft resource pack's, where the two differ in name, colour or
 * layout. */
#pragma once

#include "pack/archive.h"
#include "pack/pack.h"

/* `own` is the texture that it is to replace. The picture gets no texels if the pack has none for
 * that name. Free it either way. */
bool resource_read(pack_picture *picture, archive *source, const char *name, const uint8_t *own,
                   karst_error *error);
void resource_free(pack_picture *picture);
