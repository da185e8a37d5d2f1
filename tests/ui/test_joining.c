// Playing with others: passwords, cancelling, losing the connection, muting and kicking.
#include "net/enet_transport.h"
#include "tests/ui/rig.h"
#include "tests/ui/sandbox.h"

static AddressText loopback(uint16_t port) {
    return address_text(address_ipv4(ADDRESS_LOOPBACK, port));
}

static bool is_in_phase(const Rig *rig, SessionPhase phase) {
    return rig->app->play != NULL && rig->app->play->session->phase == phase;
}

TEST(a_pasted_address_and_a_password_lead_into_the_match) {
    sandbox_require();
    const uint16_t port = rig_start_server(*state, ARGS("--password", "sesame", "--name", "Cave"));
    Rig *rig = rig_start(state, ARGS("--no-discovery"));
    rig_choose(rig, "Join");
    char clipboard[64];
    snprintf(clipboard, sizeof clipboard, " %s\n", loopback(port).text);
    SDL_SetClipboardText(clipboard);
    rig_send(rig, (SDL_Event){.key = {SDL_KEYDOWN, .keysym = {.sym = SDLK_v, .mod = KMOD_LCTRL}}});
    rig_tap(rig, SDL_SCANCODE_RETURN);

    rig_until(rig, is_in_phase(rig, SESSION_FAILED));
    assert_int_equal(rig->app->play->session->reason, REASON_PASSWORD_NEEDED);
    rig_type(rig, "sesame");
    rig_tap(rig, SDL_SCANCODE_RETURN);
    rig_until(rig, rig_is_playing(rig));

    rig_tap(rig, SDL_SCANCODE_ESCAPE);
    rig_choose(rig, "Leave");
    rig_choose(rig, "Join");
    const ServerList *list = &rig->app->menu.servers;
    rig_until(rig, list->count == 1 && list->rows[0].answers);
    assert_false(list->rows[0].nearby);
    assert_string_equal(list->rows[0].found.info.name, "Cave");
    assert_true(list->rows[0].found.info.needs_password);
}

TEST(connecting_can_be_cancelled_and_a_bad_name_is_explained) {
    sandbox_require();
    Rig *rig = rig_start(state, ARGS("--no-discovery"));
    rig_choose(rig, "Join");
    rig_type(rig, "127.0.0.1:9");
    rig_tap(rig, SDL_SCANCODE_RETURN);
    assert_true(is_in_phase(rig, SESSION_CONNECTING));
    rig_tap(rig, SDL_SCANCODE_ESCAPE);
    assert_null(rig->app->play);
    assert_int_equal(rig_screen(rig), SCREEN_JOIN);

    rig_send(rig, (SDL_Event){.key = {SDL_KEYDOWN, .keysym = {.sym = SDLK_a, .mod = KMOD_LCTRL}}});
    rig_type(rig, "nowhere.invalid");
    rig_tap(rig, SDL_SCANCODE_RETURN);
    rig_until(rig, is_in_phase(rig, SESSION_FAILED));
    assert_contains(rig->app->play->session->failure.message, "nowhere.invalid");
}

TEST(a_dropped_connection_says_why_and_comes_back_by_itself) {
    const uint16_t port = rig_start_server(*state, ARGS("--mode", "coop"));
    Rig *rig = rig_start(state, ARGS(loopback(port).text));
    rig_until(rig, rig_is_playing(rig));
    process_type(&rig->server, "quit");
    rig_until(rig, is_in_phase(rig, SESSION_WAITING));
    assert_int_equal(rig_screen(rig), SCREEN_CONNECTION);
    assert_contains(rig->app->play->session->failure.message, "shut down");

    process_wait(&rig->server);
    process_destroy(&rig->server);
    rig_start_server(rig, ARGS("--mode", "teams", "--port", strchr(loopback(port).text, ':') + 1));
    rig_until(rig, rig_is_playing(rig));
    assert_int_equal(rig_arena(rig)->mode, MODE_TEAMS);
    assert_int_equal(rig_screen(rig), SCREEN_NONE);
}

TEST(a_kicked_player_stays_out_and_starts_clean_elsewhere) {
    const uint16_t port = rig_start_server(*state, ARGS("--bots", "0"));
    Rig *rig = rig_start(state, ARGS(loopback(port).text, "--name", "Guest"));
    rig_until(rig, rig_is_playing(rig));
    process_type(&rig->server, "say from the old server");
    rig_until(rig, rig_heard(rig, "from the old server"));
    process_type(&rig->server, "kick Guest");
    rig_until(rig, !rig->app->play->has_scene);
    assert_true(is_in_phase(rig, SESSION_FAILED));

    rig_choose(rig, "Back");
    rig_choose(rig, "Play solo");
    rig_choose(rig, "Start");
    rig_until(rig, rig_is_playing(rig));
    assert_false(rig_heard(rig, "from the old server"));
}

static Input sit_still(void *context) {
    (void)context;
    return (Input){0};
}

// Keeps a second player's connection going while the test waits for something.
static bool keep_alive(Client *guest) {
    client_update(guest, clock_now_us(), sit_still, NULL);
    return true;
}

