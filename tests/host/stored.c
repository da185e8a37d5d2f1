#include "tests/host/stored.h"

#include <signal.h>
#include <stdio.h>

FileBytes read_all(const char *path) {
    FileBytes bytes;
    Error error;
    require(file_read(path, 1 << 20, &bytes, &error));
    return bytes;
}

sqlite3 *open_database(const TestPath *folder, const char *sql) {
    sqlite3 *database = NULL;
    require(sqlite3_open(scratch_path(folder, "sortie.db").text, &database) == SQLITE_OK);
    sqlite3_busy_timeout(database, 60000);
    require(sqlite3_exec(database, sql, NULL, NULL, NULL) == SQLITE_OK);
    return database;
}

TestPath folder_with_schema_1(void) {
    const TestPath folder = scratch_create();
    const FileBytes sql = read_all(FIXTURES "/schema-1.sql");
    sqlite3_close(open_database(&folder, sql.data));
    free(sql.data);
    return folder;
}

void crash(Rig *rig) {
    kill(rig->server.pid, SIGKILL);
    process_wait(&rig->server);
    rig_stop(rig);
}

int64_t count_rows(const TestPath *file, const char *table) {
    sqlite3 *database = NULL;
    sqlite3_stmt *query = NULL;
    char sql[128];
    snprintf(sql, sizeof sql, "SELECT count(*) FROM %s", table);
    require(sqlite3_open_v2(file->text, &database, SQLITE_OPEN_READONLY, NULL) == SQLITE_OK);
    sqlite3_busy_timeout(database, 60000);
    require(sqlite3_prepare_v2(database, sql, -1, &query, NULL) == SQLITE_OK);
    require(sqlite3_step(query) == SQLITE_ROW);
    const int64_t count = sqlite3_column_int64(query, 0);
    sqlite3_finalize(query);
    sqlite3_close(database);
    return count;
}

void expect_play_to_go_on(Rig *rig, const Player *player) {
    const uint64_t snapshots = client_stats(player->client).snapshots;
    AWAIT(rig, client_stats(player->client).snapshots > snapshots + 5);
}
