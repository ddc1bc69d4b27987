// Draws the quads of chunks from the arena. With PLAIN, they are narrow and too small for a texture
// to show. CUTOUT, BLENDED and CASTER, which draws the shadow map, are the other kinds.

#ifndef PLAIN
VARYING vec2 v_uv;
flat VARYING vec4 v_material; // its tint and its layer
VARYING vec3 v_biome;
centroid VARYING vec4 v_light; // alpha: how much of the held light it takes
centroid VARYING vec4 v_fog;   // alpha: the least that there is
#endif
#ifdef BLENDED
flat VARYING float v_water; // 1 on top, and less on the sides
VARYING float v_open_sky;
VARYING vec3 v_low_sky;
#endif

#ifdef VERTEX

uniform usampler2D models;

const uint SKY_LIT_MODEL = 7u;
// Plants sink into the ground as they shrink to this many pixels. render.c then leaves them out.
const float PLANT_PIXELS = 6.0;

// Splitting between the two corners that differ least keeps a lone dark or bright corner round.
bool splits_other_way(uint high, uvec2 tail) {
    ivec4 light = ivec4((uvec4(high) >> uvec4(8, 10, 12, 14) & 3u) * 4u +
                        (uvec4(high) >> uvec4(16, 20, 24, 28) & 15u) +
                        (uvec4(tail.x) >> uvec4(16, 20, 24, 28) & 15u));
    return abs(light.x - light.w) > abs(light.y - light.z);
}

// Where a model's corner lies in its cell. A two-sided quad turns to face the eye.
vec3 model_corner(uvec4 model, vec3 cell_from_eye, uint turn) {
    vec3 corner = vec3(ivec3(uvec3(model.x, model.x >> 16, model.y) & 65535u)) / 32768.0;
    vec2 twin = vec2(ivec2(model.w & 65535u, model.w >> 16)) / 32768.0;
    if (twin == corner.xz)
        return corner;
    vec2 edge = (twin - corner.xz) * (square_corner(turn).x == 0u ? 1.0 : -1.0);
    vec2 middle = cell_from_eye.xz + (twin + corner.xz) * 0.5;
    corner.xz = edge.x * middle.y > edge.y * middle.x ? twin : corner.xz;
    corner.y *= saturate(4.0 - length(cell_from_eye) * (pixel_size * PLANT_PIXELS * 4.1));
    return corner;
}

void main() {
    uint index = QUAD_INDEX;
    uvec2 quad = fetch(quads, index, 12u).xy;
    uvec4 owner = fetch(owners, index >> 6, 6u);
    uvec4 material = fetch(materials, quad.x >> 20 & 2047u, 11u);
    uint flags = material.x >> 16;

    uint face = quad.y >> 5 & 7u;
    bool lowered = quad.x >> 31 != 0u;
    uint drops = face == UP ? 0x2222u : face == DOWN ? 0u : 0x2200u;
    uvec2 tail = uvec2(0u, lowered ? drops << 16 : 0u);
#ifndef PLAIN
    if (index >= owner.z)
        tail = fetch(quads, index + (owner.y >> 9), 12u).xy;
    if (face == SKY_LIT_MODEL) {
        face = quad.y & 7u;
        tail.y = quad.y & 0xffff0000u;
        quad.y = 0xff00u | (quad.y >> 8 & 15u) * 0x11110000u;
    }
#endif
    uint shape = tail.y >> 16;
    bool modelled = !lowered && shape != 0u;

    vec3 axis = vec3(equal(uvec3(face >> 1), uvec3(0, 1, 2)));
    vec3 along_u = vec3(1.0 - axis.x, 0.0, axis.x);
    vec3 along_v = vec3(0.0, 1.0 - axis.y, axis.y);
    float side = float(face & 1u);
    vec3 normal = axis * (side * 2.0 - 1.0);
    bool mirrored = is_mirrored(face) && !modelled;

    uint turn = QUAD_CORNER + uint(splits_other_way(quad.y, tail)) & 3u;
    uvec2 at = mirrored ? square_corner(turn).yx : square_corner(turn);
    uint corner = at.x + at.y * 2u;
    vec2 size = vec2(uvec2(quad.x >> 15, quad.y) & 31u) + 1.0;
    vec3 cell = vec3(uvec3(quad.x) >> uvec3(0, 10, 5) & 31u);
    vec2 reach = size * vec2(at);
    vec3 local = cell + axis * side + along_u * reach.x + along_v * reach.y;
    local.y -= lowered ? float(shape >> corner * 4u & 15u) / 16.0 : 0.0;
    vec2 uv = vec2(dot(local, along_u), dot(local, along_v));
    uv = face == UP ? uv : vec2(mirrored ? -uv.x : uv.x, -uv.y);
    vec3 outward = along_u * (float(at.x) * 2.0 - 1.0) + along_v * (float(at.y) * 2.0 - 1.0);
#ifndef PLAIN
    if (modelled) {
        uvec4 model = fetch(models, shape * 4u + turn, 10u);
        local = cell + model_corner(model, owner_corner(owner) + cell - eye_in_chunk, turn);
        local.y += float(int(quad.x << 12) >> 27) / 16.0;
        uv = vec2(ivec2(model.z & 65535u, model.z >> 16)) / 32768.0;
        outward = vec3(0.0);
    }
#endif

    // The sum is exact, so quads that share a corner agree on it to the bit.
    vec3 position = (owner_corner(owner) + local) - eye_in_chunk;
#if defined(CASTER)
    gl_Position = to_shadow * vec4(position, 1.0);
#elif defined(BLENDED)
    gl_Position = project(position);
    // Only water shows from behind. Overlapping would blend twice.
    if ((flags & WATER) == 0u && !modelled && dot(normal, position) > 0.0)
        gl_Position = vec4(0.0, 0.0, 2.0, 1.0);
#else
    gl_Position = project_grown(position, outward * OVERLAP);
#endif

    float range = length(position);
    float occlusion = float(quad.y >> 8u + corner * 2u & 3u) / 3.0;
    occlusion = mix(0.5 + occlusion * (0.7 - 0.2 * occlusion), 1.0, 0.7 * merging_at(range));
    float sky = float(quad.y >> 16u + corner * 4u & 15u) / 15.0;
    vec3 lamp = vec3(uvec3(tail.x, tail.x >> 16, tail.y) >> corner * 4u & 15u) / 15.0;
    vec3 sunlight;
    vec3 lit = mix_light(normal, sky, lamp_light(lamp), sunlight);
    vec4 light = vec4(lit, saturate(openness(normal) - lit.g)) * occlusion;
    sunlight *= occlusion;
    if ((flags & EMISSIVE) != 0u) {
        light = vec4(1.0, 1.0, 1.0, 0.0);
        sunlight = vec3(0.0);
    }

    vec3 sky_behind = sky_color(position / max(range, 1e-4));
    vec4 fog = haze_at(position, range, sky_behind, sky);
    vec3 biome = biome_at(owner, flags, local.xz / 32.0);

#ifdef PLAIN
    vec3 surface = mix(unpack_color(material.y), unpack_color(material.z), merging_at(range));
    surface = in_biome(surface, biome);
    set_color(position, fog, surface * light.rgb, surface * sunlight);
#else
    if ((flags & (WATER | LAVA)) != 0u) {
        float pace = (flags & WATER) != 0u ? seconds / 8.0 : seconds / 32.0;
        uv -= axis.y != 0.0 ? vec2(fract(pace), sin(pace * TAU * 2.0) * 0.1)
                            : vec2(0.0, fract(pace * 6.0));
    }
    v_position = position;
    v_uv = turned(uv, material.w >> 24);
    v_material = vec4(unpack_color(material.w), float(int(material.x & 65535u)));
    v_biome = biome;
    v_light = light;
    v_fog = fog;
#ifdef SUNLIT
    v_sunlight = sunlight;
#endif
#endif
#ifdef SHADOWED
    v_in_shadow_map = in_shadow_map(position, modelled ? to_light : normal);
#endif
#ifdef BLENDED
    v_water = (flags & WATER) == 0u ? 0.0 : face == UP ? 1.0 : 0.5;
    v_open_sky = squared(squared(sky));
    v_low_sky = sky_behind;
#endif
#ifdef WIREFRAME
    v_corner = vec2(at);
#endif
}

