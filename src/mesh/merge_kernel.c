/* Greedy merging on bit rows, so that the work is per rectangle and not per face.
 *
 * Like faces first form runs along one axis. A run then joins the one before it along the other
 * axis, if both have the same ends and no face between them breaks. Each run that joins nothing
 * begins a rectangle. */
#include "mesh/kernels.h"

static inline u32v rows_at(const margined_mask *mask, ptrdiff_t row) {
    return u32v_load(mask->words + MARGIN + row);
}

static inline void put_rows(margined_mask *mask, ptrdiff_t row, u32v rows) {
    u32v_store(mask->words + MARGIN + row, rows);
}

/* Finds the faces that carry on a run from the cell before them, and says if there are any. */
SPECIALISED bool find_runs(merging *merge, const face_set *faces, int axis) {
    const margined_mask *breaks = axis == AXIS_X ? faces->breaks_u : faces->breaks_v;
    u32v any = {0};
    for (size_t i = 0, count = faces->batch_count; i < count; i++) {
        ptrdiff_t row = faces->batches[i];
        u32v here = rows_at(&faces->cells, row);
        u32v before = axis == AXIS_X ? here << 1 : rows_at(&faces->cells, row - CHUNK_SIZE);
        u32v continued = here & before & ~rows_at(breaks, row);
        put_rows(&merge->continued, row, continued);
        any |= continued;
    }
    return u32v_any(any);
}

static inline void note_firsts(merging *merge, size_t batch, u32v firsts) {
    u32v_store(&merge->firsts.rows[batch * LANES_32], firsts);
    merge->occupied[batch] = (uint16_t)u32v_nonzeros(firsts);
}

/* For faces on y and z, whose runs lie along the bits. Notes the last cell of each first run, and
 * says if any run joins another. */
static bool join_runs_along_x(merging *merge, const face_set *faces) {
    const margined_mask *breaks = faces->breaks_v;
    ptrdiff_t back = v_axis_of(faces->face) == AXIS_Y ? CHUNK_SIZE : 1;
    u32v any = {0};
    for (size_t i = 0, count = faces->batch_count; i < count; i++) {
        ptrdiff_t row = faces->batches[i];
        u32v here = rows_at(&faces->cells, row), continued = rows_at(&merge->continued, row);
        u32v unlike = continued ^ rows_at(&merge->continued, row - back);
        u32v matching = here & rows_at(&faces->cells, row - back) &
                        ~(rows_at(breaks, row) | unlike | unlike >> 1);
        u32v starts = here ^ continued, ends = here ^ continued >> 1;
        /* A carry from a run's start reaches its end only if every face on the way matches. */
        u32v joined = ((matching & continued >> 1) + starts) & ends & matching;
        put_rows(&merge->joined, row, joined);
        note_firsts(merge, i, ends ^ joined);
        any |= joined;
    }
    return u32v_any(any);
}

/* For faces on x, where each bit is a plane of its own. Runs lie along y, and a mismatch is handed
 * down them from layer to layer, which costs less than turning the bits. Notes the first cell of
 * each first run. */
static bool join_runs_along_y(merging *merge, const face_set *faces) {
    const margined_mask *breaks = faces->breaks_u, *runs = &merge->continued;
    u32v any = {0};
    for (size_t i = faces->batch_count; i-- > 0;) {
        ptrdiff_t row = faces->batches[i], above = row + CHUNK_SIZE;
        u32v here = rows_at(&faces->cells, row), continued = rows_at(runs, row);
        u32v goes_on = rows_at(runs, above);
        u32v unlike = (continued ^ rows_at(runs, row - 1)) | (goes_on ^ rows_at(runs, above - 1));
        u32v joined = here & rows_at(&faces->cells, row - 1) & ~(rows_at(breaks, row) | unlike) &
                      ~(goes_on & ~rows_at(&merge->joined, above));
        put_rows(&merge->joined, row, joined);
        note_firsts(merge, i, here & ~(continued | joined));
        any |= joined;
    }
    return u32v_any(any);
}

/* Adds the `kept` lanes to the queue of rows, and returns its new length. */
static inline size_t queue_rows(merging *merge, size_t count, u32v bits, u32v cells,
                                uint32_t kept) {
    u32v_store_kept(&merge->row_bits[count], bits, kept);
    u32v_store_kept(&merge->row_cells[count], cells, kept);
    return count + kept_count(kept);
}

/* Takes the lowest bit from each queued row, and queues the row again if it has more. There is no
 * branch for a row or a bit, and the order is the same for any width of vector. */
