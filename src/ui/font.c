#include "ui/font.h"

#include <freetype/ftoutln.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "common/failure.h"
#include "ui/shaping.h"

/* A glyph is painted at each of a few places within a pixel, which keeps letters evenly spaced. */
enum { PHASES = 4, PHASE = SUBPIXELS / PHASES, SET_COUNT = 256, SET_SIZE = 4 };

struct font {
    canvas *flat;
    typefaces *family;
    shaped_line lines[SET_COUNT][SET_SIZE]; /* by hash, and then the last used first */
};

font *font_create(canvas *flat, karst_error *error) {
    font *letters = calloc(1, sizeof *letters);
    if (!letters) {
        fail_memory(error);
        return NULL;
    }
    letters->flat = flat;
    letters->family = typefaces_open(error);
    if (letters->family)
        return letters;
    free(letters);
    return NULL;
}

void font_destroy(font *letters) {
    if (!letters)
        return;
    for (int i = 0; i < SET_COUNT * SET_SIZE; i++)
        shaped_line_clear(&letters->lines[i / SET_SIZE][i % SET_SIZE]);
    typefaces_close(letters->family);
    free(letters);
}

static bool same_text(text a, text b) {
    return a.length == b.length && a.size == b.size && a.bold == b.bold &&
           memcmp(a.bytes, b.bytes, a.length) == 0;
}

/* Borrowed until the next call. */
static const shaped_line *shape(font *letters, text line) {
    static const shaped_line empty;
    if (!line.length)
        return &empty;
    uint32_t hash = (uint32_t)line.size;
    for (size_t i = 0; i < line.length; i++)
        hash = hash * 31 + (uint8_t)line.bytes[i];
    shaped_line *set = letters->lines[hash % SET_COUNT];
    size_t at = 0;
    while (at + 1 < SET_SIZE && !same_text(set[at].source, line))
        at++;
    shaped_line found = set[at];
    if (!same_text(found.source, line))
        shaped_line_set(&found, letters->family, line);
    memmove(set + 1, set, at * sizeof *set);
    set[0] = found;
    return set;
}

static int whole_pixels(int subpixels) {
    return (subpixels + SUBPIXELS / 2) / SUBPIXELS;
}

static void paint_glyph(const void *context, sprite_key key, sprite *made, canvas_color *pixels) {
    const shaped_glyph *glyph = context;
    FT_Face face = glyph->face;
    if (FT_Set_Pixel_Sizes(face, 0, (FT_UInt)key.size) != 0 ||
        FT_Load_Glyph(face, glyph->index, FT_LOAD_NO_BITMAP | FT_LOAD_TARGET_LIGHT) != 0)
        return;
    FT_Outline_Translate(&face->glyph->outline, key.id % PHASES * PHASE, 0);
    const FT_Bitmap *bitmap = &face->glyph->bitmap;
    if (FT_Render_Glyph(face->glyph, FT_RENDER_MODE_LIGHT) != 0 ||
        bitmap->width > SPRITE_SIZE_LIMIT || bitmap->rows > SPRITE_SIZE_LIMIT)
        return;
    made->box = (canvas_rect){face->glyph->bitmap_left, -face->glyph->bitmap_top,
                              (int)bitmap->width, (int)bitmap->rows};
    for (int y = 0; y < made->box.height; y++)
        for (int x = 0; x < made->box.width; x++) {
            /* Blending is not in linear light, which would leave pale letters thin. */
            int linear = bitmap->buffer[y * bitmap->pitch + x];
            uint8_t cover = (uint8_t)(linear + linear * (255 - linear) / 640);
            *pixels++ = (canvas_color){cover, cover, cover, cover};
        }
}

static sprite find_glyph(font *letters, const shaped_glyph *glyph, int size) {
    uint32_t id = glyph->index * TYPEFACE_LIMIT + typefaces_number(letters->family, glyph->face);
    sprite_key key = {SPRITE_GLYPH, id * PHASES + (uint32_t)glyph->x % SUBPIXELS / PHASE, size};
    return canvas_find_sprite(letters->flat, key, paint_glyph, glyph);
}

text text_of(const char *string, int size) {
    return (text){.bytes = string, .length = strlen(string), .size = size};
}

int font_width(font *letters, text line) {
    return whole_pixels(shape(letters, line)->width);
}

text font_cut(font *letters, text whole, int width) {
    const shaped_line *line = shape(letters, whole);
    int used = 0;
    for (size_t i = 0; i < line->character_count; i++) {
        shaped_character next = line->characters[i];
        used += next.width;
        if (whole_pixels(used) > width && i && next.width) {
            whole.length = next.offset;
            break;
        }
    }
    return whole;
}

text font_fit(font *letters, text whole, int width) {
    text line = font_cut(letters, whole, width);
    for (size_t end = line.length; line.length < whole.length && end > 0; end--)
        if (line.bytes[end - 1] == ' ' || line.bytes[end - 1] == '/')
            return (text){line.bytes, end, line.size, line.bold};
    return line;
}

void font_draw(font *letters, text line, int x, int y, canvas_color color) {
    if (!canvas_shows(letters->flat, (canvas_rect){x, y - line.size, INT_MAX / 2, 2 * line.size}))
        return;
    const shaped_line *capital = shape(letters, text_of("H", line.size));
    if (capital->glyph_count)
        y += find_glyph(letters, capital->glyphs, line.size).box.height / 2;
    const shaped_line *shaped = shape(letters, line);
    for (size_t i = 0; i < shaped->glyph_count; i++) {
        const shaped_glyph *glyph = &shaped->glyphs[i];
        int within_pixel = (int)((uint32_t)glyph->x % SUBPIXELS);
        canvas_sprite(letters->flat, find_glyph(letters, glyph, line.size),
                      x + (glyph->x - within_pixel) / SUBPIXELS, y - glyph->rise / SUBPIXELS,
                      color);
    }
}

/* Before that character, or after the last. */
static int cursor_before(const shaped_line *line, size_t index) {
    if (!line->character_count)
        return 0;
    bool after = index == line->character_count;
    shaped_character beside = line->characters[index - after];
    return whole_pixels(beside.left + (beside.leftward != after ? beside.width : 0));
}

int font_cursor_x(font *letters, text line, size_t offset) {
    const shaped_line *shaped = shape(letters, line);
    size_t index = 0;
    while (index < shaped->character_count && shaped->characters[index].offset < offset)
        index++;
    return cursor_before(shaped, index);
}

size_t font_cursor_at(font *letters, text line, int x) {
    const shaped_line *shaped = shape(letters, line);
    size_t offset = line.length;
    int nearest = abs(cursor_before(shaped, shaped->character_count) - x);
    for (size_t i = 0; i < shaped->character_count; i++) {
        int distance = abs(cursor_before(shaped, i) - x);
        if (distance < nearest && shaped->characters[i].width) {
            nearest = distance;
            offset = shaped->characters[i].offset;
        }
    }
    return offset;
}

void font_mark(font *letters, text line, size_t first, size_t end, canvas_rect band,
               canvas_color color) {
    const shaped_line *shaped = shape(letters, line);
    for (size_t i = 0; i < shaped->character_count; i++) {
        shaped_character marked = shaped->characters[i];
        int left = whole_pixels(marked.left), right = whole_pixels(marked.left + marked.width);
        if (marked.offset >= first && marked.offset < end)
            canvas_box(letters->flat,
                       (canvas_rect){band.x + left, band.y, right - left, band.height}, 0, 0,
                       color);
    }
}
