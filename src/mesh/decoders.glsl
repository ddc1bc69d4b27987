// Decodes the packed meshes that karst/mesh.h and karst/far.h describe.

const uint KARST_FACE_DOWN = 2u, KARST_FACE_UP = 3u;
const uint KARST_FAR_GROUND = 0u, KARST_FAR_FLUID = 1u, KARST_FAR_BURIED = 2u, KARST_FAR_POST = 3u;

struct karst_corner {
    vec3 position; // in blocks, from the lowest corner of the chunk or the tile
    vec3 normal;   // for a model, that of the nearest face
    vec2 uv;       // repeats once a block; 0,0 is a texture's top left. Smooth surfaces have none
    uint material;
    float sky;      // light, from 0 to 1
    vec3 lamp;      // likewise
    float openness; // 0 in a closed corner and 1 in the open

    // Of quads.
    uint face;
    vec2 square;  // which corner it is, as 0 or 1 along u and v
    vec3 outward; // from the middle of a flat quad: a small step along this closes cracks
    bool modelled;
    float rise; // on a two-sided model, its height in its cell, by which a plant may sway

    vec3 cell;    // a near quad's lowest; in a tile, the position with x and z counting cells
    float weight; // of smooth ground's material, where it meets others

    // In tiles.
    uint kind;
    float depth; // of a fluid, in blocks; or else 1
    vec3 lie;    // of a quad of ground: the normal of the slope that it is a step of
    bool skirt;  // of smooth land; quads tell by their group
};

karst_corner karst_open_corner(uint material) {
    const vec3 NONE = vec3(0.0), UP = vec3(0.0, 1.0, 0.0);
    return karst_corner(NONE, UP, vec2(0.0), material, 1.0, NONE, 1.0, KARST_FACE_UP, vec2(0.0),
                        NONE, false, 0.0, NONE, 1.0, KARST_FAR_GROUND, 1.0, UP, false);
}

// On the east, top and north faces, u then v runs clockwise.
bool karst_is_mirrored(uint face) {
    return (0x1au >> face & 1u) != 0u;
}

uvec2 karst_square(uint n, bool mirrored) {
    uvec2 square = uvec2(n ^ n >> 1, n >> 1) & 1u;
    return mirrored ? square.yx : square;
}

// Upright and not mirrored, to one who looks at that face.
vec2 karst_project(vec3 position, uint face) {
    float u = face < 2u ? position.z : position.x, v = face >> 1 == 1u ? position.z : position.y;
    return face == KARST_FACE_UP ? vec2(u, v) : vec2(karst_is_mirrored(face) ? -u : u, -v);
}

// Puts a corner of a rectangle of faces, whose lowest cell is given.
void karst_span(inout karst_corner corner, vec3 cell, vec2 size) {
    vec3 axis = vec3(equal(uvec3(corner.face >> 1), uvec3(0, 1, 2)));
    vec3 along_u = vec3(1.0 - axis.x, 0.0, axis.x), along_v = vec3(0.0, 1.0 - axis.y, axis.y);
    float side = float(int(corner.face & 1u));
    vec2 reach = size * corner.square, away = corner.square * 2.0 - 1.0;
    corner.position = cell + axis * side + along_u * reach.x + along_v * reach.y;
    corner.normal = axis * (side * 2.0 - 1.0);
    corner.outward = along_u * away.x + along_v * away.y;
}

// From the high 16 bits. karst/smooth.h describes them.
vec3 karst_unpack_normal(uint bits) {
    vec2 level = vec2(ivec2(bits << 8, bits) >> 24) / 127.0;
    float up = 1.0 - abs(level.x) - abs(level.y);
    level += sign(level) * min(up, 0.0);
    return normalize(vec3(level.x, up, level.y));
}

// Makes a karst_wide_quad of a karst_quad that is known not to be part of a model.
uvec4 karst_widen_face(uvec2 quad) {
    uint face = quad.y >> 5 & 7u;
    uint drops = face == KARST_FACE_UP ? 0x2222u : face == KARST_FACE_DOWN ? 0u : 0x2200u;
    return uvec4(quad, 0u, quad.x >> 31 != 0u ? drops << 16 : 0u);
}

