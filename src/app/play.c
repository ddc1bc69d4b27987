/* `karst [WORLD]`: opens the window and the world, for the frame loop to play in. */
#include <stdio.h>
#include <string.h>

#include "app/frame_loop.h"
#include "app/output.h"
#include "app/subcommands.h"
#include "platform/process.h"

static window *open_window(const file_path *world, const options *given, karst_error *error) {
    const char *slash = strrchr(world->text, '/'), *file = slash ? slash + 1 : world->text;
    char title[PATH_LIMIT + 16];
    snprintf(title, sizeof title, "%.*s - Karst", (int)(strrchr(file, '.') - file), file);
    return window_open(&(window_def){.title = title,
                                     .width = given->width,
                                     .height = given->height,
                                     .try_gl = given->api != GPU_API_GLES,
                                     .try_gles = given->api != GPU_API_GL},
                       error);
}

static bool play_game(const game *played, window *shown, const options *given, karst_error *error) {
    if (!world_note_played(played->path.text, error))
        output_message("%s", error->message);
    scene seen;
    scene_def def = {played, given, scene_player_camera(played), .windowed = true};
    bool ok = scene_open(&seen, &def, error) && frame_loop_run(&seen, shown, given, error);
    scene_close(&seen);
    return ok;
}

bool subcommand_play(const options *given, karst_error *error) {
    file_path last, path;
    const char *name = given->operands[0] ? given->operands[0] : last.text;
    if ((!given->operands[0] && !world_last_played(&last, error)) ||
        !world_find(name, &path, error))
        return false;
    bool exists = path_exists(path.text);

    /* The window comes first, so that a start with no display leaves no world behind. */
    process_catch_signals();
    window *shown = open_window(&path, given, error);
    if (!shown)
        return false;
    if (exists && (given->seed || given->terrain || given->terrain_option_count))
        output_message("%s exists and keeps its seed and terrain; name a new world to use others",
                       path.text);
    game played;
    bool ok = game_open(&played, name, exists ? GAME_WRITE : GAME_CREATE, given, error) &&
              play_game(&played, shown, given, error);
    ok = game_close(&played, ok, error);
    window_close(shown);
    return ok;
}
