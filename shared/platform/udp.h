// udp.h: UDP sockets that never block, and move datagrams in batches.
#pragma once

#include "base/error.h"
#include "platform/ip.h"
#include "platform/wakeup.h"

enum {
    DATAGRAM_MAX_BYTES = 1232, // what every IPv6 path must carry
    UDP_BATCH_MAX = 64,
    UDP_WAIT_MAX = 8,
};

typedef struct {
    Address remote;
    // Which of our addresses it came to or leaves from; zeroed lets the system choose.
    Address local;
    uint32_t web_socket; // which of a server's WebSockets carries it; 0 for UDP
    uint32_t relay;      // which of a directory's relays carries it; 0 for none
} Route;

typedef struct {
    Route route;
    uint32_t size;  // 0 if it was empty or too large
    int32_t age_us; // how long ago it arrived, on a socket that keeps times
    uint8_t bytes[DATAGRAM_MAX_BYTES];
} Datagram;

typedef struct {
    // A zeroed host takes IPv6 and IPv4, or IPv4 alone on a machine without IPv6. Port 0 picks one.
    Address address;
    int32_t buffer_bytes; // each way; 0 keeps the system's size
    bool notes_local;     // fills in each datagram's local address
    bool keeps_times;
    bool broadcasts;
    bool shares_port;
} UdpSetup;

typedef struct {
    intptr_t handle;
    bool is_v6;
} UdpSocket;

typedef enum { UDP_OPENED, UDP_PORT_TAKEN, UDP_NOT_OUR_ADDRESS, UDP_FAILED } UdpOpening;

// The error holds the system's own words.
UdpOpening udp_open(const UdpSetup *setup, UdpSocket *opened, Error *error);
void udp_close(UdpSocket udp);
// On every IPv4 address.
bool udp_port_is_free(uint16_t port);
Address udp_address(UdpSocket udp);
// What the system granted.
int32_t udp_receive_buffer_bytes(UdpSocket udp);

// Both take at most UDP_BATCH_MAX. Fewer than `capacity` means that no more are waiting.
size_t udp_receive(UdpSocket udp, Datagram *datagrams, size_t capacity);
// Returns how many the system refused. A refusal holds up none of the others.
size_t udp_send(UdpSocket udp, const Datagram *datagrams, size_t count);
// Sleeps until a datagram is waiting, or this long.
void udp_wait(UdpSocket udp, int32_t timeout_ms);
// The same for at most UDP_WAIT_MAX sockets. Returns whether `interrupt` is signalled.
bool udp_wait_any(const UdpSocket *sockets, size_t count, const Wakeup *interrupt,
                  int64_t timeout_us);
