/* Fitting the joints of many cells. A layer's cells fall into a few groups that have the same
 * neighbours; each group is found on masks, and fitted once. */
#include "sim/joints.h"

#include "base/error.h"
#include "base/memory.h"
#include "common/hash.h"
#include "sim/states.h"
#include "world/collage.h"
#include "world/edit.h"

#include <string.h>

enum { MEMORY_SIZE = 256 };

typedef struct surroundings {
    karst_block on[KARST_FACE_COUNT];
} surroundings;

typedef struct fitted {
    surroundings around;
    karst_block block; /* air if it is not known */
} fitted;

typedef struct fitting {
    chunk_builder built;
    karst_world *world;
    const karst_blocks *blocks;
    karst_block_choice choice;
    const chunk *middle, *sides[KARST_FACE_COUNT];
    fitted memory[MEMORY_SIZE];
} fitting;

/* `pos` is beside 0,0,0. */
static karst_block block_on_side(void *source, karst_pos pos) {
    int axis = pos.x ? 0 : pos.y ? 1 : 2;
    return ((const surroundings *)source)->on[2 * axis + (pos.x + pos.y + pos.z > 0)];
}

static karst_block fit_once(fitting *job, surroundings *around) {
    uint64_t hash = 0;
    for (int side = 0; side < KARST_FACE_COUNT; side++)
        hash = hash * KARST_BLOCK_LIMIT + around->on[side];
    fitted *known = &job->memory[hash_mix(hash) % MEMORY_SIZE];
    neighbours asked = {job->blocks, block_on_side, around, {0}};
    if (known->block == KARST_AIR || memcmp(&known->around, around, sizeof *around) != 0)
        *known = (fitted){*around, joints_fit_among(&asked, job->choice, ALL_SIDES)};
    return known->block;
}

/* Narrows a group to the cells that have the same block on one side as `first` has. */
static karst_block match_beside(const fitting *job, layer *group, karst_pos first,
                                karst_face side) {
    karst_pos next = karst_pos_beside(first, side);
    const chunk *beyond = job->sides[side];
    karst_block block =
        chunk_get(share_a_chunk(first, next) ? job->middle : beyond, cell_index(next));
    layer own = layer_of_block(job->middle, first.y, block);
    layer far = layer_of_block(beyond, first.y, block);
    layer same = layer_beside(&own, &far, side);
    layer_clip(group, &same);
    return block;
}

/* A wall follows what is over it, which has just been fitted itself. */
static karst_block match_above(fitting *job, layer *group, karst_pos first) {
    chunk_builder *built = &job->built;
    chunk so_far =
        chunk_view(built->palette, built->palette_count, built->planes, built->plane_count);
    const chunk *upper = ++first.y < CHUNK_SIZE ? &so_far : job->sides[KARST_FACE_UP];
    karst_block block = chunk_get(upper, cell_index(first));
    layer same = layer_of_block(upper, first.y, block);
    layer_clip(group, &same);
    return block;
}

static void put_group(chunk_builder *built, int32_t y, const layer *group, karst_block block) {
    uint32_t entry = chunk_builder_entry(built, block);
    for (uint32_t bit = 0; bit < built->plane_count; bit++) {
        uint32_t *rows = &built->planes[bit].rows[y * CHUNK_SIZE], value = -(entry >> bit & 1);
        for (int z = 0; z < CHUNK_SIZE; z++)
            rows[z] = (rows[z] & ~group->rows[z]) | (value & group->rows[z]);
    }
}

static void fit_layer(fitting *job, layer left, int32_t y) {
    bool wall = form_of(job->blocks, job->choice.block) == KARST_FORM_WALL;
    for (int32_t z = 0; z < CHUNK_SIZE; z++) {
        while (left.rows[z]) {
            karst_pos first = {__builtin_ctz(left.rows[z]), y, z};
            layer group = left;
            surroundings around = {{KARST_AIR}};
            for (size_t i = 0; i < LENGTH(LEVEL_FACES); i++)
                around.on[LEVEL_FACES[i]] = match_beside(job, &group, first, LEVEL_FACES[i]);
            if (wall)
                around.on[KARST_FACE_UP] = match_above(job, &group, first);
            put_group(&job->built, y, &group, fit_once(job, &around));
            for (int row = 0; row < CHUNK_SIZE; row++)
                left.rows[row] &= ~group.rows[row];
        }
    }
}

/* Whether the chunk and those around it hold only what is already in place. */
static bool is_settled(fitting *job) {
    surroundings around = {{KARST_AIR}};
    for (int side = 0; side < KARST_FACE_COUNT; side++) {
        if (job->sides[side]->plane_count > 0)
            return false;
        around.on[side] = job->sides[side]->palette[0];
    }
    karst_block own = job->middle->palette[0];
    surroundings alike = {{own, own, KARST_AIR, own, own, own}};
    return job->middle->plane_count == 0 && memcmp(&around, &alike, sizeof alike) == 0 &&
           fit_once(job, &around) == own;
}

static bool refit(fitting *job, karst_chunk_pos pos, const chunk_mask *mask, karst_error *error) {
    chunk_builder_load(&job->built, job->middle);
    for (int32_t y = CHUNK_MASK; y >= 0; y--)
        fit_layer(job, layer_of_mask(mask, y), y);
    const chunk *cells = chunk_builder_finish(&job->built, job->blocks);
    bool ok = cells ? edit_merge(job->world, pos, cells, mask, error) : fail_memory(error);
    chunk_release(cells);
    return ok;
}

static bool fit_chunk(void *context, karst_chunk_pos pos, const chunk_mask *mask, const chunk *old,
                      karst_error *error) {
    fitting *job = context;
    karst_box box = chunk_box(pos);
    cell_reader reader = reader_start(job->world, true, error);
    job->middle = old;
    for (karst_face side = 0; side < KARST_FACE_COUNT; side++) {
        karst_pos beyond = karst_pos_beside(box_side(box, side).min, side);
        job->sides[side] =
            side == KARST_FACE_DOWN ? chunk_of_air() : chunk_retain(read_chunk(&reader, beyond));
    }
    bool ok = !reader_failed(&reader) && (is_settled(job) || refit(job, pos, mask, error));
    for (int side = 0; side < KARST_FACE_COUNT; side++)
        chunk_release(job->sides[side]);
    return ok;
}

bool joints_fit_zone(karst_world *world, const zone *cells, karst_block_choice choice,
                     karst_error *error) {
    fitting *job = heap_aligned(world_heap(world), sizeof *job);
    if (!job)
        return fail_memory(error);
    job->world = world;
    job->blocks = karst_world_blocks(world);
    job->choice = choice;
    memset(job->memory, 0, sizeof job->memory);
    bool ok = zone_visit(cells, world, fit_chunk, job, error);
    karst_free(job);
    return ok;
}

bool joints_fill(karst_world *world, const zone *cells, karst_block_choice choice,
                 karst_error *error) {
    return zone_fill(cells, world, joints_surrounded(karst_world_blocks(world), choice), error) &&
           joints_fit_zone(world, cells, choice, error);
}
