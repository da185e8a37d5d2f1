// Finding, banning and muting someone who has left, and forgetting them.
#include <stdio.h>

#include "tests/host/stored.h"
#include "tests/host/table.h"

static Table *table_in(const TestPath *folder) {
    char settings[TEST_PATH_BYTES + 16];
    snprintf(settings, sizeof settings, "state-dir = %s", folder->text);
    return table_create(settings);
}

static void visit(Table *table, const char *name, uint8_t identity, uint32_t address) {
    table_leave(table, table_join(table, name, identity, address));
}

static Reason refusal(Table *table, uint8_t identity, uint32_t address) {
    return client_close_reason(table_join(table, "Stranger", identity, address)->client);
}

TEST(seen_finds_by_part_of_a_name_by_key_and_by_address) {
    Table *table = table_create("");
    visit(table, "Red Kite", 1, 2);
    visit(table, "100%_'", 1, 3);
    table_join(table, "Falcon", 2, 4);
    char row[128];
    snprintf(row, sizeof row, "127.0.0.2       %s Red Kite\n", player_short_key(1).text);
    assert_output(table_command(table, "seen"), 0, row);
    assert_output(table_command(table, "seen KITE"), 0, row);
    assert_output(table_command(table, "seen 127.0.0.2"), 0, row);
    assert_output(table_command(table, "seen falcon"), 0, "here now");
    assert_false(output_has(table_command(table, "seen kite"), "here now"));
    const Output aliases = table_commandf(table, "seen %s", player_short_key(1).text);
    assert_true(output_has(aliases, "Red Kite") && output_has(aliases, "100%_'"));
    assert_false(output_has(aliases, "Falcon"));
    assert_false(output_has(table_command(table, "seen %"), "Kite"));
    assert_output(table_command(table, "seen Osprey"), 1, "nobody like 'Osprey' has been seen");
    table_destroy(table);
}

TEST(a_leaver_is_banned_by_name_short_key_or_id) {
    Table *table = table_create("");
    visit(table, "Red Kite", 1, 2);
    visit(table, "Vulture", 2, 3);
    visit(table, "Heron", 3, 4);
    assert_output(table_command(table, "ban red kite 2h rude"), 0, "127.0.0.2, for 2 hours: rude");
    assert_output(table_commandf(table, "ban %s", player_short_key(2).text), 0, "banned Vulture");
    assert_output(table_command(table, "ban #3"), 0, "banned Heron");
    assert_int_equal(refusal(table, 1, 9), REASON_BANNED);
    assert_int_equal(refusal(table, 9, 3), REASON_BANNED);
    assert_int_equal(refusal(table, 3, 9), REASON_BANNED);
    table->now_us += (int64_t)3600 * US_PER_S;
    table_run(table, 1);
    assert_output(table_command(table, "ban #3"), 1, "none had it");
    assert_output(table_command(table, "ban Osprey"), 1, "none had it");
    assert_output(table_command(table, "ban 0123456789ab"), 1, "or give all 64 digits");
    table_destroy(table);
}

TEST(a_name_that_could_mean_two_people_means_neither) {
    Table *table = table_create("");
    visit(table, "Pilot", 1, 2);
    visit(table, "Pilot", 2, 3);
    const Output both = table_command(table, "ban Pilot");
    assert_output(both, 1, player_short_key(1).text);
    assert_output(both, 1, player_short_key(2).text);

    visit(table, "Big Bob", 3, 4);
    table_join(table, "Big", 4, 5);
    assert_output(table_command(table, "ban Big Bob 1h"), 1, "or Big Bob (#3), who has left");
    assert_output(table_command(table, "bans"), 0, "nobody is banned");
    assert_output(table_command(table, "ban \"Big Bob\" 1h"), 0, "banned Big Bob");

    // A key is never taken for a name.
    table_join(table, player_short_key(1).text, 5, 6);
    assert_output(table_commandf(table, "ban %s", player_short_key(1).text), 0, "banned Pilot");
    table_destroy(table);
}

