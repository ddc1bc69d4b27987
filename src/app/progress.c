#include "app/progress.h"

#include <stdio.h>

#include "platform/process.h"

static const double PATIENCE_SECONDS = 1;
static const char FULL[] = "##############################";

progress progress_begin(const char *label) {
    return (progress){label, process_clock(), -1, process_has_terminal()};
}

/* A terminal has one line drawn over and over, and a log gets a line for each tenth. */
void progress_show(progress *bar, double done) {
    const int width = sizeof FULL - 1;
    int percent = bar->on_terminal ? (int)(done * 100) : (int)(done * 10) * 10;
    if (percent == bar->percent || process_clock() - bar->start < PATIENCE_SECONDS)
        return;
    bar->percent = percent;
    fprintf(stderr, "%s [%-*.*s] %3d%%%c", bar->label, width, percent * width / 100, FULL, percent,
            bar->on_terminal ? '\r' : '\n');
}

void progress_end(const progress *bar) {
    if (bar->on_terminal && bar->percent >= 0)
        fputc('\n', stderr);
}
