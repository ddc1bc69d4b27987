/* `karst bench view` and `karst bench fly`: the frames of the game, with no display. */
#include <stdlib.h>

#include "app/bench.h"
#include "app/scene.h"
#include "common/failure.h"
#include "common/numbers.h"
#include "platform/process.h"

enum { HEIGHT_ABOVE_SPAWN = 20, HEADINGS = 4, EAST = 90 };
enum { FLIGHT_SECONDS = 20, FLIGHT_SPEED = 100, FLIGHT_DETAIL = 128 };

typedef struct trial {
    const options *given;
    scene scene;
    render_camera camera;
    double last_frame; /* when it began, or 0 */
} trial;

static bool draw_and_finish(trial *run, karst_error *error) {
    if (process_asked_to_stop())
        return karst_fail(error, KARST_ERROR_IO, "interrupted");
    render_frame frame = scene_frame(&run->scene, run->camera);
    frame.day =
        run->given->present & OPTION(TIME) ? (double)run->given->time / KARST_TICKS_PER_DAY : 0.5;
    frame.seconds = process_clock();
    if (!scene_draw(&run->scene, &frame, error))
        return false;
    gpu_finish(run->scene.device);
    return gpu_check(run->scene.device, error);
}

static bool run_frame(trial *run, karst_error *error) {
    double now = process_clock(), seconds = run->last_frame > 0 ? now - run->last_frame : 0;
    run->last_frame = now;
    return scene_hurry(&run->scene, run->camera, error) &&
           scene_stream(&run->scene, run->camera, seconds, error) && draw_and_finish(run, error);
}

/* ---- view ---- */

/* Frames are drawn all the while, as in play. The view is filled behind the eye too. */
static bool time_filling(trial *run, double *first_frame, double *filled, karst_error *error) {
    *first_frame = 0;
    do {
        if (!run_frame(run, error))
            return false;
        *filled = process_age();
        if (*first_frame == 0 && renderer_stats(run->scene.renderer).quads_drawn > 0)
            *first_frame = *filled;
    } while (!scene_is_filled(&run->scene));
    if (*first_frame == 0)
        *first_frame = *filled; /* there is no ground in view */
    return true;
}

/* Means over the headings: four, or the one of --look. */
typedef struct frame_costs {
    double fps, frame_ms, cpu_ms, thread_cpu_ms;
} frame_costs;

static bool time_heading(trial *run, int headings, frame_costs *costs, karst_error *error) {
    enum { LEAST_FRAMES = 5, MOST_FRAMES = 500 };
    const double least_seconds = 0.5;
    double samples[MOST_FRAMES], start = process_clock(), now = start;
    double cpu = process_cpu_time(), thread_cpu = process_thread_time();
    size_t count = 0;
    while (count < LEAST_FRAMES || (count < MOST_FRAMES && now - start < least_seconds)) {
        double before = now;
        if (!run_frame(run, error))
            return false;
        now = process_clock();
        samples[count++] = now - before;
    }
    costs->cpu_ms += (process_cpu_time() - cpu) * 1000 / (double)count / headings;
    costs->thread_cpu_ms += (process_thread_time() - thread_cpu) * 1000 / (double)count / headings;
    double median = bench_median(samples, count);
    costs->frame_ms += median * 1000 / headings;
    costs->fps += 1 / median / headings;
    return true;
}

static bool measure_view(trial *run, karst_error *error) {
    double first_frame, filled;
    frame_costs costs = {0};
    size_t quads = 0, quads_drawn = 0;
    if (!time_filling(run, &first_frame, &filled, error))
        return false;
    int headings = run->given->present & OPTION(LOOK) ? 1 : HEADINGS;
    for (int heading = 0; heading < headings; heading++) {
        if (!time_heading(run, headings, &costs, error))
            return false;
        quads += renderer_stats(run->scene.renderer).quads_chosen;
        quads_drawn += renderer_stats(run->scene.renderer).quads_drawn;
        run->camera.yaw += 360.0 / HEADINGS;
    }
    quads /= (size_t)headings;
    quads_drawn /= (size_t)headings;
    render_stats held = renderer_stats(run->scene.renderer);
    const bench_figure figures[] = {
        {NULL, "first_frame_s", first_frame},
        {NULL, "filled_s", filled},
        {NULL, "fps", costs.fps},
        {NULL, "frame_ms", costs.frame_ms},
        {NULL, "cpu_ms", costs.cpu_ms},
        {NULL, "thread_cpu_ms", costs.thread_cpu_ms},
        {NULL, "quads", (double)quads},
        {NULL, "quads_drawn", (double)quads_drawn},
        {NULL, "rss_mb", process_megabytes()},
        {NULL, "peak_rss_mb", process_peak_megabytes()},
        {NULL, "quads_held", (double)held.quads},
        {NULL, "bytes_per_quad", held.quads ? (double)held.mesh_bytes / (double)held.quads : 0},
        {NULL, "distance", run->scene.range.distance},
        {NULL, "detail", run->scene.range.detail},
    };
    return bench_report(run->given, figures, LENGTH(figures), error);
}

