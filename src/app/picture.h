/* Saves what has been drawn as a PNG. */
#pragma once

#include "gpu/gpu.h"
#include "platform/folders.h"

/* Four bytes a pixel, top row first. */
bool picture_write(const char *path, int width, int height, const void *rgba, karst_error *error);
bool picture_save(gpu *device, gpu_surface surface, const char *path, karst_error *error);
/* Saves it in the user's data folder, under a new name made from the time. */
bool picture_save_screenshot(gpu *device, gpu_surface surface, file_path *path, karst_error *error);
