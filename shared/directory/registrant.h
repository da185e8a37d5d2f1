// registrant.h: a server's side of a directory, as a path in front of its UDP one. It registers
// from the game's socket, punches towards those who are introduced, and carries the relayed.
#pragma once

#include "directory/link.h"

typedef struct {
    Identity identity;
    Fingerprint directory_key; // zeroed takes any
    Address bound;             // the game's socket
    bool is_listed;
    uint32_t invite_number; // see server_card_sign
} RegistrantSetup;

typedef struct {
    bool is_registered;
    Reason trouble;  // why the last try failed; REASON_NONE while registered, and during the first
    Address seen_at; // by the directory
} RegistrantState;

// Takes over `udp`. It works inside its own `receive`, which must be called every second or so.
NetPath *registrant_create(NetPath *udp, const RegistrantSetup *setup);

// The rest take only a path from the above.
// It does nothing until it is told where the directory is. A change applies to the next try.
void registrant_set_directory(NetPath *path, const AddressList *directory);
// What a listed server is listed with. It must outlive the path's last `receive`.
void registrant_set_info(NetPath *path, const ServerInfo *info);
// The machine's own addresses, and the port that its router forwards, or 0.
void registrant_set_networks(NetPath *path, const Networks *networks, uint16_t forwarded_port);
RegistrantState registrant_state(const NetPath *path);
