// Winsock has no batches, and no arrival times before Windows 11, so every age is 0.
#include "platform/udp.h"

#include "platform/windows/socket.h"

#include <mswsock.h>
#include <stdalign.h>
#include <string.h>

// MinGW's WSA_CMSG macros round sizes up with these, and convert a negative number in doing so.
#undef WSA_CMSGHDR_ALIGN
#undef WSA_CMSGDATA_ALIGN
#define WSA_CMSGHDR_ALIGN(size) (((size) + sizeof(size_t) - 1) / sizeof(size_t) * sizeof(size_t))
#define WSA_CMSGDATA_ALIGN(size) WSA_CMSGHDR_ALIGN(size)

// What goes with a datagram.
typedef struct {
    SocketAddress remote;
    WSABUF data;
    alignas(WSACMSGHDR) char notes[2 * WSA_CMSG_SPACE(sizeof(IN6_PKTINFO))];
} Envelope;

static bool is_unspecified(Address address) {
    return memcmp(address.ip, (Address){0}.ip, sizeof address.ip) == 0;
}

static void set_option(UdpSocket udp, int level, int name, int value) {
    setsockopt((SOCKET)udp.handle, level, name, (const char *)&value, sizeof value);
}

static void set_options(UdpSocket udp, const UdpSetup *setup) {
    if (udp.is_v6) {
        set_option(udp, IPPROTO_IPV6, IPV6_V6ONLY, false);
        set_option(udp, IPPROTO_IPV6, IPV6_PKTINFO, setup->notes_local);
    }
    set_option(udp, IPPROTO_IP, IP_PKTINFO, setup->notes_local);
    set_option(udp, SOL_SOCKET, SO_BROADCAST, setup->broadcasts);
    // Windows would otherwise let another socket take a part of a port that we hold.
    set_option(udp, SOL_SOCKET, setup->shares_port ? SO_REUSEADDR : SO_EXCLUSIVEADDRUSE, true);
    if (setup->buffer_bytes > 0) {
        set_option(udp, SOL_SOCKET, SO_RCVBUF, setup->buffer_bytes);
        set_option(udp, SOL_SOCKET, SO_SNDBUF, setup->buffer_bytes);
    }
    // One player's closed port must not fail a later receive.
    WSAIoctl((SOCKET)udp.handle, SIO_UDP_CONNRESET, &(BOOL){FALSE}, sizeof(BOOL), NULL, 0,
             &(DWORD){0}, NULL, NULL);
}

// Returns 0, or Winsock's code.
static int open_at(Address address, const UdpSetup *setup, UdpSocket *opened) {
    const bool is_v6 = !ip_is_v4(address);
    const SOCKET handle = socket_open(is_v6 ? AF_INET6 : AF_INET, SOCK_DGRAM);
    if (handle == INVALID_SOCKET) {
        return WSAGetLastError();
    }
    *opened = (UdpSocket){(intptr_t)handle, is_v6};
    set_options(*opened, setup);
    SocketAddress system;
    const socklen_t size = socket_address_write(address, is_v6, &system);
    if (bind(handle, &system.any, size) != 0) {
        const int cause = WSAGetLastError();
        closesocket(handle);
        // Access is denied to a port that another holds exclusively, or that Windows has set aside.
        return cause == WSAEACCES ? WSAEADDRINUSE : cause;
    }
    return 0;
}

UdpOpening udp_open(const UdpSetup *setup, UdpSocket *opened, Error *error) {
    int cause = open_at(setup->address, setup, opened);
    if (cause != 0 && cause != WSAEADDRINUSE && is_unspecified(setup->address)) {
        Address any_v4 = ip_from_v4(INADDR_ANY);
        any_v4.port = setup->address.port;
        cause = open_at(any_v4, setup, opened);
    }
    if (cause == 0) {
        return UDP_OPENED;
    }
    error_set(error, "%s", socket_words(cause).text);
    if (cause == WSAEADDRNOTAVAIL || cause == WSAEAFNOSUPPORT) {
        return UDP_NOT_OUR_ADDRESS;
    }
    return cause == WSAEADDRINUSE ? UDP_PORT_TAKEN : UDP_FAILED;
}

void udp_close(UdpSocket udp) {
    closesocket((SOCKET)udp.handle);
}

Address udp_address(UdpSocket udp) {
    SocketAddress system = {0};
    getsockname((SOCKET)udp.handle, &system.any, &(int){sizeof system});
    return socket_address_read(&system.any);
}

int32_t udp_receive_buffer_bytes(UdpSocket udp) {
    int granted = 0;
    getsockopt((SOCKET)udp.handle, SOL_SOCKET, SO_RCVBUF, (char *)&granted, &(int){sizeof granted});
    return granted;
}

static Address local_address(WSAMSG *message) {
    Address local = {0};
    for (WSACMSGHDR *note = WSA_CMSG_FIRSTHDR(message); note != NULL;
         note = WSA_CMSG_NXTHDR(message, note)) {
        if (note->cmsg_level == IPPROTO_IP && note->cmsg_type == IP_PKTINFO) {
            IN_PKTINFO info;
            memcpy(&info, WSA_CMSG_DATA(note), sizeof info);
            local = ip_from_v4(ntohl(info.ipi_addr.s_addr));
        } else if (note->cmsg_level == IPPROTO_IPV6 && note->cmsg_type == IPV6_PKTINFO) {
            IN6_PKTINFO info;
            memcpy(&info, WSA_CMSG_DATA(note), sizeof info);
            memcpy(local.ip, &info.ipi6_addr, sizeof local.ip);
            local.link = IN6_IS_ADDR_LINKLOCAL(&info.ipi6_addr) ? info.ipi6_ifindex : 0;
        }
    }
    // An answer cannot leave from a broadcast or multicast address.
    return (message->dwFlags & (MSG_BCAST | MSG_MCAST)) != 0 ? (Address){0} : local;
}

