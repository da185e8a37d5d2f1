#include <sys/stat.h>
#include <unistd.h>

#include "platform/file.h"
#include "tests/ui/rig.h"

static Profile open_profile(const char *const *words) {
    int count = 0;
    while (words[count] != NULL) {
        count++;
    }
    Profile profile;
    ExitCode exit_code = EXIT_OK;
    require(profile_open(&profile, count, (char *const *)words, &exit_code));
    return profile;
}

static TestPath write_file(void **state, const char *name, const char *text) {
    const Rig *rig = *state;
    Error error;
    require(folder_create_for(scratch_path(&rig->home, name).text, &error));
    return scratch_write(&rig->home, name, text, strlen(text));
}

static void assert_file_is(const char *path, const char *text) {
    FileBytes bytes;
    Error error;
    require(file_read(path, 1 << 20, &bytes, &error));
    assert_string_equal(bytes.data, text);
    free(bytes.data);
}

static void save(Profile *profile) {
    Error error;
    require(profile_save_settings(profile, &error));
}

TEST(changes_come_back_on_the_next_run) {
    Profile first = open_profile(ARGS("sortie"));
    assert_int_equal(first.problem_count, 0);
    strcpy(first.settings.name, " 桜 #1; \"ace\"");
    first.settings.volume_percent = 35;
    first.settings.screen_shake = false;
    save(&first);

    const Profile second = open_profile(ARGS("sortie"));
    assert_int_equal(second.problem_count, 0);
    assert_string_equal(second.settings.name, first.settings.name);
    assert_int_equal(second.settings.volume_percent, 35);
    assert_false(second.settings.screen_shake);
}

TEST(every_key_survives_the_file) {
    const TestPath path = write_file(state, "keys.ini", "");
    Settings written = settings_default();
    for (int32_t first = 1; first < SDL_NUM_SCANCODES; first += 2 * ACTION_COUNT) {
        for (int32_t i = 0; i < 2 * ACTION_COUNT; i++) {
            written.bindings.slots[i / 2][DEVICE_KEYBOARD][i % 2] =
                (Binding){SOURCE_KEY, min_int(first + i, SDL_NUM_SCANCODES - 1)};
        }
        Settings read = settings_default();
        Error error;
        require(settings_save(&written, path.text, &error));
        require(settings_load(&read, path.text, &error));
        assert_memory_equal(&read.bindings, &written.bindings, sizeof read.bindings);
    }
}

TEST(a_flag_wins_over_the_file_and_is_not_stored) {
    write_file(state, "sortie/settings.ini", "name = Filed\nlag = 80\nset = start-wave=5\n");
    Profile flagged = open_profile(ARGS("sortie", "--name", "Flagged", "--password", "secret"));
    assert_string_equal(flagged.settings.name, "Flagged");
    flagged.settings.volume_percent = 10;
    save(&flagged);

    const Profile plain = open_profile(ARGS("sortie"));
    assert_string_equal(plain.settings.name, "Filed");
    assert_string_equal(plain.settings.password, "");
    assert_int_equal(plain.settings.volume_percent, 10);
    assert_near(plain.settings.impairment.lag_ms, 80, 0);
    assert_string_equal(plain.settings.match.rules.assignments[0], "start-wave=5");
}

TEST(a_file_is_left_alone_until_something_changes) {
    const char *text = "# mine\nvolume = 5\n";
    const TestPath path = write_file(state, "sortie/settings.ini", text);
    Profile profile = open_profile(ARGS("sortie", "--fullscreen"));
    save(&profile);
    assert_file_is(path.text, text);
}

TEST(a_damaged_file_is_reported_and_never_lost) {
    static const char *const cases[][2] = {
        {"volume = 5\nvolume = 500\n",
         "settings.ini:2: volume must be a whole number from 0 to 100"},
        {"volume = 5\nfulscreen = yes\n", "the nearest is 'fullscreen'"},
        {"volume = 5\n[keyboard]\ngun = Spcae\n", "settings.ini:3: 'Spcae' is not a key"},
        {"volume = 5\n[gamepad]\ngun = Space\n", "'Space' is not a gamepad control"},
        {"volume = 5\n[sound]\nx = 1\n", "there is no section [sound]"},
        {"format = 2\nvolume = 5\n", "reads format 1, not '2'"},
    };
    for (size_t i = 0; i < SDL_arraysize(cases); i++) {
        const TestPath path = write_file(state, "sortie/settings.ini", cases[i][0]);
        Profile profile = open_profile(ARGS("sortie"));
        assert_int_equal(profile.problem_count, 1);
        assert_contains(profile.problems[0].message, cases[i][1]);
        assert_int_equal(profile.settings.volume_percent, settings_default().volume_percent);
        save(&profile);
        assert_file_is(path.text, cases[i][0]);

        profile.settings.volume_percent = 15;
        save(&profile);
        char spare[TEST_PATH_BYTES + 32];
        snprintf(spare, sizeof spare, i == 0 ? "%s.damaged" : "%s.damaged-%zu", path.text, i + 1);
        assert_file_is(spare, cases[i][0]);
        assert_int_equal(open_profile(ARGS("sortie")).settings.volume_percent, 15);
    }
}

