// Tints and ripples the finished picture, for an eye inside a fluid.

VARYING vec2 v_uv;
VARYING float v_brightness;

#ifdef VERTEX

const uint CELLS = 24u;

// The ripple is a warped grid, which leaves one fetch for each pixel to do.
void main() {
    uvec2 at = grid_corner(CELLS);
    vec2 uv = vec2(at) / float(CELLS);
    vec2 centred = uv * 2.0 - 1.0;
    vec2 ripple = sin((uv.yx * vec2(2.5, 3.5) + seconds * vec2(0.375, 0.3125)) * TAU);
    v_uv = uv + ripple * (1.0 - centred * centred) * 0.003;
    float shimmer = sin(TAU * (uv.x + seconds * 0.125) + ripple.x) * sin(TAU * uv.y + ripple.y);
    v_brightness = 1.0 - 0.14 * dot(centred, centred) + 0.04 * shimmer;
    gl_Position = vec4(centred, 0.0, 1.0);
}

#else

uniform sampler2D picture;

void main() {
    color = vec4(texture(picture, v_uv).rgb * fluid_tint * v_brightness, 1.0);
}

#endif
