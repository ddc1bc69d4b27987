#include "app/feel.h"

#include <string.h>

#include "app/easing.h"
#include "app/scene.h"
#include "karst/build.h"

static const double SPRINT_WIDENING = 0.16; /* of the picture's extent, so any view may widen */
static const double BODY_RADIUS = 0.29;

void feel_start(feel *senses, const game *played, const settings *chosen) {
    senses->game = played;
    senses->chosen = chosen;
    senses->walk = gait_start(played->player);
}

void feel_close(feel *senses) {
    soundscape_close(&senses->heard);
}

bool feel_follow_volume(feel *senses, bool paused, karst_error *error) {
    double volume = paused ? 0 : senses->chosen->value[SETTING_VOLUME] / 100.0;
    return soundscape_set_volume(&senses->heard, volume, error);
}

static pack_sound sound_of(const game *played, karst_block block) {
    return pack_block_sound(played->packs,
                            karst_blocks_likeness(karst_world_blocks(played->world), block));
}

static void show_deed(feel *senses, const deed *done) {
    static const cue_kind CUES[] = {[KARST_DEED_BREAK] = CUE_DIG,
                                    [KARST_DEED_PLACE] = CUE_PLACE,
                                    [KARST_DEED_OPEN] = CUE_OPEN,
                                    [KARST_DEED_SHUT] = CUE_SHUT};
    grip_swing(&senses->hold);
    if (done->kind == KARST_DEED_NONE)
        return;
    cue asked = {CUES[done->kind], sound_of(senses->game, done->block), .gain = 1};
    soundscape_play(&senses->heard, cue_from(asked, done->middle, feel_camera(senses)));
    if (done->kind == KARST_DEED_BREAK || done->radius > 0)
        particles_shed(&senses->dust, senses->game->sim, done);
}

/* At an edge, only a corner of the body may be on anything. */
static karst_block find_footing(const karst_sim *sim, karst_vec3 feet) {
    static const double SPOTS[][2] = {{0, 0}, {-1, -1}, {-1, 1}, {1, -1}, {1, 1}};
    static const double DEPTHS[] = {0.03, 0.6}; /* a fence holds players up above its cell */
    karst_block found = KARST_AIR;
    for (size_t i = 0; i < 10 && found == KARST_AIR; i++)
        found = karst_sim_solid_at(sim, (karst_vec3){feet.x + SPOTS[i % 5][0] * BODY_RADIUS,
                                                     feet.y - DEPTHS[i / 5],
                                                     feet.z + SPOTS[i % 5][1] * BODY_RADIUS});
    return found;
}

static void splash(feel *senses, karst_vec3 feet, double force) {
    const karst_sim *sim = senses->game->sim;
    const double rung = 0.1;
    for (int i = 0; i < 40; i++, feet.y += rung)
        if (!karst_sim_fluid_at(sim, (karst_vec3){feet.x, feet.y + rung, feet.z})) {
            particles_splash(&senses->dust, sim, feet, force);
            return;
        }
}

static void follow_body(feel *senses, uint32_t keys, double seconds) {
    const game *played = senses->game;
    const karst_player_state *state = karst_player_get(played->player);
    karst_block around = KARST_AIR;
    karst_world_peek(played->world, karst_pos_at(state->feet), &around);
    const karst_block_def *def = karst_blocks_def(karst_world_blocks(played->world), around);
    gait_events happened =
        gait_advance(&senses->walk, played->player, keys, def->climbable, seconds);
    pack_sound fluid = state->fluid == KARST_FLUID_LAVA ? PACK_SOUND_LAVA : PACK_SOUND_WATER;
    if (happened.step > 0) {
        bool covered = def->climbable || (def->replaceable && def->pass == KARST_PASS_OPAQUE &&
                                          def->model); /* as by a dusting of snow */
        karst_block trodden = covered ? around : find_footing(played->sim, state->feet);
        soundscape_play(&senses->heard,
                        (cue){CUE_STEP, state->fluid ? fluid : sound_of(played, trodden),
                              2 * (float)happened.step, senses->walk.strides < 1 ? -0.15F : 0.15F});
    }
    if (happened.stroke > 0)
        soundscape_play(&senses->heard, (cue){CUE_STROKE, fluid, .gain = (float)happened.stroke});
    if (happened.plunge > 0)
        soundscape_play(&senses->heard, (cue){CUE_SPLASH, fluid, .gain = (float)happened.plunge});
    if (happened.plunge > 0 || happened.stroke > 0)
        splash(senses, state->feet, fmax(happened.plunge, 0.12));
}

