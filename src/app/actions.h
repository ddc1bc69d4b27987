/* What the player can do, and the usual keys for it. */
#pragma once

typedef enum action {
    ACTION_FORWARD,
    ACTION_LEFT,
    ACTION_BACK,
    ACTION_RIGHT,
    ACTION_JUMP,
    ACTION_SNEAK,
    ACTION_SPRINT,
    ACTION_FLY,
    ACTION_NOCLIP,
    ACTION_FASTER,
    ACTION_SLOWER,
    ACTION_LOOK_UP,
    ACTION_LOOK_DOWN,
    ACTION_LOOK_LEFT,
    ACTION_LOOK_RIGHT,

    ACTION_BREAK,
    ACTION_PLACE,
    ACTION_PICK,
    ACTION_PREVIOUS_SLOT,
    ACTION_NEXT_SLOT,
    ACTION_PREVIOUS_BLOCK,
    ACTION_NEXT_BLOCK,
    ACTION_UNDO,
    ACTION_REDO,
    ACTION_WAND,
    ACTION_BRUSH_MODE,
    ACTION_BRUSH_SMALLER,
    ACTION_BRUSH_LARGER,
    ACTION_SLOT_1,
    ACTION_SLOT_9 = ACTION_SLOT_1 + 8,

    ACTION_INVENTORY,
    ACTION_MAP,
    ACTION_CONSOLE,
    ACTION_COMMAND, /* the console, with a slash typed */
    ACTION_PAUSE,
    ACTION_QUIT,
    ACTION_HIDE_HUD,
    ACTION_FULLSCREEN,
    ACTION_SCREENSHOT,
    ACTION_DETAILS,
    ACTION_RENDER_MODE,
    ACTION_COUNT
} action;

typedef struct action_def {
    const char *name;  /* in the settings file, and after "keys." in --set */
    const char *label; /* for people */
    const char *keys;  /* in the default key map */
} action_def;

extern const action_def ACTIONS[ACTION_COUNT];

/* In any letter case. ACTION_COUNT if there is no such name. */
action action_named(const char *name);
