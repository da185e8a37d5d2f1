// A peer's datagram, through the check that comes before ENet.
#include "net/enet_inspect.h"
#include "net/transport.h"
#include "tests/fuzz/checks.h"

enum { HEADER_BYTES = 4, FEW_AHEAD = 128, ANY_AHEAD = INT16_MAX };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size < 2 || size > ENET_PROTOCOL_MAXIMUM_MTU) {
        return 0;
    }
    // The first two bytes name the peer, which the check does not read, so they serve for its
    // state.
    ENetChannel channels[CHANNEL_COUNT] = {0};
    channels[CHANNEL_RELIABLE].incomingReliableSequenceNumber = (enet_uint16)(data[1] * 257);
    const ENetPeer sender = {.channels = channels, .channelCount = data[0] % (CHANNEL_COUNT + 1)};

    const DatagramVerdict strict = enet_inspect(&sender, FEW_AHEAD, &(uint32_t){0}, data, size);
    const DatagramVerdict patient = enet_inspect(&sender, ANY_AHEAD, &(uint32_t){0}, data, size);
    check(patient != DATAGRAM_EARLY && (strict == patient || strict == DATAGRAM_EARLY));
    if (patient == DATAGRAM_SOUND && size > HEADER_BYTES) {
        check(enet_inspect(&sender, ANY_AHEAD, &(uint32_t){0}, data, size - 1) ==
              DATAGRAM_MALFORMED);
    }
    return 0;
}
