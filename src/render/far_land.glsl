// Draws the patches of far smooth land from the arena. karst/far.h describes them, and
// far_shelf.c how they lie there.

#ifdef VERTEX

void main() {
    uint index = QUAD_INDEX;
    uvec2 corners = fetch(quads, index, 12u).xy;
    uint ahead = (QUAD_CORNER < 2u ? corners.x : corners.y) >> (QUAD_CORNER & 1u) * 16u & 65535u;
    uvec2 vertex = fetch(quads, index + ahead, 12u).xy;
    uvec4 owner = fetch(owners, index >> 6, 6u);
    uvec3 material = fetch(materials, vertex.y & 2047u, 11u).xyz;
    uint kind = vertex.x >> 30;
    bool skirt = (vertex.y & 4096u) != 0u;
    int level = int(owner.w & 15u);

    vec3 local = vec3(ivec3(vertex.x & 63u, vertex.x >> 12 & 262143u, vertex.x >> 6 & 63u));
    vec3 biome = biome_at(owner, material.x >> 16, local.xz * (level > 0 ? 0.25 : 1.0 / 32.0));
    // Near water is made of blocks, so the sea reaches back to meet it.
    local.xz = local.xz * float(1 << level) + 0.5 * (kind == FLUID ? sign(local.xz) : vec2(1.0));
    local.y /= 16.0;
    vec3 position = (owner_corner(owner) + local) - eye_in_chunk;
    // Only a skirt's depth is set back, so that it meets the land exactly.
    gl_Position = project(position);
    gl_Position.z += skirt ? depth_bias * (1.0 / SKIRT_SETBACK - 1.0) : 0.0;

    vec2 across = vec2(ivec2(vertex.yy << uvec2(8, 0)) >> 24) / 127.0;
    float up = 1.0 - abs(across.x) - abs(across.y);
    across += sign(across) * min(up, 0.0);
    vec3 normal = kind == FLUID ? vec3(0.0, 1.0, 0.0) : normalize(vec3(across.x, up, across.y));
    float sky = kind == BURIED ? 0.0 : (vertex.y & 2048u) != 0u ? 0.75 : 1.0;
    float depth = kind == FLUID ? float(int(vertex.y >> 16)) / 16.0 : 1.0;
    paint(position, normal, in_biome(unpack_color(material.y), biome), material, sky, depth, !skirt,
          skirt);
#ifdef WIREFRAME
    v_corner = vec2(ivec2(square_corner(QUAD_CORNER)));
#endif
}

#endif
