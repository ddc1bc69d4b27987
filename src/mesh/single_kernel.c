/* The shading of one face at a time. */
#include "mesh/corners.h"

static const uint16_t EVERY_CORNER = 0x1111;
static const uint8_t PARTLY_OCCLUDED = 0xaa; /* 2 at every corner */

static face_shade even_shade(karst_light light) {
    face_shade even = {.occlusion = UINT8_MAX};
    for (int channel = 0; channel < KARST_CHANNEL_COUNT; channel++)
        even.light[channel] = (uint16_t)(light.levels[channel] * EVERY_CORNER);
    return even;
}

static bool is_in_halo(karst_pos pos) {
    return (uint32_t)(pos.x + 1) < SPAN && (uint32_t)(pos.y + 1) < SPAN &&
           (uint32_t)(pos.z + 1) < SPAN;
}

face_shade KERNEL(shade_from_within)(const mesher *work, karst_pos pos) {
    if (!work->light)
        return even_shade((karst_light){{KARST_LIGHT_MAX}});
    karst_light light = karst_light_field_at(work->light, pos.x, pos.y, pos.z);
    if (!work->has_shutters || !stops_light(work, pos))
        return even_shade(light);
    unsigned covered = info_at(work->around, pos)->covered_sides;
    for (karst_face side = 0; side < KARST_FACE_COUNT; side++) {
        karst_pos beside = karst_pos_beside(pos, side);
        if (covered >> side & 1 || !is_in_halo(beside) || stops_light(work, beside))
            continue;
        karst_light lent = karst_light_field_at(work->light, beside.x, beside.y, beside.z);
        for (int channel = 0; channel < KARST_CHANNEL_COUNT; channel++)
            light.levels[channel] = (uint8_t)max_i32(light.levels[channel], lent.levels[channel]);
    }
    face_shade borrowed = even_shade(light);
    borrowed.occlusion = PARTLY_OCCLUDED;
    return borrowed;
}

face_shade KERNEL(shade_face)(mesher *work, karst_pos pos, karst_face face, bool inner) {
    if (!work->light)
        return KERNEL(shade_from_within)(work, pos);
    KERNEL(need_shading)(work, (layers){pos.y, pos.y + 1});
    karst_pos front = karst_pos_beside(pos, face);
    u32v cells = first_shading_cells(u32v_all(cell_index(pos)), face);
    if (inner && !stops_light(work, pos))
        cells -= (uint32_t)(step_of(face, axis_of(face)) * LEVEL_STEPS[axis_of(face)]);
    else if (stops_light(work, front))
        return KERNEL(shade_from_within)(work, inner ? pos : front);
    uint32_t first[LANES_32];
    u32v_store(first, cells);
    uint32_t by_sky = shade_by_sky(&work->shade, first, face)[0];
    face_shade shade = {(uint8_t)(by_sky >> HIGH_OCCLUSION), {(uint16_t)(by_sky >> HIGH_SKY)}};
    for (int colour = 0; colour < 3; colour++)
        shade.light[KARST_CHANNEL_RED + colour] =
            (uint16_t)shade_by_lamps(&work->shade, colour, first, face)[0];
    return shade;
}
