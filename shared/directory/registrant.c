#include "directory/registrant.h"

#include <stdlib.h>

#include <sodium.h>

#include "base/memory.h"
#include "base/scalar.h"
#include "directory/sieve.h"
#include "platform/clock.h"

enum {
    REPEAT_US = 900 * US_PER_MS, // under the second that an empty server sleeps
    TRIES_BEFORE_REDIAL = 4,
    NEWS_EVERY_US = 2 * US_PER_S,
    REDIAL_US = US_PER_S,
    REFUSED_REDIAL_US = 30 * US_PER_S,
    MAX_PRIVATE_ADDRESSES = 4,
};

typedef struct {
    NetPath path;
    NetPath *udp;
    RegistrantSetup setup;
    AddressList directory;
    const ServerInfo *info;
    DirectoryLink *link; // NULL between tries
    Registration registration;
    bool is_signed; // for this link
    bool has_news;
    uint32_t unanswered;
    int64_t asked_us, dial_us, tended_us;
    RegistrantState state;
} Registrant;

static bool info_equal(const ServerInfo *a, const ServerInfo *b) {
    return a->players == b->players && a->bots == b->bots && a->mode == b->mode &&
           a->max_players == b->max_players && a->needs_password == b->needs_password &&
           strcmp(a->name, b->name) == 0 && strcmp(a->map, b->map) == 0;
}

static void hang_up(Registrant *self, Reason reason, int64_t now_us) {
    directory_link_destroy(self->link);
    self->link = NULL;
    self->state = (RegistrantState){.trouble = reason == REASON_NONE ? REASON_SHUTDOWN : reason};
    const bool may_pass =
        reason == REASON_NO_ANSWER || reason == REASON_TIMED_OUT || reason == REASON_SHUTDOWN;
    // The token is random, so that servers which lost one directory do not return together.
    self->dial_us = now_us + (may_pass ? REDIAL_US : REFUSED_REDIAL_US) +
                    (int64_t)(self->registration.token % REDIAL_US);
}

static bool is_due(Registrant *self, int64_t now_us) {
    const int64_t since_us = now_us - self->asked_us;
    if (self->unanswered > 0) {
        return since_us >= REPEAT_US;
    }
    self->has_news |= self->setup.is_listed && self->info != NULL &&
                      !info_equal(self->info, &self->registration.info);
    return !self->is_signed ||
           since_us >= (self->has_news ? NEWS_EVERY_US : (int64_t)REGISTER_EVERY_S * US_PER_S);
}

static void ask_to_register(Registrant *self, int64_t now_us) {
    if (!self->is_signed) {
        const HandshakeHash handshake = directory_link_handshake(self->link);
        self->registration.signed_card =
            server_card_sign(&self->setup.identity, self->setup.invite_number, &handshake);
        self->is_signed = true;
    }
    if (self->info != NULL) {
        self->registration.info = *self->info;
    }
    directory_link_send(self->link, &(DirectoryMessage){.kind = DIRECTORY_REGISTER,
                                                        .registration = self->registration});
    self->has_news = false;
    self->unanswered++;
    self->asked_us = now_us;
}

static void tend(Registrant *self, int64_t now_us) {
    Reason reason = REASON_NONE;
    if (self->link == NULL) {
        if (self->directory.count > 0 && now_us >= self->dial_us) {
            self->link = directory_link_dial(self->udp, &self->directory,
                                             &self->setup.directory_key, now_us);
            self->is_signed = false;
            self->unanswered = 0;
        }
        return;
    }
    if (directory_link_has_ended(self->link, &reason)) {
        hang_up(self, reason, now_us);
        return;
    }
    if (directory_link_is_open(self->link) && is_due(self, now_us)) {
        if (self->unanswered == TRIES_BEFORE_REDIAL) {
            hang_up(self, REASON_TIMED_OUT, now_us);
            return;
        }
        ask_to_register(self, now_us);
    }
    directory_link_tend(self->link, now_us);
}

static void send_knock(const Registrant *self, DatagramKind kind, KnockToken client, Route route,
                       int64_t now_us) {
    const Datagram datagram = knock_write((Knock){kind, self->registration.token, client}, route);
    self->udp->send(self->udp, now_us, &datagram, 1);
}

static bool is_public_ipv6(Address address) {
    return !address_is_ipv4(address) && address_scope(address) == SCOPE_PUBLIC;
}

// A firewall opens for a pair of addresses, so IPv6 is punched from each that the client was
// offered.
static void punch(const Registrant *self, KnockToken token, Address client, int64_t now_us) {
    const AddressList *own = &self->registration.own;
    bool has_punched = false;
    for (uint32_t i = 0; i < own->count && is_public_ipv6(client); i++) {
        if (is_public_ipv6(own->items[i])) {
            const Route route = {.remote = client, .local = address_with_port(own->items[i], 0)};
            send_knock(self, DATAGRAM_PUNCH, token, route, now_us);
            has_punched = true;
        }
    }
    if (!has_punched) {
        send_knock(self, DATAGRAM_PUNCH, token, (Route){.remote = client}, now_us);
    }
}

static void take_answer(Registrant *self, Address seen_at, int64_t now_us) {
    if (self->unanswered == 1) {
        self->has_news |= self->setup.is_listed && self->registration.round_trip_ms == 0;
        const int64_t round_trip_ms = (now_us - self->asked_us) / US_PER_MS + 1;
        self->registration.round_trip_ms = min_uint((uint32_t)round_trip_ms, ROUND_TRIP_MAX_MS);
    }
    self->unanswered = 0;
    self->state = (RegistrantState){.is_registered = true, .seen_at = seen_at};
}

