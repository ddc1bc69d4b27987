#include "sim/ground_aim.h"

#include "sim/surface.h"

#include <math.h>

/* The cell that holds the ground there, and its side that faces the open. Of the edges of the cube
 * that the surface crosses, it takes one that is near the point and runs along the normal. */
static void describe(cell_reader *reader, karst_pos first, karst_vec3 point, karst_vec3 normal,
                     karst_target *target) {
    static const int CORNER_BITS[] = {1, 4, 2}; /* by axis */
    double best = INFINITY;
    for (int edge = 0; edge < 8 * 3; edge++) {
        int corner = edge / 3, axis = edge % 3, other = corner ^ CORNER_BITS[axis];
        karst_pos inside = surface_corner(first, corner);
        if (surface_density(reader, inside) >= 0 ||
            surface_density(reader, surface_corner(first, other)) < 0)
            continue;
        karst_vec3 from = vec_of(surface_corner((karst_pos){0}, corner));
        karst_vec3 along = vec_less(vec_of(surface_corner((karst_pos){0}, other)), from);
        karst_vec3 offset = vec_less(point, from);
        karst_vec3 aside = vec_less(offset, vec_times(along, vec_dot(offset, along)));
        double cost = vec_dot(aside, aside) - vec_dot(along, normal);
        if (cost >= best)
            continue;
        best = cost;
        const block_info *info = block_info_of(reader->blocks, read_cell(reader, inside).block);
        *target = (karst_target){
            inside,           (karst_face)(axis * 2 + (other > corner)), info->plain,
            .max = {1, 1, 1}, .point = vec_sum(offset, HALF_CELL),       .smooth = info->smooth};
    }
}

/* `from` counts from the centre of `first`. */
static double aim_in_cube(cell_reader *reader, karst_pos first, karst_vec3 from,
                          karst_vec3 direction, double reach, karst_target *target) {
    facet facets[KARST_CELL_TRIANGLE_LIMIT];
    const facet *nearest = NULL;
    for (int i = surface_facets(reader, first, (karst_vec3){0}, facets); i-- > 0;) {
        double distance = facet_reach(&facets[i], from, direction);
        if (distance >= 0 && distance <= reach && vec_dot(direction, facets[i].normal) < 0) {
            reach = distance;
            nearest = &facets[i];
        }
    }
    if (!nearest)
        return INFINITY;
    describe(reader, first, vec_sum(from, vec_times(direction, reach)), nearest->normal, target);
    return reach;
}

static double distance_out(double from, double direction) {
    return direction == 0 ? INFINITY : ((direction > 0) - from) / direction;
}

double ground_aim(cell_reader *reader, karst_pos origin, karst_vec3 eye, karst_vec3 direction,
                  double reach, karst_target *target) {
    eye = vec_less(eye, HALF_CELL);
    karst_pos offset = karst_pos_at(eye);
    for (double passed = 0; passed <= reach && !reader->incomplete;) {
        karst_pos first = pos_plus(origin, offset);
        karst_vec3 from = vec_less(eye, vec_of(offset));
        double distance = aim_in_cube(reader, first, from, direction, reach, target);
        if (distance <= reach)
            return distance;
        karst_vec3 out = {distance_out(from.x, direction.x), distance_out(from.y, direction.y),
                          distance_out(from.z, direction.z)};
        passed = fmin(out.x, fmin(out.y, out.z));
        if (passed == out.x)
            offset.x += direction.x > 0 ? 1 : -1;
        else if (passed == out.y)
            offset.y += direction.y > 0 ? 1 : -1;
        else
            offset.z += direction.z > 0 ? 1 : -1;
    }
    return INFINITY;
}
