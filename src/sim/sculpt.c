/* What each kind of stroke does to a cell. */
#include "karst/sculpt.h"

#include "base/error.h"
#include "base/memory.h"
#include "sim/clay.h"
#include "sim/reaction.h"
#include "sim/sim.h"
#include "sim/states.h"

#include <stdlib.h>

/* The gap of ground that ends where its cell does. */
enum { CELL_FACE = ~(GAP_STEPS / 2) };

typedef struct sculpting {
    clay lump;
    const karst_stroke *stroke;
    const karst_blocks *blocks;
    bool takes_cubes;       /* the land is made of them, so they are not spared */
    karst_block dry, awash; /* the twins of the stroke's block */
    int16_t *blurred;       /* when smoothing: the sum of the gaps, or opaque cells, around each */
} sculpting;

/* A cell, and how far its centre is outside the ball. */
typedef struct spot {
    karst_pos pos;
    size_t index;
    float distance;
} spot;

static const block_info *info_of(const sculpting *job, size_t index) {
    return block_info_of(job->blocks, job->lump.blocks[index]);
}

static bool is_fixed(const block_info *info) {
    return info->smooth && info->def.unbreakable;
}

static bool is_loose_block(const sculpting *job, const block_info *info) {
    return job->takes_cubes && !info->smooth && !info->def.unbreakable;
}

/* Ground may take the place of air, fluids and plants. */
static bool gives_way(const block_info *info) {
    return info->def.passable && (!info->def.model || info->def.needs_support);
}

static void leave_ground(sculpting *job, spot at) {
    job->lump.blocks[at.index] =
        info_of(job, at.index)->awash ? job->blocks->sources[KARST_FLUID_WATER] : KARST_AIR;
}

static void dig(sculpting *job, spot at) {
    const block_info *info = info_of(job, at.index);
    gap *own = &job->lump.gaps[at.index];
    int32_t ball = ~gap_of_density(at.distance);
    *own = (gap)max_i32(*own, is_fixed(info) ? min_i32(ball, CELL_FACE) : ball);
    if (info->smooth && *own >= 0)
        leave_ground(job, at);
    else if (at.distance < 0 && is_loose_block(job, info) && (info->def.model || !info->def.fluid))
        job->lump.blocks[at.index] = remains_of(job->blocks, job->lump.blocks[at.index]);
}

/* Cells are taken from the top down, so this sees the cell above as it will be. */
static bool is_shallows(const sculpting *job, spot at) {
    cell seen = cell_of_block(job->blocks, job->lump.blocks[at.index]);
    bool wet = info_of(job, at.index)->awash || (seen.traits & TRAIT_WATER && cell_is_source(seen));
    return wet && at.pos.y < job->lump.box.max.y &&
           job->lump.blocks[at.index + job->lump.y_step] == KARST_AIR;
}

static void raise_cell(sculpting *job, spot at) {
    const block_info *info = info_of(job, at.index);
    gap *own = &job->lump.gaps[at.index];
    gap ball = gap_of_density(at.distance);
    *own = (gap)min_i32(*own, ball);
    if (ball < 0 && (info->smooth || gives_way(info)) && !is_fixed(info))
        job->lump.blocks[at.index] = is_shallows(job, at) ? job->awash : job->dry;
}

static void paint(sculpting *job, spot at) {
    const block_info *info = info_of(job, at.index);
    if (at.distance < 0 && info->smooth && !is_fixed(info))
        job->lump.blocks[at.index] = info->awash ? job->awash : job->dry;
    else if (at.distance < 0 && info->opaque && is_loose_block(job, info))
        job->lump.blocks[at.index] = job->stroke->block;
}

