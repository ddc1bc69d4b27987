#include "render/arena.h"

#include "common/numbers.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* The shaders repeat the widths. */
enum {
    ROW_QUADS = GPU_TEXTURE_SIZE_LIMIT,
    ROW_PAGES = ROW_QUADS / ARENA_PAGE_QUADS,
    FIRST_ROWS = 64,
    KEPT_ROWS = 512, /* 16 MB, so that a usual view does not grow again after each teleport */
    SHRINK_BELOW_PART = 8,
    PATCH_X_SHIFT = 4,
    PATCH_Y_SHIFT = 16,
};

static bool resize_copies(arena *store, size_t rows, karst_error *error) {
    karst_quad *quads = render_resize(store->quads_copy, rows * ROW_QUADS * sizeof *quads, error);
    if (!quads)
        return false;
    store->quads_copy = quads;
    arena_owner *owners =
        render_resize(store->owners_copy, rows * ROW_PAGES * sizeof *owners, error);
    if (owners)
        store->owners_copy = owners;
    return owners != NULL;
}

static bool resize(arena *store, uint32_t rows, karst_error *error) {
    if (gpu_is_software(store->device) && !resize_copies(store, rows, error))
        return false;
    gpu_texture_def quads_def = {GPU_FORMAT_RG32UI, .width = ROW_QUADS, .height = (int)rows};
    gpu_texture_def owners_def = {GPU_FORMAT_RGBA32UI, .width = ROW_PAGES, .height = (int)rows};
    gpu_texture *quads = gpu_texture_create(store->device, &quads_def, error);
    gpu_texture *owners = quads ? gpu_texture_create(store->device, &owners_def, error) : NULL;
    if (!owners) {
        gpu_texture_destroy(quads);
        return false;
    }
    if (store->quads) {
        gpu_texture_copy(quads, store->quads);
        gpu_texture_copy(owners, store->owners);
    }
    gpu_texture_destroy(store->quads);
    gpu_texture_destroy(store->owners);
    store->quads = quads;
    store->owners = owners;
    return true;
}

static bool grow_to(arena *store, uint32_t rows, karst_error *error) {
    return resize(store, rows, error) && page_pool_grow(&store->pool, rows * ROW_PAGES, error);
}

static bool grow(arena *store, karst_error *error) {
    uint32_t rows = store->pool.total / ROW_PAGES;
    uint32_t limit = (uint32_t)gpu_texture_size_limit(store->device);
    if (rows == limit)
        return karst_fail(error, KARST_ERROR_MEMORY,
                          "the view has more than the %u faces that this graphics driver can hold: "
                          "try a shorter distance",
                          limit * ROW_QUADS);
    double wanted = clamp_f64(store->expected_quads / ROW_QUADS, rows * 1.5, rows * 5);
    return grow_to(store, (uint32_t)fmin(wanted, limit), error);
}

/* The pool shrinks first, so if the rest fails there is only room to spare. */
static void shrink_if_mostly_free(arena *store) {
    uint32_t rows = store->pool.total / ROW_PAGES;
    uint32_t needed = page_pool_end(&store->pool) / ROW_PAGES + 1;
    if (rows <= KEPT_ROWS || needed * SHRINK_BELOW_PART > rows)
        return;
    rows = 2 * needed > KEPT_ROWS ? 2 * needed : KEPT_ROWS;
    page_pool_shrink(&store->pool, rows * ROW_PAGES);
    resize(store, rows, NULL);
}

bool arena_init(arena *store, gpu *device, karst_error *error) {
    *store = (arena){.device = device};
    return tints_init(&store->biomes, device, error) && grow_to(store, FIRST_ROWS, error);
}

void arena_free(arena *store) {
    gpu_texture_destroy(store->quads);
    gpu_texture_destroy(store->owners);
    free(store->quads_copy);
    free(store->owners_copy);
    tints_free(&store->biomes);
    page_pool_free(&store->pool);
    free(store->staging.bytes);
}

/* Treats the texture as one long row. Its copy may be NULL. */
static void write_run(gpu_texture *texture, void *copy, uint32_t width, gpu_range run,
                      const void *texels, size_t texel_size) {
    const char *bytes = texels;
    if (copy && run.count)
        memcpy((char *)copy + run.first * texel_size, texels, run.count * texel_size);
    while (run.count) {
        uint32_t x = run.first % width;
        uint32_t across = run.count < width - x ? run.count : width - x;
        uint32_t rows = across == width ? run.count / width : 1;
        gpu_texture_write(texture,
                          (gpu_region){.x = (int)x,
                                       .y = (int)(run.first / width),
                                       .width = (int)across,
                                       .height = (int)rows},
                          bytes);
        bytes += across * rows * texel_size;
        run = (gpu_range){run.first + across * rows, run.count - across * rows};
    }
}

