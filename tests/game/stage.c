#include "stage.h"

#include "support/test.h"

#include <math.h>
#include <png.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "scratch_pack.h"

enum { DISTANCE = 96 };

const float stage_magenta[3] = {1, 0, 1};

static const char pack_script[] =
    "karst.block { name = 'black' } karst.block { name = 'white' }\n"
    "local hills = karst.noise2 { wavelength = 900, octaves = 5 }\n"
    "for name, smooth in pairs { steep = false, smooth_steep = true } do\n"
    "  karst.terrain { name = name, smooth = smooth, density = karst.y - (hills * 260 + 270),\n"
    "    ground = 'stone', sea = 'water', sea_level = 235,\n"
    "    rules = { { block = 'grass_block', max_depth = 1 } } }\n"
    "end";

static bool capped;

static void write_plain_texture(const char *folder, const char *file, uint8_t grey) {
    uint8_t texels[PACK_TEXTURE_SIZE * PACK_TEXTURE_SIZE];
    memset(texels, grey, sizeof texels);
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = PACK_TEXTURE_SIZE,
                       .height = PACK_TEXTURE_SIZE,
                       .format = PNG_FORMAT_GRAY};
    assert_true(
        png_image_write_to_file(&image, scratch_pack_path(folder, file), 0, texels, 0, NULL));
}

static pack_set *load_packs(void) {
    void *folder = NULL;
    pack_set *packs = NULL;
    assert_int_equal(scratch_pack_create(&folder), 0);
    write_plain_texture(folder, "textures/black.png", 0);
    write_plain_texture(folder, "textures/white.png", UINT8_MAX);
    assert_ok(packs = scratch_pack_load(folder, pack_script, &error));
    assert_int_equal(scratch_pack_remove(&folder), 0);
    return packs;
}

static int open_stage(void **state) {
    static stage set;
    assert_ok(set.device = gpu_create_headless(GPU_API_ANY, &error));
    assert_ok(set.target = gpu_target_create(set.device, STAGE_WIDTH, STAGE_HEIGHT, &error));
    set.packs = load_packs();
    *state = &set;
    return 0;
}

static int close_stage(void **state) {
    stage *set = *state;
    if (!set)
        return 0;
    pack_destroy(set->packs);
    gpu_target_destroy(set->target);
    gpu_destroy(set->device);
    return 0;
}

static void open_world(stage *set, const char *terrain, karst_view_range range) {
    karst_world_def def = {.threads = KARST_THREADS_NONE};
    def.blocks = pack_blocks(set->packs, &def.block_count);
    assert_ok(def.recipe = pack_terrain(set->packs, terrain, &error));
    assert_ok(set->world = karst_world_create(&def, &error));
    assert_ok(set->sim = karst_sim_create(set->world, &(karst_sim_def){0}, &error));
    assert_ok(set->view = karst_view_create(set->world, range, &error));
    const karst_blocks *blocks = karst_world_blocks(set->world);
    assert_ok(set->renderer = renderer_create(set->device, set->packs, blocks, &error));
    set->frame = (render_frame){.surface = {set->target, STAGE_WIDTH, STAGE_HEIGHT}, .day = 0.5};
}

int stage_open_world(void **state) {
    open_world(*state, "void", (karst_view_range){DISTANCE, 2 * DISTANCE});
    return 0;
}

void stage_change_world(stage *set, const char *terrain, karst_view_range range) {
    stage_close_world((void **)&set);
    open_world(set, terrain, range);
    set->frame.distance = range.distance;
}

int stage_close_world(void **state) {
    stage *set = *state;
    renderer_destroy(set->renderer);
    karst_view_destroy(set->view);
    assert_ok(karst_sim_close(set->sim, &error));
    assert_ok(karst_world_close(set->world, &error));
    return 0;
}

/* Mesa leaks the name that it is told to go by. */
/* NOLINTBEGIN(bugprone-reserved-identifier) */
const char *__lsan_default_suppressions(void);
const char *__lsan_default_suppressions(void) {
    return "leak:swrast_dri\nleak:libgallium";
}
/* NOLINTEND(bugprone-reserved-identifier) */

