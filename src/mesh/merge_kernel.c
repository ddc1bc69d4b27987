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

/* Finds the faces that carry on a run from the cell before them. */
SPECIALISED void find_runs(merging *merge, const face_set *faces, int axis) {
    const margined_mask *breaks = axis == AXIS_X ? faces->breaks_u : faces->breaks_v;
    for (size_t i = 0, count = faces->batch_count; i < count; i++) {
        ptrdiff_t row = faces->batches[i];
        u32v here = rows_at(&faces->cells, row);
        u32v before = axis == AXIS_X ? here << 1 : rows_at(&faces->cells, row - CHUNK_SIZE);
        put_rows(&merge->continued, row, here & before & ~rows_at(breaks, row));
    }
}

/* From a row to the one whose runs can join it. */
static ptrdiff_t join_step(karst_face face) {
    return axis_of(face) == AXIS_Z ? CHUNK_SIZE : 1;
}

/* For faces on y and z, whose runs lie along the bits. A run's last cell stands for it. */
static void join_runs_along_x(merging *merge, const face_set *faces) {
    const margined_mask *breaks = faces->breaks_v;
    ptrdiff_t back = join_step(faces->face);
    for (size_t i = 0, count = faces->batch_count; i < count; i++) {
        ptrdiff_t row = faces->batches[i];
        u32v here = rows_at(&faces->cells, row), continued = rows_at(&merge->continued, row);
        u32v unlike = continued ^ rows_at(&merge->continued, row - back);
        u32v matching = here & rows_at(&faces->cells, row - back) &
                        ~(rows_at(breaks, row) | unlike | unlike >> 1);
        u32v starts = here ^ continued, ends = here ^ continued >> 1;
        /* A carry from a run's start reaches its end only if every face on the way matches. */
        put_rows(&merge->joined, row, ((matching & continued >> 1) + starts) & ends & matching);
    }
}

/* For faces on x, where each bit is a plane of its own. Runs lie along y, and a mismatch is handed
 * down them from layer to layer, which costs less than turning the bits. A run's first cell stands
 * for it. */
static void join_runs_along_y(merging *merge, const face_set *faces) {
    const margined_mask *breaks = faces->breaks_u, *runs = &merge->continued;
    for (size_t i = faces->batch_count; i-- > 0;) {
        ptrdiff_t row = faces->batches[i], above = row + CHUNK_SIZE;
        u32v here = rows_at(&faces->cells, row), continued = rows_at(runs, row);
        u32v goes_on = rows_at(runs, above);
        u32v unlike = (continued ^ rows_at(runs, row - 1)) | (goes_on ^ rows_at(runs, above - 1));
        put_rows(&merge->joined, row,
                 here & rows_at(&faces->cells, row - 1) & ~(rows_at(breaks, row) | unlike) &
                     ~(goes_on & ~rows_at(&merge->joined, above)));
    }
}

/* Adds the `kept` lanes to a queue, and returns its new length. */
static inline size_t queue_rows(row_queue *queue, size_t count, u32v bits, u32v cells,
                                uint32_t kept) {
    u32v_store_kept(&queue->bits[count], bits, kept);
    u32v_store_kept(&queue->cells[count], cells, kept);
    return count + kept_count(kept);
}

/* Queues one cell of each rectangle. Those of a single face go apart, as they need no measuring. */
SPECIALISED void find_rectangles(merging *merge, const face_set *faces, int run_axis) {
    ptrdiff_t ahead = join_step(faces->face);
    size_t large = 0, single = 0;
    for (size_t i = 0, count = faces->batch_count; i < count; i++) {
        uint32_t row = faces->batches[i];
        u32v continued = rows_at(&merge->continued, row);
        u32v firsts = rows_at(&faces->cells, row) & ~rows_at(&merge->joined, row) &
                      ~(run_axis == AXIS_X ? continued >> 1 : continued);
        u32v long_runs =
            run_axis == AXIS_X ? continued : rows_at(&merge->continued, row + CHUNK_SIZE);
        u32v wide = firsts & (long_runs | rows_at(&merge->joined, row + ahead));
        u32v cells = (u32v_lane_numbers() + row) << CHUNK_SHIFT;
        large = queue_rows(&merge->large, large, wide, cells, u32v_nonzeros(wide));
        single =
            queue_rows(&merge->single, single, firsts ^ wide, cells, u32v_nonzeros(firsts ^ wide));
    }
    merge->large.count = large;
    merge->single.count = single;
}

