#include "terrain_reference.h"

#include "support/test.h"

#include <math.h>

float random_float(uint64_t *random, float low, float high) {
    return low + (high - low) * (float)random_between(random, 0, 4096) / 4096;
}

static bool one_in(uint64_t *random, int32_t chances) {
    return random_between(random, 1, chances) == 1;
}

karst_noise_def random_noise(uint64_t *random) {
    karst_noise_def def = {0};
    def.octaves = (uint32_t)random_between(random, 1, 3);
    def.lacunarity = random_float(random, 1, 3);
    def.gain = random_float(random, 0.2F, 1.2F);
    def.ridged = one_in(random, 4);
    def.salt = (uint32_t)random_next(random);
    float finest = 2.001F * powf(def.lacunarity, (float)def.octaves - 1);
    float stretch = exp2f(random_float(random, -1, 6));
    for (int axis = 0; axis < 3; axis++)
        def.wavelength[axis] = finest * fmaxf(1, stretch * random_float(random, 0.5F, 2));
    return def;
}

int32_t random_coordinate(uint64_t *random) {
    if (one_in(random, 3))
        return random_between(random, -70, 70);
    if (one_in(random, 2))
        return one_in(random, 2) ? KARST_WORLD_RADIUS : -KARST_WORLD_RADIUS;
    return random_between(random, -KARST_WORLD_RADIUS, KARST_WORLD_RADIUS);
}

static karst_field add(sample_recipe *sample, karst_field_def def) {
    sample->fields[sample->recipe.field_count++] = def;
    return (karst_field)sample->recipe.field_count;
}

static karst_field add_with(sample_recipe *sample, karst_field_op op, karst_field a, float value) {
    karst_field b = add(sample, (karst_field_def){.value = value});
    return add(sample, (karst_field_def){.op = op, .a = a, .b = b});
}

/* Recent fields are likelier, which makes the graph deep. */
static karst_field pick(uint64_t *random, karst_field first, size_t last) {
    int32_t from = random_between(random, first, (int32_t)last);
    return (karst_field)random_between(random, one_in(random, 2) ? from : first, (int32_t)last);
}

static void add_derived(sample_recipe *sample, uint64_t *random, karst_field first) {
    size_t last = sample->recipe.field_count;
    karst_field_def def = {0};
    def.op = (karst_field_op)random_between(random, KARST_FIELD_ADD, KARST_FIELD_SPLINE);
    def.a = pick(random, first, last);
    if (def.op != KARST_FIELD_ABS && def.op != KARST_FIELD_SPLINE)
        def.b = pick(random, first, last);
    if (def.op == KARST_FIELD_CLAMP)
        def.c = pick(random, first, last);
    if (def.op == KARST_FIELD_SPLINE) {
        def.points = sample->points[last];
        def.point_count = (size_t)random_between(random, 2, SAMPLE_LIST_LIMIT);
        float in = -0.6F;
        for (size_t i = 0; i < def.point_count; i++) {
            in += random_float(random, 0.01F, 0.5F);
            sample->points[last][i] = (karst_spline_point){in, random_float(random, -1, 1)};
        }
    }
    add(sample, def);
}

static void add_image(sample_recipe *sample, uint64_t *random) {
    karst_image *picture = &sample->recipe.image;
    *picture = (karst_image){sample->pixels, .low = -0.7F, .high = 0.8F};
    picture->width = (uint32_t)random_between(random, 1, SAMPLE_IMAGE_LIMIT);
    picture->height = (uint32_t)random_between(random, 1, SAMPLE_IMAGE_LIMIT);
    picture->scale = exp2f(random_float(random, -1, 7));
    for (size_t i = 0; i < LENGTH(sample->pixels); i++)
        sample->pixels[i] = (uint16_t)random_next(random);
    add(sample, (karst_field_def){.op = KARST_FIELD_IMAGE});
}

/* Adds fields that mostly stay within 1 of 0, and returns the first. */
static karst_field add_shapes(sample_recipe *sample, uint64_t *random, karst_field altitude) {
    karst_field across =
        add(sample, (karst_field_def){.op = one_in(random, 2) ? KARST_FIELD_X : KARST_FIELD_Z});
    across = add_with(sample, KARST_FIELD_MULTIPLY, across, 0.01F);
    across = add_with(sample, KARST_FIELD_MAX, across, -0.5F);
    karst_field first = add_with(sample, KARST_FIELD_MIN, across, 0.5F);
    altitude = add_with(sample, KARST_FIELD_MULTIPLY, altitude, 0.02F);
    add_with(sample, KARST_FIELD_MIN, add_with(sample, KARST_FIELD_MAX, altitude, -1), 1);
    for (int i = 0; i < 5; i++) {
        karst_field_op op = one_in(random, 2) ? KARST_FIELD_NOISE2 : KARST_FIELD_NOISE3;
        add(sample, (karst_field_def){.op = op, .noise = random_noise(random)});
    }
    if (one_in(random, 2)) {
        karst_field hills =
            add(sample, (karst_field_def){.op = KARST_FIELD_NOISE2, .noise = random_noise(random)});
        add(sample, (karst_field_def){.op = KARST_FIELD_SLOPE, .a = hills});
    }
    if (one_in(random, 2))
        add_image(sample, random);
    add(sample, (karst_field_def){.value = random_float(random, -0.3F, 0.3F)});
    for (int i = random_between(random, 0, 16); i > 0; i--)
        add_derived(sample, random, first);
    return first;
}

