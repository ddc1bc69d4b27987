/* Copies what light needs to know from 27 chunks into cubes. */
#include "base/vector.h"
#include "light/work.h"

/* Chunks are copied in halves: the near one of each neighbour, and both of the middle chunk. */
enum { HALF = CHUNK_SIZE / 2, HALVES = 4 };

static int chunk_of_half(int half) {
    return (half + 1) / 2 - 1;
}

/* Where a half starts, in its chunk and in the cube. */
static int half_in_chunk(int half) {
    return half % 2 ? 0 : HALF;
}

static int half_in_cube(int half) {
    return CHUNK_FIRST + (half - 1) * HALF;
}

static int chunk_in_cube(int offset) {
    return CHUNK_FIRST + offset * CHUNK_SIZE;
}

static uint64_t layers_of_chunk(int dy) {
    return bits_between(chunk_in_cube(dy), chunk_in_cube(dy) + CHUNK_MASK);
}

static uint64_t row_in_cube(uint32_t row, int dx) {
    return dx < 0 ? row >> -chunk_in_cube(dx) : (uint64_t)row << chunk_in_cube(dx);
}

static void copy_open_rows(uint64_t *restrict open, const uint32_t *west, const uint32_t *middle,
                           const uint32_t *east) {
    for (int z = 0; z < HALF; z++)
        open[z] = ~(row_in_cube(west[z], -1) | row_in_cube(middle[z], 0) | row_in_cube(east[z], 1));
}

static void gather_open(cube *open, const neighbourhood *around, int dy, uint64_t layers) {
    for (int half = 0; half < HALVES; half++) {
        const uint32_t *opaque[3];
        for (int dx = -1; dx <= 1; dx++)
            opaque[dx + 1] = neighbour_chunk(around, dx, dy, chunk_of_half(half))->opaque->rows;
        for (uint64_t left = layers; left; left &= left - 1) {
            int y = lowest_bit(left);
            int row = (y - chunk_in_cube(dy)) * CHUNK_SIZE + half_in_chunk(half);
            copy_open_rows(&open->rows[y * LAYER_STRIDE + half_in_cube(half)], opaque[0] + row,
                           opaque[1] + row, opaque[2] + row);
        }
    }
}

/* The cells of one palette entry in one of the 27 chunks. */
typedef struct patch {
    const chunk *cells;
    uint32_t entry;
    int dx, dy, dz;
} patch;

/* False if the half layer from that row on has none of them among the `wanted` bits. */
static bool match_rows(const patch *from, int row, uint32_t wanted, uint32_t matches[HALF]) {
    u32v any = {0};
    for (int z = 0; z < HALF; z += LANES_32) {
        u32v match = (u32v){0} + wanted;
        for (uint32_t bit = 0; bit < from->cells->plane_count; bit++)
            match &=
                u32v_load(&from->cells->planes[bit].rows[row + z]) ^ ((from->entry >> bit & 1) - 1);
        u32v_store(matches + z, match);
        any |= match;
    }
    return i32v_signs(any != 0);
}

static void add_rows(uint64_t *restrict rows, uint64_t *restrict marks, const uint32_t *matches,
                     int dx, int y) {
    for (int z = 0; z < HALF; z++) {
        uint64_t row = row_in_cube(matches[z], dx);
        rows[z] |= row;
        marks[z] |= (row | -row) >> 63 << y;
    }
}

