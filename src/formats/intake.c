#include "formats/intake.h"

#include "base/error.h"
#include "base/memory.h"
#include "karst/watch.h"
#include "sim/joints.h"

#include <inttypes.h>

/* Blocks that lie far apart take a chunk each, so a small file could ask for gigabytes. */
enum { CLIP_BYTE_LIMIT = 512 << 20, CELLS_BETWEEN_CHECKS = 1 << 14 };

static bool tell_progress(const intake *in, double done) {
    return !in->watched || karst_world_progress(in->watched, done, in->error);
}

static bool may_go_on(const intake *in) {
    if (karst_clip_bytes(in->result->clip) > CLIP_BYTE_LIMIT)
        return karst_fail(in->error, KARST_ERROR_INVALID,
                          "it is too large: its blocks take more than %d MB",
                          CLIP_BYTE_LIMIT >> 20);
    return tell_progress(in, (double)in->done / (double)in->listed);
}

bool intake_begin(intake *in, const int64_t size[3], uint64_t listed) {
    bool empty = size[0] < 1 || size[1] < 1 || size[2] < 1;
    if (empty || size[0] > INT32_MAX || size[1] > INT32_MAX || size[2] > INT32_MAX)
        return karst_fail(in->error, KARST_ERROR_INVALID,
                          "its size of %" PRId64 " x %" PRId64 " x %" PRId64 " is %s", size[0],
                          size[1], size[2], empty ? "empty" : "too large");
    if (listed > KARST_FILE_CELL_LIMIT)
        return karst_fail(in->error, KARST_ERROR_INVALID,
                          "it is too large: it lists %" PRIu64 " cells, and the limit is %d",
                          listed, KARST_FILE_CELL_LIMIT);
    in->listed = listed;
    in->result->clip = karst_clip_create(
        in->blocks, (karst_pos){(int32_t)size[0], (int32_t)size[1], (int32_t)size[2]}, in->error);
    return in->result->clip != NULL;
}

bool intake_begin_dense(intake *in, karst_pos size) {
    return intake_begin(in, (int64_t[]){size.x, size.y, size.z}, volume_of(size));
}

bool intake_read_name(const intake *in, word text, block_name *name) {
    char copy[KARST_BLOCK_NAME_LIMIT + 2];
    size_t length = text.length < sizeof copy ? text.length : sizeof copy - 1;
    /* The error must stay one line of valid text. */
    for (size_t i = 0; i < length; i++)
        copy[i] = (char)(text.text[i] >= ' ' && text.text[i] <= '~' ? text.text[i] : '?');
    copy[length] = '\0';
    return block_name_read(name, copy) ||
           fail_damaged(in->error, "\"%.80s\" is not a valid block name", copy);
}

bool intake_define(intake *in, uint64_t number, const block_name *name) {
    if (in->meanings.count == KARST_FILE_STATE_LIMIT)
        return karst_fail(in->error, KARST_ERROR_INVALID, "it has more than %d block states",
                          KARST_FILE_STATE_LIMIT);
    char text[KARST_BLOCK_NAME_LIMIT + 1];
    if (!block_name_write(name, text))
        return fail_damaged(in->error, "the name of %.80s is too long", name->kind);
    karst_block block = KARST_AIR;
    return blocks_intern(in->blocks, text, &block, in->error) &&
           (map_put(in->blocks->heap, &in->meanings, number, &in->blocks->infos[block]) ||
            fail_memory(in->error));
}

bool intake_find(const intake *in, uint64_t number, karst_block *block) {
    const block_info *info = map_get(&in->meanings, number);
    if (info)
        *block = block_number(in->blocks, info);
    return info != NULL;
}

bool intake_look_up(const intake *in, uint64_t number, karst_block *block) {
    return intake_find(in, number, block) ||
           fail_damaged(in->error, "block number %" PRId64 " is not in its palette",
                        (int64_t)number);
}

bool intake_write(intake *in, karst_box box, const karst_block *cells) {
    return karst_clip_write(in->result->clip, box, cells, in->error) && may_go_on(in);
}

