#include "ai/dodger.h"

#include "ai/threats.h"

// By threats_risk, a hit within the time that a dodge lasts.
static const float imminent_risk = 0.7F;
// A missile that is this share of the dodge's range away will be within it when the dodge begins.
static const float shaking_share = 0.75F;
static const float hot_share = 0.7F;

static Track track_self(const Senses *senses, Vec2 stick) {
    const Vehicle *vehicle = &senses->scene->vehicle;
    const DriveLaw *law = &senses->arena->drive;
    DriveState tank = {vehicle->position, vehicle->velocity, vehicle->air_ticks};
    Track track = {{vehicle->position}};
    for (int32_t step = 0; step < TRACK_STEPS; step++) {
        if (body_flies(vehicle->kind)) {
            track.at[step + 1] =
                vec2_along(track.at[step], stick, senses->arena->rules.plane_speed * TRACK_STEP_S);
            continue;
        }
        for (int32_t tick = 0; tick < TRACK_STEP_TICKS; tick++) {
            tank = drive_step(tank, law, &senses->arena->map, stick, false);
        }
        track.at[step + 1] = tank.position;
    }
    return track;
}

static bool is_chased_closely(const Senses *senses) {
    const Shortlist *missiles = &senses->missiles;
    const float near_px = shaking_share * senses->arena->rules.dodge_range_px;
    for (int32_t i = 0; i < missiles->count && missiles->distances_px[i] < near_px; i++) {
        const SceneBody *missile = missiles->bodies[i];
        const Vec2 to_us = vec2_unit(vec2_sub(senses->position, missile->position));
        if (missile->target == senses->scene->self &&
            vec2_dot(to_us, angle_direction(missile->heading_rad)) > 0.5F) {
            return true;
        }
    }
    return false;
}

// A dodge is kept for the missile that a lock foretells.
static bool would_cool_gun(const Senses *senses) {
    const Vehicle *vehicle = &senses->scene->vehicle;
    if (!senses->arena->rules.dodge_cools_gun || vehicle->jam_ticks > 0 ||
        (float)vehicle->heat < hot_share * HEAT_FULL || senses->arena->traits->has_waves) {
        return false;
    }
    const SceneBody *own = scene_find(senses->scene, senses->scene->self);
    return own != NULL && (own->flags & (BODY_TARGETED | BODY_ALERT)) == 0;
}

bool dodger_think(const Senses *senses, Vec2 stick, Rng *rng) {
    if (!senses->may_dodge || senses->scene->vehicle.dodge_reload_ticks > 1 ||
        !rng_chance(rng, senses->skill->dodge_chance)) {
        return false;
    }
    if (is_chased_closely(senses) || would_cool_gun(senses)) {
        return true;
    }
    Threats threats;
    threats_gather(&threats, senses);
    if (threats.shot_count + senses->missiles.count == 0) {
        return false;
    }
    const Track track = track_self(senses, stick);
    return threats_risk(&threats, &track) > imminent_risk;
}
