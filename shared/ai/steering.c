#include "ai/steering.h"

#include <float.h>

#include "ai/threats.h"

#define DIAGONAL 0.70710678F

enum { COMPASS_POINTS = 8, OPTIONS_MAX = 2 + 3 * COMPASS_POINTS, PROGRESS_STEP = 2 };

static const Vec2 compass[COMPASS_POINTS] = {
    {1, 0},  {DIAGONAL, DIAGONAL},   {0, 1},  {-DIAGONAL, DIAGONAL},
    {-1, 0}, {-DIAGONAL, -DIAGONAL}, {0, -1}, {DIAGONAL, -DIAGONAL}};

// Costs are in reversals: going opposite to the wanted way costs 1.
static const float hit_cost = 5;
static const float stale_cost = 0.6F;
static const float change_cost = 0.15F;
static const float wall_cost = 0.8F;
static const float jump_cost = 0.2F;

typedef struct {
    int32_t count;
    Move moves[OPTIONS_MAX];
    float costs[OPTIONS_MAX]; // before walls and threats, which only add
} Options;

// What following a move would cost in walls met. Writes the first `steps` of its track.
typedef float Forecast(const Senses *senses, Move move, Vec2 wanted, int32_t steps, Track *track);

DriveState drive_state_of(const Vehicle *vehicle) {
    return (DriveState){vehicle->position, vehicle->velocity, vehicle->air_ticks};
}

static void offer(Options *options, Move move, Vec2 wanted, float extra_cost) {
    options->moves[options->count] = move;
    options->costs[options->count] = vec2_distance_squared(move.stick, wanted) / 4 + extra_cost;
    options->count++;
}

// Forecasts are the dear part, so it tries the likeliest first and stops when no other can win.
static Move choose(const Senses *senses, Options *options, Vec2 wanted, Forecast *forecast) {
    Threats threats;
    threats_gather(&threats, senses);
    const bool threatened = threats.shot_count + senses->missiles.count > 0;
    Move best = options->moves[0];
    float best_cost = FLT_MAX;
    for (;;) {
        int32_t next = 0;
        for (int32_t i = 1; i < options->count; i++) {
            next = options->costs[i] < options->costs[next] ? i : next;
        }
        float cost = options->costs[next];
        if (!(cost < best_cost)) {
            return best;
        }
        options->costs[next] = FLT_MAX;
        Track track = {{senses->position}};
        cost += forecast(senses, options->moves[next], wanted,
                         threatened ? TRACK_STEPS : PROGRESS_STEP, &track);
        cost += threatened ? hit_cost * threats_risk(&threats, &track) : 0;
        if (cost < best_cost) {
            best_cost = cost;
            best = options->moves[next];
        }
    }
}

static float forecast_plane(const Senses *senses, Move move, Vec2 wanted, int32_t steps,
                            Track *track) {
    (void)wanted;
    const Rect bounds = map_bounds(&senses->arena->map);
    const float step_px = senses->arena->rules.plane_speed * TRACK_STEP_S;
    float cost = 0;
    for (int32_t step = 0; step < steps; step++) {
        const Vec2 free = vec2_along(track->at[step], move.stick, step_px);
        track->at[step + 1] = rect_clamp(bounds, free);
        cost += rect_contains(bounds, free) ? 0 : wall_cost / TRACK_STEPS;
    }
    return cost;
}

Vec2 steer_plane(const Senses *senses, Vec2 wanted, Vec2 held) {
    const Vec2 half_point = {0.92387953F, 0.38268343F};
    Options options = {0};
    offer(&options, (Move){.stick = wanted}, wanted, 0);
    offer(&options, (Move){0}, wanted, 0.1F);
    for (int32_t i = 0; i < COMPASS_POINTS; i++) {
        offer(&options, (Move){.stick = compass[i]}, wanted, 0.02F);
        offer(&options, (Move){.stick = vec2_rotate(compass[i], half_point)}, wanted, 0.02F);
        offer(&options, (Move){.stick = vec2_scale(compass[i], 0.45F)}, wanted, 0.05F);
    }
    for (int32_t i = 1; i < options.count; i++) {
        options.costs[i] += change_cost * vec2_distance_squared(options.moves[i].stick, held);
    }
    return choose(senses, &options, wanted, forecast_plane).stick;
}

// Charges for the progress that walls take away, so sliding into a gap beats pushing at its rim.
static float forecast_tank(const Senses *senses, Move move, Vec2 wanted, int32_t steps,
                           Track *track) {
    const Arena *arena = senses->arena;
    const DriveLaw *law = &arena->drive;
    DriveState tank = drive_state_of(&senses->scene->vehicle);
    float free_speed = vec2_dot(tank.velocity, wanted);
    for (int32_t step = 0; step < steps; step++) {
        for (int32_t tick = 0; tick < TRACK_STEP_TICKS; tick++) {
            tank = drive_step(tank, law, &arena->map, move.stick, move.jump && step == 0);
        }
        track->at[step + 1] = tank.position;
    }

    const float push = vec2_dot(move.stick, wanted) * law->acceleration;
    float free_px = 0;
    for (int32_t tick = 0; tick < PROGRESS_STEP * TRACK_STEP_TICKS; tick++) {
        free_speed = (free_speed + push) * law->resistance;
        free_px += free_speed;
    }
    const Vec2 moved = vec2_sub(track->at[PROGRESS_STEP], track->at[0]);
    const float lost_px = free_px - vec2_dot(moved, wanted);
    return wall_cost * clamp_float(lost_px / max_float(free_px, 1), 0, 1);
}

Move steer_tank(const Senses *senses, Move wanted, Vec2 held, bool stale) {
    Options options = {0};
    if (senses->arena->map.side_view) {
        for (int32_t way = -1; way <= 1; way++) {
            const Vec2 stick = {(float)way, 0};
            offer(&options, (Move){stick, wanted.jump}, wanted.stick, 0);
            offer(&options, (Move){stick, !wanted.jump}, wanted.stick, jump_cost);
        }
    } else {
        for (int32_t i = 0; i < COMPASS_POINTS; i++) {
            const bool same = vec2_dot(compass[i], held) > 0.9F;
            const float habit_cost = stale ? stale_cost : -change_cost;
            offer(&options, (Move){.stick = compass[i]}, wanted.stick, same ? habit_cost : 0);
        }
    }
    return choose(senses, &options, wanted.stick, forecast_tank);
}
