// Each console command does what it says, no more and no less.
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <unistd.h>

#include "platform/control.h"
#include "tests/host/table.h"

// An empty room, told from others by its width.
static TestPath write_map(const TestPath *folder, const char *name, int width) {
    enum { HEIGHT = 24 };
    char text[8192];
    int used = snprintf(text, sizeof text,
                        "<map orientation='orthogonal' width='%d' height='%d' tilewidth='32' "
                        "tileheight='32'><layer name='walls' width='%d' height='%d'>"
                        "<data encoding='csv'>1",
                        width, HEIGHT, width, HEIGHT);
    for (int cell = 1; cell < width * HEIGHT; cell++) {
        used += snprintf(text + used, sizeof text - (size_t)used, ",0");
    }
    snprintf(text + used, sizeof text - (size_t)used, "</data></layer></map>");
    return write_text(folder, name, text);
}

TEST(a_drain_does_not_wait_for_spectators) {
    Table *table = table_create("mode = coop");
    const Player *player = table_join(table, "Falcon", 1, 2);
    table_command(table, "pause on");
    assert_output(table_command(table, "drain"), 0, "the round is paused");
    table_command(table, "pause off");
    table_run(table, 1);
    assert_null(table->host->stop_cause);
    client_request_role(player->client, ROLE_SPECTATOR);
    table_run(table, 1);
    assert_non_null(table->host->stop_cause);
    table_destroy(table);
}

TEST(unmute_never_mutes) {
    Table *table = table_create("");
    table_join(table, "Falcon", 1, 2);
    assert_output(table_command(table, "unmute Falcon on"), 2, "usage: unmute PLAYER");
    assert_false(output_has(table_command(table, "players"), "muted"));
    table_destroy(table);
}

TEST(a_restart_plays_the_map_as_it_was_last_read) {
    const TestPath folder = scratch_create();
    const TestPath listed = write_map(&folder, "listed.tmx", 40);
    const TestPath other = write_map(&folder, "other.tmx", 50);
    Rig *rig = rig_start(&folder, ARGS("--map", listed.text));
    write_map(&folder, "listed.tmx", 41);
    assert_output(CTL(rig, "reload"), 0, "reloaded");
    assert_output(CTL(rig, "status"), 0, "listed (40x24");
    assert_output(CTL(rig, "restart"), 0, "on listed");
    assert_output(CTL(rig, "status"), 0, "listed (41x24");

    write_map(&folder, "listed.tmx", 42);
    assert_output(CTL(rig, "reload"), 0, "reloaded");
    assert_output(CTL(rig, "set", "start-wave=2"), 0, "");
    assert_output(CTL(rig, "status"), 0, "listed (42x24");

    assert_output(CTL(rig, "map", other.text), 0, "on other");
    write_map(&folder, "other.tmx", 51);
    assert_output(CTL(rig, "reload"), 0, "reloaded");
    assert_output(CTL(rig, "restart"), 0, "on other");
    assert_output(CTL(rig, "status"), 0, "other (51x24");

    unlink(other.text);
    assert_output(CTL(rig, "reload"), 0, "this round's map stays as it was");
    assert_output(CTL(rig, "pause"), 0, "paused");
    assert_output(CTL(rig, "restart"), 0, "on other, once you resume");
    rig_stop(rig);
    scratch_remove(&folder);
}

TEST(maps_of_one_name_are_told_apart) {
    const TestPath folder = scratch_create();
    require(mkdir(scratch_path(&folder, "old").text, 0700) == 0);
    write_map(&folder, "arena.tmx", 40);
    const TestPath second = write_map(&folder, "old/Arena.tmx", 41);
    write_map(&folder, "foundry.tmx", 42);
    write_map(&folder, "citadel.tmx", 43);
    const TestPath file = write_text(&folder, "s.ini",
                                     "mode = teams\nmap = arena.tmx\nmap = old/Arena.tmx\n"
                                     "map = deathmatch:arena.tmx\nmap = foundry.tmx\n"
                                     "map = citadel.tmx\nmap = citadel\n");
    const Output check = RUN("sortie-server", "--config", file.text, "--check");
    assert_output(check, 0, "old/Arena.tmx is called Arena-2");
    assert_output(check, 0, "citadel.tmx is called citadel-2");
    assert_output(check, 0, "hides the built-in map foundry");
    assert_false(output_has(check, "arena-3"));

    Rig *rig = rig_start(&folder, ARGS("--config", file.text));
    process_await(&rig->server, "is called Arena-2");
    assert_output(CTL(rig, "map", "arena-2"), 0, "");
    assert_output(CTL(rig, "status"), 0, "Arena-2 (41x24");
    assert_output(CTL(rig, "map", "foundry"), 0, "");
    assert_output(CTL(rig, "status"), 0, "foundry (42x24");
    assert_output(CTL(rig, "map", second.text), 0, "on Arena-2");
    rig_stop(rig);
    scratch_remove(&folder);
}

