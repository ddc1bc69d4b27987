/* A field's operations, on rows. The output may be one of the inputs. For kernels only. */
#pragma once

#include "terrain/formula.h"
#include "terrain/lanes.h"
#include "terrain/rows.h"
#include "terrain/spline.h"

enum { ROW_VECTORS = ROW_WIDTH / LANES_32 };

static inline f32v row_vector(row_source source, int v) {
    return f32v_load(source.first + v * LANES_32);
}

static inline void row_store(float *row, const f32v values[ROW_VECTORS]) {
    for (int v = 0; v < ROW_VECTORS; v++)
        f32v_store(row + v * LANES_32, values[v]);
}

static inline lane_ranges rows_measure(row_source source, size_t count) {
    lane_ranges spans = lane_ranges_empty();
    for (; count--; source.first += source.stride) {
        lane_ranges within = {row_vector(source, 0), row_vector(source, 0)};
        for (int v = 1; v < ROW_VECTORS; v++)
            within = lane_ranges_with(within, row_vector(source, v));
        spans = (lane_ranges){f32v_min(spans.low, within.low), f32v_max(spans.high, within.high)};
    }
    return spans;
}

SPECIALISED f32v operate(operation op, f32v a, f32v b) {
    switch (op) {
    case OP_KEEP:
        return a;
    case OP_ABS:
        return f32v_abs(a);
    case OP_SQUARE:
        return a * a;
    case OP_ADD:
        return a + b;
    case OP_SUBTRACT:
        return a - b;
    case OP_SUBTRACT_FROM:
        return b - a;
    case OP_MULTIPLY:
        return a * b;
    case OP_MIN:
        return f32v_min(a, b);
    default:
        return f32v_max(a, b);
    }
}

SPECIALISED void rows_operate(operation first, operation second, const row_source in[3],
                              size_t count, float *out) {
    row_source a = in[0], b = in[1], c = in[2];
    for (; count--;
         a.first += a.stride, b.first += b.stride, c.first += c.stride, out += ROW_WIDTH) {
        f32v values[ROW_VECTORS];
        for (int v = 0; v < ROW_VECTORS; v++)
            values[v] = operate(second, operate(first, row_vector(a, v), row_vector(b, v)),
                                row_vector(c, v));
        row_store(out, values);
    }
}

/* These two give each pair of operations a loop of its own. */
SPECIALISED void rows_operate_after(operation first, operation second, const row_source in[3],
                                    size_t count, float *out) {
#pragma GCC unroll 16
    for (operation op = OP_KEEP; op <= OP_MAX; op++)
        if (op == second)
            rows_operate(first, op, in, count, out);
}

static inline void rows_formula(formula sum, const row_source in[3], size_t count, float *out) {
#pragma GCC unroll 16
    for (operation op = OP_ABS; op <= OP_MAX; op++)
        if (op == sum.first)
            rows_operate_after(op, sum.second, in, count, out);
}

static inline f32v piece_at(spline_piece piece, f32v in) {
    f32v t = f32v_min(f32v_max((in - piece.start) * piece.scale, f32v_all(0)), f32v_all(1));
    return ((piece.c3 * t + piece.c2) * t + piece.c1) * t + piece.c0;
}

static inline bool piece_is_level(const spline_piece *piece) {
    return piece->c1 == 0 && piece->c2 == 0 && piece->c3 == 0;
}

/* Smooth fields meet only a piece or two in one place, so only those are tried. */
static inline void rows_spline_within(const spline *curve, row_source source, lane_ranges reach,
                                      size_t count, float *out) {
    const spline_piece *first = curve->pieces, *end = curve->pieces + curve->count;
    while (first + 1 < end && !i32v_signs(reach.low < first[1].start))
        first++;
    const spline_piece *last = first;
    while (last + 1 < end && i32v_signs(reach.high >= last[1].start))
        last++;
    /* A ramp ends in a level piece, which needs no arithmetic. */
    const spline_piece *level = last > first && piece_is_level(last) ? last-- : NULL;
    for (; count--; source.first += source.stride, out += ROW_WIDTH) {
        f32v values[ROW_VECTORS];
        for (int v = 0; v < ROW_VECTORS; v++)
            values[v] = piece_at(*first, row_vector(source, v));
        for (const spline_piece *piece = first + 1; piece <= last; piece++)
            for (int v = 0; v < ROW_VECTORS; v++) {
                f32v in = row_vector(source, v);
                values[v] = f32v_choose(in >= piece->start, piece_at(*piece, in), values[v]);
            }
        for (int v = 0; level && v < ROW_VECTORS; v++)
            values[v] =
                f32v_choose(row_vector(source, v) >= level->start, f32v_all(level->c0), values[v]);
        row_store(out, values);
    }
}

