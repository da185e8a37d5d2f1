// What tells the player what they can do: the first-time hints, touch controls, and the notice
// shown while they have no vehicle.
#include "client/ui/gfx/bidi.h"
#include "client/ui/hud/panels.h"
#include "client/ui/hud/prompt.h"

enum { MAX_HINTS = 10, MAX_HINT_KEYS = 4, HINT_ROW = 30, CARD_WIDTH = 314 };

typedef struct {
    const char *label;
    uint32_t key_count;
    BindingText keys[MAX_HINT_KEYS];
} Hint;

typedef struct {
    uint32_t count;
    Hint hints[MAX_HINTS];
} Hints;

static Hint *add_hint(Hints *hints, const char *label) {
    hints->hints[hints->count] = (Hint){.label = label};
    return &hints->hints[hints->count++];
}

static void add_key(Hint *hint, const char *text) {
    if (text[0] != '\0') {
        SDL_strlcpy(hint->keys[hint->key_count++].text, text, sizeof hint->keys[0].text);
    }
}

static void add_action(Hints *hints, const HudContext *context, const char *label, Action action) {
    Hint *hint = add_hint(hints, label);
    for (uint32_t slot = 0; slot < BINDING_SLOTS; slot++) {
        add_key(hint,
                binding_label(context->bindings->slots[action][hud_device(context)][slot]).text);
    }
}

// `up` is the first of four actions: up, down, left and right. A whole stick or the arrow keys go
// by one name.
static void add_directions(Hint *hint, const HudContext *context, Action up, bool sideways_only) {
    const Binding left = context->bindings->slots[up + 2][hud_device(context)][0];
    if (left.source == SOURCE_PAD_MINUS) {
        add_key(hint, left.code == SDL_CONTROLLER_AXIS_LEFTX ? "Left stick" : "Right stick");
    } else if (binding_equal(left, (Binding){SOURCE_KEY, SDL_SCANCODE_LEFT})) {
        add_key(hint, "Arrows");
    } else {
        static const uint32_t order[] = {0, 2, 1, 3};
        for (uint32_t i = 0; i < SDL_arraysize(order); i++) {
            if ((!sideways_only || order[i] >= 2) && hint->key_count < MAX_HINT_KEYS) {
                add_key(hint, hud_key(context, up + order[i]).text);
            }
        }
    }
}

static bool can_use(const HudContext *context, Action action) {
    return (controls_usable(context->arena, hud_vehicle_kind(context)) & action_bit(action)) != 0;
}

static Hints scheme_hints(const HudContext *context, ControlScheme scheme) {
    Hints hints = {0};
    Hint *move = add_hint(&hints, scheme == SCHEME_FLYING ? "Fly" : "Drive");
    if (context->in_use == USING_TOUCH) {
        add_key(move, "Drag on the left");
        add_key(add_hint(&hints, "Fire"), "Drag on the right");
        return hints;
    }
    const bool on_pad = hud_device(context) == DEVICE_GAMEPAD;
    add_directions(move, context, ACTION_UP, scheme == SCHEME_JUMPING);
    if (scheme == SCHEME_JUMPING) {
        add_action(&hints, context, "Jump", on_pad ? ACTION_JUMP : ACTION_UP);
    }
    Hint *aim = add_hint(&hints, "Aim");
    add_key(aim, on_pad ? "" : "Mouse");
    add_directions(aim, context, ACTION_AIM_UP, false);
    add_action(&hints, context, "Fire", ACTION_GUN);
    if (can_use(context, ACTION_CANNON)) {
        add_action(&hints, context, "Cannon", ACTION_CANNON);
    }
    if (can_use(context, ACTION_MISSILE)) {
        add_action(&hints, context, "Missile", ACTION_MISSILE);
    }
    if (can_use(context, ACTION_DODGE)) {
        add_action(&hints, context, "Dodge", hud_dodge_action(context));
    }
    add_action(&hints, context, "Scores", ACTION_SCORES);
    add_action(&hints, context, "Chat", ACTION_CHAT);
    add_action(&hints, context, "Menu", ACTION_MENU);
    return hints;
}

// Who leaves a reader in peace, as server/core/truce.c has it. NULL for nobody, and in a warm-up,
// when the peace does not end with the card.
static const char *truce_keepers(const HudContext *context) {
    if (context->arena->rules.difficulty == DIFFICULTY_CLASSIC ||
        client_is_warming_up(context->client)) {
        return NULL;
    }
    return mode_has_rivals(context->arena->traits) ? "bots" : "enemies";
}

void hud_draw_hints(const HudContext *context, ControlScheme scheme, float left_s, bool on_left) {
    Canvas *canvas = context->canvas;
    const Hints hints = scheme_hints(context, scheme);
    const char *keepers = truce_keepers(context);
    const float height = 56 + HINT_ROW * (float)(hints.count + (keepers != NULL));
    const float bottom = CANVAS_HEIGHT - (context->in_use == USING_TOUCH ? 44.0F : HUD_MARGIN);
    Rect area = rect_at(on_left ? HUD_MARGIN : CANVAS_WIDTH - HUD_MARGIN - CARD_WIDTH,
                        bottom - height, CARD_WIDTH, height);
    const float opacity = min_float(hud_notice_opacity(context, area),
                                    max_float(hud_panel_opacity(context, area), 0.7F));
    canvas_set_opacity(canvas, min_float(left_s, 1) * opacity);
    theme_plate(canvas, area);
    canvas_text(canvas, rect_left(rect_take_row(&area, 44, 0), 14),
                style_bold(18, THEME_ACCENT, ALIGN_LEFT), "How to play");
    for (uint32_t i = 0; i < hints.count; i++) {
        const Hint *hint = &hints.hints[i];
        const Rect row = rect_take_row(&area, HINT_ROW, 0);
        canvas_text(canvas, rect_left(row, 14), style_plain(17, THEME_INK, ALIGN_LEFT),
                    hint->label);
        Vec2 at = rect_left(row, 96);
        for (uint32_t key = 0; key < hint->key_count; key++) {
            at.x += theme_keycap(canvas, at, hint->keys[key].text) + 5;
        }
    }
    if (keepers != NULL) {
        canvas_textf(canvas, rect_left(area, 14),
                     style_within(style_bold(16, THEME_GOOD, ALIGN_LEFT), CARD_WIDTH - 28),
                     "Read on: %s hold fire for %.0f s", keepers, (double)ceilf(left_s));
    }
    canvas_set_opacity(canvas, 1);
}

