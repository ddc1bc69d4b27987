/* Chooses a writer by the file's name, and runs it. */
#include "base/error.h"
#include "base/memory.h"
#include "base/text.h"
#include "formats/look.h"
#include "formats/writers.h"
#include "world/access.h"

#include <string.h>

/* How every SQLite file starts. */
static const char WORLD_SIGNATURE[] = "SQLite format 3";

typedef struct format {
    const char *ending;
    bool (*holds)(karst_box box, karst_error *error); /* may be NULL */
    bool (*write)(outlet *out);
} format;

static const format FORMATS[] = {
    {".schem", sponge_holds, write_sponge},
    {".vox", NULL, write_vox},
    {".glb", glb_holds, write_glb},
};

static const format *format_of(const char *path) {
    const char *ending = strrchr(path, '.');
    for (size_t i = 0; ending && i < LENGTH(FORMATS); i++)
        if (same_in_any_case(ending, FORMATS[i].ending))
            return &FORMATS[i];
    return NULL;
}

static bool write_clip(outlet *out, const format *chosen, const char *path) {
    uint64_t *counts = heap_zeroed(out->file.heap, KARST_BLOCK_LIMIT, sizeof *counts);
    if (!counts)
        return fail_memory(out->error);
    karst_clip_count(out->clip, counts);
    out->counts = counts;
    bool done = chosen->write(out) && writer_check(&out->file, out->error) &&
                file_replace(path, &out->file.bytes, out->error);
    karst_free(out->file.bytes.items);
    karst_free(counts);
    return done;
}

bool karst_world_export(karst_world *world, karst_box box, const char *path,
                        karst_appearance appearance, karst_error *error) {
    const format *chosen = format_of(path);
    if (!chosen)
        return karst_fail(error, KARST_ERROR_INVALID, "%.300s must end in .schem, .vox or .glb",
                          path);
    if (file_starts_with(path, WORLD_SIGNATURE))
        return karst_fail(error, KARST_ERROR_EXISTS, "%.300s is a world; choose another name",
                          path);
    if (!check_appearance(appearance, error) || (chosen->holds && !chosen->holds(box, error)))
        return false;
    karst_clip *clip = karst_clip_copy(world, box, error);
    outlet out = {.world = world,
                  .file.heap = world_heap(world),
                  .blocks = karst_world_blocks(world),
                  .box = box,
                  .clip = clip,
                  .appearance = appearance,
                  .error = error};
    bool done = clip && write_clip(&out, chosen, path);
    karst_clip_destroy(clip);
    return done;
}
