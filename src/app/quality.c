#include "app/quality.h"

#include <string.h>

const quality QUALITIES[QUALITY_COUNT] = {
    [QUALITY_LOW] = {"low", 64, 32, 96, .frame_rate = 30, .quad_limit = 100000},
    [QUALITY_MEDIUM] = {"medium", 128, 64, 256, .frame_rate = 60},
    [QUALITY_HIGH] = {"high", 256, 96, 512, .frame_rate = 60},
    [QUALITY_ULTRA] = {"ultra", 384, 128, 768, .frame_rate = 60, .antialias = true,
                       .sun_shadows = true},
};

static bool mentions(const char *driver, const char *const *words) {
    while (*words && !strstr(driver, *words))
        words++;
    return *words != NULL;
}

bool driver_is_software(const char *driver) {
    static const char *const software[] = {"llvmpipe", "softpipe", "SwiftShader", "Software", NULL};
    return mentions(driver, software);
}

const quality *quality_for_driver(const char *driver) {
    static const char *const boards[] = {"V3D", "VideoCore", "Mali", "PowerVR", "Vivante", NULL};
    static const char *const cards[] = {"GeForce",    "Quadro",  "RTX", "Radeon RX",
                                        "Radeon Pro", "Apple M", NULL};
    if (driver_is_software(driver) || mentions(driver, boards))
        return &QUALITIES[QUALITY_LOW];
    return &QUALITIES[mentions(driver, cards) ? QUALITY_HIGH : QUALITY_MEDIUM];
}
