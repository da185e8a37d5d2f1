#include "server/host/votes.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "platform/clock.h"
#include "server/host/community.h"
#include "server/host/tally.h"

enum {
    NOTICE_S = 3, // between a vote passing and the map changing
    COOL_DOWN_S = 60,
    KICK_BAN_S = 600,
    KICK_LEAST_ADDRESSES = 2,
    REMEMBERED_CALLERS = 16,
};

_Static_assert((int)MAP_NAME_BYTES <= (int)NAME_BYTES, "a motion's subject holds a map's name");

typedef enum { VOTE_NONE, VOTE_OPEN, VOTE_PASSED } VoteStage;

// A motion that the server has checked.
typedef struct {
    Motion motion;     // a map goes by its name, since a reload may replace the rotation meanwhile
    PlayerInfo target; // of a kick
    char text[2 * NAME_BYTES];
} Proposal;

typedef struct {
    Address address;
    int64_t until_us;
} CoolDown;

struct Votes {
    VoteStage stage;
    Proposal proposal;
    PlayerInfo caller;
    Tally shown_tally;
    int64_t ends_us, next_count_us;
    CoolDown cool_downs[REMEMBERED_CALLERS];
    uint32_t failures;
};

Votes *votes_create(void) {
    return memory_alloc(1, sizeof(Votes));
}

void votes_destroy(Votes *votes) {
    free(votes);
}

// ---- What may be proposed ----

static bool propose_map(const Host *host, Proposal *proposal, Error *error) {
    Motion *motion = &proposal->motion;
    const LoadedMap *map = rotation_find(&host->rotation, motion->subject);
    if (map == NULL) {
        return error_set(error, "this server has no such map; /maps lists them");
    }
    motion->mode = loaded_map_mode(map, server_arena(host->server)->mode);
    if (!map->choice.has_mode && !loaded_map_suits(map, motion->mode)) {
        motion->mode = loaded_map_suits(map, MODE_DEATHMATCH) ? MODE_DEATHMATCH : MODE_COOP;
    }
    text_copy(motion->subject, sizeof motion->subject, map->map.name);
    snprintf(proposal->text, sizeof proposal->text, "play %s on %s", mode_names[motion->mode],
             motion->subject);
    return true;
}

static bool find_by_name(const Host *host, const char *name, PlayerInfo *player) {
    for (PlayerSlot slot = 0; host_next_player(host, &slot, player);) {
        if (strcmp(player->name, name) == 0) {
            return true;
        }
    }
    return false;
}

static bool has_voter_elsewhere(const Host *host, const PlayerInfo *caller) {
    PlayerInfo player;
    for (PlayerSlot slot = 0; host_next_player(host, &slot, &player);) {
        if (!player.spectator && !player.bot &&
            compare_ip_addresses(player.address, caller->address) != 0) {
            return true;
        }
    }
    return false;
}

static bool propose_kick(const Host *host, const PlayerInfo *caller, Proposal *proposal,
                         Error *error) {
    PlayerInfo *target = &proposal->target;
    if (!find_by_name(host, proposal->motion.subject, target)) {
        return error_set(error, "no player has that name");
    }
    if (!player_is_connected(target)) {
        return error_set(error, "bots make room for people by themselves");
    }
    if (key_equal(&target->key, &caller->key)) {
        return error_set(error, "that is you");
    }
    if (target->moderator) {
        return error_set(error, "a moderator cannot be voted out");
    }
    if (!has_voter_elsewhere(host, caller)) {
        return error_set(error, "a kick needs votes from at least %d addresses",
                         KICK_LEAST_ADDRESSES);
    }
    snprintf(proposal->text, sizeof proposal->text, "kick %s", target->name);
    return true;
}

static bool propose(const Host *host, const PlayerInfo *caller, const Motion *motion,
                    Proposal *proposal, Error *error) {
    *proposal = (Proposal){.motion = *motion};
    if (motion->kind == MOTION_KICK) {
        return propose_kick(host, caller, proposal, error);
    }
    if (motion->kind == MOTION_MAP) {
        return propose_map(host, proposal, error);
    }
    // Everyone is sent the subject, so it must not carry the caller's words.
    proposal->motion.subject[0] = '\0';
    snprintf(proposal->text, sizeof proposal->text, "play %s", mode_names[motion->mode]);
    return true;
}

