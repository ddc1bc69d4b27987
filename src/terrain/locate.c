/* Searches ever wider circles for the nearest biome or structure. */
#include "terrain/sites.h"

enum {
    STRIP = 32 * LOCATE_BIOME_STEP
}; /* rows that are searched between two calls of the watcher */

typedef struct hunt {
    generator *work;
    int32_t place;
    karst_pos from, nearest;
    int64_t limit; /* nothing whose distance squared is this or more is wanted */
    const search_watcher *watcher;
    bool found, seated;
    karst_pos cells[PROBE_LIMIT]; /* yet to be tried for a biome */
    size_t count;
} hunt;

static int64_t distance_squared(karst_pos a, karst_pos b) {
    int64_t x = a.x - b.x, z = a.z - b.z;
    return x * x + z * z;
}

static void offer(hunt *search, karst_pos cell, bool seated) {
    int64_t distance = distance_squared(cell, search->from);
    if (distance >= search->limit || !karst_pos_in_world((karst_pos){cell.x, 0, cell.z}))
        return;
    search->limit = distance;
    search->nearest = cell;
    search->found = true;
    search->seated = seated;
}

static void offer_site(void *context, site found) {
    offer(context, found.pos, true);
}

static point_set holding(probe *points, const biome *given) {
    return given->where ? points->kernels->negative(points, given->where) : points->live;
}

/* The biome sought is asked first, since it rules out most points. */
static void try_cells(hunt *search) {
    const scenery *extras = &search->work->land->extras;
    const biome *end = extras->biomes + extras->biome_count;
    probe *points = search->work->points;
    probe_place(points, search->cells, search->count);
    search->count = 0;
    point_set possible = 0;
    for (const biome *given = extras->biomes; given < end; given++)
        possible |= given->place == search->place ? holding(points, given) : 0;
    points->live = possible;
    for (const biome *given = extras->biomes; given < end && points->live; given++) {
        point_set holds = holding(points, given);
        points->live &= ~holds;
        EACH_ROW (i, given->place == search->place ? holds : 0)
            offer(search, search->cells[i], false);
    }
}

/* Tries the points of a square whose distance squared is at least `searched`. */
static void seek_biome(hunt *search, karst_box area, int64_t searched) {
    for (int32_t z = (area.min.z + LOCATE_BIOME_STEP - 1) & -LOCATE_BIOME_STEP; z <= area.max.z;
         z += LOCATE_BIOME_STEP)
        for (int32_t x = area.min.x & -LOCATE_BIOME_STEP; x <= area.max.x; x += LOCATE_BIOME_STEP) {
            karst_pos cell = {x, 0, z};
            int64_t distance = distance_squared(cell, search->from);
            if (distance < searched || distance >= search->limit)
                continue;
            search->cells[search->count++] = cell;
            if (search->count == PROBE_LIMIT)
                try_cells(search);
        }
    if (search->count > 0)
        try_cells(search);
}

static void seek_in(hunt *search, karst_box area, int64_t searched) {
    const scenery *extras = &search->work->land->extras;
    bool is_biome = false;
    for (size_t i = 0; i < extras->biome_count; i++)
        is_biome |= extras->biomes[i].place == search->place;
    if (is_biome)
        seek_biome(search, area, searched);
    uint64_t named = 0;
    for (size_t i = 0; i < extras->scatter_count; i++)
        named |= (uint64_t)(extras->scatters[i].place == search->place) << i;
    sites_find(search->work, &(site_search){named, area, false, offer_site, search});
}

/* False if the watcher ends it. */
static bool seek(hunt *search, int32_t radius) {
    const search_watcher *watcher = search->watcher;
    karst_pos from = search->from;
    int64_t searched = search->limit;
    search->limit = (int64_t)radius * radius + 1;
    for (int32_t z = -radius; z <= radius; z += STRIP) {
        if (watcher && !watcher->progress(watcher->context, (z + radius) / (2.0 * radius)))
            return false;
        seek_in(search,
                (karst_box){{from.x - radius, 0, from.z + z},
                            {from.x + radius, 0, from.z + min_i32(z + STRIP - 1, radius)}},
                searched);
    }
    return true;
}

static int32_t surface_at(generator *work, karst_pos cell) {
    int32_t least = max_i32(work->land->sea.below, work->land->bedrock.below);
    probe_place(work->points, &cell, 1);
    return min_i32(sites_find_surface(work, least) ? work->points->y[0] : least,
                   KARST_WORLD_HEIGHT - 1);
}

bool generator_locate(generator *work, const char *name, karst_pos from, karst_pos *found,
                      const search_watcher *watcher) {
    hunt search = {work, scenery_find_place(&work->land->extras, name), .from = from,
                   .watcher = watcher};
    if (search.place == PLACE_NONE)
        return false;
    for (int32_t radius = LOCATE_BIOME_STEP; radius <= LOCATE_RANGE && !search.found; radius *= 2)
        if (!seek(&search, radius))
            return false;
    if (search.found && !search.seated)
        search.nearest.y = surface_at(work, search.nearest);
    *found = search.nearest;
    return search.found;
}
