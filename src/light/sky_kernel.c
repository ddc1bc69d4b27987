/* Sky light: full in every cell above its column's top, and flooding from there into the shade. */
#include "light/work.h"

/* The lowest and highest tops of some columns, as layers of the cube, which they may lie beyond. */
typedef struct top_range {
    int lowest, highest;
} top_range;

static int first_layer_y(const neighbourhood *around) {
    return around->y * CHUNK_SIZE - CHUNK_FIRST;
}

static top_range tops_in_cube(int lowest_top, int highest_top, const neighbourhood *around) {
    return (top_range){lowest_top - first_layer_y(around), highest_top - first_layer_y(around)};
}

static top_range tops_of_columns(const neighbourhood *around) {
    int lowest = INT16_MAX, highest = TOP_NONE;
    for (int at = 0; at < 9; at++) {
        lowest = min_i32(lowest, around->columns[at / 3][at % 3]->lowest_top);
        highest = max_i32(highest, around->columns[at / 3][at % 3]->highest_top);
    }
    return tops_in_cube(lowest, highest, around);
}

static top_range gather_tops(lighter *work, const neighbourhood *around) {
    enum { EAST = CHUNK_FIRST + CHUNK_SIZE, BYTES = sizeof(int16_t) };
    for (int z = 0; z < CUBE_SIZE; z++) {
        int from_north = z - CHUNK_FIRST + CHUNK_SIZE, row = from_north % CHUNK_SIZE * CHUNK_SIZE;
        const column *const *columns = around->columns[from_north / CHUNK_SIZE];
        memcpy(work->tops[z], &columns[0]->tops[row + CHUNK_SIZE - CHUNK_FIRST],
               CHUNK_FIRST * BYTES);
        memcpy(work->tops[z] + CHUNK_FIRST, &columns[1]->tops[row], CHUNK_SIZE * BYTES);
        memcpy(work->tops[z] + EAST, &columns[2]->tops[row], (CUBE_SIZE - EAST) * BYTES);
    }
    int16_t lowest = INT16_MAX, highest = TOP_NONE;
    const int16_t *tops = (const int16_t *)&work->tops;
    for (int at = 0; at < CUBE_SIZE * CUBE_SIZE; at++) {
        lowest = (int16_t)(tops[at] < lowest ? tops[at] : lowest);
        highest = (int16_t)(tops[at] > highest ? tops[at] : highest);
    }
    return tops_in_cube(lowest, highest, around);
}

/* True if the field lies wholly above the ground, or too far below it. */
static bool settle_evenly(top_range ground, karst_light_channel *sky) {
    if (ground.highest < FIELD_FIRST)
        sky->level = KARST_LIGHT_MAX;
    return ground.highest < FIELD_FIRST || ground.lowest >= FIELD_LAST + REACH;
}

static void shine_from_tops(lighter *work, const neighbourhood *around, int y) {
    int32_t height = first_layer_y(around) + y;
    for (int z = 0; z < CUBE_SIZE; z++) {
        int32_t depths[CUBE_SIZE];
        for (int x = 0; x < CUBE_SIZE; x++)
            depths[x] = work->tops[z][x] - height;
        uint64_t open = 0;
        for (int x = 0; x < CUBE_SIZE; x += LANES_32)
            open |= (uint64_t)i32v_signs(i32v_load(depths + x)) << x;
        work->lit[0].rows[y * LAYER_STRIDE + z] = work->lit[1].rows[y * LAYER_STRIDE + z] = open;
    }
}

static void shine_from_layer_above(lighter *work, int y) {
    const sparse_cube *faint = &work->through.dimming[1];
    for (int row = y * LAYER_STRIDE; row < y * LAYER_STRIDE + CUBE_SIZE; row += LANES_64) {
        u64v open = u64v_load(&work->lit[0].rows[row + LAYER_STRIDE]) &
                    u64v_load(&work->through.clear.rows[row]);
        if (faint->layers >> y & 1)
            open &= ~u64v_load(&faint->cells.rows[row]);
        u64v_store(&work->lit[0].rows[row], open);
        u64v_store(&work->lit[1].rows[row], open);
    }
}

