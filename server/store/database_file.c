#include "server/store/database_file.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include <sqlite3.h>

#include "platform/file.h"

#define APPLICATION_ID "0x536F7274" // "Sort"

enum { SMALLEST_FILE_BYTES = 512 };

// A later version adds a step here that upgrades the one before.
static const char *const migrations[SCHEMA_VERSION] = {
    "PRAGMA application_id = " APPLICATION_ID ";"
    "CREATE TABLE players (key BLOB PRIMARY KEY NOT NULL, name TEXT NOT NULL,"
    " points INTEGER NOT NULL, deaths INTEGER NOT NULL, last_seen INTEGER NOT NULL) WITHOUT ROWID;"
    "CREATE INDEX players_by_points ON players (points DESC, deaths);"
    "CREATE TABLE bans (id INTEGER PRIMARY KEY, key BLOB, address TEXT, name TEXT NOT NULL,"
    " reason TEXT NOT NULL, created INTEGER NOT NULL, expires INTEGER);"
    "PRAGMA user_version = 1;",

    "CREATE TABLE tags (kind TEXT NOT NULL, key BLOB NOT NULL, name TEXT NOT NULL,"
    " created INTEGER NOT NULL, expires INTEGER, PRIMARY KEY (kind, key)) WITHOUT ROWID;"
    "CREATE TABLE visits (key BLOB NOT NULL, name TEXT NOT NULL, address TEXT NOT NULL,"
    " last_seen INTEGER NOT NULL, PRIMARY KEY (key, name)) WITHOUT ROWID;"
    "CREATE INDEX visits_by_time ON visits (last_seen);"
    "PRAGMA user_version = 2;",
};

// Each fails if a table or a column that its version added is missing.
static const char *const columns_sql[SCHEMA_VERSION] = {
    "SELECT key, name, points, deaths, last_seen FROM players LIMIT 0;"
    "SELECT id, key, address, name, reason, created, expires FROM bans LIMIT 0",

    "SELECT kind, key, name, created, expires FROM tags LIMIT 0;"
    "SELECT key, name, address, last_seen FROM visits LIMIT 0",
};

DatabasePath database_path(const char *folder) {
    DatabasePath path;
    snprintf(path.text, sizeof path.text, "%s/" DATABASE_FILE_NAME, folder);
    return path;
}

bool database_fail(Database *database, Error *error) {
    const int result = sqlite3_errcode(database);
    const int cause = sqlite3_system_errno(database);
    if (result == SQLITE_BUSY) {
        return error_set(error, "another program keeps it locked");
    }
    if (sqlite3_extended_errcode(database) == SQLITE_READONLY_DIRECTORY) {
        return error_set(error, "its folder cannot be written to");
    }
    if ((result == SQLITE_IOERR || result == SQLITE_CANTOPEN) && cause != 0) {
        return error_set(error, "%s: %s", sqlite3_errmsg(database), strerror(cause));
    }
    return error_set(error, "%s", sqlite3_errmsg(database));
}

bool database_execute(Database *database, const char *sql, Error *error) {
    return sqlite3_exec(database, sql, NULL, NULL, NULL) == SQLITE_OK ||
           database_fail(database, error);
}

bool database_end_transaction(Database *database, bool went_well, Error *error) {
    if (went_well && database_execute(database, "COMMIT", error)) {
        return true;
    }
    sqlite3_exec(database, "ROLLBACK", NULL, NULL, NULL);
    return false;
}

// Returns SQLite's result code.
static int read_number(Database *database, const char *sql, int64_t *number, Error *error) {
    sqlite3_stmt *query = NULL;
    int result = sqlite3_prepare_v2(database, sql, -1, &query, NULL);
    result = result == SQLITE_OK ? sqlite3_step(query) : result;
    if (result == SQLITE_ROW) {
        *number = sqlite3_column_int64(query, 0);
    } else {
        database_fail(database, error);
    }
    sqlite3_finalize(query);
    return result == SQLITE_ROW ? SQLITE_OK : result;
}

bool database_read_revision(Database *database, int64_t *revision, Error *error) {
    return read_number(database, "PRAGMA data_version", revision, error) == SQLITE_OK;
}

bool database_is_outdated(Database *database) {
    int64_t version = 0;
    return read_number(database, "PRAGMA user_version", &version, &(Error){0}) == SQLITE_OK &&
           version > 0 && version < SCHEMA_VERSION;
}

