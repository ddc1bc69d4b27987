#include "render/panes.h"

#include <stdlib.h>
#include <string.h>

#include "render/memory.h"

enum {
    FIRST_GROUP = KARST_PASS_BLENDED * KARST_FACING_COUNT,
    FIELD = KARST_CHUNK_SIZE - 1,
    WIDTH_SHIFT = 15,
    MATERIAL_SHIFT = 20,
    LOWERED_SHIFT = 31,
    FACE_SHIFT = 5,
    /* More than the thirds of a cell that can lie between the viewpoint and a face. */
    RANK_COUNT = 3 * 3 * (KARST_CHUNK_SIZE + 1),
};

/* Where x, y and z lie in a quad's low word. */
static const int axis_shifts[3] = {0, 10, 5};

static karst_face face_of(karst_quad quad) {
    return (karst_face)(quad.high >> FACE_SHIFT & 7);
}

static uint32_t width_of(karst_quad quad) {
    return (quad.low >> WIDTH_SHIFT & FIELD) + 1;
}

static uint32_t height_of(karst_quad quad) {
    return (quad.high & FIELD) + 1;
}

static uint32_t material_of(karst_quad quad) {
    return quad.low >> MATERIAL_SHIFT & (KARST_MATERIAL_LIMIT - 1);
}

static karst_wide_quad widen(karst_quad quad) {
    karst_face face = face_of(quad);
    int top_corners = face == KARST_FACE_UP ? 0x1111 : face == KARST_FACE_DOWN ? 0 : 0x1100;
    int drops = quad.low >> LOWERED_SHIFT ? top_corners * KARST_FLUID_DROP : 0;
    return (karst_wide_quad){.quad = quad, .shape = (uint16_t)drops};
}

static uint32_t narrow_count(const karst_mesh *mesh) {
    return mesh->starts[KARST_GROUP_COUNT] - mesh->starts[FIRST_GROUP];
}

static uint32_t blended_count(const karst_mesh *mesh) {
    return narrow_count(mesh) + mesh->wide_starts[KARST_GROUP_COUNT] -
           mesh->wide_starts[FIRST_GROUP];
}

static karst_wide_quad blended_quad(const karst_mesh *mesh, uint32_t index) {
    if (index < narrow_count(mesh))
        return widen(mesh->quads[mesh->starts[FIRST_GROUP] + index]);
    return mesh->wide_quads[mesh->wide_starts[FIRST_GROUP] + index - narrow_count(mesh)];
}

bool panes_need_order(const karst_mesh *mesh) {
    for (uint32_t i = 1; i < blended_count(mesh); i++)
        if (material_of(blended_quad(mesh, i).quad) != material_of(blended_quad(mesh, 0).quad))
            return true;
    return false;
}

/* Faces merge only when they look alike, so each piece keeps the whole quad's corners. */
static karst_wide_quad *cut_quad(karst_wide_quad whole, karst_wide_quad *out) {
    int axis = (int)face_of(whole.quad) / 2;
    int u_shift = axis_shifts[axis == 0 ? 2 : 0];
    int v_shift = axis_shifts[axis == 1 ? 2 : 1];
    for (uint32_t v = 0; v < height_of(whole.quad); v++)
        for (uint32_t u = 0; u < width_of(whole.quad); u++, out++) {
            *out = whole;
            out->quad.low &= ~((uint32_t)FIELD << WIDTH_SHIFT);
            out->quad.low += (u << u_shift) + (v << v_shift);
            out->quad.high &= ~(uint32_t)FIELD;
        }
    return out;
}

bool panes_cut(const karst_mesh *mesh, karst_mesh *cut, karst_error *error) {
    uint32_t kept = mesh->wide_starts[FIRST_GROUP];
    uint32_t total = kept;
    for (uint32_t i = 0; i < blended_count(mesh); i++) {
        karst_quad quad = blended_quad(mesh, i).quad;
        total += width_of(quad) * height_of(quad);
    }
    *cut = *mesh;
    cut->wide_quads = render_allocate(total, sizeof *cut->wide_quads, error);
    if (!cut->wide_quads)
        return false;
    if (kept)
        memcpy(cut->wide_quads, mesh->wide_quads, kept * sizeof *cut->wide_quads);
    karst_wide_quad *out = cut->wide_quads + kept;
    for (uint32_t i = 0; i < blended_count(mesh); i++)
        out = cut_quad(blended_quad(mesh, i), out);
    for (int group = FIRST_GROUP; group <= KARST_GROUP_COUNT; group++) {
        cut->starts[group] = mesh->starts[FIRST_GROUP];
        cut->wide_starts[group] = group > PANE_GROUP ? total : kept;
    }
    return true;
}

static int32_t nearest_around_chunk(int32_t chunk, int32_t cell) {
    int64_t offset = cell - (int64_t)chunk * KARST_CHUNK_SIZE;
    return offset < -1 ? -1 : offset > KARST_CHUNK_SIZE ? KARST_CHUNK_SIZE : (int32_t)offset;
}

karst_pos panes_viewpoint(karst_chunk_pos chunk, karst_pos eye) {
    return (karst_pos){nearest_around_chunk(chunk.x, eye.x), nearest_around_chunk(chunk.y, eye.y),
                       nearest_around_chunk(chunk.z, eye.z)};
}

/* Lower is farther. Two faces can lie in one place, as those of water and of the glass behind it
 * do; so each counts as a little inside its own cell. */
static int rank_of(karst_quad quad, karst_pos viewpoint) {
    const int32_t eye[3] = {viewpoint.x, viewpoint.y, viewpoint.z};
    int face = (int)face_of(quad);
    int steps = 0;
    for (int axis = 0; axis < 3; axis++) {
        int cell = (int)(quad.low >> axis_shifts[axis] & FIELD);
        int toward_face = axis != face / 2 ? 0 : face & 1 ? 1 : -1;
        steps += abs(3 * (cell - eye[axis]) + toward_face);
    }
    return RANK_COUNT - 1 - steps;
}

void panes_sort(const karst_wide_quad *panes, size_t count, karst_pos viewpoint,
                karst_wide_quad *sorted) {
    size_t starts[RANK_COUNT + 1] = {0};
    for (size_t i = 0; i < count; i++)
        starts[rank_of(panes[i].quad, viewpoint) + 1]++;
    for (int rank = 1; rank < RANK_COUNT; rank++)
        starts[rank] += starts[rank - 1];
    for (size_t i = 0; i < count; i++)
        sorted[starts[rank_of(panes[i].quad, viewpoint)]++] = panes[i];
}