/* Adds those within `columns` along x and `layers` along y, and says whether there were any. */
static bool add_patch(sparse_cube *into, const patch *from, uint64_t columns, uint64_t layers) {
    int west = chunk_in_cube(from->dx);
    uint32_t wanted = (uint32_t)(west < 0 ? columns << -west : columns >> west);
    bool found = false;
    for (int half = 0; half < HALVES; half++) {
        if (chunk_of_half(half) != from->dz)
            continue;
        for (uint64_t left = layers & layers_of_chunk(from->dy); left; left &= left - 1) {
            int y = lowest_bit(left), z = half_in_cube(half);
            uint32_t matches[HALF];
            if (!match_rows(from, (y - chunk_in_cube(from->dy)) * CHUNK_SIZE + half_in_chunk(half),
                            wanted, matches))
                continue;
            sparse_use_layers(into, UINT64_C(1) << y);
            add_rows(&into->cells.rows[y * LAYER_STRIDE + z], &into->rows.layers[z], matches,
                     from->dx, y);
            found = true;
        }
    }
    return found;
}

static void note_unlike(medium *through, const uint8_t dims[KARST_CHANNEL_COUNT]) {
    for (int a = 0; a < KARST_CHANNEL_COUNT; a++)
        for (int b = 0; b < KARST_CHANNEL_COUNT; b++)
            if (max_i32(dims[a], 1) != max_i32(dims[b], 1))
                through->unlike[a] |= (uint8_t)(1 << b);
}

static void gather_dimming(medium *through, const karst_blocks *blocks, patch from,
                           uint64_t layers) {
    for (; from.entry < from.cells->palette_count; from.entry++) {
        const block_info *info = block_info_of(blocks, from.cells->palette[from.entry]);
        const uint8_t *dims = info->def.dims;
        /* A block that dims only other channels is still looked for, as it makes them unlike. */
        if (!info->opaque && (dims[0] | dims[1] | dims[2] | dims[3]) &&
            add_patch(&through->dimming[dims[through->channel]], &from, UINT64_MAX, layers))
            note_unlike(through, dims);
    }
}

static void remove_cells(cube *restrict from, const sparse_cube *restrict cells, uint64_t layers) {
    for (layers &= cells->layers; layers; layers &= layers - 1) {
        int first = lowest_bit(layers) * LAYER_STRIDE;
        for (int row = first; row < first + CUBE_SIZE; row++)
            from->rows[row] &= ~cells->cells.rows[row];
    }
}

void KERNEL(medium_gather)(medium *through, const neighbourhood *around, karst_channel channel,
                           uint64_t layers) {
    if (!through->layers || through->unlike[through->channel] >> channel & 1) {
        through->layers = 0;
        memset(through->unlike, 0, sizeof through->unlike);
        for (int dims = 0; dims <= KARST_LIGHT_MAX; dims++)
            through->dimming[dims].layers = 0;
    }
    through->channel = channel;
    layers &= ~through->layers;
    through->layers |= layers;
    for (int dy = -1; dy <= 1; dy++) {
        if (!(layers & layers_of_chunk(dy)))
            continue;
        gather_open(&through->clear, around, dy, layers & layers_of_chunk(dy));
        for (int dz = -1; dz <= 1; dz++)
            for (int dx = -1; dx <= 1; dx++)
                gather_dimming(through, around->blocks,
                               (patch){neighbour_chunk(around, dx, dy, dz), 0, dx, dy, dz}, layers);
    }
    for (int dims = 2; dims <= KARST_LIGHT_MAX; dims++)
        remove_cells(&through->clear, &through->dimming[dims], layers);
}

void KERNEL(lamps_gather)(sparse_cube *arrivals, const neighbourhood *around,
                          karst_channel channel) {
    for (int at = 0; at < 27; at++) {
        patch from = {.dx = at % 3 - 1, .dy = at / 9 - 1, .dz = at / 3 % 3 - 1};
        from.cells = neighbour_chunk(around, from.dx, from.dy, from.dz);
        for (; from.entry < from.cells->palette_count; from.entry++) {
            const block_info *info = block_info_of(around->blocks, from.cells->palette[from.entry]);
            int glow = info->def.glow[channel - KARST_CHANNEL_RED];
            if (glow > 0)
                add_patch(&arrivals[glow], &from, bits_in_reach(glow), bits_in_reach(glow));
        }
    }
}
