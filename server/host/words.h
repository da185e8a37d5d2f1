// words.h: takes a command apart. Each function moves `*cursor` past what it took.
//
// A word in double quotes may hold spaces, and there a backslash keeps a quote or a backslash.
#pragma once

#include "base/options.h"
#include "platform/control.h"

typedef struct {
    char text[COMMAND_BYTES];
} Word;

// Empty at the end of the line.
Word words_next(const char **cursor);
// All that is left; without its quotes if it is one quoted word.
Word words_rest(const char **cursor);
bool words_ended(const char *cursor);

// The place of `text` among `choices`, which end with NULL. The error lists them, as `what` allows.
bool words_choose(const char *text, const char *what, const char *const *choices, int32_t *index,
                  Error *error);
// Of digits only, and at most `max`.
bool words_number(const char *text, uint32_t max, uint32_t *number);
