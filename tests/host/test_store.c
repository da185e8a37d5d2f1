// Scores and bans, through restarts, crashes, shared folders and bad disks.
#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>

#include <sqlite3.h>

#include "base/file.h"
#include "server/host/bans.h"
#include "tests/host/rig.h"

static FileBytes read_all(const char *path) {
    FileBytes bytes;
    Error error;
    require(file_read(path, 1 << 20, &bytes, &error));
    return bytes;
}

static sqlite3 *open_database(const TestPath *folder, const char *sql) {
    sqlite3 *database = NULL;
    require(sqlite3_open(scratch_path(folder, "sortie.db").text, &database) == SQLITE_OK);
    sqlite3_busy_timeout(database, 60000);
    require(sqlite3_exec(database, sql, NULL, NULL, NULL) == SQLITE_OK);
    return database;
}

static TestPath folder_with_schema_1(void) {
    const TestPath folder = scratch_create();
    const FileBytes sql = read_all(FIXTURES "/schema-1.sql");
    sqlite3_close(open_database(&folder, sql.data));
    free(sql.data);
    return folder;
}

static void crash(Rig *rig) {
    kill(rig->server.pid, SIGKILL);
    process_wait(&rig->server);
    rig_stop(rig);
}

// Those of the best player, who must be the only one.
static long lifetime_points(const Rig *rig) {
    const Output top = CTL(rig, "top");
    char *after_rank = NULL;
    const long rank = strtol(strchr(top.text, '\n'), &after_rank, 10);
    if (rank == 0) {
        return 0;
    }
    assert_string_equal(strchr(after_rank, '\n'), "\n");
    return strtol(after_rank, NULL, 10);
}

static uint32_t score_of(const Player *player) {
    const View *view = client_view(player->client);
    return view != NULL ? view->own.score : 0;
}

TEST(scores_add_up_by_key_through_a_crash_and_a_stop) {
    static const char name[] = "');DROP TABLE x;%n";
    const char *const *flags =
        ARGS("--map", "random:40x23", "--bots", "3", "--bot-skill", "easy", "--set",
             "difficulty=classic", "--set", "tank-health=1", "--set", "plane-lives=50");
    const TestPath folder = scratch_create();
    Rig *rig = rig_start(&folder, flags);
    Player *player = rig_join(rig, name, 1, NULL);
    Player *guest = rig_join(rig, "Guest", 1, NULL);
    player->fights = guest->fights = true;
    AWAIT(rig, score_of(player) > 0 && score_of(guest) > 0);
    assert_output(CTL(rig, "restart"), 0, "");
    const long first = lifetime_points(rig);
    assert_true(first > 0);
    crash(rig);

    rig = rig_start(&folder, flags);
    assert_int_equal(lifetime_points(rig), first);
    assert_output(CTL(rig, "top"), 0, name);
    player = rig_join(rig, "Renamed", 1, NULL);
    player->fights = true;
    AWAIT(rig, score_of(player) > 0);
    const long second = score_of(player);
    kill(rig->server.pid, SIGTERM);
    assert_int_equal(process_wait(&rig->server), 0);
    rig_stop(rig);

    rig = rig_start(&folder, flags);
    assert_true(lifetime_points(rig) >= first + second);
    assert_output(CTL(rig, "top"), 0, "Renamed");
    rig_stop(rig);
    scratch_remove(&folder);
}

static Reason join_result(Rig *rig, uint8_t identity) {
    Player *player = rig_join(rig, "Visitor", identity, NULL);
    const bool is_closed = client_state(player->client) == CLIENT_CLOSED;
    const Reason reason = is_closed ? client_close_reason(player->client) : REASON_NONE;
    player_leave(player);
    return reason;
}

