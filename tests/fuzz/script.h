// script.h: one fuzz input as a series of steps: an action, an argument and a payload. A separator
// parts them, not a length, so a mutation that resizes one step leaves the others whole.
#pragma once

#include <stdio.h>

#include "protocol/message.h"

// In the server's script, the argument's low bits choose the peer.
typedef enum {
    STEP_RELIABLE, // the payload arrives on that channel
    STEP_STATE,
    STEP_WAIT, // `argument` ticks pass
    STEP_RULE, // see step_set_rule
    STEP_LEAP, // the clock jumps by `argument` half seconds
    STEP_HANG_UP,
    // Only the server's script has these.
    STEP_CONNECT,
    STEP_JOIN, // with good credentials, and the payload for a name
    STEP_PLAY, // a good input packet, with the payload for inputs
    STEP_SAY,
    // Only the client's has this.
    STEP_FORGE, // see forge_snapshot
    STEP_ACTION_COUNT
} StepAction;

typedef struct {
    StepAction action;
    uint8_t argument;
    const uint8_t *payload;
    size_t size;
} ScriptStep;

typedef struct {
    const uint8_t *rest;
    size_t size;
} Script;

bool script_next(Script *script, ScriptStep *step);
void script_write(FILE *file, ScriptStep step);

// The argument chooses a rule, and the payload's first byte a value within its range. Mutating a
// rule's bits would seldom give one that is allowed.
void step_set_rule(const ScriptStep *step, Rules *rules);
// The payload, cut to fit and not cleaned.
void step_text(const ScriptStep *step, char *text, size_t capacity);
