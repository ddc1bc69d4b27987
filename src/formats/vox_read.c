/* Puts together the scene of a .vox file. */
#include "base/error.h"
#include "base/memory.h"
#include "formats/color.h"
#include "formats/readers.h"
#include "formats/vox_file.h"
#include "voxel/blocks.h"
#include "world/boxes.h"

enum {
    DEPTH_LIMIT = 512,
    CELLS_A_VOXEL = 4, /* a box writes this many in less time than it takes to set one */
};

/* A model in its place. The transform takes a voxel's own numbers to its cell. */
typedef struct instance {
    const vox_model *model;
    vox_transform transform;
} instance;

typedef struct scene {
    intake *in;
    vox_file file;
    LIST(instance) instances;
    size_t visits;
    uint64_t voxel_count;
    int64_t low[3], high[3];
} scene;

static vox_transform combined(const vox_transform *outer, const vox_transform *inner) {
    vox_transform both;
    for (int row = 0; row < 3; row++) {
        int via = outer->axis[row];
        both.axis[row] = inner->axis[via];
        both.sign[row] = outer->sign[row] * inner->sign[via];
        both.shift[row] = outer->sign[row] * inner->shift[via] + outer->shift[row];
    }
    return both;
}

static int64_t placed(const vox_transform *transform, const uint8_t voxel[3], int axis) {
    return (int64_t)transform->sign[axis] * voxel[transform->axis[axis]] + transform->shift[axis];
}

/* The centres of cells turn about half the model's size, rounded down. */
static bool add_instance(scene *all, uint32_t number, vox_transform transform) {
    if (number >= all->file.models.count || !all->file.models.items[number].voxels)
        return fail_damaged(all->in->error, "it lacks model %u", number);
    const vox_model *model = &all->file.models.items[number];
    if (model->low[0] > model->high[0])
        return true;
    for (int axis = 0; axis < 3; axis++) {
        int64_t pivot = model->size[transform.axis[axis]] / 2;
        bool backwards = transform.sign[axis] < 0;
        transform.shift[axis] += backwards ? pivot - 1 : -pivot;
        int64_t low = placed(&transform, backwards ? model->high : model->low, axis);
        int64_t high = placed(&transform, backwards ? model->low : model->high, axis);
        if (all->instances.count == 0 || low < all->low[axis])
            all->low[axis] = low;
        if (all->instances.count == 0 || high > all->high[axis])
            all->high[axis] = high;
    }
    all->voxel_count += model->voxel_count;
    return LIST_PUSH(all->file.heap, all->instances, (instance){model, transform}) ||
           fail_memory(all->in->error);
}

/* The limits also stop a graph that loops, or that doubles at every level. */
static bool visit(scene *all, uint32_t id, const vox_transform *outer, int depth) {
    const vox_node *node = map_get(&all->file.nodes, id);
    if (!node)
        return fail_damaged(all->in->error, "it lacks node %u", id);
    if (depth > DEPTH_LIMIT)
        return karst_fail(all->in->error, KARST_ERROR_CORRUPT,
                          "its groups are nested more than %d deep", DEPTH_LIMIT);
    if (++all->visits > VOX_NODE_LIMIT)
        return karst_fail(all->in->error, KARST_ERROR_INVALID,
                          "it is too large: its scene has more than %d nodes", VOX_NODE_LIMIT);
    uint64_t *omitted = all->in->result->omitted;
    if (node->hidden || map_get(&all->file.hidden_layers, node->layer)) {
        omitted[KARST_OMITTED_HIDDEN]++;
        return true;
    }
    omitted[KARST_OMITTED_FRAMES] += node->later_frames;
    if (node->is_shape)
        return add_instance(all, node->model, *outer);
    vox_transform own = combined(outer, &node->transform);
    for (byte_reader children = node->children; children.left > 0;)
        if (!visit(all, take_little_u32(&children), &own, depth + 1))
            return false;
    return true;
}

/* Without a graph, several models are the frames of an animation. */
static bool gather(scene *all) {
    if (all->file.nodes.count > 0)
        return visit(all, 0, &VOX_IDENTITY, 0);
    all->in->result->omitted[KARST_OMITTED_FRAMES] = all->file.models.count - 1;
    return add_instance(all, 0, VOX_IDENTITY);
}

/* Its y runs north. Swapping y and z alone would mirror the scene. */
static inline karst_pos cell_of(const scene *all, const instance *one, const uint8_t voxel[3]) {
    return (karst_pos){(int32_t)(placed(&one->transform, voxel, 0) - all->low[0]),
                       (int32_t)(placed(&one->transform, voxel, 2) - all->low[2]),
                       (int32_t)(all->high[1] - placed(&one->transform, voxel, 1))};
}

static bool place_singly(const scene *all, const instance *one, const karst_block *palette) {
    for (size_t i = 0; i < one->model->voxel_count; i++) {
        const uint8_t *voxel = one->model->voxels + 4 * i;
        if (voxel[3] && !intake_set(all->in, cell_of(all, one, voxel), palette[voxel[3]]))
            return false;
    }
    return true;
}

static bool place_as_box(const scene *all, const instance *one, const karst_block *palette,
                         karst_box box) {
    intake *in = all->in;
    karst_pos size = box_size(box);
    karst_block *cells = heap_allocate(in->blocks->heap, volume_of(size) * sizeof *cells);
    if (!cells)
        return fail_memory(in->error);
    bool done = karst_clip_read(in->result->clip, box, cells, in->error);
    for (size_t i = 0; i < one->model->voxel_count; i++) {
        const uint8_t *voxel = one->model->voxels + 4 * i;
        if (voxel[3])
            cells[index_within(size, pos_minus(cell_of(all, one, voxel), box.min))] =
                palette[voxel[3]];
    }
    in->done += one->model->voxel_count;
    done = done && intake_write(in, box, cells);
    karst_free(cells);
    return done;
}

/* Writing a box costs by the chunks that it touches, however few of their cells are voxels. */
static bool place_instance(const scene *all, const instance *one, const karst_block *palette) {
    karst_box box =
        karst_box_between(cell_of(all, one, one->model->low), cell_of(all, one, one->model->high));
    uint64_t touched = volume_of(box_size(box_grown(box, CHUNK_SIZE / 2)));
    return touched / CELLS_A_VOXEL <= one->model->voxel_count ? place_as_box(all, one, palette, box)
                                                              : place_singly(all, one, palette);
}

static bool place_all(const scene *all) {
    if (all->instances.count == 0)
        return karst_fail(all->in->error, KARST_ERROR_INVALID, "it has no voxels that show");
    int64_t size[3] = {all->high[0] - all->low[0] + 1, all->high[2] - all->low[2] + 1,
                       all->high[1] - all->low[1] + 1};
    karst_block palette[VOX_COLOR_COUNT];
    bool done = intake_begin(all->in, size, all->voxel_count) &&
                color_nearest_blocks(all->in->blocks, all->file.colors, palette, all->in->error);
    for (size_t i = 0; done && i < all->instances.count; i++)
        done = place_instance(all, &all->instances.items[i], palette);
    return done;
}

bool read_vox(intake *in, byte_reader file) {
    scene all = {.in = in};
    bool done =
        vox_open(in->blocks->heap, &all.file, file, in->error) && gather(&all) && place_all(&all);
    vox_close(&all.file);
    karst_free(all.instances.items);
    return done;
}
