#include "voxel/likeness.h"

#include "base/words.h"
#include "voxel/block_name.h"
#include "voxel/block_states.h"
#include "voxel/likeness_rules.h"

#include <stdlib.h>
#include <string.h>

enum { MATERIAL_WORD_LIMIT = 4, BRIGHTEST = 15 };

static const char CUBES[] = "* *s *_block *_planks *_concrete stone";

typedef struct search {
    const karst_blocks *blocks;
    const char *name; /* without its namespace and its states */
    const char *patterns;
} search;

static bool is_cube(const karst_blocks *blocks, karst_block block) {
    return !block_info_of(blocks, block)->def.model &&
           block_info_of(blocks, block)->covered_sides == ALL_SIDES;
}

/* NULL if it has only one. */
static const char *after_first_word(const char *name) {
    const char *gap = strchr(name, '_');
    return gap ? gap + 1 : NULL;
}

/* Whether a name has the word at its end or, if that is allowed, anywhere. */
static bool has_word(const char *name, word wanted, bool anywhere) {
    if (wanted.text[0] == '=')
        return word_is((word){wanted.text + 1, wanted.length - 1}, name);
    for (const char *at = name; at; at = after_first_word(at))
        if (strncmp(at, wanted.text, wanted.length) == 0 &&
            (at[wanted.length] == '\0' || (anywhere && at[wanted.length] == '_')))
            return true;
    return false;
}

static const shape_rule *shape_by_word(const char *name, bool anywhere) {
    for (const shape_rule *rule = SHAPE_RULES; rule->words; rule++)
        for (word each = first_word(rule->words); each.length; each = next_word(each))
            if (has_word(name, each, anywhere))
                return rule;
    return NULL;
}

static const shape_rule *shape_by_state(const char *full_name) {
    for (const shape_rule *rule = SHAPE_RULES; rule->words; rule++)
        if (rule->state && strstr(full_name, rule->state))
            return rule;
    return NULL;
}

/* The last word of a name says most about the shape: a `chain_command_block` is no chain. */
static shape_rule shape_of(const char *name, const char *full_name) {
    const shape_rule *rule = shape_by_word(name, false);
    rule = rule ? rule : shape_by_state(full_name);
    rule = rule ? rule : shape_by_word(name, true);
    return rule ? *rule : (shape_rule){0};
}

/* Tries the patterns that take a material or, with an empty one, those that take none. */
static karst_block made_of(const search *wanted, word material) {
    for (word each = first_word(wanted->patterns); each.length; each = next_word(each)) {
        char text[KARST_BLOCK_NAME_LIMIT + 1];
        karst_block block = KARST_AIR;
        if ((memchr(each.text, '*', each.length) != NULL) == (material.length > 0) &&
            word_fill_in(each, material, text, sizeof text) &&
            (material.length == 0 || blocks_find(wanted->blocks, text)) &&
            karst_blocks_parse(wanted->blocks, text, &block, NULL) && block != KARST_AIR &&
            (wanted->patterns != CUBES || is_cube(wanted->blocks, block)))
            return block;
    }
    return KARST_AIR;
}

static bool has_any_part(const char *name, const char *parts) {
    for (word each = first_word(parts); each.length; each = next_word(each))
        for (const char *at = name; (at = strchr(at, each.text[0])); at++)
            if (strncmp(at, each.text, each.length) == 0)
                return true;
    return false;
}

static karst_block made_by_rule(const search *wanted) {
    karst_block block = KARST_AIR;
    for (const material_rule *rule = MATERIAL_RULES; rule->parts && !block; rule++)
        if (has_any_part(wanted->name, rule->parts))
            for (word each = first_word(rule->materials); each.length && !block;
                 each = next_word(each))
                block = made_of(wanted, each);
    return block;
}

/* Empty if the text has fewer words. */
static word leading_words(const char *text, int count) {
    size_t length = strcspn(text, "_");
    for (; count > 1 && text[length]; count--)
        length += 1 + strcspn(text + length + 1, "_");
    return (word){text, count == 1 ? length : 0};
}

/* Takes runs of the name's own words as the material, the longest first. */
static karst_block made_of_own_words(const search *wanted) {
    karst_block block = KARST_AIR;
    for (int count = MATERIAL_WORD_LIMIT; count > 0 && !block; count--)
        for (const char *at = wanted->name; at && !block; at = after_first_word(at)) {
            word material = leading_words(at, count);
            block = material.length ? made_of(wanted, material) : KARST_AIR;
        }
    return block;
}

static karst_block nearest_kind(const search *wanted) {
    karst_block block = made_by_rule(wanted);
    block = block ? block : made_of_own_words(wanted);
    return block ? block : made_of(wanted, (word){"", 0});
}

static karst_block with_states(const karst_blocks *blocks, karst_block block,
                               const block_name *name) {
    for (size_t i = 0; i < name->state_count; i++) {
        const char *key = name->states[i].key, *value = name->states[i].value;
        /* Minecraft numbers falling fluid from 8 to 15. */
        bool falling = block_info_of(blocks, block)->def.fluid && strcmp(key, "level") == 0 &&
                       (strlen(value) > 1 || value[0] == '9');
        block = block_with(blocks, block, key, falling ? "8" : value);
    }
    return block;
}

static uint8_t level_in(const char *name) {
    const char *level = strstr(name, "level=");
    unsigned long number = level ? strtoul(level + strlen("level="), NULL, 10) : BRIGHTEST;
    return (uint8_t)(number < BRIGHTEST ? number : BRIGHTEST);
}

likeness likeness_of(const karst_blocks *blocks, const char *name) {
    block_name parts;
    block_name_read(&parts, name);
    const char *own = parts.kind;
    for (const char *mark; (mark = strpbrk(own, ":/"));)
        own = mark + 1;
    const block_info *namesake = blocks_find(blocks, parts.kind);
    namesake = namesake ? namesake : blocks_find(blocks, own);
    likeness found = {.block = namesake ? namesake->kind : KARST_AIR};
    if (found.block == KARST_AIR) {
        shape_rule shape = shape_of(own, name);
        found =
            (likeness){nearest_kind(&(search){blocks, own, shape.blocks ? shape.blocks : CUBES}),
                       shape.passable, shape.wet, shape.unseen, level_in(name)};
    }
    found.block = with_states(blocks, found.block, &parts);
    found.wet |= strstr(name, "waterlogged=true") != NULL;
    return found;
}
