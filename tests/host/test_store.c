// The database, through restarts, crashes, shared folders and bad disks.
#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <unistd.h>

#include "tests/host/stored.h"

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
    assert_output(
        RUN("sortie-server", "--bind", "127.0.0.1", "--check", "--state-dir", folder->text), 2,
        cause);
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
        {"PRAGMA user_version = 3", "a newer Sortie wrote it"},
        {"PRAGMA application_id = 0", "not a Sortie database"},
        {"DROP TABLE players", "damaged"},
        {"DROP TABLE players; DROP TABLE bans; PRAGMA application_id = 0; PRAGMA user_version = 0",
         "not a Sortie database"},
    };
    for (size_t i = 0; i < sizeof edits / sizeof edits[0]; i++) {
        scratch_write(&folder, "sortie.db", good.data, good.size);
        sqlite3_close(open_database(&folder, edits[i][0]));
        expect_refusal(&folder, edits[i][1]);
    }
    const size_t cuts[] = {0, 1, 100, good.size / 2};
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

static void expect_exit(Rig *rig, int code, const char *last_words) {
    kill(rig->server.pid, SIGTERM);
    assert_int_equal(process_wait(&rig->server), code);
    assert_contains(rig->server.err, last_words);
    rig_stop(rig);
}

static Process start_in_default_folder(const TestPath *folder) {
    setenv("STATE_DIRECTORY", folder->text, 1);
    const Process server =
        process_start(ARGS("sortie-server", "--bind", "127.0.0.1", "--port", "0"));
    unsetenv("STATE_DIRECTORY");
    return server;
}

TEST(a_locked_default_database_is_waited_for_and_never_gone_without) {
    const TestPath folder = folder_with_schema_1();
    sqlite3 *hog = open_database(&folder, "BEGIN EXCLUSIVE");
    Process server = start_in_default_folder(&folder);
    assert_int_equal(process_wait(&server), 1);
    assert_contains(server.err, "sortie.db: another program keeps it locked");
    assert_string_equal(server.out, "");
    process_destroy(&server);

    server = start_in_default_folder(&folder);
    process_await(&server, "waiting up to");
    sqlite3_close(hog);
    process_await_port(&server);
    process_type(&server, "bans");
    process_await(&server, "cheating");
    process_destroy(&server);
    scratch_remove(&folder);
}

TEST(servers_that_start_at_once_make_one_database) {
    const TestPath folder = scratch_create();
    Process servers[4];
    for (size_t i = 0; i < 4; i++) {
        servers[i] = start_in_default_folder(&folder);
    }
    for (size_t i = 0; i < 4; i++) {
        char ban[32];
        snprintf(ban, sizeof ban, "ban 192.0.2.%zu", i + 1);
        process_await_port(&servers[i]);
        process_type(&servers[i], ban);
        process_type(&servers[i], "quit");
        assert_int_equal(process_wait(&servers[i]), 0);
        process_destroy(&servers[i]);
    }
    const TestPath file = scratch_path(&folder, "sortie.db");
    assert_int_equal(count_rows(&file, "bans"), 4);
    scratch_remove(&folder);
}

TEST(a_deleted_folder_is_written_again_with_all_that_it_held) {
    const TestPath folder = folder_with_schema_1();
    const TestPath file = scratch_path(&folder, "sortie.db");
    const int64_t players = count_rows(&file, "players");
    Rig *rig = rig_start(&folder, NO_FLAGS);
    kill(rig->server.pid, SIGSTOP);
    scratch_remove(&folder);
    kill(rig->server.pid, SIGCONT);
    process_type(&rig->server, "ban 192.0.2.99");
    process_await(&rig->server, "banned address");
    AWAIT(rig, output_has(CTL(rig, "bans"), "192.0.2.99"));
    expect_exit(rig, 0, "sortie.db was deleted or moved, and has been written again");
    assert_int_equal(count_rows(&file, "players"), players);
    assert_int_equal(count_rows(&file, "bans WHERE address IN ('192.0.2.3', '192.0.2.99')"), 2);
    scratch_remove(&folder);
}

