/* Commands for time, the seed and saving. */
#include "command/commands.h"

#include <inttypes.h>
#include <stdio.h>

enum { CLOCK_STOP, CLOCK_START };
static const char *const CLOCK_CHOICES[] = {[CLOCK_STOP] = "stop", [CLOCK_START] = "start", NULL};

static bool answer_time(const karst_call *call) {
    karst_clock clock = karst_sim_clock(call->sim);
    uint32_t minutes = clock.time * 24 * 60 / KARST_TICKS_PER_DAY;
    char text[16];
    (void)snprintf(text, sizeof text, "%02u:%02u", minutes / 60, minutes % 60);
    karst_reply_print(call->reply, "it is %s%s", text,
                      clock.stopped ? ", and the clock is stopped" : "");
    karst_reply_string(call->reply, "time", text);
    karst_reply_bool(call->reply, "stopped", clock.stopped);
    return true;
}

static bool tick(const karst_call *call, karst_error *error) {
    return karst_sim_tick(call->sim, (uint32_t)call->values[0].integer, error) && answer_time(call);
}

static bool time_of_day(const karst_call *call, karst_error *error) {
    (void)error;
    const karst_value *value = &call->values[0];
    if (value->given) {
        karst_clock clock = karst_sim_clock(call->sim);
        if (value->choice < 0)
            clock.time = value->time;
        else
            clock.stopped = value->choice == CLOCK_STOP;
        karst_sim_set_clock(call->sim, clock);
    }
    return answer_time(call);
}

/* As text, since JSON's numbers lose the last digits of most seeds. */
static bool seed(const karst_call *call, karst_error *error) {
    karst_world_info info;
    if (!karst_world_describe(karst_sim_world(call->sim), &info, error))
        return false;
    char text[sizeof "-9223372036854775808"];
    (void)snprintf(text, sizeof text, "%" PRId64, (int64_t)info.seed);
    karst_reply_print(call->reply, "%s", text);
    karst_reply_string(call->reply, "seed", text);
    return true;
}

static bool save(const karst_call *call, karst_error *error) {
    karst_reply_print(call->reply, "saved");
    return karst_sim_save(call->sim, error);
}

const karst_command WORLD_COMMANDS[] = {
    {.name = "tick",
     .arguments = {{.name = "N", .type = KARST_ARGUMENT_INTEGER, .max = TICK_LIMIT}},
     .help = "Runs N ticks; a second is 20.",
     .run = tick},
    {.name = "time",
     .arguments = {{.name = "HH:MM|stop|start",
                    .type = KARST_ARGUMENT_TIME,
                    .optional = true,
                    .choices = CLOCK_CHOICES}},
     .help = "Tells or sets the time of day, or stops or starts the clock.",
     .run = time_of_day},
    {.name = "seed", .help = "Tells the world's seed.", .run = seed},
    {.name = "save", .help = "Answers once everything so far is on disk.", .run = save},
    {0},
};
