/* The world file. Any thread may read; one at a time may write. It is in one dimension at a time,
 * whose chunks, marks and records these read and write. */
#pragma once

#include "base/file.h"
#include "karst/store.h"
#include "store/mark.h"
#include "voxel/column.h"

enum { STORE_FORMAT = 1 };

extern const char FIRST_DIMENSION[];

typedef struct store store;

/* What a dimension is made from. */
typedef struct store_origin {
    const char *name;
    uint64_t seed;
    const uint8_t *recipe;
    size_t recipe_size;
} store_origin;

/* Refuses to overwrite, and leaves no file behind if it fails. A NULL path means memory. */
store *store_create(const karst_allocator *heap, const char *path, const store_origin *origin,
                    const karst_pack_list *packs, karst_error *error);
/* In the dimension that was last written to. */
store *store_open(const karst_allocator *heap, const char *path, bool read_only,
                  karst_error *error);
/* Takes NULL too. */
void store_close(store *file);

/* Dimensions are numbered from 0, in order of creation. */
size_t store_count_dimensions(const store *file);
size_t store_get_dimension(const store *file);
/* Borrowed for the life of the store. */
const store_origin *store_get_origin(const store *file, size_t number);
bool dimension_name_is_valid(const char *name);

/* No other thread may write during the first of these, or use the store during the others. */

/* There must be room for it, and its name must be new and valid. */
bool store_add_dimension(store *file, const store_origin *origin, karst_error *error);
/* Going back to one that it has been in cannot fail. */
bool store_enter(store *file, size_t number, karst_error *error);
/* Takes NULL too. */
bool store_add_packs(store *file, const karst_pack_list *packs, karst_error *error);
/* Fails, once, if opening, entering or reading records has had to work around damage. */
bool store_check_warning(store *file, karst_error *error);

uint64_t store_count_chunks(store *file);
/* Whether the file holds any chunk of the tile. It makes no query. */
bool store_has_edits(store *file, karst_tile_pos pos);

/* Puts the edited chunks of that place, if there are any, into the column. After
 * KARST_ERROR_CORRUPT the column is whole too, with a solid stand-in for each damaged chunk. */
bool store_read_column(store *file, karst_blocks *blocks, column_pos pos, column *stack,
                       karst_error *error);
/* For a chunk of such a column: fails if it is a stand-in. */
bool store_check_chunk(const store *file, const karst_blocks *blocks, karst_chunk_pos pos,
                       const chunk *cells, karst_error *error);

/* The tiles of the highest level that hold a chunk are added to the set. */
bool store_list_top_tiles(store *file, map *tiles);
/* Leaves the tile empty if it has no edits, and after a failure. */
bool store_read_marks(store *file, karst_blocks *blocks, karst_tile_pos pos, mark_tile *tile,
                      karst_error *error);

/* A tile's marks, packed small so that a batch can hold thousands. */
typedef struct store_marks store_marks;
/* For the thread that writes. Release it with karst_free(). NULL when memory runs out. */
store_marks *store_pack_marks(store *file, const karst_blocks *blocks, karst_tile_pos pos,
                              const mark_tile *tile);

typedef struct store_chunk {
    karst_chunk_pos pos;
    const chunk *cells;
} store_chunk;

/* Named bytes, such as a player. Writing none removes the record. */
typedef struct store_record {
    const char *name;
    const void *bytes;
    size_t size;
} store_record;

typedef struct store_batch {
    const store_chunk *chunks;
    size_t chunk_count;
    const store_record *records;
    size_t record_count;
    /* Each tile that gets its first chunk needs marks, even if they are empty. */
    store_marks *const *marks;
    size_t marks_count;
    /* NULL, or one for each chunk: empty, or as frame_pack() has made it already. */
    const byte_span *frames;
} store_batch;

/* One transaction, on disk when this returns. After a failure it may be tried again. */
bool store_write(store *file, const karst_blocks *blocks, const store_batch *batch,
                 karst_error *error);

/* Writes the batch to a repaired copy instead. No other thread may write meanwhile. */
bool store_rescue(const store *file, const karst_blocks *blocks, const store_batch *batch,
                  const char *to, karst_audit *audit, karst_error *error);

/* The record is borrowed for the call. Returning false stops the reading, which then fails. */
typedef bool store_record_reader(void *context, const store_record *record, karst_error *error);
/* Reads every record whose name starts with the prefix, in order of name. One that is damaged is
 * left out, with a warning. */
bool store_read_records(store *file, const char *prefix, store_record_reader *reader, void *context,
                        karst_error *error);
