// crowd.h: the players around a server under test: puppets, which send whatever they are told to,
// and one real client, the bystander, whose game they must not be able to spoil.
#pragma once

#include "client/core/client.h"
#include "protocol/message.h"
#include "tests/fuzz/stub_transport.h"

enum { PUPPETS = 4, BYSTANDER = PUPPETS };

typedef struct {
    Hello hello; // its answer to a challenge, if `answers`
    bool answers;
    Identity identity;
    uint32_t epoch, sequence;
} Puppet;

// Set `tick` and `context`, once the server has been made on `server_end`.
typedef struct {
    void (*tick)(void *context, int64_t now_us);
    void *context;
    PasswordKey password;
    int64_t now_us;
    uint32_t ticks;
    StubTransport server_end, bystander_end;
    Client *bystander;
    Puppet puppets[PUPPETS];
} Crowd;

Crowd *crowd_create(const char *password, int64_t now_us);
// After the server.
void crowd_destroy(Crowd *crowd);

// Time stops after some seconds in all, so that no input can be slow by merely asking to be.
void crowd_wait(Crowd *crowd, uint32_t ticks);
// Connects, and will answer the challenge with good credentials.
void crowd_join(Crowd *crowd, PeerId peer, uint32_t host, uint8_t key, const Hello *hello);
// The text travels as it is, not cleaned.
void crowd_send(Crowd *crowd, PeerId peer, Message *message);
void crowd_say(Crowd *crowd, PeerId peer, ChatScope scope, const char *text);
// A good input packet for the ticks after `acked_tick`; any bytes serve as inputs.
void crowd_play(Crowd *crowd, PeerId peer, Tick acked_tick, const uint8_t *bytes, size_t size);
