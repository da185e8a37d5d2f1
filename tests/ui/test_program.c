// `sortie` as scripts see it: flags, output and exit codes.
#include <signal.h>

#include "platform/folder.h"
#include "tests/support/process.h"
#include "tests/support/test.h"

static void assert_ends_with(const char *const *arguments, int exit_code, const char *message) {
    Process process = process_start(arguments);
    assert_int_equal(process_wait(&process), exit_code);
    assert_contains(process.err, message);
    assert_string_equal(process.out, "");
    process_destroy(&process);
}

TEST(a_bad_command_line_is_exit_2_with_its_cause) {
    assert_ends_with(ARGS("sortie", "--size", "800"), 2, "size must be WIDTHxHEIGHT");
    assert_ends_with(ARGS("sortie", "--solo", "--set", "dificulty=classic"), 2, "difficulty");
    assert_ends_with(ARGS("sortie", "--solo", "127.0.0.1"), 2, "takes no HOST");
    assert_ends_with(ARGS("sortie", "--map", "foundry", "127.0.0.1"), 2, "go with --solo");
    assert_ends_with(ARGS("sortie", "127.0.0.1:99999"), 2, "1 to 65535");
    assert_ends_with(ARGS("sortie", "--solo", "--map", "atlantis", "--duration", "50"), 2,
                     "atlantis");
}

TEST(with_no_display_it_says_so) {
    const char *program = SORTIE_BIN_DIR "/sortie";
    assert_ends_with(ARGS("env", "-u", "SDL_VIDEODRIVER", "-u", "DISPLAY", "-u", "WAYLAND_DISPLAY",
                          program, "--no-discovery", "--duration", "1"),
                     1, "there is no display");
}

TEST(a_refusal_with_a_duration_is_exit_1_at_once) {
    Process server = process_start(
        ARGS("sortie-server", "--bind", "127.0.0.1", "--port", "0", "--password", "right"));
    char address[32];
    snprintf(address, sizeof address, "127.0.0.1:%u", process_await_port(&server));
    assert_ends_with(ARGS("sortie", address, "--password", "wrong", "--duration", "500"), 1,
                     "The password is wrong.");
    process_destroy(&server);
}

TEST(the_password_may_come_from_the_environment) {
    Process server = process_start(
        ARGS("sortie-server", "--bind", "127.0.0.1", "--port", "0", "--password", "right"));
    char address[32];
    snprintf(address, sizeof address, "127.0.0.1:%u", process_await_port(&server));
    const char *program = SORTIE_BIN_DIR "/sortie";
    Process client =
        process_start(ARGS("env", "SORTIE_PASSWORD=right", program, address, "--duration", "500"));
    process_await(&client, "joined");
    process_destroy(&client);
    process_destroy(&server);
}

TEST(a_signal_ends_a_match_as_its_duration_would) {
    const TestPath folder = scratch_create();
    const TestPath picture = scratch_path(&folder, "last.png");
    Process client = process_start(ARGS("sortie", "--solo", "--autopilot", "--name", "Ace", "--lag",
                                        "40", "--duration", "500", "--screenshot", picture.text));
    process_await(&client, "joined");
    kill(client.pid, SIGTERM);
    assert_int_equal(process_wait(&client), 0);
    assert_contains(client.out, "RANK SCORE NAME\n");
    assert_true(file_is_regular(picture.text));
    process_destroy(&client);
    scratch_remove(&folder);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bad_command_line_is_exit_2_with_its_cause),
        cmocka_unit_test(with_no_display_it_says_so),
        cmocka_unit_test(a_refusal_with_a_duration_is_exit_1_at_once),
        cmocka_unit_test(the_password_may_come_from_the_environment),
        cmocka_unit_test(a_signal_ends_a_match_as_its_duration_would),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
