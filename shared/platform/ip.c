// The part of ip.h that needs nothing of the system.
#include "platform/ip.h"

#include <string.h>

Address ip_from_v4(uint32_t number) {
    return (Address){.ip = {[IPV4_AT - 2] = 0xFF,
                            0xFF,
                            (uint8_t)(number >> 24),
                            (uint8_t)(number >> 16),
                            (uint8_t)(number >> 8),
                            (uint8_t)number}};
}

bool ip_is_v4(Address address) {
    return memcmp(address.ip, ip_from_v4(0).ip, IPV4_AT) == 0;
}
