#include "directory/sieve.h"

enum { MAX_REFILLS = 16 };

size_t sieve_receive(NetPath *udp, NetPath *owner, IsForGame is_for_game, int64_t now_us,
                     Datagram *datagrams, size_t capacity) {
    size_t kept = 0;
    bool may_have_more = true;
    for (int32_t refills = 0; may_have_more && kept < capacity && refills < MAX_REFILLS;
         refills++) {
        const size_t first = kept;
        const size_t end = first + udp->receive(udp, now_us, &datagrams[first], capacity - first);
        may_have_more = end == capacity;
        for (size_t i = first; i < end; i++) {
            if (is_for_game(owner, &datagrams[i], now_us) && kept++ != i) {
                datagrams[kept - 1] = datagrams[i];
            }
        }
    }
    return kept;
}
