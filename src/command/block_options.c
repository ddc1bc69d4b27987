/* Options for the parts of a block's name: kind[key=value,...]. */
#include "command/options.h"
#include "voxel/block_name.h"
#include "voxel/block_states.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

static void offer_kinds(const karst_blocks *blocks, karst_options *options) {
    if (strncasecmp(options->typed, USUAL_NAMESPACE, strlen(USUAL_NAMESPACE)) == 0)
        options->part += strlen(USUAL_NAMESPACE);
    for (karst_block block = 0; block < karst_blocks_count(blocks) || blocks_contain(blocks, block);
         block++) {
        if (karst_blocks_kind(blocks, block) != block)
            continue;
        const char *name = karst_blocks_def(blocks, block)->name;
        size_t length = strcspn(name, "[");
        options->take(options, name, length, name[length] ? "" : " ");
    }
}

/* Whether a state before the last part has that key. */
static bool is_said(const karst_options *options, const char *key) {
    size_t length = strlen(key);
    for (const char *mark = options->typed; (mark = strpbrk(mark, "[,")); mark++)
        if (strncasecmp(mark + 1, key, length) == 0 && mark[1 + length] == '=')
            return mark + 1 < options->part;
    return false;
}

static void offer_keys(const block_name *usual, karst_options *options) {
    for (size_t i = 0; i < usual->state_count; i++)
        if (!is_said(options, usual->states[i].key))
            options->take(options, usual->states[i].key, strlen(usual->states[i].key), "=");
}

/* Each value comes many times over. */
static void offer_values(const karst_blocks *blocks, karst_block kind, const char *key,
                         size_t key_length, karst_options *options) {
    for (karst_block block = kind; block; block = block_info_of(blocks, block)->next_state) {
        const char *mark = karst_blocks_def(blocks, block)->name;
        while ((mark = strpbrk(mark, "[,"))) {
            mark++;
            if (strncasecmp(mark, key, key_length) == 0)
                options->take(options, mark + key_length, strcspn(mark + key_length, ",]"), "]");
        }
    }
}

void options_of_blocks(const karst_blocks *blocks, karst_options *options) {
    const char *bracket = strchr(options->typed, '['), *comma = strrchr(options->typed, ',');
    if (!bracket) {
        offer_kinds(blocks, options);
        return;
    }
    const char *key = (comma && comma > bracket ? comma : bracket) + 1, *equals = strchr(key, '=');
    options->part = equals ? equals + 1 : key;
    char name[KARST_BLOCK_NAME_LIMIT + 1];
    (void)snprintf(name, sizeof name, "%.*s", (int)(bracket - options->typed), options->typed);
    karst_block kind;
    block_name usual;
    if (!karst_blocks_parse(blocks, name, &kind, NULL) ||
        !block_name_read(&usual, karst_blocks_def(blocks, kind)->name))
        return;
    if (equals)
        offer_values(blocks, kind, key, (size_t)(options->part - key), options);
    else
        offer_keys(&usual, options);
}
