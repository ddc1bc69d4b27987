#include "sim/support.h"

#include "base/error.h"
#include "base/memory.h"
#include "world/edit.h"

#include <stdlib.h>

/* These blocks are placed one at a time, so their boxes have a lower limit than others. */
enum { FILL_SIDE_LIMIT = 256 };

/* Cells are gathered before any is set, since editing would spoil the reader. */
typedef struct search {
    cell_reader reader;
    LIST(karst_pos) found;
} search;

bool is_supported(cell_reader *reader, karst_block block, karst_pos pos) {
    const karst_block_def *def = karst_blocks_def(reader->blocks, block);
    return !def->needs_support ||
           read_cell(reader, karst_pos_beside(pos, def->support)).traits & TRAIT_SUPPORTS;
}

static bool keep(search *cells, karst_pos pos) {
    return LIST_PUSH(cells->found, pos) || fail_memory(cells->reader.error);
}

/* Ends the search, and sets what it found if it `went_well`. */
static bool set_found(search *cells, bool went_well, karst_block block) {
    went_well &= !reader_failed(&cells->reader);
    for (size_t i = 0; went_well && i < cells->found.count; i++)
        went_well =
            edit_set(cells->reader.world, cells->found.items[i], block, cells->reader.error);
    free(cells->found.items);
    return went_well;
}

/* The outermost layer of a box on one side. */
static karst_box side_of(karst_box box, karst_face side) {
    karst_pos corner = side % 2 ? box.max : box.min;
    if (side == KARST_FACE_WEST || side == KARST_FACE_EAST)
        box.min.x = box.max.x = corner.x;
    else if (side == KARST_FACE_DOWN || side == KARST_FACE_UP)
        box.min.y = box.max.y = corner.y;
    else
        box.min.z = box.max.z = corner.z;
    return box;
}

static bool find_supported(search *cells, karst_box box, karst_block block) {
    for (int32_t z = box.min.z; z <= box.max.z; z++)
        for (int32_t x = box.min.x; x <= box.max.x; x++)
            for (int32_t y = box.min.y; y <= box.max.y; y++)
                if (is_supported(&cells->reader, block, (karst_pos){x, y, z}) &&
                    !keep(cells, (karst_pos){x, y, z}))
                    return false;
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

bool support_fill(karst_world *world, karst_box box, karst_block block, karst_error *error) {
    static const char *const SIDES[KARST_FACE_COUNT] = {
        "to its west", "to its east", "below it", "above it", "to its north", "to its south"};
    search cells = {.reader = reader_start(world, true, error)};
    const karst_block_def *def = karst_blocks_def(cells.reader.blocks, block);
    if (!is_fillable(box))
        return karst_fail(error, KARST_ERROR_INVALID,
                          "a box of %s must lie in the world, with sides of 1 to %d blocks",
                          def->name, FILL_SIDE_LIMIT);
    /* Further in, the block would have only its own kind to rest on. */
    return set_found(&cells, find_supported(&cells, side_of(box, def->support), block), block) &&
           (cells.found.count > 0 ||
            karst_fail(error, KARST_ERROR_INVALID, "%s needs a solid block %s", def->name,
                       SIDES[def->support]));
}

static bool find_unsupported(void *context, karst_box part) {
    search *cells = context;
    cell_reader *reader = &cells->reader;
    if (!(chunk_traits(reader->blocks, read_chunk(reader, part.min)) & TRAIT_NEEDS_SUPPORT))
        return true;
    karst_pos corner = chunk_box(karst_chunk_at(part.min)).min;
    layer inside = layer_of_box(part);
    for (int32_t y = part.min.y; y <= part.max.y; y++) {
        layer needy =
            layer_with(reader->blocks, read_chunk(reader, part.min), y, TRAIT_NEEDS_SUPPORT);
        for (int z = 0; z < CHUNK_SIZE; z++) {
            for (uint32_t bits = needy.rows[z] & inside.rows[z]; bits; bits &= bits - 1) {
                karst_pos pos = {corner.x + __builtin_ctz(bits), y, corner.z + z};
                if (!is_supported(reader, read_cell(reader, pos).block, pos) && !keep(cells, pos))
                    return false;
            }
        }
    }
    return true;
}

bool support_prune(karst_world *world, karst_box box, karst_error *error) {
    search cells = {.reader = reader_start(world, true, error)};
    return set_found(&cells, visit_surroundings(box, find_unsupported, &cells), KARST_AIR);
}
