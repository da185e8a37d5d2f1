// wire_state.h: what the wire's two ends share. Only they and their tests include this.
#pragma once

#include "net/wire.h"

enum {
    // A connection id is its slot, under random bits that tell it from the slot's earlier ones.
    WIRE_SLOT_BITS = 12,
    WIRE_ID_BITS = 24,
    // The response's payload is the connection id.
    WIRE_RESPONSE_BYTES = NOISE_RESPONSE_BYTES + HEADER_BYTES,
    // So many small round trips without a large one mean that the path drops large datagrams.
    WIRE_SMALL_TRIPS_TO_CONVICT = 16,
};

typedef enum {
    SLOT_FREE,
    SLOT_QUEUED,  // for its turn in the budget for handshakes
    SLOT_OPENING, // keyed, and the layer above is shaking hands
    SLOT_OPEN,
    SLOT_CLOSING
} SlotPhase;

// One connection. What every datagram touches comes first.
typedef struct {
    SlotPhase phase;
    uint32_t newest_on_route; // the highest counter that came by it
    Route route;
    Seal seal;
    int64_t heard_us, sent_us;
    bool has_sent_large; // since the size was last proven
    bool route_has_closed;
    uint32_t small_trips;
    int64_t size_proven_us;

    int64_t phase_since_us;
    uint32_t moves;
    int64_t next_move_us;
    uint32_t replies;    // challenges and echoes that it has drawn since the last sweep
    Reason close_reason; // SLOT_CLOSING
    NoiseKey handshake_hash;
} Slot;

typedef struct {
    size_t count, capacity;
    Datagram *items;
} Batch;

// What differs between the two ends.
typedef struct {
    void (*take_unsealed)(Wire *wire, const Datagram *datagram);
    void (*tend)(Wire *wire);
    bool is_server; // it has many peers, and they may move
} WireEnd;

// The first member of each end's own state, which is one allocation.
struct Wire {
    WireSetup setup;
    const WireEnd *end;
    Slot *slots;
    int64_t now_us, swept_us;
    int64_t silence_us; // that ends an open connection
    bool is_quiet;
    Batch inbox, outbox;
    size_t next_in_inbox;
    int32_t reads_left;
    uint8_t secret[16];
};

void wire_init(Wire *wire, WireSetup setup, const WireEnd *end, uint32_t capacity,
               size_t batch_size);
// What both ends bind the handshake to.
NoiseBytes wire_prologue(void);
// Of the route and up to 32 more bytes, under the wire's secret.
uint64_t wire_keyed_hash(const Wire *wire, const Route *route, const void *more, size_t size);

void wire_set_phase(Wire *wire, PeerId id, SlotPhase phase);
void wire_key_slot(Wire *wire, PeerId id, uint32_t connection, const NoiseSession *session);
void wire_expire(Wire *wire, PeerId id);

void wire_send_probe(Wire *wire, const Route *route, const Probe *probe);
// Pads it to the largest size.
void wire_send_handshake(Wire *wire, const Route *route, Header header, NoiseBytes message);
