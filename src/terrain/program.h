/* A recipe's fields as flat lists of steps, and the questions that the stages ask of them. */
#pragma once

#include "base/memory.h"
#include "terrain/formula.h"
#include "terrain/image.h"
#include "terrain/recipe.h"
#include "terrain/rows.h"
#include "terrain/spline.h"

/* Where a field's values are kept while they are needed. */
typedef enum storage { IN_CONSTANT, IN_PLANE, IN_TILE, STORAGE_COUNT } storage;

typedef struct operand {
    storage kept;
    uint16_t slot;
    karst_field field;
} operand;

typedef struct step {
    karst_field_op op;
    formula sum;          /* if it is arithmetic */
    uint16_t table_index; /* of its noise or its spline */
    operand out, in[3];   /* inputs that it lacks are the constant 0 */
} step;

typedef struct step_span {
    uint32_t first, end;
} step_span;

/* A shared field would otherwise double the tests at every level. */
enum { SPLIT_DEPTH_LIMIT = 3 };

typedef enum test_kind { TEST_LESS, TEST_EITHER, TEST_BOTH } test_kind;

/* Whether a field is negative. A minimum or a maximum is asked of each side in turn, so that the
 * second is sampled only where the first left the answer open. */
typedef struct test {
    test_kind kind;
    uint32_t sides[2]; /* tests, for TEST_EITHER and TEST_BOTH */
    /* For TEST_LESS: whether `value`, or its magnitude, is under `limit`. */
    operand value, limit;
    bool magnitude;
    step_span per_chunk; /* the steps that depend on y alone */
    step_span per_tile;  /* and the rest, which come straight after */
} test;

#define TEST_NONE UINT32_MAX

/* A field by itself, for probes. One that has only one value is a constant. */
typedef struct node {
    karst_field_op op;
    formula sum;
    uint16_t table_index;
    karst_field in[3];
    karst_field gate; /* a factor that is likely to be 0, which makes the other needless */
    bool uses_y, uses_slope;
} node;

typedef struct program_noise {
    karst_noise_def def;
    int dimensions;
    bool lasting; /* its first octave */
} program_noise;

typedef struct program {
    LIST(step) steps;
    LIST(test) tests;
    LIST(program_noise) noises;
    LIST(spline) splines;
    image picture;
    step_span per_column;      /* the steps that make planes */
    LIST(operand) read_planes; /* those that the tests read */
    size_t field_count;        /* with field 0, which is the constant 0 */
    uint16_t slot_counts[STORAGE_COUNT];
    node nodes[KARST_FIELD_LIMIT + 1];
    range ranges[KARST_FIELD_LIMIT + 1]; /* over the whole world */
    const karst_allocator *heap;
} program;

/* Fills a zeroed program, which takes over the samples. *tests[i] asks about fields[i], and is
 * TEST_NONE where that is 0. False when memory runs out; the program must be cleared either way. */
bool program_compile(program *code, recipe_room *source, const karst_field *fields,
                     uint32_t *const *tests, size_t count);
void program_clear(program *code);
