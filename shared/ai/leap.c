#include "ai/leap.h"

#include "ai/ledges.h"
#include "base/memory.h"

enum { LONGEST_LEAP_TICKS = 3 * TICKS_PER_S, LONGEST_RUN_TICKS = TICKS_PER_S / 2 };

bool leap_footing(const Map *map, Vec2 position, Tile *tile) {
    static const float offsets_px[] = {0, 0.01F - DRIVE_HALF_PX, DRIVE_HALF_PX - 0.01F};
    const int32_t y = map_tile_of(position.y);
    if (map_tile_of(position.y + DRIVE_HALF_PX + 0.5F) == y) {
        return false;
    }
    for (size_t i = 0; i < COUNT_OF(offsets_px); i++) {
        const int32_t x = map_tile_of(position.x + offsets_px[i]);
        if (ledges_can_stand(map, x, y)) {
            *tile = (Tile){(uint16_t)x, (uint16_t)y};
            return true;
        }
    }
    return false;
}

float leap_stick_toward(const DriveLaw *law, DriveState tank, float x_px) {
    const float coast_px =
        tank.velocity.x * law->resistance / max_float(1 - law->resistance, 0.02F);
    const float gap_px = x_px - tank.position.x - coast_px;
    return (float)((gap_px > 2) - (gap_px < -2));
}

Move leap_step(Leap *leap, const Arena *arena, DriveState tank) {
    Tile footing;
    const bool standing =
        tank.velocity.y >= 0 && leap_footing(&arena->map, tank.position, &footing);
    const int32_t since_jump = leap->age_ticks++ - leap->run_ticks;
    leap->airborne |= !standing;
    leap->active = leap->airborne ? !standing && since_jump < LONGEST_LEAP_TICKS
                                  : since_jump < LONGEST_RUN_TICKS;
    const bool rising = since_jump >= 0 && since_jump < leap->rise_ticks;
    const float x_px = rising ? tank.position.x : map_tile_centre(leap->to).x;
    return (Move){.stick = {leap_stick_toward(&arena->drive, tank, x_px), 0},
                  .jump = leap->jumps && since_jump == 0};
}

static bool on_same_ledge(const Map *map, Tile a, Tile b) {
    for (int32_t x = min_int(a.x, b.x); x <= max_int(a.x, b.x); x++) {
        if (!ledges_can_stand(map, x, a.y)) {
            return false;
        }
    }
    return a.y == b.y;
}

static bool rehearse(Leap leap, const Arena *arena, DriveState tank) {
    const float too_low_px = map_tile_centre(leap.to).y + TILE_PX / 2.0F;
    for (;;) {
        const Move move = leap_step(&leap, arena, tank);
        if (!leap.active || (tank.velocity.y > 0 && tank.position.y > too_low_px)) {
            break;
        }
        tank = drive_step(tank, &arena->drive, &arena->map, move.stick, move.jump);
    }
    Tile footing;
    return leap_footing(&arena->map, tank.position, &footing) &&
           on_same_ledge(&arena->map, footing, leap.to);
}

bool leap_plan(Leap *leap, const Arena *arena, DriveState tank, Tile to) {
    static const Leap styles[] = {
        {.jumps = false},
        {.jumps = true},
        {.jumps = true, .rise_ticks = 8},
        {.jumps = true, .rise_ticks = 18},
        {.jumps = true, .run_ticks = 4},
        {.jumps = true, .run_ticks = 8},
        {.jumps = true, .run_ticks = 12},
    };
    const bool downward = to.y > map_tile_of(tank.position.y);
    for (size_t i = downward ? 0 : 1; i < COUNT_OF(styles); i++) {
        Leap attempt = styles[i];
        attempt.active = true;
        attempt.to = to;
        if (rehearse(attempt, arena, tank)) {
            *leap = attempt;
            return true;
        }
    }
    return false;
}
