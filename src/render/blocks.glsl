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
VARYING float v_in_range; // negative where the other range of depth draws it
VARYING vec3 v_low_sky;
#endif

#ifdef VERTEX

uniform usampler2D models;

// Plants sink into the ground as they shrink to this many pixels. render.c then leaves them out.
const float PLANT_PIXELS = 6.0;
// Water's sides may lie in the plane of a slab's or a stair's, and then must lose the depth test.
const float WATER_SETBACK = 1.001;

karst_corner fetch_corner(uint index, uvec4 owner) {
    uvec2 narrow = fetch_quad(index);
#ifdef PLAIN
    return karst_face_corner(karst_widen_face(narrow), QUAD_CORNER);
#else
    uvec4 quad = karst_widen(narrow);
    if (index >= owner.z)
        quad.zw = fetch_quad(index + (owner.y >> 9));
    vec3 eye = eye_in_chunk - owner_corner(owner);
    karst_corner corner = karst_quad_corner(quad, QUAD_CORNER, models, eye);
    float sunk = distance(corner.cell, eye) * (pixel_size * PLANT_PIXELS * 4.1) - 3.0;
    corner.position.y -= corner.rise * saturate(sunk);
    return corner;
#endif
}

void main() {
    relay_uniforms();
    uint index = QUAD_INDEX;
    uvec4 owner = fetch_owner(index);
    karst_corner corner = fetch_corner(index, owner);
    uvec4 material = fetch_material(corner.material);
    uint flags = material.x >> 16;
    vec3 local = corner.position, normal = corner.normal;

    vec3 position = from_eye(owner, local);
#if defined(CASTER)
    gl_Position = to_shadow * vec4(position, 1.0);
#elif defined(BLENDED)
    gl_Position = project(position);
    if ((flags & WATER) != 0u && corner.face != KARST_FACE_UP)
        gl_Position.z = project(position * WATER_SETBACK).z / WATER_SETBACK;
    // Only water shows from behind. Overlapping would blend twice.
    if ((flags & WATER) == 0u && !corner.modelled && dot(normal, position) > 0.0)
        gl_Position = vec4(0.0, 0.0, 2.0, 1.0);
#else
    gl_Position = project_grown(position, corner.outward * OVERLAP);
#endif

    float range = length(position);
    float occlusion = 0.5 + corner.openness * (0.7 - 0.2 * corner.openness);
    occlusion = mix(occlusion, 1.0, 0.7 * merging_at(range));
    float sky = corner.sky;
    vec3 sunlight;
    vec4 light = light_on(flags, normal, sky, corner.lamp, vec4(occlusion), sunlight);

    vec3 sky_behind = sky_color(position / max(range, 1e-4));
    vec4 fog = haze_at(position, range, sky_behind, sky);
    vec3 biome = biome_at(owner, flags, local.xz / 32.0);

#ifdef PLAIN
    vec3 surface = mix(unpack_color(material.y), unpack_color(material.z), merging_at(range));
    surface = in_biome(surface, biome);
    set_color(position, fog, surface * light.rgb, surface * sunlight);
#else
    vec2 uv = corner.uv;
    if ((flags & (WATER | LAVA)) != 0u) {
        float pace = (flags & WATER) != 0u ? seconds / 8.0 : seconds / 32.0;
        uv -= normal.y != 0.0 ? vec2(fract(pace), sin(pace * TAU * 2.0) * 0.1)
                              : vec2(0.0, fract(pace * 6.0));
    }
    v_position = position;
    v_uv = turned(uv, material.w >> 24);
    v_material = tint_and_layer(material);
    v_biome = biome;
    v_light = light;
    v_fog = fog;
#ifdef SUNLIT
    v_sunlight = sunlight;
#endif
#endif
#ifdef SHADOWED
    v_in_shadow_map = in_shadow_map(position, corner.modelled ? to_light : normal);
#endif
#ifdef BLENDED
    v_water = (flags & WATER) == 0u ? 0.0 : corner.face == KARST_FACE_UP ? 1.0 : 0.5;
    v_in_range = (project(position).w - meeting_depth) * range_side;
    v_open_sky = squared(squared(sky));
    v_low_sky = sky_behind;
#endif
#ifdef WIREFRAME
    v_corner = corner.square;
#endif
}

#elif defined(PLAIN)

void main() {
    finish_plain(vec3(0.0));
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
    vec3 light = light_here(v_light, range, shade);
    vec3 lit = wired(in_biome(texel.rgb * v_material.rgb, v_biome) * light);
    float fog = mix(v_fog.a, 1.0, fog_at(v_position));
#ifdef BLENDED
    color = vec4(lit, 1.0) * texel.a;
    color = v_water == 1.0 ? reflect_sky(color, range, shade) : color;
    // What lies behind has fog of its own.
    color.rgb = mix(color.rgb, v_fog.rgb * color.a, fog);
    color *= step(0.0, v_in_range);
#else
    color = vec4(mix(lit, v_fog.rgb, fog), 1.0);
#endif
}

#endif
