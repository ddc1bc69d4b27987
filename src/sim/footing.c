#include "sim/footing.h"

#include "sim/body.h"
#include "sim/clay.h"
#include "sim/surface.h"

typedef struct banking {
    karst_world *world;
    int32_t margin; /* in cells, all round */
    karst_error *error;
} banking;

static bool needs_footing(const block_info *info) {
    for (size_t i = 0; !info->opaque && !info->def.passable && i < info->def.outline_count; i++)
        if (info->def.outline[i].min[AXIS_Y] <= 0)
            return true;
    return false;
}

/* Moves the surface between two cells up to the side that they share, if it is below that. */
static bool lift_surface(gap *under, gap *over) {
    int32_t shortfall = *over - ~*under;
    if (shortfall > 0) {
        *over = (gap)(*over - shortfall / 2);
        *under = (gap) ~*over;
    }
    return shortfall > 0;
}

static bool bank_part(void *context, karst_box feet) {
    const banking *job = context;
    karst_box box = box_grown(feet, job->margin);
    box.min.y = feet.min.y - 1;
    box.max.y = feet.min.y;
    cell_reader reader = reader_start(job->world, true, job->error);
    if (!surface_may_be_in(&reader, (karst_box){karst_pos_beside(feet.min, KARST_FACE_DOWN),
                                                karst_pos_beside(feet.max, KARST_FACE_DOWN)}))
        return !reader_failed(&reader);
    clay lump;
    bool ok = clay_load(&lump, job->world, box_overlap(WHOLE_WORLD, box), job->error);
    bool lifted = false;
    for (size_t under = 0, over = lump.y_step; ok && over < lump.count; under++, over++)
        if (block_info_of(reader.blocks, lump.blocks[under])->smooth &&
            !block_info_of(reader.blocks, lump.blocks[over])->opaque)
            lifted |= lift_surface(&lump.gaps[under], &lump.gaps[over]);
    ok = ok && (!lifted || clay_store(&lump, job->world, job->error));
    clay_clear(&lump);
    return ok;
}

bool footing_bank_up(karst_world *world, karst_box box, karst_block block, karst_error *error) {
    const karst_blocks *blocks = karst_world_blocks(world);
    const block_info *info = block_info_of(blocks, block);
    if (!blocks_have_twins(blocks) || box.min.y == 0 || !needs_footing(info))
        return true;
    /* The surface is level only between centres, so a foot that fills its cell needs a margin. */
    banking job = {world, info->covered_sides >> KARST_FACE_DOWN & 1, error};
    return visit_parts(box_side(box, KARST_FACE_DOWN), bank_part, &job);
}
