// What each event looks and sounds like.
#include "client/ui/battle/state.h"

#include "base/angle.h"

enum { NAME_HEIGHT_PX = 56 }; // a notice about a player starts above their name

static void post_notice(Battle *battle, Vec2 at, Color color, const char *text) {
    battle->notices[battle->next_notice++ % MAX_NOTICES] = (Notice){text, at, color, NOTICE_S};
}

static bool is_self(const Moment *moment, uint16_t slot) {
    return slot != NO_INDEX && slot == moment->scene->self;
}

// Vehicles are not drawn at the event's tick, so an effect on one goes where it is on screen.
static Vec2 subject_position(const Moment *moment, const Event *event) {
    enum { SAME_BODY_PX = 160 };
    const Vec2 stated = {event->x_px, event->y_px};
    const BodyMemory *memory = battle_recall(moment->battle, event->subject);
    return memory != NULL && vec2_distance(memory->position, stated) < SAME_BODY_PX
               ? memory->position
               : stated;
}

static Color subject_color(const Moment *moment, const Event *event) {
    const BodyMemory *memory = battle_recall(moment->battle, event->subject);
    const Side side = {memory != NULL ? memory->team : TEAM_NONE, event->subject};
    const bool player = event->kind == EVENT_KILL || body_is_vehicle((BodyKind)event->detail);
    return player ? player_color(moment->arena->mode, side) : color_hex(0xC9A56A);
}

static void show_hit(const Moment *moment, const Event *event) {
    Battle *battle = moment->battle;
    Vec2 at = subject_position(moment, event);
    if (event->detail == BODY_BOSS) {
        at = vec2_along(at, angle_direction(rng_float(&battle->rng, 0, ANGLE_TAU)), 40);
    }
    moment_effect(moment, EFFECT_HIT, at, 0, subject_color(moment, event));
    if (!is_self(moment, event->subject)) {
        moment_sound(moment, SOUND_HIT, at);
        return;
    }
    // A plane loses a whole life; a tank may only have been grazed by a bullet.
    const bool grave = event->detail == BODY_PLANE;
    audio_play(battle->audio, SOUND_HURT);
    moment_shake(moment, at, grave ? 0.8F : 0.45F);
    battle->pain = min_float(battle->pain + (grave ? 1 : 0.4F), 1);
}

static void show_destruction(const Moment *moment, const Event *event, bool boss) {
    const Vec2 at = subject_position(moment, event);
    moment_effect(moment, EFFECT_EXPLOSION, at, 0, subject_color(moment, event));
    if (!moment->arena->map.side_view) {
        moment_effect(moment, EFFECT_SCORCH, at, 0, COLOR_WHITE);
    }
    if (boss) {
        moment_effect(moment, EFFECT_BOSS_EXPLOSION, at, 0, color_hex(0x8D97AB));
        audio_play(moment->battle->audio, SOUND_BOSS_EXPLOSION);
    } else {
        moment_sound(moment, SOUND_EXPLOSION, at);
    }
    const bool own = is_self(moment, event->subject);
    moment_shake(moment, at, boss || own ? 1.2F : 0.6F);
    if (own) {
        moment->battle->pain = 1;
    } else if (is_self(moment, event->actor)) {
        post_notice(moment->battle, at, color_hex(0xFFE27A), boss ? "Boss down!" : "+1");
        audio_play(moment->battle->audio, SOUND_SCORE);
    }
}

static void show_launch(const Moment *moment, const Event *event) {
    const Vec2 at = {event->x_px, event->y_px};
    const bool seeker = event->detail == BODY_SEEKER;
    moment_effect(moment, EFFECT_DUST, at, 0, COLOR_WHITE);
    moment_effect(moment, EFFECT_FIZZLE, at, 0, color_hex(seeker ? 0xD85CFF : 0xFFB050));
    moment_sound(moment, seeker ? SOUND_SEEKER : SOUND_MISSILE, at);
}

static void show_pickup(const Moment *moment, const Event *event) {
    static const char *const names[PICKUP_KIND_COUNT] = {[PICKUP_NONE] = "",
                                                         [PICKUP_REPAIR] = "Repaired",
                                                         [PICKUP_SPREAD] = "Spread shot",
                                                         [PICKUP_RAPID] = "Rapid fire",
                                                         [PICKUP_CURVING] = "Curving shells",
                                                         [PICKUP_SPEEDING] = "Speeding shells"};
    const PickupKind kind = event->detail < PICKUP_KIND_COUNT ? event->detail : PICKUP_NONE;
    const Vec2 at = {event->x_px, event->y_px};
    moment_effect(moment, EFFECT_SPARKLE, at, 0, pickup_color(kind));
    moment_sound(moment, SOUND_PICKUP, at);
    if (is_self(moment, event->subject)) {
        const bool life = kind == PICKUP_REPAIR && moment->arena->mode == MODE_COOP;
        post_notice(moment->battle, vec2_add(at, (Vec2){0, -NAME_HEIGHT_PX}), pickup_color(kind),
                    life ? "+1 life" : names[kind]);
    }
}

void battle_event(Battle *battle, const Arena *arena, const Scene *scene, const Event *event) {
    const Moment moment = {battle, arena, scene};
    const Vec2 at = {event->x_px, event->y_px};
    switch ((EventKind)event->kind) {
    case EVENT_HIT:
        show_hit(&moment, event);
        break;
    case EVENT_BLAST:
        moment_effect(&moment, EFFECT_BLAST, at, 0, COLOR_WHITE);
        moment_sound(&moment, SOUND_BLAST, at);
        moment_shake(&moment, at, 0.3F);
        break;
    case EVENT_LAUNCH:
        show_launch(&moment, event);
        break;
    case EVENT_DESTROYED:
    case EVENT_KILL:
        show_destruction(&moment, event,
                         event->kind == EVENT_DESTROYED && event->detail == BODY_BOSS);
        break;
    case EVENT_SPAWN:
        moment_effect(&moment, EFFECT_ARRIVAL, at, 0,
                      color_fade(color_hex(0xA8DCFF), is_self(&moment, event->subject) ? 1 : 0.2F));
        moment_sound(&moment, SOUND_SPAWN, at);
        break;
    case EVENT_REVIVE:
        moment_effect(&moment, EFFECT_SPARKLE, at, 0, pickup_color(PICKUP_REPAIR));
        moment_sound(&moment, SOUND_REVIVE, at);
        post_notice(battle, vec2_add(at, (Vec2){0, -NAME_HEIGHT_PX}), pickup_color(PICKUP_REPAIR),
                    "Revived");
        break;
    case EVENT_PICKUP:
        show_pickup(&moment, event);
        break;
    case EVENT_WAVE:
        if (scene->match.boss_percent == 0) { // a boss has its own alarm
            audio_play(battle->audio, SOUND_WAVE);
        }
        break;
    case EVENT_KIND_COUNT:
        break;
    }
}
