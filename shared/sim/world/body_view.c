#include "sim/world/body_view.h"

static int16_t pack_motion(float value) {
    return (int16_t)round_to_int(clamp_float(value, -VIEW_VELOCITY_MAX, VIEW_VELOCITY_MAX));
}

static uint8_t pack_progress(int32_t ticks, float full_s) {
    const int32_t full_ticks = max_int(1, ticks_from_s(full_s));
    return (uint8_t)(min_int(ticks, full_ticks) * VIEW_PROGRESS_MAX / full_ticks);
}

static Vec2 motion_of(const Body *body) {
    if (body_is_homing(body->kind)) {
        return vec2_scale(body->acceleration, 1.0F / VIEW_ACCELERATION_UNIT);
    }
    return vec2_scale(vec2_sub(body->pose.position, body->previous), VIEW_VELOCITY_UNITS);
}

static uint8_t flags_of(const Body *body) {
    return (uint8_t)((body->flash_ticks > 0 ? BODY_FLASHING : 0) |
                     (body->shield_ticks > 0 ? BODY_SHIELDED : 0) |
                     (body->charge_ticks > 0 ? BODY_CHARGING : 0) |
                     (body->alert_ticks > 0 ? BODY_ALERT : 0) |
                     (body->is_dodging ? BODY_DODGING : 0) |
                     (body->is_targeted ? BODY_TARGETED : 0));
}

BodyView body_view_of(const World *world, const Body *body) {
    const Rules *rules = &world->arena->rules;
    const BodyPrecision *precision = &body_specs[body->kind].precision;
    const Vec2 position = vec2_scale(body->pose.position, (float)precision->units_per_px);
    const Vec2 motion = motion_of(body);
    BodyView view = {.sampled = world->tick,
                     .x = round_to_int(position.x),
                     .y = round_to_int(position.y),
                     .vx = pack_motion(motion.x),
                     .vy = pack_motion(motion.y),
                     .heading = angle_pack(body->pose.heading_rad, precision->heading_bits),
                     .aim = angle_pack(body->aim_rad, precision->aim_bits),
                     .index = body->id.index,
                     .target = body->target.index,
                     .owner = body->side.owner,
                     .generation = (uint8_t)(body->id.generation % VIEW_GENERATIONS),
                     .kind = (uint8_t)body->kind,
                     .team = (uint8_t)body->side.team,
                     .variant = (uint8_t)body->variant,
                     .flags = flags_of(body),
                     .health = (uint16_t)(body_is_boss(body->kind) ? 0 : body->health)};
    // Enemies stand still during the results, so a launch that was announced never comes.
    if (body_is_enemy(body->kind) && world->status.phase != PHASE_PLAYING) {
        view.target = NO_INDEX;
        view.flags &= (uint8_t)~BODY_CHARGING;
    }
    if (body_view_will_launch(&view)) {
        view.launch_tick = (world->tick + (Tick)body->charge_ticks) & VIEW_LAUNCH_TICK_MASK;
    }
    if (body_is_enemy(body->kind) && enemy_is_growing(world, body)) {
        view.flags |= BODY_GROWING;
        view.progress = pack_progress(body->age_ticks, rules->tank_grow_s);
    } else if (body->kind == BODY_WRECK) {
        view.progress = pack_progress(body->revive_ticks, rules->revive_s);
    } else if (body->kind == BODY_PICKUP) {
        view.progress = pack_progress(body->age_ticks, rules->pickup_life_s);
    }
    return view;
}
