/* The stored form of a recipe, as docs/recipes.md describes it. */
#include "terrain/stream.h"

#include "base/error.h"
#include "base/memory.h"
#include "terrain/image.h"
#include "terrain/terrain.h"

#include <xxhash.h>

enum { MAGIC = 'K' | 'R' << 8 | 'C' << 16 | 'P' << 24, VERSION = 1, CHECKSUM_SIZE = 4 };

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

static void pass_points(stream *bytes, karst_field_def *def,
                        karst_spline_point (*room)[KARST_SPLINE_POINT_LIMIT]) {
    PASS_LIST(bytes, def->points, def->point_count, *room);
    for (size_t i = 0; i < def->point_count; i++) {
        pass_float(bytes, &(*room)[i].in);
        pass_float(bytes, &(*room)[i].out);
    }
}

static void pass_field(stream *bytes, karst_field_def *def,
                       karst_spline_point (*points)[KARST_SPLINE_POINT_LIMIT]) {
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

static void pass_image(stream *bytes, karst_image *shape) {
    shape->width = pass_count(bytes, shape->width, KARST_IMAGE_SIDE_LIMIT);
    shape->height = pass_count(bytes, shape->height, KARST_IMAGE_SIDE_LIMIT);
    pass_float(bytes, &shape->scale);
    pass_float(bytes, &shape->low);
    pass_float(bytes, &shape->high);
    bytes->image_size = pass_number(bytes, (uint32_t)bytes->image_size, 4);
    bytes->failed |= !shape->width || !shape->height;
    pass_bytes(bytes, &bytes->image, bytes->image_size);
}

static void pass_recipe(stream *bytes, recipe_room *room) {
    karst_recipe *recipe = &room->recipe;
    pass_text(bytes, &recipe->name);
    PASS_LIST(bytes, recipe->fields, recipe->field_count, room->fields);
    for (size_t i = 0; i < recipe->field_count; i++)
        pass_field(bytes, &room->fields[i], &room->points[i]);
    pass_reference(bytes, &recipe->density);
    pass_text(bytes, &recipe->ground);
    recipe->smooth = pass_count(bytes, recipe->smooth, 1);
    pass_level(bytes, &recipe->sea_level);
    pass_text(bytes, &recipe->sea);
    PASS_LIST(bytes, recipe->rules, recipe->rule_count, room->rules);
    for (size_t i = 0; i < recipe->rule_count; i++)
        pass_rule(bytes, &room->rules[i]);
    PASS_LIST(bytes, recipe->carvers, recipe->carver_count, room->carvers);
    for (size_t i = 0; i < recipe->carver_count; i++)
        pass_carver(bytes, &room->carvers[i]);
    pass_level(bytes, &recipe->lava_level);
    pass_text(bytes, &recipe->lava);
    pass_level(bytes, &recipe->bedrock_level);
    pass_text(bytes, &recipe->bedrock);
    pass_scenery(bytes, room);
    if (recipe_has_image(recipe))
        pass_image(bytes, &recipe->image);
}

static uint8_t *write_recipe(const karst_allocator *heap, recipe_room *room, size_t *size,
                             karst_error *error) {
    if (!recipe_check(&room->recipe, room->ranges, error))
        return NULL;
    stream bytes = {.heap = heap};
    uint8_t *packed = recipe_has_image(&room->recipe)
                          ? image_pack(heap, &room->recipe.image, &bytes.image_size)
                          : NULL;
    bytes.image = packed;
    pass_number(&bytes, MAGIC, 4);
    pass_number(&bytes, VERSION, 2);
    pass_recipe(&bytes, room);
    karst_free(packed);
    pass_number(&bytes, XXH32(bytes.written.items, bytes.written.count, 0), CHECKSUM_SIZE);
    if (bytes.failed) {
        karst_free(bytes.written.items);
        fail_memory(error);
        return NULL;
    }
    *size = bytes.written.count;
    return bytes.written.items;
}

uint8_t *recipe_encode(const karst_allocator *heap, const karst_recipe *recipe, size_t *size,
                       karst_error *error) {
    recipe_room *room = heap_zeroed(heap, 1, sizeof *room);
    if (!room) {
        fail_memory(error);
        return NULL;
    }
    room->recipe = *recipe;
    uint8_t *bytes = write_recipe(heap, room, size, error);
    karst_free(room);
    return bytes;
}

static bool read_recipe(const karst_allocator *heap, recipe_room *room, const uint8_t *start,
                        size_t size, karst_error *error) {
    stream bytes = {.reading = true, .unread = start, .end = size ? start + size : start};
    if (pass_number(&bytes, 0, 4) != MAGIC)
        return karst_fail(error, KARST_ERROR_CORRUPT, "the stored terrain is not a recipe");
    uint32_t version = pass_number(&bytes, 0, 2);
    if (version > VERSION)
        return karst_fail(error, KARST_ERROR_CORRUPT,
                          "the terrain recipe has format %u; it needs a newer Karst", version);
    pass_recipe(&bytes, room);
    uint32_t checksum = pass_number(&bytes, 0, CHECKSUM_SIZE);
    if (version == 0 || bytes.failed || bytes.unread != bytes.end ||
        checksum != XXH32(start, size - CHECKSUM_SIZE, 0))
        return karst_fail(error, KARST_ERROR_CORRUPT, "the terrain recipe is damaged");
    if (bytes.image) {
        room->samples =
            image_unpack(heap, &room->recipe.image, bytes.image, bytes.image_size, error);
        room->recipe.image.samples = room->samples;
        if (!room->samples)
            return false;
    }
    if (recipe_check(&room->recipe, room->ranges, error))
        return true;
    return error && karst_fail(error, KARST_ERROR_CORRUPT, "the terrain recipe is damaged: %s",
                               error->message);
}

recipe_room *recipe_decode(const karst_allocator *heap, const uint8_t *bytes, size_t size,
                           karst_error *error) {
    recipe_room *room = heap_zeroed(heap, 1, sizeof *room);
    if (room ? read_recipe(heap, room, bytes, size, error) : fail_memory(error))
        return room;
    if (room)
        karst_free(room->samples);
    karst_free(room);
    return NULL;
}
