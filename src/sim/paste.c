/* Pasting a clip, and moving and stacking, which paste a copy. */
#include "base/error.h"
#include "base/memory.h"
#include "karst/build.h"
#include "sim/reaction.h"
#include "sim/sim.h"
#include "world/boxes.h"
#include "world/clip.h"
#include "world/collage.h"

#include <string.h>

/* The clip, over and over, fills a box. */
typedef struct pasting {
    karst_world *world;
    const karst_clip *clip;
    karst_box box;
    karst_paste mode;
    zone written;
    collage *work;
    layer_draft *gaps; /* for one chunk, if the clip has smooth ground */
    bool gaps_taken;   /* or else all are far, in that chunk and in its pieces */
} pasting;

/* Cells that come from one chunk of the clip and go to one chunk of the world. */
typedef struct piece {
    karst_box to;
    const chunk *source;
    karst_pos from;
} piece;

static void take_gaps(pasting *job, const chunk *old, piece next) {
    if (!job->gaps || (!old->layer && !next.source->layer))
        return;
    if (!job->gaps_taken)
        layer_draft_begin(job->gaps, old->layer);
    job->gaps_taken = true;
    layer_draft_take(job->gaps, next.to, next.source->layer, next.from);
}

/* Finds where on the clip's grid a piece starts along one axis, and returns where it ends. */
static int32_t cut_piece(int32_t start, int32_t end, int32_t origin, int32_t low, int32_t high,
                         int32_t *from) {
    *from = low + (start - origin) % (high - low + 1);
    return min_i32(end, start + min_i32(high, *from | CHUNK_MASK) - *from);
}

static void gather_pieces(pasting *job, karst_box part, const chunk *old) {
    karst_box grid = job->clip->box;
    karst_pos origin = job->box.min;
    piece next;
    karst_pos *low = &next.to.min, *high = &next.to.max, *from = &next.from;
    job->gaps_taken = false;
    for (low->y = part.min.y; low->y <= part.max.y; low->y = high->y + 1) {
        high->y = cut_piece(low->y, part.max.y, origin.y, grid.min.y, grid.max.y, &from->y);
        for (low->z = part.min.z; low->z <= part.max.z; low->z = high->z + 1) {
            high->z = cut_piece(low->z, part.max.z, origin.z, grid.min.z, grid.max.z, &from->z);
            for (low->x = part.min.x; low->x <= part.max.x; low->x = high->x + 1) {
                high->x = cut_piece(low->x, part.max.x, origin.x, grid.min.x, grid.max.x, &from->x);
                next.source = clip_chunk(job->clip, karst_chunk_at(*from));
                collage_add(job->work, next.to, next.source, *from);
                take_gaps(job, old, next);
            }
        }
    }
}

/* Cells that keep their block keep their gap, unless pasted ground has come nearer to them. */
static void keep_gaps(layer_draft *draft, const chunk *old, const chunk_mask *inside,
                      const chunk_mask *written) {
    for (uint32_t row = 0; row < CHUNK_AREA; row++) {
        if (!(draft->held[row >> CHUNK_SHIFT] >> (row & CHUNK_MASK) & 1))
            continue;
        gap *gaps = draft->rows[row];
        const gap *kept = layer_row(old->layer, row);
        for (uint32_t bits = inside->rows[row] & ~written->rows[row]; bits; bits &= bits - 1) {
            int x = __builtin_ctz(bits);
            if (gaps[x] < 0 || gaps[x] > kept[x])
                gaps[x] = kept[x];
        }
    }
}

static bool paste_chunk(void *context, karst_chunk_pos pos, const chunk_mask *inside,
                        const chunk *old, karst_error *error) {
    pasting *job = context;
    karst_box part = box_overlap(job->box, chunk_box(pos));
    chunk_mask room;
    mask_of_box(&room, part);
    collage_begin_over(job->work, old, box_is_chunk(part) ? &MASK_ALL : &room);
    gather_pieces(job, part, old);
    const chunk *cells = collage_finish(job->work, job->clip->blocks);
    const chunk_mask *mask = cells && job->mode == KARST_PASTE_SKIP_AIR
                                 ? chunk_without_air(cells, inside, &room)
                                 : inside;
    if (job->gaps_taken && mask != inside)
        keep_gaps(job->gaps, old, inside, mask);
    if (job->gaps_taken)
        cells = chunk_with_draft(world_heap(job->world), cells, job->gaps);
    if (!cells)
        return fail_memory(error);
    bool ok = mask_is_empty(mask) ||
              ((job->gaps_taken ? edit_reshape : edit_merge)(job->world, pos, cells, mask, error) &&
               zone_add_mask(world_heap(job->world), &job->written, pos, mask, error));
    chunk_release(cells);
    return ok;
}

