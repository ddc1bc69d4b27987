#include "terrain/stream.h"

static void pass_pos(stream *bytes, karst_pos *pos) {
    pass_level(bytes, &pos->x);
    pass_level(bytes, &pos->y);
    pass_level(bytes, &pos->z);
}

static void pass_template(stream *bytes, karst_template *given, karst_template_block *room,
                          size_t room_count) {
    pass_pos(bytes, &given->size);
    pass_pos(bytes, &given->anchor);
    pass_level(bytes, &given->foundation);
    given->palette_count = pass_count(bytes, given->palette_count, (uint32_t)room_count);
    if (given->palette)
        memcpy(room, given->palette, given->palette_count * sizeof *room);
    given->palette = room;
    for (karst_template_block *entry = room; entry < room + given->palette_count; entry++) {
        pass_text(bytes, &entry->block);
        entry->replaces = (karst_replaces)pass_count(bytes, entry->replaces, KARST_REPLACES_GROUND);
    }
    pass_bytes(bytes, &given->cells, template_volume(given) * karst_template_cell_size(given));
}

static void pass_soil(stream *bytes, const char *names[KARST_SOIL_LIMIT]) {
    size_t count = 0;
    while (count < KARST_SOIL_LIMIT && names[count])
        count++;
    count = pass_count(bytes, count, KARST_SOIL_LIMIT);
    for (size_t i = 0; i < count; i++)
        pass_text(bytes, &names[i]);
}

static void pass_scatter(stream *bytes, karst_scatter *given) {
    pass_text(bytes, &given->name);
    given->first_template = pass_number(bytes, given->first_template, 2);
    given->template_count = pass_number(bytes, given->template_count, 2);
    given->turns = pass_count(bytes, given->turns, 1);
    pass_level(bytes, &given->spacing);
    given->salt = pass_number(bytes, given->salt, 4);
    given->seat = (karst_seat)pass_count(bytes, given->seat, KARST_SEAT_CEILING);
    pass_level(bytes, &given->min_y);
    pass_level(bytes, &given->below_y);
    pass_level(bytes, &given->spacing_y);
    pass_reference(bytes, &given->chance);
    pass_reference(bytes, &given->where);
    given->wetness = (karst_wetness)pass_count(bytes, given->wetness, KARST_DRY);
    pass_soil(bytes, given->on);
}

static void pass_cover(stream *bytes, karst_cover *given) {
    pass_text(bytes, &given->block);
    pass_soil(bytes, given->on);
    pass_reference(bytes, &given->chance);
    pass_level(bytes, &given->min_y);
    pass_level(bytes, &given->below_y);
}

static void pass_biome(stream *bytes, karst_biome *given) {
    pass_text(bytes, &given->name);
    pass_reference(bytes, &given->where);
}

static void pass_colour(stream *bytes, uint8_t colour[3]) {
    for (int i = 0; i < 3; i++)
        colour[i] = (uint8_t)pass_number(bytes, colour[i], 1);
}

static void pass_lists(stream *bytes, recipe_room *room) {
    karst_recipe *recipe = &room->recipe;
    PASS_LIST(bytes, recipe->templates, recipe->template_count, room->templates);
    for (size_t i = 0, used = 0; i < recipe->template_count;
         used += room->templates[i++].palette_count)
        pass_template(bytes, &room->templates[i], room->palettes + used,
                      LENGTH(room->palettes) - used);
    PASS_LIST(bytes, recipe->scatters, recipe->scatter_count, room->scatters);
    for (size_t i = 0; i < recipe->scatter_count; i++)
        pass_scatter(bytes, &room->scatters[i]);
    PASS_LIST(bytes, recipe->covers, recipe->cover_count, room->covers);
    for (size_t i = 0; i < recipe->cover_count; i++)
        pass_cover(bytes, &room->covers[i]);
    PASS_LIST(bytes, recipe->biomes, recipe->biome_count, room->biomes);
    for (size_t i = 0; i < recipe->biome_count; i++)
        pass_biome(bytes, &room->biomes[i]);
}

void pass_scenery(stream *bytes, recipe_room *room) {
    karst_recipe *recipe = &room->recipe;
    pass_reference(bytes, &recipe->frozen);
    pass_text(bytes, &recipe->ice);
    pass_lists(bytes, room);
    for (int i = 0; i < 3; i++)
        pass_reference(bytes, &recipe->tint[i]);
    recipe->air.roofed = pass_count(bytes, recipe->air.roofed, 1);
    pass_colour(bytes, recipe->air.ambient);
    pass_colour(bytes, recipe->air.fog);
}
