#include "platform/posix/user_dirs.h"

#include <stdlib.h>
#include <string.h>

enum { FILE_MAX_BYTES = 64 << 10 };

// Moves past blanks and then the word, if it is there.
static bool take(const char **cursor, const char *word) {
    const char *start = *cursor + strspn(*cursor, " \t");
    const bool found = strncmp(start, word, strlen(word)) == 0;
    *cursor = found ? start + strlen(word) : *cursor;
    return found;
}

// KEY="$HOME/PATH" or KEY="/PATH", in which a backslash escapes the next character.
static bool parse_line(const char *at, const char *key, const char *home, Path *folder) {
    if (!take(&at, key) || !take(&at, "=") || !take(&at, "\"")) {
        return false;
    }
    const bool is_in_home = take(&at, "$HOME");
    if (*at != '/' && !(is_in_home && *at == '"')) {
        return false;
    }
    *folder = (Path){""};
    size_t length =
        (size_t)snprintf(folder->text, sizeof folder->text, "%s", is_in_home ? home : "");
    for (; *at != '"'; at++) {
        at += *at == '\\';
        if (*at == '\0' || *at == '\n' || length + 1 >= sizeof folder->text) {
            return false;
        }
        folder->text[length++] = *at;
    }
    return true;
}

Path user_dirs_find(const char *file_path, const char *key, const char *home) {
    Path found = {""};
    FileBytes file;
    Error ignored; // a desktop need not have the file
    if (!file_is_regular(file_path) || !file_read(file_path, FILE_MAX_BYTES, &file, &ignored)) {
        return found;
    }
    const char *line = file.data;
    take(&line, "\xEF\xBB\xBF"); // some editors start a file with a byte order mark
    for (; *line != '\0'; line += strspn(line, "\n")) {
        Path folder;
        if (parse_line(line, key, home, &folder)) {
            found = folder; // the last one counts, as in a shell
        }
        line += strcspn(line, "\n");
    }
    free(file.data);
    return found;
}
