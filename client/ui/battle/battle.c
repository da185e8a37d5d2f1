#include "client/ui/battle/battle.h"

#include <stdlib.h>

#include "base/memory.h"
#include "client/ui/battle/terrain.h"
#include "sim/content/boss_spec.h"

#define LONGEST_FRAME_S 0.25F
#define MAX_SHAKE_PX 14.0F
#define SHAKE_RANGE_PX 900.0F
#define VIEW_REACH_PX 110.0F

Battle *battle_create(Audio *audio) {
    Battle *battle = memory_alloc(1, sizeof *battle);
    battle->audio = audio;
    battle->shakes = true;
    return battle;
}

void battle_destroy(Battle *battle) {
    free(battle);
}

void battle_reset(Battle *battle) {
    Audio *audio = battle->audio;
    const bool shakes = battle->shakes;
    memset(battle, 0, sizeof *battle);
    battle->audio = audio;
    battle->shakes = shakes;
}

void battle_set_color(Battle *battle, PlayerSlot slot, uint32_t color) {
    battle->colors[slot] = (uint8_t)(color + 1);
}

Color battle_player_color(const Battle *battle, const Arena *arena, Side side) {
    const uint32_t set = side.owner < MAX_PLAYERS ? battle->colors[side.owner] : 0;
    return player_color(arena, side, set > 0 ? set - 1 : side.owner);
}

void battle_set_shake(Battle *battle, bool enabled) {
    battle->shakes = enabled;
}

void start_effect(const EffectContext *context, Effect effect, Vec2 at, float heading_rad,
                  Color color) {
    if (rect_contains(rect_grow(context->scene->camera, 2 * VIEW_REACH_PX), at)) {
        effect_start(&context->battle->particles, &context->battle->rng, effect,
                     (EffectSite){at, heading_rad, color, context->arena->map.side_view});
    }
}

// The camera stops at the map's edge, but the ear stays with the vehicle.
static Vec2 listener(const Scene *scene) {
    return scene->alive ? scene->vehicle.position : rect_centre(scene->camera);
}

void start_sound(const EffectContext *context, Sound sound, Vec2 at) {
    audio_play_at(context->battle->audio, sound, vec2_sub(at, listener(context->scene)));
}

void start_shake(const EffectContext *context, Vec2 at, float shake_level) {
    // The strongest jolt counts, not the sum, or a crowd would never stop shaking.
    const float nearness = 1 - vec2_distance(at, listener(context->scene)) / SHAKE_RANGE_PX;
    context->battle->shake_level = max_float(context->battle->shake_level, shake_level * nearness);
}

static Sound outcome_sound(const Scene *scene) {
    const Outcome outcome = scene->match.outcome;
    const bool won = outcome == OUTCOME_VICTORY ||
                     (outcome == OUTCOME_PLAYER_WINS && scene->match.winner == scene->self) ||
                     (outcome == OUTCOME_BLUE_WINS && scene->own.team == TEAM_BLUE) ||
                     (outcome == OUTCOME_RED_WINS && scene->own.team == TEAM_RED);
    if (outcome == OUTCOME_DRAW || (scene->self == NO_INDEX && outcome > OUTCOME_DEFEAT)) {
        return SOUND_WAVE;
    }
    return won ? SOUND_VICTORY : SOUND_DEFEAT;
}

static void show_rage(const EffectContext *context) {
    audio_play(context->battle->audio, SOUND_BOSS_RAGE);
    for (uint32_t i = 0; i < context->scene->body_count; i++) {
        const SceneBody *body = &context->scene->bodies[i];
        if (body_is_boss(body->kind)) {
            start_effect(context, EFFECT_EXPLOSION, body->position, 0, color_hex(0x8D97AB));
            start_shake(context, body->position, 1);
        }
    }
}

