/* The map that opens in play. */
#pragma once

#include "app/shell.h"

void map_screen_open(shell *app);
