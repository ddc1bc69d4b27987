#include "app/brush.h"

#include "app/hints.h"
#include "common/geometry.h"
#include "common/numbers.h"
#include "karst/sculpt.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static const double RADII[] = {1, 1.5, 2, 3, 4, 6, 8, 12, 16, 24};
static const double REACH = 96;

enum { SIZE_COUNT = LENGTH(RADII), FIRST_SIZE = 3 };

static const struct {
    karst_stroke_kind breaking, placing;
    const char *breaking_hint, *placing_hint, *next_hint;
    double repeat_seconds;
    float color[3];
} MODES[BRUSH_MODE_COUNT] = {
    {KARST_STROKE_DIG,
     KARST_STROKE_RAISE,
     "Dig",
     "Raise, with the block in hand",
     "Smooth and paint",
     0,
     {1, 0.85F, 0.45F}},
    {KARST_STROKE_SMOOTH,
     KARST_STROKE_PAINT,
     "Smooth",
     "Paint, with the block in hand",
     "Put the brush away",
     0.06,
     {0.5F, 0.85F, 1}},
};

brush brush_start(karst_sim *sim, controls *hands) {
    return (brush){sim, hands, .size = FIRST_SIZE};
}

bool brush_is_held(const brush *ball) {
    return ball->controls->tool.context == ball;
}

static karst_vec3 point_of(const karst_target *target) {
    return vec_sum(vec_of(target->cell), target->point);
}

/* Holding the button would otherwise grow the ground until it buried the player. */
static bool would_bury(const karst_player *player, const karst_stroke *stroke) {
    karst_vec3 eye = karst_player_eye(player), at = stroke->centre;
    return stroke->kind == KARST_STROKE_RAISE &&
           hypot(hypot(at.x - eye.x, at.z - eye.z), at.y - eye.y) < stroke->radius + 2;
}

static bool use(void *context, action act, bool fresh, karst_error *error) {
    brush *ball = context;
    const karst_player *player = ball->controls->player;
    const karst_player_state *state = karst_player_get(player);
    const karst_blocks *blocks = karst_world_blocks(karst_sim_world(ball->sim));
    ball->dragged &= !fresh;
    karst_target target;
    if (!karst_player_target_within(player, REACH, &target))
        return true;
    karst_stroke stroke = {
        act == ACTION_BREAK ? MODES[ball->mode].breaking : MODES[ball->mode].placing,
        state->hotbar[state->slot], point_of(&target), RADII[ball->size], &ball->dragged};
    if (!karst_blocks_can_be_ground(blocks, stroke.block) &&
        karst_blocks_can_be_ground(blocks, target.block))
        stroke.block = target.block;
    if (!fresh && would_bury(player, &stroke))
        return true;
    uint64_t changed = 0;
    if (!karst_sim_sculpt(ball->sim, &stroke, &changed, error))
        return false;
    bool takes = act == ACTION_BREAK;
    karst_deed_kind kind = takes ? KARST_DEED_BREAK : KARST_DEED_PLACE;
    deeds_note(&ball->controls->done,
               (deed){changed ? kind : KARST_DEED_NONE, takes ? target.block : stroke.block,
                      stroke.centre, stroke.radius});
    return true;
}

void brush_step_mode(brush *ball) {
    ball->mode = brush_is_held(ball) ? (ball->mode + 1) % BRUSH_MODE_COUNT : BRUSH_DIG_AND_RAISE;
    bool done = brush_is_held(ball) && ball->mode == BRUSH_DIG_AND_RAISE;
    ball->controls->tool = done ? (tool){0} : (tool){use, ball, MODES[ball->mode].repeat_seconds};
    ball->controls->repeat_at = 0;
}

void brush_step_size(brush *ball, int steps) {
    int size = ball->size + steps;
    if (brush_is_held(ball) && size >= 0 && size < SIZE_COUNT)
        ball->size = size;
}

render_brush brush_preview(const brush *ball) {
    render_brush shown = {0};
    karst_target target;
    if (karst_player_target_within(ball->controls->player, REACH, &target)) {
        shown = (render_brush){point_of(&target), .radius = RADII[ball->size]};
        memcpy(shown.color, MODES[ball->mode].color, sizeof shown.color);
    }
    return shown;
}

size_t brush_hints(const brush *ball, bool on_pad, hud_row rows[BRUSH_HINT_COUNT]) {
    const bindings *keys = &ball->controls->chosen->keys;
    char size[32];
    (void)snprintf(size, sizeof size, "Radius %g", RADII[ball->size]);
    const hud_row all[BRUSH_HINT_COUNT] = {
        hint_for(keys, on_pad, ACTION_BREAK, ACTION_BREAK, MODES[ball->mode].breaking_hint),
        hint_for(keys, on_pad, ACTION_PLACE, ACTION_PLACE, MODES[ball->mode].placing_hint),
        hint_for(keys, on_pad, ACTION_BRUSH_SMALLER, ACTION_BRUSH_LARGER, size),
        hint_for(keys, on_pad, ACTION_BRUSH_MODE, ACTION_BRUSH_MODE, MODES[ball->mode].next_hint)};
    size_t count = 0;
    for (size_t i = 0; i < BRUSH_HINT_COUNT; i++)
        if (all[i].label[0])
            rows[count++] = all[i];
    return count;
}
