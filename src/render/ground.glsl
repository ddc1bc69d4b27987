// Draws smooth ground from the arena, where patches.h describes it. With PLAIN it is too far off
// for a texture to show, with EVEN all its quads are even, and CASTER draws the shadow map.

#if !defined(PLAIN) && !defined(CASTER)
#define TEXTURED
#ifdef EVEN
flat VARYING vec4 v_material; // its tint and its layer
#else
// Up to four materials meet in a quad. Each has its tint, and its layer in the lowest bits.
flat VARYING uvec4 v_materials;
VARYING vec4 v_shares;
VARYING vec3 v_normal;
#endif
VARYING vec3 v_biome;
centroid VARYING vec4 v_light; // alpha: how much of the held light it takes
centroid VARYING vec4 v_fog;   // alpha: the least that there is
#endif

uint look_of(uvec4 material) {
    uvec3 tint = uvec3(material.w) >> uvec3(1, 9, 17) & 127u;
    return material.x & 2047u | tint.r << 11 | tint.g << 18 | tint.b << 25;
}

vec4 unpack_look(uint look) {
    return vec4(vec3(ivec3(uvec3(look) >> uvec3(11, 18, 25) & 127u)) * (1.0 / 127.0), int(look & 2047u));
}

#ifdef VERTEX

// A vertex is known by the number of its first word in the arena. Two words make a texel.
uint last_word(uint vertex) {
    uvec2 texel = fetch_quad(vertex + 2u >> 1);
    return (vertex & 1u) != 0u ? texel.y : texel.x;
}

uvec3 fetch_vertex(uint vertex) {
    uvec4 words = uvec4(fetch_quad(vertex >> 1), fetch_quad((vertex >> 1) + 1u));
    return (vertex & 1u) != 0u ? words.yzw : words.xyz;
}

// Patches of lighter and warmer colour keep the eye off the grid of the textures, and give the
// ground a grain where they have faded. On cliffs the grain is stronger, and lies in strata.
vec3 mottle(uvec4 owner, vec3 local, float steep) {
    vec3 at = vec3(ivec3(uvec3(owner.x, owner.y, owner.x >> 16) & 7u)) * 32.0 + local;
    float broad = value_noise(at / 8.0), fine = value_noise(at * vec3(0.375, 0.875, 0.375));
    return 1.0 + broad * vec3(0.066, 0.056, 0.046) + fine * (0.06 + 0.09 * steep);
}

#if defined(TEXTURED) && !defined(EVEN)
// Each material takes the place of the first corner that has it. Returns the flags of them all.
uint share_materials(uvec4 own, uvec4 corners, bool mixed) {
    uvec4 looks = uvec4(look_of(own));
    uint flags = own.x >> 16;
    if (mixed) {
        for (int i = 0; i < 4; i++) {
            uvec4 material = fetch_material(last_word(corners[i]) & 2047u);
            looks[i] = look_of(material);
            flags |= material.x >> 16;
        }
    }
    vec4 same = vec4(equal(looks, uvec4(look_of(own))));
    v_materials = looks;
    v_shares = same * step(vec4(0.0, same.x, same.x + same.y, same.x + same.y + same.z), vec4(0.5));
    return flags;
}
#endif

void main() {
    relay_uniforms();
#ifdef SHARED
    uint number = uint(gl_VertexID);
    uvec4 owner = fetch_owner(number >> 1);
#else
    uint index = QUAD_INDEX, corner = QUAD_CORNER;
    uvec2 quad = fetch_quad(index);
    uvec4 owner = fetch_owner(index);
    ivec4 steps = ivec4(0, quad.x, quad.y << 18, quad.y << 4) >> 18;
    uvec4 corners = owner.z * 2u + uvec4(steps + int(quad.x & 262143u)) * 3u;
    uvec2 either = corner < 2u ? corners.xy : corners.zw;
    uint number = (corner & 1u) != 0u ? either.y : either.x;
#endif
    karst_corner vertex = karst_ground_corner(fetch_vertex(number));
    vec3 local = vertex.position;
    vec3 position = from_eye(owner, local);
#ifdef CASTER
    gl_Position = to_shadow * vec4(position, 1.0);
#else
    gl_Position = project(position);

    uvec4 material = fetch_material(vertex.material);
    uint flags = material.x >> 16;
    vec3 normal = vertex.normal;
    float range = length(position), sky = vertex.sky, kept = 0.58 + vertex.openness * 0.42;
    vec3 mottled = mottle(owner, local, saturate(2.2 - 2.5 * abs(normal.y)));
    vec3 ray = position / max(range, 1e-4), sunlight;
    float held = 0.55 + 0.45 * saturate(-dot(normal, ray));
    vec4 light = light_on(flags, normal, sky, vertex.lamp, vec4(mottled, held) * kept, sunlight);
    vec4 fog = haze_at(position, range, sky_color(ray), sky);
#ifdef PLAIN
    vec3 surface = in_biome(unpack_color(material.y), biome_at(owner, flags, local.xz / 32.0));
    set_color(position, fog, surface * light.rgb, surface * sunlight);
#else
#ifdef EVEN
    v_material = unpack_look(look_of(material));
#else
    flags = share_materials(material, corners, quad.y >> 31 != 0u);
    v_shares *= vertex.weight;
    v_normal = normal;
#endif
    v_position = position;
    v_biome = biome_at(owner, flags, local.xz / 32.0);
    v_light = light;
    v_fog = fog;
#ifdef SUNLIT
    v_sunlight = sunlight;
#endif
#endif
#ifdef SHADED
    v_depth_in_shade = depth_in_shade(position);
#endif
#ifdef SHADOWED
    // Facets stray from the surface that their normals describe, so it is lifted further.
    v_in_shadow_map = in_shadow_map(position + normal * 0.12, normal);
#endif
#ifdef WIREFRAME
    v_corner = vec2(square_corner(corner));
#endif
#endif
}

