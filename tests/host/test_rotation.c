// Which round follows which, and what any line typed at the console may do to that.
#include "base/memory.h"
#include "tests/host/table.h"

#define SHORT_ROUNDS "[rules]\ntime-limit = 2\nresults-time = 0.5\n"

// Plays `count` rounds, and returns them as "mode:map ".
static Output play_rounds(Table *table, int count) {
    Output played = {0};
    const Server *server = table->host->server;
    for (int round = 0; round < count; round++) {
        const Arena *arena = server_arena(server);
        const size_t used = strlen(played.text);
        snprintf(played.text + used, sizeof played.text - used, "%s:%s ", mode_names[arena->mode],
                 arena->map.name);
        const uint64_t rounds = server_stats(server).rounds;
        for (int tenth = 0; server_stats(server).rounds == rounds; tenth++) {
            require(tenth < 600);
            table_run(table, 0.1);
        }
    }
    return played;
}

TEST(entries_take_turns_each_in_its_own_mode) {
    Table *table = table_create(
        "mode = deathmatch\nmap = citadel\nmap = Teams:ledges\nmap = random:40x23\n" SHORT_ROUNDS);
    table_join(table, "Falcon", 1, 1);
    assert_output(play_rounds(table, 4), 0,
                  "deathmatch:citadel teams:ledges deathmatch:random deathmatch:citadel ");
    table_command(table, "map deathmatch:foundry");
    assert_output(play_rounds(table, 2), 0, "deathmatch:foundry deathmatch:random ");
    table_destroy(table);
}

TEST(built_in_maps_stand_in_when_the_rotation_does_not_suit_a_new_mode) {
    Table *table = table_create("map = frontier\n" SHORT_ROUNDS);
    table_join(table, "Falcon", 1, 1);
    table_command(table, "mode teams");
    assert_output(play_rounds(table, 5), 0,
                  "teams:crossfire teams:foundry teams:ledges teams:citadel teams:crossfire ");
    assert_output(table_command(table, "mode coop"), 0, "playing coop on frontier");
    table_destroy(table);
}

TEST(a_random_map_is_new_each_round) {
    Table *table = table_create("mode = teams\nmap = random\n" SHORT_ROUNDS);
    table_join(table, "Falcon", 1, 1);
    Map first = map_clone(&server_arena(table->host->server)->map);
    play_rounds(table, 1);
    assert_memory_not_equal(server_arena(table->host->server)->map.walls, first.walls,
                            map_wall_bytes(&first));
    map_destroy(&first);
    table_destroy(table);
}

TEST(no_line_gets_an_unsafe_reply_or_a_round_that_cannot_be_played) {
    static const char right_to_left[] = {'\xE2', '\x80', '\xAE', '\0'};
    static const char *const commands[] = {"status", "map",  "mode",    "pause", "say",
                                           "set",    "bots", "players", "mute",  "ban",
                                           "unban",  "bans", "top",     "\""};
    static const char *const pieces[] = {
        " ",         " ",    " ",       "\"",          "\\",
        "=",         "#",    "1",       "-1",          "99999999999999999999",
        "%n",        "\xFF", "\x1b[2J", right_to_left, "coop",
        "teams",     ":",    "ledges",  "motd",        "name",
        "192.0.2.1", "7d",   "hard"};
    Table *table = table_create("bots = 2");
    Rng rng = {1};
    for (int i = 0; i < 3000; i++) {
        char line[256];
        snprintf(line, sizeof line, "%s ", commands[rng_below(&rng, COUNT_OF(commands))]);
        for (uint32_t count = rng_below(&rng, 6); count > 0; count--) {
            const size_t used = strlen(line);
            snprintf(line + used, sizeof line - used, "%s",
                     pieces[rng_below(&rng, COUNT_OF(pieces))]);
        }
        const Output reply = table_command(table, line);
        for (const char *const *unsafe = ARGS("\xFF", "\x1b", right_to_left); *unsafe; unsafe++) {
            assert_false(output_has(reply, *unsafe));
        }
        const Arena *arena = server_arena(table->host->server);
        assert_false(arena->mode == MODE_COOP && arena->map.side_view);
    }
    table_destroy(table);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(entries_take_turns_each_in_its_own_mode),
        cmocka_unit_test(built_in_maps_stand_in_when_the_rotation_does_not_suit_a_new_mode),
        cmocka_unit_test(a_random_map_is_new_each_round),
        cmocka_unit_test(no_line_gets_an_unsafe_reply_or_a_round_that_cannot_be_played),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
