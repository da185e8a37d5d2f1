#include "server/host/votes.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/clock.h"
#include "base/memory.h"
#include "base/text.h"
#include "server/host/ballot.h"
#include "server/host/player_search.h"
#include "server/host/words.h"

enum {
    VOTE_S = 30,
    NOTICE_S = 3, // between a vote passing and the map changing
    COOL_DOWN_S = 60,
    KICK_BAN_S = 600,
    KICK_MIN_YES = 2,
    REMEMBERED_CALLERS = 16,
};

typedef enum { VOTE_NONE, VOTE_OPEN, VOTE_PASSED } VoteStage;
typedef enum { MOTION_MAP, MOTION_MODE, MOTION_KICK } MotionKind;

typedef struct {
    MotionKind kind;
    Mode mode;
    char map[MAP_NAME_BYTES]; // by name, since a reload may replace the rotation meanwhile
    PlayerInfo target;
    char text[2 * NAME_BYTES];
} Motion;

typedef struct {
    uint32_t host;
    int64_t until_us;
} CoolDown;

struct Votes {
    VoteStage stage;
    Motion motion;
    uint32_t caller_host;
    int64_t ends_us, next_count_us;
    CoolDown cool_downs[REMEMBERED_CALLERS];
    uint32_t failures;
    Ballot ballot;
    Voter present[MAX_PLAYERS];
};

Votes *votes_create(void) {
    return memory_alloc(1, sizeof(Votes));
}

void votes_destroy(Votes *votes) {
    free(votes);
}

static Tally count_votes(Host *host) {
    Votes *votes = host->votes;
    uint32_t count = 0;
    PlayerInfo player;
    for (PlayerSlot slot = 0; host_next_player(host, &slot, &player);) {
        if (player_is_connected(&player)) {
            votes->present[count++] =
                (Voter){player.address.host, !player.spectator && !player.bot};
        }
    }
    return ballot_tally(&votes->ballot, votes->present, count);
}

// ---- What may be proposed ----

static bool propose_map(const Host *host, const char *cursor, Motion *motion, Error *error) {
    const LoadedMap *map = rotation_find(&host->rotation, words_rest(&cursor).text);
    if (map == NULL) {
        return error_set(error, "this server has no such map; /maps lists them");
    }
    motion->mode = map->choice.has_mode ? map->choice.mode : server_arena(host->server)->mode;
    if (!map->choice.has_mode && !loaded_map_suits(map, motion->mode)) {
        motion->mode = loaded_map_suits(map, MODE_DEATHMATCH) ? MODE_DEATHMATCH : MODE_COOP;
    }
    text_copy(motion->map, sizeof motion->map, map->map.name);
    snprintf(motion->text, sizeof motion->text, "play %s on %s", mode_names[motion->mode],
             motion->map);
    return true;
}

static bool propose_mode(const char *cursor, Motion *motion, Error *error) {
    int32_t mode = 0;
    if (!words_choose(words_rest(&cursor).text, "the mode", mode_names, &mode, error)) {
        return false;
    }
    motion->mode = (Mode)mode;
    snprintf(motion->text, sizeof motion->text, "play %s", mode_names[mode]);
    return true;
}

static bool propose_kick(const Host *host, const PlayerInfo *caller, const char *cursor,
                         Motion *motion, Error *error) {
    if (!player_search(host, &cursor, &motion->target, error)) {
        return false;
    }
    if (!player_is_connected(&motion->target)) {
        return error_set(error, "bots make room for people by themselves");
    }
    if (motion->target.id == caller->id) {
        return error_set(error, "that is you");
    }
    snprintf(motion->text, sizeof motion->text, "kick %s", motion->target.name);
    return true;
}

