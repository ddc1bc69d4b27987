#include "terrain/program.h"

#include "base/memory.h"

#include <string.h>

typedef enum dependence { ON_NOTHING, ON_XZ, ON_Y, ON_XYZ } dependence;

typedef struct field_plan {
    dependence depends;
    uint64_t noises;      /* a bit for each 3D noise under it; some may share one */
    uint16_t table_index; /* as in a step */
    operand place;
    struct field_use {
        uint16_t reads; /* by steps that are still to be laid out */
        bool pinned;    /* read after its own list of steps has run */
        bool absorbed;  /* worked out within the step of its only reader */
        karst_field absorbs;
    } use;
} field_plan;

typedef struct compiler {
    program *code;
    const karst_recipe *recipe;
    field_plan plans[KARST_FIELD_LIMIT + 1];
    bool slot_taken[KARST_FIELD_LIMIT];
} compiler;

static const karst_field_def *def_of(const compiler *c, karst_field field) {
    return &c->recipe->fields[field - 1];
}

static bool plan_table_entry(compiler *c, const karst_field_def *def, field_plan *plan) {
    program *code = c->code;
    if (def->op == KARST_FIELD_SPLINE) {
        plan->table_index = (uint16_t)code->splines.count;
        if (!LIST_RESERVE(code->heap, code->splines, 1))
            return false;
        spline_fit(&code->splines.items[code->splines.count++], def->points, def->point_count);
        return true;
    }
    int dimensions = field_noise_dimensions(def->op);
    if (dimensions == 3)
        plan->noises = (uint64_t)1 << code->noises.count % 64;
    plan->table_index = (uint16_t)code->noises.count;
    return !dimensions ||
           LIST_PUSH(code->heap, code->noises,
                     (program_noise){def->noise, dimensions, recipe_noise_lasts(c->recipe, def)});
}

/* A weight runs from 0, give or take the rounding of a spline. */
static bool is_weight(const compiler *c, karst_field field) {
    range span = c->code->ranges[field];
    return !range_is_point(span) && fabsf(span.low) <= span.high / 1024;
}

static void add_node(compiler *c, karst_field field) {
    const karst_field_def *def = def_of(c, field);
    node *made = &c->code->nodes[field];
    *made = (node){def->op, formula_of(def), c->plans[field].table_index,
                   .uses_y = c->plans[field].depends & ON_Y};
    made->uses_slope = def->op == KARST_FIELD_SLOPE;
    for (int i = 0; i < field_input_count(def->op); i++) {
        made->in[i] = field_input(def, i);
        made->uses_slope |= c->code->nodes[made->in[i]].uses_slope;
    }
    for (int i = 0; def->op == KARST_FIELD_MULTIPLY && def->a != def->b && i < 2; i++)
        if (!made->gate && is_weight(c, made->in[i]) && c->plans[made->in[i]].depends == ON_XZ)
            made->gate = made->in[i];
}

static bool plan_field(compiler *c, karst_field field) {
    field_plan *plan = &c->plans[field];
    plan->place = (operand){IN_CONSTANT, 0, field};
    if (range_is_point(c->code->ranges[field]))
        return true;
    const karst_field_def *def = def_of(c, field);
    for (int i = 0; i < field_input_count(def->op); i++) {
        plan->depends |= c->plans[field_input(def, i)].depends;
        plan->noises |= c->plans[field_input(def, i)].noises;
    }
    if (plan->depends == ON_NOTHING)
        plan->depends = def->op == KARST_FIELD_Y        ? ON_Y
                        : def->op == KARST_FIELD_NOISE3 ? ON_XYZ
                                                        : ON_XZ;
    if (!plan_table_entry(c, def, plan))
        return false;
    add_node(c, field);
    return true;
}

/* The operation of a field that is worked out in tiles. The others are there to be read whole. */
static karst_field_op tile_op(const compiler *c, karst_field field) {
    return c->plans[field].depends & ON_Y ? def_of(c, field)->op : KARST_FIELD_CONSTANT;
}

