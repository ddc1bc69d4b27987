/* A field's operations, on rows. The output may be one of the inputs. For kernels only. */
#pragma once

#include "terrain/lanes.h"
#include "terrain/rows.h"
#include "terrain/spline.h"

static inline f32v row_load(row_source source, size_t row, int x) {
    return f32v_load(source.first + row * source.stride + x);
}

static inline range rows_measure(row_source source, row_set rows) {
    lane_ranges spans = lane_ranges_empty();
    EACH_ROW (row, rows) {
        lane_ranges within = {row_load(source, row, 0), row_load(source, row, 0)};
        for (int x = LANES_32; x < ROW_WIDTH; x += LANES_32)
            within = lane_ranges_with(within, row_load(source, row, x));
        spans = (lane_ranges){f32v_min(spans.low, within.low), f32v_max(spans.high, within.high)};
    }
    return lane_ranges_joined(spans);
}

SPECIALISED f32v arithmetic(karst_field_op op, f32v a, f32v b, f32v c) {
    switch (op) {
    case KARST_FIELD_ADD:
        return a + b;
    case KARST_FIELD_SUBTRACT:
        return a - b;
    case KARST_FIELD_MULTIPLY:
        return a * b;
    case KARST_FIELD_MIN:
        return f32v_min(a, b);
    case KARST_FIELD_MAX:
        return f32v_max(a, b);
    case KARST_FIELD_ABS:
        return f32v_abs(a);
    default:
        return f32v_min(f32v_max(a, b), c);
    }
}

SPECIALISED void rows_combine(karst_field_op op, const row_source in[3], row_set rows, float *out) {
    row_source a = in[0], b = in[1], c = in[2];
    EACH_ROW (row, rows)
        for (int x = 0; x < ROW_WIDTH; x += LANES_32)
            f32v_store(
                out + row * ROW_WIDTH + x,
                arithmetic(op, row_load(a, row, x), row_load(b, row, x), row_load(c, row, x)));
}

static inline void rows_arithmetic(karst_field_op op, const row_source in[3], row_set rows,
                                   float *out) {
    if (op == KARST_FIELD_ADD)
        rows_combine(KARST_FIELD_ADD, in, rows, out);
    else if (op == KARST_FIELD_SUBTRACT)
        rows_combine(KARST_FIELD_SUBTRACT, in, rows, out);
    else if (op == KARST_FIELD_MULTIPLY)
        rows_combine(KARST_FIELD_MULTIPLY, in, rows, out);
    else if (op == KARST_FIELD_MIN)
        rows_combine(KARST_FIELD_MIN, in, rows, out);
    else if (op == KARST_FIELD_MAX)
        rows_combine(KARST_FIELD_MAX, in, rows, out);
    else if (op == KARST_FIELD_ABS)
        rows_combine(KARST_FIELD_ABS, in, rows, out);
    else
        rows_combine(KARST_FIELD_CLAMP, in, rows, out);
}

static inline f32v piece_at(spline_piece piece, f32v in) {
    f32v t = f32v_min(f32v_max((in - piece.start) * piece.scale, f32v_all(0)), f32v_all(1));
    return ((piece.c3 * t + piece.c2) * t + piece.c1) * t + piece.c0;
}

/* Smooth fields meet only a piece or two in one place, so only those are tried. */
static inline void rows_spline(const spline *curve, row_source source, row_set rows, float *out) {
    range reach = rows_measure(source, rows);
    const spline_piece *first = &curve->pieces[spline_piece_at(curve, reach.low)];
    const spline_piece *last = &curve->pieces[spline_piece_at(curve, reach.high)];
    EACH_ROW (row, rows) {
        f32v values[ROW_WIDTH / LANES_32];
        for (int x = 0; x < ROW_WIDTH; x += LANES_32)
            values[x / LANES_32] = piece_at(*first, row_load(source, row, x));
        for (const spline_piece *piece = first + 1; piece <= last; piece++)
            for (int x = 0; x < ROW_WIDTH; x += LANES_32) {
                f32v in = row_load(source, row, x), *value = &values[x / LANES_32];
                *value = f32v_choose(in >= piece->start, piece_at(*piece, in), *value);
            }
        for (int x = 0; x < ROW_WIDTH; x += LANES_32)
            f32v_store(out + row * ROW_WIDTH + x, values[x / LANES_32]);
    }
}

/* Clears the bits of masks[row * CHUNK_SIZE] where the value is not under the limit. */
static inline void rows_keep_less(row_source value, bool magnitude, row_source limit, row_set rows,
                                  uint32_t *masks) {
    int32_t kept_bits = magnitude ? INT32_MAX : -1;
    EACH_ROW (row, rows) {
        uint32_t less = 0;
        for (int x = 0; x < ROW_WIDTH; x += LANES_32) {
            f32v lanes = (f32v)((i32v)row_load(value, row, x) & kept_bits);
            less |= i32v_signs(lanes < row_load(limit, row, x)) << x;
        }
        masks[row * CHUNK_SIZE] &= less;
    }
}
