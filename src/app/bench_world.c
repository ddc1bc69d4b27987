/* Generating and editing, on one thread. */
#include "app/bench.h"
#include "common/failure.h"
#include "common/numbers.h"
#include "karst/build.h"
#include "karst/sculpt.h"
#include "karst/view.h"
#include "platform/process.h"

#include <stdlib.h>

enum { GENERATE_RUNS = 5, FILL_RUNS = 9, BLOCK_RUNS = 201, STROKE_RUNS = 101, STROKE_RADIUS = 8 };

typedef struct workbench {
    bench_world made;
    karst_sim *sim;
    karst_view *view;
    karst_light_field *light;
    karst_pos spawn;
} workbench;

static void workbench_close(workbench *bench) {
    karst_view_destroy(bench->view);
    karst_sim_close(bench->sim, NULL);
    bench_world_destroy(&bench->made);
    free(bench->light);
}

/* Close it even if this fails. */
static bool workbench_open(workbench *bench, const options *given, const char *terrain,
                           karst_error *error) {
    *bench = (workbench){.light = malloc(sizeof *bench->light)};
    if (!bench->light)
        return fail_memory(error);
    karst_player *player = NULL;
    if (!bench_world_create(&bench->made, given, terrain, KARST_THREADS_NONE, error) ||
        !(bench->sim = karst_sim_create(bench->made.world, &(karst_sim_def){0}, error)) ||
        !(player = karst_sim_join(bench->sim, "player", error)))
        return false;
    bench->spawn = karst_pos_at(karst_player_get(player)->feet);
    return true;
}

/* Also generates what is not loaded. */
static bool light_box(const workbench *bench, karst_box box, karst_error *error) {
    karst_chunk_pos low = karst_chunk_at(box.min), high = karst_chunk_at(box.max), at;
    for (at.z = low.z; at.z <= high.z; at.z++)
        for (at.x = low.x; at.x <= high.x; at.x++)
            for (at.y = low.y; at.y <= high.y; at.y++)
                if (!karst_world_light_chunk(bench->made.world, at, bench->light, error))
                    return false;
    return true;
}

bool bench_generate(const options *given, karst_error *error) {
    const int32_t side = 640, bottom = 16, height = 240;
    double seconds[GENERATE_RUNS];
    bool ok = true;
    for (int run = 0; ok && run < GENERATE_RUNS; run++) {
        workbench bench;
        ok = workbench_open(&bench, given, "default", error);
        karst_chunk_pos middle = karst_chunk_at(bench.spawn);
        karst_pos corner = {middle.x * KARST_CHUNK_SIZE - side / 2, bottom,
                            middle.z * KARST_CHUNK_SIZE - side / 2};
        karst_box box = {corner, {corner.x + side - 1, bottom + height - 1, corner.z + side - 1}};
        double start = process_clock();
        ok = ok && light_box(&bench, box, error);
        seconds[run] = process_clock() - start;
        workbench_close(&bench);
    }
    if (!ok)
        return false;
    double mblocks = (double)side * side * height / 1e6;
    bench_figure figure = {NULL, "mblocks_s", mblocks / bench_median(seconds, GENERATE_RUNS)};
    return bench_report(given, &figure, 1, error);
}

static bool find_block(const workbench *bench, const char *name, karst_block *block,
                       karst_error *error) {
    return karst_blocks_parse(karst_world_blocks(bench->made.world), name, block, error);
}

static karst_box cube_at_spawn(const workbench *bench) {
    karst_pos at = bench->spawn;
    return (karst_box){{at.x - 50, at.y - 50, at.z - 50}, {at.x + 49, at.y + 49, at.z + 49}};
}

/* For every chunk that an edit of the cube can reach, down to the bottom of the world. */
static bool light_cube(const workbench *bench, karst_error *error) {
    const int32_t reach = KARST_LIGHT_MAX - 1;
    karst_box box = cube_at_spawn(bench);
    return light_box(bench,
                     (karst_box){{box.min.x - reach, 0, box.min.z - reach},
                                 {box.max.x + reach, box.max.y + reach, box.max.z + reach}},
                     error);
}

