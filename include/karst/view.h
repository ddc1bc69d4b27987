/* Streaming: the meshes around an eye, out to the horizon, and which of them to draw.
 *
 * Each frame, update the view, poll its events to keep your copies of the meshes, and draw the
 * tiles that it lists. Call these from the world's thread. */
#ifndef KARST_VIEW_H
#define KARST_VIEW_H

#include "karst/far.h"
#include "karst/mesh.h"
#include "karst/world.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct karst_view karst_view;

enum {
    KARST_DISTANCE_MIN = 16,
    KARST_DISTANCE_MAX = 131072,
    KARST_DETAIL_MIN = 16,
    KARST_DETAIL_MAX = 1024,
};

/* In blocks from the eye, measured on the level. */
typedef struct karst_view_range {
    int distance; /* how far the view reaches */
    int detail;   /* how far it is made of real chunks; cells double in width as this doubles */
} karst_view_range;

/* A world may have any number, each with its own eye, range and events. They share its columns. */
karst_view *karst_view_create(karst_world *world, karst_view_range range, karst_error *error);
/* Before the world closes. Takes NULL too. */
void karst_view_destroy(karst_view *view);
/* A change of detail dissolves in. A large change of distance starts the view afresh. */
bool karst_view_set_range(karst_view *view, karst_view_range range, karst_error *error);

/* Call once a frame, after karst_world_update(); it never waits. Coarse tiles come first, then
 * what is nearest the eye and along `forward`, a unit vector. */
bool karst_view_update(karst_view *view, karst_vec3 eye, karst_vec3 forward, karst_error *error);
/* Waits, and helps the workers, until every event for this eye is ready to be polled. */
bool karst_view_finish(karst_view *view, karst_vec3 eye, karst_error *error);

typedef enum karst_event_kind { KARST_EVENT_CHUNK, KARST_EVENT_TILE } karst_event_kind;

/* A mesh replaces the last one for its place, and is borrowed until the next poll. With no mesh,
 * forget the place: it is out of range, or a chunk that has become all air. */
typedef struct karst_view_event {
    karst_event_kind kind;
    karst_chunk_pos pos; /* these two for a chunk */
    const karst_mesh *mesh;
    karst_tile_pos tile; /* these two for a tile */
    const karst_far_mesh *far_mesh;
    bool edited; /* it follows from an edit: take it in during this frame */
} karst_view_event;

/* Takes the next event, or returns false. Edits come first; the rest may wait for later frames. */
bool karst_view_poll(karst_view *view, karst_view_event *event);

typedef struct karst_tile {
    karst_tile_pos pos; /* at level 0, draw the chunks of that column too */
    uint32_t skirts;    /* bit `face` is set for each skirt to draw */
    /* While one level dissolves into another, both are listed. Give each pixel a fixed number from
     * 0 up to 1, and draw the tile where from <= number < to. Otherwise these are 0 and 1. */
    float from, to;
} karst_tile;

/* The tiles to draw, nearest first, borrowed until the next call on the view. All their meshes
 * have been polled, and they cover the land with no gap and no overlap. `seconds` is the time since
 * the last frame, which moves dissolving on; INFINITY ends it. */
const karst_tile *karst_view_tiles(karst_view *view, double seconds, size_t *count);

/* True when nothing is left to load, mesh or poll. */
bool karst_view_settled(const karst_view *view);
/* The last list of tiles covers all land nearer than this. At most the view's distance. */
double karst_view_reach(const karst_view *view);

#ifdef __cplusplus
}
#endif
#endif
