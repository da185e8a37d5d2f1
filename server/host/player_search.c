#include "server/host/player_search.h"

#include <string.h>

#include "base/text.h"
#include "server/host/words.h"

bool words_start_with_key(const char *text) {
    const size_t digits = strspn(text, "0123456789abcdefABCDEF");
    return digits >= KEY_SHOWN_DIGITS && digits == strcspn(text, " ");
}

size_t player_match_length(const char *text, const char *name, const PlayerKey *key) {
    const size_t word_length = strcspn(text, " ");
    if (words_start_with_key(text)) {
        return text_starts_match(key_text(key).text, text, word_length) ? word_length : 0;
    }
    if (text[0] == '#' && word_length > 1 && strspn(text + 1, "0123456789") == word_length - 1) {
        return 0;
    }
    if (text[0] == '"') {
        const char *rest = text;
        const Word quoted = words_next(&rest);
        if ((size_t)(rest - text) != strlen(quoted.text)) {
            return text_matches(quoted.text, name) ? (size_t)(rest - text) : 0;
        }
    }
    const size_t length = strlen(name);
    const bool starts_with_name = text_starts_match(text, name, length);
    return starts_with_name && (text[length] == ' ' || text[length] == '\0') ? length : 0;
}

PlayerSearch player_search(const Host *host, const char **cursor, PlayerInfo *player,
                           Error *error) {
    const char *text = *cursor + strspn(*cursor, " ");
    const char *after_first = text;
    const Word first = words_next(&after_first);
    const bool is_key = words_start_with_key(text);
    uint32_t id = 0;
    const bool is_id =
        !is_key && text[0] != '"' && words_number(first.text + (text[0] == '#'), UINT32_MAX, &id);
    size_t taken = 0;
    PlayerInfo candidate;
    for (PlayerSlot slot = 0; host_next_player(host, &slot, &candidate);) {
        // A key means the one who holds it, and not their guests.
        if (is_key && (candidate.guest || !player_is_connected(&candidate))) {
            continue;
        }
        const size_t length = is_id && id == candidate.id
                                  ? (size_t)(after_first - text)
                                  : player_match_length(text, candidate.name, &candidate.key);
        if (length == 0) {
            continue;
        }
        // A name that takes up the whole line beats "Bob" followed by a reason.
        const bool is_whole = words_ended(text + length);
        const bool had_whole = taken > 0 && words_ended(text + taken);
        if (taken > 0 && is_whole == had_whole) {
            error_set(error, "that could be %s (#%u) or %s (#%u); give the number with its #",
                      player->name, player->id, candidate.name, candidate.id);
            return PLAYER_AMBIGUOUS;
        }
        if (!had_whole) {
            *player = candidate;
            taken = length;
        }
    }
    *cursor = text + taken;
    if (taken == 0) {
        error_set(error, "no player has the name or id '%.64s'", first.text);
    }
    return taken > 0 ? PLAYER_FOUND : PLAYER_ABSENT;
}
