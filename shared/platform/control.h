// control_socket.h: the Unix socket FOLDER/control-PORT.sock, from both ends.
//
// A connection carries one command. The client sends a line. The server answers with a line that
// holds the exit code (0, 1 or 2), then the text of the reply, and closes.
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "base/error.h"

enum { COMMAND_BYTES = 2048 }; // a line is shorter than this

// Both return a non-blocking socket, or -1. Connecting leaves the cause in errno.
int control_socket_connect(const char *folder, uint16_t port);
// Only its owner may use it. Replaces a socket that a dead server left, but never a live one.
int control_socket_listen(const char *folder, uint16_t port, Error *error);
bool control_socket_exists(const char *folder, uint16_t port);
void control_socket_remove(const char *folder, uint16_t port);
// The port in a socket's file name; 0 for any other name.
uint16_t control_socket_port(const char *file_name);

// Writes everything, to any descriptor. A non-blocking one is given up on once it has taken nothing
// for `patience_ms`; -1 waits for ever.
bool write_fully(int fd, const char *bytes, size_t size, int patience_ms);
