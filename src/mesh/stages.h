/* The stages of meshing, and the working memory that they share.
 *
 * For each pass and direction: find the visible faces, mark where they may not merge, merge them
 * into rectangles, and pack those as quads. Every mask stays in the chunk's own (y, z, x) order. */
#pragma once

#include "base/memory.h"
#include "base/simd.h"
#include "karst/smooth.h"
#include "mesh/mesher.h"

enum { AXIS_X, AXIS_Y, AXIS_Z, AXIS_COUNT };

/* Where the fields of a karst_quad lie. */
enum {
    LOW_WIDTH = 15,
    LOW_MATERIAL = 20,
    LOW_LOWERED = 31,
    HIGH_FACE = 5,
    HIGH_OCCLUSION = 8,
    HIGH_SKY = 16,
};

/* What a block is to the mesher, as flags. Fluids of one sort join into one body. */
enum {
    SORT_COUNT = 4,    /* water and lava, each see-through (even) or opaque (odd) */
    TRAIT_IN_PASS = 1, /* shifted by the pass; not on opaque cubes */
    TRAIT_SORT = TRAIT_IN_PASS << KARST_PASS_COUNT, /* shifted by the sort */
    TRAIT_FLOWING = TRAIT_SORT << SORT_COUNT,       /* fluid that is shallower than a source */
    TRAIT_CLEAR_CUBE = TRAIT_FLOWING << 1,          /* cutout or blended */
    TRAIT_PLANT = TRAIT_FLOWING << 2,
    TRAIT_COVERS = TRAIT_FLOWING << 3, /* an opaque model that covers some side of its cell */
    /* A model that stops light, as a slab does. It shades others as a cube would; what is in its
     * cell is lit from the cells around. */
    TRAIT_SHUTTER = TRAIT_FLOWING << 4,
    TRAIT_GROUND = TRAIT_FLOWING << 5, /* a twin */
    TRAIT_AWASH = TRAIT_FLOWING << 6,
    TRAIT_CUBE = TRAIT_FLOWING << 7,  /* opaque, and no twin */
    TRAIT_MODEL = TRAIT_FLOWING << 8, /* shifted by the pass; not on plants */
    TRAITS_FLUID = TRAIT_FLOWING - TRAIT_SORT,
    TRAITS_OPAQUE_FLUID = TRAIT_SORT << 1 | TRAIT_SORT << 3,
};

enum {
    SPAN = KARST_LIGHT_SPAN,
    SPAN_AREA = SPAN * SPAN,
    SLACK = 64, /* items past the end of an array, for whole vectors to read and write */
};

/* From y = first up to y = end. */
typedef struct layers {
    int first, end;
} layers;

/* One bit a cell of a chunk and the cells around it: bit x + 1 of rows[(y + 1) * SPAN + z + 1]. */
typedef struct halo {
    uint64_t rows[SPAN_AREA];
} halo;

/* Rows as in a chunk_mask, from words[MARGIN] on, with an empty layer on each side. */
enum { MARGIN = CHUNK_SIZE };
typedef struct margined_mask {
    _Alignas(CACHE_LINE) uint32_t words[MARGIN + CHUNK_AREA + MARGIN];
} margined_mask;

/* A batch is as many rows as one vector holds. */
enum { BATCH_LIMIT = CHUNK_AREA / 4 };

/* The faces of one direction, and where each may not merge with the one before it. */
typedef struct face_set {
    margined_mask cells;
    karst_face face;
    layers span;
    /* The first row of each batch that has faces; most have none. Breaks are known only there. */
    uint32_t batch_count, batches[BATCH_LIMIT];
    const margined_mask *breaks_u, *breaks_v;
} face_set;

typedef struct rectangles {
    uint32_t count;
    uint32_t
        large_count; /* these come first; of the rest, only one vector has widths and heights */
    uint32_t cells[CHUNK_VOLUME + SLACK];                                 /* the lowest */
    uint32_t widths[CHUNK_VOLUME + SLACK], heights[CHUNK_VOLUME + SLACK]; /* less one */
    uint32_t shades[CHUNK_VOLUME + SLACK]; /* by the sky, placed as in a quad */
} rectangles;

