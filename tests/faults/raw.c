#include "tests/faults/raw.h"

#include <netinet/in.h>

typedef struct {
    size_t size;
    uint8_t bytes[ENET_PROTOCOL_MAXIMUM_MTU];
} Datagram;

static struct sockaddr_in to_socket_address(Address address) {
    require(address_is_loopback(address.host));
    return (struct sockaddr_in){
        .sin_family = AF_INET, .sin_port = htons(address.port), .sin_addr = {htonl(address.host)}};
}

int raw_open(uint32_t host) {
    const int fd = socket(AF_INET, SOCK_DGRAM | SOCK_CLOEXEC, 0);
    const struct sockaddr_in address = to_socket_address((Address){host, 0});
    require(fd >= 0 && bind(fd, (const struct sockaddr *)&address, sizeof address) == 0);
    return fd;
}

Address raw_address(int fd) {
    ENetAddress address;
    require(enet_socket_get_address(fd, &address) == 0);
    return address_from_enet(address);
}

void raw_send(int fd, Address to, const void *bytes, size_t size) {
    const struct sockaddr_in address = to_socket_address(to);
    require(sendto(fd, bytes, size, 0, (const struct sockaddr *)&address, sizeof address) ==
            (ssize_t)size);
}

static bool take(int fd, Datagram *datagram) {
    const ssize_t size = recv(fd, datagram->bytes, sizeof datagram->bytes, MSG_DONTWAIT);
    datagram->size = (size_t)size;
    return size >= 0;
}

Haul raw_empty(int fd) {
    Haul haul = {0};
    for (Datagram datagram; take(fd, &datagram); haul.datagrams++) {
        haul.bytes += datagram.size;
    }
    return haul;
}

size_t raw_ask(int fd, Address server, ProbeKind kind, uint32_t version) {
    uint8_t bytes[PROBE_MAX_BYTES];
    const size_t size = probe_write(&(Probe){.kind = kind, .version = version}, bytes);
    raw_send(fd, server, bytes, size);
    return size;
}

uint32_t raw_fetch_cookie(Lan *lan, int fd) {
    raw_ask(fd, lan->address, PROBE_ASK_COOKIE, PROTOCOL_VERSION);
    lan_step(lan);
    Datagram answer;
    Probe probe;
    require(take(fd, &answer) && probe_read(answer.bytes, answer.size, &probe));
    return probe.cookie;
}

static void append(Datagram *datagram, const void *bytes, size_t size) {
    memcpy(datagram->bytes + datagram->size, bytes, size);
    datagram->size += size;
}

static Datagram start_datagram(uint32_t peer, uint32_t session) {
    Datagram datagram = {0};
    const uint32_t word =
        peer | session << ENET_PROTOCOL_HEADER_SESSION_SHIFT | ENET_PROTOCOL_HEADER_FLAG_SENT_TIME;
    append(&datagram, &(ENetProtocolHeader){.peerID = htons((uint16_t)word)},
           sizeof(ENetProtocolHeader));
    return datagram;
}

size_t raw_connect(int fd, Address server, uint32_t cookie, uint32_t connect_id) {
    const ENetProtocolConnect connect = {
        .header = {ENET_PROTOCOL_COMMAND_CONNECT | ENET_PROTOCOL_COMMAND_FLAG_ACKNOWLEDGE, 0xFF,
                   htons(1)},
        .incomingSessionID = 0xFF,
        .outgoingSessionID = 0xFF,
        .mtu = htonl(ENET_HOST_DEFAULT_MTU),
        .channelCount = htonl(CHANNEL_COUNT),
        .connectID = connect_id,
        .data = htonl(cookie)};
    Datagram datagram = start_datagram(ENET_PROTOCOL_MAXIMUM_PEER_ID, 0);
    append(&datagram, &connect, sizeof connect);
    raw_send(fd, server, datagram.bytes, datagram.size);
    return datagram.size;
}

void raw_accept(int fd, Address server) {
    for (Datagram heard; take(fd, &heard);) {
        ENetProtocolHeader header;
        ENetProtocolVerifyConnect verify;
        if (heard.size != sizeof header + sizeof verify) {
            continue;
        }
        memcpy(&header, heard.bytes, sizeof header);
        memcpy(&verify, heard.bytes + sizeof header, sizeof verify);
        const ENetProtocolAcknowledge ack = {{ENET_PROTOCOL_COMMAND_ACKNOWLEDGE, 0xFF, 0},
                                             verify.header.reliableSequenceNumber,
                                             header.sentTime};
        Datagram reply = start_datagram(ntohs(verify.outgoingPeerID), verify.outgoingSessionID);
        append(&reply, &ack, sizeof ack);
        raw_send(fd, server, reply.bytes, reply.size);
    }
}

void raw_command(const Lan *lan, const Guest *guest, const void *command, size_t size,
                 size_t data_bytes) {
    const ENetPeer *peer = host_of(guest->transport)->peers;
    Datagram datagram = start_datagram(peer->outgoingPeerID, peer->outgoingSessionID);
    append(&datagram, command, size);
    raw_send(enet_transport_socket(guest->transport), lan->address, datagram.bytes,
             datagram.size + data_bytes);
}
