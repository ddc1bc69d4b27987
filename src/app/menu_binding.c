/* Waits for the key or the button that is to do an action. */
#include <string.h>

#include "app/menu.h"
#include "app/menus.h"

enum { WIDTH = 380 };

typedef struct binder {
    menu base;
    action act;
    bool on_pad;
} binder;

/* Shift and its kind count as keys of their own only if they come up with nothing pressed. */
static chord chord_of(const input_event *event) {
    if (event->type == INPUT_WHEEL && event->y)
        return (chord){event->y > 0 ? INPUT_WHEEL_UP : INPUT_WHEEL_DOWN, event->modifiers};
    if (event->type == INPUT_PRESS && !input_key_is_modifier(event->key))
        return (chord){event->key, input_key_on_pad(event->key) ? 0 : event->modifiers};
    return (chord){
        event->type == INPUT_RELEASE && input_key_is_modifier(event->key) ? event->key : 0, 0};
}

static void assign(shell *app, const binder *self, chord pressed) {
    bindings keys = app->chosen.keys;
    bindings_assign(&keys, self->act, pressed);
    for (action other = 0; other < ACTION_COUNT; other++) {
        if (other == self->act ||
            memcmp(&keys.of[other], &app->chosen.keys.of[other], sizeof(binding)) == 0)
            continue;
        if (other == ACTION_PAUSE && !binding_name(&keys.of[other], self->on_pad, 1).text[0]) {
            shell_notify(app, "That opens the menu; give “Pause” another key first");
            return;
        }
        shell_notify(app, "Taken from “%s”", ACTIONS[other].label);
    }
    app->chosen.keys = keys;
}

static bool escape_cancels(const binder *self) {
    return self->on_pad || (self->act != ACTION_PAUSE && self->act != ACTION_QUIT);
}

static void lay_out(shell *app, menu *base) {
    binder *self = (binder *)base;
    const pen *draw = &app->pen;
    canvas_rect room = menu_panel(draw, WIDTH, 2 * LINE_HEIGHT + 4, ACTIONS[self->act].label);
    pen_write(draw, pen_cut_top(draw, &room, LINE_HEIGHT),
              self->on_pad ? "Press a button on the gamepad, or lean a stick."
                           : "Press a key or a button, or turn the wheel.",
              (pen_style){0});
    pen_write(draw, room,
              self->on_pad           ? "Any key or click cancels."
              : escape_cancels(self) ? "Escape cancels."
                                     : "Escape counts as a key here.",
              (pen_style){.size = SMALL_TEXT_SIZE, .color = FAINT_INK});
    if (!base->page.event)
        return;
    chord pressed = chord_of(base->page.event);
    ui_take(&base->page);
    if (!pressed.key || !*input_key_code(pressed.key))
        return;
    if (input_key_on_pad(pressed.key) == self->on_pad &&
        !(pressed.key == INPUT_KEY_ESCAPE && escape_cancels(self)))
        assign(app, self, pressed);
    shell_pop(app);
}

void menu_binding_open(shell *app, action act, bool on_pad) {
    static const menu_def def = {lay_out, .size = sizeof(binder)};
    binder *self = menu_open(app, &def);
    if (!self)
        return;
    self->act = act;
    self->on_pad = on_pad;
    self->base.screen.overlays = true;
}
