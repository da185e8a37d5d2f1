// Flags, settings files and the listings, through the real program.
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "platform/file.h"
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
        {"max-players = 1.000", "bad.ini:1: max-players is '1.000', which is ambiguous"},
        {"score-limit = 3", "bad.ini:1: score-limit is a rule, so it belongs under [rules]"},
        {"[rules]\nport = 1", "bad.ini:2: port is not a rule"},
        {"[rules]\nscore-limt = 1", "score-limit"},
        {"[rulez]\nscore-limit = 1", "bad.ini:2: there is no section [rulez]"},
        {"check = yes", "bad.ini:1: check is for the command line only"},
        {"\n\nmap = ledges", "bad.ini:3: ledges is a side-view map"},
        {"map = absent.tmx", "absent.tmx: No such file"},
        {"bind = example.invalid", "bad.ini:1: bind must be an IPv4 or IPv6 address"},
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
        {"--max-players", "1.000", "ambiguous"},
        {"--set", "score-limit=1.000", "ambiguous"},
        {"--mode", "race", "coop, deathmatch, teams, ctf or conquest"},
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

TEST(a_doubtful_line_draws_a_warning_and_a_plain_one_none) {
    static const char *const cases[][2] = {
        {"name = Clan #alpha", "doubt.ini:1: a comment mark cuts name to 'Clan'"},
        {"", "doubt.ini:1: the file is empty"},
        {"bots = 1\nBots = 2", "doubt.ini:2: bots is set again, so line 1 has no effect"},
        {"[rules]\narmour = 1\narmour = 2", "doubt.ini:3: armour is set again"},
        {"duration = 3.600", "doubt.ini:1: duration is read as 3.6; for thousands, write 3600"},
        {"\nmotd = caf\xE9", "doubt.ini:2: this is not UTF-8"},
    };
    const TestPath folder = scratch_create();
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        const TestPath file = write_text(&folder, "doubt.ini", cases[i][0]);
        assert_output(RUN("sortie-server", "--config", file.text, "--print-config"), 0,
                      cases[i][1]);
    }
    const TestPath plain = write_text(
        &folder, "plain.ini", "name = Clan # ours\nbots = 2 #few\nmap = frontier\nmap = random\n");
    const Output printed = RUN("sortie-server", "--config", plain.text, "--print-config");
    assert_output(printed, 0, "\nname = Clan\n");
    assert_false(output_has(printed, "plain.ini:"));
    scratch_remove(&folder);
}

TEST(a_reload_names_the_lines_that_lose_to_the_environment_or_a_flag) {
    const TestPath folder = scratch_create();
    const TestPath file = write_text(&folder, "server.ini", "votes = yes");
    setenv("SORTIE_PASSWORD", "old secret", 1);
    Rig *rig = rig_start(&folder, ARGS("--config", file.text, "--name", "A", "--set", "armour=5"));
    unsetenv("SORTIE_PASSWORD");
    assert_false(output_has(CTL(rig, "reload"), "server.ini:"));
    write_text(&folder, "server.ini", "password = new secret\nname = B\n[rules]\narmour = 6\n");
    const Output reloaded = CTL(rig, "reload");
    assert_output(reloaded, 0, "server.ini:1: this password has no effect, since SORTIE_PASSWORD");
    assert_output(reloaded, 0, "server.ini:2: --name wins");
    assert_output(reloaded, 0, "server.ini:4: --set armour wins");
    char logged[TEST_PATH_BYTES + 32];
    snprintf(logged, sizeof logged, "warning %s:1: this password", file.text);
    process_await(&rig->server, logged);
    assert_null(strstr(rig->server.err, "secret"));
    rig_stop(rig);
    scratch_remove(&folder);
}

TEST(check_refuses_what_starting_does_in_the_same_words) {
    const TestPath folder = scratch_create();
    const TestPath file = write_text(&folder, "server.ini", "votes = yes");
    const TestPath database = scratch_path(&folder, "sortie.db");
    const TestPath below_file = scratch_path(&folder, "server.ini/x");
    const TestPath in_absent_folder = scratch_path(&folder, "absent/report.json");
    const char *const cases[][3] = {
        {"--report", in_absent_folder.text, "No such file"},
        {"--report", below_file.text, "Not a directory"},
        {"--report", folder.text, "Is a directory"},
        {"--report", file.text, "it is the settings file"},
        {"--report", database.text, "it is the database"},
        {"--state-dir", below_file.text, "cannot make the state folder"},
        {"--bind", "192.0.2.1", "192.0.2.1"},
        {"--http", "192.0.2.1:0", "192.0.2.1"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        Output outputs[2];
        for (size_t checks = 0; checks < 2; checks++) {
            outputs[checks] = RUN("sortie-server", "--config", file.text, "--bind", "127.0.0.1",
                                  "--port", "0", "--state-dir", folder.text, cases[i][0],
                                  cases[i][1], checks ? "--check" : "--duration=0.01");
        }
        assert_int_not_equal(outputs[0].code, 0);
        assert_output(outputs[1], outputs[0].code, cases[i][2]);
        assert_string_equal(outputs[1].text, outputs[0].text);
    }
    scratch_remove(&folder);
}

TEST(check_makes_nothing_and_passes_beside_a_running_server) {
    const TestPath folder = scratch_create();
    const TestPath absent = scratch_path(&folder, "a/b");
    const TestPath report = scratch_path(&folder, "report.json");
    Rig *rig = rig_start(&folder, NO_FLAGS);
    char port[8];
    char http_port[8];
    snprintf(port, sizeof port, "%u", rig->port);
    snprintf(http_port, sizeof http_port, "%u", rig->http_port);
    for (const char *const *state_dir = ARGS(folder.text, absent.text); *state_dir; state_dir++) {
        assert_output(RUN("sortie-server", "--check", "--bind", "127.0.0.1", "--port", port,
                          "--http", http_port, "--state-dir", *state_dir, "--report", report.text),
                      0, "map frontier");
    }
    assert_int_not_equal(access(scratch_path(&folder, "a").text, F_OK), 0);
    assert_int_not_equal(access(report.text, F_OK), 0);
    rig_stop(rig);
    scratch_remove(&folder);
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
        cmocka_unit_test(a_doubtful_line_draws_a_warning_and_a_plain_one_none),
        cmocka_unit_test(a_reload_names_the_lines_that_lose_to_the_environment_or_a_flag),
        cmocka_unit_test(check_refuses_what_starting_does_in_the_same_words),
        cmocka_unit_test(check_makes_nothing_and_passes_beside_a_running_server),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
