/* Opening, keeping and closing a world. */
#include "base/memory.h"
#include "base/simd.h"
#include "common/hash.h"
#include "world/sites.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static void destroy(karst_world *world) {
    job_queue_destroy(world->jobs);
    sites_clear(world);
    saver_destroy(&world->saving);
    workspace_pool_destroy(&world->workspaces);
    for (size_t i = 0; i < LENGTH(world->realms); i++)
        realm_clear(&world->realms[i]);
    store_close(world->file);
    karst_blocks_destroy(world->blocks);
    column_release(world->blank);
    karst_free(world->lit);
    karst_free(world);
}

/* Two at least, so that loading goes on while a save waits for the disk. */
static int worker_count(int asked) {
    if (asked == 0)
        return clamp_i32(cpu_count() - 1, 2, 16);
    return max_i32(asked, 0);
}

/* The rest is for the clipboard, the history, the view and other programs. */
static uint32_t usual_edit_megabytes(void) {
    enum { MOST = 2048 };
    size_t share = machine_megabytes() / 3;
    return share < MOST ? (uint32_t)share : MOST;
}

static bool start(karst_world *world, const karst_world_def *def, karst_error *error) {
    if (def->threads < KARST_THREADS_NONE || def->threads > KARST_THREAD_LIMIT)
        return karst_fail(error, KARST_ERROR_INVALID, "cannot use %d threads; the most is %d",
                          def->threads, KARST_THREAD_LIMIT);
    world->workspaces.heap = world->heap;
    world->workspaces.simd = def->simd;
    return simd_choose(&world->workspaces.simd, error) &&
           ((world->blank = column_create(world->heap)) || fail_memory(error)) &&
           (world->blocks =
                karst_blocks_create(world->heap, def->blocks, def->block_count, error)) &&
           (world->jobs = job_queue_create(world->heap, worker_count(def->threads), def->wake,
                                           def->context, error));
}

/* The file comes last, so that a bad recipe leaves none behind. */
static bool create_file(karst_world *world, const karst_world_def *def, karst_error *error) {
    if (!def->recipe)
        return karst_fail(error, KARST_ERROR_INVALID, "a new world needs a recipe");
    store_origin origin = {.name = FIRST_DIMENSION, .seed = def->seed};
    uint8_t *recipe = recipe_encode(world->heap, def->recipe, &origin.recipe_size, error);
    origin.recipe = recipe;
    bool ok = recipe && realm_compile(world, 0, &origin, error) &&
              (world->file = store_create(world->heap, def->path, &origin, def->packs, error));
    karst_free(recipe);
    return ok;
}

static bool open_file(karst_world *world, const karst_world_def *def, karst_error *error) {
    if (!def->path)
        return karst_fail(error, KARST_ERROR_INVALID, "a world to open needs a path");
    world->read_only = def->read_only;
    world->file = store_open(world->heap, def->path, def->read_only, error);
    return world->file && realm_load(world, store_get_dimension(world->file), error) &&
           (def->read_only || store_add_packs(world->file, def->packs, error));
}

typedef bool file_source(karst_world *world, const karst_world_def *def, karst_error *error);

static karst_world *assemble(const karst_world_def *def, file_source *get_file,
                             karst_error *error) {
    karst_world *world = heap_zeroed(def->allocator, 1, sizeof *world);
    if (!world) {
        fail_memory(error);
        return NULL;
    }
    world->heap = def->allocator;
    world->log = def->log;
    world->edit_megabytes = def->edit_megabytes ? def->edit_megabytes : usual_edit_megabytes();
    workspace_pool_init(&world->workspaces);
    saver_init(&world->saving);
    for (size_t i = 0; i < LENGTH(world->realms); i++)
        history_init(&world->realms[i].past);
    chain_init(&world->idle_sites);
    world->idle_limit = KARST_IDLE_COLUMNS;
    chain_init(&world->listeners);
    if (!start(world, def, error) || !get_file(world, def, error)) {
        destroy(world);
        return NULL;
    }
    realm_take_up(world);
    world->find_terrain = def->find_terrain;
    world->context = def->context;
    world->saving.log = &world->log;
    world->saving.jobs = world->jobs;
    world->saving.file = world->file;
    world->saving.blocks = world->blocks;
    world->saving.workspaces = &world->workspaces;
    log_write(&world->log, KARST_LOG_INFO, "opened %s with %d workers and %s kernels",
              def->path ? def->path : "a world in memory", worker_count(def->threads),
              karst_simd_name(world->workspaces.simd));
    return world;
}

