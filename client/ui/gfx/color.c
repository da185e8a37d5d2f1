#include "client/ui/gfx/color.h"

#include "base/memory.h"

static uint8_t mix_channel(uint8_t from, uint8_t to, float share) {
    return (uint8_t)round_to_int(lerp_float(from, to, share));
}

Color color_mix(Color from, Color to, float share) {
    share = clamp_float(share, 0, 1);
    return (Color){mix_channel(from.r, to.r, share), mix_channel(from.g, to.g, share),
                   mix_channel(from.b, to.b, share), mix_channel(from.a, to.a, share)};
}

Color team_color(Team team) {
    static const uint32_t colors[TEAM_COUNT] = {[TEAM_NONE] = 0xC9D1DC,
                                                [TEAM_BLUE] = 0x4DA8FF,
                                                [TEAM_RED] = 0xFF5A52,
                                                [TEAM_ENEMY] = 0xFF8A3C};
    return color_hex(colors[team]);
}

Color player_color(Mode mode, Side side) {
    // Neighbours differ most, since a small match uses only the first few.
    static const uint32_t colors[] = {0x4DB8FF, 0xFFD23F, 0xFF7AC6, 0x5CE68A, 0xB48CFF, 0xFF9440,
                                      0x3FE6DA, 0xFF6259, 0xC6F048, 0xF2F4F8, 0x8094FF, 0xE8B98A};
    if (mode == MODE_TEAMS || side.owner == NO_INDEX) {
        return team_color(side.team);
    }
    return color_hex(colors[side.owner % COUNT_OF(colors)]);
}

Color pickup_color(PickupKind kind) {
    static const uint32_t colors[PICKUP_KIND_COUNT] = {
        [PICKUP_NONE] = 0xC9D1DC,  [PICKUP_REPAIR] = 0x5CF08A,  [PICKUP_SPREAD] = 0xFFD23F,
        [PICKUP_RAPID] = 0x4FE0FF, [PICKUP_CURVING] = 0xC996FF, [PICKUP_SPEEDING] = 0x4FE0FF};
    return color_hex(colors[kind]);
}
