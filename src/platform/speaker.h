/* The sound device. There is one at a time, and it lives within the life of the window. */
#pragma once

#include "karst/base.h"

typedef struct speaker speaker;

/* Fills `count` frames, left and right in turn. It runs on another thread, with the lock held. */
typedef void speaker_source(void *context, float *samples, size_t count);

/* Returns at once, and looks for a device in the background. With none, the source is never
 * called, and nothing is printed. */
speaker *speaker_open(int rate, speaker_source *source, void *context, karst_error *error);
/* Takes NULL too. */
void speaker_close(speaker *out);
/* Whether it has found a device yet. */
bool speaker_is_live(speaker *out);
void speaker_lock(speaker *out);
void speaker_unlock(speaker *out);
