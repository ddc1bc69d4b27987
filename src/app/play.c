/* `karst [WORLD]`: opens the window and the world, for the frame loop to play in. */
#include "app/frame_loop.h"
#include "app/menus.h"
#include "app/subcommands.h"
#include "app/world_names.h"
#include "platform/process.h"

/* With no world named, the first start makes one, as does asking for a seed or a terrain. */
static bool begin(shell *app, karst_error *error) {
    const options *given = app->given;
    if (given->operands[0])
        return shell_open_world(app, given->operands[0], given, error);
    if (given->seed || given->terrain || given->terrain_option_count || !world_list_has_any())
        return shell_open_world(app, world_free_name("world").text, given, error);
    title_open(app);
    return true;
}

/* The window comes first, so that a start with no display leaves no world behind. */
bool subcommand_play(const options *given, karst_error *error) {
    shell app;
    process_catch_signals();
    bool ok = shell_open(&app, given, SHELL_PLAY, error) && begin(&app, error) &&
              frame_loop_run(&app, error);
    return shell_close(&app, ok, error);
}
