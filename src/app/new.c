/* `karst new`. */
#include "app/info.h"
#include "app/subcommands.h"

bool subcommand_new(const options *given, karst_error *error) {
    game made;
    bool ok = game_open(&made, given->operands[0], GAME_CREATE, given, error) &&
              info_print(&made, given, error);
    return game_close(&made, ok, error);
}