TEST(a_file_that_is_moved_or_copied_over_is_followed) {
    // One edit each, so that the two files have the same change counter.
    const TestPath folder = folder_with_schema_1();
    const TestPath other = folder_with_schema_1();
    const TestPath file = scratch_path(&folder, "sortie.db");
    const TestPath other_file = scratch_path(&other, "sortie.db");
    sqlite3_close(open_database(&folder, "UPDATE bans SET reason = 'first'"));
    sqlite3_close(open_database(&other, "UPDATE bans SET reason = 'copied'"));
    Rig *rig = rig_start(&folder, NO_FLAGS);
    const FileBytes copy = read_all(other_file.text);
    FILE *in_place = fopen(file.text, "r+b");
    require(in_place != NULL);
    fwrite(copy.data, 1, copy.size, in_place);
    fclose(in_place);
    free(copy.data);
    AWAIT(rig, output_has(CTL(rig, "bans"), "copied"));

    sqlite3_close(open_database(&other, "UPDATE bans SET reason = 'moved'"));
    require(rename(other_file.text, file.text) == 0);
    AWAIT(rig, output_has(CTL(rig, "bans"), "moved"));
    assert_false(output_has(CTL(rig, "ban", "192.0.2.99"), "not saved"));
    assert_int_equal(count_rows(&file, "bans WHERE address = '192.0.2.99'"), 1);
    expect_exit(rig, 0, "sortie.db was replaced");
    scratch_remove(&other);
    scratch_remove(&folder);
}

TEST(losing_data_gives_its_cause_and_a_failing_exit_code) {
    const TestPath folder = folder_with_schema_1();
    const TestPath file = scratch_path(&folder, "sortie.db");
    Rig *rig = rig_start(&folder, NO_FLAGS);
    require(truncate(file.text, 0) == 0);
    assert_output(CTL(rig, "ban", "192.0.2.99"), 0, "it is empty");
    assert_output(CTL(rig, "bans"), 0, "cheating");
    require(remove(file.text) == 0);
    process_await(&rig->server, "being saved again");
    expect_exit(rig, 1, "the earlier scores in");
    assert_int_equal(count_rows(&file, "bans WHERE address IN ('192.0.2.3', '192.0.2.99')"), 2);

    rig = rig_start(&folder, NO_FLAGS);
    sqlite3 *hog = open_database(&folder, "BEGIN EXCLUSIVE");
    assert_output(CTL(rig, "ban", "192.0.2.98"), 0, "another program keeps it locked");
    expect_exit(rig, 1, "1 of the changes to scores and bans never reached");
    sqlite3_close(hog);

    rig = rig_start(&folder, NO_FLAGS);
    require(truncate(file.text, 0) == 0);
    process_await(&rig->server, "it is empty");
    expect_exit(rig, 1, "was left missing or unusable");
    scratch_remove(&folder);
}

TEST(bans_that_were_edited_into_nonsense_draw_a_warning) {
    const TestPath folder = folder_with_schema_1();
    sqlite3_close(open_database(&folder, "INSERT INTO bans VALUES"
                                         " (901, NULL, 'somewhere', '', '', 0, NULL),"
                                         " (902, NULL, '192.0.2.9', '', '', 0, '2200-01-01')"));
    expect_exit(rig_start(&folder, NO_FLAGS), 0, "warning 2 of the bans in");
    scratch_remove(&folder);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(scores_add_up_by_key_through_a_crash_and_a_stop),
        cmocka_unit_test(a_database_of_schema_1_still_opens),
        cmocka_unit_test(a_newer_foreign_or_damaged_database_is_refused_untouched),
        cmocka_unit_test(a_full_or_stuck_disk_loses_nothing_and_stops_nobody),
        cmocka_unit_test(a_locked_default_database_is_waited_for_and_never_gone_without),
        cmocka_unit_test(servers_that_start_at_once_make_one_database),
        cmocka_unit_test(a_deleted_folder_is_written_again_with_all_that_it_held),
        cmocka_unit_test(a_file_that_is_moved_or_copied_over_is_followed),
        cmocka_unit_test(losing_data_gives_its_cause_and_a_failing_exit_code),
        cmocka_unit_test(bans_that_were_edited_into_nonsense_draw_a_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
