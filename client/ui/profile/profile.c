#include "client/ui/profile/profile.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/command_line.h"
#include "base/memory.h"
#include "base/text.h"
#include "client/ui/profile/known_servers.h"
#include "net/key_file.h"
#include "platform/program.h"
#include "replay/shelf.h"

// A file that is dropped on the program comes as its argument.
static bool take_server_or_replay(void *values, const char *text, Error *error) {
    Settings *settings = values;
    const char *suffix = strrchr(text, '.');
    if (suffix != NULL && strcmp(suffix, REPLAY_SUFFIX) == 0) {
        return text_copy(settings->replay.text, sizeof settings->replay.text, text) ||
               error_set(error, "the replay's path is too long");
    }
    if (settings->server.host[0] != '\0') {
        return error_set(error, "unexpected argument '%.80s'; give one server", text);
    }
    return endpoint_parse_server(text, &settings->server, error);
}

static bool parse_flags(Settings *settings, int argc, char *const *argv, ExitCode *exit_code) {
    const CommandLine program = {
        .name = "sortie",
        .usage = "[OPTIONS] [HOST[:PORT]|INVITE|FILE.replay]",
        .summary = "Plays Sortie. With no HOST it opens the menu. IPv6 is written [ADDRESS]:PORT.",
        .examples = "  sortie                              Open the menu\n"
                    "  sortie 192.168.1.20 --name Ace      Join a friend\n"
                    "  sortie --solo --mode deathmatch     Fight bots, tank against tank\n"
                    "  sortie --solo --set start-wave=5    Meet the first boss\n"
                    "  sortie --solo --lag 150 --loss 5    Feel a bad network\n"
                    "  sortie --solo --autopilot --duration 10 --screenshot match.png",
        .options = settings_table(),
        .rules = rules_table,
        .take_argument = take_server_or_replay,
    };
    return command_line_parse(&program, argc, argv, settings, exit_code);
}

// `flags` holds only what the command line gave. NULL if they go together.
static const char *find_conflict(const Settings *flags) {
    const MatchChoice *match = &flags->match;
    const MatchChoice usual = settings_default().match;
    const bool chooses_match = match->mode != usual.mode || match->map[0] != '\0' ||
                               match->bots != usual.bots || match->bot_skill != usual.bot_skill ||
                               match->rules.count > 0;
    if (flags->server.host[0] != '\0' && flags->solo) {
        return "--solo starts its own server, so it takes no HOST";
    }
    if (flags->fingerprint.text[0] != '\0' && flags->solo) {
        return "--solo starts its own server, so it takes no --fingerprint";
    }
    if (flags->server.host[0] != '\0' && chooses_match) {
        return "--mode, --map, --bots, --bot-skill and --set go with --solo, not with a HOST";
    }
    const bool watches = flags->replay.text[0] != '\0';
    if (watches && (flags->solo || flags->server.host[0] != '\0')) {
        return "--replay watches a file, so it takes neither --solo nor a HOST";
    }
    return !watches && (flags->describe || flags->at_s > 0) ? "--at and --describe go with --replay"
                                                            : NULL;
}

static void add_problem(Profile *profile, const char *outcome, const Error *cause) {
    Error *problem = &profile->problems[profile->problem_count++];
    error_set(problem, "%s. %s", cause->message, outcome);
    text_mask_controls(problem->message);
}

static void load_settings(Profile *profile, const Path *config) {
    const bool chosen = config->text[0] != '\0';
    profile->settings_path = chosen ? *config : folder_user_file(FOLDER_CONFIG, "settings.ini");
    profile->stored = settings_default();
    const char *path = profile->settings_path.text;
    const bool exists = file_may_exist(path);
    Error error;
    if ((exists || chosen) && !settings_load(&profile->stored, path, &error)) {
        profile->stored = settings_default();
        profile->settings_damaged = exists;
        add_problem(profile,
                    exists ? "The file is kept, and the game uses the default settings."
                           : "The game uses the default settings, and will save changes there.",
                    &error);
    }
}

// On failure the file is untouched, and `identity` is a new one, good for this run.
static bool open_player_key(Identity *identity, Error *error) {
    static const char comment[] = "Servers know you by this key. Keep it secret.";
    const Path path = folder_user_file(FOLDER_DATA, "player.key");
    auth_random(identity, sizeof *identity);
    return (file_may_exist(path.text) || key_file_create(path.text, comment, identity, error)) &&
           key_file_read(path.text, identity, error);
}

