#include "tests/bots/loopback.h"

#include <netinet/in.h>
#include <sys/socket.h>
#include <sys/time.h>

#include "tests/support/test.h"

static struct sockaddr_in at_port(uint16_t port) {
    return (struct sockaddr_in){
        .sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
}

int loopback_open(void) {
    const int handle = socket(AF_INET, SOCK_DGRAM | SOCK_CLOEXEC, 0);
    const struct sockaddr_in address = at_port(0);
    const struct timeval patience = {.tv_sec = 60};
    require(handle >= 0 && bind(handle, (const void *)&address, sizeof address) == 0);
    require(setsockopt(handle, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience) == 0);
    return handle;
}

uint16_t loopback_port(int handle) {
    struct sockaddr_in address = {0};
    require(getsockname(handle, (void *)&address, &(socklen_t){sizeof address}) == 0);
    return ntohs(address.sin_port);
}

void loopback_send(int handle, uint16_t port, const void *bytes, size_t size) {
    const struct sockaddr_in address = at_port(port);
    sendto(handle, bytes, size, 0, (const void *)&address, sizeof address);
}

size_t loopback_receive(int handle, void *bytes, size_t capacity, uint16_t *from_port) {
    struct sockaddr_in from = {0};
    const ssize_t size =
        recvfrom(handle, bytes, capacity, 0, (void *)&from, &(socklen_t){sizeof from});
    *from_port = ntohs(from.sin_port);
    return size > 0 ? (size_t)size : 0;
}
