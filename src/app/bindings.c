#include "app/bindings.h"

#include "common/numbers.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

/* Where they differ from the default. */
static const char *const map_keys[KEY_MAP_COUNT][ACTION_COUNT] = {
    [KEY_MAP_MINECRAFT] = {[ACTION_INVENTORY] = "E, Pad Y",
                           [ACTION_PREVIOUS_BLOCK] = "none",
                           [ACTION_NEXT_BLOCK] = "none",
                           [ACTION_HIDE_HUD] = "F1",
                           [ACTION_RENDER_MODE] = "F4"},
    [KEY_MAP_CLASSIC] = {[ACTION_PLACE] = "Left click, Left trigger",
                         [ACTION_BREAK] = "Right click, Right trigger",
                         [ACTION_PREVIOUS_SLOT] = "Left bumper",
                         [ACTION_NEXT_SLOT] = "Right bumper",
                         [ACTION_QUIT] = "Escape",
                         [ACTION_PAUSE] = "P, Pad start"},
};

/* By the bits of input_modifier. */
static const char *const modifier_names[] = {"Ctrl+", "Shift+", "Alt+"};
enum { MODIFIER_COUNT = LENGTH(modifier_names) };

bindings bindings_of_map(key_map map) {
    bindings keys = {0};
    for (action act = 0; act < ACTION_COUNT; act++)
        binding_parse(&keys.of[act], map_keys[map][act] ? map_keys[map][act] : ACTIONS[act].keys,
                      NULL);
    return keys;
}

/* How many modifiers its best chord for those keys needs, or -1 if it has none. */
static int fit(const binding *bound, chord down) {
    int best = -1;
    for (const chord *each = bound->chords; each < bound->chords + CHORD_LIMIT; each++)
        if (each->key == down.key && !(each->modifiers & ~down.modifiers) &&
            __builtin_popcount(each->modifiers) > best)
            best = __builtin_popcount(each->modifiers);
    return best;
}

bool bindings_match(const bindings *keys, action act, const input_event *event) {
    chord down = {event->key, event->modifiers};
    if (event->type == INPUT_WHEEL)
        down.key = event->y > 0 ? INPUT_WHEEL_UP : INPUT_WHEEL_DOWN;
    else if (event->type != INPUT_PRESS && event->type != INPUT_REPEAT)
        return false;
    int own = fit(&keys->of[act], down);
    for (action other = 0; own >= 0 && other < ACTION_COUNT; other++)
        if (fit(&keys->of[other], down) > own)
            return false;
    return own >= 0;
}

static void drop_chord(binding *bound, int at) {
    for (; at < CHORD_LIMIT - 1; at++)
        bound->chords[at] = bound->chords[at + 1];
    bound->chords[at] = (chord){0};
}

/* False if there is no room. */
static bool add_chord(binding *bound, chord added) {
    int at = 0;
    while (at < CHORD_LIMIT && bound->chords[at].key)
        at++;
    if (at < CHORD_LIMIT)
        bound->chords[at] = added;
    return at < CHORD_LIMIT;
}

void binding_clear(binding *bound, bool on_pad) {
    for (int at = CHORD_LIMIT - 1; at >= 0; at--)
        if (input_key_on_pad(bound->chords[at].key) == on_pad)
            drop_chord(bound, at);
}

static bool drop_same(binding *bound, chord unwanted) {
    bool found = false;
    for (int at = CHORD_LIMIT - 1; at >= 0; at--)
        if (memcmp(&bound->chords[at], &unwanted, sizeof unwanted) == 0) {
            drop_chord(bound, at);
            found = true;
        }
    return found;
}

static void drop_everywhere(bindings *keys, chord unwanted) {
    for (action act = 0; act < ACTION_COUNT; act++)
        drop_same(&keys->of[act], unwanted);
}

void bindings_free_for(bindings *keys, binding had, const binding *wanted) {
    for (const chord *each = wanted->chords; each < wanted->chords + CHORD_LIMIT && each->key;
         each++)
        if (!drop_same(&had, *each))
            drop_everywhere(keys, *each);
}

void bindings_assign(bindings *keys, action act, chord pressed) {
    if (!input_key_code(pressed.key)[0])
        return;
    if (input_key_is_modifier(pressed.key))
        pressed.modifiers = 0;
    drop_everywhere(keys, pressed);
    binding_clear(&keys->of[act], input_key_on_pad(pressed.key));
    drop_chord(&keys->of[act], CHORD_LIMIT - 1);
    add_chord(&keys->of[act], pressed);
}

static char *trim(char *text) {
    for (char *end = text + strlen(text); end > text && isspace((unsigned char)end[-1]);)
        *--end = '\0';
    return text + strspn(text, " \t");
}

/* Takes a modifier and its plus sign off the front of the text. 0 if it has none. */
static unsigned take_modifier(char **text) {
    for (unsigned bit = 0; bit < MODIFIER_COUNT; bit++) {
        size_t length = strlen(modifier_names[bit]) - 1;
        if (strncasecmp(*text, modifier_names[bit], length) == 0 && *trim(*text + length) == '+') {
            *text = trim(trim(*text + length) + 1);
            return 1U << bit;
        }
    }
    return 0;
}

static chord parse_chord(char *text) {
    unsigned modifiers = 0;
    text = trim(text);
    for (unsigned next; (next = take_modifier(&text));)
        modifiers |= next;
    return (chord){input_key_from_code(text), modifiers};
}

bool binding_parse(binding *bound, const char *text, karst_error *error) {
    binding read = {0};
    while (*text && strcasecmp(text, "none") != 0) {
        char word[sizeof(binding_text)];
        int length = (int)strcspn(text, ",");
        snprintf(word, sizeof word, "%.*s", length, text);
        chord next = parse_chord(word);
        if (!next.key || !add_chord(&read, next))
            return karst_fail(error, KARST_ERROR_INVALID,
                              "up to %d keys, as in \"W, Ctrl+Up, Left click, Pad A\", or none",
                              CHORD_LIMIT);
        text += length + (text[length] == ',');
    }
    *bound = read;
    return true;
}

static void append(binding_text *line, const char *text) {
    size_t length = strlen(line->text);
    snprintf(line->text + length, sizeof line->text - length, "%s", text);
}

static void append_chord(binding_text *line, unsigned modifiers, const char *key) {
    append(line, line->text[0] ? ", " : "");
    for (unsigned bit = 0; bit < MODIFIER_COUNT; bit++)
        append(line, modifiers & 1U << bit ? modifier_names[bit] : "");
    append(line, key);
}

binding_text binding_format(const binding *bound) {
    binding_text line = {""};
    for (const chord *each = bound->chords; each < bound->chords + CHORD_LIMIT && each->key; each++)
        append_chord(&line, each->modifiers, input_key_code(each->key));
    return line.text[0] ? line : (binding_text){"none"};
}

binding_text binding_name(const binding *bound, bool on_pad, int most) {
    binding_text line = {""};
    for (const chord *each = bound->chords; each < bound->chords + CHORD_LIMIT && each->key; each++)
        if (input_key_on_pad(each->key) == on_pad && most-- > 0)
            append_chord(&line, each->modifiers, input_key_name(each->key));
    return line;
}
