// Draws quads from the arena. With FAR, they are narrow and too small for a texture to show.
// CUTOUT, BLENDED and WIREFRAME are the other variants.

#ifdef FAR
VARYING vec3 v_color;
#else
VARYING vec3 v_position;
VARYING vec2 v_uv;
flat VARYING float v_layer;
VARYING vec4 v_light; // alpha: how much of the held light it takes
VARYING vec4 v_fog;   // alpha: the least that there is
#endif
#ifdef BLENDED
flat VARYING float v_water; // 1 on top, and less on the sides
VARYING float v_open_sky;
#endif
#ifdef WIREFRAME
VARYING vec2 v_corner;
#endif

float fog_at(float range) {
    float fog = saturate(range * fog_scale + fog_bias);
    return fog * fog * (3.0 - 2.0 * fog);
}

#ifdef VERTEX

uniform usampler2D quads, owners, materials, models;

const uint WATER = 1u, LAVA = 2u, EMISSIVE = 4u;
const uint UP = 3u, DOWN = 2u;

// Quads grow by this many pixels, to close the cracks where a corner meets another quad's edge.
const float OVERLAP = 0.15;

uvec4 fetch(usampler2D table, uint index, uint width_bits) {
    return texelFetch(table, ivec2(index & (1u << width_bits) - 1u, index >> width_bits), 0);
}

// The chunk's lowest corner, from that of the eye's chunk.
vec3 chunk_corner(uvec4 owner) {
    ivec2 xz = ivec2((uvec2(owner.x, owner.x >> 16) - uvec2(eye_chunk.xz)) << 16) >> 16;
    return vec3(xz.x, int(owner.y & 511u) - eye_chunk.y, xz.y) * 32.0;
}

// Splitting between the two corners that differ least keeps a lone dark or bright corner round.
bool splits_other_way(uint high, uvec2 tail) {
    ivec4 light = ivec4((uvec4(high) >> uvec4(8, 10, 12, 14) & 3u) * 4u +
                        (uvec4(high) >> uvec4(16, 20, 24, 28) & 15u) +
                        (uvec4(tail.x) >> uvec4(16, 20, 24, 28) & 15u));
    return abs(light.x - light.w) > abs(light.y - light.z);
}

vec3 light_curve(vec3 level) {
    return level * (0.4 + 0.6 * level);
}

vec3 mix_light(vec3 normal, float shade, float sky, vec3 lamp) {
    float open = squared(squared(sky));
    vec3 day = ambient.rgb * shade * squared(sky) +
               direct.rgb * open * max(dot(normal, to_light), 0.0);
    // Channels die out one by one, which alone would ring every lamp in pure colour.
    lamp = light_curve(mix(lamp, vec3(max(lamp.r, max(lamp.g, lamp.b))), 0.2));
    return day + (1.0 - min(day, 1.0)) * (lamp * 1.4 + least_light) * (0.4 + 0.6 * shade);
}

