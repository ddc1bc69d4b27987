/* An agenda as records of the world file. */
#include "sim/agenda.h"

#include "base/error.h"
#include "sim/record.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { NAME_SIZE = 48 };

/* A chunk's record is a list of these. */
typedef struct saved_row {
    uint16_t stage, row;
    uint32_t bits;
} saved_row;

static void spell_name(char name[NAME_SIZE], const char *prefix, karst_chunk_pos pos) {
    (void)snprintf(name, NAME_SIZE, "%s%d,%d,%d", prefix, pos.x, pos.y, pos.z);
}

static bool put_page(const agenda_page *page, const char *prefix, karst_world *world,
                     karst_error *error) {
    saved_row rows[STAGE_COUNT * CHUNK_AREA];
    size_t count = 0;
    for (int stage = 0; stage < STAGE_COUNT; stage++) {
        const chunk_mask *mask = page->stages[stage];
        for (int row = 0; mask && row < CHUNK_AREA; row++)
            if (mask->rows[row])
                rows[count++] = (saved_row){(uint16_t)stage, (uint16_t)row, mask->rows[row]};
    }
    char name[NAME_SIZE];
    spell_name(name, prefix, page->pos);
    return edit_put_record(world, name, rows, count * sizeof *rows, error);
}

bool agenda_put_records(const agenda *plan, const char *prefix, karst_world *world,
                        karst_error *error) {
    for (size_t i = 0; i < plan->unsaved.count; i++)
        if (!put_page(plan->unsaved.items[i], prefix, world, error))
            return false;
    return true;
}

/* Finds the lowest cell of the chunk that a name spells. */
static bool read_name(const char *name, const char *prefix, karst_pos *corner) {
    long numbers[3];
    const char *cursor = name + strlen(prefix);
    for (size_t i = 0; i < LENGTH(numbers); i++) {
        char *end;
        numbers[i] = strtol(cursor, &end, 10);
        cursor = end + (*end == ',');
        if (numbers[i] < INT32_MIN / CHUNK_SIZE || numbers[i] > INT32_MAX / CHUNK_SIZE)
            return false;
    }
    karst_chunk_pos pos = {(int32_t)numbers[0], (int32_t)numbers[1], (int32_t)numbers[2]};
    char spelled[NAME_SIZE];
    spell_name(spelled, prefix, pos);
    *corner = chunk_box(pos).min;
    return strcmp(name, spelled) == 0 && karst_pos_in_world(*corner);
}

bool agenda_read_record(agenda *plan, const char *prefix, const store_record *record,
                        karst_error *error) {
    karst_pos corner;
    if (!read_name(record->name, prefix, &corner) || record->size % sizeof(saved_row) != 0)
        return fail_damaged(record, error);
    for (size_t at = 0; at < record->size; at += sizeof(saved_row)) {
        saved_row saved;
        memcpy(&saved, (const char *)record->bytes + at, sizeof saved);
        if (saved.stage >= STAGE_COUNT || saved.row >= CHUNK_AREA || saved.bits == 0)
            return fail_damaged(record, error);
        karst_pos pos = {corner.x, corner.y + (saved.row >> CHUNK_SHIFT),
                         corner.z + (saved.row & CHUNK_MASK)};
        if (!agenda_add_row(plan, (agenda_stage)saved.stage, pos, saved.bits))
            return fail_memory(error);
    }
    return true;
}
