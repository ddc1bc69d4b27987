#pragma once

#include "app/game.h"

/* Prints what `karst info` says of a world. */
bool info_print(const game *played, const options *given, karst_error *error);

typedef struct clock_text {
    char text[16];
} clock_text;

/* HH:MM. */
clock_text info_time(karst_clock clock);
/* The first is 1. */
uint32_t info_day(karst_clock clock);
