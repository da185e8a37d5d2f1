#include "sim/world/deeds.h"

#include "sim/world/state.h"

// NULL unless a player holds the slot.
static Deeds *deeds_of(const World *world, uint32_t slot) {
    return slot < world->player_slots && world->players[slot].present ? &world->players[slot].deeds
                                                                      : NULL;
}

Rival deeds_nemesis(const Deeds *deeds) {
    Rival worst = {NO_INDEX, 0};
    for (uint32_t i = 0; i < DEEDS_RIVALS; i++) {
        worst = deeds->rivals[i].kills > worst.kills ? deeds->rivals[i] : worst;
    }
    return worst;
}

static void note_killer(Deeds *victim, PlayerSlot killer) {
    Rival *least = victim->rivals;
    for (Rival *rival = victim->rivals; rival < victim->rivals + DEEDS_RIVALS; rival++) {
        if (rival->kills > 0 && rival->slot == killer) {
            rival->kills = (uint16_t)min_int(rival->kills + 1, UINT16_MAX);
            return;
        }
        least = rival->kills < least->kills ? rival : least;
    }
    *least = (Rival){killer, 1};
}

static void count_event(const World *world, const Event *event) {
    Deeds *actor = deeds_of(world, event->actor);
    Deeds *victim = event->kind == EVENT_KILL ? deeds_of(world, event->subject) : NULL;
    if (victim != NULL) {
        victim->streak = 0;
    }
    if (actor == NULL || actor == victim) {
        return;
    }
    const bool is_kill = event->kind == EVENT_KILL || event->kind == EVENT_DESTROYED;
    actor->shots += event->kind == EVENT_LAUNCH;
    actor->hits += is_kill || event->kind == EVENT_HIT;
    actor->revives += event->kind == EVENT_REVIVE;
    actor->kills += is_kill;
    actor->streak += is_kill && player_has_vehicle(world, event->actor);
    actor->best_streak = max_uint(actor->best_streak, actor->streak);
    if (victim != NULL) {
        note_killer(victim, event->actor);
    }
}

void deeds_count_step(World *world) {
    for (uint32_t i = world->volley_count;
         i > 0 && world->volleys[i - 1].launch.tick == world->tick; i--) {
        const Launch *launch = &world->volleys[i - 1].launch;
        Deeds *shooter = deeds_of(world, launch_side(launch).owner);
        if (shooter != NULL) {
            shooter->shots += (uint32_t)world->arena->shots[launch->kind].count;
        }
    }
    for (uint32_t i = 0; i < world->event_count; i++) {
        count_event(world, &world->events[i]);
    }
}

void deeds_note_bank_shot(World *world, PlayerSlot shooter, BankShot shot) {
    Deeds *deeds = deeds_of(world, shooter);
    if (deeds != NULL && shot.bounces > 0 && bank_shot_is_better(shot, deeds->best_bank)) {
        deeds->best_bank = shot;
    }
}

void deeds_forget_rival(World *world, PlayerSlot slot) {
    for (uint32_t n = 0; n < world->player_count; n++) {
        Rival *rivals = world->players[world->active_slots[n]].deeds.rivals;
        for (uint32_t i = 0; i < DEEDS_RIVALS; i++) {
            rivals[i].kills = rivals[i].slot == slot ? 0 : rivals[i].kills;
        }
    }
}
