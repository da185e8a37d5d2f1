// Votes, cast in chat by real client cores.
#include "tests/host/table.h"

#define VERSUS "mode = deathmatch\nidle-timeout = 0\n"

TEST(a_majority_of_addresses_changes_the_map_for_everyone) {
    Table *table = table_create(VERSUS "bots = 8");
    Player *caller = table_join(table, "Falcon", 1, 2);
    Player *housemate = table_join(table, "Kite", 2, 2);
    Player *second = table_join(table, "Osprey", 3, 3);
    Player *third = table_join(table, "Merlin", 4, 4);
    assert_contains(table_say(table, caller, "/vote map Citadel"),
                    "Falcon calls a vote to play deathmatch on citadel.");
    assert_contains(table_say(table, housemate, "/yes"), "Your address has already voted.");
    assert_contains(table_say(table, second, "/vote mode teams"), "Wait for the vote");
    assert_contains(table_say(table, third, "/no"), "You voted no.");
    assert_true(player_is_on(third, MODE_DEATHMATCH, "crossfire"));
    assert_contains(table_say(table, second, "/YES"), "passed, with 2 of 3 in favour");
    table_run(table, 3);
    for (uint32_t i = 0; i < table->player_count; i++) {
        assert_true(player_is_on(&table->players[i], MODE_DEATHMATCH, "citadel"));
    }
    table_destroy(table);
}

TEST(a_vote_that_nobody_backs_fails_and_its_caller_waits) {
    Table *table = table_create(VERSUS);
    Player *caller = table_join(table, "Falcon", 1, 2);
    Player *other = table_join(table, "Osprey", 2, 3);
    table_say(table, caller, "/vote mode coop");
    table_run(table, 30);
    assert_contains(caller->heard, "failed, with 1 of 2 in favour");
    assert_contains(table_say(table, other, "/yes"), "No vote is open.");
    assert_contains(table_say(table, caller, "/vote mode coop"), "try again in");
    table_run(table, 60);
    assert_contains(table_say(table, caller, "/vote mode coop"), "calls a vote");
    assert_contains(table_say(table, other, "/no"), "failed");
    assert_true(player_is_on(caller, MODE_DEATHMATCH, "crossfire"));
    table_destroy(table);
}

TEST(those_who_leave_or_only_watch_do_not_decide) {
    Table *table = table_create(VERSUS);
    Player *caller = table_join(table, "Falcon", 1, 2);
    Player *leaver = table_join(table, "Osprey", 2, 3);
    client_request_role(table_join(table, "Owl", 3, 4)->client, ROLE_SPECTATOR);
    assert_null(strstr(table_say(table, caller, "/vote mode coop"), "passed"));
    player_leave(leaver);
    table_run(table, 6);
    assert_contains(caller->heard, "passed, with 1 of 1");
    assert_true(player_is_on(caller, MODE_COOP, "frontier"));

    // Co-op cannot be played from the side, so the vote brings a mode with it.
    assert_contains(table_say(table, caller, "/vote map ledges"), "play deathmatch on ledges");
    table_run(table, 3);
    assert_true(player_is_on(caller, MODE_DEATHMATCH, "ledges"));
    table_destroy(table);
}

TEST(a_kick_needs_two_addresses_and_lasts_ten_minutes) {
    Table *table = table_create(VERSUS);
    Player *caller = table_join(table, "Falcon", 1, 2);
    Player *target = table_join(table, "Turkey Vulture", 2, 2);
    assert_contains(table_say(table, caller, "/vote kick Falcon"), "That is you.");
    assert_contains(table_say(table, caller, "/vote kick turkey vulture"), "at least 2 addresses");
    Player *second = table_join(table, "Osprey", 3, 3);
    assert_contains(table_say(table, caller, "/vote kick turkey vulture"), "calls a vote");
    assert_int_equal(client_state(target->client), CLIENT_PLAYING);
    table_say(table, second, "/yes");
    assert_int_equal(client_close_reason(target->client), REASON_BANNED);
    assert_contains(client_close_sentence(target->client), "for 10 minutes: voted out");
    assert_int_equal(client_state(caller->client), CLIENT_PLAYING);
    assert_int_equal(client_close_reason(table_join(table, "Dove", 2, 5)->client), REASON_BANNED);

    for (uint32_t i = 0; i < table->player_count; i++) {
        player_leave(&table->players[i]);
    }
    table->now_us += INT64_C(600) * US_PER_S;
    assert_int_equal(client_state(table_join(table, "Dove", 2, 5)->client), CLIENT_PLAYING);
    table_destroy(table);
}

TEST(claiming_to_be_a_bot_is_no_shelter) {
    Table *table = table_create(VERSUS "bots = 6");
    Player *caller = table_join(table, "Falcon", 1, 2);
    Player *second = table_join(table, "Osprey", 2, 3);
    const Player *voted_out = table_join(table, "Robot A", 3, 4);
    const Player *banned = table_join(table, "Robot B", 4, 5);
    table_say(table, caller, "/vote kick \"Robot A\"");
    table_say(table, second, "/yes");
    assert_int_equal(client_close_reason(voted_out->client), REASON_BANNED);
    assert_output(table_command(table, "players"), 0, "127.0.0.5:");
    assert_output(table_command(table, "ban Robot B"), 0, "address 127.0.0.5");
    table_run(table, 1);
    assert_int_equal(client_close_reason(banned->client), REASON_BANNED);
    assert_output(table_command(table, "kick #1"), 1, "the server's own");
    table_destroy(table);
}

TEST(players_choose_maps_by_name_and_never_by_path) {
    Table *table = table_create(VERSUS "map = " SORTIE_SOURCE_DIR "/data/maps/foundry.tmx");
    Player *player = table_join(table, "Falcon", 1, 2);
    for (const char *const *line = ARGS("/vote map " SORTIE_SOURCE_DIR "/data/maps/foundry.tmx",
                                        "/vote map random:1024x1024", "/vote map %s%n");
         *line != NULL; line++) {
        assert_string_equal(table_say(table, player, *line),
                            "This server has no such map; /maps lists them.\n");
    }
    assert_string_equal(table_say(table, player, "/maps"),
                        "Maps: foundry, frontier, crossfire, ledges, citadel, random.\n");
    assert_contains(table_say(table, player, "/quit"), "try /help");
    assert_contains(table_say(table, player, "/help"), "/vote kick NAME");
    assert_contains(table_say(table, player, "/vote"), "Try /vote map NAME");
    assert_null(table->host->stop_cause);
    table_destroy(table);
}

TEST(the_host_can_deny_votes_to_one_or_to_all) {
    Table *table = table_create(VERSUS "votes = off");
    Player *player = table_join(table, "Falcon", 1, 2);
    assert_contains(table_say(table, player, "/vote map random"), "not taking votes");
    assert_output(table_command(table, "set votes on"), 0, "votes = yes");
    assert_output(table_command(table, "mute Falcon"), 0, "muted");
    assert_contains(table_say(table, player, "/vote map random"), "You are muted.");
    table_destroy(table);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_majority_of_addresses_changes_the_map_for_everyone),
        cmocka_unit_test(a_vote_that_nobody_backs_fails_and_its_caller_waits),
        cmocka_unit_test(those_who_leave_or_only_watch_do_not_decide),
        cmocka_unit_test(a_kick_needs_two_addresses_and_lasts_ten_minutes),
        cmocka_unit_test(claiming_to_be_a_bot_is_no_shelter),
        cmocka_unit_test(players_choose_maps_by_name_and_never_by_path),
        cmocka_unit_test(the_host_can_deny_votes_to_one_or_to_all),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
