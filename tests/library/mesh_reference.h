/* Scenes to mesh, and what their meshes must show, worked out one face at a time. */
#pragma once

#include "mesh/mesher.h"
#include "support/test.h"

/* The middle chunk and two layers of cells around it. Further out is air. */
enum { SCENE_BORDER = 2, SCENE_SPAN = CHUNK_SIZE + 2 * SCENE_BORDER };

typedef struct mesh_scene {
    const karst_blocks *blocks;
    karst_block cells[SCENE_SPAN][SCENE_SPAN][SCENE_SPAN];
    karst_light_field light;
} mesh_scene;

#define SCENE_AT(scene, x, y, z)                                                                   \
    (scene)->cells[(y) + SCENE_BORDER][(z) + SCENE_BORDER][(x) + SCENE_BORDER]

/* The part of the box that lies outside the scene is left out. */
void mesh_scene_fill(mesh_scene *scene, karst_box box, karst_block block);
void mesh_scene_light_evenly(mesh_scene *scene, karst_channel channel, uint8_t level);
void mesh_scene_light_box(mesh_scene *scene, karst_channel channel, karst_box box, uint8_t level);
neighbourhood mesh_scene_build(const mesh_scene *scene);

/* Fails unless the mesh covers each visible face once, as it should look, and nothing else. */
void assert_mesh_shows_scene(const karst_mesh *mesh, const mesh_scene *scene, bool shaded);
