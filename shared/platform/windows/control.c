// Windows has no sortie-ctl. With no listener, the rest is never called.
#include "platform/control.h"

#include <stdlib.h>

ControlListener *control_listen(const char *folder, uint16_t port, Error *error) {
    (void)folder, (void)port;
    *error = (Error){""};
    return NULL;
}

void control_stop_listening(ControlListener *listener) {
    (void)listener;
    abort();
}

bool control_restore(ControlListener *listener) {
    (void)listener;
    abort();
}

ControlConnection *control_accept(ControlListener *listener, const Wakeup *interrupt,
                                  int32_t timeout_ms) {
    (void)listener, (void)interrupt, (void)timeout_ms;
    abort();
}

// NOLINTNEXTLINE(readability-non-const-parameter): as control.h has it
ControlReading control_read(ControlConnection *connection, char *bytes, size_t capacity,
                            // NOLINTNEXTLINE(readability-non-const-parameter)
                            size_t *size, const Wakeup *interrupt, int32_t timeout_ms) {
    (void)connection, (void)bytes, (void)capacity, (void)size, (void)interrupt, (void)timeout_ms;
    abort();
}

bool control_write(ControlConnection *connection, const char *bytes, size_t size,
                   int32_t patience_ms) {
    (void)connection, (void)bytes, (void)size, (void)patience_ms;
    abort();
}

bool control_has_hung_up(const ControlConnection *connection) {
    (void)connection;
    abort();
}

void control_close(ControlConnection *connection) {
    (void)connection;
    abort();
}