TEST(a_mute_follows_the_key_until_its_term_ends) {
    Table *table = table_create("");
    Player *listener = table_join(table, "Falcon", 1, 2);
    visit(table, "Vulture", 2, 3);
    assert_output(table_command(table, "mute Vulture 2 hours"), 2, "the term must be");
    assert_output(table_command(table, "mute Vulture 20s"), 0, "for 20 seconds");
    Player *muted = table_join(table, "Dove", 2, 4);
    const Player *guest = table_join(table, "Guest", 2, 4);
    assert_true(table_info(table, guest).muted);
    assert_false(table_info(table, listener).muted);
    assert_contains(table_say(table, muted, "noise"), "muted");
    table_run(table, 20);
    table_say(table, muted, "sorry");
    assert_null(strstr(listener->heard, "noise"));
    assert_contains(listener->heard, "sorry");
    table_destroy(table);
}

TEST(mutes_and_visits_outlast_a_crash) {
    const TestPath folder = scratch_create();
    Rig *rig = rig_start(&folder, NO_FLAGS);
    rig_join(rig, "Vulture", 1, NULL);
    rig_join(rig, "Heron", 2, NULL);
    assert_output(CTL(rig, "mute", "Vulture", "3h"), 0, "for 3 hours");
    assert_output(CTL(rig, "mute", "Heron"), 0, "for ever");
    crash(rig);

    rig = rig_start(&folder, NO_FLAGS);
    assert_output(CTL(rig, "mutes"), 0, "Vulture, for 3 hours");
    assert_output(CTL(rig, "seen", "Heron"), 0, "127.0.0.1");
    assert_output(CTL(rig, "unmute", "Heron"), 0, "unmuted Heron");
    crash(rig);

    rig = rig_start(&folder, NO_FLAGS);
    rig_join(rig, "Heron", 2, NULL);
    assert_false(output_has(CTL(rig, "players"), "muted"));
    rig_join(rig, "Dove", 1, NULL);
    assert_output(CTL(rig, "players"), 0, "player,muted");
    rig_stop(rig);
    scratch_remove(&folder);
}

TEST(a_full_list_refuses_a_key_unless_another_has_ended) {
    TagList list = {0};
    for (uint32_t i = 0; i < TAGS_MAX; i++) {
        const Tag tag = {.key = {{(uint8_t)(i >> 8), (uint8_t)i}},
                         .term.ends_us = i == 7 ? 10 : INT64_MAX};
        assert_true(tag_list_set(&list, &tag, 0));
    }
    const Tag last = {.key = {{0xFF}}, .term.ends_us = INT64_MAX};
    assert_false(tag_list_set(&list, &last, 9));
    assert_true(tag_list_set(&list, &last, 10));
    assert_non_null(tag_list_find(&list, &(PlayerKey){{0, 8}}, 10));
    tag_list_destroy(&list);
}

static bool file_holds(const TestPath *file, const char *text) {
    const FileBytes bytes = read_all(file->text);
    const bool holds = memmem(bytes.data, bytes.size, text, strlen(text)) != NULL;
    free(bytes.data);
    return holds;
}

TEST(an_address_is_erased_thirty_days_after_its_visit_or_its_ban) {
    const TestPath folder = scratch_create();
    const TestPath file = scratch_path(&folder, "sortie.db");
    Table *table = table_in(&folder);
    visit(table, "Vulture", 1, 201);
    visit(table, "Falcon", 2, 202);
    assert_output(table_command(table, "ban 192.0.2.77 1h"), 0, "banned");
    table_destroy(table);
    sqlite3_close(open_database(
        &folder, "PRAGMA secure_delete = ON; UPDATE visits SET last_seen = last_seen - 29 * 86400;"
                 "UPDATE visits SET last_seen = last_seen - 86400 - 60 WHERE name = 'Vulture';"
                 "UPDATE bans SET expires = expires - 31 * 86400"));
    assert_true(file_holds(&file, "127.0.0.201") && file_holds(&file, "192.0.2.77"));

    table = table_in(&folder);
    assert_false(file_holds(&file, "127.0.0.201") || file_holds(&file, "192.0.2.77"));
    assert_output(table_command(table, "seen Vulture"), 1, "nobody like");
    assert_output(table_command(table, "seen Falcon"), 0, "29 days ago      127.0.0.202");
    table_destroy(table);
    scratch_remove(&folder);
}

