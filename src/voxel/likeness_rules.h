/* What the words in the names of blocks say about their shape and their material. Lists are
 * separated by spaces. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct shape_rule {
    const char *words; /* any of these; one that starts with = must be the whole name */
    /* Blocks to try in turn, where * is a material. NULL stands for the plain cubes. */
    const char *blocks;
    const char *state; /* a name that holds this text has the shape too; may be NULL */
    bool passable, wet, unseen;
} shape_rule;

typedef struct material_rule {
    const char *parts;     /* any of these, anywhere in the name */
    const char *materials; /* to try in turn */
} material_rule;

/* In both lists the first that fits wins, and the last entry is all zero. */
extern const shape_rule SHAPE_RULES[];
extern const material_rule MATERIAL_RULES[];