/* Lists the lowest bit of some queued rows, and queues those again that have more. */
static inline size_t take_cells(row_queue *queue, size_t first, size_t taken, size_t count,
                                uint32_t *listed) {
    u32v bits = u32v_load(&queue->bits[first]), cells = u32v_load(&queue->cells[first]);
    u32v lowest = bits & -bits;
    u32v_store(&listed[first], cells + u32v_only_bit(lowest));
    return queue_rows(queue, count, bits ^ lowest, cells,
                      u32v_nonzeros(bits ^ lowest) & ((1U << taken) - 1));
}

/* There is no branch for a row or a bit, and the order is the same for any width of vector. Whole
 * vectors have their own loop, in which no step waits to learn the length of the queue. */
static uint32_t list_cells(row_queue *queue, uint32_t *listed) {
    size_t count = queue->count, done = 0;
    for (; done + LANES_32 <= count; done += LANES_32)
        count = take_cells(queue, done, LANES_32, count, listed);
    while (done < count) {
        size_t end = count;
        count = take_cells(queue, done, end - done, count, listed);
        done = end;
    }
    /* Later stages read whole vectors. */
    u32v_store(&listed[count], (u32v){0});
    u32v_store(&queue->bits[count], (u32v){0});
    return (uint32_t)count;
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
    for (size_t i = 0, count = found->large_count; i < count; i += LANES_32)
        u32v_store(merge->places + i, u32v_load(&found->cells[i]) / CHUNK_SIZE);
    measure_streaks(merge, merge->joined.words + MARGIN, found->large_count, lengths);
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
    for (size_t i = 0, count = found->large_count; i < count; i += LANES_32) {
        u32v cells = u32v_load(&found->cells[i]);
        u32v_store(merge->places + i,
                   cells / CHUNK_SIZE % CHUNK_SIZE * UPRIGHT_ROW + cells / CHUNK_AREA);
    }
    measure_streaks(merge, merge->upright, found->large_count, lengths);
}

/* Also moves each listed cell from the end of its run to the start. */
static void measure_along_x(const merging *merge, rectangles *found) {
    for (size_t i = 0, count = found->large_count; i < count; i += LANES_32) {
        u32v cells = u32v_load(&found->cells[i]), end = u32v_load(&merge->bits[i]);
        u32v continued = u32v_rows_of(merge->continued.words + MARGIN, &found->cells[i]);
        u32v start = u32v_highest_bit(~continued & (end | (end - 1)));
        u32v_store(&found->widths[i], (cells & CHUNK_MASK) - start);
        u32v_store(&found->cells[i], (cells & ~(uint32_t)CHUNK_MASK) | start);
    }
}

static void measure(merging *merge, const face_set *faces, rectangles *found) {
    for (size_t i = 0, count = found->large_count; i < count; i += LANES_32) {
        u32v bits = u32v_load(&merge->large.bits[i]);
        u32v_store(&merge->bits[i], bits & -bits);
    }
    if (axis_of(faces->face) == AXIS_X) {
        measure_along_z(merge, found, found->widths);
        measure_along_y(merge, &merge->continued, faces->span, found, found->heights);
        return;
    }
    if (axis_of(faces->face) == AXIS_Y)
        measure_along_z(merge, found, found->heights);
    else
        measure_along_y(merge, &merge->joined, faces->span, found, found->heights);
    measure_along_x(merge, found);
}

void KERNEL(merge_faces)(merging *merge, const face_set *faces, rectangles *found) {
    if (axis_of(faces->face) == AXIS_X) {
        find_runs(merge, faces, AXIS_Y);
        join_runs_along_y(merge, faces);
        find_rectangles(merge, faces, AXIS_Y);
    } else {
        find_runs(merge, faces, AXIS_X);
        join_runs_along_x(merge, faces);
        find_rectangles(merge, faces, AXIS_X);
    }
    uint32_t large = found->large_count = list_cells(&merge->large, found->cells);
    if (large > 0)
        measure(merge, faces, found);
    found->count = large + list_cells(&merge->single, found->cells + large);
    u32v_store(found->widths + large, (u32v){0});
    u32v_store(found->heights + large, (u32v){0});

    for (size_t i = 0, count = faces->batch_count; i < count; i++) {
        put_rows(&merge->continued, faces->batches[i], (u32v){0});
        put_rows(&merge->joined, faces->batches[i], (u32v){0});
    }
}
