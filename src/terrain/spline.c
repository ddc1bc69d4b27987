#include "terrain/spline.h"

#include <math.h>

static double secant(const karst_spline_point *from) {
    return ((double)from[1].out - from[0].out) / ((double)from[1].in - from[0].in);
}

/* The harmonic mean is under twice the gentler secant, which keeps each piece monotone. */
static double slope_at(const karst_spline_point *points, size_t count, size_t i) {
    double before = secant(&points[i > 0 ? i - 1 : i]);
    double after = secant(&points[i + 1 < count ? i : i - 1]);
    return before * after > 0 ? 2 * before * after / (before + after) : 0;
}

void spline_fit(spline *curve, const karst_spline_point *points, size_t count) {
    curve->count = (uint32_t)count;
    curve->rounding = 0;
    for (size_t i = 0; i < count; i++) {
        spline_piece *piece = &curve->pieces[i];
        *piece = (spline_piece){.start = points[i].in, .c0 = points[i].out};
        curve->rounding = max_f32(curve->rounding, fabsf(piece->c0) * 1e-5F + 1e-30F);
        if (i + 1 == count)
            break;
        double width = (double)points[i + 1].in - points[i].in;
        double rise = (double)points[i + 1].out - points[i].out;
        double leaving = slope_at(points, count, i) * width;
        double arriving = slope_at(points, count, i + 1) * width;
        piece->scale = (float)(1 / width);
        piece->c1 = (float)leaving;
        piece->c2 = (float)(3 * rise - 2 * leaving - arriving);
        piece->c3 = (float)(leaving + arriving - 2 * rise);
    }
}

/* The last piece that starts at or before `in`, or else the first. */
static uint32_t spline_piece_at(const spline *curve, float in) {
    uint32_t index = 0;
    while (index + 1 < curve->count && curve->pieces[index + 1].start <= in)
        index++;
    return index;
}

float spline_at(const spline *curve, float in) {
    const spline_piece *piece = &curve->pieces[spline_piece_at(curve, in)];
    float t = clamp_f32((in - piece->start) * piece->scale, 0, 1);
    return ((piece->c3 * t + piece->c2) * t + piece->c1) * t + piece->c0;
}

bool spline_is_level(const spline *curve, range in) {
    uint32_t last = spline_piece_at(curve, in.high);
    for (uint32_t i = spline_piece_at(curve, in.low); i <= last && i + 1 < curve->count; i++)
        if (curve->pieces[i].c0 != curve->pieces[i + 1].c0 && in.high > curve->pieces[i].start)
            return false;
    return true;
}

range spline_range(const spline *curve, range in) {
    float first = spline_at(curve, in.low);
    if (spline_is_level(curve, in))
        return (range){first, first};
    range out = range_with((range){first, first}, spline_at(curve, in.high));
    for (uint32_t i = 0; i < curve->count; i++)
        if (curve->pieces[i].start > in.low && curve->pieces[i].start < in.high)
            out = range_with(out, curve->pieces[i].c0);
    return range_padded(out, curve->rounding);
}
