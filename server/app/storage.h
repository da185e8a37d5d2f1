// storage.h: where the settings say to write, and whether a server may start with that.
#pragma once

#include "replay/recorder.h"
#include "server/host/config.h"
#include "server/store/store.h"

// Leaves the state folder in `folder`, or nothing if the server goes without one. The caller stops
// the store, also on failure.
ExitCode storage_open(const Config *config, Logger log, char folder[PATH_BYTES], Store **store,
                      Identity *identity, Error *error);
// Fails and warns as that would, but makes and changes nothing.
ExitCode storage_check(const Config *config, const Logger *log, Error *error);
// Starts recording, if the settings ask for it; otherwise `*recorder` stays NULL.
bool storage_start_recorder(const Config *config, const ServerKey *key, Logger log,
                            Recorder **recorder, Error *error);
// Of the report, the results and the replays: a mistyped path should not show only after an hour's
// run.
bool storage_check_outputs(const Config *config, Error *error);
