#include "net/auth.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include <sodium.h>

static_assert(KEY_BYTES == crypto_sign_PUBLICKEYBYTES, "a key is an Ed25519 key");
static_assert(SIGNATURE_BYTES == crypto_sign_BYTES, "a signature is an Ed25519 signature");

// What a client signs. The label keeps a server from getting a signature on anything else.
typedef struct {
    char label[16];
    Nonce nonce;
} Statement;

static Statement statement_for(const Nonce *nonce) {
    return (Statement){"sortie join", *nonce};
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

static void prove_password(const PlayerKey *key, const Nonce *nonce, const char *password,
                           uint8_t proof[PROOF_BYTES]) {
    crypto_generichash_state state;
    crypto_generichash_init(&state, nonce->bytes, NONCE_BYTES, PROOF_BYTES);
    crypto_generichash_update(&state, key->bytes, KEY_BYTES);
    crypto_generichash_update(&state, (const uint8_t *)password, strlen(password));
    crypto_generichash_final(&state, proof, PROOF_BYTES);
}

Credentials auth_answer(const Identity *identity, const Nonce *nonce, const char *password) {
    start_library();
    Credentials credentials;
    uint8_t secret[crypto_sign_SECRETKEYBYTES];
    crypto_sign_seed_keypair(credentials.key.bytes, secret, identity->seed);
    const Statement statement = statement_for(nonce);
    crypto_sign_detached(credentials.signature, NULL, (const uint8_t *)&statement, sizeof statement,
                         secret);
    sodium_memzero(secret, sizeof secret);
    prove_password(&credentials.key, nonce, password, credentials.password_proof);
    return credentials;
}

bool auth_key_is_proven(const Credentials *credentials, const Nonce *nonce) {
    const Statement statement = statement_for(nonce);
    return crypto_sign_verify_detached(credentials->signature, (const uint8_t *)&statement,
                                       sizeof statement, credentials->key.bytes) == 0;
}

bool auth_password_is_proven(const Credentials *credentials, const Nonce *nonce,
                             const char *password) {
    uint8_t expected[PROOF_BYTES];
    prove_password(&credentials->key, nonce, password, expected);
    return sodium_memcmp(expected, credentials->password_proof, PROOF_BYTES) == 0;
}
