// invite_code.h: the part of an invite that names a server. directory/server_card.h derives it.
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { INVITE_CODE_BYTES = 10, INVITE_CODE_CHARACTERS = 16 };

typedef struct {
    uint8_t bytes[INVITE_CODE_BYTES];
} InviteCode;

typedef struct {
    char text[sizeof "XXXX-XXXX-XXXX-XXXX"];
} InviteCodeText;

// In Crockford's base 32, which has no two characters that look alike.
InviteCodeText invite_code_text(const InviteCode *code);
// Takes either letter case and any dashes, O for 0, and I or L for 1. Refuses a code of zeros.
bool invite_code_parse(const char *text, InviteCode *code);
bool invite_code_equal(const InviteCode *a, const InviteCode *b);
