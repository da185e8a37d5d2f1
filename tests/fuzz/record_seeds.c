// record_seeds FOLDER: writes good traffic for the client, server, probe and directory targets to
// start from.
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/memory.h"
#include "base/rng.h"
#include "directory/message.h"
#include "protocol/input_packet.h"
#include "tests/fuzz/checks.h"
#include "tests/fuzz/script.h"
#include "tests/fuzz/stub_transport.h"
#include "tests/match/match.h"

enum { PATH_MAX_BYTES = 4096, RECORDED_TICKS = 24, FORGERIES = 8, RULE_STEPS = 4 };

static FILE *open_seed(const char *folder, const char *target, size_t number) {
    char path[PATH_MAX_BYTES];
    snprintf(path, sizeof path, "%s/%s", folder, target);
    check(mkdir(path, 0777) == 0 || errno == EEXIST);
    snprintf(path, sizeof path, "%s/%s/%zu", folder, target, number);
    FILE *file = fopen(path, "wb");
    check(file != NULL);
    return file;
}

static void write_text(FILE *file, StepAction action, uint8_t argument, const char *text) {
    script_write(file, (ScriptStep){action, argument, (const uint8_t *)text, strlen(text)});
}

static void write_message(FILE *file, Message *message) {
    const PackedMessage packed = message_pack(message);
    script_write(file, (ScriptStep){STEP_RELIABLE, 0, packed.bytes, packed.size});
}

// ---- What a client hears when it joins a battle ----

static void pass_to_server(void *context, PeerId peer, Channel channel, const uint8_t *bytes,
                           size_t size) {
    Transport *cable = context;
    cable->send(cable, peer, channel, bytes, size);
}

static Input fire(void *context) {
    (void)context;
    return (Input){.stick_x = STICK_MAX, .buttons = BUTTONS_FIRE};
}

static void record_join(FILE *file, Match *match, bool spectate) {
    Transport *cable =
        virtual_net_connect(match->net, CLEAN_LINK, ADDRESS_LOOPBACK, MESSAGE_MAX_BYTES);
    StubTransport stub = stub_transport_create(pass_to_server, cable);
    stub_transport_connect(&stub, 0, ADDRESS_LOOPBACK, MESSAGE_MAX_BYTES);
    Client *client = client_create(&(ClientSetup){"Recorder", .spectate = spectate},
                                   &stub.transport, match->now_us);
    for (uint32_t tick = 0; tick < RECORDED_TICKS; tick++) {
        match_run(match, (double)TICK_S);
        for (TransportEvent event; cable->poll(cable, &event);) {
            if (event.kind == TRANSPORT_MESSAGE) {
                const StepAction action =
                    event.channel == CHANNEL_STATE ? STEP_STATE : STEP_RELIABLE;
                script_write(file, (ScriptStep){action, 0, event.bytes, event.size});
                stub_transport_deliver(&stub, 0, event.channel, event.bytes, event.size);
            }
        }
        client_update(client, match->now_us, fire, NULL);
        script_write(file, (ScriptStep){STEP_WAIT, 1});
    }
    check(client_state(client) == CLIENT_PLAYING);
    client_destroy(client);
    cable->destroy(cable);
}

static void write_forgeries(FILE *file, Rng *rng) {
    for (int i = 0; i < FORGERIES; i++) {
        const uint64_t edits = rng_next(rng);
        script_write(file, (ScriptStep){STEP_FORGE, 2, (const uint8_t *)&edits, sizeof edits});
    }
}

static void write_moderators_messages(FILE *file) {
    const RosterBatch roster = {
        .count = 2, .entries = {{.present = true, .id = 7, .muted = true, .name = "Ann"}}};
    const MapOfferBatch offers = {.count = 2, .items = {{"ledges", {true}}, {"random"}}};
    write_message(file, &(Message){.kind = MESSAGE_ROSTER, .roster = roster});
    write_message(file, &(Message){.kind = MESSAGE_MAP_OFFERS, .offers = offers});
}

