// The real programs, behind real routers.
#include <signal.h>
#include <stdio.h>

#include <jansson.h>

#include "net/address.h"
#include "tests/directory/homes.h"
#include "tests/support/test.h"
#include "tests/ui/sandbox.h"

typedef struct {
    Namespace internet, host, guest;
    Home hosts_home, guests_home;
    Process directory, server;
    EndpointText invite;
} Town;

static Process start_directory(const Town *town) {
    Process directory = namespace_start(town->internet, ARGS("sortie-directory", "--http", "7471"));
    process_await_port(&directory);
    return directory;
}

static Town town_create(RouterTraits hosts, RouterTraits guests) {
    Town town = {.internet = homes_create_internet()};
    town.hosts_home = home_create(town.internet, 1, hosts);
    town.guests_home = home_create(town.internet, 2, guests);
    town.host = home_add_machine(&town.hosts_home);
    town.guest = home_add_machine(&town.guests_home);
    town.directory = start_directory(&town);
    return town;
}

static EndpointText await_invite(Process *server) {
    process_await(server, "@11.0.0.1\n");
    EndpointText invite;
    require(sscanf(process_await(server, "\ninvite "), " invite %99s", invite.text) == 1);
    return invite;
}

static void start_server(Town *town) {
    town->server = namespace_start(town->host, ARGS("sortie-server", "--directory", "11.0.0.1"));
    town->invite = await_invite(&town->server);
}

static void stop(Process *process) {
    kill(process->pid, SIGTERM);
    assert_int_equal(process_wait(process), EXIT_OK);
}

static void town_destroy(Town *town) {
    stop(&town->server);
    stop(&town->directory);
    process_destroy(&town->server);
    process_destroy(&town->directory);
}

// The verdict is not asked for, since it depends on how busy this machine is.
static void expect_join(Town *town, Namespace from, const char *target, const char *route,
                        const char *seen_as) {
    const TestPath folder = scratch_create();
    const TestPath path = scratch_path(&folder, "report.json");
    Process bots = namespace_start(from, ARGS("sortie-bots", target, "--count", "1", "--ramp", "0",
                                              "--duration", "0.5", "--report", path.text));
    process_wait(&bots);
    json_t *report = json_load_file(path.text, 0, NULL);
    if (json_integer_value(json_object_get(json_object_get(report, "routes"), route)) != 1) {
        fail_msg("no bot's route was %s:\n%s", route, bots.out);
    }
    print_message("Joined in %.0f ms.\n",
                  json_number_value(json_object_get(json_object_get(report, "join_ms"), "max")));
    char line[128];
    snprintf(line, sizeof line, "joined from %s:", seen_as);
    process_await(&town->server, line);
    json_decref(report);
    process_destroy(&bots);
    scratch_remove(&folder);
}

TEST(ordinary_routers_are_punched_through_and_housemates_use_the_lan) {
    Town town = town_create(0, 0);
    start_server(&town);
    expect_join(&town, town.guest, town.invite.text, "direct", "11.0.2.2");
    expect_join(&town, home_add_machine(&town.hosts_home), town.invite.text, "direct",
                "192.168.2.2");
    expect_join(&town, home_add_machine(&town.hosts_home), town.invite.text, "direct",
                "192.168.3.2");
    town_destroy(&town);
}

TEST(a_strict_router_on_either_side_leads_to_the_relay) {
    for (RouterTraits hosts = 0; hosts <= ROUTER_STRICT; hosts++) {
        Town town = town_create(hosts, hosts ^ ROUTER_STRICT);
        start_server(&town);
        expect_join(&town, town.guest, town.invite.text, "relayed", "11.0.2.2");
        town_destroy(&town);
    }
}

TEST(ipv6_is_punched_through_both_firewalls) {
    Town town = town_create(ROUTER_STRICT | ROUTER_IPV6, ROUTER_STRICT | ROUTER_IPV6);
    start_server(&town);
    expect_join(&town, town.guest, town.invite.text, "direct", "[2001:db8:2:1::2]");
    town_destroy(&town);
}

TEST(an_invite_outlasts_a_restart_of_either_and_differs_from_a_siblings) {
    Town town = town_create(0, 0);
    const TestPath folder = scratch_create();
    const char *const *flags =
        ARGS("sortie-server", "--directory", "11.0.0.1", "--port", "0", "--state-dir", folder.text);
    town.server = namespace_start(town.host, flags);
    town.invite = await_invite(&town.server);
    Process sibling = namespace_start(town.host, flags);
    assert_string_not_equal(await_invite(&sibling).text, town.invite.text);
    process_destroy(&sibling);

    process_destroy(&town.server);
    town.server = namespace_start(town.host, flags);
    assert_string_equal(await_invite(&town.server).text, town.invite.text);
    stop(&town.directory);
    process_destroy(&town.directory);
    process_await(&town.server, "so the invite does not work");
    town.directory = start_directory(&town);
    process_await(&town.directory, "registered, unlisted");
    expect_join(&town, town.guest, town.invite.text, "direct", "11.0.2.2");
    town_destroy(&town);
    scratch_remove(&folder);
}

