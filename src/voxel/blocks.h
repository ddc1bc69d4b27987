/* The table of blocks, as the rest of the library reads it. */
#pragma once

#include "base/map.h"
#include "base/mutex.h"
#include "karst/blocks.h"

#include <stdatomic.h>

enum { ALL_SIDES = (1 << KARST_FACE_COUNT) - 1 };

typedef struct block_info {
    karst_block_def def; /* with `dims`, `passable` and the boxes filled in where implied */
    karst_block kind;
    karst_block likeness;      /* the defined block that it looks like: itself, if it is defined */
    karst_block next_state;    /* of the same kind; air after the last */
    karst_block substitute;    /* the kind that `placed_as` names, or air */
    karst_block held_as;       /* in a first state: the kind that has it as a substitute, or air */
    uint16_t first_model_quad; /* in the table of all models */
    bool opaque;               /* a whole cube that hides what is behind it */
    /* Bits by karst_face: the sides that a cube or its model's quads cover wholly. They hide what
     * is behind them only in the opaque pass. */
    uint8_t covered_sides;
    /* A twin stands for smooth ground of an opaque cube's material, and shares its definition and
     * its kind. It is opaque, but has no faces and no boxes. Hosts see only the plain block. */
    bool smooth;
    bool awash;           /* a twin in the top layer of still water, which is drawn in it too */
    karst_block plain;    /* the block itself, unless it is a twin */
    karst_block twins[2]; /* dry and awash, or air until they are asked for; under the lock */
} block_info;

/* A hash table whose slots hold a block's number plus one, or 0. Small, so that it fills quickly.
 */
typedef struct name_index {
    uint16_t *slots;
    size_t last; /* one less than a power of two */
} name_index;

struct karst_blocks {
    /* Room for every possible block, so that entries never move while workers read them. */
    block_info *infos;
    size_t defined_count;
    name_index by_name; /* the defined blocks; a name without states finds the first state */
    char *names;
    map shapes; /* copies of boxes and what follows from models, by the host's pointers */
    karst_model_quad *models;
    /* For each of those quads, the side of the cell that it lies on and looks out of, or
     * KARST_FACE_COUNT if it is inside. */
    uint8_t *model_sides;
    size_t model_count;
    karst_block sources[KARST_FLUID_LAVA + 1]; /* each fluid's first plain source, or air */
    atomic_bool has_twins;                     /* until then no chunk has smooth ground */
    mutex lock;                                /* guards the three below */
    size_t count;
    name_index strangers;      /* by name, the blocks that nobody defines */
    name_index stranger_kinds; /* by name without states, the first of them that was met */
    const karst_allocator *heap;
};

static inline bool blocks_have_twins(const karst_blocks *blocks) {
    return atomic_load_explicit(&blocks->has_twins, memory_order_relaxed);
}

static inline const block_info *block_info_of(const karst_blocks *blocks, karst_block block) {
    return &blocks->infos[block];
}

/* The defined block of a canonical name, or NULL. */
const block_info *blocks_find(const karst_blocks *blocks, const char *name);
/* The block that a file or a recipe means by a name. States that it leaves out take their usual
 * values. One that nobody defines is added, so that it keeps its name, as a copy of its likeness.
 * Any thread may call it. */
bool blocks_intern(karst_blocks *blocks, const char *name, karst_block *block, karst_error *error);
/* The stranger with that very name or else, for a kind that nobody defines, the first that was met.
 * NULL if there is none. Any thread may call it. */
const block_info *blocks_find_stranger(const karst_blocks *blocks, const char *name);
/* The twin of a block, or the block itself if it is no opaque cube. Any thread may call it. */
bool blocks_twin(karst_blocks *blocks, karst_block block, bool awash, karst_block *twin,
                 karst_error *error);
/* What files put before a block's name: "~" for a twin, "=" for one awash, or else nothing. */
static inline const char *block_prefix(const block_info *info) {
    return info->awash ? "=" : info->smooth ? "~" : "";
}
/* With strangers and twins, so it can grow. Any thread may call it. */
size_t blocks_count_all(const karst_blocks *blocks);
/* Whether a number from the host means anything. */
bool blocks_contain(const karst_blocks *blocks, karst_block block);

static inline karst_block block_number(const karst_blocks *blocks, const block_info *info) {
    return (karst_block)(info - blocks->infos);
}
