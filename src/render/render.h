/* Draws the world: the meshes that a karst_view reports, under a sky. */
#pragma once

#include "gpu/gpu.h"
#include "karst/clip.h"
#include "karst/view.h"
#include "pack/figure.h"
#include "pack/pack.h"

typedef struct renderer renderer;

typedef enum render_mode {
    RENDER_MODE_NORMAL,
    RENDER_MODE_WIREFRAME,
    RENDER_MODE_CHUNK_BORDERS,
    RENDER_MODE_FROZEN_FRUSTUM, /* culls for the camera as it was when this mode began */
    RENDER_MODE_COUNT
} render_mode;

typedef struct render_camera {
    karst_vec3 eye;
    double yaw, pitch; /* degrees: yaw 0 looks north and 90 east, pitch 90 up */
    double fov;        /* degrees from the bottom of the picture to the top; 0 means 70 */
} render_camera;

/* The ball that a stroke of the brush would change. */
typedef struct render_brush {
    karst_vec3 centre;
    double radius; /* 0 shows none */
    float color[3];
} render_brush;

/* A box to outline. It shows faintly through what hides it. */
typedef struct render_mark {
    karst_box box;
    uint8_t color[3];
} render_mark;

enum { RENDER_MARK_LIMIT = 4 };

/* How much of its material's picture a particle shows, each way. */
#define RENDER_PARTICLE_UV 0.1875F

/* A square that faces the eye. Light is from 0 to KARST_LIGHT_MAX. */
typedef struct render_particle {
    karst_vec3 at;
    float size;
    uint16_t material;
    float uv[2];    /* of its middle */
    float paleness; /* 1 makes it white, as foam is */
    float light[KARST_CHANNEL_COUNT];
} render_particle;

/* The held block, which is drawn over everything. */
typedef struct render_hand {
    figure shape;
    float shift[3];   /* from its usual place: to the right, up and ahead */
    float tilt, turn; /* degrees: forwards, and to the left */
    float light[KARST_CHANNEL_COUNT];
} render_hand;

typedef struct render_frame {
    gpu_surface surface;
    render_camera camera;
    const karst_tile *tiles; /* from karst_view_tiles(): nothing else is drawn */
    size_t tile_count;
    double distance; /* blocks to where the fog hides everything; 0 means no fog */
    double day;      /* the time of day: 0 is midnight, 0.25 sunrise and 0.5 noon */
    double seconds;  /* any steady clock: it moves water and clouds; a still picture repeats it */
    karst_air air;
    karst_fluid eye_fluid;
    uint8_t held_glow[3];            /* the `glow` of the block in the hand */
    const karst_block_def *outlined; /* whose shape to outline in this cell, or NULL */
    karst_pos outlined_cell;
    render_hand hand;
    const render_particle *particles;
    size_t particle_count;
    render_brush brush;
    render_mark marks[RENDER_MARK_LIMIT];
    int mark_count;
    bool ghost_shown; /* the clip of renderer_set_ghost(), with its low corner here */
    karst_pos ghost_corner;
    render_mode mode;
    const float *backdrop; /* red, green and blue to show in place of the sky, or NULL */
    size_t quad_limit;     /* the farthest quads past this many are left out; 0 means no limit */
    bool antialias;        /* by multisampling */
    bool sun_shadows;      /* of the blocks near the eye; those of mountains are always there */
    bool no_culling;       /* the same picture, more slowly */
    karst_simd simd;       /* for culling */
} render_frame;

typedef struct render_stats {
    size_t quads_drawn, chunks_drawn; /* in the last frame */
    size_t quads_chosen;              /* before the sieve; the quad limit counts these */
    size_t quads, chunks;             /* held */
    size_t mesh_bytes, arena_bytes;   /* of the arena's pages that are in use, and of all */
} render_stats;

/* Borrows the gpu and the packs, and copies what it needs of the blocks. */
renderer *renderer_create(gpu *device, const pack_set *packs, const karst_blocks *blocks,
                          karst_error *error);
/* Takes NULL too. */
void renderer_destroy(renderer *drawer);

/* Call after pack_wear(), and then set the ghost again. */
bool renderer_set_looks(renderer *drawer, const pack_set *packs, const karst_blocks *blocks,
                        karst_error *error);

/* Call once a frame, after karst_view_update(). Takes in every edit, and as many other events as
 * fit in a frame's budget. */
bool renderer_stream(renderer *drawer, karst_view *view, karst_error *error);
/* Takes in one event, with no budget. */
bool renderer_apply(renderer *drawer, const karst_view_event *event, karst_error *error);

/* Makes a picture of a clip for frames to show, in place of the last. */
bool renderer_set_ghost(renderer *drawer, const pack_set *packs, const karst_clip *clip,
                        karst_error *error);

/* Fills the surface, in passes of its own. A HUD goes over it in a pass that does not clear. */
bool renderer_draw(renderer *drawer, const render_frame *frame, karst_error *error);
render_stats renderer_stats(const renderer *drawer);

/* "normal", "wireframe", "chunk borders" or "frozen frustum". */
const char *render_mode_name(render_mode mode);
