#include "settings/settings_text.h"

#include <stdlib.h>
#include <string.h>

#include <utf8proc.h>

#include "base/memory.h"
#include "platform/transcode.h"

#define EIGHT_BIT_ENCODING "WINDOWS-1252"
#define BYTE_ORDER_MARK "\xEF\xBB\xBF"
#define NO_BREAK_SPACE "\xC2\xA0"
#define DOS_END_OF_FILE '\x1A'

// The length of the longest start that is valid UTF-8.
static size_t utf8_length(const uint8_t *bytes, size_t size) {
    size_t length = 0;
    for (utf8proc_ssize_t used = 0; length < size; length += (size_t)used) {
        int32_t character = 0;
        used = utf8proc_iterate(bytes + length, (utf8proc_ssize_t)(size - length), &character);
        if (used <= 0) {
            break;
        }
    }
    return length;
}

// The first release chose among these, so the files that it opened depend on it. Without a byte
// order mark, UTF-16 shows by the zero half of its first character. NULL is UTF-8.
static const char *legacy_encoding(const uint8_t *bytes, size_t size) {
    if (size >= 2 && ((bytes[0] == 0xFF && bytes[1] == 0xFE) || bytes[1] == 0)) {
        return "UTF-16LE";
    }
    if (size >= 2 && ((bytes[0] == 0xFE && bytes[1] == 0xFF) || bytes[0] == 0)) {
        return "UTF-16BE";
    }
    const bool has_mark = size >= 3 && memcmp(bytes, BYTE_ORDER_MARK, 3) == 0;
    return has_mark || utf8_length(bytes, size) == size ? NULL : EIGHT_BIT_ENCODING;
}

// The number of the line that holds the byte at `offset`.
static uint32_t line_at(const char *text, size_t offset) {
    uint32_t line = 1;
    for (size_t i = 0; i < offset; i++) {
        line += text[i] == '\r' || (text[i] == '\n' && (i == 0 || text[i - 1] != '\r'));
    }
    return line;
}

// Writes UTF-8 to the zeroed `out`. On failure, `*line` is where the text broke off.
static bool decode(const char *encoding, const void *bytes, size_t size, char *out, uint32_t *line,
                   Error *error) {
    size_t length = 0;
    Transcoding result = TRANSCODED;
    if (encoding != NULL) {
        result = transcode_to_utf8(encoding, bytes, size, out, size * MOST_UTF8_PER_BYTE, &length);
    } else if (size > 0) {
        length = utf8_length(bytes, size);
        memcpy(out, bytes, length);
        result = length == size ? TRANSCODED : TRANSCODE_BAD_TEXT;
    }
    if (result == TRANSCODE_UNAVAILABLE) {
        return error_set(error, "this system cannot read %s; save the file as UTF-8", encoding);
    }
    *line = line_at(out, strlen(out));
    return (result == TRANSCODED && strlen(out) == length) ||
           error_set(error, "this is not text; save the file as UTF-8");
}

static void warn_of_encoding(const char *name, const char *encoding, const void *bytes, size_t size,
                             SettingsWarnings *warnings) {
    const bool is_wide = strcmp(encoding, EIGHT_BIT_ENCODING) != 0;
    settings_warn(warnings,
                  "%s:%u: this is not UTF-8, so the whole file is read as %s%s; save it as UTF-8",
                  name, is_wide ? 1 : line_at(bytes, utf8_length(bytes, size)), encoding,
                  is_wide ? "" : ", which may change accented letters on any line");
}

// Ends every line in '\n', and takes out what editors leave unseen.
static void normalise(char *text) {
    char *out = text;
    while (*text != '\0') {
        if (*text == '\r') {
            text += text[1] == '\n' ? 2 : 1;
            *out++ = '\n';
        } else if (strncmp(text, NO_BREAK_SPACE, strlen(NO_BREAK_SPACE)) == 0) {
            text += strlen(NO_BREAK_SPACE);
            *out++ = ' ';
        } else if (strncmp(text, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0) {
            text += strlen(BYTE_ORDER_MARK);
        } else if (*text == DOS_END_OF_FILE) {
            text++;
        } else {
            *out++ = *text++;
        }
    }
    *out = '\0';
}

char *settings_text_decode(const char *name, const void *bytes, size_t size,
                           SettingsWarnings *warnings, Error *error) {
    const char *encoding = legacy_encoding(bytes, size);
    char *text = memory_alloc(size + 1, MOST_UTF8_PER_BYTE);
    uint32_t line = 1;
    if (!decode(encoding, bytes, size, text, &line, error)) {
        free(text);
        error_prefix(error, "%s:%u: ", name, line);
        return NULL;
    }
    if (encoding != NULL) {
        warn_of_encoding(name, encoding, bytes, size, warnings);
    }
    normalise(text);
    return text;
}
