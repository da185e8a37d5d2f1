// qr_code.h: a QR code as rows of text. The server makes it, so that no client needs an encoder.
#pragma once

#include <stdint.h>

enum { QR_MAX_SIZE = 41, QR_DARK = '#', QR_LIGHT = '.' }; // that size holds 106 bytes

typedef struct {
    uint32_t size; // of the square, without its margin
    char rows[QR_MAX_SIZE][QR_MAX_SIZE + 1];
} QrCode;
