#include "client/ui/replay/own_rounds.h"

#include <stdlib.h>

#include "base/text.h"
#include "platform/clock.h"
#include "platform/folder.h"
#include "replay/frame_scene.h"

// Frames come at any moment, and a coarser clock would bend the paths of fast shots.
enum { CLOCK_HZ = 4000, US_PER_BEAT = US_PER_S / CLOCK_HZ };
enum {
    SHORTEST_GAP_BEATS = CLOCK_HZ / 90,
    LONGEST_GAP_BEATS = CLOCK_HZ,
    SEATS_EVERY_BEATS = CLOCK_HZ / 5,
    STOP_PATIENCE_US = 2 * US_PER_S
};

struct OwnRounds {
    Recorder *recorder;
    bool has_begun;
    int64_t last_beat, next_seats_beat;
    ReplayFrame frame;
};

Shelf own_rounds_shelf(int32_t budget_mb) {
    return (Shelf){folder_user_file(FOLDER_DATA, "replays"), "recent",
                   (int64_t)budget_mb * 1000 * 1000};
}

OwnRounds *own_rounds_start(int32_t budget_mb, Logger log) {
    if (budget_mb == 0) {
        return NULL;
    }
    const Shelf shelf = own_rounds_shelf(budget_mb);
    Error error;
    Recorder *recorder = recorder_start(&shelf, log, &error);
    if (recorder == NULL) {
        log_write(&log, LOG_WARNING, "cannot record your rounds: %s", error.message);
        return NULL;
    }
    OwnRounds *rounds = memory_alloc(1, sizeof *rounds);
    rounds->recorder = recorder;
    return rounds;
}

void own_rounds_stop(OwnRounds *rounds) {
    if (rounds != NULL) {
        recorder_stop(rounds->recorder, clock_now_us() + STOP_PATIENCE_US);
        free(rounds);
    }
}

static void forget_instants(OwnRounds *rounds) {
    rounds->frame.counts[TABLE_EVENTS] = rounds->frame.counts[TABLE_CHAT] = 0;
}

void own_rounds_end(OwnRounds *rounds) {
    if (rounds != NULL) {
        recorder_end(rounds->recorder);
        rounds->has_begun = false;
        forget_instants(rounds);
    }
}

void own_rounds_add_event(OwnRounds *rounds, const Event *event) {
    if (rounds != NULL) {
        frame_add_event(&rounds->frame, event);
    }
}

void own_rounds_add_chat(OwnRounds *rounds, const ChatLine *line) {
    if (rounds != NULL) {
        frame_add_chat(&rounds->frame, line);
    }
}

// The client knows only the best scores, and its own.
static ScoreRow score_of(const Scoreboard *board, PlayerSlot slot) {
    for (uint32_t i = 0; i < board->row_count; i++) {
        if (board->rows[i].slot == slot) {
            return board->rows[i];
        }
    }
    return board->own_rank > 0 && board->own.slot == slot ? board->own : (ScoreRow){0};
}

static void fill_seats(ReplayFrame *frame, const Client *client) {
    frame->counts[TABLE_SEATS] = 0;
    for (PlayerSlot slot = 0; slot < (PlayerSlot)MAX_PLAYERS; slot++) {
        const RosterEntry *entry = client_player(client, slot);
        if (entry != NULL) {
            const ScoreRow row = score_of(client_scoreboard(client), slot);
            frame->seats[frame->counts[TABLE_SEATS]++] =
                (ReplaySeat){*entry, row.score, row.deaths, row.ping_ms};
        }
    }
}

static void begin_round(OwnRounds *rounds, const Client *client, int64_t beat) {
    ReplayAbout about = {(int64_t)time(NULL), CLOCK_HZ, true, ""};
    text_copy(about.server_name, sizeof about.server_name, client_server_name(client));
    recorder_begin(rounds->recorder, &about, client_arena(client));
    rounds->has_begun = true;
    rounds->last_beat = beat - SHORTEST_GAP_BEATS;
    rounds->next_seats_beat = beat;
}

void own_rounds_add_scene(OwnRounds *rounds, const Client *client, const Scene *scene,
                          int64_t now_us) {
    if (rounds == NULL) {
        return;
    }
    const int64_t beat = now_us / US_PER_BEAT;
    if (client_is_warming_up(client) || scene->match.paused) {
        rounds->last_beat = beat;
        return;
    }
    if (!rounds->has_begun) {
        begin_round(rounds, client, beat);
    }
    const int64_t gap = beat - rounds->last_beat;
    if (gap < SHORTEST_GAP_BEATS) {
        return;
    }
    ReplayFrame *frame = &rounds->frame;
    frame_from_scene(frame, scene);
    frame->keeps_seats = beat < rounds->next_seats_beat;
    if (!frame->keeps_seats) {
        fill_seats(frame, client);
        rounds->next_seats_beat = beat + SEATS_EVERY_BEATS;
    }
    recorder_add(rounds->recorder, frame,
                 (uint32_t)(gap < LONGEST_GAP_BEATS ? gap : LONGEST_GAP_BEATS));
    rounds->last_beat = beat;
    forget_instants(rounds);
}

Recorder *own_rounds_recorder(const OwnRounds *rounds) {
    return rounds != NULL && recorder_path(rounds->recorder) != NULL ? rounds->recorder : NULL;
}
