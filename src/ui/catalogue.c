#include "ui/catalogue.h"

#include <stdio.h>
#include <string.h>

#include "ui/utf8.h"

static const pack_group *group_of(const catalogue *stock, karst_block block) {
    return &stock->groups[pack_block_group(stock->source.packs, block)];
}

/* A wall torch is left out, since a torch becomes one when it is placed. */
static void choose_blocks(const catalogue *stock, karst_block count, bool *chosen) {
    const karst_blocks *blocks = stock->source.blocks;
    for (karst_block block = 1; block <= count; block++) {
        bool first = karst_blocks_kind(blocks, block) == block;
        const char *other = karst_blocks_def(blocks, block)->placed_as;
        karst_block stand_in;
        chosen[block] = first || group_of(stock, block)->every_state;
        if (first && other && karst_blocks_parse(blocks, other, &stand_in, NULL))
            chosen[stand_in] = false;
    }
}

void catalogue_fill(catalogue *stock, icon_source source) {
    bool chosen[KARST_BLOCK_LIMIT];
    size_t defined;
    pack_blocks(source.packs, &defined);
    karst_block count = (karst_block)defined;
    stock->source = source;
    stock->groups = pack_groups(source.packs, &stock->group_count);
    stock->count = stock->found_count = 0;
    choose_blocks(stock, count, chosen);
    for (size_t group = 0; group < stock->group_count; group++) {
        size_t before = stock->count;
        for (karst_block block = 1; block <= count; block++)
            if (chosen[block] && pack_block_group(source.packs, block) == group)
                stock->offered[stock->count++] = block;
        stock->stocked[group] = stock->count > before;
    }
}

void catalogue_name(const catalogue *stock, karst_block block,
                    char name[KARST_BLOCK_NAME_LIMIT + 1]) {
    const char *full = karst_blocks_def(stock->source.blocks, block)->name;
    size_t length = group_of(stock, block)->every_state ? strlen(full) : strcspn(full, "[");
    snprintf(name, KARST_BLOCK_NAME_LIMIT + 1, "%.*s", (int)length, full);
}

/* A group's title counts only as a whole word, or "red" would find all of Redstone. */
static bool has_words(const catalogue *stock, karst_block block, const char *words) {
    static const char BETWEEN[] = " #";
    const char *title = pack_block_title(stock->source.packs, block);
    const char *group = group_of(stock, block)->title;
    char name[KARST_BLOCK_NAME_LIMIT + 1];
    catalogue_name(stock, block, name);
    for (size_t length; words += strspn(words, BETWEEN), *words; words += length) {
        length = strcspn(words, BETWEEN);
        if (!utf8_contains(title, words, length) && !utf8_contains(name, words, length) &&
            !(length == strlen(group) && utf8_contains(group, words, length)))
            return false;
    }
    return true;
}

static bool is_in(const catalogue *stock, karst_block block, int group) {
    const pack_group *own = group_of(stock, block);
    return group == CATALOGUE_ALL ? !own->every_state : own == &stock->groups[group];
}

void catalogue_find(catalogue *stock, int group, const char *words) {
    stock->found_count = 0;
    for (size_t i = 0; i < stock->count; i++) {
        karst_block block = stock->offered[i];
        if (*words ? has_words(stock, block, words) : is_in(stock, block, group))
            stock->found[stock->found_count++] = block;
    }
}
