#include "server/host/database.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include <sqlite3.h>

#include "base/clock.h"
#include "base/memory.h"
#include "base/text.h"

#define APPLICATION_ID "0x536F7274" // "Sort"

enum {
    SMALLEST_FILE_BYTES = 512,
    OPENING_PATIENCE_MS = 10000,
    PATIENCE_MS = 500,
};

// A later version adds a step here that upgrades the one before.
static const char *const migrations[SCHEMA_VERSION] = {
    "PRAGMA application_id = " APPLICATION_ID ";"
    "CREATE TABLE players (key BLOB PRIMARY KEY NOT NULL, name TEXT NOT NULL,"
    " points INTEGER NOT NULL, deaths INTEGER NOT NULL, last_seen INTEGER NOT NULL) WITHOUT ROWID;"
    "CREATE INDEX players_by_points ON players (points DESC, deaths);"
    "CREATE TABLE bans (id INTEGER PRIMARY KEY, key BLOB, address TEXT, name TEXT NOT NULL,"
    " reason TEXT NOT NULL, created INTEGER NOT NULL, expires INTEGER);"
    "PRAGMA user_version = 1;",
};

static const char add_score_sql[] =
    "INSERT INTO players VALUES (?1, ?2, ?3, ?4, strftime('%s')) ON CONFLICT (key) DO UPDATE"
    " SET name = ?2, points = points + ?3, deaths = deaths + ?4, last_seen = strftime('%s')";
static const char add_ban_sql[] =
    "INSERT OR REPLACE INTO bans (id, key, address, name, reason, created, expires)"
    " VALUES (?1, ?2, ?3, ?4, ?5, strftime('%s'), nullif(?6, 0))";
static const char *const change_sql[] = {
    [CHANGE_ADD_SCORE] = add_score_sql,
    [CHANGE_ADD_BAN] = add_ban_sql,
    [CHANGE_REMOVE_BAN] = "DELETE FROM bans WHERE id = ?1",
};

// Ended bans stay a while, so that a wrong clock loses none.
static const char *const forget_old_bans_sql =
    "DELETE FROM bans WHERE expires < strftime('%s') - 30 * 86400";

static bool fail(Database *database, Error *error) {
    return error_set(error, "%s", sqlite3_errmsg(database));
}

static bool execute(Database *database, const char *sql, Error *error) {
    return sqlite3_exec(database, sql, NULL, NULL, NULL) == SQLITE_OK || fail(database, error);
}

// Returns SQLite's result code.
static int read_number(Database *database, const char *sql, int64_t *number, Error *error) {
    sqlite3_stmt *query = NULL;
    int result = sqlite3_prepare_v2(database, sql, -1, &query, NULL);
    result = result == SQLITE_OK ? sqlite3_step(query) : result;
    if (result == SQLITE_ROW) {
        *number = sqlite3_column_int64(query, 0);
    } else {
        fail(database, error);
    }
    sqlite3_finalize(query);
    return result == SQLITE_ROW ? SQLITE_OK : result;
}

// Commits if all went well, and otherwise undoes it.
static bool end_transaction(Database *database, bool went_well, Error *error) {
    if (went_well && execute(database, "COMMIT", error)) {
        return true;
    }
    sqlite3_exec(database, "ROLLBACK", NULL, NULL, NULL);
    return false;
}

// ---- Opening ----

static DatabaseOpening damaged(Error *error) {
    error_prefix(error, "it is damaged; restore a backup or move it away: ");
    return DATABASE_REFUSED;
}

static DatabaseOpening explain_failure(int result, Error *error) {
    return result == SQLITE_CORRUPT || result == SQLITE_NOTADB || result == SQLITE_ERROR
               ? damaged(error)
               : DATABASE_UNAVAILABLE;
}

