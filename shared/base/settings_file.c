#include "base/settings_file.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include <utf8proc.h>

#include "base/file.h"
#include "base/memory.h"

enum { MOST_UTF8_PER_BYTE = 3, SECTION_BYTES = 64 };

// ---- Encodings ----

typedef enum { UTF8, UTF16_LITTLE, UTF16_BIG, WINDOWS_1252 } Encoding;

static bool is_utf8(const uint8_t *bytes, size_t size) {
    for (size_t at = 0; at < size;) {
        int32_t character = 0;
        const utf8proc_ssize_t used =
            utf8proc_iterate(bytes + at, (utf8proc_ssize_t)(size - at), &character);
        if (used <= 0) {
            return false;
        }
        at += (size_t)used;
    }
    return true;
}

// Without a byte order mark, UTF-16 shows by the zero half of its first character.
static Encoding detect_encoding(const uint8_t *bytes, size_t size) {
    if (size >= 2 && ((bytes[0] == 0xFF && bytes[1] == 0xFE) || bytes[1] == 0)) {
        return UTF16_LITTLE;
    }
    if (size >= 2 && ((bytes[0] == 0xFE && bytes[1] == 0xFF) || bytes[0] == 0)) {
        return UTF16_BIG;
    }
    return is_utf8(bytes, size) ? UTF8 : WINDOWS_1252;
}

static int32_t utf16_unit(const uint8_t *bytes, Encoding encoding) {
    return encoding == UTF16_BIG ? bytes[0] << 8 | bytes[1] : bytes[1] << 8 | bytes[0];
}

// Returns the bytes used. A broken sequence gives the character 0, which no text holds.
static size_t next_character(const uint8_t *bytes, size_t size, Encoding encoding, int32_t *out) {
    static const uint16_t windows_extras[32] = {
        0x20AC, 0,      0x201A, 0x0192, 0x201E, 0x2026, 0x2020, 0x2021, 0x02C6, 0x2030, 0x0160,
        0x2039, 0x0152, 0,      0x017D, 0,      0,      0x2018, 0x2019, 0x201C, 0x201D, 0x2022,
        0x2013, 0x2014, 0x02DC, 0x2122, 0x0161, 0x203A, 0x0153, 0,      0x017E, 0x0178};
    if (encoding == UTF8) {
        return (size_t)utf8proc_iterate(bytes, (utf8proc_ssize_t)size, out);
    }
    if (encoding == WINDOWS_1252) {
        *out = bytes[0] >= 0x80 && bytes[0] < 0xA0 ? windows_extras[bytes[0] - 0x80] : bytes[0];
        return 1;
    }
    const int32_t first = size >= 2 ? utf16_unit(bytes, encoding) : 0;
    const int32_t second = size >= 4 ? utf16_unit(bytes + 2, encoding) : 0;
    if ((first & 0xFC00) == 0xD800 && (second & 0xFC00) == 0xDC00) {
        *out = 0x10000 + ((first & 0x3FF) << 10 | (second & 0x3FF));
        return 4;
    }
    *out = utf8proc_codepoint_valid(first) ? first : 0;
    return 2;
}

// Writes UTF-8 whose lines end in '\n'. On failure, `*line` is where the text broke off.
static bool decode(const uint8_t *bytes, size_t size, char *out, uint32_t *line) {
    enum { BYTE_ORDER_MARK = 0xFEFF, NO_BREAK_SPACE = 0xA0, DOS_END_OF_FILE = 0x1A };
    const Encoding encoding = detect_encoding(bytes, size);
    int32_t character = 0;
    for (size_t at = 0; at < size;) {
        const bool follows_return = character == '\r';
        at += next_character(bytes + at, size - at, encoding, &character);
        if (character == 0) {
            return false;
        }
        if (character == '\r' || (character == '\n' && !follows_return)) {
            *out++ = '\n';
            ++*line;
        } else if (character == NO_BREAK_SPACE) {
            *out++ = ' ';
        } else if (character != '\n' && character != BYTE_ORDER_MARK &&
                   character != DOS_END_OF_FILE) {
            out += utf8proc_encode_char(character, (uint8_t *)out);
        }
    }
    return true;
}

// ---- Lines ----

static bool is_blank(char character) {
    return character == ' ' || character == '\t' || character == '\f' || character == '\v';
}

static bool is_comment_mark(char character) {
    return character == '#' || character == ';';
}

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

static bool only_comment_follows(const char *text) {
    while (is_blank(*text)) {
        text++;
    }
    return *text == '\0' || is_comment_mark(*text);
}

static char *trim(char *text) {
    while (is_blank(*text)) {
        text++;
    }
    for (size_t length = strlen(text); length > 0 && is_blank(text[length - 1]); length--) {
        text[length - 1] = '\0';
    }
    return text;
}

static void copy_in_lower_case(char *out, size_t capacity, const char *text) {
    snprintf(out, capacity, "%s", text);
    for (; *out != '\0'; out++) {
        *out = (char)tolower((unsigned char)*out);
    }
}

// A comment's mark comes after a space. In a password it needs a space behind it too, and "#1" is
// a number, as in "Arena #1".
static void cut_comment(char *value, const char *key) {
    char lower_key[SECTION_BYTES];
    copy_in_lower_case(lower_key, sizeof lower_key, key);
    const bool is_password = strstr(lower_key, "password") != NULL;
    for (char *at = value; *at != '\0'; at++) {
        if (!is_comment_mark(*at) || (at > value && !is_blank(at[-1]))) {
            continue;
        }
        const bool is_number = *at == '#' && isdigit((unsigned char)at[1]);
        if (is_blank(at[1]) || (at > value && !is_password && !is_number)) {
            *at = '\0';
            return;
        }
    }
}

