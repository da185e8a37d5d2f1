// Checks shared/net/noise.c against a file of Noise test vectors, in the JSON of the Cacophony
// project. It fails if a vector does not match, or if none is for our protocol.
//
//   sortie-noise-vectors FILE
#include <stdio.h>
#include <string.h>

#include <jansson.h>
#include <sodium.h>

#include "net/noise.h"

static const char protocol[] = "Noise_NX_25519_ChaChaPoly_SHA256";

enum { FIELD_BYTES = 1024 };

typedef struct {
    size_t size;
    uint8_t bytes[FIELD_BYTES + NOISE_RESPONSE_BYTES];
} Field;

// Empty if it is missing or is not hexadecimal.
static Field field_of(const json_t *object, const char *name) {
    const char *hex = json_string_value(json_object_get(object, name));
    Field field = {0};
    if (hex != NULL) {
        sodium_hex2bin(field.bytes, FIELD_BYTES, hex, strlen(hex), NULL, &field.size, NULL);
    }
    return field;
}

static NoiseKey key_of(const json_t *object, const char *name) {
    NoiseKey key;
    memcpy(key.bytes, field_of(object, name).bytes, sizeof key.bytes);
    return key;
}

static NoiseBytes view(const Field *field) {
    return (NoiseBytes){field->bytes, field->size};
}

static bool matches(const json_t *object, const char *name, const uint8_t *bytes, size_t size) {
    const Field expected = field_of(object, name);
    return expected.size == size && memcmp(expected.bytes, bytes, size) == 0;
}

static bool check_handshake(const json_t *vector, NoiseSession ends[2]) {
    const json_t *first = json_array_get(json_object_get(vector, "messages"), 0);
    const json_t *second = json_array_get(json_object_get(vector, "messages"), 1);
    const Field prologues[] = {field_of(vector, "init_prologue"),
                               field_of(vector, "resp_prologue")};
    const Field payloads[] = {field_of(first, "payload"), field_of(second, "payload")};
    const NoiseKey ephemerals[] = {key_of(vector, "init_ephemeral"),
                                   key_of(vector, "resp_ephemeral")};
    const NoiseKey secret = key_of(vector, "resp_static");
    const NoiseKeyPair pair = noise_key_pair(&secret);

    Field request = {.size = NOISE_REQUEST_BYTES + payloads[0].size};
    Field response = {.size = NOISE_RESPONSE_BYTES + payloads[1].size};
    Field heard = {0};
    const NoiseHandshake initiator =
        noise_write_request(view(&prologues[0]), &ephemerals[0], view(&payloads[0]), request.bytes);
    const NoiseHandshake responder = noise_read_request(view(&prologues[1]), view(&request));
    return matches(first, "ciphertext", request.bytes, request.size) &&
           noise_write_response(&responder, &pair, &ephemerals[1], view(&payloads[1]),
                                response.bytes, &ends[1]) &&
           matches(second, "ciphertext", response.bytes, response.size) &&
           noise_read_response(&initiator, view(&response), heard.bytes, &ends[0]) &&
           matches(second, "payload", heard.bytes, payloads[1].size) &&
           matches(vector, "handshake_hash", ends[0].hash.bytes, NOISE_KEY_BYTES) &&
           matches(vector, "handshake_hash", ends[1].hash.bytes, NOISE_KEY_BYTES);
}

static bool check_vector(const json_t *vector) {
    NoiseSession ends[2];
    const json_t *messages = json_object_get(vector, "messages");
    bool passes = check_handshake(vector, ends);
    for (size_t i = 2; passes && i < json_array_size(messages); i++) {
        const json_t *message = json_array_get(messages, i);
        const Field plain = field_of(message, "payload");
        Field cipher = {.size = plain.size + NOISE_TAG_BYTES};
        Field heard = {0};
        const uint64_t nonce = i / 2 - 1;
        noise_encrypt(&ends[i % 2].send, nonce, (NoiseBytes){0}, view(&plain), cipher.bytes);
        passes = matches(message, "ciphertext", cipher.bytes, cipher.size) &&
                 noise_decrypt(&ends[1 - i % 2].receive, nonce, (NoiseBytes){0}, view(&cipher),
                               heard.bytes) &&
                 matches(message, "payload", heard.bytes, plain.size);
    }
    return passes;
}

int main(int argc, char **argv) {
    json_error_t error = {.text = "Usage: sortie-noise-vectors FILE"};
    json_t *file = argc == 2 && sodium_init() >= 0 ? json_load_file(argv[1], 0, &error) : NULL;
    if (file == NULL) {
        fprintf(stderr, "%s\n", error.text);
        return 2;
    }
    const json_t *vectors = json_object_get(file, "vectors");
    size_t tried = 0;
    size_t passed = 0;
    for (size_t i = 0; i < json_array_size(vectors); i++) {
        const json_t *vector = json_array_get(vectors, i);
        const char *name = json_string_value(json_object_get(vector, "protocol_name"));
        if (name != NULL && strcmp(name, protocol) == 0) {
            tried++;
            passed += check_vector(vector);
        }
    }
    printf("%s: %zu of %zu passed; %zu for other protocols skipped\n", protocol, passed, tried,
           json_array_size(vectors) - tried);
    json_decref(file);
    return tried > 0 && passed == tried ? 0 : 1;
}