void main() {
    uint index = QUAD_INDEX;
    uvec2 quad = fetch(quads, index, 12u).xy;
    uvec4 owner = fetch(owners, index >> 6, 6u);
    uvec2 material = fetch(materials, quad.x >> 20 & 2047u, 11u).xy;
    uint flags = material.x >> 16;

    uint face = quad.y >> 5 & 7u;
    bool lowered = quad.x >> 31 != 0u;
    uint drops = face == UP ? 0x2222u : face == DOWN ? 0u : 0x2200u;
    uvec2 tail = uvec2(0u, lowered ? drops << 16 : 0u);
#ifndef FAR
    if (index >= owner.z)
        tail = fetch(quads, index + (owner.y >> 9), 12u).xy;
#endif
    uint shape = tail.y >> 16;
    bool modelled = !lowered && shape != 0u;

    vec3 axis = vec3(equal(uvec3(face >> 1), uvec3(0, 1, 2)));
    vec3 along_u = vec3(1.0 - axis.x, 0.0, axis.x);
    vec3 along_v = vec3(0.0, 1.0 - axis.y, axis.y);
    float side = float(face & 1u);
    vec3 normal = axis * (side * 2.0 - 1.0);
    // On the east, top and north faces, u then v runs clockwise.
    bool mirrored = (0x1au >> face & 1u) != 0u;

    uint turn = QUAD_CORNER + uint(splits_other_way(quad.y, tail)) & 3u;
    uvec2 at = mirrored ? square_corner(turn).yx : square_corner(turn);
    uint corner = at.x + at.y * 2u;
    vec2 size = vec2(uvec2(quad.x >> 15, quad.y) & 31u) + 1.0;
    vec3 cell = vec3(uvec3(quad.x) >> uvec3(0, 10, 5) & 31u);
    vec2 reach = size * vec2(at);
    vec3 local = cell + axis * side + along_u * reach.x + along_v * reach.y;
    local.y -= lowered ? float(shape >> corner * 4u & 15u) / 16.0 : 0.0;
    vec2 uv = vec2(dot(local, along_u), dot(local, along_v));
    uv = axis.y != 0.0 ? uv : vec2(mirrored ? -uv.x : uv.x, -uv.y);
    vec3 outward = along_u * (float(at.x) * 2.0 - 1.0) + along_v * (float(at.y) * 2.0 - 1.0);
#ifndef FAR
    if (modelled) {
        uvec4 model = fetch(models, shape * 4u + turn, 10u);
        local = cell + uintBitsToFloat(model.xyz);
        uv = vec2(model.w & 65535u, model.w >> 16) / 32768.0;
        outward = vec3(0.0);
    }
#endif

    // The sum is exact, so quads that share a corner agree on it to the bit.
    vec3 position = (chunk_corner(owner) + local) - eye_in_chunk;
    gl_Position = to_clip * vec4(position, 1.0);
#ifdef BLENDED
    // Only water shows from behind. Overlapping would blend twice.
    if ((flags & WATER) == 0u && !modelled && dot(normal, position) > 0.0)
        gl_Position = vec4(0.0, 0.0, 2.0, 1.0);
#else
    // Scaling by w, sign and all, makes it the same width on screen along the whole edge.
    gl_Position += to_clip * vec4(outward, 0.0) * (gl_Position.w * pixel_size * OVERLAP);
#endif

    float occlusion = float(quad.y >> 8u + corner * 2u & 3u) / 3.0;
    occlusion = 0.5 + occlusion * (0.7 - 0.2 * occlusion);
    float sky = float(quad.y >> 16u + corner * 4u & 15u) / 15.0;
    vec3 lamp = vec3(uvec3(tail.x, tail.x >> 16, tail.y) >> corner * 4u & 15u) / 15.0;
    float shade = dot(axis, vec3(0.92, 0.83, 0.82)) + normal.y * 0.17;
    vec3 lit = mix_light(normal, shade, sky, lamp);
    vec4 light = vec4(lit, saturate(shade - lit.g)) * occlusion;
    if ((flags & EMISSIVE) != 0u)
        light = vec4(1.0, 1.0, 1.0, 0.0);

    float range = length(position);
    float unborn = fade_rate > 0.0 ? saturate(1.0 - float(clock - owner.w) * fade_rate) : 0.0;
    float hazy = range * haze * sky;
    vec4 fog = vec4(sky_color(position / max(range, 1e-4)), max(hazy / (1.0 + hazy), unborn));
    fog.rgb *= 1.0 - buried * saturate(1.0 - sky * 2.0);

#ifdef FAR
    vec3 surface = vec3(uvec3(material.y) >> uvec3(0, 8, 16) & 255u) / 255.0;
    v_color = mix(surface * light.rgb, fog.rgb, mix(fog.a, 1.0, fog_at(range)));
#else
    if ((flags & (WATER | LAVA)) != 0u) {
        float pace = (flags & WATER) != 0u ? seconds / 8.0 : seconds / 32.0;
        uv -= axis.y != 0.0 ? vec2(fract(pace), sin(pace * TAU * 2.0) * 0.1)
                            : vec2(0.0, fract(pace * 6.0));
    }
    v_position = position;
    v_uv = uv;
    v_layer = float(material.x & 65535u);
    v_light = light;
    v_fog = fog;
#endif
#ifdef BLENDED
    v_water = (flags & WATER) == 0u ? 0.0 : face == UP ? 1.0 : 0.5;
    v_open_sky = squared(squared(sky));
#endif
#ifdef WIREFRAME
    v_corner = vec2(at);
#endif
}

