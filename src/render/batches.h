/* Sorts the quads of the chosen pieces into lists of ranges, by shader and by range of depth. */
#pragma once

#include "render/choice.h"

/* In the order of drawing. */
typedef enum batch_kind {
    BATCH_OPAQUE,
    BATCH_CUTOUT,
    BATCH_PLAIN,       /* opaque and cut-out faces too small for a texture to show */
    BATCH_EVEN_GROUND, /* see patches.h */
    BATCH_GROUND,
    BATCH_PLAIN_GROUND,
    BATCH_FAR,
    BATCH_FAR_LAND,
    BATCH_BLENDED,
    BATCH_COUNT
} batch_kind;

static inline bool batch_is_textured(batch_kind kind) {
    return kind == BATCH_BLENDED || (kind <= BATCH_GROUND && kind != BATCH_PLAIN);
}

static inline bool batch_is_ground(batch_kind kind) {
    return kind >= BATCH_EVEN_GROUND && kind <= BATCH_PLAIN_GROUND;
}

/* Its quads are pairs of triangles, and need not be flat. */
static inline bool batch_is_smooth(batch_kind kind) {
    return batch_is_ground(kind) || kind == BATCH_FAR_LAND;
}

/* Ranges that are drawn on the same pixels, as in karst_tile. */
typedef struct batch_run {
    size_t count;
    float from, to;
    size_t listed_count;
} batch_run;

static inline bool batch_run_is_whole(batch_run run) {
    return run.from == 0 && run.to == 1;
}

typedef struct batch {
    scratch ranges; /* gpu_range */
    scratch runs;   /* batch_run */
    size_t count, run_count;
    /* Its quads may be listed one by one, to be thinned out and drawn in place of the ranges. */
    bool is_listed;
    scratch listed;   /* uint32_t */
    scratch vertices; /* a gpu_quad for each, if they are smooth */
} batch;

/* Starts from all zero. */
typedef struct batches {
    batch lists[LENS_RANGE_COUNT][BATCH_COUNT];
    size_t quads, chunks;
    size_t sifted_out; /* of those quads */
    bool sky_lit;      /* true of any of the chunks */
} batches;

typedef struct batch_rules {
    float textured;        /* chunks beyond this many blocks go in BATCH_PLAIN */
    float textured_ground; /* likewise, for BATCH_PLAIN_GROUND */
    float planted;         /* and past this, plants are left out */
    size_t quad_limit;     /* as in render_frame */
    bool solid_only;       /* leave out blended faces */
    bool every_range;      /* the pieces' depths are not those of the lens that will draw them */
} batch_rules;

void batches_free(batches *draws);
bool batches_gather(batches *draws, const choice *chosen, batch_rules rules, karst_error *error);
/* Lists the quads of its ranges, and makes room for their vertices if they are `smooth`. */
bool batch_list(batch *list, bool smooth, karst_error *error);
