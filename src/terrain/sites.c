#include "terrain/sites.h"

typedef struct candidate {
    site place;
    float roll;
} candidate;

/* Sites that are yet to be judged. A probe costs much the same for one point as for many, so
 * scatters that are seated alike share a batch. */
typedef struct batch {
    generator *work;
    const site_search *search;
    size_t count, lucky_count; /* the first few have already beaten their chances */
    candidate waiting[PROBE_LIMIT];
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

static point_set those_allowing(const batch *sites, point_set among, karst_block block) {
    point_set allowing = 0;
    EACH_ROW (i, among)
        allowing |= (point_set)soil_has(&sites->waiting[i].place.placing->on, block) << i;
    return allowing;
}

/* The points are in the top cell of some ground. */
static void keep_on_soil(const batch *sites) {
    const terrain *land = sites->work->land;
    probe *points = sites->work->points;
    point_set kept = 0;
    EACH_ROW (i, points->live)
        kept |= (point_set)(sites->waiting[i].place.placing->on.count == 0) << i;
    point_set wet = probe_between(points, 0, land->sea.below - 1);
    point_set undecided = probe_between(points, land->bedrock.below, INT32_MAX) & ~kept;
    kept |= those_allowing(sites, points->live & ~undecided, land->bedrock.block);
    for (const rule *given = land->rules; undecided && given < land->rules + land->rule_count;
         given++) {
        point_set holds = undecided & probe_between(points, given->y.min, given->y.below);
        if (given->wetness != KARST_WET_OR_DRY)
            holds &= given->wetness == KARST_WET ? wet : ~wet;
        if (!holds || given->min_depth > 1)
            continue;
        holds &= negative(sites->work, given->field);
        kept |= those_allowing(sites, holds, given->block);
        undecided &= ~holds;
    }
    points->live = kept | those_allowing(sites, undecided, land->ground);
}

/* Looks at the ground that each site stands on or hangs from. */
static void keep_supported(const batch *sites, karst_seat seat) {
    const terrain *land = sites->work->land;
    probe *points = sites->work->points;
    int32_t rise = seat == KARST_SEAT_CEILING ? 1 : -1;
    probe_raise(points, rise);
    for (const carver *given = land->carvers; given < land->carvers + land->carver_count; given++) {
        point_set within = probe_between(points, given->y.min, given->y.below);
        if (within)
            points->live &= ~(within & negative(sites->work, given->field));
    }
    keep_on_soil(sites);
    probe_raise(points, -rise);
}

static void place_lucky(const batch *sites) {
    probe *points = sites->work->points;
    karst_pos cells[PROBE_LIMIT];
    for (size_t i = 0; i < sites->count; i++)
        cells[i] = sites->waiting[i].place.pos;
    probe_place(points, cells, sites->count);
    for (size_t i = sites->lucky_count; i < sites->count; i++) {
        karst_field chance = sites->waiting[i].place.placing->chance;
        if (chance && sites->waiting[i].roll >= points->kernels->values(points, chance)[i])
            points->live &= ~((point_set)1 << i);
    }
}

static void visit_live(const batch *sites) {
    probe *points = sites->work->points;
    const scatter *asked = NULL;
    point_set welcome = 0;
    EACH_ROW (i, points->live) {
        site found = sites->waiting[i].place;
        if (found.placing != asked)
            welcome = negative(sites->work, found.placing->where);
        asked = found.placing;
        found.pos.y = points->y[i];
        if (welcome >> i & 1)
            sites->search->visit(sites->search->context, found);
    }
}

/* Unless it is the last, a few sites wait for more to come before they are seated. */
static void judge(batch *sites, bool last) {
    probe *points = sites->work->points;
    place_lucky(sites);
    sites->count = 0;
    if (!last && __builtin_popcount(points->live) <= PROBE_LIMIT / 2) {
        EACH_ROW (i, points->live)
            sites->waiting[sites->count++] = sites->waiting[i];
    } else if (points->live) {
        const scatter *any = sites->waiting[0].place.placing;
        seat(sites->work, any);
        if (any->seat != KARST_SEAT_SEA && any->seat != KARST_SEAT_BURIED)
            keep_supported(sites, any->seat);
        visit_live(sites);
    }
    sites->lucky_count = sites->count;
}

/* One scatter's part of a search. */
typedef struct sowing {
    const scatter *placing;
    row_source chances; /* of the tile, if it has them */
} sowing;

/* Exact in a column. A far tile knows the chance only near the site, so it leaves a margin. */
static bool is_ruled_out(const sampler *fields, sowing part, karst_pos cell, float roll) {
    karst_field chance = part.placing->chance;
    if (chance && roll >= fields->code->ranges[chance].high)
        return true;
    int32_t level = fields->grid.level;
    int32_t x = (cell.x - fields->origin.x) >> level, z = (cell.z - fields->origin.z) >> level;
    if (!part.chances.first || x < -1 || x > CHUNK_SIZE || z < -1 || z > CHUNK_SIZE)
        return false;
    return roll >= plane_value(part.chances, plane_index(x, z)) * (level ? 1.5F : 1);
}

/* One of `count` numbers from 0, by the lowest 16 bits. */
static int32_t pick(uint64_t dice, int32_t count) {
    return (int32_t)((dice & 0xffff) * (uint64_t)count >> 16);
}

static void try_site(batch *sites, sowing part, karst_pos corner, uint64_t dice) {
    const scatter *placing = part.placing;
    const karst_box *area = &sites->search->area;
    karst_pos cell = {corner.x + pick(dice >> 24, placing->spacing), corner.y,
                      corner.z + pick(dice >> 40, placing->spacing)};
    if (is_ruled_out(&sites->work->fields, part, cell, roll_of(dice)))
        return;
    uint64_t more = hash_mix(dice);
    cell.y += pick(more, placing->spacing_y);
    const stamp *shape = &placing->stamps[pick(more >> 16, (int32_t)placing->template_count)]
                                         [pick(more >> 32, (int32_t)placing->turn_count)];
    if (cell.y >= placing->y.below || cell.x + shape->max.x < area->min.x ||
        cell.x + shape->min.x > area->max.x || cell.z + shape->max.z < area->min.z ||
        cell.z + shape->min.z > area->max.z)
        return;
    sites->waiting[sites->count++] = (candidate){{cell, shape, placing}, roll_of(dice)};
    if (sites->count == PROBE_LIMIT)
        judge(sites, false);
}

static int32_t square_of(int32_t coordinate, int32_t spacing) {
    return coordinate / spacing - (coordinate % spacing < 0);
}

static void sow(batch *sites, const scatter *placing) {
    const site_search *search = sites->search;
    sowing part = {.placing = placing};
    if (search->in_tile && placing->chance_test != TEST_NONE)
        part.chances = sites->work->sampling->plane(&sites->work->fields, placing->chance_test);
    int32_t spacing = placing->spacing;
    int32_t west = square_of(search->area.min.x - placing->reach, spacing);
    int32_t east = square_of(search->area.max.x + placing->reach, spacing);
    int32_t north = square_of(search->area.min.z - placing->reach, spacing);
    int32_t south = square_of(search->area.max.z + placing->reach, spacing);
    for (int32_t z = north; z <= south; z++)
        for (int32_t x = west; x <= east; x++) {
            uint64_t dice = dice_at(placing->key, x, z);
            for (int32_t y = placing->y.min; y < placing->y.below; y += placing->spacing_y) {
                try_site(sites, part, (karst_pos){x * spacing, y, z * spacing}, dice);
                dice = hash_mix(dice + 1);
            }
        }
}

static bool are_seated_alike(const scatter *a, const scatter *b) {
    return a->seat == b->seat && a->wetness == b->wetness && a->y.min == b->y.min &&
           a->y.below == b->y.below;
}

void sites_find(generator *work, const site_search *search) {
    batch sites = {.work = work, .search = search};
    EACH_ROW (i, search->scatters) {
        const scatter *placing = &work->land->extras.scatters[i];
        if (sites.count > 0 && !are_seated_alike(sites.waiting[0].place.placing, placing))
            judge(&sites, true);
        sow(&sites, placing);
    }
    if (sites.count > 0)
        judge(&sites, true);
}
