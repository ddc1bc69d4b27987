#include "app/settings.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "common/numbers.h"
#include "karst/view.h"

/* In the order of quality_id after the first, of gpu_api, and of key_map. */
static const char *const qualities[] = {"auto", "low", "medium", "high", "ultra", NULL};
static const char *const apis[] = {"auto", "gl", "gles", "vulkan", NULL};
static const char *const key_maps[] = {"default", "minecraft", "classic", NULL};
/* Every second word means on. */
static const char *const switches[] = {"off", "on", "false", "true", "no", "yes", "0", "1", NULL};

const setting_def SETTING_DEFS[SETTING_COUNT] = {
    [SETTING_QUALITY] =
        {"graphics", "quality", "Quality",
         "Sets the detail, the shadows and the smoothing of edges; auto suits the GPU",
         .type = SETTING_CHOICE, .choices = qualities},
    [SETTING_DISTANCE] = {"graphics", "distance", "View distance", "How far the view reaches",
                          .type = SETTING_NUMBER, 32768, KARST_DISTANCE_MIN, KARST_DISTANCE_MAX,
                          .unit = " blocks"},
    [SETTING_DETAIL] = {"graphics", "detail", "Full detail",
                        "How far every block is drawn; auto holds the frame rate",
                        .type = SETTING_NUMBER, 0, KARST_DETAIL_MIN, KARST_DETAIL_MAX, 32,
                        " blocks", "auto"},
    [SETTING_FOV] = {"graphics", "fov", "Field of view",
                     "From the bottom of the picture to the top", .type = SETTING_NUMBER, 70, 30,
                     120, 5, "°"},
    [SETTING_RENDER_SCALE] = {"graphics", "render_scale", "Render scale",
                              "The world's resolution; text stays sharp", .type = SETTING_NUMBER,
                              100, 25, 200, 5, "%"},
    [SETTING_TEXTURES] = {"graphics", "textures", "Resource pack",
                          "A folder or a zip of textures in Minecraft's layout",
                          .type = SETTING_PATH},
    [SETTING_FULLSCREEN] = {"display", "fullscreen", "Fullscreen", "Fills the display",
                            .type = SETTING_SWITCH},
    [SETTING_VSYNC] = {"display", "vsync", "Vsync", "Shows frames in step with the display",
                       .type = SETTING_SWITCH, true},
    [SETTING_FRAME_CAP] = {"display", "frame_cap", "Frame cap", "The most frames in a second",
                           .type = SETTING_NUMBER, 0, 10, 360, 10, " fps", "off"},
    [SETTING_INTERFACE_SCALE] = {"display", "interface_scale", "Interface scale",
                                 "The size of text and menus, as far as the window has room",
                                 .type = SETTING_NUMBER, 100, 50, 200, 10, "%"},
    [SETTING_HIDE_HUD] = {"display", "hide_hud", "Hide the HUD",
                          "Leaves out the hotbar, the crosshair and the hints",
                          .type = SETTING_SWITCH},
    [SETTING_VIEW_BOBBING] = {"display", "view_bobbing", "View bobbing",
                              "Sways the view with each step", .type = SETTING_SWITCH},
    [SETTING_GPU] = {"display", "gpu", "Graphics API", "Takes effect at the next start",
                     .type = SETTING_CHOICE, .choices = apis},
    [SETTING_VOLUME] = {"sound", "volume", "Volume", "Of all sounds", .type = SETTING_NUMBER, 80, 0,
                        100, 5, "%"},
    [SETTING_KEY_MAP] = {"controls", "key_map", "Key map", "The keys to start from",
                         .type = SETTING_CHOICE, .choices = key_maps},
    [SETTING_MOUSE_SENSITIVITY] = {"controls", "mouse_sensitivity", "Mouse sensitivity",
                                   "How far the mouse turns the view", .type = SETTING_NUMBER, 100,
                                   10, 400, 10, "%"},
    [SETTING_PAD_SENSITIVITY] = {"controls", "pad_sensitivity", "Stick sensitivity",
                                 "How fast a stick or a key turns the view", .type = SETTING_NUMBER,
                                 100, 10, 400, 10, "%"},
    [SETTING_INVERT] = {"controls", "invert", "Invert up and down",
                        "Pushing the mouse or the stick forwards looks down",
                        .type = SETTING_SWITCH},
};

settings settings_usual(void) {
    settings usual = {0};
    for (setting_id id = 0; id < SETTING_COUNT; id++)
        settings_set(&usual, id, SETTING_DEFS[id].usual);
    return usual;
}

static int most_of(const setting_def *def) {
    int most = def->type == SETTING_SWITCH ? 1 : def->most;
    while (def->choices && def->choices[most + 1])
        most++;
    return most;
}

static int within_range(const setting_def *def, double value) {
    if (def->zero && value <= 0)
        return 0;
    return (int)clamp_f64(value, def->least, most_of(def));
}

void settings_set(settings *chosen, setting_id id, int value) {
    chosen->value[id] = within_range(&SETTING_DEFS[id], value);
    if (id == SETTING_KEY_MAP)
        chosen->keys = bindings_of_map((key_map)chosen->value[id]);
}

