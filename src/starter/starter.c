#include "starter/contents.h"

#include "base/compression.h"
#include "base/error.h"
#include "base/memory.h"
#include "base/text.h"

extern const char starter_file[];
extern const size_t starter_file_size;

typedef struct loaded_starter {
    karst_starter shown;
    uint8_t *bytes;
    starter_contents contents;
    uint8_t *pictures;
    LIST(recipe_room *) rooms;
    LIST(karst_recipe) terrains;
    const karst_allocator *heap;
} loaded_starter;

/* The file is part of the program, so only memory can fail. */
static bool read_contents(loaded_starter *made, karst_error *error) {
    size_t size = (size_t)ZSTD_getFrameContentSize(starter_file, starter_file_size);
    made->bytes = heap_allocate(made->heap, size);
    ZSTD_DCtx *unpacker = zstd_unpacker_create(made->heap);
    bool unpacked =
        made->bytes && unpacker &&
        ZSTD_decompressDCtx(unpacker, made->bytes, size, starter_file, starter_file_size) == size;
    ZSTD_freeDCtx(unpacker);
    if (!unpacked)
        return fail_memory(error);
    stream bytes = {
        .heap = made->heap, .reading = true, .unread = made->bytes, .end = made->bytes + size};
    contents_pass(&bytes, &made->contents);
    return !bytes.failed || fail_memory(error);
}

static bool read_terrains(loaded_starter *made, karst_error *error) {
    size_t count = made->contents.recipes.count;
    if (!LIST_RESERVE(made->heap, made->rooms, count) ||
        !LIST_RESERVE(made->heap, made->terrains, count))
        return fail_memory(error);
    for (size_t i = 0; i < count; i++) {
        stored_recipe stored = made->contents.recipes.items[i];
        recipe_room *room = recipe_decode(made->heap, stored.bytes, stored.size, error);
        if (!room)
            return false;
        made->rooms.items[made->rooms.count++] = room;
        made->terrains.items[made->terrains.count++] = room->recipe;
    }
    return true;
}

static void paint(const karst_look *look, uint8_t *picture) {
    for (size_t i = 0; i < PICTURE_BYTES / 4; i++) {
        size_t x = i % KARST_STARTER_PICTURE_SIZE, y = i / KARST_STARTER_PICTURE_SIZE;
        for (int turn = 0; turn < look->turns; turn++) {
            size_t was_x = x;
            x = y;
            y = KARST_STARTER_PICTURE_SIZE - 1 - was_x;
        }
        uint8_t *texel = memcpy(&picture[i * 4], &look->texels[(y * look->size + x) * 4], 4);
        for (int channel = 0; look->tinted && channel < 3; channel++)
            texel[channel] = (uint8_t)((texel[channel] * look->tint[channel] + 127) / UINT8_MAX);
    }
}

static bool paint_pictures(loaded_starter *made, karst_error *error) {
    made->pictures = heap_allocate(made->heap, made->contents.looks.count * PICTURE_BYTES);
    if (!made->pictures)
        return fail_memory(error);
    for (size_t i = 0; i < made->contents.looks.count; i++)
        paint(&made->contents.looks.items[i], made->pictures + i * PICTURE_BYTES);
    return true;
}

karst_starter *karst_starter_load(const karst_allocator *allocator, karst_error *error) {
    loaded_starter *made = heap_zeroed(allocator, 1, sizeof *made);
    if (made)
        made->heap = allocator;
    if (!made) {
        fail_memory(error);
        return NULL;
    }
    if (!read_contents(made, error) || !read_terrains(made, error) ||
        !paint_pictures(made, error)) {
        karst_starter_destroy(&made->shown);
        return NULL;
    }
    const starter_contents *all = &made->contents;
    made->shown = (karst_starter){.blocks = all->blocks.items,
                                  .titles = all->titles.items,
                                  .block_count = all->blocks.count,
                                  .appearance = {all->looks.items, all->looks.count},
                                  .pictures = made->pictures,
                                  .terrains = made->terrains.items,
                                  .terrain_count = made->terrains.count};
    return &made->shown;
}

void karst_starter_destroy(karst_starter *starter) {
    loaded_starter *made = (loaded_starter *)starter;
    if (!made)
        return;
    for (size_t i = 0; i < made->rooms.count; i++)
        karst_free(made->rooms.items[i]);
    karst_free((void *)made->rooms.items);
    karst_free(made->terrains.items);
    karst_free(made->pictures);
    contents_free(&made->contents);
    karst_free(made->bytes);
    karst_free(made);
}

const karst_recipe *karst_starter_terrain(const karst_starter *starter, const char *name,
                                          karst_error *error) {
    for (size_t i = 0; i < starter->terrain_count; i++)
        if (same_in_any_case(starter->terrains[i].name, name ? name : "default"))
            return &starter->terrains[i];
    karst_fail(error, KARST_ERROR_NOT_FOUND, "there is no terrain called \"%.80s\"", name);
    for (size_t i = 0; error && i < starter->terrain_count; i++)
        karst_fail(error, error->code, "%s%s%s", error->message, i == 0 ? "; choose from " : ", ",
                   starter->terrains[i].name);
    return NULL;
}
