#include "platform/errand.h"

#include "common/numbers.h"

#include <SDL.h>
#include <stdlib.h>

struct errand {
    void (*work)(void *context);
    void *context;
    SDL_Thread *thread;
    SDL_atomic_t done;
};

static int run(void *context) {
    errand *running = context;
    running->work(running->context);
    SDL_AtomicSet(&running->done, true);
    return 0;
}

errand *errand_start(void (*work)(void *context), void *context, karst_error *error) {
    enum { STACK_BYTES = 8 << 20 };
    errand *running = malloc(sizeof *running);
    if (running) {
        *running = (errand){work, .context = context};
        running->thread = SDL_CreateThreadWithStackSize(run, "errand", STACK_BYTES, running);
    }
    if (running && running->thread)
        return running;
    free(running);
    karst_fail(error, KARST_ERROR_MEMORY, "out of memory for another thread");
    return NULL;
}

bool errand_is_done(errand *running) {
    return SDL_AtomicGet(&running->done);
}

void errand_finish(errand *running) {
    if (running)
        SDL_WaitThread(running->thread, NULL);
    free(running);
}

typedef struct portion {
    errand_share *work;
    void *context;
    size_t share, count;
    errand *running;
} portion;

static void run_portion(void *context) {
    const portion *own = context;
    own->work(own->context, own->share, own->count);
}

/* The caller takes the first share, and any for which there is no thread. */
void errand_share_out(errand_share *work, void *context) {
    portion portions[8];
    size_t count = (size_t)clamp_i32(SDL_GetCPUCount(), 1, LENGTH(portions));
    for (size_t i = count; i-- > 0;) {
        portions[i] = (portion){work, context, i, .count = count};
        if (i == 0 || !(portions[i].running = errand_start(run_portion, &portions[i], NULL)))
            run_portion(&portions[i]);
    }
    for (size_t i = 0; i < count; i++)
        errand_finish(portions[i].running);
}
