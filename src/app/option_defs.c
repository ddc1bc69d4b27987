/* Each option of the command line, and how its value is read. */
#include "app/options.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "gpu/gpu.h"
#include "karst/recipe.h"
#include "karst/sim.h"

enum { LEAST_SIZE = 16, RADIUS_LIMIT = 262144 };

/* A reader's error says what the option takes. */
#define EXPECTED(error, ...) karst_fail(error, KARST_ERROR_INVALID, __VA_ARGS__)

/* Reads exactly `count` finite numbers, with one of the separators between them. */
static bool read_numbers(const char *text, const char *separators, double *numbers, int count) {
    for (int i = 0; i < count; i++) {
        char *end;
        numbers[i] = strtod(text, &end);
        bool ends_well = i == count - 1 ? !*end : *end && strchr(separators, *end);
        if (end == text || !isfinite(numbers[i]) || !ends_well)
            return false;
        text = end + 1;
    }
    return true;
}

static bool is_whole(double number, int least, int most) {
    return number >= least && number <= most && number == floor(number);
}

static bool read_whole(const char *text, int least, int most, int *whole, karst_error *error) {
    double number;
    if (!read_numbers(text, "", &number, 1) || !is_whole(number, least, most))
        return EXPECTED(error, "a whole number from %d to %d", least, most);
    *whole = (int)number;
    return true;
}

static bool read_text(const char *text, const char **value, karst_error *error) {
    *value = text;
    return *text || EXPECTED(error, "some text");
}

static bool read_output(options *given, const char *text, karst_error *error) {
    return read_text(text, &given->output, error);
}

static bool read_seed(options *given, const char *text, karst_error *error) {
    return read_text(text, &given->seed, error);
}

static bool read_terrain(options *given, const char *text, karst_error *error) {
    return read_text(text, &given->terrain, error);
}

static bool read_terrain_option(options *given, const char *text, karst_error *error) {
    if (given->terrain_option_count == TERRAIN_OPTION_LIMIT)
        return EXPECTED(error, "at most %d values in all", TERRAIN_OPTION_LIMIT);
    return read_text(text, &given->terrain_options[given->terrain_option_count++], error);
}

static bool read_heightmap(options *given, const char *text, karst_error *error) {
    return read_text(text, &given->heightmap, error);
}

static bool read_scale(options *given, const char *text, karst_error *error) {
    return (read_numbers(text, "", &given->scale, 1) && given->scale >= KARST_IMAGE_SCALE_MIN &&
            given->scale <= KARST_IMAGE_SCALE_MAX) ||
           EXPECTED(error, "the blocks to a pixel, from %g to %g", KARST_IMAGE_SCALE_MIN,
                    KARST_IMAGE_SCALE_MAX);
}

static bool read_heights(options *given, const char *text, karst_error *error) {
    double *heights = given->heights;
    bool rising = read_numbers(text, ":", heights, 2) && heights[0] <= heights[1];
    if (rising && heights[0] < 0)
        return EXPECTED(error, "no y below 0 (add %g to both)", -heights[0]);
    return (rising && heights[1] < KARST_WORLD_HEIGHT) ||
           EXPECTED(error, "a low and a high y from 0 to %d, as in 454:4810",
                    KARST_WORLD_HEIGHT - 1);
}

static bool read_pack(options *given, const char *text, karst_error *error) {
    if (given->pack_count == PACK_OPTION_LIMIT)
        return EXPECTED(error, "at most %d folders in all", PACK_OPTION_LIMIT);
    return read_text(text, &given->packs[given->pack_count++], error);
}

static bool read_dimension(options *given, const char *text, karst_error *error) {
    return read_text(text, &given->dimension, error);
}

static bool read_at(options *given, const char *text, karst_error *error) {
    double at[3];
    given->at_has_y = read_numbers(text, ",", at, 3);
    if (!given->at_has_y) {
        if (!read_numbers(text, ",", at, 2))
            return EXPECTED(error, "three numbers, as in 0,150,-20.5, or for a map two");
        at[2] = at[1];
        at[1] = 0;
    }
    if (fmax(fabs(at[0]), fabs(at[2])) > KARST_WORLD_RADIUS || fabs(at[1]) > 2 * KARST_WORLD_HEIGHT)
        return EXPECTED(error, "X and Z within %d of 0, and Y within %d", KARST_WORLD_RADIUS,
                        2 * KARST_WORLD_HEIGHT);
    given->at = (karst_vec3){at[0], at[1], at[2]};
    return true;
}

static bool read_radius(options *given, const char *text, karst_error *error) {
    return read_whole(text, 1, RADIUS_LIMIT, &given->radius, error);
}

static bool read_look(options *given, const char *text, karst_error *error) {
    double angles[2];
    if (!read_numbers(text, ",", angles, 2) || fabs(angles[1]) > 90)
        return EXPECTED(error, "a yaw, and a pitch from -90 to 90, as in 45,-20");
    given->yaw = fmod(angles[0], 360);
    given->pitch = angles[1];
    return true;
}

static bool read_time(options *given, const char *text, karst_error *error) {
    return karst_time_parse(text, &given->time, NULL) ||
           EXPECTED(error, "a time from 00:00 to 24:00");
}

static bool read_size(options *given, const char *text, karst_error *error) {
    double size[2];
    if (!read_numbers(text, "xX", size, 2) ||
        !is_whole(size[0], LEAST_SIZE, GPU_TEXTURE_SIZE_LIMIT) ||
        !is_whole(size[1], LEAST_SIZE, GPU_TEXTURE_SIZE_LIMIT))
        return EXPECTED(error, "a width and a height from %d to %d, as in 1280x720", LEAST_SIZE,
                        GPU_TEXTURE_SIZE_LIMIT);
    given->width = (int)size[0];
    given->height = (int)size[1];
    return true;
}