#elif defined(CASTER)

void main() {
    color = vec4(0.0);
}

#elif defined(PLAIN)

void main() {
    finish_plain(vec3(0.0));
}

#else

uniform sampler2DArray layers;

// render.c draws ground without textures where blocks are smaller than this.
const float GROUND_PIXELS = 6.0;
// A projection or a material shows only where it is this near to being the strongest.
const float PROJECTION_BAND = 0.86, MATERIAL_BAND = 0.62;

uint hash(ivec3 cell) {
    uint bits = uint(cell.x + cell.y * 1031 + cell.z * 66067) * 0x9e3779b1u;
    return (bits ^ bits >> 15) * 0x85ebca6bu;
}

// Each block mirrors the textures in its own way, so that they do not repeat. Their tops stay up.
vec3 mirrored(vec3 at) {
    uint bits = hash(ivec3(floor(at)) & 31);
    vec2 signs = vec2(ivec2(uvec2(bits) >> uvec2(29, 31) & 1u)) * 2.0 - 1.0;
    return at * vec3(signs.x, -1.0, signs.y);
}

vec3 tinted(vec3 texel, vec4 material) {
    return in_biome(texel * material.rgb, v_biome);
}

#ifdef EVEN

vec3 surface_at(vec3 at, float level) {
    return tinted(textureLod(layers, in_layers(mirrored(at).xz, v_material.w), level).rgb, v_material);
}

#else

// Frays the edges between materials, texel by texel. It depends on the materials and not on their
// order, so quads agree.
vec4 frayed_shares(vec3 at) {
    uint bits = hash(ivec3(floor(at * 8.0)) & 255) >> 8;
    uvec4 mixed = ((v_materials | 1u) + bits) * (bits | 1u) * (v_materials * 2u + 0x9e3779b1u);
    vec4 chance = vec4(ivec4(mixed >> 24));
    vec4 shares = max(v_shares, 0.0) * (1.0 + chance * (1.0 / 255.0));
    float most = max(max(shares.x, shares.y), max(shares.z, shares.w));
    shares = max(shares - MATERIAL_BAND * most, 0.0);
    return shares * (1.0 / max(dot(shares, vec4(1.0)), 1e-6));
}

// Each turn takes one sample that has some weight, and mostly there is only one.
vec3 triplanar(vec3 at, vec3 weights, float layer, float level) {
    vec3 sum = vec3(0.0);
    do {
        bool on_y = weights.y > 0.0, on_x = !on_y && weights.x > 0.0;
        vec3 taken = on_y ? vec3(0.0, weights.y, 0.0) : on_x ? vec3(weights.x, 0.0, 0.0) : weights;
        vec2 uv = on_y ? at.xz : on_x ? at.zy : at.xy;
        sum += textureLod(layers, in_layers(uv, layer), level).rgb * (taken.x + taken.y + taken.z);
        weights -= taken;
    } while (weights.x + weights.z > 0.0);
    return sum;
}

vec3 surface_at(vec3 at, float level) {
    vec3 weights = abs(v_normal) * vec3(1.0, 1.1, 1.0);
    weights = max(weights - PROJECTION_BAND * max(weights.x, max(weights.y, weights.z)), 0.0);
    weights *= 1.0 / max(weights.x + weights.y + weights.z, 1e-6);
    vec4 shares = frayed_shares(at);
    uvec4 looks = v_materials;
    at = mirrored(at);
    vec3 sum = vec3(0.0);
    do {
        uvec2 halves = uvec2(shares.x > 0.0 ? looks.x : looks.y, shares.z > 0.0 ? looks.z : looks.w);
        uint look = shares.x + shares.y > 0.0 ? halves.x : halves.y;
        vec4 taken = shares * vec4(equal(looks, uvec4(look)));
        vec4 material = unpack_look(look);
        sum += tinted(triplanar(at, weights, material.w, level), material) * dot(taken, vec4(1.0));
        shares -= taken;
    } while (dot(shares, vec4(1.0)) > 0.0);
    return sum;
}

#endif

// The part of the ground that the brush would take is paler, and its edge is drawn.
vec3 brushed(vec3 lit, float range) {
    float within = brush.w - distance(v_position, brush.xyz);
    float edge = float(within < range * pixel_size * 3.0);
    return mix(lit, brush_color.rgb, within > 0.0 ? 0.08 + 0.7 * edge : 0.0);
}

// Exact at powers of two, and straight between them.
float rough_log2(float x) {
    return float(floatBitsToInt(x)) * exp2(-23.0) - 127.0;
}

void main() {
    vec3 across = dFdx(v_position), up = dFdy(v_position);
    dissolve();
    float range = length(v_position), texels = float(textureSize(layers, 0).y);
    // Toward the end of its range, a texture fades to its last mipmap, which is its mean colour.
    float level = max(0.5 * rough_log2(max(dot(across, across), dot(up, up))) - 0.5,
                      range * pixel_size * GROUND_PIXELS * 7.0 - 7.0) + rough_log2(texels);
    vec3 light = light_here(v_light, range, shade_here());
    vec3 lit = wired(brushed(surface_at(v_position + eye_in_chunk, level) * light, range));
#ifdef WIREFRAME
    float aside = v_corner.x - v_corner.y;
    lit = mix(vec3(0.95), lit, saturate(abs(aside) / fwidth(aside) + 0.2));
#endif
    color = vec4(mix(lit, v_fog.rgb, mix(v_fog.a, 1.0, fog_at(v_position))), 1.0);
}

#endif
