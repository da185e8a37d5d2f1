#include "net/invite_code.h"

#include <string.h>

#include <sodium.h>

#include "base/stream.h"

enum { BITS_PER_CHARACTER = 5, GROUP_CHARACTERS = 4 };

static const char alphabet[] = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";

InviteCodeText invite_code_text(const InviteCode *code) {
    InviteCodeText out = {"XXXX-XXXX-XXXX-XXXX"};
    BitStream stream = stream_reader(code->bytes, sizeof code->bytes);
    for (size_t i = 0; i < INVITE_CODE_CHARACTERS; i++) {
        out.text[i + i / GROUP_CHARACTERS] = alphabet[stream_bits(&stream, 0, BITS_PER_CHARACTER)];
    }
    return out;
}

static int usual_spelling(char typed) {
    const int upper = typed >= 'a' && typed <= 'z' ? typed - 'a' + 'A' : typed;
    if (upper == 'I' || upper == 'L') {
        return '1';
    }
    return upper == 'O' ? '0' : upper;
}

bool invite_code_parse(const char *text, InviteCode *code) {
    *code = (InviteCode){0};
    BitStream stream = stream_writer(code->bytes, sizeof code->bytes);
    size_t count = 0;
    for (; *text != '\0'; text++) {
        if (*text == '-') {
            continue;
        }
        const char *digit = strchr(alphabet, usual_spelling(*text));
        if (digit == NULL || ++count > INVITE_CODE_CHARACTERS) {
            return false;
        }
        stream_bits(&stream, (uint32_t)(digit - alphabet), BITS_PER_CHARACTER);
    }
    return count == INVITE_CODE_CHARACTERS && stream_finish(&stream) > 0 &&
           !sodium_is_zero(code->bytes, sizeof code->bytes);
}

// In constant time, so that a directory's search tells nothing of a code that was nearly guessed.
bool invite_code_equal(const InviteCode *a, const InviteCode *b) {
    uint32_t difference = 0;
    for (size_t i = 0; i < INVITE_CODE_BYTES; i++) {
        difference |= (uint32_t)(a->bytes[i] ^ b->bytes[i]);
    }
    return difference == 0;
}
