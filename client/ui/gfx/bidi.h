// bidi.h: puts text that mixes directions in the order in which it is seen, with FriBidi.
#pragma once

#include <stdbool.h>

#include "client/ui/gfx/text_line.h"

// Goes round a name inside a sentence, so that neither changes the other's order.
#define BIDI_ISOLATED(text) "\xE2\x81\xA8" text "\xE2\x81\xA9"
enum { BIDI_ISOLATION_BYTES = sizeof BIDI_ISOLATED("") - 1 };

typedef struct {
    size_t from, to; // bytes of the paragraph
    bool right_to_left;
} BidiRun;

// The line's runs of one direction, from left to right. The caller frees them.
BidiRun *bidi_runs(TextLine line, size_t *count);
// A paragraph takes the direction of its first letter that is not isolated.
bool bidi_is_right_to_left(const char *paragraph, size_t length);
bool bidi_has_right_to_left(const char *text);
// Such a character steers the order, and is not drawn.
bool bidi_is_control(int32_t character);
// Whether it joins on to the letter before it, as most do in Arabic.
bool bidi_joins_previous(int32_t character);

// Copies the text with each of the names isolated wherever it stands as whole words. False if that
// does not fit.
bool bidi_isolate_names(char *out, size_t capacity, const char *text, const char *const *names,
                        size_t name_count);
