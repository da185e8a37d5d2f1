// The client and a server, each in a network namespace of the test's own, joined by a virtual
// cable.
#include <fcntl.h>
#include <sched.h>
#include <unistd.h>

#include "tests/ui/rig.h"
#include "tests/ui/sandbox.h"

static bool ip(const char *const *arguments) {
    Process process = process_start(arguments);
    const int exit_code = process_wait(&process);
    process_destroy(&process);
    return exit_code == 0;
}

static int current_network(void) {
    const int descriptor = open("/proc/self/ns/net", O_RDONLY | O_CLOEXEC);
    require(descriptor >= 0);
    return descriptor;
}

// There is no default route, as on a LAN with no router.
static void start_server_across_a_cable(Rig *rig) {
    sandbox_require();
    require(unshare(CLONE_NEWNET) == 0);
    const int server_side = current_network();
    rig->server = process_start(ARGS("sortie-server", "--port", "7463", "--name", "隣の部屋",
                                     "--mode", "teams", "--map", "foundry", "--bots", "2"));
    process_await_port(&rig->server);
    char server_pid[16];
    snprintf(server_pid, sizeof server_pid, "%d", rig->server.pid);

    require(unshare(CLONE_NEWNET) == 0);
    const int client_side = current_network();
    if (!ip(ARGS("ip", "link", "add", "near", "type", "veth", "peer", "name", "far", "netns",
                 server_pid))) {
        print_message("Skipped: `ip` (iproute2) is missing, or cannot make a veth pair.\n");
        skip();
    }
    require(setns(server_side, CLONE_NEWNET) == 0);
    require(ip(ARGS("ip", "address", "add", "10.74.60.2/24", "dev", "far")));
    require(ip(ARGS("ip", "link", "set", "far", "up")));
    require(setns(client_side, CLONE_NEWNET) == 0);
    require(ip(ARGS("ip", "address", "add", "10.74.60.1/24", "dev", "near")));
    require(ip(ARGS("ip", "link", "set", "near", "up")));
    require(ip(ARGS("ip", "link", "set", "lo", "up")));
    close(server_side);
    close(client_side);
}

TEST(a_server_on_the_lan_is_listed_and_joined_with_a_click) {
    start_server_across_a_cable(*state);
    Rig *rig = rig_start(state, ARGS("--name", "Seeker"));
    rig_click(rig, "Join");
    const ServerList *list = &rig->app->menu.servers;
    rig_until(rig, list->count == 1);
    const FoundServer *found = &list->rows[0].found;
    assert_true(list->rows[0].nearby);
    assert_string_equal(found->info.name, "隣の部屋");
    assert_string_equal(found->info.map, "foundry");
    assert_int_equal(found->info.mode, MODE_TEAMS);
    assert_between(found->ping_ms, 0.001, 2000);
    rig_click(rig, "10.74.60.2:7463");
    rig_until(rig, rig_is_playing(rig));
}

// The local server answers the same sweep, so seeing it twice shows that the other was never asked.
static void await_two_sweeps_of_local_server(Rig *rig) {
    Process local = process_start(ARGS("sortie-server", "--name", "Local"));
    process_await_port(&local);
    rig_click(rig, "Join");
    const ServerList *list = &rig->app->menu.servers;
    rig_until(rig, list->count > 0);
    const int64_t first_us = list->rows[0].found.heard_us;
    rig_until(rig, list->rows[0].found.heard_us > first_us + US_PER_S / 2);
    process_destroy(&local);
}

TEST(no_discovery_never_broadcasts) {
    start_server_across_a_cable(*state);
    Rig *rig = rig_start(state, ARGS("--no-discovery"));
    await_two_sweeps_of_local_server(rig);
    assert_int_equal(rig->app->menu.servers.count, 1);
    assert_string_equal(rig->app->menu.servers.rows[0].found.info.name, "Local");
}

TEST(a_server_on_this_machine_is_listed_once) {
    start_server_across_a_cable(*state);
    Rig *rig = rig_start(state, ARGS("--name", "Seeker"));
    await_two_sweeps_of_local_server(rig);
    rig_until(rig, gui_find(&rig->app->gui, "10.74.60.2:7463") != NULL);
    assert_int_equal(rig->app->menu.servers.count, 2);
}

int main(void) {
    sandbox_enter();
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_server_on_the_lan_is_listed_and_joined_with_a_click),
        RIG_TEST(no_discovery_never_broadcasts),
        RIG_TEST(a_server_on_this_machine_is_listed_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
