/* `karst bench mesh`: meshes a volume from a file, without shading and with it. */
#include "app/bench.h"
#include "app/npy.h"
#include "common/failure.h"
#include "common/numbers.h"
#include "karst/volume.h"
#include "platform/process.h"

#include <stdio.h>
#include <stdlib.h>

enum { RUNS = 5, KINDS = UINT8_MAX };

typedef struct tally {
    double ms, quads, area, bytes;
} tally;

typedef struct trial {
    karst_blocks *blocks;
    karst_volume *volume;
    karst_mesher *mesher;
    karst_light_field *light;
    double (*seconds)[RUNS]; /* for each chunk */
} trial;

/* Each value of a cell is an opaque cube with a material of its own. */
static karst_blocks *create_blocks(karst_error *error) {
    char names[KINDS][24];
    karst_block_def defs[KINDS] = {0};
    for (int i = 0; i < KINDS; i++) {
        (void)snprintf(names[i], sizeof *names, "block_%d", i + 1);
        defs[i].name = names[i];
        for (int face = 0; face < KARST_FACE_COUNT; face++)
            defs[i].materials[face] = (uint16_t)(i + 1);
    }
    return karst_blocks_create(NULL, defs, KINDS, error);
}

static karst_volume *load_volume(const char *path, const karst_blocks *blocks, karst_error *error) {
    int32_t shape[3];
    uint8_t *bytes = npy_read(path, NPY_UINT8, 3, shape, error);
    if (!bytes)
        return NULL;
    size_t count = (size_t)shape[0] * (size_t)shape[1] * (size_t)shape[2];
    karst_block *cells = malloc(count * sizeof *cells);
    karst_volume *volume = NULL;
    if (cells) {
        for (size_t i = 0; i < count; i++)
            cells[i] = bytes[i];
        volume =
            karst_volume_create(blocks, cells, (karst_pos){shape[2], shape[0], shape[1]}, error);
    } else {
        fail_memory(error);
    }
    free(cells);
    free(bytes);
    return volume;
}

static int32_t chunk_count(const karst_volume *volume) {
    karst_chunk_pos chunks = karst_volume_chunks(volume);
    return chunks.x * chunks.y * chunks.z;
}

static karst_chunk_pos nth_chunk(const karst_volume *volume, int32_t n) {
    karst_chunk_pos chunks = karst_volume_chunks(volume);
    return (karst_chunk_pos){n % chunks.x, n / chunks.x / chunks.z, n / chunks.x % chunks.z};
}

static bool prepare(trial *made, const options *given, karst_error *error) {
    if (!(made->blocks = create_blocks(error)) ||
        !(made->volume = load_volume(given->operands[0], made->blocks, error)) ||
        !(made->mesher = karst_mesher_create(NULL, given->simd, error)))
        return false;
    made->light = malloc(sizeof *made->light);
    made->seconds = calloc((size_t)chunk_count(made->volume), sizeof *made->seconds);
    return (made->light && made->seconds) || fail_memory(error);
}

/* With no lamps and no shapes there are no wide quads. */
static void count_quads(const karst_mesh *mesh, tally *sum) {
    uint32_t count = mesh->starts[KARST_GROUP_COUNT];
    sum->quads += count;
    sum->bytes += (double)(count * sizeof *mesh->quads);
    for (uint32_t i = 0; i < count; i++)
        sum->area += ((mesh->quads[i].low >> 15 & 31) + 1) * ((mesh->quads[i].high & 31) + 1);
}

/* Meshing the chunk the other way first brings it into the cache. Meshing it the same way would
 * also teach the processor its branches. */
static karst_mesh *time_chunk(const trial *run, karst_chunk_pos pos, bool shaded, double *seconds,
                              karst_error *error) {
    karst_volume_light(run->volume, run->mesher, pos, run->light);
    karst_free(karst_volume_mesh(run->volume, run->mesher, pos, shaded ? NULL : run->light, NULL));
    double start = process_clock();
    karst_mesh *mesh =
        karst_volume_mesh(run->volume, run->mesher, pos, shaded ? run->light : NULL, error);
    *seconds = process_clock() - start;
    return mesh;
}

static bool measure(const trial *run, bool shaded, tally *sum, karst_error *error) {
    int32_t count = chunk_count(run->volume);
    for (int round = 0; round < RUNS; round++) {
        for (int32_t n = 0; n < count; n++) {
            karst_mesh *mesh =
                time_chunk(run, nth_chunk(run->volume, n), shaded, &run->seconds[n][round], error);
            if (!mesh)
                return false;
            if (round == 0)
                count_quads(mesh, sum);
            karst_free(mesh);
        }
    }
    for (int32_t n = 0; n < count; n++)
        sum->ms += bench_median(run->seconds[n], RUNS) * 1000;
    return true;
}

static bool report(const options *given, tally plain, tally shaded, karst_error *error) {
    const bench_figure figures[] = {
        {"plain", "ms", plain.ms},       {"plain", "quads", plain.quads},
        {"plain", "area", plain.area},   {"plain", "bytes", plain.bytes},
        {"shaded", "ms", shaded.ms},     {"shaded", "quads", shaded.quads},
        {"shaded", "area", shaded.area}, {"shaded", "bytes", shaded.bytes},
    };
    return bench_report(given, figures, LENGTH(figures), error);
}

bool bench_mesh(const options *given, karst_error *error) {
    trial run = {0};
    tally plain = {0}, shaded = {0};
    bool done = prepare(&run, given, error) && measure(&run, false, &plain, error) &&
                measure(&run, true, &shaded, error) && report(given, plain, shaded, error);
    free(run.seconds);
    free(run.light);
    karst_mesher_destroy(run.mesher);
    karst_volume_destroy(run.volume);
    karst_blocks_destroy(run.blocks);
    return done;
}
