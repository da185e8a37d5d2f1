// witness.h: compares what one pilot's screen showed with what the server then did.
#pragma once

#include "sim/view/scene_builder.h"
#include "tests/match/match.h"

typedef struct {
    uint64_t shots_compared; // shells and pattern shots, once eased
    double worst_shot_error_px;
    // Hits on the pilot by missiles, seekers, shells and pattern shots.
    uint64_t hits_overlapped, hits_missed_on_screen, hits_unseen;
    // Those hits and missiles' bursts, by whether the screen had shown, a tenth of a second before,
    // the thing itself, its cannon's glow or its lock.
    uint64_t hits_warned, hits_unwarned;
    // The pilot's bullets that were well on target on its screen, and those that the server agreed
    // with.
    uint64_t bullets_on_target, bullets_confirmed;
    uint64_t events, doubled_events;
} Testimony;

typedef struct Witness Witness;

// Joins a pilot and watches it. A match has room for one.
Witness *witness_join(Match *match, PilotSetup setup);
Pilot *witness_pilot(const Witness *witness);
// Frees the witness; the pilot stays.
Testimony witness_finish(Witness *witness);
