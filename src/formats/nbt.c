#include "formats/nbt.h"

/* Of a number, or of an array's items. */
static const uint8_t SIZES[NBT_LONGS + 1] = {
    [NBT_BYTE] = 1,   [NBT_SHORT] = 2, [NBT_INT] = 4,  [NBT_LONG] = 8, [NBT_FLOAT] = 4,
    [NBT_DOUBLE] = 8, [NBT_BYTES] = 1, [NBT_INTS] = 4, [NBT_LONGS] = 8};

static bool is_array(nbt_type type) {
    return type == NBT_BYTES || type == NBT_INTS || type == NBT_LONGS;
}

static nbt_type take_type(byte_reader *from) {
    return (nbt_type)take_big_endian(from, 1);
}

static word take_text(byte_reader *from) {
    size_t length = take_big_endian(from, 2);
    const uint8_t *text = take_bytes(from, length);
    return text ? (word){(const char *)text, length} : (word){"", 0};
}

/* The specification takes a negative length as 0. */
static size_t take_list_start(byte_reader *from, nbt_type *type) {
    *type = take_type(from);
    int32_t length = (int32_t)take_big_endian(from, 4);
    return *type == NBT_NONE || length < 0 ? 0 : (size_t)length;
}

typedef struct walk {
    size_t tags;
    karst_error *error;
} walk;

static bool skip(byte_reader *from, nbt_type type, int depth, walk *all);

static bool skip_members(byte_reader *from, nbt_type type, int depth, walk *all) {
    if (depth > NBT_DEPTH_LIMIT)
        return karst_fail(all->error, KARST_ERROR_CORRUPT, "its tags are nested more than %d deep",
                          NBT_DEPTH_LIMIT);
    nbt_type member = NBT_NONE;
    if (type == NBT_LIST) {
        size_t left = take_list_start(from, &member);
        if (member <= NBT_DOUBLE)
            take_bytes(from, (uint64_t)left * SIZES[member]);
        for (; member > NBT_DOUBLE && left > 0; left--)
            if (!skip(from, member, depth, all))
                return false;
        return true;
    }
    while ((member = take_type(from)) != NBT_NONE) {
        take_text(from);
        if (!skip(from, member, depth, all))
            return false;
    }
    return true;
}

static bool skip(byte_reader *from, nbt_type type, int depth, walk *all) {
    if (++all->tags > NBT_TAG_LIMIT)
        return karst_fail(all->error, KARST_ERROR_INVALID,
                          "it is too large: it has more than %d tags", NBT_TAG_LIMIT);
    if (type > NBT_LONGS)
        return fail_damaged(all->error, "there is no tag of type %d", (int)type);
    if (type == NBT_STRING)
        take_text(from);
    else if (type != NBT_LIST && type != NBT_COMPOUND)
        take_bytes(from, (is_array(type) ? take_big_endian(from, 4) : 1) * SIZES[type]);
    else if (!skip_members(from, type, depth + 1, all))
        return false;
    return !from->overrun || fail_cut_short(all->error);
}

bool nbt_open(byte_reader bytes, nbt *root, karst_error *error) {
    take_type(&bytes);
    take_text(&bytes);
    *root = (nbt){NBT_COMPOUND, bytes};
    return skip(&bytes, NBT_COMPOUND, 0, &(walk){.error = error});
}

nbt_cursor nbt_begin(nbt tag) {
    nbt_cursor cursor = {.rest = tag.payload, .named = tag.type == NBT_COMPOUND};
    if (tag.type == NBT_LIST)
        cursor.items_left = take_list_start(&cursor.rest, &cursor.item.type);
    return cursor;
}

/* An item is skipped only on leaving it, so that finding a large one costs nothing. */
bool nbt_next(nbt_cursor *cursor) {
    if (cursor->item.payload.at)
        skip(&cursor->rest, cursor->item.type, 0, &(walk){0});
    if (cursor->named) {
        cursor->item.type = take_type(&cursor->rest);
        if (cursor->item.type == NBT_NONE)
            return false;
        cursor->name = take_text(&cursor->rest);
    } else if (cursor->items_left-- == 0) {
        return false;
    }
    cursor->item.payload = cursor->rest;
    return true;
}

nbt nbt_get(nbt compound, const char *name) {
    for (nbt_cursor each = nbt_begin(compound); each.named && nbt_next(&each);)
        if (word_is(each.name, name))
            return each.item;
    return (nbt){0};
}

int64_t nbt_integer(nbt tag, int64_t fallback) {
    if (tag.type < NBT_BYTE || tag.type > NBT_LONG)
        return fallback;
    int unused_bits = 64 - 8 * SIZES[tag.type];
    return (int64_t)(take_big_endian(&tag.payload, SIZES[tag.type]) << unused_bits) >> unused_bits;
}

word nbt_text(nbt tag) {
    return tag.type == NBT_STRING ? take_text(&tag.payload) : (word){"", 0};
}

size_t nbt_length(nbt tag) {
    return is_array(tag.type) ? take_big_endian(&tag.payload, 4) : nbt_begin(tag).items_left;
}

const uint8_t *nbt_array(nbt tag, nbt_type type, uint64_t least) {
    return tag.type == type && nbt_length(tag) >= least ? tag.payload.at + 4 : NULL;
}

void nbt_put_name(byte_writer *to, nbt_type type, const char *name) {
    put_big_endian(to, type, 1);
    put_big_endian(to, strlen(name), 2);
    put_bytes(to, name, strlen(name));
}

void nbt_put_integer(byte_writer *to, nbt_type type, const char *name, int64_t value) {
    nbt_put_name(to, type, name);
    put_big_endian(to, (uint64_t)value, SIZES[type]);
}
