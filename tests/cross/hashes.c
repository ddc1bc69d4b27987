/* Prints hashes of the blocks, light and meshes of each terrain, after some edits. Every compiler,
 * processor and instruction set must print the same. */
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <xxhash.h>

#include "karst/karst.h"
#include "karst/starter.h"

enum { SEED = 2027, REACH = 48, TOP = 383 };

typedef struct hashes {
    uint64_t world, light, quads, ground, far;
} hashes;

#define HASH_ITEMS(hash, items, count) XXH64(items, sizeof *(items) * (count), hash)
#define HASH_WHOLE(hash, value) XXH64(&(value), sizeof(value), hash)

static void add_chunk(hashes *sums, karst_chunk_pos pos, const karst_mesh *mesh) {
    uint64_t place = HASH_WHOLE(0, pos), hash = HASH_WHOLE(place, mesh->starts);
    hash = HASH_ITEMS(hash, mesh->quads, mesh->starts[KARST_GROUP_COUNT]);
    hash = HASH_ITEMS(hash, mesh->wide_quads, mesh->wide_starts[KARST_GROUP_COUNT]);
    sums->quads += HASH_ITEMS(hash, mesh->pockets, mesh->pocket_count);
    const karst_ground_mesh *ground = &mesh->ground;
    hash = HASH_ITEMS(place, ground->vertices, ground->vertex_count);
    sums->ground += ground->quad_count ? HASH_ITEMS(hash, ground->quads, ground->quad_count) : 0;
}

static void add_tile(hashes *sums, karst_tile_pos pos, const karst_far_mesh *mesh) {
    uint64_t hash = HASH_WHOLE(HASH_WHOLE(0, pos), mesh->tint);
    hash = HASH_ITEMS(hash, mesh->quads, mesh->starts[KARST_FAR_GROUP_COUNT]);
    hash = HASH_ITEMS(hash, mesh->vertices, mesh->vertex_count);
    sums->far += HASH_ITEMS(hash, mesh->patches, mesh->patch_starts[KARST_FAR_GROUP_COUNT]);
}

/* These are sums, since meshes come in any order. */
static bool hash_meshes(karst_world *world, karst_vec3 eye, hashes *sums, karst_error *error) {
    karst_view *view = karst_view_create(world, (karst_view_range){2048, REACH}, error);
    bool ok = view && karst_view_finish(view, eye, error);
    for (karst_view_event event; ok && karst_view_poll(view, &event);)
        if (event.kind == KARST_EVENT_CHUNK && event.mesh)
            add_chunk(sums, event.pos, event.mesh);
        else if (event.kind == KARST_EVENT_TILE && event.far_mesh)
            add_tile(sums, event.tile, event.far_mesh);
    karst_view_destroy(view);
    return ok;
}

static bool hash_light(karst_world *world, karst_pos at, uint64_t *hash, karst_error *error) {
    static karst_light_field field;
    karst_chunk_pos pos = karst_chunk_at(at);
    for (pos.y = 0; pos.y <= karst_chunk_at(at).y + 1; pos.y++) {
        if (!karst_world_light_chunk(world, pos, &field, error))
            return false;
        for (int i = 0; i < 32 * 32 * 32; i++) {
            karst_light light = karst_light_field_at(&field, i % 32, i / 1024, i / 32 % 32);
            *hash = HASH_WHOLE(*hash, light);
        }
    }
    return true;
}

/* A pit under a roof, with water and lava running into it, and a walk through it. */
static const char *const SCRIPT[] = {
    "dig ~ ~ ~ 6.5",
    "fill ~-3 ~ ~-9 ~5 ~3 ~2 air",
    "raise ~9 ~ ~3 4.25 stone",
    "fill ~-8 ~6 ~-8 ~8 ~6 ~8 oak_slab",
    "setblock ~3 ~5 ~ glowstone",
    "setblock ~-4 ~1 ~ water",
    "setblock ~ ~1 ~4 lava",
    "look 33 0",
    "hold forward+jump 60",
};

static bool run_script(karst_sim *sim, karst_player *player, karst_error *error) {
    karst_commands *commands = karst_commands_create(sim, error);
    bool ok = commands;
    for (size_t i = 0; ok && i < sizeof SCRIPT / sizeof *SCRIPT; i++) {
        karst_answer answer;
        ok = karst_commands_run(commands, player, SCRIPT[i], strlen(SCRIPT[i]), &answer) ||
             karst_fail(error, KARST_ERROR_INVALID, "%s: %s", SCRIPT[i], answer.text);
    }
    karst_commands_destroy(commands);
    return ok;
}

static bool print_hashes(const char *terrain, karst_world *world, karst_vec3 feet,
                         karst_error *error) {
    karst_pos at = karst_pos_at(feet);
    karst_box box = {{at.x - REACH, 0, at.z - REACH}, {at.x + REACH, TOP, at.z + REACH}};
    hashes sums = {0};
    if (!karst_world_hash(world, box, &sums.world, error) ||
        !hash_light(world, at, &sums.light, error) || !hash_meshes(world, feet, &sums, error))
        return false;
    printf("%-10s world %016" PRIx64 " light %016" PRIx64 " quads %016" PRIx64 " smooth %016" PRIx64
           " far %016" PRIx64 " feet %a %a %a\n",
           terrain, sums.world, sums.light, sums.quads, sums.ground, sums.far, feet.x, feet.y,
           feet.z);
    return true;
}

static bool try_terrain(const karst_starter *starter, const char *terrain, karst_simd simd,
                        karst_error *error) {
    karst_world *world = karst_starter_create_world(
        starter, terrain, &(karst_world_def){.seed = SEED, .simd = simd}, error);
    karst_sim *sim = world ? karst_sim_create(world, &(karst_sim_def){0}, error) : NULL;
    karst_player *player = sim ? karst_sim_join(sim, "walker", error) : NULL;
    bool ok = player && run_script(sim, player, error) &&
              print_hashes(terrain, world, karst_player_get(player)->feet, error);
    karst_sim_close(sim, NULL);
    karst_world_close(world, NULL);
    return ok;
}

/* Its one argument, which may be left out, names an instruction set. */
int main(int argc, char **argv) {
    karst_simd simd = KARST_SIMD_BEST;
    while (argc > 1 && simd < KARST_SIMD_COUNT && strcmp(argv[1], karst_simd_name(simd)) != 0)
        simd++;
    karst_error error;
    karst_starter *starter = karst_starter_load(NULL, &error);
    bool ok = starter;
    for (size_t i = 0; ok && i < starter->terrain_count; i++)
        ok = try_terrain(starter, starter->terrains[i].name, simd, &error);
    if (!ok)
        fprintf(stderr, "%s\n", error.message);
    karst_starter_destroy(starter);
    return !ok;
}
