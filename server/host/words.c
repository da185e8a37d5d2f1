#include "server/host/words.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *skip_spaces(const char *text) {
    return text + strspn(text, " ");
}

bool words_ended(const char *cursor) {
    return *skip_spaces(cursor) == '\0';
}

// Returns what follows the closing quote, or NULL if `text` does not start with a quoted word.
static const char *take_quoted(const char *text, Word *word) {
    if (*text++ != '"') {
        return NULL;
    }
    size_t length = 0;
    for (; *text != '"' && *text != '\0' && length + 1 < sizeof word->text; text++) {
        text += text[0] == '\\' && (text[1] == '"' || text[1] == '\\');
        word->text[length++] = *text;
    }
    word->text[length] = '\0';
    return text[0] == '"' && (text[1] == ' ' || text[1] == '\0') ? text + 1 : NULL;
}

Word words_next(const char **cursor) {
    const char *start = skip_spaces(*cursor);
    Word word;
    *cursor = take_quoted(start, &word);
    if (*cursor == NULL) {
        *cursor = start + strcspn(start, " ");
        snprintf(word.text, sizeof word.text, "%.*s", (int)(*cursor - start), start);
    }
    return word;
}

Word words_rest(const char **cursor) {
    const char *start = skip_spaces(*cursor);
    size_t length = strlen(start);
    *cursor = start + length;
    Word word;
    const char *after = take_quoted(start, &word);
    if (after == NULL || !words_ended(after)) {
        while (length > 0 && start[length - 1] == ' ') {
            length--;
        }
        snprintf(word.text, sizeof word.text, "%.*s", (int)length, start);
    }
    return word;
}

bool words_choose(const char *text, const char *what, const char *const *choices, int32_t *index,
                  Error *error) {
    const OptionSpec spec = {what, OPTION_ENUM, .size = sizeof *index, .choices = choices};
    return option_parse(&spec, index, text, error);
}

bool words_number(const char *text, uint32_t max, uint32_t *number) {
    const size_t digits = strspn(text, "0123456789");
    const unsigned long long value = strtoull(text, NULL, 10);
    *number = (uint32_t)value;
    return digits > 0 && text[digits] == '\0' && value <= max;
}
