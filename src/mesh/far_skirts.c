/* The skirts of smooth land and its sea: a tile's whole cross-section, so that it is a closed solid
 * whatever lies beside it. They are shaded as the surface above them, and so do not show. */
#include "mesh/far_land.h"

enum { STRETCH = 8, DAYLIGHT_CELLS = 4 };

typedef struct edge {
    far_land *land;
    karst_face face;
    int left, right; /* the corners of each cell that lie on it, as seen from outside */
} edge;

static karst_pos cell_of(const edge *side, int32_t along) {
    int32_t line = side->face & 1 ? CHUNK_MASK : 0;
    return side->face < KARST_FACE_DOWN ? (karst_pos){line, 0, along} : (karst_pos){along, 0, line};
}

static const shaft *shaft_of(const edge *side, int32_t along) {
    return far_shaft(side->land, cell_of(side, along).x, cell_of(side, along).z);
}

static joint joint_at(const edge *side, const shaft *cell, uint32_t end, int corner) {
    return side->land->joints[cell->ends[end].joints[corner]];
}

static void hang(const edge *side, joint left, joint right, int32_t left_y, int32_t right_y) {
    far_land *land = side->land;
    if (left.y <= left_y && right.y <= right_y)
        return;
    karst_far_patch made;
    made.corners[0] = far_add_vertex(land, &left, true);
    made.corners[3] = far_add_vertex(land, &right, true);
    left.y = left_y;
    right.y = right_y;
    made.corners[1] = far_add_vertex(land, &left, true);
    made.corners[2] = far_add_vertex(land, &right, true);
    land->out_of_memory |=
        !LIST_PUSH(land->heap, land->groups[KARST_FAR_SKIRTS + side->face], made);
}

/* No other level's surface is likely to be lower than this. It is 0 where the land floats. */
static int32_t daylight_floor(const edge *side, int32_t first) {
    int32_t lowest = INT32_MAX;
    for (int32_t along = first; along < first + STRETCH; along++) {
        const shaft *cell = shaft_of(side, along);
        for (int i = 0; i < 2; i++) {
            int corner = i ? side->left : side->right;
            if (!cell->count || joint_at(side, cell, cell->count - 1, corner).y > 0)
                return 0;
            lowest = min_i32(lowest, joint_at(side, cell, cell->count - 2, corner).y);
        }
    }
    return max_i32(lowest - (DAYLIGHT_CELLS * STEPS << side->land->level), 0);
}

static void add_cell(const edge *side, int32_t along, int32_t floor) {
    const far_land *land = side->land;
    const shaft *cell = shaft_of(side, along);
    karst_pos at = cell_of(side, along);
    int32_t sea_y = 0;
    if (far_sheet_has(&land->sea, at.x, at.z)) {
        sea_y = land->sea_y;
        hang(side, land->sea_joints[at.z + side->left / 2][at.x + side->left % 2],
             land->sea_joints[at.z + side->right / 2][at.x + side->right % 2], floor, floor);
    }
    for (uint32_t end = 0; end < cell->count; end += 2) {
        joint left = joint_at(side, cell, end, side->left);
        joint right = joint_at(side, cell, end, side->right);
        if (max_i32(left.y, right.y) >= sea_y)
            hang(side, left, right, max_i32(joint_at(side, cell, end + 1, side->left).y, floor),
                 max_i32(joint_at(side, cell, end + 1, side->right).y, floor));
    }
}

/* It overlaps the skirts above it, which closes their T-junctions. */
static void add_buried(const edge *side, int32_t first, int32_t floor) {
    bool reversed = side->left > side->right;
    joint ends[2];
    for (int i = 0; i < 2; i++) {
        const shaft *cell = shaft_of(side, i == reversed ? first : first + STRETCH - 1);
        ends[i] = joint_at(side, cell, cell->count - 1, i ? side->right : side->left);
        ends[i].y = floor + (STEPS << side->land->level) / 2;
        ends[i].kind = KARST_FAR_BURIED;
    }
    hang(side, ends[0], ends[1], 0, 0);
}

void far_add_land_skirt(far_land *land, karst_face face) {
    static const int corners[KARST_FACE_COUNT][2] = {[KARST_FACE_WEST] = {0, 2},
                                                     [KARST_FACE_EAST] = {3, 1},
                                                     [KARST_FACE_NORTH] = {1, 0},
                                                     [KARST_FACE_SOUTH] = {2, 3}};
    const edge side = {land, face, corners[face][0], corners[face][1]};
    for (int32_t first = 0; first < CHUNK_SIZE; first += STRETCH) {
        int32_t floor = daylight_floor(&side, first);
        for (int32_t along = first; along < first + STRETCH; along++)
            add_cell(&side, along, floor);
        if (floor > 0)
            add_buried(&side, first, floor);
    }
}
