#include "platform/ip.h"

#include <ifaddrs.h>
#include <net/if.h>
#include <stddef.h>

#include "platform/sockets/socket_address.h"

static Network network_of(const struct ifaddrs *interface) {
    Network network = {.own = socket_address_read(interface->ifa_addr)};
    if (interface->ifa_addr->sa_family == AF_INET6) {
        network.has_everyone = (interface->ifa_flags & IFF_MULTICAST) != 0;
        network.everyone =
            (Address){.ip = {0xFF, 0x02, [15] = 1}, .link = if_nametoindex(interface->ifa_name)};
        return network;
    }
    const Address mask = socket_address_read(interface->ifa_netmask);
    network.everyone = network.own;
    for (size_t i = IPV4_AT; i < sizeof mask.ip; i++) {
        network.everyone.ip[i] |= (uint8_t)~mask.ip[i];
    }
    network.has_everyone = (interface->ifa_flags & IFF_BROADCAST) != 0;
    return network;
}

Networks ip_networks(void) {
    Networks found = {0};
    struct ifaddrs *interfaces = NULL;
    if (getifaddrs(&interfaces) != 0) {
        return found;
    }
    for (const struct ifaddrs *at = interfaces; at && found.count < MAX_NETWORKS;
         at = at->ifa_next) {
        const bool is_live = (at->ifa_flags & (IFF_RUNNING | IFF_LOOPBACK)) == IFF_RUNNING;
        if (is_live && at->ifa_addr != NULL && at->ifa_netmask != NULL &&
            (at->ifa_addr->sa_family == AF_INET || at->ifa_addr->sa_family == AF_INET6)) {
            found.items[found.count++] = network_of(at);
        }
    }
    freeifaddrs(interfaces);
    return found;
}
