/* Litematica's .litematic: regions, each with a palette and indices packed across 64-bit words. */
#include "formats/minecraft.h"

enum { REGION_LIMIT = 16384 };

/* The cells from low up to but not including high. */
typedef struct extent {
    int64_t low[3], high[3];
} extent;

typedef struct packed_cells {
    const uint8_t *words;
    unsigned bits;
    uint64_t next_bit;
    int32_t width;
} packed_cells;

/* A negative size runs back from the position, which is a cell of the region either way. */
static extent extent_of(nbt region) {
    static const char *const AXES[] = {"x", "y", "z"};
    nbt position = nbt_get(region, "Position"), size = nbt_get(region, "Size");
    extent found;
    for (size_t axis = 0; axis < LENGTH(AXES); axis++) {
        int64_t start = (int32_t)nbt_integer(nbt_get(position, AXES[axis]), 0);
        int64_t side = (int32_t)nbt_integer(nbt_get(size, AXES[axis]), 0);
        found.low[axis] = side < 0 ? start + side + 1 : start;
        found.high[axis] = side < 0 ? start + 1 : start + side;
    }
    return found;
}

static uint64_t word_of(const packed_cells *from, uint64_t index) {
    return big_endian(from->words + 8 * index, 8);
}

static bool read_row(intake *in, void *source, int32_t y, int32_t z, karst_block *cells) {
    (void)y, (void)z;
    packed_cells *from = source;
    uint64_t last = UINT64_MAX;
    karst_block block = KARST_AIR;
    for (int32_t x = 0; x < from->width; x++, from->next_bit += from->bits) {
        uint64_t index = from->next_bit / 64, shift = from->next_bit % 64;
        uint64_t number = word_of(from, index) >> shift;
        if (shift + from->bits > 64)
            number |= word_of(from, index + 1) << (64 - shift);
        number &= (1U << from->bits) - 1;
        if (number != last && !intake_look_up(in, last = number, &block))
            return false;
        cells[x] = block;
    }
    return true;
}

static karst_pos difference(const int64_t to[3], const int64_t from[3]) {
    return (karst_pos){(int32_t)(to[0] - from[0]), (int32_t)(to[1] - from[1]),
                       (int32_t)(to[2] - from[2])};
}

static bool read_region(intake *in, nbt region, const extent *whole, int64_t version) {
    if (!minecraft_define_list(in, nbt_get(region, "BlockStatePalette"), version))
        return false;
    extent own = extent_of(region);
    karst_pos size = difference(own.high, own.low);
    packed_cells cells = {.bits = 2, .width = size.x};
    while (in->meanings.count > 1U << cells.bits)
        cells.bits++;
    cells.words = nbt_array(nbt_get(region, "BlockStates"), NBT_LONGS,
                            (volume_of(size) * cells.bits + 63) / 64);
    if (!cells.words)
        return fail_damaged(in->error, "a region's block data does not match its size");
    in->result->omitted[KARST_OMITTED_ENTITIES] += nbt_length(nbt_get(region, "Entities"));
    minecraft_omit_block_entities(in, nbt_get(region, "TileEntities"));
    return intake_fill(in, difference(own.low, whole->low), size, read_row, &cells);
}

/* The metadata has a size too, but tools leave it stale. */
static bool measure(intake *in, nbt regions, extent *whole) {
    double listed = 0;
    size_t count = 0;
    for (nbt_cursor region = nbt_begin(regions); nbt_next(&region); count++) {
        extent own = extent_of(region.item);
        double volume = 1;
        for (int axis = 0; axis < 3; axis++) {
            volume *= (double)(own.high[axis] - own.low[axis]);
            if (count == 0 || own.low[axis] < whole->low[axis])
                whole->low[axis] = own.low[axis];
            if (count == 0 || own.high[axis] > whole->high[axis])
                whole->high[axis] = own.high[axis];
        }
        if (volume == 0)
            return fail_damaged(in->error, "a region has no size");
        if (count == REGION_LIMIT)
            return karst_fail(in->error, KARST_ERROR_INVALID, "it has more than %d regions",
                              REGION_LIMIT);
        listed += volume;
    }
    int64_t size[3];
    for (int axis = 0; axis < 3; axis++)
        size[axis] = whole->high[axis] - whole->low[axis];
    return intake_begin(in, size, listed < 0x1p64 ? (uint64_t)listed : UINT64_MAX);
}

bool read_litematic(intake *in, nbt root) {
    nbt regions = nbt_get(root, "Regions");
    int64_t version = nbt_integer(nbt_get(root, "MinecraftDataVersion"), MINECRAFT_1_13_2);
    extent whole = {0};
    if (!measure(in, regions, &whole))
        return false;
    for (nbt_cursor region = nbt_begin(regions); nbt_next(&region);)
        if (!read_region(in, region.item, &whole, version))
            return false;
    return true;
}
