/* How the packs' materials look in exported files. */
#pragma once

#include "karst/formats.h"
#include "pack/pack.h"

/* Borrows the set, and follows pack_wear(). */
karst_appearance pack_appearance(const pack_set *packs);