static bool read_threads(options *given, const char *text, karst_error *error) {
    return read_whole(text, 1, KARST_THREAD_LIMIT, &given->threads, error);
}

static bool read_simd(options *given, const char *text, karst_error *error) {
    EXPECTED(error, "a set that this CPU has (");
    for (karst_simd simd = KARST_SIMD_BEST; simd < KARST_SIMD_COUNT; simd++) {
        if (!karst_simd_available(simd))
            continue;
        if (strcasecmp(text, karst_simd_name(simd)) == 0) {
            given->simd = simd;
            return true;
        }
        EXPECTED(error, "%s%s%s", error->message, simd == KARST_SIMD_BEST ? "" : ", ",
                 karst_simd_name(simd));
    }
    return EXPECTED(error, "%s)", error->message);
}

static bool read_setting(options *given, const char *text, karst_error *error) {
    static const char keys[] = "keys.";
    char name[64];
    int length = (int)strcspn(text, "=");
    snprintf(name, sizeof name, "%.*s", length, text);
    setting_id id = setting_named(name);
    action act = strncasecmp(name, keys, strlen(keys)) == 0 ? action_named(name + strlen(keys))
                                                            : ACTION_COUNT;
    if (!text[length] || (id == SETTING_COUNT && act == ACTION_COUNT)) {
        EXPECTED(error, "KEY=VALUE, where KEY is");
        for (id = 0; id < SETTING_COUNT; id++)
            EXPECTED(error, "%s %s,", error->message, SETTING_DEFS[id].name);
        return EXPECTED(error, "%s or %sACTION", error->message, keys);
    }
    const char *value = text + length + 1;
    return (id < SETTING_COUNT ? layer_set(&given->overrides, id, value, error)
                               : layer_bind(&given->overrides, act, value, error)) ||
           EXPECTED(error, "for %s %s", name, error->message);
}

const option_def OPTION_DEFS[OPTION_COUNT] = {
    [OPTION_OUTPUT] = {"output", "FILE", read_output,
                       "where the picture, or the copy of the world, goes", 'o'},
    [OPTION_SEED] = {"seed", "S", read_seed, "a new world's seed: any integer or text", 0},
    [OPTION_TERRAIN] = {"terrain", "NAME", read_terrain,
                        "default, smooth, classic, underworld, flat, void or a pack's", 0},
    [OPTION_TERRAIN_OPTION] = {"option", "KEY=VALUE", read_terrain_option,
                               "one of the terrain's own options; may be repeated", 0},
    [OPTION_HEIGHTMAP] = {"heightmap", "FILE.png", read_heightmap,
                          "shape a new world by this picture, centred on 0,0 with north up", 0},
    [OPTION_SCALE] = {"scale", "N", read_scale, "blocks to a pixel of the heightmap", 0},
    [OPTION_HEIGHTS] = {"heights", "LOW:HIGH", read_heights,
                        "the y of the heightmap's black and of its white", 0},
    [OPTION_PACK] = {"pack", "DIR", read_pack,
                     "load this folder, or an installed pack by name; may be repeated", 0},
    [OPTION_DIMENSION] = {"dimension", "NAME", read_dimension,
                          "the dimension to show (default: the player's)", 0},
    [OPTION_AT] = {"at", "X,[Y,]Z", read_at,
                   "the eye, or with no Y a map's middle (default: the player)", 0},
    [OPTION_RADIUS] = {"radius", "BLOCKS", read_radius,
                       "from a map's middle to its edge (default: 2048)", 0},
    [OPTION_LOOK] = {"look", "YAW,PITCH", read_look,
                     "yaw 0 is north and 90 east; pitch 90 is up (default: the player's)", 0},
    [OPTION_TIME] = {"time", "HH:MM", read_time, "the time of day (default: the world's)", 0},
    [OPTION_SIZE] = {"size", "WxH", read_size, "the size of the window or picture", 0},
    [OPTION_DISTANCE] = {"distance", "BLOCKS", NULL, "how far the view reaches (default: 32768)",
                         0},
    [OPTION_DETAIL] = {"detail", "BLOCKS", NULL,
                       "how far it is at full detail (default: by quality and frame rate)", 0},
    [OPTION_QUALITY] = {"quality", "PRESET", NULL,
                        "low, medium, high or ultra (default: what suits the GPU)", 0},
    [OPTION_SET] = {"set", "KEY=VALUE", read_setting,
                    "any setting, for this run only; may be repeated", 0},
    [OPTION_TEXTURES] = {"textures", "PACK", NULL,
                         "a folder or a zip of textures in Minecraft's layout", 0},
    [OPTION_GPU] = {"gpu", "gl|gles|vulkan", NULL,
                    "what draws (default: gl, or gles where that fails)", 0},
    [OPTION_KEEP_GOING] = {"keep-going", NULL, NULL, "carry on after a command fails", 0},
    [OPTION_JSON] = {"json", NULL, NULL, "answer in JSON, one line at a time", 0},
    [OPTION_THREADS] = {"threads", "N", read_threads, "how many threads work in the background", 0},
    [OPTION_SIMD] = {"simd", "SET", read_simd,
                     "plain, sse2, avx2, avx512 or neon (default: the fastest)", 0},
    [OPTION_HELP] = {"help", NULL, NULL, "show this help", 'h'},
    [OPTION_VERSION] = {"version", NULL, NULL, "show the version", 0},
};