// Makes a karst_wide_quad of any karst_quad.
uvec4 karst_widen(uvec2 quad) {
    const uint SKY_LIT_MODEL = 7u;
    uint high = (quad.y & 7u) << 5 | 0xff00u | (quad.y >> 8 & 15u) * 0x11110000u;
    return (quad.y >> 5 & 7u) == SKY_LIT_MODEL ? uvec4(quad.x, high, 0u, quad.y & 0xffff0000u)
                                               : karst_widen_face(quad);
}

// Splitting between the two corners that differ least keeps a lone dark or bright corner round.
uint karst_turn(uvec4 quad, uint n) {
    ivec4 light = ivec4((uvec4(quad.y) >> uvec4(8, 10, 12, 14) & 3u) * 4u +
                        (uvec4(quad.y) >> uvec4(16, 20, 24, 28) & 15u) +
                        (uvec4(quad.z) >> uvec4(16, 20, 24, 28) & 15u));
    return n + uint(abs(light.x - light.w) > abs(light.y - light.z)) & 3u;
}

// As karst_quad_corner(), for hosts that have no models.
karst_corner karst_face_corner(uvec4 quad, uint n) {
    karst_corner corner = karst_open_corner(quad.x >> 20 & 2047u);
    bool lowered = quad.x >> 31 != 0u;
    corner.face = quad.y >> 5 & 7u;
    corner.modelled = !lowered && quad.w >> 16 != 0u;
    uvec2 at = karst_square(karst_turn(quad, n), karst_is_mirrored(corner.face) && !corner.modelled);
    uint number = at.x + at.y * 2u;
    corner.square = vec2(ivec2(at));
    corner.cell = vec3(ivec3(uvec3(quad.x) >> uvec3(0, 10, 5) & 31u));
    karst_span(corner, corner.cell, vec2(ivec2(uvec2(quad.x >> 15, quad.y) & 31u) + 1));
    corner.position.y -= lowered ? float(int(quad.w >> 16u + number * 4u & 15u)) / 16.0 : 0.0;
    corner.uv = karst_project(corner.position, corner.face);
    corner.openness = float(int(quad.y >> 8u + number * 2u & 3u)) / 3.0;
    corner.sky = float(int(quad.y >> 16u + number * 4u & 15u)) / 15.0;
    corner.lamp = vec3(ivec3(uvec3(quad.z, quad.z >> 16, quad.w) >> number * 4u & 15u)) / 15.0;
    return corner;
}

// Corner n of a karst_wide_quad. `models` holds karst_glsl_models(). A two-sided quad turns its
// front to the eye, which counts from the chunk's lowest corner, so back faces can be culled.
karst_corner karst_quad_corner(uvec4 quad, uint n, highp usampler2D models, vec3 eye) {
    const float ONE = 32768.0;
    karst_corner corner = karst_face_corner(quad, n);
    if (corner.modelled) {
        uint index = (quad.w >> 16) * 4u + karst_turn(quad, n);
        uvec4 model = texelFetch(models, ivec2(index & 1023u, index >> 10), 0);
        vec3 at = vec3(ivec3(uvec3(model.x, model.x >> 16, model.y) & 65535u)) / ONE;
        vec2 twin = vec2(ivec2(model.w & 65535u, model.w >> 16)) / ONE;
        vec2 edge = (twin - at.xz) * (1.0 - 2.0 * corner.square.x);
        vec2 middle = corner.cell.xz - eye.xz + (twin + at.xz) * 0.5;
        corner.rise = twin == at.xz ? 0.0 : at.y;
        at.xz = edge.x * middle.y > edge.y * middle.x ? twin : at.xz;
        corner.position = corner.cell + at;
        corner.position.y += float(int(quad.x << 12) >> 27) / 16.0;
        corner.uv = vec2(ivec2(model.z & 65535u, model.z >> 16)) / ONE;
        corner.outward = vec3(0.0);
    }
    return corner;
}