/* Not if both sides would then sample the same noise. */
static bool worth_splitting(const compiler *c, karst_field value, karst_field limit) {
    if (tile_op(c, value) != KARST_FIELD_MIN && tile_op(c, value) != KARST_FIELD_MAX)
        return false;
    const karst_field_def *def = def_of(c, value);
    return !(c->plans[def->a].noises & c->plans[def->b].noises) && !c->plans[limit].noises;
}

/* Adds a test of value < limit, after those of its sides. Only the fields of its operands are set.
 * A difference of floats is negative exactly when the first is the lesser. */
static bool add_test(compiler *c, karst_field value, karst_field limit, int depth,
                     uint32_t *index) {
    if (!limit && tile_op(c, value) == KARST_FIELD_SUBTRACT)
        return add_test(c, def_of(c, value)->a, def_of(c, value)->b, depth, index);
    test made = {.kind = TEST_LESS};
    if (depth < SPLIT_DEPTH_LIMIT && worth_splitting(c, value, limit)) {
        const karst_field_def *def = def_of(c, value);
        made.kind = def->op == KARST_FIELD_MIN ? TEST_EITHER : TEST_BOTH;
        if (!add_test(c, def->a, limit, depth + 1, &made.sides[0]) ||
            !add_test(c, def->b, limit, depth + 1, &made.sides[1]))
            return false;
    } else {
        made.magnitude = tile_op(c, value) == KARST_FIELD_ABS;
        made.value.field = made.magnitude ? def_of(c, value)->a : value;
        made.limit.field = limit;
    }
    *index = (uint32_t)c->code->tests.count;
    return LIST_PUSH(c->code->heap, c->code->tests, made);
}

static bool is_needed(const field_plan *plan) {
    return plan->use.reads || plan->use.pinned;
}

static void forget_needs(compiler *c) {
    for (size_t field = 0; field <= c->recipe->field_count; field++)
        c->plans[field].use = (struct field_use){0};
    memset(c->slot_taken, 0, sizeof c->slot_taken);
}

static void need_operands(compiler *c, const test *asked) {
    c->plans[asked->value.field].use.pinned = true;
    c->plans[asked->limit.field].use.pinned = true;
}

static void need_inputs(compiler *c) {
    for (karst_field field = (karst_field)c->recipe->field_count; field > 0; field--) {
        const field_plan *plan = &c->plans[field];
        if (!is_needed(plan) || plan->depends == ON_NOTHING)
            continue;
        for (int i = 0; i < field_input_count(def_of(c, field)->op); i++) {
            field_plan *input = &c->plans[field_input(def_of(c, field), i)];
            input->use.reads++;
            input->use.pinned |= input->depends != plan->depends;
        }
    }
}

static bool is_one_operation(const compiler *c, karst_field field) {
    formula sum = formula_of(def_of(c, field));
    return sum.first != OP_KEEP && sum.second == OP_KEEP && !c->plans[field].use.absorbs;
}

static void absorb_an_input(compiler *c, karst_field field) {
    const karst_field_def *def = def_of(c, field);
    int own_reads = formula_of(def).first == OP_SQUARE ? 2 : 1;
    for (int i = 0; i < field_input_count(def->op) && is_one_operation(c, field); i++) {
        karst_field input = field_input(def, i);
        struct field_use *use = &c->plans[input].use;
        if (!use->pinned && use->reads == own_reads && is_one_operation(c, input)) {
            use->absorbed = true;
            c->plans[field].use.absorbs = input;
        }
    }
}

/* Slots are used again as soon as they can be, in place too, to stay in the nearest cache. */
static operand read_operand(compiler *c, karst_field field) {
    field_plan *plan = &c->plans[field];
    if (!plan->use.pinned && --plan->use.reads == 0)
        c->slot_taken[plan->place.slot] = false;
    return plan->place;
}

static operand write_operand(compiler *c, karst_field field, storage kept) {
    uint16_t slot = 0;
    while (c->slot_taken[slot])
        slot++;
    c->slot_taken[slot] = true;
    if (slot == c->code->slot_counts[kept])
        c->code->slot_counts[kept]++;
    return c->plans[field].place = (operand){kept, slot, field};
}

