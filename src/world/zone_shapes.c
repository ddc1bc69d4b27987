/* Boxes, balls, cylinders and lines, as rows. Every solid is convex, so a row of it is one run. */
#include "world/boxes.h"
#include "world/sites.h"
#include "world/zone.h"

#include <math.h>
#include <stdlib.h>

/* Along x. Empty if low is above high. */
typedef struct run {
    int32_t low, high;
} run;

static const run NO_RUN = {INT32_MAX - 1, INT32_MIN + 1};

static run run_overlap(run a, run b) {
    return (run){max_i32(a.low, b.low), min_i32(a.high, b.high)};
}

/* From -1 at one side of the box to 1 at the other. */
static double across(int32_t at, int32_t low, int32_t high) {
    return (2.0 * at - low - high) / (1.0 + high - low);
}

static run run_of(const karst_shape *shape, int32_t y, int32_t z) {
    karst_box box = shape->box;
    double v = across(y, box.min.y, box.max.y), w = across(z, box.min.z, box.max.z);
    double left = 1 - w * w - (shape->solid == KARST_SOLID_BALL ? v * v : 0);
    if (fabs(v) > 1 || left < 0)
        return NO_RUN;
    double width = 1.0 + box.max.x - box.min.x;
    double margin = shape->solid == KARST_SOLID_BOX ? 0 : ceil((width * (1 - sqrt(left)) - 1) / 2);
    return (run){box.min.x + (int32_t)margin, box.max.x - (int32_t)margin};
}

/* The part of a run whose neighbours are all in the solid. */
static run inner_run(const karst_shape *shape, run outer, int32_t y, int32_t z) {
    if (shape->shell == KARST_SHELL_NONE)
        return NO_RUN;
    run inner = run_overlap((run){outer.low + 1, outer.high - 1},
                            run_overlap(run_of(shape, y, z - 1), run_of(shape, y, z + 1)));
    if (shape->shell == KARST_SHELL_SIDES)
        return inner;
    return run_overlap(inner, run_overlap(run_of(shape, y - 1, z), run_of(shape, y + 1, z)));
}

static uint32_t row_of(run cells, run within) {
    cells = run_overlap(cells, within);
    return cells.low > cells.high ? 0 : row_between(cells.low, cells.high);
}

static bool run_covers(run outer, run inner) {
    return outer.low <= inner.low && outer.high >= inner.high;
}

/* The rows of a line of chunks along x. */
typedef struct beam {
    run outer[CHUNK_AREA], inner[CHUNK_AREA];
    run hull;        /* no row goes beyond this */
    run full, empty; /* what every outer run covers, and every inner one */
} beam;

static void measure_beam(beam *rows, const karst_shape *shape, karst_pos corner) {
    rows->hull = NO_RUN;
    rows->full = rows->empty = (run){INT32_MIN, INT32_MAX};
    for (int row = 0; row < CHUNK_AREA; row++) {
        int32_t y = corner.y + (row >> CHUNK_SHIFT), z = corner.z + (row & CHUNK_MASK);
        run outer = abs(z) <= KARST_WORLD_RADIUS ? run_of(shape, y, z) : NO_RUN;
        rows->outer[row] = outer;
        rows->inner[row] = outer.low > outer.high ? NO_RUN : inner_run(shape, outer, y, z);
        rows->hull =
            (run){min_i32(rows->hull.low, outer.low), max_i32(rows->hull.high, outer.high)};
        rows->full = run_overlap(rows->full, outer);
        rows->empty = run_overlap(rows->empty, rows->inner[row]);
    }
}

static bool add_beam(const karst_allocator *heap, zone *cells, const karst_shape *shape,
                     karst_chunk_pos pos, karst_error *error) {
    beam rows;
    measure_beam(&rows, shape, chunk_box(pos).min);
    run hull = run_overlap(rows.hull, (run){-KARST_WORLD_RADIUS, KARST_WORLD_RADIUS});
    for (pos.x = hull.low >> CHUNK_SHIFT; pos.x <= hull.high >> CHUNK_SHIFT; pos.x++) {
        run own = run_overlap(hull, (run){chunk_box(pos).min.x, chunk_box(pos).max.x});
        if (run_covers(rows.empty, own))
            continue;
        bool whole = shape->shell == KARST_SHELL_NONE && own.high - own.low == CHUNK_MASK &&
                     run_covers(rows.full, own);
        chunk_mask mask;
        for (int row = 0; !whole && row < CHUNK_AREA; row++)
            mask.rows[row] = row_of(rows.outer[row], own) & ~row_of(rows.inner[row], own);
        if (!zone_add_mask(heap, cells, pos, whole ? &MASK_ALL : &mask, error))
            return false;
    }
    return true;
}

static karst_box within_world(karst_box box) {
    return box_overlap(box, WHOLE_WORLD);
}

bool zone_add_shape(const karst_allocator *heap, zone *cells, karst_shape shape,
                    karst_error *error) {
    karst_box box = within_world(shape.box);
    if (!check_box(box_is_empty(box) ? shape.box : box, error))
        return false;
    box.max.x = box.min.x;
    for (box_part part = first_part(box); !part.ended; next_part(&part, box))
        if (!add_beam(heap, cells, &shape, part.pos, error))
            return false;
    return true;
}

/* The nearest whole number to that share of the way, with halves going up. */
static int32_t part_way(int32_t from, int32_t to, int64_t step, int64_t steps) {
    return from + (int32_t)floor((double)((to - from) * step) / (double)steps + 0.5);
}

static bool add_ball(const karst_allocator *heap, zone *cells, karst_pos centre, int32_t radius,
                     karst_error *error) {
    karst_shape ball = {KARST_SOLID_BALL, .box = box_grown((karst_box){centre, centre}, radius)};
    karst_box box = within_world(ball.box);
    for (box_part part = first_part(box); !part.ended; next_part(&part, box)) {
        chunk_mask mask = MASK_NONE;
        for (karst_pos at = part.box.min; at.y <= part.box.max.y; at.y++)
            for (at.z = part.box.min.z; at.z <= part.box.max.z; at.z++)
                mask.rows[cell_index(at) >> CHUNK_SHIFT] =
                    row_of(run_of(&ball, at.y, at.z), (run){part.box.min.x, part.box.max.x});
        if (!zone_add_mask(heap, cells, part.pos, &mask, error))
            return false;
    }
    return true;
}

bool zone_add_line(const karst_allocator *heap, zone *cells, karst_pos from, karst_pos to,
                   int32_t radius, karst_error *error) {
    if (radius < 0 || radius > KARST_LINE_RADIUS_LIMIT)
        return karst_fail(error, KARST_ERROR_INVALID, "a line's radius must be from 0 to %d",
                          KARST_LINE_RADIUS_LIMIT);
    karst_box box = karst_box_between(from, to);
    if (!check_box(box, error))
        return false;
    karst_pos span = pos_minus(box.max, box.min);
    int32_t steps = max_i32(max_i32(span.x, span.y), max_i32(span.z, 1));
    if (radius > 0 && steps >= KARST_THICK_LINE_LIMIT)
        return karst_fail(error, KARST_ERROR_INVALID,
                          "a line with a radius may be at most %d blocks long",
                          KARST_THICK_LINE_LIMIT);
    for (int32_t step = 0; step <= steps; step++) {
        karst_pos centre = {part_way(from.x, to.x, step, steps),
                            part_way(from.y, to.y, step, steps),
                            part_way(from.z, to.z, step, steps)};
        if (!add_ball(heap, cells, centre, radius, error))
            return false;
    }
    return true;
}
