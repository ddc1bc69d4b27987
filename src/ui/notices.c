#include "ui/notices.h"

#include <math.h>
#include <stdio.h>

static const double NEWS_SECONDS = 3, WARNING_SECONDS = 10, FADE_SECONDS = 0.5;

static void post(notice *place, const char *message, double until) {
    snprintf(place->message, sizeof place->message, "%s", message);
    place->until = until;
}

void notices_tell(notices *board, double now, const char *message) {
    post(&board->news, message, now + NEWS_SECONDS);
}

void notices_warn(notices *board, double now, const char *message) {
    post(&board->warning, message, now + WARNING_SECONDS);
}

void notices_withdraw_warning(notices *board) {
    board->warning = (notice){0};
}

double opacity_until(double until, double now) {
    return (until - now) / FADE_SECONDS;
}

static double draw_notice(const notice *shown, const pen *draw, canvas_color panel, double now,
                          int *bottom) {
    if (now >= shown->until)
        return INFINITY;
    *bottom = widget_notice(draw, shown->message, *bottom, panel, opacity_until(shown->until, now));
    return fmax(0, shown->until - FADE_SECONDS - now);
}

double notices_draw(const notices *board, const pen *draw, double now, int bottom) {
    double still = draw_notice(&board->warning, draw, WARNING_PANEL, now, &bottom);
    return fmin(still, draw_notice(&board->news, draw, PANEL, now, &bottom));
}
