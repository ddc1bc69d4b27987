/* The title screen, with the list of worlds. */
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <time.h>

#include "app/menu.h"
#include "app/menus.h"
#include "app/thumbnail.h"
#include "common/numbers.h"
#include "ui/artwork.h"

enum { WIDTH = 800, HEIGHT = 560, MAIN_BUTTON_HEIGHT = 42, TOOL_SIZE = 30 };
enum { PICTURE_WIDTH = 128, NARROW_PICTURE_WIDTH = 80, NARROW_LIST = 420, ROW_PADDING = 6 };

typedef struct title {
    menu base;
    world_list list;
    bool listed; /* not on opening, when the world that is being left is not yet closed */
    ui_scroll scroll;
} title;

static void read_list(shell *app, title *self) {
    karst_error failure;
    if (!world_list_read(&self->list, &failure))
        shell_warn(app, &failure);
}

static void play(shell *app, title *self, size_t index) {
    const char *path = self->list.worlds[index].path.text;
    options given = *app->given;
    given.seed = given.terrain = NULL;
    given.terrain_option_count = 0;
    karst_error failure;
    /* One that has gone since it was listed must not be made anew. */
    if (karst_pack_list_read(NULL, &(karst_pack_list){0}, path, &failure) &&
        shell_open_world(app, path, &given, &failure))
        return;
    if (failure.code == KARST_ERROR_CORRUPT)
        menu_repair_open(app, &self->list, index, &failure);
    else
        shell_warn(app, &failure);
}

static void describe_age(char *words, size_t size, time_t then) {
    static const struct {
        int seconds;
        const char *name;
    } units[] = {{86400, "day"}, {3600, "hour"}, {60, "minute"}};
    enum { DAYS_TO_COUNT = 14 };
    int64_t age = time(NULL) - then;
    struct tm date;
    snprintf(words, size, "Just now");
    if (age > DAYS_TO_COUNT * units[0].seconds && localtime_r(&then, &date)) {
        strftime(words, size, "%Y-%m-%d", &date);
        return;
    }
    for (size_t i = LENGTH(units); i-- > 0 && age >= units[i].seconds;)
        snprintf(words, size, "%d %s%s ago", (int)(age / units[i].seconds), units[i].name,
                 age / units[i].seconds > 1 ? "s" : "");
}

static void write_details(const pen *draw, canvas_rect place, const listed_world *world) {
    const karst_save_info *info = &world->info;
    char age[32];
    file_path details;
    describe_age(age, sizeof age, (time_t)info->changed);
    if (world->elsewhere)
        path_format(&details, NULL, "%s", world->path.text);
    else
        path_format(&details, NULL, "%s\nSeed %" PRId64 " · %.1f MB", age, (int64_t)info->seed,
                    fmax((double)info->size / 1e6, 0.1));
    pen_paragraph(draw, place, details.text,
                  (pen_style){.size = SMALL_TEXT_SIZE, .color = FAINT_INK});
}

static uint32_t picture_id(const karst_save_info *info) {
    return (uint32_t)(info->seed * 31 + (uint64_t)info->changed) * 1000003U +
           (uint32_t)info->picture_size;
}

static void draw_world(const pen *draw, canvas_rect place, const listed_world *world) {
    canvas_rect picture = place;
    picture.width = min_i32(place.height * PHOTO_WIDTH / PHOTO_HEIGHT, SPRITE_SIZE_LIMIT);
    canvas_box(draw->flat, picture, pen_pixels(draw, RADIUS - 3), 0, WELL);
    symbol_draw(draw, world->fault.code ? SYMBOL_WARNING : SYMBOL_PLAY, picture,
                world->fault.code ? WARNING_INK : FAINT_INK);
    photo_draw(draw, picture, picture_id(&world->info), thumbnail_load, &world->info);
    place.x += picture.width;
    place.width -= picture.width;
    pen_cut_left(draw, &place, MARGIN);
    place = pen_inset(draw, place, 0, place.height > pen_pixels(draw, 3 * LINE_HEIGHT) ? 6 : 2);
    pen_write(draw, pen_cut_top(draw, &place, LINE_HEIGHT + 2), world->name,
              (pen_style){.size = TEXT_SIZE + 1, .bold = true});
    if (world->fault.code)
        menu_write_fault(draw, place, &world->fault);
    else
        write_details(draw, place, world);
}

