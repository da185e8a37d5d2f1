#include "net/enet_platform.h"

#include <assert.h>
#include <string.h>

#include "net/seal.h"

enum { OUR_SOCKET = 0x7FFFFFF0 }; // a number that no system gives out

// NOLINTNEXTLINE(*-non-const-global-variables): ENet's platform functions take no context
static _Thread_local EnetPlatform *current;

void enet_platform_use(EnetPlatform *platform) {
    current = platform;
}

// ENet never checks that a message's fragments cover it, so a gap would hold whatever the memory
// last did, such as another team's chat.
static void *ENET_CALLBACK take_memory(size_t size) {
    void *memory = block_pool_take(&current->pool, size);
    return memory != NULL ? memset(memory, 0, size) : NULL;
}

static void ENET_CALLBACK give_memory(void *memory) {
    block_pool_give(&current->pool, memory);
}

void enet_platform_use_pools(void) {
    enet_initialize_with_callbacks(ENET_VERSION, &(ENetCallbacks){take_memory, give_memory, NULL});
}

ENetHost *enet_platform_create_host(uint32_t peers, Error *error) {
    ENetHost *host = enet_host_create(NULL, peers, CHANNEL_COUNT, 0, 0);
    if (host == NULL) {
        error_set(error, "there is not enough memory for %u connections", peers);
    } else if (host->socket != OUR_SOCKET) {
        error_set(error,
                  "this ENet library uses its own sockets, so nothing would be encrypted; build "
                  "Sortie again on this system, as its README says");
        enet_host_destroy(host);
        return NULL;
    }
    return host;
}

int enet_socket_send(ENetSocket socket, const ENetAddress *address, const ENetBuffer *buffers,
                     size_t count) {
    (void)socket;
    uint8_t bytes[SEAL_PLAIN_MAX_BYTES];
    size_t size = 0;
    for (const ENetBuffer *buffer = buffers; buffer < buffers + count; buffer++) {
        assert(buffer->dataLength <= sizeof bytes - size);
        memcpy(bytes + size, buffer->data, buffer->dataLength);
        size += buffer->dataLength;
    }
    current->send(current->owner, enet_address_peer(*address), bytes, size);
    return (int)size;
}

int enet_socket_receive(ENetSocket socket, ENetAddress *address, ENetBuffer *buffers,
                        size_t count) {
    (void)socket;
    assert(count == 1 && buffers->dataLength >= SEAL_PLAIN_MAX_BYTES);
    PeerId from = 0;
    const size_t size = current->receive(current->owner, buffers->data, &from);
    *address = enet_address_of_peer(from);
    return (int)size;
}

enet_uint32 enet_time_get(void) {
    return current->now_ms;
}

enet_uint32 enet_host_random_seed(void) {
    enet_uint32 seed = 0;
    auth_random(&seed, sizeof seed);
    return seed;
}

ENetSocket enet_socket_create(ENetSocketType type) {
    (void)type;
    return OUR_SOCKET;
}

// ENet's portable files name the rest too, but a made-up socket has nothing to do for them.

int enet_initialize(void) {
    return 0;
}

int enet_socket_set_option(ENetSocket socket, ENetSocketOption option, int value) {
    (void)socket, (void)option, (void)value;
    return 0;
}

void enet_socket_destroy(ENetSocket socket) {
    (void)socket;
}

int enet_socket_bind(ENetSocket socket, const ENetAddress *address) {
    (void)socket, (void)address;
    return -1;
}

int enet_socket_get_address(ENetSocket socket, ENetAddress *address) {
    (void)socket, (void)address;
    return -1;
}

int enet_socket_wait(ENetSocket socket, enet_uint32 *condition, enet_uint32 timeout_ms) {
    (void)socket, (void)timeout_ms;
    *condition = ENET_SOCKET_WAIT_NONE;
    return 0;
}
