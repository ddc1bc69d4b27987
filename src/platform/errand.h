/* Work on threads of its own. */
#pragma once

#include "karst/base.h"

typedef struct errand errand;

errand *errand_start(void (*work)(void *context), void *context, karst_error *error);
bool errand_is_done(errand *running);
/* Waits for it, and frees it. Takes NULL too. */
void errand_finish(errand *running);

/* Calls `work` for each share from 0 to count - 1, with a share and a thread for each core, and
 * returns when all are done. */
typedef void errand_share(void *context, size_t share, size_t count);
void errand_share_out(errand_share *work, void *context);
