// A server's bots are small enough for a thousand to join a server that is short of memory.
#include <stdio.h>

#include "tests/support/process.h"
#include "tests/support/test.h"

TEST(a_thousand_bots_join_a_live_server_within_512_mib) {
    static const char program[] = SORTIE_BIN_DIR "/sortie-server";
    Process server = process_start(
        ARGS("sh", "-c", "ulimit -v 524288 && exec \"$0\" \"$@\"", program, "--bind", "127.0.0.1",
             "--port", "0", "--max-players", "1000", "--mode", "deathmatch", "--map", "random",
             "--set", "score-limit=0", "--set", "time-limit=3"));
    // An empty server sleeps.
    char address[32];
    snprintf(address, sizeof address, "127.0.0.1:%u", process_await_port(&server));
    Process player =
        process_start(ARGS("sortie-bots", "--count", "1", "--duration", "600", address));
    process_await(&server, "joined");
    process_type(&server, "bots 1000");
    process_await(&server, "round over");
    process_type(&server, "status");
    process_await(&server, "players: 1000 of 1000");
    process_type(&server, "quit");
    assert_int_equal(process_wait(&server), 0);
    process_destroy(&player);
    process_destroy(&server);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_thousand_bots_join_a_live_server_within_512_mib),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
