#include "sim/world/upgrades.h"

#include "sim/world/bodies.h"
#include "sim/world/shots.h"

// Spacing ricochets out bounds what a full set of upgrades can fire.
enum { RICOCHET_RANGE_PX = 340, RICOCHET_EVERY_TICKS = 5 };

void upgrades_grant(World *world, PlayerSlot slot, UpgradeSet upgrades) {
    Player *player = &world->players[slot];
    player->status.upgrades |= upgrades;
    player->vehicle.upgrades = player->status.upgrades;
    Body *body = &world->bodies[slot];
    for (UpgradeSet left = player->status.upgrades; left != 0; left &= left - 1) {
        if (upgrade_specs[upgrades_first(left)].drone_px != 0 && player_has_vehicle(world, slot)) {
            body->variant = body_specs[body->kind].last_variant;
        }
    }
}

static const Body *next_enemy(const World *world, const Body *from) {
    const Body *nearest = NULL;
    float nearest_px = RICOCHET_RANGE_PX;
    BodyQuery query;
    bodies_query(&query, world, LAYER_BIT(LAYER_ENEMIES),
                 rect_around(from->pose.position, nearest_px, nearest_px));
    for (const Body *body; (body = bodies_next(&query)) != NULL;) {
        const float px = vec2_distance(body->pose.position, from->pose.position);
        if (body != from && px < nearest_px) {
            nearest = body;
            nearest_px = px;
        }
    }
    return nearest;
}

static bool aim_ricochet(const World *world, Player *player, const Body *from, float *aim_rad) {
    const Body *next =
        world->tick - player->ricochet_tick < RICOCHET_EVERY_TICKS ? NULL : next_enemy(world, from);
    if (next != NULL) {
        player->ricochet_tick = world->tick;
        *aim_rad = angle_of(vec2_sub(next->pose.position, from->pose.position));
    }
    return next != NULL;
}

void upgrades_trigger(World *world, PlayerSlot slot, UpgradeTrigger trigger, const Body *from) {
    if (slot == NO_INDEX) {
        return;
    }
    Player *player = &world->players[slot];
    for (UpgradeSet left = player->status.upgrades; left != 0; left &= left - 1) {
        const UpgradeSpec *spec = &upgrade_specs[upgrades_first(left)];
        Pose pose = from->pose;
        if (spec->trigger != trigger ||
            (trigger == FIRES_ON_HIT && !aim_ricochet(world, player, from, &pose.heading_rad))) {
            continue;
        }
        Volley *volley = shots_fire(world, launch_make(world->arena, spec->shot, world->tick, slot,
                                                       (Team)player->status.team, pose));
        if (volley != NULL) {
            volley->weapon = trigger == FIRES_ON_BURST ? WEAPON_MISSILE : WEAPON_GUN;
            volley->pierces = upgrades_perk(player->status.upgrades, PERK_PIERCE) > 0;
        }
    }
}

void upgrades_mend(const World *world, PlayerSlot owner, Perk perk, Body *vehicle) {
    const int32_t lives = (int32_t)upgrades_perk(world->players[owner].status.upgrades, perk);
    const int32_t missing = arena_full_health(world->arena, vehicle->kind) - vehicle->health;
    vehicle->health += min_int(lives, max_int(missing, 0));
}
