// The server's lasting key, and its fingerprint.
#include <sys/stat.h>
#include <unistd.h>

#include "base/memory.h"
#include "platform/file.h"
#include "tests/host/rig.h"

#define START(folder, ...)                                                                         \
    ARGS("sortie-server", "--bind", "127.0.0.1", "--port", "0", "--state-dir", (folder).text,      \
         __VA_ARGS__)

static Fingerprint key_at_next_start(const TestPath *folder) {
    Rig *rig = rig_start(folder, NO_FLAGS);
    const Fingerprint key = process_await_fingerprint(&rig->server);
    rig_stop(rig);
    return key;
}

TEST(the_key_is_private_lasts_and_shows_alike_everywhere) {
    const TestPath folder = scratch_create();
    Rig *rig = rig_start_in_shell(&folder, "umask 0; exec \"$@\"");
    const Fingerprint key = process_await_fingerprint(&rig->server);
    assert_string_equal(client_server_fingerprint(rig_join(rig, "Ace", 1, NULL)->client).text,
                        key.text);
    assert_output(CTL(rig, "status"), 0, key.text);
    assert_output(rig_http(rig, "GET", "/status"), 200, key.text);
    rig_stop(rig);
    struct stat status;
    require(stat(scratch_path(&folder, "server.key").text, &status) == 0);
    assert_int_equal(status.st_mode & 0777, 0600);
    assert_string_equal(key_at_next_start(&folder).text, key.text);

    require(unlink(scratch_path(&folder, "server.key").text) == 0);
    assert_string_not_equal(key_at_next_start(&folder).text, key.text);
    scratch_remove(&folder);
}

TEST(servers_that_start_at_once_get_one_key) {
    const TestPath folder = scratch_create();
    Process servers[6];
    for (size_t i = 0; i < COUNT_OF(servers); i++) {
        servers[i] = process_start(START(folder, "--bots", "0"));
    }
    const Fingerprint key = process_await_fingerprint(&servers[0]);
    for (size_t i = 0; i < COUNT_OF(servers); i++) {
        assert_string_equal(process_await_fingerprint(&servers[i]).text, key.text);
        process_destroy(&servers[i]);
    }
    scratch_remove(&folder);
}

static void expect_refusal(const TestPath *folder, const char *cause) {
    assert_output(run_program(START(*folder, "--duration", "1")), EXIT_BAD_USAGE, cause);
    assert_output(run_program(START(*folder, "--check")), EXIT_BAD_USAGE, cause);
}

TEST(a_key_that_is_of_no_use_stops_the_start_and_is_left_alone) {
    static const char *const cases[][2] = {{"", "server.key: there is no key in it"},
                                           {"seed = 12ab\n", "server.key:1: expected 'seed = '"},
                                           {"format = 2\n", "server.key:1: this version"}};
    const TestPath folder = scratch_create();
    const TestPath path = scratch_path(&folder, "server.key");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_text(&folder, "server.key", cases[i][0]);
        expect_refusal(&folder, cases[i][1]);
        assert_string_equal(RUN("cat", path.text).text, cases[i][0]);
    }
    require(unlink(path.text) == 0 && mkfifo(path.text, S_IRWXU) == 0);
    expect_refusal(&folder, "server.key: not an ordinary file");
    require(unlink(path.text) == 0 && symlink("unmounted/key", path.text) == 0);
    expect_refusal(&folder, "server.key: No such file");
    assert_string_equal(RUN("ls", folder.text).text, "server.key\n");
    scratch_remove(&folder);
}

TEST(a_check_makes_no_key_and_a_report_cannot_replace_one) {
    const TestPath folder = scratch_create();
    assert_int_equal(run_program(START(folder, "--check")).code, EXIT_OK);
    const TestPath path = scratch_path(&folder, "server.key");
    assert_output(run_program(START(folder, "--report", path.text)), EXIT_BAD_USAGE,
                  "it is the server's key");
    assert_string_equal(RUN("ls", folder.text).text, "");
    scratch_remove(&folder);
}

TEST(a_key_that_others_may_read_or_that_cannot_last_draws_a_warning) {
    const TestPath folder = scratch_create();
    key_at_next_start(&folder);
    assert_false(output_has(run_program(START(folder, "--check")), "other users"));
    require(chmod(scratch_path(&folder, "server.key").text, 0640) == 0);
    assert_output(run_program(START(folder, "--check")), EXIT_OK, "other users may read");
    assert_output(run_program(START(folder, "--duration", "0.1")), EXIT_OK, "other users may read");
    scratch_remove(&folder);

    static const char program[] = SERVER_PROGRAM;
    assert_output(RUN("env", "-u", "HOME", "-u", "XDG_STATE_HOME", program, "--bind", "127.0.0.1",
                      "--port", "0", "--duration", "0.1"),
                  EXIT_OK, "the server's key is temporary");
}

TEST(a_deleted_folder_gets_the_same_key_again) {
    const TestPath folder = scratch_create();
    Rig *rig = rig_start(&folder, NO_FLAGS);
    const Fingerprint key = process_await_fingerprint(&rig->server);
    scratch_remove(&folder);
    process_await(&rig->server, "server.key was missing");
    rig_stop(rig);
    assert_string_equal(key_at_next_start(&folder).text, key.text);
    scratch_remove(&folder);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_key_is_private_lasts_and_shows_alike_everywhere),
        cmocka_unit_test(servers_that_start_at_once_get_one_key),
        cmocka_unit_test(a_key_that_is_of_no_use_stops_the_start_and_is_left_alone),
        cmocka_unit_test(a_check_makes_no_key_and_a_report_cannot_replace_one),
        cmocka_unit_test(a_key_that_others_may_read_or_that_cannot_last_draws_a_warning),
        cmocka_unit_test(a_deleted_folder_gets_the_same_key_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
