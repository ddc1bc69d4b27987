/* Something that the hand has just done, which is to be seen and heard. */
#pragma once

#include "karst/senses.h"

typedef struct deed {
    karst_deed_kind kind; /* with none, the hand only swings */
    karst_block block;
    karst_vec3 middle;
    double radius; /* of a stroke of the brush, or 0 for one cell */
} deed;

enum { DEED_LIMIT = 8 }; /* in one frame */

typedef struct deeds {
    deed list[DEED_LIMIT];
    size_t count;
} deeds;

static inline void deeds_note(deeds *done, deed latest) {
    if (done->count < DEED_LIMIT)
        done->list[done->count++] = latest;
}