static inline void rows_spline(const spline *curve, row_source source, size_t count, float *out) {
    rows_spline_within(curve, source, rows_measure(source, count), count, out);
}

/* Clears the bits of masks[row * mask_stride] where the value is not under the limit. */
static inline void rows_keep_less(row_source value, bool magnitude, row_source limit, size_t count,
                                  uint32_t *masks, size_t mask_stride) {
    int32_t kept_bits = magnitude ? INT32_MAX : -1;
    for (; count--;
         value.first += value.stride, limit.first += limit.stride, masks += mask_stride) {
        uint32_t less = 0;
        for (int v = 0; v < ROW_VECTORS; v++) {
            f32v lanes = (f32v)((i32v)row_vector(value, v) & kept_bits);
            less |= i32v_signs(lanes < row_vector(limit, v)) << v * LANES_32;
        }
        *masks &= less;
    }
}

/* From the rises along x and z, each over two cells of a level. */
static inline f32v slope_of(f32v x, f32v z, int32_t level) {
    return f32v_sqrt(x * x + z * z) * (1 / (float)(2 << level));
}

/* As formula_range() and spline_range(), for each lane. */
static inline lane_ranges lanes_operation_range(operation op, lane_ranges a, lane_ranges b) {
    if (op == OP_ABS || op == OP_SQUARE) {
        a = (lane_ranges){f32v_max(f32v_max(a.low, -a.high), f32v_all(0)),
                          f32v_max(-a.low, a.high)};
        return (lane_ranges){operate(op, a.low, a.low), operate(op, a.high, a.high)};
    }
    if (op == OP_SUBTRACT)
        return (lane_ranges){a.low - b.high, a.high - b.low};
    if (op == OP_SUBTRACT_FROM)
        return (lane_ranges){b.low - a.high, b.high - a.low};
    if (op != OP_MULTIPLY)
        return (lane_ranges){operate(op, a.low, b.low), operate(op, a.high, b.high)};
    lane_ranges span =
        lane_ranges_with((lane_ranges){a.low * b.low, a.low * b.low}, a.low * b.high);
    return lane_ranges_with(lane_ranges_with(span, a.high * b.low), a.high * b.high);
}

static inline lane_ranges lanes_formula_range(formula sum, lane_ranges a, lane_ranges b,
                                              lane_ranges c) {
    return lanes_operation_range(sum.second, lanes_operation_range(sum.first, a, b), c);
}

static inline lane_ranges lanes_spline_range(const spline *curve, lane_ranges in) {
    const spline_piece *piece = curve->pieces;
    f32v first = piece_at(*piece, in.low), last = piece_at(*piece, in.high);
    lane_ranges knots = lane_ranges_empty();
    i32v uneven = {0};
    for (; piece < curve->pieces + curve->count && i32v_signs(in.high >= piece->start); piece++) {
        i32v reached = in.high > piece->start, within = reached & (in.low < piece->start);
        first = f32v_choose(in.low >= piece->start, piece_at(*piece, in.low), first);
        last = f32v_choose(in.high >= piece->start, piece_at(*piece, in.high), last);
        knots = (lane_ranges){
            f32v_choose(within, f32v_min(knots.low, f32v_all(piece->c0)), knots.low),
            f32v_choose(within, f32v_max(knots.high, f32v_all(piece->c0)), knots.high)};
        if (piece + 1 < curve->pieces + curve->count && piece->c0 != piece[1].c0)
            uneven |= reached & (in.low < piece[1].start);
    }
    lane_ranges out = lane_ranges_with(lane_ranges_with(knots, first), last);
    return (lane_ranges){f32v_choose(uneven, out.low - curve->rounding, first),
                         f32v_choose(uneven, out.high + curve->rounding, first)};
}
