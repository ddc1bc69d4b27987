#include "mesh/tetra.h"

#include <math.h>

#include "base/error.h"
#include "base/memory.h"

_Static_assert(sizeof(karst_smooth_vertex) == 12, "vertices are sent to the GPU as they are");

static owned_slots describe_slots(uint32_t owned) {
    owned_slots slots = {0};
    for (uint32_t slot = 0, rank = 0; slot < TETRA_SLOTS; slot++) {
        slots.ranks[slot] = rank;
        if (owned >> slot & 1)
            slots.directions[rank++] = slot_direction(slot) << 24;
    }
    return slots;
}

static tetra_case describe_case(const char *letters) {
    tetra_case made = {0};
    for (; *letters; letters++) {
        uint32_t corner = letter_corner(*letters), slot = letter_slot(*letters);
        uint32_t point = ((corner >> 2) * POINT_SPAN + (corner >> 1 & 1)) * POINT_SPAN + corner % 2;
        made.numbers_at[made.index_count++] = (uint16_t)(point * TETRA_SLOTS + slot);
        made.owned |= (uint8_t)((corner == 0) << slot);
    }
    made.owned_count = (uint8_t)__builtin_popcount(made.owned);
    return made;
}

karst_smoother *karst_smoother_create(const karst_allocator *allocator, karst_simd simd,
                                      karst_error *error) {
    if (!simd_choose(&simd, error))
        return NULL;
    karst_smoother *work = heap_aligned(allocator, sizeof *work);
    if (!work) {
        fail_memory(error);
        return NULL;
    }
    work->kernel = KERNEL_SELECT(tetra_mesh, simd);
    for (uint32_t owned = 0; owned < LENGTH(work->slots); owned++)
        work->slots[owned] = describe_slots(owned);
    for (int i = 0; i < TETRA_CASE_COUNT; i++)
        work->cases[i] = describe_case(TETRA_CASES[i]);
    return work;
}

void karst_smoother_destroy(karst_smoother *work) {
    karst_free(work);
}

karst_smooth_mesh karst_smoother_mesh(karst_smoother *work, karst_sector sector) {
    return work->kernel(work, sector);
}

karst_vec3 karst_smooth_normal(const karst_smooth_vertex *vertex) {
    double x = vertex->normal[0] / 127.0, z = vertex->normal[1] / 127.0;
    double y = 1 - fabs(x) - fabs(z);
    if (y < 0) {
        x -= copysign(y, x);
        z -= copysign(y, z);
    }
    double length = sqrt(x * x + y * y + z * z);
    return (karst_vec3){x / length, y / length, z / length};
}

static karst_vec3 place_vertex(const float densities[8], char letter) {
    uint32_t corner = letter_corner(letter), direction = slot_direction(letter_slot(letter));
    i32v steps =
        crossing_steps((f32v){0} + densities[corner], (f32v){0} + densities[corner | direction]);
    double along = (double)steps[0] / KARST_SMOOTH_STEPS;
    return (karst_vec3){(corner & 1) + (direction & 1) * along,
                        (corner >> 2) + (direction >> 2) * along,
                        (corner >> 1 & 1) + (direction >> 1 & 1) * along};
}

int karst_smooth_cell(const float densities[8],
                      karst_triangle triangles[KARST_CELL_TRIANGLE_LIMIT]) {
    int inside = 0, count = 0;
    for (int corner = 0; corner < 8; corner++)
        inside |= (densities[corner] < 0) << corner;
    for (const char *letters = TETRA_CASES[inside]; *letters; letters += 3, count++)
        for (int i = 0; i < 3; i++)
            triangles[count].corners[i] = place_vertex(densities, letters[i]);
    return count;
}
