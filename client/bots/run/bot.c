#include "client/bots/run/bot.h"

#include <inttypes.h>
#include <stdio.h>

#include "base/hash.h"
#include "directory/invite_transport.h"
#include "platform/clock.h"

// Beyond the lag: time for the server to free the slot before the bot asks for one again.
enum { AWAY_US = 200 * US_PER_MS };

void bot_init(Bot *bot, BotContext *context, uint32_t number, int64_t now_us) {
    *bot = (Bot){.context = context,
                 .number = number,
                 .leave_us = NEVER_US,
                 .activity = ACTIVITY_ABSENT,
                 .counted_us = now_us};
    // Not from the seed: two machines with the same seed must still be different players.
    auth_random(&bot->identity, sizeof bot->identity);
}

void bot_count_time(Bot *bot, int64_t now_us) {
    bot->context->metrics.counters[FIRST_ACTIVITY_COUNTER + bot->activity] +=
        (uint64_t)(now_us - bot->counted_us);
    bot->counted_us = now_us;
}

bool bot_is_waiting(const Bot *bot) {
    return bot->activity == ACTIVITY_LOADING || bot->activity == ACTIVITY_UNHEARD ||
           bot->activity == ACTIVITY_AWAY;
}

static void disconnect(Bot *bot) {
    sampler_close(&bot->sampler, &bot->context->metrics);
    bot->sampler = (Sampler){0};
    client_destroy(bot->client);
    bot->client = NULL;
}

void bot_destroy(Bot *bot) {
    disconnect(bot);
    brain_destroy(bot->brain);
}

void bot_fail(Bot *bot, uint32_t failure) {
    Metrics *metrics = &bot->context->metrics;
    metrics->failures[failure]++;
    metrics->counters[COUNTER_DROPPED] += bot->state != BOT_UNSTARTED && bot->state != BOT_JOINING;
    disconnect(bot);
    bot->state = BOT_FAILED;
    bot->activity = ACTIVITY_ABSENT;
}

static void record(void *context, Measure measure, double value) {
    Metrics *metrics = context;
    histogram_add(&metrics->distributions[measure], value);
}

static bool start_joining(Bot *bot, int64_t now_us) {
    BotContext *context = bot->context;
    Error error;
    DialSetup dial = context->dial;
    dial.seed = hash_add(hash_add(dial.seed, bot->number), bot->joins++);
    const bool is_invited = endpoint_is_invite(&context->target);
    Transport *transport =
        is_invited ? invite_transport_dial(&dial, &context->target.invite, now_us, &error)
                   : enet_transport_dial(&dial, now_us, &error);
    if (transport == NULL) {
        return false;
    }
    char own_name[NAME_BYTES];
    snprintf(own_name, sizeof own_name, "Bot %" PRIu32, bot->number + 1);
    const ClientSetup setup = {.name = context->name[0] != '\0' ? context->name : own_name,
                               .password = context->password[0] != '\0' ? context->password : NULL,
                               .shared_password_key = &context->password_key,
                               .identity = bot->identity,
                               .bot = true,
                               .meter = {record, &context->metrics}};
    bot->transport = transport;
    bot->path = is_invited ? invite_transport_path(transport) : enet_transport_path(transport);
    bot->client = client_create(&setup, transport, now_us);
    bot->state = bot->state == BOT_UNSTARTED ? BOT_JOINING : BOT_REJOINING;
    if (bot->brain == NULL) {
        const Plan *plan = context->plan;
        const uint64_t seed = hash_add(hash_add(0, (uint64_t)plan->seed), bot->number);
        bot->brain = brain_create(
            (BrainSetup){.skill = plan->skill, .seed = seed, .hold_fire = plan->hold_fire});
    }
    brain_reset(bot->brain);
    return true;
}

static Input decide(void *context) {
    Bot *bot = context;
    Metrics *metrics = &bot->context->metrics;
    Scene *scene = &bot->context->scene;
    const Arena *arena = client_arena(bot->client);
    if (arena == NULL) {
        return (Input){0};
    }
    if (client_epoch(bot->client) != bot->epoch) {
        bot->epoch = client_epoch(bot->client);
        brain_reset(bot->brain);
    }
    if (brain_is_due(bot->brain) && client_scene(bot->client, SCENE_FOR_BOT, scene)) {
        brain_think(bot->brain, arena, scene);
        sampler_count_scene(scene, metrics);
    }
    const Vehicle *vehicle = client_vehicle(bot->client);
    const Input input = brain_act(bot->brain, arena, vehicle);
    if (vehicle != NULL) {
        sampler_count_turn(&bot->sampler, input, metrics);
    }
    return input;
}

static int64_t leave(Bot *bot, int64_t now_us) {
    disconnect(bot);
    bot->state = BOT_AWAY;
    bot->activity = ACTIVITY_AWAY;
    bot->leave_us = NEVER_US;
    const Impairment *impairment = &bot->context->plan->impairment;
    return now_us + AWAY_US + (int64_t)((impairment->lag_ms + impairment->jitter_ms) * US_PER_MS);
}

int64_t bot_send_held(Bot *bot, int64_t now_us) {
    const bool holds = bot->client != NULL && impairment_is_set(bot->context->dial.impairment);
    return holds ? bot->path->send_held(bot->path, now_us) : NEVER_US;
}

int64_t bot_update(Bot *bot, int64_t now_us) {
    bot_count_time(bot, now_us);
    if (!bot_is_waiting(bot) || bot->state == BOT_AWAY) {
        bot->waiting_since_us = now_us;
    }
    if (bot->client == NULL && !start_joining(bot, now_us)) {
        bot_fail(bot, FAILURE_NO_SOCKET);
        return NEVER_US;
    }
    Metrics *metrics = &bot->context->metrics;
    client_update(bot->client, now_us, decide, bot);
    const ClientState state = client_state(bot->client);
    const ClientStats stats = client_stats(bot->client);
    sampler_read(&bot->sampler, &stats, state, now_us, metrics);

    if (state == CLIENT_PLAYING && bot->state != BOT_PLAYING) {
        metrics->counters[bot->state == BOT_JOINING ? COUNTER_JOINED : COUNTER_REJOINS]++;
        metrics->counters[COUNTER_JOINED_BY_RELAY] +=
            bot->state == BOT_JOINING && endpoint_is_invite(&bot->context->target) &&
            invite_transport_way(bot->transport) == WAY_RELAY;
        bot->state = BOT_PLAYING;
    }
    if (state == CLIENT_CLOSED) {
        bot_fail(bot, client_close_reason(bot->client));
        return NEVER_US;
    }
    if (bot->state == BOT_PLAYING) {
        bot->activity = sampler_activity(&bot->sampler, client_view(bot->client));
    }
    if (bot_is_waiting(bot) &&
        now_us - bot->waiting_since_us > (int64_t)BOT_PATIENCE_S * US_PER_S) {
        bot_fail(bot, state == CLIENT_PLAYING ? FAILURE_INPUT_IGNORED : FAILURE_STUCK_LOADING);
        return NEVER_US;
    }
    return now_us >= bot->leave_us ? leave(bot, now_us) : client_next_traffic_us(bot->client);
}
