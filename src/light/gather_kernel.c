/* Copies what light needs to know from 27 chunks into cubes. */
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

/* Moves one bit a cell, along any axis, between the cube and the chunk at that offset. */
static uint64_t bits_in_cube(uint32_t bits, int offset) {
    int first = chunk_in_cube(offset);
    return first < 0 ? bits >> -first : (uint64_t)bits << first;
}

static uint32_t bits_in_chunk(uint64_t bits, int offset) {
    int first = chunk_in_cube(offset);
    return (uint32_t)(first < 0 ? bits << -first : bits >> first);
}

static void copy_open_rows(uint64_t *restrict open, const uint32_t *west, const uint32_t *middle,
                           const uint32_t *east) {
    for (int z = 0; z < HALF; z++)
        open[z] =
            ~(bits_in_cube(west[z], -1) | bits_in_cube(middle[z], 0) | bits_in_cube(east[z], 1));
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

/* Finds those among the `wanted` bits in one half of each of the chunk's `layers`, and returns the
 * layers that have any. */
static uint32_t match_rows(const patch *from, int half, uint32_t layers, uint32_t wanted,
                           uint32_t matches[CHUNK_SIZE][HALF]) {
    enum { VECTORS = HALF / LANES_32 };
    const chunk *cells = from->cells;
    u32v flips[CHUNK_PLANE_LIMIT];
    for (uint32_t bit = 0; bit < cells->plane_count; bit++)
        flips[bit] = (u32v){0} + ((from->entry >> bit & 1) - 1);
    uint32_t found = 0;
    for (; layers; layers &= layers - 1) {
        int y = lowest_bit(layers), row = y * CHUNK_SIZE + half_in_chunk(half);
        u32v match[VECTORS], any = {0};
        for (int i = 0; i < VECTORS; i++)
            match[i] = (u32v){0} + wanted;
        for (uint32_t bit = 0; bit < cells->plane_count; bit++)
            for (int i = 0; i < VECTORS; i++)
                match[i] &= u32v_load(&cells->planes[bit].rows[row + i * LANES_32]) ^ flips[bit];
        for (int i = 0; i < VECTORS; i++) {
            u32v_store(&matches[y][i * LANES_32], match[i]);
            any |= match[i];
        }
        found |= (uint32_t)(i32v_signs(any != 0) != 0) << y;
    }
    return found;
}

static void add_rows(sparse_cube *into, const uint32_t matches[HALF], int dx, int y, int first) {
    uint64_t rows[HALF];
    for (int z = 0; z < HALF; z++)
        rows[z] = bits_in_cube(matches[z], dx);
    for (int z = 0; z < HALF; z += LANES_64) {
        add_to(&into->cells.rows[y * LAYER_STRIDE + first + z], u64v_load(rows + z));
        add_to(&into->rows.layers[first + z], mark_rows(u64v_load(rows + z), y));
    }
}

/* Adds those within `columns` along x and `layers` along y, and says whether there were any. */
static bool add_patch(sparse_cube *into, const patch *from, uint64_t columns, uint64_t layers) {
    bool any = false;
    for (int half = 0; half < HALVES; half++) {
        if (chunk_of_half(half) != from->dz)
            continue;
        uint32_t matches[CHUNK_SIZE][HALF];
        uint32_t found = match_rows(from, half, bits_in_chunk(layers, from->dy),
                                    bits_in_chunk(columns, from->dx), matches);
        uint64_t used = bits_in_cube(found, from->dy);
        if (used)
            sparse_use_layers(into, used);
        for (; used; used &= used - 1) {
            int y = lowest_bit(used);
            add_rows(into, matches[y - chunk_in_cube(from->dy)], from->dx, y, half_in_cube(half));
        }
        any |= found != 0;
    }
    return any;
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
        uint64_t own = layers & bits_in_cube(UINT32_MAX, dy);
        if (!own)
            continue;
        gather_open(&through->clear, around, dy, own);
        for (int dz = -1; dz <= 1; dz++)
            for (int dx = -1; dx <= 1; dx++)
                gather_dimming(through, around->blocks,
                               (patch){neighbour_chunk(around, dx, dy, dz), 0, dx, dy, dz}, own);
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
