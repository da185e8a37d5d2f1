#include "net/udp_path.h"

#include <stdlib.h>

#include "base/memory.h"

enum { SERVER_BUFFER_BYTES = 4 << 20, KERNEL_BYTES_PER_DATAGRAM = 1024 };

typedef struct {
    NetPath path;
    size_t socket_count;
    UdpSocket sockets[UDP_PATH_MAX_SOCKETS]; // all answers leave by the first
} UdpPath;

static size_t receive(NetPath *path, int64_t now_us, Datagram *datagrams, size_t capacity) {
    (void)now_us;
    const UdpPath *udp = (const UdpPath *)path;
    size_t count = 0;
    for (size_t i = 0; i < udp->socket_count && count < capacity; i++) {
        count += udp_receive(udp->sockets[i], datagrams + count, capacity - count);
    }
    return count;
}

static size_t transmit(NetPath *path, int64_t now_us, const Datagram *datagrams, size_t count) {
    (void)now_us;
    return udp_send(((const UdpPath *)path)->sockets[0], datagrams, count);
}

static void destroy(NetPath *path) {
    UdpPath *udp = (UdpPath *)path;
    for (size_t i = 0; i < udp->socket_count; i++) {
        udp_close(udp->sockets[i]);
    }
    free(udp);
}

static UdpPath *path_of(UdpSocket socket) {
    UdpPath *udp = memory_alloc(1, sizeof *udp);
    *udp = (UdpPath){{.receive = receive, .send = transmit, .destroy = destroy}, 1, {socket}};
    return udp;
}

// A socket that is bound to one address hears no broadcasts, which is how players find a game on
// the LAN. Without this second one the server still works.
static void hear_broadcasts(UdpPath *udp) {
    const Address bound = udp_address(udp->sockets[0]);
    const Networks networks = ip_networks();
    for (uint32_t i = 0; i < networks.count && udp->socket_count < UDP_PATH_MAX_SOCKETS; i++) {
        const Network *network = &networks.items[i];
        const UdpSetup setup = {.address =
                                    address_with_port(network->everyone, address_port(bound)),
                                .shares_port = true};
        Error ignored;
        if (network->has_everyone && address_equal(network->own, address_with_port(bound, 0)) &&
            udp_open(&setup, &udp->sockets[udp->socket_count], &ignored) == UDP_OPENED) {
            udp->socket_count++;
        }
    }
}

NetPath *udp_path_listen(Address address, Error *error) {
    const UdpSetup setup = {.address = address,
                            .buffer_bytes = SERVER_BUFFER_BYTES,
                            .notes_local = address_is_any(address)};
    UdpSocket socket;
    switch (udp_open(&setup, &socket, error)) {
    case UDP_OPENED:
        break;
    case UDP_PORT_TAKEN:
        error_set(error,
                  "UDP port %u is already in use; stop the other program or choose another --port",
                  address_port(address));
        return NULL;
    case UDP_NOT_OUR_ADDRESS:
        error_set(error, "%s is not an address of this machine; check --bind",
                  address_host_text(address).text);
        return NULL;
    case UDP_FAILED:
        error_prefix(error, "cannot listen on %s: ", address_text(address).text);
        return NULL;
    }
    UdpPath *udp = path_of(socket);
    if (!address_is_any(address) && !address_is_loopback(address)) {
        hear_broadcasts(udp);
    }
    return &udp->path;
}

// The socket is not connected, so that it follows the machine from one network to the next.
NetPath *udp_path_dial(const AddressList *servers, bool keeps_times, Error *error) {
    UdpSetup setup = {.address = address_ipv4(0, 0), .keeps_times = keeps_times};
    for (uint32_t i = 0; i < servers->count; i++) {
        setup.address = address_is_ipv4(servers->items[i]) ? setup.address : (Address){0};
    }
    UdpSocket socket;
    if (udp_open(&setup, &socket, error) != UDP_OPENED) {
        error_prefix(error, "cannot open a UDP socket: ");
        return NULL;
    }
    return &path_of(socket)->path;
}

Address udp_path_address(const NetPath *path) {
    return udp_address(((const UdpPath *)path)->sockets[0]);
}

size_t udp_path_sockets(const NetPath *path, UdpSocket sockets[UDP_PATH_MAX_SOCKETS]) {
    const UdpPath *udp = (const UdpPath *)path;
    for (size_t i = 0; i < udp->socket_count; i++) {
        sockets[i] = udp->sockets[i];
    }
    return udp->socket_count;
}

bool udp_path_buffer_suffices(const NetPath *path, uint32_t peers) {
    const int32_t granted = udp_receive_buffer_bytes(((const UdpPath *)path)->sockets[0]);
    return (uint32_t)granted >= peers * KERNEL_BYTES_PER_DATAGRAM;
}
