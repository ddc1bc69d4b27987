#include "app/game.h"

#include "app/output.h"

static const karst_sim_def beginning = {.hotbar = {"dirt", "grass_block", "stone", "cobblestone",
                                                   "oak_planks", "oak_log", "torch", "glass",
                                                   "water"}};

bool game_open(game *played, const char *name, game_access access, const options *given,
               karst_error *error) {
    *played = (game){.packs = world_load_packs(given, error)};
    if (!played->packs || !world_find(name, &played->path, error))
        return false;
    played->world = access == GAME_CREATE
                        ? world_create(name, played->packs, given, error)
                        : world_open(name, access == GAME_READ, played->packs, given, error);
    played->sim = played->world ? karst_sim_create(played->world, &beginning, error) : NULL;
    played->player = played->sim ? karst_sim_join(played->sim, "player", error) : NULL;
    return played->player != NULL;
}

bool game_close(game *played, bool ok, karst_error *error) {
    karst_error failure;
    bool saved = karst_sim_close(played->sim, &failure);
    if (played->world && !karst_world_close(played->world, &failure))
        saved = false;
    pack_destroy(played->packs);
    if (saved)
        return ok;
    if (!ok && error->message[0])
        output_message("%s", error->message); /* neither failure may hide the other */
    return karst_fail(error, failure.code, "the last changes were not saved: %s", failure.message);
}
