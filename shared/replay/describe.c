#include "replay/describe.h"

#include <jansson.h>
#include <stdlib.h>

#include "base/memory.h"
#include "replay/frame_scene.h"

static const char *team_name(const Arena *arena, Team team) {
    return mode_has_teams(arena->traits) ? name_lists[NAMES_TEAM].names[team] : "none";
}

static const char *winner_of(const ReplayFrame *frame) {
    const MatchStatus *status = &frame->match.status;
    if (status->outcome == OUTCOME_BLUE_WINS || status->outcome == OUTCOME_RED_WINS) {
        return status->outcome == OUTCOME_BLUE_WINS ? "blue" : "red";
    }
    for (uint32_t i = 0; status->outcome == OUTCOME_PLAYER_WINS && i < frame->counts[TABLE_SEATS];
         i++) {
        if (frame->seats[i].entry.slot == status->winner) {
            return frame->seats[i].entry.name;
        }
    }
    return NULL;
}

static json_t *players_json(const Arena *arena, const ReplayFrame *frame) {
    json_t *players = json_array();
    for (uint32_t i = 0; i < frame->counts[TABLE_SEATS] && !frame->seats[i].entry.spectator; i++) {
        const ReplaySeat *seat = &frame->seats[i];
        json_array_append_new(players, json_pack("{ss sn sb ss sI sn sI sn sn sn sb}", "name",
                                                 seat->entry.name, "key", "bot", seat->entry.bot,
                                                 "team", team_name(arena, seat->entry.team),
                                                 "score", (json_int_t)seat->score, "kills",
                                                 "deaths", (json_int_t)seat->deaths, "captures",
                                                 "shots", "hits", "left", false));
    }
    return players;
}

static json_t *line_from_last_moment(Replay *replay, const char *path) {
    const ReplayHeader *header = replay_header(replay);
    const double end_s = replay_duration_s(replay);
    ReplayFrame *frame = memory_alloc(1, sizeof *frame);
    replay_read(replay, end_s, end_s, frame);
    frame_rank_seats(frame);
    const MatchStatus *status = &frame->match.status;
    json_t *scores = mode_has_teams(header->arena.traits)
                         ? json_pack("{sI sI}", "blue", (json_int_t)status->blue_score, "red",
                                     (json_int_t)status->red_score)
                         : NULL;
    json_t *line = json_pack("{si sI sf ss ss ss ss? so? so? sn so}", "format", 1, "started_unix_s",
                             (json_int_t)header->about.started_unix_s, "duration_s", end_s, "mode",
                             header->mode_name, "map", header->arena.map.name, "outcome",
                             name_lists[NAMES_OUTCOME].names[status->outcome], "winner",
                             winner_of(frame), "team_scores", scores, "replay", json_string(path),
                             "kills_by_weapon", "players", players_json(&header->arena, frame));
    free(frame);
    return line;
}

void replay_describe(Replay *replay, const char *path, FILE *out) {
    char *stored = replay_stored_results(replay);
    json_t *line = stored != NULL ? json_loads(stored, 0, NULL) : NULL;
    free(stored);
    if (!json_is_object(line)) {
        json_decref(line);
        line = line_from_last_moment(replay, path);
    }
    json_dumpf(line, out, JSON_COMPACT | JSON_REAL_PRECISION(7));
    fputc('\n', out);
    json_decref(line);
}
