// message.h: what servers and clients say to a directory, and it to them. Each message is one
// sealed datagram of the wire. Any may be lost, so the asker repeats its question.
#pragma once

#include "directory/knock.h"
#include "directory/server_card.h"
#include "net/address.h"
#include "net/path.h"
#include "net/probe.h"
#include "net/seal.h"

enum {
    REGISTER_EVERY_S = 15,
    REGISTRATION_LASTS_S = 45,
    DIRECTORY_PLACES = 4096, // a listed server's place is below this
    PAGE_MAX_ENTRIES = 24,
    PAGES_PER_ASK = 16,
    SERVER_MAX_IPV6 = 2, // of its own addresses, that each may offer
    CLIENT_MAX_IPV6 = 3,
    CLIENT_CARGO_WRAP_BYTES = SEAL_BYTES + 1,
    ROUND_TRIP_MAX_MS = 4095,
};

typedef enum {
    DIRECTORY_REGISTER,     // from a server
    DIRECTORY_REGISTERED,   // the answer
    DIRECTORY_JOIN,         // from a client
    DIRECTORY_FOUND,        // the answer
    DIRECTORY_INTRODUCTION, // and what the server is told
    DIRECTORY_ASK_RELAY,    // from that client, and again and again while it is relayed
    DIRECTORY_RELAYING,     // the answer
    DIRECTORY_CLIENT_CARGO, // a game's datagram, between the client and the directory
    DIRECTORY_SERVER_CARGO, // from the server
    DIRECTORY_NAMED_CARGO,  // to the server, with the client's address
    DIRECTORY_ASK_LIST,
    DIRECTORY_PAGE, // up to PAGES_PER_ASK of these answer it
    DIRECTORY_GOODBYE,
    DIRECTORY_KIND_COUNT
} DirectoryKind;

typedef struct {
    SignedCard signed_card;
    KnockToken token;
    uint16_t port;          // that the router may forward
    AddressList own;        // claimed, so never listed
    uint32_t round_trip_ms; // to the directory
    bool is_listed;
    ServerInfo info; // if it is listed
} Registration;

typedef struct {
    uint32_t place;
    InviteCode code;
    Address address; // proved
    uint32_t round_trip_ms;
    ServerInfo info;
} ListEntry;

// Every listed server whose place is from `first` up to `end`, in order.
typedef struct {
    uint32_t first, end;
    uint32_t count;
    ListEntry entries[PAGE_MAX_ENTRIES];
    bool is_last; // of this answer
} ListPage;

typedef struct {
    DirectoryKind kind;
    union {
        Registration registration; // REGISTER
        Address seen_at;           // REGISTERED
        struct {
            InviteCode code;       // JOIN
            ServerCard card;       // FOUND
            KnockToken token;      // the sender's; in FOUND the server's
            AddressList addresses; // where to try that end
        } meeting;                 // JOIN, FOUND and INTRODUCTION
        struct {
            uint32_t relay;   // on the server's side
            Address client;   // NAMED_CARGO
            NoiseBytes bytes; // once read, they point into what was read
        } cargo;
        uint32_t first_place; // ASK_LIST
        ListPage page;
        Reason reason; // GOODBYE
    };
} DirectoryMessage;

// Returns the size, or 0 if it does not fit.
size_t directory_message_write(DirectoryMessage *message, uint8_t out[SEAL_PLAIN_MAX_BYTES]);
// Its text is then clean.
bool directory_message_read(const uint8_t *bytes, size_t size, DirectoryMessage *message);
// Returns false, and leaves it out, if the page is full.
bool list_page_add(ListPage *page, const ListEntry *entry);
