// Starting, stopping and running unattended.
#include <fcntl.h>
#include <glob.h>
#include <signal.h>
#include <stdio.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#include <jansson.h>

#include "platform/file.h"
#include "tests/host/rig.h"

TEST(sigterm_tells_the_players_and_writes_the_report) {
    const TestPath folder = scratch_create();
    const TestPath path = scratch_path(&folder, "report.json");
    Rig *rig = rig_start(&folder, ARGS("--bots", "3", "--report", path.text));
    const Player *player = rig_join(rig, "Falcon", 1, NULL);
    AWAIT(rig, rig_metric(rig, "sortie_bots") == 2);
    kill(rig->server.pid, SIGTERM);
    AWAIT(rig, client_state(player->client) == CLIENT_CLOSED);
    assert_int_equal(client_close_reason(player->client), REASON_SHUTDOWN);
    assert_int_equal(process_wait(&rig->server), 0);

    json_t *report = json_load_file(path.text, 0, NULL);
    int ticks = 0;
    int timed = 0;
    int peak = 0;
    int unused = 0;
    double p99_ms = 0;
    json_t *scores = NULL;
    require(json_unpack(report, "{si si s{si sF} si si so}", "ticks", &ticks, "late_ticks", &unused,
                        "tick_ms", "count", &timed, "p99", &p99_ms, "peak_players", &peak, "kills",
                        &unused, "scores", &scores) == 0);
    assert_true(ticks > 0 && timed == ticks && p99_ms > 0 && peak >= 1);
    assert_int_equal(json_array_size(scores), 3);
    int people = 0;
    for (size_t i = 0; i < 3; i++) {
        const char *name = NULL;
        int is_bot = 0;
        require(json_unpack(json_array_get(scores, i), "{ss si si sb}", "name", &name, "score",
                            &unused, "deaths", &unused, "bot", &is_bot) == 0);
        people += !is_bot && strcmp(name, "Falcon") == 0;
    }
    assert_int_equal(people, 1);
    json_decref(report);
    rig_stop(rig);
    scratch_remove(&folder);
}

TEST(a_port_in_use_gives_one_sentence) {
    const TestPath folder = scratch_create();
    Rig *rig = rig_start(&folder, NO_FLAGS);
    char port[8];
    char http_port[8];
    snprintf(port, sizeof port, "%u", rig->port);
    snprintf(http_port, sizeof http_port, "%u", rig->http_port);
    const Output game =
        RUN("sortie-server", "--bind", "127.0.0.1", "--port", port, "--state-dir", folder.text);
    assert_output(game, 1, "in use");
    assert_output(game, 1, port);
    assert_string_equal(strchr(game.text, '\n'), "\n");
    const Output http =
        RUN("sortie-server", "--bind", "127.0.0.1", "--port", "0", "--http", http_port);
    assert_output(http, 1, "in use");
    assert_string_equal(strchr(http.text, '\n'), "\n");
    assert_output(CTL(rig, "status"), 0, "state: asleep");
    rig_stop(rig);
    scratch_remove(&folder);
}

TEST(only_a_state_folder_that_was_asked_for_has_to_work) {
    const char *const program = SERVER_PROGRAM;
    const Output by_default = RUN("env", "XDG_STATE_HOME=/dev/null", program, "--bind", "127.0.0.1",
                                  "--port", "0", "--duration", "0.05");
    assert_output(by_default, 0, "listening on 127.0.0.1:");
    assert_output(by_default, 0, "warning cannot make the state folder /dev/null/sortie");
    assert_output(RUN(program, "--bind", "127.0.0.1", "--port", "0", "--state-dir", "/dev/null/x"),
                  1, "cannot make the state folder");
}

TEST(a_child_server_ends_with_its_stdin) {
    const TestPath folder = scratch_create();
    Rig *rig = rig_start(&folder, ARGS("--exit-with-stdin"));
    dprintf(rig->server.stdin_fd, "say last words");
    close(rig->server.stdin_fd);
    rig->server.stdin_fd = -1;
    assert_int_equal(process_wait(&rig->server), 0);
    assert_contains(rig->server.out, "said: last words");
    rig_stop(rig);
    scratch_remove(&folder);
}

// A thread that spins is never seen asleep, and nor is one that was stopped.
static bool all_threads_sleep(pid_t pid) {
    char pattern[64];
    snprintf(pattern, sizeof pattern, "/proc/%d/task/*/stat", pid);
    glob_t threads;
    require(glob(pattern, 0, NULL, &threads) == 0);
    bool all_sleep = true;
    for (size_t i = 0; i < threads.gl_pathc; i++) {
        FileBytes line;
        Error error;
        all_sleep &=
            file_read(threads.gl_pathv[i], 4096, &line, &error) && strstr(line.data, ") S ");
        free(line.data);
    }
    globfree(&threads);
    return all_sleep;
}

TEST(closed_or_absent_stdin_leaves_the_server_asleep) {
    const TestPath folder = scratch_create();
    for (const char *const *script = ARGS("exec \"$@\" </dev/null", "exec \"$@\" <&- 2>&-");
         *script != NULL; script++) {
        Rig *rig = rig_start_in_shell(&folder, *script);
        AWAIT(rig, all_threads_sleep(rig->server.pid));
        assert_int_equal(client_state(rig_join(rig, "Falcon", 1, NULL)->client), CLIENT_PLAYING);
        rig_stop(rig);
    }
    scratch_remove(&folder);
}