#elif defined(PLAIN)

void main() {
    color = vec4(v_color, 1.0);
#ifdef SUNLIT
    color.rgb -= v_sunlight * shade_here();
#endif
}

#else

uniform sampler2DArray layers;

#ifdef BLENDED
// The slope of the ripples. They step with the texels, and repeat with the chunks.
vec2 ripples(float range) {
    vec2 at = floor((v_position.xz + eye_in_chunk.xz) * 16.0) / 512.0;
    vec4 crests = waves(at.x * vec4(5.0, -11.0, 23.0, 7.0) + at.y * vec4(2.0, 7.0, -5.0, 17.0) +
                        seconds * vec4(0.25, 0.3125, 0.4375, 0.5));
    return vec2(dot(crests, vec4(0.8, -0.7, 0.5, 0.1)), dot(crests, vec4(0.5, 0.6, -0.3, 0.6))) *
           (0.6 / (20.0 + range));
}

// Adds the sky's reflection to premultiplied water.
vec4 reflect_sky(vec4 water, float range, float shade) {
    vec3 ray = v_position / range;
    vec2 slope = ripples(range);
    float tip = dot(slope, ray.xz);
    water.rgb *= 1.0 + slope.x * 1.5;
    water = mirror_sky(water, saturate(1.0 - abs(ray.y) - tip), v_low_sky, v_open_sky);
    return water + vec4(glint(ray, tip) * (v_open_sky * (1.0 - shade) * float(ray.y < 0.0)), 0.0);
}
#endif

void main() {
    vec4 texel = SAMPLE(v_uv, v_material.w);
#ifdef CUTOUT
    // Low, so that thin things outlast their mipmaps.
    if (texel.a < 0.2)
        discard;
#endif
    dissolve();
    float range = length(v_position), shade = shade_here();
    vec3 light = v_light.rgb + held_light_at(range) * v_light.a;
#ifdef SUNLIT
    light -= v_sunlight * shade;
#endif
    vec3 lit = wired(in_biome(texel.rgb * v_material.rgb, v_biome) * light);
    float fog = mix(v_fog.a, 1.0, fog_at(v_position));
#ifdef BLENDED
    color = vec4(lit, 1.0) * texel.a;
    color = v_water == 1.0 ? reflect_sky(color, range, shade) : color;
    // What lies behind has fog of its own.
    color.rgb = mix(color.rgb, v_fog.rgb * color.a, fog);
#else
    color = vec4(mix(lit, v_fog.rgb, fog), 1.0);
#endif
}

#endif
