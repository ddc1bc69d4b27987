/* Walks down the branches that hold edits and folds on the way back, so that it needs the memory of
 * only one branch, however large the save. */
#include "world/mark_update.h"

#include "base/memory.h"
#include "world/mark_find.h"
#include "world/mark_fold.h"

typedef struct walk {
    mark_update *update;
    map branches; /* the set of tiles over what is edited or damaged */
    mark_tile stored[KARST_LEVEL_MAX + 1], current[KARST_LEVEL_MAX + 1];
} walk;

/* Of a column whose chunks are damaged too, what can be read is shown. */
static bool find_in_file(const mark_update *update, column_pos pos, mark_tile *tile) {
    column *generated = workspace_pool_generate(update->workspaces, pos);
    column *edited = generated ? column_copy(update->blocks->heap, generated) : NULL;
    karst_error error = {0};
    bool ok = edited &&
              (store_read_column(update->file, update->blocks, pos, edited, &error) ||
               error.code != KARST_ERROR_MEMORY) &&
              marks_find(update->blocks, generated, edited, tile);
    column_release(edited);
    column_release(generated);
    return ok;
}

static bool find_in_column(const mark_update *update, column_pos pos, bool lost, mark_tile *tile) {
    const edited_column *unsaved = map_get(update->columns, column_key(pos));
    if (unsaved)
        return marks_find(update->blocks, unsaved->generated, unsaved->edited, tile);
    return !lost || find_in_file(update, pos, tile);
}

/* Bit 3 * (dz + 1) + dx + 1 is set for each tile whose relief holds the cell. */
static uint32_t tiles_showing(int32_t index) {
    int32_t x = index & CHUNK_MASK, z = index >> CHUNK_SHIFT;
    uint32_t row = 2U | (uint32_t)(x == 0) | (uint32_t)(x == CHUNK_MASK) << 2;
    return row << 3 | (z == 0 ? row : 0) | (z == CHUNK_MASK ? row << 6 : 0);
}

/* Those bits for each tile that will look different. */
static uint32_t tiles_reshaped(int32_t level, const mark_tile *before, const mark_tile *after) {
    uint32_t tiles = 0;
    bool peaks_moved = false;
    for (int32_t row = 0; row < CHUNK_AREA; row += CHUNK_SIZE) {
        if (memcmp(&before->cells[row], &after->cells[row], CHUNK_SIZE * sizeof(mark)) == 0)
            continue;
        for (int32_t i = row; i < row + CHUNK_SIZE; i++) {
            peaks_moved |= before->cells[i].peak != after->cells[i].peak;
            if (!(tiles_showing(i) & ~tiles) || marks_equal(&before->cells[i], &after->cells[i]))
                continue;
            mark old = mark_outline(&before->cells[i], level);
            mark now = mark_outline(&after->cells[i], level);
            tiles |= marks_equal(&old, &now) ? 0 : tiles_showing(i);
        }
    }
    const uint32_t own = 1U << 4;
    bool raised = !(tiles & own) && peaks_moved && marks_ceiling(before) != marks_ceiling(after);
    return raised ? tiles | own : tiles;
}

static bool note_reshaping(const karst_allocator *heap, map *reshaped, karst_tile_pos pos,
                           const mark_tile *before, const mark_tile *after) {
    uint32_t tiles = tiles_reshaped(pos.level, before, after);
    for (int32_t i = 0; i < 9; i++)
        if (tiles >> i & 1 &&
            !tile_set_add(heap, reshaped,
                          (karst_tile_pos){pos.level, pos.x + i % 3 - 1, pos.z + i / 3 - 1}))
            return false;
    return true;
}

static bool add_row(mark_update *update, karst_tile_pos pos, const mark_tile *tile) {
    store_marks *row = store_pack_marks(update->file, update->blocks, pos, tile);
    if (row && LIST_PUSH(update->blocks->heap, update->rows, row))
        return true;
    karst_free(row);
    return false;
}

static bool refresh(walk *work, karst_tile_pos pos, bool *changed);

static bool fold_children(walk *work, karst_tile_pos pos, bool lost) {
    for (int32_t i = 0; i < 4; i++) {
        karst_tile_pos child = {pos.level - 1, pos.x * 2 + i % 2, pos.z * 2 + i / 2};
        bool changed = false;
        if (!lost && !map_get(&work->branches, tile_key(child)))
            continue;
        if (!refresh(work, child, &changed))
            return false;
        if (changed || lost)
            marks_fold(&work->current[child.level], child, &work->current[pos.level]);
    }
    return true;
}

/* Leaves the tile's marks in work->current. `changed` tells whether the file has others. */
static bool refresh(walk *work, karst_tile_pos pos, bool *changed) {
    mark_update *update = work->update;
    mark_tile *stored = &work->stored[pos.level], *current = &work->current[pos.level];
    karst_error error = {0};
    bool lost = !store_read_marks(update->file, update->blocks, pos, stored, &error);
    *current = *stored;
    if (error.code == KARST_ERROR_MEMORY ||
        !(pos.level > 0 ? fold_children(work, pos, lost)
                        : find_in_column(update, (column_pos){pos.x, pos.z}, lost, current)))
        return false;
    *changed = lost || memcmp(stored, current, sizeof *stored) != 0;
    bool is_new = map_get(&work->branches, tile_key(pos)) && !store_has_edits(update->file, pos);
    return !(*changed || is_new) ||
           (add_row(update, pos, current) &&
            note_reshaping(update->blocks->heap, update->reshaped, pos, stored, current));
}

static bool find_branches(const mark_update *update, map *branches) {
    bool ok = true;
    size_t cursor = 0;
    for (const edited_column *each; ok && (each = map_next(update->columns, &cursor));)
        ok = tile_set_add_branch(update->blocks->heap, branches,
                                 (karst_tile_pos){0, each->pos.x, each->pos.z});
    karst_tile_pos pos;
    for (cursor = 0; ok && tile_set_next(update->damaged, &cursor, &pos);)
        ok = tile_set_add_branch(update->blocks->heap, branches, pos);
    return ok;
}

bool mark_update_run(mark_update *update) {
    walk *work = heap_allocate(update->blocks->heap, sizeof *work);
    if (!work)
        return false;
    work->update = update;
    work->branches = (map){0};
    bool ok = find_branches(update, &work->branches);
    karst_tile_pos pos;
    for (size_t cursor = 0; ok && tile_set_next(&work->branches, &cursor, &pos);) {
        bool changed = false;
        ok = pos.level < KARST_LEVEL_MAX || refresh(work, pos, &changed);
    }
    map_clear(&work->branches);
    karst_free(work);
    return ok;
}

void mark_update_clear(mark_update *update) {
    for (size_t i = 0; i < update->rows.count; i++)
        karst_free(update->rows.items[i]);
    karst_free((void *)update->rows.items);
}