static void write_quads(arena *store, uint32_t first, uint32_t count, const void *quads) {
    write_run(store->quads, store->quads_copy, ROW_QUADS, (gpu_range){first, count}, quads,
              sizeof(karst_quad));
}

bool arena_write_wide(arena *store, const arena_place *place, gpu_range range,
                      const karst_wide_quad *quads, karst_error *error) {
    karst_quad *heads = scratch_reserve(&store->staging, range.count * sizeof *quads, error);
    if (!heads)
        return false;
    karst_quad *tails = heads + range.count;
    for (uint32_t i = 0; i < range.count; i++) {
        heads[i] = quads[i].quad;
        tails[i] = (karst_quad){quads[i].lamp[0] | (uint32_t)quads[i].lamp[1] << 16,
                                quads[i].lamp[2] | (uint32_t)quads[i].shape << 16};
    }
    write_quads(store, place->wide_first + range.first, range.count, heads);
    write_quads(store, place->wide_first + place->wide_count + range.first, range.count, tails);
    return true;
}

static bool write_owner(arena *store, const arena_place *place, karst_chunk_pos pos, int32_t level,
                        karst_error *error) {
    arena_owner *owners =
        scratch_reserve(&store->staging, place->pages.count * sizeof *owners, error);
    if (!owners)
        return false;
    for (uint32_t i = 0; i < place->pages.count; i++)
        owners[i] = (arena_owner){
            .chunk_xz = (uint16_t)pos.x | (uint32_t)pos.z << 16,
            .chunk_y_wide_count = (uint32_t)pos.y | place->wide_count << ARENA_CHUNK_Y_BITS,
            .wide_first = place->wide_first,
            .level_patch = (uint32_t)(level | place->patch.x << PATCH_X_SHIFT |
                                      place->patch.y << PATCH_Y_SHIFT),
        };
    write_run(store->owners, store->owners_copy, ROW_PAGES, place->pages, owners, sizeof *owners);
    return true;
}

static bool take_place(arena *store, uint32_t narrow, uint32_t wide, arena_place *place,
                       karst_error *error) {
    uint32_t pages = (narrow + 2 * wide + ARENA_PAGE_QUADS - 1) / ARENA_PAGE_QUADS;
    *place = (arena_place){.wide_count = wide};
    while (pages && !page_pool_take(&store->pool, pages, &place->pages))
        if (!grow(store, error))
            return false;
    place->narrow_first = place->pages.first * ARENA_PAGE_QUADS;
    place->wide_first = place->narrow_first + narrow;
    return true;
}

bool arena_add(arena *store, const karst_mesh *mesh, karst_chunk_pos pos, arena_place *place,
               karst_error *error) {
    uint32_t narrow = mesh->starts[KARST_GROUP_COUNT];
    uint32_t wide = mesh->wide_starts[KARST_GROUP_COUNT];
    if (!take_place(store, narrow, wide, place, error))
        return false;
    write_quads(store, place->narrow_first, narrow, mesh->quads);
    place->patch = tints_of_column(pos.x, pos.z);
    if (arena_write_wide(store, place, (gpu_range){0, wide}, mesh->wide_quads, error) &&
        write_owner(store, place, pos, 0, error))
        return true;
    arena_remove(store, place);
    return false;
}

uint32_t arena_far_size(const karst_far_mesh *mesh) {
    return mesh->starts[KARST_FAR_GROUP_COUNT] + mesh->patch_starts[KARST_FAR_GROUP_COUNT] +
           mesh->vertex_count;
}

bool arena_add_far(arena *store, const karst_far_mesh *mesh, const karst_far_quad *quads,
                   karst_tile_pos pos, arena_place *place, karst_error *error) {
    uint32_t count = arena_far_size(mesh);
    if (!take_place(store, count, 0, place, error))
        return false;
    write_quads(store, place->narrow_first, count, quads);
    place->wide_first = place->narrow_first + mesh->starts[KARST_FAR_SKIRTS];
    place->patch = tints_add(&store->biomes, pos, mesh);
    karst_chunk_pos corner = {pos.x * (1 << pos.level), 0, pos.z * (1 << pos.level)};
    if (write_owner(store, place, corner, pos.level, error))
        return true;
    arena_remove(store, place);
    return false;
}

bool arena_add_ground(arena *store, const karst_quad *texels, uint32_t count, uint32_t quad_count,
                      karst_chunk_pos pos, arena_place *place, karst_error *error) {
    if (!take_place(store, count, 0, place, error))
        return false;
    write_quads(store, place->narrow_first, count, texels);
    place->wide_first = place->narrow_first + quad_count;
    place->patch = tints_of_column(pos.x, pos.z);
    return write_owner(store, place, pos, 0, error);
}

void arena_remove(arena *store, const arena_place *place) {
    tints_remove(&store->biomes, place->patch);
    if (place->pages.count == 0)
        return;
    page_pool_give(&store->pool, place->pages);
    shrink_if_mostly_free(store);
}
