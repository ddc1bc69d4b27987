#include "app/governor.h"

#include "common/numbers.h"

#include <limits.h>
#include <math.h>
#include <string.h>

enum { SPELL_FRAMES = 4, DETAIL_GRAIN = 8 };

static const double SPELL_SECONDS = 1, RAISE_SECONDS = 3;
static const double FIRST_PATIENCE = 60, PATIENCE_GROWTH = 4;
static const double STEP = 1.25;
/* Of the time that a frame may take. Between the two, nothing changes. */
static const double LATE = 1.08, SLOW = 1.25;
/* Of the preset's limit on quads: past the first there is no room for a step up. */
static const double CROWDED = 0.7, OVERFULL = 0.95;

governor governor_start(const quality *preset) {
    return (governor){.preset = preset,
                      .detail = preset->detail,
                      .too_much = INT_MAX,
                      .patience = FIRST_PATIENCE};
}

static int scaled_detail(const governor *self, double factor) {
    double detail = round(self->detail * factor / DETAIL_GRAIN) * DETAIL_GRAIN;
    return (int)clamp_f64(detail, self->preset->least_detail, self->preset->most_detail);
}

static void step_down(governor *self) {
    if (self->detail == self->preset->least_detail)
        return;
    if (self->detail >= self->too_much)
        self->patience *= PATIENCE_GROWTH;
    self->too_much = self->detail;
    self->detail = scaled_detail(self, 1 / STEP);
    self->was_slow = false;
}

static void step_up(governor *self) {
    int next = scaled_detail(self, STEP);
    if (self->smooth < (next < self->too_much ? RAISE_SECONDS : self->patience))
        return;
    /* Detail that was once too much has now held for as long as it was shunned. */
    if (self->detail >= self->too_much)
        *self = governor_start(self->preset);
    self->detail = next;
    self->smooth = 0;
}

/* One slow spell may be a hitch, or the last change still loading, so it takes two. */
static void judge_spell(governor *self) {
    bool slow = self->spell.slow * 4 > self->spell.frames;
    bool smooth = self->spell.late * 4 < self->spell.frames && !self->spell.slow;
    bool slow_before = self->was_slow;
    self->was_slow = slow;
    if (slow)
        self->smooth = 0;
    if (slow && slow_before) {
        step_down(self);
    } else if (smooth && self->spell.settled && !self->spell.crowded) {
        self->smooth += self->spell.seconds;
        step_up(self);
    }
}

int governor_step(governor *self, governor_frame frame) {
    const quality *preset = self->preset;
    double taken = frame.seconds / fmax(1.0 / preset->frame_rate, frame.refresh_seconds);
    double filled = preset->quad_limit ? (double)frame.quads / (double)preset->quad_limit : 0;
    self->spell.seconds += frame.seconds;
    self->spell.frames++;
    self->spell.late += taken > LATE;
    self->spell.slow += taken > SLOW || filled > OVERFULL;
    self->spell.settled |= frame.settled;
    self->spell.crowded |= filled > CROWDED;
    if (self->spell.seconds >= SPELL_SECONDS && self->spell.frames >= SPELL_FRAMES) {
        judge_spell(self);
        memset(&self->spell, 0, sizeof self->spell);
    }
    return self->detail;
}
