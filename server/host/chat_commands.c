#include "server/host/chat_commands.h"

#include <string.h>

#include "base/text.h"
#include "server/host/player_search.h"
#include "server/host/votes.h"
#include "server/host/words.h"

static bool parse_motion(const Host *host, const char *cursor, Motion *motion, Error *error) {
    static const char *const kinds[] = {
        [MOTION_MAP] = "map", [MOTION_MODE] = "mode", [MOTION_KICK] = "kick", NULL};
    int32_t choice = 0;
    if (!words_choose(words_next(&cursor).text, "", kinds, &choice, error) || words_ended(cursor)) {
        return error_set(error, "try /vote map NAME, /vote mode MODE or /vote kick NAME");
    }
    *motion = (Motion){.kind = (MotionKind)choice};
    if (motion->kind == MOTION_MAP) {
        text_copy(motion->subject, sizeof motion->subject, words_rest(&cursor).text);
        return true;
    }
    if (motion->kind == MOTION_MODE) {
        const bool is_known =
            words_choose(words_rest(&cursor).text, "the mode", mode_names, &choice, error);
        motion->mode = (Mode)choice;
        return is_known;
    }
    PlayerInfo target = {0};
    const bool is_found = player_search(host, &cursor, &target, error) == PLAYER_FOUND;
    text_copy(motion->subject, sizeof motion->subject, target.name);
    return is_found;
}

static void list_maps(Host *host, PlayerSlot to) {
    enum { MOST_LINES = 8 };
    char line[CHAT_MAX_CHARACTERS] = "Maps:";
    uint32_t lines = 0;
    for (uint32_t i = 0; i < host->rotation.count && lines + 1 < MOST_LINES; i++) {
        const LoadedMap *map = &host->rotation.maps[i];
        if (rotation_find(&host->rotation, map->map.name) != map) {
            continue;
        }
        if (strlen(line) + strlen(map->map.name) + 3 > sizeof line) {
            host_say(host, to, "%s", line);
            line[0] = '\0';
            lines++;
        }
        const size_t used = strlen(line);
        snprintf(line + used, sizeof line - used, " %s,", map->map.name);
    }
    line[strlen(line) - 1] = '.';
    host_say(host, to, "%s", line);
}

bool chat_command_run(Host *host, const PlayerInfo *player, const char *text, Error *error) {
    const Word word = words_next(&text);
    if (text_matches(word.text, "vote")) {
        Motion motion;
        return parse_motion(host, text, &motion, error) && votes_call(host, player, &motion, error);
    }
    const bool is_yes = text_matches(word.text, "yes");
    if (is_yes || text_matches(word.text, "no")) {
        return votes_cast(host, player, is_yes, error);
    }
    if (text_matches(word.text, "maps")) {
        list_maps(host, player->slot);
        return true;
    }
    if (text_matches(word.text, "key")) {
        host_say(host, player->slot, "Your key is %s.", key_short_text(&player->key).text);
        return true;
    }
    if (text_matches(word.text, "help")) {
        host_say(host, player->slot,
                 "Commands: /vote map NAME, /vote mode MODE, /vote kick NAME, "
                 "/yes, /no, /maps, /key.");
        return true;
    }
    return error_set(error, "there is no such command; try /help");
}
