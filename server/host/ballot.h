// ballot.h: the cards for the next round, which players pick from while the results are up.
#pragma once

#include "server/host/host.h"

// As the results begin. The first card is the rotation's next round.
void ballot_open(Host *host);
// After each tick.
void ballot_update(Host *host);
// The map and mode that were picked. NULL leaves the next round to the rotation.
const LoadedMap *ballot_choice(const Host *host, Mode *mode);
