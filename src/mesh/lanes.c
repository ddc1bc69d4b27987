#include "mesh/lanes.h"

/* Taking the bits from the highest down, each set one moves those after it up by a byte. */
#define KEEP(mask, lane, later)                                                                    \
    ((later) << 8 * ((mask) >> (lane)&1) | (uint64_t)(lane) * ((mask) >> (lane)&1))
#define KEEP_HIGH(m) KEEP(m, 4, KEEP(m, 5, KEEP(m, 6, KEEP(m, 7, UINT64_C(0)))))
#define ENTRY(m) KEEP(m, 0, KEEP(m, 1, KEEP(m, 2, KEEP(m, 3, KEEP_HIGH(m)))))
#define ENTRIES_4(m) ENTRY(m), ENTRY((m) + 1), ENTRY((m) + 2), ENTRY((m) + 3)
#define ENTRIES_16(m) ENTRIES_4(m), ENTRIES_4((m) + 4), ENTRIES_4((m) + 8), ENTRIES_4((m) + 12)
#define ENTRIES_64(m)                                                                              \
    ENTRIES_16(m), ENTRIES_16((m) + 16), ENTRIES_16((m) + 32), ENTRIES_16((m) + 48)

const uint64_t KEPT_LANES[256] = {ENTRIES_64(0), ENTRIES_64(64), ENTRIES_64(128), ENTRIES_64(192)};
