// auth.h: player keys and the proofs of the join, on libsodium.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { KEY_BYTES = 32, NONCE_BYTES = 32, SIGNATURE_BYTES = 64, PROOF_BYTES = 32 };

// An Ed25519 public key: who a player is.
typedef struct {
    uint8_t bytes[KEY_BYTES];
} PlayerKey;

// The secret that a key is made from. This is what a client stores.
typedef struct {
    uint8_t seed[KEY_BYTES];
} Identity;

typedef struct {
    uint8_t bytes[NONCE_BYTES];
} Nonce;

typedef struct {
    PlayerKey key;
    uint8_t signature[SIGNATURE_BYTES];
    uint8_t password_proof[PROOF_BYTES];
} Credentials;

// Unpredictable bytes, for identities, nonces and secrets.
void auth_random(void *bytes, size_t size);

Credentials auth_answer(const Identity *identity, const Nonce *nonce, const char *password);
bool auth_key_is_proven(const Credentials *credentials, const Nonce *nonce);
bool auth_password_is_proven(const Credentials *credentials, const Nonce *nonce,
                             const char *password);
