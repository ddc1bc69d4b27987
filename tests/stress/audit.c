#include "stress/audit.h"

#include "library/light_reference.h"
#include "library/store_fixture.h"
#include "world/world.h"

#include <stdio.h>

enum { LIGHT_REACH = 16, PINNED_COLUMN_LIMIT = 17 * 17, DIARY_REACH = 100 };

static const karst_box EVERYWHERE = {{INT32_MIN, 0, INT32_MIN}, {INT32_MAX, 0, INT32_MAX}};

static karst_world *open_world(const bot *self, const char *path, bool read_only) {
    karst_world *world = NULL;
    karst_world_def def = {.path = path, .read_only = read_only};
    assert_ok(world = karst_starter_open_world(self->starter, &def, &error));
    return world;
}

static bool holds_column(const screen *shown, karst_chunk_pos pos) {
    return map_get(&shown->tiles, tile_key((karst_tile_pos){0, pos.x, pos.z})) != NULL;
}

static bool is_same(const uint64_t *print, const uint64_t *other) {
    return print && other && *print == *other;
}

/* `fresh` may hold more tiles, but no more chunks in any column. */
static void compare_meshes(audit *tally, const screen *shown, const screen *fresh) {
    const uint64_t *print;
    for (size_t cursor = 0; (print = map_next(&shown->tiles, &cursor)); tally->far_meshes++) {
        uint64_t key = map_key_before(&shown->tiles, cursor);
        karst_tile_pos pos = tile_of_key(key);
        if (!is_same(print, map_get(&fresh->tiles, key)))
            fail_msg("tile %d %d of level %d is stale", pos.x, pos.z, pos.level);
    }
    for (size_t cursor = 0; (print = map_next(&shown->chunks, &cursor)); tally->near_meshes++) {
        uint64_t key = map_key_before(&shown->chunks, cursor);
        karst_chunk_pos pos = chunk_of_key(key);
        if (!holds_column(shown, pos) || !is_same(print, map_get(&fresh->chunks, key)))
            fail_msg("the mesh of chunk %d %d %d is stale", pos.x, pos.y, pos.z);
    }
    for (size_t cursor = 0; map_next(&fresh->chunks, &cursor);) {
        uint64_t key = map_key_before(&fresh->chunks, cursor);
        karst_chunk_pos pos = chunk_of_key(key);
        if (holds_column(shown, pos) && !map_get(&shown->chunks, key))
            fail_msg("the mesh of chunk %d %d %d is missing", pos.x, pos.y, pos.z);
    }
}

static void pass_on_if_held(void *context, const karst_view_event *event) {
    const bot *self = context;
    if (event->kind == KARST_EVENT_CHUNK ? map_get(&self->shown.chunks, chunk_key(event->pos))
                                         : map_get(&self->shown.tiles, tile_key(event->tile)))
        display_take_fresh(self->drawing, event);
}

/* A view that has moved keeps tiles a little past its range, and one on high has fewer. So the
 * fresh one is wider, and looks from the floor. */
static void compare_views(audit *tally, bot *self, karst_world *reopened) {
    karst_view_range range = self->shown.range;
    karst_vec3 eye = karst_player_eye(self->player);
    screen fresh =
        screen_open(reopened, range.distance * 13 / 10, max_i32(range.detail, 96) * 9 / 8);
    fresh.pass_on = pass_on_if_held;
    fresh.context = self;
    screen_settle(&fresh, (karst_vec3){eye.x, 0, eye.z});
    compare_meshes(tally, &self->shown, &fresh);
    screen_close(&fresh);
    display_scene scene = {self->sim, .distance = range.distance};
    scene.tiles = karst_view_tiles(self->shown.view, 0, &scene.tile_count);
    tally->pictures += (uint64_t)display_compare(self->drawing, scene);
}

