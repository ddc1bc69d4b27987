/* What there is at a point: solid, fluid and light. */
#include "karst/senses.h"

#include "sim/sim.h"
#include "sim/surface.h"

static bool box_encloses(const karst_cell_box *box, karst_vec3 point) {
    return point.x >= box->min[0] && point.x < box->max[0] && point.y >= box->min[1] &&
           point.y < box->max[1] && point.z >= box->min[2] && point.z < box->max[2];
}

static const block_info *info_at(cell_reader *reader, karst_pos pos) {
    return block_info_of(reader->blocks, read_cell(reader, pos).block);
}

static karst_block ground_at(cell_reader *reader, karst_pos own, karst_vec3 point) {
    karst_pos first = surface_cube_at(point);
    const block_info *ground = info_at(reader, own);
    for (int corner = 8; corner-- > 0 && !ground->smooth;)
        ground = info_at(reader, surface_corner(first, corner));
    return ground->smooth && surface_encloses(reader, own, vec_less(point, vec_of(own)))
               ? ground->plain
               : KARST_AIR;
}

karst_block karst_sim_solid_at(const karst_sim *sim, karst_vec3 point) {
    karst_pos pos = karst_pos_at(point);
    if (!karst_pos_in_world(pos))
        return KARST_AIR;
    cell_reader reader = reader_start(sim->world, false, NULL);
    const block_info *info = info_at(&reader, pos);
    size_t count = info->def.passable || info->smooth ? 0 : info->def.collision_count;
    for (size_t i = 0; i < count; i++)
        if (box_encloses(&info->def.collision[i], vec_less(point, vec_of(pos))))
            return info->plain;
    return ground_at(&reader, pos, point);
}

static bool brighten(karst_world *world, karst_pos pos, karst_light *light) {
    karst_light found = {{pos.y >= KARST_WORLD_HEIGHT ? KARST_LIGHT_MAX : 0}};
    if (karst_pos_in_world(pos)) {
        column_pos home = column_at(pos);
        bool loaded = true;
        for (int i = 0; i < 9; i++)
            loaded &= world_want_column(
                          world, (column_pos){home.x + i % 3 - 1, home.z + i / 3 - 1}) != NULL;
        if (!loaded || !karst_world_get_light(world, pos, &found, NULL))
            return false;
    }
    for (int channel = 0; channel < KARST_CHANNEL_COUNT; channel++)
        if (found.levels[channel] > light->levels[channel])
            light->levels[channel] = found.levels[channel];
    return true;
}

bool karst_sim_light_at(const karst_sim *sim, karst_vec3 point, karst_light *light) {
    karst_pos pos = karst_pos_at(point);
    *light = (karst_light){{0}};
    bool known = brighten(sim->world, pos, light);
    if (!known || !karst_pos_in_world(pos))
        return known;
    cell_reader reader = reader_start(sim->world, false, NULL);
    const block_info *info = info_at(&reader, pos);
    if (info->opaque || info->def.dims[KARST_CHANNEL_SKY] == KARST_LIGHT_MAX)
        for (karst_face face = 0; known && face < KARST_FACE_COUNT; face++)
            known = brighten(sim->world, karst_pos_beside(pos, face), light);
    return known;
}

/* Part of a cell of smooth ground is outside it, and that has any fluid that lies beside it. */
static karst_pos open_cell_at(cell_reader *reader, karst_vec3 point) {
    karst_pos own = karst_pos_at(point);
    if (!info_at(reader, own)->smooth)
        return own;
    karst_pos first = surface_cube_at(point);
    for (int corner = 8; corner-- > 0;)
        if (read_cell(reader, surface_corner(first, corner)).traits & TRAIT_FLUID)
            return surface_corner(first, corner);
    return own;
}

karst_fluid karst_sim_fluid_at(const karst_sim *sim, karst_vec3 point) {
    cell_reader reader = reader_start(sim->world, false, NULL);
    karst_pos pos = open_cell_at(&reader, point);
    cell seen = read_cell(&reader, pos);
    bool under = seen.traits & TRAIT_FLUID && point.y - pos.y < fluid_height(&reader, pos, seen);
    return under ? karst_blocks_def(sim->blocks, seen.block)->fluid : KARST_FLUID_NONE;
}
