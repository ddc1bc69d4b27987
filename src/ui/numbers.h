/* The arithmetic of layouts. */
#pragma once

static inline int larger(int a, int b) {
    return a > b ? a : b;
}

static inline int smaller(int a, int b) {
    return a < b ? a : b;
}

/* `least` wins if the two limits cross. */
static inline int within(int value, int least, int most) {
    return larger(smaller(value, most), least);
}

/* Kept between 0 and 1. */
static inline double share(double value) {
    return value < 0 ? 0 : value > 1 ? 1 : value;
}
