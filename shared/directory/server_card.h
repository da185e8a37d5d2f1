// server_card.h: the two public keys that an invite's code is the hash of.
//
// The server signs its registration with the one, so nobody else can take its code. The client
// requires the other in its handshake, so not even the directory can lead it to another server.
#pragma once

#include "net/invite_code.h"
#include "protocol/auth.h"

typedef struct {
    ServerKey key;
    PlayerKey signer; // only the directory and those who hold the invite are shown it
} ServerCard;

typedef struct {
    ServerCard card;
    uint8_t signature[SIGNATURE_BYTES]; // of the handshake with the directory
} SignedCard;

// Servers that share a key get different cards by their numbers.
SignedCard server_card_sign(const Identity *server, uint32_t number,
                            const HandshakeHash *handshake);
bool server_card_is_proven(const SignedCard *signed_card, const HandshakeHash *handshake);
InviteCode server_card_code(const ServerCard *card);
InviteCode server_card_code_of(const Identity *server, uint32_t number);