size_t udp_receive(UdpSocket udp, Datagram *datagrams, size_t capacity) {
    LPFN_WSARECVMSG receive = NULL;
    WSAIoctl((SOCKET)udp.handle, SIO_GET_EXTENSION_FUNCTION_POINTER, &(GUID)WSAID_WSARECVMSG,
             sizeof(GUID), &receive, sizeof receive, &(DWORD){0}, NULL, NULL);
    size_t count = 0;
    for (; receive != NULL && count < capacity; count++) {
        Datagram *datagram = &datagrams[count];
        Envelope envelope = {.data = {DATAGRAM_MAX_BYTES, (char *)datagram->bytes}};
        WSAMSG message = {.name = &envelope.remote.any,
                          .namelen = sizeof envelope.remote,
                          .lpBuffers = &envelope.data,
                          .dwBufferCount = 1,
                          .Control = {sizeof envelope.notes, envelope.notes}};
        DWORD size = 0;
        const bool whole = receive((SOCKET)udp.handle, &message, &size, NULL, NULL) == 0;
        // A datagram that is too large, or news of an expired one, holds up none of the others.
        if (!whole && WSAGetLastError() != WSAEMSGSIZE && WSAGetLastError() != WSAENETRESET) {
            break;
        }
        datagram->route = (Route){.remote = socket_address_read(&envelope.remote.any)};
        if (whole) {
            datagram->route.local = local_address(&message);
        }
        datagram->size = whole ? size : 0;
        datagram->age_us = 0;
    }
    return count;
}

static WSABUF write_note(Envelope *envelope, int level, int type, const void *data, size_t size) {
    WSACMSGHDR *note = (void *)envelope->notes;
    *note = (WSACMSGHDR){.cmsg_len = WSA_CMSG_LEN(size), .cmsg_level = level, .cmsg_type = type};
    memcpy(WSA_CMSG_DATA(note), data, size);
    return (WSABUF){(ULONG)WSA_CMSG_SPACE(size), envelope->notes};
}

static WSABUF note_source(Envelope *envelope, Address local) {
    SocketAddress system;
    socket_address_write(local, false, &system);
    if (system.any.sa_family == AF_INET) {
        const IN_PKTINFO info = {.ipi_addr = system.v4.sin_addr};
        return write_note(envelope, IPPROTO_IP, IP_PKTINFO, &info, sizeof info);
    }
    const IN6_PKTINFO info = {.ipi6_addr = system.v6.sin6_addr, .ipi6_ifindex = local.link};
    return write_note(envelope, IPPROTO_IPV6, IPV6_PKTINFO, &info, sizeof info);
}

static bool send_one(UdpSocket udp, const Datagram *datagram) {
    // A WSABUF has no const form, though sending only reads it.
    const union {
        const uint8_t *read_only;
        char *plain;
    } bytes = {datagram->bytes};
    Envelope envelope = {.data = {datagram->size, bytes.plain}};
    const int size = socket_address_write(datagram->route.remote, udp.is_v6, &envelope.remote);
    if (!is_unspecified(datagram->route.local)) {
        WSAMSG message = {.name = &envelope.remote.any,
                          .namelen = size,
                          .lpBuffers = &envelope.data,
                          .dwBufferCount = 1,
                          .Control = note_source(&envelope, datagram->route.local)};
        if (WSASendMsg((SOCKET)udp.handle, &message, 0, &(DWORD){0}, NULL, NULL) == 0) {
            return true;
        }
    }
    // Windows chooses the source if none is asked for, or if it refused the one that was.
    return sendto((SOCKET)udp.handle, bytes.plain, (int)datagram->size, 0, &envelope.remote.any,
                  size) >= 0;
}

size_t udp_send(UdpSocket udp, const Datagram *datagrams, size_t count) {
    size_t refused = 0;
    for (size_t i = 0; i < count; i++) {
        refused += !send_one(udp, &datagrams[i]);
    }
    return refused;
}

void udp_wait(UdpSocket udp, int32_t timeout_ms) {
    WSAPoll(&(WSAPOLLFD){.fd = (SOCKET)udp.handle, .events = POLLRDNORM}, 1, timeout_ms);
}

bool udp_wait_any(const UdpSocket *sockets, size_t count, const Wakeup *interrupt,
                  int64_t timeout_us) {
    const HANDLE events[] = {interrupt->event, WSACreateEvent()};
    for (size_t i = 0; i < count; i++) {
        WSAEventSelect((SOCKET)sockets[i].handle, events[1], FD_READ);
    }
    const DWORD timeout_ms = (DWORD)((timeout_us + US_PER_MS - 1) / US_PER_MS);
    const DWORD first = WaitForMultipleObjects(2, events, FALSE, timeout_ms);
    for (size_t i = 0; i < count; i++) {
        WSAEventSelect((SOCKET)sockets[i].handle, NULL, 0);
    }
    WSACloseEvent(events[1]);
    return first == WAIT_OBJECT_0;
}
