#include "ai/brain.h"

#include <stdlib.h>

#include "ai/dodger.h"
#include "ai/driver.h"
#include "ai/pilot.h"
#include "base/memory.h"

struct Brain {
    BrainSetup setup;
    Rng rng;
    uint32_t ticks_to_thought;
    bool awake; // it has thought since its vehicle came into play
    BodyKind vehicle_kind;
    bool dodges; // on the next tick
    Orders orders;
    Gunner gunner;
    union {
        Pilot pilot;
        Driver driver;
    };
};

Brain *brain_create(BrainSetup setup) {
    Brain *brain = memory_alloc(1, sizeof *brain);
    brain->setup = setup;
    brain->rng = (Rng){setup.seed};
    // Seeds that differ by a multiple of the generator's step would share their numbers.
    brain->rng.state = rng_next(&brain->rng);
    brain->ticks_to_thought = rng_below(&brain->rng, THINK_TICKS);
    brain->orders.deployment.other_vehicle = setup.fleet == FLEET_OTHER_ONLY;
    return brain;
}

void brain_destroy(Brain *brain) {
    free(brain);
}

void brain_reset(Brain *brain) {
    brain->awake = false;
    brain->orders = (Orders){.deployment.other_vehicle = brain->orders.deployment.other_vehicle};
}

bool brain_is_due(const Brain *brain) {
    return brain->ticks_to_thought == 0;
}

static void wake(Brain *brain, const Vehicle *vehicle) {
    brain->awake = true;
    brain->vehicle_kind = vehicle->kind;
    gunner_start(&brain->gunner, vehicle);
    if (body_flies(vehicle->kind)) {
        pilot_start(&brain->pilot, vehicle);
    } else {
        driver_start(&brain->driver, vehicle);
    }
}

void brain_think(Brain *brain, const Arena *arena, const Scene *scene) {
    const Mission mission =
        mission_choose(&brain->orders, arena, scene, brain->setup.fleet, &brain->rng);
    if (!scene->alive) {
        brain->awake = false;
        return;
    }
    if (!brain->awake || brain->vehicle_kind != scene->vehicle.kind) {
        wake(brain, &scene->vehicle);
    }
    Senses senses;
    senses_read(&senses, arena, scene, skill_spec(brain->setup.skill), brain->setup.seed);
    senses.mission = mission;
    senses.weapons &= ~brain->setup.unused_weapons;
    senses.may_dodge = senses.may_dodge && !brain->setup.never_dodges;
    if (body_flies(brain->vehicle_kind)) {
        pilot_think(&brain->pilot, &brain->gunner, &senses, &brain->rng);
    } else {
        driver_think(&brain->driver, &brain->gunner, &senses, &brain->rng);
    }
    const Vec2 stick =
        body_flies(brain->vehicle_kind) ? brain->pilot.stick : brain->driver.move.stick;
    brain->dodges = dodger_think(&senses, stick, &brain->rng);
}

Input brain_act(Brain *brain, const Arena *arena, const Vehicle *vehicle) {
    brain->ticks_to_thought = (brain->ticks_to_thought + THINK_TICKS - 1) % THINK_TICKS;
    if (vehicle == NULL || !brain->awake) {
        brain->awake = false;
        return (Input){.deployment = brain->orders.deployment};
    }
    const uint32_t fire = gunner_act(&brain->gunner, skill_spec(brain->setup.skill), vehicle);
    const Move move = body_flies(brain->vehicle_kind)
                          ? (Move){.stick = pilot_stick(&brain->pilot, &brain->gunner)}
                          : driver_move(&brain->driver, arena, vehicle);
    const uint32_t buttons = BUTTON_AIMING | (brain->setup.hold_fire ? 0 : fire) |
                             (move.jump ? BUTTON_JUMP : 0U) | (brain->dodges ? BUTTON_DODGE : 0U);
    brain->dodges = false;
    return input_make(move.stick, brain->gunner.aim_rad, buttons);
}
