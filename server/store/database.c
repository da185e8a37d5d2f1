#include "server/store/database.h"

#include <inttypes.h>
#include <stdio.h>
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
static const char set_tag_sql[] =
    "INSERT OR REPLACE INTO tags VALUES (?1, ?2, ?3, strftime('%s'), nullif(?4, 0))";
static const char *const change_sql[] = {
    [CHANGE_ADD_SCORE] = add_score_sql,
    [CHANGE_ADD_BAN] = add_ban_sql,
    [CHANGE_REMOVE_BAN] = "DELETE FROM bans WHERE id = ?1",
    [CHANGE_SET_TAG] = set_tag_sql,
    [CHANGE_REMOVE_TAG] = "DELETE FROM tags WHERE kind = ?1 AND key = ?2",
};

static const char *const tag_names[TAG_KIND_COUNT] = {
    [TAG_MUTED] = "muted", [TAG_MODERATOR] = "moderator", [TAG_ALLOWED] = "allowed"};

// ---- Writing ----

static void bind_text(sqlite3_stmt *statement, int index, const char *text) {
    sqlite3_bind_text(statement, index, text, -1, SQLITE_STATIC);
}

static void bind_key(sqlite3_stmt *statement, int index, const PlayerKey *key) {
    sqlite3_bind_blob(statement, index, key, KEY_BYTES, SQLITE_STATIC);
}

static bool run(sqlite3_stmt *statement) {
    sqlite3_step(statement);
    return sqlite3_reset(statement) == SQLITE_OK;
}

static bool apply_score(sqlite3_stmt *statement, const Score *score) {
    bind_key(statement, 1, &score->key);
    bind_text(statement, 2, score->name);
    sqlite3_bind_int64(statement, 3, score->points);
    sqlite3_bind_int64(statement, 4, score->deaths);
    return run(statement);
}

// In these two, a removal's statement has only the first parameters, and SQLite ignores the rest.
static bool apply_ban(sqlite3_stmt *statement, const Ban *ban) {
    const AddressText address = address_range_text(ban->range);
    sqlite3_bind_int64(statement, 1, ban->id);
    bind_key(statement, 2, ban->has_key ? &ban->key : NULL);
    bind_text(statement, 3, ban->has_range ? address.text : NULL);
    bind_text(statement, 4, ban->name);
    bind_text(statement, 5, ban->reason);
    sqlite3_bind_int64(statement, 6, ban->term.expires_unix_s);
    return run(statement);
}

static bool apply_tag(sqlite3_stmt *statement, const Tag *tag) {
    bind_text(statement, 1, tag_names[tag->kind]);
    bind_key(statement, 2, &tag->key);
    bind_text(statement, 3, tag->name);
    sqlite3_bind_int64(statement, 4, tag->term.expires_unix_s);
    return run(statement);
}

static bool apply_change(sqlite3_stmt *statement, const Change *change) {
    switch (change->kind) {
    case CHANGE_ADD_SCORE:
        return apply_score(statement, &change->score);
    case CHANGE_ADD_BAN:
    case CHANGE_REMOVE_BAN:
        return apply_ban(statement, &change->ban);
    default:
        return apply_tag(statement, &change->tag);
    }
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
    for (size_t i = 0; i < COUNT_OF(statements); i++) {
        sqlite3_finalize(statements[i]);
    }
    return database_end_transaction(database, went_well, error);
}

// Keys are free, so a load test or a flood could otherwise push everyone else out. It takes a sort
// of the whole table, and so makes room for many at once.
static bool trim_visits(Database *database, Error *error) {
    char sql[512];
    snprintf(sql, sizeof sql,
             "DELETE FROM visits WHERE (SELECT count(*) FROM visits) > %d AND (key, name) IN"
             " (SELECT key, name FROM visits ORDER BY"
             " row_number() OVER (PARTITION BY address ORDER BY last_seen DESC) > %d,"
             " last_seen DESC LIMIT -1 OFFSET %d)",
             VISITS_MAX, VISITS_SPARED_PER_ADDRESS, VISITS_AFTER_TRIM);
    return database_execute(database, sql, error);
}

bool database_add_visits(Database *database, const Visit *visits, size_t count, Error *error) {
    sqlite3_stmt *statement = NULL;
    bool went_well =
        database_execute(database, "BEGIN IMMEDIATE", error) &&
        (sqlite3_prepare_v2(database, "INSERT OR REPLACE INTO visits VALUES (?, ?, ?, ?)", -1,
                            &statement, NULL) == SQLITE_OK ||
         database_fail(database, error));
    for (size_t i = 0; went_well && i < count; i++) {
        const AddressText address = address_host_text(visits[i].address);
        bind_key(statement, 1, &visits[i].key);
        bind_text(statement, 2, visits[i].name);
        bind_text(statement, 3, address.text);
        sqlite3_bind_int64(statement, 4, visits[i].seen_unix_s);
        went_well = run(statement) || database_fail(database, error);
    }
    sqlite3_finalize(statement);
    return database_end_transaction(database, went_well && trim_visits(database, error), error);
}

