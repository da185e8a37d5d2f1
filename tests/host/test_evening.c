// What gives an evening its shape: the warm-up, the truce, honours and the ballot.
#include "tests/host/table.h"

#define VERSUS "mode = deathmatch\nidle-timeout = 0\n"
#define BRIEF "\n[rules]\ntime-limit = 2\nresults-time = 3\n"

static const World *world_of(const Table *table) {
    return server_world(table->host->server);
}

static void run_to_phase(Table *table, Phase phase) {
    for (int tenth = 0; world_status(world_of(table))->phase != phase; tenth++) {
        require(tenth < 1800);
        table_run(table, 0.1);
    }
    table_run(table, 1.5);
}

static uint32_t shots_of_bots(const Table *table) {
    uint32_t shots = 0;
    PlayerInfo player;
    for (PlayerSlot slot = 0; host_next_player(table->host, &slot, &player);) {
        shots += player.bot ? world_deeds(world_of(table), slot - 1)->shots : 0;
    }
    return shots;
}

TEST(a_warm_up_outlasts_the_time_limit_and_ends_only_at_the_command) {
    Table *table = table_create(VERSUS "warm-up = yes\nbots = 8" BRIEF);
    const Player *player = table_join(table, "Falcon", 1, 2);
    for (int tenth = 0; tenth < 60; tenth++) {
        table_run(table, 0.1);
        assert_int_equal(world_status(world_of(table))->phase, PHASE_PLAYING);
        assert_int_equal(shots_of_bots(table), 0);
    }
    assert_true(client_is_warming_up(player->client));
    assert_output(table_command(table, "status"), 0, "warm-up");

    assert_output(table_command(table, "start"), 0, "playing deathmatch on crossfire");
    run_to_phase(table, PHASE_RESULTS);
    assert_false(client_is_warming_up(player->client));
    assert_true(shots_of_bots(table) > 0);
    assert_output(table_command(table, "start"), 1, "has started already");
    table_destroy(table);
}

// Until an enemy first launches at a player who does nothing but say that they are reading.
static int seconds_of_peace(const char *settings, bool reads) {
    Table *table = table_create(settings);
    client_set_reading(table_join(table, "Falcon", 1, 2)->client, reads);
    int ticks = 0;
    for (bool is_fired_on = false; !is_fired_on; ticks++) {
        require(ticks < 120 * TICKS_PER_S);
        table_run(table, 0.01);
        uint32_t count = 0;
        const Event *events = world_events(world_of(table), &count);
        for (uint32_t i = 0; i < count; i++) {
            is_fired_on |= events[i].kind == EVENT_LAUNCH;
        }
    }
    table_destroy(table);
    return ticks / TICKS_PER_S;
}

TEST(enemies_spare_a_reader_but_not_for_ever_and_not_in_classic) {
    assert_between(seconds_of_peace("mode = coop", false), 0, 14);
    assert_between(seconds_of_peace("mode = coop", true), 44, 60);
    assert_between(seconds_of_peace("[rules]\ndifficulty = classic", true), 0, 14);
}

TEST(bots_hold_their_fire_near_a_reader) {
    Table *table = table_create(VERSUS "bots = 6\nmap = random:20x12");
    const Player *player = table_join(table, "Falcon", 1, 2);
    client_set_reading(player->client, true);
    table_run(table, 1);
    const uint32_t shots = shots_of_bots(table);
    table_run(table, 8);
    assert_int_equal(shots_of_bots(table), shots);
    client_set_reading(player->client, false);
    table_run(table, 4);
    assert_true(shots_of_bots(table) > shots);
    table_destroy(table);
}

TEST(the_results_honour_what_was_done_and_count_the_wins) {
    Table *table = table_create(
        VERSUS "bots = 2\nmap = random:20x12\n[rules]\nscore-limit = 4\nresults-time = 3");
    const Player *idler = table_join(table, "Turkey", 1, 2);
    for (uint32_t round = 1; round <= 2; round++) {
        assert_false(client_ending(idler->client)->has_honours);
        run_to_phase(table, PHASE_RESULTS);
        const Honours *honours = &client_ending(idler->client)->honours;
        const char *bot = client_player(idler->client, honours->nemesis.slot)->name;
        assert_string_not_equal(bot, "Turkey");
        assert_string_equal(honours->nemesis.name, bot);
        assert_int_equal(honours->nemesis.amount, 4);
        assert_int_equal(honours->awards[AWARD_STREAK].amount, 4);
        assert_int_equal(honours->awards[AWARD_REVIVES].amount, 0);
        assert_string_equal(honours->winners[0].name, bot);
        assert_int_equal(honours->winners[0].amount, round);
        assert_int_equal(honours->own_wins, 0);
        run_to_phase(table, PHASE_PLAYING);
    }
    table_destroy(table);
}

