#include "render/skyline.h"

enum { QUARTER = SKYLINE_BEARINGS / 4 };

/* Blocks. Nearer than this, a box has no bearing to speak of. */
#define TOUCHING 0.5F

void skyline_clear(skyline *hidden) {
    for (int i = 0; i < SKYLINE_BEARINGS; i++) {
        hidden->low[i] = INFINITY;
        hidden->high[i] = -INFINITY;
    }
}

/* Rises with the angle from east through south, though not evenly: it needs no arctangent. */
static float bearing_of(float x, float z) {
    float part = x / (fabsf(x) + fabsf(z));
    return (z >= 0 ? 1 - part : 3 + part) * QUARTER;
}

/* Those of the two corners that bound the box. The second may be more than a whole turn. */
static interval bearings_of(const extent *box) {
    float west = box->low[0], east = box->high[0], north = box->low[2], south = box->high[2];
    float near_x = west > 0 ? west : east, near_z = north > 0 ? north : south;
    float first = bearing_of(north > 0 ? east : (south < 0 ? west : near_x),
                             west > 0 ? north : (east < 0 ? south : near_z));
    float last = bearing_of(north > 0 ? west : (south < 0 ? east : near_x),
                            west > 0 ? south : (east < 0 ? north : near_z));
    return (interval){first, last < first - QUARTER ? last + SKYLINE_BEARINGS : last};
}

void skyline_add(skyline *hidden, const extent *solid) {
    interval away = extent_distances(solid);
    if (away.low < TOUCHING)
        return;
    float low = solid->low[1] / (solid->low[1] > 0 ? away.low : away.high);
    float high = solid->high[1] / (solid->high[1] > 0 ? away.high : away.low);
    if (low >= high)
        return;
    interval bearings = bearings_of(solid);
    for (int turn = (int)bearings.low + 1; turn < (int)bearings.high; turn++) {
        int i = turn & (SKYLINE_BEARINGS - 1);
        /* Of two intervals that do not meet, the higher hides more of what is far off. */
        if (low > hidden->high[i] || hidden->low[i] == INFINITY)
            hidden->low[i] = low;
        else if (high >= hidden->low[i])
            hidden->low[i] = min_f32(hidden->low[i], low);
        hidden->high[i] = max_f32(hidden->high[i], high);
    }
}

bool skyline_hides(const skyline *hidden, const extent *box) {
    interval away = extent_distances(box);
    if (away.low < TOUCHING)
        return false;
    float low = box->low[1] / (box->low[1] > 0 ? away.high : away.low);
    float high = box->high[1] / (box->high[1] > 0 ? away.low : away.high);
    interval bearings = bearings_of(box);
    for (int turn = (int)bearings.low; turn <= (int)bearings.high; turn++) {
        int i = turn & (SKYLINE_BEARINGS - 1);
        if (low < hidden->low[i] || high > hidden->high[i])
            return false;
    }
    return true;
}
