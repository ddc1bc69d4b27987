/* Generates a piece of the game's default terrain, and writes it as a textured glTF model. */
#include <karst/karst.h>

#include <stdio.h>

int main(void) {
    karst_error error;
    karst_starter *starter = karst_starter_load(NULL, &error);
    karst_world_def def = {.seed = 7};
    karst_world *world =
        starter ? karst_starter_create_world(starter, "default", &def, &error) : NULL;
    karst_box box = {{-64, 112, -64}, {63, 511, 63}};
    bool ok = world && karst_world_export(world, box, "landscape.glb", starter->appearance, &error);
    fprintf(stderr, "%s\n", ok ? "wrote landscape.glb" : error.message);
    karst_world_close(world, NULL);
    karst_starter_destroy(starter);
    return !ok;
}
