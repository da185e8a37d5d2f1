// The wire tells carriers and sockets apart, even where address and port are the same.
#include "net/enet_transport.h"
#include "net/header.h"
#include "tests/support/test.h"

// Holds one datagram each way.
typedef struct {
    NetPath path;
    Datagram in, out;
} Hatch;

static size_t receive(NetPath *path, int64_t now_us, Datagram *datagrams, size_t capacity) {
    (void)now_us, (void)capacity;
    Hatch *hatch = (Hatch *)path;
    datagrams[0] = hatch->in;
    hatch->in.size = 0;
    return datagrams[0].size > 0;
}

static size_t transmit(NetPath *path, int64_t now_us, const Datagram *datagrams, size_t count) {
    (void)now_us;
    ((Hatch *)path)->out = datagrams[count - 1];
    return 0;
}

static void destroy(NetPath *path) {
    (void)path;
}

static Route route_by(uint32_t web_socket) {
    return (Route){.remote = address_ipv4(0xC0000207, 4711), .web_socket = web_socket};
}

static uint32_t ask_cookie(Transport *server, Hatch *hatch, uint32_t web_socket) {
    hatch->in.route = route_by(web_socket);
    hatch->in.size = (uint32_t)probe_write(
        &(Probe){.kind = PROBE_ASK_COOKIE, .version = PROTOCOL_VERSION}, hatch->in.bytes);
    server->receive(server, 0);
    Probe answer;
    require(probe_read(hatch->out.bytes, hatch->out.size, &answer));
    assert_int_equal(hatch->out.route.web_socket, web_socket);
    return answer.cookie;
}

TEST(a_cookie_is_good_only_on_the_carrier_and_socket_that_it_was_given_to) {
    enum { ROUTES = 3 };
    Hatch hatch = {.path = {.receive = receive, .send = transmit, .destroy = destroy}};
    Transport *server =
        enet_transport_listen(&hatch.path, &(ListenSetup){.max_clients = 4}, &(Error){0});
    require(server != NULL);
    uint32_t connections = 0;
    for (uint32_t given = 0; given < ROUTES; given++) {
        const uint32_t cookie = ask_cookie(server, &hatch, given);
        for (uint32_t used = 0; used < ROUTES; used++) {
            hatch.in = (Datagram){
                .route = route_by(used), .size = DATAGRAM_MAX_BYTES, .bytes[HEADER_BYTES] = 9};
            header_write((Header){.kind = DATAGRAM_REQUEST, .number = cookie}, hatch.in.bytes);
            hatch.out.size = 0;
            server->receive(server, 0);
            assert_int_equal(header_read(&hatch.out).kind, used == given ? DATAGRAM_RESPONSE : 0);
            // The same request from another socket is another connection, not a repeat.
            connections += hatch.out.size > 0 && hatch.out.route.web_socket == used;
        }
    }
    assert_int_equal(connections, ROUTES);
    server->destroy(server);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cookie_is_good_only_on_the_carrier_and_socket_that_it_was_given_to),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
