// The console, sortie-ctl and reloading, on a real server with real players.
#include <signal.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "platform/control.h"
#include "tests/host/rig.h"

static bool rule_reached(const Player *player, int32_t score_limit) {
    const Arena *arena = client_arena(player->client);
    return arena != NULL && arena->rules.score_limit == score_limit;
}

TEST(changing_map_mode_and_rules_keeps_everyone_connected) {
    const TestPath folder = scratch_create();
    Rig *rig = rig_start(&folder, ARGS("--motd", "Welcome aboard"));
    const Player *player = rig_join(rig, "Falcon", 1, NULL);
    AWAIT(rig, strstr(player->heard, "Welcome aboard"));

    assert_output(CTL(rig, "map", "ledges"), 2, "side-view");
    process_type(&rig->server, "mode Deathmatch");
    AWAIT(rig, player_is_on(player, MODE_DEATHMATCH, "crossfire"));
    assert_output(CTL(rig, "map", "teams:ledges"), 0, "playing teams on ledges");
    AWAIT(rig, player_is_on(player, MODE_TEAMS, "ledges"));
    assert_output(CTL(rig, "set", "score-limit=7"), 0, "score-limit = 7");
    AWAIT(rig, rule_reached(player, 7));
    process_type(&rig->server, "\tset  Score_Limit 9\r");
    AWAIT(rig, rule_reached(player, 9));
    assert_output(CTL(rig, "set", "score-limit=-1"), 2, "must be");
    assert_output(CTL(rig, "set", "score-limit"), 0, "score-limit = 9");

    const uint32_t epoch = client_epoch(player->client);
    assert_output(CTL(rig, "restart"), 0, "playing teams on ledges");
    AWAIT(rig, client_epoch(player->client) != epoch && rule_reached(player, 9));
    assert_output(CTL(rig, "bots", "4", "hard"), 0, "4");
    AWAIT(rig, rig_metric(rig, "sortie_bots") == 3);
    assert_output(CTL(rig, "pause"), 0, "paused");
    AWAIT(rig, client_view(player->client)->match.paused);
    assert_output(CTL(rig, "pause", "off"), 0, "resumed");
    AWAIT(rig, !client_view(player->client)->match.paused);
    assert_output(CTL(rig, "say", "100%s \"sure\""), 0, "said");
    AWAIT(rig, strstr(player->heard, "100%s \"sure\"\n"));
    assert_true(rig_metric(rig, "sortie_joins_total") == 1);
    rig_stop(rig);
    scratch_remove(&folder);
}

TEST(players_are_muted_and_kicked_by_name_or_id) {
    const TestPath folder = scratch_create();
    Rig *rig = rig_start(&folder, NO_FLAGS);
    const Player *kite = rig_join(rig, "Kite", 1, NULL);
    const Player *red_kite = rig_join(rig, "Red Kite", 2, NULL);
    assert_output(CTL(rig, "mute", "red kite"), 0, "muted Red Kite");
    assert_output(CTL(rig, "players"), 0, "player,muted");
    assert_output(CTL(rig, "unmute", "Red", "Kite"), 0, "unmuted Red Kite");
    assert_output(CTL(rig, "kick", "Red"), 1, "no player has the name or id 'Red'");
    assert_output(CTL(rig, "kick", "Red Kite", "too loud"), 0, "kicked Red Kite");
    AWAIT(rig, client_state(red_kite->client) == CLIENT_CLOSED);
    assert_int_equal(client_close_reason(red_kite->client), REASON_KICKED);
    assert_contains(client_close_sentence(red_kite->client), "too loud");

    const Output players = CTL(rig, "players");
    char id[16];
    snprintf(id, sizeof id, "#%ld", strtol(strchr(players.text, '\n'), NULL, 10));
    const Player *mimic = rig_join(rig, id + 1, 3, NULL);
    assert_output(CTL(rig, "kick", id + 1), 1, "could be");
    assert_output(CTL(rig, "kick", id), 0, "kicked Kite");
    AWAIT(rig, client_state(kite->client) == CLIENT_CLOSED);
    assert_int_equal(client_state(mimic->client), CLIENT_PLAYING);
    char quoted[32];
    snprintf(quoted, sizeof quoted, "kick \"%s\"", id + 1);
    process_type(&rig->server, quoted);
    AWAIT(rig, client_state(mimic->client) == CLIENT_CLOSED);
    rig_stop(rig);
    scratch_remove(&folder);
}

