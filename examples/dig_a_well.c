/* Makes a world of hills in memory, digs a well, and meshes the land around it. */
#include <karst/karst.h>

#include <stdio.h>

static const karst_block_def blocks[] = {{.name = "stone"}, {.name = "grass_block"}};

/* Ground is wherever y - height is negative. Fields are numbered from 1. */
static const karst_spline_point heights[] = {{-1, 20}, {1, 100}};
static const karst_field_def fields[] = {
    {.op = KARST_FIELD_NOISE2, .noise = {.wavelength = {200, 200, 200}, .octaves = 4}},
    {.op = KARST_FIELD_SPLINE, .a = 1, .points = heights, .point_count = 2},
    {.op = KARST_FIELD_Y},
    {.op = KARST_FIELD_SUBTRACT, .a = 3, .b = 2},
};
static const karst_rule turf = {.block = "grass_block", .max_depth = 1};
static const karst_recipe hills = {.name = "hills",
                                   .fields = fields,
                                   .field_count = 4,
                                   .density = 4,
                                   .ground = "stone",
                                   .rules = &turf,
                                   .rule_count = 1};

static bool dig_and_mesh(karst_world *world, karst_sim *sim, karst_view *view, karst_error *error) {
    int32_t top = 0;
    uint64_t dug = 0;
    if (!karst_world_height(world, 0, 0, &top, error) ||
        !karst_sim_fill(sim, (karst_box){{0, 1, 0}, {0, top, 0}}, KARST_AIR, &dug, error) ||
        !karst_view_finish(view, (karst_vec3){0, top + 2, 0}, error))
        return false;

    unsigned quads = 0;
    for (karst_view_event event; karst_view_poll(view, &event);)
        quads += event.mesh ? event.mesh->starts[KARST_GROUP_COUNT] : 0;
    printf("Dug %u blocks. The land around is %u quads.\n", (unsigned)dug, quads);
    return true;
}

int main(void) {
    karst_error error;
    karst_world *world = karst_world_create(
        &(karst_world_def){.blocks = blocks, .block_count = 2, .recipe = &hills, .seed = 7},
        &error);
    karst_sim *sim = world ? karst_sim_create(world, &(karst_sim_def){0}, &error) : NULL;
    karst_view *view = sim ? karst_view_create(world, (karst_view_range){128, 128}, &error) : NULL;
    bool ok = view && dig_and_mesh(world, sim, view, &error);
    if (!ok)
        fprintf(stderr, "%s\n", error.message);
    karst_view_destroy(view);
    karst_sim_close(sim, NULL);
    karst_world_close(world, NULL);
    return !ok;
}
