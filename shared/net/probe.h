// probe.h: the two questions that may be asked before connecting: for a cookie, and for a server
// list's entry. They are not sealed. No answer is larger than its question.
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "base/stream.h"
#include "protocol/protocol.h"
#include "sim/content/mode_spec.h"
#include "sim/motion/map.h"

enum { PROBE_MAX_BYTES = 256 };

typedef enum { PROBE_ASK_COOKIE, PROBE_COOKIE, PROBE_ASK_INFO, PROBE_INFO } ProbeKind;

typedef struct {
    char name[SERVER_NAME_BYTES];
    char map[MAP_NAME_BYTES];
    Mode mode;
    uint32_t players, bots, max_players; // `players` counts people
    bool needs_password;
    uint32_t instance; // random at each start, so that a list can tell one server found two ways
} ServerInfo;

// Kind, version, token and cookie have a layout that never changes, so that any two versions can
// tell each other that they differ.
typedef struct {
    ProbeKind kind;
    uint32_t version;
    uint32_t token;  // chosen by the asker, and repeated in the answer
    uint32_t cookie; // in PROBE_INFO, the server's instance, where any version can read it
    ServerInfo info; // PROBE_INFO, if the version is ours; its text is already clean
} Probe;

void server_info_serialize(BitStream *stream, ServerInfo *info);

// Returns the size.
size_t probe_write(const Probe *probe, uint8_t out[PROBE_MAX_BYTES]);
bool probe_read(const uint8_t *bytes, size_t size, Probe *probe);
