#include "terrain/probe.h"

#include "terrain/row_math.h"

#include <string.h>

/* Where bounds leave the answer open, this many layers are sampled before they are tried again. */
enum { SAMPLED_LAYERS = 16 };

static void fill(probe *points, karst_field field, float *out);

static inline const float *values(probe *points, karst_field field) {
    const node *what = &points->fields->code->nodes[field];
    probe_row *row = &points->rows[field];
    uint64_t changed = what->op == KARST_FIELD_CONSTANT ? 1
                       : what->uses_y                   ? points->now
                                                        : points->placed;
    if (row->valued < changed) {
        fill(points, field, row->values);
        row->valued = points->now;
    }
    return row->values;
}

static point_set points_below_zero(const float *row, bool magnitude) {
    point_set found = 0;
    for (int i = 0; i < PROBE_LIMIT; i += LANES_32) {
        f32v value = f32v_load(row + i);
        found |= i32v_signs((magnitude ? -f32v_abs(value) : value) < 0) << i;
    }
    return found;
}

static point_set sampled_negative(probe *points, karst_field field) {
    return points->live ? points->live & points_below_zero(values(points, field), false) : 0;
}

/* Takes the lowest few out of `left`. The aside probe has four points round each. */
static void fill_some_slopes(const probe *points, karst_field field, point_set *left, float *out) {
    enum { QUARTER = PROBE_LIMIT / 4 };
    probe *aside = points->aside;
    size_t taken[QUARTER], count = 0;
    karst_pos cells[PROBE_LIMIT] = {{0}};
    for (; *left && count < QUARTER; *left &= *left - 1, count++) {
        size_t i = taken[count] = (size_t)__builtin_ctz(*left);
        for (int32_t side = 0; side < 2; side++) {
            cells[count * 4 + (size_t)side] =
                (karst_pos){points->x[i] + side * 2 - 1, 0, points->z[i]};
            cells[count * 4 + 2 + (size_t)side] =
                (karst_pos){points->x[i], 0, points->z[i] + side * 2 - 1};
        }
    }
    probe_place(aside, cells, count * 4);
    const float *sides = values(aside, field);
    for (size_t k = 0; k < count; k++, sides += 4)
        out[taken[k]] =
            slope_of(f32v_all(sides[1] - sides[0]), f32v_all(sides[3] - sides[2]), 0)[0];
}

/* Not inlined, since its frame would slow the making of every other field. */
__attribute__((noinline)) static void fill_slopes(const probe *points, karst_field field,
                                                  float *out) {
    memset(out, 0, sizeof(float[PROBE_LIMIT]));
    for (point_set left = points->live; left;)
        fill_some_slopes(points, field, &left, out);
}

static bool is_gated(probe *points, const node *what) {
    return what->gate && !(points->live & points_below_zero(values(points, what->gate), true));
}

static void fill_derived(probe *points, const node *what, float *out) {
    if (is_gated(points, what)) {
        memset(out, 0, sizeof(float[PROBE_LIMIT]));
        return;
    }
    row_source in[3];
    for (int i = 0; i < 3; i++)
        in[i] = (row_source){values(points, what->in[i]), 0};
    if (what->op == KARST_FIELD_SPLINE)
        rows_spline(&points->fields->code->splines.items[what->table_index], in[0], 1, out);
    else
        rows_formula(what->sum, in, 1, out);
}

static void fill(probe *points, karst_field field, float *out) {
    const program *code = points->fields->code;
    const node *what = &code->nodes[field];
    const int32_t *const axes[] = {points->x, points->y, points->z};
    if (what->op == KARST_FIELD_CONSTANT)
        for (int i = 0; i < PROBE_LIMIT; i++)
            out[i] = code->ranges[field].low;
    else if (what->op <= KARST_FIELD_Z)
        for (int i = 0; i < PROBE_LIMIT; i++)
            out[i] = (float)axes[what->op - KARST_FIELD_X][i];
    else if (field_noise_dimensions(what->op))
        KERNEL(noise_kernels)
            .points(points->fields->noises[what->table_index].noise, axes, points->live, out);
    else if (what->op == KARST_FIELD_IMAGE)
        for (int i = 0; i < PROBE_LIMIT; i++)
            out[i] = image_at(&code->picture, points->x[i], points->z[i]);
    else if (what->op == KARST_FIELD_SLOPE)
        fill_slopes(points, what->in[0], out);
    else
        fill_derived(points, what, out);
}

typedef struct row_bounds {
    const float *low, *high;
} row_bounds;

