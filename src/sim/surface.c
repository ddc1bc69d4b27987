#include "sim/surface.h"

#include "voxel/ground.h"

#include <math.h>

/* A line this near an edge meets both its facets, so that none slips between them. */
static const double EDGE_SLACK = 1e-9;

bool surface_may_be_in(cell_reader *reader, karst_box cells) {
    for (int corner = 0; corner < 8; corner++) {
        karst_pos pos = {corner & 1 ? cells.max.x : cells.min.x,
                         corner & 4 ? cells.max.y : cells.min.y,
                         corner & 2 ? cells.max.z : cells.min.z};
        const chunk *there = read_chunk(reader, pos);
        bool found = there->layer != NULL;
        for (uint32_t entry = 0; !found && entry < there->palette_count; entry++)
            found = block_info_of(reader->blocks, there->palette[entry])->smooth;
        if (found)
            return true;
    }
    return false;
}

float surface_density(cell_reader *reader, karst_pos pos) {
    pos.y = max_i32(pos.y, 0);
    return gap_density(chunk_gap(reader->blocks, read_chunk(reader, pos), cell_index(pos)));
}

/* At the corners of a cube of centres. False if it surely has no surface. */
static bool read_densities(cell_reader *reader, karst_pos first, float densities[8]) {
    karst_pos last = surface_corner(first, 7);
    const chunk *home =
        share_a_chunk(first, last) && karst_pos_in_world(last) ? read_chunk(reader, first) : NULL;
    const uint32_t *rows = home ? &home->opaque->rows[cell_index(first) >> CHUNK_SHIFT] : NULL;
    if (home &&
        !((rows[0] | rows[1] | rows[CHUNK_SIZE] | rows[CHUNK_SIZE + 1]) >> (first.x & CHUNK_MASK) &
          3))
        return false;
    int inside = 0;
    for (int corner = 0; corner < 8; corner++) {
        karst_pos pos = surface_corner(first, corner);
        densities[corner] = home ? gap_density(chunk_gap(reader->blocks, home, cell_index(pos)))
                                 : surface_density(reader, pos);
        inside += densities[corner] < 0;
    }
    return inside % 8 != 0;
}

int surface_facets(cell_reader *reader, karst_pos first, karst_vec3 place,
                   facet facets[KARST_CELL_TRIANGLE_LIMIT]) {
    float densities[8];
    if (!read_densities(reader, first, densities))
        return 0;
    karst_triangle triangles[KARST_CELL_TRIANGLE_LIMIT];
    int count = 0, found = karst_smooth_cell(densities, triangles);
    for (int i = 0; i < found; i++) {
        const karst_vec3 *at = triangles[i].corners;
        karst_vec3 normal = vec_cross(vec_less(at[1], at[0]), vec_less(at[2], at[0]));
        double length = vec_length(normal);
        if (length > 0)
            facets[count++] =
                (facet){{{vec_sum(at[0], place), vec_sum(at[1], place), vec_sum(at[2], place)}},
                        vec_times(normal, 1 / length)};
    }
    return count;
}

/* For a point in the facet's plane, or straight above or below it. */
static bool lies_within(const facet *face, karst_vec3 point) {
    const karst_vec3 *at = face->shape.corners;
    for (int i = 0; i < 3; i++)
        if (vec_dot(vec_cross(vec_less(at[(i + 1) % 3], at[i]), vec_less(point, at[i])),
                    face->normal) < -EDGE_SLACK)
            return false;
    return true;
}

double facet_reach(const facet *face, karst_vec3 from, karst_vec3 direction) {
    double closing = vec_dot(direction, face->normal);
    if (closing == 0)
        return INFINITY;
    double reach = vec_dot(vec_less(face->shape.corners[0], from), face->normal) / closing;
    return lies_within(face, vec_sum(from, vec_times(direction, reach))) ? reach : INFINITY;
}

karst_vec3 facet_nearest(const facet *face, karst_vec3 point) {
    const karst_vec3 *at = face->shape.corners;
    if (lies_within(face, point))
        return vec_less(point,
                        vec_times(face->normal, vec_dot(vec_less(point, at[0]), face->normal)));
    karst_vec3 nearest = at[0];
    double least = INFINITY;
    for (int i = 0; i < 3; i++) {
        karst_vec3 edge = vec_less(at[(i + 1) % 3], at[i]);
        double along = vec_dot(vec_less(point, at[i]), edge) / vec_dot(edge, edge);
        karst_vec3 on_edge = vec_sum(at[i], vec_times(edge, clamp_f64(along, 0, 1)));
        karst_vec3 away = vec_less(point, on_edge);
        if (vec_dot(away, away) < least) {
            least = vec_dot(away, away);
            nearest = on_edge;
        }
    }
    return nearest;
}

/* Looks towards a corner of its cube: the first facet on the way tells, or else the corner does. */
bool surface_encloses(cell_reader *reader, karst_pos origin, karst_vec3 point) {
    karst_pos offset = surface_cube_at(point);
    karst_pos first = pos_plus(origin, offset);
    karst_vec3 corner = vec_sum(vec_of(offset), HALF_CELL);
    karst_vec3 way = vec_less(corner, point);
    facet facets[KARST_CELL_TRIANGLE_LIMIT];
    bool inside = surface_density(reader, first) < 0;
    double nearest = 1;
    for (int i = surface_facets(reader, first, corner, facets); i-- > 0;) {
        double reach = facet_reach(&facets[i], point, way);
        if (reach >= 0 && reach < nearest) {
            nearest = reach;
            inside = vec_dot(way, facets[i].normal) > 0;
        }
    }
    return inside;
}
