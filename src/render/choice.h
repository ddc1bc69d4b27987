/* Chooses the chunks and the parts of far tiles that may show in a picture. */
#pragma once

#include "render/far_shelf.h"
#include "render/sight.h"
#include "render/skyline.h"

typedef struct piece {
    const karst_tile *listed;
    shelf_chunk *chunk; /* or else a part of a far tile */
    const far_tile *tile;
    int part;
    const karst_ground_patch *patch; /* of the chunk, if it is that and not its blocks */
    unsigned facings;                /* a bit for each way that a face could look and be seen */
    float distance;                  /* to its nearest point */
    interval depths;                 /* along the line of sight */
} piece;

/* Starts from all zero. */
typedef struct choice {
    sight walk;
    skyline hidden;
    scratch pieces; /* each before all that it can hide, and a tile's all together */
    size_t count;
} choice;

void choice_free(choice *chosen);
bool choice_make(choice *chosen, const shelf *chunks, const far_shelf *tiles,
                 const render_frame *frame, const lens *view, karst_error *error);
/* For all the pieces of one more tile. */
bool choice_make_room(choice *chosen, const shelf *chunks, karst_error *error);