static void record_client_seeds(const char *folder) {
    Rng rng = {1};
    static const struct {
        Mode mode;
        const char *map, *rules;
    } battles[] = {
        {MODE_COOP, "random:40x22", "start-wave=3"}, {MODE_COOP, "open", "start-wave=5"},
        {MODE_COOP, "open", "start-wave=8"},         {MODE_COOP, "open", "start-wave=10"},
        {MODE_COOP, "open", "start-wave=15"},        {MODE_COOP, "random:100x60", "start-wave=12"},
        {MODE_DEATHMATCH, "random:24x16"},           {MODE_TEAMS, "ledges"},
    };
    for (size_t i = 0; i < COUNT_OF(battles); i++) {
        MatchSetup setup = {
            .mode = battles[i].mode, .map = battles[i].map, .rules = battles[i].rules, .seed = i};
        setup.first_tick = UINT32_MAX - 7 * TICKS_PER_S - RECORDED_TICKS / 2;
        setup.policy = (ServerPolicy){.name = "Seeds", .motd = "Hello", .bots = 4};
        Match *match = match_create(setup);
        match->skips_checks = true;
        match_join(match, (PilotSetup){
                              .link = CLEAN_LINK, .spectate = true, .script = pilot_stands_still});
        match_run(match, 7);
        for (size_t spectate = 0; spectate < 2; spectate++) {
            FILE *file = open_seed(folder, "client", 2 * i + spectate);
            for (size_t rule = 0; rule < RULE_STEPS * spectate; rule++) {
                write_text(file, STEP_RULE, (uint8_t)(rule * COUNT_OF(battles) + i), "\x20");
            }
            record_join(file, match, spectate && i % 2 == 0);
            write_message(file,
                          &(Message){.kind = MESSAGE_SCORES, .scores = {5, 1, 1, .row_count = 2}});
            const Vote vote = {
                true,          {(MotionKind)(i % MOTION_KIND_COUNT), MODE_TEAMS, "Ann"},
                "Bo",          {2, 1, 5, 1, 3},
                VOTE_LASTS_MS, ANSWER_NO};
            write_message(file, &(Message){.kind = MESSAGE_VOTE, .vote = vote});
            write_moderators_messages(file);
            write_forgeries(file, &rng);
            write_message(file, &(Message){.kind = MESSAGE_FAREWELL, .farewell = "Bye"});
            check(fclose(file) == 0);
        }
        match_destroy(match);
    }
}

// ---- What puppets send ----

static void write_server_seed(FILE *file, uint8_t choices) {
    fputc(choices, file);
    write_text(file, STEP_JOIN, 0, "Ann");
    write_text(file, STEP_JOIN, 1, "Ann");
    write_text(file, STEP_CONNECT, 2, "");
    write_text(file, STEP_WAIT, 3, "");
    write_text(file, STEP_PLAY, 0, "\x7F\x01\x40\x17\x05\x81\x7F\x80\x1F\x1F");
    write_text(file, STEP_PLAY, 1, "\x01\x81\xC0\x1F\x01");
    write_text(file, STEP_WAIT, 8, "");
    write_text(file, STEP_SAY, 1, "Hello %s \x1B[2J \xE2\x80\xAE\xE2\x80\xAC \xFF");
    write_message(file, &(Message){.kind = MESSAGE_SAY, .chat = {CHAT_TEAM, .text = "Hi"}});
    write_message(file, &(Message){.kind = MESSAGE_ROLE, .role = (Role)(choices % ROLE_COUNT)});
    write_message(file, &(Message){.kind = MESSAGE_WATCH, .watch_next = true});
    const Motion motion = {(MotionKind)(choices / 3 % MOTION_KIND_COUNT), MODE_TEAMS, "Ann"};
    write_message(file, &(Message){.kind = MESSAGE_CALL_VOTE, .motion = motion});
    write_message(file, &(Message){.kind = MESSAGE_CAST_VOTE, .votes_yes = true});
    for (OrderKind kind = ORDER_TEAM; kind < ORDER_KIND_COUNT; kind++) {
        const Order order = {kind, choices, 600, (Role)(kind % ROLE_COUNT), MODE_TEAMS, "ledges"};
        write_message(file, &(Message){.kind = MESSAGE_ORDER, .order = order});
    }
    InputPacket packet = {.epoch = 1,
                          .sequence = 1,
                          .has_ack = true,
                          .acked_tick = UINT32_MAX - 5,
                          .newest_tick = 5,
                          .count = 4,
                          .inputs = {{9, 9, 9, BUTTONS_ALL, 9, {1, 9}}}};
    uint8_t bytes[INPUT_PACKET_MAX_BYTES];
    script_write(file, (ScriptStep){STEP_STATE, 0, bytes, input_packet_write(&packet, bytes)});
    write_text(file, STEP_RULE, choices, "\x80");
    write_text(file, STEP_WAIT, 8, "");
    write_text(file, STEP_HANG_UP, 0, "");
    write_text(file, STEP_CONNECT, 0, "");
    write_text(file, STEP_WAIT, 1, "");
    write_message(file, &(Message){.kind = MESSAGE_HELLO, .hello = {"Eve", .has_password = true}});
    write_text(file, STEP_LEAP, 1, "");
}

