#include "net/enet_inspect.h"

#include "net/seal.h"
#include "net/transport.h"

enum { MAX_FRAGMENTS = 3 }; // of the largest message, at the smallest MTU

// Zero for the commands that we never use.
static const uint8_t command_sizes[ENET_PROTOCOL_COMMAND_MASK + 1] = {
    [ENET_PROTOCOL_COMMAND_ACKNOWLEDGE] = sizeof(ENetProtocolAcknowledge),
    [ENET_PROTOCOL_COMMAND_CONNECT] = sizeof(ENetProtocolConnect),
    [ENET_PROTOCOL_COMMAND_VERIFY_CONNECT] = sizeof(ENetProtocolVerifyConnect),
    [ENET_PROTOCOL_COMMAND_DISCONNECT] = sizeof(ENetProtocolDisconnect),
    [ENET_PROTOCOL_COMMAND_PING] = sizeof(ENetProtocolPing),
    [ENET_PROTOCOL_COMMAND_SEND_RELIABLE] = sizeof(ENetProtocolSendReliable),
    [ENET_PROTOCOL_COMMAND_SEND_FRAGMENT] = sizeof(ENetProtocolSendFragment),
    [ENET_PROTOCOL_COMMAND_SEND_UNSEQUENCED] = sizeof(ENetProtocolSendUnsequenced),
    [ENET_PROTOCOL_COMMAND_BANDWIDTH_LIMIT] = sizeof(ENetProtocolBandwidthLimit),
    [ENET_PROTOCOL_COMMAND_THROTTLE_CONFIGURE] = sizeof(ENetProtocolThrottleConfigure),
};

typedef struct {
    bool is_allowed;
    size_t size; // of the data behind the command
    bool is_ordered;
    uint16_t sequence;
} Payload;

static Payload payload_of(const ENetProtocol *command) {
    const uint8_t channel = command->header.channelID;
    switch (command->header.command & ENET_PROTOCOL_COMMAND_MASK) {
    case ENET_PROTOCOL_COMMAND_SEND_UNSEQUENCED:
        return (Payload){.is_allowed = channel == CHANNEL_STATE,
                         .size = ENET_NET_TO_HOST_16(command->sendUnsequenced.dataLength)};
    case ENET_PROTOCOL_COMMAND_SEND_RELIABLE:
        return (Payload){.is_allowed = channel == CHANNEL_RELIABLE,
                         .size = ENET_NET_TO_HOST_16(command->sendReliable.dataLength),
                         .is_ordered = true,
                         .sequence = ENET_NET_TO_HOST_16(command->header.reliableSequenceNumber)};
    case ENET_PROTOCOL_COMMAND_SEND_FRAGMENT:
        return (Payload){
            .is_allowed =
                channel == CHANNEL_RELIABLE &&
                ENET_NET_TO_HOST_32(command->sendFragment.fragmentCount) <= MAX_FRAGMENTS &&
                ENET_NET_TO_HOST_32(command->sendFragment.totalLength) <= MESSAGE_MAX_BYTES,
            .size = ENET_NET_TO_HOST_16(command->sendFragment.dataLength),
            .is_ordered = true,
            .sequence = ENET_NET_TO_HOST_16(command->sendFragment.startSequenceNumber)};
    case ENET_PROTOCOL_COMMAND_CONNECT:
        // Before 1.3.18, ENet lets the client choose the size of the server's datagrams.
        return (Payload){.is_allowed =
                             ENET_NET_TO_HOST_32(command->connect.mtu) <= SEAL_PLAIN_MAX_BYTES};
    default:
        return (Payload){.is_allowed = true};
    }
}

static int32_t messages_ahead(const ENetPeer *sender, uint16_t sequence) {
    return sender != NULL && sender->channelCount > CHANNEL_RELIABLE
               ? (int16_t)(sequence -
                           sender->channels[CHANNEL_RELIABLE].incomingReliableSequenceNumber)
               : 0;
}

DatagramVerdict enet_inspect(const ENetPeer *sender, int32_t max_messages_ahead,
                             uint32_t *recent_acks, const uint8_t *bytes, size_t size) {
    const bool has_time = (bytes[0] << 8 & ENET_PROTOCOL_HEADER_FLAG_SENT_TIME) != 0;
    size_t at = has_time ? sizeof(ENetProtocolHeader) : offsetof(ENetProtocolHeader, sentTime);
    while (at < size) {
        const size_t command_size = command_sizes[bytes[at] & ENET_PROTOCOL_COMMAND_MASK];
        if (command_size == 0 || command_size > size - at) {
            return DATAGRAM_MALFORMED;
        }
        // ENet's commands are packed, so any address will do.
        const Payload payload = payload_of((const ENetProtocol *)&bytes[at]);
        if (!payload.is_allowed || payload.size > MESSAGE_MAX_BYTES) {
            return DATAGRAM_MALFORMED;
        }
        const bool is_ack =
            (bytes[at] & ENET_PROTOCOL_COMMAND_MASK) == ENET_PROTOCOL_COMMAND_ACKNOWLEDGE;
        if ((is_ack && ++*recent_acks > MAX_RECENT_ACKS) ||
            (payload.is_ordered && messages_ahead(sender, payload.sequence) > max_messages_ahead)) {
            return DATAGRAM_EARLY;
        }
        at += command_size + payload.size;
    }
    return at == size ? DATAGRAM_SOUND : DATAGRAM_MALFORMED;
}