static void random_heights(uint64_t *random, int32_t floor, int32_t *min_y, int32_t *below_y) {
    *min_y = one_in(random, 2) ? 0 : floor + random_between(random, 0, 50);
    *below_y = one_in(random, 2) ? 0 : floor + random_between(random, 51, 100);
}

static void add_rules(sample_recipe *sample, uint64_t *random, int32_t floor, karst_field first) {
    static const char *const NAMES[] = {"grass_block", "dirt", "glass", "stone", "obsidian", "air"};
    sample->recipe.rule_count = (size_t)random_between(random, 0, SAMPLE_LIST_LIMIT);
    for (size_t i = 0; i < sample->recipe.rule_count; i++) {
        karst_rule *rule = &sample->rules[i];
        rule->block = NAMES[random_between(random, 0, LENGTH(NAMES) - 1)];
        rule->min_depth = one_in(random, 2) ? 0 : random_between(random, 1, KARST_DEPTH_LIMIT);
        if (!one_in(random, 3))
            rule->max_depth = random_between(random, rule->min_depth, KARST_DEPTH_LIMIT);
        random_heights(random, floor, &rule->min_y, &rule->below_y);
        rule->wetness = (karst_wetness)random_between(random, 0, KARST_DRY);
        rule->where = one_in(random, 2) ? 0 : pick(random, first, sample->recipe.field_count);
    }
}

static void add_carvers(sample_recipe *sample, uint64_t *random, int32_t floor, karst_field first) {
    sample->recipe.carver_count = (size_t)random_between(random, 0, 2);
    for (size_t i = 0; i < sample->recipe.carver_count; i++) {
        karst_carver *carver = &sample->carvers[i];
        carver->where = pick(random, first, sample->recipe.field_count);
        if (one_in(random, 2))
            carver->where = add_with(sample, KARST_FIELD_SUBTRACT, carver->where, 0.15F);
        random_heights(random, floor, &carver->min_y, &carver->below_y);
        if (floor)
            carver->min_y = floor; /* or there are 16,000 layers to carve */
    }
}

void random_recipe(sample_recipe *sample, uint64_t *random, int32_t floor) {
    *sample = (sample_recipe){.recipe = {.name = "random",
                                         .fields = sample->fields,
                                         .ground = "stone",
                                         .sea = "water[level=0]",
                                         .rules = sample->rules,
                                         .carvers = sample->carvers,
                                         .lava = "lava[level=0]",
                                         .bedrock = "bedrock"}};
    karst_recipe *recipe = &sample->recipe;
    karst_field y = add(sample, (karst_field_def){.op = KARST_FIELD_Y});
    float middle = (float)floor + random_float(random, 30, 100);
    karst_field first =
        add_shapes(sample, random, add_with(sample, KARST_FIELD_SUBTRACT, y, middle));
    add_rules(sample, random, floor, first);
    add_carvers(sample, random, floor, first);
    karst_field height = pick(random, first, recipe->field_count);
    height = add_with(sample, KARST_FIELD_MULTIPLY, height, random_float(random, -60, 60));
    height = add_with(sample, KARST_FIELD_ADD, height, middle);
    recipe->density =
        add(sample, (karst_field_def){.op = KARST_FIELD_SUBTRACT, .a = y, .b = height});
    if (!floor && one_in(random, 4)) {
        karst_field hollows = pick(random, first, height - 4U);
        add(sample, (karst_field_def){.op = KARST_FIELD_MAX, .a = recipe->density, .b = hollows});
        recipe->density++;
    }
    recipe->sea_level = one_in(random, 5) ? 0 : floor + random_between(random, 30, 100);
    recipe->lava_level = random_between(random, 0, 40);
    recipe->bedrock_level = one_in(random, 8) ? 35 : random_between(random, 0, 2);
}

static const char *random_block(uint64_t *random) {
    static const char *const NAMES[] = {"stone",      "grass_block", "dirt",     "air",
                                        "oak_leaves", "cobblestone", "glowstone"};
    return NAMES[random_between(random, 0, LENGTH(NAMES) - 1)];
}

static void add_template(sample_recipe *sample, uint64_t *random, size_t index) {
    int32_t size[3], anchor[3];
    for (int axis = 0; axis < 3; axis++) {
        size[axis] = random_between(random, 1, SAMPLE_SIDE_LIMIT);
        anchor[axis] = random_between(random, 0, size[axis] - 1);
    }
    int32_t count = random_between(random, 1, SAMPLE_LIST_LIMIT);
    sample->templates[index] =
        (karst_template){{size[0], size[1], size[2]}, {anchor[0], anchor[1], anchor[2]},
                         sample->palettes[index],     (size_t)count,
                         sample->cells[index],        one_in(random, 2) ? 0 : 5};
    for (int32_t i = 0; i < count; i++) {
        sample->palettes[index][i].block = random_block(random);
        sample->palettes[index][i].replaces =
            (karst_replaces)random_between(random, 0, KARST_REPLACES_GROUND);
    }
    for (size_t i = 0; i < LENGTH(sample->cells[index]); i++)
        sample->cells[index][i] = (uint8_t)random_between(random, 0, count);
}

