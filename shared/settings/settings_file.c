#include "settings/settings_file.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "platform/file.h"
#include "settings/settings_text.h"

enum { SECTION_BYTES = 64 };

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

void setting_warn_if_cut(const Setting *setting) {
    if (setting->may_be_cut) {
        settings_warn(setting->warnings,
                      "%s:%u: a comment mark cuts %.80s to '%.80s'; put the value in quotes to "
                      "keep the rest, or a space behind the mark if it is a comment",
                      setting->file, setting->line, setting->key, setting->value);
    }
}

static bool is_blank(char character) {
    return character == ' ' || character == '\t' || character == '\f' || character == '\v';
}

static bool is_comment_mark(char character) {
    return character == '#' || character == ';';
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
// a number, as in "Arena #1". Returns true if what it cut off hardly looks like a comment.
static bool cut_comment(char *value, const char *key) {
    char lower_key[SECTION_BYTES];
    copy_in_lower_case(lower_key, sizeof lower_key, key);
    const bool is_password = strstr(lower_key, "password") != NULL;
    for (char *at = value; *at != '\0'; at++) {
        if (!is_comment_mark(*at) || (at > value && !is_blank(at[-1]))) {
            continue;
        }
        const bool is_number = *at == '#' && isdigit((unsigned char)at[1]);
        if (is_blank(at[1]) || (at > value && !is_password && !is_number)) {
            const char behind_marks = at[strspn(at, "#;")];
            *at = '\0';
            return behind_marks != '\0' && !is_blank(behind_marks);
        }
    }
    return false;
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
    const char *file;
    SettingsWarnings *warnings;
    char section[SECTION_BYTES];
    char *unquoted; // room for the longest value
    uint32_t line;
} Parser;

static const char *parse_value(Parser *parser, Setting *setting, char *text, Error *error) {
    // Word processors and chat programs curl the quotes.
    static const char *const quotes[][2] = {{"\"", "\""}, {"'", "'"}, {"“", "”"}, {"‘", "’"}};
    for (size_t i = 0; i < COUNT_OF(quotes); i++) {
        if (starts_with(text, quotes[i][0]) &&
            unquote(text + strlen(quotes[i][0]), quotes[i][1], parser->unquoted)) {
            return parser->unquoted;
        }
    }
    if (text[0] == '"' && strchr(text + 1, '"') == NULL) {
        error_set(error, "the value of %.80s has no closing quote", setting->key);
        return NULL;
    }
    setting->may_be_cut = cut_comment(text, setting->key);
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
    Setting setting = {.section = parser->section,
                       .key = trim(text),
                       .line = parser->line,
                       .file = parser->file,
                       .warnings = parser->warnings};
    setting.value = parse_value(parser, &setting, trim(separator + 1), error);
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
                    void *context, SettingsWarnings *warnings, Error *error) {
    if (size > SETTINGS_MAX_BYTES) {
        return error_set(error, "%s: the file is too large; the limit is %d KiB", name,
                         SETTINGS_MAX_BYTES / 1024);
    }
    char *text = settings_text_decode(name, bytes, size, warnings, error);
    if (text == NULL) {
        return false;
    }
    if (text[strspn(text, " \t\n")] == '\0') {
        settings_warn(warnings, "%s:1: the file is empty, as after a save that failed", name);
    }
    Parser parser = {.handler = handler,
                     .context = context,
                     .file = name,
                     .warnings = warnings,
                     .unquoted = memory_alloc(strlen(text) + 1, 1),
                     .line = 1};
    const bool parsed = parse_lines(&parser, text, error);
    free(parser.unquoted);
    free(text);
    return parsed || error_prefix(error, "%s:%u: ", name, parser.line);
}

bool settings_read(const char *path, SettingHandler handler, void *context, Error *error) {
    FileBytes bytes;
    SettingsWarnings warnings = {0};
    const bool parsed =
        file_read(path, SETTINGS_MAX_BYTES, &bytes, error) &&
        settings_parse(path, bytes.data, bytes.size, handler, context, &warnings, error);
    free(bytes.data);
    if (parsed) {
        const Logger log = log_to_stderr(LOG_WARNING);
        settings_log_warnings(&warnings, &log);
    }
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
