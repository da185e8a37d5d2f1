// The manual for hosts names all that the server has.
#include "tests/host/rig.h"

// Each word that `listing`, a shell command, prints must start a piece of code in these pages.
static void assert_documented(const char *listing) {
    static const char script[] =
        "words=$(PATH=$1:$PATH sh -c \"$2\") || exit\n"
        "for word in $words; do\n"
        "    grep -qE -- \"\\`(--)?$word[\\` ]\" \"$0/server.md\" \"$0/community.md\" ||\n"
        "        { echo \"the docs lack $word\"; exit 1; }\n"
        "done";
    static const char docs[] = SORTIE_SOURCE_DIR "/docs";
    assert_output(RUN("sh", "-c", script, docs, SORTIE_BIN_DIR, listing), 0, "");
}

TEST(every_command_is_listed_with_no_server_running_and_is_documented) {
    assert_output(RUN("sortie-server", "--list-commands"), 0, "\nsay TEXT\n    Tell everyone.\n");
    assert_documented("sortie-server --list-commands | grep -oE '^[a-z]+'");
}

TEST(every_setting_is_documented) {
    assert_documented("sortie-server --print-config | sed '/^.rules/q' | grep -oE '^[a-z-]+'");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_command_is_listed_with_no_server_running_and_is_documented),
        cmocka_unit_test(every_setting_is_documented),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
