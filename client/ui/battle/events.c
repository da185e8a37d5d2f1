// What each event looks and sounds like.
#include "client/ui/battle/state.h"

#include "base/angle.h"

enum { NAME_HEIGHT_PX = 56 }; // a popup about a player starts above their name

static void post_popup(Battle *battle, Vec2 at, Color color, const char *text) {
    battle->popups[battle->next_popup++ % MAX_POPUPS] = (Popup){text, at, color, POPUP_S};
}

static bool is_self(const EffectContext *context, uint16_t slot) {
    return slot != NO_INDEX && slot == context->scene->self;
}

// Vehicles are not drawn at the event's tick, so an effect on one goes where it is on screen.
static Vec2 subject_position(const EffectContext *context, const Event *event) {
    enum { SAME_BODY_PX = 160 };
    const Vec2 stated = {event->x_px, event->y_px};
    const BodyMemory *memory = battle_body_memory(context->battle, event->subject);
    return memory != NULL && vec2_distance(memory->position, stated) < SAME_BODY_PX
               ? memory->position
               : stated;
}

static Color subject_color(const EffectContext *context, const Event *event) {
    const BodyMemory *memory = battle_body_memory(context->battle, event->subject);
    const Side side = {memory != NULL ? memory->team : TEAM_NONE, event->subject};
    const bool player = event->kind == EVENT_KILL || (event->detail < BODY_KIND_COUNT &&
                                                      body_is_vehicle((BodyKind)event->detail));
    return player ? battle_player_color(context->battle, context->arena, side)
                  : color_hex(0xC9A56A);
}

static void show_hit(const EffectContext *context, const Event *event) {
    Battle *battle = context->battle;
    Vec2 at = subject_position(context, event);
    if (event->detail == BODY_BOSS) {
        at = vec2_along(at, angle_direction(rng_float(&battle->rng, 0, ANGLE_TAU)), 40);
    }
    start_effect(context, EFFECT_HIT, at, 0, subject_color(context, event));
    if (!is_self(context, event->subject)) {
        start_sound(context, SOUND_HIT, at);
        return;
    }
    // A plane loses a whole life; a tank may only have been grazed by a bullet.
    const bool grave = event->detail == BODY_PLANE;
    audio_play(battle->audio, SOUND_HURT);
    start_shake(context, at, grave ? 0.8F : 0.45F);
    battle->pain = min_float(battle->pain + (grave ? 1 : 0.4F), 1);
}

static void show_destruction(const EffectContext *context, const Event *event, bool boss) {
    const Vec2 at = subject_position(context, event);
    start_effect(context, EFFECT_EXPLOSION, at, 0, subject_color(context, event));
    if (!context->arena->map.side_view) {
        start_effect(context, EFFECT_SCORCH, at, 0, COLOR_WHITE);
    }
    if (boss) {
        start_effect(context, EFFECT_BOSS_EXPLOSION, at, 0, color_hex(0x8D97AB));
        audio_play(context->battle->audio, SOUND_BOSS_EXPLOSION);
    } else {
        start_sound(context, SOUND_EXPLOSION, at);
    }
    const bool own = is_self(context, event->subject);
    start_shake(context, at, boss || own ? 1.2F : 0.6F);
    if (own) {
        context->battle->pain = 1;
    } else if (is_self(context, event->actor)) {
        post_popup(context->battle, at, color_hex(0xFFE27A), boss ? "Boss down!" : "+1");
        audio_play(context->battle->audio, SOUND_SCORE);
    }
}

static void show_launch(const EffectContext *context, const Event *event) {
    const Vec2 at = {event->x_px, event->y_px};
    const bool seeker = event->detail == BODY_SEEKER;
    start_effect(context, EFFECT_DUST, at, 0, COLOR_WHITE);
    start_effect(context, EFFECT_FIZZLE, at, 0, color_hex(seeker ? 0xD85CFF : 0xFFB050));
    start_sound(context, seeker ? SOUND_SEEKER : SOUND_MISSILE, at);
}

static bool bursts(const Arena *arena, const Event *blast) {
    return blast->actor == NO_INDEX && blast->detail < BODY_KIND_COUNT &&
           quantity_value(body_specs[blast->detail].missile.burst_radius_px, &arena->rules) > 0;
}

static void show_turning(const EffectContext *context, const Event *event) {
    const Vec2 at = subject_position(context, event);
    start_effect(context, EFFECT_SPARKLE, at, 0, color_hex(0x7CE8FF));
    if (!is_self(context, event->actor)) {
        return;
    }
    audio_play(context->battle->audio, SOUND_TURNED);
    // A whole swarm turns at once, and one word will do for it.
    static const char word[] = "Turned!";
    const Popup *last = &context->battle->popups[(context->battle->next_popup - 1) % MAX_POPUPS];
    if (last->text != word || last->left_s < POPUP_S / 2) {
        post_popup(context->battle, at, color_hex(0x7CE8FF), word);
    }
}

