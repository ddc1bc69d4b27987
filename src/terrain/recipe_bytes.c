/* The stored form of a recipe, as docs/recipes.md describes it. One set of functions both writes
 * and reads it, so the two cannot disagree. */
#include "terrain/recipe.h"

#include "base/error.h"
#include "base/memory.h"
#include "terrain/image.h"
#include "terrain/terrain.h"

#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

enum { MAGIC = 'K' | 'R' << 8 | 'C' << 16 | 'P' << 24, VERSION = 1, CHECKSUM_SIZE = 4 };

typedef struct stream {
    bool reading;
    const uint8_t *unread, *end;
    LIST(uint8_t) written;
    const uint8_t *image; /* its samples, packed */
    size_t image_size;
    bool failed;
} stream;

/* Each of these takes the value to write, and returns the value written or read. After a failure
 * they return zero. */
static uint32_t pass_number(stream *bytes, uint32_t value, int size) {
    uint32_t passed = 0;
    for (int shift = 0; shift < size * 8 && !bytes->failed; shift += 8) {
        uint8_t byte = (uint8_t)(value >> shift);
        if (!bytes->reading)
            bytes->failed = !LIST_PUSH(bytes->written, byte);
        else if (bytes->unread < bytes->end)
            byte = *bytes->unread++;
        else
            bytes->failed = true;
        passed |= (uint32_t)byte << shift;
    }
    return bytes->failed ? 0 : passed;
}

static uint32_t pass_count(stream *bytes, size_t count, uint32_t limit) {
    uint32_t passed = pass_number(bytes, (uint32_t)count, 2);
    bytes->failed |= passed > limit;
    return bytes->failed ? 0 : passed;
}

static void pass_level(stream *bytes, int32_t *level) {
    *level = (int32_t)pass_number(bytes, (uint32_t)*level, 2);
}

static void pass_reference(stream *bytes, karst_field *field) {
    *field = (karst_field)pass_number(bytes, *field, 2);
}

static void pass_float(stream *bytes, float *value) {
    uint32_t bits = 0;
    memcpy(&bits, value, sizeof bits);
    bits = pass_number(bytes, bits, 4);
    memcpy(value, &bits, sizeof bits);
}

/* NULL is stored as empty text. */
static void pass_text(stream *bytes, const char **text) {
    const char *start = bytes->reading ? (const char *)bytes->unread : *text;
    size_t length = 0;
    while (pass_number(bytes, *text ? (uint8_t)(*text)[length] : 0, 1))
        length++;
    *text = length && !bytes->failed ? start : NULL;
}

static void pass_noise(stream *bytes, karst_noise_def *noise, int dimensions) {
    for (int axis = 0; axis < 3; axis++)
        if (axis != 1 || dimensions == 3)
            pass_float(bytes, &noise->wavelength[axis]);
    noise->octaves = pass_number(bytes, noise->octaves, 2);
    pass_float(bytes, &noise->lacunarity);
    pass_float(bytes, &noise->gain);
    noise->ridged = pass_count(bytes, noise->ridged, 1);
    noise->salt = pass_number(bytes, noise->salt, 4);
}

/* Each list is passed in `room`, since a recipe that is being written is not ours to assign to. */
static void pass_points(stream *bytes, karst_field_def *def, karst_spline_point *room) {
    def->point_count = pass_count(bytes, def->point_count, KARST_SPLINE_POINT_LIMIT);
    for (size_t i = 0; i < def->point_count; i++) {
        if (def->points)
            room[i] = def->points[i];
        pass_float(bytes, &room[i].in);
        pass_float(bytes, &room[i].out);
    }
    def->points = room;
}

static void pass_field(stream *bytes, karst_field_def *def, karst_spline_point *points) {
    def->op = (karst_field_op)pass_count(bytes, def->op, KARST_FIELD_OP_COUNT - 1);
    for (int i = 0; i < field_input_count(def->op); i++)
        pass_reference(bytes, i == 0 ? &def->a : i == 1 ? &def->b : &def->c);
    if (def->op == KARST_FIELD_CONSTANT)
        pass_float(bytes, &def->value);
    else if (field_noise_dimensions(def->op))
        pass_noise(bytes, &def->noise, field_noise_dimensions(def->op));
    else if (def->op == KARST_FIELD_SPLINE)
        pass_points(bytes, def, points);
}

static void pass_rule(stream *bytes, karst_rule *rule) {
    pass_text(bytes, &rule->block);
    pass_level(bytes, &rule->min_depth);
    pass_level(bytes, &rule->max_depth);
    pass_level(bytes, &rule->min_y);
    pass_level(bytes, &rule->below_y);
    rule->wetness = (karst_wetness)pass_count(bytes, rule->wetness, KARST_DRY);
    pass_reference(bytes, &rule->where);
}

static void pass_carver(stream *bytes, karst_carver *carver) {
    pass_reference(bytes, &carver->where);
    pass_level(bytes, &carver->min_y);
    pass_level(bytes, &carver->below_y);
}

static void pass_fields(stream *bytes, recipe_room *room) {
    karst_recipe *recipe = &room->recipe;
    recipe->field_count = pass_count(bytes, recipe->field_count, KARST_FIELD_LIMIT);
    for (size_t i = 0; i < recipe->field_count; i++) {
        if (recipe->fields)
            room->fields[i] = recipe->fields[i];
        pass_field(bytes, &room->fields[i], room->points[i]);
    }
    recipe->fields = room->fields;
}

