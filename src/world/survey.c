/* Reading, counting and hashing the blocks of a box. */
#include "common/hash.h"
#include "voxel/block_name.h"
#include "voxel/ground.h"
#include "world/sites.h"

#include <string.h>

/* The cells of one block in one chunk's part of the box. */
typedef struct sample {
    karst_block block; /* never a twin */
    karst_box part;
    chunk_mask cells;
} sample;

typedef struct survey survey;

struct survey {
    const karst_blocks *blocks;
    karst_box box;
    void (*take)(survey *self, const sample *found);
    /* For the chunks that have smooth ground or are near it; may be NULL. */
    void (*take_ground)(survey *self, const chunk *cells, karst_box part);
    void *result;
};

static bool survey_column(void *context, site *place, karst_error *error) {
    (void)error;
    survey *self = context;
    for (int32_t y = self->box.min.y >> CHUNK_SHIFT; y <= self->box.max.y >> CHUNK_SHIFT; y++) {
        const chunk *cells = column_chunk(place->stack, y);
        sample found;
        chunk_mask inside;
        found.part =
            box_overlap(self->box, chunk_box((karst_chunk_pos){place->pos.x, y, place->pos.z}));
        mask_of_box(&inside, found.part);
        bool smooth = cells->layer != NULL;
        for (uint32_t entry = 0; entry < cells->palette_count; entry++) {
            found.block = block_info_of(self->blocks, cells->palette[entry])->plain;
            smooth |= found.block != cells->palette[entry];
            chunk_entry_mask(cells, entry, &found.cells);
            for (int row = 0; row < CHUNK_AREA; row++)
                found.cells.rows[row] &= inside.rows[row];
            self->take(self, &found);
        }
        if (smooth && self->take_ground)
            self->take_ground(self, cells, found.part);
    }
    return true;
}

static bool run_survey(karst_world *world, survey plan, karst_error *error) {
    plan.blocks = world->blocks;
    return sites_visit(world, plan.box, survey_column, &plan, error);
}

static uint32_t row_of(const sample *found, int32_t y, int32_t z) {
    return found->cells.rows[(y & CHUNK_MASK) * CHUNK_SIZE + (z & CHUNK_MASK)];
}

typedef struct reading {
    karst_box box;
    karst_block *cells;
} reading;

static bool read_column(void *context, site *place, karst_error *error) {
    (void)error;
    const reading *plan = context;
    for (int32_t y = plan->box.min.y >> CHUNK_SHIFT; y <= plan->box.max.y >> CHUNK_SHIFT; y++)
        chunk_read(
            place->world->blocks, column_chunk(place->stack, y),
            box_overlap(plan->box, chunk_box((karst_chunk_pos){place->pos.x, y, place->pos.z})),
            plan->box, plan->cells);
    return true;
}

bool karst_world_read(karst_world *world, karst_box box, karst_block *cells, karst_error *error) {
    return sites_visit(world, box, read_column, &(reading){box, cells}, error);
}

static void take_count(survey *self, const sample *found) {
    ((uint64_t *)self->result)[found->block] += mask_count(&found->cells);
}

bool karst_world_count(karst_world *world, karst_box box, uint64_t *counts, karst_error *error) {
    return run_survey(world, (survey){.box = box, .take = take_count, .result = counts}, error);
}

static uint64_t pair(int32_t high, int32_t low) {
    return (uint64_t)(uint32_t)high << 32 | (uint32_t)low;
}

/* Odd, so that a change to one cell always changes the hash. */
static uint64_t weight_of(uint64_t offset) {
    return hash_mix(offset + 0x9e3779b97f4a7c15U) | 1;
}

/* States that are false are left out, so a block hashes as it did before its pack gave it one. */
static uint64_t hash_name(const char *name) {
    block_name parts;
    block_name_read(&parts, name);
    uint64_t hash = hash_text(parts.kind);
    for (const struct block_state *state = parts.states; state < parts.states + parts.state_count;
         state++)
        if (strcmp(state->value, "false") != 0)
            hash = hash_mix(hash_mix(hash + hash_text(state->key)) + hash_text(state->value));
    return hash;
}

/* The hash is a sum over cells of name * weight(x) * weight(y, z). A sum is the same however
 * chunks cut the box, and a run of cells costs one subtraction. */
static void take_hash(survey *self, const sample *found) {
    if (found->block == KARST_AIR)
        return;
    karst_box box = self->box, part = found->part;
    uint64_t weights_below[CHUNK_SIZE + 1] = {0};
    for (int32_t x = 0; x < CHUNK_SIZE; x++)
        weights_below[x + 1] =
            weights_below[x] + weight_of(pair(-1, (part.min.x & ~CHUNK_MASK) + x - box.min.x));
    uint64_t sum = 0;
    for (int32_t y = part.min.y; y <= part.max.y; y++) {
        for (int32_t z = part.min.z; z <= part.max.z; z++) {
            uint64_t row = row_of(found, y, z), row_weight = 0;
            if (!row)
                continue;
            for (uint64_t edges = row ^ row << 1; edges; edges &= edges - 1) {
                row_weight -= weights_below[__builtin_ctzll(edges)];
                edges &= edges - 1;
                row_weight += weights_below[__builtin_ctzll(edges)];
            }
            sum += row_weight * weight_of(pair(y - box.min.y, z - box.min.z));
        }
    }
    *(uint64_t *)self->result +=
        sum * hash_name(block_info_of(self->blocks, found->block)->def.name);
}

/* Cells that are far outside add nothing, so a world of cubes has no part in this. */
static void hash_ground(survey *self, const chunk *cells, karst_box part) {
    karst_pos origin = self->box.min;
    chunk_mask room;
    const chunk_mask *ground = chunk_ground(self->blocks, cells, &room);
    uint64_t weights[CHUNK_SIZE] = {0};
    for (int32_t x = part.min.x; x <= part.max.x; x++)
        weights[x & CHUNK_MASK] = weight_of(pair(-2, x - origin.x));
    gap last[CHUNK_SIZE]; /* most rows are like the one before */
    memset(last, GAP_FAR, sizeof last);
    uint64_t sum = 0;
    for (int32_t y = part.min.y; y <= part.max.y; y++) {
        for (int32_t z = part.min.z; z <= part.max.z; z++) {
            gap gaps[CHUNK_SIZE];
            chunk_row_gaps(cells, ground, cell_index((karst_pos){0, y, z}) / CHUNK_SIZE, gaps);
            if (memcmp(gaps, last, sizeof last) != 0) {
                memcpy(last, gaps, sizeof last);
                sum = 0;
                for (int x = 0; x < CHUNK_SIZE; x++)
                    sum += weights[x] * (uint64_t)(GAP_FAR - gaps[x]);
            }
            *(uint64_t *)self->result += sum * weight_of(pair(y - origin.y, z - origin.z));
        }
    }
}

bool karst_world_hash(karst_world *world, karst_box box, uint64_t *hash, karst_error *error) {
    uint64_t sum = 0;
    if (!run_survey(
            world,
            (survey){.box = box, .take = take_hash, .take_ground = hash_ground, .result = &sum},
            error))
        return false;
    uint64_t footprint = weight_of(pair(box.max.x - box.min.x, box.max.z - box.min.z));
    *hash = hash_mix(sum + hash_mix(footprint + (uint64_t)(box.max.y - box.min.y)));
    return true;
}
