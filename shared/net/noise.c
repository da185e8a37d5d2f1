#include "net/noise.h"

#include <assert.h>
#include <string.h>

#include <sodium.h>

// A name of exactly a hash's length is its own first hash.
static const char protocol_name[] = "Noise_NX_25519_ChaChaPoly_SHA256";
static_assert(sizeof protocol_name - 1 == NOISE_KEY_BYTES, "the name needs no hashing or padding");

enum { SEALED_KEY_BYTES = NOISE_KEY_BYTES + NOISE_TAG_BYTES };

// The specification's SymmetricState. In NX each key encrypts once, so its nonce is always 0.
typedef struct {
    NoiseKey chaining_key, hash, key;
} Symmetric;

typedef struct {
    uint8_t bytes[crypto_aead_chacha20poly1305_ietf_NPUBBYTES];
} CipherNonce;

static NoiseBytes bytes_of(const NoiseKey *key) {
    return (NoiseBytes){key->bytes, sizeof key->bytes};
}

static CipherNonce cipher_nonce(uint64_t nonce) {
    CipherNonce out = {0};
    for (size_t i = 0; i < sizeof nonce; i++) {
        out.bytes[4 + i] = (uint8_t)(nonce >> 8 * i);
    }
    return out;
}

void noise_encrypt(const NoiseKey *key, uint64_t nonce, NoiseBytes associated, NoiseBytes plain,
                   uint8_t *cipher) {
    crypto_aead_chacha20poly1305_ietf_encrypt(cipher, NULL, plain.bytes, plain.size,
                                              associated.bytes, associated.size, NULL,
                                              cipher_nonce(nonce).bytes, key->bytes);
}

bool noise_decrypt(const NoiseKey *key, uint64_t nonce, NoiseBytes associated, NoiseBytes cipher,
                   uint8_t *plain) {
    return crypto_aead_chacha20poly1305_ietf_decrypt(plain, NULL, NULL, cipher.bytes, cipher.size,
                                                     associated.bytes, associated.size,
                                                     cipher_nonce(nonce).bytes, key->bytes) == 0;
}

NoiseKeyPair noise_key_pair(const NoiseKey *secret) {
    NoiseKeyPair pair = {.secret = *secret};
    crypto_scalarmult_base(pair.public.bytes, secret->bytes);
    return pair;
}

// The specification's HKDF, with two outputs.
static void derive(const NoiseKey *chaining_key, NoiseBytes material, NoiseKey *first,
                   NoiseKey *second) {
    uint8_t key[NOISE_KEY_BYTES];
    uint8_t chained[NOISE_KEY_BYTES + 1];
    crypto_auth_hmacsha256(key, material.bytes, material.size, chaining_key->bytes);
    crypto_auth_hmacsha256(chained, &(uint8_t){1}, 1, key);
    memcpy(first->bytes, chained, NOISE_KEY_BYTES);
    chained[NOISE_KEY_BYTES] = 2;
    crypto_auth_hmacsha256(second->bytes, chained, sizeof chained, key);
    sodium_memzero(key, sizeof key);
    sodium_memzero(chained, sizeof chained);
}

static void mix_hash(NoiseKey *hash, NoiseBytes data) {
    crypto_hash_sha256_state state;
    crypto_hash_sha256_init(&state);
    crypto_hash_sha256_update(&state, hash->bytes, sizeof hash->bytes);
    crypto_hash_sha256_update(&state, data.bytes, data.size);
    crypto_hash_sha256_final(&state, hash->bytes);
}

static bool mix_shared_secret(Symmetric *state, const NoiseKey *secret, const uint8_t *public) {
    NoiseKey shared;
    if (crypto_scalarmult(shared.bytes, secret->bytes, public) != 0) {
        return false;
    }
    derive(&state->chaining_key, bytes_of(&shared), &state->chaining_key, &state->key);
    sodium_memzero(&shared, sizeof shared);
    return true;
}

static void encrypt_and_hash(Symmetric *state, NoiseBytes plain, uint8_t *cipher) {
    noise_encrypt(&state->key, 0, bytes_of(&state->hash), plain, cipher);
    mix_hash(&state->hash, (NoiseBytes){cipher, plain.size + NOISE_TAG_BYTES});
}

