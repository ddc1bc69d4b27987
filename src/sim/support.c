#include "sim/support.h"

#include "base/error.h"
#include "base/memory.h"
#include "sim/states.h"
#include "world/edit.h"

/* These blocks are placed one at a time, so their boxes have a lower limit than others. */
enum { FILL_SIDE_LIMIT = 256 };

/* How far short of its cell's top or bottom a block may stop, as farmland does. */
static const float SLACK = 1.0F / 8;

/* Whether a block reaches the middle of its top or bottom, as a fence's post does. */
static bool has_post(const karst_block_def *def, karst_face side) {
    for (size_t i = 0; i < def->collision_count; i++) {
        const karst_cell_box *box = &def->collision[i];
        if (box->min[0] < 0.5F && box->max[0] > 0.5F && box->min[2] < 0.5F && box->max[2] > 0.5F &&
            (side == KARST_FACE_UP ? box->max[1] >= 1 - SLACK : box->min[1] <= SLACK))
            return true;
    }
    return false;
}

static bool bears(const karst_blocks *blocks, cell bearer, karst_block block) {
    const karst_block_def *def = karst_blocks_def(blocks, block);
    if (def->form == KARST_FORM_STALK &&
        karst_blocks_kind(blocks, bearer.block) == karst_blocks_kind(blocks, block))
        return true;
    karst_face side = opposite(def->support);
    return bearer.traits & TRAIT_SOLID &&
           (bearer.block == KARST_AIR || has_firm_side(blocks, bearer.block, side) ||
            (!is_level(side) && has_post(karst_blocks_def(blocks, bearer.block), side)));
}

bool is_supported(cell_reader *reader, karst_block block, karst_pos pos) {
    const karst_block_def *def = karst_blocks_def(reader->blocks, block);
    return !def->needs_support ||
           bears(reader->blocks, read_cell(reader, karst_pos_beside(pos, def->support)), block);
}

static bool leans_on(const karst_blocks *blocks, karst_block block, karst_face side) {
    const karst_block_def *def = karst_blocks_def(blocks, block);
    return def->needs_support && def->support == side;
}

karst_block leaning_on(const karst_blocks *blocks, karst_block_choice choice, karst_face side) {
    if (leans_on(blocks, choice.block, side))
        return choice.block;
    suggest(blocks, &choice, "hanging", side == KARST_FACE_UP ? "true" : "false");
    suggest(blocks, &choice, "face",
            is_level(side)          ? "wall"
            : side == KARST_FACE_UP ? "ceiling"
                                    : "floor");
    suggest(blocks, &choice, "facing", FACE_NAMES[opposite(side)]);
    return leans_on(blocks, choice.block, side) ? choice.block : KARST_AIR;
}

karst_face side_to_try(karst_face preferred, int attempt) {
    static const karst_face ORDER[KARST_FACE_COUNT] = {KARST_FACE_DOWN,  KARST_FACE_SOUTH,
                                                       KARST_FACE_NORTH, KARST_FACE_EAST,
                                                       KARST_FACE_WEST,  KARST_FACE_UP};
    return attempt == 0 ? preferred : ORDER[attempt - 1];
}

/* None where the user named one half. */
static partner second_half(const karst_blocks *blocks, karst_block_choice choice) {
    partner other = partner_of(blocks, choice.block);
    if (other.block != KARST_AIR &&
        !(choice.unsaid & block_state_bit(blocks, choice.block, other.key)))
        other.block = KARST_AIR;
    return other;
}

bool support_is_needed(const karst_blocks *blocks, karst_block_choice choice) {
    return karst_blocks_def(blocks, choice.block)->needs_support ||
           second_half(blocks, choice).block != KARST_AIR;
}

/* Cells are gathered before any is set, since editing would spoil the reader. */
typedef struct search {
    cell_reader reader;
    LIST(karst_pos) found;
} search;

