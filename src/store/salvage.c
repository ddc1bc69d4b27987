/* Rows straight from the leaves of SQLite's tables ("Database File Format", sections 1.6 and 2.1).
 * Every page is tried as a leaf, so a lost header, root or branch hides nothing. */
#include "base/memory.h"
#include "store/pages.h"
#include "store/rows.h"

#include <string.h>

enum { CELL_COUNT_OFFSET = 3, LEAF_HEADER_SIZE = 8, LINK_SIZE = 4 };
enum {
    OVERFLOW_SIZE = FILE_PAGE_SIZE - LINK_SIZE,
    MOST_IN_LEAF = FILE_PAGE_SIZE - 35,
    LEAST_IN_LEAF = (FILE_PAGE_SIZE - 12) * 32 / 255 - 23,
};
enum { TYPE_NULL = 0, TYPE_REAL = 7, TYPE_ZERO = 8, TYPE_ONE = 9, TYPE_FIRST_BLOB = 12 };

typedef struct salvage {
    page_source pages;
    LIST(uint8_t) payload;
    row_visitor *visit;
    void *context;
    karst_error *error;
} salvage;

typedef struct cell {
    uint64_t size, rowid; /* the size is of the whole payload */
    byte_span rest;       /* of the page, from where that begins */
    size_t field_count, header_size;
    uint64_t types[ROW_FIELD_LIMIT];
} cell;

static bool take_varint(byte_span *from, uint64_t *number) {
    *number = 0;
    for (int i = 0; from->size > 0; i++) {
        uint8_t byte = *from->bytes++;
        from->size--;
        *number = i == 8 ? *number << 8 | byte : *number << 7 | (byte & 127U);
        if (i == 8 || byte < 128)
            return true;
    }
    return false;
}

static uint64_t size_of_type(uint64_t type) {
    static const uint8_t SIZES[TYPE_FIRST_BLOB] = {0, 1, 2, 3, 4, 6, 8, 8};
    return type < TYPE_FIRST_BLOB ? SIZES[type] : (type - TYPE_FIRST_BLOB) / 2;
}

/* False unless the fields fill the payload exactly, which chance bytes seldom do. */
static bool read_cell(byte_span at, cell *found) {
    uint64_t header_size = 0;
    if (!take_varint(&at, &found->size) || found->size > 2 * (uint64_t)VALUE_LIMIT ||
        !take_varint(&at, &found->rowid))
        return false;
    found->rest = at;
    if (!take_varint(&at, &header_size) || header_size > found->rest.size)
        return false;
    uint64_t filled = found->header_size = header_size;
    for (found->field_count = 0; found->rest.size - at.size < header_size; found->field_count++) {
        uint64_t type = 0;
        if (found->field_count == ROW_FIELD_LIMIT || !take_varint(&at, &type) ||
            size_of_type(type) > found->size)
            return false;
        found->types[found->field_count] = type;
        filled += size_of_type(type);
    }
    return filled == found->size;
}

static size_t size_in_leaf(size_t size) {
    if (size <= MOST_IN_LEAF)
        return size;
    size_t odd = LEAST_IN_LEAF + (size - LEAST_IN_LEAF) % OVERFLOW_SIZE;
    return odd <= MOST_IN_LEAF ? odd : LEAST_IN_LEAF;
}

/* Into work->payload, which has room. False if a part of it is gone. */
static bool read_payload(salvage *work, const cell *found) {
    size_t done = size_in_leaf(found->size);
    if (done + (done < found->size ? LINK_SIZE : 0) > found->rest.size)
        return false;
    memcpy(work->payload.items, found->rest.bytes, done);
    uint8_t page[FILE_PAGE_SIZE];
    for (const uint8_t *link = found->rest.bytes + done; done < found->size; link = page) {
        if (!pages_read(&work->pages, (uint32_t)big_endian(link, LINK_SIZE), page))
            return false;
        size_t size = found->size - done < OVERFLOW_SIZE ? found->size - done : OVERFLOW_SIZE;
        memcpy(work->payload.items + done, page + LINK_SIZE, size);
        done += size;
    }
    return true;
}

static row_field field_of(uint64_t type, const uint8_t *bytes) {
    size_t size = size_of_type(type);
    if (type == TYPE_ZERO || type == TYPE_ONE)
        return (row_field){.is_number = true, .number = type == TYPE_ONE};
    if (type == TYPE_NULL || type >= TYPE_REAL)
        return (row_field){.bytes = {bytes, size}};
    uint64_t sign = bytes[0] >= 128 && size < sizeof sign ? UINT64_MAX << 8 * size : 0;
    return (row_field){.is_number = true, .number = (int64_t)(sign | big_endian(bytes, size))};
}

static bool visit_cell(salvage *work, byte_span at) {
    cell found;
    if (!read_cell(at, &found) || found.field_count == 0 ||
        found.size / FILE_PAGE_SIZE > work->pages.count)
        return true;
    if (!LIST_RESERVE(work->pages.db->heap, work->payload, found.size))
        return fail_memory(work->error);
    if (!read_payload(work, &found))
        return true;
    loose_row row = {.count = found.field_count};
    const uint8_t *bytes = work->payload.items + found.header_size;
    for (size_t i = 0; i < row.count; bytes += size_of_type(found.types[i++]))
        row.fields[i] = field_of(found.types[i], bytes);
    if (found.types[0] == TYPE_NULL) /* an INTEGER PRIMARY KEY */
        row.fields[0] = (row_field){.is_number = true, .number = (int64_t)found.rowid};
    return work->visit(work->context, &row, work->error);
}

/* Only the cells that the page lists: the space between them may hold old versions of rows. */
static bool visit_page(salvage *work, const uint8_t page[FILE_PAGE_SIZE]) {
    size_t end = LEAF_HEADER_SIZE + 2 * big_endian(page + CELL_COUNT_OFFSET, 2);
    for (size_t entry = LEAF_HEADER_SIZE; end <= FILE_PAGE_SIZE && entry < end; entry += 2) {
        size_t start = big_endian(page + entry, 2);
        if (start >= end && start < FILE_PAGE_SIZE &&
            !visit_cell(work, (byte_span){page + start, FILE_PAGE_SIZE - start}))
            return false;
    }
    return true;
}

bool rows_salvage(const database *db, const char *path, row_visitor *visit, void *context,
                  karst_error *error) {
    salvage work = {.visit = visit, .context = context, .error = error};
    bool ok = pages_open(&work.pages, db, path, error);
    uint8_t page[FILE_PAGE_SIZE];
    for (uint32_t before = 1; ok && before < work.pages.count; before++)
        ok = !pages_read(&work.pages, before + 1, page) || visit_page(&work, page);
    pages_close(&work.pages);
    karst_free(work.payload.items);
    return ok;
}
