/* Cuts a sheet into rectangles that are nearly flat, and those into patches. A rectangle takes in
 * every corner that its neighbours put on its sides, so there are no T-junctions. */
#include "mesh/far_land.h"

#include <math.h>
#include <string.h>

enum {
    /* Haze and reflections are worked out at corners, so a patch must be small in the picture. */
    WIDEST = 8,
    DEPTH_TOLERANCE = 2 * STEPS,
    NORMAL_TOLERANCE = 40, /* of 127 */
};

typedef struct plot {
    int32_t x, z, width, length;
} plot;

/* What must change evenly across a plot, in units of how far it may stray. */
typedef float measures __attribute__((vector_size(4 * sizeof(float))));

typedef struct cutting {
    measures measured[CORNER_SPAN][CORNER_SPAN];
    far_land *land;
    far_sheet *sheet;
    int count;
    plot plots[CHUNK_AREA];
} cutting;

uint16_t far_add_vertex(far_land *land, const joint *from, bool skirt) {
    uint32_t y = (uint32_t)min_i32(from->y, KARST_WORLD_HEIGHT * STEPS - 1);
    karst_far_vertex made = {(uint32_t)(from->x | from->z << 6) | y << 12 |
                                 (uint32_t)from->kind << 30,
                             (uint32_t)(from->material | from->covered << 11 | skirt << 12) |
                                 (uint32_t)from->detail << 16};
    land->out_of_memory |= !LIST_PUSH(land->heap, land->vertices, made);
    return (uint16_t)(land->vertices.count - 1);
}

void far_add_patch(far_land *land, joint *const corners[4]) {
    karst_far_patch made;
    for (int i = 0; i < 4; i++) {
        if (!corners[i]->number)
            corners[i]->number = far_add_vertex(land, corners[i], false) + 1;
        corners[i]->kept = true;
        made.corners[i] = corners[i]->number - 1;
    }
    land->out_of_memory |= !LIST_PUSH(land->heap, land->groups[KARST_FACE_UP], made);
}

static joint *corner_of(const cutting *work, plot area, int index) {
    return work->sheet->corners[area.z + index / 2 * area.length][area.x + index % 2 * area.width];
}

/* How far merging may move the land, in steps. */
static int32_t tolerance_of(const far_land *land) {
    return (STEPS << land->level) / 4;
}

static measures measures_of(const far_land *land, const joint *at) {
    if (at->kind == KARST_FAR_FLUID)
        return (measures){(float)at->detail / DEPTH_TOLERANCE};
    return (measures){(float)at->y / (float)tolerance_of(land),
                      (float)(int8_t)at->detail / NORMAL_TOLERANCE,
                      (float)(int8_t)(at->detail >> 8) / NORMAL_TOLERANCE};
}

/* Nothing merges across a shore, however gentle, or it would move. */
static bool are_alike(const far_land *land, const joint *a, const joint *b) {
    return a->material == b->material && a->covered == b->covered &&
           (a->y < land->sea_y) == (b->y < land->sea_y);
}

typedef struct coverage {
    bool any, all;
} coverage;

static coverage coverage_of(const cutting *work, plot area) {
    uint32_t span = ((1U << area.width) - 1) << area.x, any = 0, all = span;
    for (int32_t z = area.z; z < area.z + area.length; z++) {
        any |= work->sheet->cells[z] & span;
        all &= work->sheet->cells[z];
    }
    return (coverage){any != 0, all == span};
}

/* How much of the tolerance its heights take up. Above 1, it cannot be merged. */
static float strain_of(const cutting *work, plot area) {
    if (!coverage_of(work, area).all)
        return INFINITY;
    if (area.width * area.length == 1)
        return 0;
    const measures *north = &work->measured[area.z][area.x];
    const measures *south = &work->measured[area.z + area.length][area.x];
    /* Triangles leave a twisted plot by a quarter of this. */
    measures twist = north[0] - north[area.width] - south[0] + south[area.width];
    float least = fabsf(twist[0]) / 4, most = 0;
    measures start = north[0], southward = (south[0] - start) / (float)area.length;
    measures eastward = (north[area.width] - start) / (float)area.width;
    twist /= (float)(area.width * area.length);
    for (int32_t z = 0; z <= area.length; z++, start += southward, eastward += twist) {
        for (int32_t x = 0; x <= area.width; x++) {
            const joint *at = work->sheet->corners[area.z + z][area.x + x];
            measures miss = start + eastward * (float)x - work->measured[area.z + z][area.x + x];
            float strain = least + fabsf(miss[0]);
            bool inner = x > 0 && x < area.width && z > 0 && z < area.length;
            if (!are_alike(work->land, at, corner_of(work, area, 0)) || (inner && at->kept) ||
                strain > 1 || fabsf(miss[1]) + fabsf(miss[2]) > 1)
                return INFINITY;
            most = strain > most ? strain : most;
        }
    }
    return most;
}

