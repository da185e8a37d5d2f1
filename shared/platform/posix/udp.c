#include "platform/udp.h"

#include <assert.h>
#include <errno.h>
#include <poll.h>
#include <stdalign.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <unistd.h>

#include "platform/posix/waiting.h"
#include "platform/sockets/socket_address.h"

enum { OLDEST_AGE_US = 1000000 };

// What goes with each datagram of a batch.
typedef struct {
    SocketAddress remote;
    struct iovec data;
    alignas(struct cmsghdr) char notes[CMSG_SPACE(sizeof(struct in6_pktinfo)) +
                                       CMSG_SPACE(sizeof(struct in_pktinfo)) +
                                       CMSG_SPACE(sizeof(struct timeval))];
} Envelope;

static bool is_unspecified(Address address) {
    return memcmp(address.ip, &in6addr_any, sizeof address.ip) == 0;
}

static void set_option(UdpSocket udp, int level, int name, int value) {
    setsockopt((int)udp.handle, level, name, &value, sizeof value);
}

static void set_options(UdpSocket udp, const UdpSetup *setup) {
    if (udp.is_v6) {
        set_option(udp, IPPROTO_IPV6, IPV6_V6ONLY, false);
        set_option(udp, IPPROTO_IPV6, IPV6_RECVPKTINFO, setup->notes_local);
    }
    set_option(udp, IPPROTO_IP, IP_PKTINFO, setup->notes_local);
    set_option(udp, SOL_SOCKET, SO_TIMESTAMP, setup->keeps_times);
    set_option(udp, SOL_SOCKET, SO_BROADCAST, setup->broadcasts);
    set_option(udp, SOL_SOCKET, SO_REUSEADDR, setup->shares_port);
    if (setup->buffer_bytes > 0) {
        set_option(udp, SOL_SOCKET, SO_RCVBUF, setup->buffer_bytes);
        set_option(udp, SOL_SOCKET, SO_SNDBUF, setup->buffer_bytes);
    }
}

// Returns 0, or an errno.
static int open_at(Address address, const UdpSetup *setup, UdpSocket *opened) {
    const bool is_v6 = !ip_is_v4(address);
    const int handle = socket(is_v6 ? AF_INET6 : AF_INET, SOCK_DGRAM | SOCK_CLOEXEC, 0);
    if (handle < 0) {
        return errno;
    }
    *opened = (UdpSocket){handle, is_v6};
    set_options(*opened, setup);
    SocketAddress system;
    const socklen_t size = socket_address_write(address, is_v6, &system);
    if (bind(handle, &system.any, size) != 0) {
        const int cause = errno;
        close(handle);
        return cause;
    }
    return 0;
}

UdpOpening udp_open(const UdpSetup *setup, UdpSocket *opened, Error *error) {
    int cause = open_at(setup->address, setup, opened);
    if (cause != 0 && cause != EADDRINUSE && is_unspecified(setup->address)) {
        Address any_v4 = ip_from_v4(INADDR_ANY);
        any_v4.port = setup->address.port;
        cause = open_at(any_v4, setup, opened);
    }
    if (cause == 0) {
        return UDP_OPENED;
    }
    error_set(error, "%s", strerror(cause));
    if (cause == EADDRNOTAVAIL || cause == EAFNOSUPPORT) {
        return UDP_NOT_OUR_ADDRESS;
    }
    return cause == EADDRINUSE ? UDP_PORT_TAKEN : UDP_FAILED;
}

void udp_close(UdpSocket udp) {
    close((int)udp.handle);
}

Address udp_address(UdpSocket udp) {
    SocketAddress system = {0};
    getsockname((int)udp.handle, &system.any, &(socklen_t){sizeof system});
    return socket_address_read(&system.any);
}

int32_t udp_receive_buffer_bytes(UdpSocket udp) {
    int granted = 0;
    getsockopt((int)udp.handle, SOL_SOCKET, SO_RCVBUF, &granted, &(socklen_t){sizeof granted});
    return granted;
}

// The kernel stamps arrivals with the date, so an age that only a jump of it explains is ignored.
static int32_t age_us(struct timeval stamp) {
    struct timeval now;
    gettimeofday(&now, NULL);
    const int64_t age =
        (int64_t)(now.tv_sec - stamp.tv_sec) * 1000000 + now.tv_usec - stamp.tv_usec;
    return age > 0 && age < OLDEST_AGE_US ? (int32_t)age : 0;
}

// An answer cannot leave from a broadcast or multicast address. For IPv4 the kernel names another;
// for IPv6 it chooses one when sending.
static void read_note(struct cmsghdr *note, Datagram *datagram) {
    if (note->cmsg_level == IPPROTO_IP && note->cmsg_type == IP_PKTINFO) {
        struct in_pktinfo info;
        memcpy(&info, CMSG_DATA(note), sizeof info);
        datagram->route.local = ip_from_v4(ntohl(info.ipi_spec_dst.s_addr));
    } else if (note->cmsg_level == IPPROTO_IPV6 && note->cmsg_type == IPV6_PKTINFO) {
        struct in6_pktinfo info;
        memcpy(&info, CMSG_DATA(note), sizeof info);
        if (!IN6_IS_ADDR_V4MAPPED(&info.ipi6_addr) && !IN6_IS_ADDR_MULTICAST(&info.ipi6_addr)) {
            memcpy(datagram->route.local.ip, &info.ipi6_addr, sizeof info.ipi6_addr);
            datagram->route.local.link =
                IN6_IS_ADDR_LINKLOCAL(&info.ipi6_addr) ? info.ipi6_ifindex : 0;
        }
    } else if (note->cmsg_level == SOL_SOCKET && note->cmsg_type == SCM_TIMESTAMP) {
        struct timeval stamp;
        memcpy(&stamp, CMSG_DATA(note), sizeof stamp);
        datagram->age_us = age_us(stamp);
    }
}

