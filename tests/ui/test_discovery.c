// Finding servers on a LAN.
#include "tests/ui/lan.h"
#include "tests/ui/sandbox.h"

static void start_server_across_a_cable(Rig *rig) {
    lan_start(rig, LAN_IPV4,
              ARGS("--name", "隣の部屋", "--mode", "teams", "--map", "foundry", "--bots", "2"));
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

// By the second sweep, each of the server's addresses has answered.
static void expect_one_row_and_join(void **state, const char *address) {
    Rig *rig = rig_start(state, ARGS(NULL));
    rig_click(rig, "Join");
    const ServerList *list = &rig->app->menu.servers;
    rig_until(rig, gui_find(&rig->app->gui, address) != NULL);
    const int64_t first_us = list->rows[0].found.heard_us;
    rig_until(rig, list->rows[0].found.heard_us > first_us + US_PER_S / 2);
    assert_int_equal(list->count, 1);
    rig_click(rig, address);
    rig_until(rig, rig_is_playing(rig));
    rig_stop(rig);
}

TEST(over_ipv6_alone_a_server_is_joined_at_its_link_local_address) {
    lan_start(*state, LAN_IPV6, ARGS(NULL));
    expect_one_row_and_join(state, "[fe80::2%near]:7463");
    assert_string_not_equal(profile_known_key(&(Endpoint){"fe80::2%near", 7463}).text, "");
}

TEST(over_both_families_a_server_is_listed_once_even_after_a_visit_by_each) {
    lan_start(*state, LAN_BOTH, ARGS(NULL));
    Rig *rig = rig_start(state, ARGS("[fd74::2]:7463"));
    rig_until(rig, rig_is_playing(rig));
    rig_stop(rig);
    expect_one_row_and_join(state, "10.74.60.2:7463");
    expect_one_row_and_join(state, "10.74.60.2:7463");
}

TEST(a_server_bound_to_an_ipv4_address_is_listed) {
    lan_start(*state, LAN_BOTH, ARGS("--bind", "10.74.60.2"));
    expect_one_row_and_join(state, "10.74.60.2:7463");
}

TEST(a_server_bound_to_an_ipv6_address_is_listed) {
    lan_start(*state, LAN_BOTH, ARGS("--bind", "fd74::2"));
    expect_one_row_and_join(state, "[fd74::2]:7463");
}

TEST(a_server_bound_to_a_link_local_address_is_listed) {
    lan_start(*state, LAN_BOTH, ARGS("--bind", "fe80::2%far"));
    expect_one_row_and_join(state, "[fe80::2%near]:7463");
}

int main(void) {
    sandbox_enter();
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_server_on_the_lan_is_listed_and_joined_with_a_click),
        RIG_TEST(no_discovery_never_broadcasts),
        RIG_TEST(a_server_on_this_machine_is_listed_once),
        RIG_TEST(over_ipv6_alone_a_server_is_joined_at_its_link_local_address),
        RIG_TEST(over_both_families_a_server_is_listed_once_even_after_a_visit_by_each),
        RIG_TEST(a_server_bound_to_an_ipv4_address_is_listed),
        RIG_TEST(a_server_bound_to_an_ipv6_address_is_listed),
        RIG_TEST(a_server_bound_to_a_link_local_address_is_listed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
