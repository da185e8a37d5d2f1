#include "net/seal.h"

#include <assert.h>

static uint64_t *word_of(Seal *seal, uint32_t counter) {
    return &seal->received[counter % SEAL_WINDOW / 64];
}

static uint64_t bit_of(uint32_t counter) {
    return UINT64_C(1) << counter % 64;
}

Seal seal_create(uint32_t connection, const NoiseSession *session) {
    return (Seal){
        .connection = connection, .send_key = session->send, .receive_key = session->receive};
}

bool seal_close(Seal *seal, DatagramKind kind, NoiseBytes plain, Datagram *datagram) {
    assert(plain.size <= SEAL_PLAIN_MAX_BYTES);
    if (seal->sent == UINT32_MAX) {
        return false;
    }
    header_write((Header){kind, seal->connection, ++seal->sent}, datagram->bytes);
    noise_encrypt(&seal->send_key, seal->sent, (NoiseBytes){datagram->bytes, HEADER_BYTES}, plain,
                  datagram->bytes + HEADER_BYTES);
    datagram->size = (uint32_t)plain.size + SEAL_BYTES;
    return true;
}

static void note_received(Seal *seal, uint32_t counter) {
    for (uint32_t cleared = 0; seal->newest + cleared < counter && cleared < SEAL_WINDOW;
         cleared++) {
        *word_of(seal, counter - cleared) &= ~bit_of(counter - cleared);
    }
    seal->newest = counter > seal->newest ? counter : seal->newest;
    *word_of(seal, counter) |= bit_of(counter);
}

SealVerdict seal_open(Seal *seal, const Datagram *datagram, uint8_t *plain) {
    const Header header = header_read(datagram);
    const uint32_t counter = header.number;
    if (datagram->size < SEAL_BYTES || header.connection != seal->connection) {
        return SEAL_FORGED;
    }
    if (counter <= seal->newest && (seal->newest - counter >= SEAL_WINDOW ||
                                    (*word_of(seal, counter) & bit_of(counter)) != 0)) {
        return SEAL_REPEATED;
    }
    const NoiseBytes cipher = {datagram->bytes + HEADER_BYTES, datagram->size - HEADER_BYTES};
    if (!noise_decrypt(&seal->receive_key, counter, (NoiseBytes){datagram->bytes, HEADER_BYTES},
                       cipher, plain)) {
        return SEAL_FORGED;
    }
    note_received(seal, counter);
    return SEAL_OPENED;
}
