/* Masks of the cells that hold certain kinds of block, in one chunk or with its border. */
#include "mesh/kernels.h"

static void add_entry(const chunk *cells, uint32_t entry, layers span, const chunk_mask *so_far,
                      chunk_mask *sum) {
    for (int row = span.first * CHUNK_SIZE; row < span.end * CHUNK_SIZE; row += CHUNK_SIZE) {
        u32v differing[LAYER_VECTORS] = {0};
        for (uint32_t bit = 0; bit < cells->plane_count; bit++)
            for (int i = 0; i < LAYER_VECTORS; i++)
                differing[i] |=
                    u32v_load(&cells->planes[bit].rows[row + i * LANES_32]) ^ -(entry >> bit & 1);
        for (int i = 0; i < LAYER_VECTORS; i++)
            u32v_store(&sum->rows[row + i * LANES_32],
                       u32v_load(&so_far->rows[row + i * LANES_32]) | ~differing[i]);
    }
}

const chunk_mask *KERNEL(select_cells)(const karst_blocks *blocks, const chunk *cells,
                                       uint32_t traits, layers span, chunk_mask *room) {
    const chunk_mask *selected = &MASK_NONE;
    for (uint32_t entry = 0; entry < cells->palette_count; entry++) {
        if (!(block_traits(blocks, block_info_of(blocks, cells->palette[entry])) & traits))
            continue;
        if (cells->plane_count == 0)
            return &MASK_ALL;
        add_entry(cells, entry, span, selected, room);
        selected = room;
    }
    return selected;
}

static inline uint64_t join_row(const chunk_mask *const masks[3], int row) {
    return masks[0]->rows[row] >> CHUNK_MASK | (uint64_t)masks[1]->rows[row] << 1 |
           (uint64_t)(masks[2]->rows[row] & 1) << (CHUNK_SIZE + 1);
}

/* The masks of nine chunks side by side, as [dz + 1][dx + 1]. */
typedef struct mask_slab {
    const chunk_mask *masks[3][3];
} mask_slab;

static void join_layer(const mask_slab *slab, int y, halo *joined) {
    uint64_t *rows = &joined->rows[halo_row(y, 0)];
    int first = (y & CHUNK_MASK) * CHUNK_SIZE;
    rows[-1] = join_row(slab->masks[0], first + CHUNK_MASK);
    for (int z = 0; z < CHUNK_SIZE; z++)
        rows[z] = join_row(slab->masks[1], first + z);
    rows[CHUNK_SIZE] = join_row(slab->masks[2], first);
}

/* The layers of a halo that come from the chunks below, level with and above the middle one. */
static const layers SLAB_LAYERS[3] = {{-1, 0}, {0, CHUNK_SIZE}, {CHUNK_SIZE, CHUNK_SIZE + 1}};

void KERNEL(select_halo)(mesher *work, uint32_t traits, halo *selected) {
    for (int dy = -1; dy <= 1; dy++) {
        layers span = SLAB_LAYERS[dy + 1];
        layers within = {span.first - dy * CHUNK_SIZE, span.end - dy * CHUNK_SIZE};
        mask_slab slab;
        for (int z = 0; z < 3; z++)
            for (int x = 0; x < 3; x++)
                slab.masks[z][x] = KERNEL(select_cells)(
                    work->around->blocks, neighbour_chunk(work->around, x - 1, dy, z - 1), traits,
                    within, &work->around_selected[z][x]);
        for (int y = span.first; y < span.end; y++)
            join_layer(&slab, y, selected);
    }
}

void KERNEL(need_opaque_halo)(mesher *work, layers span) {
    uint64_t missing = claim_layers(&work->opaque_layers, (layers){span.first, span.end + 2});
    for (int dy = -1; missing && dy <= 1; dy++) {
        mask_slab slab;
        for (int z = 0; z < 3; z++)
            for (int x = 0; x < 3; x++)
                slab.masks[z][x] = neighbour_chunk(work->around, x - 1, dy, z - 1)->opaque;
        for (int y = SLAB_LAYERS[dy + 1].first; y < SLAB_LAYERS[dy + 1].end; y++)
            if (missing >> (y + 1) & 1)
                join_layer(&slab, y, &work->opaque);
    }
}
