#include "tetra_reference.h"

#include "hills.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct corner {
    karst_vec3 place;
    double density;
} corner;

/* Twice as long as the triangle's area. */
static karst_vec3 normal_of(const karst_triangle *triangle) {
    karst_vec3 u = vec_less(triangle->corners[1], triangle->corners[0]);
    karst_vec3 v = vec_less(triangle->corners[2], triangle->corners[0]);
    return (karst_vec3){u.y * v.z - u.z * v.y, u.z * v.x - u.x * v.z, u.x * v.y - u.y * v.x};
}

static karst_vec3 crossing(corner in, corner out) {
    double share = in.density / (in.density - out.density);
    karst_vec3 way = vec_less(out.place, in.place);
    return (karst_vec3){in.place.x + way.x * share, in.place.y + way.y * share,
                        in.place.z + way.z * share};
}

static void march_tetrahedron(const corner corners[4], soup *triangles) {
    karst_vec3 cut[4], outward = {0};
    int count = 0;
    for (const corner *in = corners; in < corners + 4; in++)
        for (const corner *out = corners; out < corners + 4; out++)
            if (in->density < 0 && out->density >= 0) {
                cut[count++] = crossing(*in, *out);
                outward = vec_less(out->place, in->place);
            }
    for (int i = 0; i + 3 <= count; i++) {
        karst_triangle made = {{cut[i], cut[i + 1], cut[i + 2]}};
        if (vec_dot(normal_of(&made), outward) < 0)
            made = (karst_triangle){{cut[i], cut[i + 2], cut[i + 1]}};
        assert_true(LIST_PUSH(NULL, *triangles, made));
    }
}

void tetra_reference(const float *densities, int cells, soup *triangles) {
    static const int orders[6][3] = {{0, 1, 2}, {0, 2, 1}, {1, 0, 2},
                                     {1, 2, 0}, {2, 0, 1}, {2, 1, 0}};
    for (int cell = 0; cell < cells * cells * cells; cell++) {
        for (size_t order = 0; order < LENGTH(orders); order++) {
            int at[3] = {cell % cells, cell / cells / cells, cell / cells % cells};
            corner corners[4];
            for (int i = 0; i < 4; i++) {
                corners[i] = (corner){
                    {at[0], at[1], at[2]},
                    densities[(at[1] * KARST_SECTOR_SPAN + at[2]) * KARST_SECTOR_SPAN + at[0]]};
                at[orders[order][i % 3]]++;
            }
            march_tetrahedron(corners, triangles);
        }
    }
}

static int compare_places(const void *a, const void *b) {
    return memcmp(a, b, sizeof(karst_vec3)); /* NOLINT: vertices must be equal bit for bit */
}

/* Lists each triangle's edges as pairs of vertex numbers, and returns how many vertices there are.
 */
static size_t weld(const soup *triangles, uint64_t *edges) {
    size_t count = triangles->count * 3, kept = 0;
    karst_vec3 *places = malloc(count * sizeof *places);
    assert_non_null(places);
    memcpy(places, triangles->items, count * sizeof *places);
    qsort(places, count, sizeof *places, compare_places);
    for (size_t i = 0; i < count; i++)
        if (kept == 0 || compare_places(&places[i], &places[kept - 1]) != 0)
            places[kept++] = places[i];
    for (size_t i = 0; i < count; i++) {
        const karst_vec3 *found = bsearch(&triangles->items[i / 3].corners[i % 3], places, kept,
                                          sizeof *places, compare_places);
        edges[i] |= (uint64_t)(found - places) << 32;
        edges[i - i % 3 + (i + 2) % 3] |= (uint64_t)(found - places);
    }
    free(places);
    return kept;
}

static uint32_t root_of(uint32_t *parents, uint32_t vertex) {
    while (parents[vertex] != vertex)
        vertex = parents[vertex] = parents[parents[vertex]];
    return vertex;
}

static int count_pieces(const uint64_t *edges, size_t count, size_t vertices) {
    uint32_t *parents = calloc(count, sizeof *parents);
    assert_non_null(parents);
    for (uint32_t i = 0; i < vertices; i++)
        parents[i] = i;
    int pieces = (int)vertices;
    for (size_t i = 0; i < count; i++) {
        uint32_t a = root_of(parents, (uint32_t)edges[i]);
        uint32_t b = root_of(parents, (uint32_t)(edges[i] >> 32));
        parents[a] = b;
        pieces -= a != b;
    }
    free(parents);
    return pieces;
}

static bool is_closed(uint64_t *edges, size_t count) {
    qsort(edges, count, sizeof *edges, compare_u64);
    for (size_t i = 0; i < count; i++) {
        uint64_t reversed = edges[i] << 32 | edges[i] >> 32;
        if (reversed == edges[i] || (i > 0 && edges[i] == edges[i - 1]) ||
            !bsearch(&reversed, edges, count, sizeof *edges, compare_u64))
            return false;
    }
    return true;
}

surface_measures measure_surface(const soup *triangles) {
    size_t count = triangles->count * 3;
    if (count == 0)
        return (surface_measures){.closed = true};
    uint64_t *edges = calloc(count, sizeof *edges);
    assert_non_null(edges);
    size_t vertices = weld(triangles, edges);
    surface_measures found = {
        .closed = is_closed(edges, count),
        .pieces = count_pieces(edges, count, vertices),
        .euler_characteristic = (int)vertices - (int)count / 2 + (int)triangles->count,
    };
    free(edges);
    for (size_t i = 0; i < triangles->count; i++) {
        karst_vec3 normal = normal_of(&triangles->items[i]);
        found.area += sqrt(vec_dot(normal, normal)) / 2;
        found.volume += vec_dot(normal, triangles->items[i].corners[0]) / 6;
    }
    return found;
}
