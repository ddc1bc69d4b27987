// Tiles of the map. Cells keep sharp edges: only the pixel on an edge is a blend.
#ifdef VERTEX
layout(location = 0) in vec4 corner; // in clip space, then in cells from the tile's own corner
layout(location = 1) in vec4 source; // the tile's x, y and layer in the atlas; pixels to a cell
out vec2 cell;
flat out vec4 tile;

void main() {
    cell = corner.zw;
    tile = source;
    gl_Position = vec4(corner.xy, 0.0, 1.0);
}
#endif

#ifdef FRAGMENT
uniform sampler2DArray atlas;
in vec2 cell;
flat in vec4 tile;
out vec4 result;

void main() {
    vec2 edge = floor(cell + 0.5);
    vec2 texel = clamp(edge + clamp((cell - edge) * max(tile.w, 1.0), -0.5, 0.5), 0.5, 31.5);
    result = textureLod(atlas, vec3((tile.xy + texel) / vec2(textureSize(atlas, 0).xy), tile.z), 0.0);
}
#endif