/* Any field that does not depend on y, or none. */
static karst_field pick_flat(const sample_recipe *sample, uint64_t *random, karst_field first) {
    bool uses_y[SAMPLE_FIELD_LIMIT + 1] = {false};
    for (size_t i = 0; i < sample->recipe.field_count; i++) {
        const karst_field_def *def = &sample->fields[i];
        uses_y[i + 1] = def->op == KARST_FIELD_Y || def->op == KARST_FIELD_NOISE3 ||
                        uses_y[def->a] || uses_y[def->b] || uses_y[def->c];
    }
    for (int tries = 0; tries < 3; tries++) {
        karst_field field = pick(random, first, sample->recipe.field_count);
        if (!uses_y[field])
            return field;
    }
    return 0;
}

static void add_scatter(sample_recipe *sample, uint64_t *random, karst_field first,
                        karst_scatter *made) {
    made->name = one_in(random, 5) ? "keep" : NULL;
    made->first_template = (uint32_t)random_between(random, 0, SAMPLE_LIST_LIMIT - 2);
    made->template_count = (uint32_t)random_between(random, 1, 2);
    made->turns = one_in(random, 2);
    made->spacing = random_between(random, 4, 12) * (made->name ? 8 : 1);
    made->salt = (uint32_t)random_next(random);
    made->seat = (karst_seat)max_i32(random_between(random, -2, KARST_SEAT_CEILING), 0);
    random_heights(random, 0, &made->min_y, &made->below_y);
    if (made->seat > KARST_SEAT_SEA) {
        made->below_y = random_between(random, 60, 140);
        made->spacing_y = made->name || one_in(random, 2) ? 0 : random_between(random, 20, 50);
    }
    made->chance = pick_flat(sample, random, first);
    if (made->chance)
        made->chance = add_with(sample, KARST_FIELD_ADD, made->chance, 0.4F);
    made->where = one_in(random, 3) ? pick(random, first, sample->recipe.field_count) : 0;
    made->wetness = (karst_wetness)max_i32(random_between(random, -2, KARST_DRY), 0);
    bool stands = made->seat == KARST_SEAT_SURFACE || made->seat == KARST_SEAT_FLOOR;
    for (int i = 0; stands && i < 2 && !one_in(random, 3); i++)
        made->on[i] = random_block(random);
}

void random_scenery(sample_recipe *sample, uint64_t *random) {
    static const char *const BIOMES[] = {"moor", "fen", "heath", "fen", "wold"};
    static const char *const SOILS[] = {"stone", "water[level=0]", "oak_leaves", "dirt",
                                        "grass_block"};
    const karst_field first = 10; /* those before it are coordinates */
    karst_recipe *recipe = &sample->recipe;
    recipe->templates = sample->templates;
    recipe->scatters = sample->scatters;
    recipe->covers = sample->covers;
    recipe->biomes = sample->biomes;
    recipe->template_count = recipe->scatter_count = SAMPLE_LIST_LIMIT;
    recipe->cover_count = recipe->biome_count = SAMPLE_LIST_LIMIT;
    for (size_t i = 0; i < SAMPLE_LIST_LIMIT; i++) {
        add_template(sample, random, i);
        add_scatter(sample, random, first, &sample->scatters[i]);
        karst_cover *cover = &sample->covers[i];
        *cover = (karst_cover){i % 2 ? "torch" : "blue_lamp",
                               {SOILS[i], SOILS[i / 2]},
                               .chance = pick_flat(sample, random, first)};
        random_heights(random, 0, &cover->min_y, &cover->below_y);
        sample->biomes[i] = (karst_biome){BIOMES[i], pick_flat(sample, random, first)};
    }
    for (int i = 0; i < 3; i++)
        recipe->tint[i] = pick_flat(sample, random, first);
    recipe->frozen = pick(random, first, recipe->field_count);
    recipe->ice = "red_stained_glass";
    recipe->air = (karst_air){true, {1, 2, 3}, {4, 5, 6}};
}

machine machine_create(const karst_recipe *recipe, uint64_t seed, karst_blocks *blocks,
                       karst_simd simd) {
    size_t size = 0;
    uint8_t *bytes = NULL;
    machine made = {0};
    assert_ok(bytes = recipe_encode(NULL, recipe, &size, &error));
    assert_ok(made.land =
                  terrain_compile(bytes, size, seed, blocks, karst_simd_resolve(simd), &error));
    karst_free(bytes);
    assert_ok(made.work = generator_create(made.land));
    return made;
}

void machine_destroy(machine made) {
    generator_destroy(made.work);
    terrain_destroy(made.land);
}
