#include "tests/web/browser.h"

#include <errno.h>
#include <netinet/tcp.h>
#include <stdio.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#include "net/enet_transport.h"
#include "platform/sockets/socket_address.h"

enum { PATIENCE_S = 60, LONG_LENGTH = 126, MASKED = 0x80, FRAME_MAX_BYTES = 2048 };

TestPath page_write(const TestPath *folder) {
    const TestPath root = scratch_path(folder, "web");
    require(mkdir(root.text, 0700) == 0);
    write_text(&root, "index.html", PAGE_TEXT);
    write_text(&root, PAGE_SCRIPT, "plain script");
    write_text(&root, PAGE_SCRIPT ".gz", "packed script");
    return root;
}

Address rig_web_address(const Rig *rig) {
    static const char label[] = "web: http://";
    Output status = CTL(rig, "status");
    char *link = strstr(status.text, label);
    require(link != NULL);
    link += strlen(label);
    link[strcspn(link, "/")] = '\0';
    Endpoint endpoint;
    Address address;
    require(endpoint_parse(link, 0, &endpoint, &(Error){0}) && ip_parse(endpoint.host, &address));
    return address_with_port(address, endpoint.port);
}

int browser_connect(Address server) {
    SocketAddress address;
    const socklen_t size = socket_address_write(server, false, &address);
    const int fd = socket(address.any.sa_family, SOCK_STREAM | SOCK_CLOEXEC, 0);
    const struct timeval patience = {.tv_sec = PATIENCE_S};
    require(fd >= 0 && setsockopt(fd, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience) == 0);
    require(setsockopt(fd, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int)) == 0);
    require(connect(fd, &address.any, size) == 0);
    return fd;
}

static int status_in(const char *answer) {
    return answer[0] != '\0' ? (int)strtol(answer + strlen("HTTP/1.1"), NULL, 10) : 0;
}

Output browser_ask(Address server, const char *method, const char *path, const char *headers) {
    const int fd = browser_connect(server);
    char request[OUTPUT_BYTES];
    const int size = snprintf(request, sizeof request,
                              "%s %s HTTP/1.1\r\nHost: localhost\r\n%s\r\n", method, path, headers);
    send(fd, request, (size_t)size, MSG_NOSIGNAL);
    Output output = {0};
    recv(fd, output.text, sizeof output.text - 1, MSG_WAITALL);
    close(fd);
    output.code = status_in(output.text);
    return output;
}

bool browser_await_end(int fd) {
    char ignored[OUTPUT_BYTES];
    ssize_t size = 0;
    do {
        size = recv(fd, ignored, sizeof ignored, 0);
    } while (size > 0);
    const bool has_ended = size == 0 || errno == ECONNRESET;
    close(fd);
    return has_ended;
}

int browser_upgrade(int fd, const char *host, const char *headers) {
    char text[1024];
    const int size =
        snprintf(text, sizeof text,
                 "GET /ws HTTP/1.1\r\nHost: %s\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
                 "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n"
                 "Sec-WebSocket-Protocol: sortie\r\n%s\r\n",
                 host, headers);
    send(fd, text, (size_t)size, MSG_NOSIGNAL);
    memset(text, 0, sizeof text);
    for (size_t used = 0; used + 1 < sizeof text && strstr(text, "\r\n\r\n") == NULL &&
                          recv(fd, &text[used], 1, 0) == 1;
         used++) {
    }
    return status_in(text);
}

int browser_open_socket(Address server, const char *headers) {
    const int fd = browser_connect(server);
    assert_int_equal(browser_upgrade(fd, "localhost", headers), 101);
    return fd;
}

bool browser_send_frame(int fd, uint8_t kind, const void *bytes, size_t size) {
    static const uint8_t mask[] = {0x12, 0x34, 0x56, 0x78};
    uint8_t frame[FRAME_MAX_BYTES] = {kind, MASKED | (size < LONG_LENGTH ? size : LONG_LENGTH),
                                      (uint8_t)(size >> 8), (uint8_t)size};
    size_t used = size < LONG_LENGTH ? 2 : 4;
    require(used + sizeof mask + size <= sizeof frame);
    memcpy(&frame[used], mask, sizeof mask);
    used += sizeof mask;
    for (size_t i = 0; i < size; i++) {
        frame[used++] = ((const uint8_t *)bytes)[i] ^ mask[i % sizeof mask];
    }
    return send(fd, frame, used, MSG_NOSIGNAL) == (ssize_t)used;
}

typedef struct {
    NetPath path;
    int fd;
    Address server;
    size_t size;
    uint8_t unread[2 * FRAME_MAX_BYTES];
} SocketPath;

static bool take_frame(SocketPath *socket, Datagram *datagram) {
    const ssize_t more = recv(socket->fd, socket->unread + socket->size,
                              sizeof socket->unread - socket->size, MSG_DONTWAIT);
    socket->size += more > 0 ? (size_t)more : 0;
    const uint8_t *frame = socket->unread;
    const size_t head = frame[1] == LONG_LENGTH ? 4 : 2;
    const size_t size = frame[1] == LONG_LENGTH ? (size_t)frame[2] << 8 | frame[3] : frame[1];
    if (socket->size < head + size || frame[0] != (FRAME_FINAL | FRAME_BINARY)) {
        return false;
    }
    require(size <= DATAGRAM_MAX_BYTES);
    *datagram = (Datagram){.route.remote = socket->server, .size = (uint32_t)size};
    memcpy(datagram->bytes, frame + head, size);
    socket->size -= head + size;
    memmove(socket->unread, frame + head + size, socket->size);
    return true;
}

static size_t receive(NetPath *path, int64_t now_us, Datagram *datagrams, size_t capacity) {
    (void)now_us;
    size_t count = 0;
    while (count < capacity && take_frame((SocketPath *)path, &datagrams[count])) {
        count++;
    }
    return count;
}

static size_t transmit(NetPath *path, int64_t now_us, const Datagram *datagrams, size_t count) {
    (void)now_us;
    size_t refused = 0;
    for (size_t i = 0; i < count; i++) {
        refused += !browser_send_frame(((SocketPath *)path)->fd, FRAME_FINAL | FRAME_BINARY,
                                       datagrams[i].bytes, datagrams[i].size);
    }
    return refused;
}

void browser_path_replace(NetPath *path, int fd) {
    SocketPath *socket = (SocketPath *)path;
    if (socket->fd >= 0) {
        close(socket->fd);
    }
    socket->fd = fd;
    socket->size = 0;
}

static void destroy(NetPath *path) {
    browser_path_replace(path, -1);
    free(path);
}

NetPath *browser_path(int fd, Address server) {
    SocketPath *socket = memory_alloc(1, sizeof *socket);
    *socket = (SocketPath){.path = {.receive = receive, .send = transmit, .destroy = destroy},
                           .fd = fd,
                           .server = server};
    return &socket->path;
}

Player *browser_join(Rig *rig, NetPath *path, const char *name, uint8_t identity) {
    require(rig->player_count < RIG_MAX_PLAYERS);
    Player *player = &rig->players[rig->player_count++];
    const DialSetup setup = {.servers = {1, {((SocketPath *)path)->server}}};
    Transport *transport = enet_transport_dial_over(path, &setup, clock_now_us(), &(Error){0});
    require(transport != NULL);
    player_join(player, name, identity, NULL, transport, clock_now_us());
    AWAIT(rig, client_state(player->client) >= CLIENT_PLAYING);
    return player;
}
