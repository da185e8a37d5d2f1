#include "server/web/web.h"

#include <qrencode.h>

#include "base/memory.h"

QrCode web_qr_code(const WebLink *link) {
    QRcode *encoded = QRcode_encodeString8bit(link->text, 0, QR_ECLEVEL_M);
    if (encoded == NULL) {
        memory_run_out();
    }
    QrCode code = {.size = encoded->width <= QR_MAX_SIZE ? (uint32_t)encoded->width : 0};
    for (uint32_t y = 0; y < code.size; y++) {
        for (uint32_t x = 0; x < code.size; x++) {
            code.rows[y][x] = (encoded->data[y * code.size + x] & 1U) != 0 ? QR_DARK : QR_LIGHT;
        }
    }
    QRcode_free(encoded);
    return code;
}