TEST(typing_at_the_terminal_does_not_stop_a_background_server) {
    const int terminal = posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC);
    require(terminal >= 0 && grantpt(terminal) == 0 && unlockpt(terminal) == 0);
    require(dprintf(terminal, "quit\n") > 0);
    char script[256];
    snprintf(
        script, sizeof script,
        "exec setsid --ctty sh -mc '\"$@\" --duration 60 & echo job $!; wait $!' sh \"$@\" <>%s",
        ptsname(terminal));
    const TestPath folder = scratch_create();
    Rig *rig = rig_start_in_shell(&folder, script);
    const pid_t server = (pid_t)strtol(process_await(&rig->server, "job ") + 4, NULL, 10);
    AWAIT(rig, all_threads_sleep(server));
    assert_output(CTL(rig, "quit"), 0, "stopping");
    assert_int_equal(process_wait(&rig->server), 0);
    rig_stop(rig);
    close(terminal);
    scratch_remove(&folder);
}

TEST(a_log_that_nobody_reads_holds_up_nothing) {
    const TestPath folder = scratch_create();
    const TestPath fifo = scratch_path(&folder, "log");
    require(mkfifo(fifo.text, 0600) == 0);
    const int reader = open(fifo.text, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    require(reader >= 0 && fcntl(reader, F_SETPIPE_SZ, 4096) > 0);
    char script[TEST_PATH_BYTES + 32];
    snprintf(script, sizeof script, "exec \"$@\" 2>'%s'", fifo.text);
    Rig *rig = rig_start_in_shell(&folder, script);
    // More than the pipe holds.
    char line[1024];
    snprintf(line, sizeof line, "say %0200d", 0);
    for (int i = 0; i < 25; i++) {
        process_type(&rig->server, line);
    }
    process_type(&rig->server, "say the end");
    process_await(&rig->server, "said: the end");
    assert_int_equal(client_state(rig_join(rig, "Falcon", 1, NULL)->client), CLIENT_PLAYING);
    assert_output(rig_http(rig, "GET", "/healthz"), 200, "ok");
    rig_stop(rig);
    close(reader);
    scratch_remove(&folder);
}

TEST(a_server_that_was_held_up_says_so_and_plays_on) {
    const TestPath folder = scratch_create();
    Rig *rig = rig_start(&folder, NO_FLAGS);
    const Player *player = rig_join(rig, "Falcon", 1, NULL);
    kill(rig->server.pid, SIGSTOP);
    AWAIT(rig, client_stats(player->client).silent_ms > 500);
    kill(rig->server.pid, SIGCONT);
    const uint64_t snapshots = client_stats(player->client).snapshots;
    AWAIT(rig, client_stats(player->client).snapshots > snapshots + 5);
    process_await(&rig->server, "warning overloaded or held up");
    assert_true(rig_metric(rig, "sortie_skipped_ticks_total") > 5);
    rig_stop(rig);
    scratch_remove(&folder);
}

static void expect_notice(int listener, const char *wanted) {
    char notice[64] = "";
    do {
        const ssize_t size = recv(listener, notice, sizeof notice - 1, 0);
        require(size > 0);
        notice[size] = '\0';
    } while (strcmp(notice, wanted) != 0 && strcmp(notice, "WATCHDOG=1") == 0);
    assert_string_equal(notice, wanted);
}

TEST(systemd_hears_of_readiness_life_and_stopping) {
    const TestPath folder = scratch_create();
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    snprintf(address.sun_path, sizeof address.sun_path, "%.90s/notify", folder.text);
    const int listener = socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC, 0);
    const struct timeval patience = {.tv_sec = 60};
    require(setsockopt(listener, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience) == 0);
    require(bind(listener, (struct sockaddr *)&address, sizeof address) == 0);

    setenv("NOTIFY_SOCKET", address.sun_path, 1);
    setenv("WATCHDOG_USEC", "600000", 1);
    setenv("STATE_DIRECTORY", folder.text, 1);
    Process server = process_start(ARGS("sortie-server", "--bind", "127.0.0.1", "--port", "0"));
    unsetenv("NOTIFY_SOCKET");
    unsetenv("WATCHDOG_USEC");
    unsetenv("STATE_DIRECTORY");
    expect_notice(listener, "READY=1");
    assert_int_equal(access(scratch_path(&folder, "sortie.db").text, F_OK), 0);
    expect_notice(listener, "WATCHDOG=1");
    expect_notice(listener, "WATCHDOG=1");
    kill(server.pid, SIGTERM);
    expect_notice(listener, "STOPPING=1");
    assert_int_equal(process_wait(&server), 0);
    process_destroy(&server);
    close(listener);
    scratch_remove(&folder);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sigterm_tells_the_players_and_writes_the_report),
        cmocka_unit_test(a_port_in_use_gives_one_sentence),
        cmocka_unit_test(only_a_state_folder_that_was_asked_for_has_to_work),
        cmocka_unit_test(a_child_server_ends_with_its_stdin),
        cmocka_unit_test(closed_or_absent_stdin_leaves_the_server_asleep),
        cmocka_unit_test(typing_at_the_terminal_does_not_stop_a_background_server),
        cmocka_unit_test(a_log_that_nobody_reads_holds_up_nothing),
        cmocka_unit_test(a_server_that_was_held_up_says_so_and_plays_on),
        cmocka_unit_test(systemd_hears_of_readiness_life_and_stopping),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
