// A notification is one datagram, so libsystemd is not worth its memory.
#include "platform/service_manager.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

static long long number_from(const char *variable, long long otherwise) {
    const char *text = getenv(variable);
    return text != NULL ? strtoll(text, NULL, 10) : otherwise;
}

// A new socket each time, since systemd replaces its own when it is upgraded.
void service_manager_notify(ServiceState state) {
    static const char *const messages[] = {[SERVICE_READY] = "READY=1",
                                           [SERVICE_ALIVE] = "WATCHDOG=1",
                                           [SERVICE_STOPPING] = "STOPPING=1"};
    const char *message = messages[state];
    const char *path = getenv("NOTIFY_SOCKET");
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    const size_t length = path != NULL ? strlen(path) : 0;
    if (length == 0 || length >= sizeof address.sun_path) {
        return;
    }
    memcpy(address.sun_path, path, length);
    if (path[0] == '@') {
        address.sun_path[0] = '\0'; // an abstract name
    }
    const int fd = socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    if (fd >= 0) {
        sendto(fd, message, strlen(message), MSG_NOSIGNAL, (const struct sockaddr *)&address,
               (socklen_t)(offsetof(struct sockaddr_un, sun_path) + length));
        close(fd);
    }
}

int64_t service_manager_patience_us(void) {
    const bool is_for_us = number_from("WATCHDOG_PID", getpid()) == getpid();
    return is_for_us ? number_from("WATCHDOG_USEC", 0) : 0;
}
