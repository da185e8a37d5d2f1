// noise.h: Noise_NX_25519_ChaChaPoly_SHA256, as revision 34 of the Noise specification gives it,
// on libsodium's primitives.
//
//   -> e
//   <- e, ee, s, es
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    NOISE_KEY_BYTES = 32,
    NOISE_TAG_BYTES = 16,
    // What each message adds to its payload.
    NOISE_REQUEST_BYTES = NOISE_KEY_BYTES,
    NOISE_RESPONSE_BYTES = 2 * NOISE_KEY_BYTES + 2 * NOISE_TAG_BYTES,
};

// A Diffie-Hellman key, a cipher key or a hash: all have one size.
typedef struct {
    uint8_t bytes[NOISE_KEY_BYTES];
} NoiseKey;

typedef struct {
    NoiseKey secret, public;
} NoiseKeyPair;

typedef struct {
    const uint8_t *bytes;
    size_t size;
} NoiseBytes;

// A handshake between its two messages.
typedef struct {
    NoiseKey chaining_key, hash;
    NoiseKey
        ephemeral; // the initiator's: to itself the secret, and to the responder the public key
} NoiseHandshake;

// What a finished handshake leaves.
typedef struct {
    NoiseKey send, receive;
    NoiseKey hash; // the same at both ends, and for no other handshake
    NoiseKey responder;
} NoiseSession;

NoiseKeyPair noise_key_pair(const NoiseKey *secret);

// The initiator's two steps. The response's payload goes to `payload`. A response that fails leaves
// the handshake as it was, for the true one.
NoiseHandshake noise_write_request(NoiseBytes prologue, const NoiseKey *ephemeral_secret,
                                   NoiseBytes payload, uint8_t *message);
bool noise_read_response(const NoiseHandshake *handshake, NoiseBytes message, uint8_t *payload,
                         NoiseSession *session);

// The responder's. The request is at least NOISE_REQUEST_BYTES, and its payload is not encrypted.
// Writing fails if the request's key is one that would give a known secret.
NoiseHandshake noise_read_request(NoiseBytes prologue, NoiseBytes message);
bool noise_write_response(const NoiseHandshake *handshake, const NoiseKeyPair *own,
                          const NoiseKey *ephemeral_secret, NoiseBytes payload, uint8_t *message,
                          NoiseSession *session);

// The ciphertext is NOISE_TAG_BYTES longer than the plain text. Never repeat a nonce under a key.
void noise_encrypt(const NoiseKey *key, uint64_t nonce, NoiseBytes associated, NoiseBytes plain,
                   uint8_t *cipher);
bool noise_decrypt(const NoiseKey *key, uint64_t nonce, NoiseBytes associated, NoiseBytes cipher,
                   uint8_t *plain);
