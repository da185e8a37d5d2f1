#include "server/host/player_search.h"

#include <string.h>

#include "base/text.h"
#include "server/host/words.h"

// How much of `text` names this player; 0 for none of it.
static size_t match_length(const PlayerInfo *player, const char *text, const Word *first,
                           size_t first_length) {
    if (text[0] == '"' && first_length != strlen(first->text)) {
        return text_matches(first->text, player->name) ? first_length : 0;
    }
    uint32_t id = 0;
    const bool is_marked = first->text[0] == '#';
    const bool is_id = words_number(first->text + is_marked, UINT32_MAX, &id);
    if (is_id && id == player->id) {
        return first_length;
    }
    // "#3" is always an id, so that nobody can stand in for another by the choice of a name.
    if (is_id && is_marked) {
        return 0;
    }
    const size_t length = strlen(player->name);
    const bool starts_with_name = text_starts_match(text, player->name, length);
    return starts_with_name && (text[length] == ' ' || text[length] == '\0') ? length : 0;
}

bool player_search(const Host *host, const char **cursor, PlayerInfo *player, Error *error) {
    const char *text = *cursor + strspn(*cursor, " ");
    const char *after_first = text;
    const Word first = words_next(&after_first);
    size_t taken = 0;
    PlayerInfo candidate;
    for (PlayerSlot slot = 0; host_next_player(host, &slot, &candidate);) {
        const size_t length = match_length(&candidate, text, &first, (size_t)(after_first - text));
        if (length == 0) {
            continue;
        }
        // A name that takes up the whole line beats "Bob" followed by a reason.
        const bool is_whole = words_ended(text + length);
        const bool had_whole = taken > 0 && words_ended(text + taken);
        if (taken > 0 && is_whole == had_whole) {
            return error_set(error,
                             "that could be %s (#%u) or %s (#%u); give the number with its #",
                             player->name, player->id, candidate.name, candidate.id);
        }
        if (!had_whole) {
            *player = candidate;
            taken = length;
        }
    }
    *cursor = text + taken;
    return taken > 0 || error_set(error, "no player has the name or id '%.64s'", first.text);
}