size_t udp_receive(UdpSocket udp, Datagram *datagrams, size_t capacity) {
    struct mmsghdr messages[UDP_BATCH_MAX];
    Envelope envelopes[UDP_BATCH_MAX];
    for (size_t i = 0; i < capacity; i++) {
        Envelope *envelope = &envelopes[i];
        envelope->data = (struct iovec){datagrams[i].bytes, DATAGRAM_MAX_BYTES};
        messages[i].msg_hdr = (struct msghdr){.msg_name = &envelope->remote,
                                              .msg_namelen = sizeof envelope->remote,
                                              .msg_iov = &envelope->data,
                                              .msg_iovlen = 1,
                                              .msg_control = envelope->notes,
                                              .msg_controllen = sizeof envelope->notes};
    }
    const int count = recvmmsg((int)udp.handle, messages, (unsigned)capacity, MSG_DONTWAIT, NULL);
    for (int i = 0; i < count; i++) {
        struct msghdr *header = &messages[i].msg_hdr;
        Datagram *datagram = &datagrams[i];
        datagram->route = (Route){.remote = socket_address_read(&envelopes[i].remote.any)};
        datagram->size = (header->msg_flags & MSG_TRUNC) != 0 ? 0 : messages[i].msg_len;
        datagram->age_us = 0;
        for (struct cmsghdr *note = CMSG_FIRSTHDR(header); note; note = CMSG_NXTHDR(header, note)) {
            read_note(note, datagram);
        }
    }
    return count > 0 ? (size_t)count : 0;
}

// Returns the size.
static size_t write_note(Envelope *envelope, int level, int type, const void *data, size_t size) {
    struct cmsghdr *note = (void *)envelope->notes;
    memset(note, 0, CMSG_SPACE(size));
    *note = (struct cmsghdr){.cmsg_len = CMSG_LEN(size), .cmsg_level = level, .cmsg_type = type};
    memcpy(CMSG_DATA(note), data, size);
    return CMSG_SPACE(size);
}

static size_t note_source(Envelope *envelope, Address local) {
    if (is_unspecified(local)) {
        return 0;
    }
    SocketAddress system;
    socket_address_write(local, false, &system);
    if (system.any.sa_family == AF_INET) {
        const struct in_pktinfo info = {.ipi_spec_dst = system.v4.sin_addr};
        return write_note(envelope, IPPROTO_IP, IP_PKTINFO, &info, sizeof info);
    }
    const struct in6_pktinfo info = {.ipi6_addr = system.v6.sin6_addr, .ipi6_ifindex = local.link};
    return write_note(envelope, IPPROTO_IPV6, IPV6_PKTINFO, &info, sizeof info);
}

size_t udp_send(UdpSocket udp, const Datagram *datagrams, size_t count) {
    struct mmsghdr messages[UDP_BATCH_MAX];
    Envelope envelopes[UDP_BATCH_MAX];
    for (size_t i = 0; i < count; i++) {
        Envelope *envelope = &envelopes[i];
        const Route *route = &datagrams[i].route;
        // An iovec has no const form, though sending only reads it.
        const union {
            const void *read_only;
            void *plain;
        } bytes = {datagrams[i].bytes};
        envelope->data = (struct iovec){bytes.plain, datagrams[i].size};
        messages[i].msg_hdr = (struct msghdr){
            .msg_name = &envelope->remote,
            .msg_namelen = socket_address_write(route->remote, udp.is_v6, &envelope->remote),
            .msg_iov = &envelope->data,
            .msg_iovlen = 1,
            .msg_control = envelope->notes,
            .msg_controllen = note_source(envelope, route->local)};
    }
    size_t refused = 0;
    for (size_t done = 0; done < count;) {
        const int sent =
            sendmmsg((int)udp.handle, &messages[done], (unsigned)(count - done), MSG_DONTWAIT);
        refused += sent <= 0;
        done += sent > 0 ? (size_t)sent : 1;
    }
    return refused;
}

void udp_wait(UdpSocket udp, int32_t timeout_ms) {
    poll(&(struct pollfd){.fd = (int)udp.handle, .events = POLLIN}, 1, timeout_ms);
}

bool udp_wait_any(const UdpSocket *sockets, size_t count, const Wakeup *interrupt,
                  int64_t timeout_us) {
    assert(count <= UDP_WAIT_MAX);
    struct pollfd watched[1 + UDP_WAIT_MAX] = {{.fd = interrupt->fd, .events = POLLIN}};
    for (size_t i = 0; i < count; i++) {
        watched[1 + i] = (struct pollfd){.fd = (int)sockets[i].handle, .events = POLLIN};
    }
    const struct timespec timeout = timespec_from_us(timeout_us);
    return ppoll(watched, 1 + count, &timeout, NULL) > 0 && watched[0].revents != 0;
}
