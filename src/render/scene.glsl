// Comes before every shader of the world. scene.h describes the fields.
layout(std140) uniform Uniforms {
    mat4 to_clip, to_shadow;
    vec4 zenith, horizon, glow, sun, ambient, direct, cloud_edge, cloud_core;
    vec4 brush, brush_color;
    vec4 ghost_corner;
    vec3 to_sun;
    float seconds;
    vec3 to_light;
    float pixel_size;
    vec3 eye_in_chunk;
    float eye_height;
    ivec3 eye_chunk;
    float eye_air;
    vec3 held_light;
    float held_falloff;
    vec3 least_light;
    float haze;
    vec3 fluid_tint;
    float cloud_height;
    vec2 cloud_offset;
    float fog_scale, fog_bias;
    float fog_upward, buried;
    float depth_scale, depth_bias;
    vec2 shade_origin;
    float shade_last_layer, shade_strength;
    float dissolve_from, dissolve_to;
    float sunward_sky, horizon_dip;
    float cloudiness;
    float meeting_depth, range_side;
};

#ifdef VERTEX
#define VARYING out
#else
#define VARYING in
out vec4 color;
#endif

const float TAU = 6.2831853;

float saturate(float x) {
    return clamp(x, 0.0, 1.0);
}

float squared(float x) {
    return x * x;
}

// A smooth wave from -1 to 1 with a period of 1, cheaper than a sine.
vec4 waves(vec4 phase) {
    vec4 ramp = fract(phase) * 2.0 - 1.0;
    return ramp * (1.0 - abs(ramp)) * 4.0;
}

// The corners of the unit square, anticlockwise from the origin.
uvec2 square_corner(uint corner) {
    return uvec2((corner ^ corner >> 1) & 1u, corner >> 1 & 1u);
}

#ifdef VERTEX
// This vertex's column and row, where quads are numbered along the rows of a grid.
uvec2 grid_corner(uint columns) {
    return uvec2(QUAD_INDEX % columns, QUAD_INDEX / columns) + square_corner(QUAD_CORNER);
}
#endif

// Into the range of depth that is being drawn.
vec4 project(vec3 position) {
    vec4 clip = to_clip * vec4(position, 0.0);
    return vec4(clip.xy, clip.w * depth_scale + depth_bias, clip.w);
}

// 1 at y = 0. scene.c has the same curve.
float air_density(float height) {
    return 1.0 / squared(1.0 + max(height, 0.0) / 2400.0);
}

// The sky without its clouds and lights, and so the colour of fog.
vec3 sky_color(vec3 direction) {
    // Eased in, or the eye finds a line at the horizon.
    float high = max(direction.y + 0.04 + horizon_dip, 0.0);
    float low = saturate(1.0 - high * high / (high + 0.07));
    float sunward = squared(dot(direction, to_sun) * 0.5 + 0.5);
    vec3 sky = mix(zenith.rgb, horizon.rgb, low * low * low);
    sky = mix(sky, glow.rgb, glow.a * sunward * squared(squared(low)));
    float halo = squared(squared(squared(squared(sunward))));
    return sky + sun.rgb * (1.0 - sky) * halo * 0.4;
}

// Where a point of a picture is in the layers. With PAIRED, each holds two side by side.
vec3 in_layers(vec2 uv, float picture) {
#ifdef PAIRED
    float layer = floor(picture * 0.5 + 0.25), right = step(0.5, picture - layer * 2.0);
    return vec3((min(fract(uv.x), 0.999) + right) * 0.5, uv.y, layer);
#else
    return vec3(uv, picture);
#endif
}

#ifdef PAIRED
// The jump at a picture's edge must not choose the mipmap.
#define SAMPLE(uv, picture) textureGrad(layers, in_layers(uv, picture), dFdx(uv) * vec2(0.5, 1.0), dFdy(uv) * vec2(0.5, 1.0))
#else
#define SAMPLE(uv, picture) texture(layers, in_layers(uv, picture))
#endif
