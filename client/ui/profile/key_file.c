#include "client/ui/profile/key_file.h"

#include <string.h>

#include <sodium.h>

#include "client/ui/profile/stored_format.h"
#include "platform/folder.h"

typedef struct {
    Identity identity;
    bool found;
} KeyReader;

static void write_key(FILE *file, const void *context) {
    const Identity *identity = context;
    char hex[2 * KEY_BYTES + 1];
    stored_format_write(file, "Servers know you by this key. Keep it secret.");
    settings_write_line(file, "seed", sodium_bin2hex(hex, sizeof hex, identity->seed, KEY_BYTES));
}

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

bool key_file_open(const char *path, Identity *identity, Error *error) {
    auth_random(identity, sizeof *identity);
    if (!file_may_exist(path) && !file_save(path, FILE_KEEP_EXISTING, write_key, identity, error)) {
        return false;
    }
    // Read back even a new file: another client may have made it first.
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
