// The server tells the host of a map's warnings.
#include "tests/maps/sample.h"
#include "tests/support/process.h"

static const char sealed[] = FIXTURES "sealed-spawn.tmx";
static const char warning[] = "sealed-spawn.tmx in teams: the spawn at tile (1, 1) is cut off";

TEST(a_check_warns_and_passes) {
    Process server = process_start(
        ARGS("sortie-server", "--check", "--mode", "teams", "--map", "foundry", "--map", sealed));
    assert_int_equal(process_wait(&server), 0);
    assert_contains(server.out, "map sealed-spawn: 20x12 tiles, 7 walls, 2 spawns");
    assert_contains(server.err, warning);
    process_destroy(&server);
}

TEST(the_log_warns_when_the_map_is_played) {
    Process server = process_start(ARGS("sortie-server", "--bind", "127.0.0.1", "--port", "0",
                                        "--mode", "teams", "--map", sealed));
    process_await(&server, warning);
    process_destroy(&server);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_check_warns_and_passes),
        cmocka_unit_test(the_log_warns_when_the_map_is_played),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
