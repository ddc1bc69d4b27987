#include "calls.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

/* ---- Places, the same in every run ---- */

static int32_t pick(uint32_t turn, uint32_t salt, int32_t range) {
    uint64_t mixed = (turn * 8ULL + salt + 1) * 0x9e3779b97f4a7c15U;
    mixed = (mixed ^ mixed >> 29) * 0xbf58476d1ce4e5b9U;
    return (int32_t)((mixed >> 33) % (uint32_t)range);
}

static karst_pos within(const scene *at, uint32_t turn, int32_t side) {
    return (karst_pos){pick(turn, 0, side), at->ground - 20 + pick(turn, 1, 60),
                       pick(turn, 2, side)};
}

static karst_pos near(const scene *at, uint32_t turn) {
    return within(at, turn, 100);
}

static karst_vec3 point(const scene *at, uint32_t turn) {
    karst_pos cell = near(at, turn);
    return (karst_vec3){cell.x + 0.3, cell.y + 0.4, cell.z + 0.6};
}

static karst_vec3 aloft(const scene *at, uint32_t turn) {
    return (karst_vec3){point(at, turn).x, at->ground + 30.4, point(at, turn).z};
}

static karst_vec3 downwards(uint32_t turn) {
    return karst_look_direction(pick(turn, 3, 360), -5 - pick(turn, 4, 60));
}

static karst_pos beside(const scene *at) {
    return (karst_pos){10 - 2 * at->size.x, at->box.min.y + 3, 17};
}

static karst_box whole_clip(const scene *at) {
    return (karst_box){.max = {at->size.x - 1, at->size.y - 1, at->size.z - 1}};
}

static karst_pos in_clip(uint32_t turn) {
    return (karst_pos){pick(turn, 0, 100), pick(turn, 1, 100), pick(turn, 2, 100)};
}

/* ---- The calls ---- */

/* Defines a step from a condition, which may use `at`, `turn` and `error`. */
#define STEP(name, ...)                                                                            \
    static bool name(scene *at, uint32_t turn) {                                                   \
        karst_error *error = &at->error;                                                           \
        (void)turn, (void)error;                                                                   \
        return __VA_ARGS__;                                                                        \
    }

/* Where results go. */
static union {
    karst_block block;
    karst_light light;
    karst_light_field field;
    karst_mask mask;
    karst_pos pos;
    karst_box box;
    karst_target target;
    karst_ray_hit ray;
    karst_sweep_hit sweep;
    karst_answer answer;
    karst_advice advice;
    int32_t height;
    uint64_t numbers[KARST_BLOCK_LIMIT];
    float densities[KARST_SECTOR_SPAN * KARST_SECTOR_SPAN * KARST_SECTOR_SPAN];
} out;

static bool drop_clip(karst_clip *clip) {
    karst_clip_destroy(clip);
    return clip != NULL;
}

static bool drop_triangles(karst_triangles *triangles) {
    karst_triangles_destroy(triangles);
    return triangles != NULL;
}

static bool drop_volume(karst_volume *volume) {
    karst_volume_destroy(volume);
    return volume != NULL;
}

static bool drop_starter(karst_starter *starter) {
    karst_starter_destroy(starter);
    return starter != NULL;
}

static bool drop_world(karst_world *world) {
    return world && karst_world_close(world, NULL);
}

static bool ask_trifles(scene *at, uint32_t turn) {
    karst_player_look(at->player, turn, -30);
    return karst_blocks_def(karst_world_blocks(at->world), at->stone) &&
           karst_player_get(at->player) && karst_sim_time_of_day(at->sim) >= 0;
}

static bool aim(scene *at, uint32_t turn) {
    karst_player_look(at->player, turn, -30);
    karst_player_target(at->player, &out.target);
    return true;
}

static bool sense(scene *at, uint32_t turn) {
    karst_sim_solid_at(at->sim, point(at, turn));
    karst_sim_fluid_at(at->sim, point(at, turn));
    return true;
}

static bool cast(scene *at, uint32_t turn) {
    karst_ray ray = {.from = aloft(at, turn), .direction = downwards(turn), .length = 64};
    return karst_world_cast_ray(at->world, &ray, &out.ray, &at->error);
}

static bool cast_far(scene *at, uint32_t turn) {
    karst_ray ray = {{0.5, 400.5, turn}, {1, 0.01, 0.02}, .length = 300.0 * at->growth};
    return karst_world_cast_ray(at->world, &ray, &out.ray, &at->error);
}

