// What the shaders of the far view share. They colour vertices, and have no textures.

#ifdef SHADED
VARYING float v_glossy; // how much of the sun's glint shows
#endif

#ifdef VERTEX

// Skirts are drawn at this multiple of their distance, to lose against the faces that they touch.
const float SKIRT_SETBACK = 1.003;
const vec3 SEA_BED = vec3(0.74, 0.68, 0.52);

vec3 far_biome(karst_corner corner, uvec4 owner, uint flags) {
    return biome_at(owner, flags, corner.cell.xz * ((owner.w & 15u) > 0u ? 0.25 : 1.0 / 32.0));
}

// What near water and the bed under it add up to.
vec3 over_bed(vec4 water, float depth) {
    float sky = squared(saturate(1.0 - depth / 15.0));
    vec3 light = ambient.rgb * sky + direct.rgb * (sky * sky * max(to_light.y, 0.0));
    return water.rgb + SEA_BED * (light + least_light * (1.0 - sky)) * (1.0 - water.a);
}

// `depth` is that of a fluid, and `level` says that this is its surface. Returns how much of
// the surface shows through the air.
float paint(vec3 position, vec3 normal, vec3 surface, uvec3 material, float sky, float depth,
           bool level, bool skirt) {
    uint flags = material.x >> 16;
    float range = length(position);
    vec3 ray = position / max(range, 1e-4), sunlight;
    vec3 light = mix_light(normal, sky, vec3(0.0), sunlight);
    vec3 lit = (flags & EMISSIVE) != 0u ? surface : surface * light;
    vec3 sunlit = (flags & EMISSIVE) != 0u ? vec3(0.0) : surface * sunlight;

    vec3 sky_behind = sky_color(ray);
    bool water = (flags & WATER) != 0u;
    if (water) {
        float grazing = level ? 1.0 - abs(ray.y) : 0.0;
        vec4 tint = vec4(lit, 1.0) * (float(int(material.y >> 24)) / 255.0);
        tint = mirror_sky(tint, grazing, sky_behind, squared(squared(sky)));
        // A skirt is seen through near water, and stands in for the bed behind it.
        lit = over_bed(skirt ? vec4(0.0) : tint, depth);
        sunlit *= vec3(0.1, 0.4, 0.4);
    }
    float clear = set_color(position, haze_at(position, range, sky_behind, sky), lit, sunlit);
#ifdef SHADED
    v_glossy = water && level ? clear * shade_strength * sky : 0.0;
#endif
    return clear;
}

#else

void finish(vec3 grain) {
    float shade = finish_plain(grain);
#ifdef SHADED
    color.rgb += glint(normalize(v_position), 0.0) * (v_glossy * (1.0 - shade));
#endif
}

#endif
