#include "app/map_screen.h"

static void find_player(map_screen *map, const scene *seen) {
    map_controls_open(&map->hands, karst_player_get(seen->played->player)->feet);
}

bool map_screen_open(map_screen *map, const scene *seen, karst_error *error) {
    find_player(map, seen);
    map->layer = map_layer_create(seen->device, seen->played->packs, seen->played->world, error);
    return map->layer != NULL;
}

void map_screen_close(map_screen *map) {
    map_layer_destroy(map->layer);
    map->layer = NULL;
}

void map_screen_handle(map_screen *map, const scene *seen, const input_event *event,
                       double density) {
    if (event->type == INPUT_PRESS && event->key == INPUT_KEY_SPACE)
        find_player(map, seen);
    else
        map_controls_handle(&map->hands, event, density);
}

hud_map map_screen_draw(map_screen *map, const scene *seen, double seconds, double density) {
    input_point pointer = input_pointer();
    map->hands.pointer_x = pointer.x + 0.5 - seen->surface.width / 2.0;
    map->hands.pointer_y = pointer.y + 0.5 - seen->surface.height / 2.0;
    map_controls_advance(&map->hands, seconds, density);
    map_layer_draw(map->layer, seen->surface, map->hands.camera);
    karst_pos pointed = map_controls_pointed(&map->hands);
    return (hud_map){map->hands.camera, pointed, map_layer_cell(map->layer, pointed)};
}