// ---- Calling and casting ----

static bool may_call(const Host *host, const PlayerInfo *caller, Error *error) {
    const Votes *votes = host->votes;
    if (!host->config.votes || host->draining) {
        return error_set(error, "this server is not taking votes");
    }
    if (caller->muted) {
        return error_set(error, "you are muted");
    }
    if (votes->stage != VOTE_NONE) {
        return error_set(error, "wait for the vote to %s", votes->proposal.text);
    }
    for (size_t i = 0; i < REMEMBERED_CALLERS; i++) {
        const CoolDown *cool_down = &votes->cool_downs[i];
        const int64_t left_us = cool_down->until_us - host->now_us;
        if (left_us > 0 && compare_ip_addresses(cool_down->address, caller->address) == 0) {
            return error_set(error, "the last vote from your address failed; try again in %d s",
                             (int)(left_us / US_PER_S) + 1);
        }
    }
    return true;
}

bool votes_call(Host *host, const PlayerInfo *caller, const Motion *motion, Error *error) {
    Votes *votes = host->votes;
    if (!may_call(host, caller, error) || !propose(host, caller, motion, &votes->proposal, error)) {
        return false;
    }
    votes->stage = VOTE_OPEN;
    votes->caller = *caller;
    votes->shown_tally = (Tally){0};
    votes->ends_us = host->now_us + (int64_t)VOTE_LASTS_MS * US_PER_MS;
    votes->next_count_us = host->now_us;
    server_set_answer(host->server, caller->slot, ANSWER_YES);
    host_say(host, NO_INDEX, "%s calls a vote to %s. Type /yes or /no.", caller->name,
             votes->proposal.text);
    log_write(&host->setup.log, LOG_INFO, "player %s (#%u) called a vote to %s", caller->name,
              caller->id, votes->proposal.text);
    return true;
}

bool votes_cast(Host *host, const PlayerInfo *voter, bool yes, Error *error) {
    Votes *votes = host->votes;
    if (votes->stage != VOTE_OPEN) {
        return error_set(error, "no vote is open");
    }
    if (voter->answer != ANSWER_NONE) {
        return error_set(error, "you have already voted");
    }
    server_set_answer(host->server, voter->slot, yes ? ANSWER_YES : ANSWER_NO);
    votes->next_count_us = host->now_us;
    host_say(host, voter->slot, "You voted %s.", yes ? "yes" : "no");
    return true;
}

// ---- The outcome ----

static bool has_housemate(const Host *host, const PlayerInfo *target) {
    PlayerInfo player;
    for (PlayerSlot slot = 0; host_next_player(host, &slot, &player);) {
        if (player_is_connected(&player) && !key_equal(&player.key, &target->key) &&
            compare_ip_addresses(player.address, target->address) == 0) {
            return true;
        }
    }
    return false;
}

// By key, so that leaving during the vote is no escape.
static void kick_for_a_while(Host *host, const PlayerInfo *target) {
    // Loopback is the host's own machine, and the vote named nobody else at the address.
    Ban ban = {.has_key = true,
               .key = target->key,
               .has_range = !address_is_loopback(target->address) && !has_housemate(host, target),
               .range = address_range_of_group(target->address),
               .reason = "voted out"};
    text_copy(ban.name, sizeof ban.name, target->name);
    ban_start(&ban, KICK_BAN_S, host->now_us);
    Error error;
    if (!community_ban(host, &ban, &error)) {
        log_write(&host->setup.log, LOG_ERROR, "cannot kick %s: %s", target->name, error.message);
    }
}