enum { UPRIGHT_ROW = CHUNK_SIZE + 16 };

/* Rows that still have rectangles to give: their bits, and their first cells. */
typedef struct row_queue {
    _Alignas(CACHE_LINE) uint32_t bits[CHUNK_VOLUME + SLACK];
    uint32_t cells[CHUNK_VOLUME + SLACK];
    size_t count;
} row_queue;

typedef struct merging {
    margined_mask continued, joined; /* empty between uses */
    /* `continued` or `joined` as [z][y], so that a walk along y reads whole vectors. */
    uint32_t upright[CHUNK_SIZE * UPRIGHT_ROW];
    row_queue large, single;
    /* For each rectangle: the bit of its listed cell, and the word that a walk starts from. */
    uint32_t bits[CHUNK_VOLUME + SLACK], places[CHUNK_VOLUME + SLACK];
} merging;

typedef struct fluids {
    chunk_mask still;  /* their whole surface is KARST_FLUID_DROP down */
    chunk_mask sloped; /* neither still nor full, and so meshed one by one */
    halo body, flowing;
    /* Bit x of [sort][y + 1][z]: the fluid reaches the top of its cells at that corner. */
    uint64_t full_corners[SORT_COUNT][SPAN][SPAN];
} fluids;

enum { LEVEL_OPAQUE = 64, LEVEL_LAYER = SPAN_AREA + SLACK };

typedef struct shading {
    uint64_t ready_layers; /* bit y + 1 */
    uint32_t channels;     /* a bit for the sky, and for each colour that may shine here */
    uint32_t uneven_channels;
    const halo *solid;       /* opaque cubes and shutters, but no twins */
    halo edges[AXIS_COUNT];  /* cells whose light or opacity differs from the one before */
    margined_mask breaks[2]; /* along u and v */
    /* One byte a cell of a halo, in rows of SPAN and layers of LEVEL_LAYER: its light, or
     * LEVEL_OPAQUE. */
    uint8_t levels[KARST_CHANNEL_COUNT][SPAN * LEVEL_LAYER];
} shading;

/* At the four corners of a face, as in a quad. */
typedef struct face_shade {
    uint8_t occlusion;
    uint16_t light[KARST_CHANNEL_COUNT];
} face_shade;

typedef struct mesher_kernel {
    bool (*mesh)(mesher *work, karst_mesh *mesh);
    void (*find_pockets)(mesher *work, const chunk_mask *hiding, karst_mesh *mesh);
    void (*select_halo)(mesher *work, uint32_t traits, halo *selected);
    void (*shade_ground)(mesher *work, const karst_smooth_mesh *surface);
} mesher_kernel;

typedef struct ground_work ground_work;

struct mesher {
    const karst_allocator *heap;
    ground_work *ground;
    const mesher_kernel *kernel;
    const neighbourhood *around;
    const chunk *cells;
    const karst_light_field *light;
    LIST(karst_quad) quads;
    LIST(karst_wide_quad) wide_quads;
    karst_simd simd;
    uint32_t traits; /* of the whole palette */
    bool has_fluid, has_covered, has_shutters;
    bool has_ground, has_shores; /* here or in any chunk around */
    rectangles found;

    /* These two are filled in layer by layer, as faces need them. */
    uint64_t opaque_layers, change_layers; /* bit y + 1, and bit y */
    halo opaque;
    margined_mask changes[AXIS_COUNT]; /* cells whose block differs from the one before */

    halo covering, solid;                 /* filled in only where there are such models, or twins */
    chunk_mask covered[KARST_FACE_COUNT]; /* faces hidden by anything but an opaque cube */
    chunk_mask uncovered, selected, around_selected[3][3]; /* room for passing results */
    uint32_t materials[CHUNK_VOLUME]; /* by palette entry, placed as in a quad */
    face_set faces;
    merging merge;
    fluids fluid;
    shading shade;
    margined_mask unreached, reached; /* by the search for pockets */
};

