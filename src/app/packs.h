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
/* Puts on the resource pack that the settings name, or none. A failure changes nothing. */
bool packs_wear(pack_set *packs, const settings *chosen, karst_error *error);
/* The same without a window, where only the options count. */
bool packs_wear_given(pack_set *packs, const options *given, karst_error *error);
/* The installed packs that are neither the base pack nor given by --pack. */
void packs_list_others(const options *given, karst_pack_list *others);

/* The terrains that build with nothing more given, such as a heightmap. */
karst_pack_list packs_list_terrains(const pack_set *packs);
