/* The presets that fit the picture to a machine. */
#pragma once

#include "karst/base.h"

typedef struct quality {
    const char *name;
    /* Blocks of full detail to begin with, and how far play may move that to hold its frame rate.
     */
    int detail, least_detail, most_detail;
    int frame_rate;
    size_t quad_limit; /* in a frame; 0 for none */
    bool antialias, sun_shadows;
} quality;

typedef enum quality_id {
    QUALITY_LOW,
    QUALITY_MEDIUM,
    QUALITY_HIGH,
    QUALITY_ULTRA,
    QUALITY_COUNT
} quality_id;

extern const quality QUALITIES[QUALITY_COUNT];

/* Both take what gpu_name() gives. */
const quality *quality_for_driver(const char *driver);
bool driver_is_software(const char *driver);
