// A clip where it would be pasted: its own textures, with a pale glow that comes and goes.

VARYING vec3 v_texel, v_tint;

#ifdef VERTEX

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 texel_at;
layout(location = 2) in vec4 tint;

void main() {
    v_texel = texel_at;
    v_tint = tint.rgb;
    // A little nearer, to win against the blocks that it would replace.
    gl_Position = project((ghost_corner.xyz + position) * 0.998);
}

#else

uniform sampler2DArray layers;

void main() {
    vec4 texel = SAMPLE(v_texel.xy, v_texel.z);
    if (texel.a < 0.3)
        discard;
    float glow = 0.24 + 0.08 * waves(vec4(seconds * 0.5)).x;
    color = vec4(mix(texel.rgb * v_tint, vec3(0.62, 0.86, 1.0), glow), 1.0);
}

#endif
