/* Streaming: the meshes around an eye, reported as they come, change and go.
 *
 * Call these from the world's thread. */
#ifndef KARST_VIEW_H
#define KARST_VIEW_H

#include "karst/mesh.h"
#include "karst/world.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct karst_view karst_view;

enum { KARST_DISTANCE_MIN = 16, KARST_DISTANCE_MAX = 1024 };

typedef struct karst_view_event {
    karst_chunk_pos pos;
    /* Replaces the chunk's last mesh; borrowed until the next poll. NULL: forget the chunk, which
     * is out of range or all air. All-air chunks are not otherwise reported. */
    const karst_mesh *mesh;
    bool edited; /* it follows from an edit: show it in this frame, with no fade */
} karst_view_event;

/* Meshes every chunk within `distance` blocks of the eye, and a chunk further to be ahead of it. */
karst_view *karst_view_create(karst_world *world, int distance, karst_error *error);
void karst_view_destroy(karst_view *view);

/* Call once a frame, after karst_world_update(); it never waits. Chunks nearest the eye and along
 * `forward`, a unit vector, come first. */
bool karst_view_update(karst_view *view, karst_vec3 eye, karst_vec3 forward, karst_error *error);
/* Takes the next event, or returns false. Edits come first; the rest may wait for later frames. */
bool karst_view_poll(karst_view *view, karst_view_event *event);
/* Waits, and helps the workers, until every event for this eye is ready to be polled. */
bool karst_view_finish(karst_view *view, karst_vec3 eye, karst_error *error);

/* True when nothing is left to load, mesh or poll. */
bool karst_view_settled(const karst_view *view);
/* Every chunk nearer to the eye than this many blocks has been polled. At most `distance`. */
double karst_view_reach(const karst_view *view);

#ifdef __cplusplus
}
#endif
#endif
