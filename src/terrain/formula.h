/* Arithmetic on fields, two operations at a time: a pass over rows costs more than a sum does. */
#pragma once

#include "karst/recipe.h"
#include "terrain/range.h"

/* Of a and b. The first three ignore b. */
typedef enum operation {
    OP_KEEP,
    OP_ABS,
    OP_SQUARE,
    OP_ADD,
    OP_SUBTRACT,
    OP_SUBTRACT_FROM, /* b - a */
    OP_MULTIPLY,
    OP_MIN,
    OP_MAX,
} operation;

/* second(first(a, b), c), rounded after each. */
typedef struct formula {
    operation first, second;
} formula;

/* Both are OP_KEEP for a field that is not arithmetic. */
formula formula_of(const karst_field_def *def);
range formula_range(formula sum, range a, range b, range c);
