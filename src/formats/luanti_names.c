#include "formats/luanti_names.h"

#include "base/words.h"
#include "formats/luanti_rules.h"
#include "voxel/blocks.h"

enum { NAME_ROOM = KARST_BLOCK_NAME_LIMIT + 1, FACEDIR_COUNT = 24 };

/* A facedir is which way the node's top points, times four, plus its turn about that. Stairs that
 * lie on a side have the shape of upright ones, or else stand on end, which ours cannot. */
static unsigned bits_of(uint8_t param2, bool upper) {
    enum { N, E, S, W, OVER };
    static const uint8_t POSES[FACEDIR_COUNT] = {
        N,        E,        S,        W,        /* up */
        S,        E,        S + OVER, W,        /* north */
        N + OVER, E,        N,        W,        /* south */
        N,        W,        S,        W + OVER, /* east */
        N,        E + OVER, S,        E,        /* west */
        N + OVER, W + OVER, S + OVER, E + OVER, /* down */
    };
    /* The three bits above a facedir are a colour. */
    unsigned pose = POSES[(param2 & 31) % FACEDIR_COUNT];
    return param2 | pose << BITS_BACK_SHIFT | (upper ? BITS_UPPER_HALF : 0);
}

/* Whether the pattern fits all of the name. `material` gets what its * stood for. */
static bool fits(word pattern, const char *name, word *material) {
    if (pattern.length == 0)
        return *name == '\0';
    word rest = {pattern.text + 1, pattern.length - 1};
    if (*pattern.text == '#')
        return strspn(name, "0123456789") > 0 &&
               fits(rest, name + strspn(name, "0123456789"), material);
    if (*pattern.text != '*')
        return *name == *pattern.text && fits(rest, name + 1, material);
    for (size_t length = 1; name[length - 1] && name[length - 1] != ':'; length++) {
        if (fits(rest, name + length, material)) {
            *material = (word){name, length};
            return true;
        }
    }
    return false;
}

static word our_word(word theirs) {
    for (const char *const *list = NODE_WORDS; *list; list++)
        for (word pair = first_word(*list); pair.length; pair = next_word(pair))
            if (strncmp(pair.text, theirs.text, theirs.length) == 0 &&
                pair.text[theirs.length] == '=')
                return first_word(pair.text + theirs.length + 1);
    return theirs;
}

/* Mods only sort names, except those whose nodes are named by their material alone. */
static void shorten(const char *node, char name[NAME_ROOM]) {
    const char *colon = strchr(node, ':');
    const char *mod = strstr(node, "walls:") ? "wall:" : strstr(node, "wool:") ? "wool:" : "";
    bool plain = !colon || strstr(colon, "_carpet");
    (void)snprintf(name, NAME_ROOM, "%s%s", plain ? "" : mod, colon ? colon + 1 : node);
}

static const node_rule *rule_for(const char *name, word *material) {
    for (const node_rule *rule = NODE_RULES; rule->nodes; rule++)
        for (word pattern = first_word(rule->nodes); pattern.length; pattern = next_word(pattern))
            if (fits(pattern, name, material))
                return rule;
    return NULL;
}

/* Another mod's "stone" or "torch" could be anything, so it keeps its name. */
static bool is_from_known_game(const char *node) {
    static const char MODS[] = "default: stairs: doors: xpanes: walls: wool: beds: flowers: "
                               "farming: fire: carts: mcl_ mesecons";
    for (word mod = first_word(MODS); mod.length; mod = next_word(mod))
        if (strncmp(node, mod.text, mod.length) == 0)
            return true;
    return false;
}

static bool find_kind(const karst_blocks *blocks, const char *kinds, word material,
                      char kind[NAME_ROOM]) {
    for (word pattern = first_word(kinds); pattern.length; pattern = next_word(pattern))
        if (word_fill_in(pattern, our_word(material), kind, NAME_ROOM) && blocks_find(blocks, kind))
            return true;
    return false;
}

spelled luanti_translate(const karst_blocks *blocks, const char *node, uint8_t param2, bool upper) {
    if (strcmp(node, "air") == 0 || strcmp(node, "ignore") == 0)
        return (spelled){"air"};
    char name[NAME_ROOM], kind[NAME_ROOM];
    shorten(node, name);
    word material = {"", 0};
    const node_rule *rule = rule_for(name, &material);
    bool known = rule && is_from_known_game(node) && find_kind(blocks, rule->kinds, material, kind);
    const char *states = rule ? rule->states : "";
    spelled pattern;
    (void)snprintf(pattern.text, sizeof pattern.text, "%s%s", known ? kind : node,
                   known || *states || param2 == 0 ? states : "[param2={255}]");
    return spell(pattern.text, bits_of(param2, upper));
}
