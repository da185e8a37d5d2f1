#include "sim/modes/coop.h"

#include "sim/modes/arrivals.h"
#include "sim/modes/boss.h"
#include "sim/modes/enemies.h"
#include "sim/modes/offers.h"
#include "sim/modes/squad.h"
#include "sim/world/bodies.h"
#include "sim/world/pickups.h"
#include "sim/world/players.h"
#include "sim/world/upgrades.h"

// A newcomer lands near a team-mate only in a small game. A large one fills the map.
enum { SQUAD_SIZE = 8, SPAWN_SCATTER_PX = 140 };

typedef struct {
    Arrivals arrivals;
    bool resting; // between waves
    int32_t next_wave;
    int32_t upgrades_earned; // by every player, whenever they joined
} Campaign;

static Campaign *campaign_of(const World *world) {
    return world->mode_state;
}

// Returns how many more upgrades the waves before the next have earned.
static int32_t earn_upgrades(const World *world) {
    Campaign *campaign = campaign_of(world);
    const int32_t every = world->arena->rules.upgrade_waves;
    const int32_t before = campaign->upgrades_earned;
    campaign->upgrades_earned =
        every > 0 ? min_int((campaign->next_wave - 1) / every, UPGRADE_COUNT) : 0;
    return max_int(campaign->upgrades_earned - before, 0);
}

static void rest(World *world) {
    const Rules *rules = &world->arena->rules;
    campaign_of(world)->resting = true;
    world->countdown_ticks =
        ticks_from_s(rules->wave_pause_s) + earn_upgrades(world) * ticks_from_s(rules->upgrade_s);
}

static void start(World *world) {
    const Rules *rules = &world->arena->rules;
    *campaign_of(world) = (Campaign){
        .next_wave = world->checkpoint_wave > 0 ? world->checkpoint_wave : rules->start_wave};
    rest(world);
}

static Vec2 rally_point(World *world) {
    const Map *map = &world->arena->map;
    const Vec2 size = map_bounds(map).max;
    if (world->player_count > SQUAD_SIZE) {
        const float x = rng_float(&world->rng, 0, size.x);
        return (Vec2){x, rng_float(&world->rng, 0, size.y)};
    }
    for (uint32_t n = 0; n < world->player_count; n++) {
        const PlayerSlot mate = world->active_slots[n];
        if (player_has_vehicle(world, mate)) {
            return world->players[mate].vehicle.position;
        }
    }
    return map->spawn_count > 0
               ? map_tile_centre(map->spawns[rng_below(&world->rng, map->spawn_count)])
               : vec2_scale(size, 0.5F);
}

// Near a living team-mate, or the map's spawn.
static Vec2 spawn_point(World *world, Side side) {
    (void)side;
    const Vec2 rally = rally_point(world);
    const Vec2 outward = angle_direction(rng_float(&world->rng, -ANGLE_PI, ANGLE_PI));
    const float scatter_px = world->layer_counts[LAYER_PLAYER] > 0 ? SPAWN_SCATTER_PX : 0;
    return rect_clamp(rect_grow(map_bounds(&world->arena->map), -TILE_PX / 2.0F),
                      vec2_along(rally, outward, scatter_px));
}

static void tend_wreck(World *world, Body *wreck) {
    const Rules *rules = &world->arena->rules;
    Body *helper = bodies_nearest_player(world, wreck->pose.position);
    if (helper == NULL ||
        vec2_distance(helper->pose.position, wreck->pose.position) > rules->revive_range_px) {
        wreck->revive_ticks = tick_down(wreck->revive_ticks);
        return;
    }
    const PlayerSlot rescuer = helper->id.index;
    wreck->revive_ticks +=
        1 + (int32_t)upgrades_perk(world->players[rescuer].status.upgrades, PERK_REVIVE_HASTE);
    if (wreck->revive_ticks >= ticks_from_s(rules->revive_s)) {
        Body *plane = players_spawn(world, wreck->id.index, wreck->pose.position);
        plane->health = (plane->health + 1) / 2;
        upgrades_mend(world, rescuer, PERK_REVIVE_LIVES, plane);
        upgrades_mend(world, rescuer, PERK_REVIVE_LIVES, helper);
        world_emit(world, EVENT_REVIVE, plane, rescuer, 0);
    }
}

