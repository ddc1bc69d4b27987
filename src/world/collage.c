#include "world/collage.h"

#include "base/memory.h"
#include "world/collage_work.h"

collage *collage_create(const karst_allocator *heap, karst_simd simd) {
    collage *work = heap_aligned(heap, sizeof *work);
    if (work)
        work->add = KERNEL_SELECT(collage_add, karst_simd_resolve(simd));
    return work;
}

static void collage_begin(collage *work) {
    chunk_builder_begin(&work->builder);
}

void collage_begin_with(collage *work, karst_block background) {
    collage_begin(work);
    chunk_builder_entry(&work->builder, background);
}

void collage_begin_over(collage *work, const chunk *old, const chunk_mask *part) {
    /* Entries that fall out of use stay, so a long palette is left behind. */
    enum { KEPT_ENTRY_LIMIT = 32 };
    collage_begin(work);
    if (part == &MASK_ALL || old->palette_count > KEPT_ENTRY_LIMIT)
        return;
    chunk_builder_load(&work->builder, old);
    for (uint32_t bit = 0; bit < old->plane_count; bit++)
        for (int row = 0; row < CHUNK_AREA; row++)
            work->builder.planes[bit].rows[row] &= ~part->rows[row];
}

void collage_add(collage *work, karst_box part, const chunk *source, karst_pos from) {
    work->add(work, part, source, from);
}

const chunk *collage_finish(const collage *work, const karst_blocks *blocks) {
    return chunk_builder_finish(&work->builder, blocks);
}

const chunk *collage_of(collage *work, const karst_blocks *blocks, const chunk *source) {
    karst_box whole = chunk_box((karst_chunk_pos){0});
    collage_begin(work);
    collage_add(work, whole, source, whole.min);
    return collage_finish(work, blocks);
}
