// What the shaders of near and far quads share: the arena, light, haze, shade and dissolving.
// shaders.h names the variants. With PLAIN, a quad has a colour and no texture.
// outlines_kernel.c repeats where these shaders put their corners.

#if defined(SHADED) || defined(SHADOWED)
#define SUNLIT
centroid VARYING vec3 v_sunlight; // what shade takes from the light, or with PLAIN from the colour
#endif
#if defined(SUNLIT) || !defined(PLAIN)
VARYING vec3 v_position;
#endif
#ifdef PLAIN
centroid VARYING vec3 v_color;
#endif
#ifdef SHADOWED
const float SHADOW_MAP_SIZE = 2048.0, SHADOW_RADIUS = 80.0;
VARYING vec3 v_in_shadow_map;
#endif
#ifdef WIREFRAME
VARYING vec2 v_corner;
#endif

// What hides the view's edge. In air the view is a cylinder, so the ground shows from any height.
float fog_at(vec3 position) {
    float fog = saturate(length(position * vec3(1.0, fog_upward, 1.0)) * fog_scale + fog_bias);
    return fog * fog * (3.0 - 2.0 * fog);
}

// Mixes the sky's reflection into premultiplied water. `low_sky` is the sky along the ray.
vec4 mirror_sky(vec4 water, float grazing, vec3 low_sky, float open_sky) {
    vec3 sky = mix(zenith.rgb, low_sky, grazing * grazing * grazing);
    // Looking down, the bed shows through; it is the bed's light that fades with depth.
    water *= 0.74 + 0.26 * grazing;
    // Blending cannot take the red from the bed's colour, as water does, so it goes from here.
    water.rgb *= vec3(0.2, 0.96, 1.0);
    return mix(water, vec4(sky * open_sky, 1.0), 0.03 + 0.62 * squared(squared(grazing)));
}

// Ripples tip the reflected ray up and down, which draws the sun out into a path.
vec3 glint(vec3 ray, float tip) {
    vec3 miss = vec3(ray.x, tip * 3.0 - ray.y, ray.z) - to_light;
    return direct.rgb * 1.8 * squared(saturate(1.0 - dot(miss * miss, vec3(90.0, 25.0, 90.0))));
}

// Only what is more green than red takes the biome's tint, so the dirt under grass does not.
vec3 in_biome(vec3 surface, vec3 biome) {
    return surface * mix(vec3(1.0), biome, saturate((surface.g - surface.r) * 16.0));
}

vec4 random_corners(uvec4 seeds) {
    seeds *= 0x9e3779b1u;
    return vec4(ivec4((seeds ^ seeds >> 15) * 0x85ebca6bu) >> 16) / 32768.0;
}

// From -1 to 1, with a period of 32.
float value_noise(vec3 at) {
    uvec3 low = uvec3(ivec3(at)), high = low + 1u & 31u;
    low &= 31u;
    vec3 part = fract(at);
    part *= part * (3.0 - 2.0 * part);
    uvec4 square = uvec2(low.x, high.x).xyxy + uvec2(low.z, high.z).xxyy * 32u;
    vec4 four =
        mix(random_corners(square + low.y * 1024u), random_corners(square + high.y * 1024u), part.y);
    vec2 two = mix(four.xy, four.zw, part.z);
    return mix(two.x, two.y, part.x);
}

#ifdef SHADED
uniform highp sampler2DArray shade_map;

// How deep a point is in the shade of mountains: from 0 to 1 across its edge. See shade.h.
float depth_in_shade(vec3 position) {
    const float SIZE = 256.0, CELL = 4.0, REACH = 120.0 * CELL;
    float away = max(max(abs(position.x), abs(position.z)), REACH * 0.75);
    // The exponent of a float is its logarithm.
    int layer = min((floatBitsToInt(away / REACH) >> 23) - 126, int(shade_last_layer));
    float per_cell = intBitsToFloat(127 - layer << 23) / CELL;
    vec2 at = (position.xz + shade_origin) * (per_cell / SIZE);
    float below = textureLod(shade_map, vec3(at, layer), 0.0).r - eye_height - position.y;
    return below * per_cell * 1.5 - 0.45;
}

