#include "platform/signals.h"

#include "platform/windows/win32.h"

// NOLINTNEXTLINE(*-non-const-global-variables): a console's handler can reach nothing else
static struct {
    SRWLOCK lock;
    const Wakeup *wakeup;
    const char *cause;
} stop;

// Runs on a thread of its own.
static BOOL WINAPI note_stop(DWORD event) {
    const bool is_key = event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT;
    AcquireSRWLockExclusive(&stop.lock);
    stop.cause = is_key ? "Ctrl-C" : "its window was closed";
    if (stop.wakeup != NULL) {
        wakeup_signal(stop.wakeup);
    }
    ReleaseSRWLockExclusive(&stop.lock);
    if (!is_key) {
        // Returning would end the program at once. Windows grants it 5 s to end by itself.
        Sleep(INFINITE);
    }
    return TRUE;
}

void signals_survive_failed_writes(void) {
    // On Windows they only ever fail.
}

void signals_block(void) {
    signals_catch(NULL);
}

void signals_catch(const Wakeup *wakeup) {
    AcquireSRWLockExclusive(&stop.lock);
    stop.wakeup = wakeup;
    ReleaseSRWLockExclusive(&stop.lock);
    SetConsoleCtrlHandler(note_stop, TRUE);
}

const char *signals_stop_cause(void) {
    AcquireSRWLockExclusive(&stop.lock);
    const char *cause = stop.cause;
    ReleaseSRWLockExclusive(&stop.lock);
    return cause;
}

bool signals_await_reload(const Wakeup *interrupt) {
    wakeup_wait(interrupt, WAIT_FOR_EVER); // Windows has no such request
    return false;
}
