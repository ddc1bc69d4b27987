/* The calls that are timed, and what they work on. */
#pragma once

#include <karst/karst.h>

typedef struct scene {
    const karst_starter *starter;
    const char *terrain;
    karst_world_def def;
    karst_world *world;
    karst_sim *sim;
    karst_player *player;
    karst_commands *commands;
    karst_noise *noise;
    karst_smoother *smoother;
    karst_mesher *mesher;
    karst_block glass, stone;
    karst_block_choice fence;
    int32_t ground; /* the height in the middle of the usual box */
    char path[64], copy_path[64], build_path[64];

    /* These follow the size. The box lies across the surface, and the rest hold what it does. */
    int growth;
    karst_box box;
    karst_pos size;
    karst_block *cells;
    karst_clip *clip;
    karst_volume *volume;

    karst_error error;
} scene;

/* `turn` counts the calls of one run. */
typedef bool step(scene *at, uint32_t turn);

typedef struct call {
    const char *name;
    step *run;
    uint32_t count; /* of calls in a usual run; if it is 1, the box grows instead */
    step *after;    /* untimed, once for each call; may be NULL */
    step *before;   /* untimed, once; may be NULL */
} call;

/* It ends with one that has no name. */
extern const call CALLS[];
