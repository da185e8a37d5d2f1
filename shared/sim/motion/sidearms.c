#include "sim/motion/sidearms.h"

enum { DRONE_CONVERGES_PX = 340 };

Pose sidearms_drone_pose(Pose aim, float aside_px) {
    const Vec2 ahead = angle_direction(aim.heading_rad);
    return (Pose){vec2_along(aim.position, vec2_right(ahead), aside_px),
                  angle_of(vec2_along(ahead, vec2_right(ahead), -aside_px / DRONE_CONVERGES_PX))};
}

uint32_t sidearms_launches(const Vehicle *vehicle, const Arena *arena, Weapon weapon, Tick tick,
                           Side side, Launch launches[WEAPON_LAUNCHES_MAX]) {
    uint32_t count = 0;
    launches[count++] = vehicle_launch(vehicle, arena, weapon, tick, side);
    for (UpgradeSet left = weapon == WEAPON_GUN ? vehicle->upgrades : 0; left != 0;
         left &= left - 1) {
        const UpgradeSpec *spec = &upgrade_specs[upgrades_first(left)];
        if (spec->trigger == FIRES_WITH_GUN && vehicle->volleys % spec->every_volleys == 0) {
            const Pose aim = {vehicle->position, vehicle->aim_rad};
            launches[count++] = launch_make(arena, spec->shot, tick, side.owner, side.team,
                                            sidearms_drone_pose(aim, spec->drone_px));
        }
    }
    return count;
}
