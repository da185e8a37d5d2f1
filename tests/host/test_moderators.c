// What a moderator can do over the network, and all that they and others cannot.
#include <stdio.h>

#include "base/memory.h"
#include "client/core/moderation.h"
#include "tests/host/table.h"

enum { LOG_BYTES = 8192 };

static void keep_line(void *context, const char *line) {
    strncat(context, line, LOG_BYTES - 1 - strlen(context));
}

// Returns what the sender then hears.
static const char *give(Table *table, Player *sender, Order order) {
    sender->heard[0] = '\0';
    client_order(sender->client, &order);
    table_run(table, 1);
    return sender->heard;
}

static Player *join_as_moderator(Table *table, const char *name, uint8_t identity,
                                 uint32_t address) {
    assert_output(table_commandf(table, "moderator add %s", player_key(identity).text), 0,
                  "is now a moderator");
    Player *moderator = table_join(table, name, identity, address);
    table_run(table, 0.5);
    assert_true(client_is_moderator(moderator->client));
    return moderator;
}

static void expect_orders_to_be_ignored(Table *table, Player *sender, const Player *target) {
    const PlayerInfo before = table_info(table, target);
    const uint32_t epoch = client_epoch(target->client);
    for (OrderKind kind = 0; kind < ORDER_KIND_COUNT; kind++) {
        const Order order = {kind, before.id, 60, ROLE_SPECTATOR, MODE_TEAMS, "foundry"};
        assert_contains(give(table, sender, order), "You are not a moderator here.");
    }
    const PlayerInfo after = table_info(table, target);
    assert_false(after.muted || after.spectator);
    assert_int_equal(client_epoch(target->client), epoch);
    assert_null(client_map_offer(sender->client, 0));
    assert_int_equal(client_player(sender->client, before.slot)->id, 0);
    assert_output(table_command(table, "bans"), 0, "nobody is banned");
}

TEST(nobody_gives_orders_unless_their_key_is_named) {
    Table *table = table_create("mode = teams");
    Player *local = table_join(table, "Falcon", 1, 1);
    const Player *target = table_join(table, "Kite", 2, 2);
    expect_orders_to_be_ignored(table, local, target);

    assert_output(table_commandf(table, "moderator add %s", player_short_key(1).text), 0, "Falcon");
    table_run(table, 0.5);
    assert_contains(local->heard, "You are a moderator here");
    assert_output(table_command(table, "players"), 0, "player,moderator");
    table_leave(table, local);
    expect_orders_to_be_ignored(table, table_join(table, "Falcon", 3, 1), target);
    assert_output(table_command(table, "moderator add Falcon"), 1, "give the key");

    local = table_join(table, "Osprey", 1, 1);
    assert_output(table_command(table, "moderator remove Falcon"), 0, "no longer a moderator");
    expect_orders_to_be_ignored(table, local, target);
    assert_false(client_is_moderator(local->client));
    assert_output(table_command(table, "moderator list"), 0, "nobody is a moderator");
    table_destroy(table);
}

