#include "ui/font.h"

#include <fontconfig/fontconfig.h>
#include <freetype/freetype.h>
#include <stdlib.h>
#include <string.h>

enum { REPLACEMENT_CHARACTER = 0xfffd, FREETYPE_PIXEL = 64 };

struct font {
    canvas *flat;
    FT_Library library;
    FT_Face face;
};

static bool open_face(font *letters) {
    FcConfig *config = FcInitLoadConfigAndFonts();
    FcPattern *wanted = FcNameParse((const FcChar8 *)"sans-serif:scalable=true:lang=en");
    FcPattern *match = NULL;
    if (config && wanted && FcConfigSubstitute(config, wanted, FcMatchPattern)) {
        FcDefaultSubstitute(wanted);
        match = FcFontMatch(config, wanted, &(FcResult){FcResultMatch});
    }
    FcChar8 *file;
    int index;
    bool opened = match && FcPatternGetString(match, FC_FILE, 0, &file) == FcResultMatch &&
                  FcPatternGetInteger(match, FC_INDEX, 0, &index) == FcResultMatch &&
                  FT_Init_FreeType(&letters->library) == 0 &&
                  FT_New_Face(letters->library, (const char *)file, index, &letters->face) == 0;
    if (match)
        FcPatternDestroy(match);
    if (wanted)
        FcPatternDestroy(wanted);
    if (config)
        FcConfigDestroy(config);
    return opened;
}

font *font_create(canvas *flat, karst_error *error) {
    font *letters = calloc(1, sizeof *letters);
    if (!letters) {
        karst_fail(error, KARST_ERROR_MEMORY, "out of memory");
        return NULL;
    }
    letters->flat = flat;
    if (open_face(letters))
        return letters;
    font_destroy(letters);
    karst_fail(error, KARST_ERROR_NOT_FOUND,
               "there is no usable font; install one, such as DejaVu");
    return NULL;
}

void font_destroy(font *letters) {
    if (!letters)
        return;
    FT_Done_FreeType(letters->library);
    free(letters);
}

static void paint_glyph(const void *context, sprite_key key, sprite *made, canvas_color *pixels) {
    FT_Face face = ((const font *)context)->face;
    if (FT_Set_Pixel_Sizes(face, 0, (FT_UInt)key.size) != 0 ||
        FT_Load_Char(face, key.id, FT_LOAD_RENDER | FT_LOAD_NO_BITMAP | FT_LOAD_TARGET_LIGHT) != 0)
        return;
    const FT_Bitmap *bitmap = &face->glyph->bitmap;
    if (bitmap->width > SPRITE_SIZE_LIMIT || bitmap->rows > SPRITE_SIZE_LIMIT)
        return;
    made->box = (canvas_rect){face->glyph->bitmap_left, -face->glyph->bitmap_top,
                              (int)bitmap->width, (int)bitmap->rows};
    made->advance = (int)((face->glyph->advance.x + FREETYPE_PIXEL / 2) / FREETYPE_PIXEL);
    for (int y = 0; y < made->box.height; y++)
        for (int x = 0; x < made->box.width; x++) {
            uint8_t cover = bitmap->buffer[y * bitmap->pitch + x];
            *pixels++ = (canvas_color){cover, cover, cover, cover};
        }
}

/* Takes the first character off the text. */
static sprite take_glyph(font *letters, text *rest) {
    FcChar32 character;
    int length = FcUtf8ToUcs4((const FcChar8 *)rest->bytes, &character, (int)rest->length);
    if (length <= 0) {
        character = REPLACEMENT_CHARACTER;
        length = 1;
    }
    rest->bytes += length;
    rest->length -= (size_t)length;
    return canvas_find_sprite(letters->flat, (sprite_key){SPRITE_GLYPH, character, rest->size},
                              paint_glyph, letters);
}

text text_of(const char *string, int size) {
    return (text){string, strlen(string), size};
}

int font_width(font *letters, text line) {
    int width = 0;
    while (line.length)
        width += take_glyph(letters, &line).advance;
    return width;
}

text font_fit(font *letters, text whole, int width) {
    size_t fitting = 0, to_break = 0;
    for (text rest = whole; rest.length;) {
        width -= take_glyph(letters, &rest).advance;
        if (width < 0 && fitting)
            return (text){whole.bytes, to_break ? to_break : fitting, whole.size};
        fitting = whole.length - rest.length;
        if (rest.bytes[-1] == ' ' || rest.bytes[-1] == '/')
            to_break = fitting;
    }
    return whole;
}

void font_draw(font *letters, text line, int x, int y, canvas_color color) {
    int baseline = y + take_glyph(letters, &(text){"H", 1, line.size}).box.height / 2;
    while (line.length) {
        sprite glyph = take_glyph(letters, &line);
        canvas_sprite(letters->flat, glyph, x, baseline, color);
        x += glyph.advance;
    }
}
