/* Finds the slabs of any density. Where bounds leave a pillar in doubt, it is sampled in layers,
 * and then each top and bottom is homed in on. Every tile of a level samples the same heights, so
 * neighbours agree. For the survey's kernel only. */
#pragma once

#include "terrain/survey.h"

/* Layers are a cell's width apart up to this, so that wide, thin land shows at every level. */
enum { SCAN_SPACING_LIMIT = 16 };

typedef struct scan {
    window doubt;
    survey *work;
    int32_t spacing;
    plane_mask unsettled;    /* the samples with any doubt */
    plane_mask ground;       /* of those, in the layer last taken */
    int32_t lowest, highest; /* they are all ground under the first, and open from the second up */
} scan;

/* A top or a bottom that it passes is put just above `y`, as low as it can be. */
static inline void scan_take(scan *down, int32_t y, const plane_mask *ground) {
    for (size_t row = 0; row < PLANE_ROWS; row++)
        EACH_ROW (bit, ground->rows[row] ^ down->ground.rows[row]) {
            pillar *cell = pillar_of(down->work, row * ROW_WIDTH + bit);
            if (ground->rows[row] >> bit & 1)
                add_ground(down->work, cell, y + 1);
            else
                cell->slabs[cell->count - 1].bottom = (uint16_t)(y + 1);
        }
    down->ground = *ground;
}

/* Keeps the samples that are ground at their heights, asking only about those in doubt. */
static inline void scan_narrow(const scan *down, plane_mask *cells) {
    survey *work = down->work;
    plane_mask asked = {{0}};
    for (size_t row = 0; row < PLANE_ROWS; row++) {
        uint32_t sure = 0, possible = 0;
        for (size_t x = 0; cells->rows[row] && x < ROW_WIDTH; x += LANES_32) {
            size_t i = row * ROW_WIDTH + x;
            f32v y = f32v_load(work->heights + i);
            sure |= i32v_signs(y < f32v_load(down->doubt.holds_below + i)) << x;
            possible |= i32v_signs(y < f32v_load(down->doubt.fails_from + i)) << x;
        }
        asked.rows[row] = cells->rows[row] & possible & ~sure;
        cells->rows[row] &= sure;
    }
    survey_narrow(work, work->land->density, &asked);
    for (size_t row = 0; row < PLANE_ROWS; row++)
        cells->rows[row] |= asked.rows[row];
}

/* Takes the layers from `high_y` down to `low_y`, whose number is a power of two. */
static void scan_layers(scan *down, int32_t low_y, int32_t high_y) {
    survey *work = down->work;
    verdict holds = low_y >= down->highest ? NOWHERE
                    : high_y < down->lowest
                        ? EVERYWHERE
                        : sampler_judge(work->fields, work->land->density, low_y, high_y);
    if (holds == SOMEWHERE && low_y < high_y) {
        int32_t middle = (low_y + high_y + down->spacing) / 2;
        scan_layers(down, middle, high_y);
        scan_layers(down, low_y, middle - down->spacing);
        return;
    }
    plane_mask ground = holds == NOWHERE ? (plane_mask){{0}} : down->unsettled;
    if (holds == SOMEWHERE) {
        survey_level(work, low_y);
        scan_narrow(down, &ground);
    }
    scan_take(down, high_y, &ground);
}

static inline uint16_t *end_of(pillar *cell, uint32_t index, bool top) {
    return top ? &cell->slabs[index].top : &cell->slabs[index].bottom;
}

/* Raises the top or the bottom of one slab in each pillar to its true height, by halves. */
static inline void scan_refine(const scan *down, uint32_t index, bool top) {
    survey *work = down->work;
    plane_mask ends = {{0}};
    EACH_SAMPLE (i, &down->unsettled) {
        pillar *cell = pillar_of(work, i);
        int32_t end = index < cell->count ? *end_of(cell, index, top) : 0;
        if (end > 0) {
            mask_add(&ends, i);
            int32_t next = end - 1 + down->spacing / 2;
            work->heights[i] = (float)next;
        }
    }
    for (int32_t rise = down->spacing / 2; rise > 0 && !plane_mask_is_empty(&ends); rise /= 2) {
        plane_mask ground = ends;
        scan_narrow(down, &ground);
        /* Up if the end is above this height, and otherwise down. */
        int32_t up = rise / 2;
        for (size_t i = 0; i < PLANE_FLOATS; i += LANES_32) {
            i32v higher = lanes_of_mask(&ground, i) ^ (top ? 0 : -1);
            f32v_store(work->heights + i,
                       f32v_load(work->heights + i) +
                           f32v_of(lanes_of_mask(&ends, i) & (up - (rise & ~higher))));
        }
    }
    EACH_SAMPLE (i, &ends)
        *end_of(pillar_of(work, i), index, top) = (uint16_t)(work->heights[i] + 1);
}

/* Finds the highest surface of smooth ground to a thirty-second of a cell's width. In whole blocks,
 * gentle slopes would be shaded in stripes. */
static inline void scan_lift(survey *work) {
    int32_t finest = (KARST_FAR_STEPS << work->shape->pos.level) / 32;
    for (int32_t rise = KARST_FAR_STEPS / 4; finest > 0 && rise >= finest; rise /= 2) {
        EACH_PILLAR (cell, i, work->shape)
            work->heights[i] = cell->count ? (float)cell->slabs[0].top - 0.5F +
                                                 (float)cell->slabs[0].lift / KARST_FAR_STEPS
                                           : 0;
        plane_mask ground = work->all;
        survey_narrow(work, work->land->density, &ground);
        EACH_PILLAR (cell, i, work->shape)
            cell->slabs[0].lift =
                (int8_t)(cell->slabs[0].lift + (mask_has(&ground, i) ? rise : -rise));
    }
}

/* Gives the pillars that are in no doubt their ground. */
static inline void scan_settle(scan *down) {
    survey *work = down->work;
    KERNEL(sampler_kernels).find_window(work->fields, work->land->density, &down->doubt);
    EACH_PILLAR (cell, i, work->shape) {
        int32_t low = (int32_t)down->doubt.holds_below[i],
                high = (int32_t)down->doubt.fails_from[i];
        if (low < high) {
            mask_add(&down->unsettled, i);
            down->lowest = min_i32(down->lowest, low);
            down->highest = max_i32(down->highest, high);
        } else if (low > 0) {
            add_ground(work, cell, low);
        }
    }
}

static inline void scan_density(survey *work) {
    scan down = {.work = work,
                 .spacing = min_i32(1 << work->shape->pos.level, SCAN_SPACING_LIMIT),
                 .lowest = KARST_WORLD_HEIGHT};
    scan_settle(&down);
    scan_layers(&down, 0, KARST_WORLD_HEIGHT - down.spacing);
    for (uint32_t index = 0; down.spacing > 1 && index < work->ground_limit; index++) {
        scan_refine(&down, index, true);
        scan_refine(&down, index, false);
    }
    if (work->land->smooth)
        scan_lift(work);
}
