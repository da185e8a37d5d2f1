#include "ai/ballistics.h"

#include "sim/content/tick.h"

enum { REFINEMENTS = 3, ARC_CHORDS = 5 };

// Nobody holds a course for longer, so leading further would only miss by more.
static const float longest_lead_s = 1.2F;

static float mean_speed(const ShotSpec *spec, float flight_s) {
    const ShotLaw *law = &spec->law;
    const float speed = law->acceleration == 0
                            ? spec->speed
                            : clamp_float(spec->speed + law->acceleration * flight_s / 2,
                                          law->min_speed, law->max_speed);
    return max_float(speed, 1);
}

// Solves |gap - gravity t²/2| = speed t, a quadratic in t². Negative if the shot falls short.
static float flight_time_s(Vec2 gap, float speed, float gravity, bool lob) {
    const float b = gravity * gap.y + speed * speed;
    const float discriminant = b * b - gravity * gravity * vec2_dot(gap, gap);
    if (b <= 0 || discriminant < 0) {
        return -1;
    }
    const float sum = b + sqrtf(discriminant);
    return lob && gravity > 1 ? sqrtf(2 * sum) / gravity : sqrtf(2 * vec2_dot(gap, gap) / sum);
}

Solution ballistics_solve(const ShotSpec *spec, Vec2 from, MovingPoint point, bool lob) {
    Solution solution = {.toward = point.position, .meeting = point.position};
    for (int32_t i = 0; i < REFINEMENTS; i++) {
        const Vec2 gap = vec2_sub(solution.meeting, from);
        // The shot starts at the muzzle, which is as good as flying a little faster.
        const float head_start = 1 + spec->muzzle_px / max_float(vec2_length(gap), 4 * TILE_PX);
        const float flight_s = flight_time_s(gap, mean_speed(spec, solution.flight_s) * head_start,
                                             spec->law.gravity, lob);
        if (flight_s < 0) {
            return solution;
        }
        solution.flight_s = flight_s;
        solution.meeting =
            vec2_along(point.position, point.velocity, min_float(flight_s, longest_lead_s));
    }
    solution.in_range = solution.flight_s < (float)spec->life_ticks * TICK_S;
    if (!solution.in_range) {
        return solution;
    }
    solution.toward = solution.meeting;
    solution.toward.y -= spec->law.gravity * solution.flight_s * solution.flight_s / 2;
    return solution;
}

bool ballistics_path_is_clear(const Map *map, Vec2 from, const Solution *solution) {
    const Vec2 drop = vec2_sub(solution->meeting, solution->toward);
    const int32_t chords = vec2_is_zero(drop) ? 1 : ARC_CHORDS;
    const Rect bounds = map_bounds(map);
    Vec2 at = from;
    for (int32_t chord = 1; chord <= chords; chord++) {
        const float share = (float)chord / (float)chords;
        const Vec2 next = vec2_along(vec2_lerp(from, solution->toward, share), drop, share * share);
        if (!rect_contains(bounds, next) || map_raycast(map, at, next).hit) {
            return false;
        }
        at = next;
    }
    return true;
}
