/* Writes templates and covers into a column's chunks, from the bottom up, a row of bits at a time.
 */
#include "common/vector.h"
#include "terrain/sites.h"

#include <string.h>

typedef struct decorating {
    generator *work;
    karst_pos corner; /* of the chunk in hand */
    const chunk *bare;
    bool loaded; /* whether the builder has taken over from `bare` */
    bool out_of_memory;
    row_source chances[KARST_COVER_LIMIT];
    float best_chances[KARST_COVER_LIMIT];
    uint64_t likely_covers; /* those with any chance in this column */
} decorating;

static chunk_builder *builder_of(decorating *job) {
    if (!job->loaded)
        chunk_builder_load(&job->work->builder, job->bare);
    job->loaded = true;
    return &job->work->builder;
}

static uint32_t cells_holding(const chunk_builder *builder, karst_block block, uint32_t row) {
    uint32_t entry = 0;
    while (entry < builder->palette_count && builder->palette[entry] != block)
        entry++;
    uint32_t match = entry < builder->palette_count ? UINT32_MAX : 0;
    for (uint32_t bit = 0; bit < builder->plane_count; bit++)
        match &= builder->planes[bit].rows[row] ^ ((entry >> bit & 1) - 1);
    return match;
}

static void write_row(chunk_builder *builder, karst_block block, uint32_t row, uint32_t cells) {
    uint32_t entry = chunk_builder_entry(builder, block);
    for (uint32_t bit = 0; bit < builder->plane_count; bit++) {
        uint32_t *bits = &builder->planes[bit].rows[row];
        *bits = (*bits & ~cells) | (cells & -(entry >> bit & 1));
    }
}

static void write_stamp(decorating *job, site placed) {
    const terrain *land = job->work->land;
    const stamp *shape = placed.shape;
    int32_t lowest = max_i32(land->bedrock.below, job->corner.y);
    for (size_t i = stamp_first_row(shape, lowest - placed.pos.y); i < shape->rows.count; i++) {
        const stamp_row *next = &shape->rows.items[i];
        int32_t west = placed.pos.x + shape->min.x + next->stretch * CHUNK_SIZE - job->corner.x;
        int32_t y = placed.pos.y + next->y - job->corner.y;
        int32_t z = placed.pos.z + next->z - job->corner.z;
        if (y >= CHUNK_SIZE)
            break;
        if (z < 0 || z >= CHUNK_SIZE || west <= -CHUNK_SIZE || west >= CHUNK_SIZE)
            continue;
        chunk_builder *builder = builder_of(job);
        uint32_t row = (uint32_t)(y * CHUNK_SIZE + z);
        uint32_t cells = west < 0 ? next->cells >> -west : next->cells << west;
        if (next->replaces == KARST_REPLACES_GROUND)
            cells &= cells_holding(builder, land->placed_ground.dry, row);
        else if (next->replaces == KARST_REPLACES_OPEN)
            cells &=
                cells_holding(builder, KARST_AIR, row) |
                (job->corner.y + y < land->sea.below ? cells_holding(builder, land->sea.block, row)
                                                     : 0);
        if (cells)
            write_row(builder, next->block, row, cells);
    }
}

/* The covers that a block can bear in or just over the chunk in hand. */
static uint64_t covers_on(const decorating *job, karst_block block) {
    const scenery *extras = &job->work->land->extras;
    uint64_t found = 0;
    for (size_t i = 0; i < extras->cover_count; i++) {
        const cover *given = &extras->covers[i];
        if (given->y.min < job->corner.y + CHUNK_SIZE && given->y.below > job->corner.y &&
            soil_has(&given->on, block))
            found |= (uint64_t)1 << i;
    }
    return found & job->likely_covers;
}

/* The covers share one roll, each taking its chance of it in turn. */
static void cover_cell(decorating *job, uint64_t covers, karst_pos cell, float roll) {
    size_t sample = plane_index(cell.x, cell.z);
    int32_t y = job->corner.y + cell.y;
    EACH_ROW (i, covers) {
        const cover *given = &job->work->land->extras.covers[i];
        if (y < given->y.min || y >= given->y.below)
            continue;
        roll -= max_f32(plane_value(job->chances[i], sample), 0);
        if (roll < 0) {
            write_row(builder_of(job), given->block, (uint32_t)(cell.y * CHUNK_SIZE + cell.z),
                      1U << cell.x);
            return;
        }
    }
}

/* Most rolls are beyond all the chances together, however their sum is rounded. */
static void cover_cells(decorating *job, uint64_t covers, const uint32_t *rows, int32_t first,
                        int32_t count) {
    float hopeless = 1e-4F;
    EACH_ROW (i, covers)
        hopeless += job->best_chances[i];
    for (int32_t batch = 0; batch < count; batch += LANES_32)
        EACH_ROW (lane, i32v_signs(u32v_load(rows + batch) != 0)) {
            int32_t row = first + batch + (int32_t)lane, y = row / CHUNK_SIZE, z = row % CHUNK_SIZE;
            uint64_t key =
                job->work->land->extras.cover_key + ((uint64_t)(job->corner.y + y) << 48);
            EACH_ROW (x, rows[row - first]) {
                float roll = roll_of(dice_at(key, job->corner.x + (int32_t)x, job->corner.z + z));
                if (roll < hopeless)
                    cover_cell(job, covers, (karst_pos){(int32_t)x, y, z}, roll);
            }
        }
}

