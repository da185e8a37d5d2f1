// Votes, called and cast by real client cores.
#include "tests/host/table.h"

#define VERSUS "mode = deathmatch\nidle-timeout = 0\n"

TEST(a_majority_changes_the_map_for_everyone) {
    Table *table = table_create(VERSUS "bots = 8");
    Player *caller = table_join(table, "Falcon", 1, 2);
    Player *housemate = table_join(table, "Kite", 2, 2);
    Player *second = table_join(table, "Osprey", 3, 3);
    Player *third = table_join(table, "Merlin", 4, 4);
    assert_contains(table_say(table, caller, "/vote map Citadel"),
                    "Falcon calls a vote to play deathmatch on citadel.");
    assert_contains(table_say(table, housemate, "/yes"), "You voted yes.");
    assert_contains(table_say(table, housemate, "/yes"), "You have already voted.");
    assert_contains(table_say(table, second, "/vote mode teams"), "Wait for the vote");
    assert_contains(table_say(table, third, "/no"), "You voted no.");
    assert_true(player_is_on(third, MODE_DEATHMATCH, "crossfire"));
    assert_contains(table_say(table, second, "/YES"), "passed, with 3 of 4 in favour");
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
    assert_string_equal(
        table_say(table, player, "/maps"),
        "Maps: foundry, frontier, oasis, icefield, crossfire, ledges, bastions, ramparts, citadel, "
        "mesa, heartland, random.\n");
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

TEST(a_motion_needs_most_people_and_most_addresses) {
    Table *table = table_create(VERSUS);
    Player *caller = table_join(table, "Falcon", 1, 2);
    Player *housemate = table_join(table, "Kite", 2, 2);
    assert_null(strstr(table_say(table, caller, "/vote mode teams"), "passed"));
    assert_contains(table_say(table, housemate, "/no"), "failed, with 1 of 2 in favour.");

    table_run(table, 60);
    Player *outsider = table_join(table, "Osprey", 3, 3);
    table_say(table, caller, "/vote mode teams");
    assert_null(strstr(table_say(table, housemate, "/yes"), "passed"));
    assert_contains(table_say(table, outsider, "/no"),
                    "failed, with 2 of 3 in favour but only 1 of 2 addresses.");
    table_destroy(table);
}

TEST(a_late_joiner_is_shown_the_vote_and_answers_without_chat) {
    Table *table = table_create(VERSUS);
    const Player *caller = table_join(table, "Falcon", 1, 2);
    const Player *silent = table_join(table, "Osprey", 2, 3);
    assert_false(client_vote(silent->client).is_open);
    client_call_vote(caller->client, MOTION_MAP, "Citadel");
    table_run(table, 10);
    const Player *late = table_join(table, "Merlin", 3, 4);
    table_run(table, 2);
    const Vote vote = client_vote(late->client);
    assert_true(vote.is_open && vote.motion.kind == MOTION_MAP);
    assert_int_equal(vote.motion.mode, MODE_DEATHMATCH);
    assert_string_equal(vote.motion.subject, "citadel");
    assert_string_equal(vote.caller, "Falcon");
    assert_true(vote.tally.yes == 1 && vote.tally.voters == 3 && vote.tally.addresses == 3);
    assert_in_range(vote.left_ms, 1, 18100);
    assert_int_equal(vote.own_answer, ANSWER_NONE);
    assert_int_equal(client_vote(caller->client).own_answer, ANSWER_YES);

    client_cast_vote(late->client, true);
    table_run(table, 5);
    assert_false(client_vote(silent->client).is_open);
    assert_true(player_is_on(silent, MODE_DEATHMATCH, "citadel"));

    // The answers to one vote do not count in the next.
    client_call_vote(silent->client, MOTION_MODE, "words to smuggle");
    table_run(table, 1);
    assert_int_equal(client_vote(late->client).tally.yes, 1);
    assert_string_equal(client_vote(late->client).motion.subject, "");
    table_destroy(table);
}

TEST(a_vote_to_kick_removes_only_the_one_it_names) {
    Table *table = table_create(VERSUS);
    const Player *caller = table_join(table, "Falcon", 1, 2);
    const Player *target = table_join(table, "#1 \"Ace\"", 2, 3);
    const Player *housemate = table_join(table, "Kite", 3, 3);
    client_call_vote(caller->client, MOTION_KICK, "#1 \"Ace\"");
    table_run(table, 1);
    client_cast_vote(housemate->client, true);
    table_run(table, 1);
    assert_int_equal(client_close_reason(target->client), REASON_BANNED);
    assert_int_equal(client_state(housemate->client), CLIENT_PLAYING);
    table_destroy(table);
}

TEST(a_vote_that_can_no_longer_be_carried_out_is_called_off) {
    for (const char *const *command = ARGS("drain", "set votes off"); *command != NULL; command++) {
        Table *table = table_create(VERSUS);
        Player *caller = table_join(table, "Falcon", 1, 2);
        table_join(table, "Osprey", 2, 3);
        table_say(table, caller, "/vote mode teams");
        table_command(table, *command);
        table_run(table, 1);
        assert_contains(caller->heard, "The vote to play teams is called off.");
        assert_false(client_vote(caller->client).is_open);
        table_destroy(table);
    }
}

TEST(an_empty_server_returns_to_its_settings) {
    for (const char *const *line = ARGS("/vote mode teams", "/vote map ledges"); *line; line++) {
        Table *table = table_create("idle-timeout = 0");
        Player *voter = table_join(table, "Falcon", 1, 2);
        table_say(table, voter, *line);
        table_run(table, 3);
        assert_int_not_equal(client_arena(voter->client)->mode, MODE_COOP);
        player_leave(voter);
        table_run(table, 6);
        assert_true(player_is_on(table_join(table, "Osprey", 2, 3), MODE_COOP, "frontier"));
        table_destroy(table);
    }
}

TEST(what_the_host_chose_outlasts_the_players) {
    Table *table = table_create("idle-timeout = 0");
    Player *player = table_join(table, "Falcon", 1, 2);
    table_command(table, "mode teams");
    table_command(table, "map ledges");
    player_leave(player);
    table_run(table, 6);
    assert_true(player_is_on(table_join(table, "Osprey", 2, 3), MODE_TEAMS, "ledges"));
    table_destroy(table);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_majority_changes_the_map_for_everyone),
        cmocka_unit_test(a_vote_that_nobody_backs_fails_and_its_caller_waits),
        cmocka_unit_test(those_who_leave_or_only_watch_do_not_decide),
        cmocka_unit_test(a_kick_needs_two_addresses_and_lasts_ten_minutes),
        cmocka_unit_test(claiming_to_be_a_bot_is_no_shelter),
        cmocka_unit_test(players_choose_maps_by_name_and_never_by_path),
        cmocka_unit_test(the_host_can_deny_votes_to_one_or_to_all),
        cmocka_unit_test(a_motion_needs_most_people_and_most_addresses),
        cmocka_unit_test(a_late_joiner_is_shown_the_vote_and_answers_without_chat),
        cmocka_unit_test(a_vote_to_kick_removes_only_the_one_it_names),
        cmocka_unit_test(a_vote_that_can_no_longer_be_carried_out_is_called_off),
        cmocka_unit_test(an_empty_server_returns_to_its_settings),
        cmocka_unit_test(what_the_host_chose_outlasts_the_players),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
