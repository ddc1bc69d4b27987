// Particles and the block in the hand, lit as the world's own blocks are. props.h has the vertex.

centroid VARYING vec2 v_uv;
flat VARYING vec4 v_material; // its tint and its layer
flat VARYING vec4 v_biome;    // alpha: how pale it is
flat VARYING vec4 v_light;    // alpha: how much of the held light it takes
flat VARYING vec4 v_fog;

#ifdef VERTEX

layout(location = 0) in vec4 position_and_material;
layout(location = 1) in vec4 uv_and_biome;
layout(location = 2) in vec4 normal_and_paleness;
layout(location = 3) in vec4 levels;

void main() {
    relay_uniforms();
    vec3 position = position_and_material.xyz, normal = normal_and_paleness.xyz, sunlight;
    uvec4 material = fetch_material(uint(position_and_material.w));
    uint flags = material.x >> 16;
    v_position = position;
    v_uv = turned(uv_and_biome.xy, material.w >> 24);
    v_material = tint_and_layer(material);
    v_biome = vec4(biome_at(uvec4(0u), flags, uv_and_biome.zw), normal_and_paleness.w);
    v_light = light_on(flags, normal, levels.x, levels.yzw, vec4(1.0), sunlight);
    v_fog = vec4(sky_color(position / max(length(position), 1e-4)), fog_at(position));
    gl_Position = project(position);
}

#else

uniform sampler2DArray layers;

void main() {
    vec4 texel = SAMPLE(v_uv, v_material.w);
    if (texel.a < 0.05)
        discard;
    texel.rgb = in_biome(texel.rgb * v_material.rgb, v_biome.rgb);
    texel = mix(texel, vec4(0.95, 1.08, 1.2, 1.0), v_biome.a);
    vec3 light = light_here(v_light, length(v_position), 0.0);
    color = vec4(mix(texel.rgb * light, v_fog.rgb, v_fog.a), texel.a);
}

#endif
