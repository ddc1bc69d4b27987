#include "starter/contents.h"

#include "base/memory.h"

/* A list that is being read gets that many items, all zero. */
#define PASS_COUNT(bytes, list)                                                                    \
    do {                                                                                           \
        size_t passed = pass_number(bytes, (uint32_t)(list).count, 4);                             \
        if ((bytes)->reading && passed > 0 && LIST_RESERVE((bytes)->heap, list, passed))           \
            memset((list).items, 0, ((list).count = passed) * sizeof *(list).items);               \
        (bytes)->failed |= (list).count != passed;                                                 \
    } while (false)

/* A run of items within a list, or NULL if it is empty. */
#define PASS_RUN(bytes, run, length, list)                                                         \
    do {                                                                                           \
        (length) = pass_number(bytes, (uint32_t)(length), 2);                                      \
        if (length)                                                                                \
            (run) = (list).items +                                                                 \
                    pass_number(bytes, (run) ? (uint32_t)((run) - (list).items) : 0, 4);           \
    } while (false)

static uint8_t pass_byte(stream *bytes, unsigned value) {
    return (uint8_t)pass_number(bytes, value, 1);
}

static void pass_array(stream *bytes, uint8_t *values, size_t count) {
    for (size_t i = 0; i < count; i++)
        values[i] = pass_byte(bytes, values[i]);
}

static void pass_floats(stream *bytes, float *values, size_t count) {
    for (size_t i = 0; i < count; i++)
        pass_float(bytes, &values[i]);
}

static void pass_sized(stream *bytes, const uint8_t **start, size_t *size) {
    *size = pass_number(bytes, (uint32_t)*size, 4);
    pass_bytes(bytes, start, *size);
}

static void pass_shapes(stream *bytes, starter_contents *all) {
    PASS_COUNT(bytes, all->quads);
    for (size_t i = 0; i < all->quads.count; i++) {
        karst_model_quad *quad = &all->quads.items[i];
        for (int corner = 0; corner < 4; corner++) {
            pass_floats(bytes, quad->corners[corner], 3);
            pass_floats(bytes, quad->uv[corner], 2);
        }
        quad->face = (karst_face)pass_byte(bytes, quad->face);
        quad->material = pass_byte(bytes, quad->material);
    }
    PASS_COUNT(bytes, all->boxes);
    for (size_t i = 0; i < all->boxes.count; i++) {
        pass_floats(bytes, all->boxes.items[i].min, 3);
        pass_floats(bytes, all->boxes.items[i].max, 3);
    }
}

static void pass_behaviour(stream *bytes, karst_block_def *def) {
    def->form = (karst_form)pass_byte(bytes, def->form);
    def->fluid = (karst_fluid)pass_byte(bytes, def->fluid);
    def->fluid_level = pass_byte(bytes, def->fluid_level);
    pass_array(bytes, def->glow, LENGTH(def->glow));
    pass_array(bytes, def->dims, LENGTH(def->dims));
    def->passable = pass_byte(bytes, def->passable);
    def->unbreakable = pass_byte(bytes, def->unbreakable);
    def->climbable = pass_byte(bytes, def->climbable);
    def->falls = pass_byte(bytes, def->falls);
    def->replaceable = pass_byte(bytes, def->replaceable);
    def->needs_support = pass_byte(bytes, def->needs_support);
    def->support = (karst_face)pass_byte(bytes, def->support);
    pass_text(bytes, &def->placed_as);
}

static void pass_surface(stream *bytes, karst_block_def *def) {
    def->pass = (karst_pass)pass_byte(bytes, def->pass);
    for (int face = 0; face < KARST_FACE_COUNT; face++)
        def->materials[face] = (uint16_t)pass_number(bytes, def->materials[face], 2);
}

/* Like goes with like, so that the states of one kind of stairs repeat those of another. */
static void pass_blocks(stream *bytes, starter_contents *all) {
    PASS_COUNT(bytes, all->blocks);
    karst_block_def *defs = all->blocks.items;
    for (size_t i = 0; i < all->blocks.count; i++)
        pass_text(bytes, &defs[i].name);
    for (size_t i = 0; i < all->blocks.count; i++)
        pass_surface(bytes, &defs[i]);
    for (size_t i = 0; i < all->blocks.count; i++) {
        PASS_RUN(bytes, defs[i].model, defs[i].model_quad_count, all->quads);
        PASS_RUN(bytes, defs[i].outline, defs[i].outline_count, all->boxes);
        PASS_RUN(bytes, defs[i].collision, defs[i].collision_count, all->boxes);
        pass_behaviour(bytes, &defs[i]);
    }
    PASS_COUNT(bytes, all->titles);
    for (size_t i = 0; i < all->titles.count; i++)
        pass_text(bytes, &all->titles.items[i]);
}

static void pass_look(stream *bytes, karst_look *look, const uint8_t *texels) {
    pass_text(bytes, &look->name);
    uint32_t offset = pass_number(bytes, look->texels ? (uint32_t)(look->texels - texels) : 0, 4);
    look->texels = texels + offset;
    look->size = KARST_STARTER_PICTURE_SIZE;
    look->tinted = pass_byte(bytes, look->tinted);
    pass_array(bytes, look->tint, LENGTH(look->tint));
    look->turns = pass_byte(bytes, look->turns);
    look->follows_biome = pass_byte(bytes, look->follows_biome);
    look->glows = pass_byte(bytes, look->glows);
    look->liquid = pass_byte(bytes, look->liquid);
}

void contents_pass(stream *bytes, starter_contents *all) {
    pass_shapes(bytes, all);
    pass_blocks(bytes, all);
    pass_sized(bytes, &all->texels, &all->texel_bytes);
    PASS_COUNT(bytes, all->looks);
    for (size_t i = 0; i < all->looks.count; i++)
        pass_look(bytes, &all->looks.items[i], all->texels);
    PASS_COUNT(bytes, all->recipes);
    for (size_t i = 0; i < all->recipes.count; i++)
        pass_sized(bytes, &all->recipes.items[i].bytes, &all->recipes.items[i].size);
}

void contents_free(starter_contents *all) {
    karst_free(all->quads.items);
    karst_free(all->boxes.items);
    karst_free(all->blocks.items);
    karst_free((void *)all->titles.items);
    karst_free(all->looks.items);
    karst_free(all->recipes.items);
}