// Where quads are smaller than the map's cells, their vertices read it.
#ifdef SMALL_QUADS
VARYING float v_depth_in_shade;
#else
#define v_depth_in_shade depth_in_shade(v_position)
#endif
#endif

#ifdef VERTEX

uniform usampler2D quads, owners, materials;
uniform sampler2D tints;

const uint WATER = 1u, LAVA = 2u, EMISSIVE = 4u, BIOME = 8u;

// Quads grow by this many pixels, to close the cracks where a corner meets another quad's edge.
const float OVERLAP = 0.15;

uvec2 fetch_quad(uint index) {
    return texelFetch(quads, ivec2(index & 4095u, index >> 12), 0).xy;
}

uvec4 fetch_owner(uint index) {
    return texelFetch(owners, ivec2(index >> 6 & 63u, index >> 12), 0);
}

uvec4 fetch_material(uint material) {
    return texelFetch(materials, ivec2(material, 0), 0);
}

vec3 unpack_color(uint bits) {
    return vec3(ivec3(uvec3(bits) >> uvec3(0, 8, 16) & 255u)) / 255.0;
}

vec4 tint_and_layer(uvec4 material) {
    return vec4(unpack_color(material.w), float(int(material.x & 65535u)));
}

// The lowest corner of a chunk or a tile, from that of the eye's chunk.
vec3 owner_corner(uvec4 owner) {
    ivec2 xz = ivec2((uvec2(owner.x, owner.x >> 16) - uvec2(eye_chunk.xz)) << 16) >> 16;
    return vec3(xz.x, int(owner.y & 511u) - eye_chunk.y, xz.y) * 32.0;
}

// The sum is exact, so quads and chunks that share a corner agree on it to the bit.
vec3 from_eye(uvec4 owner, vec3 local) {
    return (owner_corner(owner) + local) - eye_in_chunk;
}

// `at` counts samples from the corner of the owner's patch. tints.h describes them.
vec3 biome_at(uvec4 owner, uint flags, vec2 at) {
    at += vec2(ivec2(owner.w >> 4 & 4095u, owner.w >> 16)) + 0.5;
    vec3 biome = textureLod(tints, at / 1152.0, 0.0).rgb * (255.0 / 128.0);
    return (flags & BIOME) != 0u ? biome : vec3(1.0);
}

vec2 turned(vec2 uv, uint turns) {
    uv = (turns & 1u) != 0u ? vec2(uv.y, 1.0 - uv.x) : uv;
    return (turns & 2u) != 0u ? 1.0 - uv : uv;
}

// Scaling by depth, sign and all, makes the overlap the same on screen along the whole edge.
vec4 project_grown(vec3 position, vec3 outward) {
    float depth = (to_clip * vec4(position, 0.0)).w;
    return project(position + outward * (depth * pixel_size));
}

// With distance, steps merge into the slope that they climb.
float merging_at(float range) {
    return max(range - 90.0, 0.0) / (range + 130.0);
}

// How much of the sky's light a face takes.
float openness(vec3 normal) {
    return dot(normal * normal, vec3(0.92, 0.83, 0.82)) + normal.y * 0.17;
}

vec3 lamp_light(vec3 level) {
    // Channels die out one by one, which alone would ring every lamp in pure colour.
    level = mix(level, vec3(max(level.r, max(level.g, level.b))), 0.2);
    return level * (0.4 + 0.6 * level) * 1.4;
}

#ifdef SHADOWED
// Lifted off the face by more than the filter is wide, so that it never shadows itself.
vec3 in_shadow_map(vec3 position, vec3 normal) {
    vec3 lift = normal * (3.4 * SHADOW_RADIUS / SHADOW_MAP_SIZE);
    return (to_shadow * vec4(position + lift, 1.0)).xyz * 0.5 + 0.5;
}
#endif

// `sunlight` is the part that is lost in shade, where the bright sky around the sun is hidden too.
vec3 mix_light(vec3 normal, float sky, vec3 lamp, out vec3 sunlight) {
    float open = openness(normal), facing = dot(normal, to_light);
    vec3 from_sky = ambient.rgb * (open * squared(sky));
    sunlight = direct.rgb * (squared(squared(sky)) * max(facing, 0.0)) +
               from_sky * (sunward_sky * saturate(facing * 5.0 + 0.5));
    vec3 day = from_sky * (1.0 - sunward_sky) + sunlight;
    return day + (1.0 - min(day, 1.0)) * (lamp + least_light) * (0.4 + 0.6 * open);
}

