#include "formats/cutting.h"

#include "base/error.h"
#include "base/memory.h"
#include "karst/watch.h"
#include "world/access.h"
#include "world/boxes.h"
#include "world/clip.h"

/* Just outside the clip, a cell is as far from the surface as the one inside that it touches. That
 * puts the surface halfway between them, on the clip's side. Cubes have faces of their own. */
static gap gap_outside(const karst_clip *clip, karst_pos cell) {
    karst_pos low = clip->box.min, high = clip->box.max;
    karst_pos inside = {clamp_i32(cell.x, low.x, high.x), clamp_i32(cell.y, low.y, high.y),
                        clamp_i32(cell.z, low.z, high.z)};
    const chunk *cells = clip_chunk(clip, karst_chunk_at(inside));
    uint32_t index = cell_index(inside);
    const block_info *info = block_info_of(clip->blocks, chunk_get(cells, index));
    if (info->opaque && !info->smooth)
        return GAP_FAR;
    return layer_row(cells->layer, index >> CHUNK_SHIFT)[index & CHUNK_MASK];
}

/* Takes over the caller's share of `cells`. */
static const chunk *with_cut_layer(const karst_clip *clip, karst_chunk_pos pos,
                                   const chunk *cells) {
    karst_box reach = box_overlap(box_grown(clip->box, 1), chunk_box(pos));
    karst_box inside = box_overlap(clip->box, chunk_box(pos));
    layer_draft draft;
    layer_draft_begin(&draft, NULL);
    if (!box_is_empty(inside))
        layer_draft_take(&draft, inside, clip_chunk(clip, pos)->layer, inside.min);
    for (karst_pos at = reach.min; at.y <= reach.max.y; at.y++) {
        for (at.z = reach.min.z; at.z <= reach.max.z; at.z++) {
            for (at.x = reach.min.x; at.x <= reach.max.x; at.x++) {
                if (box_holds(inside, at))
                    at.x = inside.max.x;
                else
                    layer_draft_row(&draft, cell_index(at) >> CHUNK_SHIFT)[at.x & CHUNK_MASK] =
                        gap_outside(clip, at);
            }
        }
    }
    return chunk_with_draft(clip->blocks->heap, cells, &draft);
}

/* `pos` is on the clip's own grid. NULL when memory runs out. */
static const chunk *cut_chunk(const karst_clip *clip, karst_chunk_pos pos) {
    karst_box inside = box_overlap(clip->box, chunk_box(pos));
    const chunk *cells = chunk_of_air();
    if (!box_is_empty(inside)) {
        if (box_is_chunk(inside))
            return chunk_retain(clip_chunk(clip, pos));
        chunk_mask mask, changed;
        mask_of_box(&mask, inside);
        cells = chunk_merge(clip->blocks, cells, clip_chunk(clip, pos), &mask, &changed);
    }
    return cells && clip->smooth ? with_cut_layer(clip, pos, cells) : cells;
}

static bool cut_column(cutting *cut, int32_t index) {
    column *stack = cut->columns[index] = column_create(cut->clip->blocks->heap);
    karst_chunk_pos pos = {index % cut->size.x - CUTTING_MARGIN, -CUTTING_MARGIN,
                           index / cut->size.x - CUTTING_MARGIN};
    for (int32_t y = 0; stack && y < cut->size.y; y++, pos.y++)
        if (!column_put(cut->clip->blocks->heap, stack, y, cut_chunk(cut->clip, pos)))
            return false;
    return stack != NULL;
}

bool cutting_make(cutting *cut, const karst_clip *clip, karst_world *watched, karst_error *error) {
    const int32_t more = 1 + 2 * CUTTING_MARGIN;
    karst_chunk_pos last = karst_chunk_at(clip->box.max);
    *cut = (cutting){.clip = clip, .size = {last.x + more, last.y + more, last.z + more}};
    int32_t count = cut->size.x * cut->size.z;
    cut->columns = heap_zeroed(world_heap(watched), (size_t)count, sizeof(column *));
    cut->blank = column_create(world_heap(watched));
    if (!cut->columns || !cut->blank)
        return fail_memory(error);
    for (int32_t i = 0; i < count; i++) {
        if (!karst_world_progress(watched, (double)i / count, error))
            return false;
        if (!cut_column(cut, i))
            return fail_memory(error);
    }
    return true;
}

void cutting_free(cutting *cut) {
    for (int32_t i = 0; cut->columns && i < cut->size.x * cut->size.z; i++)
        column_release(cut->columns[i]);
    karst_free(cut->columns);
    column_release(cut->blank);
}

neighbourhood cutting_around(const cutting *cut, karst_chunk_pos pos) {
    neighbourhood around = {.blocks = cut->clip->blocks, .y = pos.y};
    for (int i = 0; i < 9; i++) {
        int32_t x = pos.x + i % 3 - 1, z = pos.z + i / 3 - 1;
        bool held = x >= 0 && x < cut->size.x && z >= 0 && z < cut->size.z;
        around.columns[i / 3][i % 3] = held ? cut->columns[z * cut->size.x + x] : cut->blank;
    }
    return around;
}
