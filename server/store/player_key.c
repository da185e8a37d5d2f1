#include "server/store/player_key.h"

#include <string.h>

#include <sodium.h>

KeyText key_text(const PlayerKey *key) {
    KeyText hex;
    sodium_bin2hex(hex.text, sizeof hex.text, key->bytes, KEY_BYTES);
    return hex;
}

KeyText key_short_text(const PlayerKey *key) {
    KeyText hex = key_text(key);
    hex.text[KEY_SHOWN_DIGITS] = '\0';
    return hex;
}

bool key_parse(const char *text, PlayerKey *key) {
    return strlen(text) == 2 * KEY_BYTES &&
           sodium_hex2bin(key->bytes, KEY_BYTES, text, 2 * KEY_BYTES, NULL, NULL, NULL) == 0;
}

bool key_equal(const PlayerKey *a, const PlayerKey *b) {
    return memcmp(a->bytes, b->bytes, KEY_BYTES) == 0;
}
