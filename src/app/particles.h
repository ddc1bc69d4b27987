/* Chips and drops. They move in fixed steps, so their paths do not depend on the frame rate. */
#pragma once

#include "app/deed.h"
#include "render/render.h"
#include "sound/dsp.h"

enum { PARTICLE_LIMIT = 512 };

typedef struct particle {
    karst_vec3 before, now, velocity; /* `before` is a step older */
    double size, seconds_left;
    bool is_drop; /* it ends at whatever it meets */
} particle;

/* Starts from all zero. When it is full, new ones take the places of old ones. */
typedef struct particles {
    particle moving[PARTICLE_LIMIT];
    render_particle shown[PARTICLE_LIMIT];
    size_t count;
    double lag; /* the part of a step that has passed since the last */
    dice luck;
} particles;

/* Of a block that has been broken, or of ground that has been sculpted. */
void particles_shed(particles *all, const karst_sim *sim, const deed *done);
/* `force` is from 0 to 1. */
void particles_splash(particles *all, const karst_sim *sim, karst_vec3 surface, double force);
void particles_advance(particles *all, const karst_sim *sim, double seconds);