// A karst_ground_vertex.
karst_corner karst_ground_corner(uvec3 vertex) {
    karst_corner corner = karst_open_corner(vertex.z & 2047u);
    corner.position = vec3(ivec3(uvec3(vertex.x, vertex.y, vertex.x >> 14) & 16383u)) / 256.0;
    corner.normal = karst_unpack_normal(vertex.y);
    corner.sky = float(int(vertex.z >> 11 & 63u)) / 60.0;
    corner.lamp = vec3(ivec3(uvec3(vertex.z) >> uvec3(17, 22, 27) & 31u)) / 30.0;
    corner.openness = float(int(vertex.x >> 28)) / 15.0;
    corner.weight = exp2(float(int(vertex.y >> 14 & 3u)) * -0.74);
    return corner;
}

float karst_far_sky(uint kind, bool covered) {
    return kind == KARST_FAR_BURIED ? 0.0 : covered ? 0.75 : 1.0;
}

// Corner n of a karst_far_quad, in a tile of that level.
karst_corner karst_far_quad_corner(uvec2 quad, uint n, int level) {
    karst_corner corner = karst_open_corner(quad.x >> 15 & 2047u);
    corner.face = quad.x >> 26 & 7u;
    corner.kind = quad.x >> 29 & 3u;
    corner.square = vec2(ivec2(karst_square(n, karst_is_mirrored(corner.face))));
    karst_span(corner, vec3(ivec3(quad.x & 31u, quad.y & 16383u, quad.x >> 5 & 31u)),
               vec2(ivec2(quad.x >> 10 & 31u, quad.y >> 14 & 1023u) + 1));

    int detail = int(quad.y >> 24);
    vec3 side = corner.outward + corner.normal; // of the box: -1 or 1 along each axis
    ivec2 inset = ivec2(detail) >> ivec2(side.xz) + ivec2(1, 5) & 3;
    corner.position.xz -= corner.kind == KARST_FAR_POST ? side.xz * vec2(inset) * 0.25 : vec2(0.0);
    corner.cell = corner.position;
    corner.position.xz *= float(1 << level);
    // Fluid stands as low as it does nearby. Far land sinks with it, or shores would gape.
    corner.position.y -= level > 0 || corner.kind == KARST_FAR_FLUID && side.y > 0.0 ? 0.125 : 0.0;
    corner.uv = karst_project(corner.position, corner.face);
    corner.sky = karst_far_sky(corner.kind, quad.x >> 31 != 0u);
    corner.depth = corner.kind == KARST_FAR_FLUID ? float(detail) : 1.0;
    vec2 code = vec2(ivec2(detail, detail >> 4) & 15) - 8.0;
    vec2 slope = code * abs(code) / 16.0;
    corner.lie = normalize(vec3(-slope.x, 1.0, -slope.y));
    return corner;
}

// A karst_far_vertex, in a tile of that level.
karst_corner karst_far_land_corner(uvec2 vertex, int level) {
    karst_corner corner = karst_open_corner(vertex.y & 2047u);
    corner.kind = vertex.x >> 30;
    bool fluid = corner.kind == KARST_FAR_FLUID;
    corner.skirt = (vertex.y & 4096u) != 0u;
    corner.cell = vec3(ivec3(vertex.x & 63u, vertex.x >> 12 & 262143u, vertex.x >> 6 & 63u));
    corner.cell.y /= 16.0;
    corner.position = corner.cell;
    // Near water is made of blocks, so the sea reaches back to meet it.
    corner.position.xz =
        corner.cell.xz * float(1 << level) + 0.5 * (fluid ? sign(corner.cell.xz) : vec2(1.0));
    corner.normal = fluid ? corner.normal : karst_unpack_normal(vertex.y);
    corner.sky = karst_far_sky(corner.kind, (vertex.y & 2048u) != 0u);
    corner.depth = fluid ? float(int(vertex.y >> 16)) / 16.0 : 1.0;
    return corner;
}