TEST(a_moderator_mutes_moves_kicks_and_bans_and_the_log_says_so) {
    char log[LOG_BYTES] = "";
    Table *table = table_create("mode = teams");
    table->host->setup.log = (Logger){keep_line, log, LOG_INFO};
    Player *moderator = join_as_moderator(table, "Falcon", 1, 2);
    const Player *target = table_join(table, "Vulture", 2, 3);
    table_run(table, 0.5);
    const uint32_t id = client_player(moderator->client, client_slot(target->client))->id;

    assert_contains(give(table, moderator, (Order){ORDER_MUTE, id, .term_s = 600}),
                    "Muted Vulture");
    assert_true(table_info(table, target).muted);
    assert_true(client_player(moderator->client, client_slot(target->client))->muted);
    give(table, moderator, (Order){ORDER_UNMUTE, .player_id = id});
    assert_false(table_info(table, target).muted);
    give(table, moderator, (Order){ORDER_TEAM, id, .role = ROLE_SPECTATOR});
    assert_true(table_info(table, target).spectator);
    give(table, moderator, (Order){ORDER_KICK, .player_id = id});
    assert_contains(client_close_sentence(target->client), "By moderator Falcon");
    assert_int_equal(client_leaver(moderator->client, 0)->id, id);
    give(table, moderator, (Order){ORDER_BAN, id, .term_s = 7200});
    assert_int_equal(client_close_reason(table_join(table, "Dove", 2, 4)->client), REASON_BANNED);
    assert_output(table_command(table, "bans"), 0, "127.0.0.3, for 2 hours: by moderator Falcon");

    static const char *const deeds[][2] = {{"muted", " for 10 minutes"},
                                           {"unmuted", ""},
                                           {"moved", " to the spectators"},
                                           {"kicked", ""},
                                           {"banned", " for 2 hours"}};
    for (size_t i = 0; i < COUNT_OF(deeds); i++) {
        char line[256];
        snprintf(line, sizeof line, "moderator Falcon (key %s): %s Vulture (key %s)%s\n",
                 player_short_key(1).text, deeds[i][0], player_short_key(2).text, deeds[i][1]);
        assert_contains(log, line);
    }
    table_destroy(table);
}

TEST(moderators_cannot_touch_each_other) {
    Table *table = table_create("mode = teams");
    Player *moderator = join_as_moderator(table, "Falcon", 1, 2);
    Player *other = join_as_moderator(table, "Osprey", 2, 3);
    const Player *housemate = table_join(table, "Vulture", 3, 3);
    const uint32_t id = table_info(table, other).id;
    for (OrderKind kind = ORDER_KICK; kind <= ORDER_TEAM; kind++) {
        assert_contains(give(table, moderator, (Order){kind, id, .role = ROLE_SPECTATOR}),
                        "Osprey is a moderator");
    }
    assert_contains(table_say(table, moderator, "/vote kick Osprey"), "cannot be voted out");
    give(table, moderator, (Order){ORDER_BAN, .player_id = table_info(table, housemate).id});
    assert_int_equal(client_close_reason(housemate->client), REASON_BANNED);
    assert_false(table_info(table, other).muted || table_info(table, other).spectator);

    table_leave(table, other);
    assert_contains(give(table, moderator, (Order){ORDER_BAN, .player_id = id}), "is a moderator");
    other = table_join(table, "Osprey", 2, 3);
    assert_int_equal(client_state(other->client), CLIENT_PLAYING);
    assert_output(table_command(table, "ban Osprey"), 0, "banned Osprey");
    table_run(table, 1);
    assert_int_equal(client_close_reason(other->client), REASON_BANNED);
    table_destroy(table);
}

TEST(a_moderator_chooses_among_the_maps_and_never_a_file) {
    Table *table = table_create("mode = teams\nmap = foundry\nmap = citadel\nmap = crossfire");
    Player *moderator = join_as_moderator(table, "Falcon", 1, 2);
    give(table, moderator, (Order){.kind = ORDER_LIST_MAPS});
    assert_string_equal(client_map_offer(moderator->client, 1)->name, "citadel");
    assert_contains(
        give(table, moderator,
             (Order){ORDER_PLAY_MAP, .mode = MODE_TEAMS, .map = "data/maps/ledges.tmx"}),
        "no such map");
    assert_contains(
        give(table, moderator, (Order){ORDER_PLAY_MAP, .mode = MODE_COOP, .map = "ledges"}),
        "cannot be played on ledges");
    give(table, moderator, (Order){.kind = ORDER_NEXT_MAP});
    assert_true(player_is_on(moderator, MODE_TEAMS, "citadel"));
    const Order ledges = {ORDER_PLAY_MAP, .mode = MODE_DEATHMATCH, .map = "ledges"};
    assert_contains(give(table, moderator, ledges), "only just changed");
    table_run(table, 5);
    assert_contains(give(table, moderator, ledges), "Falcon started deathmatch on ledges");
    assert_true(player_is_on(moderator, MODE_DEATHMATCH, "ledges"));
    assert_int_equal(table->host->config.mode, MODE_TEAMS);
    assert_contains(table_say(table, moderator, "/set password=x"), "no such command");
    table_destroy(table);
}

