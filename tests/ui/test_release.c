// What a player stored with a release, or wrote against it, keeps working.
#include "base/memory.h"
#include "platform/file.h"
#include "tests/ui/rig.h"

#define RELEASE SORTIE_SOURCE_DIR "/tests/release/e52843f/"

// The caller frees it.
static char *read_text(const char *path) {
    FileBytes bytes;
    Error error;
    require(file_read(path, 1 << 20, &bytes, &error));
    return bytes.data;
}

static void install(Folder folder, const char *name, const char *released_path) {
    const Path path = folder_user_file(folder, name);
    Error error;
    require(folder_create_for(path.text, &error));
    char *text = read_text(released_path);
    FILE *file = fopen(path.text, "w");
    require(file != NULL && fputs(text, file) >= 0 && fclose(file) == 0);
    free(text);
}

static Profile open_profile(void) {
    Profile profile;
    ExitCode exit_code = EXIT_OK;
    require(profile_open(&profile, 1, (char *const *)ARGS("sortie"), &exit_code));
    assert_int_equal(profile.problem_count, 0);
    return profile;
}

static void assert_bound(const Settings *settings, Action action, Device device, const char *text) {
    assert_string_equal(bindings_format(&settings->bindings, action, device).text, text);
}

static void assert_is_released_profile(const Profile *profile) {
    const Settings *settings = &profile->settings;
    assert_string_equal(settings->name, "Ace");
    assert_int_equal(settings->size.width, 640);
    assert_int_equal(settings->size.height, 360);
    assert_false(settings->screen_shake);
    assert_bound(settings, ACTION_CANNON, DEVICE_KEYBOARD, "Mouse Right or Q");
    assert_bound(settings, ACTION_JUMP, DEVICE_KEYBOARD, "Left Ctrl");
    assert_bound(settings, ACTION_MISSILE, DEVICE_GAMEPAD, "rightshoulder or b");
    // The file gives the dodge's usual key to the cannon.
    assert_bound(settings, ACTION_DODGE, DEVICE_KEYBOARD, "F or Mouse Back");
    assert_bound(settings, ACTION_DODGE, DEVICE_GAMEPAD, "leftstick");

    assert_int_equal(profile->logbook.recent_count, 1);
    assert_string_equal(profile->logbook.recent[0].host, "127.0.0.1");
    assert_int_equal(profile->logbook.recent[0].port, 7460);

    uint8_t seed[32];
    memset(seed, 1, sizeof seed);
    assert_memory_equal(profile->identity.seed, seed, sizeof seed);
}

static Settings load_text(const char *text) {
    const Path path = folder_user_file(FOLDER_CONFIG, "older.ini");
    Error error;
    require(folder_create_for(path.text, &error));
    FILE *file = fopen(path.text, "w");
    require(file != NULL && fputs(text, file) >= 0 && fclose(file) == 0);
    Settings settings = settings_default();
    require(settings_load(&settings, path.text, &error));
    return settings;
}

static void assert_nothing_is_doubled(const Bindings *bindings) {
    for (Action action = 0; action < ACTION_COUNT; action++) {
        for (uint32_t i = 0; i < DEVICE_COUNT * BINDING_SLOTS; i++) {
            const Binding binding = bindings->slots[action][i / BINDING_SLOTS][i % BINDING_SLOTS];
            assert_true(binding.source == SOURCE_NONE ||
                        bindings_actions(bindings, binding) == action_bit(action));
        }
    }
}

TEST(a_new_control_takes_nothing_from_an_older_file) {
    Settings settings = load_text("name = Ace\n");
    assert_bound(&settings, ACTION_DODGE, DEVICE_KEYBOARD, "Q or Mouse Back");
    assert_nothing_is_doubled(&settings.bindings);

    settings = load_text("[keyboard]\nleft = Q\nchat = F or Mouse Back\n"
                         "[gamepad]\njump = leftstick or a\n");
    assert_bound(&settings, ACTION_LEFT, DEVICE_KEYBOARD, "Q");
    assert_bound(&settings, ACTION_CHAT, DEVICE_KEYBOARD, "F or Mouse Back");
    assert_bound(&settings, ACTION_JUMP, DEVICE_GAMEPAD, "leftstick or a");
    assert_bound(&settings, ACTION_DODGE, DEVICE_KEYBOARD, "C or V");
    assert_bound(&settings, ACTION_DODGE, DEVICE_GAMEPAD, "leftshoulder");
    assert_nothing_is_doubled(&settings.bindings);

    settings = load_text("[keyboard]\ndodge = none\n");
    assert_bound(&settings, ACTION_DODGE, DEVICE_KEYBOARD, "none");
}

TEST(the_released_files_open_whole_and_survive_a_save) {
    install(FOLDER_CONFIG, "settings.ini", RELEASE "settings.ini");
    install(FOLDER_STATE, "logbook.ini", RELEASE "logbook.ini");
    install(FOLDER_DATA, "player.key", RELEASE "player.key");
    Profile profile = open_profile();
    assert_is_released_profile(&profile);

    profile.settings.volume_percent = 5;
    Error error;
    require(profile_save_settings(&profile, &error) && profile_save_logbook(&profile, &error));
    profile = open_profile();
    assert_is_released_profile(&profile);
    assert_int_equal(profile.settings.volume_percent, 5);
}

// Each flag, with a value that the release took.
static const char *const flags[][2] = {{"--name", "Ace"},
                                       {"--size", "640x360"},
                                       {"--fullscreen"},
                                       {"--volume", "100"},
                                       {"--screen-shake"},
                                       {"--pointer-steering"},
                                       {"--dead-zone", "60"},
                                       {"--no-discovery"},
                                       {"--config", RELEASE "settings.ini"},
                                       {"--password", "sesame"},
                                       {"--spectate"},
                                       {"--solo"},
                                       {"--mode", "teams"},
                                       {"--map", "random:40x30"},
                                       {"--bots", "6"},
                                       {"--bot-skill", "hard"},
                                       {"--set", "start-wave=5"},
                                       {"--lag", "150"},
                                       {"--jitter", "20"},
                                       {"--loss", "5"},
                                       {"--autopilot"},
                                       {"--duration", "0.5"},
                                       {"--screenshot", "match.png"},
                                       {"--help"},
                                       {"--version"}};

static const char *value_for(const char *flag) {
    for (size_t i = 0; i < COUNT_OF(flags); i++) {
        if (strcmp(flags[i][0], flag) == 0) {
            return flags[i][1];
        }
    }
    fail_msg("no value is listed for %s", flag);
    abort();
}

TEST(every_released_flag_is_accepted) {
    static const char program[] = "sortie ";
    char *names = read_text(RELEASE "names.txt");
    size_t checked = 0;
    char *rest = NULL;
    for (char *line = strtok_r(names, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest)) {
        if (strncmp(line, program, strlen(program)) != 0) {
            continue;
        }
        const char *flag = line + strlen(program);
        const char *const words[] = {"sortie", flag, value_for(flag), NULL};
        Profile profile;
        ExitCode exit_code = EXIT_OK;
        profile_open(&profile, words[2] != NULL ? 3 : 2, (char *const *)words, &exit_code);
        assert_int_equal(exit_code, EXIT_OK);
        checked++;
    }
    assert_int_equal(checked, COUNT_OF(flags));
    free(names);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(the_released_files_open_whole_and_survive_a_save),
        RIG_TEST(a_new_control_takes_nothing_from_an_older_file),
        RIG_TEST(every_released_flag_is_accepted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
