// sortie-directory's command line, key and exit codes, on loopback.
#include <signal.h>
#include <stdio.h>

#include "net/address.h"
#include "tests/support/process.h"
#include "tests/support/test.h"

static void expect_exit(const char *const *arguments, ExitCode code, const char *text) {
    Process process = process_start(arguments);
    assert_int_equal(process_wait(&process), code);
    assert_contains(process.err, text);
    process_destroy(&process);
}

static Process start_in(const TestPath *folder) {
    return process_start(ARGS("sortie-directory", "--bind", "127.0.0.1", "--port", "0",
                              "--state-dir", folder->text));
}

TEST(a_mistake_is_named_and_exits_2) {
    expect_exit(ARGS("sortie-directory", "--bind", "everywhere"), EXIT_BAD_USAGE, "bind must be");
    expect_exit(ARGS("sortie-directory", "--http", "127.0.0.1:x"), EXIT_BAD_USAGE, "ADDR:PORT");
    expect_exit(ARGS("sortie-directory", "--max-servers", "3001"), EXIT_BAD_USAGE, "3000");
    expect_exit(ARGS("sortie-server", "--directory", "a b", "--check"), EXIT_BAD_USAGE,
                "directory: ");
}

TEST(it_keeps_its_key_and_refuses_a_damaged_one) {
    const TestPath folder = scratch_create();
    Fingerprint keys[2];
    for (size_t i = 0; i < 2; i++) {
        Process directory = start_in(&folder);
        keys[i] = process_await_fingerprint(&directory);
        char port[8];
        snprintf(port, sizeof port, "%u", process_await_port(&directory));
        expect_exit(ARGS("sortie-directory", "--bind", "127.0.0.1", "--port", port), EXIT_FAILED,
                    "in use");
        kill(directory.pid, SIGTERM);
        assert_int_equal(process_wait(&directory), EXIT_OK);
        process_destroy(&directory);
    }
    assert_string_equal(keys[0].text, keys[1].text);
    scratch_write(&folder, "directory.key", "seed = 12", 9);
    Process directory = start_in(&folder);
    assert_int_equal(process_wait(&directory), EXIT_BAD_USAGE);
    assert_contains(directory.err, "directory.key");
    process_destroy(&directory);
    scratch_remove(&folder);
}

TEST(a_server_can_require_the_directorys_key) {
    const TestPath folder = scratch_create();
    Process directory = start_in(&folder);
    const Fingerprint key = process_await_fingerprint(&directory);
    const AddressText address =
        address_text(address_ipv4(ADDRESS_LOOPBACK, process_await_port(&directory)));
    const char *const cases[][2] = {{key.text, "\ninvite "},
                                    {key.text, "the invite works only on this machine"},
                                    {"0000-0000-0000-0000-0000-0000-0000-0001", "has another key"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        Process server =
            process_start(ARGS("sortie-server", "--bind", "127.0.0.1", "--port", "0", "--directory",
                               address.text, "--directory-fingerprint", cases[i][0]));
        process_await(&server, cases[i][1]);
        process_destroy(&server);
    }
    process_destroy(&directory);
    scratch_remove(&folder);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mistake_is_named_and_exits_2),
        cmocka_unit_test(it_keeps_its_key_and_refuses_a_damaged_one),
        cmocka_unit_test(a_server_can_require_the_directorys_key),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