static bool propose(const Host *host, const PlayerInfo *caller, const char *cursor, Motion *motion,
                    Error *error) {
    static const char *const kinds[] = {"map", "mode", "kick", NULL};
    int32_t kind = 0;
    if (!words_choose(words_next(&cursor).text, "", kinds, &kind, error) || words_ended(cursor)) {
        return error_set(error, "try /vote map NAME, /vote mode MODE or /vote kick NAME");
    }
    *motion = (Motion){.kind = (MotionKind)kind};
    if (motion->kind == MOTION_KICK) {
        return propose_kick(host, caller, cursor, motion, error);
    }
    return motion->kind == MOTION_MAP ? propose_map(host, cursor, motion, error)
                                      : propose_mode(cursor, motion, error);
}

// ---- Chat commands ----

static bool may_call(const Host *host, const PlayerInfo *caller, Error *error) {
    const Votes *votes = host->votes;
    if (!host->config.votes || host->draining) {
        return error_set(error, "this server is not taking votes");
    }
    if (caller->muted) {
        return error_set(error, "you are muted");
    }
    if (votes->stage != VOTE_NONE) {
        return error_set(error, "wait for the vote to %s", votes->motion.text);
    }
    for (size_t i = 0; i < REMEMBERED_CALLERS; i++) {
        const int64_t left_us = votes->cool_downs[i].until_us - host->now_us;
        if (votes->cool_downs[i].host == caller->address.host && left_us > 0) {
            return error_set(error, "your last vote failed; try again in %d s",
                             (int)(left_us / US_PER_S) + 1);
        }
    }
    return true;
}

static bool call_vote(Host *host, const PlayerInfo *caller, const char *cursor, Error *error) {
    Votes *votes = host->votes;
    if (!may_call(host, caller, error) || !propose(host, caller, cursor, &votes->motion, error)) {
        return false;
    }
    votes->ballot.count = 0;
    ballot_cast(&votes->ballot, caller->address.host, true);
    if (votes->motion.kind == MOTION_KICK && count_votes(host).electorate < KICK_MIN_YES) {
        return error_set(error, "a kick needs votes from at least %d addresses", KICK_MIN_YES);
    }
    votes->stage = VOTE_OPEN;
    votes->caller_host = caller->address.host;
    votes->ends_us = host->now_us + VOTE_S * US_PER_S;
    votes->next_count_us = host->now_us;
    host_say(host, NO_INDEX, "%s" VOTE_BEGINS_WORDS "%s. Type /yes or /no.", caller->name,
             votes->motion.text);
    log_write(&host->setup.log, LOG_INFO, "player %s (#%u) called a vote to %s", caller->name,
              caller->id, votes->motion.text);
    return true;
}

static bool cast_vote(Host *host, const PlayerInfo *player, bool yes, Error *error) {
    Votes *votes = host->votes;
    if (votes->stage != VOTE_OPEN) {
        return error_set(error, "no vote is open");
    }
    if (!ballot_cast(&votes->ballot, player->address.host, yes)) {
        return error_set(error, "your address has already voted");
    }
    votes->next_count_us = host->now_us;
    host_say(host, player->slot, "You voted %s.", yes ? "yes" : "no");
    return true;
}

static void list_maps(Host *host, PlayerSlot to) {
    enum { MOST_LINES = 8 };
    char line[CHAT_MAX_CHARACTERS] = "Maps:";
    uint32_t lines = 0;
    for (uint32_t i = 0; i < host->rotation.count && lines + 1 < MOST_LINES; i++) {
        const LoadedMap *map = &host->rotation.maps[i];
        if (rotation_find(&host->rotation, map->map.name) != map) {
            continue;
        }
        if (strlen(line) + strlen(map->map.name) + 3 > sizeof line) {
            host_say(host, to, "%s", line);
            line[0] = '\0';
            lines++;
        }
        const size_t used = strlen(line);
        snprintf(line + used, sizeof line - used, " %s,", map->map.name);
    }
    line[strlen(line) - 1] = '.';
    host_say(host, to, "%s", line);
}

