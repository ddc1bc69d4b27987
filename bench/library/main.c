/* Times the library's calls as a host makes them, at a usual size and at ten times it.
 *
 *     time_library [--cpu] [WORD...]
 *
 * Words choose the rows whose names hold them. A time is the least of a few runs. With --cpu there
 * are no workers and the clock is the thread's own, which suits a busy machine. */
#include "calls.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum { RUN_LIMIT = 7, PATIENCE_MS = 100 /* after which no more runs begin */, GROWTH = 10 };

static void check(const scene *at, const char *deed, bool ok) {
    if (ok)
        return;
    (void)fprintf(stderr, "%s: %s\n", deed, at->error.message);
    exit(EXIT_FAILURE);
}

static bool open_scene(scene *at, const char *folder) {
    karst_error *error = &at->error;
    (void)snprintf(at->path, sizeof at->path, "%s/%s.karst", folder, at->terrain);
    (void)snprintf(at->copy_path, sizeof at->copy_path, "%s/copy.karst", folder);
    (void)snprintf(at->build_path, sizeof at->build_path, "%s/build", folder);
    at->def.path = at->path;
    const karst_noise_def hills = {.wavelength = {64, 64, 64}, .octaves = 4};
    return (at->world = karst_starter_create_world(at->starter, at->terrain, &at->def, error)) &&
           (at->sim = karst_sim_create(at->world, &(karst_sim_def){0}, error)) &&
           (at->player = karst_sim_join(at->sim, "timer", error)) &&
           (at->commands = karst_commands_create(at->sim, error)) &&
           (at->noise = karst_noise_create(NULL, &hills, 3, 1, KARST_SIMD_BEST, error)) &&
           (at->smoother = karst_smoother_create(NULL, KARST_SIMD_BEST, error)) &&
           (at->mesher = karst_mesher_create(NULL, KARST_SIMD_BEST, error)) &&
           karst_blocks_parse(karst_world_blocks(at->world), "glass", &at->glass, error) &&
           karst_blocks_parse(karst_world_blocks(at->world), "stone", &at->stone, error) &&
           karst_blocks_choose(karst_world_blocks(at->world), "oak_fence", &at->fence, error) &&
           karst_world_height(at->world, 50, 50, &at->ground, error);
}

static bool close_scene(scene *at) {
    karst_mesher_destroy(at->mesher);
    karst_smoother_destroy(at->smoother);
    karst_noise_destroy(at->noise);
    karst_commands_destroy(at->commands);
    return karst_sim_close(at->sim, &at->error) && karst_world_close(at->world, &at->error) &&
           karst_save_delete(NULL, at->path, &at->error);
}

/* A box is 100 blocks each way, or that many times the area. */
static bool take_box(scene *at, int growth) {
    int32_t side = (int32_t)lround(100 * sqrt(growth)), low = at->ground > 50 ? at->ground - 50 : 1;
    at->growth = growth;
    at->size = (karst_pos){side, 100, side};
    at->box = (karst_box){{3, low, 5}, {2 + side, low + 99, 4 + side}};
    karst_pos corner;
    return (at->cells = calloc((size_t)side * 100, (size_t)side * sizeof *at->cells)) &&
           (at->clip = karst_clip_copy(at->world, at->box, &at->error)) &&
           (at->volume = karst_volume_of_clip(at->clip, &corner, &at->error));
}

static void drop_box(scene *at) {
    karst_volume_destroy(at->volume);
    karst_clip_destroy(at->clip);
    free(at->cells);
}

static double now_ms(const scene *at) {
    struct timespec now;
    clock_gettime(at->def.threads == KARST_THREADS_NONE ? CLOCK_THREAD_CPUTIME_ID : CLOCK_MONOTONIC,
                  &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static void repeat(scene *at, const call *row, step *deed, uint32_t count) {
    for (uint32_t turn = 0; deed && turn < count; turn++)
        check(at, row->name, deed(at, turn));
}

static double least_ms(scene *at, const call *row, int growth) {
    uint32_t count = row->count > 1 ? row->count * (uint32_t)growth : 1;
    check(at, row->name, take_box(at, row->count > 1 ? 1 : growth));
    double least = INFINITY, deadline = now_ms(at) + PATIENCE_MS;
    for (int run = 0; run < 2 || (run < RUN_LIMIT && now_ms(at) < deadline); run++) {
        repeat(at, row, row->before, 1);
        double start = now_ms(at);
        repeat(at, row, row->run, count);
        least = fmin(least, now_ms(at) - start);
        karst_world_set_paced(at->world, false);
        repeat(at, row, row->after, count);
        karst_world_set_paced(at->world, true);
        check(at, "saving", karst_sim_save(at->sim, &at->error));
    }
    drop_box(at);
    return least;
}

static bool is_chosen(const call *row, char **words) {
    for (char **word = words; *word; word++)
        if (strstr(row->name, *word))
            return true;
    return !*words;
}

int main(int argc, char **argv) {
    bool by_cpu = argc > 1 && strcmp(argv[1], "--cpu") == 0;
    char folder[] = "/tmp/karst-XXXXXX";
    scene scenes[] = {{.terrain = "default"}, {.terrain = "smooth"}}, *end = scenes + 2;
    karst_starter *starter = karst_starter_load(NULL, &scenes->error);
    check(scenes, "starting", starter && mkdtemp(folder));
    for (scene *at = scenes; at < end; at++) {
        at->starter = starter;
        at->def = (karst_world_def){.seed = 1, .threads = by_cpu ? KARST_THREADS_NONE : 0};
        check(at, "opening", open_scene(at, folder));
    }
    puts("| Milliseconds | Calls | Cubes | ×10 | Ratio | Smooth | ×10 | Ratio |\n"
         "|---|--:|--:|--:|--:|--:|--:|--:|");
    for (const call *row = CALLS; row->name; row++) {
        if (!is_chosen(row, argv + 1 + by_cpu))
            continue;
        printf("| %s | %u |", row->name, row->count);
        for (scene *at = scenes; at < end; at++) {
            double usual = least_ms(at, row, 1), tenfold = least_ms(at, row, GROWTH);
            printf(" %.2f | %.2f | %.1f |", usual, tenfold, tenfold / usual);
        }
        puts("");
        (void)fflush(stdout);
    }
    for (scene *at = scenes; at < end; at++)
        check(at, "closing", close_scene(at));
    karst_starter_destroy(starter);
    return rmdir(folder) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
