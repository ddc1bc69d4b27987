/* Flies over an endless world, which the program's own OpenGL draws. The arrow keys steer. */
#include <SDL.h>
#include <epoxy/gl.h>
#include <karst/karst.h>
#include <math.h>

static const karst_view_range RANGE = {.distance = 4096, .detail = 160};
enum { SKY = -3, WIDE = -2, NARROW = -1 }; /* kinds of quad; far ones go by their tile's level */
enum { FIRST_TILE = KARST_WORLD_HEIGHT / KARST_CHUNK_SIZE, PICTURE = KARST_STARTER_PICTURE_SIZE };

/* clang-format off */
#define GLSL(...) "const int SKY = -3, WIDE = -2, NARROW = -1; uniform int kind;" #__VA_ARGS__
static const char VERTEX[] = GLSL(
    uniform vec3 eye; uniform float yaw; uniform usampler2D models;
    in uvec4 quad; out vec3 ray; out vec4 texel; centroid out vec3 light;
    void main() {
        uint n = uint(gl_VertexID); /* each quad is an instance of a fan */
        karst_corner at = kind >= 0 ? karst_far_quad_corner(quad.xy, n, kind)
            : karst_quad_corner(kind == WIDE ? quad : karst_widen(quad.xy), n, models, eye);
        mat3 view = mat3(cos(yaw), 0, sin(yaw), 0, 1, 0, -sin(yaw), 0, cos(yaw)) *
                    mat3(1, 0, 0, 0, 0.98, -0.2, 0, 0.2, 0.98);
        ray = kind == SKY ? view * vec3(vec2(karst_square(n, false)) - 0.5, -0.1) * 1e5
                          : at.position - eye + at.outward * distance(at.position, eye) * 2e-4;
        gl_Position = (ray * view).xyzz * vec4(0.9, 1.6, -1, -1) - vec4(0, 0, 2, 0);
        texel = vec4(at.uv / vec2(1, 8), at.material % 8u, at.material / 8u);
        vec3 normal = kind > 0 && at.kind == KARST_FAR_GROUND ? at.normal + at.lie : at.normal;
        float sun = max(dot(normalize(normal), vec3(0.5, 0.75, 0.43)), 0.0);
        vec3 day = vec3(0.56, 0.6, 0.7) + vec3(0.62, 0.56, 0.38) * sun;
        light = max(day * at.sky, at.lamp + 0.05) * mix(0.5, 1.0, at.openness);
    });
static const char FRAGMENT[] = GLSL(
    uniform sampler2DArray pictures;
    in vec3 ray; in vec4 texel; centroid in vec3 light; out vec4 color;
    void main() {
        float v = min(mod(texel.y, 0.125), 0.1249) + round(texel.z) / 8.0;
        color = textureGrad(pictures, vec3(texel.x, v, texel.w), dFdx(texel.xy), dFdy(texel.xy));
        if (color.a < 0.2 && (kind == NARROW || kind == WIDE))
            discard;
        vec3 sky = mix(vec3(0.76, 0.86, 0.96), vec3(0, 0.3, 0.9), max(normalize(ray).y, 0.0));
        color.rgb = mix(color.rgb * light, sky, sqrt(smoothstep(0.0, 4096.0, length(ray))));
    });
/* clang-format on */
typedef struct batch {
    GLuint buffer, count;
} batch;
/* Chunks by their y, and above them tiles by their level. The view is less than 32 of each wide. */
static batch places[32][32][FIRST_TILE + KARST_LEVEL_MAX + 1][1 + KARST_FACE_COUNT], sky;
static GLuint program, array;

static void upload(batch *to, const void *quads, size_t size, const uint32_t *starts, int groups) {
    glDeleteBuffers(1, &to->buffer);
    *to = (batch){.count = starts[groups] - starts[0]};
    if (to->count == 0)
        return;
    glGenBuffers(1, &to->buffer);
    glBindBuffer(GL_ARRAY_BUFFER, to->buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(to->count * size),
                 (const char *)quads + starts[0] * size, GL_STATIC_DRAW);
}