static bool decrypt_and_hash(Symmetric *state, NoiseBytes cipher, uint8_t *plain) {
    const bool is_authentic = noise_decrypt(&state->key, 0, bytes_of(&state->hash), cipher, plain);
    mix_hash(&state->hash, cipher);
    return is_authentic;
}

static void split(Symmetric *state, NoiseKey *initiators, NoiseKey *responders, NoiseKey *hash) {
    derive(&state->chaining_key, (NoiseBytes){state->hash.bytes, 0}, initiators, responders);
    *hash = state->hash;
    sodium_memzero(state, sizeof *state);
}

NoiseHandshake noise_read_request(NoiseBytes prologue, NoiseBytes message) {
    NoiseHandshake handshake;
    memcpy(handshake.hash.bytes, protocol_name, NOISE_KEY_BYTES);
    handshake.chaining_key = handshake.hash;
    memcpy(handshake.ephemeral.bytes, message.bytes, NOISE_KEY_BYTES);
    mix_hash(&handshake.hash, prologue);
    mix_hash(&handshake.hash, bytes_of(&handshake.ephemeral));
    mix_hash(&handshake.hash,
             (NoiseBytes){message.bytes + NOISE_KEY_BYTES, message.size - NOISE_KEY_BYTES});
    return handshake;
}

NoiseHandshake noise_write_request(NoiseBytes prologue, const NoiseKey *ephemeral_secret,
                                   NoiseBytes payload, uint8_t *message) {
    crypto_scalarmult_base(message, ephemeral_secret->bytes);
    if (payload.size > 0) {
        memcpy(message + NOISE_KEY_BYTES, payload.bytes, payload.size);
    }
    // With no key yet, writing the message changes the state just as reading it does.
    NoiseHandshake handshake =
        noise_read_request(prologue, (NoiseBytes){message, NOISE_REQUEST_BYTES + payload.size});
    handshake.ephemeral = *ephemeral_secret;
    return handshake;
}

bool noise_write_response(const NoiseHandshake *handshake, const NoiseKeyPair *own,
                          const NoiseKey *ephemeral_secret, NoiseBytes payload, uint8_t *message,
                          NoiseSession *session) {
    Symmetric state = {.chaining_key = handshake->chaining_key, .hash = handshake->hash};
    crypto_scalarmult_base(message, ephemeral_secret->bytes);
    mix_hash(&state.hash, (NoiseBytes){message, NOISE_KEY_BYTES});
    if (!mix_shared_secret(&state, ephemeral_secret, handshake->ephemeral.bytes)) {
        return false;
    }
    encrypt_and_hash(&state, bytes_of(&own->public), message + NOISE_KEY_BYTES);
    if (!mix_shared_secret(&state, &own->secret, handshake->ephemeral.bytes)) {
        return false;
    }
    encrypt_and_hash(&state, payload, message + NOISE_KEY_BYTES + SEALED_KEY_BYTES);
    session->responder = own->public;
    split(&state, &session->receive, &session->send, &session->hash);
    return true;
}

bool noise_read_response(const NoiseHandshake *handshake, NoiseBytes message, uint8_t *payload,
                         NoiseSession *session) {
    if (message.size < NOISE_RESPONSE_BYTES) {
        return false;
    }
    const NoiseBytes sealed_key = {message.bytes + NOISE_KEY_BYTES, SEALED_KEY_BYTES};
    const NoiseBytes sealed_payload = {sealed_key.bytes + SEALED_KEY_BYTES,
                                       message.size - NOISE_KEY_BYTES - SEALED_KEY_BYTES};
    Symmetric state = {.chaining_key = handshake->chaining_key, .hash = handshake->hash};
    mix_hash(&state.hash, (NoiseBytes){message.bytes, NOISE_KEY_BYTES});
    if (!mix_shared_secret(&state, &handshake->ephemeral, message.bytes) ||
        !decrypt_and_hash(&state, sealed_key, session->responder.bytes) ||
        !mix_shared_secret(&state, &handshake->ephemeral, session->responder.bytes) ||
        !decrypt_and_hash(&state, sealed_payload, payload)) {
        return false;
    }
    split(&state, &session->send, &session->receive, &session->hash);
    return true;
}
