/* `karst shot`: the finished view, with no display. */
#include "app/output.h"
#include "app/picture.h"
#include "app/scene.h"
#include "app/subcommands.h"
#include "common/numbers.h"

static bool report(const scene *seen, const options *given, karst_error *error) {
    const output_field fields[] = {
        output_text("path", given->output),
        output_integer("width", seen->surface.width),
        output_integer("height", seen->surface.height),
        output_integer("quads", (int64_t)renderer_stats(seen->renderer).quads_chosen),
    };
    return !(given->present & OPTION(JSON)) || output_fields(given, fields, LENGTH(fields), error);
}

static bool draw(scene *seen, render_camera camera, const options *given, karst_error *error) {
    render_frame frame = scene_frame(seen, camera);
    if (given->present & OPTION(TIME))
        frame.day = (double)given->time / KARST_TICKS_PER_DAY;
    return scene_draw(seen, &frame, error);
}

static void warn_if_buried(const game *played, karst_vec3 eye) {
    const karst_block_def *ground = scene_ground_around(played, eye);
    if (ground)
        output_message("the eye is inside %s, so the picture is dark; move it with --at",
                       ground->name);
}

static bool shoot(const game *played, const options *given, karst_error *error) {
    scene seen;
    /* A still has no frame rate to hold, and should be the same on every machine. */
    scene_def def = {played, given, scene_given_camera(played, given),
                     .preset = &QUALITIES[QUALITY_HIGH]};
    bool ok = scene_open(&seen, &def, error) && scene_fill(&seen, def.camera, error) &&
              game_update(played, error) && draw(&seen, def.camera, given, error) &&
              picture_save(seen.device, seen.surface, given->output, error) &&
              report(&seen, given, error);
    if (ok)
        warn_if_buried(played, def.camera.eye);
    scene_close(&seen);
    return ok;
}

bool subcommand_shot(const options *given, karst_error *error) {
    game played;
    bool ok = game_open(&played, given->operands[0], GAME_READ, given, error) &&
              packs_wear_given(played.packs, given, error) && shoot(&played, given, error);
    return game_close(&played, ok, error);
}