static void expect_page(Namespace where, const char *port_and_path, const char *text) {
    char url[128];
    snprintf(url, sizeof url, "http://127.0.0.1:%s", port_and_path);
    Process curl =
        namespace_start(where, ARGS("curl", "--silent", "--fail", "--noproxy", "*", url));
    assert_int_equal(process_wait(&curl), 0);
    assert_contains(curl.out, text);
    process_destroy(&curl);
}

TEST(a_listed_server_shows_over_http_at_the_address_that_it_proved) {
    Town town = town_create(0, 0);
    town.server =
        namespace_start(town.host, ARGS("sortie-server", "--directory", "11.0.0.1", "--listed",
                                        "--name", "\"Ace\" <b>", "--http", "7461"));
    town.invite = await_invite(&town.server);
    expect_page(town.internet, "7471/servers.json", "{\"name\":\"\\\"Ace\\\" <b>\"");
    expect_page(town.internet, "7471/servers.json", "\"address\":\"11.0.1.2:7460\"");
    expect_page(town.internet, "7471/metrics", "\nsortie_directory_listed_servers 1\n");
    expect_page(town.internet, "7471/healthz", "ok");
    expect_page(town.host, "7461/status", town.invite.text);
    town_destroy(&town);
}

static Process start_miniupnpd(const Town *town, const TestPath *folder) {
    static const char settings[] =
        "ext_ifname=wan\nlistening_ip=lan1\nenable_upnp=yes\nsecure_mode=yes\n"
        "uuid=3d3cec3a-8cf0-11e0-98ee-001a6bd2d07b\n"
        "upnp_table_name=home\nupnp_nat_table_name=home\nupnp_forward_chain=upnp_forward\n"
        "upnp_nat_chain=upnp_in\nupnp_nat_postrouting_chain=upnp_out\n"
        "allow 1024-65535 192.168.0.0/16 1024-65535\n";
    const TestPath path = scratch_write(folder, "miniupnpd.conf", settings, strlen(settings));
    Process daemon =
        namespace_start(town->hosts_home.router, ARGS("miniupnpd", "-d", "-f", path.text, "-P",
                                                      scratch_path(folder, "pid").text));
    process_await(&daemon, "HTTP listening");
    return daemon;
}

TEST(upnp_opens_even_a_strict_router_and_closes_it_again) {
    if (!namespace_run(homes_create_internet(), "%s",
                       "PATH=${PATH%:/usr/sbin:/sbin}; command -v miniupnpd")) {
        print_message("Skipped: miniupnpd is not on the PATH. .ci/run shows how to unpack it.\n");
        skip();
    }
    Town town = town_create(ROUTER_STRICT, ROUTER_STRICT);
    town.server = namespace_start(town.host, ARGS("sortie-server", "--upnp"));
    process_await(&town.server, "no port is forwarded: no router answered");
    process_destroy(&town.server);

    const TestPath folder = scratch_create();
    Process daemon = start_miniupnpd(&town, &folder);
    town.server =
        namespace_start(town.host, ARGS("sortie-server", "--upnp", "--directory", "11.0.0.1"));
    town.invite = await_invite(&town.server);
    process_await(&town.server, "the router forwards 11.0.1.2:7460");
    expect_join(&town, town.guest, "11.0.1.2", "direct", "11.0.2.2");
    expect_join(&town, town.guest, town.invite.text, "direct", "11.0.2.2");
    static const char is_mapped[] = "nft list chain inet home upnp_in | grep -q 7460";
    assert_true(namespace_run(town.hosts_home.router, is_mapped));
    town_destroy(&town);
    assert_false(namespace_run(town.hosts_home.router, is_mapped));
    process_destroy(&daemon);
    scratch_remove(&folder);
}

int main(void) {
    sandbox_enter();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ordinary_routers_are_punched_through_and_housemates_use_the_lan),
        cmocka_unit_test(a_strict_router_on_either_side_leads_to_the_relay),
        cmocka_unit_test(ipv6_is_punched_through_both_firewalls),
        cmocka_unit_test(an_invite_outlasts_a_restart_of_either_and_differs_from_a_siblings),
        cmocka_unit_test(a_listed_server_shows_over_http_at_the_address_that_it_proved),
        cmocka_unit_test(upnp_opens_even_a_strict_router_and_closes_it_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
