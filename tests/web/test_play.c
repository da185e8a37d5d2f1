// Real client cores play on a real sortie-server through WebSockets, with and without a proxy.
#include <signal.h>
#include <unistd.h>

#include "tests/web/browser.h"

typedef struct {
    TestPath folder;
    Rig *rig;
    Address web;
} Game;

// The test itself stands in for the proxy.
static void start(Game *game, const char *proxy) {
    game->folder = scratch_create();
    const TestPath root = page_write(&game->folder);
    game->rig = rig_start(&game->folder, ARGS("--web", "0", "--web-root", root.text, "--web-proxy",
                                              proxy, "--max-per-address", "2", "--mode", "teams"));
    game->web = rig_web_address(game->rig);
}

static void stop(const Game *game) {
    rig_stop(game->rig);
    scratch_remove(&game->folder);
}

static NetPath *open_path(const Game *game, const char *headers) {
    return browser_path(browser_open_socket(game->web, headers), game->web);
}

static Player *join(const Game *game, const char *name, const char *headers) {
    return browser_join(game->rig, open_path(game, headers), name, (uint8_t)name[0]);
}

static void assert_plays_on(Rig *rig, const Player *player) {
    const uint64_t snapshots = client_stats(player->client).snapshots;
    AWAIT(rig, client_stats(player->client).snapshots > snapshots + 45 ||
                   client_state(player->client) == CLIENT_CLOSED);
    assert_string_equal(client_close_sentence(player->client), "");
    assert_int_equal(client_stats(player->client).desyncs, 0);
}

static Reason await_close(Rig *rig, const Player *player) {
    AWAIT(rig, client_state(player->client) == CLIENT_CLOSED);
    return client_close_reason(player->client);
}

TEST(a_browser_plays_beside_a_native_client_and_hears_the_goodbye) {
    Game game;
    start(&game, "");
    Player *browser = join(&game, "Ann", "Origin: http://localhost:7480\r\n");
    Player *native = rig_join(game.rig, "Bob", 2, NULL);
    browser->fights = native->fights = true;
    client_say(browser->client, CHAT_ALL, "From the page");
    AWAIT(game.rig, strstr(native->heard, "From the page") != NULL);
    assert_int_equal(CTL(game.rig, "map", "random:200x200").code, 0);
    AWAIT(game.rig, player_is_on(browser, MODE_TEAMS, "random"));
    assert_plays_on(game.rig, browser);
    assert_plays_on(game.rig, native);
    assert_near(rig_metric(game.rig, "sortie_web_sockets"), 1, 0);
    assert_near(rig_metric(game.rig, "sortie_forged_datagrams_total"), 0, 0);
    kill(game.rig->server.pid, SIGTERM);
    assert_int_equal(await_close(game.rig, browser), REASON_SHUTDOWN);
    assert_int_equal(process_wait(&game.rig->server), 0);
    assert_null(strstr(game.rig->server.err, "proxy"));
    stop(&game);
}

TEST(a_player_outlives_a_socket_only_by_opening_another) {
    Game game;
    start(&game, "");
    NetPath *path = open_path(&game, "");
    const Player *player = browser_join(game.rig, path, "Ann", 1);
    browser_path_replace(path, browser_open_socket(game.web, ""));
    assert_plays_on(game.rig, player);
    assert_near(rig_metric(game.rig, "sortie_address_changes_total"), 1, 0);
    browser_path_replace(path, -1);
    process_await(&game.rig->server, "\"Ann\" left: left");
    stop(&game);
}

TEST(limits_and_bans_go_by_the_last_address_that_the_named_proxy_gives) {
    Game game;
    start(&game, "127.0.0.1");
    const Player *ann = join(&game, "Ann", FROM("127.0.0.1, 192.0.2.7"));
    process_await(&game.rig->server, "\"Ann\" joined from 192.0.2.7:");
    const Player *bob = join(&game, "Bob", FROM("198.51.100.1") FROM("192.0.2.7"));
    assert_int_equal(await_close(game.rig, join(&game, "Cy", FROM("192.0.2.7:4711"))),
                     REASON_ADDRESS_FULL);
    NetPath *path = open_path(&game, FROM("2001:db8::1"));
    const Player *di = browser_join(game.rig, path, "Di", 4);
    process_await(&game.rig->server, "\"Di\" joined from [2001:db8::1]:");

    assert_int_equal(CTL(game.rig, "ban", "192.0.2.7").code, 0);
    assert_int_equal(await_close(game.rig, ann), REASON_BANNED);
    assert_int_equal(await_close(game.rig, bob), REASON_BANNED);
    assert_int_equal(await_close(game.rig, join(&game, "Ed", FROM("203.0.113.9, 192.0.2.7"))),
                     REASON_BANNED);
    assert_plays_on(game.rig, di);
    browser_path_replace(path, browser_open_socket(game.web, FROM("192.0.2.7")));
    assert_int_equal(await_close(game.rig, di), REASON_BANNED);
    assert_output(browser_ask(game.web, "GET", "/", FROM("192.0.2.8, unknown")), 400,
                  "does not end in an address");
    stop(&game);
}

static int upgrade_status(const Game *game, const char *host, const char *headers) {
    const int fd = browser_connect(game->web);
    const int status = browser_upgrade(fd, host, headers);
    close(fd);
    return status;
}

TEST(a_proxy_on_loopback_that_was_not_named_is_refused_or_warned_of) {
    Game game;
    start(&game, "192.0.2.0/24");
    assert_output(browser_ask(game.web, "GET", "/", FROM("192.0.2.7")), 403, "--web-proxy");
    assert_int_equal(upgrade_status(&game, "game.example", FROM("192.0.2.7")), 403);
    process_await(&game.rig->server, "set web-proxy to 127.0.0.1");
    assert_int_equal(upgrade_status(&game, "game.example", "Origin: https://game.example\r\n"),
                     101);
    process_await(&game.rig->server, "'game.example' through 127.0.0.1 with no X-Forwarded-For");
    stop(&game);
}

TEST(another_sites_page_cannot_connect) {
    Game game;
    start(&game, "");
    assert_int_equal(upgrade_status(&game, "localhost", "Origin: https://other.example\r\n"), 403);
    assert_int_equal(upgrade_status(&game, "localhost", "Origin: null\r\n"), 403);
    assert_int_equal(upgrade_status(&game, "[::1]:7480", "Origin: http://[::1]:7480\r\n"), 101);
    assert_near(rig_metric(game.rig, "sortie_web_refusals_total"), 2, 0);
    stop(&game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_browser_plays_beside_a_native_client_and_hears_the_goodbye),
        cmocka_unit_test(a_player_outlives_a_socket_only_by_opening_another),
        cmocka_unit_test(limits_and_bans_go_by_the_last_address_that_the_named_proxy_gives),
        cmocka_unit_test(a_proxy_on_loopback_that_was_not_named_is_refused_or_warned_of),
        cmocka_unit_test(another_sites_page_cannot_connect),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
