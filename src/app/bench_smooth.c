/* `karst bench smooth`: meshes sectors of densities from a file. */
#include "app/bench.h"
#include "app/npy.h"
#include "common/numbers.h"
#include "karst/smooth.h"
#include "platform/process.h"

#include <stdlib.h>

enum { RUNS = 15, SPAN = KARST_SECTOR_SPAN };

static float *load_sectors(const char *path, int32_t *count, karst_error *error) {
    int32_t shape[4];
    float *densities = npy_read(path, NPY_FLOAT32, 4, shape, error);
    if (!densities)
        return NULL;
    *count = shape[0];
    if (shape[1] == SPAN && shape[2] == SPAN && shape[3] == SPAN)
        return densities;
    karst_fail(error, KARST_ERROR_INVALID, "the sectors in %s are %dx%dx%d, and must be %dx%dx%d",
               path, shape[1], shape[2], shape[3], SPAN, SPAN, SPAN);
    free(densities);
    return NULL;
}

static bool measure(const options *given, karst_smoother *work, const float *densities,
                    int32_t count, karst_error *error) {
    double seconds[RUNS], triangles = 0, vertices = 0;
    for (int run = 0; run < RUNS; run++) {
        triangles = vertices = 0;
        double start = process_thread_time();
        for (int32_t i = 0; i < count; i++) {
            karst_sector sector = {.densities = densities + (size_t)i * SPAN * SPAN * SPAN};
            karst_smooth_mesh mesh = karst_smoother_mesh(work, sector);
            triangles += mesh.triangle_count;
            vertices += mesh.vertex_count;
        }
        seconds[run] = process_thread_time() - start;
    }
    const bench_figure figures[] = {
        {NULL, "us_per_sector", bench_median(seconds, RUNS) * 1e6 / count},
        {NULL, "triangles", triangles},
        {NULL, "vertices", vertices},
    };
    return bench_report(given, figures, LENGTH(figures), error);
}

bool bench_smooth(const options *given, karst_error *error) {
    int32_t count = 0;
    float *densities = load_sectors(given->operands[0], &count, error);
    karst_smoother *work = densities ? karst_smoother_create(NULL, given->simd, error) : NULL;
    bool done = work && measure(given, work, densities, count, error);
    karst_smoother_destroy(work);
    free(densities);
    return done;
}