static void track_match(const EffectContext *context) {
    Battle *battle = context->battle;
    const Scene *scene = context->scene;
    const MatchStatus *match = &scene->match;
    if (battle->started && match->phase == PHASE_RESULTS && battle->match.phase != PHASE_RESULTS) {
        audio_play(battle->audio, outcome_sound(scene));
    }
    if (match->boss_percent > 0 && battle->match.boss_percent == 0) {
        audio_play(battle->audio, SOUND_BOSS);
    } else if (boss_is_enraged(&context->arena->rules, match->boss_percent) &&
               !boss_is_enraged(&context->arena->rules, battle->match.boss_percent)) {
        show_rage(context);
    }
    battle->match = *match;
}

static void track_offer(Battle *battle, const Scene *scene, float frame_s) {
    const UpgradeSet offered = scene->own.offer.upgrades;
    if (offered != battle->offered && offered != 0) {
        audio_play(battle->audio, SOUND_OFFER);
        battle->offer_opacity = 0;
    }
    battle->offered = offered;
    battle->offer_opacity = min_float(battle->offer_opacity + 3 * frame_s, 1);
}

void battle_advance(Battle *battle, const Arena *arena, const Scene *scene, float frame_s) {
    frame_s = clamp_float(frame_s, 0, LONGEST_FRAME_S);
    battle->shake_level = max_float(battle->shake_level - 1.5F * frame_s, 0);
    battle->pain = max_float(battle->pain - 2 * frame_s, 0);
    if (scene->match.paused != 0) {
        frame_s = 0;
    }
    battle->time_s += (double)frame_s;
    for (size_t i = 0; i < MAX_POPUPS; i++) {
        battle->popups[i].left_s = max_float(battle->popups[i].left_s - frame_s, 0);
    }
    particles_advance(&battle->particles, frame_s);

    const EffectContext context = {battle, arena, scene};
    track_bodies(&context, frame_s);
    track_shots(&context, frame_s);
    track_match(&context);
    track_offer(battle, scene, frame_s);
    battle->started = true;
}

Vec2 battle_to_canvas(const Battle *battle, const Scene *scene, Vec2 world) {
    const float reach =
        battle->shakes ? battle->shake_level * battle->shake_level * MAX_SHAKE_PX : 0;
    const Vec2 wobble = {(float)sin(battle->time_s * 71), (float)cos(battle->time_s * 59)};
    return vec2_along(vec2_sub(world, scene->camera.min), wobble, reach);
}

const BodyMemory *painter_memory(const Painter *painter, uint32_t number) {
    static const BodyMemory nothing = {.seen_s = 0};
    const BodyMemories *memories = &painter->battle->bodies;
    const bool known = number < memories->count &&
                       body_id_equal(memories->items[number].id, painter->scene->bodies[number].id);
    return known ? &memories->items[number] : &nothing;
}

void draw_part(const Painter *painter, const SceneBody *body, Sprite sprite, Vec2 at,
               float heading_rad, Vec2 scale, Color tint) {
    if (body_has(body, BODY_FLASHING)) {
        // A boss or a vehicle with armour is hit many times a second, and must keep its own
        // colours.
        const bool often = body_is_boss(body->kind) || (body_is_vehicle(body->kind) &&
                                                        !body_specs[body->kind].vehicle.has_lives);
        tint = color_mix(tint, (Color){255, 48, 40, tint.a},
                         often ? 0.2F + 0.5F * painter_pulse(painter, 2.5F) : 1);
    }
    const Vec2 direction = heading_rad == 0 ? (Vec2){1, 0} : angle_direction(heading_rad);
    canvas_sprite_along(painter->canvas, sprite, at, direction, scale, tint);
}

