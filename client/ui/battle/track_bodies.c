// Effects that follow from how bodies move: trails, tread marks, banking, jumps and landings.
#include "client/ui/battle/state.h"

#include "base/angle.h"

#define TREAD_SPACING_PX 8.0F
#define TELEPORT_PX 150.0F
#define JUMP_SPEED 120.0F
#define HARD_LANDING_SPEED 700.0F
enum { MAX_PUFFS_PER_FRAME = 6 };

BodyMemory *battle_body_memory(Battle *battle, uint16_t index) {
    for (uint32_t i = 0; i < battle->bodies.count; i++) {
        if (battle->bodies.items[i].id.index == index) {
            return &battle->bodies.items[i];
        }
    }
    return NULL;
}

static float approach(float value, float wanted, float rate, float frame_s) {
    return lerp_float(wanted, value, 1 / (1 + rate * frame_s));
}

// Puffs are spread along the way it came, so that a trail is the same at any frame rate.
static void emit_every(const EffectContext *context, const SceneBody *body, BodyMemory *memory,
                       float interval_s, Effect effect, float behind_px, Color color) {
    interval_s = max_float(interval_s, 0.005F);
    memory->smoke_s = min_float(memory->smoke_s, interval_s * MAX_PUFFS_PER_FRAME);
    const Vec2 tail = vec2_along(body->position, angle_direction(body->heading_rad), -behind_px);
    while (memory->smoke_s >= interval_s) {
        memory->smoke_s -= interval_s;
        start_effect(context, effect, vec2_along(tail, body->velocity, -memory->smoke_s), -1.2F,
                     color);
    }
}

static void emit_smoke(const EffectContext *context, const SceneBody *body, BodyMemory *memory) {
    const int32_t full = arena_full_health(context->arena, body->kind);
    const bool failing = body->kind != BODY_PICKUP && !body_is_boss(body->kind) &&
                         body->health < full && body->health * 3 <= full;
    if (body_specs[body->kind].missile.swings) {
        emit_every(context, body, memory, context->arena->rules.missile_smoke_s, EFFECT_TRAIL, 22,
                   COLOR_WHITE);
    } else if (body_is_homing(body->kind)) {
        emit_every(context, body, memory, 0.04F, EFFECT_STREAK, 6, color_hex(0xD85CFF));
    } else if (body->id.index == context->scene->self && context->scene->vehicle.jam_ticks > 0) {
        emit_every(context, body, memory, 0.05F, EFFECT_STEAM, 0, COLOR_WHITE);
    } else if (body->kind == BODY_WRECK || failing) {
        emit_every(context, body, memory, body_flies(body->kind) ? 0.05F : 0.16F,
                   EFFECT_DAMAGE_SMOKE, 8, COLOR_WHITE);
    } else {
        memory->smoke_s = 0;
    }
}

static void leave_treads(const EffectContext *context, const SceneBody *body, BodyMemory *memory) {
    const Vec2 step = vec2_sub(body->position, memory->position);
    const Vec2 direction = vec2_unit(step);
    const float width = body_is_enemy(body->kind) ? 1.05F : 0.92F;
    const Color ink = {8, 10, 8, 58};
    memory->tread_px += vec2_length(step);
    while (memory->tread_px >= TREAD_SPACING_PX) {
        memory->tread_px -= TREAD_SPACING_PX;
        const Particle mark = {.sprite = SPRITE_TREAD,
                               .position = vec2_along(body->position, direction, -memory->tread_px),
                               .direction = direction,
                               .life_s = body_is_enemy(body->kind) ? 7 : 3,
                               .from_scale = width,
                               .to_scale = width,
                               .from = ink,
                               .to = ink};
        particles_add(&context->battle->particles, PARTICLES_TREADS, &mark);
    }
}

static void track_jumps(const EffectContext *context, const SceneBody *body, BodyMemory *memory) {
    const Vec2 feet = {body->position.x, body->position.y + DRIVE_HALF_PX};
    const bool rising = body->velocity.y < -JUMP_SPEED;
    const bool grounded =
        !rising && map_box_hits_wall(&context->arena->map, rect_around(feet, DRIVE_HALF_PX - 1, 2));
    if (rising && memory->velocity.y >= -JUMP_SPEED) {
        memory->squash = -1;
        start_effect(context, EFFECT_DUST, feet, 0, COLOR_WHITE);
        start_sound(context, SOUND_JUMP, feet);
    } else if (grounded && memory->fall_speed > JUMP_SPEED) {
        memory->squash = min_float(memory->fall_speed / HARD_LANDING_SPEED, 1);
        start_effect(context, EFFECT_DUST, feet, 0, COLOR_WHITE);
        start_sound(context, SOUND_LAND, feet);
    }
    memory->fall_speed = grounded || rising ? 0 : max_float(memory->fall_speed, body->velocity.y);
    memory->rolled_px = fmodf(memory->rolled_px + body->position.x - memory->position.x, 1e4F);
    if (fabsf(body->velocity.x) > 20) {
        memory->faces_left = body->velocity.x < 0;
    }
}

