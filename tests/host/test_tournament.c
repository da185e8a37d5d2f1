// Setting and locking teams, letting in only listed keys, and stepping through the rotation.
#include "tests/host/table.h"

static Team team_of(Table *table, const Player *player) {
    table_run(table, 1);
    return table_info(table, player).team;
}

TEST(teams_stay_as_they_were_set_however_uneven) {
    Table *table = table_create("mode = teams");
    const Player *first = table_join(table, "Red Kite", 1, 2);
    const Player *second = table_join(table, "Falcon", 2, 3);
    assert_output(table_command(table, "team red kite red"), 0,
                  "moved Red Kite (#1) to the red team");
    assert_output(table_command(table, "team 2 red"), 0, "moved Falcon");
    assert_true(team_of(table, first) == TEAM_RED && team_of(table, second) == TEAM_RED);
    table_command(table, "next");
    assert_true(team_of(table, first) == TEAM_RED && team_of(table, second) == TEAM_RED);
    table_command(table, "team Falcon any");
    assert_int_equal(team_of(table, second), TEAM_BLUE);

    assert_output(table_command(table, "team Falcon green"), 2, "the team");
    assert_output(table_command(table, "team Falcon"), 2, "usage: team");
    assert_output(table_command(table, "team Osprey red"), 1, "no player");
    table_command(table, "mode deathmatch");
    assert_output(table_command(table, "team Falcon red"), 1, "no teams in deathmatch");
    table_destroy(table);
}

TEST(locked_teams_change_only_by_command) {
    Table *table = table_create("mode = teams\nlock-teams = yes\nidle-timeout = 2");
    Player *player = table_join(table, "Falcon", 1, 2);
    const Player *caster = table_join(table, "Kite", 2, 3);
    table_command(table, "team Falcon red");
    table_command(table, "team Kite spectator");
    client_request_role(player->client, ROLE_BLUE);
    client_request_role(player->client, ROLE_SPECTATOR);
    client_request_role(caster->client, ROLE_BLUE);
    table_run(table, 10);
    assert_int_equal(team_of(table, player), TEAM_RED);
    assert_true(table_info(table, caster).spectator);
    assert_contains(player->heard, "The teams are locked");

    table_command(table, "set idle-timeout=0");
    table_command(table, "set lock-teams=no");
    client_request_role(player->client, ROLE_BLUE);
    assert_int_equal(team_of(table, player), TEAM_BLUE);
    table_destroy(table);
}

TEST(a_returning_player_keeps_their_team) {
    Table *table = table_create("mode = teams\nlock-teams = yes");
    Player *chosen = table_join(table, "Falcon", 1, 2);
    Player *dealt = table_join(table, "Kite", 2, 3);
    Player *caster = table_join(table, "Heron", 3, 4);
    table_join(table, "Osprey", 4, 5);
    const Team team = team_of(table, dealt);
    table_commandf(table, "team Falcon %s", team == TEAM_RED ? "red" : "blue");
    table_commandf(table, "team Osprey %s", team == TEAM_RED ? "red" : "blue");
    table_command(table, "team Heron spectator");
    table_leave(table, chosen);
    table_leave(table, dealt);
    table_leave(table, caster);
    table_command(table, "next");
    table_run(table, 70);
    assert_int_equal(team_of(table, table_join(table, "Renamed", 1, 9)), team);
    assert_int_equal(team_of(table, table_join(table, "Kite", 2, 3)), team);
    assert_true(table_info(table, table_join(table, "Heron", 3, 4)).spectator);
    table_destroy(table);
}

TEST(a_closed_server_lets_in_only_listed_keys_and_moderators) {
    Table *table = table_create("");
    const Player *listed = table_join(table, "Falcon", 1, 2);
    const Player *unlisted = table_join(table, "Kite", 2, 3);
    assert_output(table_command(table, "allow add Falcon"), 0, "now on the allowed list");
    table_commandf(table, "moderator add %s", player_key(3).text);
    table_command(table, "set allowed-only=yes");
    table_run(table, 1);
    assert_int_equal(client_state(listed->client), CLIENT_PLAYING);
    assert_int_equal(client_close_reason(unlisted->client), REASON_NOT_ALLOWED);
    assert_int_equal(client_state(table_join(table, "Heron", 3, 4)->client), CLIENT_PLAYING);

    const Player *knocker = table_join(table, "Osprey", 4, 5);
    assert_int_equal(client_close_reason(knocker->client), REASON_NOT_ALLOWED);
    assert_contains(client_close_sentence(knocker->client), player_short_key(4).text);
    assert_output(table_commandf(table, "allow add %s", player_short_key(4).text), 0, "Osprey");
    assert_int_equal(client_state(table_join(table, "Osprey", 4, 5)->client), CLIENT_PLAYING);
    assert_output(table_command(table, "allow list"), 0, player_key(4).text);

    assert_output(table_command(table, "allow remove Heron"), 1, "is not on the allowed list");
    assert_output(table_command(table, "allow remove Falcon"), 0, "no longer");
    table_run(table, 1);
    assert_int_equal(client_close_reason(listed->client), REASON_NOT_ALLOWED);
    table_destroy(table);
}

TEST(maps_lists_the_rotation_and_next_steps_through_it) {
    Table *table = table_create("mode = teams\nmap = foundry\nmap = deathmatch:ledges");
    assert_string_equal(table_command(table, "maps").text, "playing      teams      foundry\n"
                                                           "        next deathmatch ledges\n");
    assert_output(table_command(table, "next"), 0, "playing deathmatch on ledges");
    assert_string_equal(table_command(table, "maps").text, "        next teams      foundry\n"
                                                           "playing      deathmatch ledges\n");
    assert_output(table_command(table, "next"), 0, "playing teams on foundry");
    table_destroy(table);
}

TEST(a_second_client_is_no_way_round_locked_teams) {
    Table *table = table_create("mode = teams\nlock-teams = yes");
    table_join(table, "Falcon", 1, 2);
    table_join(table, "Heron", 2, 3);
    table_command(table, "team Falcon red");
    table_command(table, "team Heron spectator");
    assert_int_equal(team_of(table, table_join(table, "Spy", 1, 2)), TEAM_RED);
    assert_true(table_info(table, table_join(table, "Ringer", 2, 3)).spectator);
    table_destroy(table);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(teams_stay_as_they_were_set_however_uneven),
        cmocka_unit_test(locked_teams_change_only_by_command),
        cmocka_unit_test(a_returning_player_keeps_their_team),
        cmocka_unit_test(a_closed_server_lets_in_only_listed_keys_and_moderators),
        cmocka_unit_test(maps_lists_the_rotation_and_next_steps_through_it),
        cmocka_unit_test(a_second_client_is_no_way_round_locked_teams),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
