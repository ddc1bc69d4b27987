/* What the game's pictures would not show about the back ends. */
#include "support/test.h"

#include <stdlib.h>

#include "gpu/vk.h"

enum { SIZE = 64, PIXELS = SIZE * SIZE, PAST_24_BITS = 5 << 20 };

/* Each quad is one pixel, with the colour of that texel. */
static const char shader[] =
    "#ifdef VERTEX\n"
    "void main() {\n"
    "    uvec2 corner = uvec2((QUAD_CORNER ^ QUAD_CORNER >> 1) & 1u, QUAD_CORNER >> 1);\n"
    "    uvec2 at = uvec2(QUAD_INDEX % 64u, QUAD_INDEX / 64u - 81920u) + corner;\n"
    "    gl_Position = vec4(vec2(at) / 32.0 - 1.0, -0.5, 1.0);\n"
    "}\n"
    "#else\n"
    "uniform sampler2D picture;\n"
    "out vec4 color;\n"
    "void main() { color = texelFetch(picture, ivec2(gl_FragCoord.xy), 0); }\n"
    "#endif\n";

static void scribble(gpu_texture *texture, uint8_t reds[SIZE][SIZE]) {
    static uint8_t texels[PIXELS];
    uint64_t seed = 1;
    for (int i = 0; i < 500; i++) {
        gpu_region at = {.width = SIZE, .height = SIZE};
        if (i) {
            at.x = random_between(&seed, 0, SIZE - 8);
            at.y = random_between(&seed, 0, SIZE - 8);
            at.width = at.height = random_between(&seed, 1, 8);
        }
        for (int n = 0; n < at.width * at.height; n++)
            reds[at.y + n / at.width][at.x + n % at.width] = texels[n] =
                (uint8_t)random_between(&seed, 1, UINT8_MAX);
        gpu_texture_write(texture, at, texels);
    }
}

/* Writes overlap, and there are more ranges than one call to the driver takes. */
static void check_drawing(gpu *device) {
    static uint8_t reds[SIZE][SIZE], drawn[SIZE][SIZE][4];
    static gpu_range every_other[PIXELS / 2];
    const gpu_pipeline_def def = {"test", {shader}, .samplers = {"picture"}, .cull_back = true};
    const gpu_texture_def texture_def = {GPU_FORMAT_R8, .width = SIZE, .height = SIZE};
    gpu_surface surface = {NULL, SIZE, SIZE};
    gpu_texture *texture;
    gpu_pipeline *pipeline;
    assert_ok(surface.target = gpu_target_create(device, SIZE, SIZE, &error));
    assert_ok(texture = gpu_texture_create(device, &texture_def, &error));
    assert_ok(pipeline = gpu_pipeline_create(device, &def, &error));
    scribble(texture, reds);
    for (uint32_t i = 0; i < PIXELS / 2; i++)
        every_other[i] = (gpu_range){PAST_24_BITS + 2 * i, 1};
    gpu_pass_begin(device, &(gpu_pass){surface, .clear = true});
    gpu_bind(device, pipeline, &(gpu_bindings){.textures = {texture}});
    gpu_draw_quads(device, every_other, PIXELS / 2);
    gpu_pass_end(device);
    gpu_pipeline_destroy(pipeline);
    gpu_texture_destroy(texture);
    gpu_read_pixels(device, surface, &drawn[0][0][0]);
    assert_ok(gpu_check(device, &error));
    for (int y = 0; y < SIZE; y++)
        for (int x = 0; x < SIZE; x++)
            assert_int_equal(drawn[SIZE - 1 - y][x][0], x % 2 ? 0 : reds[y][x]);
    gpu_target_destroy(surface.target);
}

static void opengl_draws_every_range(void **state) {
    (void)state;
    gpu *device;
    assert_ok(device = gpu_create_headless(GPU_API_ANY, &error));
    check_drawing(device);
    gpu_destroy(device);
}

static void vulkan_does_too_with_no_multi_draw_as_on_a_pi(void **state) {
    (void)state;
    gpu *device;
    assert_ok(device = gpu_create_headless(GPU_API_VULKAN, &error));
    check_drawing(device);
    ((vk_device *)device)->multi_draw = false;
    check_drawing(device);
    gpu_destroy(device);
}

/* Mesa's Vulkan driver leaks when it is unloaded. The name is the leak checker's. */
/* NOLINTBEGIN(bugprone-reserved-identifier) */
const char *__lsan_default_options(void);
const char *__lsan_default_options(void) {
    return "detect_leaks=0";
}
/* NOLINTEND(bugprone-reserved-identifier) */

int main(void) {
    setenv("XDG_CACHE_HOME", "/dev/null", 1); /* a cache that cannot be written does no harm */
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(opengl_draws_every_range),
        cmocka_unit_test(vulkan_does_too_with_no_multi_draw_as_on_a_pi),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