static void track_flags(const EffectContext *context, const SceneBody *body,
                        const BodyMemory *memory) {
    const uint32_t raised = body->flags & ~memory->flags;
    if ((raised & BODY_CHARGING) != 0) {
        start_sound(context, SOUND_CHARGE, body->position);
    }
    if ((raised & BODY_DODGING) != 0) {
        start_sound(context, SOUND_DODGE, body->position);
        start_effect(context, EFFECT_DUST, body->position, 0, COLOR_WHITE);
    }
    if ((raised & BODY_ALERT) != 0 && body_has_searchlight(body->kind)) {
        start_sound(context, SOUND_SPOTTED, body->position);
    }
    if ((raised & BODY_GROWING) != 0) {
        start_effect(context, EFFECT_DUST, body->position, 0, COLOR_WHITE);
    }
}

static void track_body(const EffectContext *context, const SceneBody *body, BodyMemory *memory,
                       float frame_s) {
    memory->seen_s += frame_s;
    memory->smoke_s += frame_s;
    memory->dodge_s = body_has(body, BODY_DODGING) ? memory->dodge_s + frame_s : 0;
    memory->charge_s = body_has(body, BODY_CHARGING) ? memory->charge_s + frame_s : 0;
    memory->gun_s = max_float(memory->gun_s - frame_s, 0);
    memory->heavy_s = max_float(memory->heavy_s - frame_s, 0);
    if ((memory->flags & ~body->flags & BODY_CHARGING) != 0) {
        memory->heavy_s = HEAVY_RECOIL_S;
    }
    memory->progress_lag = approach(
        memory->progress_lag + max_float(body->progress - memory->progress, 0), 0, 18, frame_s);
    memory->progress = body->progress;
    memory->squash = approach(memory->squash, 0, 11, frame_s);
    memory->shown_health = max_float(
        approach(memory->shown_health, (float)body->health, 3.5F, frame_s), (float)body->health);

    track_flags(context, body, memory);
    emit_smoke(context, body, memory);
    if (body_flies(body->kind) && frame_s > 0) {
        const float turn = angle_wrap(body->heading_rad - memory->heading_rad) / frame_s;
        memory->bank = approach(memory->bank, clamp_float(turn / 6, -1, 1), 10, frame_s);
    } else if (body->kind == BODY_PLAYER_TANK && context->arena->map.side_view) {
        track_jumps(context, body, memory);
    } else if (body_drives(body->kind)) {
        leave_treads(context, body, memory);
    }
    memory->position = body->position;
    memory->velocity = body->velocity;
    memory->heading_rad = body->heading_rad;
    memory->flags = body->flags;
    memory->team = body->side.team;
}

static BodyMemory memory_or_new(Battle *battle, const SceneBody *body) {
    const BodyMemory *known = battle_body_memory(battle, body->id.index);
    if (known != NULL && body_id_equal(known->id, body->id) && known->kind == body->kind) {
        BodyMemory memory = *known;
        if (vec2_distance(memory.position, body->position) > TELEPORT_PX) {
            memory.position = body->position;
        }
        return memory;
    }
    return (BodyMemory){.id = body->id,
                        .kind = body->kind,
                        .position = body->position,
                        .velocity = body->velocity,
                        .heading_rad = body->heading_rad,
                        .progress = body->progress};
}

void track_bodies(const EffectContext *context, float frame_s) {
    const Scene *scene = context->scene;
    BodyMemories *memories = &context->battle->bodies;
    BodyMemory next[SCENE_MAX_BODIES];
    for (uint32_t i = 0; i < scene->body_count; i++) {
        next[i] = memory_or_new(context->battle, &scene->bodies[i]);
        track_body(context, &scene->bodies[i], &next[i], frame_s);
    }
    memories->count = scene->body_count;
    memcpy(memories->items, next, scene->body_count * sizeof next[0]);
}
