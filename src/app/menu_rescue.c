/* The way out of a world that is damaged, or cannot be saved. */

#include "app/menu.h"
#include "app/menus.h"
#include "app/repairs.h"
#include "app/session.h"
#include "app/world_names.h"
#include "platform/errand.h"

enum { WIDTH = 500, FAULT_HEIGHT = 52, ADVICE_HEIGHT = 3 * LINE_HEIGHT + GAP };

typedef struct rescue {
    menu base;
    ui_field name;
    karst_error cause, fault; /* why it is needed, and why it has failed */
    bool unsaved, asked_to_leave;
    /* An errand makes the copy. The world is its alone meanwhile, so the shell has none. */
    errand *running;
    shell *lender;
    file_path path;
    karst_audit audit;
    bool copied;
} rescue;

static bool find_place(const char *typed, file_path *path, karst_error *error) {
    return path_has_suffix(typed, WORLD_SUFFIX) ? path_expand(typed, path, error)
                                                : world_place_new(typed, path, error);
}

static void leave(shell *app) {
    app->session->game.given_up = true;
    shell_close_world(app);
    title_open(app);
    notices_withdraw_warning(&app->notices);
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

static void copy(void *context) {
    rescue *self = context;
    self->copied = game_rescue(&self->lender->lent->game, &self->path, &self->audit, &self->fault);
}

static void finish_copy(rescue *self) {
    shell *app = self->lender;
    errand_finish(self->running);
    self->running = NULL;
    app->session = app->lent;
    app->lent = NULL;
    app->session->game.given_up = self->copied;
}

static void start_copy(shell *app, rescue *self) {
    if (!find_place(self->name.line.bytes, &self->path, &self->fault) ||
        !karst_sim_save_soon(app->session->game.sim, &self->fault))
        return;
    self->lender = app;
    app->lent = app->session;
    app->session = NULL;
    if (!(self->running = errand_start(copy, self, &self->fault)))
        finish_copy(self);
}

static void lay_out_work(shell *app, rescue *self) {
    menu_show_work(app, &self->base, "Saving a copy…");
    if (!errand_is_done(self->running))
        return;
    finish_copy(self);
    if (self->copied) {
        leave(app);
        menu_repaired_open(app, &self->path, &self->audit);
    }
    karst_free(self->audit.damage);
    self->audit = (karst_audit){0};
}

static const char *advice(const rescue *self) {
    return self->cause.code == KARST_ERROR_CORRUPT
               ? "Go on in a repaired copy. It gets all that can still be read, with your latest "
                 "edits, and this file stays as it is. Name it:"
               : "Your latest edits are only in memory. Saving goes on by itself as soon as it "
                 "can. Or save a copy, to a path on another disk that ends in " WORLD_SUFFIX ":";
}

/* It may open in the midst of play, so the focus starts where a stray key does no harm. */
static void lay_out_offer(shell *app, rescue *self) {
    menu *base = &self->base;
    const pen *draw = &app->pen;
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
        start_copy(app, self);
    if (self->unsaved && !self->running)
        offer_to_leave(app, self, pen_column(draw, row, 0, columns));
}

static void lay_out(shell *app, menu *base) {
    rescue *self = (rescue *)base;
    if (self->running)
        lay_out_work(app, self);
    else
        lay_out_offer(app, self);
}

static void release(menu *base) {
    rescue *self = (rescue *)base;
    if (self->running)
        finish_copy(self);
    karst_free(self->audit.damage);
}

static const menu_def RESCUE = {lay_out, release, .size = sizeof(rescue), .types = true};

void menu_rescue_open(shell *app) {
    session *playing = app->session;
    rescue *self = menu_is_open(app, &RESCUE) ? NULL : menu_open(app, &RESCUE);
    if (!self)
        return;
    self->cause = playing->damage;
    self->unsaved = !karst_world_check_saving(playing->game.world, &self->cause);
    playing->unsaved = self->unsaved;
    editor_set(&self->name.line, world_name_of_copy(&playing->game.path, "rescued").text);
    editor_select_all(&self->name.line);
    notices_withdraw_warning(&app->notices);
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
    session *playing = app->session;
    bool unsaved = !karst_world_check_saving(playing->game.world, NULL);
    if (unsaved && !playing->unsaved) {
        menu_rescue_open(app);
    } else if (unsaved && shell_is_paused(app)) { /* it would cover the menus */
        notices_withdraw_warning(&app->notices);
    } else if (unsaved) {
        notices_warn(&app->notices, app->now,
                     "This world is not being saved. Pause to save a copy.");
    } else if (playing->unsaved) {
        withdraw(app);
        notices_withdraw_warning(&app->notices);
        shell_notify(app, "All is saved again");
    }
    playing->unsaved = unsaved;
}
