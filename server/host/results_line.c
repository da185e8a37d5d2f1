#include "server/host/results_line.h"

#include <jansson.h>
#include <string.h>

#include "base/memory.h"
#include "replay/names.h"
#include "server/host/status.h"

static json_t *player_json(Mode mode, const PlayerResult *player) {
    const KeyText key = key_text(&player->key);
    return json_pack("{ss ss? sb ss sI sI sI sI sI sI sb}", "name", player->name, "key",
                     player->has_key ? key.text : NULL, "bot", player->bot, "team",
                     status_team_name(mode, player->team), "score", (json_int_t)player->score,
                     "kills", (json_int_t)player->kills, "deaths", (json_int_t)player->deaths,
                     "captures", (json_int_t)player->captures, "shots", (json_int_t)player->shots,
                     "hits", (json_int_t)player->hits, "left", player->left);
}

// NULL if there is none.
static const char *winner_of(const RoundRecord *record) {
    if (record->outcome == OUTCOME_BLUE_WINS || record->outcome == OUTCOME_RED_WINS) {
        return record->outcome == OUTCOME_BLUE_WINS ? "blue" : "red";
    }
    return record->outcome == OUTCOME_PLAYER_WINS ? record->winner : NULL;
}

static json_t *round_json(const RoundRecord *record, int64_t started_unix_s, const char *replay) {
    json_t *kills = json_object();
    for (Weapon weapon = 0; weapon < WEAPON_COUNT; weapon++) {
        json_object_set_new(kills, name_lists[NAMES_WEAPON].names[weapon],
                            json_integer((json_int_t)record->kills_by_weapon[weapon]));
    }
    json_t *players = json_array();
    for (uint32_t i = 0; i < record->player_count; i++) {
        json_array_append_new(players, player_json(record->mode, &record->players[i]));
    }
    return json_pack(
        "{si sI sf ss ss ss ss? so so? so so sI}", "format", RESULTS_FORMAT, "started_unix_s",
        (json_int_t)started_unix_s, "duration_s", (double)record->played_ticks / TICKS_PER_S,
        "mode", mode_names[record->mode], "map", record->map, "outcome",
        name_lists[NAMES_OUTCOME].names[record->outcome], "winner", winner_of(record),
        "team_scores", status_team_scores(record->mode, record->blue_score, record->red_score),
        "replay", json_string(replay), "kills_by_weapon", kills, "players", players,
        "unlisted_leavers", (json_int_t)record->unlisted_leavers);
}

char *results_line(const RoundRecord *record, int64_t started_unix_s, const char *replay) {
    const size_t flags = JSON_COMPACT | JSON_REAL_PRECISION(7);
    json_t *document = round_json(record, started_unix_s, replay);
    const size_t size = json_dumpb(document, NULL, 0, flags);
    char *line = memory_alloc(size + 2, 1);
    json_dumpb(document, line, size, flags);
    line[size] = '\n';
    json_decref(document);
    return line;
}
