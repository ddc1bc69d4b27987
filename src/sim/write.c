/* A host's array of cells, put into the world. */
#include "karst/build.h"
#include "sim/sim.h"

bool karst_sim_write(karst_sim *sim, karst_box box, const karst_block *cells, karst_paste mode,
                     uint64_t *changed, karst_error *error) {
    if (!check_box(box, error))
        return false;
    karst_clip *clip = karst_clip_create(sim->blocks, box_size(box), error);
    bool ok = clip &&
              karst_clip_write(clip, box_from((karst_pos){0}, box_size(box)), cells, error) &&
              karst_sim_paste(sim, clip, box.min, mode, changed, error);
    karst_clip_destroy(clip);
    return ok;
}
