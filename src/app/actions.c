#include "app/actions.h"

#include <strings.h>

#define SLOT(n) [ACTION_SLOT_1 + (n)-1] = {"slot_" #n, "Slot " #n, #n}

const action_def ACTIONS[ACTION_COUNT] = {
    [ACTION_FORWARD] = {"forward", "Forward", "W, Left stick up"},
    [ACTION_LEFT] = {"left", "Left", "A, Left stick left"},
    [ACTION_BACK] = {"back", "Back", "S, Left stick down"},
    [ACTION_RIGHT] = {"right", "Right", "D, Left stick right"},
    [ACTION_JUMP] = {"jump", "Jump, swim or rise", "Space, Pad A"},
    [ACTION_SNEAK] = {"sneak", "Sneak or descend", "Left Shift, Right Shift, Pad B"},
    [ACTION_SPRINT] = {"sprint", "Sprint", "Left Ctrl, Right Ctrl, Left stick click"},
    [ACTION_FLY] = {"fly", "Fly or walk", "F"},
    [ACTION_NOCLIP] = {"noclip", "Fly through blocks", "N"},
    [ACTION_FASTER] = {"faster", "Fly faster", "Wheel up, Pad up"},
    [ACTION_SLOWER] = {"slower", "Fly slower", "Wheel down, Pad down"},
    [ACTION_LOOK_UP] = {"look_up", "Look up", "Up, Right stick up"},
    [ACTION_LOOK_DOWN] = {"look_down", "Look down", "Down, Right stick down"},
    [ACTION_LOOK_LEFT] = {"look_left", "Look left", "Left, Right stick left"},
    [ACTION_LOOK_RIGHT] = {"look_right", "Look right", "Right, Right stick right"},
    [ACTION_BREAK] = {"break", "Break", "Left click, Right trigger"},
    [ACTION_PLACE] = {"place", "Place or use", "Right click, Left trigger"},
    [ACTION_PICK] = {"pick", "Pick block", "Middle click, Right stick click"},
    [ACTION_PREVIOUS_SLOT] = {"previous_slot", "Previous slot", "Wheel up, Left bumper"},
    [ACTION_NEXT_SLOT] = {"next_slot", "Next slot", "Wheel down, Right bumper"},
    [ACTION_PREVIOUS_BLOCK] = {"previous_block", "Previous block", "Q"},
    [ACTION_NEXT_BLOCK] = {"next_block", "Next block", "E"},
    [ACTION_UNDO] = {"undo", "Undo", "Ctrl+Z, Pad left"},
    [ACTION_REDO] = {"redo", "Redo", "Ctrl+Y, Ctrl+Shift+Z, Pad right"},
    [ACTION_WAND] = {"wand", "Selection wand", "G"},
    [ACTION_BRUSH_MODE] = {"brush_mode", "Brush mode", "B, Pad X"},
    [ACTION_BRUSH_SMALLER] = {"brush_smaller", "Smaller brush", "[, Pad down"},
    [ACTION_BRUSH_LARGER] = {"brush_larger", "Larger brush", "], Pad up"},
    SLOT(1),
    SLOT(2),
    SLOT(3),
    SLOT(4),
    SLOT(5),
    SLOT(6),
    SLOT(7),
    SLOT(8),
    SLOT(9),
    [ACTION_INVENTORY] = {"inventory", "Inventory", "Tab, Pad Y"},
    [ACTION_MAP] = {"map", "Map", "M, Pad back"},
    [ACTION_CONSOLE] = {"console", "Console", "T, `"},
    [ACTION_COMMAND] = {"command", "Command", "/"},
    [ACTION_PAUSE] = {"pause", "Pause", "Escape, Pad start"},
    [ACTION_QUIT] = {"quit", "Save and quit", "none"},
    [ACTION_HIDE_HUD] = {"hide_hud", "Hide the HUD", "F4"},
    [ACTION_FULLSCREEN] = {"fullscreen", "Fullscreen", "F11"},
    [ACTION_SCREENSHOT] = {"screenshot", "Screenshot", "F2"},
    [ACTION_DETAILS] = {"details", "Details", "F3"},
    [ACTION_RENDER_MODE] = {"render_mode", "Render mode", "F1"},
};

action action_named(const char *name) {
    action act = 0;
    while (act < ACTION_COUNT && strcasecmp(name, ACTIONS[act].name) != 0)
        act++;
    return act;
}
