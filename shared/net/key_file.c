#include "net/key_file.h"

#include <string.h>

#include <sodium.h>

#include "platform/file.h"
#include "settings/stored_format.h"

typedef struct {
    Identity identity;
    bool found;
} KeyReader;

static bool take_line(void *context, const Setting *setting, Error *error) {
    if (stored_format_is_key(setting)) {
        return stored_format_check(setting, error);
    }
    KeyReader *reader = context;
    size_t size = 0;
    reader->found = strcmp(setting->key, "seed") == 0 &&
                    sodium_hex2bin(reader->identity.seed, KEY_BYTES, setting->value,
                                   strlen(setting->value), NULL, &size, NULL) == 0 &&
                    size == KEY_BYTES;
    return reader->found ||
           error_set(error, "expected 'seed = ' and %d hexadecimal digits", 2 * KEY_BYTES);
}

bool key_file_read(const char *path, Identity *identity, Error *error) {
    // Opening a pipe would wait for ever.
    FileStatus status;
    if (file_status(path, &status, error) && status.kind != FILE_REGULAR) {
        return error_set(error, "%s: not an ordinary file", path);
    }
    KeyReader reader = {0};
    if (!settings_read(path, take_line, &reader, error)) {
        return false;
    }
    if (!reader.found) {
        return error_set(error, "%s: there is no key in it", path);
    }
    *identity = reader.identity;
    return true;
}

typedef struct {
    const char *comment;
    const Identity *identity;
} KeyWriter;

static void write_key(FILE *file, const void *context) {
    const KeyWriter *writer = context;
    char hex[2 * KEY_BYTES + 1];
    sodium_bin2hex(hex, sizeof hex, writer->identity->seed, KEY_BYTES);
    stored_format_write(file, writer->comment);
    settings_write_line(file, "seed", hex);
}

bool key_file_create(const char *path, const char *comment, const Identity *identity,
                     Error *error) {
    return file_save(path, FILE_KEEP_EXISTING, write_key, &(KeyWriter){comment, identity}, error);
}
