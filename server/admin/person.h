// person.h: whom a command means, among those who are here and those who have been.
#pragma once

#include "server/admin/command.h"

// These take a PLAYER from the cursor into the command's `person`. They never guess: if several
// could be meant, the error names them.

// For `look` and `prepare`. A name means the one who has it now, and then the disk is not read.
ExitCode person_look_for(Command *command);
ExitCode person_recall(Command *command);
// For `look`, where a stranger with the right name must not pass: of those here, only an id counts.
ExitCode person_look_for_id(Command *command);
// For `run`: someone who has the tag, or else who is here.
ExitCode person_find_tagged(Command *command, TagKind kind);

// Refuses one of the server's own bots.
ExitCode person_check_is_connected(Command *command, const PlayerInfo *player);

typedef struct {
    char text[NAME_BYTES + sizeof(KeyText) + 32];
} PersonLabel;

// As in "Ace (#3, key 0123456789ab)".
PersonLabel person_label(const Person *person);
// As in "2 hours ago".
TimeText person_seen_text(const Visit *visit);
