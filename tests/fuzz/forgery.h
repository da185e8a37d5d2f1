// forgery.h: snapshots that are well-formed and pass the checksum, but that no real server sends.
#pragma once

#include "client/core/client.h"
#include "tests/fuzz/script.h"

// The client's newest view, `argument` ticks on, changed by each four bytes of the payload: a
// field, whose it is, and a value. Returns the size, or 0 if the wire cannot carry it.
size_t forge_snapshot(const Client *client, const ScriptStep *step, uint8_t out[MESSAGE_MAX_BYTES]);
