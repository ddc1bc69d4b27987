#include "mesh_reference.h"

#include "voxel/block_shape.h"

#include <math.h>
#include <string.h>

/* How one cell's face looks. Corners are numbered as in a quad. */
typedef struct look {
    uint32_t pass, material;
    uint32_t drops[4], occlusion[4], light[KARST_CHANNEL_COUNT][4];
} look;

typedef struct inspection {
    const mesh_scene *scene;
    bool shaded;
    bool drawn[CHUNK_VOLUME][KARST_FACE_COUNT];
    uint32_t model_quads[CHUNK_VOLUME]; /* a bit for each that was drawn */
} inspection;

static const karst_face U_WAY[] = {KARST_FACE_SOUTH, KARST_FACE_EAST, KARST_FACE_EAST};
static const karst_face V_WAY[] = {KARST_FACE_UP, KARST_FACE_SOUTH, KARST_FACE_UP};

static karst_pos moved(karst_pos pos, karst_face way, int steps) {
    karst_pos step = karst_pos_beside((karst_pos){0}, way);
    return (karst_pos){pos.x + step.x * steps, pos.y + step.y * steps, pos.z + step.z * steps};
}

static const block_info *info_at(const mesh_scene *scene, karst_pos pos) {
    return block_info_of(scene->blocks, SCENE_AT(scene, pos.x, pos.y, pos.z));
}

/* A model that stops light counts as a cube here. */
static bool is_dark(const mesh_scene *scene, karst_pos pos) {
    const block_info *info = info_at(scene, pos);
    return info->opaque || (info->def.model && info->def.dims[0] == KARST_LIGHT_MAX);
}

static bool model_covers(const block_info *info, karst_face side) {
    return info->def.model && info->def.pass == KARST_PASS_OPAQUE &&
           info->covered_sides >> side & 1;
}

/* `corner` is the cell to the south-east of it. */
static uint32_t fluid_drop(const mesh_scene *scene, karst_fluid fluid, karst_pos corner) {
    uint32_t least = 15, sealed = 0;
    for (int i = 0; i < 4; i++) {
        karst_pos pos = {corner.x - i % 2, corner.y, corner.z - i / 2};
        const block_info *cell = info_at(scene, pos);
        const block_info *above = info_at(scene, moved(pos, KARST_FACE_UP, 1));
        sealed += cell->opaque;
        if (cell->def.fluid != fluid)
            continue;
        if (above->def.fluid == fluid)
            return 0;
        uint32_t level = cell->def.fluid_level == KARST_FLUID_FALLING ? 0 : cell->def.fluid_level;
        sealed += level == 0 && above->opaque;
        if (KARST_FLUID_DROP + 2 * level < least)
            least = KARST_FLUID_DROP + 2 * level;
    }
    return sealed == 4 ? 0 : least;
}

/* Returns whether the face reaches the top of its cell at every corner. */
static bool find_drops(const mesh_scene *scene, karst_pos pos, karst_face face, uint32_t drops[4]) {
    karst_fluid fluid = info_at(scene, pos)->def.fluid;
    for (int i = 0; i < 4; i++) {
        karst_pos corner = moved(pos, face, (int)face % 2);
        corner = moved(moved(corner, U_WAY[face / 2], i % 2), V_WAY[face / 2], i / 2);
        bool on_top = fluid != KARST_FLUID_NONE && corner.y > pos.y;
        drops[i] = on_top ? fluid_drop(scene, fluid, (karst_pos){corner.x, pos.y, corner.z}) : 0;
    }
    return !(drops[0] | drops[1] | drops[2] | drops[3]);
}

static bool is_visible(const mesh_scene *scene, karst_pos pos, karst_face face) {
    karst_pos ahead = karst_pos_beside(pos, face);
    const block_info *own = info_at(scene, pos), *front = info_at(scene, ahead);
    uint32_t drops[4];
    if (own->kind == KARST_AIR || (own->def.model && !own->def.fluid) || model_covers(own, face))
        return false;
    if (own->def.fluid != KARST_FLUID_NONE && own->def.fluid == front->def.fluid)
        return false;
    if (face == KARST_FACE_UP && !find_drops(scene, pos, face, drops))
        return true;
    if (front->opaque || model_covers(front, face ^ 1) || own == front)
        return false;
    return front->def.fluid != KARST_FLUID_LAVA || !find_drops(scene, ahead, face ^ 1, drops);
}

