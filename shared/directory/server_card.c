#include "directory/server_card.h"

#include <string.h>

#include <sodium.h>

#include "net/noise.h"

SignedCard server_card_sign(const Identity *server, uint32_t number,
                            const HandshakeHash *handshake) {
    struct {
        Identity signer;
        NoiseKey seed;
        NoiseKeyPair pair;
    } secrets;
    crypto_kdf_derive_from_key(secrets.signer.seed, KEY_BYTES, number, "register", server->seed);
    const Credentials credentials = auth_answer(&secrets.signer, handshake, &(PasswordKey){0});
    SignedCard out = {.card.signer = credentials.key};
    memcpy(out.signature, credentials.signature, sizeof out.signature);
    memcpy(secrets.seed.bytes, server->seed, KEY_BYTES);
    secrets.pair = noise_key_pair(&secrets.seed);
    memcpy(out.card.key.bytes, secrets.pair.public.bytes, KEY_BYTES);
    sodium_memzero(&secrets, sizeof secrets);
    return out;
}

bool server_card_is_proven(const SignedCard *signed_card, const HandshakeHash *handshake) {
    Credentials credentials = {.key = signed_card->card.signer};
    memcpy(credentials.signature, signed_card->signature, sizeof credentials.signature);
    return auth_key_is_proven(&credentials, handshake);
}

InviteCode server_card_code(const ServerCard *card) {
    uint8_t digest[crypto_hash_sha256_BYTES];
    crypto_hash_sha256(digest, (const uint8_t *)card, sizeof *card);
    InviteCode code;
    memcpy(code.bytes, digest, sizeof code.bytes);
    return code;
}

InviteCode server_card_code_of(const Identity *server, uint32_t number) {
    const SignedCard signed_card = server_card_sign(server, number, &(HandshakeHash){0});
    return server_card_code(&signed_card.card);
}