static void follow_place(feel *senses, double seconds) {
    const game *played = senses->game;
    karst_vec3 eye = karst_player_eye(played->player);
    karst_pos cell = karst_pos_at(eye);
    karst_light light;
    int32_t top = 0;
    /* Once the light is known the column is loaded, so its height costs no wait. */
    if (!karst_sim_light_at(played->sim, eye, &light) ||
        (light.levels[KARST_CHANNEL_SKY] < KARST_LIGHT_MAX &&
         !karst_world_height(played->world, cell.x, cell.z, &top, NULL)))
        return;
    for (int channel = 0; channel < KARST_CHANNEL_COUNT; channel++)
        senses->light[channel] = (float)eased(senses->light[channel], light.levels[channel],
                                              senses->lit ? seconds : INFINITY, 0.12);
    senses->lit = true;
    whereabouts at = {.height = eye.y,
                      .depth = top - eye.y,
                      .speed = senses->walk.speed,
                      .sky = (double)light.levels[KARST_CHANNEL_SKY] / KARST_LIGHT_MAX,
                      .roofed = karst_world_air(played->world).roofed,
                      .submerged = karst_sim_fluid_at(played->sim, eye) != KARST_FLUID_NONE};
    soundscape_surround(&senses->heard, surroundings_of(at));
}

void feel_advance(feel *senses, controls *hands, double seconds) {
    const game *played = senses->game;
    const karst_player_state *state = karst_player_get(played->player);
    bool holds_block = senses->lit && !karst_player_kit(played->player)->wand;
    /* What happens now comes after the time that has passed, so that a slow frame still shows it.
     */
    grip_advance(&senses->hold, karst_world_blocks(played->world),
                 holds_block ? state->hotbar[state->slot] : KARST_AIR, seconds);
    particles_advance(&senses->dust, played->sim, seconds);
    follow_body(senses, hands->keys, seconds);
    follow_place(senses, seconds);
    for (size_t i = 0; i < hands->done.count; i++)
        show_deed(senses, &hands->done.list[i]);
    hands->done.count = 0;
}

render_camera feel_camera(const feel *senses) {
    render_camera camera = scene_player_camera(senses->game);
    if (!senses->chosen->value[SETTING_VIEW_BOBBING])
        return camera;
    karst_vec3 right = karst_look_direction(camera.yaw + 90, 0);
    double sway = 0.03 * gait_sway(&senses->walk);
    camera.eye.x += right.x * sway;
    camera.eye.y += 0.03 * gait_lift(&senses->walk);
    camera.eye.z += right.z * sway;
    return camera;
}

static render_hand pose_hand(const feel *senses) {
    render_hand hand = grip_pose(&senses->hold);
    float liveliness = senses->chosen->value[SETTING_VIEW_BOBBING] ? 1 : 0.35F;
    hand.shift[0] -= 0.028F * liveliness * (float)gait_sway(&senses->walk);
    hand.shift[1] -= 0.014F * liveliness * (float)gait_lift(&senses->walk);
    memcpy(hand.light, senses->light, sizeof hand.light);
    return hand;
}

static bool is_entombed(const game *played, karst_vec3 eye) {
    const karst_block_def *def =
        karst_blocks_def(karst_world_blocks(played->world), karst_sim_solid_at(played->sim, eye));
    return karst_player_get(played->player)->noclip && !def->passable && !def->model &&
           def->pass == KARST_PASS_OPAQUE;
}

/* Ground has no faces on the inside, so it is shown as a dark fog with the nearest caves in it.
 * Culling would hide those, and there is little to cull. */
static void entomb(render_frame *frame) {
    frame->air = (karst_air){true, .ambient = {150, 145, 140}, .fog = {20, 18, 17}};
    frame->distance = fmin(frame->distance, 48);
    frame->eye_fluid = KARST_FLUID_NONE;
    frame->no_culling = true;
}

void feel_dress(const feel *senses, render_frame *frame) {
    double spread = tan(frame->camera.fov * M_PI / 360);
    frame->camera.fov = atan(spread * (1 + SPRINT_WIDENING * senses->walk.haste)) * 360 / M_PI;
    frame->particles = senses->dust.shown;
    frame->particle_count = senses->dust.count;
    if (!senses->chosen->value[SETTING_HIDE_HUD])
        frame->hand = pose_hand(senses);
    if (is_entombed(senses->game, frame->camera.eye))
        entomb(frame);
}
