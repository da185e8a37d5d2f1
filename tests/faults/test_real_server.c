// Faults of the system around a real sortie-server, in real time.
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <sys/stat.h>
#include <time.h>

#include "tests/host/rig.h"

enum { HOUR_S = 3600 };

static void assert_plays_on(Rig *rig, const Player *player) {
    const uint64_t snapshots = client_stats(player->client).snapshots;
    AWAIT(rig, client_stats(player->client).snapshots > snapshots + 15 ||
                   client_state(player->client) == CLIENT_CLOSED);
    assert_string_equal(client_close_sentence(player->client), "");
    assert_int_equal(client_stats(player->client).desyncs, 0);
}

TEST(a_pause_of_three_seconds_loses_nobody_and_is_not_made_up_in_a_rush) {
    const TestPath folder = scratch_create();
    Rig *rig = rig_start(&folder, ARGS("--mode", "deathmatch"));
    Player *player = rig_join(rig, "Falcon", 1, NULL);
    player->fights = true;
    kill(rig->server.pid, SIGSTOP);
    const int64_t stopped_us = clock_now_us();
    client_say(player->client, CHAT_ALL, "Anyone there?");
    AWAIT(rig, clock_now_us() - stopped_us > 3 * US_PER_S);
    kill(rig->server.pid, SIGCONT);
    assert_plays_on(rig, player);
    AWAIT(rig, strstr(player->heard, "Anyone there?") != NULL);
    assert_true(rig_metric(rig, "sortie_skipped_ticks_total") > 2.5 * TICKS_PER_S);
    rig_stop(rig);
    scratch_remove(&folder);
}

TEST(a_killed_client_times_out_while_others_play) {
    const TestPath folder = scratch_create();
    Rig *rig = rig_start(&folder, ARGS("--mode", "deathmatch"));
    const Player *player = rig_join(rig, "Falcon", 1, NULL);
    const AddressText address = address_text(address_ipv4(ADDRESS_LOOPBACK, rig->port));
    Process bot =
        process_start(ARGS("sortie-bots", address.text, "--count", "1", "--duration", "600"));
    AWAIT(rig, client_player(player->client, 1) != NULL);
    process_destroy(&bot);
    AWAIT(rig, client_player(player->client, 1) == NULL);
    process_await(&rig->server, "left: timed_out");
    assert_plays_on(rig, player);
    rig_stop(rig);
    scratch_remove(&folder);
}

// The log's own stamp shows what date the server sees.
static double logged_date_error_s(Rig *rig, Player *player, const char *words) {
    client_say(player->client, CHAT_ALL, words);
    AWAIT(rig,
          strstr(player->heard, words) != NULL || client_state(player->client) == CLIENT_CLOSED);
    const char *line = process_await(&rig->server, words);
    while (line[-1] != '\n') {
        line--;
    }
    struct tm stamp = {0};
    require(strptime(line, "%Y-%m-%dT%H:%M:%SZ", &stamp) != NULL);
    return difftime(timegm(&stamp), time(NULL));
}

static void set_date_error(const TestPath *clock, time_t error_s) {
    require(utimensat(AT_FDCWD, clock->text, (struct timespec[]){{error_s, 0}, {error_s, 0}}, 0) ==
            0);
}

// Returns the rig, with the server still running.
static Rig *play_through_date_changes(const TestPath *folder, int receive_buffer_bytes) {
    const TestPath clock = write_text(folder, "clock", "");
    set_date_error(&clock, 0);
    char script[4 * TEST_PATH_BYTES];
    snprintf(
        script, sizeof script,
        "ASAN_OPTIONS=verify_asan_link_order=0 LD_PRELOAD='%s' FAULTY_CLOCK='%s' FAULTY_RCVBUF=%d "
        "exec \"$@\" --mode deathmatch --max-players 100",
        FAULTY_SYSTEM, clock.text, receive_buffer_bytes);
    Rig *rig = rig_start_in_shell(folder, script);
    Player *player = rig_join(rig, "Falcon", 1, NULL);
    static const char *const words[] = {"An hour on", "And back", "Forward again"};
    for (int32_t i = 0; i < 3; i++) {
        // The player is not updated meanwhile, so this is unacknowledged when the date changes.
        assert_int_equal(CTL(rig, "say", "Hold on").code, 0);
        const time_t error_s = i % 2 == 0 ? HOUR_S : 0;
        set_date_error(&clock, error_s);
        assert_plays_on(rig, player);
        assert_near(logged_date_error_s(rig, player, words[i]), error_s, 120);
    }
    assert_true(rig_metric(rig, "sortie_skipped_ticks_total") < 120 * TICKS_PER_S);
    assert_plays_on(rig, rig_join(rig, "Latecomer", 2, NULL));
    return rig;
}

TEST(the_date_may_jump_an_hour_either_way) {
    const TestPath folder = scratch_create();
    Rig *rig = play_through_date_changes(&folder, 0);
    assert_null(strstr(rig->server.err, "rmem_max"));
    rig_stop(rig);
    scratch_remove(&folder);
}

TEST(a_small_socket_buffer_draws_a_warning_and_all_else_works) {
    const TestPath folder = scratch_create();
    Rig *rig = play_through_date_changes(&folder, 16 << 10);
    assert_contains(rig->server.err, "net.core.rmem_max is too small for 100 players");
    rig_stop(rig);
    scratch_remove(&folder);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pause_of_three_seconds_loses_nobody_and_is_not_made_up_in_a_rush),
        cmocka_unit_test(a_killed_client_times_out_while_others_play),
        cmocka_unit_test(the_date_may_jump_an_hour_either_way),
        cmocka_unit_test(a_small_socket_buffer_draws_a_warning_and_all_else_works),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
