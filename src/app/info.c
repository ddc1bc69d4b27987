#include "app/info.h"

#include <stdio.h>

#include "app/output.h"
#include "app/subcommands.h"

clock_text info_time(karst_clock clock) {
    uint32_t minutes = clock.time * (24 * 60) / KARST_TICKS_PER_DAY;
    clock_text time;
    snprintf(time.text, sizeof time.text, "%02u:%02u", minutes / 60, minutes % 60);
    return time;
}

bool info_print(const game *played, const options *given, karst_error *error) {
    karst_world_info info;
    if (!karst_world_describe(played->world, &info, error))
        return false;
    karst_clock clock = karst_sim_clock(played->sim);
    clock_text time = info_time(clock);
    const karst_player_state *player = karst_player_get(played->player);
    const output_field fields[] = {
        output_text("path", played->path.text),
        output_integer("seed", (int64_t)info.seed),
        output_text("terrain", info.terrain),
        output_integer("format", info.format),
        output_integer("edited_chunks", (int64_t)info.edited_chunks),
        output_integer("day", clock.day),
        output_text("time", time.text),
        output_number("player", "x", player->feet.x, 3),
        output_number("player", "y", player->feet.y, 3),
        output_number("player", "z", player->feet.z, 3),
        output_number("player", "yaw", player->yaw, 2),
        output_number("player", "pitch", player->pitch, 2),
    };
    return output_fields(given, fields, sizeof fields / sizeof *fields, error);
}

bool subcommand_info(const options *given, karst_error *error) {
    game played;
    bool ok = game_open(&played, given->operands[0], GAME_READ, given, error) &&
              info_print(&played, given, error);
    return game_close(&played, ok, error);
}
