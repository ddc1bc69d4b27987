/* Templates and covers one cell at a time, straight from the recipe. */
#include "terrain_reference.h"

#include "support/test.h"

#include <math.h>

static uint64_t dice_of(uint64_t key, int32_t x, int32_t z) {
    return hash_mix(key + ((uint64_t)(uint32_t)x << 32) + (uint32_t)z);
}

static float roll_of(uint64_t dice) {
    return (float)(dice % (1 << 24)) / (1 << 24);
}

static int32_t choose(uint64_t dice, int shift, int64_t count) {
    return (int32_t)((int64_t)(dice >> shift & 0xffff) * count / 0x10000);
}

static int32_t layer_height(const karst_scatter *given) {
    return given->spacing_y ? given->spacing_y
                            : (given->below_y ? given->below_y : KARST_WORLD_HEIGHT) - given->min_y;
}

reference_site reference_site_of(const reference *land, const karst_scatter *given,
                                 karst_pos square) {
    uint64_t key = hash_mix(hash_mix(land->seed + hash_text("scatter")) + given->salt);
    uint64_t dice = dice_of(key, square.x, square.z);
    for (int32_t layer = 0; layer < square.y; layer++)
        dice = hash_mix(dice + 1);
    uint64_t more = hash_mix(dice);
    return (reference_site){
        {square.x * given->spacing + choose(dice, 24, given->spacing),
         given->min_y + square.y * layer_height(given) + choose(more, 0, layer_height(given)),
         square.z * given->spacing + choose(dice, 40, given->spacing)},
        land->recipe->templates + given->first_template + choose(more, 16, given->template_count),
        given->turns ? choose(more, 32, 4) : 0,
        roll_of(dice)};
}

/* The y of the first cell of a kind from `pos` down, or -1. */
static int32_t first_down(reference *land, karst_pos pos, bool ground) {
    while (pos.y >= 0 && reference_is_ground(land, pos) != ground)
        pos.y--;
    return pos.y;
}

int32_t reference_surface(reference *land, karst_pos pos) {
    return first_down(land, (karst_pos){pos.x, SCENERY_HEIGHT, pos.z}, true) + 1;
}

/* Negative if there is none. */
static int32_t seated_y(reference *land, karst_seat seat, karst_pos pos) {
    int32_t sea = land->recipe->sea_level;
    if (seat == KARST_SEAT_BURIED)
        return pos.y;
    if (seat == KARST_SEAT_SEA)
        return reference_surface(land, pos) < sea ? sea : -1;
    if (seat == KARST_SEAT_CEILING) {
        pos.y = first_down(land, pos, true);
        return first_down(land, pos, false);
    }
    pos.y = seat == KARST_SEAT_FLOOR ? first_down(land, pos, false) : SCENERY_HEIGHT;
    int32_t ground = first_down(land, pos, true);
    return ground < 0 ? -1 : ground + 1;
}

static bool is_listed(const reference *land, const char *const *names, karst_block block) {
    bool listed = false;
    for (size_t i = 0; i < KARST_SOIL_LIMIT && names[i]; i++)
        listed |= reference_block(land, names[i]) == block;
    return listed;
}

bool reference_seat(reference *land, const karst_scatter *given, reference_site *site) {
    if ((given->chance && site->roll >= reference_field(land, given->chance, site->pos)) ||
        !is_within(site->pos.y, 0, given->below_y))
        return false;
    site->pos.y = seated_y(land, given->seat, site->pos);
    bool wet = site->pos.y < land->recipe->sea_level;
    if (!is_within(site->pos.y, given->min_y, given->below_y) ||
        given->wetness == (wet ? KARST_DRY : KARST_WET) ||
        (given->where && reference_field(land, given->where, site->pos) >= 0))
        return false;
    if (given->seat == KARST_SEAT_SEA || given->seat == KARST_SEAT_BURIED)
        return true;
    karst_pos support = karst_pos_beside(
        site->pos, given->seat == KARST_SEAT_CEILING ? KARST_FACE_UP : KARST_FACE_DOWN);
    return !reference_carver_holds(land, support) &&
           (!given->on[0] ||
            is_listed(land, given->on, reference_block(land, reference_name(land, support, 1))));
}

