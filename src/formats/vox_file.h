/* MagicaVoxel's .vox: models of up to 256 cubed, and a graph that places them. Its z is up. */
#pragma once

#include "base/map.h"
#include "formats/bytes.h"

enum { VOX_COLOR_COUNT = 256, VOX_SIDE_LIMIT = 256, VOX_NODE_LIMIT = 1 << 20 };

typedef struct vox_model {
    uint32_t size[3];
    const uint8_t *voxels; /* x, y, z and a colour, which is 0 for none */
    uint32_t voxel_count;
    uint8_t low[3], high[3]; /* around its voxels; low is above high if there are none */
} vox_model;

/* A rotation or a mirroring, then a shift: out[i] = sign[i] * in[axis[i]] + shift[i]. */
typedef struct vox_transform {
    int axis[3], sign[3];
    int64_t shift[3];
} vox_transform;

extern const vox_transform VOX_IDENTITY;

typedef struct vox_node {
    vox_transform transform;
    byte_reader children; /* their ids */
    uint32_t layer, model, later_frames;
    bool hidden, is_shape;
} vox_node;

/* Points into the file's bytes. */
typedef struct vox_file {
    LIST(vox_model) models;
    map nodes;         /* by id; 0 is the root */
    map hidden_layers; /* by id */
    uint32_t colors[VOX_COLOR_COUNT];
    const karst_allocator *heap;
} vox_file;

/* Takes what follows "VOX ". Close it even if this fails. */
bool vox_open(const karst_allocator *heap, vox_file *file, byte_reader bytes, karst_error *error);
void vox_close(vox_file *file);
