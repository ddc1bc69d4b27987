/* When a moving box first touches a box or a facet, by separating axes. */
#pragma once

#include "sim/surface.h"

typedef struct mover {
    karst_vec3 centre, half_size, motion;
} mover;

typedef struct contact {
    double time; /* from 0 to 1 of the motion, or INFINITY for none */
    karst_vec3 normal;
} contact;

/* Each changes `first` only for an earlier contact. */
void contact_with_box(const mover *box, karst_vec3 low, karst_vec3 high, contact *first);
void contact_with_facet(const mover *box, const facet *face, contact *first);
