/* The way out of a world that is damaged, or cannot be saved. */

#include "app/menu.h"
#include "app/menus.h"
#include "app/repairs.h"
#include "app/session.h"
#include "app/world_names.h"

enum { WIDTH = 500, FAULT_HEIGHT = 52, ADVICE_HEIGHT = 3 * LINE_HEIGHT + GAP };

typedef struct rescue {
    menu base;
    ui_field name;
    karst_error cause, fault; /* why it is needed, and why it has failed */
    bool unsaved, asked_to_leave;
} rescue;

static bool find_place(const char *typed, file_path *path, karst_error *error) {
    return path_has_suffix(typed, WORLD_SUFFIX) ? path_expand(typed, path, error)
                                                : world_place_new(typed, path, error);
}

static void leave(shell *app) {
    app->playing->played.given_up = true;
    shell_close_world(app);
    title_open(app);
    notices_withdraw_warning(&app->news);
}

/* It asks again and moves the focus away, so that a stray jump cannot do it. */
static void offer_to_leave(shell *app, rescue *self, canvas_rect place) {
    ui *page = &self->base.page;
    if (!ui_button(page, place, self->asked_to_leave ? "Lose the edits?" : "Leave unsaved",
                   UI_DANGEROUS))
        return;
    if (self->asked_to_leave)
        leave(app);
    self->asked_to_leave = true;
    page->focus.id = 0;
}

static void save_copy(shell *app, rescue *self) {
    const game *played = &app->playing->played;
    file_path path;
    karst_audit audit = {0};
    if (find_place(self->name.line.bytes, &path, &self->fault) &&
        karst_sim_save_soon(played->sim, &self->fault) &&
        game_rescue(played, &path, &audit, &self->fault)) {
        leave(app);
        menu_repaired_open(app, &path, &audit);
    }
    karst_free(audit.damage);
}

static const char *advice(const rescue *self) {
    return self->cause.code == KARST_ERROR_CORRUPT
               ? "Go on in a repaired copy. It gets all that can still be read, with your latest "
                 "edits, and this file stays as it is. Name it:"
               : "Your latest edits are only in memory. Saving goes on by itself as soon as it "
                 "can. Or save a copy, to a path on another disk that ends in " WORLD_SUFFIX ":";
}

/* It may open in the midst of play, so the focus starts where a stray key does no harm. */
static void lay_out(shell *app, menu *base) {
    rescue *self = (rescue *)base;
    const pen *draw = &app->draw;
    canvas_rect room =
        menu_panel(draw, WIDTH, FAULT_HEIGHT + ADVICE_HEIGHT + 2 * ROW_HEIGHT + MARGIN,
                   self->unsaved ? "This world is not being saved" : "This world is damaged");
    canvas_rect row = pen_cut_bottom(draw, &room, ROW_HEIGHT);
    int columns = self->unsaved ? 3 : 2;
    menu_write_fault(draw, pen_cut_top(draw, &room, FAULT_HEIGHT),
                     self->fault.code ? &self->fault : &self->cause);
    pen_paragraph(draw, pen_cut_top(draw, &room, ADVICE_HEIGHT), advice(self), (pen_style){0});
    if (ui_button(&base->page, pen_column(draw, row, columns - 2, columns), "Not now", UI_PLAIN))
        shell_pop(app);
    bool entered = menu_field(app, base, pen_cut_top(draw, &room, ROW_HEIGHT), &self->name, "Name");
    if (ui_button(&base->page, pen_column(draw, row, columns - 1, columns), "Save a copy",
                  UI_PRIMARY) ||
        entered)
        save_copy(app, self);
    if (self->unsaved)
        offer_to_leave(app, self, pen_column(draw, row, 0, columns));
}

static const menu_def RESCUE = {lay_out, .size = sizeof(rescue), .types = true};

void menu_rescue_open(shell *app) {
    session *playing = app->playing;
    rescue *self = menu_is_open(app, &RESCUE) ? NULL : menu_open(app, &RESCUE);
    if (!self)
        return;
    self->cause = playing->damage;
    self->unsaved = !karst_world_check_saving(playing->played.world, &self->cause);
    playing->unsaved = self->unsaved;
    editor_set(&self->name.line, world_name_of_copy(&playing->played.path, "rescued").text);
    editor_select_all(&self->name.line);
    notices_withdraw_warning(&app->news);
}

/* The game stays paused, since the player may have gone to make room. */
static void withdraw(shell *app) {
    if (!menu_is_open(app, &RESCUE))
        return;
    while (menu_is_open(app, &RESCUE))
        shell_pop(app);
    if (!shell_top(app))
        menu_pause_open(app);
}

void menu_rescue_follow(shell *app) {
    session *playing = app->playing;
    bool unsaved = !karst_world_check_saving(playing->played.world, NULL);
    if (unsaved && !playing->unsaved) {
        menu_rescue_open(app);
    } else if (unsaved && shell_is_paused(app)) { /* it would cover the menus */
        notices_withdraw_warning(&app->news);
    } else if (unsaved) {
        notices_warn(&app->news, app->now, "This world is not being saved. Pause to save a copy.");
    } else if (playing->unsaved) {
        withdraw(app);
        notices_withdraw_warning(&app->news);
        shell_notify(app, "All is saved again");
    }
    playing->unsaved = unsaved;
}
