#include "net/probe.h"

#include <string.h>

#include "protocol/user_text.h"

// Little-endian: FF FF 'S' 'o', then 32 bits each of kind, version, token and cookie.
static const uint32_t probe_magic = 0x6F53FFFF;

void server_info_serialize(BitStream *stream, ServerInfo *info) {
    user_text_serialize(stream, info->name, sizeof info->name, SERVER_NAME_MAX_CHARACTERS);
    user_text_serialize(stream, info->map, sizeof info->map, MAP_NAME_BYTES);
    info->mode = (Mode)stream_uint(stream, info->mode, MODE_COUNT - 1);
    info->players = stream_uint(stream, info->players, MAX_PLAYERS);
    info->bots = stream_uint(stream, info->bots, MAX_PLAYERS);
    info->max_players = stream_uint(stream, info->max_players, MAX_PLAYERS);
    info->needs_password = stream_bool(stream, info->needs_password);
    info->instance = stream_bits(stream, info->instance, 32);
}

static void serialize(BitStream *stream, Probe *probe) {
    stream_require(stream, stream_bits(stream, probe_magic, 32) == probe_magic);
    const uint32_t kind = stream_bits(stream, probe->kind, 32);
    stream_require(stream, kind <= PROBE_INFO);
    probe->kind = (ProbeKind)kind;
    probe->version = stream_bits(stream, probe->version, 32);
    probe->token = stream_bits(stream, probe->token, 32);
    probe->cookie = stream_bits(stream, probe->cookie, 32);
    if (probe->kind == PROBE_INFO && probe->version == PROTOCOL_VERSION) {
        server_info_serialize(stream, &probe->info);
    }
}

size_t probe_write(const Probe *probe, uint8_t out[PROBE_MAX_BYTES]) {
    memset(out, 0, PROBE_MAX_BYTES);
    Probe copy = *probe;
    BitStream stream = stream_writer(out, PROBE_MAX_BYTES);
    serialize(&stream, &copy);
    const size_t size = stream_finish(&stream);
    return probe->kind == PROBE_ASK_INFO ? PROBE_MAX_BYTES : size;
}

bool probe_read(const uint8_t *bytes, size_t size, Probe *probe) {
    *probe = (Probe){0};
    BitStream stream = stream_reader(bytes, size);
    serialize(&stream, probe);
    return !stream.failed && (probe->kind != PROBE_ASK_INFO || size >= PROBE_MAX_BYTES);
}
