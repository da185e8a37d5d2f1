#include "tests/web/loss/lossy_link.h"

#include <fcntl.h>
#include <linux/if.h>
#include <linux/if_tun.h>
#include <poll.h>
#include <pthread.h>
#include <sched.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "base/memory.h"
#include "platform/clock.h"
#include "tests/support/test.h"

enum { PACKET_BYTES = 2048, NS_PER_US = 1000 };

typedef struct {
    struct pollfd devices[2];
    BadLink *link; // a packet's tag is the device that it leaves by
} Carrier;

int lossy_link_enter(const char *ip) {
    require(unshare(CLONE_NEWNET) == 0);
    const int device = open("/dev/net/tun", O_RDWR | O_CLOEXEC | O_NONBLOCK);
    struct ifreq request = {.ifr_name = "lossy", .ifr_flags = IFF_TUN | IFF_NO_PI};
    require(device >= 0 && ioctl(device, TUNSETIFF, &request) == 0);
    char command[128];
    snprintf(command, sizeof command,
             "ip link set lo up && ip address add %s/24 dev lossy && ip link set lossy up", ip);
    require(system(command) == 0);
    return device;
}

static void *carry(void *context) {
    Carrier *carrier = context;
    for (;;) {
        const int64_t left_us = bad_link_next_us(carrier->link) - clock_now_us();
        const int64_t wait_us = left_us < 0 ? 0 : left_us < US_PER_S ? left_us : US_PER_S - 1;
        ppoll(carrier->devices, 2, &(struct timespec){.tv_nsec = wait_us * NS_PER_US}, NULL);
        for (uint32_t from = 0; from < 2; from++) {
            uint8_t bytes[PACKET_BYTES];
            for (ssize_t size; (size = read(carrier->devices[from].fd, bytes, sizeof bytes)) > 0;) {
                bad_link_push(carrier->link, clock_now_us(),
                              (LinkPacket){1 - from, bytes, (size_t)size});
            }
        }
        for (LinkPacket packet; bad_link_pop(carrier->link, clock_now_us(), &packet);) {
            require(write(carrier->devices[packet.tag].fd, packet.bytes, packet.size) > 0);
        }
    }
    return NULL;
}

void lossy_link_start(int device, int other_device, LinkQuality quality) {
    Carrier *carrier = memory_alloc(1, sizeof *carrier);
    *carrier = (Carrier){{{.fd = device, .events = POLLIN}, {.fd = other_device, .events = POLLIN}},
                         bad_link_create(quality, 1)};
    pthread_t thread;
    require(pthread_create(&thread, NULL, carry, carrier) == 0 && pthread_detach(thread) == 0);
}
