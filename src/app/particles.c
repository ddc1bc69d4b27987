#include "app/particles.h"

#include "common/geometry.h"
#include "common/numbers.h"
#include "pack/figure.h"

static const double STEP = 1.0 / 60, LONGEST_LIFE = 1.4, SHRINKING_SECONDS = 0.25;
static const double GRAVITY = 18, AIR_DRAG = 0.985, FLUID_DRAG = 0.82, BOUNCE = 0.3, GRIP = 0.7;

enum { CUBE_CHIPS = 40, FEWEST_CHIPS = 14, STROKE_CHIPS = 36, MOST_DROPS = 90 };

static double between(particles *all, float low, float high) {
    return dice_between(&all->luck, low, high);
}

static karst_vec3 moved(karst_vec3 from, karst_vec3 way, double times) {
    return vec_sum(from, vec_times(way, times));
}

static karst_vec3 any_direction(particles *all) {
    double yaw = between(all, 0, 360);
    return karst_look_direction(yaw, asin(between(all, -1, 1)) * 180 / M_PI);
}

static void add(particles *all, particle born, render_particle look, karst_light light) {
    size_t at = all->count < PARTICLE_LIMIT ? all->count++ : dice_bits(&all->luck) % PARTICLE_LIMIT;
    look.at = born.before = born.now;
    look.size = (float)born.size;
    born.seconds_left = LONGEST_LIFE * between(all, 0.4F, 1);
    for (int channel = 0; channel < KARST_CHANNEL_COUNT; channel++)
        look.light[channel] = light.levels[channel];
    all->moving[at] = born;
    all->shown[at] = look;
}

/* A piece of one of a block's faces, and where it lay from the middle of the cell. */
static render_particle chip_of(particles *all, const karst_block_def *def) {
    size_t count = 0;
    const karst_model_quad *quad = figure_quads(def, &count);
    quad += dice_bits(&all->luck) % count;
    float across = dice_between(&all->luck, 0.1F, 0.9F), up = dice_between(&all->luck, 0.1F, 0.9F);
    const float shares[4] = {1 - across - up, across, 0, up};
    render_particle chip = {{-0.5, -0.5, -0.5}, .material = def->materials[quad->material]};
    for (int i = 0; i < 4; i++) {
        const float *corner = quad->corners[i];
        chip.at = moved(chip.at, (karst_vec3){corner[0], corner[1], corner[2]}, shares[i]);
        for (int axis = 0; axis < 2; axis++)
            chip.uv[axis] += quad->uv[i][axis] * shares[i];
    }
    return chip;
}

static void break_up(particles *all, const karst_sim *sim, const karst_block_def *def,
                     karst_vec3 middle) {
    karst_light light;
    if (!karst_sim_light_at(sim, middle, &light))
        return;
    bool slight = def->passable && def->pass == KARST_PASS_OPAQUE;
    for (int i = slight ? FEWEST_CHIPS : CUBE_CHIPS; i-- > 0;) {
        render_particle chip = chip_of(all, def);
        particle born = {.now = moved(middle, chip.at, between(all, 0.5F, 0.85F))};
        born.velocity = moved((karst_vec3){0, 2.2, 0}, chip.at, 2.8);
        born.velocity = moved(born.velocity, any_direction(all), 1);
        born.size = between(all, 0.07F, 0.15F) * (slight ? 0.6 : 1);
        add(all, born, chip, light);
    }
}

/* Chips start all round the ball, but for those that would be inside the ground. */
static void crumble(particles *all, const karst_sim *sim, const karst_block_def *def,
                    const deed *done) {
    double scale = sqrt(done->radius);
    karst_light light;
    bool lit = false;
    for (int i = 0; i < STROKE_CHIPS; i++) {
        karst_vec3 outward = any_direction(all);
        double depth = done->kind == KARST_DEED_BREAK ? between(all, 0.3F, 0.9F) : 1;
        particle born = {.now = moved(done->middle, outward, depth * (done->radius + 0.15))};
        if (karst_sim_solid_at(sim, born.now) != KARST_AIR)
            continue;
        if (!lit && !(lit = karst_sim_light_at(sim, born.now, &light)))
            return;
        born.velocity = moved((karst_vec3){0, 2.2, 0}, outward, scale);
        born.size = between(all, 0.07F, 0.15F) * scale;
        add(all, born, chip_of(all, def), light);
    }
}