static void carry_out(Host *host, const Proposal *proposal) {
    const Motion *motion = &proposal->motion;
    if (motion->kind == MOTION_KICK) {
        kick_for_a_while(host, &proposal->target);
        return;
    }
    if (motion->kind == MOTION_MODE) {
        host_change_mode(host, motion->mode);
    } else {
        host_play(host, rotation_find(&host->rotation, motion->subject), motion->mode);
    }
    host->round_is_voted = true;
}

// The settings, the maps and the moderators may change while a vote runs.
static bool is_still_possible(const Host *host, const Proposal *proposal) {
    const Motion *motion = &proposal->motion;
    // A new round would put off the end that a drain is waiting for.
    if (!host->config.votes || (host->draining && motion->kind != MOTION_KICK)) {
        return false;
    }
    if (motion->kind == MOTION_KICK) {
        return !store_has_tag(host->setup.store, TAG_MODERATOR, &proposal->target.key,
                              host->now_us);
    }
    if (motion->kind == MOTION_MODE) {
        return true;
    }
    const LoadedMap *map = rotation_find(&host->rotation, motion->subject);
    Error ignored;
    return map != NULL && loaded_map_allows(map, motion->mode, &ignored);
}

static void close_vote(Host *host, VoteStage next_stage, const char *outcome) {
    Votes *votes = host->votes;
    host_say(host, NO_INDEX, "The vote to %s %s.", votes->proposal.text, outcome);
    log_write(&host->setup.log, LOG_INFO, "the vote to %s %s", votes->proposal.text, outcome);
    server_show_vote(host->server, &(Vote){0});
    votes->stage = next_stage;
}

static void decide(Host *host, bool passed, Tally tally) {
    Votes *votes = host->votes;
    char addresses[64] = "";
    if (!passed && 2 * tally.yes > tally.voters) {
        snprintf(addresses, sizeof addresses, " but only %u of %u addresses", tally.yes_addresses,
                 tally.addresses);
    }
    char outcome[128];
    snprintf(outcome, sizeof outcome, "%s, with %u of %u in favour%s", passed ? "passed" : "failed",
             tally.yes, tally.voters, addresses);
    close_vote(host, passed ? VOTE_PASSED : VOTE_NONE, outcome);
    const bool is_kick = votes->proposal.motion.kind == MOTION_KICK;
    votes->ends_us = host->now_us + (is_kick ? 0 : NOTICE_S * US_PER_S);
    if (!passed) {
        votes->cool_downs[votes->failures++ % REMEMBERED_CALLERS] =
            (CoolDown){votes->caller.address, host->now_us + COOL_DOWN_S * US_PER_S};
    }
}

static void count(Host *host) {
    Votes *votes = host->votes;
    const Motion *motion = &votes->proposal.motion;
    const Tally tally = tally_count(host);
    const TallyResult result =
        tally_result(tally, motion->kind == MOTION_KICK ? KICK_LEAST_ADDRESSES : 1);
    votes->next_count_us = host->now_us + US_PER_S;
    if (result != TALLY_UNDECIDED || host->now_us >= votes->ends_us) {
        decide(host, result == TALLY_PASSES, tally);
    } else if (memcmp(&tally, &votes->shown_tally, sizeof tally) != 0) {
        Vote vote = {.is_open = true,
                     .motion = *motion,
                     .tally = tally,
                     .left_ms = (uint32_t)((votes->ends_us - host->now_us) / US_PER_MS)};
        text_copy(vote.caller, sizeof vote.caller, votes->caller.name);
        server_show_vote(host->server, &vote);
        votes->shown_tally = tally;
    }
}

void votes_update(Host *host) {
    Votes *votes = host->votes;
    if (votes->stage != VOTE_NONE && !is_still_possible(host, &votes->proposal)) {
        close_vote(host, VOTE_NONE, "is called off");
    }
    if (votes->stage == VOTE_OPEN &&
        (host->now_us >= votes->next_count_us || host->now_us >= votes->ends_us)) {
        count(host);
    }
    if (votes->stage == VOTE_PASSED && host->now_us >= votes->ends_us) {
        votes->stage = VOTE_NONE;
        carry_out(host, &votes->proposal);
    }
}
