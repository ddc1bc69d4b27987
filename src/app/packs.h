/* Finds the packs that a world lists and those that the command line names, and loads them. */
#pragma once

#include "app/options.h"
#include "karst/world.h"
#include "pack/pack.h"

/* A pack's name is that of its folder. */
typedef struct pack_roll {
    karst_pack_list listed; /* by the world */
    karst_pack_list loaded, missing;
} pack_roll;

/* Loads the base pack, then those that are listed, then the rest of --pack, and fills in the roll.
 * A listed pack that cannot be found is left out, with a message. */
pack_set *packs_load(const options *given, pack_roll *roll, karst_error *error);
/* The installed packs that are neither the base pack nor given by --pack. */
void packs_list_others(const options *given, karst_pack_list *others);