static Path logbook_path(void) {
    return folder_user_file(FOLDER_STATE, "logbook.ini");
}

static Path known_servers_path(void) {
    return folder_user_file(FOLDER_DATA, "known-servers.ini");
}

bool profile_open(Profile *profile, int argc, char *const *argv, ExitCode *exit_code) {
    *profile = (Profile){0};
    // Flags are read twice: to learn which file to load, and then to override it.
    Settings flags = settings_default();
    const WindowSize usual_size = flags.size;
    flags.size = (WindowSize){0};
    if (!parse_flags(&flags, argc, argv, exit_code)) {
        return false;
    }
    const char *conflict = find_conflict(&flags);
    if (conflict != NULL) {
        fprintf(stderr, "sortie: %s (see --help).\n", conflict);
        *exit_code = EXIT_BAD_USAGE;
        return false;
    }
    load_settings(profile, &flags.config);
    profile->settings = profile->stored;
    profile->size_is_chosen =
        flags.size.width != 0 || memcmp(&profile->stored.size, &usual_size, sizeof usual_size) != 0;
    const char *password = program_variable("SORTIE_PASSWORD");
    if (password != NULL && password[0] != '\0') {
        text_copy(profile->settings.password, sizeof profile->settings.password, password);
    }
    if (!parse_flags(&profile->settings, argc, argv, exit_code)) {
        return false;
    }
    profile->baseline = profile->settings;
    if (flags.describe) {
        return true; // which needs no key, and so makes none
    }

    Error error;
    if (!open_player_key(&profile->identity, &error)) {
        add_problem(profile, "You play under a temporary key, and no file is changed.", &error);
    }
    if (!logbook_load(&profile->logbook, logbook_path().text, &error)) {
        add_problem(profile, "Some recent servers may be forgotten.", &error);
    }
    if (!known_servers_find(known_servers_path().text, &(Endpoint){0}, &(Fingerprint){0}, &error)) {
        add_problem(profile,
                    "The file is kept. Until you mend or delete it, a server's change of key may "
                    "go unnoticed.",
                    &error);
    }
    return true;
}

static bool set_aside(const char *path, Error *error) {
    Path spare;
    snprintf(spare.text, sizeof spare.text, "%s.damaged", path);
    for (int number = 2; file_may_exist(spare.text) && number < 1000; number++) {
        snprintf(spare.text, sizeof spare.text, "%s.damaged-%d", path, number);
    }
    if (!file_is_regular(path)) {
        return error_set(error, "%s: not an ordinary file", path);
    }
    return file_rename(path, spare.text) || error_set(error, "%s: %s", path, strerror(errno));
}

bool profile_save_settings(Profile *profile, Error *error) {
    if (!settings_copy_changes(&profile->stored, &profile->baseline, &profile->settings)) {
        return true;
    }
    const char *path = profile->settings_path.text;
    if (profile->settings_damaged && file_may_exist(path) && !set_aside(path, error)) {
        return error_prefix(error, "Cannot save the settings: ");
    }
    profile->settings_damaged = false;
    if (!settings_save(&profile->stored, path, error)) {
        return error_prefix(error, "Cannot save the settings: ");
    }
    profile->baseline = profile->settings;
    return true;
}

bool profile_save_logbook(const Profile *profile, Error *error) {
    return logbook_save(&profile->logbook, logbook_path().text, error) ||
           error_prefix(error, "Cannot save the recent servers: ");
}

// profile_open has reported a damaged file.
Fingerprint profile_known_key(const Endpoint *server) {
    Fingerprint known;
    known_servers_find(known_servers_path().text, server, &known, &(Error){0});
    return known;
}

bool profile_remember_key(const Endpoint *server, const Fingerprint *key, Error *error) {
    return known_servers_remember(known_servers_path().text, server, key, error) ||
           error_prefix(error, "Cannot remember the server's key: ");
}

PlayerName profile_player_name(const Profile *profile) {
    const char *const candidates[] = {profile->settings.name, program_user_name(), "Pilot"};
    PlayerName name = {""};
    for (size_t i = 0; i < COUNT_OF(candidates) && name.text[0] == '\0'; i++) {
        char composed[sizeof profile->settings.name];
        text_copy(composed, sizeof composed, candidates[i]);
        text_compose(composed, sizeof composed);
        text_clean(name.text, sizeof name.text, composed, NAME_MAX_CHARACTERS);
    }
    return name;
}
