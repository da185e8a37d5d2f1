#include "client/ui/gfx/color.h"

static uint8_t mix_channel(uint8_t from, uint8_t to, float share) {
    return (uint8_t)round_to_int(lerp_float(from, to, share));
}

Color color_mix(Color from, Color to, float share) {
    share = clamp_float(share, 0, 1);
    return (Color){mix_channel(from.r, to.r, share), mix_channel(from.g, to.g, share),
                   mix_channel(from.b, to.b, share), mix_channel(from.a, to.a, share)};
}
