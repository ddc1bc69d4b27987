/* A tile of cloud, as thickness from 0 to 1. */
#pragma once

#include "gpu/gpu.h"

gpu_texture *clouds_create(gpu *device, karst_error *error);
