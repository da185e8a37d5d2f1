// service_manager.h: tells systemd, or its like, how the server is. Without one, it does nothing.
#pragma once

#include <stdint.h>

typedef enum { SERVICE_READY, SERVICE_ALIVE, SERVICE_STOPPING } ServiceState;

// Never blocks.
void service_manager_notify(ServiceState state);
// How long it waits for SERVICE_ALIVE before it takes the server for hung. 0 if it keeps no watch.
int64_t service_manager_patience_us(void);
