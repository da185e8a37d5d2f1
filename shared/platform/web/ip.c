// A page never learns a real address: the browser looks names up by itself.
#include "platform/ip.h"

#include <arpa/inet.h>

bool ip_parse(const char *text, Address *address) {
    *address = ip_from_v4(0);
    return inet_pton(AF_INET, text, &address->ip[IPV4_AT]) == 1 ||
           inet_pton(AF_INET6, text, address->ip) == 1;
}

void ip_format(Address address, char text[IP_TEXT_BYTES]) {
    const bool is_v4 = ip_is_v4(address);
    inet_ntop(is_v4 ? AF_INET : AF_INET6, &address.ip[is_v4 ? IPV4_AT : 0], text, IP_TEXT_BYTES);
}

AddressList ip_look_up(const char *name) {
    (void)name;
    const uint32_t placeholder = 0xC0000201; // 192.0.2.1, which is reserved for examples
    return (AddressList){1, {ip_from_v4(placeholder)}};
}

Networks ip_networks(void) {
    return (Networks){0};
}
