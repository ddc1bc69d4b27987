#include "ui/hillshade.h"

/* How many cells away land can cast a shadow, and the radius over which slopes are averaged. */
enum { REACH = 6, NEARBY = 3, SPAN = MAP_TILE + 2 * REACH };

/* Heights are in widths of a cell, so that their differences are slopes. */
typedef struct land {
    float ground[SPAN][SPAN];
    /* The mean rise into the cells nearby, from the west and from the north. Steps of single
     * blocks alone would draw only contour lines. */
    float east[SPAN][SPAN], south[SPAN][SPAN];
} land;

static void gather_ground(const map_patch *patch, land *around) {
    /* The coarser the cells, the more slopes average out, so the more they are exaggerated. */
    float scale = exp2f(-0.76F * (float)patch->level);
    for (unsigned z = 0; z < SPAN; z++)
        for (unsigned x = 0; x < SPAN; x++) {
            unsigned row = z + MAP_TILE - REACH, column = x + MAP_TILE - REACH;
            const karst_chart_tile *tile = patch->tiles[row / MAP_TILE][column / MAP_TILE];
            around->ground[z][x] =
                scale * (float)tile->cells[row % MAP_TILE][column % MAP_TILE].height;
        }
}

/* A wall says nothing of the slope around it, and would spread a halo. */
static float unless_sheer(float rise) {
    float steepness = rise * rise / 6;
    return rise / (1 + steepness * steepness);
}

/* Fills the tile's cells, and one more row and column to its south and east. */
static void average_rises(const land *around, int dx, int dz, float means[SPAN][SPAN]) {
    const float area = (2 * NEARBY + 1) * (2 * NEARBY + 1);
    float rises[SPAN][SPAN];
    for (int z = 1; z < SPAN; z++)
        for (int x = 1; x < SPAN; x++)
            rises[z][x] = unless_sheer(around->ground[z][x] - around->ground[z - dz][x - dx]);
    for (int z = REACH; z <= REACH + MAP_TILE; z++) {
        float sums[SPAN] = {0};
        for (int row = z - NEARBY; row <= z + NEARBY; row++)
            for (int x = 1; x < SPAN; x++)
                sums[x] += rises[row][x];
        for (int x = REACH; x <= REACH + MAP_TILE; x++) {
            float sum = 0;
            for (int step = -NEARBY; step <= NEARBY; step++)
                sum += sums[x + step];
            means[z][x] = sum / area;
        }
    }
}

static float sun_on_slope(float east, float south) {
    return (1 + 0.8F * (east + south)) / sqrtf(1 + 0.6F * (east * east + south * south));
}

static float shadow_at(const land *around, int x, int z) {
    const float drop = 1.5F; /* of a ray, for each cell along the diagonal */
    float depth = 0;
    for (int step = 1; step <= REACH; step++)
        depth = max_f32(depth, around->ground[z - step][x - step] - around->ground[z][x] -
                                   drop * (float)step);
    return soften(depth);
}

/* A cell's own slope is the rise into it, and by `ahead` the rise out of it. */
static void light_row(const land *around, int z, float ahead, hillshade *light) {
    const float *row = around->ground[z];
    for (int x = REACH; x < REACH + MAP_TILE; x++) {
        float east = (1 - ahead) * (row[x] - row[x - 1]) + ahead * (row[x + 1] - row[x]);
        float south = (1 - ahead) * (row[x] - around->ground[z - 1][x]) +
                      ahead * (around->ground[z + 1][x] - row[x]);
        float bulge = around->east[z][x] - around->east[z][x + 1] + around->south[z][x] -
                      around->south[z + 1][x];
        float own = 0.35F + 0.6F * ahead;
        light->sun[z - REACH][x - REACH] =
            sun_on_slope(own * east + (1.15F - own) * around->east[z][x],
                         own * south + (1.15F - own) * around->south[z][x]) -
            0.8F * shadow_at(around, x, z);
        light->sky[z - REACH][x - REACH] = 1 + 0.26F * soften(1.5F * bulge);
    }
}

void hillshade_find(const map_patch *patch, hillshade *light) {
    land around;
    gather_ground(patch, &around);
    average_rises(&around, 1, 0, around.east);
    average_rises(&around, 0, 1, around.south);
    /* Real blocks have edges, where coarse cells are samples of a smooth land. */
    float ahead = patch->level == 0 ? 0 : 0.5F;
    for (int z = REACH; z < REACH + MAP_TILE; z++)
        light_row(&around, z, ahead, light);
}
