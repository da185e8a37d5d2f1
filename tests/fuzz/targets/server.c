// What clients send, through the real server core. The first byte sets up the match, and the rest
// is a script for four puppets.
#include "server/core/server.h"
#include "base/text.h"
#include "platform/clock.h"
#include "server/maps/catalog.h"
#include "tests/fuzz/checks.h"
#include "tests/fuzz/crowd.h"
#include "tests/fuzz/script.h"

enum { SEATS = 4, JOIN_TICKS = 10, REMOTE_HOST = 0x0A000001, SMALLEST_DATAGRAM_BYTES = 548 };
enum { SETUP_OBJECTIVE = 1 << 5 }; // picks among the modes that have flags or zones
enum { SETUP_MODERATORS = 1 << 6, SETUP_LOCKED_TEAMS = 1 << 7 };
enum { SETUP_MODE = 3, SETUP_PASSWORD = 1 << 2, SETUP_BOTS = 1 << 3, SETUP_IDLE_LIMIT = 1 << 4 };
// The bits of a step's argument above the peer.
enum {
    AS_SPECTATOR = 1 << 2,
    AS_BOT = 1 << 3,
    AS_TWIN = 1 << 4,
    FROM_AFAR = 1 << 5,
    NO_PASSWORD = 1 << 6,
    TO_TEAM = 1 << 7
};

typedef struct {
    uint8_t choices;
    Server *server;
} Owner;

static Round next_round(void *context) {
    static const Mode modes[2][SETUP_MODE + 1] = {
        {MODE_COOP, MODE_DEATHMATCH, MODE_TEAMS, MODE_DEATHMATCH},
        {MODE_CONQUEST, MODE_CONQUEST, MODE_CTF, MODE_CTF}};
    const uint8_t choices = ((const Owner *)context)->choices;
    const bool is_side_view = (choices & SETUP_MODE) == SETUP_MODE;
    Round round = {modes[(choices & SETUP_OBJECTIVE) != 0][choices & SETUP_MODE],
                   rules_preset(DIFFICULTY_NORMAL)};
    Error error;
    check(catalog_load(is_side_view ? "ledges" : "random:24x16", SEATS, 1, &round.map, &error));
    return round;
}

static bool is_named_moderator(const Owner *owner, const PlayerInfo *player) {
    return (owner->choices & SETUP_MODERATORS) != 0 && player->id % 2 == 0;
}

static void passed(void *context, const PlayerInfo *player, Passage passage) {
    const Owner *owner = context;
    if (passage == PASSAGE_JOINED) {
        server_set_tags(owner->server, player->slot, false, is_named_moderator(owner, player));
    }
}

// What a host does to the core for an order. The console target has the host's own checks.
static void obey(void *context, const PlayerInfo *moderator, const Order *order) {
    const Owner *owner = context;
    check(is_named_moderator(owner, moderator) && is_plain_line(order->map));
    check(order->kind < ORDER_KIND_COUNT && order->role < ROLE_COUNT && order->mode < MODE_COUNT &&
          order->term_s <= LONGEST_TERM_S);
    PlayerInfo target;
    if (order->kind == ORDER_LIST_MAPS) {
        server_offer_maps(owner->server, moderator->slot, &(MapOffer){"ledges", {true}}, 1);
    } else if (server_player(owner->server, (PlayerSlot)(order->player_id % SEATS), &target) &&
               (address_port(target.address) != 0 || order->role != ROLE_SPECTATOR)) {
        server_place(owner->server, target.slot, order->role);
    }
}

static void tick(void *context, int64_t now_us) {
    server_tick(context, now_us);
    PlayerInfo player;
    for (PlayerSlot slot = 0; slot < (PlayerSlot)SEATS; slot++) {
        check(!server_player(context, slot, &player) ||
              (is_plain_line(player.name) && player.name[0] != '\0'));
    }
}

