// /metrics, /healthz and /status on a real server.
#include <poll.h>
#include <stdio.h>
#include <sys/ptrace.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <jansson.h>

#include "tests/host/rig.h"

TEST(status_lists_players_and_keeps_their_text_as_text) {
    static const char name[] = "\"},<b>%s\\ é";
    const TestPath folder = scratch_create();
    Rig *rig = rig_start(&folder,
                         ARGS("--name", "Bad\xFF\x1b \"name\"", "--mode", "teams", "--bots", "2"));
    rig_join(rig, name, 1, NULL);
    AWAIT(rig, rig_metric(rig, "sortie_bots") == 1);
    const Output status = rig_http(rig, "GET", "/status");
    json_t *document = json_loads(status.text, 0, NULL);
    const char *server_name = NULL;
    const char *mode = NULL;
    const char *map = NULL;
    json_t *players = NULL;
    require(json_unpack(document, "{ss ss ss so}", "name", &server_name, "mode", &mode, "map", &map,
                        "players", &players) == 0);
    assert_string_equal(server_name, "Bad \"name\"");
    assert_string_equal(mode, "teams");
    assert_string_equal(map, "crossfire");
    assert_int_equal(json_array_size(players), 2);
    for (size_t i = 0; i < 2; i++) {
        const char *shown = NULL;
        int number = 0;
        int is_bot = 0;
        require(json_unpack(json_array_get(players, i), "{si ss si si sb}", "id", &number, "name",
                            &shown, "score", &number, "ping_ms", &number, "bot", &is_bot) == 0);
        assert_int_equal(strcmp(shown, name) != 0, is_bot);
    }
    json_decref(document);
    assert_false(output_has(status, "127.0.0.1"));
    assert_output(status, 200, "\"team\":\"blue\"");
    rig_ctl(rig, ARGS("mode", "coop"));
    AWAIT(rig, !output_has(rig_http(rig, "GET", "/status"), "\"team\":\"blue\""));
    assert_output(rig_http(rig, "GET", "/../etc/passwd"), 404, "try /metrics");
    assert_output(rig_http(rig, "POST", "/status"), 405, "only GET");
    rig_stop(rig);
    scratch_remove(&folder);
}

TEST(metrics_count_ticks_players_traffic_refusals_and_drops) {
    const TestPath folder = scratch_create();
    Rig *rig = rig_start(&folder, ARGS("--password", "right"));
    assert_true(rig_metric(rig, "sortie_ticks_total") == 0);
    rig_join(rig, "Falcon", 1, "right");
    rig_join(rig, "Guesser", 2, "wrong");
    AWAIT(rig, rig_metric(rig, "sortie_refusals_total{reason=\"wrong_password\"}") == 1);
    assert_true(rig_metric(rig, "sortie_players") == 1);
    assert_true(rig_metric(rig, "sortie_tick_seconds_count") > 0);
    assert_true(rig_metric(rig, "sortie_sent_bytes_total") > 0);
    assert_output(CTL(rig, "kick", "Falcon"), 0, "kicked");
    AWAIT(rig, rig_metric(rig, "sortie_drops_total{reason=\"kicked\"}") == 1);
    rig_stop(rig);
    scratch_remove(&folder);
}

TEST(stalled_clients_keep_nobody_out) {
    const TestPath folder = scratch_create();
    Rig *rig = rig_start(&folder, NO_FLAGS);
    int stalled[300];
    for (size_t i = 0; i < sizeof stalled / sizeof stalled[0]; i++) {
        stalled[i] = rig_connect_http(rig);
        send(stalled[i], "GET /met", 8, MSG_NOSIGNAL);
    }
    assert_output(rig_http(rig, "GET", "/healthz"), 200, "ok");
    // The newest is still open, so the answer did not wait for them to time out.
    struct pollfd newest = {.fd = stalled[299], .events = POLLIN};
    assert_int_equal(poll(&newest, 1, 0), 0);
    assert_int_equal(client_state(rig_join(rig, "Falcon", 1, NULL)->client), CLIENT_PLAYING);
    rig_stop(rig);
    for (size_t i = 0; i < sizeof stalled / sizeof stalled[0]; i++) {
        close(stalled[i]);
    }
    scratch_remove(&folder);
}

TEST(healthz_fails_while_the_main_loop_is_stopped) {
    const TestPath folder = scratch_create();
    Rig *rig = rig_start(&folder, NO_FLAGS);
    assert_output(rig_http(rig, "GET", "/healthz"), 200, "ok");
    // Tracing stops one thread, where a signal would stop them all.
    const pid_t main_thread = rig->server.pid;
    if (ptrace(PTRACE_SEIZE, main_thread, NULL, NULL) != 0) {
        rig_stop(rig);
        scratch_remove(&folder);
        print_message("This system does not let a test trace its child.\n");
        skip();
        return;
    }
    require(ptrace(PTRACE_INTERRUPT, main_thread, NULL, NULL) == 0);
    require(waitpid(main_thread, NULL, 0) == main_thread);
    AWAIT(rig, rig_http(rig, "GET", "/healthz").code == 503);
    assert_output(rig_http(rig, "GET", "/metrics"), 200, "sortie_ticks_total");
    require(ptrace(PTRACE_DETACH, main_thread, NULL, NULL) == 0);
    AWAIT(rig, rig_http(rig, "GET", "/healthz").code == 200);
    rig_stop(rig);
    scratch_remove(&folder);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(status_lists_players_and_keeps_their_text_as_text),
        cmocka_unit_test(metrics_count_ticks_players_traffic_refusals_and_drops),
        cmocka_unit_test(stalled_clients_keep_nobody_out),
        cmocka_unit_test(healthz_fails_while_the_main_loop_is_stopped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
