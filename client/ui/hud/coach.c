#include "client/ui/hud/coach.h"

#include "client/ui/hud/chat_log.h"
#include "client/ui/hud/panels.h"
#include "sim/motion/homing.h"

#define TIP_LINGERS_S 2.5F
// A tip that has been on screen this long has been read, whatever the player does.
static const float patience_s[LESSON_COUNT] = {
    [LESSON_DODGE] = 14, [LESSON_HEAT] = 8, [LESSON_LOCK] = 25, [LESSON_PICKUP] = 10};

static bool sees_foe(const Scene *scene) {
    for (uint32_t i = 0; i < scene->body_count; i++) {
        BlipKind kind = BLIP_FRIEND;
        if (hud_blip_of(scene, &scene->bodies[i], &kind) &&
            (kind == BLIP_FOE || kind == BLIP_BOSS) &&
            rect_contains(scene->camera, scene->bodies[i].position)) {
            return true;
        }
    }
    return false;
}

// The nearest on screen, or PICKUP_NONE.
static PickupKind find_pickup(const Scene *scene) {
    PickupKind kind = PICKUP_NONE;
    float nearest_px = INFINITY;
    for (const SceneBody *body = scene->bodies; body < scene->bodies + scene->body_count; body++) {
        const float px = vec2_distance(body->position, scene->vehicle.position);
        if (body->kind == BODY_PICKUP && px < nearest_px &&
            rect_contains(scene->camera, body->position)) {
            kind = (PickupKind)(body->variant % PICKUP_KIND_COUNT);
            nearest_px = px;
        }
    }
    return kind;
}

static bool is_timely(const HudContext *context, Lesson lesson) {
    const Scene *scene = context->scene;
    const Vehicle *vehicle = &scene->vehicle;
    const Rules *rules = &context->arena->rules;
    if (lesson == LESSON_DODGE) {
        return rules->dodge_s > 0 && hud_find_pursuer(scene) != NULL;
    }
    if (lesson == LESSON_HEAT) {
        return vehicle->jam_ticks > 0;
    }
    if (lesson == LESSON_PICKUP) {
        return find_pickup(scene) != PICKUP_NONE;
    }
    return arena_carries(context->arena, vehicle->kind, WEAPON_MISSILE) &&
           vehicle_ticks_per_lock(vehicle, rules) > 0 &&
           vehicle->reload_ticks[WEAPON_MISSILE] == 0 && sees_foe(scene);
}

// A missile that a dodge has just shaken off chases nobody, so any that is near counts.
static bool dodges_missile(const HudContext *context) {
    const Scene *scene = context->scene;
    for (uint32_t i = 0; scene->vehicle.dodge_ticks > 0 && i < scene->body_count; i++) {
        const SceneBody *body = &scene->bodies[i];
        if (body_is_homing(body->kind) &&
            homing_is_shaken_off(&context->arena->rules, body->position, scene->vehicle.position)) {
            return true;
        }
    }
    return false;
}

static void watch_player(Coach *coach, const HudContext *context) {
    const Scene *scene = context->scene;
    // The view still has the locks for a moment after the trigger is let go.
    coach->learned[LESSON_LOCK] |=
        scene->own.lock_count > 0 && scene->vehicle.reload_ticks[WEAPON_MISSILE] > 0;
    coach->learned[LESSON_DODGE] |= dodges_missile(context);
    coach->learned[LESSON_PICKUP] |= scene->vehicle.power != PICKUP_NONE;
}

void coach_update(Coach *coach, const HudContext *context, bool may_speak, float frame_s) {
    coach->left_s = max_float(coach->left_s - frame_s, 0);
    if (!context->in_control || !context->scene->alive) {
        coach->left_s = 0;
        return;
    }
    watch_player(coach, context);
    if (coach->left_s > 0) {
        coach->shown_s[coach->lesson] += frame_s;
        coach->learned[coach->lesson] |= coach->shown_s[coach->lesson] > patience_s[coach->lesson];
    }
    for (Lesson lesson = 0; lesson < LESSON_COUNT && may_speak; lesson++) {
        const bool may_interrupt = coach->left_s == 0 || lesson <= coach->lesson;
        if (may_interrupt && !coach->learned[lesson] && is_timely(context, lesson)) {
            coach->lesson = lesson;
            coach->pickup = find_pickup(context->scene);
            coach->left_s = TIP_LINGERS_S;
            return;
        }
    }
}

// Words, a control, and more words.
typedef struct {
    const char *before;
    Action action; // ACTION_COUNT puts the pickup in its place
    const char *after;
} Tip;

