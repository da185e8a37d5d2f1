// player_key.h: a player's key as people read and type it.
#pragma once

#include "protocol/auth.h"

enum { KEY_TEXT_BYTES = 2 * KEY_BYTES + 1, KEY_SHOWN_DIGITS = 12 };

typedef struct {
    char text[KEY_TEXT_BYTES];
} KeyText;

KeyText key_text(const PlayerKey *key); // in hexadecimal
KeyText key_short_text(const PlayerKey *key);
bool key_parse(const char *text, PlayerKey *key);
bool key_equal(const PlayerKey *a, const PlayerKey *b);
