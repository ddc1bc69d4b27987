/* Weighs the bot's world, and fails if it keeps growing. */
#pragma once

#include "stress/bot.h"

#include <stdatomic.h>

/* In megabytes. */
typedef struct weight {
    double library, resident;
} weight;

typedef struct scales {
    karst_allocator allocator; /* for the world */
    atomic_size_t bytes;
    int weighings;
    weight warm; /* the most that was left over while warming up */
} scales;

/* It must not move. */
void scales_init(scales *self);
/* Prints a row of the table. What is in view and what can be undone vary too much to show a slow
 * leak, so this also takes the bot to an empty dimension and back, and forgets its history. */
void scales_weigh(scales *self, bot *player, double seconds);