static void draw_body(const Painter *painter, Pass pass, uint32_t number) {
    const SceneBody *body = &painter->scene->bodies[number];
    const BodyMemory *memory = painter_memory(painter, number);
    // A searchlight reaches far beyond its tower.
    if (!body_has_searchlight(body->kind) && !rect_contains(painter->view, body->position)) {
        return;
    }
    if (body_is_vehicle(body->kind) || body->kind == BODY_WRECK) {
        draw_player(painter, pass, body, memory);
        if (body_flies(body->kind) && body->variant != 0) {
            draw_drone(painter, pass, body);
        }
    } else if (body_is_homing(body->kind) || body->kind == BODY_PICKUP) {
        draw_object(painter, pass, body, memory);
    } else {
        draw_enemy(painter, pass, body, memory);
    }
}

// The followed player comes last, to stay on top of a crowd.
static void draw_bodies(const Painter *painter, Pass pass) {
    const Scene *scene = painter->scene;
    uint32_t followed = scene->body_count;
    for (uint32_t i = 0; i < scene->body_count; i++) {
        if (scene->bodies[i].id.index == scene->followed && followed == scene->body_count) {
            followed = i;
        } else {
            draw_body(painter, pass, i);
        }
    }
    if (followed < scene->body_count) {
        draw_body(painter, pass, followed);
    }
}

static void draw_particles(const Painter *painter, ParticleLayer layer) {
    particles_draw(&painter->battle->particles, layer, painter->canvas, painter->view);
}

static float ally_opacity(const Scene *scene) {
    enum { CROWD_FROM = 8, CROWD_FULL = 40 };
    int32_t planes = 0;
    for (uint32_t i = 0; i < scene->body_count; i++) {
        planes += scene->bodies[i].kind == BODY_PLANE;
    }
    const float crowding = (float)(planes - CROWD_FROM) / (CROWD_FULL - CROWD_FROM);
    return scene->alive ? lerp_float(1, 0.45F, clamp_float(crowding, 0, 1)) : 1;
}

void battle_draw(const Battle *battle, Canvas *canvas, const Arena *arena, const Scene *scene,
                 NameSource names) {
    const Vec2 offset = battle_to_canvas(battle, scene, (Vec2){0, 0});
    const Rect screen = rect_at(-offset.x, -offset.y, CANVAS_WIDTH, CANVAS_HEIGHT);
    const Painter painter = {battle,
                             canvas,
                             arena,
                             scene,
                             screen,
                             rect_grow(screen, VIEW_REACH_PX),
                             ally_opacity(scene)};
    const Terrain *terrain = terrain_of(arena);
    canvas_set_offset(canvas, offset);

    terrain->draw_ground(&painter);
    draw_particles(&painter, PARTICLES_TREADS);
    draw_particles(&painter, PARTICLES_SCARS);
    draw_objective_grounds(&painter);
    terrain->draw_walls(&painter);
    terrain_dim_outside(&painter);
    draw_boss_box(&painter);
    draw_bodies(&painter, PASS_SHADOW);
    draw_bodies(&painter, PASS_GROUND);
    draw_bodies(&painter, PASS_HOVER);

    canvas_set_blend(canvas, BLEND_ADD);
    draw_bodies(&painter, PASS_GROUND_LIGHT);
    canvas_set_blend(canvas, BLEND_NORMAL);
    draw_particles(&painter, PARTICLES_SMOKE);
    draw_particles(&painter, PARTICLES_FIRE);
    draw_flags(&painter);
    draw_offer(&painter);
    draw_bodies(&painter, PASS_AIR);

    canvas_set_blend(canvas, BLEND_ADD);
    draw_bodies(&painter, PASS_AIR_LIGHT);
    draw_particles(&painter, PARTICLES_LIGHT);
    canvas_set_blend(canvas, BLEND_NORMAL);

    // Nothing may hide what can hurt.
    draw_labels(&painter, names);
    draw_players_shots(&painter);
    draw_bodies(&painter, PASS_MISSILES);
    draw_enemy_shots(&painter);

    canvas_set_offset(canvas, (Vec2){0, 0});
    if (battle->pain > 0) {
        canvas_inner_glow(canvas, CANVAS_RECT, 90,
                          color_fade(color_hex(0xFF2018), 0.42F * battle->pain));
    }
}
