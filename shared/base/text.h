// text.h: makes text from other people safe to show, log and store.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// Copies as many whole UTF-8 characters as fit. Returns false if it had to cut.
bool text_copy(char *out, size_t capacity, const char *text);

// The bytes before its NUL, or `limit` if there are more. Reads no further than that.
static inline size_t text_length(const char *text, size_t limit) {
    size_t length = 0;
    while (length < limit && text[length] != '\0') {
        length++;
    }
    return length;
}

// These three ignore the case of ASCII letters. The second compares at most `length` bytes.
bool text_matches(const char *a, const char *b);
bool text_starts_match(const char *a, const char *b, size_t length);
bool text_contains(const char *text, const char *part);

// Whether its first character is an accent or joiner, which counts as part of the one before.
bool text_starts_with_mark(const char *text);
// Merges accents into their letters (Unicode's NFC). Text that is not UTF-8, or that would outgrow
// `capacity`, stays as it is.
void text_compose(char *text, size_t capacity);

// Copies one line of valid UTF-8 of at most `max_characters`, without control characters, direction
// overrides, invisible characters, piles of accents or spare spaces. Text that would look blank
// becomes empty. `out` must not overlap `text`.
void text_clean(char *out, size_t capacity, const char *text, size_t max_characters);

// Overwrites control characters, direction overrides and invalid bytes with '?'.
void text_mask_controls(char *text);