/* ---- fly ---- */

enum { FLIGHT_FRAME_LIMIT = 1 << 20, QUARTERS = 4 };

typedef struct flight {
    double *stream_ms;
    size_t frames, holes;
    double megabytes[QUARTERS]; /* at the end of each quarter of the way */
} flight;

/* The player comes along, so that the frame has the sim's share of the work too. */
static bool fly_frame(trial *run, double seconds, flight *log, karst_error *error) {
    const game *played = run->scene.game;
    double before = process_thread_time();
    run->camera.eye.x += FLIGHT_SPEED * seconds;
    if (!karst_player_teleport(played->player, run->camera.eye, error) ||
        !karst_sim_advance(played->sim, seconds, error) ||
        !scene_stream(&run->scene, run->camera, seconds, error))
        return false;
    log->stream_ms[log->frames++] = (process_thread_time() - before) * 1000;
    log->holes += karst_view_reach(run->scene.view) < run->scene.range.distance;
    return draw_and_finish(run, error);
}

static bool fly(trial *run, flight *log, karst_error *error) {
    run->camera.yaw = EAST;
    karst_player_set_flying(run->scene.game->player, true);
    if (!scene_fill(&run->scene, run->camera, error) || !run_frame(run, error))
        return false;
    double start = process_clock(), now = start;
    for (int quarter = 0; quarter < QUARTERS; quarter++) {
        double end = start + (quarter + 1.0) * FLIGHT_SECONDS / QUARTERS;
        while (now < end && log->frames < FLIGHT_FRAME_LIMIT) {
            double before = now;
            now = process_clock();
            if (!fly_frame(run, now - before, log, error))
                return false;
        }
        log->megabytes[quarter] = process_megabytes();
    }
    return true;
}

static bool report_flight(const trial *run, const flight *log, karst_error *error) {
    const bench_figure figures[] = {
        {NULL, "stream_ms_p99", bench_percentile(log->stream_ms, log->frames, 0.99)},
        {NULL, "stream_ms_median", bench_median(log->stream_ms, log->frames)},
        {NULL, "holes", (double)log->holes},
        {NULL, "frames", (double)log->frames},
        {NULL, "rss_mb", log->megabytes[QUARTERS - 1]},
        {NULL, "early_rss_mb", log->megabytes[0]},
        {NULL, "halfway_rss_mb", log->megabytes[QUARTERS / 2 - 1]},
        {NULL, "peak_rss_mb", process_peak_megabytes()},
        {NULL, "distance", run->scene.range.distance},
        {NULL, "detail", run->scene.range.detail},
    };
    return bench_report(run->given, figures, LENGTH(figures), error);
}

static bool measure_flight(trial *run, karst_error *error) {
    flight log = {.stream_ms = malloc(FLIGHT_FRAME_LIMIT * sizeof *log.stream_ms)};
    if (!log.stream_ms)
        return fail_memory(error);
    bool ok = fly(run, &log, error) && report_flight(run, &log, error);
    free(log.stream_ms);
    return ok;
}

/* ---- both ---- */

static render_camera choose_camera(const game *played, const options *given) {
    render_camera camera = scene_given_camera(played, given);
    if (!(given->present & OPTION(AT)))
        camera.eye.y = karst_player_get(played->player)->feet.y + HEIGHT_ABOVE_SPAWN;
    if (!(given->present & OPTION(LOOK)))
        camera.yaw = camera.pitch = 0;
    return camera;
}

/* The world that is named, which is only read, or else a new one. */
static bool in_world(const options *given, int usual_detail,
                     bool (*measure)(trial *run, karst_error *error), karst_error *error) {
    options chosen = *given;
    if (!chosen.overrides.has_setting[SETTING_DETAIL])
        chosen.overrides.named.value[SETTING_DETAIL] = usual_detail;
    chosen.overrides.has_setting[SETTING_DETAIL] = true;
    file_path folder, path;
    process_catch_signals();
    if (!bench_prepare(&chosen, &folder, &path, error))
        return false;
    game played;
    trial run = {.given = given};
    const char *named = given->operands[0];
    bool ok = game_open(&played, named ? named : path.text, named ? GAME_READ : GAME_CREATE,
                        &chosen, error) &&
              packs_wear_given(played.packs, &chosen, error);
    if (ok) {
        run.camera = choose_camera(&played, given);
        scene_def def = {.game = &played, .given = &chosen, .camera = run.camera};
        ok = scene_open(&run.scene, &def, error) && measure(&run, error);
    }
    scene_close(&run.scene);
    ok = game_close(&played, ok, error);
    folder_remove_temporary(&folder);
    return ok;
}

bool bench_view(const options *given, karst_error *error) {
    return in_world(given, 0, measure_view, error);
}

bool bench_fly(const options *given, karst_error *error) {
    return in_world(given, FLIGHT_DETAIL, measure_flight, error);
}
