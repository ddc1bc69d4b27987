#include "app/game.h"

#include "app/output.h"
#include "app/repairs.h"
#include "app/world_names.h"

static const karst_sim_def beginning = {.hotbar = {"dirt", "grass_block", "stone", "cobblestone",
                                                   "oak_planks", "oak_log", "torch", "glass",
                                                   "water"}};

bool game_open(game *played, const char *name, game_access access, const options *given,
               karst_error *error) {
    *played = (game){0};
    pack_roll *roll = &played->roll;
    if (!world_find(name, &played->path, error) ||
        (access != GAME_CREATE && !world_read_packs(&played->path, roll, error)) ||
        !(played->packs = packs_load(given, roll, error)))
        return false;
    if (access == GAME_CREATE) {
        played->world = world_create(name, played->packs, roll, given, error);
        roll->listed = roll->loaded;
    } else {
        played->world =
            world_open(&played->path, access == GAME_READ, played->packs, roll, given, error);
    }
    played->sim = played->world ? karst_sim_create(played->world, &beginning, error) : NULL;
    played->player = played->sim ? karst_sim_join(played->sim, "player", error) : NULL;
    return played->player &&
           (!given->dimension || karst_sim_travel(played->sim, given->dimension, error));
}

bool game_update(const game *played, karst_error *error) {
    karst_error news;
    if (karst_world_update(played->world, &news))
        return true;
    bool is_damage = news.code == KARST_ERROR_FAR_VIEW || news.code == KARST_ERROR_CORRUPT;
    if (is_damage)
        output_message("%s", news.message);
    else
        *error = news;
    return is_damage;
}

static void save_elsewhere(const game *played, karst_error *failure) {
    file_path copy;
    karst_audit audit = {0};
    if (world_place_new(world_name_of_copy(&played->path, "rescued").text, &copy, NULL) &&
        game_rescue(played, &copy, &audit, &(karst_error){0}))
        karst_fail(failure, failure->code, "the last changes are only in the copy %s: %s",
                   copy.text, failure->message);
    else
        karst_fail(failure, failure->code, "the last changes were not saved: %s", failure->message);
    karst_free(audit.damage);
}

bool game_close(game *played, bool ok, karst_error *error) {
    karst_error failure;
    bool saved = karst_sim_close(played->sim, &failure) &&
                 (!played->world || karst_world_save(played->world, &failure));
    if (!saved && !played->given_up)
        save_elsewhere(played, &failure);
    karst_world_close(played->world, NULL);
    pack_destroy(played->packs);
    if (saved || played->given_up)
        return ok;
    if (!ok && error->message[0])
        output_message("%s", error->message); /* neither failure may hide the other */
    *error = failure;
    return false;
}
