/* `karst map`: the land from above, with no display and no gpu. */
#include <math.h>
#include <stdlib.h>

#include "app/map_picture.h"
#include "app/output.h"
#include "app/picture.h"
#include "app/subcommands.h"
#include "common/numbers.h"

enum { USUAL_RADIUS = 2048, USUAL_SIDE = 2048 };

/* The radius reaches the nearer edges. Pixels line up with the world's cells where they can. */
static map_picture frame_map(const game *played, const options *given) {
    karst_vec3 middle =
        given->present & OPTION(AT) ? given->at : karst_player_get(played->player)->feet;
    double diameter = 2.0 * (given->radius ? given->radius : USUAL_RADIUS);
    int side = (int)fmin(diameter * PACK_TEXTURE_SIZE, USUAL_SIDE);
    map_picture picture = {.width = given->width ? given->width : side,
                           .height = given->height ? given->height : side};
    double scale = picture.scale = diameter / fmin(picture.width, picture.height);
    picture.west = round(floor(middle.x) / scale - picture.width / 2.0) * scale;
    picture.north = round(floor(middle.z) / scale - picture.height / 2.0) * scale;
    return picture;
}

static bool report(const map_picture *picture, const options *given, karst_error *error) {
    const output_field fields[] = {
        output_text("path", given->output),
        output_integer("width", picture->width),
        output_integer("height", picture->height),
        output_number(NULL, "west", picture->west, 4),
        output_number(NULL, "north", picture->north, 4),
        output_number(NULL, "blocks_per_pixel", picture->scale, 8),
    };
    return !(given->present & OPTION(JSON)) || output_fields(given, fields, LENGTH(fields), error);
}

static bool draw_map(const game *played, const options *given, karst_error *error) {
    map_picture picture = frame_map(played, given);
    picture.pixels = calloc((size_t)picture.width * (size_t)picture.height, sizeof *picture.pixels);
    if (!picture.pixels)
        return karst_fail(error, KARST_ERROR_MEMORY, "out of memory for the map");
    bool ok = map_picture_paint(&picture, played, error) && game_update(played, error) &&
              picture_write(given->output, picture.width, picture.height, picture.pixels, error) &&
              report(&picture, given, error);
    free(picture.pixels);
    return ok;
}

bool subcommand_map(const options *given, karst_error *error) {
    game played;
    bool ok = game_open(&played, given->operands[0], GAME_READ, given, error) &&
              packs_wear_given(played.packs, given, error) && draw_map(&played, given, error);
    return game_close(&played, ok, error);
}
