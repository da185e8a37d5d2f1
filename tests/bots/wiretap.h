// wiretap.h: a UDP proxy between bots and a server, which counts bytes.
// It shares no code with the tester, so its counts are an outside check.
#pragma once

#include <stdint.h>

typedef struct Wiretap Wiretap;

typedef struct {
    double at_s;
    double down_bytes, up_bytes;
} WireCount;

Wiretap *wiretap_start(uint16_t server_port);
void wiretap_stop(Wiretap *tap);
uint16_t wiretap_port(const Wiretap *tap);

WireCount wiretap_count(const Wiretap *tap);