TEST(a_ban_holds_by_key_and_address_until_lifted_or_over) {
    const TestPath folder = scratch_create();
    Rig *rig = rig_start(&folder, NO_FLAGS);
    const Player *player = rig_join(rig, "Vulture", 1, NULL);
    assert_output(CTL(rig, "ban", "vulture", "3h", "spawn", "camping"), 0, "for 3 hours");
    AWAIT(rig, client_state(player->client) == CLIENT_CLOSED);
    assert_contains(client_close_sentence(player->client), "for 3 hours: spawn camping");
    crash(rig);

    rig = rig_start(&folder, NO_FLAGS);
    assert_output(CTL(rig, "bans"), 0, "Vulture, key ");
    assert_int_equal(join_result(rig, 2), REASON_BANNED);
    assert_output(CTL(rig, "unban", "127.0.0.1"), 0, "unbanned Vulture");
    assert_output(CTL(rig, "unban", "Vulture"), 1, "no ban has");

    const PlayerKey key = auth_answer(&(Identity){{1}}, &(Nonce){{0}}, "").key;
    const KeyText hex = key_text(&key);
    assert_output(CTL(rig, "ban", hex.text), 0, "for ever");
    assert_int_equal(join_result(rig, 1), REASON_BANNED);
    assert_int_equal(join_result(rig, 2), REASON_NONE);
    assert_output(CTL(rig, "unban", hex.text), 0, "unbanned");

    assert_output(CTL(rig, "ban", "127.0.0.1", "1s"), 0, "banned address 127.0.0.1");
    AWAIT(rig, output_has(CTL(rig, "bans"), "nobody is banned"));
    assert_int_equal(join_result(rig, 1), REASON_NONE);
    rig_stop(rig);
    scratch_remove(&folder);
}

TEST(servers_that_share_a_folder_share_their_bans) {
    const TestPath folder = scratch_create();
    Rig *first = rig_start(&folder, NO_FLAGS);
    Rig *second = rig_start(&folder, NO_FLAGS);
    const Player *player = rig_join(second, "Vulture", 1, NULL);
    assert_output(CTL(first, "ban", "127.0.0.1"), 0, "banned");
    AWAIT(second, client_state(player->client) == CLIENT_CLOSED);
    assert_int_equal(client_close_reason(player->client), REASON_BANNED);
    assert_output(CTL(second, "unban", "127.0.0.1"), 0, "unbanned");
    AWAIT(first, output_has(CTL(first, "bans"), "nobody is banned"));
    rig_stop(first);
    rig_stop(second);
    scratch_remove(&folder);
}

TEST(a_database_of_schema_1_still_opens) {
    const TestPath folder = folder_with_schema_1();
    Rig *rig = rig_start(&folder, NO_FLAGS);
    assert_output(CTL(rig, "top"), 0, "   1      120       30 0101");
    assert_output(CTL(rig, "top", "2"), 0, "0202 Épervier\n");
    const Output bans = CTL(rig, "bans");
    assert_output(bans, 0, "Vulture, key 030303030303 and address 192.0.2.3, for ever: cheating");
    assert_output(bans, 0, "until 2200");
    assert_false(output_has(bans, "over long ago"));
    rig_stop(rig);
    scratch_remove(&folder);
}

static void expect_refusal(const TestPath *folder, const char *cause) {
    const TestPath path = scratch_path(folder, "sortie.db");
    const FileBytes before = read_all(path.text);
    assert_output(RUN("sortie-server", "--bind", "127.0.0.1", "--port", "0", "--duration", "0.1",
                      "--state-dir", folder->text),
                  2, cause);
    const FileBytes after = read_all(path.text);
    assert_int_equal(after.size, before.size);
    assert_memory_equal(after.data, before.data, before.size);
    free(before.data);
    free(after.data);
}

TEST(a_newer_foreign_or_damaged_database_is_refused_untouched) {
    const TestPath folder = folder_with_schema_1();
    const FileBytes good = read_all(scratch_path(&folder, "sortie.db").text);
    static const char *const edits[][2] = {
        {"PRAGMA user_version = 2", "a newer Sortie wrote it"},
        {"PRAGMA application_id = 0", "not a Sortie database"},
        {"DROP TABLE players", "damaged"},
    };
    for (size_t i = 0; i < sizeof edits / sizeof edits[0]; i++) {
        scratch_write(&folder, "sortie.db", good.data, good.size);
        sqlite3_close(open_database(&folder, edits[i][0]));
        expect_refusal(&folder, edits[i][1]);
    }
    const size_t cuts[] = {1, 100, good.size / 2};
    for (size_t i = 0; i < sizeof cuts / sizeof cuts[0]; i++) {
        scratch_write(&folder, "sortie.db", good.data, cuts[i]);
        expect_refusal(&folder, "damaged");
    }
    // First a page of data, and then the header too.
    const size_t scribbles[] = {good.size / 2, 0};
    for (size_t i = 0; i < sizeof scribbles / sizeof scribbles[0]; i++) {
        memset(good.data + scribbles[i], 0x55, 512);
        scratch_write(&folder, "sortie.db", good.data, good.size);
        expect_refusal(&folder, "damaged");
    }
    free(good.data);
    scratch_remove(&folder);
}