static bool keep_all_alive(Client *guests[2]) {
    return keep_alive(guests[0]) && keep_alive(guests[1]);
}

static bool has_heard_itself(Client *guest) {
    ChatLine line;
    return client_poll_chat(guest, &line) && line.speaker == client_slot(guest);
}

static Rig *host_a_game(void **state) {
    sandbox_require();
    Rig *rig = rig_start(state, ARGS("--no-discovery", "--mode", "deathmatch", "--bots", "0"));
    rig_click(rig, "Host");
    rig_click(rig, "Start");
    rig_until(rig, rig_is_playing(rig));
    return rig;
}

static Client *admit_guest(Rig *rig, ClientSetup setup) {
    Error error;
    Transport *transport = enet_transport_dial(
        &(DialSetup){.servers = {1, {address_ipv4(ADDRESS_LOOPBACK, DEFAULT_PORT)}}},
        clock_now_us(), &error);
    require(transport != NULL);
    Client *guest = client_create(&setup, transport, clock_now_us());
    rig_until(rig, keep_alive(guest) && client_state(guest) == CLIENT_PLAYING &&
                       session_guest_count(rig->app->play->session) == !setup.bot);
    return guest;
}

TEST(the_host_mutes_and_kicks_from_the_menu) {
    Rig *rig = host_a_game(state);
    // A name that the server's console could take for the host's id, or for the end of a quotation.
    Client *guest = admit_guest(rig, (ClientSetup){.name = "1 \"x"});

    rig_tap(rig, SDL_SCANCODE_ESCAPE);
    rig_click(rig, "Players");
    rig_until(rig, keep_alive(guest) && gui_find(&rig->app->gui, "Mute 1 \"x") != NULL);
    rig_click(rig, "Mute 1 \"x");
    client_say(guest, CHAT_ALL, "noise");
    rig_until(rig, keep_alive(guest) && has_heard_itself(guest));
    client_say(rig_client(rig), CHAT_ALL, "after it");
    rig_until(rig, keep_alive(guest) && rig_heard(rig, "after it"));
    assert_false(rig_heard(rig, "noise"));

    rig_click(rig, "Mute 1 \"x");
    client_say(guest, CHAT_ALL, "sorry");
    rig_until(rig, keep_alive(guest) && rig_heard(rig, "sorry"));
    rig_click(rig, "Kick 1 \"x");
    rig_until(rig, keep_alive(guest) && client_state(guest) == CLIENT_CLOSED);
    assert_int_equal(client_close_reason(guest), REASON_KICKED);
    client_destroy(guest);
}

TEST(the_host_can_kick_a_silent_guest_who_claims_to_be_a_bot) {
    Rig *rig = host_a_game(state);
    Client *guest = admit_guest(rig, (ClientSetup){.name = "Lurker", .bot = true});
    rig_tap(rig, SDL_SCANCODE_ESCAPE);
    rig_click(rig, "Players");
    rig_until(rig, keep_alive(guest) && gui_find(&rig->app->gui, "Kick Lurker") != NULL);
    rig_click(rig, "Kick Lurker");
    rig_until(rig, keep_alive(guest) && client_state(guest) == CLIENT_CLOSED);
    assert_int_equal(client_close_reason(guest), REASON_KICKED);
    client_destroy(guest);
}

TEST(a_late_joiner_can_vote_from_the_menu_however_much_is_said) {
    sandbox_require();
    const uint16_t port = rig_start_server(*state, ARGS("--mode", "deathmatch"));
    Client *others[2];
    for (uint8_t i = 0; i < 2; i++) {
        Error error;
        Transport *transport = enet_transport_dial(
            &(DialSetup){.servers = {1, {address_ipv4(ADDRESS_LOOPBACK, port)}}}, clock_now_us(),
            &error);
        require(transport != NULL);
        others[i] =
            client_create(&(ClientSetup){"Kite", .identity = {{i}}}, transport, clock_now_us());
    }
    Rig *rig = rig_start(state, ARGS("--no-discovery"));
    rig_choose(rig, "Join");
    rig_type(rig, loopback(port).text);
    rig_until(rig, keep_all_alive(others) && client_state(others[0]) == CLIENT_PLAYING &&
                       client_state(others[1]) == CLIENT_PLAYING);
    client_call_mode_vote(others[0], MODE_TEAMS);
    rig_until(rig, keep_all_alive(others) && client_vote(others[1]).is_open);

    rig_tap(rig, SDL_SCANCODE_RETURN);
    rig_until(rig, keep_all_alive(others) && rig_is_playing(rig));
    for (int32_t line = 0; line < CHAT_LOG_LINES; line++) {
        process_type(&rig->server, "say chatter");
    }
    process_type(&rig->server, "say the last word");
    rig_until(rig, keep_all_alive(others) && rig_heard(rig, "the last word"));
    rig_tap(rig, SDL_SCANCODE_ESCAPE);
    rig_choose(rig, "Vote yes");
    rig_until(rig,
              keep_all_alive(others) && rig_is_playing(rig) && rig_arena(rig)->mode == MODE_TEAMS);
    client_destroy(others[0]);
    client_destroy(others[1]);
}

