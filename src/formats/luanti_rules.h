/* The tables behind luanti_translate(). Names in them lack their mod. */
#pragma once

/* What patterns can pick from, besides param2 in the lowest eight bits. */
enum {
    BITS_BACK_SHIFT = 8, /* two: north, east, south or west */
    BITS_UPSIDE_DOWN = 0x400,
    BITS_UPPER_HALF = 0x800,
};

typedef struct node_rule {
    const char *nodes;  /* any of these, where * is a material and # a number */
    const char *kinds;  /* the first that is defined, with that material for * */
    const char *states; /* a pattern for spell() */
} node_rule;

/* The first that fits wins. It ends with one that is all zero. */
extern const node_rule NODE_RULES[];
/* Words of the form luanti=ours, for materials and for whole nodes. */
extern const char *const NODE_WORDS[];