static void start_wave(World *world) {
    const Rules *rules = &world->arena->rules;
    for (uint32_t n = 0; n < world->player_count; n++) {
        const PlayerSlot slot = world->active_slots[n];
        if (player_has_vehicle(world, slot)) {
            upgrades_mend(world, slot, PERK_WAVE_LIVES, &world->bodies[slot]);
        } else {
            world->players[slot].returning = true;
        }
    }
    earn_upgrades(world); // if the last wave ran out of time, there was no rest
    const int32_t number = campaign_of(world)->next_wave;
    campaign_of(world)->next_wave += number < NO_INDEX - 1;
    campaign_of(world)->resting = false;
    world->status.wave = (uint32_t)number;
    world->countdown_ticks = ticks_from_s(rules->wave_timeout_s);
    arrivals_queue(&campaign_of(world)->arrivals, world,
                   waves_plan(rules, number, squad_size(world)));
    world_emit(world, EVENT_WAVE, &(Body){.id.index = (uint16_t)number}, NO_INDEX, 0);
}

static bool is_final_wave(const World *world) {
    const int32_t final_wave = world->arena->rules.final_wave;
    return final_wave > 0 && world->status.wave >= (uint32_t)final_wave;
}

static void begin_tick(World *world) {
    if (world->player_count == 0) {
        return;
    }
    squad_watch(world);
    if (!offers_step(world, campaign_of(world)->upgrades_earned) && campaign_of(world)->resting) {
        world->countdown_ticks =
            min_int(world->countdown_ticks, ticks_from_s(world->arena->rules.wave_pause_s));
    }
    for (uint32_t n = 0; n < world->player_count && world->arena->rules.revive_s > 0; n++) {
        Body *body = &world->bodies[world->active_slots[n]];
        if (body->live && body->kind == BODY_WRECK) {
            tend_wreck(world, body);
        }
    }
    if (is_final_wave(world) || bodies_get(world, world->boss.id) != NULL) {
        world->countdown_ticks = 0;
        return;
    }
    const bool runs_out = world->countdown_ticks == 1;
    world->countdown_ticks = tick_down(world->countdown_ticks);
    if (runs_out || (campaign_of(world)->resting && world->countdown_ticks == 0)) {
        start_wave(world);
    }
}

static void move(World *world) {
    enemies_step(world);
    arrivals_step(&campaign_of(world)->arrivals, world);
}

static void destroyed(World *world, const Body *victim) {
    if (body_is_boss(victim->kind)) {
        world->checkpoint_wave = campaign_of(world)->next_wave;
        boss_fall(world, victim);
    } else if (body_is_enemy(victim->kind) &&
               rng_chance(&world->rng, world->arena->rules.pickup_chance)) {
        pickups_drop(world, victim->pose.position);
    }
}

static bool someone_is_returning(const World *world) {
    for (uint32_t n = 0; n < world->player_count; n++) {
        if (world->players[world->active_slots[n]].returning) {
            return true;
        }
    }
    return false;
}

static void end_tick(World *world) {
    const Rules *rules = &world->arena->rules;
    const bool boss_fell = world->status.boss_percent > 0 && boss_percent(world) == 0;
    world->status.boss_percent = boss_percent(world);
    world->status.enemies_left =
        world->layer_counts[LAYER_ENEMIES] + (uint32_t)arrivals_due(&campaign_of(world)->arrivals);
    const bool is_cleared = world->status.enemies_left == 0 && !campaign_of(world)->resting;
    // Also while resting, as final-wave may have been lowered since the wave was cleared.
    if (world->status.enemies_left == 0 && is_final_wave(world)) {
        world_end_round(world, OUTCOME_VICTORY);
    } else if (world->player_count > 0 && world->layer_counts[LAYER_PLAYER] == 0 &&
               !someone_is_returning(world)) {
        world_end_round(world, OUTCOME_DEFEAT);
    } else if (is_cleared) {
        rest(world);
    } else if (boss_fell) {
        world->countdown_ticks = ticks_from_s(rules->wave_timeout_s / 3);
    }
}

const ModeHooks coop_hooks = {.state_bytes = sizeof(Campaign),
                              .start = start,
                              .spawn_point = spawn_point,
                              .begin_tick = begin_tick,
                              .move = move,
                              .destroyed = destroyed,
                              .end_tick = end_tick};