/* The nearest ground that can spread, smooth or of cubes, lower before higher, or else air. */
static karst_block ground_near(const sculpting *job, karst_pos pos, bool smooth) {
    karst_box around = box_overlap(job->lump.box, box_grown((karst_box){pos, pos}, BLUR_REACH));
    karst_block found = KARST_AIR;
    int32_t least = INT32_MAX;
    for (karst_pos at = around.min; at.y <= around.max.y; at.y++) {
        for (at.z = around.min.z; at.z <= around.max.z; at.z++) {
            for (at.x = around.min.x; at.x <= around.max.x; at.x++) {
                const block_info *info = info_of(job, clay_index(&job->lump, at));
                int32_t steps = abs(at.x - pos.x) + abs(at.y - pos.y) + abs(at.z - pos.z);
                if (info->opaque && info->smooth == smooth && !info->def.unbreakable &&
                    steps < least && (!info->awash || at.y == pos.y)) {
                    least = steps;
                    found = block_number(job->blocks, info);
                }
            }
        }
    }
    return found;
}

/* Turf goes down with the surface, and does not bare the soil. */
static void wear_away(sculpting *job, spot at) {
    if (at.pos.y > job->lump.box.min.y && !info_of(job, at.index)->awash) {
        size_t under = at.index - job->lump.y_step;
        const block_info *soil = info_of(job, under);
        if (soil->opaque && soil->smooth == info_of(job, at.index)->smooth &&
            !soil->def.unbreakable)
            job->lump.blocks[under] = job->lump.blocks[at.index];
    }
    leave_ground(job, at);
}

static void smooth(sculpting *job, spot at) {
    const block_info *info = info_of(job, at.index);
    if (at.distance >= 0 || is_fixed(info))
        return;
    gap *own = &job->lump.gaps[at.index];
    float weight = fminf(-2 * at.distance / (float)job->stroke->radius, 1);
    float mean = (float)job->blurred[at.index] / BLUR_VOLUME;
    gap next = (gap)(*own + lroundf((mean - (float)*own) * weight));
    if (info->smooth && next >= 0) {
        wear_away(job, at);
    } else if (gives_way(info) && next < 0) {
        karst_block ground = ground_near(job, at.pos, true);
        if (ground == KARST_AIR)
            return;
        job->lump.blocks[at.index] = ground;
    }
    *own = next;
}

/* Each cell becomes what most of those around it are. */
static void smooth_cubes(sculpting *job, spot at) {
    const block_info *info = info_of(job, at.index);
    if (at.distance >= 0 || !is_loose_block(job, info))
        return;
    bool buried = job->blurred[at.index] > BLUR_VOLUME / 2;
    bool is_turf = info->def.materials[KARST_FACE_UP] != info->def.materials[KARST_FACE_DOWN];
    if (info->opaque && !buried) {
        (is_turf ? wear_away : leave_ground)(job, at);
    } else if (gives_way(info) && buried) {
        karst_block ground = ground_near(job, at.pos, false);
        if (ground != KARST_AIR)
            job->lump.blocks[at.index] = ground;
    }
}

static bool blur(sculpting *job, bool cubes) {
    const clay *lump = &job->lump;
    int16_t *values = heap_allocate(job->blocks->heap, lump->count * sizeof *values);
    bool ok = values && job->blurred;
    if (ok) {
        for (size_t i = 0; i < lump->count; i++)
            values[i] = (int16_t)(cubes ? info_of(job, i)->opaque : lump->gaps[i]);
        clay_blur(lump, values, job->blurred);
    }
    karst_free(values);
    return ok;
}

static void work_clay(sculpting *job, void (*tool)(sculpting *, spot)) {
    karst_box box = job->lump.box;
    karst_vec3 centre = job->stroke->centre;
    for (karst_pos at = box.max; at.y >= box.min.y; at.y--) {
        for (at.z = box.min.z; at.z <= box.max.z; at.z++) {
            for (at.x = box.min.x; at.x <= box.max.x; at.x++) {
                double x = at.x + 0.5 - centre.x, y = at.y + 0.5 - centre.y,
                       z = at.z + 0.5 - centre.z;
                float distance = (float)(sqrt(x * x + y * y + z * z) - job->stroke->radius);
                if (distance < GAP_REACH)
                    tool(job, (spot){at, clay_index(&job->lump, at), distance});
            }
        }
    }
}

