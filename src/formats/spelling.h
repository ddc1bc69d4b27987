/* Names of blocks from the bits that older formats keep in place of states. */
#pragma once

#include "karst/blocks.h"

typedef struct spelled {
    char text[2 * (KARST_BLOCK_NAME_LIMIT + 1)]; /* so that one which is too long stays so */
} spelled;

/* In a pattern, {MASK} is the number in those bits, and {MASK:a b c} the word that the number picks
 * or else the first. */
spelled spell(const char *pattern, unsigned bits);

/* States that both the tables of old names use. */
#define DRY "waterlogged=false"
#define UNJOINED "[east=false,north=false,south=false,west=false," DRY "]"
#define LONE_WALL "[east=none,north=none,south=none,up=true,west=none," DRY "]"
