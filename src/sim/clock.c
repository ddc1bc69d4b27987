/* The time of day. */
#include "sim/record.h"
#include "sim/sim.h"

#include <stdlib.h>
#include <string.h>

enum { TICKS_PER_HOUR = KARST_TICKS_PER_DAY / 24, MORNING = 8 * TICKS_PER_HOUR };

static const char RECORD_NAME[] = "clock";

typedef struct saved_clock {
    uint32_t time, day, stopped;
} saved_clock;

static bool read_record(void *context, const store_record *record, karst_error *error) {
    saved_clock saved;
    if (strcmp(record->name, RECORD_NAME) != 0)
        return true;
    if (record->size != sizeof saved)
        return fail_damaged(record, error);
    memcpy(&saved, record->bytes, sizeof saved);
    if (saved.time >= KARST_TICKS_PER_DAY || saved.stopped > 1)
        return fail_damaged(record, error);
    *(karst_clock *)context = (karst_clock){saved.time, saved.day, saved.stopped};
    return true;
}

bool clock_load(karst_sim *sim, karst_error *error) {
    sim->clock = (karst_clock){.time = MORNING};
    return world_read_records(sim->world, RECORD_NAME, read_record, &sim->clock, error);
}

bool clock_put_record(const karst_sim *sim, karst_error *error) {
    saved_clock saved = {sim->clock.time, sim->clock.day, sim->clock.stopped};
    return edit_put_record(sim->world, RECORD_NAME, &saved, sizeof saved, error);
}

void clock_tick(karst_sim *sim) {
    if (sim->clock.stopped)
        return;
    sim->clock.time = (sim->clock.time + 1) % KARST_TICKS_PER_DAY;
    sim->clock.day += sim->clock.time == 0;
    sim->clock_unsaved = true;
}

karst_clock karst_sim_clock(const karst_sim *sim) {
    return sim->clock;
}

void karst_sim_set_clock(karst_sim *sim, karst_clock clock) {
    clock.time %= KARST_TICKS_PER_DAY;
    sim->clock = clock;
    sim->clock_unsaved = true;
}

double karst_sim_time_of_day(const karst_sim *sim) {
    return (sim->clock.time + (sim->clock.stopped ? 0 : sim->lag)) / KARST_TICKS_PER_DAY;
}

bool karst_time_parse(const char *text, uint32_t *time, karst_error *error) {
    static const char DIGITS[] = "0123456789";
    size_t hour_digits = strspn(text, DIGITS);
    const char *colon = text + hour_digits;
    if (hour_digits >= 1 && hour_digits <= 2 && *colon == ':' && strspn(colon + 1, DIGITS) == 2 &&
        colon[3] == '\0') {
        long minute = strtol(colon + 1, NULL, 10), minutes = strtol(text, NULL, 10) * 60 + minute;
        if (minute < 60 && minutes <= 24 * 60) {
            /* Rounded up, so that the clock reads the minute that was asked for. */
            *time = (uint32_t)((minutes * TICKS_PER_HOUR + 59) / 60 % KARST_TICKS_PER_DAY);
            return true;
        }
    }
    return karst_fail(error, KARST_ERROR_INVALID,
                      "\"%.40s\" is not a time of day; write one as 06:30 or 18:00", text);
}
