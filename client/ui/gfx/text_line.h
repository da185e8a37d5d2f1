// text_line.h: a line of UTF-8, with the paragraph around it, which decides the order of its words.
#pragma once

#include <stddef.h>
#include <stdint.h>

#include <utf8proc.h>

typedef struct {
    const char *paragraph;
    size_t length;
    size_t from, to; // the line's bytes
} TextLine;

static inline TextLine text_line_whole(const char *text, size_t length) {
    return (TextLine){text, length, 0, length};
}

// Reads the paragraph's character at `offset`, and returns its size. A byte that is not UTF-8 is a
// replacement character, and a control character is a space.
static inline size_t text_line_decode(TextLine line, size_t offset, int32_t *character) {
    const utf8proc_ssize_t size =
        utf8proc_iterate((const uint8_t *)line.paragraph + offset,
                         (utf8proc_ssize_t)(line.length - offset), character);
    if (size < 1) {
        *character = 0xFFFD;
        return 1;
    }
    *character = *character < ' ' ? ' ' : *character;
    return (size_t)size;
}
