#include "directory/rendezvous.h"

#include <stdlib.h>

#include "base/memory.h"
#include "directory/sieve.h"
#include "platform/clock.h"

enum {
    ASK_EVERY_US = 200 * US_PER_MS,
    KNOCK_EVERY_US = 100 * US_PER_MS,
    WAIT_FOR_BETTER_US = 250 * US_PER_MS,
    RELAY_AFTER_US = 2 * US_PER_S,
    LEAST_KNOCKING_US = 1500 * US_PER_MS, // however slow the directory was
    RELAY_KEEP_ALIVE_US = 500 * US_PER_MS,
    // Under the game's own timeout, so that the player is told which of the two fell silent.
    DIRECTORY_SILENCE_US = (SILENCE_TIMEOUT_MS - 500) * US_PER_MS,
    MAX_CANDIDATES = MAX_ADDRESSES + 4,
};

typedef enum { STEP_ASKING, STEP_KNOCKING, STEP_ASKING_RELAY, STEP_DONE } Step;

typedef struct {
    NetPath path;
    NetPath *udp;
    DirectoryLink *link; // NULL once a direct way is taken
    InviteCode code;
    AddressList own;
    Knock knock;
    Step step;
    uint32_t candidate_count;
    Address candidates[MAX_CANDIDATES];
    Way best_answered;
    int64_t relay_us, answered_us, heard_us, ask_us, knock_us;
    RendezvousState state;
} Rendezvous;

const char *way_phrase(Way way) {
    static const char *const phrases[] = {[WAY_LAN] = "over your own network",
                                          [WAY_IPV6] = "directly over IPv6",
                                          [WAY_IPV4] = "directly over IPv4",
                                          [WAY_RELAY] = "through the directory's relay",
                                          [WAY_NONE] = ""};
    return phrases[way];
}

static Way way_to(Address address) {
    if (address_scope(address) != SCOPE_PUBLIC) {
        return WAY_LAN;
    }
    return address_is_ipv4(address) ? WAY_IPV4 : WAY_IPV6;
}

static void add_candidate(Rendezvous *self, Address address) {
    bool is_wanted =
        self->candidate_count < MAX_CANDIDATES && directory_link_can_reach(self->link, address);
    for (uint32_t i = 0; i < self->candidate_count; i++) {
        is_wanted &= !address_equal(self->candidates[i], address);
    }
    if (is_wanted) {
        self->candidates[self->candidate_count++] = address;
    }
}

static void take_found(Rendezvous *self, const DirectoryMessage *found, int64_t now_us) {
    const InviteCode code = server_card_code(&found->meeting.card);
    if (!invite_code_equal(&code, &self->code)) {
        self->state.failure = REASON_WRONG_KEY;
        return;
    }
    self->state.is_found = true;
    self->state.key = found->meeting.card.key;
    self->knock.server = found->meeting.token;
    for (uint32_t i = 0; i < found->meeting.addresses.count; i++) {
        add_candidate(self, found->meeting.addresses.items[i]);
    }
    self->step = STEP_KNOCKING;
    self->knock_us = now_us;
    if (self->relay_us < now_us + LEAST_KNOCKING_US) {
        self->relay_us = now_us + LEAST_KNOCKING_US;
    }
}

static void take_knock(Rendezvous *self, Knock knock, Address from, int64_t now_us) {
    if (self->step != STEP_KNOCKING || knock.client != self->knock.client ||
        knock.server != self->knock.server) {
        return;
    }
    if (knock.kind == DATAGRAM_PUNCH) {
        add_candidate(self, from); // a strict router gives each destination another port
    } else if (knock.kind == DATAGRAM_KNOCK_ANSWER && way_to(from) < self->best_answered) {
        self->answered_us = self->best_answered == WAY_NONE ? now_us : self->answered_us;
        self->best_answered = way_to(from);
        self->state.address = from;
    }
}

// Returns whether the datagram is now one for the game.
static bool take_from_directory(Rendezvous *self, Datagram *datagram, int64_t now_us) {
    const DirectoryMessage *message = directory_link_read(self->link, datagram, now_us);
    if (message == NULL) {
        return false;
    }
    self->heard_us = now_us;
    if (message->kind == DIRECTORY_FOUND && self->step == STEP_ASKING) {
        take_found(self, message, now_us);
    } else if (message->kind == DIRECTORY_RELAYING && self->step == STEP_ASKING_RELAY) {
        self->step = STEP_DONE;
        self->state.way = WAY_RELAY;
        self->state.address = directory_link_address(self->link);
    } else if (message->kind == DIRECTORY_CLIENT_CARGO && self->state.way == WAY_RELAY) {
        datagram->route = (Route){.remote = self->state.address, .relay = 1};
        datagram->size = (uint32_t)message->cargo.bytes.size;
        memcpy(datagram->bytes, message->cargo.bytes.bytes, datagram->size);
        return true;
    }
    return false;
}

static bool is_for_game(NetPath *path, Datagram *datagram, int64_t now_us) {
    Rendezvous *self = (Rendezvous *)path;
    Knock knock;
    if (knock_read(datagram, &knock)) {
        take_knock(self, knock, datagram->route.remote, now_us);
        return false;
    }
    return self->link == NULL || (directory_link_owns(self->link, datagram) &&
                                  take_from_directory(self, datagram, now_us));
}

