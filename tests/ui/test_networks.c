// The real programs over IPv4 and IPv6, across a virtual cable.
#include <errno.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>

#include "base/memory.h"
#include "platform/file.h"
#include "tests/ui/lan.h"
#include "tests/ui/sandbox.h"

static void expect_join(const char *address) {
    Process client = process_start(ARGS("sortie", address, "--size", "320x240"));
    process_await(&client, "joined ");
    process_destroy(&client);
}

static void expect_ban(const char *address) {
    Process client = process_start(ARGS("sortie", address, "--size=320x240", "--duration=100"));
    assert_int_equal(process_wait(&client), EXIT_FAILED);
    assert_contains(client.err, reason_sentence(REASON_BANNED));
    process_destroy(&client);
}

static void command(Rig *rig, const char *line, const char *reply) {
    process_type(&rig->server, line);
    process_await(&rig->server, reply);
}

TEST(a_default_server_takes_both_families_and_lines_up_their_addresses) {
    Rig *rig = *state;
    lan_start(rig, LAN_BOTH, ARGS(NULL));
    process_await(&rig->server, "IPv6 is on");
    assert_ptr_equal(strstr(rig->server.out, "listening on 0.0.0.0:7463\n"), rig->server.out);
    expect_join("10.74.60.2:7463");
    lan_run("ip address flush dev near to fd74::/64;"
            "ip address add fd74::1111:2222:3333:4444/64 dev near nodad");
    rig_start(state, ARGS("[fd74::2]:7463", "--name", "Sixer"));
    rig_until(rig, rig_is_playing(rig));
    command(rig, "players", " Sixer\n");
    const char *heading = strstr(rig->server.out, "address");
    const char *row = strstr(rig->server.out, "[fd74::1111:2222:3333:4444]:");
    require(heading != NULL && row != NULL);
    assert_int_equal(strstr(row, "Sixer") - row, strstr(heading, "name") - heading);
}

TEST(the_game_and_http_can_be_bound_to_ipv6_loopback) {
    Rig *rig = *state;
    lan_start(rig, LAN_BOTH, ARGS(NULL));
    Process local = process_start(
        ARGS("sortie-server", "--bind", "::1", "--http", "[::1]:7461", "--name", "Six"));
    process_await(&local, "listening on [::1]:7460\n");
    Process http = process_start(ARGS("bash", "-c",
                                      "exec 3<>/dev/tcp/::1/7461 && "
                                      "printf 'GET /status HTTP/1.0\\r\\n\\r\\n' >&3 && cat <&3"));
    assert_int_equal(process_wait(&http), 0);
    assert_contains(http.out, "\"Six\"");
    process_destroy(&http);
    assert_int_equal(own_server_discoverable_port(), DEFAULT_PORT + 1);

    rig_start(state, ARGS("--no-discovery"));
    rig_click(rig, "Join");
    rig_until(rig, gui_find(&rig->app->gui, "[::1]") != NULL);
    rig_click(rig, "[::1]");
    rig_until(rig, rig_is_playing(rig));
    process_destroy(&local);
}

TEST(a_name_of_both_families_is_reached_by_the_one_that_answers) {
    static const char hosts[] = "10.74.60.2 arena.test\nfd74::2 arena.test\n";
    static const char script[] = "mount --bind \"$0\" /etc/hosts && exec sortie arena.test:7463";
    static const char *const cases[][2] = {{"10.74.60.2", "10.74.60.1:"},
                                           {"fd74::2", "[fd74::1]:"}};
    Rig *rig = *state;
    const TestPath file = scratch_write(&rig->home, "hosts", hosts, strlen(hosts));
    lan_start(rig, LAN_BOTH, ARGS(NULL));
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        lan_restart_server(rig, ARGS("--bind", cases[i][0]));
        Process client = process_start(ARGS("unshare", "--mount", "sh", "-c", script, file.text));
        process_await(&client, "at arena.test:7463");
        process_await(&rig->server, cases[i][1]);
        process_destroy(&client);
    }
}

TEST(a_released_ipv4_ban_applies_on_the_socket_of_both_families) {
    Rig *rig = *state;
    lan_start(rig, LAN_BOTH, ARGS(NULL));
    FileBytes released;
    require(file_read(SORTIE_SOURCE_DIR "/tests/release/e52843f/sortie.db", 1 << 20, &released,
                      &(Error){0}));
    scratch_write(&rig->home, "sortie.db", released.data, released.size);
    free(released.data);
    Process local = process_start(ARGS("sortie-server", "--state-dir", rig->home.text));
    process_await(&local, "IPv6 is on");
    // The file bans 192.0.2.7, which a client also sends from when it dials it on this machine.
    lan_run("ip address add 192.0.2.7 dev lo; ip address add 192.0.2.8 dev lo");
    expect_ban("192.0.2.7");
    expect_join("192.0.2.8");
    process_destroy(&local);
}

