#include "terrain/range.h"

static range product(range a, range b) {
    range span = {a.low * b.low, a.low * b.low};
    span = range_with(span, a.low * b.high);
    span = range_with(span, a.high * b.low);
    return range_with(span, a.high * b.high);
}

static range least(range a, range b) {
    return (range){min_f32(a.low, b.low), min_f32(a.high, b.high)};
}

static range greatest(range a, range b) {
    return (range){max_f32(a.low, b.low), max_f32(a.high, b.high)};
}

range range_of_arithmetic(karst_field_op op, range a, range b, range c) {
    switch (op) {
    case KARST_FIELD_ADD:
        return range_sum(a, b);
    case KARST_FIELD_SUBTRACT:
        return range_difference(a, b);
    case KARST_FIELD_MULTIPLY:
        return product(a, b);
    case KARST_FIELD_MIN:
        return least(a, b);
    case KARST_FIELD_MAX:
        return greatest(a, b);
    case KARST_FIELD_ABS:
        return range_abs(a);
    default:
        return least(greatest(a, b), c);
    }
}
