/* Finds the slabs of any density: samples it in layers, then homes in on each top and bottom. Every
 * tile of a level samples the same heights, so neighbours agree. For the survey's kernel only. */
#pragma once

#include "terrain/survey.h"

/* Layers are a cell's width apart up to this, so that wide, thin land shows at every level. */
enum { SCAN_SPACING_LIMIT = 16 };

typedef struct scan {
    survey *work;
    int32_t spacing;
    plane_mask ground; /* in the layer last taken */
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

/* Takes the layers from `high_y` down to `low_y`, whose number is a power of two. */
static void scan_layers(scan *down, int32_t low_y, int32_t high_y) {
    survey *work = down->work;
    verdict holds = sampler_judge(work->fields, work->land->density, low_y, high_y);
    if (holds == SOMEWHERE && low_y < high_y) {
        int32_t middle = (low_y + high_y + down->spacing) / 2;
        scan_layers(down, middle, high_y);
        scan_layers(down, low_y, middle - down->spacing);
        return;
    }
    plane_mask ground = holds == NOWHERE ? (plane_mask){{0}} : work->all;
    if (holds == SOMEWHERE) {
        survey_level(work, low_y);
        survey_narrow(work, work->land->density, &ground);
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
    EACH_PILLAR (cell, i, work->shape)
        if (index<cell->count && * end_of(cell, index, top)> 0) {
            mask_add(&ends, i);
            int32_t middle = *end_of(cell, index, top) - 1 + down->spacing / 2;
            work->heights[i] = (float)middle;
        }
    for (int32_t rise = down->spacing / 2; rise > 0; rise /= 2) {
        plane_mask ground = ends;
        survey_narrow(work, work->land->density, &ground);
        for (size_t row = 0; row < PLANE_ROWS; row++)
            EACH_ROW (bit, ends.rows[row]) {
                uint16_t *end = end_of(pillar_of(work, row * ROW_WIDTH + bit), index, top);
                if ((ground.rows[row] >> bit & 1) == top)
                    *end = (uint16_t)(*end + rise);
                int32_t next = *end - 1 + rise / 2;
                work->heights[row * ROW_WIDTH + bit] = (float)next;
            }
    }
}

static inline void scan_density(survey *work) {
    scan down = {work, .spacing = min_i32(1 << work->shape->pos.level, SCAN_SPACING_LIMIT)};
    scan_layers(&down, 0, KARST_WORLD_HEIGHT - down.spacing);
    for (uint32_t index = 0; down.spacing > 1 && index < work->ground_limit; index++) {
        scan_refine(&down, index, true);
        scan_refine(&down, index, false);
    }
}
