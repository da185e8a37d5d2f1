// auth.h: players' and servers' keys, and the proofs of the join, on libsodium.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "protocol/protocol.h"

enum { KEY_BYTES = 32, SIGNATURE_BYTES = 64, PROOF_BYTES = 32 };

// An Ed25519 public key: who a player is.
typedef struct {
    uint8_t bytes[KEY_BYTES];
} PlayerKey;

// An X25519 public key: who a server is.
typedef struct {
    uint8_t bytes[KEY_BYTES];
} ServerKey;

// The secret that either kind of key is made from. This is what a client or a server stores.
typedef struct {
    uint8_t seed[KEY_BYTES];
} Identity;

// Both ends of one connection have the same. The proofs cover it, so they are of no use on another.
typedef struct {
    uint8_t bytes[KEY_BYTES];
} HandshakeHash;

// A password after Argon2id, salted by the server's key, so a false server can only guess slowly.
// It remembers what it was made from. Zeroed is not yet made.
typedef struct {
    char text[PASSWORD_BYTES];
    ServerKey server;
    uint8_t bytes[KEY_BYTES];
} PasswordKey;

typedef struct {
    PlayerKey key;
    uint8_t signature[SIGNATURE_BYTES];
    uint8_t password_proof[PROOF_BYTES];
} Credentials;

// Unpredictable bytes, for identities and secrets.
void auth_random(void *bytes, size_t size);

// Takes tens of milliseconds and 19 MiB, unless the password is empty or the key is already that of
// this password and server.
void auth_stretch_password(PasswordKey *key, const char *password, const ServerKey *server);

Credentials auth_answer(const Identity *identity, const HandshakeHash *handshake,
                        const PasswordKey *password);
bool auth_key_is_proven(const Credentials *credentials, const HandshakeHash *handshake);
bool auth_password_is_proven(const Credentials *credentials, const HandshakeHash *handshake,
                             const PasswordKey *password);