/* Lights the cells under open sky in more layers, beside those that are `done`. */
static void shine(lighter *work, const neighbourhood *around, top_range ground, uint64_t layers,
                  uint64_t done) {
    uint64_t above = layers & bits_between(ground.highest + 1, CUBE_SIZE);
    uint64_t below = layers & bits_between(0, ground.lowest);
    KERNEL(medium_gather)(&work->through, around, KARST_CHANNEL_SKY, layers & ~above);
    for (int i = 0; i < 2; i++) {
        cube_fill_layers(&work->lit[i], above, UINT64_MAX);
        cube_fill_layers(&work->lit[i], below, 0);
    }
    for (uint64_t left = layers & ~above & ~below; left;) {
        int y = highest_bit(left);
        left ^= UINT64_C(1) << y;
        if ((layers | done) >> y & 2)
            shine_from_layer_above(work, y);
        else
            shine_from_tops(work, around, y);
    }
}

/* Marks the field's rows in which any of the cells are unlit. */
static void mark_unlit(row_set *restrict marks, const cube *cells, const cube *lit,
                       uint64_t layers) {
    for (; layers; layers &= layers - 1) {
        int y = lowest_bit(layers);
        for (int z = FIELD_FIRST; z <= FIELD_LAST; z++) {
            int row = y * LAYER_STRIDE + z;
            uint64_t unlit = cells->rows[row] & ~lit->rows[row] & bits_in_reach(1);
            marks->layers[z] |= (unlit | -unlit) >> 63 << y;
        }
    }
}

/* Only the field's shaded cells matter, so they are the tip of the cone. False if there are none.
 */
static bool find_shade(lighter *work, top_range ground) {
    uint64_t layers = bits_in_reach(1) & bits_between(0, ground.highest);
    row_set *shade = &work->cone[1];
    *shade = (row_set){0};
    mark_unlit(shade, &work->through.clear, &work->lit[0], layers);
    for (int dims = 2; dims <= KARST_LIGHT_MAX; dims++) {
        const sparse_cube *dimming = &work->through.dimming[dims];
        mark_unlit(shade, &dimming->cells, &work->lit[0], layers & dimming->layers);
    }
    return row_set_shared_layers(shade, shade);
}

/* Narrows the cones to the layers whose light can change, and returns those of the widest. */
static uint64_t aim_at_shade(lighter *work, top_range ground) {
    uint64_t changing = bits_between(ground.lowest + 1 - REACH, ground.highest);
    for (int z = 0; z < CUBE_SIZE; z++)
        work->cone[1].layers[z] &= changing;
    KERNEL(flood_aim)(work);
    for (int level = 2; level <= REACH; level++)
        for (int z = 0; z < CUBE_SIZE; z++)
            work->cone[level].layers[z] &= changing;
    return row_set_shared_layers(&work->cone[REACH], &work->cone[REACH]);
}

static void paint_open_sky(karst_light_channel *restrict sky, const cube *restrict lit) {
    uint64_t any = 0;
    for (int y = 0; y < KARST_LIGHT_SPAN; y++)
        for (int z = 0; z < KARST_LIGHT_SPAN; z++) {
            uint64_t row = lit->rows[(FIELD_FIRST + y) * LAYER_STRIDE + FIELD_FIRST + z];
            sky->planes[0][y][z] = row >> FIELD_FIRST;
            any |= row;
        }
    for (int bit = 1; bit < KARST_LIGHT_BITS; bit++)
        memcpy(sky->planes[bit], sky->planes[0], sizeof sky->planes[0]);
    sky->even = !(any & bits_in_reach(1));
}

void KERNEL(light_sky)(lighter *work, const neighbourhood *around, karst_light_field *field) {
    karst_light_channel *sky = &field->channels[KARST_CHANNEL_SKY];
    if (settle_evenly(tops_of_columns(around), sky))
        return;
    top_range ground = gather_tops(work, around);
    if (settle_evenly(ground, sky))
        return;
    uint64_t field_layers = bits_in_reach(1);
    shine(work, around, ground, field_layers, 0);
    if (!find_shade(work, ground)) {
        sky->level = KARST_LIGHT_MAX;
        return;
    }
    uint64_t layers = aim_at_shade(work, ground);
    shine(work, around, ground, (layers << 1 | layers >> 1) & ~field_layers, field_layers);
    paint_open_sky(sky, &work->lit[0]);
    row_set sources = {0};
    for (int z = 0; z < CUBE_SIZE; z++)
        sources.layers[z] = bits_between(ground.lowest + 1, ground.highest + 1);
    KERNEL(flood_run)(work, REACH, &sources, &(canvas){sky, 0}, 1);
}
