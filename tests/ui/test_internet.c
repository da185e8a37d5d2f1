// Host and Join with a directory.
#include <signal.h>
#include <stdio.h>

#include "tests/ui/rig.h"
#include "tests/ui/sandbox.h"

static Process start_directory(void) {
    sandbox_require();
    Process directory = process_start(ARGS("sortie-directory"));
    process_await_port(&directory);
    return directory;
}

// On a port that no search of the LAN looks at.
static Process start_server(const char *name, const char *mode, const char *listed) {
    Process server = process_start(ARGS("sortie-server", "--port", "0", "--directory", "127.0.0.1",
                                        "--name", name, "--mode", mode, listed));
    process_await(&server, "@127.0.0.1\n");
    return server;
}

static const char *name_at(const Rig *rig, uint32_t index) {
    const ServerList *list = &rig->app->menu.servers;
    return index < list->count ? list->rows[index].found.info.name : "";
}

TEST(the_list_is_filtered_sorted_starred_and_joined) {
    Process processes[] = {start_directory(), start_server("Zulu", "coop", "--listed"),
                           start_server("alpha", "teams", "--listed"),
                           start_server("Hidden", "coop", "--listed=no")};
    Rig *rig = rig_start(state, ARGS("--directory", "127.0.0.1"));
    rig_click(rig, "Join");
    const ServerList *list = &rig->app->menu.servers;
    rig_until(rig, list->count == 2 && !list->rows[0].ping_is_estimate);
    rig_click(rig, "Order");
    rig_click(rig, "Order");
    assert_string_equal(name_at(rig, 0), "alpha");
    rig_click(rig, "Mode");
    assert_int_equal(list->count, 1);
    assert_string_equal(name_at(rig, 0), "Zulu");
    for (Mode mode = 0; mode < MODE_COUNT; mode++) {
        rig_click(rig, "Mode");
    }

    const EndpointText zulu = endpoint_text(&list->rows[1].endpoint);
    char star[sizeof zulu + 8];
    snprintf(star, sizeof star, "Star %s", zulu.text);
    rig_click(rig, star);
    assert_string_equal(name_at(rig, 0), "Zulu");
    rig_click(rig, "Search");
    rig_type(rig, "ALP");
    assert_int_equal(list->count, 1);
    assert_string_equal(name_at(rig, 0), "alpha");
    rig_stop(rig);

    // An invite names its directory, so the favourite needs no setting.
    rig_start(state, ARGS(NULL));
    rig_click(rig, "Join");
    rig_until(rig, gui_find(&rig->app->gui, zulu.text) != NULL);
    assert_false(rig->app->menu.servers.rows[0].answers);
    rig_click(rig, zulu.text);
    rig_until(rig, rig_is_playing(rig));
    assert_string_equal(client_server_name(rig_client(rig)), "Zulu");
    for (size_t i = 0; i < SDL_arraysize(processes); i++) {
        process_destroy(&processes[i]);
    }
}

TEST(a_listed_game_on_the_lan_has_one_row_which_keeps_its_star) {
    Process directory = start_directory();
    Process near = process_start(
        ARGS("sortie-server", "--directory", "127.0.0.1", "--listed", "--name", "Twin"));
    process_await(&near, "@127.0.0.1\n");
    Process far = start_server("Twin", "coop", "--listed");
    Rig *rig = rig_start(state, ARGS("--directory", "127.0.0.1"));
    rig_click(rig, "Join");
    const ServerList *list = &rig->app->menu.servers;
    rig_until(rig, list->count > 0 && list->rows[0].nearby && !list->is_fetching);
    assert_int_equal(list->count, 2);
    assert_false(endpoint_is_invite(&list->rows[0].endpoint));
    assert_true(list->rows[1].is_listed);
    assert_int_not_equal(address_port(list->rows[1].found.address), DEFAULT_PORT);

    char code[sizeof(EndpointText)];
    Endpoint invite;
    require(sscanf(strstr(near.out, "invite "), "invite %63s", code) == 1);
    require(endpoint_parse_server(code, &invite, &(Error){0}));
    logbook_toggle_favourite(&rig->app->menu.profile->logbook, &invite);
    rig_click(rig, "Back");
    rig_click(rig, "Join");
    rig_until(rig, list->count > 0 && list->rows[0].nearby && !list->is_fetching);
    assert_int_equal(list->count, 2);
    assert_true(list->rows[0].is_favourite);
    process_destroy(&far);
    process_destroy(&near);
    process_destroy(&directory);
}

static bool has_player(const Rig *rig, const char *name) {
    for (uint32_t slot = 0; slot < MAX_PLAYERS; slot++) {
        const RosterEntry *player = client_player(rig_client(rig), (PlayerSlot)slot);
        if (player != NULL && strcmp(player->name, name) == 0) {
            return true;
        }
    }
    return false;
}

TEST(a_host_copies_an_invite_that_a_friend_joins_by) {
    Process directory = start_directory();
    Rig *rig = rig_start(state, ARGS("--directory", "127.0.0.1", "--no-discovery"));
    rig_click(rig, "Host");
    rig_click(rig, "Start");
    rig_until(rig, rig_screen(rig) == SCREEN_INVITE &&
                       rig->app->play->session->server.invite.text[0] != '\0');
    rig_frame(rig);
    rig_click(rig, "Copy");
    char *invite = SDL_GetClipboardText();
    assert_contains(invite, "@127.0.0.1");
    process_await(&directory, "registered, unlisted");
    Process friend = process_start(
        ARGS("sortie-bots", invite, "--count", "1", "--name", "Friend", "--duration", "60"));
    rig_until(rig, has_player(rig, "Friend"));
    SDL_free(invite);

    kill(directory.pid, SIGTERM);
    rig_until(rig, strstr(rig->app->play->session->server.no_invite.message,
                          "directory 127.0.0.1") != NULL);
    process_destroy(&friend);
    process_destroy(&directory);
}

TEST(a_dead_directory_is_named_and_the_lan_still_works) {
    sandbox_require();
    Process local = process_start(ARGS("sortie-server", "--name", "Local"));
    process_await_port(&local);
    Rig *rig = rig_start(state, ARGS("--directory", "127.0.0.1"));
    rig_click(rig, "Join");
    const ServerList *list = &rig->app->menu.servers;
    rig_until(rig, list->directory_trouble.message[0] != '\0');
    assert_string_equal(list->directory_trouble.message,
                        "The directory 127.0.0.1 does not answer.");
    assert_string_equal(name_at(rig, 0), "Local");

    Process directory = start_directory();
    rig_until(rig, list->directory_trouble.message[0] == '\0');
    rig_click(rig, "Address");
    rig_type(rig, " 01ab cdef ghjk mnpz ");
    rig_type(rig, "@ 127.0.0.1 ");
    rig_tap(rig, SDL_SCANCODE_RETURN);
    rig_until(rig, rig->app->play->session->phase == SESSION_FAILED);
    assert_int_equal(rig->app->play->session->reason, REASON_UNKNOWN_INVITE);
    process_destroy(&directory);
    process_destroy(&local);
}

int main(void) {
    sandbox_enter();
    const struct CMUnitTest tests[] = {
        RIG_TEST(the_list_is_filtered_sorted_starred_and_joined),
        RIG_TEST(a_listed_game_on_the_lan_has_one_row_which_keeps_its_star),
        RIG_TEST(a_host_copies_an_invite_that_a_friend_joins_by),
        RIG_TEST(a_dead_directory_is_named_and_the_lan_still_works),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