static void light_flat(const inspection *check, karst_pos pos, look *face) {
    karst_light light = {{KARST_LIGHT_MAX}};
    if (check->shaded)
        light = karst_light_field_at(&check->scene->light, pos.x, pos.y, pos.z);
    for (karst_face side = 0; check->shaded && side < KARST_FACE_COUNT; side++) {
        karst_pos from = karst_pos_beside(pos, side);
        if (!is_dark(check->scene, pos) || info_at(check->scene, pos)->covered_sides >> side & 1 ||
            is_dark(check->scene, from) || min_i32(from.x, min_i32(from.y, from.z)) < -1 ||
            max_i32(from.x, max_i32(from.y, from.z)) > CHUNK_SIZE)
            continue;
        karst_light lent = karst_light_field_at(&check->scene->light, from.x, from.y, from.z);
        for (int channel = 0; channel < KARST_CHANNEL_COUNT; channel++)
            light.levels[channel] = (uint8_t)max_i32(light.levels[channel], lent.levels[channel]);
    }
    for (int i = 0; i < 4; i++) {
        face->occlusion[i] = check->shaded && is_dark(check->scene, pos) ? 2 : 3;
        for (int channel = 0; channel < KARST_CHANNEL_COUNT; channel++)
            face->light[channel][i] = light.levels[channel];
    }
}

static void shade_corner(const mesh_scene *scene, karst_pos front, karst_face face, int corner,
                         look *shaded) {
    karst_pos along_u = moved(front, U_WAY[face / 2], corner % 2 ? 1 : -1);
    int v_step = corner / 2 ? 1 : -1;
    karst_pos cells[4] = {front, along_u, moved(front, V_WAY[face / 2], v_step),
                          moved(along_u, V_WAY[face / 2], v_step)};
    uint32_t open = 0, sums[KARST_CHANNEL_COUNT] = {0};
    for (int i = 0; i < 4; i++) {
        if (i > 0 && (is_dark(scene, cells[i]) || (i == 3 && open == 1)))
            continue;
        open++;
        karst_light light = karst_light_field_at(&scene->light, cells[i].x, cells[i].y, cells[i].z);
        for (int channel = 0; channel < KARST_CHANNEL_COUNT; channel++)
            sums[channel] += light.levels[channel];
    }
    shaded->occlusion[corner] = open - 1;
    for (int channel = 0; channel < KARST_CHANNEL_COUNT; channel++)
        shaded->light[channel][corner] = (2 * sums[channel] + open) / (2 * open);
}

static void shade_from(const inspection *check, karst_pos front, karst_face face, look *shaded) {
    if (!check->shaded || is_dark(check->scene, front))
        light_flat(check, front, shaded);
    else
        for (int corner = 0; corner < 4; corner++)
            shade_corner(check->scene, front, face, corner, shaded);
}

static look expected_look(const inspection *check, karst_pos pos, karst_face face) {
    const karst_block_def *def = &info_at(check->scene, pos)->def;
    if (def->model)
        def = karst_blocks_def(check->scene->blocks, WATER);
    look expected = {.pass = def->pass, .material = def->materials[face]};
    find_drops(check->scene, pos, face, expected.drops);
    karst_pos front = karst_pos_beside(pos, face);
    if (info_at(check->scene, front)->opaque)
        light_flat(check, pos, &expected);
    else
        shade_from(check, front, face, &expected);
    return expected;
}

static bool is_on_side(const karst_model_quad *quad) {
    int axis = (int)quad->face / 2;
    return quad->face != KARST_TWO_SIDED && quad->corners[0][axis] == (float)(quad->face % 2);
}

static uint32_t between_corners(const uint32_t corners[4], const float at[3], karst_face face) {
    double u = roundf(at[U_WAY[face / 2] / 2] * 16) / 16,
           v = roundf(at[V_WAY[face / 2] / 2] * 16) / 16;
    return (uint32_t)lround((corners[0] * (1 - u) + corners[1] * u) * (1 - v) +
                            (corners[2] * (1 - u) + corners[3] * u) * v);
}

