// Draws behind everything: a dome with clouds on it or, with LIGHTS, the sun, moon and stars.

uniform sampler2D clouds;

#ifdef LIGHTS
VARYING vec3 v_direction;
VARYING vec2 v_spot;      // from the middle of the quad
flat VARYING vec4 v_tint; // alpha: 0 for the sun, 1 for the moon and 2 for a star
#else
VARYING vec3 v_cloud, v_sky, v_edge, v_core;
#endif

// The layer of cloud curves down to the horizon.
vec3 on_cloud_layer(vec3 direction) {
    return direction / (max(direction.y, 0.0) + 0.12);
}

// Where on the tile of cloud a direction falls, and how much of it shows there.
vec3 find_cloud(vec3 direction) {
    return vec3(on_cloud_layer(direction).xz * cloud_height + cloud_offset,
                smoothstep(0.02, 0.25, direction.y) * cloudiness);
}

#ifdef VERTEX

void place(vec3 direction) {
    gl_Position = to_clip * vec4(direction, 0.0);
    gl_Position.z = gl_Position.w * 0.999999;
}

#ifdef LIGHTS

vec4 random4(uint seed) {
    uvec4 bits = (seed * 4u + uvec4(0, 1, 2, 3)) * 0x9e3779b1u;
    bits = (bits ^ bits >> 15) * 0x85ebca6bu;
    bits = (bits ^ bits >> 13) * 0xc2b2ae35u;
    return vec4(bits >> 8) / 16777216.0;
}

void main() {
    uint index = QUAD_INDEX;
    // The sky turns about this pole; daylight.c has the same tilt.
    vec3 pole = vec3(0.0, sin(0.45), -cos(0.45));
    vec3 middle = index == 0u ? to_sun : -to_sun;
    float radius = index == 0u ? 0.22 : 0.16;
    vec3 moon = vec3(0.86, 0.90, 1.0) * (0.3 + 0.7 * sun.a);
    v_tint = index == 0u ? vec4(sun.rgb, 0.0) : vec4(moon, 1.0);
    if (index > 1u) {
        vec4 random = random4(index);
        float north = random.x * 1.998 - 0.999;
        float around = random.y * TAU;
        middle = pole * north + sqrt(1.0 - north * north) *
                                    (to_sun * cos(around) + cross(pole, to_sun) * sin(around));
        float magnitude = squared(squared(random.z));
        radius = max(pixel_size, 0.0015) * (1.1 + 0.6 * magnitude);
        // Stars are points, so they do not spread toward the edges of the picture.
        radius *= (to_clip * vec4(middle, 0.0)).w;
        float twinkle = 0.85 + 0.15 * sin(seconds * TAU * 0.375 + float(index));
        bool behind_moon = dot(middle, to_sun) < -0.995;
        float shown = behind_moon ? 0.0 : sun.a * smoothstep(0.02, 0.25, middle.y);
        v_tint = vec4(mix(vec3(1.0, 0.85, 0.7), vec3(0.7, 0.82, 1.0), random.w) *
                          (0.35 + 0.9 * magnitude) * twinkle * shown, 2.0);
    }
    vec2 corner = vec2(square_corner(QUAD_CORNER)) * 2.0 - 1.0;
    vec3 across = normalize(cross(middle, pole));
    v_direction = middle + (across * corner.x + cross(across, middle) * corner.y) * radius;
    v_spot = corner;
    place(v_direction);
}

#else

const uint COLUMNS = 48u, ROWS = 24u, ROWS_BELOW = 8u;

void main() {
    uvec2 at = grid_corner(COLUMNS);
    float around = float(at.x % COLUMNS) * (TAU / float(COLUMNS));
    // Rows crowd at the horizon, where the colour changes fastest.
    float row = float(at.y) - float(ROWS_BELOW);
    row /= float(row < 0.0 ? ROWS_BELOW : ROWS - ROWS_BELOW);
    float rise = row * (0.3 + 0.7 * abs(row)) * (TAU / 4.0) - horizon_dip * (1.0 - abs(row));
    float ring = abs(row) < 0.99 ? cos(rise) : 0.0;
    vec3 direction = vec3(cos(around) * ring, sin(rise), sin(around) * ring);
    // With its vertices on the layer, the tile is mapped by interpolation alone.
    place(on_cloud_layer(direction));
    v_cloud = find_cloud(direction);
    float sunward = squared(squared(dot(direction, to_sun) * 0.5 + 0.5));
    v_sky = sky_color(direction);
    v_edge = cloud_edge.rgb + sun.rgb * sunward * 0.15;
    v_core = mix(cloud_core.rgb, glow.rgb, glow.a * sunward * 0.45);
}

#endif
#else

float cloud_cover(float thickness) {
    return 1.0 - squared(saturate(1.0 - thickness * 2.2));
}

#ifdef LIGHTS

// Seas on the moon's face, in a grid like a block's texture.
float moon_face(vec2 spot) {
    ivec2 texel = ivec2(clamp(spot * 4.0 + 4.0, 0.0, 7.0));
    uint seas = texel.y < 4 ? 0x06663000u : 0x0018580cu;
    return 1.0 - 0.22 * float(seas >> uint((texel.y & 3) * 8 + texel.x) & 1u);
}

void main() {
    const float DISC = 0.24;
    float from_middle = length(v_spot);
    float halo = squared(saturate(1.0 - from_middle));
    vec2 outside = max(abs(v_spot) - (DISC - 0.04), 0.0);
    float disc = 1.0 - smoothstep(0.03, 0.05, length(outside));
    if (v_tint.a == 0.0)
        color = mix(vec4(v_tint.rgb * halo * halo * 1.3, halo * halo * v_tint.r),
                    vec4(min(v_tint.rgb + 0.3 * v_tint.r, 1.0), v_tint.r), disc);
    else if (v_tint.a == 1.0)
        color = mix(vec4(v_tint.rgb * halo * halo * 0.4, 0.0),
                    vec4(v_tint.rgb * moon_face(v_spot / DISC), v_tint.b), disc);
    else
        color = vec4(v_tint.rgb * saturate(1.0 - from_middle), 0.0);
    vec3 cloud = find_cloud(normalize(v_direction));
    color *= 1.0 - 0.85 * cloud_cover(texture(clouds, cloud.xy).r) * cloud.z;
    color *= smoothstep(-0.03, 0.01, v_direction.y + horizon_dip);
}

#else

void main() {
    float thickness = texture(clouds, v_cloud.xy).r;
    vec3 cloud = mix(v_edge, v_core, thickness);
    color = vec4(mix(v_sky, cloud, cloud_cover(thickness) * v_cloud.z), 1.0);
}

#endif
#endif