// Loopback is exempt from limits, so a player on the directory's machine counts as that machine.
static void unload(const Registrant *self, const DirectoryMessage *message, Datagram *datagram) {
    const Address client = directory_link_can_reach(self->link, message->cargo.client)
                               ? message->cargo.client
                               : directory_link_address(self->link);
    datagram->route = (Route){.remote = client, .relay = message->cargo.relay};
    datagram->size = (uint32_t)message->cargo.bytes.size;
    memcpy(datagram->bytes, message->cargo.bytes.bytes, datagram->size);
}

// Returns whether the datagram is now one for the game.
static bool take_from_directory(Registrant *self, Datagram *datagram, int64_t now_us) {
    const DirectoryMessage *message = directory_link_read(self->link, datagram, now_us);
    if (message == NULL) {
        return false;
    }
    if (message->kind == DIRECTORY_NAMED_CARGO) {
        // The directory is alive, and hanging up over lost answers would drop its players.
        self->unanswered = min_uint(self->unanswered, TRIES_BEFORE_REDIAL - 1);
        unload(self, message, datagram);
    } else if (message->kind == DIRECTORY_REGISTERED) {
        take_answer(self, message->seen_at, now_us);
    } else if (message->kind == DIRECTORY_INTRODUCTION) {
        const AddressList *addresses = &message->meeting.addresses;
        for (uint32_t i = 0; i < addresses->count; i++) {
            if (directory_link_can_reach(self->link, addresses->items[i])) {
                punch(self, message->meeting.token, addresses->items[i], now_us);
            }
        }
    }
    return message->kind == DIRECTORY_NAMED_CARGO;
}

static bool is_for_game(NetPath *path, Datagram *datagram, int64_t now_us) {
    Registrant *self = (Registrant *)path;
    Knock knock;
    if (knock_read(datagram, &knock)) {
        if (knock.kind == DATAGRAM_KNOCK && knock.server == self->registration.token) {
            send_knock(self, DATAGRAM_KNOCK_ANSWER, knock.client, datagram->route, now_us);
        }
        return false;
    }
    return self->link == NULL || !directory_link_owns(self->link, datagram) ||
           take_from_directory(self, datagram, now_us);
}

static size_t receive(NetPath *path, int64_t now_us, Datagram *datagrams, size_t capacity) {
    Registrant *self = (Registrant *)path;
    const size_t kept = sieve_receive(self->udp, path, is_for_game, now_us, datagrams, capacity);
    if (kept < capacity || now_us != self->tended_us) {
        self->tended_us = now_us;
        tend(self, now_us);
    }
    return kept;
}

static bool relay(Registrant *self, const Datagram *datagram) {
    DirectoryMessage message; // not zeroed, since it is large
    message.kind = DIRECTORY_SERVER_CARGO;
    message.cargo.relay = datagram->route.relay;
    message.cargo.bytes = (NoiseBytes){datagram->bytes, datagram->size};
    return self->link != NULL && directory_link_send(self->link, &message);
}

static size_t transmit(NetPath *path, int64_t now_us, const Datagram *datagrams, size_t count) {
    Registrant *self = (Registrant *)path;
    size_t refused = 0;
    for (size_t i = 0; i < count;) {
        const size_t first = i;
        while (i < count && datagrams[i].route.relay == 0) {
            i++;
        }
        refused += i > first ? self->udp->send(self->udp, now_us, &datagrams[first], i - first)
                             : !relay(self, &datagrams[i++]);
    }
    if (self->link != NULL) {
        directory_link_flush(self->link);
    }
    return refused;
}

static void destroy(NetPath *path) {
    Registrant *self = (Registrant *)path;
    directory_link_destroy(self->link);
    self->udp->destroy(self->udp);
    sodium_memzero(&self->setup, sizeof self->setup);
    free(self);
}

NetPath *registrant_create(NetPath *udp, const RegistrantSetup *setup) {
    Registrant *self = memory_alloc(1, sizeof *self);
    *self = (Registrant){
        .path = {.receive = receive, .send = transmit, .destroy = destroy},
        .udp = udp,
        .setup = *setup,
        .registration = {.port = address_port(setup->bound), .is_listed = setup->is_listed},
        .dial_us = INT64_MIN};
    auth_random(&self->registration.token, sizeof self->registration.token);
    return &self->path;
}

void registrant_set_directory(NetPath *path, const AddressList *directory) {
    ((Registrant *)path)->directory = *directory;
}

void registrant_set_info(NetPath *path, const ServerInfo *info) {
    ((Registrant *)path)->info = info;
}

static bool socket_takes(Address bound, Address address) {
    return address_is_any(bound) ? !address_is_ipv4(bound) || address_is_ipv4(address)
                                 : address_equal(bound, address);
}

void registrant_set_networks(NetPath *path, const Networks *networks, uint16_t forwarded_port) {
    Registrant *self = (Registrant *)path;
    const Address bound = self->setup.bound;
    AddressList own = {0};
    uint32_t public_count = 0;
    for (uint32_t i = 0; i < networks->count; i++) {
        const Address address = address_with_port(networks->items[i].own, address_port(bound));
        const bool has_room = is_public_ipv6(address)
                                  ? public_count < SERVER_MAX_IPV6
                                  : address_scope(address) == SCOPE_PRIVATE &&
                                        own.count - public_count < MAX_PRIVATE_ADDRESSES;
        if (has_room && socket_takes(bound, address)) {
            public_count += is_public_ipv6(address);
            own.items[own.count++] = address;
        }
    }
    const uint16_t port = forwarded_port != 0 ? forwarded_port : address_port(bound);
    self->has_news |= port != self->registration.port || own.count != self->registration.own.count;
    self->registration.port = port;
    self->registration.own = own;
}

RegistrantState registrant_state(const NetPath *path) {
    return ((const Registrant *)path)->state;
}
