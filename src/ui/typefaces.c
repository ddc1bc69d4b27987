#include "ui/typefaces.h"

#include "common/failure.h"

#include <fontconfig/fontconfig.h>
#include <stdlib.h>

struct typefaces {
    FcConfig *config;
    FT_Library library;
    FcFontSet *ranked[2]; /* regular and bold, best first */
    uint32_t count;
    FT_Face faces[TYPEFACE_LIMIT];
    const FcPattern *sources[TYPEFACE_LIMIT];
};

static FcFontSet *rank_fonts(FcConfig *config, const char *name) {
    FcPattern *wanted = FcNameParse((const FcChar8 *)name);
    if (!wanted)
        return NULL;
    FcConfigSubstitute(config, wanted, FcMatchPattern);
    FcDefaultSubstitute(wanted);
    FcFontSet *ranked = FcFontSort(config, wanted, FcTrue, NULL, &(FcResult){FcResultMatch});
    FcPatternDestroy(wanted);
    return ranked;
}

static FT_Face open_face(typefaces *family, const FcPattern *source) {
    for (uint32_t i = 0; i < family->count; i++)
        if (family->sources[i] == source)
            return family->faces[i];
    FcChar8 *file;
    int index;
    FT_Face face;
    if (family->count == TYPEFACE_LIMIT ||
        FcPatternGetString(source, FC_FILE, 0, &file) != FcResultMatch ||
        FcPatternGetInteger(source, FC_INDEX, 0, &index) != FcResultMatch ||
        FT_New_Face(family->library, (const char *)file, index, &face) != 0)
        return NULL;
    family->sources[family->count] = source;
    return family->faces[family->count++] = face;
}

static bool can_draw(const FcPattern *source, uint32_t character) {
    FcCharSet *characters;
    FcBool outline;
    return FcPatternGetCharSet(source, FC_CHARSET, 0, &characters) == FcResultMatch &&
           FcCharSetHasChar(characters, character) &&
           FcPatternGetBool(source, FC_OUTLINE, 0, &outline) == FcResultMatch && outline;
}

FT_Face typefaces_choose(typefaces *family, uint32_t character, bool bold) {
    const FcFontSet *ranked = family->ranked[bold];
    for (int i = 0; ranked && i < ranked->nfont; i++) {
        FT_Face face =
            can_draw(ranked->fonts[i], character) ? open_face(family, ranked->fonts[i]) : NULL;
        if (face)
            return face;
    }
    return family->faces[0];
}

uint32_t typefaces_number(const typefaces *family, FT_Face face) {
    uint32_t number = 0;
    while (number + 1 < family->count && family->faces[number] != face)
        number++;
    return number;
}

typefaces *typefaces_open(karst_error *error) {
    typefaces *family = calloc(1, sizeof *family);
    if (!family) {
        fail_memory(error);
        return NULL;
    }
    family->config = FcInitLoadConfigAndFonts();
    if (family->config && FT_Init_FreeType(&family->library) == 0) {
        family->ranked[0] = rank_fonts(family->config, "sans-serif:scalable=true:lang=en");
        family->ranked[1] = rank_fonts(family->config, "sans-serif:bold:scalable=true:lang=en");
        if (typefaces_choose(family, 'H', false))
            return family;
    }
    typefaces_close(family);
    karst_fail(error, KARST_ERROR_NOT_FOUND,
               "there is no usable font; install one, such as DejaVu");
    return NULL;
}

void typefaces_close(typefaces *family) {
    if (!family)
        return;
    FT_Done_FreeType(family->library);
    for (int bold = 0; bold < 2; bold++)
        if (family->ranked[bold])
            FcFontSetDestroy(family->ranked[bold]);
    if (family->config)
        FcConfigDestroy(family->config);
    free(family);
}
