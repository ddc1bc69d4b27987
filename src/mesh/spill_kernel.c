/* Lends light to the twins near open cells. They stop light, but the part of them that is above the
 * surface is open, and the cubes and water that show there are shaded by them. */
#include "mesh/ground.h"
#include "mesh/kernels.h"

/* Corners are shaded by cells up to two from an open one. */
enum { ROUNDS = 2 };

typedef uint64_t level_rows[KARST_LIGHT_BITS][SPAN_AREA];

/* The higher of two levels in each cell, where a level has a bit in each word. */
SPECIALISED void keep_higher(u64v own[KARST_LIGHT_BITS], const u64v other[KARST_LIGHT_BITS]) {
    u64v lower = {0};
    for (int bit = 0; bit < KARST_LIGHT_BITS; bit++)
        lower ^= (own[bit] ^ other[bit]) & (lower ^ other[bit]);
    for (int bit = 0; bit < KARST_LIGHT_BITS; bit++)
        own[bit] ^= (own[bit] ^ other[bit]) & lower;
}

/* For one vector of rows: the highest of each cell and its two neighbours, which lie so many rows
 * and bits away. */
SPECIALISED void spread_rows(level_rows to, level_rows from, int row, int before, int after,
                             int shift) {
    u64v own[KARST_LIGHT_BITS], first[KARST_LIGHT_BITS], second[KARST_LIGHT_BITS];
    for (int bit = 0; bit < KARST_LIGHT_BITS; bit++) {
        own[bit] = u64v_load(&from[bit][row]);
        first[bit] = u64v_load(&from[bit][row - before]) << shift;
        second[bit] = u64v_load(&from[bit][row + after]) >> shift;
    }
    keep_higher(own, first);
    keep_higher(own, second);
    for (int bit = 0; bit < KARST_LIGHT_BITS; bit++)
        u64v_store(&to[bit][row], own[bit]);
}

/* A layer's rows do not fill whole vectors, so vectors overlap. Along z, the ends come first. */
static void spread(level_rows to, level_rows from, int axis) {
    for (int y = 0; y < SPAN; y++) {
        int first = y * SPAN, last = first + SPAN - LANES_64;
        if (axis == AXIS_Z) {
            spread_rows(to, from, first, 0, 1, 0);
            spread_rows(to, from, last, 1, 0, 0);
            for (int row = first + 1; row < last + LANES_64 - 1; row += LANES_64)
                spread_rows(to, from, min_i32(row, last - 1), 1, 1, 0);
            continue;
        }
        int below = axis == AXIS_Y && y > 0 ? SPAN : 0;
        int above = axis == AXIS_Y && y < SPAN - 1 ? SPAN : 0;
        for (int row = first; row < last + LANES_64; row += LANES_64)
            spread_rows(to, from, min_i32(row, last), below, above, axis == AXIS_X);
    }
}

static void spill_channel(mesher *work, const karst_light_channel *light,
                          karst_light_channel *spilled) {
    const uint64_t in_halo = (UINT64_C(1) << SPAN) - 1;
    ground_work *ground = work->ground;
    level_rows *rows = ground->spill_rows;
    for (int bit = 0; bit < KARST_LIGHT_BITS; bit++)
        for (int y = 0; y < SPAN; y++)
            for (int z = 0; z < SPAN; z++)
                spilled->planes[bit][y][z] =
                    light->planes[bit][y][z] & ~work->opaque.rows[y * SPAN + z] & in_halo;
    for (int round = 0; round < ROUNDS; round++) {
        memcpy(rows[0], spilled->planes, sizeof rows[0]);
        for (int axis = 0; axis < AXIS_COUNT; axis++)
            spread(rows[~axis & 1], rows[axis & 1], axis);
        for (int y = 0; y < SPAN; y++) {
            for (int z = 0; z < SPAN; z++) {
                uint64_t dark = ground->twins.rows[y * SPAN + z];
                for (int bit = 0; bit < KARST_LIGHT_BITS; bit++)
                    dark &= ~spilled->planes[bit][y][z];
                for (int bit = 0; bit < KARST_LIGHT_BITS; bit++)
                    spilled->planes[bit][y][z] |= rows[1][bit][y * SPAN + z] & dark;
            }
        }
    }
}

void KERNEL(spill_light)(mesher *work) {
    karst_light_field *spilled = &work->ground->spilled;
    for (int channel = 0; channel < KARST_CHANNEL_COUNT; channel++) {
        const karst_light_channel *light = &work->light->channels[channel];
        spilled->channels[channel].even = light->even;
        spilled->channels[channel].level = light->level;
        if (!light->even)
            spill_channel(work, light, &spilled->channels[channel]);
    }
    work->light = spilled;
}
