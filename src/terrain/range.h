/* Interval arithmetic. Rounding keeps order, so the ends of a range, put through the same float
 * operations as the values, need no padding. */
#pragma once

#include "common/numbers.h"

#include <math.h>
#include <stdbool.h>

typedef struct range {
    float low, high;
} range;

static inline range range_with(range span, float value) {
    return (range){min_f32(span.low, value), max_f32(span.high, value)};
}

static inline range range_around(range a, range b) {
    return (range){min_f32(a.low, b.low), max_f32(a.high, b.high)};
}

/* The ranges must overlap. */
static inline range range_within(range a, range b) {
    return (range){max_f32(a.low, b.low), min_f32(a.high, b.high)};
}

static inline range range_padded(range span, float pad) {
    return (range){span.low - pad, span.high + pad};
}

static inline range range_sum(range a, range b) {
    return (range){a.low + b.low, a.high + b.high};
}

static inline range range_difference(range a, range b) {
    return (range){a.low - b.high, a.high - b.low};
}

static inline range range_abs(range span) {
    return (range){max_f32(max_f32(span.low, -span.high), 0), max_f32(-span.low, span.high)};
}

/* Of the slope of a field that stays within `span`. */
static inline range range_slope(range span) {
    float rise = span.high - span.low;
    return (range){0, sqrtf(rise * rise + rise * rise) / 2};
}

static inline bool range_is_point(range span) {
    return span.low == span.high;
}
