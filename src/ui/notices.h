/* The latest piece of news and the latest warning, which show for a while and fade.
 *
 * Times are seconds on any steady clock. */
#pragma once

#include "ui/widgets.h"

enum { NOTICE_LIMIT = 640 };

typedef struct notice {
    char message[NOTICE_LIMIT];
    double until;
} notice;

/* Start it with zeroes. */
typedef struct notices {
    notice news, warning;
} notices;

/* Each replaces the last of its kind. A warning stands out, and stays longer. */
void notices_tell(notices *board, double now, const char *message);
void notices_warn(notices *board, double now, const char *message);
void notices_withdraw_warning(notices *board);
/* They stack upwards from `bottom`. Returns the seconds until they next look different. */
double notices_draw(const notices *board, const pen *draw, double now, int bottom);

/* Things fade out over their last half second. */
double opacity_until(double until, double now);