static const karst_block_def *def_of(const karst_sim *sim, karst_block block) {
    return karst_blocks_def(karst_world_blocks(karst_sim_world(sim)), block);
}

void particles_shed(particles *all, const karst_sim *sim, const deed *done) {
    const karst_block_def *def = def_of(sim, done->block);
    if (def->model && def->model_quad_count == 0)
        return;
    if (done->radius > 0)
        crumble(all, sim, def, done);
    else
        break_up(all, sim, def, done->middle);
}

void particles_splash(particles *all, const karst_sim *sim, karst_vec3 surface, double force) {
    karst_block block = KARST_AIR;
    karst_light light;
    karst_world_peek(karst_sim_world(sim), karst_pos_at(surface), &block);
    const karst_block_def *def = def_of(sim, block);
    surface.y += 0.15;
    if (!def->fluid || def->model || !karst_sim_light_at(sim, surface, &light))
        return;
    for (int i = (int)(MOST_DROPS * force); i-- > 0;) {
        karst_vec3 outward = karst_look_direction(between(all, 0, 360), 0);
        particle born = {.now = moved(surface, outward, between(all, 0.4F, 1)), .is_drop = true};
        born.velocity.y = (3 + 5 * force) * between(all, 0.4F, 1);
        born.velocity = moved(born.velocity, outward, between(all, 0.6F, 2.6F));
        born.size = between(all, 0.03F, 0.07F);
        render_particle drop = chip_of(all, def);
        drop.paleness = def->fluid == KARST_FLUID_WATER ? (float)between(all, 0.25F, 0.85F) : 0;
        add(all, born, drop, light);
    }
}

static bool try_move(particle *bit, const karst_sim *sim, karst_vec3 velocity) {
    karst_vec3 to = moved(bit->now, velocity, STEP);
    bool clear = karst_sim_solid_at(sim, to) == KARST_AIR;
    if (clear)
        bit->now = to;
    return clear;
}

static void step(particle *bit, const karst_sim *sim) {
    bool wet = karst_sim_fluid_at(sim, bit->now) != KARST_FLUID_NONE;
    bit->before = bit->now;
    bit->seconds_left -= STEP;
    karst_vec3 way =
        moved((karst_vec3){0, -GRAVITY * STEP, 0}, bit->velocity, wet ? FLUID_DRAG : AIR_DRAG);
    bool flew = try_move(bit, sim, way);
    if (bit->is_drop && (!flew || (wet && way.y < 0)))
        bit->seconds_left = 0;
    if (flew)
        bit->velocity = way;
    else if (try_move(bit, sim, (karst_vec3){way.x, 0, way.z}))
        bit->velocity = (karst_vec3){way.x * GRIP, -way.y * BOUNCE, way.z * GRIP};
    else
        bit->velocity =
            (karst_vec3){-way.x * BOUNCE, try_move(bit, sim, (karst_vec3){0, way.y, 0}) ? way.y : 0,
                         -way.z * BOUNCE};
}

static void show(const particle *bit, double lag, render_particle *look) {
    double left = bit->seconds_left - lag * STEP;
    look->size = (float)(bit->size * clamp_f64(left / SHRINKING_SECONDS, 0, 1));
    look->at = moved(bit->before, vec_less(bit->now, bit->before), lag);
    look->at.y += look->size / 2; /* it is its foot that collides */
}

void particles_advance(particles *all, const karst_sim *sim, double seconds) {
    double steps = 0;
    all->lag = modf(all->lag + fmin(seconds, LONGEST_LIFE + STEP) / STEP, &steps);
    size_t kept = 0;
    for (size_t i = 0; i < all->count; i++) {
        particle bit = all->moving[i];
        for (int taken = 0; taken < (int)steps && bit.seconds_left > 0; taken++)
            step(&bit, sim);
        if (bit.seconds_left <= 0)
            continue;
        all->moving[kept] = bit;
        all->shown[kept] = all->shown[i];
        show(&bit, all->lag, &all->shown[kept++]);
    }
    all->count = kept;
}
