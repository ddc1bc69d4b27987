#include "app/repairs.h"

#include "app/output.h"

size_t audit_count_losses(const karst_audit *audit) {
    size_t count = 0;
    for (size_t i = 0; i < audit->damage_count; i++)
        count += audit->damage[i].lost;
    return count;
}

file_path damage_describe(const karst_damage *found) {
    file_path place = {0}, words;
    karst_box box = found->box;
    if (found->placed)
        path_format(&place, NULL, ", from %d %d %d to %d %d %d", box.min.x, box.min.y, box.min.z,
                    box.max.x, box.max.y, box.max.z);
    path_format(&words, NULL, "%s%s%s%s", found->what, place.text, *found->dimension ? ", in " : "",
                found->dimension);
    return words;
}

static void tell_of_far_view(const karst_error *failure) {
    output_message("the edits will show from afar once the world is played: %s", failure->message);
}

/* What is seen from afar depends on what the blocks are, so this needs the packs. */
static void mend_far_view(const file_path *path, pack_set *packs, const pack_roll *roll,
                          const options *given) {
    karst_error failure;
    karst_world *world = world_open(path, false, packs, roll, given, &failure);
    bool mended = world && karst_world_mend_far_view(world, &failure);
    if (!karst_world_close(world, mended ? &failure : NULL) || !mended)
        tell_of_far_view(&failure);
}

bool world_repair(const file_path *from, const file_path *to, const options *given,
                  karst_audit *audit, karst_error *error) {
    if (!karst_save_repair(NULL, from->text, to->text, audit, error))
        return false;
    karst_error failure;
    pack_roll roll = {0};
    pack_set *packs =
        world_read_packs(to, &roll, &failure) ? packs_load(given, &roll, &failure) : NULL;
    if (packs)
        mend_far_view(to, packs, &roll, given);
    else
        tell_of_far_view(&failure);
    pack_destroy(packs);
    return true;
}

bool game_rescue(const game *played, const file_path *to, karst_audit *audit, karst_error *error) {
    if (!karst_world_rescue(played->world, to->text, audit, error))
        return false;
    mend_far_view(to, played->packs, &played->roll, &(options){0});
    return true;
}
