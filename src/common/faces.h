/* The sides of a cell. */
#pragma once

#include "karst/base.h"

static const karst_face LEVEL_FACES[4] = {KARST_FACE_WEST, KARST_FACE_EAST, KARST_FACE_NORTH,
                                          KARST_FACE_SOUTH};

static inline karst_face opposite(karst_face face) {
    return (karst_face)(face ^ 1);
}

static inline bool is_level(karst_face face) {
    return face != KARST_FACE_DOWN && face != KARST_FACE_UP;
}
