/* The builder's tools. Each edit here is one as sim.h describes them, but its blocks need no
 * support. Call these from the world's thread. */
#ifndef KARST_BUILD_H
#define KARST_BUILD_H

#include "karst/clip.h"
#include "karst/shape.h"
#include "karst/sim.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { KARST_STACK_LIMIT = 2000 };

typedef enum karst_paste { KARST_PASTE_ALL, KARST_PASTE_SKIP_AIR } karst_paste;

/* Puts the clip's low corner at `at`. The clip's cells get
 * the very states that it holds: none needs support, and none answers a neighbour. The clip must
 * use the world's table of blocks. */
bool karst_sim_paste(karst_sim *sim, const karst_clip *clip, karst_pos at, karst_paste mode,
                     uint64_t *changed, karst_error *error);
/* The same for an array in (y, z, x) order, as karst_world_read() gives. */
bool karst_sim_write(karst_sim *sim, karst_box box, const karst_block *cells, karst_paste mode,
                     uint64_t *changed, karst_error *error);

/* Fences, walls and the like join up, in these three. */
bool karst_sim_shape(karst_sim *sim, karst_shape shape, karst_block_choice choice,
                     uint64_t *changed, karst_error *error);
/* With a radius of 0, it has one cell for each step along its longest axis. */
bool karst_sim_line(karst_sim *sim, karst_pos from, karst_pos to, int32_t radius,
                    karst_block_choice choice, uint64_t *changed, karst_error *error);
/* Unsaid states of `from` match anything. Those of `to` are kept from the old block if they can be,
 * and smooth ground stays smooth. */
bool karst_sim_replace(karst_sim *sim, karst_box box, karst_block_choice from,
                       karst_block_choice to, uint64_t *changed, karst_error *error);

/* Empties the box, and pastes what it held, turned, with its low corner at `to`. */
bool karst_sim_move(karst_sim *sim, karst_box box, karst_turn turn, karst_pos to, karst_paste mode,
                    uint64_t *changed, karst_error *error);
/* Pastes copies of the box in a row, side by side with it. */
bool karst_sim_stack(karst_sim *sim, karst_box box, karst_face towards, int32_t copies,
                     karst_paste mode, uint64_t *changed, karst_error *error);

/* What one player builds with. It is not saved. Hosts may change it, but for the clipboard. */
typedef struct karst_kit {
    karst_pos corners[2]; /* of the selection */
    bool marked[2];       /* whether each is set; travel clears both */

    karst_clip *clipboard;     /* may be NULL */
    karst_pos grip;            /* where the player stood, from its low corner */
    uint32_t clipboard_serial; /* changes whenever it does */

    bool wand; /* the hand marks corners */
    /* A host that sets `can_preview` is left to do a `paste` that names no place. */
    bool can_preview, previewing;
    karst_paste preview_mode;
} karst_kit;

/* Borrowed for the life of the sim. */
karst_kit *karst_player_kit(karst_player *player);
/* One corner alone selects its cell. Fails if there is none. */
bool karst_kit_selection(const karst_kit *kit, karst_box *box, karst_error *error);
void karst_kit_select(karst_kit *kit, karst_box box);
/* Fails if it is empty. */
const karst_clip *karst_kit_clipboard(const karst_kit *kit, karst_error *error);
/* Takes over the clip as the clipboard, and destroys the last. */
void karst_kit_hold(karst_kit *kit, karst_clip *clip, karst_pos grip);
/* Turns the clipboard about its grip. */
bool karst_kit_turn(karst_kit *kit, karst_turn turn, karst_error *error);

#ifdef __cplusplus
}
#endif
#endif
