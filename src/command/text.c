#include "command/text.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

enum { SHORTEST_PART = 3 };

static size_t least(size_t a, size_t b) {
    return a < b ? a : b;
}

static bool is_letter(char typed, char letter) {
    return tolower((unsigned char)typed) == tolower((unsigned char)letter);
}

/* Letters to add, drop, change or swap with their neighbour. */
static size_t edits_between(const char *typed, size_t typed_length, const char *word,
                            size_t length) {
    uint8_t edits[LONGEST_COMPARED + 1][LONGEST_COMPARED + 1];
    for (size_t i = 0; i <= typed_length; i++) {
        for (size_t j = 0; j <= length; j++) {
            size_t fewest = i + j;
            if (i > 0 && j > 0)
                fewest = least(least(edits[i - 1][j], edits[i][j - 1]) + 1,
                               (size_t)edits[i - 1][j - 1] + !is_letter(typed[i - 1], word[j - 1]));
            if (i > 1 && j > 1 && is_letter(typed[i - 1], word[j - 2]) &&
                is_letter(typed[i - 2], word[j - 1]))
                fewest = least(fewest, edits[i - 2][j - 2] + 1U);
            edits[i][j] = (uint8_t)fewest;
        }
    }
    return edits[typed_length][length];
}

/* As "grass" is of "grass_block", and "planks" of "oak_planks". */
static bool is_start_or_end(const char *typed, size_t typed_length, const char *word,
                            size_t length) {
    return typed_length >= SHORTEST_PART && typed_length < length &&
           (strncasecmp(typed, word, typed_length) == 0 ||
            strncasecmp(typed, word + length - typed_length, typed_length) == 0);
}

void suggestion_weigh(suggestion *search, const char *typed, const char *candidate, size_t length) {
    size_t typed_length = strlen(typed);
    search->exact |= typed_length == length && strncasecmp(typed, candidate, length) == 0;
    if (typed_length > LONGEST_COMPARED || length > LONGEST_COMPARED)
        return;
    size_t distance = is_start_or_end(typed, typed_length, candidate, length)
                          ? 0
                          : edits_between(typed, typed_length, candidate, length);
    if (distance * 3 > typed_length + 1 || (*search->best && distance >= search->distance))
        return;
    memcpy(search->best, candidate, length);
    search->best[length] = '\0';
    search->distance = distance;
}

bool suggestion_add(const suggestion *search, karst_error *error) {
    if (*search->best)
        karst_fail(error, error->code, "%s; did you mean %s?", error->message, search->best);
    return *search->best;
}
