#include "app/info.h"

#include <stdio.h>

#include "app/output.h"
#include "app/subcommands.h"
#include "common/numbers.h"

clock_text info_time(karst_clock clock) {
    uint32_t minutes = clock.time * (24 * 60) / KARST_TICKS_PER_DAY;
    clock_text time;
    snprintf(time.text, sizeof time.text, "%02u:%02u", minutes / 60, minutes % 60);
    return time;
}

uint32_t info_day(karst_clock clock) {
    return clock.day + 1;
}

static output_field list_packs(const char *name, const karst_pack_list *packs,
                               const char *items[KARST_PACK_LIMIT]) {
    for (size_t i = 0; i < packs->count; i++)
        items[i] = packs->names[i];
    return output_list(name, items, packs->count);
}

static output_field list_dimensions(const karst_world *world,
                                    const char *items[KARST_DIMENSION_LIMIT]) {
    size_t count = 0;
    for (const char *name; (name = karst_world_dimension_at(world, count));)
        items[count++] = name;
    return output_list("dimensions", items, count);
}

bool info_print(const game *played, const options *given, karst_error *error) {
    karst_world_info info;
    if (!karst_world_describe(played->world, &info, error))
        return false;
    karst_clock clock = karst_sim_clock(played->sim);
    clock_text time = info_time(clock);
    const karst_player_state *player = karst_player_get(played->player);
    const char *dimensions[KARST_DIMENSION_LIMIT], *packs[KARST_PACK_LIMIT],
        *missing[KARST_PACK_LIMIT];
    const output_field fields[] = {
        output_text("path", played->path.text),
        output_integer("seed", (int64_t)info.seed),
        list_packs("packs", &played->roll.listed, packs),
        list_packs("missing_packs", &played->roll.missing, missing),
        list_dimensions(played->world, dimensions),
        output_text("dimension", karst_world_dimension(played->world)),
        output_text("terrain", info.terrain),
        output_integer("format", info.format),
        output_integer("edited_chunks", (int64_t)info.edited_chunks),
        output_integer("day", info_day(clock)),
        output_text("time", time.text),
        output_number("player", "x", player->feet.x, 3),
        output_number("player", "y", player->feet.y, 3),
        output_number("player", "z", player->feet.z, 3),
        output_number("player", "yaw", player->yaw, 2),
        output_number("player", "pitch", player->pitch, 2),
    };
    return output_fields(given, fields, LENGTH(fields), error);
}

bool subcommand_info(const options *given, karst_error *error) {
    game played;
    bool ok = game_open(&played, given->operands[0], GAME_READ, given, error) &&
              game_update(&played, error) && info_print(&played, given, error);
    return game_close(&played, ok, error);
}
