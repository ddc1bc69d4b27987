#include "ui/shaping.h"

#include <fribidi.h>
#include <raqm.h>
#include <stdlib.h>
#include <string.h>

#include "ui/utf8.h"

void shaped_line_clear(shaped_line *line) {
    free((char *)line->source.bytes);
    free(line->glyphs);
    free(line->characters);
    *line = (shaped_line){0};
}

static void decode(shaped_line *line, uint32_t *codes) {
    for (size_t at = 0; at < line->source.length; line->character_count++) {
        line->characters[line->character_count].offset = at;
        uint32_t code = utf8_next(line->source.bytes, line->source.length, &at);
        codes[line->character_count] = utf8_is_control(code) ? ' ' : code;
    }
}

static bool find_directions(shaped_line *line, const uint32_t *codes) {
    FriBidiStrIndex count = (FriBidiStrIndex)line->character_count;
    FriBidiLevel *levels = malloc(line->character_count * sizeof *levels);
    bool ok = levels && fribidi_log2vis(codes, count, &(FriBidiParType){FRIBIDI_PAR_ON}, NULL, NULL,
                                        NULL, levels);
    for (FriBidiStrIndex i = 0; ok && i < count; i++)
        line->characters[i].leftward = FRIBIDI_LEVEL_IS_RTL(levels[i]);
    free(levels);
    return ok;
}

/* An accent stays in its letter's font, which alone knows where to put it. */
static bool choose_faces(const shaped_line *line, typefaces *family, const uint32_t *codes,
                         raqm_t *shaper) {
    FT_Face face = NULL;
    for (size_t i = 0; i < line->character_count; i++) {
        FT_Face before = face;
        if (!face || !utf8_is_mark(codes[i]) || !FT_Get_Char_Index(face, codes[i]))
            face = typefaces_choose(family, codes[i], line->source.bold);
        if ((face != before && FT_Set_Pixel_Sizes(face, 0, (FT_UInt)line->source.size) != 0) ||
            !raqm_set_freetype_face_range(shaper, face, i, 1))
            return false;
    }
    return true;
}

static bool place_glyphs(shaped_line *line, raqm_t *shaper) {
    const raqm_glyph_t *glyphs = raqm_get_glyphs(shaper, &line->glyph_count);
    if (!glyphs || !(line->glyphs = calloc(line->glyph_count + 1, sizeof *line->glyphs)))
        return false;
    for (size_t i = 0; i < line->glyph_count; i++) {
        raqm_glyph_t glyph = glyphs[i];
        line->glyphs[i] =
            (shaped_glyph){glyph.ftface, glyph.index, line->width + glyph.x_offset, glyph.y_offset};
        shaped_character *owner = &line->characters[glyph.cluster];
        if (!owner->width)
            owner->left = line->width;
        owner->width += glyph.x_advance;
        line->width += glyph.x_advance;
    }
    return true;
}

/* The characters of a ligature share its width, so that a cursor can stand between them. */
static void share_widths(shaped_line *line, const uint32_t *codes) {
    for (size_t first = 0, end = 1; first < line->character_count; first = end++) {
        int letters = 1;
        for (; end < line->character_count && !line->characters[end].width; end++)
            letters += !utf8_is_mark(codes[end]);
        shaped_character whole = line->characters[first];
        int edge = whole.left + (whole.leftward ? whole.width : 0);
        for (size_t i = first; i < end; i++) {
            shaped_character *part = &line->characters[i];
            part->width = i == first || !utf8_is_mark(codes[i]) ? whole.width / letters : 0;
            part->left = whole.leftward ? edge - part->width : edge;
            edge += whole.leftward ? -part->width : part->width;
        }
    }
}

static bool shape(shaped_line *line, typefaces *family, uint32_t *codes) {
    decode(line, codes);
    raqm_t *shaper = raqm_create();
    bool ok = shaper && line->character_count && find_directions(line, codes) &&
              raqm_set_text(shaper, codes, line->character_count) &&
              choose_faces(line, family, codes, shaper) &&
              raqm_set_freetype_load_flags(shaper, FT_LOAD_NO_HINTING | FT_LOAD_NO_BITMAP) &&
              raqm_layout(shaper) && place_glyphs(line, shaper);
    raqm_destroy(shaper);
    if (ok)
        share_widths(line, codes);
    return ok;
}

void shaped_line_set(shaped_line *line, typefaces *family, text source) {
    shaped_line_clear(line);
    if (!source.length)
        return;
    char *copy = malloc(source.length);
    uint32_t *codes = calloc(source.length, sizeof *codes);
    shaped_line made = {.source = source,
                        .characters = calloc(source.length, sizeof *made.characters)};
    made.source.bytes = copy ? memcpy(copy, source.bytes, source.length) : NULL;
    if (copy && codes && made.characters && shape(&made, family, codes))
        *line = made;
    else
        shaped_line_clear(&made);
    free(codes);
}
