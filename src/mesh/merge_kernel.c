/* Greedy merging on bit rows, so that the work is per rectangle and not per face.
 *
 * Like faces first form runs along one axis. A run then joins the one before it along the other
 * axis, if both have the same ends and no face between them breaks. Each run that joins nothing
 * begins a rectangle. */
#include "mesh/kernels.h"

/* Adds the `kept` lanes to the queue of rows, and returns its new length. */
static inline uint32_t queue_rows(merging *merge, uint32_t count, u32v bits, u32v cells,
                                  uint32_t kept) {
    u32v_store_kept(&merge->row_bits[count], bits, kept);
    u32v_store_kept(&merge->row_cells[count], cells, kept);
    return count + kept_count(kept);
}

static inline void note_firsts(merging *merge, int row, u32v firsts) {
    u32v_store(&merge->firsts.rows[row], firsts);
    merge->occupied[(unsigned)row / LANES_32] = (uint16_t)u32v_nonzeros(firsts);
}

/* The faces that carry on a run from the cell before them. */
static inline u32v continuing(u32v faces, u32v faces_before, const uint32_t *breaks) {
    return faces & faces_before & ~u32v_load(breaks);
}

/* For faces on y and z, whose runs lie along the bits. Queues the last cell of each first run. */
static void join_runs_along_x(merging *merge, const face_set *faces) {
    const uint32_t *cells = faces->cells.words + MARGIN;
    const uint32_t *breaks_u = faces->breaks_u->words + MARGIN;
    const uint32_t *breaks_v = faces->breaks_v->words + MARGIN;
    int back = v_axis_of(faces->face) == AXIS_Y ? CHUNK_SIZE : 1;
    int end = faces->span.end * CHUNK_SIZE;
    for (int row = faces->span.first * CHUNK_SIZE; row < end; row += LANES_32) {
        u32v here = u32v_load(cells + row), before = u32v_load(cells + row - back);
        u32v continued = continuing(here, here << 1, breaks_u + row);
        u32v unlike = continued ^ continuing(before, before << 1, breaks_u + row - back);
        u32v matching = continuing(here, before, breaks_v + row) & ~(unlike | unlike >> 1);
        u32v starts = here & ~continued, ends = here & ~(continued >> 1);
        /* A carry from a run's start reaches its end only if every face on the way matches. */
        u32v joined = ((matching & ~ends) + starts) & ends & matching;
        u32v_store(&merge->continued.words[MARGIN + row], continued);
        u32v_store(&merge->joined.words[MARGIN + row], joined);
        note_firsts(merge, row, ends & ~joined);
    }
}

/* For faces on x, where each bit is a plane of its own. Runs lie along y, and a mismatch is handed
 * down them from layer to layer, which costs less than turning the bits. Queues the first cell of
 * each first run. */
static void join_runs_along_y(merging *merge, const face_set *faces) {
    const uint32_t *cells = faces->cells.words + MARGIN;
    const uint32_t *breaks_u = faces->breaks_u->words + MARGIN;
    const uint32_t *breaks_v = faces->breaks_v->words + MARGIN;
    u32v mismatched[LAYER_VECTORS] = {0};
    for (int y = faces->span.end - 1; y >= faces->span.first; y--) {
        for (int i = 0; i < LAYER_VECTORS; i++) {
            int row = y * CHUNK_SIZE + i * LANES_32;
            const uint32_t *below = cells + row - CHUNK_SIZE;
            u32v here = u32v_load(cells + row), before = u32v_load(cells + row - 1);
            u32v continued = continuing(here, u32v_load(below), breaks_v + row);
            u32v below_before =
                i > 0 ? u32v_load(below - 1) : u32v_previous(here, u32v_load(below));
            u32v unlike = continued ^ continuing(before, below_before, breaks_v + row - 1);
            u32v joined = continuing(here, before, breaks_u + row) & ~(unlike | mismatched[i]);
            mismatched[i] = unlike | (continued & ~joined);
            u32v_store(&merge->continued.words[MARGIN + row], continued);
            u32v_store(&merge->joined.words[MARGIN + row], joined);
            note_firsts(merge, row, here & ~(continued | joined));
        }
    }
}

/* Takes the lowest bit from each queued row, and queues the row again if it has more. There is no
 * branch for a row or a bit, and the order is the same for any width of vector. */
static void list_cells(merging *merge, layers span, rectangles *found) {
    uint32_t count = 0;
    u32v row_cells = (u32v_lane_numbers() << CHUNK_SHIFT) + (uint32_t)span.first * CHUNK_AREA;
    for (int i = span.first * LAYER_VECTORS; i < span.end * LAYER_VECTORS; i++) {
        count = queue_rows(merge, count, u32v_load(&merge->firsts.rows[i * LANES_32]), row_cells,
                           merge->occupied[i]);
        row_cells += LANES_32 * CHUNK_SIZE;
    }
    for (uint32_t done = 0; done < count;) {
        uint32_t taken = count - done < LANES_32 ? count - done : LANES_32;
        u32v bits = u32v_load(&merge->row_bits[done]), cells = u32v_load(&merge->row_cells[done]);
        u32v lowest = bits & -bits;
        u32v_store(&found->cells[done], cells + u32v_highest_bit(lowest));
        u32v_store(&merge->bits[done], lowest);
        count = queue_rows(merge, count, bits ^ lowest, cells,
                           u32v_nonzeros(bits ^ lowest) & ((1U << taken) - 1));
        done += taken;
    }
    found->count = count;
    u32v_store(&found->cells[count], (u32v){0});
}

