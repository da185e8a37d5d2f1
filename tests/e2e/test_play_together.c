// The real server, two real clients and eight bots, on loopback.
#include <signal.h>
#include <stdio.h>

#include <jansson.h>

#include "tests/host/rig.h"

enum { PLAYERS = 10, LEAST_KILLS = 5 };

static void assert_agrees_with_server(const char *printed, const json_t *players) {
    size_t index = 0;
    const json_t *player = NULL;
    json_array_foreach(players, index, player) {
        char line[128];
        snprintf(line, sizeof line, " %lld %s\n",
                 json_integer_value(json_object_get(player, "score")),
                 json_string_value(json_object_get(player, "name")));
        assert_contains(printed, line);
    }
    assert_int_equal(index, PLAYERS);
}

TEST(everyone_joins_tanks_die_and_the_clients_agree_on_the_scores) {
    const TestPath folder = scratch_create();
    Rig *rig = rig_start(&folder, ARGS("--set", "plane-lives=200", "--set", "wave-pause=0"));
    char address[32];
    snprintf(address, sizeof address, "127.0.0.1:%u", rig->port);
    Process clients[2];
    for (int32_t i = 0; i < 2; i++) {
        clients[i] =
            process_start(ARGS("sortie", address, "--name", i ? "Two" : "One", "--autopilot",
                               "--no-discovery", "--size", "640x360", "--duration", "600"));
        process_await(&clients[i], "joined");
    }
    Process bots = process_start(ARGS("sortie-bots", address, "--count", "8", "--duration", "600"));
    process_await(&bots, "measuring 8 bots");
    AWAIT(rig, rig_metric(rig, "sortie_kills_total") >= LEAST_KILLS);

    // Scores go out once a second, and stand still in a pause.
    assert_output(CTL(rig, "pause", "on"), 0, "paused");
    const double paused_at = rig_metric(rig, "sortie_ticks_total");
    AWAIT(rig, rig_metric(rig, "sortie_ticks_total") > paused_at + 4 * TICKS_PER_S);
    json_t *status = json_loads(rig_http(rig, "GET", "/status").text, 0, NULL);
    for (int32_t i = 0; i < 2; i++) {
        kill(clients[i].pid, SIGTERM);
    }
    for (int32_t i = 0; i < 2; i++) {
        assert_int_equal(process_wait(&clients[i]), 0);
        assert_agrees_with_server(clients[i].out, json_object_get(status, "players"));
        process_destroy(&clients[i]);
    }
    kill(bots.pid, SIGINT);
    process_wait(&bots);
    assert_contains(bots.out, "8 of 8 bots joined, 0 dropped");
    json_decref(status);
    process_destroy(&bots);
    rig_stop(rig);
    scratch_remove(&folder);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(everyone_joins_tanks_die_and_the_clients_agree_on_the_scores),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