KERNEL_DECLARE(const mesher_kernel, mesher_kernel);

static inline int axis_of(karst_face face) {
    return (int)face / 2;
}

static inline int u_axis_of(karst_face face) {
    return axis_of(face) == AXIS_X ? AXIS_Z : AXIS_X;
}

static inline int v_axis_of(karst_face face) {
    return axis_of(face) == AXIS_Y ? AXIS_Z : AXIS_Y;
}

/* How far a face looks along an axis: -1, 0 or 1. */
static inline int step_of(karst_face face, int axis) {
    return axis_of(face) == axis ? (int)face % 2 * 2 - 1 : 0;
}

static inline const chunk *chunk_beyond(const neighbourhood *around, karst_face face) {
    return neighbour_chunk(around, step_of(face, AXIS_X), step_of(face, AXIS_Y),
                           step_of(face, AXIS_Z));
}

static inline karst_pos pos_of(uint32_t cell) {
    return (karst_pos){(int32_t)(cell % CHUNK_SIZE), (int32_t)(cell / CHUNK_AREA),
                       (int32_t)(cell / CHUNK_SIZE % CHUNK_SIZE)};
}

static inline const chunk *chunk_at(const neighbourhood *around, karst_pos pos) {
    return neighbour_chunk(around, pos.x >> CHUNK_SHIFT, pos.y >> CHUNK_SHIFT,
                           pos.z >> CHUNK_SHIFT);
}

static inline const block_info *info_at(const neighbourhood *around, karst_pos pos) {
    return block_info_of(around->blocks, chunk_get(chunk_at(around, pos), cell_index(pos)));
}

/* A block less its model: the fluid that stands in it, or air. */
static inline const block_info *filling_of(const karst_blocks *blocks, const block_info *info) {
    return info->def.model ? block_info_of(blocks, blocks->sources[info->def.fluid]) : info;
}

static inline karst_wide_quad shaded_quad(karst_pos pos, uint32_t material, karst_face face,
                                          face_shade shade) {
    const uint16_t *lamp = &shade.light[KARST_CHANNEL_RED];
    return (karst_wide_quad){.quad = {cell_index(pos) | material << LOW_MATERIAL,
                                      (uint32_t)face << HIGH_FACE |
                                          (uint32_t)shade.occlusion << HIGH_OCCLUSION |
                                          (uint32_t)shade.light[KARST_CHANNEL_SKY] << HIGH_SKY},
                             .lamp = {lamp[0], lamp[1], lamp[2]}};
}

static inline int halo_row(int y, int z) {
    return (y + 1) * SPAN + z + 1;
}

static inline bool stops_light(const mesher *work, karst_pos pos) {
    return work->shade.solid->rows[halo_row(pos.y, pos.z)] >> (pos.x + 1) & 1;
}

/* Returns a bit for each of the layers that `ready` lacks, and adds them to it. */
static inline uint64_t claim_layers(uint64_t *ready, layers span) {
    uint64_t missing = ((UINT64_C(1) << span.end) - (UINT64_C(1) << span.first)) & ~*ready;
    *ready |= missing;
    return missing;
}

/* traits.c */
uint32_t block_traits(const karst_blocks *blocks, const block_info *info);
uint32_t palette_traits(const karst_blocks *blocks, const chunk *cells);
/* Of the chunk and those around it. */
uint32_t traits_around(const neighbourhood *around);

/* like_cubes.c: hides the faces between two cells of the same block. */
void cover_like_cubes(mesher *work, const chunk_mask *cubes);

/* covers.c */

/* Hides the faces behind the sides that these models cover: those of the cells beyond, or else
 * those of the fluid in their own. */
void cover_by_models(mesher *work, const halo *models, bool own_fluid);
/* Twins are opaque, but hide only fluid. So near them, this hides all that opaque cells do. */
void cover_near_ground(mesher *work);
/* For a quad on a side of its cell. */
bool model_quad_is_hidden(const karst_blocks *blocks, const block_info *own,
                          const karst_model_quad *quad, const block_info *front);