void votes_take_command(Host *host, const PlayerInfo *player, const char *text) {
    const Word word = words_next(&text);
    const bool is_yes = strcasecmp(word.text, "yes") == 0;
    Error error;
    bool accepted = true;
    if (strcasecmp(word.text, "vote") == 0) {
        accepted = call_vote(host, player, text, &error);
    } else if (is_yes || strcasecmp(word.text, "no") == 0) {
        accepted = cast_vote(host, player, is_yes, &error);
    } else if (strcasecmp(word.text, "maps") == 0) {
        list_maps(host, player->slot);
    } else if (strcasecmp(word.text, "help") == 0) {
        host_say(host, player->slot,
                 "Commands: /vote map NAME, /vote mode coop|deathmatch|teams, /vote kick NAME, "
                 "/yes, /no, /maps.");
    } else {
        accepted = error_set(&error, "there is no such command; try /help");
    }
    if (!accepted) {
        host_say(host, player->slot, "%c%s.", toupper((unsigned char)error.message[0]),
                 error.message + 1);
    }
}

// ---- The outcome ----

// By key, so that leaving during the vote is no escape.
static void kick_for_a_while(Host *host, const PlayerInfo *target) {
    // Loopback is the host's own machine, and an address that voted is not shut out by its vote.
    Ban ban = {.has_key = true,
               .key = target->key,
               .has_host = !address_is_loopback(target->address.host) &&
                           target->address.host != host->votes->caller_host,
               .host = target->address.host,
               .reason = "voted out"};
    text_copy(ban.name, sizeof ban.name, target->name);
    ban_start(&ban, KICK_BAN_S, host->now_us);
    Error error;
    if (!host_ban(host, &ban, &error)) {
        log_write(&host->setup.log, LOG_ERROR, "cannot kick %s: %s", target->name, error.message);
    }
}

static void carry_out(Host *host, const Motion *motion) {
    if (motion->kind == MOTION_KICK) {
        kick_for_a_while(host, &motion->target);
        return;
    }
    // A new round would put off the end that a drain is waiting for.
    if (host->draining) {
        return;
    }
    const LoadedMap *map = rotation_find(&host->rotation, motion->map);
    Error ignored;
    if (motion->kind == MOTION_MODE) {
        host_change_mode(host, motion->mode);
    } else if (map != NULL && loaded_map_allows(map, motion->mode, &ignored)) {
        host_play(host, map, motion->mode);
    }
}

static void close_vote(Host *host, bool passed, Tally tally) {
    Votes *votes = host->votes;
    const char *outcome = passed ? "passed" : "failed";
    host_say(host, NO_INDEX, VOTE_ENDS_WORDS "%s %s, with %u of %u in favour.", votes->motion.text,
             outcome, tally.yes, tally.electorate);
    log_write(&host->setup.log, LOG_INFO, "the vote to %s %s, with %u of %u in favour",
              votes->motion.text, outcome, tally.yes, tally.electorate);
    votes->stage = passed ? VOTE_PASSED : VOTE_NONE;
    votes->ends_us = host->now_us + (votes->motion.kind == MOTION_KICK ? 0 : NOTICE_S * US_PER_S);
    if (!passed) {
        votes->cool_downs[votes->failures++ % REMEMBERED_CALLERS] =
            (CoolDown){votes->caller_host, host->now_us + COOL_DOWN_S * US_PER_S};
    }
}

void votes_update(Host *host) {
    Votes *votes = host->votes;
    if (votes->stage == VOTE_OPEN && host->now_us >= votes->next_count_us) {
        votes->next_count_us = host->now_us + US_PER_S;
        const Tally tally = count_votes(host);
        const uint32_t needed = max_uint(tally.electorate / 2 + 1,
                                         votes->motion.kind == MOTION_KICK ? KICK_MIN_YES : 1);
        const bool can_pass =
            tally.electorate - tally.no >= needed && host->now_us < votes->ends_us;
        if (tally.yes >= needed || !can_pass) {
            close_vote(host, tally.yes >= needed, tally);
        }
    }
    if (votes->stage == VOTE_PASSED && host->now_us >= votes->ends_us) {
        votes->stage = VOTE_NONE;
        carry_out(host, &votes->motion);
    }
}
