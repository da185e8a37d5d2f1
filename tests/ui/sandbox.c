#include "tests/ui/sandbox.h"

#include <net/if.h>
#include <sched.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <unistd.h>

#include "tests/support/test.h"

static const char marker[] = "SORTIE_TEST_SANDBOX";

static bool write_proc(const char *path, const char *text) {
    FILE *file = fopen(path, "w");
    if (file == NULL) {
        return false;
    }
    const bool written = fputs(text, file) >= 0;
    return fclose(file) == 0 && written;
}

static bool become_root_of_own_namespace(void) {
    char users[32];
    char groups[32];
    snprintf(users, sizeof users, "0 %u 1", geteuid());
    snprintf(groups, sizeof groups, "0 %u 1", getegid());
    // Some systems allow the namespace and then refuse the map, so try it on a child first.
    return system("unshare --map-root-user --net true 2>/dev/null") == 0 &&
           unshare(CLONE_NEWUSER | CLONE_NEWNET) == 0 && write_proc("/proc/self/uid_map", users) &&
           write_proc("/proc/self/setgroups", "deny") && write_proc("/proc/self/gid_map", groups);
}

static bool raise_loopback(void) {
    const int control = socket(AF_INET, SOCK_DGRAM, 0);
    struct ifreq request = {.ifr_name = "lo", .ifr_flags = IFF_UP | IFF_LOOPBACK | IFF_RUNNING};
    const bool raised = ioctl(control, SIOCSIFFLAGS, &request) == 0;
    close(control);
    return raised;
}

bool sandbox_enter(void) {
    unsetenv(marker);
    return (unshare(CLONE_NEWNET) == 0 || become_root_of_own_namespace()) && raise_loopback() &&
           setenv(marker, "1", 1) == 0;
}

void sandbox_require(void) {
    if (getenv(marker) == NULL) {
        print_message("Skipped: this system does not let the test make a network namespace.\n");
        skip();
    }
}