/* Finds the cells of one palette entry, in `count` rows from `first`. */
static void find_entry(const chunk_mask *planes, uint32_t plane_count, uint32_t entry,
                       uint32_t first, uint32_t count, uint32_t *restrict rows) {
    memset(rows, 0xff, count * sizeof *rows);
    for (uint32_t bit = 0; bit < plane_count; bit++)
        for (uint32_t row = 0, flip = (entry >> bit & 1) - 1; row < count; row++)
            rows[row] &= planes[bit].rows[first + row] ^ flip;
}

/* The chunk in hand as it stands, but for its presence mask. */
static void look(const decorating *job, chunk *seen) {
    chunk_builder *builder = &job->work->builder;
    seen->palette = job->loaded ? builder->palette : job->bare->palette;
    seen->palette_count = job->loaded ? builder->palette_count : job->bare->palette_count;
    seen->planes = job->loaded ? builder->planes : job->bare->planes;
    seen->plane_count = job->loaded ? builder->plane_count : job->bare->plane_count;
}

/* Covers `count` rows of air from `first`, which lie on the rows of `under` from `floor`. */
static void cover_rows(decorating *job, const chunk *under, uint32_t floor, uint32_t first,
                       uint32_t count, const chunk_mask *air) {
    for (uint32_t entry = 0; entry < under->palette_count; entry++) {
        uint64_t covers =
            covers_on(job, block_info_of(job->work->land->blocks, under->palette[entry])->plain);
        if (!covers)
            continue;
        chunk_mask bearing;
        find_entry(under->planes, under->plane_count, entry, floor, count, bearing.rows);
        for (uint32_t row = 0; row < count; row++)
            bearing.rows[row] &= air->rows[first + row];
        cover_cells(job, covers, bearing.rows, (int32_t)first, (int32_t)count);
    }
}

static void write_covers(decorating *job, const chunk *below) {
    chunk seen;
    look(job, &seen);
    uint32_t air_entry = chunk_find_entry(&seen, KARST_AIR);
    if (air_entry == seen.palette_count)
        return;
    chunk_mask air;
    find_entry(seen.planes, seen.plane_count, air_entry, 0, CHUNK_AREA, air.rows);
    cover_rows(job, &seen, 0, CHUNK_SIZE, CHUNK_AREA - CHUNK_SIZE, &air);
    cover_rows(job, below, CHUNK_AREA - CHUNK_SIZE, 0, CHUNK_SIZE, &air);
}

static void find_cover_chances(decorating *job) {
    generator *work = job->work;
    static const float CERTAIN = 1;
    const scenery *extras = &work->land->extras;
    for (size_t i = 0; i < extras->cover_count; i++) {
        uint32_t asked = extras->covers[i].chance_test;
        bool certain = asked == TEST_NONE;
        job->chances[i] =
            certain ? (row_source){&CERTAIN, 0} : work->sampling->plane(&work->fields, asked);
        job->best_chances[i] = certain ? CERTAIN : sampler_plane_range(&work->fields, asked).high;
        if (job->best_chances[i] > 0)
            job->likely_covers |= (uint64_t)1 << i;
    }
}

static void keep_site(void *context, site found) {
    decorating *job = context;
    job->out_of_memory |= !LIST_PUSH(job->work->land->blocks->heap, job->work->sites, found);
}

static void find_sites(decorating *job) {
    const scenery *extras = &job->work->land->extras;
    karst_pos far_corner = {job->corner.x + CHUNK_MASK, 0, job->corner.z + CHUNK_MASK};
    job->work->sites.count = 0;
    uint64_t all = 0;
    for (size_t i = 0; i < extras->scatter_count; i++)
        all |= (uint64_t)1 << i;
    sites_find(job->work, &(site_search){all, {job->corner, far_corner}, true, keep_site, job});
}

bool KERNEL(decorate_run)(generator *work, column *stack) {
    decorating job = {.work = work, .corner = work->fields.origin};
    find_sites(&job);
    find_cover_chances(&job);
    int32_t top = stack->count * CHUNK_SIZE; /* the highest cell that may change */
    for (size_t i = 0; i < work->sites.count; i++)
        top = max_i32(top, work->sites.items[i].pos.y + work->sites.items[i].shape->max.y + 1);
    top = min_i32(top, KARST_WORLD_HEIGHT - 1);
    for (int32_t y = 0; y <= top >> CHUNK_SHIFT && !job.out_of_memory; y++) {
        job.corner.y = y * CHUNK_SIZE;
        job.bare = column_chunk(stack, y);
        job.loaded = false;
        for (size_t i = 0; i < work->sites.count; i++) {
            site next = work->sites.items[i];
            if (next.pos.y + next.shape->max.y >= job.corner.y &&
                next.pos.y + next.shape->min.y < job.corner.y + CHUNK_SIZE)
                write_stamp(&job, next);
        }
        if (job.likely_covers)
            write_covers(&job, column_chunk(stack, y - 1));
        if (job.loaded)
            job.out_of_memory =
                !column_put(work->land->blocks->heap, stack, y,
                            chunk_builder_finish(&work->builder, work->land->blocks));
    }
    return !job.out_of_memory;
}