void database_forget_cache(Database *database) {
    sqlite3_db_release_memory(database);
}

// ---- Checking ----

static DatabaseOpening damaged(Error *error) {
    error_prefix(error, "it is damaged; restore a backup or move it away: ");
    return DATABASE_REFUSED;
}

static DatabaseOpening explain_failure(int result, Error *error) {
    if (result == SQLITE_CORRUPT || result == SQLITE_NOTADB || result == SQLITE_ERROR) {
        return damaged(error);
    }
    return result == SQLITE_BUSY ? DATABASE_LOCKED : DATABASE_UNAVAILABLE;
}

// SQLite would take a stub for a database with no rows.
static DatabaseOpening check_size(const char *path, Error *error) {
    FileStatus status;
    if (!file_status(path, &status, error)) {
        return DATABASE_UNAVAILABLE;
    }
    if (status.kind != FILE_REGULAR) {
        error_set(error, "it is not a file");
        return DATABASE_UNAVAILABLE;
    }
    error_set(error,
              status.size == 0 ? "it is empty, as after a copy that failed" : "it is too short");
    return status.size < SMALLEST_FILE_BYTES ? damaged(error) : DATABASE_OPENED;
}

static DatabaseOpening inspect(Database *database, int64_t *version, Error *error) {
    int result = read_number(database,
                             "SELECT user_version * (application_id = " APPLICATION_ID ")"
                             " FROM pragma_application_id, pragma_user_version",
                             version, error);
    if (result != SQLITE_OK) {
        return explain_failure(result, error);
    }
    if (*version <= 0) {
        error_set(error, "it is not a Sortie database");
        return DATABASE_REFUSED;
    }
    if (*version > SCHEMA_VERSION) {
        error_set(error, "a newer Sortie wrote it (schema %" PRId64 "; this one knows %d)",
                  *version, SCHEMA_VERSION);
        return DATABASE_REFUSED;
    }
    for (int64_t step = 0; step < *version; step++) {
        if (!database_execute(database, columns_sql[step], error)) {
            return explain_failure(sqlite3_errcode(database), error);
        }
    }
    int64_t is_sound = 0;
    error_set(error, "it fails SQLite's check");
    result = read_number(database, "SELECT quick_check = 'ok' FROM pragma_quick_check", &is_sound,
                         error);
    if (result != SQLITE_OK) {
        return explain_failure(result, error);
    }
    return is_sound ? DATABASE_OPENED : damaged(error);
}

// ---- Opening ----

static bool migrate(Database *database, Error *error) {
    int64_t version = 0;
    // Another server may have done it since the inspection.
    bool went_well = database_execute(database, "BEGIN IMMEDIATE", error) &&
                     read_number(database, "PRAGMA user_version", &version, error) == SQLITE_OK;
    for (; went_well && version < SCHEMA_VERSION; version++) {
        went_well = database_execute(database, migrations[version], error);
    }
    return database_end_transaction(database, went_well, error);
}

// Never makes a file. The caller closes the database, also on failure.
static bool connect_to(const char *path, Database **database, Error *error) {
    // SQLite takes a name that starts with "file:" for a URI.
    char *name = path == NULL ? sqlite3_mprintf(":memory:")
                              : sqlite3_mprintf("%s%s", path_is_absolute(path) ? "" : "./", path);
    if (name == NULL) {
        return error_set(error, "out of memory");
    }
    const int result = sqlite3_open_v2(name, database, SQLITE_OPEN_READWRITE, NULL);
    sqlite3_free(name);
    return result == SQLITE_OK || database_fail(*database, error);
}

static DatabaseOpening open_checked(const char *path, int32_t patience_ms, Database **database,
                                    int64_t *version, Error *error) {
    const DatabaseOpening opening = path != NULL ? check_size(path, error) : DATABASE_OPENED;
    if (opening != DATABASE_OPENED) {
        return opening;
    }
    if (!connect_to(path, database, error)) {
        return DATABASE_UNAVAILABLE;
    }
    sqlite3_busy_timeout(*database, patience_ms);
    return path != NULL ? inspect(*database, version, error) : DATABASE_OPENED;
}

