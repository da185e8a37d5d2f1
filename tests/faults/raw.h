// raw.h: hand-made datagrams, for what no working client would send.
#pragma once

#include <sys/socket.h>
#include <unistd.h>

#include "tests/faults/lan.h"

// A UDP socket on one of the loopback addresses.
int raw_open(Address host);
Address raw_address(int fd);
void raw_send(int fd, Address to, const void *bytes, size_t size);

typedef struct {
    size_t datagrams, bytes;
} Haul;

// Takes all that has come.
Haul raw_empty(int fd);

// These return the size of what they sent.
size_t raw_ask(int fd, Address server, ProbeKind kind, uint32_t version);
// The first message of a handshake, whose key is made from `number`.
size_t raw_request(int fd, Address server, uint32_t cookie, uint32_t number);

// Asks, steps, and reads the answer.
uint32_t raw_fetch_cookie(Lan *lan, int fd);

// Seals and sends one ENet command as the guest, followed by `data_bytes` of zeros.
void raw_command(const Guest *guest, const void *command, size_t size, size_t data_bytes);
