#include "sim/world/damage.h"

#include "sim/modes/enemies.h"
#include "sim/world/bodies.h"
#include "sim/world/missiles.h"
#include "sim/world/players.h"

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

void damage_apply(World *world, Body *victim, Hit hit) {
    const Rules *rules = &world->arena->rules;
    if (body_is_homing(victim->kind)) {
        missiles_explode(world, victim, hit.attacker);
        return;
    }
    if (victim->shield_ticks > 0 || world->status.phase != PHASE_PLAYING) {
        return;
    }
    const bool is_plane = victim->kind == BODY_PLANE;
    victim->health = max_int(0, victim->health - hit.damage);
    victim->flash_ticks = ticks_from_s(is_plane ? rules->plane_flash_s : rules->tank_flash_s);
    victim->shield_ticks = is_plane ? ticks_from_s(rules->hit_shield_s) : 0;
    if (victim->health > 0) {
        world_emit(world, EVENT_HIT, victim, hit.attacker, victim->kind);
    } else {
        award_point(world, hit.attacker);
    }
    if (!body_is_vehicle(victim->kind)) {
        enemies_take_hit(world, victim, hit.attacker);
    } else if (victim->health == 0) {
        world_emit(world, EVENT_KILL, victim, hit.attacker, hit.weapon);
        players_bring_down(world, victim->id.index);
    }
}
