// llvmpipe fetches a fragment shader's uniforms lane by lane, at five times the cost of a varying.
// So with SOFTWARE, those that the pixels of quads need come by way of their vertices.

#ifdef SOFTWARE
flat VARYING vec4 r_fog, r_held, r_eye, r_brush, r_shade, r_light;
flat VARYING vec3 r_brush_color, r_direct, r_zenith;
#endif

#ifdef VERTEX

void relay_uniforms() {
#ifdef SOFTWARE
    r_fog = vec4(fog_scale, fog_bias, fog_upward, pixel_size);
    r_held = vec4(held_light, held_falloff);
    r_eye = vec4(eye_in_chunk, seconds);
    r_brush = brush;
    r_shade = vec4(shade_origin, shade_last_layer, shade_strength);
    r_light = vec4(to_light, eye_height);
    r_brush_color = brush_color.rgb;
    r_direct = direct.rgb;
    r_zenith = zenith.rgb;
#endif
}

#elif defined(SOFTWARE)

#define fog_scale r_fog.x
#define fog_bias r_fog.y
#define fog_upward r_fog.z
#define pixel_size r_fog.w
#define held_light r_held.rgb
#define held_falloff r_held.w
#define eye_in_chunk r_eye.xyz
#define seconds r_eye.w
#define brush r_brush
#define shade_origin r_shade.xy
#define shade_last_layer r_shade.z
#define shade_strength r_shade.w
#define to_light r_light.xyz
#define eye_height r_light.w
#define brush_color r_brush_color
#define direct r_direct
#define zenith r_zenith

#endif
