#include "terrain/sites.h"

/* Sites that are yet to be judged. */
typedef struct batch {
    generator *work;
    const site_search *search;
    row_source chances; /* of the tile, if it has them */
    size_t count;
    karst_pos cells[PROBE_LIMIT];
    const stamp *shapes[PROBE_LIMIT];
    float rolls[PROBE_LIMIT];
} batch;

static point_set descend(generator *work, bool to_ground, int32_t floor) {
    return work->points->kernels->descend(work->points, work->land->density_field, to_ground,
                                          max_i32(floor, 0));
}

static point_set negative(generator *work, karst_field field) {
    return field ? work->points->kernels->negative(work->points, field) : work->points->live;
}

point_set sites_find_surface(generator *work, int32_t min_y) {
    probe *points = work->points;
    for (size_t i = 0; i < PROBE_LIMIT; i++)
        points->y[i] = KARST_WORLD_HEIGHT;
    probe_raise(points, -1);
    point_set found = descend(work, true, min_y - 1);
    probe_raise(points, 1);
    return found;
}

static void seat_on_sea(generator *work) {
    probe *points = work->points;
    int32_t sea = work->land->sea.below;
    points->live &= sea ? ~sites_find_surface(work, sea) : 0;
    for (size_t i = 0; i < PROBE_LIMIT; i++)
        points->y[i] = 0;
    probe_raise(points, sea);
}

/* Gives each live point its y, or takes it out. */
static void seat(generator *work, const scatter *placing) {
    probe *points = work->points;
    int32_t min_y = placing->y.min;
    if (placing->seat == KARST_SEAT_SURFACE) {
        points->live = sites_find_surface(work, min_y);
    } else if (placing->seat == KARST_SEAT_SEA) {
        seat_on_sea(work);
    } else if (placing->seat == KARST_SEAT_FLOOR) {
        points->live = descend(work, false, min_y);
        points->live = descend(work, true, min_y - 1);
        probe_raise(points, 1);
    } else if (placing->seat == KARST_SEAT_CEILING) {
        points->live = descend(work, true, min_y);
        points->live = descend(work, false, min_y);
    }
    int32_t sea = work->land->sea.below;
    points->live = probe_between(points, min_y, placing->y.below);
    points->live = probe_between(points, placing->wetness == KARST_DRY ? sea : 0,
                                 placing->wetness == KARST_WET ? sea : INT32_MAX);
}

/* The points are in the top cell of some ground. */
static void keep_on_soil(generator *work, const soil *allowed) {
    const terrain *land = work->land;
    probe *points = work->points;
    point_set wet = probe_between(points, 0, land->sea.below - 1);
    point_set undecided = probe_between(points, land->bedrock.below, INT32_MAX);
    point_set kept = soil_has(allowed, land->bedrock.block) ? points->live & ~undecided : 0;
    for (const rule *given = land->rules; given < land->rules + land->rule_count; given++) {
        point_set holds = undecided & probe_between(points, given->y.min, given->y.below);
        if (given->wetness != KARST_WET_OR_DRY)
            holds &= given->wetness == KARST_WET ? wet : ~wet;
        if (!holds || given->min_depth > 1)
            continue;
        holds &= negative(work, given->field);
        kept |= soil_has(allowed, given->block) ? holds : 0;
        undecided &= ~holds;
    }
    points->live = kept | (soil_has(allowed, land->ground) ? undecided : 0);
}

/* Looks at the ground that each site stands on or hangs from. */
static void keep_supported(generator *work, const scatter *placing) {
    const terrain *land = work->land;
    probe *points = work->points;
    int32_t rise = placing->seat == KARST_SEAT_CEILING ? 1 : -1;
    probe_raise(points, rise);
    for (const carver *given = land->carvers; given < land->carvers + land->carver_count; given++) {
        point_set within = probe_between(points, given->y.min, given->y.below);
        if (within)
            points->live &= ~(within & negative(work, given->field));
    }
    if (placing->on.count > 0)
        keep_on_soil(work, &placing->on);
    probe_raise(points, -rise);
}

static void keep_only(batch *sites, point_set kept) {
    sites->count = 0;
    EACH_ROW (i, kept) {
        sites->cells[sites->count] = sites->cells[i];
        sites->shapes[sites->count] = sites->shapes[i];
        sites->rolls[sites->count++] = sites->rolls[i];
    }
}

