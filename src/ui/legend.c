#include "ui/legend.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

#include "common/numbers.h"

enum { ARROW_SIZE = 32, ARROW_TURNS = 72, LONGEST_BAR = 140, BAR_PANEL_HEIGHT = 44 };

static const canvas_color ARROW = {226, 58, 44, 255};

/* How far a point lies inside a dart that points along `ahead`, in halves of the sprite. */
static double depth_in_dart(double side, double ahead) {
    side = fabs(side);
    return fmin(0.385 * (0.66 - ahead) - 0.923 * side, 0.857 * (ahead + 0.24) + 0.514 * side);
}

static void paint_arrow(const void *context, sprite_key key, sprite *made, canvas_color *pixels) {
    (void)context;
    int side = key.size;
    double half = side / 2.0, turn = 2 * M_PI * key.id / ARROW_TURNS;
    made->box = (canvas_rect){-side / 2, -side / 2, side, side};
    for (int y = 0; y < side; y++)
        for (int x = 0; x < side; x++) {
            double east = (x + 0.5) / half - 1, north = 1 - (y + 0.5) / half;
            double depth = half * depth_in_dart(east * cos(turn) - north * sin(turn),
                                                east * sin(turn) + north * cos(turn));
            double fill = clamp_f64(depth + 0.5 - half * 0.03, 0, 1),
                   rim = clamp_f64(depth + 0.5 + half * 0.08, 0, 1);
            double white = 255 * (rim - fill),
                   shadow = 0.6 * clamp_f64(depth / (half * 0.2) + 1, 0, 1);
            *pixels++ = (canvas_color){
                (uint8_t)(ARROW.r * fill + white), (uint8_t)(ARROW.g * fill + white),
                (uint8_t)(ARROW.b * fill + white), (uint8_t)(255 * fmax(rim, shadow))};
        }
}

/* A player who is off the map is shown faintly at its edge. */
static void draw_player(const pen *draw, const karst_player_state *player, map_camera camera) {
    int size = pen_pixels(draw, ARROW_SIZE);
    double x = (player->feet.x - camera.x) / camera.scale;
    double y = (player->feet.z - camera.z) / camera.scale;
    double beyond =
        fmax(1, 2 * fmax(fabs(x) / (draw->width - size), fabs(y) / (draw->height - size)));
    uint32_t turn = (uint32_t)lround(player->yaw * ARROW_TURNS / 360) % ARROW_TURNS;
    sprite arrow =
        canvas_find_sprite(draw->flat, (sprite_key){SPRITE_ARROW, turn, size}, paint_arrow, NULL);
    canvas_sprite(draw->flat, arrow, draw->width / 2 + (int)lround(x / beyond),
                  draw->height / 2 + (int)lround(y / beyond),
                  (canvas_color){255, 255, 255, beyond > 1 ? 150 : 255});
}

/* The largest of 1, 2, 5, 10, 20 and so on that is no more than `most`. */
static double round_length(double most) {
    double power = pow(10, floor(log10(fmax(most, 1))));
    return power * (most >= 5 * power ? 5 : most >= 2 * power ? 2 : 1);
}

/* In the bottom left corner. */
static void draw_scale(const pen *draw, double scale) {
    double blocks = round_length(pen_pixels(draw, LONGEST_BAR) * scale);
    char words[32];
    snprintf(words, sizeof words, "%.0f block%s", blocks, blocks > 1 ? "s" : "");
    text label = text_of(words, pen_pixels(draw, TEXT_SIZE - 1));
    int margin = pen_pixels(draw, MARGIN), line = pen_pixels(draw, 2);
    int length = (int)lround(blocks / scale), height = pen_pixels(draw, BAR_PANEL_HEIGHT);
    int width = (int)fmax(length, font_width(draw->letters, label));
    canvas_rect panel = {margin, draw->height - margin - height, width + 2 * margin, height};
    canvas_box(draw->flat, panel, pen_pixels(draw, RADIUS), 0, PANEL);
    int x = 2 * margin, y = panel.y + height - margin;
    font_draw(draw->letters, label, x, panel.y + height / 3, INK);
    canvas_box(draw->flat, (canvas_rect){x, y, length, line}, 0, 0, INK);
    for (int end = 0; end < 2; end++)
        canvas_box(draw->flat,
                   (canvas_rect){x + end * (length - line), y - 2 * line, line, 2 * line}, 0, 0,
                   INK);
}

static void describe_cell(hud_row *row, const icon_source *names, karst_chart_cell cell) {
    karst_block top = cell.fluid != KARST_AIR ? cell.fluid : cell.block;
    if (top == KARST_AIR)
        return;
    snprintf(row->value, sizeof row->value, cell.fluid != KARST_AIR ? "%s, %d deep" : "%s at y %d",
             icon_title(names, top), cell.fluid != KARST_AIR ? cell.depth : cell.height - 1);
}

static void draw_table(const pen *draw, const icon_source *names, const legend *map) {
    enum { POINTER_ROWS = 2 };
    hud_row rows[POINTER_ROWS + LEGEND_HINT_LIMIT] = {{"Pointer", ""}, {"Ground", "–"}};
    snprintf(rows[0].value, sizeof rows[0].value, "x %" PRId32 ", z %" PRId32, map->pointed.x,
             map->pointed.z);
    if (map->cell)
        describe_cell(&rows[1], names, *map->cell);
    for (size_t i = 0; i < map->hint_count; i++)
        rows[POINTER_ROWS + i] = map->hints[i];
    widget_table(draw, rows, POINTER_ROWS + map->hint_count, 1);
}

void legend_draw(const pen *draw, const icon_source *names, const legend *map) {
    draw_table(draw, names, map);
    draw_scale(draw, map->camera.scale);
    draw_player(draw, map->player, map->camera);
}