static void draw_touch_button(const HudContext *context, TouchButton button) {
    const bool held = controls_holds(context->controls, button.action);
    canvas_circle(context->canvas, button.centre, button.radius,
                  color_fade(held ? THEME_ACCENT : THEME_NIGHT, 0.55F));
    canvas_ring(context->canvas, button.centre, button.radius, 2, color_fade(COLOR_WHITE, 0.4F));
    if (button.has_icon) {
        canvas_icon(context->canvas, trigger_icon(controls_button_of(button.action)), button.centre,
                    button.radius, THEME_INK);
    } else {
        canvas_text(context->canvas, button.centre, style_bold(14, THEME_INK, ALIGN_CENTRE),
                    button.action == ACTION_SCORES ? "Scores" : action_label(button.action));
    }
}

void hud_draw_touch_controls(const HudContext *context) {
    for (uint32_t i = 0; i < TOUCH_BUTTON_COUNT; i++) {
        const TouchButton button = touch_button(CANVAS_RECT, i);
        const bool is_over_cards = button.has_icon && context->scene->match.phase == PHASE_RESULTS;
        if (can_use(context, button.action) && !is_over_cards) {
            draw_touch_button(context, button);
        }
    }
    for (uint32_t i = 0; i < TOUCH_MAX_FINGERS; i++) {
        const Finger *finger = &context->controls->touch.fingers[i];
        if (finger->role == FINGER_MOVES || finger->role == FINGER_AIMS) {
            canvas_circle(context->canvas, finger->origin, TOUCH_STICK_RADIUS,
                          color_fade(THEME_NIGHT, 0.3F));
            canvas_circle(context->canvas, finger->position, 28, color_fade(COLOR_WHITE, 0.5F));
        }
    }
}

static void draw_watching(const HudContext *context, Vec2 centre) {
    const Scene *scene = context->scene;
    if (scene->followed == NO_INDEX || scene->followed == scene->self) {
        return;
    }
    char text[NAME_BYTES + 16 + BIDI_ISOLATION_BYTES];
    snprintf(text, sizeof text, "Watching " BIDI_ISOLATED("%s"),
             hud_player_name(context->client, scene->followed));
    const TextStyle style =
        style_bold(18, hud_player_color(context, scene->followed), ALIGN_CENTRE);
    const float half =
        canvas_text(context->canvas, centre, style_within(style, 300), text) / 2 + 14;
    const BindingText previous = hud_key(context, ACTION_LEFT);
    if (context->in_use != USING_TOUCH) {
        const float width = theme_keycap_width(context->canvas, previous.text);
        theme_keycap(context->canvas, (Vec2){centre.x - half - width, centre.y}, previous.text);
        theme_keycap(context->canvas, (Vec2){centre.x + half, centre.y},
                     hud_key(context, ACTION_RIGHT).text);
    }
}

void hud_draw_waiting(const HudContext *context, const KillFeed *feed) {
    const Scene *scene = context->scene;
    const Vec2 centre = {CANVAS_WIDTH / 2.0F, 218 + prompt_clearance(context)}; // below the news
    const TextStyle title = style_bold(26, THEME_INK, ALIGN_CENTRE);
    if (scene->self != NO_INDEX && !context->arena->traits->leaves_wrecks) {
        if (scene->own.respawn_seconds > 0) {
            theme_plate(context->canvas, rect_around(centre, 150, 30));
            canvas_textf(context->canvas, centre, title, "Respawning in %u",
                         scene->own.respawn_seconds);
            kill_feed_draw_killer(feed, context, (Vec2){centre.x, centre.y + 58});
        }
        return;
    }
    if (context->is_replay) {
        return; // the rest is advice, and the timeline is in its place
    }
    const Rect plate = rect_around((Vec2){centre.x, CANVAS_HEIGHT - HUD_MARGIN - 54}, 250, 54);
    const bool spectates = scene->self == NO_INDEX;
    const bool revives = context->arena->rules.revive_s > 0;
    const char *outlook = revives ? "You return when a team-mate hovers over you, or next wave."
                                  : "You return with the next wave.";
    theme_plate(context->canvas, plate);
    canvas_text(context->canvas, (Vec2){centre.x, plate.min.y + 24}, title,
                spectates ? "Spectating" : "Shot down");
    canvas_text(context->canvas, (Vec2){centre.x, plate.min.y + 53},
                style_within(style_plain(15, THEME_MUTED, ALIGN_CENTRE), 484),
                spectates ? "Open the menu to join the game." : outlook);
    draw_watching(context, (Vec2){centre.x, plate.min.y + 84});
}