TEST(the_released_database_is_upgraded_with_all_its_rows) {
    const TestPath folder = scratch_create();
    const FileBytes released = read_all(SORTIE_SOURCE_DIR "/tests/release/e52843f/sortie.db");
    const TestPath file = scratch_write(&folder, "sortie.db", released.data, released.size);
    free(released.data);
    assert_output(
        RUN("sortie-server", "--bind", "127.0.0.1", "--check", "--state-dir", folder.text), 0, "");
    assert_int_equal(count_rows(&file, "pragma_user_version WHERE user_version = 1"), 1);

    Table *table = table_in(&folder);
    assert_output(table_command(table, "seen Ace"), 0, "-               8a88e3dd7409 Ace");
    assert_output(table_command(table, "mute Ace 1d"), 0, "muted Ace (key 8a88e3dd7409)");
    assert_output(table_command(table, "ban 8a88e3dd7409"), 0, "Ace, key 8a88e3dd7409, for ever");
    table_destroy(table);
    assert_int_equal(count_rows(&file, "pragma_user_version WHERE user_version = 2"), 1);
    assert_int_equal(count_rows(&file, "players WHERE name = 'Ace' AND points = 11"), 1);
    assert_int_equal(count_rows(&file, "bans"), 3);

    table = table_in(&folder);
    assert_output(table_command(table, "mutes"), 0, "Ace, for 24 hours");
    table_destroy(table);
    scratch_remove(&folder);
}

TEST(a_crowd_from_one_address_pushes_out_only_its_own_visits) {
    const TestPath folder = scratch_create();
    const TestPath file = scratch_path(&folder, "sortie.db");
    Table *table = table_in(&folder);
    visit(table, "Vulture", 1, 2);
    visit(table, "Dove", 1, 2);
    table_destroy(table);
    char sql[512];
    snprintf(sql, sizeof sql,
             "UPDATE visits SET last_seen = last_seen - 86400;"
             "WITH RECURSIVE n(i) AS (SELECT 3 UNION ALL SELECT i + 1 FROM n WHERE i < %d)"
             " INSERT INTO visits SELECT zeroblob(32), i, '192.0.2.1', strftime('%%s') - 60 FROM n",
             VISITS_MAX);
    sqlite3_close(open_database(&folder, sql));

    table = table_in(&folder);
    visit(table, "Falcon", 2, 3);
    table_destroy(table);
    assert_int_equal(count_rows(&file, "visits"), VISITS_AFTER_TRIM);
    assert_int_equal(count_rows(&file, "visits WHERE name IN ('Vulture', 'Dove', 'Falcon')"), 3);
    scratch_remove(&folder);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(seen_finds_by_part_of_a_name_by_key_and_by_address),
        cmocka_unit_test(a_leaver_is_banned_by_name_short_key_or_id),
        cmocka_unit_test(a_name_that_could_mean_two_people_means_neither),
        cmocka_unit_test(a_mute_follows_the_key_until_its_term_ends),
        cmocka_unit_test(mutes_and_visits_outlast_a_crash),
        cmocka_unit_test(a_full_list_refuses_a_key_unless_another_has_ended),
        cmocka_unit_test(an_address_is_erased_thirty_days_after_its_visit_or_its_ban),
        cmocka_unit_test(the_released_database_is_upgraded_with_all_its_rows),
        cmocka_unit_test(a_crowd_from_one_address_pushes_out_only_its_own_visits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
