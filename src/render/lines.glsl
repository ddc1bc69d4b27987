// Coloured triangles, placed relative to the eye.

VARYING vec4 v_color;

#ifdef VERTEX

layout(location = 0) in vec3 position;
layout(location = 1) in vec4 tint;

void main() {
    v_color = tint;
    gl_Position = project(position);
}

#else

void main() {
    color = v_color;
}

#endif
