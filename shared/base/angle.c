#include "base/angle.h"

Vec2 angle_direction(float rad) {
    const int32_t quarters = round_to_int(rad * (2 / ANGLE_PI));
    const float x = (float)((double)rad - quarters * 1.5707963267948966);
    const float xx = x * x;
    // Taylor series: within an eighth of a turn, the first term left out is below 3e-8.
    const float sine =
        x + x * xx * (-1.0F / 6 + xx * (1.0F / 120 + xx * (-1.0F / 5040 + xx * (1.0F / 362880))));
    const float cosine =
        1 + xx * (-1.0F / 2 + xx * (1.0F / 24 + xx * (-1.0F / 720 + xx * (1.0F / 40320))));
    const Vec2 by_quarter[] = {{cosine, sine}, {-sine, cosine}, {-cosine, -sine}, {sine, -cosine}};
    return by_quarter[(uint32_t)quarters & 3U];
}

// For ratios from 0 to 1.
static float arctangent(float ratio) {
    // Above tan(pi/8), measure from the diagonal, so that the series converges quickly.
    const bool from_diagonal = ratio > 0.41421356F;
    const float x = from_diagonal ? (ratio - 1) / (ratio + 1) : ratio;
    const float xx = x * x;
    const float tail = 1.0F / 9 + xx * (-1.0F / 11 + xx * (1.0F / 13 - xx * (1.0F / 15)));
    const float series = x + x * xx * (-1.0F / 3 + xx * (1.0F / 5 + xx * (-1.0F / 7 + xx * tail)));
    return from_diagonal ? ANGLE_PI / 4 + series : series;
}

float angle_of(Vec2 v) {
    if (vec2_is_zero(v)) {
        return 0;
    }
    const float across = fabsf(v.x);
    const float down = fabsf(v.y);
    const float shallow = arctangent(min_float(across, down) / max_float(across, down));
    const float in_quadrant = down > across ? ANGLE_PI / 2 - shallow : shallow;
    const float in_half = v.x < 0 ? ANGLE_PI - in_quadrant : in_quadrant;
    return v.y < 0 ? -in_half : in_half;
}