static void cap_to_raspberry_pi(void) {
    capped = true;
    /* Under another name it is drawn to as a graphics card is. */
    setenv("force_gl_renderer", "V3D 4.2", 1);
    setenv("MESA_GL_VERSION_OVERRIDE", "3.1", 1);
    setenv("MESA_GLES_VERSION_OVERRIDE", "3.0", 1);
    setenv("MESA_EXTENSION_OVERRIDE",
           "-GL_ARB_clip_control -GL_EXT_clip_control -GL_ARB_shader_draw_parameters "
           "-GL_ARB_shader_storage_buffer_object "
           "-GL_EXT_draw_elements_base_vertex -GL_OES_draw_elements_base_vertex "
           "-GL_EXT_texture_buffer -GL_OES_texture_buffer -GL_EXT_buffer_storage "
           "-GL_EXT_copy_image -GL_OES_copy_image",
           1);
    setenv("__EGL_VENDOR_LIBRARY_FILENAMES", "/usr/share/glvnd/egl_vendor.d/50_mesa.json", 1);
}

bool stage_is_capped(void) {
    return capped;
}

/* Mesa reads its limits once, so each run has a process of its own. */
int stage_run(const struct CMUnitTest *tests, size_t count) {
    pid_t child = fork();
    if (child == 0)
        return _cmocka_run_group_tests("as it is", tests, count, open_stage, close_stage);
    int status = 1;
    waitpid(child, &status, 0);
    cap_to_raspberry_pi();
    return _cmocka_run_group_tests("capped", tests, count, open_stage, close_stage) || status;
}

void stage_fill(stage *set, karst_pos from, karst_pos to, const char *block) {
    karst_block number = block_named(karst_world_blocks(set->world), block);
    assert_ok(karst_sim_fill(set->sim, karst_box_between(from, to), number, NULL, &error));
}

void stage_load(stage *set, karst_vec3 eye) {
    assert_ok(karst_world_update(set->world, &error));
    assert_ok(karst_view_finish(set->view, eye, &error));
    for (karst_view_event event; karst_view_poll(set->view, &event);)
        assert_ok(renderer_apply(set->renderer, &event, &error));
    set->frame.camera.eye = eye;
    set->frame.tiles = karst_view_tiles(set->view, INFINITY, &set->frame.tile_count);
}

void stage_stream(stage *set, karst_vec3 eye, int jobs, double seconds) {
    render_camera *camera = &set->frame.camera;
    camera->eye = eye;
    for (int i = 0; i < jobs; i++)
        karst_world_work(set->world);
    assert_ok(karst_world_update(set->world, &error));
    assert_ok(karst_view_update(set->view, eye, karst_look_direction(camera->yaw, camera->pitch),
                                &error));
    assert_ok(renderer_stream(set->renderer, set->view, &error));
    set->frame.tiles = karst_view_tiles(set->view, seconds, &set->frame.tile_count);
    set->frame.seconds += seconds;
}

void stage_shoot(stage *set, picture *shot) {
    assert_ok(renderer_draw(set->renderer, &set->frame, &error));
    gpu_read_pixels(set->device, set->frame.surface, (uint8_t *)shot->pixels);
}

void stage_check_culling(stage *set, size_t quads[2]) {
    static picture shots[2];
    for (int all = 0; all < 2; all++) {
        set->frame.no_culling = all;
        stage_shoot(set, &shots[all]);
        quads[all] += renderer_stats(set->renderer).quads_drawn;
    }
    assert_int_equal(picture_differences(&shots[0], &shots[1], 0), 0);
}

int picture_magenta(const picture *shot) {
    int count = 0;
    for (int i = 0; i < STAGE_PIXELS; i++)
        count += !memcmp(shot->pixels[i], (uint8_t[]){255, 0, 255}, 3);
    return count;
}

const uint8_t *picture_middle(const picture *shot) {
    return shot->pixels[STAGE_HEIGHT / 2 * STAGE_WIDTH + STAGE_WIDTH / 2];
}

int picture_differences(const picture *a, const picture *b, int tolerance) {
    int count = 0;
    for (int i = 0; i < STAGE_PIXELS; i++) {
        bool differs = false;
        for (int c = 0; c < 3; c++)
            differs |= abs(a->pixels[i][c] - b->pixels[i][c]) > tolerance;
        count += differs;
    }
    return count;
}
