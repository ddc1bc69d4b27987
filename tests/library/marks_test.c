/* Whatever the edits, and however they are batched, the stored marks are those of the blocks. */
#include "marks_fixture.h"
#include "marks_reference.h"
#include "world/mark_fold.h"

#include <stdlib.h>

/* The four tiles around 0, 0 hold this at every level from 1 up, and four by four at level 0. */
static const karst_box AREA = {{-40, 0, -40}, {39, 140, 39}};
enum { SIDE = 4 * CHUNK_SIZE, LEVELS = KARST_LEVEL_MAX + 1 };

/* The cells around 0, 0 at one level. */
typedef struct mark_field {
    mark cells[SIDE][SIDE];
} mark_field;

static karst_tile_pos nth_tile(int32_t level, int32_t index) {
    return (karst_tile_pos){level, index % 4 - 2, index / 4 - 2};
}

static mark *cell_of(mark_field *field, karst_tile_pos pos, int32_t index) {
    return &field->cells[(pos.z + 2) * CHUNK_SIZE + index / CHUNK_SIZE]
                        [(pos.x + 2) * CHUNK_SIZE + index % CHUNK_SIZE];
}

static void find_from_blocks(karst_world *world, mark_field *field) {
    for (int32_t n = 0; n < 16; n++) {
        karst_tile_pos tile = nth_tile(0, n);
        column_pos pos = {tile.x, tile.z};
        column *generated = workspace_pool_generate(&world->workspaces, pos);
        const column *edited = NULL;
        assert_ok(edited = world_need_column(world, pos, &error));
        for (int32_t i = 0; i < CHUNK_AREA; i++)
            *cell_of(field, tile, i) =
                reference_mark(world->blocks, generated, edited, i % CHUNK_SIZE, i / CHUNK_SIZE);
        column_release(generated);
    }
}

static mark_field *folded(const mark_field *fine, int32_t level) {
    mark_field *coarse = calloc(1, sizeof *coarse);
    for (int z = 0; z < SIDE; z += 2) {
        for (int x = 0; x < SIDE; x += 2) {
            const mark *quarters[] = {&fine->cells[z][x], &fine->cells[z][x + 1],
                                      &fine->cells[z + 1][x], &fine->cells[z + 1][x + 1]};
            coarse->cells[SIDE / 4 + z / 2][SIDE / 4 + x / 2] = mark_fold(quarters, level);
        }
    }
    return coarse;
}

static void assert_marks_follow_blocks(karst_world *world) {
    assert_ok(karst_world_save(world, &error));
    mark_field *field = malloc(sizeof *field);
    mark_tile *stored = malloc(sizeof *stored);
    find_from_blocks(world, field);
    for (int32_t level = 0; level < LEVELS; level++) {
        for (int32_t n = 0; n < 16; n++) {
            karst_tile_pos pos = nth_tile(level, n);
            assert_ok(store_read_marks(world->file, world->blocks, pos, stored, &error));
            for (int32_t i = 0; i < CHUNK_AREA; i++)
                if (!marks_equal(&stored->cells[i], cell_of(field, pos, i)))
                    fail_msg("cell %d of tile %d %d at level %d", i, pos.x, pos.z, level);
        }
        mark_field *coarse = folded(field, level + 1);
        free(field);
        field = coarse;
    }
    free(field);
    free(stored);
}

/* `undoable` counts the edits that can be taken back. */
static void edit_at_random(karst_world *world, uint64_t *random, int *undoable) {
    static const karst_block CHOICES[] = {KARST_AIR, KARST_AIR, STONE, GRASS_BLOCK, COBBLESTONE,
                                          GLASS,     TORCH,     WATER, WATER + 3,   LAVA};
    karst_block block = CHOICES[random_between(random, 0, LENGTH(CHOICES) - 1)];
    karst_box box = random_box(random, AREA, 50);
    int32_t kind = random_between(random, 0, 5);
    if (kind == 0 && *undoable > 0) {
        hills_history(world, edit_undo);
        --*undoable;
        return;
    }
    if (kind == 1)
        box.max.y = min_i32(box.max.y, box.min.y + 2);
    if (kind == 2)
        box.max = (karst_pos){box.min.x, box.max.y, box.min.z};
    if (kind == 3 && block == KARST_AIR)
        box = (karst_box){{box.min.x, box.min.y % 8, box.min.z}, {box.max.x, 140, box.max.z}};
    *undoable += hills_fill(world, box, block) > 0;
}

static void stored_marks_are_those_found_from_scratch(void **state) {
    karst_world_def def = {.path = ((store_fixture *)*state)->path, .seed = 3};
    karst_world *world = hills_create(def);
    uint64_t random = 1;
    for (int round = 0; round < 6; round++) {
        for (int step = 0, undoable = 0; step < 30; step++) {
            edit_at_random(world, &random, &undoable);
            if (random_between(&random, 0, 5 * round) == 0)
                assert_ok(karst_world_save(world, &error));
        }
        assert_marks_follow_blocks(world);
        assert_ok(karst_world_close(world, &error));
        def.threads = round % 2 ? 2 : KARST_THREADS_NONE;
        world = hills_open(def);
    }
    assert_marks_follow_blocks(world);
    assert_ok(karst_world_close(world, &error));
}