// Copies what stands between the quotes. Inside, a doubled quote or \" is one quote. Returns false
// if no quote ends the value.
static bool unquote(const char *text, const char *quote, char *out) {
    const size_t quote_size = strlen(quote);
    while (*text != '\0') {
        const bool at_quote = starts_with(text, quote);
        if (at_quote && only_comment_follows(text + quote_size)) {
            *out = '\0';
            return true;
        }
        if (at_quote && starts_with(text + quote_size, quote)) {
            text += quote_size;
        } else if (*quote == '"' && starts_with(text, "\\\"") && !only_comment_follows(text + 2)) {
            text++;
        }
        *out++ = *text++;
    }
    return false;
}

typedef struct {
    SettingHandler handler;
    void *context;
    char section[SECTION_BYTES];
    char *unquoted; // room for the longest value
    uint32_t line;
} Parser;

static const char *parse_value(Parser *parser, const char *key, char *text, Error *error) {
    // Word processors and chat programs curl the quotes.
    static const char *const quotes[][2] = {{"\"", "\""}, {"'", "'"}, {"“", "”"}, {"‘", "’"}};
    for (size_t i = 0; i < COUNT_OF(quotes); i++) {
        if (starts_with(text, quotes[i][0]) &&
            unquote(text + strlen(quotes[i][0]), quotes[i][1], parser->unquoted)) {
            return parser->unquoted;
        }
    }
    if (text[0] == '"' && strchr(text + 1, '"') == NULL) {
        error_set(error, "the value of %.80s has no closing quote", key);
        return NULL;
    }
    cut_comment(text, key);
    return trim(text);
}

static bool parse_section(Parser *parser, char *text, Error *error) {
    char *end = strchr(text, ']');
    if (end == NULL || !only_comment_follows(end + 1)) {
        return error_set(error, "a section heading is a name in [brackets], alone on its line");
    }
    *end = '\0';
    copy_in_lower_case(parser->section, sizeof parser->section, trim(text + 1));
    return true;
}

static bool parse_line(Parser *parser, char *text, Error *error) {
    if (only_comment_follows(text) || starts_with(text, "//")) {
        return true;
    }
    if (text[0] == '[') {
        return parse_section(parser, text, error);
    }
    char *separator = strpbrk(text, "=:");
    if (separator == NULL || separator == text) {
        // Only the first word, since the rest may be a password.
        const size_t word = strcspn(text, " \t");
        return error_set(error, "expected NAME = VALUE on the line that starts with '%.*s'",
                         word < 40 ? (int)word : 40, text);
    }
    *separator = '\0';
    Setting setting = {.section = parser->section, .key = trim(text), .line = parser->line};
    setting.value = parse_value(parser, setting.key, trim(separator + 1), error);
    return setting.value != NULL && parser->handler(parser->context, &setting, error);
}

static bool parse_lines(Parser *parser, char *text, Error *error) {
    for (parser->line = 1; *text != '\0'; parser->line++) {
        char *end = text + strcspn(text, "\n");
        char *next = *end == '\0' ? end : end + 1;
        *end = '\0';
        if (!parse_line(parser, trim(text), error)) {
            return false;
        }
        text = next;
    }
    return true;
}

bool settings_parse(const char *name, const void *bytes, size_t size, SettingHandler handler,
                    void *context, Error *error) {
    if (size > SETTINGS_MAX_BYTES) {
        return error_set(error, "%s: the file is too large; the limit is %d KiB", name,
                         SETTINGS_MAX_BYTES / 1024);
    }
    char *text = memory_alloc(size + 1, MOST_UTF8_PER_BYTE);
    Parser parser = {.handler = handler,
                     .context = context,
                     .unquoted = memory_alloc(size + 1, MOST_UTF8_PER_BYTE),
                     .line = 1};
    const bool parsed = decode(bytes, size, text, &parser.line)
                            ? parse_lines(&parser, text, error)
                            : error_set(error, "this is not text; save the file as UTF-8");
    free(parser.unquoted);
    free(text);
    return parsed || error_prefix(error, "%s:%u: ", name, parser.line);
}

bool settings_read(const char *path, SettingHandler handler, void *context, Error *error) {
    FileBytes bytes;
    const bool parsed = file_read(path, SETTINGS_MAX_BYTES, &bytes, error) &&
                        settings_parse(path, bytes.data, bytes.size, handler, context, error);
    free(bytes.data);
    return parsed;
}

void settings_write_line(FILE *file, const char *key, const char *value) {
    const size_t length = strlen(value);
    const bool is_plain = length > 0 && strpbrk(value, "#;\"'\r\n") == NULL &&
                          !starts_with(value, "“") && !starts_with(value, "‘") &&
                          !is_blank(value[0]) && !is_blank(value[length - 1]);
    if (is_plain) {
        fprintf(file, "%s = %s\n", key, value);
        return;
    }
    // Between single quotes, a backslash is never an escape.
    const int quote = strchr(value, '\\') != NULL ? '\'' : '"';
    fprintf(file, "%s = %c", key, quote);
    for (; *value != '\0'; value++) {
        if (*value == quote) {
            fputc(quote, file);
        }
        fputc(*value == '\r' || *value == '\n' ? ' ' : *value, file);
    }
    fprintf(file, "%c\n", quote);
}
