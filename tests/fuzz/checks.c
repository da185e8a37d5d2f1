#include "tests/fuzz/checks.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <utf8proc.h>

void check_failed(const char *condition, const char *file, int line) {
    fprintf(stderr, "%s:%d: this does not hold: %s\n", file, line, condition);
    abort();
}

static bool is_control(int32_t character) {
    return character < ' ' || (character >= 0x7F && character <= 0x9F) ||
           (character >= 0x2028 && character <= 0x202E) ||
           (character >= 0x2066 && character <= 0x2069);
}

bool is_plain_lines(const char *text) {
    while (*text != '\0') {
        int32_t character = 0;
        const utf8proc_ssize_t size =
            utf8proc_iterate((const uint8_t *)text, (utf8proc_ssize_t)strnlen(text, 4), &character);
        if (size <= 0 || (is_control(character) && character != '\n')) {
            return false;
        }
        text += size;
    }
    return true;
}

bool is_plain_line(const char *text) {
    return is_plain_lines(text) && strchr(text, '\n') == NULL;
}

static void check_entry(void *context, const char *line) {
    (void)context;
    check(is_plain_lines(line) && strcspn(line, "\n") + 1 == strlen(line));
}

Logger checking_logger(void) {
    return (Logger){.write = check_entry, .threshold = LOG_DEBUG};
}