// Only reads. One query, so that a server making the file just now is seen before or after.
static DatabaseOpening inspect(Database *database, int64_t *version, Error *error) {
    int result = read_number(
        database,
        "SELECT CASE WHEN application_id = " APPLICATION_ID
        " AND user_version > 0 THEN user_version"
        " WHEN application_id = 0 AND NOT EXISTS (SELECT 1 FROM sqlite_master) THEN user_version"
        " ELSE -1 END FROM pragma_application_id, pragma_user_version",
        version, error);
    if (result != SQLITE_OK) {
        return explain_failure(result, error);
    }
    if (*version < 0) {
        error_set(error, "it is not a Sortie database");
        return DATABASE_REFUSED;
    }
    if (*version > SCHEMA_VERSION) {
        error_set(error, "a newer Sortie wrote it (schema %" PRId64 "; this one knows %d)",
                  *version, SCHEMA_VERSION);
        return DATABASE_REFUSED;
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

static bool migrate(Database *database, Error *error) {
    int64_t version = 0;
    // Another server may have done it since the inspection.
    bool went_well = execute(database, "BEGIN IMMEDIATE", error) &&
                     read_number(database, "PRAGMA user_version", &version, error) == SQLITE_OK;
    for (; went_well && version < SCHEMA_VERSION; version++) {
        went_well = execute(database, migrations[version], error);
    }
    return end_transaction(database, went_well, error);
}

static DatabaseOpening check_tables(Database *database, Error *error) {
    for (size_t i = 0; i < COUNT_OF(change_sql); i++) {
        sqlite3_stmt *statement = NULL;
        const int result = sqlite3_prepare_v2(database, change_sql[i], -1, &statement, NULL);
        if (result != SQLITE_OK) {
            fail(database, error);
            return explain_failure(result, error);
        }
        sqlite3_finalize(statement);
    }
    return DATABASE_OPENED;
}

// SQLite would let others read a new file, and would take a stub for an empty database.
static DatabaseOpening prepare_file(const char *path, Error *error) {
    const int fd = open(path, O_RDWR | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (fd < 0) {
        error_set(error, "%s", strerror(errno));
        return DATABASE_UNAVAILABLE;
    }
    const off_t size = lseek(fd, 0, SEEK_END);
    close(fd);
    error_set(error, "it is too short");
    return size > 0 && size < SMALLEST_FILE_BYTES ? damaged(error) : DATABASE_OPENED;
}

static DatabaseOpening open_and_check(const char *path, Database **database, Error *error) {
    if (sqlite3_open(path, database) != SQLITE_OK) {
        fail(*database, error);
        return DATABASE_UNAVAILABLE;
    }
    sqlite3_busy_timeout(*database, OPENING_PATIENCE_MS);
    sqlite3_exec(*database, "PRAGMA cache_size = -256", NULL, NULL, NULL); // KiB
    int64_t version = 0;
    const DatabaseOpening opening = inspect(*database, &version, error);
    if (opening != DATABASE_OPENED) {
        return opening;
    }
    if (version < SCHEMA_VERSION && !migrate(*database, error)) {
        return DATABASE_UNAVAILABLE;
    }
    return check_tables(*database, error);
}

DatabaseOpening database_open(const char *path, Database **database, Error *error) {
    *database = NULL;
    DatabaseOpening opening = path != NULL ? prepare_file(path, error) : DATABASE_OPENED;
    path = path != NULL ? path : ":memory:";
    opening = opening == DATABASE_OPENED ? open_and_check(path, database, error) : opening;
    if (opening == DATABASE_OPENED) {
        sqlite3_busy_timeout(*database, PATIENCE_MS);
    } else {
        database_close(*database);
        *database = NULL;
        error_prefix(error, "cannot use %s: ", path);
    }
    return opening;
}

void database_close(Database *database) {
    sqlite3_close(database);
}

// ---- Writing ----

static void bind_text(sqlite3_stmt *statement, int index, const char *text) {
    sqlite3_bind_text(statement, index, text, -1, SQLITE_STATIC);
}

static bool apply_change(sqlite3_stmt *statement, const Change *change) {
    const Ban *ban = &change->ban;
    AddressText address;
    if (change->kind == CHANGE_ADD_SCORE) {
        sqlite3_bind_blob(statement, 1, change->score.key.bytes, KEY_BYTES, SQLITE_STATIC);
        bind_text(statement, 2, change->score.name);
        sqlite3_bind_int64(statement, 3, change->score.points);
        sqlite3_bind_int64(statement, 4, change->score.deaths);
    } else {
        sqlite3_bind_int64(statement, 1, ban->id);
    }
    if (change->kind == CHANGE_ADD_BAN) {
        address = address_host_text(ban->host);
        sqlite3_bind_blob(statement, 2, ban->has_key ? ban->key.bytes : NULL, KEY_BYTES,
                          SQLITE_STATIC);
        bind_text(statement, 3, ban->has_host ? address.text : NULL);
        bind_text(statement, 4, ban->name);
        bind_text(statement, 5, ban->reason);
        sqlite3_bind_int64(statement, 6, ban->expires_unix_s);
    }
    sqlite3_step(statement);
    return sqlite3_reset(statement) == SQLITE_OK;
}

bool database_apply(Database *database, const Change *changes, size_t count, Error *error) {
    sqlite3_stmt *statements[COUNT_OF(change_sql)] = {0};
    bool went_well = execute(database, "BEGIN IMMEDIATE", error);
    for (size_t i = 0; went_well && i < count; i++) {
        sqlite3_stmt **statement = &statements[changes[i].kind];
        if (*statement == NULL) {
            sqlite3_prepare_v2(database, change_sql[changes[i].kind], -1, statement, NULL);
        }
        went_well =
            (*statement != NULL && apply_change(*statement, &changes[i])) || fail(database, error);
    }
    if (went_well && statements[CHANGE_ADD_BAN] != NULL) {
        went_well = execute(database, forget_old_bans_sql, error);
    }
    for (size_t i = 0; i < COUNT_OF(statements); i++) {
        sqlite3_finalize(statements[i]);
    }
    return end_transaction(database, went_well, error);
}

// ---- Reading ----

// The file may have been edited, so its text is no more trusted than a player's.
static void column_text(sqlite3_stmt *query, int column, char *out, size_t capacity) {
    const char *text = (const char *)sqlite3_column_text(query, column);
    text_clean(out, capacity, text != NULL ? text : "", capacity);
}

static bool column_key(sqlite3_stmt *query, int column, PlayerKey *key) {
    const void *bytes = sqlite3_column_blob(query, column);
    const bool is_key = bytes != NULL && sqlite3_column_bytes(query, column) == KEY_BYTES;
    if (is_key) {
        memcpy(key->bytes, bytes, KEY_BYTES);
    }
    return is_key;
}

static sqlite3_stmt *start_query(Database *database, const char *sql, int64_t limit, Error *error) {
    sqlite3_stmt *query = NULL;
    if (sqlite3_prepare_v2(database, sql, -1, &query, NULL) != SQLITE_OK) {
        fail(database, error);
        return NULL;
    }
    sqlite3_bind_int64(query, 1, limit);
    return query;
}

static bool end_query(Database *database, sqlite3_stmt *query, Error *error) {
    return query != NULL && (sqlite3_finalize(query) == SQLITE_OK || fail(database, error));
}

bool database_read_top(Database *database, Score *scores, uint32_t *count, Error *error) {
    sqlite3_stmt *query = start_query(
        database,
        "SELECT key, name, points, deaths FROM players ORDER BY points DESC, deaths LIMIT ?1",
        *count, error);
    for (*count = 0; query != NULL && sqlite3_step(query) == SQLITE_ROW; ++*count) {
        Score *score = &scores[*count];
        *score = (Score){.points = sqlite3_column_int64(query, 2),
                         .deaths = sqlite3_column_int64(query, 3)};
        column_key(query, 0, &score->key);
        column_text(query, 1, score->name, sizeof score->name);
    }
    return end_query(database, query, error);
}

bool database_read_bans(Database *database, BanList *bans, Error *error) {
    *bans = (BanList){0};
    const int64_t now_unix_s = time(NULL);
    const int64_t now_us = clock_now_us();
    sqlite3_stmt *query = start_query(database,
                                      "SELECT id, key, address, name, reason, expires FROM bans"
                                      " ORDER BY expires IS NOT NULL, expires DESC LIMIT ?1",
                                      BANS_MAX, error);
    while (query != NULL && sqlite3_step(query) == SQLITE_ROW) {
        Ban ban = {.id = sqlite3_column_int64(query, 0),
                   .expires_unix_s = sqlite3_column_int64(query, 5)};
        AddressText address;
        column_text(query, 2, address.text, sizeof address.text);
        ban.has_key = column_key(query, 1, &ban.key);
        ban.has_host = address_parse_host(address.text, &ban.host);
        column_text(query, 3, ban.name, sizeof ban.name);
        column_text(query, 4, ban.reason, sizeof ban.reason);
        ban_resume(&ban, now_unix_s, now_us);
        ban_list_add(bans, &ban, now_us);
    }
    return end_query(database, query, error);
}

bool database_read_revision(Database *database, int64_t *revision, Error *error) {
    return read_number(database, "PRAGMA data_version", revision, error) == SQLITE_OK;
}
