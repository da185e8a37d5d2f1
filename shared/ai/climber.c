#include "ai/climber.h"

enum { HOP_THOUGHTS = 15, MAX_BALKS = 3 };

static void measure_jump(Climber *climber, const DriveLaw *law) {
    const DriveLaw *known = &climber->law;
    if (known->jump != law->jump || known->gravity != law->gravity ||
        known->acceleration != law->acceleration || known->resistance != law->resistance) {
        climber->law = *law;
        ledges_measure_jump(&climber->ledges, law);
    }
}

void climber_forget_way(Climber *climber) {
    climber->hop_thoughts = 0;
}

bool climber_think(Climber *climber, const Senses *senses, Vec2 goal, Vec2 *way) {
    const Arena *arena = senses->arena;
    const DriveState tank = drive_state_of(&senses->scene->vehicle);
    Tile footing;
    if (climber->leap.active || !leap_footing(&arena->map, tank.position, &footing)) {
        *way = (Vec2){clamp_float(tank.velocity.x, -1, 1), 0};
        return true;
    }
    climber->hop_thoughts = tick_down(climber->hop_thoughts);
    if (climber->hop_thoughts == 0 || footing.y != climber->hop.from.y) {
        measure_jump(climber, &arena->drive);
        climber->hop = ledges_first_hop(&climber->ledges, &arena->map, footing, goal);
        climber->hop_thoughts = HOP_THOUGHTS;
        climber->balks = 0;
    }

    const Hop hop = climber->hop;
    const float take_off_px = map_tile_centre(hop.from).x;
    const float gap_px = fabsf(take_off_px - tank.position.x);
    *way = (Vec2){leap_stick_toward(&arena->drive, tank, take_off_px), 0};
    if (tile_equal(hop.from, hop.to)) {
        if (gap_px < TILE_PX / 2.0F) {
            climber_forget_way(climber);
        }
        return gap_px >= TILE_PX / 2.0F;
    }
    if (gap_px < 1.25F * TILE_PX && leap_plan(&climber->leap, arena, tank, hop.to)) {
        climber_forget_way(climber);
    } else if (gap_px < TILE_PX / 2.0F && ++climber->balks > MAX_BALKS) {
        ledges_note_failure(&climber->ledges, hop);
        climber_forget_way(climber);
    }
    return true;
}
