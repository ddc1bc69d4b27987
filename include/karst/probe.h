/* What is in the way: rays, moving boxes and masks of cells, for a host's own tools and entities.
 * They meet blocks and smooth ground as players do, and the world's floor and sides are solid.
 *
 * Call these from the world's thread. They wait for places to load, so their cost grows with the
 * land that they cross, and the world's watcher can cancel them. */
#ifndef KARST_PROBE_H
#define KARST_PROBE_H

#include "karst/sim.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum karst_cell_class {
    KARST_CELLS_TANGIBLE, /* all but air and plain fluids: what players aim at */
    KARST_CELLS_SOLID,    /* what stops players */
    KARST_CELLS_OPAQUE,   /* cubes and ground that hide what is behind them */
    KARST_CELLS_FLUID,    /* with fluid in them, waterlogged blocks too */
    KARST_CELLS_FILLED,   /* all but air */
    KARST_CELL_CLASS_COUNT
} karst_cell_class;

/* One bit for each cell of a chunk: bit x of rows[y][z]. */
typedef struct karst_mask {
    uint32_t rows[KARST_CHUNK_SIZE][KARST_CHUNK_SIZE];
} karst_mask;

/* A cell of smooth ground is set where its centre is inside. Above and below the world is air. */
bool karst_world_mask(karst_world *world, karst_chunk_pos pos, karst_cell_class cells,
                      karst_mask *mask, karst_error *error);

typedef enum karst_outcome {
    KARST_OUTCOME_CLEAR,
    KARST_OUTCOME_HIT,
    /* Only with `never_wait`. The place is ordered, and comes in a later karst_world_update(). */
    KARST_OUTCOME_UNLOADED,
} karst_outcome;

/* A ray that goes further than this through the world, and meets nothing, fails. */
#define KARST_RAY_TRAVEL_MAX 65536.0

typedef struct karst_ray {
    karst_vec3 from;           /* in the world */
    karst_vec3 direction;      /* of any length but 0 */
    double length;             /* blocks; INFINITY runs until it leaves the world */
    karst_cell_class stops_at; /* it meets their outlines, but not one that it starts in */
    bool never_wait;
} karst_ray;

typedef struct karst_ray_hit {
    karst_outcome outcome; /* the rest is filled in only for a hit */
    double distance;
    karst_vec3 point;
    karst_target target;
} karst_ray_hit;

bool karst_world_cast_ray(karst_world *world, const karst_ray *ray, karst_ray_hit *hit,
                          karst_error *error);

#define KARST_SWEEP_SIZE_MIN 0.001
#define KARST_SWEEP_SIZE_MAX 256.0
#define KARST_SWEEP_MOTION_MAX 65536.0

/* An upright box on the move, in blocks. It passes through nothing, however thin that is and
 * however fast it goes. What it overlaps at the start, it may leave but go no deeper into. */
typedef struct karst_sweep {
    karst_vec3 centre; /* in the world, or above it */
    karst_vec3 size, motion;
    bool slides; /* it goes on along what it meets, instead of stopping there */
    bool never_wait;
} karst_sweep;

typedef struct karst_sweep_hit {
    karst_outcome outcome; /* if a place is not loaded, it has not moved at all */
    karst_vec3 centre;     /* where it ended */
    /* Of the first thing that it met: how much of the motion came before, from 0 to 1, and the unit
     * vector that points out of it. */
    double fraction;
    karst_vec3 normal;
    /* Bit `face` is set for each side of the box that met something. A slope counts for the side
     * that it faces most, so KARST_FACE_DOWN means that it has landed. */
    uint32_t sides;
} karst_sweep_hit;

bool karst_world_sweep(karst_world *world, const karst_sweep *sweep, karst_sweep_hit *hit,
                       karst_error *error);

#ifdef __cplusplus
}
#endif
#endif
