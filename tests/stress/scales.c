#include "stress/scales.h"

#include "world/world.h"

#include <malloc.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { WARM_UP_WEIGHINGS = 2, WARM_UP_FRAMES = 10000, MEGABYTE = 1 << 20 };

/* The list of edited chunks does grow, and malloc() and the driver keep some room. */
static const weight SLACK = {.library = 3, .resident = 48};

static void *allocate(void *context, size_t size) {
    atomic_fetch_add_explicit(&((scales *)context)->bytes, size, memory_order_relaxed);
    return malloc(size);
}

static void release(void *context, void *memory, size_t size) {
    atomic_fetch_sub_explicit(&((scales *)context)->bytes, size, memory_order_relaxed);
    free(memory);
}

void scales_init(scales *self) {
    *self = (scales){.allocator = {allocate, release, self}};
}

static weight read_scales(scales *self) {
    char sizes[100] = "", *resident = NULL;
    FILE *status = fopen("/proc/self/statm", "re");
    assert_true(status && fgets(sizes, sizeof sizes, status) && fclose(status) == 0);
    (void)strtod(sizes, &resident);
    return (weight){(double)atomic_load(&self->bytes) / MEGABYTE,
                    strtod(resident, NULL) * (double)sysconf(_SC_PAGESIZE) / MEGABYTE};
}

static void go_to_void(bot *player) {
    assert_true(bot_say(player, "dimension void") && bot_say(player, "copy 0 0 0 0 0 0"));
    bot_set_range(player, 0);
    screen_settle(&player->shown, karst_player_eye(player->player));
    /* There is one for each thread that has happened to work at once. */
    job_queue_drain(player->world->jobs);
    workspace_pool_aim(&player->world->workspaces, player->world->here->land);
}

/* Returns the megabytes that this frees, which the limit on history must have covered. */
static double forget_history(scales *self, karst_world *world) {
    double before = read_scales(self).library;
    for (size_t i = 0; i < LENGTH(world->realms); i++) {
        history *past = &world->realms[i].past;
        history_clear(past, &past->undoable);
        history_clear(past, &past->redoable);
    }
    return before - read_scales(self).library;
}

void scales_weigh(scales *self, bot *player, double seconds) {
    weight playing = read_scales(self);
    const char *dimension = karst_world_dimension(player->world);
    go_to_void(player);
    double undo = forget_history(self, player->world);
    malloc_trim(0);
    weight left = read_scales(self);
    assert_true(bot_say(player, "dimension %s", dimension));
    if (self->weighings == 0)
        print_message("megabytes:   in play              at rest\n"
                      "seconds  resident library (undo)  resident library\n");
    print_message("%7.0f  %8.1f %7.1f %6.1f  %8.1f %7.2f\n", seconds, playing.resident,
                  playing.library, undo, left.resident, left.library);
    if (self->weighings++ < WARM_UP_WEIGHINGS || player->frames < WARM_UP_FRAMES)
        self->warm = (weight){fmax(self->warm.library, left.library),
                              fmax(self->warm.resident, left.resident)};
    assert_true(left.library <= self->warm.library + SLACK.library);
#ifndef SANITIZED /* they hold on to freed memory */
    assert_true(left.resident <= self->warm.resident + SLACK.resident);
#endif
}