TEST(a_reload_applies_everything_or_nothing) {
    const TestPath folder = scratch_create();
    const TestPath file = write_text(&folder, "s.ini", "name = One\nmode = teams\nmap = foundry\n");
    Rig *rig = rig_start(&folder, ARGS("--config", file.text, "--set", "tank-speed=50"));
    const Player *player = rig_join(rig, "Falcon", 1, NULL);

    write_text(&folder, "s.ini", "name = Two\nmode = teams\nmap = absent.tmx\n");
    kill(rig->server.pid, SIGHUP);
    process_await(&rig->server, "error the reload changed nothing: ");
    assert_output(CTL(rig, "status"), 0, "name: One\n");

    const double rounds = rig_metric(rig, "sortie_rounds_total");
    write_text(&folder, "s.ini",
               "name = Two\nmode = teams\nmap = citadel\nmap = foundry\nmax-players = 2\n"
               "password = hunter2\n[rules]\nscore-limit = 4\ntank-speed = 60\n");
    kill(rig->server.pid, SIGHUP);
    AWAIT(rig, rule_reached(player, 4));
    process_await(&rig->server, "max-players stays as it is");
    assert_output(CTL(rig, "status"), 0, "name: Two\n");
    assert_output(CTL(rig, "set", "tank-speed"), 0, "tank-speed = 50");
    assert_true(rig_metric(rig, "sortie_rounds_total") == rounds);
    assert_int_equal(client_close_reason(rig_join(rig, "Late", 2, NULL)->client),
                     REASON_PASSWORD_NEEDED);

    write_text(&folder, "s.ini", "mode = deathmatch\nmap = ledges\n");
    assert_output(CTL(rig, "reload"), 0, "reloaded");
    AWAIT(rig, player_is_on(player, MODE_DEATHMATCH, "ledges"));
    rig_stop(rig);
    scratch_remove(&folder);
}

TEST(settings_from_a_pipe_survive_a_reload) {
    const TestPath folder = scratch_create();
    Rig *rig =
        rig_start_in_shell(&folder, "echo name = Piped | \"$@\" --duration 60 --config /dev/stdin");
    assert_output(CTL(rig, "reload"), 2, "not a file that can be read again");
    assert_output(CTL(rig, "status"), 0, "name: Piped");
    assert_output(CTL(rig, "quit"), 0, "stopping");
    assert_int_equal(process_wait(&rig->server), 0);
    rig_stop(rig);
    scratch_remove(&folder);
}

TEST(a_password_set_by_command_works_and_is_never_logged) {
    const TestPath folder = scratch_create();
    Rig *rig = rig_start(&folder, NO_FLAGS);
    assert_output(CTL(rig, "set", "password=hunter 2#"), 0, "password is set");
    assert_output(CTL(rig, "reload"), 0, "reloaded");
    assert_int_equal(client_close_reason(rig_join(rig, "Guesser", 2, "hunter")->client),
                     REASON_WRONG_PASSWORD);
    assert_int_equal(client_state(rig_join(rig, "Falcon", 1, "hunter 2#")->client), CLIENT_PLAYING);
    process_await(&rig->server, "console: password is set");
    assert_null(strstr(rig->server.err, "hunter"));
    assert_output(CTL(rig, "set", "port=1"), 1, "only when the server starts");
    rig_stop(rig);
    scratch_remove(&folder);
}

TEST(a_drain_admits_nobody_and_ends_after_the_round) {
    const TestPath folder = scratch_create();
    Rig *rig = rig_start(&folder, ARGS("--mode", "deathmatch", "--set", "time-limit=0"));
    const Player *player = rig_join(rig, "Falcon", 1, NULL);
    assert_output(CTL(rig, "drain"), 0, "draining");
    assert_int_equal(client_close_reason(rig_join(rig, "Late", 2, NULL)->client), REASON_DRAINING);
    assert_int_equal(client_state(player->client), CLIENT_PLAYING);
    assert_output(CTL(rig, "set", "results-time=0.5"), 0, "");
    assert_output(CTL(rig, "set", "time-limit=1"), 0, "");
    AWAIT(rig, client_state(player->client) == CLIENT_CLOSED);
    assert_int_equal(process_wait(&rig->server), 0);
    assert_contains(rig->server.err, "stopping: the last round is over");
    rig_stop(rig);

    rig = rig_start(&folder, NO_FLAGS);
    assert_output(CTL(rig, "drain"), 0, "draining");
    assert_int_equal(process_wait(&rig->server), 0);
    rig_stop(rig);
    scratch_remove(&folder);
}

