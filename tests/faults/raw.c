#include "tests/faults/raw.h"

#include <arpa/inet.h>

#include "platform/sockets/socket_address.h"

static UdpSocket socket_of(int fd) {
    return (UdpSocket){.handle = fd};
}

int raw_open(Address host) {
    UdpSocket udp;
    Error error;
    require(udp_open(&(UdpSetup){.address = host}, &udp, &error) == UDP_OPENED);
    return (int)udp.handle;
}

Address raw_address(int fd) {
    return udp_address(socket_of(fd));
}

void raw_send(int fd, Address to, const void *bytes, size_t size) {
    require(address_is_loopback(to));
    SocketAddress address;
    const socklen_t address_size = socket_address_write(to, false, &address);
    require(sendto(fd, bytes, size, 0, &address.any, address_size) == (ssize_t)size);
}

static bool take(int fd, Datagram *datagram) {
    return udp_receive(socket_of(fd), datagram, 1) == 1;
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

size_t raw_request(int fd, Address server, uint32_t cookie, uint32_t number) {
    uint8_t bytes[DATAGRAM_MAX_BYTES] = {[HEADER_BYTES] = 9};
    header_write((Header){DATAGRAM_REQUEST, 0, cookie}, bytes);
    memcpy(&bytes[HEADER_BYTES + 1], &number, sizeof number);
    raw_send(fd, server, bytes, sizeof bytes);
    return sizeof bytes;
}

void raw_command(const Guest *guest, const void *command, size_t size, size_t data_bytes) {
    const ENetPeer *peer = host_of(guest->transport)->peers;
    const uint32_t word = peer->outgoingPeerID | ENET_PROTOCOL_HEADER_FLAG_SENT_TIME |
                          peer->outgoingSessionID << ENET_PROTOCOL_HEADER_SESSION_SHIFT;
    const ENetProtocolHeader header = {.peerID = htons((uint16_t)word)};
    uint8_t bytes[SEAL_PLAIN_MAX_BYTES] = {0};
    memcpy(bytes, &header, sizeof header);
    memcpy(bytes + sizeof header, command, size);
    wire_send(wire_of(guest->transport), 0, bytes, sizeof header + size + data_bytes);
    wire_flush(wire_of(guest->transport));
}
