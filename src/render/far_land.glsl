// Draws the patches of far smooth land from the arena. karst/far.h describes them, and
// far_shelf.c how they lie there.

// Colours that only blend from vertex to vertex look out of focus. So pixels get a grain, and a
// crisp, ragged edge where a cover such as grass or snow ends.
VARYING vec4 v_grain;          // where in the noise, and how strong it is
centroid VARYING vec4 v_cover; // the colour and 1 at a covered vertex, or else nothing

#ifdef VERTEX

// Of the noise, in a cell. It lies in strata.
const vec3 GRAINS = vec3(2.0, 3.0, 2.0);

// Covers meet everything else far more often than they meet each other.
bool is_cover(vec3 surface) {
    return surface.g > surface.r + 0.06 ? surface.g > 0.48 && surface.b < 0.5 : surface.b > 0.85;
}

void main() {
    relay_uniforms();
#ifdef SHARED
    uint texel = uint(gl_VertexID);
#else
    uint index = QUAD_INDEX, corner = QUAD_CORNER;
    uvec2 corners = fetch_quad(index);
    uint texel = index + ((corner < 2u ? corners.x : corners.y) >> (corner & 1u) * 16u & 65535u);
#endif
    uvec4 owner = fetch_owner(texel);
    int level = int(owner.w & 15u);
    karst_corner vertex = karst_far_land_corner(fetch_quad(texel), level);
    uvec3 material = fetch_material(vertex.material).xyz;
    vec3 biome = far_biome(vertex, owner, material.x >> 16);
    bool skirt = vertex.skirt;
    float cell = float(1 << level);

    vec3 position = from_eye(owner, vertex.position);
    // Only a skirt's depth is set back, so that it meets the land exactly.
    gl_Position = project(position);
    gl_Position.z += skirt ? depth_bias * (1.0 / SKIRT_SETBACK - 1.0) : 0.0;

    vec3 normal = vertex.normal, surface = unpack_color(material.y);
    float clear = paint(position, normal, in_biome(surface, biome), material, vertex.sky,
                        vertex.depth, !skirt, skirt);

    bool cover = is_cover(surface);
    v_cover = cover ? vec4(v_color, 1.0) : vec4(0.0);
    // The grain fades before it is fine enough to shimmer.
    float pixels = cell * abs(dot(normal, position)) / (dot(position, position) * pixel_size);
    float rough = cover ? 0.06 : surface.g > surface.r + 0.06 ? 0.3 : 0.12;
    rough = vertex.kind == KARST_FAR_GROUND ? rough : 0.0;
    v_grain = vec4(vertex.position * GRAINS / cell, rough * clear * saturate(pixels * 0.4 - 0.2));
#ifdef WIREFRAME
    v_corner = vec2(ivec2(square_corner(corner)));
#endif
}

#else

void main() {
    float noise = value_noise(v_grain.xyz), share = v_cover.a;
    float crisp = saturate((share - 0.5 + noise * min(v_grain.w * 12.0, 0.35)) * 4.0 + 0.5);
    vec3 contrast = (v_cover.rgb - v_color * share) / max(share * (1.0 - share), 0.01);
    finish(contrast * (crisp - share) + v_color * (noise * v_grain.w));
}

#endif
