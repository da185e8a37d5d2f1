// Flags, settings files and the listings, through the real program.
#include <stdio.h>
#include <sys/stat.h>

#include "base/file.h"
#include "tests/host/rig.h"

static const char sample_file[] = FIXTURES "/server.ini";

TEST(a_file_gives_each_kind_of_value) {
    const Output printed = RUN("sortie-server", "--config", sample_file, "--print-config");
    for (const char *const *line =
             ARGS("\nname = Friday night\n", "\npassword = \"p#ss;word\"\n",
                  "\nmode = deathmatch\n", "\nmap = foundry\nmap = teams:random:48x27\n",
                  "\nmax-players = 12\n", "\nvotes = no\n", "\ndifficulty = classic\n",
                  "\ntank-speed = 42.5\n", "\ngun-aims = yes\n");
         *line != NULL; line++) {
        assert_output(printed, 0, *line);
    }
}

TEST(the_printed_config_loads_as_itself) {
    const TestPath folder = scratch_create();
    const Output first =
        RUN("sortie-server", "--config", sample_file, "--motd", "\"a\" # b \\", "--report",
            "out.json", "--seed", "18446744073709551615", "--print-config");
    const TestPath file = write_text(&folder, "printed.ini", first.text);
    const Output second = RUN("sortie-server", "--config", file.text, "--print-config");
    assert_int_equal(first.code, 0);
    assert_true(strlen(first.text) < OUTPUT_BYTES - 1);
    assert_string_equal(second.text, first.text);
    scratch_remove(&folder);
}

TEST(a_flag_wins_over_the_environment_and_that_over_the_file) {
    setenv("SORTIE_PASSWORD", "from the environment", 1);
    const Output printed = RUN("sortie-server", "--max-players", "3", "--map", "citadel", "--set",
                               "score-limit=2", "--config", sample_file, "--print-config");
    const Output flagged = RUN("sortie-server", "--password", "flag", "--print-config");
    unsetenv("SORTIE_PASSWORD");
    assert_output(printed, 0, "\nmax-players = 3\n");
    assert_output(printed, 0, "\nscore-limit = 2\n");
    assert_output(printed, 0, "\ntank-speed = 42.5\n");
    assert_output(printed, 0, "\npassword = from the environment\n");
    assert_output(printed, 0, "\nmap = citadel\n");
    assert_false(output_has(printed, "foundry"));
    assert_output(flagged, 0, "\npassword = flag\n");
}

TEST(a_mistake_in_a_file_is_named_with_its_line) {
    static const char *const cases[][2] = {
        {"\nMax_Playres = 4",
         "bad.ini:2: there is no setting 'Max_Playres'; the nearest is max-players"},
        {"port = 70000", "bad.ini:1: port must be a whole number from 0 to 65535"},
        {"score-limit = 3", "bad.ini:1: score-limit is a rule, so it belongs under [rules]"},
        {"[rules]\nport = 1", "bad.ini:2: port is not a rule"},
        {"[rules]\nscore-limt = 1", "score-limit"},
        {"[rulez]\nscore-limit = 1", "bad.ini:2: there is no section [rulez]"},
        {"check = yes", "bad.ini:1: check is for the command line only"},
        {"\n\nmap = ledges", "bad.ini:3: ledges is a side-view map"},
        {"map = absent.tmx", "absent.tmx: No such file"},
        {"bind = example.invalid", "bad.ini:1: bind must be an IPv4 address"},
        {"na\x1b[2Jme = x", "'na?[2Jme'"},
    };
    const TestPath folder = scratch_create();
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        const TestPath file = write_text(&folder, "bad.ini", cases[i][0]);
        assert_output(RUN("sortie-server", "--config", file.text, "--check"), 2, cases[i][1]);
    }
    scratch_remove(&folder);
}

