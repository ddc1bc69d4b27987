// Tinted rectangles from the atlas, whose alpha is premultiplied.
layout(std140) uniform Uniforms {
    vec4 pixel_size; // in clip space
};

#ifdef VERTEX
layout(location = 0) in vec4 place; // pixels from the top left, then the place in the atlas
layout(location = 1) in vec4 color;
out vec2 texel;
out vec4 tint;

void main() {
    texel = place.zw;
    tint = vec4(color.rgb * color.a, color.a);
    gl_Position = vec4(place.xy * pixel_size.xy + vec2(-1.0, 1.0), 0.0, 1.0);
}
#endif

#ifdef FRAGMENT
uniform sampler2D atlas;
in vec2 texel;
in vec4 tint;
out vec4 result;

void main() {
    result = texelFetch(atlas, ivec2(texel), 0) * tint;
}
#endif