TEST(our_own_server_reports_its_maps_and_refusals) {
    Rig *rig = rig_start(state, ARGS("--solo", "--no-discovery", "--bots", "0"));
    const MapList *list = &rig->app->menu.maps;
    rig_until(rig, rig_is_playing(rig) && list->child == NULL);
    uint32_t at = 0;
    while (at < list->count && strcmp(list->maps[at].name, "ledges") != 0) {
        at++;
    }
    require(at < list->count);
    assert_true(list->maps[at].side_view && list->maps[at].suits[MODE_TEAMS]);
    assert_false(list->maps[at].suits[MODE_COOP]);

    own_server_command(&rig->app->play->session->server, "map atlantis");
    rig_until(rig, strstr(rig->app->notices.items[0].text, "atlantis") != NULL);
}

TEST(our_own_server_says_why_it_cannot_start) {
    Rig *rig = rig_start(state, ARGS("--solo", "--no-discovery", "--map", "atlantis"));
    rig_until(rig, is_in_phase(rig, SESSION_FAILED));
    const char *sentence = rig->app->play->session->failure.message;
    assert_contains(sentence, "atlantis");
    // Its log starts each line so.
    assert_null(strstr(sentence, "sortie-server: "));
}

TEST(a_host_is_asked_before_dropping_friends_who_are_then_told) {
    Rig *rig = host_a_game(state);
    Client *guest = admit_guest(rig, (ClientSetup){.name = "Guest"});
    rig_tap(rig, SDL_SCANCODE_ESCAPE);
    for (const char *const *button = ARGS("Leave", "Quit"); *button != NULL; button++) {
        rig_choose(rig, *button);
        assert_int_equal(rig_screen(rig), SCREEN_END_GAME);
        rig_tap(rig, SDL_SCANCODE_RETURN);
        assert_int_equal(rig_screen(rig), SCREEN_PAUSE);
        keep_alive(guest);
    }
    rig_click(rig, "Leave");
    rig_click(rig, "End game");
    assert_int_equal(rig_screen(rig), SCREEN_MAIN);
    rig_until(rig, keep_alive(guest) && client_state(guest) == CLIENT_CLOSED);
    assert_int_equal(client_close_reason(guest), REASON_HOST_ENDED);
    client_destroy(guest);
}

TEST(closing_the_window_asks_a_host_but_a_signal_does_not) {
    Rig *rig = host_a_game(state);
    Client *guest = admit_guest(rig, (ClientSetup){.name = "Guest"});
    rig_send(rig, (SDL_Event){.window = {SDL_WINDOWEVENT, .event = SDL_WINDOWEVENT_CLOSE}});
    rig_send(rig, (SDL_Event){SDL_QUIT});
    assert_false(rig->app->quitting);
    assert_int_equal(rig_screen(rig), SCREEN_END_GAME);
    rig_send(rig, (SDL_Event){SDL_QUIT});
    assert_true(rig->app->quitting);
    client_destroy(guest);
}

TEST(a_friend_does_not_retry_once_the_host_has_ended_the_game) {
    const uint16_t port = rig_start_server(*state, ARGS("--child"));
    Rig *rig = rig_start(state, ARGS(loopback(port).text));
    rig_until(rig, rig_is_playing(rig));
    process_type(&rig->server, "quit");
    rig_until(rig, !rig->app->play->has_scene);
    assert_true(is_in_phase(rig, SESSION_FAILED));
    assert_string_equal(rig->app->play->session->failure.message, "The host ended the game.");
}

TEST(resume_ends_a_hosts_pause) {
    Rig *rig = host_a_game(state);
    rig_tap(rig, SDL_SCANCODE_ESCAPE);
    rig_click(rig, "Pause");
    rig_until(rig, rig_scene(rig)->match.paused);
    rig_click(rig, "Resume");
    assert_int_equal(rig_screen(rig), SCREEN_NONE);
    rig_until(rig, !rig_scene(rig)->match.paused);
}

int main(void) {
    sandbox_enter();
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_pasted_address_and_a_password_lead_into_the_match),
        RIG_TEST(connecting_can_be_cancelled_and_a_bad_name_is_explained),
        RIG_TEST(a_dropped_connection_says_why_and_comes_back_by_itself),
        RIG_TEST(a_kicked_player_stays_out_and_starts_clean_elsewhere),
        RIG_TEST(the_host_mutes_and_kicks_from_the_menu),
        RIG_TEST(the_host_can_kick_a_silent_guest_who_claims_to_be_a_bot),
        RIG_TEST(a_late_joiner_can_vote_from_the_menu_however_much_is_said),
        RIG_TEST(our_own_server_reports_its_maps_and_refusals),
        RIG_TEST(our_own_server_says_why_it_cannot_start),
        RIG_TEST(a_host_is_asked_before_dropping_friends_who_are_then_told),
        RIG_TEST(closing_the_window_asks_a_host_but_a_signal_does_not),
        RIG_TEST(a_friend_does_not_retry_once_the_host_has_ended_the_game),
        RIG_TEST(resume_ends_a_hosts_pause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