int settings_step(const settings *chosen, setting_id id, int steps) {
    const setting_def *def = &SETTING_DEFS[id];
    int value = chosen->value[id], count = most_of(def) + 1;
    if (def->type != SETTING_NUMBER)
        return ((value + steps) % count + count) % count;
    double place = def->step ? (double)value / def->step : log2(value);
    place = (steps > 0 ? floor(place) : ceil(place)) + steps;
    return steps ? within_range(def, def->step ? place * def->step : exp2(place)) : value;
}

static int find_word(const char *const *words, const char *text) {
    for (int i = 0; words[i]; i++)
        if (strcasecmp(text, words[i]) == 0)
            return i;
    return -1;
}

/* The unit may follow. Below 0 if it is no number of this setting. */
static int read_number(const setting_def *def, const char *text) {
    if (def->zero && strcasecmp(text, def->zero) == 0)
        return 0;
    char *end;
    double number = strtod(text, &end);
    const char *rest = end + strspn(end, " "), *unit = def->unit + strspn(def->unit, " ");
    bool ends_well = end != text && (!*rest || strcasecmp(rest, unit) == 0);
    return ends_well && number == within_range(def, number) ? (int)number : -1;
}

static bool say_what_it_takes(const setting_def *def, karst_error *error) {
    if (def->type == SETTING_SWITCH)
        return karst_fail(error, KARST_ERROR_INVALID, "on or off");
    if (def->type == SETTING_NUMBER)
        return karst_fail(error, KARST_ERROR_INVALID, "a whole number from %d to %d%s%s",
                          def->least, def->most, def->zero ? ", or " : "",
                          def->zero ? def->zero : "");
    karst_fail(error, KARST_ERROR_INVALID, "%s", def->choices[0]);
    for (const char *const *word = def->choices + 1; *word; word++)
        karst_fail(error, KARST_ERROR_INVALID, "%s%s%s", error->message, word[1] ? ", " : " or ",
                   *word);
    return false;
}

static bool read_path(file_path *path, const char *text, karst_error *error) {
    if (strlen(text) >= PATH_LIMIT || strpbrk(text, "\r\n"))
        return karst_fail(error, KARST_ERROR_INVALID, "a path of one line and under %d bytes",
                          PATH_LIMIT);
    file_path read = {0};
    memcpy(read.text, text, strlen(text));
    *path = read;
    return true;
}

bool settings_parse(settings *chosen, setting_id id, const char *text, karst_error *error) {
    const setting_def *def = &SETTING_DEFS[id];
    if (def->type == SETTING_PATH)
        return read_path(&chosen->textures, text, error);
    int value = def->type == SETTING_NUMBER
                    ? read_number(def, text)
                    : find_word(def->choices ? def->choices : switches, text);
    if (value < 0)
        return say_what_it_takes(def, error);
    settings_set(chosen, id, def->type == SETTING_SWITCH ? value % 2 : value);
    return true;
}

file_path settings_format(const settings *chosen, setting_id id) {
    const setting_def *def = &SETTING_DEFS[id];
    int value = chosen->value[id];
    file_path line = chosen->textures;
    if (def->type == SETTING_SWITCH || def->type == SETTING_CHOICE)
        path_format(&line, NULL, "%s", (def->choices ? def->choices : switches)[value]);
    else if (def->zero && value == 0)
        path_format(&line, NULL, "%s", def->zero);
    else if (def->type == SETTING_NUMBER)
        path_format(&line, NULL, "%d", value);
    return line;
}

bool settings_differ(const settings *a, const settings *b, setting_id id) {
    if (SETTING_DEFS[id].type == SETTING_PATH)
        return strcmp(a->textures.text, b->textures.text) != 0;
    return a->value[id] != b->value[id];
}

setting_id setting_named(const char *name) {
    setting_id id = 0;
    while (id < SETTING_COUNT && strcasecmp(name, SETTING_DEFS[id].name) != 0)
        id++;
    return id;
}

bool layer_set(settings_layer *layer, setting_id id, const char *text, karst_error *error) {
    bindings keys = layer->named.keys; /* which outrank the key map, in any order */
    bool ok = settings_parse(&layer->named, id, text, error);
    layer->named.keys = keys;
    layer->has_setting[id] |= ok;
    return ok;
}

bool layer_bind(settings_layer *layer, action act, const char *text, karst_error *error) {
    bool ok = binding_parse(&layer->named.keys.of[act], text, error);
    layer->has_action[act] |= ok;
    return ok;
}

void layer_apply(const settings_layer *layer, settings *chosen) {
    for (setting_id id = 0; id < SETTING_COUNT; id++)
        if (layer->has_setting[id])
            settings_set(chosen, id, layer->named.value[id]);
    if (layer->has_setting[SETTING_TEXTURES])
        chosen->textures = layer->named.textures;
    const bindings before = chosen->keys;
    for (action act = 0; act < ACTION_COUNT; act++)
        if (layer->has_action[act])
            bindings_free_for(&chosen->keys, before.of[act], &layer->named.keys.of[act]);
    for (action act = 0; act < ACTION_COUNT; act++)
        if (layer->has_action[act])
            chosen->keys.of[act] = layer->named.keys.of[act];
}