/* The cell of a site's template that lands in a pillar, with a y of 0. */
static karst_pos cell_within(reference_site site, int32_t x, int32_t z) {
    x -= site.pos.x;
    z -= site.pos.z;
    const int32_t turned[4][2] = {{x, z}, {z, -x}, {-x, -z}, {-z, x}};
    return (karst_pos){turned[site.quarter_turns][0] + site.shape->anchor.x, 0,
                       turned[site.quarter_turns][1] + site.shape->anchor.z};
}

static void place(reference *land, reference_site site, karst_pos cell, karst_block *cells) {
    const karst_recipe *recipe = land->recipe;
    const karst_template *shape = site.shape;
    for (int32_t up = -shape->foundation; up < shape->size.y; up++) {
        int32_t y = site.pos.y - shape->anchor.y + up;
        uint8_t entry =
            shape->cells[(max_i32(up, 0) * shape->size.z + cell.z) * shape->size.x + cell.x];
        if (!entry || y < recipe->bedrock_level || y >= SCENERY_HEIGHT)
            continue;
        karst_block block = reference_block(land, shape->palette[entry - 1].block);
        karst_replaces replaces = shape->palette[entry - 1].replaces;
        bool open = cells[y] == KARST_AIR ||
                    (y < recipe->sea_level && cells[y] == reference_block(land, recipe->sea));
        if (up < 0 ? open && block != KARST_AIR
            : replaces == KARST_REPLACES_OPEN
                ? open
                : replaces == KARST_REPLACES_ANY ||
                      cells[y] == reference_block(land, recipe->ground))
            cells[y] = block;
    }
}

static void scatter_over(reference *land, const karst_scatter *given, int32_t x, int32_t z,
                         karst_block *cells) {
    int32_t reach = SAMPLE_SIDE_LIMIT / given->spacing + 2, side = 2 * reach + 1;
    int32_t layers = given->spacing_y ? given->below_y / given->spacing_y + 1 : 1;
    for (int32_t i = 0; i < side * side * layers; i++) {
        karst_pos square = {x / given->spacing - reach + i / layers % side, i % layers,
                            z / given->spacing - reach + i / layers / side};
        reference_site site = reference_site_of(land, given, square);
        karst_pos cell = cell_within(site, x, z);
        if (is_within(cell.x, 0, site.shape->size.x) && is_within(cell.z, 0, site.shape->size.z) &&
            reference_seat(land, given, &site))
            place(land, site, cell, cells);
    }
}

static karst_block cover_on(reference *land, karst_block soil, karst_pos pos) {
    uint64_t key = hash_mix(land->seed + hash_text("cover")) + ((uint64_t)pos.y << 48);
    float roll = roll_of(dice_of(key, pos.x, pos.z));
    for (size_t i = 0; i < land->recipe->cover_count; i++) {
        const karst_cover *given = &land->recipe->covers[i];
        if (!is_within(pos.y, given->min_y, given->below_y) || !is_listed(land, given->on, soil))
            continue;
        roll -= given->chance ? fmaxf(reference_field(land, given->chance, pos), 0) : 1;
        if (roll < 0)
            return reference_block(land, given->block);
    }
    return KARST_AIR;
}

void reference_decorate(reference *land, int32_t x, int32_t z, karst_block cells[SCENERY_HEIGHT]) {
    for (size_t i = 0; i < land->recipe->scatter_count; i++)
        scatter_over(land, &land->recipe->scatters[i], x, z, cells);
    for (int32_t y = 1; y < SCENERY_HEIGHT; y++)
        if (cells[y] == KARST_AIR && cells[y - 1] != KARST_AIR)
            cells[y] = cover_on(land, cells[y - 1], (karst_pos){x, y, z});
}