static bool sweep(scene *at, uint32_t turn) {
    karst_vec3 way = downwards(turn);
    karst_sweep body = {
        aloft(at, turn), {0.6, 1.8, 0.6}, {way.x * 8, -40, way.z * 8}, .slides = true};
    return karst_world_sweep(at->world, &body, &out.sweep, &at->error);
}

static bool set_many(void *context, karst_error *error) {
    scene *at = context;
    for (uint32_t turn = 0; turn < 1000U * (uint32_t)at->growth; turn++)
        if (!karst_sim_set_block(at->sim, near(at, turn), at->glass, NULL, error))
            return false;
    return true;
}

static bool sculpt(scene *at, karst_stroke_kind kind) {
    karst_stroke stroke = {kind, at->stone, {50, at->ground, 50}, .radius = 8 * cbrt(at->growth)};
    return karst_sim_sculpt(at->sim, &stroke, NULL, &at->error);
}

static bool walk(scene *at, uint32_t turn) {
    karst_player_set_keys(at->player, KARST_KEY_FORWARD | KARST_KEY_JUMP);
    karst_player_look(at->player, turn, 0);
    return karst_sim_tick(at->sim, 1, &at->error);
}

static const char *file_named(const scene *at, const char *ending) {
    static char path[sizeof at->build_path + 8];
    (void)snprintf(path, sizeof path, "%s.%s", at->build_path, ending);
    return path;
}

static bool export_as(scene *at, const char *ending) {
    return karst_world_export(at->world, at->box, file_named(at, ending), at->starter->appearance,
                              &at->error);
}

static bool import_as(scene *at, const char *ending) {
    karst_import import;
    if (!karst_import_read(&import, file_named(at, ending), karst_world_blocks(at->world), NULL,
                           &at->error))
        return false;
    karst_import_free(&import);
    return true;
}

static bool remove_files(scene *at, uint32_t turn) {
    (void)turn;
    return !remove(file_named(at, "schem")) || !remove(file_named(at, "vox")) ||
           !remove(file_named(at, "glb"));
}

static bool mesh_chunk(scene *at, uint32_t turn) {
    karst_chunk_pos pos = karst_chunk_at(in_clip(turn));
    karst_volume_light(at->volume, at->mesher, pos, &out.field);
    karst_mesh *mesh = karst_volume_mesh(at->volume, at->mesher, pos, &out.field, &at->error);
    if (mesh)
        karst_volume_find_pockets(at->volume, at->mesher, pos, mesh);
    karst_free(mesh);
    return mesh != NULL;
}

static bool make_noise(scene *at, uint32_t turn) {
    karst_noise_grid(at->noise, near(at, turn), out.densities);
    return true;
}

static bool make_slope(scene *at, uint32_t turn) {
    (void)at, (void)turn;
    for (size_t i = 0; i < sizeof out.densities / sizeof(float); i++)
        out.densities[i] = (float)i / 1000 - 16 + 3 * sinf((float)(i % KARST_SECTOR_SPAN) / 5);
    return true;
}

static bool fill_view(scene *at, uint32_t turn) {
    karst_view_range range = {1024 * at->growth, 64};
    karst_view *view = karst_view_create(at->world, range, &at->error);
    bool ok = view && karst_view_finish(view, aloft(at, turn), &at->error);
    karst_view_destroy(view);
    return ok;
}

static bool chart_tile(scene *at, uint32_t turn) {
    karst_chart *chart = karst_chart_create(at->world, &at->error);
    karst_tile_pos pos = {(int32_t)turn % 8, pick(turn, 0, 3), pick(turn, 1, 3)};
    bool ok = chart && karst_chart_need(chart, pos, &at->error);
    karst_chart_destroy(chart);
    return ok;
}

static bool verify(scene *at, uint32_t turn) {
    (void)turn;
    karst_audit audit;
    bool ok = karst_save_verify(NULL, at->path, &audit, &at->error);
    karst_free(audit.damage);
    return ok;
}

static bool rescue(scene *at, uint32_t turn) {
    (void)turn;
    karst_audit audit;
    bool ok = karst_world_rescue(at->world, at->copy_path, &audit, &at->error);
    karst_free(audit.damage);
    return ok && karst_save_delete(NULL, at->copy_path, &at->error);
}

static bool name_place(scene *at, uint32_t turn) {
    char name[16];
    (void)snprintf(name, sizeof name, "%u", turn);
    return karst_sim_set_waypoint(at->sim, name, aloft(at, turn), 0, 0, &at->error) &&
           karst_sim_set_data(at->sim, name, &out, 100, &at->error);
}