static void take(karst_view_event event) {
    if (event.kind == KARST_EVENT_CHUNK) { /* narrow and wide quads for each pass */
        const karst_mesh *mesh = event.mesh ? event.mesh : &(karst_mesh){0};
        batch *to = places[event.pos.x & 31][event.pos.z & 31][event.pos.y];
        for (int group = 0; group < KARST_GROUP_COUNT; group += KARST_FACING_COUNT) {
            upload(to++, mesh->quads, 8, mesh->starts + group, KARST_FACING_COUNT);
            upload(to++, mesh->wide_quads, 16, mesh->wide_starts + group, KARST_FACING_COUNT);
        }
    } else { /* a skirt for each side, and then the land */
        const karst_far_mesh *mesh = event.far_mesh ? event.far_mesh : &(karst_far_mesh){0};
        batch *to = places[event.tile.x & 31][event.tile.z & 31][FIRST_TILE + event.tile.level];
        for (int side = 0; side < KARST_FACE_COUNT; side++)
            upload(to++, mesh->quads, 8, mesh->starts + KARST_FAR_SKIRTS + side, 1);
        upload(to, mesh->quads, 8, mesh->starts, KARST_FAR_SKIRTS);
    }
}

/* The eye counts from the lowest corner of their chunk or tile. */
static void draw(batch quads, int kind, karst_vec3 eye) {
    if (quads.count == 0)
        return;
    glUniform1i(glGetUniformLocation(program, "kind"), kind);
    glUniform3f(glGetUniformLocation(program, "eye"), (float)eye.x, (float)eye.y, (float)eye.z);
    glBindBuffer(GL_ARRAY_BUFFER, quads.buffer);
    glVertexAttribIPointer(0, kind == WIDE ? 4 : 2, GL_UNSIGNED_INT, 0, NULL);
    glDrawArraysInstanced(GL_TRIANGLE_FAN, 0, 4, (GLsizei)quads.count);
}

static void draw_tile(karst_tile tile, int pass, karst_vec3 eye) {
    batch(*stack)[1 + KARST_FACE_COUNT] = places[tile.pos.x & 31][tile.pos.z & 31];
    eye.x -= tile.pos.x * (KARST_CHUNK_SIZE << tile.pos.level);
    eye.z -= tile.pos.z * (KARST_CHUNK_SIZE << tile.pos.level);
    for (int side = 0; pass == KARST_PASS_OPAQUE && side <= KARST_FACE_COUNT; side++)
        if (side == KARST_FACE_COUNT || tile.skirts >> side & 1)
            draw(stack[FIRST_TILE + tile.pos.level][side], tile.pos.level, eye);
    for (int y = 0; tile.pos.level == 0 && y < FIRST_TILE; y++, eye.y -= KARST_CHUNK_SIZE) {
        draw(stack[y][2 * pass], NARROW, eye);
        draw(stack[y][2 * pass + 1], WIDE, eye);
    }
}

static void start_gl(const karst_starter *starter, const karst_blocks *blocks) {
    program = glCreateProgram();
    for (int i = 0; i < 2; i++) {
        GLuint shader = glCreateShader(i ? GL_FRAGMENT_SHADER : GL_VERTEX_SHADER);
        const char *sources[] = {"#version 330\n", karst_glsl(), i ? FRAGMENT : VERTEX};
        glShaderSource(shader, 3, sources, NULL);
        glCompileShader(shader);
        glAttachShader(program, shader);
    }
    glLinkProgram(program);
    glUseProgram(program);
    static uint32_t pictures[KARST_MATERIAL_LIMIT][PICTURE][PICTURE]; /* 8 fill each layer */
    SDL_memcpy(pictures, starter->pictures, starter->appearance.count * sizeof *pictures);
    glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_RGBA8, PICTURE, PICTURE * 8, KARST_MATERIAL_LIMIT / 8,
                 0, GL_RGBA, GL_UNSIGNED_BYTE, pictures);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MAX_LEVEL, 4); /* a texel for each picture */
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glGenerateMipmap(GL_TEXTURE_2D_ARRAY);
    glActiveTexture(GL_TEXTURE1);
    glUniform1i(glGetUniformLocation(program, "models"), 1);
    static uint32_t models[KARST_MODEL_ROW_LIMIT][KARST_MODEL_ROW][4];
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32UI, KARST_MODEL_ROW, karst_glsl_models(blocks, models),
                 0, GL_RGBA_INTEGER, GL_UNSIGNED_INT, models);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glGenVertexArrays(1, &array);
    glBindVertexArray(array);
    glEnableVertexAttribArray(0);
    glVertexAttribDivisor(0, 1);
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_CULL_FACE);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    upload(&sky, &(karst_quad){0}, 8, (uint32_t[]){0, 1}, 1);
}

