/* Minecraft's Named Binary Tags. A file is checked once, and then read where it lies: there is no
 * tree, so a tag costs no memory. */
#pragma once

#include "base/words.h"
#include "formats/bytes.h"

enum {
    NBT_DEPTH_LIMIT = 512,   /* as in Minecraft */
    NBT_TAG_LIMIT = 1 << 25, /* more than the largest structure has, since a tag can be one byte */
};

typedef enum nbt_type {
    NBT_NONE,
    NBT_BYTE,
    NBT_SHORT,
    NBT_INT,
    NBT_LONG,
    NBT_FLOAT,
    NBT_DOUBLE,
    NBT_BYTES,
    NBT_STRING,
    NBT_LIST,
    NBT_COMPOUND,
    NBT_INTS,
    NBT_LONGS,
} nbt_type;

/* Every function takes a tag of the wrong type, or of none, as empty. */
typedef struct nbt {
    nbt_type type;
    byte_reader payload; /* runs on to the end of the file */
} nbt;

/* The bytes must start with a compound. */
bool nbt_open(byte_reader bytes, nbt *root, karst_error *error);

nbt nbt_get(nbt compound, const char *name);
int64_t nbt_integer(nbt tag, int64_t fallback);
word nbt_text(nbt tag);
/* Of a list or an array. */
size_t nbt_length(nbt tag);
/* The big-endian items of an array of that type, or NULL unless it has at least `least`. */
const uint8_t *nbt_array(nbt tag, nbt_type type, uint64_t least);

/* Goes through a list or a compound. */
typedef struct nbt_cursor {
    nbt item;
    word name; /* in a compound */
    byte_reader rest;
    size_t items_left;
    bool named;
} nbt_cursor;

nbt_cursor nbt_begin(nbt tag);
bool nbt_next(nbt_cursor *cursor);

/* Starts a tag in a compound, which a byte of 0 ends. */
void nbt_put_name(byte_writer *to, nbt_type type, const char *name);
void nbt_put_integer(byte_writer *to, nbt_type type, const char *name, int64_t value);