static void pass_rules(stream *bytes, karst_recipe *recipe, karst_rule *room) {
    recipe->rule_count = pass_count(bytes, recipe->rule_count, KARST_RULE_LIMIT);
    for (size_t i = 0; i < recipe->rule_count; i++) {
        if (recipe->rules)
            room[i] = recipe->rules[i];
        pass_rule(bytes, &room[i]);
    }
    recipe->rules = room;
}

static void pass_carvers(stream *bytes, karst_recipe *recipe, karst_carver *room) {
    recipe->carver_count = pass_count(bytes, recipe->carver_count, KARST_CARVER_LIMIT);
    for (size_t i = 0; i < recipe->carver_count; i++) {
        if (recipe->carvers)
            room[i] = recipe->carvers[i];
        pass_carver(bytes, &room[i]);
    }
    recipe->carvers = room;
}

static void pass_image(stream *bytes, karst_image *shape) {
    shape->width = pass_count(bytes, shape->width, KARST_IMAGE_SIDE_LIMIT);
    shape->height = pass_count(bytes, shape->height, KARST_IMAGE_SIDE_LIMIT);
    pass_float(bytes, &shape->scale);
    pass_float(bytes, &shape->low);
    pass_float(bytes, &shape->high);
    size_t size = bytes->image_size = pass_number(bytes, (uint32_t)bytes->image_size, 4);
    bytes->failed |=
        !shape->width || !shape->height ||
        (bytes->reading ? size > (size_t)(bytes->end - bytes->unread)
                        : !bytes->image || !LIST_RESERVE(bytes->written, size + CHECKSUM_SIZE));
    if (bytes->failed)
        return;
    if (bytes->reading) {
        bytes->image = bytes->unread;
        bytes->unread += size;
    } else {
        memcpy(bytes->written.items + bytes->written.count, bytes->image, size);
        bytes->written.count += size;
    }
}

static void pass_recipe(stream *bytes, recipe_room *room) {
    karst_recipe *recipe = &room->recipe;
    pass_text(bytes, &recipe->name);
    pass_fields(bytes, room);
    pass_reference(bytes, &recipe->density);
    pass_text(bytes, &recipe->ground);
    pass_level(bytes, &recipe->sea_level);
    pass_text(bytes, &recipe->sea);
    pass_rules(bytes, recipe, room->rules);
    pass_carvers(bytes, recipe, room->carvers);
    pass_level(bytes, &recipe->lava_level);
    pass_text(bytes, &recipe->lava);
    pass_level(bytes, &recipe->bedrock_level);
    pass_text(bytes, &recipe->bedrock);
    if (recipe_has_image(recipe))
        pass_image(bytes, &recipe->image);
}

static uint8_t *write_recipe(recipe_room *room, size_t *size, karst_error *error) {
    if (!recipe_check(&room->recipe, room->ranges, error))
        return NULL;
    stream bytes = {0};
    uint8_t *packed =
        recipe_has_image(&room->recipe) ? image_pack(&room->recipe.image, &bytes.image_size) : NULL;
    bytes.image = packed;
    pass_number(&bytes, MAGIC, 4);
    pass_number(&bytes, VERSION, 2);
    pass_recipe(&bytes, room);
    free(packed);
    pass_number(&bytes, XXH32(bytes.written.items, bytes.written.count, 0), CHECKSUM_SIZE);
    if (bytes.failed) {
        free(bytes.written.items);
        fail_memory(error);
        return NULL;
    }
    *size = bytes.written.count;
    return bytes.written.items;
}

uint8_t *recipe_encode(const karst_recipe *recipe, size_t *size, karst_error *error) {
    recipe_room *room = calloc(1, sizeof *room);
    if (!room) {
        fail_memory(error);
        return NULL;
    }
    room->recipe = *recipe;
    uint8_t *bytes = write_recipe(room, size, error);
    free(room);
    return bytes;
}

static bool read_recipe(recipe_room *room, const uint8_t *start, size_t size, karst_error *error) {
    stream bytes = {.reading = true, .unread = start, .end = size ? start + size : start};
    if (pass_number(&bytes, 0, 4) != MAGIC)
        return karst_fail(error, KARST_ERROR_CORRUPT, "the stored terrain is not a recipe");
    uint32_t version = pass_number(&bytes, 0, 2);
    if (version > VERSION)
        return karst_fail(error, KARST_ERROR_CORRUPT,
                          "the terrain recipe has format %u; it needs a newer Karst", version);
    pass_recipe(&bytes, room);
    uint32_t checksum = pass_number(&bytes, 0, CHECKSUM_SIZE);
    if (version != VERSION || bytes.failed || bytes.unread != bytes.end ||
        checksum != XXH32(start, size - CHECKSUM_SIZE, 0))
        return karst_fail(error, KARST_ERROR_CORRUPT, "the terrain recipe is damaged");
    if (bytes.image) {
        room->samples = image_unpack(&room->recipe.image, bytes.image, bytes.image_size, error);
        room->recipe.image.samples = room->samples;
        if (!room->samples)
            return false;
    }
    if (recipe_check(&room->recipe, room->ranges, error))
        return true;
    return error && karst_fail(error, KARST_ERROR_CORRUPT, "the terrain recipe is damaged: %s",
                               error->message);
}

recipe_room *recipe_decode(const uint8_t *bytes, size_t size, karst_error *error) {
    recipe_room *room = calloc(1, sizeof *room);
    if (room ? read_recipe(room, bytes, size, error) : fail_memory(error))
        return room;
    if (room)
        free(room->samples);
    free(room);
    return NULL;
}
