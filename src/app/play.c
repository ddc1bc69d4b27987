/* `karst [WORLD]`: opens the window and the world, for the frame loop to play in. */
#include "app/frame_loop.h"
#include "app/subcommands.h"
#include "app/worlds.h"
#include "platform/process.h"

static bool begin(shell *app, karst_error *error) {
    const char *name = app->given->operands[0];
    file_path last;
    return (name || world_last_played(&last, error)) &&
           shell_open_world(app, name ? name : last.text, app->given, error);
}

/* The window comes first, so that a start with no display leaves no world behind. */
bool subcommand_play(const options *given, karst_error *error) {
    shell app;
    process_catch_signals();
    bool ok = shell_open(&app, given, error) && begin(&app, error) && frame_loop_run(&app, error);
    return shell_close(&app, ok, error);
}
