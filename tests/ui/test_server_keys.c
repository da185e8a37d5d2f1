// What the client does about servers' keys: remembering, asking, warning and refusing.
#include "client/ui/profile/known_servers.h"
#include "platform/file.h"
#include "tests/ui/lan.h"
#include "tests/ui/sandbox.h"

#define SERVER "10.74.60.2:7463"
#define OTHER_KEY "0000-1111-2222-3333-4444-5555-6666-7777"

static const Endpoint server = {"10.74.60.2", 7463};
static const Fingerprint other_key = {OTHER_KEY};

static bool has_failed(const Rig *rig) {
    return rig->app->play != NULL && rig->app->play->session->phase == SESSION_FAILED;
}

static void remember_other_key(void) {
    assert_true(profile_remember_key(&server, &other_key, &(Error){0}));
}

// SDL's dummy driver makes a run unattended, but here the test is at the keys.
static Rig *join_as_a_person(void **state) {
    Rig *rig = rig_start(state, ARGS("--name", "Wary"));
    rig->app->menu.is_unattended = false;
    rig_click(rig, "Join");
    rig_until(rig, gui_find(&rig->app->gui, SERVER) != NULL);
    rig_click(rig, SERVER);
    return rig;
}

// With the test's own files, which process_start would hide.
static Process start_client(const Rig *rig, const char *flag) {
    return process_start(ARGS("sh", "-c", "XDG_DATA_HOME=$0 exec sortie --size=320x240 \"$@\"",
                              rig->home.text, SERVER, flag));
}

TEST(a_changed_key_is_asked_about_before_the_server_learns_anything) {
    Rig *rig = *state;
    lan_start(rig, LAN_IPV4, ARGS("--password", "sesame"));
    const Fingerprint key = process_await_fingerprint(&rig->server);
    remember_other_key();
    join_as_a_person(state);
    rig_until(rig, has_failed(rig));
    assert_int_equal(rig->app->play->session->reason, REASON_WRONG_KEY);
    assert_string_equal(rig->app->play->session->key.text, key.text);
    rig_tap(rig, SDL_SCANCODE_RETURN);
    assert_int_equal(rig_screen(rig), SCREEN_JOIN);
    assert_string_equal(profile_known_key(&server).text, OTHER_KEY);
    process_type(&rig->server, "status");
    process_await(&rig->server, "fingerprint: ");
    assert_null(strstr(rig->server.err, "10.74.60.1"));

    rig_until(rig, gui_find(&rig->app->gui, SERVER) != NULL);
    rig_click(rig, SERVER);
    rig_until(rig, has_failed(rig));
    rig_choose(rig, "Trust the new key");
    rig_until(rig, has_failed(rig));
    assert_int_equal(rig->app->play->session->reason, REASON_PASSWORD_NEEDED);
    process_await(&rig->server, "10.74.60.1");
    rig_type(rig, "sesame");
    rig_tap(rig, SDL_SCANCODE_RETURN);
    rig_until(rig, rig_is_playing(rig));
    assert_string_equal(profile_known_key(&server).text, key.text);
}

TEST(a_reconnection_requires_the_key_of_the_visit) {
    Rig *rig = *state;
    const char *const *lasting = ARGS("--state-dir", rig->home.text);
    lan_start(rig, LAN_IPV4, lasting);
    const Fingerprint key = process_await_fingerprint(&rig->server);
    join_as_a_person(state);
    rig_until(rig, rig_is_playing(rig));
    assert_string_equal(profile_known_key(&server).text, key.text);
    const Session *session = rig->app->play->session;
    lan_restart_server(rig, lasting);
    rig_until(rig, session->connections == 2);

    lan_restart_server(rig, ARGS(NULL));
    rig_until(rig, has_failed(rig));
    assert_non_null(gui_find(&rig->app->gui, "Trust the new key"));
    assert_string_equal(rig->app->gui.focus.name, "Cancel");
    assert_string_equal(profile_known_key(&server).text, key.text);
}

TEST(an_unattended_run_warns_goes_on_and_trusts_nothing) {
    Rig *rig = *state;
    lan_start(rig, LAN_IPV4, ARGS(NULL));
    remember_other_key();
    Process client = start_client(rig, "--autopilot");
    process_await(&client, "joined ");
    assert_contains(client.err, "the key of " SERVER " has changed");
    assert_contains(client.err, process_await_fingerprint(&rig->server).text);
    process_destroy(&client);
    assert_string_equal(profile_known_key(&server).text, OTHER_KEY);
}

TEST(the_fingerprint_flag_admits_one_key_whatever_is_remembered) {
    Rig *rig = *state;
    lan_start(rig, LAN_IPV4, ARGS(NULL));
    const Fingerprint key = process_await_fingerprint(&rig->server);
    Process refused = start_client(rig, "--fingerprint=" OTHER_KEY);
    assert_int_equal(process_wait(&refused), EXIT_FAILED);
    assert_contains(refused.err, key.text);
    assert_contains(refused.err, "not " OTHER_KEY " as --fingerprint requires");
    process_destroy(&refused);
    assert_string_equal(profile_known_key(&server).text, "");

    Process mistyped = start_client(rig, "--fingerprint=0000");
    assert_int_equal(process_wait(&mistyped), EXIT_BAD_USAGE);
    assert_contains(mistyped.err, "is not a fingerprint");
    process_destroy(&mistyped);

    remember_other_key();
    rig_start(state, ARGS(SERVER, "--fingerprint", key.text));
    rig_until(rig, rig_is_playing(rig));
    assert_string_equal(profile_known_key(&server).text, key.text);
}

