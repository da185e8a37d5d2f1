// A browser has no UDP. Its one "socket" is a WebSocket to the page's server, whatever the address.
#include "platform/udp.h"

#include "platform/page.h"

// Answers must seem to come from where the client sends to.
static Address server;

UdpOpening udp_open(const UdpSetup *setup, UdpSocket *opened, Error *error) {
    (void)setup, (void)error;
    *opened = (UdpSocket){0};
    return UDP_OPENED;
}

void udp_close(UdpSocket udp) {
    (void)udp;
    page_close_socket();
}

Address udp_address(UdpSocket udp) {
    (void)udp;
    return (Address){0};
}

size_t udp_receive(UdpSocket udp, Datagram *datagrams, size_t capacity) {
    (void)udp;
    size_t count = 0;
    for (; count < capacity; count++) {
        Datagram *datagram = &datagrams[count];
        const int32_t size = page_receive(datagram->bytes, sizeof datagram->bytes);
        if (size < 0) {
            break;
        }
        datagram->route = (Route){.remote = server};
        datagram->size = (uint32_t)size;
        datagram->age_us = 0;
    }
    return count;
}

size_t udp_send(UdpSocket udp, const Datagram *datagrams, size_t count) {
    (void)udp;
    size_t dropped = 0;
    for (size_t i = 0; i < count; i++) {
        server = datagrams[i].route.remote;
        dropped += !page_send(datagrams[i].bytes, datagrams[i].size);
    }
    return dropped;
}

// A page must never wait.
void udp_wait(UdpSocket udp, int32_t timeout_ms) {
    (void)udp, (void)timeout_ms;
}
