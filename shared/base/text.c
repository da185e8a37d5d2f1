#include "base/text.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <utf8proc.h>

enum { MAX_MARKS_IN_A_ROW = 3, INVALID_CHARACTER = -1 };
enum { ZERO_WIDTH_NON_JOINER = 0x200C, ZERO_WIDTH_JOINER = 0x200D };

typedef enum { GLYPH_VISIBLE, GLYPH_MARK, GLYPH_SPACE, GLYPH_UNWANTED } GlyphClass;

// Returns the bytes used; an invalid sequence uses one.
static size_t decode(const char *text, int32_t *character) {
    const utf8proc_ssize_t size = utf8proc_iterate(
        (const utf8proc_uint8_t *)text, (utf8proc_ssize_t)text_length(text, 4), character);
    *character = size > 0 ? *character : INVALID_CHARACTER;
    return size > 0 ? (size_t)size : 1;
}

// Unicode counts these as symbols or letters, but fonts draw nothing for them.
static bool is_drawn_blank(int32_t character) {
    switch (character) {
    case 0x2800:  // braille pattern blank
    case 0x303F:  // ideographic half fill space
    case 0xFFFC:  // object replacement character
    case 0x13441: // Egyptian hieroglyph full blank
    case 0x13442: // and half blank
    case 0x1D159: // musical null notehead
        return true;
    default:
        return false;
    }
}

static GlyphClass classify(int32_t character) {
    if (character == INVALID_CHARACTER) {
        return GLYPH_UNWANTED;
    }
    if (character == '\t' || character == '\n' || is_drawn_blank(character)) {
        return GLYPH_SPACE;
    }
    // Persian spelling and emoji need the joiners, which are harmless after a visible character.
    if (character == ZERO_WIDTH_NON_JOINER || character == ZERO_WIDTH_JOINER) {
        return GLYPH_MARK;
    }
    switch (utf8proc_category(character)) {
    case UTF8PROC_CATEGORY_ZS:
    case UTF8PROC_CATEGORY_ZL:
    case UTF8PROC_CATEGORY_ZP:
        return GLYPH_SPACE;
    case UTF8PROC_CATEGORY_MN:
    case UTF8PROC_CATEGORY_MC:
    case UTF8PROC_CATEGORY_ME:
        return GLYPH_MARK;
    case UTF8PROC_CATEGORY_CC:
    case UTF8PROC_CATEGORY_CF:
    case UTF8PROC_CATEGORY_CN:
    case UTF8PROC_CATEGORY_CO:
    case UTF8PROC_CATEGORY_CS:
        return GLYPH_UNWANTED;
    default:
        return utf8proc_get_property(character)->ignorable ? GLYPH_UNWANTED : GLYPH_VISIBLE;
    }
}

bool text_copy(char *out, size_t capacity, const char *text) {
    size_t length = text_length(text, capacity);
    const bool fits = length < capacity;
    if (!fits) {
        length = capacity - 1;
        while (length > 0 && ((uint8_t)text[length] & 0xC0U) == 0x80U) {
            length--;
        }
    }
    memmove(out, text, length);
    out[length] = '\0';
    return fits;
}

bool text_starts_with_mark(const char *text) {
    int32_t character = 0;
    decode(text, &character);
    return classify(character) == GLYPH_MARK;
}

void text_compose(char *text, size_t capacity) {
    char *composed = (char *)utf8proc_NFC((const utf8proc_uint8_t *)text);
    if (composed != NULL && strlen(composed) < capacity) {
        memcpy(text, composed, strlen(composed) + 1);
    }
    free(composed);
}

void text_clean(char *out, size_t capacity, const char *text, size_t max_characters) {
    size_t length = 0;
    size_t characters = 0;
    size_t marks = 0;
    size_t spaces_owed = 0;
    for (size_t size = 0; *text != '\0'; text += size) {
        int32_t character = 0;
        size = decode(text, &character);
        const GlyphClass glyph = classify(character);
        if (glyph == GLYPH_SPACE) {
            spaces_owed = length > 0;
            continue;
        }
        const bool mark_fits = length > 0 && spaces_owed == 0 && marks < MAX_MARKS_IN_A_ROW;
        if (glyph == GLYPH_UNWANTED || (glyph == GLYPH_MARK && !mark_fits)) {
            continue;
        }
        characters += spaces_owed + (glyph != GLYPH_MARK);
        if (characters > max_characters || length + spaces_owed + size >= capacity) {
            break;
        }
        memset(out + length, ' ', spaces_owed);
        memcpy(out + length + spaces_owed, text, size);
        length += spaces_owed + size;
        spaces_owed = 0;
        marks = glyph == GLYPH_MARK ? marks + 1 : 0;
    }
    out[length] = '\0';
}

void text_mask_controls(char *text) {
    for (size_t size = 0; *text != '\0'; text += size) {
        int32_t character = 0;
        size = decode(text, &character);
        const GlyphClass glyph = classify(character);
        if (glyph == GLYPH_UNWANTED ||
            (glyph == GLYPH_SPACE && utf8proc_category(character) != UTF8PROC_CATEGORY_ZS)) {
            memset(text, '?', size);
        }
    }
}

static int lower_case(char byte) {
    return byte >= 'A' && byte <= 'Z' ? byte - 'A' + 'a' : byte;
}

bool text_starts_match(const char *a, const char *b, size_t length) {
    for (size_t i = 0; i < length && (a[i] != '\0' || b[i] != '\0'); i++) {
        if (lower_case(a[i]) != lower_case(b[i])) {
            return false;
        }
    }
    return true;
}

bool text_matches(const char *a, const char *b) {
    return text_starts_match(a, b, SIZE_MAX);
}

bool text_contains(const char *text, const char *part) {
    const size_t length = strlen(part);
    for (; !text_starts_match(text, part, length); text++) {
        if (*text == '\0') {
            return false;
        }
    }
    return true;
}
