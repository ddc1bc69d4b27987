/* An endless world of blocks, and the file that keeps it. Edits go through a karst_sim.
 *
 * Call these from one thread at a time, "the world's thread", except where a function says
 * otherwise. */
#ifndef KARST_WORLD_H
#define KARST_WORLD_H

#include "karst/blocks.h"
#include "karst/light.h"
#include "karst/store.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct karst_recipe karst_recipe;
typedef struct karst_world karst_world;

enum {
    KARST_THREADS_NONE = -1, /* the host runs background work, with karst_world_work() */
    KARST_THREAD_LIMIT = 256,
    /* The most that one box may touch: chunks, and columns of chunks. */
    KARST_BOX_CHUNK_LIMIT = 262144,
    KARST_BOX_COLUMN_LIMIT = 16384,
    KARST_IDLE_COLUMNS = 128,
    KARST_LOCATE_RANGE = 32768, /* blocks */
};

/* The recipe is borrowed until the next call. NULL, with the error filled in, if there is none. */
typedef const karst_recipe *karst_terrain_finder(void *context, const char *name,
                                                 karst_error *error);

typedef struct karst_world_def {
    const char *path;              /* NULL keeps a new world in memory */
    const karst_block_def *blocks; /* copied */
    size_t block_count;
    int threads; /* workers; 0 suits the machine */
    /* The most memory for one edit: the columns that it changes, as they were, and its new chunks.
     * A copy may keep half as much. 0 is a third of the machine's memory, up to 2,048. */
    uint32_t edit_megabytes;
    karst_simd simd;
    bool read_only; /* for opening: takes no lock, and refuses edits */
    /* For creating: both are stored in the world. */
    const karst_recipe *recipe;
    uint64_t seed;
    const karst_pack_list *packs; /* added to the world's list, unless read-only; may be NULL */
    /* Asked for the terrain of a dimension that does not exist yet; may be NULL. */
    karst_terrain_finder *find_terrain;
    /* For a host with threads of its own; may be NULL. It is called from any thread when a job
     * begins to wait, to rouse one that will call karst_world_work(). It must not call the library
     * itself. A failed save is tried again with no such call, so also work every second or so. */
    void (*wake)(void *context);
    void *context; /* for those two */
    karst_log log;
    const karst_allocator *allocator; /* may be NULL */
} karst_world_def;

/* Refuses to overwrite a file. */
karst_world *karst_world_create(const karst_world_def *def, karst_error *error);
karst_world *karst_world_open(const karst_world_def *def, karst_error *error);
/* Saves and frees the world; its views, charts, clips and sim must go first. Takes NULL too.
 * It is gone even if saving fails, which returns false. To be able to try again after a failure,
 * call karst_world_save() beforehand. */
bool karst_world_close(karst_world *world, karst_error *error);

/* A whole number is its own seed, and other text is hashed. Any thread may call this. */
uint64_t karst_seed_from_text(const char *text);

/* A world is in one of its dimensions at a time, and all else here is about that one. It opens in
 * the one that was saved last, and karst_sim_travel() moves it. Names are borrowed for the life of
 * the world. */
const char *karst_world_dimension(const karst_world *world);
/* In order of creation, from "overworld". NULL past the last. */
const char *karst_world_dimension_at(const karst_world *world, size_t index);
karst_air karst_world_air(const karst_world *world);

typedef struct karst_world_info {
    uint64_t seed;
    const char *terrain; /* the recipe's name; borrowed for the life of the world */
    int format;          /* the version of the file's layout */
    uint64_t edited_chunks;
} karst_world_info;

bool karst_world_describe(karst_world *world, karst_world_info *info, karst_error *error);
/* Borrowed for the life of the world. */
const karst_blocks *karst_world_blocks(const karst_world *world);
/* As in karst_world_def, but never 0. */
uint32_t karst_world_edit_megabytes(const karst_world *world);
/* How many columns of chunks are in memory. */
size_t karst_world_loaded_columns(const karst_world *world);
/* Sets how many of them stay when nothing uses them, at about 100 KB each; it starts at
 * KARST_IDLE_COLUMNS. Up to eight times as many more stay if single cells were set in them. */