karst_world *karst_world_create(const karst_world_def *def, karst_error *error) {
    return assemble(def, create_file, error);
}

karst_world *karst_world_open(const karst_world_def *def, karst_error *error) {
    return assemble(def, open_file, error);
}

bool karst_world_close(karst_world *world, karst_error *error) {
    if (!world)
        return true;
    bool saved = karst_world_save(world, error);
    destroy(world);
    return saved;
}

uint64_t karst_seed_from_text(const char *text) {
    const char *digits = text + (*text == '-' || *text == '+');
    if (*digits && !digits[strspn(digits, "0123456789")]) {
        errno = 0;
        uint64_t seed = *text == '-' ? (uint64_t)strtoll(text, NULL, 10) : strtoull(text, NULL, 10);
        if (errno == 0)
            return seed;
    }
    return hash_text(text);
}

bool karst_world_describe(karst_world *world, karst_world_info *info, karst_error *error) {
    bool saved = karst_world_save(world, error);
    *info = (karst_world_info){.seed = store_get_origin(world->file, 0)->seed,
                               .terrain = terrain_name(world->here->land),
                               .format = STORE_FORMAT,
                               .edited_chunks = store_count_chunks(world->file)};
    return saved;
}

const karst_blocks *karst_world_blocks(const karst_world *world) {
    return world->blocks;
}

size_t karst_world_loaded_columns(const karst_world *world) {
    return world->sites.count;
}

bool karst_world_save(karst_world *world, karst_error *error) {
    return saver_flush(&world->saving, error);
}

karst_backlog karst_world_backlog(karst_world *world) {
    return saver_backlog(&world->saving);
}

void karst_world_set_paced(karst_world *world, bool paced) {
    world->unpaced = !paced;
}

bool karst_world_check_saving(karst_world *world, karst_error *error) {
    return saver_check(&world->saving, error);
}

bool karst_world_rescue(karst_world *world, const char *path, karst_audit *audit,
                        karst_error *error) {
    *audit = (karst_audit){0};
    return saver_rescue(&world->saving, path, audit, error);
}

static void announce_reshaping(karst_world *world) {
    map tiles = saver_take_reshaped(&world->saving);
    karst_tile_pos pos;
    for (size_t cursor = 0; tile_set_next(&tiles, &cursor, &pos);)
        world_announce_relief(world, pos);
    map_clear(&tiles);
}

static bool report_once(karst_error *news, karst_error *error) {
    bool ok = news->code == KARST_OK || fail_with(error, news);
    news->code = KARST_OK;
    return ok;
}

bool world_catch_up(karst_world *world, karst_error *error) {
    world->update_count++;
    job_queue_collect(world->jobs);
    sites_trim(world);
    announce_reshaping(world);
    return saver_update(&world->saving, error) && report_once(&world->unreported, error);
}

bool karst_world_update(karst_world *world, karst_error *error) {
    return world_catch_up(world, error) && report_once(&world->blemish, error) &&
           store_check_warning(world->file, error);
}

bool world_note_relief(karst_world *world, const karst_error *fault) {
    if (fault->code != KARST_OK)
        log_write(&world->log, KARST_LOG_ERROR, "far view: %s", fault->message);
    if (fault->code == KARST_ERROR_CORRUPT && world->blemish.code != KARST_ERROR_CORRUPT)
        karst_fail(&world->blemish, KARST_ERROR_FAR_VIEW, "%s", fault->message);
    return fault->code == KARST_OK || fault->code == KARST_ERROR_CORRUPT;
}

bool karst_world_work(karst_world *world) {
    return job_queue_work(world->jobs);
}

bool world_is_smooth(const karst_world *world) {
    return terrain_is_smooth(world->here->land);
}

const karst_allocator *world_heap(const karst_world *world) {
    return world->heap;
}

uint32_t karst_world_edit_megabytes(const karst_world *world) {
    return world->edit_megabytes;
}

karst_simd world_simd(const karst_world *world) {
    return world->workspaces.simd;
}

bool world_is_read_only(const karst_world *world) {
    return world->read_only;
}

bool world_has_sim(const karst_world *world) {
    return world->has_sim;
}

void world_set_has_sim(karst_world *world, bool has_sim) {
    world->has_sim = has_sim;
}

bool world_read_records(karst_world *world, const char *prefix, store_record_reader *reader,
                        void *context, karst_error *error) {
    return karst_world_save(world, error) &&
           store_read_records(world->file, prefix, reader, context, error);
}
