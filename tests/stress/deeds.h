/* What the bot does. */
#pragma once

#include "stress/bot.h"

/* Those before it take the bot far away, or change its view. */
enum { FIRST_DEED_IN_PLACE = 7, DEED_COUNT = 21 };

typedef struct deed {
    const char *name;
    int weight; /* how often it is chosen */
    void (*run)(bot *self);
} deed;

extern const deed DEEDS[DEED_COUNT];

/* By weight. */
size_t deed_choose(bot *self);
/* Stands the bot on top of whatever is there, in the present dimension. */
void deed_go_to(bot *self, karst_pos place);