/* clang-format off */
STEP(load_starter, drop_starter(karst_starter_load(NULL, error)))
STEP(create_world, drop_world(karst_starter_create_world(at->starter, at->terrain, &(karst_world_def){.threads = at->def.threads}, error)))
STEP(open_world, drop_world(karst_starter_open_world(at->starter, &(karst_world_def){.path = at->path, .threads = at->def.threads, .read_only = true}, error)))
STEP(parse, karst_blocks_parse(karst_world_blocks(at->world), "oak_stairs[facing=east,half=top]", &out.block, error))
STEP(peek, karst_world_peek(at->world, near(at, turn), &out.block))
STEP(get_block, karst_world_get_block(at->world, near(at, turn), &out.block, error))
STEP(get_light, karst_world_get_light(at->world, near(at, turn), &out.light, error))
STEP(light_at, karst_sim_light_at(at->sim, (karst_vec3){50, point(at, turn).y, 50}, &out.light))
STEP(light_chunk, karst_world_light_chunk(at->world, karst_chunk_at(near(at, turn)), &out.field, error))
STEP(height, karst_world_height(at->world, near(at, turn).x, near(at, turn).z, &out.height, error))
STEP(mask, karst_world_mask(at->world, karst_chunk_at(near(at, turn)), KARST_CELLS_SOLID, &out.mask, error))
STEP(locate, karst_world_locate(at->world, "desert", within(at, turn, 100000), &out.pos, error))
STEP(read_box, karst_world_read(at->world, at->box, at->cells, error))
STEP(count, karst_world_count(at->world, at->box, out.numbers, error))
STEP(hash, karst_world_hash(at->world, at->box, out.numbers, error))
STEP(undo, karst_sim_undo(at->sim, NULL, error) || error->code == KARST_ERROR_NOT_FOUND)
STEP(set_near, karst_sim_set_block(at->sim, near(at, turn), at->glass, NULL, error))
STEP(set_far, karst_sim_set_block(at->sim, within(at, turn, 800), at->glass, NULL, error))
STEP(transact, karst_sim_transact(at->sim, set_many, at, error))
STEP(fill, karst_sim_fill(at->sim, at->box, at->stone, NULL, error))
STEP(save, karst_world_save(at->world, error))
STEP(fill_and_save, fill(at, turn) && save(at, turn))
STEP(build, karst_sim_build(at->sim, at->box, at->fence, NULL, error))
STEP(ball, karst_sim_shape(at->sim, (karst_shape){KARST_SOLID_BALL, .box = at->box}, (karst_block_choice){at->glass, 0}, NULL, error))
STEP(line, karst_sim_line(at->sim, at->box.min, (karst_pos){200 * at->growth, at->ground, 50 * at->growth}, 3, (karst_block_choice){at->glass, 0}, NULL, error))
STEP(replace, karst_sim_replace(at->sim, at->box, (karst_block_choice){at->stone, 0}, (karst_block_choice){at->glass, 0}, NULL, error))
STEP(paste, karst_sim_paste(at->sim, at->clip, beside(at), KARST_PASTE_ALL, NULL, error))
STEP(write_box, karst_sim_write(at->sim, (karst_box){beside(at), {beside(at).x + at->size.x - 1, beside(at).y + 99, beside(at).z + at->size.z - 1}}, at->cells, KARST_PASTE_ALL, NULL, error))
STEP(move, karst_sim_move(at->sim, at->box, (karst_turn){0}, beside(at), KARST_PASTE_ALL, NULL, error))
STEP(stack, karst_sim_stack(at->sim, at->box, KARST_FACE_EAST, 1, KARST_PASTE_ALL, NULL, error))
STEP(dig, sculpt(at, KARST_STROKE_DIG))
STEP(even_out, sculpt(at, KARST_STROKE_SMOOTH))
STEP(copy, drop_clip(karst_clip_copy(at->world, at->box, error)))
STEP(turn_clip, drop_clip(karst_clip_turned(at->clip, (karst_turn){.quarters = 1}, error)))
STEP(read_clip, karst_clip_read(at->clip, whole_clip(at), at->cells, error))
STEP(write_clip, karst_clip_write(at->clip, whole_clip(at), at->cells, error))
STEP(set_in_clip, karst_clip_set(at->clip, in_clip(turn), karst_clip_get(at->clip, in_clip(turn + 1)), error))
STEP(count_clip, (karst_clip_count(at->clip, out.numbers), karst_clip_bounds(at->clip, &out.box)))
STEP(make_volume, drop_volume(karst_volume_create(karst_world_blocks(at->world), at->cells, at->size, error)))
STEP(triangles, drop_triangles(karst_cells_triangles(karst_world_blocks(at->world), at->cells, at->size, error)))
STEP(mesh_sector, karst_smoother_mesh(at->smoother, (karst_sector){out.densities, false}).vertex_count > 0)
STEP(export_schem, export_as(at, "schem"))
STEP(export_vox, export_as(at, "vox"))
STEP(export_glb, export_as(at, "glb"))
STEP(import_schem, import_as(at, "schem"))
STEP(import_vox, import_as(at, "vox"))
STEP(respawn, karst_player_return_to_spawn(at->player, error) && karst_player_sense(at->player, error))
STEP(travel, karst_sim_travel(at->sim, "flat", error) && karst_sim_travel(at->sim, "overworld", error))
STEP(run_line, karst_commands_run(at->commands, at->player, "where", 5, &out.answer))
STEP(advise, karst_commands_advise(at->commands, at->player, "fill 0 0 0 9 9 9 sta", 20, 20, &out.advice, error))
/* clang-format on */