#elif defined(FAR)

void main() {
    color = vec4(v_color, 1.0);
}

#else

uniform sampler2DArray layers;

#ifdef BLENDED
// A smooth wave from -1 to 1 with a period of 1, cheaper than a sine.
vec4 waves(vec4 phase) {
    vec4 ramp = fract(phase) * 2.0 - 1.0;
    return ramp * (1.0 - abs(ramp)) * 4.0;
}

// The slope of the ripples. They step with the texels, and repeat with the chunks.
vec2 ripples(float range) {
    vec2 at = floor((v_position.xz + eye_in_chunk.xz) * 16.0) / 512.0;
    vec4 crests = waves(at.x * vec4(5.0, -11.0, 23.0, 7.0) + at.y * vec4(2.0, 7.0, -5.0, 17.0) +
                        seconds * vec4(0.25, 0.3125, 0.4375, 0.5));
    return vec2(dot(crests, vec4(0.8, -0.7, 0.5, 0.1)), dot(crests, vec4(0.5, 0.6, -0.3, 0.6))) *
           (0.6 / (20.0 + range));
}

// Adds the sky's reflection to premultiplied water.
vec4 reflect_sky(vec4 water, float range) {
    vec3 ray = v_position / range;
    vec2 slope = ripples(range);
    float tip = dot(slope, ray.xz);
    float grazing = saturate(1.0 - abs(ray.y) - tip);
    vec3 sky = mix(zenith.rgb, v_fog.rgb, grazing * grazing * grazing);
    // Ripples tip the reflected ray up and down, which draws the sun out into a path.
    vec3 miss = vec3(ray.x, abs(ray.y) + tip * 3.0, ray.z) - to_light;
    float glint = squared(saturate(1.0 - dot(miss * miss, vec3(90.0, 45.0, 90.0))));
    float mirror = 0.03 + 0.8 * squared(squared(grazing));
    // Looking down, the bed shows through; it is the bed's light that fades with depth.
    water *= 0.74 + 0.26 * grazing;
    // Blending cannot take the red from the bed's colour, as water does, so it goes from here.
    water.rgb *= vec3(0.2, 0.96, 1.0) * (1.0 + slope.x * 1.5);
    water = mix(water, vec4(sky * v_open_sky, 1.0), mirror);
    return water + vec4(direct.rgb * 1.8 * glint * v_open_sky * float(ray.y < 0.0), 0.0);
}
#endif

void main() {
    vec4 texel = texture(layers, vec3(v_uv, v_layer));
#ifdef CUTOUT
    // Low, so that thin things outlast their mipmaps.
    if (texel.a < 0.2)
        discard;
#endif
    float range = length(v_position);
    vec3 held = held_light * squared(saturate(1.0 - range * held_falloff)) * v_light.a;
    vec3 lit = texel.rgb * (v_light.rgb + held);
    float fog = mix(v_fog.a, 1.0, fog_at(range));
#ifdef WIREFRAME
    vec2 to_edge = min(v_corner, 1.0 - v_corner) / fwidth(v_corner);
    lit = mix(vec3(0.95), lit * 0.45, saturate(min(to_edge.x, to_edge.y) + 0.2));
#endif
#ifdef BLENDED
    color = vec4(lit, 1.0) * texel.a;
    color = v_water == 1.0 ? reflect_sky(color, range) : color;
    // What lies behind has fog of its own.
    color.rgb = mix(color.rgb, v_fog.rgb * color.a, fog);
#else
    color = vec4(mix(lit, v_fog.rgb, fog), 1.0);
#endif
}

#endif
