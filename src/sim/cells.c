#include "sim/cells.h"

#include "karst/mesh.h"
#include "world/boxes.h"
#include "world/edit.h"

#include <string.h>

cell_reader reader_start(karst_world *world, bool waits, karst_error *error) {
    return (cell_reader){
        .world = world, .blocks = karst_world_blocks(world), .waits = waits, .error = error};
}

const column *read_column(cell_reader *reader, column_pos pos) {
    if (reader->last && reader->last_pos.x == pos.x && reader->last_pos.z == pos.z)
        return reader->last;
    if (reader_failed(reader))
        return NULL;
    reader->last_chunk = NULL;
    reader->last_pos = pos;
    reader->last = reader->waits ? world_need_column(reader->world, pos, reader->error)
                                 : world_want_column(reader->world, pos);
    reader->incomplete |= !reader->last;
    return reader->last;
}

const chunk *read_chunk(cell_reader *reader, karst_pos pos) {
    const column *stack = karst_pos_in_world(pos) ? read_column(reader, column_at(pos)) : NULL;
    return stack ? column_chunk(stack, pos.y >> CHUNK_SHIFT) : chunk_of_air();
}

cell read_cell_elsewhere(cell_reader *reader, karst_pos pos) {
    if (!karst_pos_in_world((karst_pos){pos.x, min_i32(pos.y, 0), pos.z}))
        return (cell){KARST_AIR, TRAIT_SOLID, 0};
    const chunk *cells = read_chunk(reader, pos);
    /* The last chunks to the east and south reach past the edge of the world. */
    reader->last_chunk = max_i32(pos.x, pos.z) < KARST_WORLD_RADIUS ? cells : NULL;
    reader->last_cell = pos;
    return cell_of_block(reader->blocks, chunk_get(cells, cell_index(pos)));
}

double fluid_height(cell_reader *reader, karst_pos pos, cell seen) {
    if (read_cell(reader, karst_pos_beside(pos, KARST_FACE_UP)).traits & TRAIT_FLUID)
        return 1;
    int thinness = seen.fluid_level % KARST_FLUID_FALLING;
    return (1 - KARST_FLUID_DROP / 16.0) * (KARST_FLUID_FALLING - thinness) / KARST_FLUID_FALLING;
}

unsigned chunk_traits(const karst_blocks *blocks, const chunk *cells) {
    unsigned traits = 0;
    for (uint32_t entry = 0; entry < cells->palette_count; entry++)
        traits |= cell_of_block(blocks, cells->palette[entry]).traits;
    return traits;
}

static layer layer_of_entry(const chunk *cells, int32_t y, uint32_t entry) {
    layer match;
    for (int z = 0; z < CHUNK_SIZE; z++)
        match.rows[z] = UINT32_MAX;
    for (uint32_t bit = 0; bit < cells->plane_count; bit++) {
        const uint32_t *plane = &cells->planes[bit].rows[(y & CHUNK_MASK) * CHUNK_SIZE];
        for (int z = 0; z < CHUNK_SIZE; z++)
            match.rows[z] &= plane[z] ^ ((entry >> bit & 1) - 1);
    }
    return match;
}

layer layer_with(const karst_blocks *blocks, const chunk *cells, int32_t y, unsigned traits) {
    layer found = {{0}};
    for (uint32_t entry = 0; entry < cells->palette_count; entry++) {
        if (!(cell_of_block(blocks, cells->palette[entry]).traits & traits))
            continue;
        layer match = layer_of_entry(cells, y, entry);
        for (int z = 0; z < CHUNK_SIZE; z++)
            found.rows[z] |= match.rows[z];
    }
    return found;
}

layer layer_among(const karst_blocks *blocks, const chunk *cells, int32_t y, unsigned traits,
                  layer asked) {
    layer found = {{0}};
    for (int32_t z = 0; z < CHUNK_SIZE; z++) {
        while (asked.rows[z]) {
            karst_pos first = {__builtin_ctz(asked.rows[z]), y, z};
            uint32_t entry = chunk_entry_at(cells, cell_index(first));
            uint32_t taken =
                cell_of_block(blocks, cells->palette[entry]).traits & traits ? UINT32_MAX : 0;
            layer match = layer_of_entry(cells, y, entry);
            for (int row = 0; row < CHUNK_SIZE; row++) {
                found.rows[row] |= match.rows[row] & asked.rows[row] & taken;
                asked.rows[row] &= ~match.rows[row];
            }
        }
    }
    return found;
}

layer layer_of_block(const chunk *cells, int32_t y, karst_block block) {
    uint32_t entry = chunk_find_entry(cells, block);
    return entry < cells->palette_count ? layer_of_entry(cells, y, entry) : (layer){{0}};
}

layer layer_of_mask(const chunk_mask *mask, int32_t y) {
    layer cells;
    memcpy(cells.rows, &mask->rows[(y & CHUNK_MASK) * CHUNK_SIZE], sizeof cells.rows);
    return cells;
}

layer layer_beside(const layer *own, const layer *beyond, karst_face side) {
    layer found;
    if (side == KARST_FACE_WEST || side == KARST_FACE_EAST) {
        for (int z = 0; z < CHUNK_SIZE; z++)
            found.rows[z] = side == KARST_FACE_WEST
                                ? own->rows[z] << 1 | beyond->rows[z] >> CHUNK_MASK
                                : own->rows[z] >> 1 | beyond->rows[z] << CHUNK_MASK;
        return found;
    }
    bool north = side == KARST_FACE_NORTH;
    memcpy(&found.rows[north], &own->rows[!north], CHUNK_MASK * sizeof *found.rows);
    found.rows[north ? 0 : CHUNK_MASK] = beyond->rows[north ? CHUNK_MASK : 0];
    return found;
}

layer layer_of_box(karst_box box) {
    layer inside = {{0}};
    uint32_t row = row_between(box.min.x, box.max.x);
    for (int z = box.min.z & CHUNK_MASK; z <= (box.max.z & CHUNK_MASK); z++)
        inside.rows[z] = row;
    return inside;
}

bool layer_clip(layer *cells, const layer *inside) {
    uint32_t any = 0;
    for (int z = 0; z < CHUNK_SIZE; z++)
        any |= cells->rows[z] &= inside->rows[z];
    return any != 0;
}

karst_box box_side(karst_box box, karst_face side) {
    karst_pos corner = side % 2 ? box.max : box.min;
    if (side == KARST_FACE_WEST || side == KARST_FACE_EAST)
        box.min.x = box.max.x = corner.x;
    else if (side == KARST_FACE_DOWN || side == KARST_FACE_UP)
        box.min.y = box.max.y = corner.y;
    else
        box.min.z = box.max.z = corner.z;
    return box;
}

bool put_box(karst_world *world, karst_box box, karst_block block, karst_error *error) {
    if (box.min.x == box.max.x && box.min.y == box.max.y && box.min.z == box.max.z)
        return edit_set(world, box.min, block, error);
    return edit_fill(world, box, block, error);
}

bool visit_parts(karst_box box, part_visitor *visit, void *context) {
    karst_box around = box_overlap(box, WHOLE_WORLD);
    for (box_part part = first_part(around); !part.ended; next_part(&part, around))
        if (!visit(context, part.box))
            return false;
    return true;
}
