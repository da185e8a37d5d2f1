// control.h: a local channel to a server, named by its state folder and game port, that only its
// owner may use. On POSIX it is the Unix socket FOLDER/control-PORT.sock.
//
// A connection carries one command. The client sends a line. The server answers with a line that
// holds the exit code (0, 1 or 2), then the text of the reply, and closes. If the command has
// CONTROL_WANTS_JSON in front, a JSON object of the reply's fields may follow the code on its line.
#pragma once

#include <stddef.h>

#include "platform/wakeup.h"

enum { COMMAND_BYTES = 2048 }; // a line is shorter than this
enum { CONTROL_WANTS_JSON = '{' };

typedef struct ControlListener ControlListener;
typedef struct ControlConnection ControlConnection;

// Takes over a name that a dead server left, but never a live one's. NULL, with the cause, which
// is empty on a system that has no sortie-ctl.
ControlListener *control_listen(const char *folder, uint16_t port, Error *error);
// Gives up the name.
void control_stop_listening(ControlListener *listener);
// Makes the name again if it was deleted. Returns whether it did.
bool control_restore(ControlListener *listener);
// NULL if no rightful client came.
ControlConnection *control_accept(ControlListener *listener, const Wakeup *interrupt,
                                  int32_t timeout_ms);

typedef enum {
    CONTROL_READ,
    CONTROL_ENDED,  // the other end has sent all that it will
    CONTROL_SILENT, // until the timeout or the interrupt
    CONTROL_BROKEN
} ControlReading;

// `*size` is 0 with any answer but CONTROL_READ. `interrupt` may be NULL.
ControlReading control_read(ControlConnection *connection, char *bytes, size_t capacity,
                            size_t *size, const Wakeup *interrupt, int32_t timeout_ms);
// Writes it all, unless the other end takes nothing for `patience_ms`.
bool control_write(ControlConnection *connection, const char *bytes, size_t size,
                   int32_t patience_ms);
// Not if the other end has only stopped sending.
bool control_has_hung_up(const ControlConnection *connection);
void control_close(ControlConnection *connection);

// The rest is for sortie-ctl, so a system without that program leaves it out.

// NULL leaves the cause in errno.
ControlConnection *control_connect(const char *folder, uint16_t port);
// Calls `visit` for each name in the folder, whether its server is alive or not.
void control_list(const char *folder, void (*visit)(uint16_t port, void *context), void *context);
