/* `karst verify` and `karst repair`. */
#include <cJSON.h>
#include <inttypes.h>
#include <stdio.h>

#include "app/output.h"
#include "app/repairs.h"
#include "app/subcommands.h"

static bool add_corner(cJSON *parent, const char *name, karst_pos pos) {
    return cJSON_AddItemToObject(parent, name,
                                 cJSON_CreateIntArray((int[]){pos.x, pos.y, pos.z}, 3));
}

static bool add_damage(cJSON *list, const karst_damage *found) {
    cJSON *item = cJSON_CreateObject();
    return cJSON_AddItemToArray(list, item) && cJSON_AddStringToObject(item, "what", found->what) &&
           cJSON_AddBoolToObject(item, "lost", found->lost) &&
           (!*found->dimension || cJSON_AddStringToObject(item, "dimension", found->dimension)) &&
           (!found->placed ||
            (add_corner(item, "from", found->box.min) && add_corner(item, "to", found->box.max)));
}

static bool print_json(const karst_audit *audit, const char *path, bool ok, karst_error *error) {
    cJSON *root = cJSON_CreateObject(), *list = NULL;
    bool whole = cJSON_AddBoolToObject(root, "ok", ok) &&
                 cJSON_AddStringToObject(root, "path", path) &&
                 cJSON_AddNumberToObject(root, "sound_chunks", (double)audit->sound_chunks) &&
                 cJSON_AddNumberToObject(root, "losses", (double)audit_count_losses(audit)) &&
                 (list = cJSON_AddArrayToObject(root, "damage"));
    for (size_t i = 0; whole && i < audit->damage_count; i++)
        whole = add_damage(list, &audit->damage[i]);
    return output_json(root, whole, error);
}

static void print_damage(const karst_damage *found, const char *if_not_lost) {
    printf("%s: %s\n", found->lost ? "lost" : if_not_lost, damage_describe(found).text);
}

static bool report_check(const karst_audit *audit, const char *path, const options *given,
                         karst_error *error) {
    bool sound = audit->damage_count == 0;
    if (given->present & OPTION(JSON)) {
        if (!print_json(audit, path, sound, error))
            return false;
    } else if (sound) {
        printf("%s is sound; edited chunks: %" PRIu64 "\n", path, audit->sound_chunks);
    } else {
        for (size_t i = 0; i < audit->damage_count; i++)
            print_damage(&audit->damage[i], "damaged");
    }
    return sound ||
           (output_flush(error) &&
            karst_fail(error, KARST_ERROR_CORRUPT,
                       "%s is damaged%s; `karst repair WORLD -o NEW.karst` makes a sound copy",
                       path, audit_count_losses(audit) ? "" : ", but nothing is lost"));
}

bool subcommand_verify(const options *given, karst_error *error) {
    file_path path;
    karst_audit audit = {0};
    bool ok = world_find(given->operands[0], &path, error) &&
              karst_save_verify(NULL, path.text, &audit, error) &&
              report_check(&audit, path.text, given, error);
    karst_free(audit.damage);
    return ok;
}

static bool report_repair(const karst_audit *audit, const char *path, const options *given,
                          karst_error *error) {
    if (given->present & OPTION(JSON))
        return print_json(audit, path, true, error);
    for (size_t i = 0; i < audit->damage_count; i++)
        print_damage(&audit->damage[i], "mended");
    printf("made %s; edited chunks: %" PRIu64 "; %s\n", path, audit->sound_chunks,
           audit_count_losses(audit) ? "where edits are lost, the land is as it was generated"
                                     : "nothing is lost");
    return true;
}

bool subcommand_repair(const options *given, karst_error *error) {
    file_path from, to;
    karst_audit audit = {0};
    bool ok = world_find(given->operands[0], &from, error) &&
              world_find_output(given, &to, error) &&
              world_repair(&from, &to, given, &audit, error) &&
              report_repair(&audit, to.text, given, error);
    karst_free(audit.damage);
    return ok;
}
