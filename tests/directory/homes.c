#include "tests/directory/homes.h"

#include <fcntl.h>
#include <sched.h>
#include <stdio.h>
#include <unistd.h>

#include "tests/support/test.h"
#include "tests/ui/sandbox.h"

Process namespace_start(Namespace where, const char *const *arguments) {
    require(setns(where.descriptor, CLONE_NEWNET) == 0);
    return process_start(arguments);
}

bool namespace_run(Namespace where, const char *format, ...) {
    char script[2048] = "PATH=$PATH:/usr/sbin:/sbin; ";
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(script + strlen(script), sizeof script - strlen(script), format, arguments);
    va_end(arguments);
    Process shell = namespace_start(where, ARGS("sh", "-ec", script));
    const int exit_code = process_wait(&shell);
    print_message("%s", shell.err);
    process_destroy(&shell);
    return exit_code == 0;
}

static Namespace create_namespace(void) {
    require(unshare(CLONE_NEWNET) == 0);
    const Namespace made = {open("/proc/self/ns/net", O_RDONLY | O_CLOEXEC)};
    require(made.descriptor >= 0);
    return made;
}

// IPv6's addresses go unchecked, so that they work at once.
static const char start_routing[] =
    "ip link set lo up; cd /proc/sys/net; echo 1 >ipv4/ip_forward; if [ -d ipv6 ]; then "
    "echo 1 >ipv6/conf/all/forwarding; echo 0 >ipv6/conf/default/accept_dad; fi";

static Namespace plug_in(Namespace upstream, const char *device) {
    const Namespace made = create_namespace();
    require(namespace_run(made, "%s", start_routing));
    require(namespace_run(upstream,
                          "ip link add %s up type veth peer name wan netns /proc/%d/fd/%d", device,
                          getpid(), made.descriptor));
    require(namespace_run(made, "ip link set wan up; until ip link show wan | grep -q 'state UP'; "
                                "do sleep 0.05; done"));
    return made;
}

Namespace homes_create_internet(void) {
    sandbox_require();
    const Namespace internet = create_namespace();
    if (!namespace_run(
            internet,
            "%s; ip address add 11.0.0.1/32 dev lo; ip link add one type veth peer name two;"
            "nft 'table inet trial { chain outbound { type nat hook postrouting priority 0; "
            "ct state invalid masquerade; }; }'; nft delete table inet trial",
            start_routing)) {
        print_message("Skipped: routers need `ip` (iproute2), `nft` (nftables), and a kernel that "
                      "lets them forward, translate and make veth pairs.\n");
        skip();
    }
    return internet;
}

// Without the rule on input, a punch that comes early takes the port that it was meant to open.
static const char router_rules[] =
    "nft -f - <<END\n"
    "table inet home {\n"
    "  chain upnp_forward { }\n"
    "  chain upnp_in { }\n"
    "  chain upnp_out { }\n"
    "  chain input { type filter hook input priority 0; iifname wan meta l4proto { udp, tcp } ct "
    "state new drop; }\n"
    "  chain forward { type filter hook forward priority 0; jump upnp_forward; iifname wan ct "
    "state new drop; }\n"
    "  chain inbound { type nat hook prerouting priority -100; jump upnp_in; }\n"
    "  chain outbound { type nat hook postrouting priority 100; jump upnp_out;\n"
    "    oifname wan meta nfproto ipv4 masquerade $how; }\n"
    "}\nEND";

Home home_create(Namespace internet, int number, RouterTraits traits) {
    if ((traits & ROUTER_IPV6) != 0 && access("/proc/net/if_inet6", F_OK) != 0) {
        print_message("Skipped: this kernel has no IPv6.\n");
        skip();
    }
    char device[16];
    snprintf(device, sizeof device, "home%d", number);
    const Home home = {plug_in(internet, device), number, 0, traits};
    require(namespace_run(internet, "h=%d; ip address add 11.0.$h.1/24 dev home$h", number));
    require(namespace_run(
        home.router,
        "h=%d how=%s; ip address add 11.0.$h.2/24 dev wan; ip route add default via 11.0.$h.1; %s",
        number, traits & ROUTER_STRICT ? "fully-random" : "", router_rules));
    if ((traits & ROUTER_IPV6) != 0) {
        require(namespace_run(internet,
                              "h=%d; ip address add 2001:db8:$h::1/64 dev home$h; "
                              "ip route add 2001:db8:$h::/48 via 2001:db8:$h::2",
                              number));
        require(namespace_run(home.router,
                              "h=%d; ip address add 2001:db8:$h::2/64 dev wan; "
                              "ip route add default via 2001:db8:$h::1",
                              number));
    }
    return home;
}

Namespace home_add_machine(Home *home) {
    const int number = ++home->machines;
    char device[16];
    snprintf(device, sizeof device, "lan%d", number);
    const Namespace machine = plug_in(home->router, device);
    require(namespace_run(home->router, "m=%d; ip address add 192.168.$m.1/24 dev lan$m", number));
    require(namespace_run(machine,
                          "m=%d; ip address add 192.168.$m.2/24 dev wan; "
                          "ip route add default via 192.168.$m.1",
                          number));
    if ((home->traits & ROUTER_IPV6) != 0) {
        require(namespace_run(home->router, "ip address add 2001:db8:%d:%d::1/64 dev %s",
                              home->number, number, device));
        require(namespace_run(machine,
                              "net=2001:db8:%d:%d; ip address add $net::2/64 dev wan; "
                              "ip route add default via $net::1",
                              home->number, number));
    }
    return machine;
}