TEST(a_bad_flag_gives_one_sentence) {
    static const char *const cases[][3] = {
        {"--prot", "1", "the nearest is --port"},
        {"--difficulty", "classic", "write --set difficulty=VALUE"},
        {"--max-players", "4001", "from 1 to 4000"},
        {"--mode", "ctf", "coop, deathmatch or teams"},
        {"--set", "tank-speed=-1", "tank-speed must be"},
        {"--map", "coop:ledges", "try deathmatch:ledges"},
        {"--map", "teams:", "map needs a name"},
        {"--http", "127.0.0.1:http", "ADDR:PORT"},
        {"--seed", "-1", "seed must be"},
        {"--name", "a name that goes on and on, past what any list could show", "48 characters"},
        {"--report", "/dev/null/report.json", "cannot write the report"},
        {"--config", "/dev/zero", "too large"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        const Output output = RUN("sortie-server", "--bind", "127.0.0.1", cases[i][0], cases[i][1]);
        assert_output(output, 2, cases[i][2]);
        assert_string_equal(strchr(output.text, '\n'), "\n");
    }
}

TEST(map_paths_are_relative_to_the_file) {
    const TestPath folder = scratch_create();
    FileBytes map;
    Error error;
    require(file_read(SORTIE_SOURCE_DIR "/data/maps/foundry.tmx", 1 << 20, &map, &error));
    require(mkdir(scratch_path(&folder, "my maps").text, 0700) == 0);
    scratch_write(&folder, "my maps/yard.tmx", map.data, map.size);
    free(map.data);
    const TestPath file =
        write_text(&folder, "server.ini", "map = teams:my maps\\yard.tmx\nmap = random:40x23\n");
    const Output checked = RUN("sortie-server", "--config", file.text, "--check");
    assert_output(checked, 0, "map yard: ");
    assert_output(checked, 0, " spawns\nmap random: 40x23 tiles, ");
    scratch_remove(&folder);
}

TEST(a_service_reads_the_file_in_its_configuration_directory) {
    setenv("CONFIGURATION_DIRECTORY", FIXTURES, 1);
    const Output printed = RUN("sortie-server", "--print-config");
    unsetenv("CONFIGURATION_DIRECTORY");
    assert_output(printed, 0, "\nname = Friday night\n");
}

TEST(with_no_map_the_built_in_ones_that_suit_take_turns) {
    const Output versus = RUN("sortie-server", "--mode", "teams", "--check");
    assert_output(versus, 0, "map ledges: ");
    assert_false(output_has(versus, "frontier"));
    const Output coop = RUN("sortie-server", "--check");
    assert_output(coop, 0, "map frontier: ");
    assert_false(output_has(coop, "ledges"));
    assert_output(RUN("sortie-server", "--list-maps"), 0, "\nledges deathmatch,teams side\n");
}

TEST(a_difficulty_that_every_rule_overrides_draws_a_warning) {
    const TestPath folder = scratch_create();
    const Output printed = RUN("sortie-server", "--print-config");
    const TestPath file = write_text(&folder, "all.ini", printed.text);
    assert_false(output_has(printed, "has no effect"));
    assert_output(
        RUN("sortie-server", "--config", file.text, "--set", "difficulty=classic", "--check"), 0,
        "difficulty has no effect");
    scratch_remove(&folder);
}

TEST(the_page_of_rules_is_current) {
    FileBytes page;
    Error error;
    require(file_read(SORTIE_SOURCE_DIR "/docs/rules.md", OUTPUT_BYTES - 2, &page, &error));
    const Output listed = RUN("sortie-server", "--list-rules");
    if (strcmp(listed.text, page.data) != 0) {
        fail_msg("run: build/bin/sortie-server --list-rules > docs/rules.md");
    }
    free(page.data);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_gives_each_kind_of_value),
        cmocka_unit_test(the_printed_config_loads_as_itself),
        cmocka_unit_test(a_flag_wins_over_the_environment_and_that_over_the_file),
        cmocka_unit_test(a_mistake_in_a_file_is_named_with_its_line),
        cmocka_unit_test(a_bad_flag_gives_one_sentence),
        cmocka_unit_test(map_paths_are_relative_to_the_file),
        cmocka_unit_test(a_service_reads_the_file_in_its_configuration_directory),
        cmocka_unit_test(with_no_map_the_built_in_ones_that_suit_take_turns),
        cmocka_unit_test(a_difficulty_that_every_rule_overrides_draws_a_warning),
        cmocka_unit_test(the_page_of_rules_is_current),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