static void draw_frame(karst_view *view, karst_vec3 eye, double yaw) {
    glClear(GL_DEPTH_BUFFER_BIT);
    glUniform1f(glGetUniformLocation(program, "yaw"), (float)yaw);
    draw(sky, SKY, eye);
    size_t count = 0;
    const karst_tile *tiles = karst_view_tiles(view, INFINITY, &count);
    for (size_t i = 0; i < count; i++)
        for (int pass = 0; pass < KARST_PASS_BLENDED; pass++)
            draw_tile(tiles[i], pass, eye);
    glEnable(GL_BLEND);
    while (count > 0)
        draw_tile(tiles[--count], KARST_PASS_BLENDED, eye);
    glDisable(GL_BLEND);
}

static bool fly(SDL_Window *window, karst_world *world, karst_view *view, karst_error *error) {
    const Uint8 *keys = SDL_GetKeyboardState(NULL);
    karst_vec3 eye = {0};
    for (double yaw = 0, clock = 0; !SDL_QuitRequested(); SDL_GL_SwapWindow(window)) {
        SDL_FlushEvents(SDL_QUIT + 1, SDL_LASTEVENT);
        double seconds = (double)SDL_GetTicks64() / 1000 - clock;
        clock += seconds;
        double step = (keys[SDL_SCANCODE_UP] - keys[SDL_SCANCODE_DOWN]) * seconds * 60;
        yaw += (keys[SDL_SCANCODE_RIGHT] - keys[SDL_SCANCODE_LEFT]) * seconds;
        karst_vec3 ahead = {sin(yaw), 0, -cos(yaw)};
        int32_t ground = 0;
        if (!karst_world_update(world, error) || !karst_view_update(view, eye, ahead, error) ||
            !karst_world_height(world, (int32_t)eye.x, (int32_t)eye.z, &ground, error))
            return false;
        double y = fmax(ground + 4, eye.y + (ground + 16 - eye.y) * fmin(seconds, 1));
        eye = (karst_vec3){eye.x + ahead.x * step, y, eye.z + ahead.z * step};
        for (karst_view_event event; karst_view_poll(view, &event);)
            take(event);
        draw_frame(view, eye, yaw);
    }
    return true;
}

int main(void) {
    karst_error error;
    karst_starter *starter = karst_starter_load(NULL, &error);
    karst_world_def def = {.seed = 7};
    karst_world *world =
        starter ? karst_starter_create_world(starter, "default", &def, &error) : NULL;
    karst_view *view = world ? karst_view_create(world, RANGE, &error) : NULL;
    SDL_Init(SDL_INIT_VIDEO);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 24);
    SDL_Window *window = SDL_CreateWindow("libkarst", 0, 0, 960, 540, SDL_WINDOW_OPENGL);
    bool ok = view && ((window && SDL_GL_CreateContext(window)) ||
                       karst_fail(&error, KARST_ERROR_IO, "%s", SDL_GetError()));
    if (ok)
        start_gl(starter, karst_world_blocks(world));
    if (!(ok = ok && fly(window, world, view, &error)))
        fprintf(stderr, "%s\n", error.message);
    SDL_Quit();
    karst_view_destroy(view);
    karst_world_close(world, NULL);
    karst_starter_destroy(starter);
    return !ok;
}
