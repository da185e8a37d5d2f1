// faulty_server.h: a server with a bug, on a thread of the test's own. The wire would catch damage
// on the way, so it damages snapshots before they are sealed.
#pragma once

#include <stdint.h>

typedef struct FaultyServer FaultyServer;

FaultyServer *faulty_server_start(void);
void faulty_server_stop(FaultyServer *faulty);
uint16_t faulty_server_port(const FaultyServer *faulty);
// Changes one bit in each of the next `count` snapshots.
void faulty_server_damage_snapshots(FaultyServer *faulty, uint32_t count);