/* Ends the timing of an edit that was `made`, with its light, and then waits for the save. */
static bool clock_edit(const workbench *bench, double start, bool made, double *ms,
                       karst_error *error) {
    if (!made || !light_cube(bench, error))
        return false;
    *ms = (process_clock() - start) * 1e3;
    return karst_world_save(bench->made.world, error);
}

static bool time_fills(const workbench *bench, double *stone_ms, double *air_ms,
                       karst_error *error) {
    karst_block blocks[2] = {KARST_AIR, KARST_AIR};
    if (!find_block(bench, "stone", &blocks[0], error) || !light_cube(bench, error))
        return false;
    double samples[2][FILL_RUNS];
    for (int run = 0; run < 2 * FILL_RUNS; run++) {
        double start = process_clock();
        bool made = karst_sim_fill(bench->sim, cube_at_spawn(bench), blocks[run % 2], NULL, error);
        if (!clock_edit(bench, start, made, &samples[run % 2][run / 2], error))
            return false;
    }
    *stone_ms = bench_median(samples[0], FILL_RUNS);
    *air_ms = bench_median(samples[1], FILL_RUNS);
    return true;
}

enum { TIMED_COPY, TIMED_PASTE, TIMED_UNDO, TIMED_FILL, TIMED_WALLS, TIMED_COUNT };

static bool time_fill_over_land(const workbench *bench, const char *name, double *ms,
                                karst_error *error) {
    karst_block_choice choice;
    if (!karst_blocks_choose(karst_world_blocks(bench->made.world), name, &choice, error))
        return false;
    double start = process_clock();
    bool made = karst_sim_build(bench->sim, cube_at_spawn(bench), choice, NULL, error);
    return clock_edit(bench, start, made, ms, error) && karst_sim_undo(bench->sim, NULL, error) &&
           karst_world_save(bench->made.world, error);
}

/* Land from nearby goes over the cube, out of line with the chunks along every axis. */
static bool time_building_once(const workbench *bench, double ms[TIMED_COUNT], karst_error *error) {
    karst_box to = cube_at_spawn(bench);
    karst_box from = {{to.min.x + 13, to.min.y + 5, to.min.z + 21},
                      {to.max.x + 13, to.max.y + 5, to.max.z + 21}};
    double start = process_clock();
    karst_clip *clip = karst_clip_copy(bench->made.world, from, error);
    ms[TIMED_COPY] = (process_clock() - start) * 1e3;
    start = process_clock();
    bool made = clip && karst_sim_paste(bench->sim, clip, to.min, KARST_PASTE_ALL, NULL, error);
    karst_clip_destroy(clip);
    if (!clock_edit(bench, start, made, &ms[TIMED_PASTE], error))
        return false;
    start = process_clock();
    made = karst_sim_undo(bench->sim, NULL, error);
    return clock_edit(bench, start, made, &ms[TIMED_UNDO], error) &&
           time_fill_over_land(bench, "stone", &ms[TIMED_FILL], error) &&
           time_fill_over_land(bench, "cobblestone_wall", &ms[TIMED_WALLS], error);
}

static bool time_building(const workbench *bench, bench_figure figures[TIMED_COUNT],
                          karst_error *error) {
    double samples[TIMED_COUNT][FILL_RUNS];
    for (int run = 0; run < FILL_RUNS; run++) {
        double ms[TIMED_COUNT];
        if (!time_building_once(bench, ms, error))
            return false;
        for (int i = 0; i < TIMED_COUNT; i++)
            samples[i][run] = ms[i];
    }
    for (int i = 0; i < TIMED_COUNT; i++)
        figures[i].value = bench_median(samples[i], FILL_RUNS);
    return true;
}

static karst_vec3 eye_of(const workbench *bench) {
    return (karst_vec3){bench->spawn.x, bench->spawn.y, bench->spawn.z};
}

static void discard_events(const workbench *bench) {
    for (karst_view_event event; karst_view_poll(bench->view, &event);)
        continue;
}

static bool settle(const workbench *bench, karst_error *error) {
    bool ok = karst_view_finish(bench->view, eye_of(bench), error);
    discard_events(bench);
    return ok;
}

/* One frame, as in play. If that is not enough, the rest is waited for, with the save before it. */
static bool show_edit(const workbench *bench, karst_error *error) {
    if (!karst_view_update(bench->view, eye_of(bench), (karst_vec3){0}, error))
        return false;
    discard_events(bench);
    return karst_view_settled(bench->view) || settle(bench, error);
}