static void expect_play_to_go_on(Rig *rig, const Player *player) {
    const uint64_t snapshots = client_stats(player->client).snapshots;
    AWAIT(rig, client_stats(player->client).snapshots > snapshots + 5);
}

TEST(a_full_or_stuck_disk_loses_nothing_and_stops_nobody) {
    const TestPath folder = scratch_create();
    Rig *rig = rig_start(&folder, NO_FLAGS);
    const Player *player = rig_join(rig, "Falcon", 1, NULL);

    // The log stays below this size, and SQLite's journal does not.
    struct rlimit usual;
    require(prlimit(rig->server.pid, RLIMIT_FSIZE, NULL, &usual) == 0);
    require(prlimit(rig->server.pid, RLIMIT_FSIZE, &(struct rlimit){4000, usual.rlim_max}, NULL) ==
            0);
    assert_output(CTL(rig, "ban", "192.0.2.1"), 0, "not saved yet");
    process_await(&rig->server, "error cannot save scores and bans");
    expect_play_to_go_on(rig, player);

    sqlite3 *hog = open_database(&folder, "BEGIN EXCLUSIVE");
    require(prlimit(rig->server.pid, RLIMIT_FSIZE, &usual, NULL) == 0);
    process_type(&rig->server, "ban 192.0.2.2");
    AWAIT(rig, rig_metric(rig, "sortie_store_waiting_changes") == 2);
    expect_play_to_go_on(rig, player);
    sqlite3_close(hog);
    AWAIT(rig, rig_metric(rig, "sortie_store_waiting_changes") == 0);
    process_await(&rig->server, "being saved again");
    crash(rig);

    rig = rig_start(&folder, NO_FLAGS);
    assert_output(CTL(rig, "bans"), 0, "192.0.2.1");
    assert_output(CTL(rig, "bans"), 0, "192.0.2.2");
    rig_stop(rig);
    scratch_remove(&folder);
}

TEST(setting_the_date_neither_lifts_nor_lengthens_a_ban) {
    enum { TERM_S = 600, HOUR_S = 3600 };
    Ban ban = {.has_host = true, .host = 7};
    ban_start(&ban, TERM_S, 0);
    BanList known = {0};
    assert_true(ban_list_add(&known, &ban, 0));
    for (int64_t jump_s = -HOUR_S; jump_s <= HOUR_S; jump_s += 2 * HOUR_S) {
        BanList reread = {0};
        ban_resume(&ban, ban.expires_unix_s - TERM_S + jump_s, 0);
        assert_true(ban_list_add(&reread, &ban, 0));
        ban_list_refresh(&known, reread);
        assert_non_null(ban_list_find(&known, &ban.key, 7, (TERM_S - 1) * US_PER_S));
        assert_null(ban_list_find(&known, &ban.key, 7, (TERM_S + 1) * US_PER_S));
    }
    ban_list_destroy(&known);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(scores_add_up_by_key_through_a_crash_and_a_stop),
        cmocka_unit_test(a_ban_holds_by_key_and_address_until_lifted_or_over),
        cmocka_unit_test(servers_that_share_a_folder_share_their_bans),
        cmocka_unit_test(a_database_of_schema_1_still_opens),
        cmocka_unit_test(a_newer_foreign_or_damaged_database_is_refused_untouched),
        cmocka_unit_test(a_full_or_stuck_disk_loses_nothing_and_stops_nobody),
        cmocka_unit_test(setting_the_date_neither_lifts_nor_lengthens_a_ban),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
