#include "server/store/database.h"

#include <string.h>
#include <time.h>

#include <sqlite3.h>

#include "base/memory.h"
#include "base/text.h"
#include "platform/clock.h"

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
        address = address_range_text(ban->range);
        sqlite3_bind_blob(statement, 2, ban->has_key ? ban->key.bytes : NULL, KEY_BYTES,
                          SQLITE_STATIC);
        bind_text(statement, 3, ban->has_range ? address.text : NULL);
        bind_text(statement, 4, ban->name);
        bind_text(statement, 5, ban->reason);
        sqlite3_bind_int64(statement, 6, ban->expires_unix_s);
    }
    sqlite3_step(statement);
    return sqlite3_reset(statement) == SQLITE_OK;
}

bool database_apply(Database *database, const Change *changes, size_t count, Error *error) {
    sqlite3_stmt *statements[COUNT_OF(change_sql)] = {0};
    bool went_well = database_execute(database, "BEGIN IMMEDIATE", error);
    for (size_t i = 0; went_well && i < count; i++) {
        sqlite3_stmt **statement = &statements[changes[i].kind];
        if (*statement == NULL) {
            sqlite3_prepare_v2(database, change_sql[changes[i].kind], -1, statement, NULL);
        }
        went_well = (*statement != NULL && apply_change(*statement, &changes[i])) ||
                    database_fail(database, error);
    }
    if (went_well && statements[CHANGE_ADD_BAN] != NULL) {
        went_well = database_execute(database, forget_old_bans_sql, error);
    }
    for (size_t i = 0; i < COUNT_OF(statements); i++) {
        sqlite3_finalize(statements[i]);
    }
    return database_end_transaction(database, went_well, error);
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
        database_fail(database, error);
        return NULL;
    }
    sqlite3_bind_int64(query, 1, limit);
    return query;
}

static bool end_query(Database *database, sqlite3_stmt *query, Error *error) {
    return query != NULL &&
           (sqlite3_finalize(query) == SQLITE_OK || database_fail(database, error));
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

bool database_read_bans(Database *database, BanList *bans, uint32_t *unusable, Error *error) {
    *bans = (BanList){0};
    *unusable = 0;
    const int64_t now_unix_s = time(NULL);
    const int64_t now_us = clock_now_us();
    sqlite3_stmt *query = start_query(database,
                                      "SELECT id, key, address, name, reason, expires FROM bans"
                                      " ORDER BY expires IS NOT NULL, expires DESC LIMIT ?1",
                                      2 * (int64_t)BANS_MAX, error);
    while (query != NULL && sqlite3_step(query) == SQLITE_ROW) {
        // Reading a column as a number leaves its type undefined.
        const bool has_text_for_end = sqlite3_column_type(query, 5) == SQLITE_TEXT;
        Ban ban = {.id = sqlite3_column_int64(query, 0),
                   .expires_unix_s = sqlite3_column_int64(query, 5)};
        AddressText address;
        column_text(query, 2, address.text, sizeof address.text);
        ban.has_key = column_key(query, 1, &ban.key);
        ban.has_range = address_range_parse(address.text, &ban.range);
        column_text(query, 3, ban.name, sizeof ban.name);
        column_text(query, 4, ban.reason, sizeof ban.reason);
        ban_resume(&ban, now_unix_s, now_us);
        const bool is_readable = (ban.has_key || ban.has_range) && !has_text_for_end;
        const bool has_room = bans->count < BANS_MAX && ban_list_add(bans, &ban, now_us);
        *unusable += !is_readable || (!has_room && ban.ends_us > now_us);
    }
    return end_query(database, query, error);
}