static void record_server_seeds(const char *folder) {
    for (uint8_t choices = 0; choices < 32; choices += 3) {
        FILE *file = open_seed(folder, "server", choices);
        // The top two bits name moderators and lock the teams.
        write_server_seed(file, (uint8_t)(choices | choices / 3 % 4 << 6));
        check(fclose(file) == 0);
    }
}

static void record_probe_seeds(const char *folder) {
    for (ProbeKind kind = 0; kind <= PROBE_INFO; kind++) {
        const Probe probe = {kind, PROTOCOL_VERSION,
                             .info = {"Caf\xC3\xA9 night", "ledges", MODE_TEAMS, 3, 2, 16}};
        uint8_t bytes[PROBE_MAX_BYTES];
        FILE *file = open_seed(folder, "probe", kind);
        fwrite(bytes, 1, probe_write(&probe, bytes), file);
        check(fclose(file) == 0);
    }
}

static void write_directory_message(FILE *file, StepAction action, DirectoryKind kind) {
    const Address address = address_ipv4(0xC6120005, 5000);
    const ServerInfo info = {"Caf\xC3\xA9 night", "ledges", MODE_TEAMS, 3, 2, 16};
    DirectoryMessage message = {.kind = kind};
    if (kind == DIRECTORY_REGISTER) {
        message.registration =
            (Registration){.own = {1, {address}}, .is_listed = true, .info = info};
    } else if (kind >= DIRECTORY_JOIN && kind <= DIRECTORY_INTRODUCTION) {
        message.meeting.addresses = (AddressList){1, {address}};
    } else if (kind >= DIRECTORY_CLIENT_CARGO && kind <= DIRECTORY_NAMED_CARGO) {
        message.cargo.relay = DIRECTORY_PLACES + 1;
        message.cargo.client = address;
        message.cargo.bytes = (NoiseBytes){(const uint8_t *)"cargo", 5};
    } else if (kind == DIRECTORY_PAGE) {
        message.page = (ListPage){.end = 9, .count = 1, .entries = {{3, {{1}}, address, 20, info}}};
    }
    uint8_t bytes[SEAL_PLAIN_MAX_BYTES];
    script_write(file,
                 (ScriptStep){action,
                              kind == DIRECTORY_REGISTER || kind == DIRECTORY_SERVER_CARGO ? 0 : 1,
                              bytes, directory_message_write(&message, bytes)});
}

// Each kind of message, to ends that have got as far as relaying.
static void record_directory_seeds(const char *folder) {
    for (DirectoryKind kind = 0; kind < DIRECTORY_KIND_COUNT; kind++) {
        FILE *file = open_seed(folder, "directory", kind);
        write_text(file, STEP_JOIN, 0, "");
        write_text(file, STEP_CONNECT, 1, "");
        if (kind != DIRECTORY_ASK_LIST) {
            write_directory_message(file, STEP_RELIABLE, DIRECTORY_ASK_RELAY);
        } else {
            write_text(file, STEP_HANG_UP, 1, "");
        }
        write_directory_message(file, STEP_STATE, DIRECTORY_FOUND);
        write_text(file, STEP_LEAP, 5, "");
        write_directory_message(file, STEP_STATE, DIRECTORY_RELAYING);
        write_directory_message(file, STEP_RELIABLE, kind);
        write_directory_message(file, STEP_STATE, kind);
        write_text(file, STEP_SAY, 0, "01ab-cdef ghjk-mnpz@[::1]:7470");
        check(fclose(file) == 0);
    }
}

int main(int argc, char **argv) {
    if (argc != 2 || (mkdir(argv[1], 0777) != 0 && errno != EEXIST)) {
        fputs("Usage: record_seeds FOLDER, where the folder exists or can be made.\n", stderr);
        return EXIT_BAD_USAGE;
    }
    record_client_seeds(argv[1]);
    record_server_seeds(argv[1]);
    record_probe_seeds(argv[1]);
    record_directory_seeds(argv[1]);
    return EXIT_OK;
}