static lane_ranges lanes_of(row_bounds row, int i) {
    return (lane_ranges){f32v_load(row.low + i), f32v_load(row.high + i)};
}

/* What bounds are to cover, besides any 3D noise. */
typedef struct doubt {
    int32_t layers; /* from each point down */
    bool slopes;    /* whatever they are */
} doubt;

static row_bounds bounds(probe *points, karst_field field, doubt over);

static void fill_bounds(probe *points, karst_field field, doubt over, probe_row *row) {
    const program *code = points->fields->code;
    const node *what = &code->nodes[field];
    bool gated = is_gated(points, what);
    bool derived = !gated && what->op != KARST_FIELD_SLOPE && field_input_count(what->op) > 0;
    range fixed = gated ? (range){0, 0} : code->ranges[field];
    row_bounds in[3];
    for (int i = 0; i < 3; i++)
        in[i] = bounds(points, derived ? what->in[i] : 0, over);
    for (int i = 0; i < PROBE_LIMIT; i += LANES_32) {
        f32v y = f32v_of(i32v_load(points->y + i));
        lane_ranges span = {f32v_all(fixed.low), f32v_all(fixed.high)};
        if (what->op == KARST_FIELD_Y)
            span = (lane_ranges){f32v_max(y - (float)(over.layers - 1), f32v_all(0)), y};
        else if (what->op == KARST_FIELD_SPLINE)
            span = lanes_spline_range(&code->splines.items[what->table_index], lanes_of(in[0], i));
        else if (derived)
            span = lanes_formula_range(what->sum, lanes_of(in[0], i), lanes_of(in[1], i),
                                       lanes_of(in[2], i));
        f32v_store(row->low + i, span.low);
        f32v_store(row->high + i, span.high);
    }
}

/* They are kept for the moment, so the doubt may change only with that. */
static row_bounds bounds(probe *points, karst_field field, doubt over) {
    const node *what = &points->fields->code->nodes[field];
    probe_row *row = &points->rows[field];
    if (!what->uses_y && !(over.slopes && what->uses_slope))
        return (row_bounds){values(points, field), row->values};
    if (row->bounded != points->now)
        fill_bounds(points, field, over, row);
    row->bounded = points->now;
    return (row_bounds){row->low, row->high};
}

/* A slope costs four more points, and the answer seldom hangs on it. */
static point_set negative(probe *points, karst_field field) {
    if (points->live && points->fields->code->nodes[field].uses_slope) {
        row_bounds span = bounds(points, field, (doubt){1, .slopes = true});
        point_set surely = points->live & points_below_zero(span.high, false);
        if (surely == (points->live & points_below_zero(span.low, false)))
            return surely;
    }
    return sampled_negative(points, field);
}

/* Those that pass `floor` are live no longer. */
static void lower(probe *points, point_set moved, int32_t fall, int32_t floor) {
    EACH_ROW (i, moved & points->live) {
        points->y[i] = max_i32(points->y[i] - fall, floor - 1);
        points->live &= ~((point_set)(points->y[i] < floor) << i);
    }
    points->now++;
}

/* Passes the layers that bounds rule out, by halves. */
static void skip_layers(probe *points, karst_field field, bool sought, int32_t floor) {
    int32_t depth = 1;
    EACH_ROW (i, points->live)
        depth = max_i32(depth, points->y[i] - floor);
    for (int32_t count = 1 << (31 - __builtin_clz((uint32_t)depth)); count > 0 && points->live;
         count /= 2) {
        row_bounds span = bounds(points, field, (doubt){.layers = count});
        lower(points,
              sought ? ~points_below_zero(span.low, false) : points_below_zero(span.high, false),
              count, floor);
    }
}

static point_set descend(probe *points, karst_field field, bool sought, int32_t floor) {
    point_set asked = points->live, found = 0;
    points->live = probe_between(points, floor, INT32_MAX);
    point_set searching = points->live;
    /* Fields that ignore y are kept, so they must first be found for every point. */
    points->live = asked;
    points->now++;
    bounds(points, field, (doubt){.layers = 1});
    points->live = searching;
    points->now++;
    while (points->live) {
        skip_layers(points, field, sought, floor);
        for (int layer = 0; layer < SAMPLED_LAYERS && points->live; layer++) {
            found |= sampled_negative(points, field) ^ (sought ? 0 : points->live);
            points->live &= ~found;
            lower(points, points->live, 1, floor);
        }
    }
    points->live = asked;
    return found;
}

const probe_kernels KERNEL(probe_kernels) = {values, negative, descend};
