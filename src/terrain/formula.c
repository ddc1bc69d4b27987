#include "terrain/formula.h"

formula formula_of(const karst_field_def *def) {
    static const formula FORMULAS[KARST_FIELD_OP_COUNT] = {
        [KARST_FIELD_ADD] = {.first = OP_ADD},
        [KARST_FIELD_SUBTRACT] = {.first = OP_SUBTRACT},
        [KARST_FIELD_MULTIPLY] = {.first = OP_MULTIPLY},
        [KARST_FIELD_MIN] = {.first = OP_MIN},
        [KARST_FIELD_MAX] = {.first = OP_MAX},
        [KARST_FIELD_ABS] = {.first = OP_ABS},
        [KARST_FIELD_CLAMP] = {OP_MAX, OP_MIN},
    };
    if (def->op == KARST_FIELD_MULTIPLY && def->a == def->b)
        return (formula){.first = OP_SQUARE};
    return FORMULAS[def->op];
}

static range product(range a, range b) {
    range span = {a.low * b.low, a.low * b.low};
    span = range_with(span, a.low * b.high);
    span = range_with(span, a.high * b.low);
    return range_with(span, a.high * b.high);
}

static range operation_range(operation op, range a, range b) {
    switch (op) {
    case OP_KEEP:
        return a;
    case OP_ABS:
        return range_abs(a);
    case OP_SQUARE:
        return product(range_abs(a), range_abs(a));
    case OP_ADD:
        return range_sum(a, b);
    case OP_SUBTRACT:
        return range_difference(a, b);
    case OP_SUBTRACT_FROM:
        return range_difference(b, a);
    case OP_MULTIPLY:
        return product(a, b);
    case OP_MIN:
        return (range){min_f32(a.low, b.low), min_f32(a.high, b.high)};
    default:
        return (range){max_f32(a.low, b.low), max_f32(a.high, b.high)};
    }
}

range formula_range(formula sum, range a, range b, range c) {
    return operation_range(sum.second, operation_range(sum.first, a, b), c);
}
