/* Pending flow as records: "flow/clock", and "flow/X,Y,Z" for each chunk on the agenda. */
#include "sim/flow.h"

#include "base/error.h"
#include "sim/record.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char PREFIX[] = "flow/", CLOCK_NAME[] = "flow/clock";

enum { NAME_SIZE = 48 };

/* A chunk's record is a list of these. */
typedef struct saved_row {
    uint16_t stage, row;
    uint32_t bits;
} saved_row;

static void spell_name(char name[NAME_SIZE], karst_chunk_pos pos) {
    (void)snprintf(name, NAME_SIZE, "%s%d,%d,%d", PREFIX, pos.x, pos.y, pos.z);
}

static bool put_page(const agenda_page *page, karst_world *world, karst_error *error) {
    saved_row rows[STAGE_COUNT * CHUNK_AREA];
    size_t count = 0;
    for (int stage = 0; stage < STAGE_COUNT; stage++) {
        const chunk_mask *mask = page->stages[stage];
        for (int row = 0; mask && row < CHUNK_AREA; row++)
            if (mask->rows[row])
                rows[count++] = (saved_row){(uint16_t)stage, (uint16_t)row, mask->rows[row]};
    }
    char name[NAME_SIZE];
    spell_name(name, page->pos);
    return edit_put_record(world, name, rows, count * sizeof *rows, error);
}

bool flow_put_records(const flow *fluids, karst_world *world, karst_error *error) {
    for (size_t i = 0; i < fluids->pending.unsaved.count; i++)
        if (!put_page(fluids->pending.unsaved.items[i], world, error))
            return false;
    return fluids->beat == fluids->saved_beat ||
           edit_put_record(world, CLOCK_NAME, &fluids->beat, fluids->beat ? 1 : 0, error);
}

bool flow_is_unsaved(const flow *fluids) {
    return fluids->pending.unsaved.count > 0 || fluids->beat != fluids->saved_beat;
}

void flow_mark_saved(flow *fluids) {
    agenda_mark_saved(&fluids->pending);
    fluids->saved_beat = fluids->beat;
    /* So that a flow which starts from rest always keeps the same time. */
    if (fluids->pending.pages.count == 0)
        fluids->beat = 0;
}

/* Finds the lowest cell of the chunk that a name spells. */
static bool read_name(const char *name, karst_pos *corner) {
    long numbers[3];
    const char *cursor = name + strlen(PREFIX);
    for (size_t i = 0; i < LENGTH(numbers); i++) {
        char *end;
        numbers[i] = strtol(cursor, &end, 10);
        cursor = end + (*end == ',');
        if (numbers[i] < INT32_MIN / CHUNK_SIZE || numbers[i] > INT32_MAX / CHUNK_SIZE)
            return false;
    }
    karst_chunk_pos pos = {(int32_t)numbers[0], (int32_t)numbers[1], (int32_t)numbers[2]};
    char spelled[NAME_SIZE];
    spell_name(spelled, pos);
    *corner = chunk_box(pos).min;
    return strcmp(name, spelled) == 0 && karst_pos_in_world(*corner);
}

static bool read_page(agenda *pending, const store_record *record, karst_error *error) {
    karst_pos corner;
    if (!read_name(record->name, &corner) || record->size % sizeof(saved_row) != 0)
        return fail_damaged(record, error);
    for (size_t at = 0; at < record->size; at += sizeof(saved_row)) {
        saved_row saved;
        memcpy(&saved, (const char *)record->bytes + at, sizeof saved);
        if (saved.stage >= STAGE_COUNT || saved.row >= CHUNK_AREA || saved.bits == 0)
            return fail_damaged(record, error);
        karst_pos pos = {corner.x, corner.y + (saved.row >> CHUNK_SHIFT),
                         corner.z + (saved.row & CHUNK_MASK)};
        if (!agenda_add_row(pending, (agenda_stage)saved.stage, pos, saved.bits))
            return fail_memory(error);
    }
    return true;
}

static bool read_record(void *context, const store_record *record, karst_error *error) {
    flow *fluids = context;
    if (strcmp(record->name, CLOCK_NAME) != 0)
        return read_page(&fluids->pending, record, error);
    if (record->size != 1 || *(const uint8_t *)record->bytes > LAVA_PERIOD)
        return fail_damaged(record, error);
    fluids->beat = *(const uint8_t *)record->bytes;
    return true;
}

bool flow_load(flow *fluids, karst_world *world, karst_error *error) {
    fluids->made = flow_find_blocks(karst_world_blocks(world));
    if (!world_read_records(world, PREFIX, read_record, fluids, error))
        return false;
    flow_mark_saved(fluids);
    return true;
}
