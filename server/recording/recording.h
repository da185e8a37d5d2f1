// recording.h: follows a server from tick to tick, and hands each round to a recorder. Warm-ups and
// pauses are left out. It belongs to the tick thread, and every function is safe on NULL.
#pragma once

#include "replay/recorder.h"
#include "server/core/server.h"

typedef struct Recording Recording;

// The recorder must outlive it. NULL if `recorder` is.
Recording *recording_create(Recorder *recorder, int32_t max_players);
void recording_destroy(Recording *recording);

// Call after every server_tick.
void recording_follow(Recording *recording, const Server *server, const char *server_name);
void recording_hear(Recording *recording, const ChatLine *line);

typedef char *(*ResultsFormat)(const RoundRecord *record, int64_t started_unix_s,
                               const char *replay_path);

// Stores the round's line, which `format` makes on the recorder's thread. Returns the path of the
// round's replay, or NULL.
const char *recording_add_results(Recording *recording, const Server *server,
                                  const RoundRecord *record, int64_t started_unix_s,
                                  ResultsFormat format);