static DatabaseOpening end_opening(DatabaseOpening opening, const char *path, Database **database,
                                   Error *error) {
    if (opening != DATABASE_OPENED) {
        database_close(*database);
        *database = NULL;
        error_prefix(error, "cannot use %s: ", path != NULL ? path : "a database in memory");
    }
    return opening;
}

DatabaseOpening database_open(const char *path, int32_t patience_ms, Database **database,
                              Error *error) {
    enum { PATIENCE_IN_USE_MS = 500 };
    *database = NULL;
    int64_t version = 0;
    DatabaseOpening opening = open_checked(path, patience_ms, database, &version, error);
    // SQLite opens a file that it may not write without complaint.
    if (opening == DATABASE_OPENED && ((path != NULL && !file_check_writable(path, error)) ||
                                       (version < SCHEMA_VERSION && !migrate(*database, error)))) {
        opening = DATABASE_UNAVAILABLE;
    }
    if (opening == DATABASE_OPENED) {
        sqlite3_exec(*database, "PRAGMA cache_size = -256", NULL, NULL, NULL); // KiB
        // Otherwise a forgotten address would stay in the file's free space.
        sqlite3_exec(*database, "PRAGMA secure_delete = ON", NULL, NULL, NULL);
        // Sorting the visits must neither need a temporary folder nor leave addresses in one.
        sqlite3_exec(*database, "PRAGMA temp_store = MEMORY", NULL, NULL, NULL);
        sqlite3_busy_timeout(*database, PATIENCE_IN_USE_MS);
    }
    return end_opening(opening, path, database, error);
}

DatabaseOpening database_open_to_read(const char *path, Database **database, Error *error) {
    *database = NULL;
    int64_t version = 0;
    return end_opening(open_checked(path, DATABASE_OPENING_PATIENCE_MS, database, &version, error),
                       path, database, error);
}

void database_close(Database *database) {
    sqlite3_close(database);
}

// ---- Making and copying ----

static bool copy_pages(Database *source, Database *target, Error *error) {
    sqlite3_backup *backup = sqlite3_backup_init(target, "main", source, "main");
    // All in one step, under one lock, so that the copy is of one moment.
    const int result = backup != NULL ? sqlite3_backup_step(backup, -1) : SQLITE_ERROR;
    sqlite3_backup_finish(backup);
    return result == SQLITE_DONE || database_fail(target, error);
}

static DatabaseOpening fill_draft(const FileDraft *draft, Database *source, Error *error) {
    Database *target = NULL;
    int64_t version = 0;
    const bool is_filled =
        connect_to(draft->path, &target, error) &&
        database_execute(target, "PRAGMA journal_mode = MEMORY", error) &&
        (source != NULL ? copy_pages(source, target, error) : migrate(target, error));
    const DatabaseOpening opening = is_filled ? inspect(target, &version, error)
                                              : explain_failure(sqlite3_errcode(target), error);
    database_close(target);
    return opening;
}

static DatabaseOpening write_whole(const char *path, Database *source, FileConflict conflict,
                                   Error *error) {
    FileDraft draft;
    if (!file_draft_create(path, &draft, error)) {
        return DATABASE_UNAVAILABLE;
    }
    DatabaseOpening opening = fill_draft(&draft, source, error);
    if (opening == DATABASE_OPENED && !file_draft_publish(&draft, conflict, error)) {
        opening = DATABASE_UNAVAILABLE;
    }
    file_draft_destroy(&draft);
    return opening;
}

DatabaseOpening database_create(const char *path, Database *source, Error *error) {
    // SQLite would play the journal of a database that is gone back into the new one.
    char journal[sizeof(DatabasePath) + sizeof "-journal"];
    snprintf(journal, sizeof journal, "%s-journal", path);
    if (file_exists(journal) && !file_exists(path)) {
        file_remove(journal);
    }
    const DatabaseOpening opening = write_whole(path, source, FILE_KEEP_EXISTING, error);
    if (opening != DATABASE_OPENED) {
        error_prefix(error, "cannot make %s: ", path);
    }
    return opening;
}

bool database_back_up(Database *source, const char *path, Error *error) {
    const bool is_source = file_is_same(sqlite3_db_filename(source, "main"), path);
    error_set(error, "it is the database itself");
    return (!is_source && write_whole(path, source, FILE_REPLACE, error) == DATABASE_OPENED) ||
           error_prefix(error, "cannot write the backup %s: ", path);
}
