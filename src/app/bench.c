#include "app/bench.h"

#include <math.h>
#include <stdlib.h>

#include "app/output.h"
#include "common/failure.h"

static int compare_samples(const void *a, const void *b) {
    double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

double bench_percentile(double *samples, size_t count, double fraction) {
    qsort(samples, count, sizeof *samples, compare_samples);
    return samples[(size_t)fmin(floor(fraction * (double)count), (double)(count - 1))];
}

double bench_median(double *samples, size_t count) {
    double upper = bench_percentile(samples, count, 0.5);
    return (samples[(count - 1) / 2] + upper) / 2;
}

static int decimals_of(double value) {
    enum { SIGNIFICANT_DIGITS = 5 };
    return isnormal(value) ? (int)fmax(0, SIGNIFICANT_DIGITS - 1 - floor(log10(fabs(value)))) : 0;
}

bool bench_report(const options *given, const bench_figure *figures, size_t count,
                  karst_error *error) {
    output_field *fields = calloc(count, sizeof *fields);
    if (!fields)
        return fail_memory(error);
    for (size_t i = 0; i < count; i++)
        fields[i] = output_number(figures[i].group, figures[i].name, figures[i].value,
                                  decimals_of(figures[i].value));
    bool ok = output_fields(given, fields, count, error);
    free(fields);
    return ok;
}

bool bench_prepare(options *given, file_path *folder, file_path *world, karst_error *error) {
    if (!given->seed)
        given->seed = "1";
    return folder_make_temporary(folder, error) &&
           path_format(world, error, "%s/bench.karst", folder->text);
}

bool bench_world_create(bench_world *made, const options *given, const char *terrain, int threads,
                        karst_error *error) {
    options chosen = *given;
    chosen.terrain = terrain;
    chosen.threads = threads;
    file_path path;
    pack_roll roll = {0};
    *made = (bench_world){.packs = packs_load(given, &roll, error)};
    if (made->packs && bench_prepare(&chosen, &made->folder, &path, error))
        made->world = world_create(path.text, made->packs, &roll, &chosen, error);
    if (!made->world)
        bench_world_destroy(made);
    return made->world != NULL;
}

void bench_world_destroy(bench_world *made) {
    if (made->world)
        karst_world_close(made->world, NULL);
    pack_destroy(made->packs);
    folder_remove_temporary(&made->folder);
    *made = (bench_world){0};
}
