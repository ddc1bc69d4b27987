/* A tile's marks as a frame. Each field of all the marks lies together, since neighbours are alike
 * and it then compresses to almost nothing. */
#include "base/memory.h"
#include "store/frame.h"

enum {
    MARK_WORDS = sizeof(mark) / sizeof(uint16_t),
    /* Room for every block that the marks of one tile can name. */
    NAME_LIMIT = CHUNK_AREA * (4 + MARK_BOX_LIMIT),
};

_Static_assert(MARK_WORDS == 27, "files hold the fields of a mark as they lie in memory");

typedef struct tile_parts {
    uint32_t marked[CHUNK_SIZE];
    uint16_t cells[CHUNK_AREA];              /* those that are marked, in order */
    uint16_t words[MARK_WORDS * CHUNK_AREA]; /* [field * mark_count + mark] */
    size_t mark_count;
    karst_block palette[NAME_LIMIT];
    uint16_t palette_count;
} tile_parts;

static const size_t BLOCK_FIELDS[] = {
    offsetof(mark, ground.surface), offsetof(mark, ground.body),    offsetof(mark, roof.surface),
    offsetof(mark, roof.body),      offsetof(mark, boxes[0].block), offsetof(mark, boxes[1].block),
};

static uint16_t *blocks_in(tile_parts *parts, size_t block_field) {
    return &parts->words[BLOCK_FIELDS[block_field] / sizeof(uint16_t) * parts->mark_count];
}

static size_t words_size(const tile_parts *parts) {
    return parts->mark_count * sizeof(mark);
}

static void list_marked(tile_parts *parts) {
    parts->mark_count = 0;
    for (int z = 0; z < CHUNK_SIZE; z++)
        for (uint32_t rest = parts->marked[z]; rest; rest &= rest - 1)
            parts->cells[parts->mark_count++] = (uint16_t)(z * CHUNK_SIZE + __builtin_ctz(rest));
}

static void take_apart(const mark_tile *tile, tile_parts *parts) {
    for (int z = 0; z < CHUNK_SIZE; z++) {
        parts->marked[z] = 0;
        for (int x = 0; x < CHUNK_SIZE; x++)
            parts->marked[z] |= (uint32_t)!mark_is_empty(&tile->cells[z * CHUNK_SIZE + x]) << x;
    }
    list_marked(parts);
    uint16_t *word = parts->words;
    for (size_t at = 0, count = parts->mark_count; at < sizeof(mark); at += sizeof *word)
        for (size_t i = 0; i < count; i++)
            memcpy(word++, (const char *)&tile->cells[parts->cells[i]] + at, sizeof *word);
}

static uint16_t entry_for(tile_parts *parts, karst_block block) {
    uint16_t entry = 0;
    while (entry < parts->palette_count && parts->palette[entry] != block)
        entry++;
    if (entry == parts->palette_count)
        parts->palette[parts->palette_count++] = block;
    return entry;
}

static void index_blocks(tile_parts *parts) {
    parts->palette_count = 0;
    for (size_t field = 0; field < LENGTH(BLOCK_FIELDS); field++) {
        uint16_t *words = blocks_in(parts, field);
        for (size_t i = 0; i < parts->mark_count; i++)
            words[i] = entry_for(parts, words[i]);
    }
}

bool frame_pack_marks(frame_coder *coder, const karst_blocks *blocks, const mark_tile *tile,
                      byte_span *frame) {
    tile_parts *parts = heap_allocate(coder->heap, sizeof *parts);
    if (!parts)
        return false;
    take_apart(tile, parts);
    index_blocks(parts);
    coder->plain.count = 0;
    *frame = (byte_span){0};
    bool packed = parts->mark_count == 0 ||
                  (frame_append(coder, parts->marked, sizeof parts->marked) &&
                   frame_append(coder, parts->words, words_size(parts)) &&
                   frame_append_names(coder, blocks, parts->palette, parts->palette_count) &&
                   frame_compress(coder, frame));
    karst_free(parts);
    return packed;
}

static bool split(byte_span plain, karst_blocks *blocks, tile_parts *parts, karst_error *error) {
    if (plain.size < sizeof parts->marked)
        return frame_flawed("a wrong size", error);
    memcpy(parts->marked, plain.bytes, sizeof parts->marked);
    list_marked(parts);
    size_t at = sizeof parts->marked + words_size(parts);
    if (plain.size <= at || plain.bytes[plain.size - 1] != 0)
        return frame_flawed("a wrong size", error);
    memcpy(parts->words, plain.bytes + sizeof parts->marked, words_size(parts));
    for (parts->palette_count = 0; at < plain.size; parts->palette_count++) {
        const char *name = (const char *)plain.bytes + at;
        if (parts->palette_count == NAME_LIMIT)
            return frame_flawed("too many names", error);
        if (!blocks_intern(blocks, name, &parts->palette[parts->palette_count], error))
            return false;
        at += strlen(name) + 1;
    }
    return true;
}

static bool find_blocks(tile_parts *parts, karst_error *error) {
    for (size_t field = 0; field < LENGTH(BLOCK_FIELDS); field++) {
        uint16_t *words = blocks_in(parts, field);
        for (size_t i = 0; i < parts->mark_count; i++) {
            if (words[i] >= parts->palette_count)
                return frame_flawed("a block with no name", error);
            words[i] = parts->palette[words[i]];
        }
    }
    return true;
}

static bool layer_is_sound(const mark_layer *layer) {
    return layer->cover <= COVER_FULL && layer->base <= KARST_WORLD_HEIGHT &&
           layer->top <= KARST_WORLD_HEIGHT;
}

static bool box_is_sound(const mark_box *box, int32_t level) {
    return box->top == 0 ||
           (box->west < box->east && box->east <= 1 << level && box->north < box->south &&
            box->south <= 1 << level && box->bottom < box->top && box->top <= KARST_WORLD_HEIGHT &&
            box->grounded <= 1);
}

static bool is_sound(const mark *cell, int32_t level) {
    return layer_is_sound(&cell->ground) && layer_is_sound(&cell->roof) &&
           (cell->roof.cover == 0 || cell->roof.base < cell->roof.top) &&
           box_is_sound(&cell->boxes[0], level) && box_is_sound(&cell->boxes[1], level) &&
           cell->peak <= KARST_WORLD_HEIGHT;
}

static bool put_together(const tile_parts *parts, int32_t level, mark_tile *tile,
                         karst_error *error) {
    const uint16_t *word = parts->words;
    for (size_t at = 0, count = parts->mark_count; at < sizeof(mark); at += sizeof *word)
        for (size_t i = 0; i < count; i++)
            memcpy((char *)&tile->cells[parts->cells[i]] + at, word++, sizeof *word);
    for (size_t i = 0; i < parts->mark_count; i++)
        if (!is_sound(&tile->cells[parts->cells[i]], level))
            return frame_flawed("a mark that does not fit its cell", error);
    return true;
}

bool frame_unpack_marks(frame_coder *coder, karst_blocks *blocks, byte_span frame, int32_t level,
                        mark_tile *tile, karst_error *error) {
    memset(tile, 0, sizeof *tile);
    if (frame.size == 0)
        return true;
    tile_parts *parts = heap_allocate(coder->heap, sizeof *parts);
    if (!parts)
        return fail_memory(error);
    bool sound = frame_decompress(coder, frame, error) &&
                 split((byte_span){coder->plain.items, coder->plain.count}, blocks, parts, error) &&
                 find_blocks(parts, error) && put_together(parts, level, tile, error);
    karst_free(parts);
    return sound;
}