TEST(a_fingerprint_in_the_settings_file_outlasts_a_save) {
    const Rig *rig = *state;
    const TestPath path = scratch_path(&rig->home, "settings.ini");
    Settings settings = settings_default();
    settings.fingerprint = other_key;
    Error error;
    assert_true(settings_save(&settings, path.text, &error));
    settings = settings_default();
    assert_true(settings_load(&settings, path.text, &error));
    assert_string_equal(settings.fingerprint.text, OTHER_KEY);
}

static Fingerprint host_a_game(void **state) {
    Rig *rig = rig_start(state, ARGS("--no-discovery"));
    rig_click(rig, "Host");
    rig_click(rig, "Start");
    rig_until(rig, rig_is_playing(rig));
    const Fingerprint key = rig->app->play->session->key;
    Process guest = process_start(ARGS("sortie", "[fd74::1]", "--fingerprint", key.text));
    rig_until(rig, session_guest_count(rig->app->play->session) == 1);
    process_destroy(&guest);
    rig_stop(rig);
    return key;
}

TEST(a_hosted_game_keeps_its_key_and_takes_ipv6) {
    lan_start(*state, LAN_BOTH, ARGS(NULL));
    const Fingerprint first = host_a_game(state);
    assert_string_equal(host_a_game(state).text, first.text);
}

static bool knows(const char *host, uint16_t port) {
    Endpoint endpoint = {.port = port};
    snprintf(endpoint.host, sizeof endpoint.host, "%s", host);
    return strcmp(profile_known_key(&endpoint).text, OTHER_KEY) == 0;
}

TEST(a_server_is_known_by_host_and_port_in_any_spelling_but_not_on_loopback) {
    static const Endpoint visited[] = {
        {"Arena.Test", 1}, {"2001:DB8:0::1", 1}, {"LocalHost", 1}, {"127.0.0.9", 1}, {"::1", 1}};
    for (size_t i = 0; i < SDL_arraysize(visited); i++) {
        assert_true(profile_remember_key(&visited[i], &other_key, &(Error){0}));
    }
    assert_true(knows("arena.TEST", 1) && knows("2001:db8::1", 1));
    assert_false(knows("arena.test", 2));
    assert_false(knows("localhost", 1) || knows("127.0.0.9", 1) || knows("::1", 1));
}

TEST(a_full_list_forgets_the_server_visited_longest_ago) {
    const Path path = folder_user_file(FOLDER_DATA, "known-servers.ini");
    remember_other_key();
    FILE *file = fopen(path.text, "a");
    require(file != NULL);
    for (int port = 2; port <= MAX_KNOWN_SERVERS; port++) {
        fprintf(file, "server = arena.test:%d " OTHER_KEY "\n", port);
    }
    require(fclose(file) == 0);
    Error error;
    assert_true(
        profile_remember_key(&(Endpoint){"arena.test", MAX_KNOWN_SERVERS}, &other_key, &error));
    assert_true(profile_remember_key(&(Endpoint){"new.test", 1}, &other_key, &error));
    assert_true(knows("new.test", 1) && knows("arena.test", MAX_KNOWN_SERVERS));
    assert_true(knows("arena.test", MAX_KNOWN_SERVERS - 2));
    assert_false(knows("arena.test", MAX_KNOWN_SERVERS - 1));
}

TEST(a_damaged_list_is_reported_and_kept_and_its_sound_start_applies) {
    static const char text[] = "server = old.test:1 " OTHER_KEY "\nserver = cut.test 0000-11";
    Rig *rig = *state;
    remember_other_key();
    const TestPath path = scratch_write(&rig->home, "sortie/known-servers.ini", text, strlen(text));
    const uint16_t port = rig_start_server(rig, ARGS(NULL));
    rig_start(state, ARGS(address_text(address_ipv4(ADDRESS_LOOPBACK, port)).text));
    assert_int_equal(rig->app->profile.problem_count, 1);
    assert_contains(rig->app->profile.problems[0].message, "known-servers.ini:2: ");
    assert_true(knows("old.test", 1));
    Error error;
    assert_false(profile_remember_key(&server, &other_key, &error));
    FileBytes kept;
    require(file_read(path.text, sizeof text, &kept, &error));
    assert_string_equal(kept.data, text);
    free(kept.data);
}

int main(void) {
    sandbox_enter();
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_changed_key_is_asked_about_before_the_server_learns_anything),
        RIG_TEST(a_reconnection_requires_the_key_of_the_visit),
        RIG_TEST(an_unattended_run_warns_goes_on_and_trusts_nothing),
        RIG_TEST(the_fingerprint_flag_admits_one_key_whatever_is_remembered),
        RIG_TEST(a_fingerprint_in_the_settings_file_outlasts_a_save),
        RIG_TEST(a_hosted_game_keeps_its_key_and_takes_ipv6),
        RIG_TEST(a_server_is_known_by_host_and_port_in_any_spelling_but_not_on_loopback),
        RIG_TEST(a_full_list_forgets_the_server_visited_longest_ago),
        RIG_TEST(a_damaged_list_is_reported_and_kept_and_its_sound_start_applies),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