TEST(saving_writes_through_a_symbolic_link) {
    const Rig *rig = *state;
    const TestPath real = write_file(state, "dotfiles/sortie.ini", "");
    const TestPath link = scratch_path(&rig->home, "link.ini");
    require(symlink(real.text, link.text) == 0);
    Profile profile = open_profile(ARGS("sortie", "--config", link.text));
    profile.settings.volume_percent = 25;
    save(&profile);
    assert_int_equal(open_profile(ARGS("sortie", "--config", real.text)).settings.volume_percent,
                     25);
}

TEST(the_key_is_made_once_and_kept_private) {
    const Rig *rig = *state;
    const Profile first = open_profile(ARGS("sortie"));
    const Profile second = open_profile(ARGS("sortie"));
    assert_memory_equal(&first.identity, &second.identity, sizeof first.identity);
    assert_memory_not_equal(&first.identity, &(Identity){{0}}, sizeof first.identity);
    struct stat status;
    require(stat(scratch_path(&rig->home, "sortie/player.key").text, &status) == 0);
    assert_int_equal(status.st_mode & 0777, 0600);
}

TEST(a_damaged_key_is_reported_and_kept) {
    for (const char *const *text = ARGS("", "format = 1\nseed = 12ab\n", "format = 9\n");
         *text != NULL; text++) {
        const TestPath path = write_file(state, "sortie/player.key", *text);
        const Profile profile = open_profile(ARGS("sortie"));
        assert_int_equal(profile.problem_count, 1);
        assert_contains(profile.problems[0].message, "player.key");
        assert_file_is(path.text, *text);
    }
}

TEST(recent_servers_are_newest_first_without_repeats) {
    Profile profile = open_profile(ARGS("sortie"));
    for (int port = 1; port <= MAX_RECENT_SERVERS + 2; port++) {
        logbook_add_server(&profile.logbook, &(Endpoint){"127.0.0.1", (uint16_t)port});
    }
    logbook_add_server(&profile.logbook, &(Endpoint){"127.0.0.1", 9});
    Error error;
    require(profile_save_logbook(&profile, &error));
    const Logbook logbook = open_profile(ARGS("sortie")).logbook;
    assert_int_equal(logbook.recent_count, MAX_RECENT_SERVERS);
    assert_int_equal(logbook.recent[0].port, 9);
    assert_int_equal(logbook.recent[1].port, 10);
    assert_int_equal(logbook.recent[2].port, 8);
}

static void assert_screenshots_go_to(void **state, const char *user_dirs, const char *expected) {
    write_file(state, "user-dirs.dirs", user_dirs);
    assert_string_equal(folder_user_file(FOLDER_PICTURES, "a.png").text, expected);
}

TEST(screenshots_go_to_the_desktops_folder_for_pictures) {
    const Rig *rig = *state;
    assert_screenshots_go_to(state, "XDG_PICTURES_DIR=\"/unused\"",
                             scratch_path(&rig->home, "sortie/a.png").text);
    unsetenv("XDG_PICTURES_DIR");
    assert_screenshots_go_to(
        state,
        "# XDG_PICTURES_DIR=\"/old\"\nXDG_MUSIC_DIR=\"/m\"\nXDG_PICTURES_DIR=\"$HOME/Imágenes\"\n",
        scratch_path(&rig->home, "Imágenes/sortie/a.png").text);
    assert_screenshots_go_to(
        state, "XDG_PICTURES_DIR=\"/first\"\r\n XDG_PICTURES_DIR = \"/my \\\"art\\\"\"\r\n",
        "/my \"art\"/sortie/a.png");
    assert_screenshots_go_to(state, "\uFEFFXDG_PICTURES_DIR=\"/art\"", "/art/sortie/a.png");
    for (const char *const *unusable =
             ARGS("", "XDG_PICTURES_DIR=\"relative\"", "XDG_PICTURES_DIR=\"/open\\",
                  "XDG_PICTURES_DIR=\"$HOMELY\"");
         *unusable != NULL; unusable++) {
        assert_screenshots_go_to(state, *unusable,
                                 scratch_path(&rig->home, "Pictures/sortie/a.png").text);
    }
}

#define FIVE(text) text text text text text

TEST(a_name_with_combining_accents_keeps_all_its_letters) {
    const Profile profile =
        open_profile(ARGS("sortie", "--name", FIVE("e\u0323\u0302e\u0301e\u0301e\u0301") "x"));
    assert_string_equal(profile_player_name(&profile).text, FIVE("\u1EC7\u00E9\u00E9\u00E9"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(changes_come_back_on_the_next_run),
        RIG_TEST(every_key_survives_the_file),
        RIG_TEST(a_flag_wins_over_the_file_and_is_not_stored),
        RIG_TEST(a_file_is_left_alone_until_something_changes),
        RIG_TEST(a_damaged_file_is_reported_and_never_lost),
        RIG_TEST(saving_writes_through_a_symbolic_link),
        RIG_TEST(the_key_is_made_once_and_kept_private),
        RIG_TEST(a_damaged_key_is_reported_and_kept),
        RIG_TEST(recent_servers_are_newest_first_without_repeats),
        RIG_TEST(screenshots_go_to_the_desktops_folder_for_pictures),
        RIG_TEST(a_name_with_combining_accents_keeps_all_its_letters),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