// The light on a surface nearby, of which it keeps the part `kept`. Alpha is how much of the held
// light it takes.
vec4 light_on(uint flags, vec3 normal, float sky, vec3 lamp, vec4 kept, out vec3 sunlight) {
    vec3 lit = mix_light(normal, sky, lamp_light(lamp), sunlight);
    bool emissive = (flags & EMISSIVE) != 0u;
    sunlight = emissive ? vec3(0.0) : sunlight * kept.rgb;
    return emissive ? vec4(1.0, 1.0, 1.0, 0.0) : vec4(lit, saturate(openness(normal) - lit.g)) * kept;
}

// The colour of the air in front of a point, and how much it hides. Air thins with height.
vec4 haze_at(vec3 position, float range, vec3 sky_behind, float sky) {
    float middle = air_density(eye_height + position.y * 0.5);
    float density = eye_air + 4.0 * middle + air_density(eye_height + position.y);
    float thickness = range * haze * density * sky;
    float hidden = thickness / (1.0 + thickness);
    // A little air is blue; only a great deal is as pale as the horizon.
    vec3 air = mix(sky_behind, zenith.rgb, 0.6 * (1.0 - hidden) * (1.0 - fog_at(position)));
    return vec4(air * (1.0 - buried * saturate(1.0 - sky * 2.0)), hidden);
}

#ifdef PLAIN
// Returns how much of the surface shows through the air.
float set_color(vec3 position, vec4 air, vec3 lit, vec3 sunlit) {
    float clear = (1.0 - air.a) * (1.0 - fog_at(position));
    v_color = mix(air.rgb, lit, clear);
#ifdef SUNLIT
    v_position = position;
    v_sunlight = sunlit * clear;
#endif
    return clear;
}
#endif

#else

#ifdef SHADOWED
uniform highp sampler2DShadow shadow_map;

float block_shadow() {
    float lit = 0.0;
    for (int i = 0; i < 4; i++) {
        vec2 offset = (vec2(i & 1, i >> 1) - 0.5) * (1.2 / SHADOW_MAP_SIZE);
        lit += textureLod(shadow_map, v_in_shadow_map + vec3(offset, 0.0), 0.0);
    }
    return (1.0 - lit / 4.0) * saturate(4.0 - length(v_position) * (4.1 / SHADOW_RADIUS));
}
#endif

float shade_here() {
    float shade = 0.0;
#ifdef SHADED
    shade = saturate(v_depth_in_shade) * shade_strength;
#endif
#ifdef SHADOWED
    shade = max(shade, block_shadow());
#endif
    return shade;
}

// Takes what light_on() gave the vertices.
vec3 light_here(vec4 given, float range, float shade) {
    vec3 light = given.rgb + held_light * (squared(saturate(1.0 - range * held_falloff)) * given.a);
#ifdef SUNLIT
    light -= v_sunlight * shade;
#endif
    return light;
}

void dissolve() {
#ifdef DISSOLVING
    // Steps of irrational size spread the pixels' numbers evenly at every scale.
    uvec2 pixel = uvec2(ivec2(gl_FragCoord.xy));
    float number = float(int(pixel.x * 0xc13fa9a9u + pixel.y * 0x91e10da5u >> 16)) / 65536.0;
    if (number < dissolve_from || number >= dissolve_to)
        discard;
#endif
}

vec3 wired(vec3 lit) {
#ifdef WIREFRAME
    vec2 to_edge = min(v_corner, 1.0 - v_corner) / fwidth(v_corner);
    return mix(vec3(0.95), lit * 0.45, saturate(min(to_edge.x, to_edge.y) + 0.2));
#else
    return lit;
#endif
}

#ifdef PLAIN
// `grain` is what the surface adds to the colour between its vertices. Returns the shade.
float finish_plain(vec3 grain) {
    dissolve();
    float shade = shade_here();
    color = vec4(wired(v_color + grain), 1.0);
#ifdef SUNLIT
    color.rgb -= v_sunlight * shade;
#endif
    return shade;
}
#endif

#endif
