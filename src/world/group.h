#pragma once

#include "world/sites.h"

/* Moves the open edit's changes into the group. False, with none moved, when memory runs out. */
bool group_take_edit(karst_world *world);
