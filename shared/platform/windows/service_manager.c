// The server is no Windows service, so there is nobody to tell.
#include "platform/service_manager.h"

void service_manager_notify(ServiceState state) {
    (void)state;
}

int64_t service_manager_patience_us(void) {
    return 0;
}
