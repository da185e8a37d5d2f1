#include "server/recording/recording.h"

#include <stdlib.h>
#include <time.h>

#include "base/memory.h"
#include "base/text.h"
#include "server/recording/world_frame.h"

enum { SEATS_EVERY_TICKS = 10 };

struct Recording {
    Recorder *recorder;
    PlayerSlot max_players;
    uint64_t round, ticks; // as the server counted them at the last call
    uint64_t recorded_round;
    uint32_t ticks_to_seats;
    ReplayFrame frame;
};

Recording *recording_create(Recorder *recorder, int32_t max_players) {
    if (recorder == NULL) {
        return NULL;
    }
    Recording *recording = memory_alloc(1, sizeof *recording);
    recording->recorder = recorder;
    recording->max_players = (PlayerSlot)max_players;
    return recording;
}

void recording_destroy(Recording *recording) {
    free(recording);
}

static void fill_seats(Recording *recording, const Server *server) {
    ReplayFrame *frame = &recording->frame;
    frame->counts[TABLE_SEATS] = 0;
    for (PlayerSlot slot = 0; slot < recording->max_players; slot++) {
        PlayerInfo info;
        if (server_player(server, slot, &info)) {
            ReplaySeat *seat = &frame->seats[frame->counts[TABLE_SEATS]++];
            *seat = (ReplaySeat){{.slot = slot,
                                  .bot = info.bot,
                                  .spectator = info.spectator,
                                  .team = info.team,
                                  .color = server_player_color(server, slot)},
                                 info.score,
                                 info.deaths,
                                 info.ping_ms};
            memcpy(seat->entry.name, info.name, sizeof info.name);
        }
    }
}

static void begin_round(Recording *recording, const Server *server, const char *server_name) {
    ReplayAbout about = {.started_unix_s = (int64_t)time(NULL), .clock_hz = TICKS_PER_S};
    text_copy(about.server_name, sizeof about.server_name, server_name);
    recorder_begin(recording->recorder, &about, server_arena(server));
    recording->recorded_round = recording->round;
    recording->ticks_to_seats = 0;
}

static void add_frame(Recording *recording, const Server *server) {
    ReplayFrame *frame = &recording->frame;
    world_frame_fill(server_world(server), frame);
    frame->keeps_seats = recording->ticks_to_seats > 0;
    if (frame->keeps_seats) {
        recording->ticks_to_seats--;
    } else {
        fill_seats(recording, server);
        recording->ticks_to_seats = SEATS_EVERY_TICKS - 1;
    }
    recorder_add(recording->recorder, frame, 1);
    frame->counts[TABLE_CHAT] = 0;
}

void recording_follow(Recording *recording, const Server *server, const char *server_name) {
    if (recording == NULL) {
        return;
    }
    const ServerStats stats = server_stats(server);
    const bool has_stepped = stats.ticks != recording->ticks;
    if (stats.rounds != recording->round) {
        recorder_end(recording->recorder);
    }
    recording->round = stats.rounds;
    recording->ticks = stats.ticks;
    if (server_is_warming_up(server)) {
        recording->frame.counts[TABLE_CHAT] = 0;
    } else if (has_stepped && !world_status(server_world(server))->paused) {
        if (recording->recorded_round != stats.rounds) {
            begin_round(recording, server, server_name);
        }
        add_frame(recording, server);
    }
}

void recording_hear(Recording *recording, const ChatLine *line) {
    if (recording != NULL) {
        frame_add_chat(&recording->frame, line);
    }
}

// The record follows it.
typedef struct {
    ResultsFormat format;
    int64_t started_unix_s;
} ResultsFacts;

static char *format_results(const void *facts, const char *path) {
    const ResultsFacts *head = facts;
    return head->format((const RoundRecord *)(head + 1), head->started_unix_s, path);
}

const char *recording_add_results(Recording *recording, const Server *server,
                                  const RoundRecord *record, int64_t started_unix_s,
                                  ResultsFormat format) {
    if (recording == NULL || recording->recorded_round != server_stats(server).rounds) {
        return NULL;
    }
    const size_t size = round_record_bytes(record->player_count);
    ResultsFacts *facts = memory_alloc(1, sizeof *facts + size);
    *facts = (ResultsFacts){format, started_unix_s};
    memcpy(facts + 1, record, size);
    recorder_add_results(recording->recorder, format_results, facts, sizeof *facts + size);
    free(facts);
    return recorder_path(recording->recorder);
}
