#include "terrain/recipe_check.h"

#include <math.h>
#include <string.h>

typedef struct checker {
    const karst_recipe *recipe;
    bool uses_y[KARST_FIELD_LIMIT + 1];
    karst_error *error;
} checker;

static bool check_flat(const checker *c, karst_field field, const char *what) {
    return check_reference(c->recipe, field, c->error) &&
           (!c->uses_y[field] || REFUSE(c->error, "its %s may not depend on y", what));
}

static bool check_place_name(const char *name, karst_error *error) {
    size_t length = name ? strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789_") : 0;
    return (length > 0 && length <= KARST_RECIPE_NAME_LIMIT && !name[length]) ||
           REFUSE(error, "its name must be 1 to %d lower-case letters, digits and underscores",
                  KARST_RECIPE_NAME_LIMIT);
}

static bool check_soil(const char *const names[KARST_SOIL_LIMIT], karst_error *error) {
    for (size_t i = 0; i < KARST_SOIL_LIMIT && names[i]; i++)
        if (!check_block_name(names[i], true, "blocks to stand on", error))
            return false;
    return true;
}

static bool check_side(int32_t size, int32_t anchor, char axis, karst_error *error) {
    if (size < 1 || size > KARST_TEMPLATE_SIDE_LIMIT)
        return REFUSE(error, "its size along %c must be from 1 to %d, not %d", axis,
                      KARST_TEMPLATE_SIDE_LIMIT, size);
    return (anchor >= 0 && anchor < size) || REFUSE(error, "its anchor must be within it");
}

static bool check_template(const karst_template *given, karst_error *error) {
    if (!check_side(given->size.x, given->anchor.x, 'x', error) ||
        !check_side(given->size.y, given->anchor.y, 'y', error) ||
        !check_side(given->size.z, given->anchor.z, 'z', error) ||
        !check_list(given->palette, given->palette_count, KARST_TEMPLATE_BLOCK_LIMIT, "blocks",
                    error) ||
        !check_number(given->foundation, KARST_DEPTH_LIMIT, "foundation", error))
        return false;
    for (size_t i = 0; i < given->palette_count; i++)
        if (!check_block_name(given->palette[i].block, true, "block", error) ||
            !check_number((int32_t)given->palette[i].replaces, KARST_REPLACES_GROUND, "replaces",
                          error))
            return false;
    if (!given->cells)
        return REFUSE(error, "it needs cells");
    for (size_t i = 0; i < template_volume(given); i++)
        if (karst_template_cell(given, i) > given->palette_count)
            return REFUSE(error, "a cell has block %zu, but there are only %zu",
                          karst_template_cell(given, i), given->palette_count);
    return true;
}

static bool check_templates(const karst_recipe *recipe, karst_error *error) {
    if (!check_list(recipe->templates, recipe->template_count, KARST_TEMPLATE_LIMIT, "templates",
                    error))
        return false;
    size_t cells = 0, blocks = 0;
    for (size_t i = 0; i < recipe->template_count; i++) {
        if (!check_template(&recipe->templates[i], error))
            return refuse_part(error, "template", i);
        cells += template_volume(&recipe->templates[i]);
        blocks += recipe->templates[i].palette_count;
    }
    if (blocks > KARST_RECIPE_BLOCK_LIMIT)
        return REFUSE(error, "its templates have %zu blocks in all, and the limit is %d", blocks,
                      KARST_RECIPE_BLOCK_LIMIT);
    return cells <= KARST_RECIPE_CELL_LIMIT ||
           REFUSE(error, "its templates have %zu cells in all, and the limit is %d", cells,
                  KARST_RECIPE_CELL_LIMIT);
}

static int32_t layers_of(const karst_scatter *given) {
    return given->spacing_y ? (given->below_y - given->min_y - 1) / given->spacing_y + 1 : 1;
}

static bool check_grid(const karst_scatter *given, karst_error *error) {
    int32_t least = given->name ? KARST_NAMED_SPACING_MIN : KARST_SPACING_MIN;
    if (given->spacing < least || given->spacing > KARST_SPACING_MAX)
        return REFUSE(error, "its spacing must be from %d to %d, not %d", least, KARST_SPACING_MAX,
                      given->spacing);
    if (given->seat <= KARST_SEAT_SEA)
        return !given->spacing_y || REFUSE(error, "only a y at random can have a spacing_y");
    if (!given->below_y)
        return REFUSE(error, "a y at random needs a below_y");
    int32_t across = (KARST_CHUNK_SIZE + given->spacing - 1) / given->spacing;
    int32_t layers = layers_of(given);
    int32_t most = given->name ? 1 : KARST_COLUMN_SITE_LIMIT;
    return across * across * layers <= most ||
           REFUSE(error, "it has %d sites in a column, and the limit is %d; widen its spacing_y",
                  across * across * layers, most);
}