// Ended bans and tags stay a while, so that a wrong clock loses none.
bool database_forget_old(Database *database, Error *error) {
    const int64_t limit_unix_s = (int64_t)time(NULL) - (int64_t)VISITS_KEPT_DAYS * 86400;
    char sql[256];
    snprintf(sql, sizeof sql,
             "BEGIN IMMEDIATE; DELETE FROM bans WHERE expires < %" PRId64 ";"
             "DELETE FROM tags WHERE expires < %" PRId64 ";"
             "DELETE FROM visits WHERE last_seen < %" PRId64,
             limit_unix_s, limit_unix_s, limit_unix_s);
    return database_end_transaction(database, database_execute(database, sql, error), error);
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
                   .term = term_resume(sqlite3_column_int64(query, 5), now_unix_s, now_us)};
        AddressText address;
        column_text(query, 2, address.text, sizeof address.text);
        ban.has_key = column_key(query, 1, &ban.key);
        ban.has_range = address_range_parse(address.text, &ban.range);
        column_text(query, 3, ban.name, sizeof ban.name);
        column_text(query, 4, ban.reason, sizeof ban.reason);
        const bool is_readable = (ban.has_key || ban.has_range) && !has_text_for_end;
        const bool has_room = bans->count < BANS_MAX && ban_list_add(bans, &ban, now_us);
        *unusable += !is_readable || (!has_room && ban.term.ends_us > now_us);
    }
    return end_query(database, query, error);
}

bool database_read_tags(Database *database, TagList tags[TAG_KIND_COUNT], Error *error) {
    const int64_t now_unix_s = time(NULL);
    const int64_t now_us = clock_now_us();
    sqlite3_stmt *query =
        start_query(database,
                    "SELECT kind, key, name, expires FROM tags"
                    " WHERE typeof(expires) != 'text' ORDER BY kind, key LIMIT ?1",
                    (int64_t)4 * TAG_KIND_COUNT * TAGS_MAX, error);
    while (query != NULL && sqlite3_step(query) == SQLITE_ROW) {
        char kind[NAME_BYTES];
        column_text(query, 0, kind, sizeof kind);
        Tag tag = {.term = term_resume(sqlite3_column_int64(query, 3), now_unix_s, now_us)};
        while (tag.kind < TAG_KIND_COUNT && strcmp(kind, tag_names[tag.kind]) != 0) {
            tag.kind++;
        }
        column_text(query, 2, tag.name, sizeof tag.name);
        if (tag.kind < TAG_KIND_COUNT && column_key(query, 1, &tag.key)) {
            tag_list_set(&tags[tag.kind], &tag, now_us);
        }
    }
    return end_query(database, query, error);
}

bool database_read_visits(Database *database, VisitSearch search, const char *text, Visit *visits,
                          uint32_t *count, Error *error) {
    static const char like[] = "instr(lower(name), lower(?2)) OR address = lower(?2)"
                               " OR (length(?2) >= ?3 AND instr(hex(key), upper(?2)) = 1)";
    static const char *const conditions[] = {[VISITS_LIKE] = like,
                                             [VISITS_OF_KEY] = "instr(hex(key), upper(?2)) = 1",
                                             [VISITS_NAMED_IN] =
                                                 "instr(lower(?2) || ' ', lower(name) || ' ') = 1"};
    char sql[512];
    snprintf(sql, sizeof sql,
             "SELECT key, name, max(address), max(last_seen) FROM"
             " (SELECT key, name, address, last_seen FROM visits"
             " UNION ALL SELECT key, name, NULL, last_seen FROM players)"
             " WHERE %s GROUP BY key, name ORDER BY 4 DESC, name LIMIT ?1",
             conditions[search]);
    sqlite3_stmt *query = start_query(database, sql, *count, error);
    if (query != NULL) {
        bind_text(query, 2, text);
        sqlite3_bind_int(query, 3, KEY_SHOWN_DIGITS);
    }
    for (*count = 0; query != NULL && sqlite3_step(query) == SQLITE_ROW;) {
        Visit *visit = &visits[*count];
        const int64_t seen_unix_s = sqlite3_column_int64(query, 3);
        *visit = (Visit){.seen_unix_s = seen_unix_s > 0 ? seen_unix_s : 0};
        AddressText address;
        column_text(query, 1, visit->name, sizeof visit->name);
        column_text(query, 2, address.text, sizeof address.text);
        visit->has_address = address_parse_host(address.text, &visit->address);
        *count += column_key(query, 0, &visit->key);
    }
    return end_query(database, query, error);
}
