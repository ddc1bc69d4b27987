/* Where the ends of four shafts meet. A corner depends on those four alone, so tiles of one level
 * agree on theirs. */
#include "mesh/far_land.h"
#include "mesh/normal.h"

#include <math.h>

enum {
    MEETING_LIMIT = 4 * SHAFT_END_LIMIT,
    /* Or a pit one cell wide would be averaged away. */
    SCULPTED_WEIGHT = 4,
    /* At a shore, heights count only this far from the sea, or cliffs and deeps would move it. */
    SHORE_RISE = 3 * STEPS,
    DARKEST_DEPTH = 16 * STEPS,
};

/* Steeper land shows what is under its surface. This is the normal's y. */
#define STEEPEST_SURFACE 0.45F

/* End i of shaft s, which is z * 2 + x of the four, is member s * SHAFT_END_LIMIT + i. */
typedef struct meeting {
    shaft *shafts[4];
    int32_t x, z;
    uint8_t leaders[MEETING_LIMIT];
    int32_t walls[MEETING_LIMIT][2]; /* the height of those that a member tops, facing +x and +z */
} meeting;

static shaft_end *end_of(const meeting *corner, int member) {
    return &corner->shafts[member / SHAFT_END_LIMIT]->ends[member % SHAFT_END_LIMIT];
}

static uint8_t leader_of(const meeting *corner, uint8_t member) {
    while (corner->leaders[member] != member)
        member = corner->leaders[member];
    return member;
}

/* Going down two neighbours together, a wall begins at one end and stops at the next. */
static void join_pair(meeting *corner, int first, int axis) {
    const int sides[2] = {first, first + 1 + axis};
    const shaft *low = corner->shafts[sides[0]], *high = corner->shafts[sides[1]];
    uint32_t taken[2] = {0, 0};
    while (taken[0] + taken[1] < low->count + high->count) {
        uint8_t wall[2];
        for (int i = 0; i < 2; i++) {
            int side = taken[0] == low->count ||
                       (taken[1] < high->count && high->ends[taken[1]].y > low->ends[taken[0]].y);
            wall[i] = (uint8_t)(sides[side] * SHAFT_END_LIMIT + (int)taken[side]++);
        }
        bool low_is_solid = (wall[0] / SHAFT_END_LIMIT == first) == (wall[0] % 2 == 0);
        int32_t height = end_of(corner, wall[0])->y - end_of(corner, wall[1])->y;
        corner->walls[wall[0]][axis] += low_is_solid ? height : -height;
        corner->leaders[leader_of(corner, wall[1])] = leader_of(corner, wall[0]);
    }
}

static int32_t weight_of(const shaft_end *end) {
    return end->sculpted ? SCULPTED_WEIGHT : 1;
}

static bool is_drowned(const far_land *land, const meeting *corner, int member) {
    return corner->shafts[member / SHAFT_END_LIMIT]->sea && end_of(corner, member)->y < land->sea_y;
}

/* At level 0 there are only skirts, which must reach the real ground wherever that is. */
static int32_t highest_of(const meeting *corner, const uint8_t *members, int count) {
    int32_t highest = 0;
    for (int i = 0; i < count; i++)
        highest = max_i32(highest, end_of(corner, members[i])->y);
    return highest;
}

/* The mean spreads a cliff over two cells, and makes a cone of a tower. So the higher the cliff,
 * the nearer a corner goes to its top, if at least two of the four cells are up there. */
static int32_t steepened(const far_land *land, const meeting *corner, const uint8_t *members,
                         int count, int32_t mean) {
    int32_t highest = 0, second = 0, lowest = INT32_MAX;
    for (int i = 0; i < count; i++) {
        const shaft_end *end = end_of(corner, members[i]);
        if (end->sculpted || members[i] % 2)
            return mean;
        second = max_i32(second, min_i32(highest, end->y));
        highest = max_i32(highest, end->y);
        lowest = min_i32(lowest, end->y);
    }
    int32_t cell = STEPS << land->level;
    int32_t share = clamp_i32(second - lowest - cell, 0, cell);
    return mean + (int32_t)((int64_t)max_i32(second - mean, 0) * share / cell);
}

static int32_t height_of(const far_land *land, const meeting *corner, const uint8_t *members,
                         int count) {
    int drowned = 0;
    for (int i = 0; i < count; i++)
        drowned += is_drowned(land, corner, members[i]);
    bool shore = drowned > 0 && drowned < count;
    int32_t sum = 0, weight = 0;
    for (int i = 0; i < count; i++) {
        const shaft_end *end = end_of(corner, members[i]);
        int32_t y = end->y;
        if (shore)
            y = clamp_i32(y, land->sea_y - SHORE_RISE, land->sea_y + SHORE_RISE);
        sum += y * weight_of(end);
        weight += weight_of(end);
    }
    int32_t mean = (sum + weight / 2) / weight;
    if (!shore)
        return steepened(land, corner, members, count, mean);
    return 2 * drowned >= count ? min_i32(mean, land->sea_y - 1) : max_i32(mean, land->sea_y + 1);
}

static const shaft_end *commonest_of(const meeting *corner, const uint8_t *members, int count) {
    const shaft_end *commonest = end_of(corner, members[0]);
    for (int32_t i = 0, most = 0; i < count; i++) {
        const shaft_end *end = end_of(corner, members[i]);
        int32_t votes = 0;
        for (int other = i; other < count; other++)
            if (end_of(corner, members[other])->material == end->material)
                votes += weight_of(end_of(corner, members[other]));
        commonest = votes > most ? end : commonest;
        most = max_i32(most, votes);
    }
    return commonest;
}