TEST(the_card_with_most_addresses_is_played_and_with_no_pick_the_first) {
    Table *table = table_create(VERSUS "\n[rules]\ntime-limit = 8\nresults-time = 4");
    const uint32_t addresses[] = {2, 2, 2, 3, 4};
    for (uint8_t i = 0; i < 5; i++) {
        table_join(table, "Falcon", i + 1, addresses[i]);
    }
    const Player *first = &table->players[0];
    run_to_phase(table, PHASE_RESULTS);
    Ending ending = *client_ending(first->client);
    assert_int_equal(ending.ballot.card_count, BALLOT_CARDS);
    assert_int_equal(ending.ballot.own_pick, NO_CARD);
    assert_string_equal(ending.cards[0].map, "foundry");
    assert_true(ending.cards[0].sketch.height > 0);
    run_to_phase(table, PHASE_PLAYING);
    assert_true(player_is_on(first, MODE_DEATHMATCH, "foundry"));

    run_to_phase(table, PHASE_RESULTS);
    for (uint32_t i = 0; i < 5; i++) {
        client_pick_card(table->players[i].client, i < 3 ? 1 : 2);
    }
    table_run(table, 1);
    ending = *client_ending(first->client);
    assert_int_equal(ending.ballot.picks[1], 3);
    assert_int_equal(ending.ballot.picks[2], 2);
    assert_int_equal(ending.ballot.leader, 2);
    assert_int_not_equal(ending.cards[2].mode, MODE_DEATHMATCH);
    run_to_phase(table, PHASE_PLAYING);
    assert_true(player_is_on(first, ending.cards[2].mode, ending.cards[2].map));
    table_destroy(table);
}

TEST(a_server_without_votes_deals_no_cards) {
    Table *table = table_create(VERSUS "votes = no" BRIEF);
    const Player *player = table_join(table, "Falcon", 1, 2);
    run_to_phase(table, PHASE_RESULTS);
    assert_true(client_ending(player->client)->has_honours);
    assert_int_equal(client_ending(player->client)->ballot.card_count, 0);
    table_destroy(table);
}

TEST(a_preset_sets_only_the_rules_that_the_host_has_not) {
    Table *table = table_create(VERSUS "[rules]\nshell-life = 3\npreset = ricochet");
    const Rules *rules = &server_arena(table->host->server)->rules;
    assert_int_equal(rules->shell_bounces, 8);
    assert_near(rules->shell_life_s, 3, 0);
    for (Preset preset = PRESET_COUNT; preset-- > 0;) {
        char command[64];
        snprintf(command, sizeof command, "set preset=%s", preset_names[preset]);
        assert_output(table_command(table, command), 0, preset_names[preset]);
        for (size_t i = 0; i < PRESET_MAX_RULES && preset_specs[preset].rules[i][0] != NULL; i++) {
            const char *const *rule = preset_specs[preset].rules[i];
            assert_true(rules_choose(&(RuleChoices){0}, rule[0], rule[1], &(Error){0}));
        }
    }
    assert_int_equal(rules->shell_bounces, rules_preset(DIFFICULTY_NORMAL).shell_bounces);
    table_destroy(table);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_warm_up_outlasts_the_time_limit_and_ends_only_at_the_command),
        cmocka_unit_test(enemies_spare_a_reader_but_not_for_ever_and_not_in_classic),
        cmocka_unit_test(bots_hold_their_fire_near_a_reader),
        cmocka_unit_test(the_results_honour_what_was_done_and_count_the_wins),
        cmocka_unit_test(the_card_with_most_addresses_is_played_and_with_no_pick_the_first),
        cmocka_unit_test(a_server_without_votes_deals_no_cards),
        cmocka_unit_test(a_preset_sets_only_the_rules_that_the_host_has_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
