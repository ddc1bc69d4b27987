/* A box's triangles, sorted by how they look and laid out as a .glb holds them. */
#pragma once

#include "formats/look.h"
#include "formats/writers.h"

/* Only parts that are `colored` keep the colour. */
typedef struct glb_vertex {
    float position[3], normal[3], uv[2];
    uint8_t color[4]; /* linear */
} glb_vertex;

/* One material, with its triangles. */
typedef struct glb_part {
    karst_look look;
    karst_pass pass;
    biome_tint biome; /* to paint into its picture */
    bool colored;
    byte_list vertices;
    LIST(uint32_t) indices;
    uint32_t vertex_count;
    float low[3], high[3];
} glb_part;

/* Starts from all zero. */
typedef struct glb_model {
    LIST(glb_part) parts;
    size_t bytes; /* of vertices and indices */
} glb_model;

static inline size_t glb_vertex_size(const glb_part *part) {
    return part->colored ? sizeof(glb_vertex) : offsetof(glb_vertex, color);
}

/* Free it even if this fails. */
bool glb_model_make(glb_model *model, const outlet *out);
void glb_model_free(glb_model *model);
/* Fails past KARST_GLB_BYTE_LIMIT. */
bool glb_check_size(size_t bytes, karst_error *error);
