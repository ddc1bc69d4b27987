/* The blocks of Minecraft 1.12, by their numeric ids. */
#pragma once

enum { ID_COUNT = 256 };

/* Patterns for spell(), which take what mcedit_bits() gives. An id that was never used has NULL. */
extern const char *const MCEDIT_BLOCKS[ID_COUNT];
