#include "sim/modes/mode_hooks.h"

#include "sim/modes/conquest.h"
#include "sim/modes/coop.h"
#include "sim/modes/ctf.h"
#include "sim/modes/teams.h"
#include "sim/modes/versus.h"

const ModeHooks *mode_hooks(Mode mode) {
    static const ModeHooks *const hooks[MODE_COUNT] = {[MODE_COOP] = &coop_hooks,
                                                       [MODE_DEATHMATCH] = &versus_hooks,
                                                       [MODE_TEAMS] = &teams_hooks,
                                                       [MODE_CTF] = &ctf_hooks,
                                                       [MODE_CONQUEST] = &conquest_hooks};
    return hooks[mode];
}