/* Further into the box, a block would have only its own kind to rest on. */
static bool find_supported(search *cells, karst_box box, karst_block_choice choice, bool trusting) {
    const karst_block_def *def = karst_blocks_def(cells->reader.blocks, choice.block);
    partner other = second_half(cells->reader.blocks, choice);
    if (def->needs_support)
        box = box_side(box, def->support);
    if (other.block != KARST_AIR)
        box = box_side(box, opposite(other.side));
    for (int32_t z = box.min.z; z <= box.max.z; z++)
        for (int32_t x = box.min.x; x <= box.max.x; x++)
            for (int32_t y = box.min.y; y <= box.max.y; y++)
                if ((trusting ||
                     is_supported(&cells->reader, choice.block, (karst_pos){x, y, z})) &&
                    !LIST_PUSH(cells->reader.blocks->heap, cells->found, (karst_pos){x, y, z}))
                    return fail_memory(cells->reader.error);
    return !reader_failed(&cells->reader);
}

/* Turns the block until it finds support somewhere. */
static bool find_places(search *cells, karst_box box, karst_block_choice *choice) {
    const karst_blocks *blocks = cells->reader.blocks;
    const karst_block_def *def = karst_blocks_def(blocks, choice->block);
    if (!def->needs_support)
        return find_supported(cells, box, *choice, true);
    for (int attempt = 0; attempt < SUPPORT_ATTEMPTS; attempt++) {
        karst_block_choice turned = {
            leaning_on(blocks, *choice, side_to_try(def->support, attempt)), choice->unsaid};
        if (turned.block != KARST_AIR && !find_supported(cells, box, turned, false))
            return false;
        if (cells->found.count > 0) {
            *choice = turned;
            return true;
        }
    }
    /* A script may well put up a ladder before its wall. */
    if (is_level(def->support))
        return find_supported(cells, box, *choice, true);
    return karst_fail(cells->reader.error, KARST_ERROR_INVALID, "%s needs a solid block %s it",
                      def->name, def->support == KARST_FACE_UP ? "above" : "below");
}

/* What stands on its own kind, as a cactus does, goes on up to `top`. */
static bool put_found(const search *cells, karst_block_choice choice, int32_t top) {
    const cell_reader *reader = &cells->reader;
    partner other = second_half(reader->blocks, choice);
    bool stacks = other.block == KARST_AIR &&
                  leans_on(reader->blocks, choice.block, KARST_FACE_DOWN) &&
                  bears(reader->blocks, cell_of_block(reader->blocks, choice.block), choice.block);
    for (size_t i = 0; i < cells->found.count; i++) {
        karst_pos pos = cells->found.items[i];
        do {
            if (!edit_set(reader->world, pos, choice.block, reader->error))
                return false;
        } while (stacks && ++pos.y <= top);
        if (other.block != KARST_AIR &&
            !edit_set(reader->world, karst_pos_beside(pos, other.side), other.block, reader->error))
            return false;
    }
    return true;
}

static bool is_short(int32_t low, int32_t high) {
    return high >= low && high - low < FILL_SIDE_LIMIT;
}

static bool is_fillable(karst_box box) {
    return karst_pos_in_world(box.min) && karst_pos_in_world(box.max) &&
           is_short(box.min.x, box.max.x) && is_short(box.min.y, box.max.y) &&
           is_short(box.min.z, box.max.z);
}

bool support_fill(karst_world *world, karst_box box, karst_block_choice choice,
                  karst_error *error) {
    search cells = {.reader = reader_start(world, true, error)};
    if (!is_fillable(box))
        return karst_fail(error, KARST_ERROR_INVALID,
                          "a box of %s must lie in the world, with sides of 1 to %d blocks",
                          karst_blocks_def(cells.reader.blocks, choice.block)->name,
                          FILL_SIDE_LIMIT);
    bool filled = find_places(&cells, box, &choice) && put_found(&cells, choice, box.max.y);
    karst_free(cells.found.items);
    return filled;
}
