/* The log's layout is given in SQLite's "Database File Format", section 4. */
#include "store/pages.h"

#include "base/memory.h"
#include "base/world_file.h"
#include "store/database.h"

#include <string.h>

enum { LOG_HEADER_SIZE = 32, LOG_SALT = 16, LOG_SUMS = 24, SALT_SIZE = 8 };
enum { FRAME_COMMIT = 4, FRAME_SALT = 8, FRAME_SUMS = 16, FRAME_HEADER_SIZE = 24 };
enum { FRAME_SIZE = FRAME_HEADER_SIZE + FILE_PAGE_SIZE };

typedef struct log_sums {
    bool swapped; /* the log was written on a big-endian machine */
    uint32_t of[2];
} log_sums;

static void add_to_sums(log_sums *sums, const uint8_t *bytes, size_t size) {
    for (size_t i = 0; i < size / sizeof(uint32_t); i++) {
        uint32_t word;
        memcpy(&word, bytes + i * sizeof word, sizeof word);
        sums->of[i % 2] += (sums->swapped ? __builtin_bswap32(word) : word) + sums->of[!(i % 2)];
    }
}

static bool sums_match(const log_sums *sums, const uint8_t *stored) {
    return big_endian(stored, 4) == sums->of[0] && big_endian(stored + 4, 4) == sums->of[1];
}

/* Lists the frames up to the last commit that is whole. */
static bool read_log(page_source *pages) {
    uint8_t header[LOG_HEADER_SIZE], frame[FRAME_SIZE];
    if (fread(header, sizeof header, 1, pages->log) != 1)
        return true;
    log_sums sums = {.swapped = header[3] & 1};
    add_to_sums(&sums, header, LOG_SUMS);
    size_t committed = 0;
    while (fread(frame, sizeof frame, 1, pages->log) == 1 &&
           memcmp(frame + FRAME_SALT, header + LOG_SALT, SALT_SIZE) == 0) {
        add_to_sums(&sums, frame, FRAME_SALT);
        add_to_sums(&sums, frame + FRAME_HEADER_SIZE, FILE_PAGE_SIZE);
        if (!sums_match(&sums, frame + FRAME_SUMS))
            break;
        if (!LIST_PUSH(pages->db->heap, pages->frames, (uint32_t)big_endian(frame, 4)))
            return false;
        if (big_endian(frame + FRAME_COMMIT, 4) != 0)
            committed = pages->frames.count;
    }
    pages->frames.count = committed;
    return true;
}

bool pages_open(page_source *pages, const database *db, const char *path, karst_error *error) {
    *pages = (page_source){.db = db, .log = world_file_open_log(path)};
    if (!pages->log && world_file_has_log(path))
        return karst_fail(error, KARST_ERROR_IO, "cannot read the log beside %s", db->name);
    if (pages->log && !read_log(pages))
        return fail_memory(error);
    uint64_t size = 0;
    world_file_measure(path, &size, &(int64_t){0});
    pages->count = (uint32_t)((size + FILE_PAGE_SIZE - 1) / FILE_PAGE_SIZE);
    for (size_t i = 0; i < pages->frames.count; i++) {
        uint32_t *number = &pages->frames.items[i];
        pages->count = *number > pages->count ? *number : pages->count;
        if (!map_put(db->heap, &pages->newest, *number, number))
            return fail_memory(error);
    }
    return true;
}

void pages_close(page_source *pages) {
    if (pages->log)
        (void)fclose(pages->log);
    karst_free(pages->frames.items);
    map_clear(&pages->newest);
}

bool pages_read(const page_source *pages, uint32_t number, uint8_t page[FILE_PAGE_SIZE]) {
    if (number == 0 || number > pages->count)
        return false;
    const uint32_t *frame = map_get(&pages->newest, number);
    if (!frame)
        return database_read_bytes(pages->db, (int64_t)(number - 1) * FILE_PAGE_SIZE, page,
                                   FILE_PAGE_SIZE);
    off_t offset = LOG_HEADER_SIZE + (frame - pages->frames.items) * (off_t)FRAME_SIZE;
    return fseeko(pages->log, offset + FRAME_HEADER_SIZE, SEEK_SET) == 0 &&
           fread(page, FILE_PAGE_SIZE, 1, pages->log) == 1;
}
