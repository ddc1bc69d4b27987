/* The system's sans-serif font, and the fonts that stand in for the characters that it lacks. */
#pragma once

#include <freetype/freetype.h>

#include "karst/base.h"

enum { TYPEFACE_LIMIT = 64 };

typedef struct typefaces typefaces;

typefaces *typefaces_open(karst_error *error);
/* Takes NULL too. */
void typefaces_close(typefaces *family);

/* The best face that has the character, or else the main one. Borrowed until closing. */
FT_Face typefaces_choose(typefaces *family, uint32_t character, bool bold);
/* Tells faces apart: it is less than TYPEFACE_LIMIT. */
uint32_t typefaces_number(const typefaces *family, FT_Face face);
