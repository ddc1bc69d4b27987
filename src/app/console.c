#include "app/console.h"

#include <stdlib.h>
#include <string.h>

#include "app/busy.h"
#include "app/console_history.h"
#include "app/packs.h"
#include "app/screen_keyboard.h"
#include "app/session.h"
#include "common/failure.h"
#include "pack/appearance.h"
#include "platform/process.h"
#include "ui/console_view.h"

struct console {
    console_view view;
    int height; /* of what has been drawn in this frame */
    console_history past;
    size_t recalled;             /* an index into the history; its count for the draft */
    char draft[EDITOR_CAPACITY]; /* what was being typed before going back */
    const pack_set *packs;
    karst_pack_list terrains; /* listed when first asked for, since that builds them all */
};

static void list_terrains(void *self, karst_options *offered) {
    console *talk = self;
    if (talk->terrains.count == 0)
        talk->terrains = packs_list_terrains(talk->packs);
    for (size_t i = 0; i < talk->terrains.count; i++)
        karst_options_add(offered, talk->terrains.names[i]);
}

console *console_create(const game *played, karst_error *error) {
    karst_commands *commands = karst_commands_create(played->sim, error);
    console *talk = commands ? calloc(1, sizeof *talk) : NULL;
    if (!talk) {
        if (commands)
            fail_memory(error);
        karst_commands_destroy(commands);
        return NULL;
    }
    talk->packs = played->packs;
    karst_commands_offer_terrains(commands, list_terrains, talk);
    karst_commands_set_appearance(commands, pack_appearance(played->packs));
    talk->view.prompt.commands = commands;
    talk->view.prompt.player = played->player;
    talk->view.icons = (icon_source){played->packs, karst_world_blocks(played->world)};
    console_history_load(&talk->past);
    return talk;
}

void console_destroy(console *talk) {
    if (!talk)
        return;
    karst_commands_destroy(talk->view.prompt.commands);
    console_log_clear(&talk->view.log);
    console_history_clear(&talk->past);
    free(talk);
}

/* Returns the lines in its answer. */
static size_t run_line(shell *app, const char *line) {
    console_view *view = &app->session->console->view;
    karst_answer answer;
    busy work;
    busy_begin(&work, app);
    bool ok =
        karst_commands_run(view->prompt.commands, view->prompt.player, line, strlen(line), &answer);
    busy_end(&work);
    if (!answer.text)
        return 0;
    double now = process_clock();
    view->scrolled = 0;
    console_log_add(&view->log, line, CONSOLE_TYPED,
                    (editor_range){answer.fault.start, answer.fault.end}, now);
    return console_log_add(&view->log, answer.text, ok ? CONSOLE_ANSWER : CONSOLE_ERROR,
                           (editor_range){0}, now);
}

void console_import(shell *app, const char *path) {
    char line[KARST_LINE_LIMIT] = "import ";
    if (karst_quote_word(path, line + strlen(line), sizeof line - strlen(line)))
        run_line(app, line);
    else
        shell_notify(app, "That file's path is too long to import");
}

static void start_line(console *talk, const char *typed) {
    talk->recalled = talk->past.count;
    prompt_set(&talk->view.prompt, typed);
}

static void recall(console *talk, bool older) {
    if (talk->recalled == (older ? 0 : talk->past.count))
        return;
    if (talk->recalled == talk->past.count)
        memcpy(talk->draft, talk->view.prompt.field.line.bytes, sizeof talk->draft);
    talk->recalled = older ? talk->recalled - 1 : talk->recalled + 1;
    prompt_set(&talk->view.prompt,
               talk->recalled < talk->past.count ? talk->past.lines[talk->recalled] : talk->draft);
}

static bool handle(shell *app, void *self, const input_event *event);
static void draw(shell *app, void *self, double seconds);

static const screen_def SCREEN = {handle, draw, .types = true};

/* The console closes first, so that the player can watch a long command at work. It comes back for
 * an answer that is too long to linger. */
static void enter(shell *app, console *talk, bool stays) {
    editor entered = talk->view.prompt.field.line;
    karst_error failure;
    if (entered.bytes[strspn(entered.bytes, "/ ")] &&
        !console_history_add(&talk->past, entered.bytes, &failure))
        shell_warn(app, &failure);
    shell_pop(app);
    if (run_line(app, entered.bytes) >= CONSOLE_LINGERING_LIMIT || stays)
        console_open(app, "");
}

static ui_field_news lay_out(shell *app, console *talk, const input_event *event) {
    ui_begin(&talk->view.page, &app->pen, event);
    return console_view_lay_out(&talk->view, console_room(&app->pen, hud_top(&app->pen)));
}

static bool handle(shell *app, void *self, const input_event *event) {
    console *talk = self;
    ui *page = &talk->view.page;
    ui_field_news news = lay_out(app, talk, event);
    if (ui_take_nav(page, INPUT_NAV_UP) || ui_take_nav(page, INPUT_NAV_DOWN))
        recall(talk, event->nav == INPUT_NAV_UP);
    bool taken = ui_end(page);
    if (news == UI_FIELD_ENTERED)
        enter(app, talk, event->modifiers & INPUT_SHIFT);
    if (news == UI_FIELD_WANTS_KEYS)
        screen_keyboard_open(app, &talk->view.prompt.field);
    if (event->type == INPUT_DROP)
        console_import(app, event->text);
    return taken || event->type == INPUT_DROP;
}

static void draw(shell *app, void *self, double seconds) {
    (void)seconds;
    console *talk = self;
    lay_out(app, talk, NULL);
    talk->height = talk->view.height;
    ui_end(&talk->view.page);
}

void console_open(shell *app, const char *typed) {
    console *talk = app->session->console;
    talk->view.page = (ui){0};
    talk->view.scrolled = 0;
    start_line(talk, typed);
    shell_push(app, &SCREEN, talk);
}

bool console_has_answered(const shell *app) {
    return console_log_count(&app->session->console->view.log) > 0;
}

void console_draw_lingering(shell *app) {
    console *talk = app->session->console;
    for (int i = 0; i < app->screen_count; i++)
        if (app->screens[i].def == &SCREEN)
            return;
    talk->height = console_log_draw_lingering(
        &talk->view.log, &app->pen, console_room(&app->pen, hud_top(&app->pen)), process_clock());
}

int console_top(shell *app) {
    console *talk = app->session->console;
    int top = hud_top(&app->pen) - (talk->height ? talk->height + pen_pixels(&app->pen, GAP) : 0);
    talk->height = 0;
    return top > app->pen.height / 4 ? top : app->pen.height / 4;
}
