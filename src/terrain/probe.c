#include "terrain/probe.h"

#include "base/memory.h"

#include <string.h>

static probe *create_one(const sampler *fields, karst_simd simd) {
    size_t size = sizeof(probe) + fields->code->field_count * sizeof(probe_row);
    probe *points = heap_aligned(fields->code->heap, size);
    if (!points)
        return NULL;
    memset(points, 0, size);
    points->fields = fields;
    points->kernels = KERNEL_SELECT(probe_kernels, simd);
    return points;
}

probe *probe_create(const sampler *fields, karst_simd simd) {
    probe *points = create_one(fields, simd);
    if (points && (points->aside = create_one(fields, simd)))
        return points;
    karst_free(points);
    return NULL;
}

void probe_destroy(probe *points) {
    if (points)
        karst_free(points->aside);
    karst_free(points);
}

void probe_place(probe *points, const karst_pos *cells, size_t count) {
    for (size_t i = 0; i < PROBE_LIMIT; i++) {
        karst_pos cell = cells[i < count ? i : 0];
        points->x[i] = cell.x;
        points->y[i] = cell.y;
        points->z[i] = cell.z;
    }
    points->live = (point_set)first_rows((int32_t)count);
    points->placed = ++points->now;
}

void probe_raise(probe *points, int32_t rise) {
    for (size_t i = 0; i < PROBE_LIMIT; i++)
        points->y[i] += rise;
    points->now++;
}

point_set probe_between(const probe *points, int32_t min, int32_t below) {
    point_set found = 0;
    EACH_ROW (i, points->live)
        found |= (point_set)(points->y[i] >= min && points->y[i] < below) << i;
    return found;
}