TEST(range_and_ipv6_bans_outlive_a_restart) {
    Rig *rig = *state;
    const char *const *flags = ARGS("--state-dir", rig->home.text);
    lan_start(rig, LAN_BOTH, flags);
    command(rig, "ban 10.74.0.0/16", "banned address 10.74.0.0/16");
    command(rig, "ban fd74::99", "banned address fd74::/64");
    lan_restart_server(rig, flags);
    expect_ban("10.74.60.2:7463");
    expect_ban("[fd74::2]:7463");
    expect_join("[fe80::2%near]:7463");
    command(rig, "unban fd74::/64", "unbanned address fd74::/64");
    expect_join("[fd74::2]:7463");
}

// The old address goes before the new one comes, so for a moment nothing can be sent.
static void play_through_new_address(void **state, const char *server, const char *change,
                                     const char *new_address) {
    Rig *rig = *state;
    lan_start(rig, LAN_BOTH, ARGS(NULL));
    rig_start(state, ARGS(server, "--name", "Rover"));
    rig_until(rig, rig_is_playing(rig));
    lan_run(change);
    process_type(&rig->server, "say still with us");
    rig_until(rig, rig_heard(rig, "still with us"));
    assert_int_equal(rig->app->play->session->connections, 1);
    command(rig, "players", " Rover\n");
    assert_contains(rig->server.out, new_address);
}

TEST(a_player_whose_ipv4_address_is_replaced_plays_on) {
    play_through_new_address(
        state, "10.74.60.2:7463",
        "ip address del 10.74.60.1/24 dev near; ip address add 10.74.60.77/24 dev near",
        "10.74.60.77:");
}

TEST(a_player_whose_ipv6_address_is_replaced_plays_on) {
    play_through_new_address(
        state, "[fd74::2]:7463",
        "ip address del fd74::1/64 dev near; ip address add fd74::77/64 dev near nodad",
        "[fd74::77]:");
}

// As a kernel that was started with ipv6.disable=1 does. It lasts as long as this program.
static void refuse_ipv6_sockets(void) {
    struct sock_filter code[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_socket, 0, 3),
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, args)),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, AF_INET6, 0, 1),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EAFNOSUPPORT),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
    };
    const struct sock_fprog filter = {COUNT_OF(code), code};
    require(prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
            prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter) == 0);
}

TEST(a_machine_without_ipv6_finds_joins_and_hosts_games) {
    Rig *rig = *state;
    sandbox_require();
    refuse_ipv6_sockets();
    lan_start(rig, LAN_IPV4, ARGS(NULL));
    process_await(&rig->server, "listening on 0.0.0.0:7463\n");
    process_await(&rig->server, "IPv6 is off: this machine has none");
    rig_start(state, ARGS(NULL));
    rig_click(rig, "Join");
    rig_until(rig, rig->app->menu.servers.count == 1);
    rig_click(rig, "10.74.60.2:7463");
    rig_until(rig, rig_is_playing(rig));
    rig_stop(rig);

    rig_start(state, ARGS(NULL));
    rig_click(rig, "Host");
    rig_click(rig, "Start");
    rig_until(rig, rig_is_playing(rig));
    assert_int_equal(rig->app->play->session->server.port, DEFAULT_PORT);
}

int main(void) {
    sandbox_enter();
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_default_server_takes_both_families_and_lines_up_their_addresses),
        RIG_TEST(the_game_and_http_can_be_bound_to_ipv6_loopback),
        RIG_TEST(a_name_of_both_families_is_reached_by_the_one_that_answers),
        RIG_TEST(a_released_ipv4_ban_applies_on_the_socket_of_both_families),
        RIG_TEST(range_and_ipv6_bans_outlive_a_restart),
        RIG_TEST(a_player_whose_ipv4_address_is_replaced_plays_on),
        RIG_TEST(a_player_whose_ipv6_address_is_replaced_plays_on),
        RIG_TEST(a_machine_without_ipv6_finds_joins_and_hosts_games), // last, for its filter
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