static look expected_model_look(const inspection *check, karst_pos pos,
                                const karst_model_quad *quad) {
    const karst_block_def *def = &info_at(check->scene, pos)->def;
    look whole = {.pass = def->pass, .material = def->materials[quad->material]};
    if (quad->face == KARST_TWO_SIDED) {
        light_flat(check, pos, &whole);
        return whole;
    }
    karst_pos front = karst_pos_beside(pos, quad->face);
    bool ahead = is_on_side(quad) || (is_dark(check->scene, pos) && !is_dark(check->scene, front));
    shade_from(check, ahead ? front : pos, quad->face, &whole);
    look part = whole;
    for (int i = 0; i < 4; i++) {
        const float *at = quad->corners[(int[]){0, 1, 3, 2}[i]];
        part.occlusion[i] = between_corners(whole.occlusion, at, quad->face);
        for (int channel = 0; channel < KARST_CHANNEL_COUNT; channel++)
            part.light[channel][i] = between_corners(whole.light[channel], at, quad->face);
    }
    return part;
}

static bool is_behind(const karst_model_quad *quad, const karst_model_quad *other) {
    karst_cell_box box = model_bounds(quad, 1), cover = model_bounds(other, 1);
    bool behind = is_on_side(other) && other->face == (quad->face ^ 1);
    for (int axis = 0; axis < 3; axis++)
        behind &= axis == (int)quad->face / 2 ||
                  (box.min[axis] >= cover.min[axis] && box.max[axis] <= cover.max[axis]);
    return behind;
}

static bool is_hidden(const mesh_scene *scene, karst_pos pos, const karst_model_quad *quad) {
    if (!is_on_side(quad))
        return false;
    const block_info *front = info_at(scene, karst_pos_beside(pos, quad->face));
    bool behind = front->def.model && front->covered_sides >> (quad->face ^ 1) & 1;
    for (size_t i = 0; front->def.model && i < front->def.model_quad_count; i++)
        behind |= is_behind(quad, &front->def.model[i]);
    return front->opaque || (behind && (front->def.pass == KARST_PASS_OPAQUE ||
                                        front->kind == info_at(scene, pos)->kind));
}

static look drawn_look(karst_wide_quad wide, uint32_t pass) {
    look drawn = {.pass = pass, .material = wide.quad.low >> 20 & 2047};
    for (int i = 0; i < 4; i++) {
        drawn.drops[i] = wide.quad.low >> 31 ? (uint32_t)wide.shape >> 4 * i & 15 : 0;
        drawn.occlusion[i] = wide.quad.high >> (8 + 2 * i) & 3;
        drawn.light[KARST_CHANNEL_SKY][i] = wide.quad.high >> (16 + 4 * i) & 15;
        for (int colour = 0; colour < 3; colour++)
            drawn.light[KARST_CHANNEL_RED + colour][i] = (uint32_t)wide.lamp[colour] >> 4 * i & 15;
    }
    return drawn;
}

/* A quad can stretch along an axis without changing only if its corners are equal along it. */
static void assert_even_along(const look *drawn, int corner_step) {
    for (int i = 0; i < 4; i++) {
        assert_int_equal(drawn->drops[i], drawn->drops[i ^ corner_step]);
        assert_int_equal(drawn->occlusion[i], drawn->occlusion[i ^ corner_step]);
        for (int channel = 0; channel < KARST_CHANNEL_COUNT; channel++)
            assert_int_equal(drawn->light[channel][i], drawn->light[channel][i ^ corner_step]);
    }
}

static look inspect_model(inspection *check, karst_pos pos, karst_face face, uint32_t shape) {
    const block_info *info = info_at(check->scene, pos);
    uint32_t index = shape - info->first_model_quad;
    assert_true(index < info->def.model_quad_count);
    const karst_model_quad *quad = &info->def.model[index];
    assert_int_equal(face, quad->face == KARST_TWO_SIDED ? KARST_FACE_UP : quad->face);
    assert_false(check->model_quads[cell_index(pos)] >> index & 1);
    check->model_quads[cell_index(pos)] |= 1U << index;
    return expected_model_look(check, pos, quad);
}

