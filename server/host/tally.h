// tally.h: counts a vote by people, so that nobody speaks for their housemates, and by addresses,
// so that nobody wins by starting more clients.
#pragma once

#include "server/host/host.h"

// The voters are the people who are playing, and any spectator or bot client that has answered. An
// address is in favour if anyone at it is.
Tally tally_count(const Host *host);

typedef enum { TALLY_UNDECIDED, TALLY_PASSES, TALLY_FAILS } TallyResult;

// A motion needs more than half of the voters, more than half of the addresses, and at least
// `least_addresses`.
TallyResult tally_result(Tally tally, uint32_t least_addresses);
