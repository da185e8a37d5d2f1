#include "server/host/tally.h"

#include <stdlib.h>

#include "base/memory.h"

typedef struct {
    Address address;
    bool is_in_favour;
} Voter;

// By address, and then those in favour first.
static int compare_voters(const void *left, const void *right) {
    const Voter *a = left;
    const Voter *b = right;
    const int order = compare_ip_addresses(a->address, b->address);
    return order != 0 ? order : b->is_in_favour - a->is_in_favour;
}

Tally tally_count(const Host *host) {
    Voter *voters = memory_alloc((size_t)host->setup.max_players, sizeof *voters);
    Tally tally = {0};
    PlayerInfo player;
    for (PlayerSlot slot = 0; host_next_player(host, &slot, &player);) {
        if (player.answer != ANSWER_NONE || (!player.spectator && !player.bot)) {
            voters[tally.voters++] = (Voter){player.address, player.answer == ANSWER_YES};
            tally.yes += player.answer == ANSWER_YES;
            tally.no += player.answer == ANSWER_NO;
        }
    }
    qsort(voters, tally.voters, sizeof *voters, compare_voters);
    for (uint32_t i = 0; i < tally.voters; i++) {
        if (i == 0 || compare_ip_addresses(voters[i].address, voters[i - 1].address) != 0) {
            tally.addresses++;
            tally.yes_addresses += voters[i].is_in_favour;
        }
    }
    free(voters);
    return tally;
}

TallyResult tally_result(Tally tally, uint32_t least_addresses) {
    const uint32_t needed = tally.voters / 2 + 1;
    const uint32_t needed_addresses = max_uint(tally.addresses / 2 + 1, least_addresses);
    if (tally.yes >= needed && tally.yes_addresses >= needed_addresses) {
        return TALLY_PASSES;
    }
    const uint32_t silent = tally.voters - tally.yes - tally.no;
    const bool can_pass =
        tally.yes + silent >= needed && tally.yes_addresses + silent >= needed_addresses;
    return can_pass ? TALLY_UNDECIDED : TALLY_FAILS;
}
