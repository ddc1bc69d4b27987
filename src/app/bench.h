/* `karst bench NAME`: the benchmarks, and what they share.
 *
 * A benchmark measures, then calls bench_report() once. If it fails it fills the error and prints
 * nothing. Its name, operands and options are declared in subcommands.c. */
#pragma once

#include "app/worlds.h"

bool bench_noise(const options *given, karst_error *error);
bool bench_mesh(const options *given, karst_error *error);   /* operands[0] is the volume's path */
bool bench_smooth(const options *given, karst_error *error); /* and here the sectors' */
bool bench_generate(const options *given, karst_error *error);
bool bench_edit(const options *given, karst_error *error);
bool bench_view(const options *given, karst_error *error);
bool bench_fly(const options *given, karst_error *error);
bool bench_play(const options *given, karst_error *error); /* reports once for each step */

/* Both sort the samples, of which there must be some. `fraction` is 0.99 for the 99th. */
double bench_percentile(double *samples, size_t count, double fraction);
double bench_median(double *samples, size_t count);

typedef struct bench_figure {
    const char *group; /* NULL, or the JSON object that holds it, as "plain" holds "ms" */
    const char *name;
    double value; /* printed whole if it is whole, and otherwise to five significant digits */
} bench_figure;

/* Prints one line of JSON with --json, and otherwise a line for each figure. */
bool bench_report(const options *given, const bench_figure *figures, size_t count,
                  karst_error *error);

/* Makes a temporary folder, names a world in it, and fixes the seed if --seed has not. */
bool bench_prepare(options *given, file_path *folder, file_path *world, karst_error *error);

/* A new world of the base pack, in a temporary file so that saving is part of the work. It follows
 * --simd and --seed, and has a fixed seed without. `threads` is as in karst_world_def. */
typedef struct bench_world {
    karst_world *world;
    pack_set *packs;
    file_path folder;
} bench_world;

bool bench_world_create(bench_world *made, const options *given, const char *terrain, int threads,
                        karst_error *error);
/* Closes the world and deletes its file. Its views and its sim must go first. */
void bench_world_destroy(bench_world *made);
