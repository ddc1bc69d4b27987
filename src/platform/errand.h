/* A piece of work on a thread of its own. */
#pragma once

#include "karst/base.h"

typedef struct errand errand;

errand *errand_start(void (*work)(void *context), void *context, karst_error *error);
bool errand_is_done(errand *running);
/* Waits for it, and frees it. Takes NULL too. */
void errand_finish(errand *running);
