#include "library/smooth_land.h"

#include "karst/smooth.h"
#include "voxel/ground.h"
#include "world/access.h"

#include <math.h>
#include <stdlib.h>

playground *slope_create(float slope, const char *path) {
    const karst_field_def fields[] = {
        {.op = KARST_FIELD_X},
        {.op = KARST_FIELD_CONSTANT, .value = slope},
        {.op = KARST_FIELD_MULTIPLY, .a = 1, .b = 2},
        {.op = KARST_FIELD_CONSTANT, .value = GROUND_LEVEL - 0.5F},
        {.op = KARST_FIELD_ADD, .a = 3, .b = 4},
        {.op = KARST_FIELD_Y},
        {.op = KARST_FIELD_SUBTRACT, .a = 6, .b = 5},
    };
    karst_recipe recipe = {.name = "slope",
                           .fields = fields,
                           .field_count = LENGTH(fields),
                           .density = 7,
                           .ground = "stone",
                           .smooth = true,
                           .bedrock = "bedrock",
                           .bedrock_level = 1};
    playground *game = playground_create(
        (karst_world_def){.path = path, .recipe = &recipe, .threads = KARST_THREADS_NONE});
    game->def.recipe = NULL;
    return game;
}

typedef void triangle_visitor(void *context, const karst_vec3 corners[3]);

static void visit_sector(const playground *game, karst_chunk_pos pos, triangle_visitor *visit,
                         void *context) {
    neighbourhood around = {.blocks = karst_world_blocks(game->world), .y = pos.y};
    for (int i = 0; i < 9; i++) {
        const column *stack = NULL;
        assert_ok(stack = world_need_column(
                      game->world, (column_pos){pos.x + i % 3 - 1, pos.z + i / 3 - 1}, &error));
        around.columns[i / 3][i % 3] = column_retain(stack);
    }
    sector_densities *densities = NULL;
    karst_smoother *work = NULL;
    assert_ok(densities = malloc(sizeof *densities));
    assert_ok(work = karst_smoother_create(NULL, KARST_SIMD_BEST, &error));
    sector_gather(&around, densities);
    karst_smooth_mesh mesh = karst_smoother_mesh(work, (karst_sector){densities->at[0][0], true});
    assert_true(mesh.triangle_count == 0 || sector_may_have_surface(&around));
    karst_pos origin = chunk_box(pos).min;
    for (size_t i = 0; i < mesh.triangle_count; i++) {
        karst_vec3 corners[3];
        for (size_t k = 0; k < 3; k++) {
            const uint16_t *at = mesh.vertices[mesh.indices[3 * i + k]].position;
            corners[k] = (karst_vec3){origin.x + 0.5 + (double)at[0] / KARST_SMOOTH_STEPS,
                                      origin.y + 0.5 + (double)at[1] / KARST_SMOOTH_STEPS,
                                      origin.z + 0.5 + (double)at[2] / KARST_SMOOTH_STEPS};
        }
        visit(context, corners);
    }
    karst_smoother_destroy(work);
    free(densities);
    neighbourhood_release(&around);
}

/* Twice the area seen from above, which is negative for a triangle that faces down. */
static double shadow_of(karst_vec3 a, karst_vec3 b, karst_vec3 c) {
    return (b.z - a.z) * (c.x - a.x) - (b.x - a.x) * (c.z - a.z);
}

static void lift_point(void *context, const karst_vec3 corners[3]) {
    karst_vec3 *point = context;
    double whole = shadow_of(corners[0], corners[1], corners[2]), y = 0;
    for (int k = 0; k < 3; k++) {
        double share = shadow_of(*point, corners[(k + 1) % 3], corners[(k + 2) % 3]) / whole;
        if (whole <= 0 || share < -1e-9)
            return;
        y += share * corners[k].y;
    }
    point->y = fmax(point->y, y);
}

double drawn_height(const playground *game, double x, double near_y, double z) {
    karst_vec3 point = {x, -INFINITY, z};
    karst_chunk_pos low = karst_chunk_at(karst_pos_at((karst_vec3){x - 0.5, near_y - 2, z - 0.5}));
    for (karst_chunk_pos at = low; at.y * CHUNK_SIZE < near_y + 2; at.y++)
        visit_sector(game, at, lift_point, &point);
    return point.y;
}

static void add_prism(void *volume, const karst_vec3 corners[3]) {
    *(double *)volume += shadow_of(corners[0], corners[1], corners[2]) *
                         (corners[0].y + corners[1].y + corners[2].y) / 6;
}

double drawn_volume(const playground *game, karst_chunk_pos low, karst_chunk_pos high) {
    double volume = 0;
    for (karst_chunk_pos at = low; at.y <= high.y; at.y++)
        for (at.z = low.z; at.z <= high.z; at.z++)
            for (at.x = low.x; at.x <= high.x; at.x++)
                visit_sector(game, at, add_prism, &volume);
    return volume;
}
