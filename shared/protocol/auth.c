#include "protocol/auth.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <sodium.h>

#include "base/memory.h"

static_assert(KEY_BYTES == crypto_sign_PUBLICKEYBYTES, "a key is an Ed25519 key");
static_assert(SIGNATURE_BYTES == crypto_sign_BYTES, "a signature is an Ed25519 signature");

// Small enough for a phone, and for a server to pay between two ticks when its password changes.
enum { ARGON2_PASSES = 2, ARGON2_MEMORY_BYTES = 19 << 20 };

// What a client signs. The label keeps a server from getting a signature on anything else.
typedef struct {
    char label[16];
    HandshakeHash handshake;
} Statement;

static Statement statement_for(const HandshakeHash *handshake) {
    return (Statement){"sortie join 2", *handshake};
}

static void start_library(void) {
    if (sodium_init() < 0) {
        abort();
    }
}

void auth_random(void *bytes, size_t size) {
    start_library();
    randombytes_buf(bytes, size);
}

void auth_stretch_password(PasswordKey *key, const char *password, const ServerKey *server) {
    if (strcmp(key->text, password) == 0 && memcmp(&key->server, server, sizeof *server) == 0) {
        return;
    }
    start_library();
    *key = (PasswordKey){.server = *server};
    snprintf(key->text, sizeof key->text, "%s", password);
    uint8_t salt[crypto_pwhash_SALTBYTES];
    crypto_generichash(salt, sizeof salt, server->bytes, sizeof server->bytes, NULL, 0);
    if (password[0] != '\0' &&
        crypto_pwhash(key->bytes, sizeof key->bytes, password, strlen(password), salt,
                      ARGON2_PASSES, ARGON2_MEMORY_BYTES, crypto_pwhash_ALG_ARGON2ID13) != 0) {
        memory_run_out();
    }
}

static void prove_password(const PlayerKey *key, const HandshakeHash *handshake,
                           const PasswordKey *password, uint8_t proof[PROOF_BYTES]) {
    crypto_generichash_state state;
    crypto_generichash_init(&state, password->bytes, sizeof password->bytes, PROOF_BYTES);
    crypto_generichash_update(&state, handshake->bytes, sizeof handshake->bytes);
    crypto_generichash_update(&state, key->bytes, sizeof key->bytes);
    crypto_generichash_final(&state, proof, PROOF_BYTES);
}

Credentials auth_answer(const Identity *identity, const HandshakeHash *handshake,
                        const PasswordKey *password) {
    start_library();
    Credentials credentials;
    uint8_t secret[crypto_sign_SECRETKEYBYTES];
    crypto_sign_seed_keypair(credentials.key.bytes, secret, identity->seed);
    const Statement statement = statement_for(handshake);
    crypto_sign_detached(credentials.signature, NULL, (const uint8_t *)&statement, sizeof statement,
                         secret);
    sodium_memzero(secret, sizeof secret);
    prove_password(&credentials.key, handshake, password, credentials.password_proof);
    return credentials;
}

bool auth_key_is_proven(const Credentials *credentials, const HandshakeHash *handshake) {
    const Statement statement = statement_for(handshake);
    return crypto_sign_verify_detached(credentials->signature, (const uint8_t *)&statement,
                                       sizeof statement, credentials->key.bytes) == 0;
}

bool auth_password_is_proven(const Credentials *credentials, const HandshakeHash *handshake,
                             const PasswordKey *password) {
    uint8_t expected[PROOF_BYTES];
    prove_password(&credentials->key, handshake, password, expected);
    return sodium_memcmp(expected, credentials->password_proof, PROOF_BYTES) == 0;
}
