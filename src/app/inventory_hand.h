/* The part of the inventory that moves blocks to, from and along the hotbar. */
#pragma once

#include "app/menu.h"
#include "ui/catalogue.h"

enum { NO_SLOT = -1 };

/* Start it with the first three, which it borrows, and zeroes. */
typedef struct inventory_hand {
    shell *app;
    ui *page;
    const catalogue *stock;
    karst_block grabbed;
    int grabbed_from; /* a slot, or NO_SLOT */
    input_point grabbed_at;
    bool dragging;
    bool key_used; /* the last key named a slot, so what it types is to be dropped */
} inventory_hand;

/* In each pass, the first comes before all cells, and the last after them. */
void inventory_hand_begin(inventory_hand *hand);
void inventory_hand_cell(inventory_hand *hand, canvas_rect place, karst_block block);
void inventory_hand_end(inventory_hand *hand);

/* Puts it in the selected slot. */
void inventory_hand_take(const inventory_hand *hand, karst_block block);