static bool work_stroke(sculpting *job) {
    static void (*const TOOLS[])(sculpting *, spot) = {[KARST_STROKE_DIG] = dig,
                                                       [KARST_STROKE_RAISE] = raise_cell,
                                                       [KARST_STROKE_SMOOTH] = smooth,
                                                       [KARST_STROKE_PAINT] = paint};
    if (job->stroke->kind == KARST_STROKE_SMOOTH) {
        job->blurred = heap_allocate(job->blocks->heap, job->lump.count * sizeof *job->blurred);
        if (job->takes_cubes) {
            if (!blur(job, true))
                return false;
            work_clay(job, smooth_cubes);
        }
        if (!blur(job, false))
            return false;
    }
    work_clay(job, TOOLS[job->stroke->kind]);
    return true;
}

bool karst_blocks_can_be_ground(const karst_blocks *blocks, karst_block block) {
    return blocks_contain(blocks, block) && block_info_of(blocks, block)->opaque;
}

static bool check_stroke(const karst_stroke *stroke, karst_error *error) {
    karst_vec3 centre = stroke->centre;
    if ((unsigned)stroke->kind >= KARST_STROKE_KIND_COUNT)
        return karst_fail(error, KARST_ERROR_INVALID, "there is no such kind of stroke");
    if (!(stroke->radius >= KARST_STROKE_RADIUS_MIN && stroke->radius <= KARST_STROKE_RADIUS_MAX))
        return karst_fail(error, KARST_ERROR_INVALID,
                          "a stroke's radius must be from half a block to %d blocks",
                          (int)KARST_STROKE_RADIUS_MAX);
    return (fabs(centre.x) < KARST_WORLD_RADIUS + 1 && fabs(centre.z) < KARST_WORLD_RADIUS + 1 &&
            centre.y >= 0 && centre.y < KARST_WORLD_HEIGHT) ||
           karst_fail(error, KARST_ERROR_INVALID, "a stroke's centre must be within the world");
}

static bool find_twins(sculpting *job, karst_world *world, karst_error *error) {
    karst_block block = job->stroke->block;
    if (job->stroke->kind != KARST_STROKE_RAISE && job->stroke->kind != KARST_STROKE_PAINT)
        return true;
    if (!check_block(job->blocks, block, error))
        return false;
    if (!karst_blocks_can_be_ground(job->blocks, block))
        return karst_fail(error, KARST_ERROR_INVALID,
                          "ground cannot be made of %s; choose an opaque cube, such as stone",
                          karst_blocks_def(job->blocks, block)->name);
    return world_find_twin(world, block, false, &job->dry, error) &&
           world_find_twin(world, block, true, &job->awash, error);
}

static karst_box reach_of(const karst_stroke *stroke) {
    karst_pos middle = karst_pos_at(stroke->centre);
    return box_overlap(WHOLE_WORLD, box_grown((karst_box){middle, middle},
                                              (int32_t)ceil(stroke->radius) + GAP_REACH));
}

static bool reshape(karst_sim *sim, const karst_stroke *stroke, karst_error *error) {
    sculpting job = {
        .stroke = stroke, .blocks = sim->blocks, .takes_cubes = !world_is_smooth(sim->world)};
    bool ok = find_twins(&job, sim->world, error) &&
              clay_load(&job.lump, sim->world, reach_of(stroke), error) &&
              (work_stroke(&job) || fail_memory(error)) && clay_store(&job.lump, sim->world, error);
    clay_clear(&job.lump);
    karst_free(job.blurred);
    return ok;
}

bool karst_sim_sculpt(karst_sim *sim, const karst_stroke *stroke, uint64_t *changed,
                      karst_error *error) {
    if (!check_stroke(stroke, error) || !edit_begin(sim->world, error))
        return false;
    bool went_well = reshape(sim, stroke, error) && react_to_zone(sim->world, &(zone){0}, error) &&
                     sim_wake(sim, error);
    bool joins = stroke->dragging && *stroke->dragging, did = edit_change_count(sim->world) > 0;
    if (!sim_commit(sim, went_well, joins ? EDIT_PART_OF_LAST : EDIT_UNDOABLE, changed, error))
        return false;
    if (stroke->dragging)
        *stroke->dragging |= did;
    return true;
}
