// How sortie-ctl finds the servers that systemd runs as sortie-server@NAME.
#include <unistd.h>

#include "server/ctl/arenas.h"
#include "tests/host/rig.h"

TEST(an_arena_is_found_by_name_and_a_wrong_name_is_told_the_right_ones) {
    const TestPath settings = scratch_create();
    const TestPath states = scratch_create();
    const ArenaFolders folders = {settings.text, states.text};
    char found[PATH_BYTES];
    Error error;
    assert_false(arena_find_state(folders, "duel", found, &error));
    assert_string_equal(error.message, "sortie-server@duel has never run here");

    write_text(&settings, "server.ini", "");
    write_text(&settings, "duel.ini", "");
    write_text(&settings, "duel.env", "");
    // systemd's link leads into a folder that only root may enter.
    const TestPath link = scratch_path(&states, "duel");
    require(symlink("../private/duel", link.text) == 0);
    assert_true(arena_find_state(folders, "duel", found, &error));
    assert_string_equal(found, link.text);
    assert_false(arena_find_state(folders, "dual", found, &error));
    assert_string_equal(error.message,
                        "sortie-server@dual has never run here; the arenas are: duel");
    scratch_remove(&settings);
    scratch_remove(&states);
}

TEST(an_arena_is_a_name_and_never_a_path) {
    assert_output(RUN("sortie-ctl", "--arena", "../sortie", "status"), 2, "the NAME of");
    assert_output(RUN("sortie-ctl", "--arena", "..", "status"), 2, "the NAME of");
    assert_output(RUN("sortie-ctl", "--arena", "", "status"), 2, "the NAME of");
    assert_output(RUN("sortie-ctl", "--arena", "duel", "--state-dir", "x", "status"), 2,
                  "not both");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_arena_is_found_by_name_and_a_wrong_name_is_told_the_right_ones),
        cmocka_unit_test(an_arena_is_a_name_and_never_a_path),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