const call CALLS[] = {
    {"accessors", ask_trifles, .count = 10000},
    {"starter_load", load_starter, .count = 2},
    {"world_create, close", create_world, .count = 2},
    {"world_open, close", open_world, .count = 2},
    {"blocks_parse", parse, .count = 1000},
    {"world_peek", peek, 10000, .before = count},
    {"world_get_block", get_block, .count = 10000},
    {"world_height", height, .count = 10000},
    {"world_get_light", get_light, .count = 200},
    {"sim_light_at", light_at, 200, .before = count},
    {"sim_solid_at, fluid_at", sense, .count = 10000},
    {"world_light_chunk", light_chunk, .count = 100},
    {"world_mask", mask, .count = 100},
    {"world_cast_ray, 64 blocks", cast, .count = 1000},
    {"world_cast_ray, 300 blocks of sky", cast_far, .count = 1},
    {"world_sweep, 40 blocks", sweep, .count = 100},
    {"world_locate", locate, .count = 2},
    {"world_read", read_box, .count = 1},
    {"world_count", count, .count = 1},
    {"world_hash", hash, .count = 1},
    {"sim_set_block, within 100", set_near, 1000, .after = undo},
    {"save_verify", verify, .count = 2},
    {"world_rescue", rescue, .count = 2},
    {"sim_set_block, within 800", set_far, 200, .after = undo},
    {"sim_transact, 1,000 cells", transact, 1, .after = undo},
    {"sim_fill", fill, 1, .after = undo},
    {"sim_fill, world_save", fill_and_save, 1, .after = undo},
    {"sim_undo", undo, 1, .before = fill_and_save},
    {"sim_build, fences", build, 1, .after = undo},
    {"sim_shape", ball, 1, .after = undo},
    {"sim_line", line, 1, .after = undo},
    {"sim_replace", replace, 1, .after = undo},
    {"sim_paste", paste, 1, .after = undo},
    {"sim_write", write_box, 1, undo, read_box},
    {"sim_move", move, 1, .after = undo},
    {"sim_stack", stack, 1, .after = undo},
    {"sim_sculpt, dig", dig, 1, .after = undo},
    {"sim_sculpt, smooth", even_out, 1, .after = undo},
    {"clip_copy", copy, .count = 1},
    {"clip_turned", turn_clip, .count = 1},
    {"clip_read", read_clip, .count = 1},
    {"clip_write", write_clip, 1, .before = read_box},
    {"clip_get, clip_set", set_in_clip, .count = 10000},
    {"clip_count, clip_bounds", count_clip, .count = 1},
    {"volume_create", make_volume, 1, .before = read_box},
    {"volume_light, mesh, find_pockets", mesh_chunk, .count = 20},
    {"cells_triangles", triangles, 1, .before = read_box},
    {"noise_grid", make_noise, .count = 100},
    {"smoother_mesh", mesh_sector, 20, .before = make_slope},
    {"world_export, .schem", export_schem, 1, .after = remove_files},
    {"world_export, .vox", export_vox, 1, .after = remove_files},
    {"world_export, .glb", export_glb, 1, .after = remove_files},
    {"import_read, .schem", import_schem, 1, remove_files, export_schem},
    {"import_read, .vox", import_vox, 1, remove_files, export_vox},
    {"view_finish", fill_view, .count = 1},
    {"chart_need", chart_tile, .count = 8},
    {"player_return_to_spawn", respawn, .count = 5},
    {"player_target", aim, 1000, .before = respawn},
    {"sim_tick, walking", walk, 200, .before = respawn},
    {"sim_travel, there and back", travel, .count = 2},
    {"sim_set_waypoint, set_data", name_place, .count = 100},
    {"commands_run", run_line, .count = 1000},
    {"commands_advise", advise, .count = 10},
    {0},
};
