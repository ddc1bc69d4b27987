/* What the player has chosen. One table declares each setting, for the settings file, --set, the
 * settings screen and the manual. */
#pragma once

#include "app/bindings.h"
#include "platform/folders.h"

typedef enum setting_id {
    SETTING_QUALITY,
    SETTING_DISTANCE,
    SETTING_DETAIL,
    SETTING_FOV,
    SETTING_RENDER_SCALE,
    SETTING_TEXTURES,
    SETTING_FULLSCREEN,
    SETTING_VSYNC,
    SETTING_FRAME_CAP,
    SETTING_INTERFACE_SCALE,
    SETTING_HIDE_HUD,
    SETTING_VIEW_BOBBING,
    SETTING_GPU,
    SETTING_VOLUME,
    SETTING_KEY_MAP,
    SETTING_MOUSE_SENSITIVITY,
    SETTING_PAD_SENSITIVITY,
    SETTING_INVERT,
    SETTING_COUNT
} setting_id;

typedef enum setting_type {
    SETTING_SWITCH, /* 0 or 1 */
    SETTING_NUMBER,
    SETTING_CHOICE, /* an index into `choices` */
    SETTING_PATH,   /* the one setting that is no number: `textures` */
} setting_type;

typedef struct setting_def {
    const char *section; /* those of one section are together */
    const char *name, *label, *help;
    setting_type type;
    int usual;
    int least, most, step;      /* the step is a slider's; with 0 it doubles instead */
    const char *unit;           /* to follow a number, or NULL */
    const char *zero;           /* where 0 is allowed too, the word for it: "auto" or "off" */
    const char *const *choices; /* up to NULL */
} setting_def;

extern const setting_def SETTING_DEFS[SETTING_COUNT];

typedef struct settings {
    int value[SETTING_COUNT];
    file_path textures; /* a resource pack, or empty */
    bindings keys;
} settings;

settings settings_usual(void);
/* Keeps the value within its range. A new key map replaces all the keys. */
void settings_set(settings *chosen, setting_id id, int value);
/* The value that many of a slider's steps on. Switches and choices wrap round. */
int settings_step(const settings *chosen, setting_id id, int steps);

/* The error says what the setting takes. */
bool settings_parse(settings *chosen, setting_id id, const char *text, karst_error *error);
/* As settings_parse() reads it: with no unit. */
file_path settings_format(const settings *chosen, setting_id id);

/* The settings that a file or the command line names, to lay over others. Start with zeroes. */
typedef struct settings_layer {
    settings named;
    bool has_setting[SETTING_COUNT], has_action[ACTION_COUNT];
} settings_layer;

/* In any letter case. SETTING_COUNT if there is no such name. */
setting_id setting_named(const char *name);
/* Errors say what the setting or the action takes. */
bool layer_set(settings_layer *layer, setting_id id, const char *text, karst_error *error);
bool layer_bind(settings_layer *layer, action act, const char *text, karst_error *error);
void layer_apply(const settings_layer *layer, settings *chosen);
/* Whether two differ in one setting. */
bool settings_differ(const settings *a, const settings *b, setting_id id);