/* On the ground here and there, at every alignment with the chunks, with the view at rest. */
static bool find_spot(const workbench *bench, int run, karst_pos *at, karst_error *error) {
    *at = (karst_pos){bench->spawn.x + run * 7 % 64 - 32, 0, bench->spawn.z + run * 13 % 61 - 30};
    bool found = karst_world_height(bench->made.world, at->x, at->z, &at->y, error);
    at->y++;
    return found && settle(bench, error);
}

static bool time_placing(const workbench *bench, const char *name, double *median_ms,
                         double *p99_ms, karst_error *error) {
    karst_block block = KARST_AIR;
    if (!find_block(bench, name, &block, error))
        return false;
    double samples[BLOCK_RUNS];
    for (int run = 0; run < BLOCK_RUNS; run++) {
        karst_pos at;
        if (!find_spot(bench, run, &at, error))
            return false;
        double start = process_clock();
        if (!karst_sim_set_block(bench->sim, at, block, NULL, error) || !show_edit(bench, error))
            return false;
        samples[run] = (process_clock() - start) * 1e3;
        if (!karst_sim_undo(bench->sim, NULL, error))
            return false;
    }
    *median_ms = bench_median(samples, BLOCK_RUNS);
    *p99_ms = bench_percentile(samples, BLOCK_RUNS, 0.99);
    return true;
}

/* Digs and raises smooth ground in turn, here and there. */
static bool time_strokes(const options *given, double *median_ms, double *p99_ms,
                         karst_error *error) {
    workbench bench;
    karst_stroke stroke = {.radius = STROKE_RADIUS};
    bool ok =
        workbench_open(&bench, given, "smooth", error) &&
        (bench.view = karst_view_create(bench.made.world, (karst_view_range){96, 96}, error)) &&
        find_block(&bench, "stone", &stroke.block, error);
    double samples[STROKE_RUNS];
    for (int run = 0, tried = 0; ok && run < STROKE_RUNS; tried++) {
        karst_pos at = {0};
        uint64_t changed = 0;
        ok = find_spot(&bench, tried, &at, error);
        stroke.kind = tried % 2 ? KARST_STROKE_RAISE : KARST_STROKE_DIG;
        stroke.centre = (karst_vec3){at.x, at.y, at.z};
        double start = process_clock();
        ok =
            ok && karst_sim_sculpt(bench.sim, &stroke, &changed, error) && show_edit(&bench, error);
        if (changed == 0) /* it dug in a treetop or in deep water */
            continue;
        samples[run++] = (process_clock() - start) * 1e3;
        ok = ok && karst_sim_undo(bench.sim, NULL, error);
    }
    workbench_close(&bench);
    if (ok) {
        *median_ms = bench_median(samples, STROKE_RUNS);
        *p99_ms = bench_percentile(samples, STROKE_RUNS, 0.99);
    }
    return ok;
}

bool bench_edit(const options *given, karst_error *error) {
    bench_figure figures[] = {
        {.name = "fill_stone_ms"}, {.name = "fill_air_ms"},   {.name = "block_ms"},
        {.name = "block_ms_p99"},  {.name = "lamp_ms"},       {.name = "lamp_ms_p99"},
        {.name = "stroke_ms"},     {.name = "stroke_ms_p99"}, {.name = "copy_ms"},
        {.name = "paste_ms"},      {.name = "undo_ms"},       {.name = "fill_land_ms"},
        {.name = "fill_walls_ms"}};
    workbench bench;
    bool ok =
        workbench_open(&bench, given, "default", error) &&
        (bench.view = karst_view_create(bench.made.world, (karst_view_range){96, 96}, error)) &&
        time_placing(&bench, "stone", &figures[2].value, &figures[3].value, error) &&
        time_placing(&bench, "glowstone", &figures[4].value, &figures[5].value, error) &&
        time_building(&bench, &figures[8], error) &&
        time_fills(&bench, &figures[0].value, &figures[1].value, error);
    workbench_close(&bench);
    return ok && time_strokes(given, &figures[6].value, &figures[7].value, error) &&
           bench_report(given, figures, LENGTH(figures), error);
}
