// Messages to a real directory from four callers, and from a false one to a server, a joining
// client and a server list. The payload is a message, which is sent if it parses; STEP_SAY's is an
// invite.
#include "base/memory.h"
#include "directory/invite_transport.h"
#include "directory/listing.h"
#include "directory/registrant.h"
#include "net/wire.h"
#include "platform/clock.h"
#include "tests/directory/internet/internet.h"
#include "tests/fuzz/checks.h"
#include "tests/fuzz/script.h"

enum { CALLERS = 4, VICTIMS = 3, MAX_STEPS = 64, STEP_US = 20 * US_PER_MS, SETTLING_STEPS = 8 };

typedef struct {
    Transport above;
    Wire *wire;
    Internet *internet;
    Caller callers[CALLERS];
    NetPath *registrant;
    Transport *client;
    Listing *listing;
} Stage;

static Address home(uint32_t number) {
    return address_ipv4(0xC6120001 + number, 5000);
}

static void note_keyed(Transport *above, PeerId peer) {
    wire_note_open(((Stage *)above)->wire, peer);
}

static void ignore(Transport *above, PeerId peer) {
    (void)above, (void)peer;
}

static void note_failed(Transport *above, PeerId peer, Reason reason, uint32_t version) {
    (void)reason, (void)version;
    wire_note_closed(((Stage *)above)->wire, peer);
}

static void check_entry(const ListEntry *entry) {
    check(is_plain_line(entry->info.name) && is_plain_line(entry->info.map));
    check(entry->info.mode < MODE_COUNT && entry->place < DIRECTORY_PLACES);
}

static void advance(Stage *stage, int64_t step_us) {
    internet_step(stage->internet, step_us);
    const int64_t now_us = stage->internet->now_us;
    uint8_t plain[SEAL_PLAIN_MAX_BYTES];
    wire_set_time(stage->wire, now_us);
    wire_start_reading(stage->wire);
    while (wire_read(stage->wire, plain, &(PeerId){0}) > 0) {
    }
    wire_tend(stage->wire);
    wire_flush(stage->wire);
    Datagram datagrams[4];
    const size_t count =
        stage->registrant->receive(stage->registrant, now_us, datagrams, COUNT_OF(datagrams));
    for (size_t i = 0; i < count; i++) {
        check(datagrams[i].size <= route_max_bytes(&datagrams[i].route));
        check(!address_is_loopback(datagrams[i].route.remote));
    }
    stage->registrant->send(stage->registrant, now_us, datagrams, count);
    stage->client->receive(stage->client, now_us);
    for (TransportEvent event; stage->client->poll(stage->client, &event);) {
        check(event.kind == TRANSPORT_CLOSED);
    }
    listing_update(stage->listing, now_us);
    for (const Caller *caller = stage->callers; caller < stage->callers + CALLERS; caller++) {
        while (caller_hear(caller, now_us) != NULL) {
        }
    }
}

static void open_stage(Stage *stage) {
    static const WireHooks hooks = {note_keyed, ignore, note_failed, ignore};
    Internet *internet = stage->internet = internet_create();
    internet->limits = (DirectoryLimits){2, 1, 2, 8};
    internet->log = checking_logger();
    internet_start_directory(internet);
    for (uint32_t i = 0; i < CALLERS; i++) {
        stage->callers[i] = caller_connect(internet, home(i));
    }
    const AddressList liar = {1, {home(10)}};
    stage->wire =
        wire_listen((WireSetup){internet_attach(internet, home(10), false), &stage->above, &hooks},
                    VICTIMS, &(Identity){{7}});
    stage->registrant = registrant_create(internet_attach(internet, home(11), false),
                                          &(RegistrantSetup){.bound = home(11), .is_listed = true});
    registrant_set_directory(stage->registrant, &liar);
    const RendezvousSetup setup = {.directory = liar, .code = server_card_code(&(ServerCard){0})};
    stage->client = invite_transport_over(
        rendezvous_create(internet_attach(internet, home(12), false), &setup, internet->now_us),
        &(Fingerprint){""});
    stage->listing = listing_create(internet_attach(internet, home(13), false), &liar);
    for (int32_t i = 0; i < SETTLING_STEPS; i++) {
        advance(stage, STEP_US);
    }
}

static void close_stage(Stage *stage) {
    const DirectoryStats stats = directory_stats(stage->internet->directory);
    check(stats.servers <= 2 && stats.relayed <= 1 && stats.connections <= CALLERS * MAX_STEPS);
    ListEntry entries[2];
    for (uint32_t i = directory_copy_list(stage->internet->directory, entries); i-- > 0;) {
        check_entry(&entries[i]);
    }
    for (uint32_t i = 0; i < DIRECTORY_PLACES; i++) {
        const ListedServer *server = &listing_state(stage->listing)->servers[i];
        if (server->is_present) {
            check_entry(&server->entry);
        }
    }
    listing_destroy(stage->listing);
    stage->client->destroy(stage->client);
    stage->registrant->destroy(stage->registrant);
    wire_destroy(stage->wire);
    for (uint32_t i = 0; i < CALLERS; i++) {
        caller_hang_up(&stage->callers[i]);
    }
    internet_destroy(stage->internet);
}

static void try_invite(const ScriptStep *step) {
    char text[2 * sizeof(EndpointText)];
    step_text(step, text, sizeof text);
    Endpoint first;
    Endpoint second;
    if (endpoint_parse_server(text, &first, &(Error){0}) && endpoint_is_invite(&first)) {
        check(endpoint_parse_server(endpoint_text(&first).text, &second, &(Error){0}));
        check(endpoint_equal(&first, &second));
    }
}

static void take_step(Stage *stage, const ScriptStep *step) {
    Caller *caller = &stage->callers[step->argument % CALLERS];
    const Identity identity = {{step->argument / CALLERS % CALLERS}};
    DirectoryMessage message;
    if (step->action == STEP_RELIABLE &&
        directory_message_read(step->payload, step->size, &message)) {
        caller_say(caller, message);
    } else if (step->action == STEP_STATE && step->size <= SEAL_PLAIN_MAX_BYTES) {
        for (PeerId victim = 0; victim < VICTIMS; victim++) {
            wire_send(stage->wire, victim, step->payload, step->size);
        }
    } else if (step->action == STEP_JOIN) {
        caller_say(caller, caller_registration(caller, &identity));
    } else if (step->action == STEP_CONNECT) {
        caller_say(caller,
                   (DirectoryMessage){.kind = DIRECTORY_JOIN,
                                      .meeting = {.code = server_card_code_of(&identity, 1)}});
    } else if (step->action == STEP_HANG_UP) {
        caller_hang_up(caller);
        *caller = caller_connect(stage->internet, home(step->argument % CALLERS));
    } else if (step->action == STEP_SAY) {
        try_invite(step);
    }
    advance(stage, step->action == STEP_LEAP ? step->argument * US_PER_S / 2 : STEP_US);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Stage stage = {0};
    open_stage(&stage);
    Script script = {data, size};
    ScriptStep step;
    for (int32_t count = 0; count < MAX_STEPS && script_next(&script, &step); count++) {
        take_step(&stage, &step);
    }
    close_stage(&stage);
    return 0;
}