/* Large templates that lay hundreds deep on each other would stall every column. */
static bool check_room(const karst_recipe *recipe, const karst_scatter *given, karst_error *error) {
    int32_t side = 0;
    for (size_t i = 0; i < given->template_count; i++) {
        karst_pos size = recipe->templates[given->first_template + i].size;
        side = max_i32(max_i32(side, size.y), max_i32(size.x, size.z));
    }
    int32_t least = side > KARST_SMALL_TEMPLATE_SIDE ? (side + 3) / 4 : 0;
    return (given->spacing >= least && (!given->spacing_y || given->spacing_y >= least)) ||
           REFUSE(error, "a template with a side of %d needs a spacing of at least %d", side,
                  least);
}

static bool check_scatter(const checker *c, const karst_scatter *given) {
    karst_error *error = c->error;
    size_t count = c->recipe->template_count;
    if (!given->template_count || given->first_template >= count ||
        given->template_count > count - given->first_template)
        return REFUSE(error, "it must use one or more of the recipe's %zu templates", count);
    if (given->on[0] && given->seat != KARST_SEAT_SURFACE && given->seat != KARST_SEAT_FLOOR)
        return REFUSE(error, "only a site on the surface or a floor has blocks to stand on");
    return (!given->name || check_place_name(given->name, error)) &&
           check_number((int32_t)given->seat, KARST_SEAT_CEILING, "seat", error) &&
           check_heights(given->min_y, given->below_y, error) &&
           check_number(given->spacing_y, KARST_WORLD_HEIGHT, "spacing_y", error) &&
           check_grid(given, error) && check_room(c->recipe, given, error) &&
           check_flat(c, given->chance, "chance") &&
           check_reference(c->recipe, given->where, error) &&
           check_number((int32_t)given->wetness, KARST_DRY, "wetness", error) &&
           check_soil(given->on, error);
}

/* Scatters that are each within their limits could still take minutes a column together. */
static bool check_crowding(const karst_recipe *recipe, karst_error *error) {
    double depth = 0;
    for (size_t i = 0; i < recipe->scatter_count; i++) {
        const karst_scatter *given = &recipe->scatters[i];
        double cells = 0;
        for (size_t n = 0; n < given->template_count; n++)
            cells =
                fmax(cells, (double)template_volume(&recipe->templates[given->first_template + n]));
        depth += cells * layers_of(given) / given->spacing / given->spacing;
    }
    return depth <= KARST_TEMPLATE_DEPTH_LIMIT ||
           REFUSE(error,
                  "its templates lie %.0f cells deep, and the limit is %d; widen their spacing",
                  ceil(depth), KARST_TEMPLATE_DEPTH_LIMIT);
}

/* A cover on a cover would depend on the order of the cells. */
static bool check_cover(const checker *c, const karst_cover *given) {
    if (!given->on[0])
        return REFUSE(c->error, "it needs a block to stand on");
    if (!check_block_name(given->block, true, "block", c->error) ||
        !check_soil(given->on, c->error))
        return false;
    for (size_t i = 0; i < KARST_SOIL_LIMIT && given->on[i]; i++) {
        bool unfit = strcmp(given->on[i], "air") == 0;
        for (size_t other = 0; other < c->recipe->cover_count; other++) {
            const char *block = c->recipe->covers[other].block;
            unfit |= block && strcmp(given->on[i], block) == 0;
        }
        if (unfit)
            return REFUSE(c->error, "it may stand on neither air nor a cover's block");
    }
    return check_flat(c, given->chance, "chance") &&
           check_heights(given->min_y, given->below_y, c->error);
}

bool check_scenery(const karst_recipe *recipe, karst_error *error) {
    checker c = {.recipe = recipe, .error = error};
    for (size_t i = 0; i < recipe->field_count; i++) {
        const karst_field_def *def = &recipe->fields[i];
        c.uses_y[i + 1] = def->op == KARST_FIELD_Y || def->op == KARST_FIELD_NOISE3;
        for (int input = 0; input < field_input_count(def->op); input++)
            c.uses_y[i + 1] |= c.uses_y[field_input(def, input)];
    }
    if (!check_templates(recipe, error) ||
        !check_list(recipe->scatters, recipe->scatter_count, KARST_SCATTER_LIMIT, "scatters",
                    error) ||
        !check_list(recipe->covers, recipe->cover_count, KARST_COVER_LIMIT, "covers", error) ||
        !check_list(recipe->biomes, recipe->biome_count, KARST_BIOME_LIMIT, "biomes", error))
        return false;
    for (size_t i = 0; i < recipe->scatter_count; i++)
        if (!check_scatter(&c, &recipe->scatters[i]))
            return refuse_part(error, "scatter", i);
    for (size_t i = 0; i < recipe->cover_count; i++)
        if (!check_cover(&c, &recipe->covers[i]))
            return refuse_part(error, "cover", i);
    for (size_t i = 0; i < recipe->biome_count; i++)
        if (!check_place_name(recipe->biomes[i].name, error) ||
            !check_flat(&c, recipe->biomes[i].where, "field"))
            return refuse_part(error, "biome", i);
    return check_crowding(recipe, error) && check_flat(&c, recipe->tint[0], "tint") &&
           check_flat(&c, recipe->tint[1], "tint") && check_flat(&c, recipe->tint[2], "tint");
}