/* How many words in a row have the bit. */
static inline uint32_t streak(const uint32_t *words, uint32_t bit) {
    for (uint32_t length = 0;; length += LANES_32) {
        uint32_t gaps = u32v_zeros(u32v_load(words + length) & bit);
        if (gaps)
            return length + (uint32_t)__builtin_ctz(gaps);
    }
}

/* Turns each rectangle's place among the words into the length of the streak after it. */
SPECIALISED void measure_streaks(const merging *merge, const uint32_t *words, uint32_t count,
                                 const uint32_t *places, int shift, uint32_t *lengths) {
#pragma GCC unroll 4
    for (size_t i = 0; i < count; i++)
        lengths[i] = streak(words + 1 + (places[i] >> shift), merge->bits[i]);
}

static void measure_along_z(merging *merge, layers span, const rectangles *found,
                            uint32_t *lengths) {
    merge->joined.words[MARGIN + span.end * CHUNK_SIZE] = 0;
    measure_streaks(merge, merge->joined.words + MARGIN, found->count, found->cells, CHUNK_SHIFT,
                    lengths);
}

typedef uint32_t four_words __attribute__((vector_size(16)));

static inline void transpose_block(const uint32_t *from, uint32_t *to) {
    four_words rows[4], pairs[4];
    for (int i = 0; i < 4; i++)
        memcpy(&rows[i], from + i * CHUNK_SIZE, sizeof *rows);
    for (int i = 0; i < 2; i++) {
        pairs[2 * i] = __builtin_shufflevector(rows[i], rows[i + 2], 0, 4, 1, 5);
        pairs[2 * i + 1] = __builtin_shufflevector(rows[i], rows[i + 2], 2, 6, 3, 7);
    }
    for (int i = 0; i < 2; i++) {
        rows[2 * i] = __builtin_shufflevector(pairs[i], pairs[i + 2], 0, 4, 1, 5);
        rows[2 * i + 1] = __builtin_shufflevector(pairs[i], pairs[i + 2], 2, 6, 3, 7);
    }
    for (int i = 0; i < 4; i++)
        memcpy(to + i * UPRIGHT_ROW, &rows[i], sizeof *rows);
}

static void measure_along_y(merging *merge, const margined_mask *mask, layers span,
                            const rectangles *found, uint32_t *lengths) {
    for (int y = (span.first + 1) / 4 * 4; y < span.end; y += 4)
        for (int z = 0; z < CHUNK_SIZE; z += 4)
            transpose_block(&mask->words[MARGIN + y * CHUNK_SIZE + z],
                            &merge->upright[z * UPRIGHT_ROW + y]);
    for (int z = 0; z < CHUNK_SIZE; z++)
        merge->upright[z * UPRIGHT_ROW + span.end] = 0;
    for (uint32_t i = 0, count = found->count; i < count; i += LANES_32) {
        u32v cells = u32v_load(&found->cells[i]);
        u32v_store(lengths + i, cells / CHUNK_SIZE % CHUNK_SIZE * UPRIGHT_ROW + cells / CHUNK_AREA);
    }
    measure_streaks(merge, merge->upright, found->count, lengths, 0, lengths);
}

/* Moves each listed cell from the end of its run to the start. */
static void measure_along_x(const merging *merge, rectangles *found) {
    for (uint32_t i = 0, count = found->count; i < count; i += LANES_32) {
        u32v cells = u32v_load(&found->cells[i]), end = u32v_load(&merge->bits[i]);
        u32v continued = u32v_gather(merge->continued.words + MARGIN, cells >> CHUNK_SHIFT << 2);
        u32v start = u32v_highest_bit(~continued & (end | (end - 1))) & CHUNK_MASK;
        u32v_store(&found->widths[i], (cells & CHUNK_MASK) - start);
        u32v_store(&found->cells[i], (cells & ~(uint32_t)CHUNK_MASK) | start);
    }
}

void KERNEL(merge_faces)(merging *merge, const face_set *faces, rectangles *found) {
    if (axis_of(faces->face) == AXIS_X) {
        join_runs_along_y(merge, faces);
        list_cells(merge, faces->span, found);
        measure_along_z(merge, faces->span, found, found->widths);
        measure_along_y(merge, &merge->continued, faces->span, found, found->heights);
        return;
    }
    join_runs_along_x(merge, faces);
    list_cells(merge, faces->span, found);
    if (axis_of(faces->face) == AXIS_Y)
        measure_along_z(merge, faces->span, found, found->heights);
    else
        measure_along_y(merge, &merge->joined, faces->span, found, found->heights);
    measure_along_x(merge, found);
}