static void undoing_everything_leaves_no_marks(void **state) {
    (void)state;
    karst_world *world = hills_create((karst_world_def){.seed = 4});
    uint64_t untouched = hash_branch(world, AREA.min), random = 2;
    int undoable = 0;
    for (int step = 0; step < 30; step++)
        edit_at_random(world, &random, &undoable);
    assert_int_not_equal(hash_branch(world, AREA.min), untouched);
    while (undoable-- > 0)
        hills_history(world, edit_undo);
    assert_int_equal(hash_branch(world, AREA.min), untouched);
    assert_marks_follow_blocks(world);
    assert_ok(karst_world_close(world, &error));
}

static void assert_ordered(const relief *shape) {
    for (int i = 0; i < RELIEF_SPAN * RELIEF_SPAN; i++) {
        const pillar *cell = &shape->cells[i / RELIEF_SPAN][i % RELIEF_SPAN];
        assert_in_range(cell->count, 0, RELIEF_SLAB_LIMIT);
        for (uint32_t n = 0; n < cell->count; n++)
            assert_in_range(cell->slabs[n].top, cell->slabs[n].bottom + 1,
                            n ? cell->slabs[n - 1].bottom : KARST_WORLD_HEIGHT);
    }
    for (const post *each = shape->posts; each < shape->posts + shape->post_count; each++) {
        assert_true(each->west + each->east < 4 && each->north + each->south < 4);
        assert_in_range(each->top, each->bottom + 1, shape->ceiling);
    }
}

/* The tiles are the four around 0, 0, in [z][x] order. */
static void assert_borders_agree(relief *const shapes[4]) {
    for (int i = 0; i < 4 * RELIEF_SPAN * RELIEF_SPAN; i++) {
        int tile = i % 4, x = i / 4 % RELIEF_SPAN, z = i / 4 / RELIEF_SPAN;
        int across = tile % 2 * CHUNK_SIZE + x - 1, down = tile / 2 * CHUNK_SIZE + z - 1;
        if (across < 0 || down < 0 || across == 2 * CHUNK_SIZE || down == 2 * CHUNK_SIZE)
            continue;
        const relief *owner = shapes[down / CHUNK_SIZE * 2 + across / CHUNK_SIZE];
        assert_int_equal(
            hash_pillar(&shapes[tile]->cells[z][x]),
            hash_pillar(&owner->cells[down % CHUNK_SIZE + 1][across % CHUNK_SIZE + 1]));
    }
}

typedef struct watcher {
    listener hearing;
    map announced;
    uint64_t hashes[LEVELS][4];
} watcher;

static void ignore_change(listener *hearing, karst_box box) {
    (void)hearing;
    (void)box;
}

static void note_tile(listener *hearing, karst_tile_pos pos) {
    assert_true(tile_set_add(NULL, &((watcher *)hearing)->announced, pos));
}

static void look_again(watcher *watch, karst_world *world) {
    assert_ok(karst_world_save(world, &error) && karst_world_update(world, &error));
    for (int32_t level = 0; level < LEVELS; level++) {
        relief *shapes[4];
        for (int32_t i = 0; i < 4; i++) {
            karst_tile_pos pos = {level, i % 2 - 1, i / 2 - 1};
            shapes[i] = find_relief(world, pos);
            assert_ordered(shapes[i]);
            uint64_t hash = hash_relief(shapes[i]) + (uint64_t)shapes[i]->ceiling;
            if (watch->hashes[level][i] && watch->hashes[level][i] != hash)
                assert_non_null(map_get(&watch->announced, tile_key(pos)));
            watch->hashes[level][i] = hash;
        }
        assert_borders_agree(shapes);
        for (int i = 0; i < 4; i++)
            free(shapes[i]);
    }
    map_clear(&watch->announced);
}

static void reliefs_stay_sound_and_each_change_is_announced(void **state) {
    (void)state;
    karst_world *world = hills_create((karst_world_def){.seed = 5});
    watcher watch = {.hearing = {.changed = ignore_change, .reshaped = note_tile}};
    chain_append(&world->listeners, &watch.hearing.link);
    look_again(&watch, world);
    uint64_t random = 3;
    for (int step = 0, undoable = 0; step < 30; step++) {
        edit_at_random(world, &random, &undoable);
        look_again(&watch, world);
    }
    chain_remove(&watch.hearing.link);
    assert_ok(karst_world_close(world, &error));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        store_test(stored_marks_are_those_found_from_scratch),
        cmocka_unit_test(undoing_everything_leaves_no_marks),
        cmocka_unit_test(reliefs_stay_sound_and_each_change_is_announced),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