static bool may_find_better(const Rendezvous *self, int64_t now_us) {
    bool has_better = false;
    for (uint32_t i = 0; i < self->candidate_count; i++) {
        has_better |= way_to(self->candidates[i]) < self->best_answered;
    }
    return has_better && now_us - self->answered_us < WAIT_FOR_BETTER_US;
}

static void keep_knocking(Rendezvous *self, int64_t now_us) {
    if (self->best_answered != WAY_NONE && !may_find_better(self, now_us)) {
        self->step = STEP_DONE;
        self->state.way = self->best_answered;
    } else if (self->best_answered == WAY_NONE && now_us >= self->relay_us) {
        self->step = STEP_ASKING_RELAY;
        self->ask_us = now_us;
    } else if (now_us >= self->knock_us) {
        self->knock_us = now_us + KNOCK_EVERY_US;
        for (uint32_t i = 0; i < self->candidate_count; i++) {
            const Datagram knock = knock_write(self->knock, (Route){.remote = self->candidates[i]});
            self->udp->send(self->udp, now_us, &knock, 1);
        }
    }
}

// Each JOIN has the server punch again.
static void ask(Rendezvous *self, int64_t now_us) {
    DirectoryMessage message = {
        .kind = self->step <= STEP_KNOCKING ? DIRECTORY_JOIN : DIRECTORY_ASK_RELAY,
        .meeting = {.code = self->code, .token = self->knock.client, .addresses = self->own}};
    directory_link_send(self->link, &message);
    self->ask_us = now_us + (self->step == STEP_DONE ? RELAY_KEEP_ALIVE_US : ASK_EVERY_US);
}

static Reason failure_for(const Rendezvous *self, Reason reason) {
    if (self->state.way == WAY_RELAY) {
        return reason == REASON_UNKNOWN_INVITE ? REASON_TIMED_OUT : REASON_RELAY_LOST;
    }
    const bool is_refusal = reason == REASON_UNKNOWN_INVITE || reason == REASON_RELAY_FULL ||
                            reason == REASON_DIRECTORY_FULL ||
                            reason == REASON_LARGE_DATAGRAMS_LOST;
    return is_refusal ? reason : REASON_NO_DIRECTORY;
}

static void tend(Rendezvous *self, int64_t now_us) {
    if (self->link == NULL || self->state.failure != REASON_NONE) {
        return;
    }
    if (self->step == STEP_KNOCKING) {
        keep_knocking(self, now_us);
    }
    Reason reason = REASON_NONE;
    if (self->state.way < WAY_RELAY) {
        directory_link_destroy(self->link);
        self->link = NULL;
    } else if (directory_link_has_ended(self->link, &reason) ||
               now_us - self->heard_us > DIRECTORY_SILENCE_US) {
        self->state.failure = failure_for(self, reason);
    } else {
        if (directory_link_is_open(self->link) && now_us >= self->ask_us) {
            ask(self, now_us);
        }
        directory_link_tend(self->link, now_us);
    }
}

static size_t receive(NetPath *path, int64_t now_us, Datagram *datagrams, size_t capacity) {
    Rendezvous *self = (Rendezvous *)path;
    const size_t kept = sieve_receive(self->udp, path, is_for_game, now_us, datagrams, capacity);
    tend(self, now_us);
    return kept;
}

static size_t transmit(NetPath *path, int64_t now_us, const Datagram *datagrams, size_t count) {
    Rendezvous *self = (Rendezvous *)path;
    if (self->link == NULL) {
        return self->udp->send(self->udp, now_us, datagrams, count);
    }
    size_t refused = 0;
    DirectoryMessage message; // not zeroed, since it is large
    message.kind = DIRECTORY_CLIENT_CARGO;
    for (size_t i = 0; i < count; i++) {
        message.cargo.bytes = (NoiseBytes){datagrams[i].bytes, datagrams[i].size};
        refused += !directory_link_send(self->link, &message);
    }
    directory_link_flush(self->link);
    return refused;
}

static int64_t send_held(NetPath *path, int64_t now_us) {
    NetPath *udp = ((Rendezvous *)path)->udp;
    return udp->send_held(udp, now_us);
}

static void destroy(NetPath *path) {
    Rendezvous *self = (Rendezvous *)path;
    directory_link_destroy(self->link);
    self->udp->destroy(self->udp);
    free(self);
}

NetPath *rendezvous_create(NetPath *udp, const RendezvousSetup *setup, int64_t now_us) {
    Rendezvous *self = memory_alloc(1, sizeof *self);
    *self = (Rendezvous){
        .path = {receive, transmit, destroy, udp->send_held != NULL ? send_held : NULL},
        .udp = udp,
        .link = directory_link_dial(udp, &setup->directory, &(Fingerprint){""}, now_us),
        .code = setup->code,
        .knock = {.kind = DATAGRAM_KNOCK},
        .best_answered = WAY_NONE,
        .relay_us = now_us + RELAY_AFTER_US,
        .heard_us = now_us,
        .ask_us = now_us,
        .state = {.way = WAY_NONE}};
    auth_random(&self->knock.client, sizeof self->knock.client);
    for (uint32_t i = 0; i < setup->networks.count && self->own.count < CLIENT_MAX_IPV6; i++) {
        const Address own = setup->networks.items[i].own;
        if (way_to(own) == WAY_IPV6) {
            self->own.items[self->own.count++] = address_with_port(own, setup->port);
        }
    }
    return &self->path;
}

RendezvousState rendezvous_state(const NetPath *path) {
    return ((const Rendezvous *)path)->state;
}
