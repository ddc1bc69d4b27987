/* `karst bench noise`: one octave over grids, with 32 samples to a lattice cell. */
#include "app/bench.h"
#include "common/numbers.h"
#include "karst/noise.h"
#include "platform/process.h"

enum {
    RUNS = 31,
    GRID = KARST_NOISE_GRID,
    SAMPLES_A_RUN = 1 << 24,
    GRIDS_A_LINE = 1024, /* how the places are laid out */
};

/* In millions of samples a second. */
static bool time_noise(const options *given, int dimensions, double *rate, karst_error *error) {
    const karst_noise_def def = {.wavelength = {GRID, GRID, GRID}};
    karst_noise *noise = karst_noise_create(NULL, &def, dimensions, 1, given->simd, error);
    if (!noise)
        return false;
    _Alignas(64) float values[GRID * GRID * GRID];
    int32_t grid_size = dimensions == 3 ? GRID * GRID * GRID : GRID * GRID, place = 0;
    double rates[RUNS];
    for (int run = 0; run < RUNS; run++) {
        double start = process_thread_time();
        for (int32_t done = 0; done < SAMPLES_A_RUN; done += grid_size, place++) {
            karst_pos corner = {place % GRIDS_A_LINE * GRID, 0, place / GRIDS_A_LINE * GRID};
            karst_noise_grid(noise, corner, values);
        }
        rates[run] = SAMPLES_A_RUN / 1e6 / (process_thread_time() - start);
    }
    karst_noise_destroy(noise);
    *rate = bench_median(rates, RUNS);
    return true;
}

bool bench_noise(const options *given, karst_error *error) {
    bench_figure figures[] = {{.name = "perlin3_msamples_s"}, {.name = "perlin2_msamples_s"}};
    return time_noise(given, 3, &figures[0].value, error) &&
           time_noise(given, 2, &figures[1].value, error) &&
           bench_report(given, figures, LENGTH(figures), error);
}