static void list_cells(merging *merge, const face_set *faces, rectangles *found) {
    size_t count = 0;
    for (size_t i = 0, batches = faces->batch_count; i < batches; i++)
        count = queue_rows(merge, count, u32v_load(&merge->firsts.rows[i * LANES_32]),
                           (u32v_lane_numbers() + faces->batches[i]) << CHUNK_SHIFT,
                           merge->occupied[i]);
    for (size_t done = 0; done < count;) {
        size_t taken = count - done < LANES_32 ? count - done : LANES_32;
        u32v bits = u32v_load(&merge->row_bits[done]), cells = u32v_load(&merge->row_cells[done]);
        u32v lowest = bits & -bits;
        u32v_store(&found->cells[done], cells + u32v_only_bit(lowest));
        u32v_store(&merge->bits[done], lowest);
        count = queue_rows(merge, count, bits ^ lowest, cells,
                           u32v_nonzeros(bits ^ lowest) & ((1U << taken) - 1));
        done += taken;
    }
    found->count = (uint32_t)count;
    /* Later stages read whole vectors. */
    u32v_store(&found->cells[count], (u32v){0});
    u32v_store(&merge->bits[count], (u32v){0});
}

static inline uint32_t gaps_after(const uint32_t *words, size_t place, uint32_t bit) {
    return u32v_zeros(u32v_load(words + 1 + place) & bit);
}

/* For each rectangle: how many words in a row have its bit, after its own place among them. */
static void measure_streaks(const merging *merge, const uint32_t *words, size_t count,
                            uint32_t *lengths) {
    const uint32_t *places = merge->places, *bits = merge->bits;
    for (size_t first = 0; first < count; first += LANES_32)
        for (size_t i = first; i < first + LANES_32; i++)
            lengths[i] =
                (uint32_t)__builtin_ctz(gaps_after(words, places[i], bits[i]) | 1U << LANES_32);
    /* Few are as long as a vector, so the loop above has no branch for them. */
    for (size_t first = 0; first < count; first += LANES_32) {
        uint32_t longer = i32v_signs(u32v_load(lengths + first) == LANES_32);
        for (; longer; longer &= longer - 1) {
            size_t i = first + (size_t)__builtin_ctz(longer);
            uint32_t gaps = 0;
            while (!(gaps = gaps_after(words, places[i] + lengths[i], bits[i])))
                lengths[i] += LANES_32;
            lengths[i] += (uint32_t)__builtin_ctz(gaps);
        }
    }
}

static void measure_along_z(merging *merge, const rectangles *found, uint32_t *lengths) {
    for (size_t i = 0, count = found->count; i < count; i += LANES_32)
        u32v_store(merge->places + i, u32v_load(&found->cells[i]) / CHUNK_SIZE);
    measure_streaks(merge, merge->joined.words + MARGIN, found->count, lengths);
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
    for (int y = (span.first + 1) / 4 * 4; y <= span.end && y < CHUNK_SIZE; y += 4)
        for (int z = 0; z < CHUNK_SIZE; z += 4)
            transpose_block(&mask->words[MARGIN + y * CHUNK_SIZE + z],
                            &merge->upright[z * UPRIGHT_ROW + y]);
    for (size_t i = 0, count = found->count; i < count; i += LANES_32) {
        u32v cells = u32v_load(&found->cells[i]);
        u32v_store(merge->places + i,
                   cells / CHUNK_SIZE % CHUNK_SIZE * UPRIGHT_ROW + cells / CHUNK_AREA);
    }
    measure_streaks(merge, merge->upright, found->count, lengths);
}

/* Also moves each listed cell from the end of its run to the start. */
static void measure_along_x(const merging *merge, rectangles *found) {
    for (size_t i = 0, count = found->count; i < count; i += LANES_32) {
        u32v cells = u32v_load(&found->cells[i]), end = u32v_load(&merge->bits[i]);
        u32v continued = u32v_gather(merge->continued.words + MARGIN, cells >> CHUNK_SHIFT << 2);
        u32v start = u32v_highest_bit(~continued & (end | (end - 1)));
        u32v_store(&found->widths[i], (cells & CHUNK_MASK) - start);
        u32v_store(&found->cells[i], (cells & ~(uint32_t)CHUNK_MASK) | start);
    }
}

void KERNEL(merge_faces)(merging *merge, const face_set *faces, rectangles *found) {
    bool on_x = axis_of(faces->face) == AXIS_X;
    bool any_runs = on_x ? find_runs(merge, faces, AXIS_Y) : find_runs(merge, faces, AXIS_X);
    bool any_joins = on_x ? join_runs_along_y(merge, faces) : join_runs_along_x(merge, faces);
    list_cells(merge, faces, found);

    uint32_t *joins = on_x ? found->widths : found->heights;
    if (!any_joins)
        memset(joins, 0, found->count * sizeof *joins);
    else if (axis_of(faces->face) == AXIS_Z)
        measure_along_y(merge, &merge->joined, faces->span, found, joins);
    else
        measure_along_z(merge, found, joins);

    uint32_t *runs = on_x ? found->heights : found->widths;
    if (!any_runs)
        memset(runs, 0, found->count * sizeof *runs);
    else if (on_x)
        measure_along_y(merge, &merge->continued, faces->span, found, runs);
    else
        measure_along_x(merge, found);

    for (size_t i = 0, count = faces->batch_count; i < count; i++) {
        put_rows(&merge->continued, faces->batches[i], (u32v){0});
        put_rows(&merge->joined, faces->batches[i], (u32v){0});
    }
}