typedef struct filling {
    karst_pos low, size;
    row_reader *read_row;
    void *source;
    bool overlays;
    karst_block *row, *slab;
} filling;

static bool fill_slab(intake *in, const filling *job, int32_t bottom, int32_t top) {
    karst_pos low = job->low, size = job->size;
    karst_box box = {{low.x, bottom, low.z}, {low.x + size.x - 1, top, low.z + size.z - 1}};
    if (job->overlays && !karst_clip_read(in->result->clip, box, job->slab, in->error))
        return false;
    karst_block *cells = job->slab;
    for (int32_t y = bottom; y <= top; y++) {
        for (int32_t z = 0; z < size.z; z++, cells += size.x) {
            if (!job->read_row(in, job->source, y - low.y, z, job->overlays ? job->row : cells))
                return false;
            for (int32_t x = 0; job->overlays && x < size.x; x++)
                cells[x] = job->row[x] == KARST_AIR ? cells[x] : job->row[x];
        }
        in->done += (uint64_t)size.x * (uint64_t)size.z;
        if (!tell_progress(in, (double)in->done / (double)in->listed))
            return false;
    }
    return intake_write(in, box, job->slab);
}

bool intake_fill(intake *in, karst_pos low, karst_pos size, row_reader *read_row, void *source) {
    size_t slab_cells = volume_of((karst_pos){size.x, min_i32(size.y, CHUNK_SIZE), size.z});
    karst_block *room =
        heap_allocate(in->blocks->heap, ((size_t)size.x + slab_cells) * sizeof *room);
    if (!room)
        return fail_memory(in->error);
    filling job = {low, size, read_row, source, in->done > 0, room, room + size.x};
    bool filled = true;
    for (int32_t y = low.y, end = low.y + size.y; filled && y < end; y = (y | CHUNK_MASK) + 1)
        filled = fill_slab(in, &job, y, min_i32(y | CHUNK_MASK, end - 1));
    karst_free(room);
    return filled;
}

bool intake_set(intake *in, karst_pos pos, karst_block block) {
    return karst_clip_set(in->result->clip, pos, block, in->error) &&
           (++in->done % CELLS_BETWEEN_CHECKS != 0 || may_go_on(in));
}

static karst_block block_in_clip(void *clip, karst_pos pos) {
    return karst_clip_get(clip, pos);
}

static bool fit_cell(const intake *in, karst_pos pos, karst_block block) {
    const karst_block_def *def = karst_blocks_def(in->blocks, block);
    if (def->form == KARST_FORM_PANE && strstr(def->name, "=true"))
        return true; /* the file did say how this one lies */
    neighbours around = {in->blocks, block_in_clip, in->result->clip, pos};
    karst_block fitted =
        joints_fit_among(&around, (karst_block_choice){block, UINT32_MAX}, ALL_SIDES);
    return fitted == block || karst_clip_set(in->result->clip, pos, fitted, in->error);
}

static bool fit_layer(const intake *in, unsigned forms, int32_t y, karst_block *cells) {
    karst_pos size = karst_clip_size(in->result->clip);
    karst_box layer_box = {{0, y, 0}, {size.x - 1, y, size.z - 1}};
    if (!karst_clip_read(in->result->clip, layer_box, cells, in->error))
        return false;
    for (karst_pos pos = {0, y, 0}; pos.z < size.z; pos.z++)
        for (pos.x = 0; pos.x < size.x; pos.x++, cells++)
            if (forms >> block_info_of(in->blocks, *cells)->def.form & 1 &&
                !fit_cell(in, pos, *cells))
                return false;
    return tell_progress(in, 1 - (double)y / size.y);
}

bool intake_fit_joints(intake *in, unsigned forms) {
    karst_pos size = karst_clip_size(in->result->clip);
    karst_block *cells =
        heap_allocate(in->blocks->heap, (size_t)size.x * (size_t)size.z * sizeof *cells);
    if (!cells)
        return fail_memory(in->error);
    bool fitted = true;
    /* From the top, since a wall follows what is over it. */
    for (int32_t y = size.y - 1; fitted && y >= 0; y--)
        fitted = fit_layer(in, forms, y, cells);
    karst_free(cells);
    return fitted;
}
