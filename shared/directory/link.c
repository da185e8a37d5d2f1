#include "directory/link.h"

#include <stdlib.h>

#include "base/memory.h"
#include "net/wire.h"
#include "platform/clock.h"

// A machine knows its own IPv6 address, but only the directory can tell it its public IPv4 one.
enum { IPV4_HEAD_START_US = 500 * US_PER_MS };

typedef enum { LINK_DIALLING, LINK_OPEN, LINK_ENDED } LinkPhase;

typedef struct {
    NetPath path;
    NetPath *shared;
    const Datagram *arrived; // for the wire to read next
    int64_t ipv6_from_us;
} Tap;

struct DirectoryLink {
    Transport above; // only its data: the wire wants somewhere to count
    Tap tap;
    Wire *wire;
    AddressList directory;
    Address address; // the one that answered
    LinkPhase phase;
    Reason reason;
    uint8_t plain[SEAL_PLAIN_MAX_BYTES];
    DirectoryMessage message;
};

static size_t tap_receive(NetPath *path, int64_t now_us, Datagram *datagrams, size_t capacity) {
    (void)now_us, (void)capacity;
    Tap *tap = (Tap *)path;
    if (tap->arrived == NULL) {
        return 0;
    }
    memcpy(datagrams, tap->arrived, offsetof(Datagram, bytes) + tap->arrived->size);
    tap->arrived = NULL;
    return 1;
}

static size_t tap_send(NetPath *path, int64_t now_us, const Datagram *datagrams, size_t count) {
    const Tap *tap = (const Tap *)path;
    if (now_us >= tap->ipv6_from_us) {
        return tap->shared->send(tap->shared, now_us, datagrams, count);
    }
    for (const Datagram *datagram = datagrams; datagram < datagrams + count; datagram++) {
        if (address_is_ipv4(datagram->route.remote)) {
            tap->shared->send(tap->shared, now_us, datagram, 1);
        }
    }
    return 0;
}

static void tap_destroy(NetPath *path) {
    (void)path;
}

static void note_keyed(Transport *above, PeerId peer) {
    DirectoryLink *link = (DirectoryLink *)above;
    wire_note_open(link->wire, peer);
    link->phase = LINK_OPEN;
    link->address = wire_peer_address(link->wire, peer);
}

static void note_failed(Transport *above, PeerId peer, Reason reason, uint32_t version) {
    (void)peer, (void)version;
    DirectoryLink *link = (DirectoryLink *)above;
    link->phase = LINK_ENDED;
    link->reason = reason;
}

// A dialler never moves, and this one is open as soon as it is keyed.
static void ignore(Transport *above, PeerId peer) {
    (void)above, (void)peer;
}

DirectoryLink *directory_link_dial(NetPath *path, const AddressList *directory,
                                   const Fingerprint *required, int64_t now_us) {
    static const WireHooks hooks = {note_keyed, ignore, note_failed, ignore};
    DirectoryLink *link = memory_alloc(1, sizeof *link);
    link->tap = (Tap){.path = {.receive = tap_receive, .send = tap_send, .destroy = tap_destroy},
                      .shared = path,
                      .ipv6_from_us = INT64_MIN};
    for (uint32_t i = 0; i < directory->count; i++) {
        if (address_is_ipv4(directory->items[i])) {
            link->tap.ipv6_from_us = now_us + IPV4_HEAD_START_US;
        }
    }
    link->directory = *directory;
    link->wire =
        wire_dial((WireSetup){&link->tap.path, &link->above, &hooks}, directory, required, now_us);
    wire_keep_quiet(link->wire, (int64_t)REGISTRATION_LASTS_S * US_PER_S);
    directory_link_tend(link, now_us);
    return link;
}

void directory_link_destroy(DirectoryLink *link) {
    if (link != NULL) {
        directory_link_send(link,
                            &(DirectoryMessage){.kind = DIRECTORY_GOODBYE, .reason = REASON_LEFT});
        wire_destroy(link->wire);
        free(link);
    }
}

void directory_link_tend(DirectoryLink *link, int64_t now_us) {
    wire_set_time(link->wire, now_us);
    if (link->phase != LINK_ENDED) {
        wire_tend(link->wire);
    }
    wire_flush(link->wire);
}

bool directory_link_owns(const DirectoryLink *link, const Datagram *datagram) {
    for (uint32_t i = 0; i < link->directory.count; i++) {
        if (address_equal(link->directory.items[i], datagram->route.remote)) {
            return true;
        }
    }
    return false;
}

const DirectoryMessage *directory_link_read(DirectoryLink *link, const Datagram *datagram,
                                            int64_t now_us) {
    if (link->phase == LINK_ENDED) {
        return NULL;
    }
    link->tap.arrived = datagram;
    wire_set_time(link->wire, now_us);
    wire_start_reading(link->wire);
    PeerId from = 0;
    const size_t size = wire_read(link->wire, link->plain, &from);
    if (size == 0 || !directory_message_read(link->plain, size, &link->message)) {
        return NULL;
    }
    if (link->message.kind == DIRECTORY_GOODBYE) {
        note_failed(&link->above, from, link->message.reason, 0);
    }
    return &link->message;
}

bool directory_link_send(DirectoryLink *link, DirectoryMessage *message) {
    uint8_t plain[SEAL_PLAIN_MAX_BYTES];
    const size_t size = link->phase == LINK_OPEN ? directory_message_write(message, plain) : 0;
    if (size > 0) {
        wire_send(link->wire, 0, plain, size);
    }
    return size > 0;
}

void directory_link_flush(DirectoryLink *link) {
    wire_flush(link->wire);
}

bool directory_link_is_open(const DirectoryLink *link) {
    return link->phase == LINK_OPEN;
}

bool directory_link_has_ended(const DirectoryLink *link, Reason *reason) {
    *reason = link->reason;
    return link->phase == LINK_ENDED;
}

HandshakeHash directory_link_handshake(const DirectoryLink *link) {
    return wire_handshake_hash(link->wire, 0);
}

Address directory_link_address(const DirectoryLink *link) {
    return link->address;
}

bool directory_link_can_reach(const DirectoryLink *link, Address address) {
    const AddressScope scope = address_scope(address);
    return address_port(address) != 0 && scope != SCOPE_NONE &&
           (scope != SCOPE_LOOPBACK || address_is_loopback(link->address));
}
