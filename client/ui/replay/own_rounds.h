// own_rounds.h: records the player's rounds as they see them. Warm-ups and pauses are left out.
// Every function is safe on NULL, which records nothing.
#pragma once

#include "client/core/client.h"
#include "replay/recorder.h"

typedef struct OwnRounds OwnRounds;

// Where they go.
Shelf own_rounds_shelf(int32_t budget_mb);

// NULL with no budget, or if recording cannot start, which is logged.
OwnRounds *own_rounds_start(int32_t budget_mb, Logger log);
void own_rounds_stop(OwnRounds *rounds);

// Call when the arena changes, and on leaving. The next scene begins a round.
void own_rounds_end(OwnRounds *rounds);
// These two go with the next scene.
void own_rounds_add_event(OwnRounds *rounds, const Event *event);
void own_rounds_add_chat(OwnRounds *rounds, const ChatLine *line);
void own_rounds_add_scene(OwnRounds *rounds, const Client *client, const Scene *scene,
                          int64_t now_us);

// NULL unless a round is being recorded.
Recorder *own_rounds_recorder(const OwnRounds *rounds);
