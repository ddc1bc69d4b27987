/* What a host's sounds and effects need to know. Call these from the world's thread; none waits. */
#ifndef KARST_SENSES_H
#define KARST_SENSES_H

#include "karst/sim.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The block or the smooth ground that would stop a body at that very point. Air if there is none,
 * or if the place is not loaded. */
karst_block karst_sim_solid_at(const karst_sim *sim, karst_vec3 point);
/* The light on something small at a point. In a cell that stops light, as a slab's does, that is
 * the brightest beside it. False if the columns around are not loaded. */
bool karst_sim_light_at(const karst_sim *sim, karst_vec3 point, karst_light *light);

typedef enum karst_deed_kind {
    KARST_DEED_NONE,
    KARST_DEED_BREAK,
    KARST_DEED_PLACE,
    KARST_DEED_OPEN,
    KARST_DEED_SHUT,
} karst_deed_kind;

typedef struct karst_deed {
    karst_deed_kind kind;
    karst_pos cell;
    karst_block block; /* that was broken, or else that is now there */
} karst_deed;

/* What the latest karst_player_break() or karst_player_place() did. */
karst_deed karst_player_last_deed(const karst_player *player);

#ifdef __cplusplus
}
#endif
#endif
