#include "app/map_screen.h"

#include <stdlib.h>

#include "app/hints.h"
#include "app/map_controls.h"
#include "app/session.h"
#include "ui/legend.h"

typedef struct map_screen {
    map_layer *layer;
    map_controls controls;
} map_screen;

static void find_player(const shell *app, map_screen *map) {
    map_controls_open(&map->controls, &app->chosen.keys,
                      karst_player_get(app->session->game.player)->feet);
}

static bool handle(shell *app, void *self, const input_event *event) {
    map_screen *map = self;
    bool closes = shell_pressed(app, ACTION_MAP, event);
    if (closes)
        shell_pop(app);
    else if (shell_pressed(app, ACTION_JUMP, event))
        find_player(app, map);
    else
        map_controls_handle(&map->controls, event, app->density);
    app->session->map_scale = map->controls.wanted_scale;
    return closes;
}

static void add_hints(const shell *app, legend *notes) {
    const bindings *keys = &app->chosen.keys;
    bool pad = app->pad_in_use;
    notes->hints[0] =
        hint_for(keys, pad, ACTION_FORWARD, ACTION_RIGHT, pad ? "Move" : "Move, or drag");
    notes->hints[1] = pad ? (hud_row){"Bumpers", "Zoom"} : (hud_row){"Wheel", "Zoom"};
    notes->hints[2] = hint_for(keys, pad, ACTION_JUMP, ACTION_JUMP, "Find the player");
    notes->hints[3] = hint_for(keys, pad, ACTION_MAP, ACTION_MAP, "Close");
    notes->hint_count = LEGEND_HINT_LIMIT;
}

static void draw(shell *app, void *self, double seconds) {
    map_screen *map = self;
    input_point middle = {app->surface.width / 2, app->surface.height / 2};
    input_point pointer = app->pad_in_use ? middle : input_pointer();
    map->controls.pointer_x = pointer.x + 0.5 - app->surface.width / 2.0;
    map->controls.pointer_y = pointer.y + 0.5 - app->surface.height / 2.0;
    map_controls_advance(&map->controls, seconds, app->density);
    map_layer_draw(map->layer, app->surface, map->controls.camera);
    legend notes = {.player = karst_player_get(app->session->game.player),
                    .camera = map->controls.camera,
                    .pointed = map_controls_pointed(&map->controls)};
    notes.cell = map_layer_cell(map->layer, notes.pointed);
    if (!app->screenshot_wanted)
        add_hints(app, &notes);
    legend_draw(&app->pen, &app->session->hud.icons, &notes);
}

static void destroy(void *self) {
    map_screen *map = self;
    map_layer_destroy(map->layer);
    free(map);
}

void map_screen_open(shell *app) {
    static const screen_def def = {handle, draw, destroy, .covers = true};
    const game *played = &app->session->game;
    karst_error failure = {KARST_ERROR_MEMORY, "out of memory"};
    map_screen *map = calloc(1, sizeof *map);
    if (map)
        map->layer = map_layer_create(app->device, played->packs, played->world, &failure);
    if (!map || !map->layer) {
        free(map);
        shell_warn(app, &failure);
        return;
    }
    map->controls.wanted_scale = app->session->map_scale;
    find_player(app, map);
    shell_push(app, &def, map);
    window_centre_pointer(app->window);
}
