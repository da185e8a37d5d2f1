#include "server/store/store_file.h"

#include "base/text.h"

enum { UNKNOWN_REVISION = -1, REOPENING_PATIENCE_MS = 100 };

static FileStatus look_at_path(const StoreFile *file) {
    FileStatus status;
    Error unused;
    file_status(file->path.text, &status, &unused);
    return status;
}

// Keeps the database that is open unless the file at the path proves sound.
static DatabaseOpening open_file(StoreFile *file, int32_t patience_ms, Error *error) {
    const FileStatus status = look_at_path(file);
    Database *database = NULL;
    const DatabaseOpening opening = database_open(file->path.text, patience_ms, &database, error);
    if (opening != DATABASE_LOCKED) {
        file->is_unusable = opening != DATABASE_OPENED;
    }
    if (opening == DATABASE_OPENED) {
        database_close(file->database);
        file->database = database;
        file->seen = status;
        file->revision = UNKNOWN_REVISION;
        file_watch_follow(file->watch, file->path.text);
    }
    return opening;
}

DatabaseOpening store_file_open(StoreFile *file, const char *folder, Logger log, Error *error) {
    *file = (StoreFile){.log = log, .is_on_disk = folder != NULL, .watch = file_watch_create()};
    if (folder == NULL) {
        return database_open(NULL, 0, &file->database, error);
    }
    text_copy(file->folder, sizeof file->folder, folder);
    file->path = database_path(folder);
    if (!file_exists(file->path.text) &&
        database_create(file->path.text, NULL, error) != DATABASE_OPENED) {
        return DATABASE_UNAVAILABLE;
    }
    const DatabaseOpening opening = open_file(file, REOPENING_PATIENCE_MS, error);
    if (opening != DATABASE_LOCKED) {
        return opening;
    }
    log_write(&file->log, LOG_INFO, "waiting up to %d s for another program to unlock %s",
              DATABASE_OPENING_PATIENCE_MS / 1000, file->path.text);
    return open_file(file, DATABASE_OPENING_PATIENCE_MS, error);
}

void store_file_close(StoreFile *file) {
    file_watch_destroy(file->watch);
    database_close(file->database);
}

// For when the old file is beyond reading: bans and tags are still in memory, but scores are not.
static bool create_from_memory(StoreFile *file, const Change *known, size_t count, Error *error) {
    Database *database = NULL;
    if (database_open(NULL, 0, &database, error) != DATABASE_OPENED) {
        return false;
    }
    const bool went_well = database_apply(database, known, count, error) &&
                           database_create(file->path.text, database, error) == DATABASE_OPENED;
    database_close(database);
    if (went_well) {
        file->has_lost_scores = true;
        log_write(&file->log, LOG_ERROR,
                  "%s was damaged and then removed; the new one has its bans, but not its scores",
                  file->path.text);
    }
    return went_well;
}

// A deleted file can be read for as long as it is open.
static bool write_again(StoreFile *file, const Change *known, size_t count, Error *error) {
    database_forget_cache(file->database);
    const DatabaseOpening copying = state_folder_create(file->folder, error)
                                        ? database_create(file->path.text, file->database, error)
                                        : DATABASE_UNAVAILABLE;
    if (copying == DATABASE_OPENED) {
        log_write(&file->log, LOG_WARNING,
                  "%s was deleted or moved, and has been written again with all that it held",
                  file->path.text);
        return true;
    }
    if (copying == DATABASE_REFUSED && create_from_memory(file, known, count, error)) {
        return true;
    }
    file->is_unusable = true;
    return error_prefix(error, "%s was deleted or moved: ", file->path.text);
}

bool store_file_is_missing(const StoreFile *file) {
    return file->is_on_disk && !file_exists(file->path.text);
}

bool store_file_recreate(StoreFile *file, const Change *known, size_t count, Error *error) {
    return write_again(file, known, count, error) &&
           open_file(file, REOPENING_PATIENCE_MS, error) == DATABASE_OPENED;
}

bool store_file_has_changed(const StoreFile *file) {
    if (!file->is_on_disk) {
        return false;
    }
    const FileStatus status = look_at_path(file);
    return !file_status_is_same(&status, &file->seen) || status.changed_ns != file->seen.changed_ns;
}

bool store_file_follow(StoreFile *file, Error *error) {
    if (!file->is_on_disk) {
        return true;
    }
    const FileStatus status = look_at_path(file);
    if (!file_status_is_same(&status, &file->seen)) {
        if (open_file(file, REOPENING_PATIENCE_MS, error) != DATABASE_OPENED) {
            return error_prefix(error, "the database was replaced: ");
        }
        log_write(&file->log, LOG_WARNING, "%s was replaced; the new file's scores and bans apply",
                  file->path.text);
    } else if (file->is_unusable) {
        return open_file(file, REOPENING_PATIENCE_MS, error) == DATABASE_OPENED;
    } else if (status.changed_ns != file->seen.changed_ns) {
        database_forget_cache(file->database);
        file->revision = UNKNOWN_REVISION;
        file->seen = status;
        return !database_is_outdated(file->database) ||
               open_file(file, REOPENING_PATIENCE_MS, error) == DATABASE_OPENED;
    }
    return true;
}

void store_file_note_own_writing(StoreFile *file) {
    const FileStatus status = look_at_path(file);
    if (file_status_is_same(&status, &file->seen)) {
        file->seen = status;
    }
}

void store_file_diagnose(StoreFile *file, Error *error) {
    if (!file->is_on_disk) {
        return;
    }
    Error cause;
    if (open_file(file, 0, &cause) == DATABASE_REFUSED) {
        *error = cause;
    } else {
        error_prefix(error, "cannot use %s: ", file->path.text);
    }
}