TEST(a_reload_ends_a_voted_mode) {
    const TestPath folder = scratch_create();
    Rig *rig = rig_start(&folder, NO_FLAGS);
    const Player *voter = rig_join(rig, "Falcon", 1, NULL);
    client_call_mode_vote(voter->client, MODE_TEAMS);
    AWAIT(rig, player_is_on(voter, MODE_TEAMS, "crossfire"));
    assert_output(CTL(rig, "reload"), 0, "reloaded");
    AWAIT(rig, player_is_on(voter, MODE_COOP, "frontier"));
    rig_stop(rig);
    scratch_remove(&folder);
}

static int send_command(const Rig *rig, const char *command, const char *argument) {
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    require(snprintf(address.sun_path, sizeof address.sun_path, "%s/control-%u.sock",
                     rig->state->text, rig->port) < (int)sizeof address.sun_path);
    const int fd = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    require(fd >= 0 && connect(fd, (const struct sockaddr *)&address, sizeof address) == 0);
    require(dprintf(fd, "%s %s\n", command, argument) > 0);
    return fd;
}

// Returns once the server is reading the pipe, where it stalls until the descriptor is closed.
static int await_reader(Rig *rig, const TestPath *pipe) {
    int fd = -1;
    AWAIT(rig, (fd = open(pipe->text, O_WRONLY | O_NONBLOCK | O_CLOEXEC)) >= 0);
    return fd;
}

TEST(a_stalled_read_holds_up_no_other_command_and_is_never_applied) {
    const TestPath folder = scratch_create();
    const TestPath asked = scratch_path(&folder, "asked.tmx");
    const TestPath typed = scratch_path(&folder, "typed.tmx");
    require(mkfifo(asked.text, 0600) == 0 && mkfifo(typed.text, 0600) == 0);
    Rig *rig = rig_start(&folder, NO_FLAGS);
    const int asker = send_command(rig, "map", asked.text);
    const int asked_writer = await_reader(rig, &asked);
    assert_output(CTL(rig, "ban", "192.0.2.1"), 0, "banned address 192.0.2.1");
    char reply[256] = "";
    assert_int_equal(recv(asker, reply, 1, MSG_PEEK), -1); // it is still waiting

    char line[COMMAND_BYTES];
    snprintf(line, sizeof line, "map %.1000s\nsay the terminal goes on", typed.text);
    process_type(&rig->server, line);
    const int typed_writer = await_reader(rig, &typed);
    process_await(&rig->server, "error: nothing was done: a file could not be read");
    process_await(&rig->server, "said: the terminal goes on");
    AWAIT(rig, recv(asker, reply, sizeof reply - 1, MSG_PEEK) > 2);
    assert_contains(reply, "1\nnothing was done");

    // One read ends after all, with a good map. The other is still stalled when the server stops.
    const TestPath good = write_map(&folder, "good.tmx", 40);
    assert_output(RUN("/bin/cp", good.text, asked.text), 0, "");
    close(asked_writer);
    assert_output(CTL(rig, "restart"), 0, "on frontier");
    assert_output(CTL(rig, "status"), 0, "map: frontier");
    rig_stop(rig);
    close(typed_writer);
    close(asker);
    scratch_remove(&folder);
}

TEST(a_command_whose_sender_gave_up_is_not_applied_later) {
    const TestPath folder = scratch_create();
    Rig *rig = rig_start(&folder, NO_FLAGS);
    require(kill(rig->server.pid, SIGSTOP) == 0);
    require(waitpid(rig->server.pid, NULL, WUNTRACED) == rig->server.pid);
    close(send_command(rig, "ban", "192.0.2.1"));
    const int still_listening = send_command(rig, "ban", "192.0.2.2");
    shutdown(still_listening, SHUT_WR);
    kill(rig->server.pid, SIGCONT);
    process_await(&rig->server, "ban: nothing was done: its sender had stopped waiting");
    process_await(&rig->server, "banned address 192.0.2.2");
    assert_false(output_has(CTL(rig, "bans"), "192.0.2.1"));
    close(still_listening);
    rig_stop(rig);
    scratch_remove(&folder);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_drain_does_not_wait_for_spectators),
        cmocka_unit_test(unmute_never_mutes),
        cmocka_unit_test(a_restart_plays_the_map_as_it_was_last_read),
        cmocka_unit_test(maps_of_one_name_are_told_apart),
        cmocka_unit_test(a_reload_ends_a_voted_mode),
        cmocka_unit_test(a_stalled_read_holds_up_no_other_command_and_is_never_applied),
        cmocka_unit_test(a_command_whose_sender_gave_up_is_not_applied_later),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
