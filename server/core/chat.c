#include "server/core/chat.h"

#include "base/text.h"
#include "platform/clock.h"

static const Rate speaker_rate = {5, 3 * US_PER_S / 2};
// Every line goes to everyone, so a large crowd shares one allowance too.
static const Rate crowd_rate = {40, US_PER_S / 10};

// Spectators are a team of their own. Someone who is loading a round has no team until it picks
// one.
static Team chat_team(const Server *server, PlayerSlot slot) {
    if (server->seats[slot].info.spectator) {
        return TEAM_ENEMY;
    }
    return world_has_player(server->world, slot) ? (Team)world_player(server->world, slot)->team
                                                 : TEAM_NONE;
}

// To one player, or with NO_INDEX to everyone on `team`, or with TEAM_COUNT to everyone.
static void deliver(Server *server, Message *message, PlayerSlot to, Team team) {
    const ServerHooks *hooks = &server->setup.hooks;
    if (to == NO_INDEX && team == TEAM_COUNT && hooks->said != NULL) {
        hooks->said(hooks->context, &message->chat);
    }
    const PackedMessage packed = message_pack(message);
    const PlayerSlot end =
        (PlayerSlot)(to == NO_INDEX ? server->setup.max_players
                                    : min_int(to + 1, server->setup.max_players));
    for (PlayerSlot slot = to == NO_INDEX ? 0 : to; slot < end; slot++) {
        const Connection *listener = server->seats[slot].connection;
        if (listener != NULL && (team == TEAM_COUNT || team == chat_team(server, slot))) {
            server->transport->send(server->transport, listener->peer, CHANNEL_RELIABLE,
                                    packed.bytes, packed.size);
        }
    }
}

void server_say(Server *server, PlayerSlot to, const char *text) {
    Message message = {.kind = MESSAGE_CHAT, .chat = {.scope = CHAT_SERVER, .speaker = NO_INDEX}};
    text_copy(message.chat.text, sizeof message.chat.text, text);
    deliver(server, &message, to, TEAM_COUNT);
}

static void relay(Server *server, const PlayerInfo *speaker, const ChatLine *line) {
    Message message = {.kind = MESSAGE_CHAT, .chat = *line};
    message.chat.speaker = speaker->slot;
    text_copy(message.chat.name, sizeof message.chat.name, speaker->name);
    log_write(&server->setup.log, LOG_INFO, "player %u \"%s\" says%s: %s", speaker->id,
              speaker->name, line->scope == CHAT_TEAM ? " to their team" : "", line->text);
    deliver(server, &message, NO_INDEX,
            line->scope == CHAT_TEAM ? chat_team(server, speaker->slot) : TEAM_COUNT);
}

static bool may_speak(Server *server, Connection *speaker) {
    const bool may = rate_limit_take(&speaker->chat, speaker_rate, server->now_us);
    if (!may) {
        server_say(server, speaker->slot, "You are chatting too fast.");
    }
    return may;
}

void chat_hear(Server *server, Connection *speaker, const ChatLine *line) {
    const ServerHooks *hooks = &server->setup.hooks;
    PlayerInfo info;
    server_player(server, speaker->slot, &info);
    speaker->idle_ticks = 0;
    if (line->text[0] == '\0' || !may_speak(server, speaker)) {
        return;
    }
    if (line->text[0] == '/' && hooks->command != NULL) {
        hooks->command(hooks->context, &info, line->text + 1);
    } else if (info.muted) {
        server_say(server, info.slot, "You are muted.");
    } else if (line->scope == CHAT_TEAM && chat_team(server, info.slot) == TEAM_NONE) {
        server_say(server, info.slot, "You are not on a team, so nobody heard that.");
    } else if (!rate_limit_take(&server->chat, crowd_rate, server->now_us)) {
        server_say(server, info.slot, "The chat is too busy; try again.");
    } else {
        relay(server, &info, line);
    }
}

void chat_call_vote(Server *server, Connection *caller, const Motion *motion) {
    const ServerHooks *hooks = &server->setup.hooks;
    PlayerInfo info;
    server_player(server, caller->slot, &info);
    caller->idle_ticks = 0;
    if (hooks->call_vote != NULL && may_speak(server, caller)) {
        hooks->call_vote(hooks->context, &info, motion);
    }
}

void chat_cast_vote(Server *server, Connection *voter, bool yes) {
    const ServerHooks *hooks = &server->setup.hooks;
    PlayerInfo info;
    server_player(server, voter->slot, &info);
    voter->idle_ticks = 0;
    if (hooks->cast_vote != NULL) {
        hooks->cast_vote(hooks->context, &info, yes);
    }
}
