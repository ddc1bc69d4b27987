#pragma once

#include <math.h>

/* Closes two thirds of the gap in each `lag`, however the time is cut into frames. */
static inline double eased(double now, double wanted, double seconds, double lag) {
    return wanted + (now - wanted) * exp(-seconds / lag);
}