TEST(bad_commands_are_refused_and_harm_nothing) {
    const TestPath folder = scratch_create();
    Rig *rig = rig_start(&folder, NO_FLAGS);
    assert_output(CTL(rig, "fly\x1b[2J"), 2, "there is no command 'fly?[2J'");
    assert_output(CTL(rig, "quit", "later"), 2, "usage: quit");
    assert_output(CTL(rig, "bots", "33"), 2, "max-players, which is 32");
    assert_output(CTL(rig, "ban", "192.0.2.1", "2", "hours"), 2, "the term must be");
    assert_output(CTL(rig, "map", "nowhere"), 2, "no such file or map");
    assert_output(CTL(rig, "say", "one\nquit"), 0, "said: one quit");

    // No part of a line that is too long may run, least of all its end.
    char line[3 * COMMAND_BYTES];
    snprintf(line, sizeof line, "say %*s", 2 * COMMAND_BYTES, "quit");
    process_type(&rig->server, line);
    process_await(&rig->server, "error: the command is too long");
    assert_output(CTL(rig, line), 2, "too long");
    process_type(&rig->server, "help");
    process_await(&rig->server, "unban NAME|ADDR|KEY");

    ControlConnection *silent_client = control_connect(folder.text, rig->port);
    require(silent_client != NULL);
    assert_output(CTL(rig, "quit"), 0, "stopping");
    assert_int_equal(process_wait(&rig->server), 0);
    control_close(silent_client);
    rig_stop(rig);
    scratch_remove(&folder);
}

TEST(sortie_ctl_finds_the_only_live_server) {
    const TestPath scratch = scratch_create();
    char deep[160];
    snprintf(deep, sizeof deep, "%0120d/state", 0); // too long for a socket's address
    const TestPath folder = scratch_path(&scratch, deep);
    assert_output(RUN("sortie-ctl", "--state-dir", folder.text, "status"), 1,
                  "no server is running");
    Rig *first = rig_start(&folder, ARGS("--name", "First"));
    Rig *second = rig_start(&folder, ARGS("--name", "Second"));
    assert_output(RUN("sortie-ctl", "--state-dir", folder.text, "status"), 1,
                  "choose one with --port");

    char name[32];
    snprintf(name, sizeof name, "control-%u.sock", first->port);
    for (const char *const *file = ARGS(name, "sortie.db", "."); *file != NULL; file++) {
        struct stat status;
        require(stat(scratch_path(&folder, *file).text, &status) == 0);
        assert_int_equal(status.st_mode & (S_IRWXG | S_IRWXO), 0);
    }

    kill(first->server.pid, SIGKILL);
    process_wait(&first->server);
    setenv("STATE_DIRECTORY", folder.text, 1);
    const Output found = RUN("sortie-ctl", "status");
    unsetenv("STATE_DIRECTORY");
    assert_output(found, 0, "name: Second");

    // The next server on that port takes over the socket that was left behind.
    char port[8];
    snprintf(port, sizeof port, "%u", first->port);
    rig_stop(rig_start(&folder, ARGS("--port", port)));
    assert_int_not_equal(access(scratch_path(&folder, name).text, F_OK), 0);
    rig_stop(first);
    rig_stop(second);
    scratch_remove(&scratch);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(changing_map_mode_and_rules_keeps_everyone_connected),
        cmocka_unit_test(players_are_muted_and_kicked_by_name_or_id),
        cmocka_unit_test(a_reload_applies_everything_or_nothing),
        cmocka_unit_test(settings_from_a_pipe_survive_a_reload),
        cmocka_unit_test(a_password_set_by_command_works_and_is_never_logged),
        cmocka_unit_test(a_drain_admits_nobody_and_ends_after_the_round),
        cmocka_unit_test(bad_commands_are_refused_and_harm_nothing),
        cmocka_unit_test(sortie_ctl_finds_the_only_live_server),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