TEST(orders_come_no_faster_than_their_limit) {
    char log[LOG_BYTES] = "";
    Table *table = table_create("");
    table->host->setup.log = (Logger){keep_line, log, LOG_INFO};
    Player *moderator = join_as_moderator(table, "Falcon", 1, 2);
    const Order mute = {ORDER_MUTE,
                        .player_id = table_info(table, table_join(table, "Kite", 2, 3)).id};
    const Player *second_client = table_join(table, "Falcon", 1, 2);
    for (int i = 0; i < 30; i++) {
        client_order(moderator->client, &mute);
        client_order(second_client->client, &mute);
    }
    table_run(table, 1);
    int obeyed = 0;
    for (const char *at = log; (at = strstr(at, "muted Kite")) != NULL; at++) {
        obeyed++;
    }
    assert_int_equal(obeyed, 10);
    assert_contains(moderator->heard, "too fast");
    table_run(table, 1);
    assert_contains(give(table, moderator, mute), "Muted Kite");
    table_destroy(table);
}

TEST(what_another_server_changed_is_applied_a_few_players_at_a_time) {
    Table *table = table_create("");
    const Player *players[] = {table_join(table, "Falcon", 1, 2), table_join(table, "Kite", 2, 3)};
    for (size_t i = 0; i < COUNT_OF(players); i++) {
        const Tag mute = {TAG_MUTED, table_info(table, players[i]).key, .term.ends_us = INT64_MAX};
        assert_true(store_set_tag(table->host->setup.store, &mute, table->now_us, &(Error){0}));
    }
    int muted = 0;
    for (int tick = 0; tick < TICKS_PER_S; tick++) {
        const int before = muted;
        table_run(table, 0.5 / TICKS_PER_S);
        muted = table_info(table, players[0]).muted + table_info(table, players[1]).muted;
        assert_in_range(muted - before, 0, 1);
    }
    assert_int_equal(muted, 2);
    table_destroy(table);
}

TEST(a_name_that_is_a_number_lets_no_stranger_be_named) {
    Table *table = table_create("");
    table_leave(table, table_join(table, "1337", 1, 2));
    const Player *stranger = table_join(table, "1337", 2, 3);
    assert_output(table_command(table, "moderator add 1337"), 1, "give the key");
    assert_false(table_info(table, stranger).moderator);
    assert_output(table_command(table, "moderator add 2"), 0, player_short_key(2).text);
    table_destroy(table);
}

TEST(naming_a_moderator_calls_off_the_vote_to_kick_them) {
    Table *table = table_create("");
    const Player *target = table_join(table, "Falcon", 1, 2);
    Player *caller = table_join(table, "Vulture", 2, 3);
    Player *voter = table_join(table, "Kite", 3, 4);
    assert_contains(table_say(table, caller, "/vote kick Falcon"), "calls a vote");
    table_command(table, "moderator add Falcon");
    assert_contains(table_say(table, voter, "/yes"), "is called off");
    assert_int_equal(client_state(target->client), CLIENT_PLAYING);
    table_destroy(table);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nobody_gives_orders_unless_their_key_is_named),
        cmocka_unit_test(a_moderator_mutes_moves_kicks_and_bans_and_the_log_says_so),
        cmocka_unit_test(moderators_cannot_touch_each_other),
        cmocka_unit_test(a_moderator_chooses_among_the_maps_and_never_a_file),
        cmocka_unit_test(orders_come_no_faster_than_their_limit),
        cmocka_unit_test(what_another_server_changed_is_applied_a_few_players_at_a_time),
        cmocka_unit_test(a_name_that_is_a_number_lets_no_stranger_be_named),
        cmocka_unit_test(naming_a_moderator_calls_off_the_vote_to_kick_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
