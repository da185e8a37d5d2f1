#include "server/store/server_key.h"

#include <stdio.h>

#include "net/key_file.h"
#include "platform/file.h"

static const char comment[] = "Players know this server by this key. Keep it secret.";

ServerKeyPath server_key_path(const char *folder) {
    ServerKeyPath path;
    snprintf(path.text, sizeof path.text, "%s/server.key", folder);
    return path;
}

static bool read_key(const char *path, Identity *identity, Error *error) {
    Error cause;
    return key_file_read(path, identity, &cause) ||
           error_set(error,
                     "cannot use the server's key: %s. Mend or restore it, or delete it for a "
                     "new key, which players will be asked to trust",
                     cause.message);
}

bool server_key_check(const char *folder, const Logger *log, Error *error) {
    const ServerKeyPath path = server_key_path(folder);
    if (!file_exists(path.text)) {
        return true;
    }
    if (!read_key(path.text, &(Identity){0}, error)) {
        return false;
    }
    FileStatus status;
    if (file_status(path.text, &status, error) && status.others_may_read) {
        log_write(log, LOG_WARNING,
                  "other users may read %s, and could pose as this server with it; run chmod 600 "
                  "on it",
                  path.text);
    }
    return true;
}

bool server_key_open(const char *folder, const Logger *log, Identity *identity, Error *error) {
    const ServerKeyPath path = server_key_path(folder);
    auth_random(identity, sizeof *identity);
    Error cause = {"there is no state folder"};
    if (folder[0] != '\0' &&
        (file_exists(path.text) || key_file_create(path.text, comment, identity, &cause))) {
        return read_key(path.text, identity, error);
    }
    log_write(log, LOG_WARNING,
              "the server's key is temporary, so players will be asked to trust a new one after a "
              "restart: %s",
              cause.message);
    return true;
}

// A disk that takes no key takes no scores either, and the store reports that.
void server_key_restore(const char *folder, const Identity *identity, const Logger *log) {
    const ServerKeyPath path = server_key_path(folder);
    if (!file_exists(path.text) && key_file_create(path.text, comment, identity, &(Error){0})) {
        log_write(log, LOG_WARNING, "%s was missing, and has been written with the key in use",
                  path.text);
    }
}
