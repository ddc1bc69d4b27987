/* A world to build scenes in, and small pictures of it. */
#pragma once

#include "karst/sim.h"
#include "render/render.h"

enum { STAGE_WIDTH = 192, STAGE_HEIGHT = 128, STAGE_PIXELS = STAGE_WIDTH * STAGE_HEIGHT };

typedef struct picture {
    uint8_t pixels[STAGE_PIXELS][4];
} picture;

typedef struct stage {
    gpu *device;
    gpu_target *target;
    /* The base pack, then the blocks `black` and `white` and the terrains `steep` and
     * `smooth_steep`. */
    pack_set *packs;
    karst_world *world;
    karst_sim *sim;
    karst_view *view;
    renderer *renderer;
    render_frame frame; /* at first noon, with no fog */
} stage;

/* A test whose state is a stage, at first with a void world and no far view. */
#define stage_test(test) cmocka_unit_test_setup_teardown(test, stage_open_world, stage_close_world)
int stage_open_world(void **state);
int stage_close_world(void **state);
/* Starts afresh. Background work is done only when it is asked for. */
void stage_change_world(stage *set, const char *terrain, karst_view_range range);

struct CMUnitTest;
/* Runs the tests on the driver as it is, and then on Mesa capped to a Raspberry Pi's limits. */
int stage_run(const struct CMUnitTest *tests, size_t count);
bool stage_is_capped(void);

void stage_fill(stage *set, karst_pos from, karst_pos to, const char *block);
/* Brings the renderer up to date for an eye there, and moves the camera to it. */
void stage_load(stage *set, karst_vec3 eye);
/* One frame of play, in which only so many jobs get done. */
void stage_stream(stage *set, karst_vec3 eye, int jobs, double seconds);
void stage_shoot(stage *set, picture *shot);

/* Fails if culling changes the picture. Adds the quads drawn with it, and without. */
void stage_check_culling(stage *set, size_t quads[2]);

extern const float stage_magenta[3];
int picture_magenta(const picture *shot);
const uint8_t *picture_middle(const picture *shot);
/* How many pixels differ by more than `tolerance` in some channel. */
int picture_differences(const picture *a, const picture *b, int tolerance);
