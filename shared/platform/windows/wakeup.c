#include "platform/wakeup.h"

#include "platform/windows/win32.h"

#include <stdlib.h>

#include "base/memory.h"

_Static_assert((DWORD)WAIT_FOR_EVER == INFINITE, "timeouts are passed on as they are");

Wakeup *wakeup_create(Error *error) {
    HANDLE event = CreateEventW(NULL, TRUE, FALSE, NULL);
    if (event == NULL) {
        win32_fail(error);
        return NULL;
    }
    Wakeup *wakeup = memory_alloc(1, sizeof *wakeup);
    wakeup->event = event;
    return wakeup;
}

void wakeup_destroy(Wakeup *wakeup) {
    CloseHandle(wakeup->event);
    free(wakeup);
}

void wakeup_signal(const Wakeup *wakeup) {
    SetEvent(wakeup->event);
}

void wakeup_clear(const Wakeup *wakeup) {
    ResetEvent(wakeup->event);
}

bool wakeup_wait(const Wakeup *wakeup, int32_t timeout_ms) {
    return WaitForSingleObject(wakeup->event, (DWORD)timeout_ms) == WAIT_OBJECT_0;
}
