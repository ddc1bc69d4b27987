#include "sim/fall.h"

#include "base/error.h"
#include "world/edit.h"

static const char PREFIX[] = "fall/";

static cell read_at_height(cell_reader *reader, karst_pos pos, int32_t y) {
    return read_cell(reader, (karst_pos){pos.x, y, pos.z});
}

static bool is_plain_fluid(cell seen) {
    return seen.traits & TRAIT_OPEN && seen.traits & TRAIT_FLUID;
}

static fall_move plan_move(cell_reader *reader, karst_pos pos) {
    cell own = read_cell(reader, pos), taken = read_at_height(reader, pos, pos.y - 1);
    if (!(own.traits & TRAIT_FALLS) || !(taken.traits & TRAIT_OPEN))
        return (fall_move){.block = KARST_AIR};
    fall_move move = {own.block, KARST_AIR, pos.y, pos.y - 1};
    /* It sinks at once, or it would leave a shaft of air behind it. */
    while (is_plain_fluid(taken) && is_plain_fluid(read_at_height(reader, pos, move.to_y - 1)))
        taken = read_at_height(reader, pos, --move.to_y);
    while (read_at_height(reader, pos, move.from_y + 1).block == own.block)
        move.from_y++;
    if (is_plain_fluid(taken) && is_plain_fluid(read_at_height(reader, pos, move.from_y + 1)))
        move.left_behind = taken.block;
    return move;
}

/* What follows from a move looks into the columns around, and must not have to wait for them. */
static void read_around(cell_reader *reader, karst_pos pos) {
    for (int i = 0; i < 9; i++)
        read_chunk(reader, (karst_pos){pos.x + (i % 3 - 1) * CHUNK_SIZE, pos.y,
                                       pos.z + (i / 3 - 1) * CHUNK_SIZE});
}

bool fall_plan(fall *falls, cell_reader *reader) {
    if (agenda_list_due(&falls->pending, falls->cells, 1) == 0)
        agenda_make_due(&falls->pending, STAGE_SOON);
    falls->planned = agenda_list_due(&falls->pending, falls->cells, FALL_BUDGET);
    for (size_t i = 0; i < falls->planned; i++) {
        if (i == 0 || !share_a_chunk(falls->cells[i], falls->cells[i - 1]))
            read_around(reader, falls->cells[i]);
        falls->moves[i] = plan_move(reader, falls->cells[i]);
    }
    return falls->planned > 0 && !reader->incomplete;
}

/* The stack's old foot stays on the agenda: it is still the foot if the top sank through fluid, or
 * if the edit is aborted. */
static bool apply_move(fall *falls, karst_world *world, karst_pos foot, fall_move move,
                       karst_error *error) {
    return edit_set(world, (karst_pos){foot.x, move.from_y, foot.z}, move.left_behind, error) &&
           edit_set(world, (karst_pos){foot.x, move.to_y, foot.z}, move.block, error) &&
           (agenda_add(&falls->pending, STAGE_SOON, foot) || fail_memory(error));
}

bool fall_apply(fall *falls, karst_world *world, karst_error *error) {
    for (size_t i = 0; i < falls->planned; i++)
        if (falls->moves[i].block != KARST_AIR &&
            !apply_move(falls, world, falls->cells[i], falls->moves[i], error))
            return false;
    agenda_cross_off(&falls->pending, falls->planned);
    return true;
}

typedef struct waking {
    agenda *pending;
    cell_reader reader;
} waking;

static bool wake_part(void *context, karst_box part) {
    waking *job = context;
    const karst_blocks *blocks = job->reader.blocks;
    const chunk *cells = read_chunk(&job->reader, part.min);
    if (!(chunk_traits(blocks, cells) & TRAIT_FALLS))
        return true;
    layer inside = layer_of_box(part);
    karst_pos corner = chunk_box(karst_chunk_at(part.min)).min;
    for (corner.y = max_i32(part.min.y, 1); corner.y <= part.max.y; corner.y++) {
        layer loose = layer_with(blocks, cells, corner.y, TRAIT_FALLS);
        if (!layer_clip(&loose, &inside))
            continue;
        karst_pos under = karst_pos_beside(corner, KARST_FACE_DOWN);
        layer open = layer_with(blocks, read_chunk(&job->reader, under), under.y, TRAIT_OPEN);
        if (!agenda_add_layer(job->pending, loose, &open, corner))
            return fail_memory(job->reader.error);
    }
    return true;
}

bool fall_wake(fall *falls, karst_world *world, karst_box box, karst_error *error) {
    waking job = {&falls->pending, reader_start(world, true, error)};
    return visit_parts(box_grown(box, 1), wake_part, &job) && !reader_failed(&job.reader);
}

bool fall_put_records(const fall *falls, karst_world *world, karst_error *error) {
    return agenda_put_records(&falls->pending, PREFIX, world, error);
}

static bool read_record(void *pending, const store_record *record, karst_error *error) {
    return agenda_read_record(pending, PREFIX, record, error);
}

bool fall_load(fall *falls, karst_world *world, karst_error *error) {
    if (!world_read_records(world, PREFIX, read_record, &falls->pending, error))
        return false;
    agenda_mark_saved(&falls->pending);
    return true;
}
