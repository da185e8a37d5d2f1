// What a server sends, through the real client core and on to both kinds of scene and a brain.
#include <stdlib.h>

#include "ai/brain.h"
#include "base/memory.h"
#include "client/core/client.h"
#include "client/core/moderation.h"
#include "platform/clock.h"
#include "protocol/input_packet.h"
#include "tests/fuzz/checks.h"
#include "tests/fuzz/forgery.h"
#include "tests/fuzz/stub_transport.h"

enum { MOST_TICKS = 120, MOST_RULES = 16 };

typedef struct {
    StubTransport stub;
    Client *client;
    Brain *brain;
    int64_t now_us;
    uint32_t epoch, ticks, rule_count;
    ScriptStep rules[MOST_RULES]; // to change in each arena that comes
    Scene scene;
} Seat;

static void hear_client(void *context, PeerId peer, Channel channel, const uint8_t *bytes,
                        size_t size) {
    (void)context;
    (void)peer;
    Message message;
    InputPacket packet;
    check(channel == CHANNEL_STATE ? input_packet_read(bytes, size, 0, &packet)
                                   : message_unpack(bytes, size, &message));
}

static void check_sample(void *context, Measure measure, double value) {
    (void)context;
    check(measure < MEASURE_COUNT && isfinite(value));
}

static bool is_finite(Vec2 vector) {
    return isfinite(vector.x) && isfinite(vector.y);
}

// The renderer indexes tables with these, and converts positions to integers.
static void check_scene(const Scene *scene) {
    check(scene->body_count <= SCENE_MAX_BODIES && scene->shot_count <= SCENE_MAX_SHOTS);
    check(is_finite(scene->camera.min) && is_finite(scene->camera.max));
    for (const SceneBody *body = scene->bodies; body < scene->bodies + scene->body_count; body++) {
        check(body->kind < BODY_KIND_COUNT && body->side.team < TEAM_COUNT);
        check(is_finite(body->position) && is_finite(body->velocity));
        check(isfinite(body->heading_rad) && isfinite(body->aim_rad) && isfinite(body->progress));
    }
    for (const SceneShot *shot = scene->shots; shot < scene->shots + scene->shot_count; shot++) {
        check(shot->kind < SHOT_KIND_COUNT && is_finite(shot->position) &&
              is_finite(shot->velocity));
    }
}

static Input play(void *context) {
    Seat *seat = context;
    if (seat->epoch != client_epoch(seat->client)) {
        seat->epoch = client_epoch(seat->client);
        brain_reset(seat->brain);
    }
    if (brain_is_due(seat->brain) && client_scene(seat->client, SCENE_FOR_BOT, &seat->scene)) {
        check_scene(&seat->scene);
        brain_think(seat->brain, client_arena(seat->client), &seat->scene);
    }
    Input input = brain_act(seat->brain, client_arena(seat->client), client_vehicle(seat->client));
    // A brain seldom fires within so few ticks, and the client predicts its own shots.
    input.buttons |= seat->ticks % 2 == 0 ? BUTTONS_FIRE : 0;
    return input;
}

static void check_name(const Client *client, PlayerSlot slot) {
    const RosterEntry *player = client_player(client, slot);
    check(player == NULL || is_plain_line(player->name));
}

static void show_frame(Seat *seat) {
    Client *client = seat->client;
    client_update(client, seat->now_us, play, seat);
    if (client_scene(client, SCENE_FOR_EYES, &seat->scene)) {
        check_scene(&seat->scene);
    }
    for (Event event; client_poll_event(client, &event);) {
        check(event.kind < EVENT_KIND_COUNT);
        check_name(client, event.actor);
    }
    for (ChatLine line; client_poll_chat(client, &line);) {
        check(is_plain_line(line.name) && is_plain_line(line.text));
    }
    const Scoreboard *scores = client_scoreboard(client);
    for (uint32_t i = 0; i < scores->row_count; i++) {
        check_name(client, scores->rows[i].slot);
    }
    for (uint32_t i = 0; client_map_offer(client, i) != NULL; i++) {
        check(is_plain_line(client_map_offer(client, i)->name));
    }
    for (uint32_t i = 0; client_leaver(client, i) != NULL; i++) {
        check(is_plain_line(client_leaver(client, i)->name));
    }
    check(is_plain_line(client_server_name(client)) &&
          is_plain_line(client_close_sentence(client)));
    check(isfinite(client_stats(client).rtt_ms) && client_next_tick_us(client) > 0);
}

static void let_pass(Seat *seat, uint32_t ticks) {
    for (; ticks > 0 && seat->ticks < MOST_TICKS; ticks--, seat->ticks++) {
        seat->now_us += (int64_t)TICK_US;
        show_frame(seat);
    }
}

static void deliver_message(Seat *seat, const ScriptStep *step) {
    Message message;
    if (message_unpack(step->payload, step->size, &message) && message.kind == MESSAGE_ARENA) {
        for (uint32_t i = 0; i < seat->rule_count; i++) {
            step_set_rule(&seat->rules[i], &message.arena.rules);
        }
        const PackedMessage packed = message_pack(&message);
        stub_transport_deliver(&seat->stub, 0, CHANNEL_RELIABLE, packed.bytes, packed.size);
    } else {
        stub_transport_deliver(&seat->stub, 0, CHANNEL_RELIABLE, step->payload, step->size);
    }
}

static void take_step(Seat *seat, const ScriptStep *step) {
    if (step->action == STEP_RELIABLE) {
        deliver_message(seat, step);
    } else if (step->action == STEP_STATE) {
        stub_transport_deliver(&seat->stub, 0, CHANNEL_STATE, step->payload, step->size);
    } else if (step->action == STEP_FORGE) {
        uint8_t bytes[MESSAGE_MAX_BYTES];
        stub_transport_deliver(&seat->stub, 0, CHANNEL_STATE, bytes,
                               forge_snapshot(seat->client, step, bytes));
        let_pass(seat, 2);
    } else if (step->action == STEP_RULE && seat->rule_count < MOST_RULES) {
        seat->rules[seat->rule_count++] = *step;
    } else if (step->action == STEP_LEAP) {
        seat->now_us += (int64_t)step->argument * US_PER_S / 2;
    } else if (step->action == STEP_HANG_UP) {
        stub_transport_hang_up(&seat->stub, 0, (Reason)(step->argument % REASON_COUNT));
    } else if (step->action == STEP_WAIT) {
        let_pass(seat, step->argument);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Seat *seat = memory_alloc(1, sizeof *seat);
    seat->stub = stub_transport_create(hear_client, NULL);
    stub_transport_connect(&seat->stub, 0, ADDRESS_LOOPBACK, MESSAGE_MAX_BYTES);
    const ClientSetup setup = {.name = "Pilot", .meter = {check_sample}};
    seat->client = client_create(&setup, &seat->stub.transport, seat->now_us);
    seat->brain = brain_create((BrainSetup){.skill = SKILL_HARD});

    Script script = {data, size};
    for (ScriptStep step; script_next(&script, &step);) {
        take_step(seat, &step);
    }
    let_pass(seat, 8);
    brain_destroy(seat->brain);
    client_destroy(seat->client);
    free(seat);
    return 0;
}
