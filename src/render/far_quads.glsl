// Draws far quads from the arena, each in one colour. karst/far.h describes them.

#ifdef VERTEX

const float FLUID_DROP = 0.125;

vec3 land_normal(int detail) {
    vec2 code = vec2(ivec2(detail, detail >> 4) & 15) - 8.0;
    vec2 slope = code * abs(code) / 16.0;
    return normalize(vec3(-slope.x, 1.0, -slope.y));
}

void main() {
    uint index = QUAD_INDEX;
    uvec2 quad = fetch(quads, index, 12u).xy;
    uvec4 owner = fetch(owners, index >> 6, 6u);
    uvec3 material = fetch(materials, quad.x >> 15 & 2047u, 11u).xyz;
    uint flags = material.x >> 16, face = quad.x >> 26 & 7u, kind = quad.x >> 29 & 3u;
    int detail = int(quad.y >> 24), level = int(owner.w & 15u);

    vec3 axis = vec3(equal(uvec3(face >> 1), uvec3(0, 1, 2)));
    float side = float(int(face & 1u));
    vec2 at = vec2(ivec2(square_corner(QUAD_CORNER)));
    at = is_mirrored(face) ? at.yx : at;
    vec2 size = vec2(ivec2(quad.x >> 10 & 31u, quad.y >> 14 & 1023u) + 1);
    // Which corner of the quad's box this is, and how large the box is.
    vec3 corner = vec3(axis.x != 0.0 ? side : at.x, axis.y != 0.0 ? side : at.y,
                       axis.z != 0.0 ? side : axis.x != 0.0 ? at.x : at.y);
    vec3 box = vec3(axis.x != 0.0 ? 1.0 : size.x, axis.y != 0.0 ? 1.0 : size.y,
                    axis.z != 0.0 ? 1.0 : axis.x != 0.0 ? size.x : size.y);
    vec3 local = vec3(ivec3(quad.x & 31u, quad.y & 16383u, quad.x >> 5 & 31u)) + box * corner;
    vec3 outward = corner * 2.0 - 1.0;
    ivec2 inset = ivec2(detail) >> ivec2(corner.xz) * 2 + ivec2(0, 4) & 3;
    local.xz -= kind == POST ? outward.xz * vec2(inset) * 0.25 : vec2(0.0);
    vec3 biome = biome_at(owner, flags, local.xz * (level > 0 ? 0.25 : 1.0 / 32.0));
    local.xz *= float(1 << level);
    // Fluid stands as low as it does nearby. Far land sinks with it, or shores would gape.
    local.y -= level > 0 || kind == FLUID && corner.y == 1.0 ? FLUID_DROP : 0.0;

    vec3 position = (owner_corner(owner) + local) - eye_in_chunk;
    float range = length(position);
    vec3 ray = position / max(range, 1e-4);
    // Seen edge on, a quad must grow further to cover as much of the picture.
    float overlap = clamp(0.015 / max(abs(dot(ray, axis)), 1e-4), OVERLAP, 1.0);
    vec3 growth = outward * (1.0 - axis) * overlap;
    // The top above a wall closes that crack, and a skirt must not poke through it.
    growth.y = min(growth.y, 0.0);
    bool skirt = index >= owner.z;
    gl_Position = project_grown(position * (skirt ? SKIRT_SETBACK : 1.0), growth);

    float merged = kind == GROUND && face != DOWN ? merging_at(range) : 0.0;
    // Real blocks have no lie of the land, so the level next to them takes little of it.
    float rounded = min(merged * 1.1, 0.3 * float(level));
    vec3 land = land_normal(detail);
    vec3 normal = normalize(mix(axis * outward, land, rounded));
    float sky = kind == BURIED ? 0.0 : quad.x >> 31 != 0u ? 0.75 : 1.0;
    // Steps darken each other's corners, and most on the side away from the light.
    float steep = kind == GROUND ? saturate(length(land.xz) * 1.5) : 0.0;
    float cornered = kind == GROUND && axis.y == 0.0 ? 0.22 * (1.0 - merged) : 0.0;
    float relief = 1.0 - max(0.13 * steep, cornered) + 0.25 * rounded * dot(land.xz, to_light.xz);
    vec3 surface = mix(unpack_color(material.y), unpack_color(material.z), merged);
    paint(position, normal, in_biome(surface, biome) * relief, material, sky,
          kind == FLUID ? float(detail) : 1.0, face == UP, skirt);
#ifdef WIREFRAME
    v_corner = at;
#endif
}

#else

void main() {
    finish(vec3(0.0));
}

#endif