static bool add_step(compiler *c, karst_field field, storage kept) {
    karst_field inner = c->plans[field].use.absorbs;
    const karst_field_def *def = def_of(c, field), *first = inner ? def_of(c, inner) : def;
    step made = {def->op, formula_of(first), .table_index = c->plans[field].table_index};
    for (int i = 0; i < field_input_count(first->op); i++)
        made.in[i] = read_operand(c, field_input(first, i));
    if (inner) {
        made.sum.second = formula_of(def).first;
        if (made.sum.second == OP_SUBTRACT && inner == def->b)
            made.sum.second = OP_SUBTRACT_FROM;
        if (made.sum.second >= OP_ADD)
            made.in[2] = read_operand(c, inner == def->a ? def->b : def->a);
    }
    made.out = write_operand(c, field, kept);
    return LIST_PUSH(c->code->heap, c->code->steps, made);
}

static bool add_steps(compiler *c, dependence depends, step_span *span) {
    span->first = (uint32_t)c->code->steps.count;
    for (karst_field field = 1; field <= c->recipe->field_count; field++)
        if (is_needed(&c->plans[field]) && c->plans[field].depends == depends)
            absorb_an_input(c, field);
    for (karst_field field = 1; field <= c->recipe->field_count; field++) {
        const field_plan *plan = &c->plans[field];
        if (is_needed(plan) && plan->depends == depends && !plan->use.absorbed &&
            !add_step(c, field, depends == ON_XZ ? IN_PLANE : IN_TILE))
            return false;
    }
    span->end = (uint32_t)c->code->steps.count;
    return true;
}

static bool lay_out_planes(compiler *c) {
    program *code = c->code;
    for (size_t i = 0; i < code->tests.count; i++)
        need_operands(c, &code->tests.items[i]);
    need_inputs(c);
    if (!add_steps(c, ON_XZ, &code->per_column))
        return false;
    for (size_t field = 1; field <= c->recipe->field_count; field++)
        if (c->plans[field].depends == ON_XZ && c->plans[field].use.pinned &&
            !LIST_PUSH(code->heap, code->read_planes, c->plans[field].place))
            return false;
    return true;
}

static bool lay_out_test(compiler *c, test *asked) {
    forget_needs(c);
    need_operands(c, asked);
    need_inputs(c);
    if (!add_steps(c, ON_Y, &asked->per_chunk) || !add_steps(c, ON_XYZ, &asked->per_tile))
        return false;
    asked->value = c->plans[asked->value.field].place;
    asked->limit = c->plans[asked->limit.field].place;
    return true;
}

static bool compile(compiler *c, const karst_field *fields, uint32_t *const *tests, size_t count) {
    for (karst_field field = 0; field <= c->recipe->field_count; field++)
        if (!plan_field(c, field))
            return false;
    for (size_t i = 0; i < count; i++) {
        *tests[i] = TEST_NONE;
        if (fields[i] && !add_test(c, fields[i], 0, 0, tests[i]))
            return false;
    }
    if (!lay_out_planes(c))
        return false;
    for (size_t i = 0; i < c->code->tests.count; i++)
        if (!lay_out_test(c, &c->code->tests.items[i]))
            return false;
    return true;
}

bool program_compile(program *code, recipe_room *source, const karst_field *fields,
                     uint32_t *const *tests, size_t count) {
    uint16_t *samples = source->samples;
    source->samples = NULL;
    if (samples && !image_prepare(code->heap, &code->picture, &source->recipe.image, samples))
        return false;
    compiler *c = heap_zeroed(code->heap, 1, sizeof *c);
    if (!c)
        return false;
    c->code = code;
    c->recipe = &source->recipe;
    code->field_count = source->recipe.field_count + 1;
    memcpy(code->ranges, source->ranges, sizeof code->ranges);
    bool compiled = compile(c, fields, tests, count);
    karst_free(c);
    return compiled;
}

void program_clear(program *code) {
    image_clear(&code->picture);
    karst_free(code->steps.items);
    karst_free(code->tests.items);
    karst_free(code->noises.items);
    karst_free(code->splines.items);
    karst_free(code->read_planes.items);
}