static void inspect_quad(inspection *check, karst_wide_quad wide, uint32_t group) {
    uint32_t low = wide.quad.low, facing = group % KARST_FACING_COUNT;
    karst_pos first = {(int32_t)(low & 31), (int32_t)(low >> 10 & 31), (int32_t)(low >> 5 & 31)};
    int width = (int)(low >> 15 & 31) + 1, height = (int)(wide.quad.high & 31) + 1;
    karst_face face = wide.quad.high >> 5 & 7;
    bool model = !(low >> 31) && wide.shape;
    if (face >= KARST_FACE_COUNT) {
        fail_msg("there is no face %d", face);
        return;
    }
    assert_true(facing >= KARST_FACING_ANY || (facing == face && !model));
    look drawn = drawn_look(wide, group / KARST_FACING_COUNT);
    if (width > 1)
        assert_even_along(&drawn, 1);
    if (height > 1)
        assert_even_along(&drawn, 2);
    for (int i = 0; i < width * height; i++) {
        karst_pos pos = moved(moved(first, U_WAY[face / 2], i % width), V_WAY[face / 2], i / width);
        assert_in_range(pos.x | pos.y | pos.z, 0, CHUNK_MASK);
        look expected =
            model ? inspect_model(check, pos, face, wide.shape) : expected_look(check, pos, face);
        if (memcmp(&drawn, &expected, sizeof drawn) != 0)
            print_error("face %d of %d %d %d looks wrong\n", face, pos.x, pos.y, pos.z);
        assert_memory_equal(&drawn, &expected, sizeof drawn);
        if (!model) {
            assert_false(check->drawn[cell_index(pos)][face]);
            check->drawn[cell_index(pos)][face] = true;
        }
    }
}

static karst_wide_quad widened(karst_quad quad) {
    if ((quad.high >> 5 & 7) == KARST_SKY_LIT_MODEL)
        return (karst_wide_quad){
            .quad = {quad.low, (quad.high & 7) << 5 | 0xff00 | (quad.high >> 8 & 15) * 0x11110000},
            .shape = (uint16_t)(quad.high >> 16)};
    uint16_t corners = (quad.high >> 5 & 7) == KARST_FACE_UP ? 0x1111 : 0x1100;
    return (karst_wide_quad){.quad = quad,
                             .shape = (uint16_t)(quad.low >> 31 ? corners * KARST_FLUID_DROP : 0)};
}

static void inspect_group(inspection *check, const karst_mesh *mesh, uint32_t group) {
    for (uint32_t i = mesh->starts[group]; i < mesh->starts[group + 1]; i++)
        inspect_quad(check, widened(mesh->quads[i]), group);
    for (uint32_t i = mesh->wide_starts[group]; i < mesh->wide_starts[group + 1]; i++) {
        karst_wide_quad wide = mesh->wide_quads[i];
        assert_true(group % KARST_FACING_COUNT >= KARST_FACING_ANY ||
                    (wide.lamp[0] | wide.lamp[1] | wide.lamp[2]));
        inspect_quad(check, wide, group);
    }
}

void assert_mesh_shows_scene(const karst_mesh *mesh, const mesh_scene *scene, bool shaded) {
    static inspection check;
    memset(&check, 0, sizeof check);
    check.scene = scene;
    check.shaded = shaded;
    assert_int_equal(mesh->starts[0] + mesh->wide_starts[0], 0);
    for (uint32_t group = 0; group < KARST_GROUP_COUNT; group++)
        inspect_group(&check, mesh, group);
    for (int32_t cell = 0; cell < CHUNK_VOLUME; cell++) {
        karst_pos pos = {cell % CHUNK_SIZE, cell / CHUNK_AREA, cell / CHUNK_SIZE % CHUNK_SIZE};
        const karst_block_def *def = &info_at(scene, pos)->def;
        for (size_t i = 0; i < def->model_quad_count; i++)
            if ((check.model_quads[cell] >> i & 1) == is_hidden(scene, pos, &def->model[i]))
                fail_msg("quad %zu at %d %d %d is culled wrongly", i, pos.x, pos.y, pos.z);
        for (karst_face face = 0; face < KARST_FACE_COUNT; face++)
            if (check.drawn[cell][face] != is_visible(scene, pos, face))
                fail_msg("face %d of %d %d %d is %s", face, pos.x, pos.y, pos.z,
                         check.drawn[cell][face] ? "hidden, but drawn" : "missing");
    }
}
