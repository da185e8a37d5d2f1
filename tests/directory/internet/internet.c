#include "tests/directory/internet/internet.h"

#include <stdlib.h>

#include "base/memory.h"
#include "net/bad_link.h"
#include "platform/clock.h"

struct Machine {
    NetPath path;
    Internet *internet;
    Address address;
    bool is_walled;
    BadLink *inbox;
};

AddressList internet_directory_address(void) {
    return (AddressList){1, {address_ipv4(0xCB007101, DEFAULT_DIRECTORY_PORT)}}; // 203.0.113.1
}

static size_t receive(NetPath *path, int64_t now_us, Datagram *datagrams, size_t capacity) {
    const Machine *machine = (const Machine *)path;
    size_t count = 0;
    for (LinkPacket packet; count < capacity && bad_link_pop(machine->inbox, now_us, &packet);) {
        memcpy(&datagrams[count++], packet.bytes, packet.size);
    }
    return count;
}

static bool is_directory(const Machine *machine) {
    return address_equal(machine->address, internet_directory_address().items[0]);
}

static bool passes(const Machine *from, const Machine *to) {
    return is_directory(from) || is_directory(to) ? !from->internet->directory_is_cut_off
                                                  : !from->is_walled && !to->is_walled;
}

static void deliver(const Machine *from, const Datagram *datagram) {
    const Internet *internet = from->internet;
    for (uint32_t i = 0; i < internet->machine_count; i++) {
        const Machine *to = internet->machines[i];
        if (address_equal(to->address, datagram->route.remote)) {
            Datagram arrived = {.route = {.remote = from->address}, .size = datagram->size};
            memcpy(arrived.bytes, datagram->bytes, datagram->size);
            if (passes(from, to)) {
                bad_link_push(to->inbox, internet->now_us,
                              (LinkPacket){.bytes = (const uint8_t *)&arrived,
                                           .size = offsetof(Datagram, bytes) + arrived.size});
            }
            return;
        }
    }
}

static size_t transmit(NetPath *path, int64_t now_us, const Datagram *datagrams, size_t count) {
    (void)now_us;
    const Machine *machine = (const Machine *)path;
    const Internet *internet = machine->internet;
    for (size_t i = 0; i < count; i++) {
        if (internet->tap != NULL) {
            internet->tap(internet->context, machine->address, &datagrams[i]);
        }
        deliver(machine, &datagrams[i]);
    }
    return 0;
}

static void destroy(NetPath *path) {
    Machine *machine = (Machine *)path;
    Internet *internet = machine->internet;
    for (uint32_t i = 0; i < internet->machine_count; i++) {
        if (internet->machines[i] == machine) {
            internet->machines[i] = internet->machines[--internet->machine_count];
        }
    }
    bad_link_destroy(machine->inbox);
    free(machine);
}

NetPath *internet_attach(Internet *internet, Address address, bool is_walled) {
    Machine *machine = memory_alloc(1, sizeof *machine);
    *machine = (Machine){{.receive = receive, .send = transmit, .destroy = destroy},
                         internet,
                         address,
                         is_walled,
                         bad_link_create((LinkQuality){0}, 0)};
    internet->machines[internet->machine_count++] = machine;
    return &machine->path;
}

void internet_move(NetPath *path, Address address) {
    ((Machine *)path)->address = address;
}

Internet *internet_create(void) {
    Internet *internet = memory_alloc(1, sizeof *internet);
    internet->now_us = 1000 * US_PER_S;
    internet->limits = (DirectoryLimits){DIRECTORY_MAX_SERVERS, 256, 32, 64};
    return internet;
}

void internet_destroy(Internet *internet) {
    internet_stop_directory(internet);
    free(internet);
}

void internet_start_directory(Internet *internet) {
    NetPath *path = internet_attach(internet, internet_directory_address().items[0], false);
    internet->directory =
        directory_create(path, &(Identity){{99}}, internet->limits, internet->log);
}

void internet_stop_directory(Internet *internet) {
    if (internet->directory != NULL) {
        directory_destroy(internet->directory);
        internet->directory = NULL;
    }
}

void internet_step(Internet *internet, int64_t step_us) {
    internet->now_us += step_us;
    if (internet->directory != NULL) {
        directory_update(internet->directory, internet->now_us);
    }
}

Caller caller_connect(Internet *internet, Address address) {
    const AddressList directory = internet_directory_address();
    Caller caller = {.path = internet_attach(internet, address, false)};
    caller.link =
        directory_link_dial(caller.path, &directory, &(Fingerprint){""}, internet->now_us);
    for (Reason reason = REASON_NONE;
         !directory_link_is_open(caller.link) && !directory_link_has_ended(caller.link, &reason);) {
        internet_step(internet, 10 * US_PER_MS);
        caller_hear(&caller, internet->now_us);
        directory_link_tend(caller.link, internet->now_us);
    }
    return caller;
}

void caller_hang_up(Caller *caller) {
    directory_link_destroy(caller->link);
    caller->path->destroy(caller->path);
    *caller = (Caller){0};
}

void caller_say(const Caller *caller, DirectoryMessage message) {
    directory_link_send(caller->link, &message);
    directory_link_flush(caller->link);
}

const DirectoryMessage *caller_hear(const Caller *caller, int64_t now_us) {
    const DirectoryMessage *message = NULL;
    for (Datagram datagram; message == NULL && receive(caller->path, now_us, &datagram, 1) == 1;) {
        message = directory_link_read(caller->link, &datagram, now_us);
    }
    return message;
}

DirectoryMessage caller_registration(const Caller *caller, const Identity *identity) {
    const HandshakeHash handshake = directory_link_handshake(caller->link);
    return (DirectoryMessage){
        .kind = DIRECTORY_REGISTER,
        .registration = {.signed_card = server_card_sign(identity, 1, &handshake),
                         .port = DEFAULT_PORT,
                         .is_listed = true,
                         .info = {.name = "Arena", .max_players = 8}}};
}
