/* The chunks that the renderer holds, by position. */
#pragma once

#include "karst/view.h"
#include "render/patches.h"

enum {
    SHELF_BUCKETS = 1 << 14,
    SHELF_LAYERS = KARST_WORLD_HEIGHT / KARST_CHUNK_SIZE,
};

typedef struct shelf_chunk {
    struct shelf_chunk *next; /* in its bucket */
    karst_chunk_pos pos;
    uint32_t seen_in; /* the number of the last walk of sight that reached it */
    bool sky_lit;     /* some face has some sky light */
    arena_place place;
    patches ground;
    /* Its quads are in the arena, but for the wide ones of a mesh that panes_cut() made. */
    karst_mesh mesh;
    karst_pos sorted_from;
} shelf_chunk;

typedef struct shelf {
    arena store;
    scratch sorted_panes;
    size_t chunk_count, quad_count;
    uint32_t layer_counts[SHELF_LAYERS]; /* chunks at each y */
    int16_t layers[SHELF_LAYERS];        /* each y that has any, rising */
    int layer_count;
    shelf_chunk *buckets[SHELF_BUCKETS];
} shelf;

/* Starts from all zero. */
bool shelf_init(shelf *chunks, gpu *device, karst_error *error);
void shelf_free(shelf *chunks);

/* NULL stands for open air. */
shelf_chunk *shelf_find(const shelf *chunks, karst_chunk_pos pos);
/* Lists a column's chunks from the lowest, and returns how many there are. */
int shelf_column(const shelf *chunks, int32_t x, int32_t z, shelf_chunk *found[SHELF_LAYERS]);
bool shelf_apply(shelf *chunks, const karst_view_event *event, karst_error *error);
/* Puts the chunk's blended faces in order for this eye, where that is needed. */
bool shelf_sort_panes(shelf *chunks, shelf_chunk *chunk, karst_pos eye, karst_error *error);