static void compare_maps(audit *tally, const bot *self, karst_world *reopened) {
    karst_chart *fresh = NULL;
    assert_ok(fresh = karst_chart_create(reopened, &error));
    for (int i = 0; i < BOT_CHART_LEVELS; i++, tally->map_tiles++) {
        const karst_chart_tile *held = NULL, *expected = NULL;
        assert_ok(held = karst_chart_need(self->chart, bot_chart_tile(self, i), &error));
        assert_ok(expected = karst_chart_need(fresh, bot_chart_tile(self, i), &error));
        for (int cell = 0; cell < CHUNK_AREA; cell++) {
            karst_chart_cell a = held->cells[cell / CHUNK_SIZE][cell % CHUNK_SIZE];
            karst_chart_cell b = expected->cells[cell / CHUNK_SIZE][cell % CHUNK_SIZE];
            assert_true(a.height == b.height && a.depth == b.depth && a.fluid == b.fluid &&
                        a.block == b.block);
        }
    }
    karst_chart_destroy(fresh);
}

static void compare_light(audit *tally, const bot *self) {
    karst_pos middle = self->busy_at;
    karst_box box = box_grown((karst_box){middle, middle}, LIGHT_REACH);
    box.min.y = max_i32(box.min.y, 0);
    karst_box lit_from = box_grown(box, KARST_LIGHT_MAX);
    if (max_i32(-lit_from.min.x, lit_from.max.x) >= KARST_WORLD_RADIUS ||
        max_i32(-lit_from.min.z, lit_from.max.z) >= KARST_WORLD_RADIUS)
        return;
    int32_t highest = 0;
    lit_from.max.y = lit_from.min.y;
    FOR_CELLS(pos, lit_from) {
        int32_t y = 0;
        assert_ok(karst_world_height(self->world, pos.x, pos.z, &y, &error));
        highest = max_i32(highest, y);
    }
    assert_light_is_exact(self->world, box, highest);
    tally->lit_cells += cells_in_box(box);
}

void audit_checkpoint(audit *tally, bot *self) {
    assert_ok(karst_sim_save(self->sim, &error));
    screen_settle(&self->shown, karst_player_eye(self->player));
    assert_in_range(karst_world_loaded_columns(self->world) - self->world->idle_count, 0,
                    PINNED_COLUMN_LIMIT);
    karst_world *reopened = open_world(self, self->path, true);
    karst_pos feet = bot_feet(self);
    compare_views(tally, self, reopened);
    tally->chunks +=
        diary_compare(&self->edits, reopened, box_grown((karst_box){feet, feet}, DIARY_REACH));
    compare_maps(tally, self, reopened);
    compare_light(tally, self);
    assert_ok(karst_world_close(reopened, &error));
    tally->checkpoints++;
}

static void compare_far_views(audit *tally, karst_world *world, karst_world *copy, karst_pos at,
                              int reach) {
    screen both[] = {screen_open(world, reach, KARST_DETAIL_MIN),
                     screen_open(copy, reach, KARST_DETAIL_MIN)};
    for (size_t i = 0; i < LENGTH(both); i++)
        screen_settle(&both[i], (karst_vec3){at.x, 0, at.z});
    compare_meshes(tally, &both[0], &both[1]);
    for (size_t i = 0; i < LENGTH(both); i++)
        screen_close(&both[i]);
}

static karst_world *open_mended_copy(const bot *self) {
    char path[FILENAME_MAX];
    (void)snprintf(path, sizeof path, "%s-copy", self->path);
    karst_audit found;
    assert_ok(karst_save_repair(NULL, self->path, path, &found, &error));
    assert_int_equal(found.damage_count, 0);
    karst_world *copy = open_world(self, path, false);
    assert_ok(karst_world_mend_far_view(copy, &error));
    return copy;
}

void audit_file(audit *tally, const bot *self, int reach) {
    assert_sound(self->path);
    karst_world *copy = open_mended_copy(self), *world = open_world(self, self->path, false);
    compare_far_views(tally, world, copy, self->haunts[0], reach);
    assert_ok(karst_world_close(copy, &error));
    for (size_t i = 0; karst_world_dimension_at(world, i); i++) {
        assert_ok(world_enter(world, i, &error));
        tally->chunks += diary_compare(&self->edits, world, EVERYWHERE);
    }
    assert_ok(karst_world_close(world, &error));
}
