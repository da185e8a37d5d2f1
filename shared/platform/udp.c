// The part of udp.h that is the same on every system.
#include "platform/udp.h"

bool udp_port_is_free(uint16_t port) {
    const UdpSetup setup = {.address = {.port = port}};
    UdpSocket trial;
    Error unused;
    const bool is_free = udp_open(&setup, &trial, &unused) == UDP_OPENED;
    if (is_free) {
        udp_close(trial);
    }
    return is_free;
}
