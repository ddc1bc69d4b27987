#include "pack/appearance.h"

#include "pack/set.h"

karst_appearance pack_appearance(const pack_set *packs) {
    return (karst_appearance){packs->looks, packs->material_count};
}