/* Seating a few sites costs as much as seating a full batch, so a few wait for more to come. */
static void judge(batch *sites, bool last) {
    generator *work = sites->work;
    const scatter *placing = sites->search->placing;
    probe *points = work->points;
    probe_place(points, sites->cells, sites->count);
    const float *chances =
        placing->chance ? points->kernels->values(points, placing->chance) : NULL;
    for (size_t i = 0; chances && i < sites->count; i++)
        points->live &= ~((point_set)(sites->rolls[i] >= chances[i]) << i);
    if (!points->live || (!last && __builtin_popcount(points->live) <= PROBE_LIMIT / 2)) {
        keep_only(sites, points->live);
        return;
    }
    sites->count = 0;
    seat(work, placing);
    if (placing->seat != KARST_SEAT_SEA && placing->seat != KARST_SEAT_BURIED)
        keep_supported(work, placing);
    EACH_ROW (i, negative(work, placing->where))
        sites->search->visit(sites->search->context,
                             (site){{points->x[i], points->y[i], points->z[i]}, sites->shapes[i]});
}

/* Exact in a column. A far tile knows the chance only near the site, so it leaves a margin. */
static bool is_ruled_out(const batch *sites, karst_pos cell, float roll) {
    const sampler *fields = &sites->work->fields;
    karst_field chance = sites->search->placing->chance;
    if (chance && roll >= fields->code->ranges[chance].high)
        return true;
    int32_t level = fields->grid.level;
    int32_t x = (cell.x - fields->origin.x) >> level, z = (cell.z - fields->origin.z) >> level;
    if (!sites->chances.first || x < -1 || x > CHUNK_SIZE || z < -1 || z > CHUNK_SIZE)
        return false;
    return roll >= plane_value(sites->chances, plane_index(x, z)) * (level ? 1.5F : 1);
}

/* One of `count` numbers from 0, by the lowest 16 bits. */
static int32_t pick(uint64_t dice, int32_t count) {
    return (int32_t)((dice & 0xffff) * (uint64_t)count >> 16);
}

static void try_site(batch *sites, karst_pos corner, uint64_t dice) {
    const scatter *placing = sites->search->placing;
    const karst_box *area = &sites->search->area;
    karst_pos cell = {corner.x + pick(dice >> 24, placing->spacing), corner.y,
                      corner.z + pick(dice >> 40, placing->spacing)};
    if (is_ruled_out(sites, cell, roll_of(dice)))
        return;
    uint64_t more = hash_mix(dice);
    cell.y += pick(more, placing->spacing_y);
    const stamp *shape = &placing->stamps[pick(more >> 16, (int32_t)placing->template_count)]
                                         [pick(more >> 32, (int32_t)placing->turn_count)];
    if (cell.y >= placing->y.below || cell.x + shape->max.x < area->min.x ||
        cell.x + shape->min.x > area->max.x || cell.z + shape->max.z < area->min.z ||
        cell.z + shape->min.z > area->max.z)
        return;
    sites->cells[sites->count] = cell;
    sites->shapes[sites->count] = shape;
    sites->rolls[sites->count++] = roll_of(dice);
    if (sites->count == PROBE_LIMIT)
        judge(sites, false);
}

static int32_t square_of(int32_t coordinate, int32_t spacing) {
    return coordinate / spacing - (coordinate % spacing < 0);
}

void sites_find(generator *work, const site_search *search) {
    const scatter *placing = search->placing;
    batch sites = {.work = work, .search = search};
    if (search->in_tile && placing->chance_test != TEST_NONE)
        sites.chances = work->sampling->plane(&work->fields, placing->chance_test);
    int32_t spacing = placing->spacing;
    int32_t west = square_of(search->area.min.x - placing->reach, spacing);
    int32_t east = square_of(search->area.max.x + placing->reach, spacing);
    int32_t north = square_of(search->area.min.z - placing->reach, spacing);
    int32_t south = square_of(search->area.max.z + placing->reach, spacing);
    for (int32_t z = north; z <= south; z++)
        for (int32_t x = west; x <= east; x++) {
            uint64_t dice = dice_at(placing->key, x, z);
            for (int32_t y = placing->y.min; y < placing->y.below; y += placing->spacing_y) {
                try_site(&sites, (karst_pos){x * spacing, y, z * spacing}, dice);
                dice = hash_mix(dice + 1);
            }
        }
    if (sites.count > 0)
        judge(&sites, true);
}