/* The normal is the sum of the faces that blocks would have here, by their areas. */
static joint joint_of(const far_land *land, const meeting *corner, const uint8_t *members,
                      int count) {
    int32_t east = 0, up = 0, south = 0;
    bool covered = true;
    for (int i = 0; i < count; i++) {
        east += corner->walls[members[i]][0];
        south += corner->walls[members[i]][1];
        up += members[i] % 2 ? -1 : 1;
        covered &= members[i] % SHAFT_END_LIMIT > 0;
    }
    float x = (float)east, z = (float)south;
    float y = up || east || south ? (float)(up * (STEPS / 2 << land->level)) : 1;
    const shaft_end *look = commonest_of(corner, members, count);
    bool cliff = y < STEEPEST_SURFACE * sqrtf(x * x + y * y + z * z);
    return (joint){
        .y = land->level ? height_of(land, corner, members, count)
                         : highest_of(corner, members, count),
        .detail = (uint16_t)normal_pack((f32v){0} + x, (f32v){0} + y, (f32v){0} + z)[0],
        .material = cliff ? look->cliff_material : look->material,
        .x = (uint8_t)corner->x,
        .z = (uint8_t)corner->z,
        .kind = KARST_FAR_GROUND,
        .covered = covered,
    };
}

static void add_joint(far_land *land, const meeting *corner, const uint8_t *members, int count) {
    int highest_ends = 0;
    bool on_floor = true;
    for (int i = 0; i < count; i++) {
        shaft_end *end = end_of(corner, members[i]);
        end->joints[3 - members[i] / SHAFT_END_LIMIT] = (uint16_t)land->joint_count;
        highest_ends += members[i] % SHAFT_END_LIMIT == 0;
        on_floor &= end->y == 0;
    }
    joint *made = &land->joints[land->joint_count++];
    *made = on_floor ? (joint){.x = (uint8_t)corner->x,
                               .z = (uint8_t)corner->z,
                               .material = end_of(corner, members[0])->material}
                     : joint_of(land, corner, members, count);
    if (highest_ends == 4)
        land->top.corners[corner->z][corner->x] = made;
}

static void join_any(far_land *land, meeting *corner) {
    uint8_t all[MEETING_LIMIT], members[MEETING_LIMIT];
    int total = 0;
    for (int i = 0; i < 4; i++)
        for (uint32_t end = 0; end < corner->shafts[i]->count; end++) {
            uint8_t member = (uint8_t)(i * SHAFT_END_LIMIT + (int)end);
            all[total++] = corner->leaders[member] = member;
        }
    for (int i = 0; i < 2; i++) {
        join_pair(corner, 2 * i, 0);
        join_pair(corner, i, 1);
    }
    for (int leader = 0; leader < total; leader++) {
        int count = 0;
        for (int i = 0; i < total; i++)
            if (leader_of(corner, all[i]) == all[leader])
                members[count++] = all[i];
        if (count > 0)
            add_joint(land, corner, members, count);
    }
}

/* What join_any() comes to where there is only ground, as there mostly is. */
static void join_plain(far_land *land, meeting *corner) {
    enum { NEXT = SHAFT_END_LIMIT };
    static const uint8_t tops[4] = {0, NEXT, 2 * NEXT, 3 * NEXT};
    static const uint8_t bottoms[4] = {1, NEXT + 1, 2 * NEXT + 1, 3 * NEXT + 1};
    for (int i = 0; i < 4; i++) {
        int32_t y = corner->shafts[i]->ends[0].y;
        corner->walls[0][0] += i % 2 ? -y : y;
        corner->walls[0][1] += i / 2 ? -y : y;
    }
    add_joint(land, corner, tops, 4);
    add_joint(land, corner, bottoms, 4);
}

static void join_sea(far_land *land, const meeting *corner) {
    joint *made = &land->sea_joints[corner->z][corner->x];
    *made = (joint){land->sea_y, .x = (uint8_t)corner->x, .z = (uint8_t)corner->z,
                    .kind = KARST_FAR_FLUID};
    for (int i = 0; i < 4; i++) {
        const shaft *cell = corner->shafts[i];
        if (!cell->sea)
            continue;
        int32_t depth = land->sea_y - cell->sea->bottom * STEPS;
        made->detail += (uint16_t)(min_i32(depth, DARKEST_DEPTH) / 4);
        made->material =
            block_info_of(land->blocks, cell->sea->surface)->def.materials[KARST_FACE_UP];
    }
    land->sea.corners[corner->z][corner->x] = made;
}

static void join_corner(far_land *land, int32_t x, int32_t z) {
    meeting corner = {.x = x, .z = z};
    bool plain = true;
    for (int i = 0; i < 4; i++) {
        corner.shafts[i] = far_shaft(land, x - 1 + i % 2, z - 1 + i / 2);
        plain &= corner.shafts[i]->count == 2 && corner.shafts[i]->ends[1].y == 0;
    }
    land->top.corners[z][x] = NULL;
    (plain ? join_plain : join_any)(land, &corner);
    join_sea(land, &corner);
}

void far_join_corners(far_land *land) {
    land->joint_count = 0;
    for (int32_t z = 0; z < CORNER_SPAN; z++)
        for (int32_t x = 0; x < CORNER_SPAN; x++)
            if (far_has_joints(land, x, z))
                join_corner(land, x, z);
}
