// profile.h: one player's settings, key, logbook and known servers, and the files that keep them.
#pragma once

#include "client/ui/profile/logbook.h"
#include "client/ui/profile/settings.h"
#include "protocol/auth.h"

enum { PROFILE_MAX_PROBLEMS = 4 };

typedef struct {
    Settings settings; // in effect: the file, then the flags, then the menus
    Identity identity;
    Logbook logbook;
    bool size_is_chosen; // by flag, or by a file that gives another than the default

    // Files that could not be used, as sentences for the player.
    uint32_t problem_count;
    Error problems[PROFILE_MAX_PROBLEMS];

    Path settings_path;
    Settings stored;   // what the file holds
    Settings baseline; // `settings` when last saved; so flags, which are in both, are never stored
    bool settings_damaged;
} Profile;

// Returns false if the program should end now with `*exit_code`, as command_line_parse does.
bool profile_open(Profile *profile, int argc, char *const *argv, ExitCode *exit_code);
// Saves what the player has changed, if anything. A damaged file is first renamed, never lost.
bool profile_save_settings(Profile *profile, Error *error);
bool profile_save_logbook(const Profile *profile, Error *error);

// The key that this server had at the last visit; zeroed if there is none.
Fingerprint profile_known_key(const Endpoint *server);
bool profile_remember_key(const Endpoint *server, const Fingerprint *key, Error *error);

typedef struct {
    char text[NAME_BYTES];
} PlayerName;

// Clean, and never empty.
PlayerName profile_player_name(const Profile *profile);