/* Returns false once the list may have changed. */
static bool run_row(shell *app, title *self, canvas_rect row, size_t index) {
    const pen *draw = &app->pen;
    ui *page = &self->base.page;
    const listed_world *world = &self->list.worlds[index];
    canvas_rect tools = pen_cut_right(draw, &row, 3 * TOOL_SIZE + 4);
    tools = pen_inset(draw, tools, 2, (tools.height / draw->scale - TOOL_SIZE) / 2);
    ui_state state = ui_control(page, row);
    ui_face(page, row, state, (canvas_color){0});
    if (canvas_shows(draw->flat, row))
        draw_world(draw, pen_inset(draw, row, ROW_PADDING, ROW_PADDING), world);
    if (state.lit && world->fault.code)
        ui_tooltip(page, row,
                   world->fault.code == KARST_ERROR_CORRUPT ? "Try to repair it"
                                                            : world->fault.message);
    if (state.activated)
        play(app, self, index);
    if (ui_symbol_button(page, pen_cut_left(draw, &tools, TOOL_SIZE), SYMBOL_PENCIL, "Rename"))
        menu_rename_open(app, &self->list, index);
    bool copies =
        ui_symbol_button(page, pen_cut_left(draw, &tools, TOOL_SIZE), SYMBOL_COPY, "Duplicate");
    if (ui_symbol_button(page, tools, SYMBOL_BIN, "Delete"))
        menu_delete_open(app, &self->list, index);
    if (copies)
        menu_duplicate_open(app, &self->list, index);
    return !copies;
}

static void run_list(shell *app, title *self, canvas_rect panel) {
    const pen *draw = &app->pen;
    pen_panel(draw, panel);
    canvas_rect view = pen_inset(draw, panel, MARGIN, MARGIN);
    pen_write(draw, pen_inset(draw, pen_cut_top(draw, &view, ROW_HEIGHT), ROW_PADDING, 0), "Worlds",
              (pen_style){.size = HEADING_SIZE, .bold = true});
    pen_cut_top(draw, &view, 4);
    if (!self->list.count)
        pen_write(draw, view, "None yet", (pen_style){.color = FAINT_INK, .align = PEN_CENTRE});
    int picture = view.width < pen_pixels(draw, NARROW_LIST) ? NARROW_PICTURE_WIDTH : PICTURE_WIDTH;
    int step = pen_pixels(draw, (double)picture * PHOTO_HEIGHT / PHOTO_WIDTH + 2 * ROW_PADDING);
    canvas_rect row =
        ui_scroll_begin(&self->base.page, &self->scroll, view, step * (int)self->list.count);
    row.height = step;
    for (size_t i = 0; i < self->list.count && run_row(app, self, row, i); i++)
        row.y += step;
    ui_scroll_end(&self->base.page);
}

static bool next_button(ui *page, canvas_rect *room, const char *label, ui_tone tone) {
    canvas_rect place = pen_cut_top(page->draw, room, MAIN_BUTTON_HEIGHT);
    pen_cut_top(page->draw, room, GAP);
    canvas_box(page->draw->flat, place, pen_pixels(page->draw, RADIUS - 1), 0, MENU_PANEL);
    return ui_button(page, place, label, tone);
}

static void run_buttons(shell *app, title *self, canvas_rect room) {
    ui *page = &self->base.page;
    bool continues = self->list.count && !self->list.worlds[0].fault.code;
    if (continues && next_button(page, &room, "Continue", UI_PRIMARY))
        play(app, self, 0);
    if (next_button(page, &room, "New world", continues ? UI_PLAIN : UI_PRIMARY))
        menu_create_open(app);
    if (next_button(page, &room, "Settings", UI_PLAIN))
        menu_settings_open(app);
    if (next_button(page, &room, "Quit", UI_PLAIN))
        shell_quit(app);
}

static void lay_out(shell *app, menu *base) {
    title *self = (title *)base;
    const pen *draw = &app->pen;
    if (!self->listed)
        read_list(app, self);
    self->listed = true;
    canvas_rect room = pen_centre(draw, WIDTH, HEIGHT);
    double width = room.width / draw->scale, height = room.height / draw->scale;
    artwork_draw_name(draw, pen_cut_top(draw, &room, height * 0.165));
    pen_cut_top(draw, &room, height * 0.07);
    canvas_rect buttons = pen_cut_left(draw, &room, width * 0.27);
    pen_cut_left(draw, &room, width * 0.025);
    run_buttons(app, self, buttons);
    run_list(app, self, room);
}

static void release(menu *base) {
    world_list_clear(&((title *)base)->list);
}

void title_open(shell *app) {
    static const menu_def def = {lay_out, release, .size = sizeof(title)};
    menu_open(app, &def);
}