static plot half_of(plot area, bool along_x, int32_t which) {
    return along_x ? (plot){area.x + which * area.width / 2, area.z, area.width / 2, area.length}
                   : (plot){area.x, area.z + which * area.length / 2, area.width, area.length / 2};
}

static int count_even_halves(const cutting *work, plot area, bool along_x) {
    if ((along_x ? area.width : area.length) == 1)
        return -1;
    return (strain_of(work, half_of(area, along_x, 0)) <= 1) +
           (strain_of(work, half_of(area, along_x, 1)) <= 1);
}

/* Both the true surface and the triangles are within the strain of an even one. */
static void keep(cutting *work, plot area, float strain) {
    uint16_t sag = (uint16_t)(2 * strain * (float)tolerance_of(work->land));
    for (int32_t z = area.z; z < area.z + area.length; z++)
        for (int32_t x = area.x; x < area.x + area.width; x++)
            work->sheet->sags[z][x] = sag;
    for (int i = 0; i < 4; i++)
        corner_of(work, area, i)->kept = true;
    work->plots[work->count++] = area;
}

static void cut(cutting *work, plot area) {
    if (!coverage_of(work, area).any)
        return;
    float strain = strain_of(work, area);
    if (strain <= 1) {
        keep(work, area, strain);
        return;
    }
    int lead = count_even_halves(work, area, true) - count_even_halves(work, area, false);
    bool along_x = lead ? lead > 0 : area.width >= area.length;
    cut(work, half_of(area, along_x, 0));
    cut(work, half_of(area, along_x, 1));
}

/* The next joint that is kept, on one of the two ways round a plot from its first corner to its
 * last. Way 0 goes east first, and way 1 south. */
static joint *walk_on(const cutting *work, plot area, int way, int32_t *walked) {
    for (;;) {
        int32_t ahead = min_i32(++*walked, way ? area.length : area.width), aside = *walked - ahead;
        joint *at =
            work->sheet->corners[area.z + (way ? ahead : aside)][area.x + (way ? aside : ahead)];
        if (at->kept || at->x % CHUNK_SIZE == 0 || at->z % CHUNK_SIZE == 0)
            return at;
    }
}

/* Zigzags between the two ways, two triangles at a time. A tile's own sides keep every joint, since
 * the neighbour may need any of them. */
static void fill(const cutting *work, plot area) {
    int32_t walked[2] = {0, 0}, whole = area.width + area.length;
    joint *behind = corner_of(work, area, 0), *last = corner_of(work, area, 3);
    joint *ways[2] = {walk_on(work, area, 0, &walked[0]), walk_on(work, area, 1, &walked[1])};
    for (int step = 0;; step++) {
        int32_t further[2] = {walked[0], walked[1]};
        joint *next[2] = {walk_on(work, area, 0, &further[0]), walk_on(work, area, 1, &further[1])};
        int way = further[1] < further[0];
        if (step % 2 == 0)
            far_add_patch(work->land, (joint *[]){ways[1], next[way], ways[0], behind});
        if (further[way] == whole) {
            if (step % 2)
                far_add_patch(work->land, (joint *[]){ways[1], last, ways[0], ways[0]});
            return;
        }
        behind = ways[way];
        ways[way] = next[way];
        walked[way] = further[way];
    }
}

void far_add_sheet(far_land *land, far_sheet *sheet) {
    cutting work;
    work.land = land;
    work.sheet = sheet;
    work.count = 0;
    memset(sheet->sags, 0, sizeof sheet->sags);
    for (int32_t z = 0; z < CORNER_SPAN; z++)
        for (int32_t x = 0; x < CORNER_SPAN; x++)
            if (sheet->corners[z][x])
                work.measured[z][x] = measures_of(land, sheet->corners[z][x]);
    for (int32_t z = 0; z < CHUNK_SIZE; z += WIDEST)
        for (int32_t x = 0; x < CHUNK_SIZE; x += WIDEST)
            cut(&work, (plot){x, z, WIDEST, WIDEST});
    for (int i = 0; i < work.count; i++)
        fill(&work, work.plots[i]);
}
