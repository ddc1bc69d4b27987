/* A stand-in for a host's renderer: it keeps a fingerprint of each mesh that a view reports. */
#pragma once

#include "hills.h"
#include "world/outbox.h"

typedef struct screen {
    karst_world *world;
    karst_view *view;
    karst_view_range range;
    map chunks, tiles; /* of uint64_t, by chunk_key() and tile_key() */
    int edited_events;
    void (*pass_on)(void *context, const karst_view_event *event); /* may be NULL */
    void *context;
} screen;

/* For maps of uint64_t. */
void prints_put(map *prints, uint64_t key, uint64_t print);
void prints_clear(map *prints);

screen screen_open(karst_world *world, int distance, int detail);
void screen_close(screen *shown);
/* Updates the world and the view, but polls nothing. */
void screen_update(screen *shown, karst_vec3 eye);
/* Polls at most that many events. */
void screen_poll(screen *shown, int budget);
/* Waits for everything, polls it, and ends all dissolving. */
void screen_settle(screen *shown, karst_vec3 eye);