void karst_world_keep_columns(karst_world *world, uint16_t count);

/* Edits are saved in the background as they are made. This returns once all are on disk. */
bool karst_world_save(karst_world *world, karst_error *error);

typedef struct karst_backlog {
    /* `made` rises with each edit. Once `saved` has reached that number, the edit is on disk. */
    uint64_t made, saved;
    bool behind; /* more is unsaved than can be written in a moment; never while saving fails */
} karst_backlog;

/* Never waits. */
karst_backlog karst_world_backlog(karst_world *world);
/* A world starts paced: an edit returns only when it is not behind, so a crash loses little.
 * Unpaced, many scattered edits are far quicker, and it is for the host to wait. */
void karst_world_set_paced(karst_world *world, bool paced);
/* False, with the cause, for as long as saving fails. It never waits. */
bool karst_world_check_saving(karst_world *world, karst_error *error);
/* For when the file is damaged or its disk is full: makes a new world as karst_save_repair() does,
 * with the unsaved edits in it too. This one stays open and as it is. */
bool karst_world_rescue(karst_world *world, const char *path, karst_audit *audit,
                        karst_error *error);
/* For a world that a repair or a rescue has just made, before it has a sim: works out how its edits
 * look from afar, in every dimension. */
bool karst_world_mend_far_view(karst_world *world, karst_error *error);
/* Call once a frame; it never waits. It takes in finished work and frees what nobody uses. False
 * brings news, and the world stays usable:
 * - Saving fails. What is unsaved is kept and tried again, and this reminds every 20 seconds.
 * - KARST_ERROR_CORRUPT: damage was met. A damaged chunk is shown as solid, and calls that would
 *   read or change its blocks fail.
 * - KARST_ERROR_FAR_VIEW: a view or a chart has had to leave edits out. */
bool karst_world_update(karst_world *world, karst_error *error);
/* Runs one waiting background job, or returns false. Any thread may call it until closing. */
bool karst_world_work(karst_world *world);

/* All that follow read a cell of smooth ground as its material. */

/* Never waits: false if that place is not loaded. Above and below the world is air. */
bool karst_world_peek(const karst_world *world, karst_pos pos, karst_block *block);

/* The names of the biomes, and then of the structures, borrowed for the life of the world. NULL
 * past the last. */
const char *karst_world_place_at(const karst_world *world, size_t index);
/* Finds the nearest of that name, in any letter case, as the recipe makes it: edits do not count.
 * KARST_ERROR_NOT_FOUND means that none is within KARST_LOCATE_RANGE along x and z. The world's
 * watcher follows the search. */
bool karst_world_locate(karst_world *world, const char *name, karst_pos from, karst_pos *found,
                        karst_error *error);

/* These work on any place, and wait for it to load. */

bool karst_world_get_block(karst_world *world, karst_pos pos, karst_block *block,
                           karst_error *error);
bool karst_world_get_light(karst_world *world, karst_pos pos, karst_light *light,
                           karst_error *error);
bool karst_world_light_chunk(karst_world *world, karst_chunk_pos pos, karst_light_field *field,
                             karst_error *error);
/* The y of the highest cell that is not air, or -1. */
bool karst_world_height(karst_world *world, int32_t x, int32_t z, int32_t *y, karst_error *error);
/* Fills `cells` in (y, z, x) order. */
bool karst_world_read(karst_world *world, karst_box box, karst_block *cells, karst_error *error);
/* Adds the number of cells of each block to counts[block]; there must be KARST_BLOCK_LIMIT. */
bool karst_world_count(karst_world *world, karst_box box, uint64_t *counts, karst_error *error);
/* Depends only on the box's size and the names of its blocks, less any states that are false, and
 * the shape of its smooth ground: not on where it is. */
bool karst_world_hash(karst_world *world, karst_box box, uint64_t *hash, karst_error *error);

#ifdef __cplusplus
}
#endif
#endif
