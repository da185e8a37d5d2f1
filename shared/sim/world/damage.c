#include "sim/world/damage.h"

#include "sim/world/bodies.h"
#include "sim/world/missiles.h"
#include "sim/world/players.h"
#include "sim/world/shots.h"
#include "sim/world/upgrades.h"

enum { EARSHOT_PX = 260 };

static void award_point(World *world, PlayerSlot slot) {
    if (slot == NO_INDEX) {
        return;
    }
    OwnStatus *status = &world->players[slot].status;
    status->score++;
    world->totals.kills++;
    world->status.blue_score += status->team == TEAM_BLUE;
    world->status.red_score += status->team == TEAM_RED;
}

// An enemy that is hit, and those near it, fire at any range for a while.
static void provoke_enemies(const World *world, Vec2 position) {
    BodyQuery query;
    bodies_query(&query, world, LAYER_BIT(LAYER_ENEMIES),
                 rect_around(position, EARSHOT_PX, EARSHOT_PX));
    for (Body *enemy; (enemy = bodies_next(&query)) != NULL;) {
        enemy->provoked_ticks = ticks_from_s(world->arena->rules.retaliation_s);
    }
}

static void destroy(World *world, Body *victim, Hit hit) {
    const Body as_it_was = *victim;
    award_point(world, hit.attacker);
    world->totals.kills_by_weapon[hit.weapon] += hit.attacker != NO_INDEX;
    if (body_is_vehicle(victim->kind)) {
        world_emit(world, EVENT_KILL, victim, hit.attacker, hit.weapon);
        players_bring_down(world, victim->id.index);
    } else {
        world_emit(world, EVENT_DESTROYED, victim, hit.attacker, victim->kind);
        if (shot_kind_is_hostile(body_specs[victim->kind].enemy.shot)) {
            shots_call_off(world, victim->id.index);
        }
        upgrades_trigger(world, hit.attacker, FIRES_ON_KILL, victim);
        bodies_remove(world, victim);
    }
    if (world->hooks->destroyed != NULL) {
        world->hooks->destroyed(world, &as_it_was);
    }
}

void damage_apply(World *world, Body *victim, Hit hit) {
    const Rules *rules = &world->arena->rules;
    if (body_is_homing(victim->kind)) {
        if (--victim->health <= 0) {
            missiles_explode(world, victim, hit.attacker);
        }
        return;
    }
    if (victim->shield_ticks > 0 || world->status.phase != PHASE_PLAYING) {
        return;
    }
    const BodySpec *spec = &body_specs[victim->kind];
    victim->health = max_int(0, victim->health - hit.damage);
    victim->flash_ticks = ticks_from_s(quantity_value(spec->flash_s, rules));
    victim->shield_ticks = ticks_from_s(quantity_value(spec->hit_shield_s, rules));
    if (body_is_enemy(victim->kind)) {
        provoke_enemies(world, victim->pose.position);
    }
    if (victim->health > 0) {
        world_emit(world, EVENT_HIT, victim, hit.attacker, victim->kind);
    } else {
        destroy(world, victim, hit);
    }
}
