/* Completion for bash, from the tables that --help shows. It needs the package bash-completion. */
#include <stdio.h>

#include "app/packs.h"
#include "app/subcommands.h"

/* Values and operands are described as in the help, or else as choices that each end in |. */
static const char OFFERING[] =
    "_karst_offer() {\n"
    "    local IFS='|' world\n"
    "    case $1 in\n"
    "    *'|'*) mapfile -t -O \"${#COMPREPLY[@]}\" COMPREPLY < <(compgen -W \"$1\" -- \"$cur\")\n"
    "        [[ ${COMPREPLY-} == *= ]] && compopt -o nospace ;;\n"
    "    *WORLD*) _filedir karst\n"
    "        for world in \"${XDG_DATA_HOME:-$HOME/.local/share}/karst/worlds/\"*.karst; do\n"
    "            [[ -f $world && ${world##*/} == \"${cur//\\\\/}\"* ]] || continue\n"
    "            world=${world##*/}\n"
    "            COMPREPLY+=(\"${world%.karst}\")\n"
    "            compopt -o filenames\n"
    "        done ;;\n"
    "    *.*) _filedir \"${1##*.}\" ;;\n"
    "    DIR) _filedir -d ;;\n"
    "    FILE | PACK | *SCRIPT*) _filedir ;;\n"
    "    esac\n"
    "}\n";

static const char CHOOSING[] =
    "    _init_completion -s -n : || return\n"
    "    if [[ $prev == -* && ${values[$prev]-} ]]; then\n"
    "        _karst_offer \"${values[$prev]}\"\n"
    "        return\n"
    "    fi\n"
    "    local i name='' count=0 kinds\n"
    "    for ((i = 1; i < cword; i++)); do\n"
    "        if [[ ${words[i]} == -* ]]; then\n"
    "            [[ ${values[${words[i]}]-} ]] && ((++i))\n"
    "        elif ((count == 0)) && [[ ${operands[$name/${words[i]}]+known} ]]; then\n"
    "            name+=/${words[i]}\n"
    "        else\n"
    "            ((++count))\n"
    "        fi\n"
    "    done\n"
    "    if [[ $cur == -* ]]; then\n"
    "        _karst_offer \"${options[${name:-$usual}]-}\"\n"
    "    else\n"
    "        read -ra kinds <<<\"${operands[${name:-$usual}]}\"\n"
    "        _karst_offer \"${kinds[count]-}\"\n"
    "        [[ $name ]] || ((count > 0)) || _karst_offer \"$names\"\n"
    "    fi\n"
    "    return 0\n"
    "}\n"
    "complete -F _karst karst";

static void print_choices(option_id id, const pack_set *packs) {
    setting_id setting = setting_named(OPTION_DEFS[id].name);
    if (setting < SETTING_COUNT && SETTING_DEFS[setting].choices) {
        for (const char *const *choice = SETTING_DEFS[setting].choices; *choice; choice++)
            printf("%s|", *choice);
    } else if (id == OPTION_SET) {
        for (setting = 0; setting < SETTING_COUNT; setting++)
            printf("%s=|", SETTING_DEFS[setting].name);
    } else if (id == OPTION_SIMD) {
        for (karst_simd simd = KARST_SIMD_PLAIN; simd < KARST_SIMD_COUNT; simd++)
            printf("%s|", karst_simd_name(simd));
    } else if (id == OPTION_TERRAIN) {
        size_t count;
        const char *const *names = pack_terrain_names(packs, &count);
        for (size_t i = 0; i < count; i++)
            printf("%s|", names[i]);
    } else {
        fputs(OPTION_DEFS[id].value, stdout);
    }
}

static void print_values(const pack_set *packs) {
    for (option_id id = 0; id < OPTION_COUNT; id++) {
        const option_def *def = &OPTION_DEFS[id];
        if (!def->value)
            continue;
        printf("    values[--%s]='", def->name);
        print_choices(id, packs);
        puts("'");
        if (def->letter)
            printf("    values[-%c]=${values[--%s]}\n", def->letter, def->name);
    }
}

static void print_subcommand(const subcommand *command) {
    char key[sizeof(usage)];
    if (command->group) {
        snprintf(key, sizeof key, "/%s/%s", command->group, command->name);
        printf("    operands[/%s]+='%s|'\n", command->group, command->name);
    } else {
        snprintf(key, sizeof key, "/%s", command->name);
    }
    printf("    names+='%s|' operands[%s]='", command->group ? command->group : command->name, key);
    for (int i = 0; i < OPERAND_LIMIT && command->operands[i]; i++)
        printf("%s ", command->operands[i]);
    printf("' options[%s]='", key);
    for (option_id id = 0; id < OPTION_COUNT; id++)
        if (subcommand_options(command) & 1U << id)
            printf("--%s|", OPTION_DEFS[id].name);
    puts("'");
}

bool print_completion(const options *given, karst_error *error) {
    pack_set *packs = packs_load(given, &(pack_roll){0}, error);
    if (!packs)
        return false;
    printf("# Completion for karst, from `karst print completion`.\n%s\n_karst() {\n"
           "    local cur prev words cword split names='' usual=/%s\n"
           "    local -A values operands options\n",
           OFFERING, SUBCOMMANDS->name);
    print_values(packs);
    for (const subcommand *each = SUBCOMMANDS; each->name; each++)
        print_subcommand(each);
    puts(CHOOSING);
    pack_destroy(packs);
    return true;
}
