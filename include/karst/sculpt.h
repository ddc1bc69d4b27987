/* Shaping smooth ground with a ball, in any world. Call these from the world's thread. */
#ifndef KARST_SCULPT_H
#define KARST_SCULPT_H

#include "karst/sim.h"

#ifdef __cplusplus
extern "C" {
#endif

#define KARST_STROKE_RADIUS_MIN 0.5
#define KARST_STROKE_RADIUS_MAX 128.0

typedef enum karst_stroke_kind {
    KARST_STROKE_DIG,    /* takes the ball out of the ground */
    KARST_STROKE_RAISE,  /* fills it with the block, in place of air, fluids, plants and ground */
    KARST_STROKE_SMOOTH, /* wears down bumps and fills hollows, most at the centre */
    KARST_STROKE_PAINT,  /* turns the ground in it to the block, and keeps its shape */
    KARST_STROKE_KIND_COUNT
} karst_stroke_kind;

typedef struct karst_stroke {
    karst_stroke_kind kind;
    karst_block block; /* for raising and painting */
    karst_vec3 centre;
    double radius;
    /* Makes the strokes of one drag one step of history; may be NULL. Start it false. The first
     * stroke that changes anything sets it, and then others join the newest step. */
    bool *dragging;
} karst_stroke;

/* Whether ground can be made of a block: any opaque cube. */
bool karst_blocks_can_be_ground(const karst_blocks *blocks, karst_block block);

/* An edit, as those of karst/sim.h are. It leaves what is unbreakable. On a smooth terrain it
 * leaves what is built of blocks too; on any other it digs, smooths and paints those as well.
 * `changed`, which may be NULL, gets the number of cells that have another block, which is 0 if the
 * surface has moved only a little. */
bool karst_sim_sculpt(karst_sim *sim, const karst_stroke *stroke, uint64_t *changed,
                      karst_error *error);

#ifdef __cplusplus
}
#endif
#endif
