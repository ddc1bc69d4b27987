// Draws far quads from the arena, each in one colour. karst/far.h describes them.

#ifdef VERTEX

void main() {
    relay_uniforms();
    uint index = QUAD_INDEX;
    uvec4 owner = fetch_owner(index);
    int level = int(owner.w & 15u);
    karst_corner corner = karst_far_quad_corner(fetch_quad(index), QUAD_CORNER, level);
    uvec3 material = fetch_material(corner.material).xyz;
    vec3 biome = far_biome(corner, owner, material.x >> 16);
    bool ground = corner.kind == KARST_FAR_GROUND;

    vec3 position = from_eye(owner, corner.position);
    float range = length(position);
    vec3 ray = position / max(range, 1e-4);
    // Seen edge on, a quad must grow further to cover as much of the picture.
    float overlap = clamp(0.015 / max(abs(dot(ray, corner.normal)), 1e-4), OVERLAP, 1.0);
    vec3 growth = corner.outward * overlap;
    // The top above a wall closes that crack, and a skirt must not poke through it.
    growth.y = min(growth.y, 0.0);
    bool skirt = index >= owner.z;
    gl_Position = project_grown(position * (skirt ? SKIRT_SETBACK : 1.0), growth);

    float merged = ground && corner.face != KARST_FACE_DOWN ? merging_at(range) : 0.0;
    // Real blocks have no lie of the land, so the level next to them takes little of it.
    float rounded = min(merged * 1.1, 0.3 * float(level));
    vec3 land = corner.lie, normal = normalize(mix(corner.normal, land, rounded));
    // Steps darken each other's corners, and most on the side away from the light.
    float steep = ground ? saturate(length(land.xz) * 1.5) : 0.0;
    float cornered = ground && corner.normal.y == 0.0 ? 0.22 * (1.0 - merged) : 0.0;
    float relief = 1.0 - max(0.13 * steep, cornered) + 0.25 * rounded * dot(land.xz, to_light.xz);
    vec3 surface = mix(unpack_color(material.y), unpack_color(material.z), merged);
    paint(position, normal, in_biome(surface, biome) * relief, material, corner.sky, corner.depth,
          corner.face == KARST_FACE_UP, skirt);
#ifdef WIREFRAME
    v_corner = corner.square;
#endif
}

#else

void main() {
    finish(vec3(0.0));
}

#endif
