#include "platform/ip.h"

#include "platform/windows/socket.h"

#include <iphlpapi.h>
#include <stdlib.h>

#include "base/memory.h"

enum { ADAPTER_LIST_BYTES = 256 << 10 };

static Network network_of(const IP_ADAPTER_ADDRESSES *adapter,
                          const IP_ADAPTER_UNICAST_ADDRESS *unicast) {
    SocketAddress system = {0};
    memcpy(&system, unicast->Address.lpSockaddr, (size_t)unicast->Address.iSockaddrLength);
    Network network = {.own = socket_address_read(&system.any)};
    if (system.any.sa_family == AF_INET6) {
        network.has_everyone = (adapter->Flags & IP_ADAPTER_NO_MULTICAST) == 0;
        network.everyone = (Address){.ip = {0xFF, 0x02, [15] = 1}, .link = adapter->Ipv6IfIndex};
    } else if (unicast->OnLinkPrefixLength < 32) {
        network.has_everyone = true;
        network.everyone = ip_from_v4(ntohl(system.v4.sin_addr.s_addr) |
                                      UINT32_MAX >> unicast->OnLinkPrefixLength);
    }
    return network;
}

Networks ip_networks(void) {
    Networks found = {0};
    ULONG size = ADAPTER_LIST_BYTES;
    IP_ADAPTER_ADDRESSES *adapters = memory_alloc(1, size);
    const ULONG flags = GAA_FLAG_SKIP_ANYCAST | GAA_FLAG_SKIP_MULTICAST | GAA_FLAG_SKIP_DNS_SERVER;
    const bool listed = GetAdaptersAddresses(AF_UNSPEC, flags, NULL, adapters, &size) == NO_ERROR;
    for (const IP_ADAPTER_ADDRESSES *adapter = adapters; listed && adapter != NULL;
         adapter = adapter->Next) {
        const bool is_live =
            adapter->OperStatus == IfOperStatusUp && adapter->IfType != IF_TYPE_SOFTWARE_LOOPBACK;
        for (const IP_ADAPTER_UNICAST_ADDRESS *at = adapter->FirstUnicastAddress;
             is_live && at != NULL && found.count < MAX_NETWORKS; at = at->Next) {
            found.items[found.count++] = network_of(adapter, at);
        }
    }
    free(adapters);
    return found;
}
