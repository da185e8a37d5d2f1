#include "sim/content/mode_spec.h"

#include <stddef.h>

const char *const mode_names[MODE_COUNT + 1] = {[MODE_COOP] = "coop",
                                                [MODE_DEATHMATCH] = "deathmatch",
                                                [MODE_TEAMS] = "teams",
                                                [MODE_CTF] = "ctf",
                                                [MODE_CONQUEST] = "conquest"};

// clang-format off
const ModeSpec mode_specs[MODE_COUNT] = {
    [MODE_COOP] = {
        .title = "Co-op",
        .blurb = "Fly together against fifteen waves of tanks, searchlights and bosses. Hover over "
                 "a team-mate's wreck to revive them.",
        .vehicle = BODY_PLANE, .weapons = ALL_WEAPONS, .sides = SIDES_ALL_TOGETHER,
        .has_waves = true, .leaves_wrecks = true, .collisions = collisions_over_walls,
        .pickups = {PICKUP_REPAIR, PICKUP_SPREAD, PICKUP_RAPID}},
    [MODE_DEATHMATCH] = {
        .title = "Deathmatch",
        .blurb = "Every tank for itself, with machine gun, bouncing shells and homing missiles. "
                 "Each kill scores a point.",
        .vehicle = BODY_PLAYER_TANK, .weapons = ALL_WEAPONS, .sides = SIDES_EACH_ALONE,
        .allows_side_view = true, .collisions = collisions_among_walls,
        .pickups = {PICKUP_REPAIR, PICKUP_REPAIR, PICKUP_SPREAD, PICKUP_CURVING, PICKUP_SPEEDING}},
    [MODE_TEAMS] = {
        .title = "Teams",
        .blurb = "Blue tanks against red. Each kill scores a point for your side, and your shots "
                 "never hurt a team-mate.",
        .vehicle = BODY_PLAYER_TANK, .weapons = ALL_WEAPONS, .sides = SIDES_TWO_TEAMS,
        .allows_side_view = true, .collisions = collisions_among_walls,
        .pickups = {PICKUP_REPAIR, PICKUP_REPAIR, PICKUP_SPREAD, PICKUP_CURVING, PICKUP_SPEEDING}},
    [MODE_CTF] = {
        .title = "Capture the flag",
        .blurb = "Take the other team's flag and bring it to yours. You score only while your own "
                 "flag is home.",
        .goal = "Bring their flag to yours, and guard your own",
        .vehicle = BODY_PLAYER_TANK, .weapons = ALL_WEAPONS, .sides = SIDES_TWO_TEAMS,
        .objective = OBJECTIVE_FLAGS,
        .allows_side_view = true, .collisions = collisions_among_walls,
        .pickups = {PICKUP_REPAIR, PICKUP_REPAIR, PICKUP_SPREAD, PICKUP_CURVING, PICKUP_SPEEDING}},
    [MODE_CONQUEST] = {
        .title = "Conquest",
        .blurb = "Tanks take zones, and planes clear the way. Hold more than the other team to drain "
                 "its tickets.",
        .goal = "Hold more zones to drain their tickets",
        .vehicle = BODY_PLAYER_TANK, .other_vehicle = BODY_FIGHTER, .weapons = ALL_WEAPONS,
        .sides = SIDES_TWO_TEAMS, .objective = OBJECTIVE_ZONES,
        .collisions = collisions_land_and_air,
        .pickups = {PICKUP_REPAIR, PICKUP_REPAIR, PICKUP_SPREAD}},
};
// clang-format on
