/* The quads of models, cell by cell. */
#include "mesh/corners.h"
#include "mesh/ground.h"

enum { SIXTEENTHS = 16, WHOLE = SIXTEENTHS * SIXTEENTHS };

/* How much each corner of the cell's face counts at each corner of a model quad, out of WHOLE. */
typedef struct corner_weights {
    uint32_t of[4][4];
} corner_weights;

static uint32_t sixteenths(float place) {
    return place > 0 ? place < 1 ? (uint32_t)(place * SIXTEENTHS + 0.5F) : SIXTEENTHS : 0;
}

static corner_weights weigh_corners(const karst_model_quad *quad) {
    corner_weights weights;
    for (int i = 0; i < 4; i++) {
        const float *corner = quad->corners[i ^ i >> 1];
        uint32_t u = sixteenths(corner[u_axis_of(quad->face)]);
        uint32_t v = sixteenths(corner[v_axis_of(quad->face)]);
        for (int k = 0; k < 4; k++)
            weights.of[i][k] = (k & 1 ? u : SIXTEENTHS - u) * (k & 2 ? v : SIXTEENTHS - v);
    }
    return weights;
}

/* Each of the four corners has so many bits. */
static uint32_t blend(const corner_weights *weights, uint32_t corners, int bits) {
    uint32_t blended = 0;
    for (int i = 0; corners && i < 4; i++) {
        uint32_t sum = WHOLE / 2;
        for (int k = 0; k < 4; k++)
            sum += weights->of[i][k] * (corners >> k * bits & ((1U << bits) - 1));
        blended |= sum / WHOLE << i * bits;
    }
    return blended;
}

/* The part of a face's shade that falls on a quad which covers only part of it. */
static face_shade part_of(face_shade whole, const karst_model_quad *quad) {
    corner_weights weights = weigh_corners(quad);
    face_shade part = {.occlusion = (uint8_t)blend(&weights, whole.occlusion, 2)};
    for (int channel = 0; channel < KARST_CHANNEL_COUNT; channel++)
        part.light[channel] = (uint16_t)blend(&weights, whole.light[channel], 4);
    return part;
}

static bool is_evenly_sky_lit(face_shade shade) {
    uint16_t sky = shade.light[KARST_CHANNEL_SKY];
    return shade.occlusion == UINT8_MAX && sky >> 4 == (sky & 0xfff) &&
           !(shade.light[KARST_CHANNEL_RED] | shade.light[KARST_CHANNEL_GREEN] |
             shade.light[KARST_CHANNEL_BLUE]);
}

static void add_quad(mesher *work, karst_pos pos, const block_info *info, uint32_t index,
                     int lift) {
    const karst_blocks *blocks = work->around->blocks;
    const karst_model_quad *quad = &blocks->models[index];
    bool inner = blocks->model_sides[index] == KARST_FACE_COUNT;
    if (!inner && model_quad_is_hidden(blocks, info, quad,
                                       info_at(work->around, karst_pos_beside(pos, quad->face))))
        return;
    bool two_sided = quad->face == KARST_TWO_SIDED;
    karst_face face = two_sided ? KARST_FACE_UP : quad->face;
    face_shade shade = two_sided ? KERNEL(shade_from_within)(work, pos)
                                 : KERNEL(shade_face)(work, pos, face, inner);
    if (!two_sided && !is_evenly_sky_lit(shade))
        shade = part_of(shade, quad);
    karst_wide_quad wide = shaded_quad(pos, info->def.materials[quad->material], face, shade);
    wide.shape = (uint16_t)index;
    wide.quad.low |= ((uint32_t)lift & CHUNK_MASK) << LOW_WIDTH;
    if (info->def.pass == KARST_PASS_BLENDED || !is_evenly_sky_lit(shade)) {
        work->wide_quads.items[work->wide_quads.count++] = wide;
        return;
    }
    wide.quad.high = face | KARST_SKY_LIT_MODEL << HIGH_FACE |
                     (shade.light[KARST_CHANNEL_SKY] & 15U) << HIGH_OCCLUSION | index << HIGH_SKY;
    work->quads.items[work->quads.count++] = wide.quad;
}

static bool add_model(mesher *work, karst_pos pos) {
    const block_info *info = info_at(work->around, pos);
    size_t count = info->def.model_quad_count;
    if (!LIST_RESERVE(work->heap, work->quads, count) ||
        !LIST_RESERVE(work->heap, work->wide_quads, count))
        return false;
    int lift = work->has_ground ? ground_model_lift(work, pos, info) : 0;
    for (uint32_t i = 0; i < count; i++)
        add_quad(work, pos, info, info->first_model_quad + i, lift);
    return true;
}

bool KERNEL(add_models)(mesher *work, uint32_t trait) {
    if (!(work->traits & trait))
        return true;
    const chunk_mask *cells =
        KERNEL(select_cells)(work->around->blocks, work->cells, trait, ALL_LAYERS, &work->selected);
    for (uint32_t cell = next_cell(cells, 0); cell < CHUNK_VOLUME;
         cell = next_cell(cells, cell + 1))
        if (!add_model(work, pos_of(cell)))
            return false;
    return true;
}