static void show_pickup(const EffectContext *context, const Event *event) {
    static const char *const names[PICKUP_KIND_COUNT] = {[PICKUP_NONE] = "",
                                                         [PICKUP_REPAIR] = "Repaired",
                                                         [PICKUP_SPREAD] = "Spread shot",
                                                         [PICKUP_RAPID] = "Rapid fire",
                                                         [PICKUP_CURVING] = "Curving shells",
                                                         [PICKUP_SPEEDING] = "Speeding shells"};
    const PickupKind kind = event->detail < PICKUP_KIND_COUNT ? event->detail : PICKUP_NONE;
    const Vec2 at = {event->x_px, event->y_px};
    start_effect(context, EFFECT_SPARKLE, at, 0, pickup_color(kind));
    start_sound(context, SOUND_PICKUP, at);
    if (is_self(context, event->subject)) {
        const bool life =
            kind == PICKUP_REPAIR &&
            body_specs[scene_vehicle_kind(context->scene, context->arena)].vehicle.has_lives;
        post_popup(context->battle, vec2_add(at, (Vec2){0, -NAME_HEIGHT_PX}), pickup_color(kind),
                   life ? "+1 life" : names[kind]);
    }
}

static void show_upgrade(const EffectContext *context, const Event *event) {
    const Upgrade upgrade = (Upgrade)(event->detail % UPGRADE_COUNT);
    const Color color = upgrade_look(upgrade).color;
    const Vec2 at = subject_position(context, event);
    start_effect(context, EFFECT_ARRIVAL, at, 0, color);
    start_effect(context, EFFECT_SPARKLE, at, 0, color);
    post_popup(context->battle, vec2_add(at, (Vec2){0, -NAME_HEIGHT_PX}), color,
               upgrade_specs[upgrade].title);
    if (is_self(context, event->subject)) {
        audio_play(context->battle->audio, SOUND_UPGRADE);
    }
}

static void show_deflection(const EffectContext *context, const Event *event) {
    const Vec2 at = {event->x_px, event->y_px};
    start_effect(context, EFFECT_SPARKS, at,
                 angle_of(vec2_sub(at, subject_position(context, event))), color_hex(0xFFB030));
    start_sound(context, SOUND_RICOCHET, at);
}

void battle_event(Battle *battle, const Arena *arena, const Scene *scene, const Event *event) {
    const EffectContext context = {battle, arena, scene};
    const Vec2 at = {event->x_px, event->y_px};
    switch ((EventKind)event->kind) {
    case EVENT_HIT:
        show_hit(&context, event);
        break;
    case EVENT_BLAST:
        start_effect(&context, EFFECT_BLAST, at, 0, COLOR_WHITE);
        if (bursts(arena, event)) {
            start_effect(&context, EFFECT_BURST, at, 0, COLOR_WHITE);
        }
        start_sound(&context, SOUND_BLAST, at);
        start_shake(&context, at, 0.3F);
        break;
    case EVENT_TURNED:
        show_turning(&context, event);
        break;
    case EVENT_LAUNCH:
        show_launch(&context, event);
        break;
    case EVENT_DESTROYED:
    case EVENT_KILL:
        show_destruction(&context, event,
                         event->kind == EVENT_DESTROYED && event->detail == BODY_BOSS);
        break;
    case EVENT_SPAWN:
        start_effect(&context, EFFECT_ARRIVAL, at, 0,
                     color_fade(color_hex(0xA8DCFF), is_self(&context, event->subject) ? 1 : 0.2F));
        start_sound(&context, SOUND_SPAWN, at);
        break;
    case EVENT_REVIVE:
        start_effect(&context, EFFECT_SPARKLE, at, 0, pickup_color(PICKUP_REPAIR));
        start_sound(&context, SOUND_REVIVE, at);
        post_popup(battle, vec2_add(at, (Vec2){0, -NAME_HEIGHT_PX}), pickup_color(PICKUP_REPAIR),
                   "Revived");
        break;
    case EVENT_PICKUP:
        show_pickup(&context, event);
        break;
    case EVENT_WAVE:
        if (scene->match.boss_percent == 0) { // a boss has its own alarm
            audio_play(battle->audio, SOUND_WAVE);
        }
        break;
    case EVENT_UPGRADE:
        show_upgrade(&context, event);
        break;
    case EVENT_DEFLECTED:
        show_deflection(&context, event);
        break;
    case EVENT_KIND_COUNT:
        break;
    }
}
