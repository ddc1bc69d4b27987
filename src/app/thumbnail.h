/* The picture that a world keeps of where it was left: a PNG the size of a photo. */
#pragma once

#include "app/scene.h"
#include "karst/saves.h"
#include "ui/photo.h"

typedef struct thumbnail {
    void *bytes; /* to free() */
    size_t size;
} thumbnail;

/* What the player sees, with no HUD. It is empty if that cannot be drawn, or has no land in it. */
thumbnail thumbnail_take(scene *seen);
/* A photo_loader for a karst_save_info. */
bool thumbnail_load(const void *info, photo *loaded);