static void join(Crowd *crowd, PeerId peer, uint32_t host, const ScriptStep *step) {
    Hello hello = {.has_password = (step->argument & NO_PASSWORD) == 0,
                   .spectate = (step->argument & AS_SPECTATOR) != 0,
                   .bot = (step->argument & AS_BOT) != 0};
    step_text(step, hello.name, sizeof hello.name);
    crowd_join(crowd, peer, host, step->argument & AS_TWIN ? 0 : (uint8_t)peer, &hello);
}

static void take_step(Crowd *crowd, Server *server, const ScriptStep *step) {
    const PeerId peer = step->argument % PUPPETS;
    const uint32_t host = step->argument & FROM_AFAR ? REMOTE_HOST : ADDRESS_LOOPBACK;
    StubTransport *stub = &crowd->server_end;
    Rules rules = server_arena(server)->rules;
    char text[CHAT_BYTES];
    switch (step->action) {
    case STEP_RELIABLE:
    case STEP_STATE:
        stub_transport_deliver(stub, peer,
                               step->action == STEP_STATE ? CHANNEL_STATE : CHANNEL_RELIABLE,
                               step->payload, step->size);
        break;
    case STEP_WAIT:
        crowd_wait(crowd, step->argument);
        break;
    case STEP_RULE:
        step_set_rule(step, &rules);
        server_set_rules(server, &rules);
        crowd_wait(crowd, 1);
        break;
    case STEP_LEAP:
        crowd->now_us += (int64_t)step->argument * US_PER_S / 2;
        break;
    case STEP_HANG_UP:
        stub_transport_hang_up(stub, peer, (Reason)(step->argument / PUPPETS % REASON_COUNT));
        break;
    case STEP_CONNECT:
        stub_transport_connect(stub, peer, host, SMALLEST_DATAGRAM_BYTES);
        break;
    case STEP_JOIN:
        join(crowd, peer, host, step);
        break;
    case STEP_PLAY:
        crowd_play(crowd, peer, world_tick(server_world(server)) - step->argument / PUPPETS,
                   step->payload, step->size);
        break;
    case STEP_SAY:
        step_text(step, text, sizeof text);
        crowd_say(crowd, peer, step->argument & TO_TEAM ? CHAT_TEAM : CHAT_ALL, text);
        break;
    default:
        break;
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size == 0) {
        return 0;
    }
    const uint8_t choices = data[0];
    Owner owner = {.choices = choices};
    Crowd *crowd = crowd_create(choices & SETUP_PASSWORD ? "secret" : "", US_PER_S);
    ServerSetup setup = {
        .max_players = SEATS,
        .first_tick = UINT32_MAX - 20,
        .policy = {.motd = "Welcome",
                   .max_per_address = 2,
                   .bots = choices & SETUP_BOTS ? 3 : 0,
                   .idle_s = (choices & SETUP_IDLE_LIMIT) != 0,
                   .lock_teams = (choices & SETUP_LOCKED_TEAMS) != 0},
        .hooks = {.context = &owner, .next_round = next_round, .passed = passed, .order = obey},
        .log = checking_logger()};
    text_copy(setup.policy.password, sizeof setup.policy.password, crowd->password.text);
    Server *server = owner.server = server_create(&setup, &crowd->server_end.transport);
    crowd->tick = tick;
    crowd->context = server;
    crowd_wait(crowd, JOIN_TICKS);
    check(client_state(crowd->bystander) == CLIENT_PLAYING);

    Script script = {data + 1, size - 1};
    for (ScriptStep step; script_next(&script, &step);) {
        take_step(crowd, server, &step);
    }
    crowd_wait(crowd, 3);
    // Only a leap of the clock in the middle of a change of map may cost the bystander's seat.
    check(crowd->server_end.is_open[BYSTANDER] ||
          crowd->server_end.closed_for[BYSTANDER] == REASON_JOIN_TOO_SLOW);
    server_close_all(server, REASON_SHUTDOWN);
    server_destroy(server);
    crowd_destroy(crowd);
    return 0;
}
