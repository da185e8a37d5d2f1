// A moderator's screens, against a real server.
#include "client/core/moderation.h"
#include "net/enet_transport.h"
#include "tests/ui/rig.h"

static Input sit_still(void *context) {
    (void)context;
    return (Input){0};
}

static bool keep_alive(Client *other) {
    client_update(other, clock_now_us(), sit_still, NULL);
    return true;
}

static bool shows(Rig *rig, const char *widget) {
    return gui_find(&rig->app->gui, widget) != NULL;
}

static void open_list(Rig *rig) {
    rig_tap(rig, SDL_SCANCODE_ESCAPE);
    rig_click(rig, "Moderate");
}

// It claims to be a bot, which must not shield it.
static Client *join_other(Rig *rig, Address server) {
    Error error;
    Transport *transport =
        enet_transport_dial(&(DialSetup){.servers = {1, {server}}}, clock_now_us(), &error);
    require(transport != NULL);
    Client *other =
        client_create(&(ClientSetup){.name = "Vulture", .bot = true}, transport, clock_now_us());
    rig_until(rig, keep_alive(other) && client_state(other) == CLIENT_PLAYING);
    return other;
}

static void deal_with_a_player(Rig *rig, Client *other) {
    open_list(rig);
    rig_until(rig, keep_alive(other) && shows(rig, "#2 Vulture"));
    rig_click(rig, "#2 Vulture");
    rig_click(rig, "To spectators");
    rig_until(rig, keep_alive(other) && rig_heard(rig, "to the spectators"));
    rig_click(rig, "#2 Vulture");
    rig_click(rig, "Mute");
    rig_until(rig, keep_alive(other) && rig_heard(rig, "Muted Vulture"));

    open_list(rig);
    rig_choose(rig, "#2 Vulture");
    rig_choose(rig, "Kick");
    rig_until(rig, keep_alive(other) && client_close_reason(other) == REASON_KICKED);
    rig_until(rig, client_leaver(rig_client(rig), 0) != NULL);
    open_list(rig);
    rig_click(rig, "#2 Vulture");
    assert_false(shows(rig, "Kick"));
    rig_click(rig, "Ban");
    rig_until(rig, rig_heard(rig, "Banned Vulture"));
    process_await(&rig->server, "): banned Vulture (key ");
}

static void deal_with_a_bot(Rig *rig) {
    process_type(&rig->server, "bots 2");
    open_list(rig);
    rig_until(rig, shows(rig, "#3 Anvil"));
    rig_click(rig, "#3 Anvil");
    assert_true(shows(rig, "To red"));
    assert_false(shows(rig, "To spectators") || shows(rig, "Mute") || shows(rig, "Ban") ||
                 shows(rig, "Kick"));
    process_type(&rig->server, "bots 0");
    rig_until(rig, !shows(rig, "To red"));
    assert_string_equal(client_leaver(rig_client(rig), 0)->name, "Vulture");
    rig_tap(rig, SDL_SCANCODE_ESCAPE);
}

TEST(a_moderator_deals_with_a_player_and_changes_the_map) {
    const uint16_t port =
        rig_start_server(*state, ARGS("--mode", "teams", "--map", "foundry", "--map", "citadel"));
    const Address server = address_ipv4(ADDRESS_LOOPBACK, port);
    Rig *rig = rig_start(state, ARGS(address_text(server).text, "--name", "Falcon"));
    rig_until(rig, rig_is_playing(rig));
    rig_tap(rig, SDL_SCANCODE_ESCAPE);
    assert_false(shows(rig, "Moderate"));
    rig_tap(rig, SDL_SCANCODE_ESCAPE);
    process_type(&rig->server, "moderator add #1");
    rig_until(rig, client_is_moderator(rig_client(rig)));
    Client *other = join_other(rig, server);
    deal_with_a_player(rig, other);
    client_destroy(other);
    deal_with_a_bot(rig);

    rig_click(rig, "Change map");
    rig_until(rig, client_map_offer(rig_client(rig), 1) != NULL);
    rig_tap(rig, SDL_SCANCODE_DOWN);
    rig_tap(rig, SDL_SCANCODE_RIGHT);
    rig_click(rig, "Play now");
    rig_until(rig, rig_is_playing(rig) && strcmp(rig_arena(rig)->map.name, "citadel") == 0);
    open_list(rig);
    process_type(&rig->server, "moderator remove Falcon");
    rig_until(rig, rig_screen(rig) == SCREEN_NONE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_moderator_deals_with_a_player_and_changes_the_map),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
