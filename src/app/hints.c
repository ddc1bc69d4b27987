#include "app/hints.h"

#include "common/numbers.h"

#include <stdio.h>
#include <string.h>

/* Sets of keys that go by a shorter name. */
static const char *const short_names[][2] = {
    {"Left stick up, Left stick left, Left stick down, Left stick right", "Left stick"},
    {"Right stick up, Right stick left, Right stick down, Right stick right", "Right stick"},
    {"Left bumper, Right bumper", "Bumpers"},
    {"Wheel up, Wheel down", "Wheel"},
    {"Left Shift, Left Ctrl", "Shift, Ctrl"},
    {"1, 2, 3, 4, 5, 6, 7, 8, 9", "1–9"},
};

hud_row hint_for(const bindings *keys, bool on_pad, action first, action last,
                 const char *meaning) {
    char names[512] = "";
    for (action act = first; act <= last; act++) {
        binding_text name = binding_name(&keys->of[act], on_pad, 1);
        size_t length = strlen(names);
        if (name.text[0])
            snprintf(names + length, sizeof names - length, "%s%s", length ? ", " : "", name.text);
    }
    const char *label = names;
    for (size_t i = 0; i < LENGTH(short_names); i++)
        if (strcmp(names, short_names[i][0]) == 0)
            label = short_names[i][1];
    hud_row row;
    snprintf(row.label, sizeof row.label, "%.*s", (int)sizeof row.label - 1, label);
    snprintf(row.value, sizeof row.value, "%s", meaning);
    return row;
}

size_t hints_of_play(const bindings *keys, bool on_pad, hud_row rows[PLAY_HINT_LIMIT]) {
    static const struct {
        action first, last;
        const char *meaning;
    } hints[] = {
        {ACTION_FORWARD, ACTION_RIGHT, "Walk"},
        {ACTION_JUMP, ACTION_JUMP, "Jump or swim; twice to fly"},
        {ACTION_SNEAK, ACTION_SPRINT, "Sneak or descend, sprint"},
        {ACTION_BREAK, ACTION_BREAK, "Break"},
        {ACTION_PLACE, ACTION_PLACE, "Place"},
        {ACTION_PICK, ACTION_PICK, "Pick"},
        {ACTION_SLOT_1, ACTION_SLOT_9, "Choose a slot"},
        {ACTION_PREVIOUS_SLOT, ACTION_NEXT_SLOT, "Step through the slots"},
        {ACTION_INVENTORY, ACTION_INVENTORY, "All blocks"},
        {ACTION_BRUSH_MODE, ACTION_BRUSH_MODE, "Sculpting brush"},
        {ACTION_WAND, ACTION_WAND, "Selection wand"},
        {ACTION_UNDO, ACTION_UNDO, "Undo"},
        {ACTION_MAP, ACTION_MAP, "Map"},
        {ACTION_CONSOLE, ACTION_CONSOLE, "Console"},
        {ACTION_PAUSE, ACTION_PAUSE, "Menu and settings"},
        {ACTION_QUIT, ACTION_QUIT, "Save and quit"},
    };
    _Static_assert(LENGTH(hints) <= PLAY_HINT_LIMIT, "all hints fit");
    size_t count = 0;
    for (size_t i = 0; i < LENGTH(hints); i++) {
        rows[count] = hint_for(keys, on_pad, hints[i].first, hints[i].last, hints[i].meaning);
        count += rows[count].label[0] != '\0';
    }
    return count;
}