static bool is_spare_life(const HudContext *context, PickupKind pickup) {
    return pickup == PICKUP_REPAIR && body_specs[hud_vehicle_kind(context)].vehicle.has_lives;
}

static Tip pickup_tip(const HudContext *context, PickupKind pickup) {
    const char *mend = is_spare_life(context, pickup) ? "to win back a life" : "for a repair";
    return (Tip){body_flies(hud_vehicle_kind(context)) ? "Fly over" : "Drive over", ACTION_COUNT,
                 pickup == PICKUP_REPAIR ? mend : "to borrow a better weapon"};
}

static Tip tip_for(const HudContext *context, Lesson lesson) {
    const Rules *rules = &context->arena->rules;
    const Action dodge = hud_dodge_action(context);
    if (lesson == LESSON_DODGE) {
        const bool turns = context->arena->traits->has_waves && rules->dodge_turns_missiles;
        return (Tip){"When a missile is ringed,", dodge,
                     turns ? "turns it on the enemy" : "shakes it off"};
    }
    if (lesson == LESSON_HEAT) {
        return rules->dodge_s > 0 && rules->dodge_cools_gun
                   ? (Tip){"Overheated! Fire in bursts, or cool the gun in time with", dodge, ""}
                   : (Tip){"Overheated! Let go of", ACTION_GUN, "now and then"};
    }
    const bool paints = vehicle_most_locks(&context->scene->vehicle, rules) > 1;
    return (Tip){"Hold", ACTION_MISSILE,
                 paints ? "and sweep your aim over targets, then let go"
                        : "to lock on, then let go to fire"};
}

void coach_draw(const Coach *coach, const HudContext *context) {
    enum { GAP = 9, ICON = 26 };
    if (coach->left_s == 0) {
        return;
    }
    Canvas *canvas = context->canvas;
    const bool is_pickup = coach->lesson == LESSON_PICKUP;
    const Tip tip =
        is_pickup ? pickup_tip(context, coach->pickup) : tip_for(context, coach->lesson);
    const TextStyle style = style_bold(19, THEME_INK, ALIGN_LEFT);
    const BindingText key = is_pickup ? (BindingText){0} : hud_key(context, tip.action);
    const bool by_icon = context->in_use == USING_TOUCH || key.text[0] == '\0';
    const float key_width = by_icon ? ICON : theme_keycap_width(canvas, key.text);
    const float width = canvas_text_width(canvas, style, tip.before) + key_width + 2 * GAP +
                        canvas_text_width(canvas, style, tip.after);
    // At a map's lower edge, the usual place would hide the very danger that the tip is about.
    const float own_y = context->scene->vehicle.position.y - context->scene->camera.min.y;
    const float y = own_y > CANVAS_HEIGHT - 240 ? 280 : CANVAS_HEIGHT - 132;
    const float half_width = width / 2 + 18;
    const float x = max_float(CANVAS_WIDTH / 2.0F, HUD_MARGIN + CHAT_WIDTH + GAP + half_width);
    const Rect plate = rect_around((Vec2){x, y}, half_width, 21);
    canvas_set_opacity(canvas, min_float(2 * coach->left_s, 1) *
                                   max_float(hud_panel_opacity(context, plate), 0.6F));
    theme_plate(canvas, plate);
    Vec2 at = rect_left(plate, 18);
    at.x += canvas_text(canvas, at, style, tip.before) + GAP;
    const Vec2 icon_at = {at.x + ICON / 2.0F, at.y};
    if (is_pickup) {
        const Color color = pickup_color(coach->pickup);
        const bool is_life = is_spare_life(context, coach->pickup);
        canvas_icon(canvas, SPRITE_PICKUP, icon_at, ICON + 10, color);
        canvas_icon(canvas, is_life ? SPRITE_LIFE : pickup_icon(coach->pickup), icon_at, ICON - 8,
                    color);
    } else if (by_icon) {
        canvas_icon(canvas, trigger_icon(controls_button_of(tip.action)), icon_at, ICON,
                    THEME_ACCENT);
    } else {
        theme_keycap(canvas, at, key.text);
    }
    canvas_text(canvas, (Vec2){at.x + key_width + GAP, at.y}, style, tip.after);
    canvas_set_opacity(canvas, 1);
}

bool coach_share(Coach *coach, Logbook *logbook) {
    bool changed = false;
    for (Lesson lesson = 0; lesson < LESSON_COUNT; lesson++) {
        changed = changed || (coach->learned[lesson] && !logbook->lessons[lesson]);
        logbook->lessons[lesson] = coach->learned[lesson] =
            coach->learned[lesson] || logbook->lessons[lesson];
    }
    return changed;
}