/* A single copy without its air need not load the places where the clip is empty. */
static bool find_targets(const pasting *job, zone *targets, karst_error *error) {
    const karst_clip *clip = job->clip;
    karst_pos size = box_size(job->box), own = karst_clip_size(clip);
    if (job->mode == KARST_PASTE_ALL || memcmp(&size, &own, sizeof size) != 0)
        return zone_add_box(clip->blocks->heap, targets, job->box, error);
    for (size_t cursor = 0; map_next(&clip->chunks, &cursor);) {
        karst_box held = chunk_box(chunk_of_key(map_key_before(&clip->chunks, cursor)));
        held = box_shifted(box_overlap(held, clip->box), pos_minus(job->box.min, clip->box.min));
        if (!zone_add_box(clip->blocks->heap, targets, held, error))
            return false;
    }
    return true;
}

static bool paste_all(pasting *job, karst_error *error) {
    zone targets = {0};
    job->work = collage_create(world_heap(job->world), world_simd(job->world));
    job->gaps = job->clip->smooth ? heap_aligned(world_heap(job->world), sizeof *job->gaps) : NULL;
    bool ok = job->work && (job->gaps || !job->clip->smooth)
                  ? find_targets(job, &targets, error) &&
                        zone_visit(&targets, job->world, paste_chunk, job, error)
                  : fail_memory(error);
    zone_clear(&targets);
    karst_free(job->gaps);
    karst_free(job->work);
    return ok;
}

/* `emptied` may be NULL. */
static bool paste(karst_sim *sim, pasting job, const karst_box *emptied, uint64_t *changed,
                  karst_error *error) {
    job.world = sim->world;
    if (!check_box(job.box, error) || !edit_begin(sim->world, error))
        return false;
    bool ok = (!emptied || (zone_add_box(sim->blocks->heap, &job.written, *emptied, error) &&
                            zone_fill(&job.written, sim->world, KARST_AIR, error))) &&
              paste_all(&job, error) && react_to_zone(sim->world, &job.written, error);
    zone_clear(&job.written);
    return sim_commit_undoable(sim, ok, changed, error);
}

static pasting single_copy(const karst_clip *clip, karst_pos at, karst_paste mode) {
    return (pasting){.clip = clip, .box = box_from(at, karst_clip_size(clip)), .mode = mode};
}

bool karst_sim_paste(karst_sim *sim, const karst_clip *clip, karst_pos at, karst_paste mode,
                     uint64_t *changed, karst_error *error) {
    if (clip->blocks != sim->blocks)
        return karst_fail(error, KARST_ERROR_INVALID, "the clip has another world's blocks");
    return check_pos(at, error) && paste(sim, single_copy(clip, at, mode), NULL, changed, error);
}

bool karst_sim_move(karst_sim *sim, karst_box box, karst_turn turn, karst_pos to, karst_paste mode,
                    uint64_t *changed, karst_error *error) {
    karst_clip *clip = check_pos(to, error) ? karst_clip_copy(sim->world, box, error) : NULL;
    if (clip && (turn.flip_x || turn.flip_y || turn.flip_z || turn.quarters)) {
        karst_clip *upright = clip;
        clip = karst_clip_turned(upright, turn, error);
        karst_clip_destroy(upright);
    }
    bool ok = clip && paste(sim, single_copy(clip, to, mode), &box, changed, error);
    karst_clip_destroy(clip);
    return ok;
}

bool karst_sim_stack(karst_sim *sim, karst_box box, karst_face towards, int32_t copies,
                     karst_paste mode, uint64_t *changed, karst_error *error) {
    if (!check_box(box, error))
        return false;
    if (copies < 1 || copies > KARST_STACK_LIMIT || (unsigned)towards >= KARST_FACE_COUNT)
        return karst_fail(error, KARST_ERROR_INVALID, "a stack is 1 to %d copies, towards one side",
                          KARST_STACK_LIMIT);
    karst_pos size = box_size(box), way = karst_pos_beside((karst_pos){0}, towards);
    karst_pos step = {way.x * size.x, way.y * size.y, way.z * size.z};
    karst_box row = box_around(
        box_shifted(box, step),
        box_shifted(box, (karst_pos){step.x * copies, step.y * copies, step.z * copies}));
    karst_clip *clip = check_box(row, error) ? karst_clip_copy(sim->world, box, error) : NULL;
    bool ok =
        clip && paste(sim, (pasting){.clip = clip, .box = row, .mode = mode}, NULL, changed, error);
    karst_clip_destroy(clip);
    return ok;
}
