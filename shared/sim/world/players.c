#include "sim/world/players.h"

#include "sim/motion/sidearms.h"
#include "sim/world/bodies.h"
#include "sim/world/locks.h"
#include "sim/world/shots.h"
#include "sim/world/upgrades.h"

Body *players_spawn(World *world, PlayerSlot slot, Vec2 position) {
    const Rules *rules = &world->arena->rules;
    Player *player = &world->players[slot];
    const BodyKind kind = player->vehicle_kind;
    // Whole pixels are on the grid that vehicles keep to.
    const Vec2 start = {(float)round_to_int(position.x), (float)round_to_int(position.y)};
    player->vehicle = (Vehicle){.position = start, .kind = kind};
    player->returning = false;
    locks_clear(player);
    player->vehicle.reload_ticks[WEAPON_MISSILE] = ticks_from_s(rules->homing_arming_s);
    Body *body =
        bodies_spawn_player(world, kind, (Side){(Team)player->status.team, slot}, (Pose){start, 0});
    body->shield_ticks =
        ticks_from_s(quantity_value(body_specs[kind].vehicle.spawn_shield_s, rules));
    upgrades_grant(world, slot, player->status.upgrades);
    if (player->returning_health > 0) {
        body->health = min_int(body->health, player->returning_health);
        player->returning_health = 0;
    }
    return body;
}

void players_bring_down(World *world, PlayerSlot slot) {
    Player *player = &world->players[slot];
    Body *body = &world->bodies[slot];
    player->status.deaths++;
    locks_clear(player);
    if (world->arena->traits->leaves_wrecks) {
        bodies_spawn_player(world, BODY_WRECK, body->side, body->pose)->health = 0;
        bodies_index(world, LAYER_BIT(LAYER_WRECKS));
    } else {
        bodies_remove(world, body);
        player->returning = true;
        player->respawn_ticks = ticks_from_s(world->arena->rules.respawn_s);
    }
}

static void fire_volley(World *world, const Body *shooter, Weapon weapon, Input input) {
    const Arena *arena = world->arena;
    const Vehicle *vehicle = &world->players[shooter->id.index].vehicle;
    Launch launches[WEAPON_LAUNCHES_MAX];
    const uint32_t count =
        sidearms_launches(vehicle, arena, weapon, world->tick, shooter->side, launches);
    for (uint32_t i = 0; i < count; i++) {
        Volley *volley = shots_fire(world, launches[i]);
        if (volley == NULL) {
            return;
        }
        volley->weapon = (uint8_t)weapon;
        if (shot_kind_is_bullet((ShotKind)volley->launch.kind)) {
            const int32_t longest_rewind = ticks_from_s(arena->rules.max_rewind_ms / 1000);
            volley->rewind_ticks = (uint8_t)min_int(input.view_delay_ticks, longest_rewind);
            volley->pierces = upgrades_perk(vehicle->upgrades, PERK_PIERCE) > 0;
        }
    }
}

static void steer(World *world, Body *body, Input input) {
    const Arena *arena = world->arena;
    Vehicle *vehicle = &world->players[body->id.index].vehicle;
    const WeaponSet fired = vehicle_step(vehicle, arena, input);
    body->pose = (Pose){vehicle->position, vehicle->heading_rad};
    body->aim_rad = vehicle->aim_rad;
    body->is_dodging = vehicle->dodge_ticks > 0;
    body->charge_ticks = vehicle_windup_ticks(vehicle);

    for (WeaponSet left = arena->weapons[vehicle->kind]; left != 0; left &= left - 1) {
        const Weapon weapon = (Weapon)__builtin_ctz(left);
        const bool has_fired = (fired & WEAPON_BIT(weapon)) != 0;
        if (weapon_specs[weapon].homes) {
            locks_step(world, body, weapon, has_fired);
        } else if (has_fired) {
            fire_volley(world, body, weapon, input);
        }
    }
}

static void wait_to_return(World *world, PlayerSlot slot) {
    Player *player = &world->players[slot];
    player->respawn_ticks = tick_down(player->respawn_ticks);
    player->status.respawn_seconds =
        (uint32_t)(player->respawn_ticks + TICKS_PER_S - 1) / TICKS_PER_S;
    if (player->respawn_ticks == 0) {
        const Vec2 position =
            world->hooks->spawn_point(world, (Side){(Team)player->status.team, slot});
        world_emit(world, EVENT_SPAWN, players_spawn(world, slot, position), NO_INDEX, 0);
    }
}

void players_step(World *world, const Input *inputs) {
    for (uint32_t n = 0; n < world->player_count; n++) {
        const PlayerSlot slot = world->active_slots[n];
        if (world->players[slot].returning) {
            world->players[slot].deployment = inputs[slot].deployment;
            wait_to_return(world, slot);
        } else if (player_has_vehicle(world, slot)) {
            steer(world, &world->bodies[slot], inputs[slot]);
        }
    }
}
