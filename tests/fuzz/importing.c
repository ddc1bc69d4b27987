#include "fuzz/importing.h"

#include <stdlib.h>
#include <string.h>
#define ZLIB_CONST
#include <zlib.h>

enum { COMPARED_CELL_LIMIT = 4096, ROUND_TRIP_ODDS = 8 };

import_trial trial_of_builds(void) {
    return (import_trial){fuzz_starter()->blocks, fuzz_starter()->block_count, write_sponge};
}

static karst_world *world_for(import_trial trial) {
    static karst_world *world;
    if (world && !is_crowded(karst_world_blocks(world)))
        return world;
    expect_ok(karst_world_close(world, &error));
    return world = small_world(trial.blocks, trial.block_count, "void");
}

static bool read_file(karst_import *import, karst_world *world, const uint8_t *file, size_t size,
                      karst_error *error) {
    enter_scratch_folder();
    put_file("build", file, size);
    return karst_import_read(import, "build", karst_world_blocks(world), NULL, error);
}

static void expect_round_trip(import_trial trial, karst_world *world, const karst_clip *clip) {
    static uint64_t counts[KARST_BLOCK_LIMIT];
    static karst_block before[COMPARED_CELL_LIMIT], after[COMPARED_CELL_LIMIT];
    karst_pos size = karst_clip_size(clip);
    if ((double)size.x * size.y * size.z > COMPARED_CELL_LIMIT)
        return;
    memset(counts, 0, sizeof counts);
    karst_clip_count(clip, counts);
    outlet out = {
        .world = world, .blocks = karst_world_blocks(world), .clip = clip, .counts = counts};
    expect(trial.write(&out));
    karst_import again;
    expect_ok(read_file(&again, world, out.file.bytes.items, out.file.bytes.count, &error));
    karst_pos new_size = karst_clip_size(again.clip);
    expect(memcmp(&size, &new_size, sizeof size) == 0);
    karst_box all = {.max = {size.x - 1, size.y - 1, size.z - 1}};
    expect(karst_clip_read(clip, all, before, NULL) &&
           karst_clip_read(again.clip, all, after, NULL));
    for (int32_t i = 0; i < size.x * size.y * size.z; i++)
        if (before[i] != after[i])
            fuzz_failed(karst_blocks_def(out.blocks, before[i])->name,
                        karst_blocks_def(out.blocks, after[i])->name, __FILE__, __LINE__);
    karst_import_free(&again);
    karst_free(out.file.bytes.items);
}

void try_import(import_trial trial, const uint8_t *file, size_t size) {
    karst_world *world = world_for(trial);
    karst_import import;
    karst_error error = {0};
    if (!read_file(&import, world, file, size, &error))
        expect_clear_error(&error);
    else if (crc32_z(0, file, size) % ROUND_TRIP_ODDS == 0)
        expect_round_trip(trial, world, import.clip);
    karst_import_free(&import);
}

void try_packed_import(import_trial trial, byte_span header, byte_span body, int window_bits) {
    z_stream stream = {.next_in = body.bytes, .avail_in = (uInt)body.size};
    expect(deflateInit2(&stream, 0, Z_DEFLATED, window_bits, 1, Z_DEFAULT_STRATEGY) == Z_OK);
    stream.avail_out = (uInt)deflateBound(&stream, body.size);
    uint8_t *file = malloc(header.size + stream.avail_out);
    expect(file);
    memcpy(file, header.bytes, header.size);
    stream.next_out = file + header.size;
    expect(deflate(&stream, Z_FINISH) == Z_STREAM_END);
    try_import(trial, file, header.size + stream.total_out);
    deflateEnd(&stream);
    free(file);
}
