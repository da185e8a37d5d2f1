// community.h: applies the store's bans and tags to the people in the match, and notes who comes
// and goes.
#pragma once

#include "server/host/host.h"

// For the server's hooks of the same names.
Reason community_check_access(const Host *host, const PlayerKey *key, Address address,
                              char *detail);
void community_note_passage(Host *host, const PlayerInfo *player, Passage passage);

// Every tick: follows terms that end, and what other servers have changed.
void community_update(Host *host);
// Brings everyone's tags up to date, and removes whom a closed server would not let in.
void community_apply_tags(Host *host);

// A ban of their key and their address, with no term yet.
Ban community_ban_of(const Visit *visit);
// Stores the ban, and removes everyone whom it would keep out.
bool community_ban(Host *host, const Ban *ban, Error *error);
bool community_ban_removes(const Ban *ban, const PlayerInfo *player);
// Both are in force at once. `seconds` may be TERM_FOR_EVER.
bool community_tag(Host *host, TagKind kind, const Visit *who, int64_t seconds, Error *error);
bool community_untag(Host *host, TagKind kind, const PlayerKey *key, Error *error);

Visit visit_of(const PlayerInfo *player);
// Whether this place in the host's ring holds someone who left within the last hour.
bool community_remembers(const Host *host, const Leaver *leaver);
// NULL unless they are remembered.
const Visit *community_find_leaver(const Host *host, uint32_t id);
