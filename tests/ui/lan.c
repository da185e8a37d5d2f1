#include "tests/ui/lan.h"

#include <fcntl.h>
#include <sched.h>
#include <unistd.h>

#include "tests/ui/sandbox.h"

enum { MAX_ARGUMENTS = 32 };

static bool run(const char *script) {
    Process shell = process_start(ARGS("sh", "-ec", script));
    const int exit_code = process_wait(&shell);
    print_message("%s", shell.err);
    process_destroy(&shell);
    return exit_code == 0;
}

void lan_run(const char *script) {
    require(run(script));
}

static int network_of(pid_t pid) {
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/ns/net", pid);
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    require(descriptor >= 0);
    return descriptor;
}

static void move_to(int network) {
    require(setns(network, CLONE_NEWNET) == 0);
    close(network);
}

// IPv6's addresses are given by hand and unchecked, so that they are known and work at once.
static void raise_end(const char *device, int number, LanFamilies families) {
    char script[512];
    snprintf(script, sizeof script,
             "d=%s n=%d; ip link set lo up; ip link set $d addrgenmode none || true; %s %s "
             "ip link set $d up",
             device, number, families & LAN_IPV4 ? "ip address add 10.74.60.$n/24 dev $d;" : "",
             families & LAN_IPV6
                 ? "for net in fe80 fd74; do ip address add $net::$n/64 dev $d nodad; done;"
                 : "");
    lan_run(script);
}

static void await_link(const char *device) {
    char script[128];
    snprintf(script, sizeof script,
             "until ip link show %s | grep -q 'state UP'; do sleep 0.05; done", device);
    lan_run(script);
}

static void start_server(Rig *rig, const char *const *flags) {
    const char *words[MAX_ARGUMENTS] = {"sortie-server", "--port", "7463"};
    for (size_t count = 3; *flags != NULL; flags++) {
        require(count + 1 < MAX_ARGUMENTS);
        words[count++] = *flags;
    }
    rig->server = process_start(words);
    process_await_port(&rig->server);
}

void lan_start(Rig *rig, LanFamilies families, const char *const *server_flags) {
    sandbox_require();
    if ((families & LAN_IPV6) != 0 && access("/proc/net/if_inet6", F_OK) != 0) {
        print_message("Skipped: this kernel has no IPv6.\n");
        skip();
    }
    require(unshare(CLONE_NEWNET) == 0);
    const int far_end = network_of(getpid());
    require(unshare(CLONE_NEWNET) == 0);
    char script[128];
    snprintf(script, sizeof script, "ip link add near type veth peer name far netns /proc/%d/fd/%d",
             getpid(), far_end);
    if (!run(script)) {
        close(far_end);
        print_message("Skipped: `ip` (iproute2) is missing, or cannot make a veth pair.\n");
        skip();
    }
    raise_end("near", 1, families);
    const int near_end = network_of(getpid());
    move_to(far_end);
    raise_end("far", 2, families);
    await_link("far");
    start_server(rig, server_flags);
    move_to(near_end);
    await_link("near");
}

void lan_restart_server(Rig *rig, const char *const *server_flags) {
    const int near_end = network_of(getpid());
    move_to(network_of(rig->server.pid));
    process_type(&rig->server, "quit");
    assert_int_equal(process_wait(&rig->server), EXIT_OK);
    process_destroy(&rig->server);
    start_server(rig, server_flags);
    move_to(near_end);
}
