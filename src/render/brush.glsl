// The ball of the brush, as a bubble: clear in the middle and bright at its rim.

VARYING vec3 v_position, v_normal;

#ifdef VERTEX

const uint COLUMNS = 48u, ROWS = 24u;

void main() {
    uvec2 at = grid_corner(COLUMNS);
    float around = float(at.x % COLUMNS) * (TAU / float(COLUMNS));
    float down = float(at.y) * (TAU / 2.0 / float(ROWS));
    v_normal = vec3(cos(around) * sin(down), cos(down), sin(around) * sin(down));
    v_position = brush.xyz + v_normal * brush.w;
    gl_Position = project(v_position);
}

#else

void main() {
    float rim = 1.0 - abs(dot(normalize(v_normal), normalize(v_position)));
    color = vec4(brush_color.rgb, 0.04 + 0.45 * rim * rim * rim);
}

#endif
