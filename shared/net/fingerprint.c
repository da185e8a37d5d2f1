#include "net/fingerprint.h"

#include <stdio.h>
#include <string.h>

#include <sodium.h>

enum { FINGERPRINT_BYTES = 16 };

static Fingerprint written_out(const uint8_t bytes[FINGERPRINT_BYTES]) {
    Fingerprint out = {0};
    for (size_t i = 0; i < FINGERPRINT_BYTES; i += 2) {
        const size_t length = strlen(out.text);
        snprintf(out.text + length, sizeof out.text - length, "%s%02x%02x", i > 0 ? "-" : "",
                 bytes[i], bytes[i + 1]);
    }
    return out;
}

Fingerprint fingerprint_of(const ServerKey *key) {
    uint8_t digest[crypto_hash_sha256_BYTES];
    crypto_hash_sha256(digest, key->bytes, sizeof key->bytes);
    return written_out(digest);
}

bool fingerprint_parse(const char *text, Fingerprint *fingerprint, Error *error) {
    uint8_t bytes[FINGERPRINT_BYTES];
    size_t size = 0;
    if (sodium_hex2bin(bytes, sizeof bytes, text, strlen(text), " \t\r\n-:", &size, NULL) != 0 ||
        size != sizeof bytes) {
        return error_set(error,
                         "'%.80s' is not a fingerprint, which is 32 hexadecimal digits; "
                         "`sortie-ctl status` shows the server's",
                         text);
    }
    *fingerprint = written_out(bytes);
    return true;
}

bool fingerprint_parse_option(void *field, const char *text, Error *error) {
    return fingerprint_parse(text, field, error);
}

bool fingerprint_equal(const Fingerprint *a, const Fingerprint *b) {
    return strcmp(a->text, b->text) == 0;
}
