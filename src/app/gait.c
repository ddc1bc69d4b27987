#include "app/gait.h"

#include "app/easing.h"

/* In blocks, and blocks a second. */
static const double STRIDE = 1.75, RUNG = 0.9, STROKE = 2.4;
static const double WALK = 4.3, HARD_FALL = 18, SOFTEST_LANDING = 5, SLOWEST = 0.5;

gait gait_start(const karst_player *player) {
    const karst_player_state *state = karst_player_get(player);
    return (gait){karst_player_eye(player), state->fluid, state->on_ground, .strides = 0.5};
}

static double stride(gait *walk, double share) {
    bool steps = floor(walk->strides + share) > floor(walk->strides);
    walk->strides = fmod(walk->strides + share, 2);
    return steps ? fmin(0.2 + 0.3 * walk->speed / WALK, 0.6) : 0;
}

static double swim(gait *walk, double distance) {
    double whole = 0;
    walk->stroke = modf(walk->stroke + distance / STROKE, &whole);
    return whole > 0 ? 1 : 0;
}

gait_events gait_advance(gait *walk, const karst_player *player, uint32_t keys, bool climbing,
                         double seconds) {
    const karst_player_state *state = karst_player_get(player);
    gait_events happened = {0};
    karst_vec3 eye = karst_player_eye(player), was = walk->eye;
    double level = hypot(eye.x - was.x, eye.z - was.z), drop = was.y - eye.y;
    double distance = hypot(level, drop), fastest = state->flying ? 4 * state->fly_speed : 100;
    walk->eye = eye;
    if (seconds <= 0 || distance > 1 + fastest * seconds) /* a teleport is no movement */
        return happened;
    double fall = fmax(walk->fall, drop / seconds), pace = level / seconds;
    walk->speed = distance / seconds;
    walk->fall = drop / seconds;

    bool walking = state->on_ground && !state->flying;
    if (walking || (climbing && !state->flying))
        happened.step = stride(walk, walking ? level / STRIDE : fabs(drop) / RUNG);
    else if (state->fluid && !state->noclip)
        happened.stroke = swim(walk, distance);
    if (walking && !walk->on_ground && fall > SOFTEST_LANDING)
        happened.step = fmin(0.35 + 0.65 * fall / HARD_FALL, 1);
    if (state->fluid && !walk->fluid && walk->speed > SLOWEST && !state->noclip)
        happened.plunge = fmin(0.2 + fmax(fall, 0) / HARD_FALL, 1);
    walk->fluid = state->fluid;
    walk->on_ground = state->on_ground;

    bool sprints =
        keys & KARST_KEY_SPRINT && pace > SLOWEST && (state->flying || !(keys & KARST_KEY_SNEAK));
    walk->haste = eased(walk->haste, sprints, seconds, 0.13);
    walk->swing = eased(walk->swing, walking ? fmin(pace / WALK, 1.3) : 0, seconds, 0.11);
    return happened;
}

double gait_sway(const gait *walk) {
    return walk->swing * sin(M_PI * walk->strides);
}

double gait_lift(const gait *walk) {
    return -walk->swing * cos(2 * M_PI * walk->strides);
}
