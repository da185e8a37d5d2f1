#include "sim/modes/mode_hooks.h"

#include "sim/modes/coop.h"
#include "sim/modes/versus.h"

const ModeHooks *mode_hooks(Mode mode) {
    static const ModeHooks *const hooks[MODE_COUNT] = {
        [MODE_COOP] = &coop_hooks, [MODE_DEATHMATCH] = &versus_hooks, [MODE_TEAMS] = &versus_hooks};
    return hooks[mode];
}
