#include "platform/errand.h"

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
