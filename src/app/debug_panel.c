#include "app/debug_panel.h"

#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>

#include "app/info.h"
#include "platform/process.h"

void debug_panel_count_frame(debug_panel *panel, double seconds) {
    panel->seconds += seconds;
    panel->frames++;
    if (panel->seconds < 0.5)
        return;
    panel->fps = panel->frames / panel->seconds;
    panel->megabytes = process_megabytes();
    panel->seconds = 0;
    panel->frames = 0;
}

__attribute__((format(printf, 3, 4))) static void add_row(debug_panel *panel, const char *label,
                                                          const char *format, ...) {
    hud_row *row = &panel->rows[panel->row_count++];
    snprintf(row->label, sizeof row->label, "%s", label);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(row->value, sizeof row->value, format, arguments);
    va_end(arguments);
}

static void add_player_rows(debug_panel *panel, const game *played) {
    static const char *const compass[] = {"north", "east", "south", "west"};
    const karst_player_state *player = karst_player_get(played->player);
    karst_clock clock = karst_sim_clock(played->sim);
    add_row(panel, "Position", "%.1f, %.1f, %.1f in %s", player->feet.x, player->feet.y,
            player->feet.z, karst_world_dimension(played->world));
    add_row(panel, "Facing", "%s (yaw %ld°, pitch %ld°)", compass[lround(player->yaw / 90) % 4],
            lround(player->yaw) % 360, lround(player->pitch));
    karst_target target;
    if (karst_player_target(played->player, &target))
        add_row(panel, "Target", "%s at %" PRId32 ", %" PRId32 ", %" PRId32,
                karst_blocks_def(karst_world_blocks(played->world), target.block)->name,
                target.cell.x, target.cell.y, target.cell.z);
    else
        add_row(panel, "Target", "none");
    add_row(panel, "Time", "%s on day %" PRIu32, info_time(clock).text, info_day(clock));
}

void debug_panel_fill(debug_panel *panel, const scene *seen) {
    render_stats stats = renderer_stats(seen->renderer);
    panel->row_count = 0;
    add_player_rows(panel, seen->game);
    add_row(panel, "Frames/s", "%.0f", panel->fps);
    add_row(panel, "Quads", "%zu drawn of %zu", stats.quads_drawn, stats.quads);
    add_row(panel, "Chunks", "%zu drawn of %zu", stats.chunks_drawn, stats.chunks);
    add_row(panel, "Distance", "%.0f of %d blocks", karst_view_reach(seen->view),
            seen->range.distance);
    add_row(panel, "Detail", "%d blocks, at %s quality", seen->range.detail, seen->preset->name);
    add_row(panel, "Memory", "%.0f MB (meshes %.1f MB)", panel->megabytes,
            (double)stats.mesh_bytes / (1 << 20));
    add_row(panel, "Driver", "%s", gpu_name(seen->device));
}
