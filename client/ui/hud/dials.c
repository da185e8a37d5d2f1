// The weapons, the dodge and a pickup's power as dials, and the gun's heat beside the vehicle.
#include "client/ui/hud/panels.h"

enum { DIAL_PITCH = 82 };

// A dial whose rim shows `share`.
static void draw_dial(Canvas *canvas, Vec2 centre, Sprite icon, float share, Color rim, Color ink) {
    canvas_circle(canvas, centre, 27, color_fade(THEME_NIGHT, 0.7F));
    canvas_ring(canvas, centre, 25, 3, color_fade(COLOR_WHITE, 0.15F));
    canvas_arc(canvas, centre, 25, 3, -ANGLE_PI / 2, ANGLE_TAU * clamp_float(share, 0, 1), rim);
    canvas_icon(canvas, icon, centre, 30, ink);
}

static void label_dial(const HudContext *context, Vec2 centre, Action action) {
    if (context->in_use != USING_TOUCH) {
        canvas_text(
            context->canvas, (Vec2){centre.x, centre.y + 39},
            style_within(style_shadowed(style_plain(14, THEME_INK, ALIGN_CENTRE)), DIAL_PITCH),
            hud_key(context, action).text);
    }
}

static void draw_reload(Canvas *canvas, Vec2 centre, Button trigger, int32_t left, int32_t full,
                        bool is_jammed) {
    const bool is_ready = left == 0 && !is_jammed;
    draw_dial(canvas, centre, trigger_icon(trigger), 1 - (float)left / (float)max_int(full, 1),
              is_ready ? THEME_ACCENT : THEME_MUTED, is_ready ? THEME_INK : THEME_FAINT);
}

static float heat_share(const Vehicle *vehicle) {
    return (float)vehicle->heat / HEAT_FULL;
}

static Color heat_color(const HudContext *context) {
    const Vehicle *vehicle = &context->scene->vehicle;
    return vehicle->jam_ticks > 0
               ? color_mix(THEME_DANGER, COLOR_WHITE, 0.6F * hud_pulse(context, 250))
               : color_mix(THEME_ACCENT, THEME_DANGER,
                           clamp_float(3 * heat_share(vehicle) - 1.5F, 0, 1));
}

static void draw_weapon(const HudContext *context, Weapon weapon, Vec2 centre) {
    const Vehicle *vehicle = &context->scene->vehicle;
    const WeaponSpec *spec = &weapon_specs[weapon];
    const bool is_jammed = vehicle->jam_ticks > 0 && !spec->homes;
    // The gun reloads too quickly for a dial to do anything but flicker, so it shows heat.
    if (spec->heats) {
        draw_dial(context->canvas, centre, trigger_icon(spec->trigger), heat_share(vehicle),
                  heat_color(context),
                  is_jammed || vehicle->lock_ticks > 0 ? THEME_FAINT : THEME_INK);
    } else {
        draw_reload(context->canvas, centre, spec->trigger, vehicle->reload_ticks[weapon],
                    vehicle_reload_ticks(vehicle, &context->arena->rules, weapon), is_jammed);
    }
    label_dial(context, centre, controls_action_of(spec->trigger));
}

static void draw_power(const HudContext *context, Vec2 centre) {
    static const char *const names[PICKUP_KIND_COUNT] = {"",           "",        "Spread",
                                                         "Rapid fire", "Curving", "Speeding"};
    const Vehicle *vehicle = &context->scene->vehicle;
    const Color color = pickup_color(vehicle->power);
    const int32_t full = max_int(ticks_from_s(context->arena->rules.power_s), 1);
    draw_dial(context->canvas, centre, pickup_icon(vehicle->power),
              (float)vehicle->power_ticks / (float)full, color, color);
    canvas_text(context->canvas, (Vec2){centre.x, centre.y + 39},
                style_shadowed(style_bold(14, color, ALIGN_CENTRE)), names[vehicle->power]);
}

// Eyes are on the fight, so what cannot wait is beside the vehicle: heat on its right, and the wait
// for the next dodge on its left.
static void draw_gauges(const HudContext *context) {
    enum { RADIUS = 44 };
    const float sweep_rad = 1.2F;
    const Vehicle *vehicle = &context->scene->vehicle;
    const Vec2 at = battle_to_canvas(context->battle, context->scene, vehicle->position);
    const float heat = heat_share(vehicle);
    if (heat > 0) {
        const float opacity = vehicle->jam_ticks > 0 ? 1 : min_float(2.5F * heat, 1);
        canvas_arc(context->canvas, at, RADIUS, 6, -sweep_rad / 2, sweep_rad,
                   color_fade(THEME_NIGHT, 0.55F * opacity));
        canvas_arc(context->canvas, at, RADIUS, 4, sweep_rad * (0.5F - heat), sweep_rad * heat,
                   color_fade(heat_color(context), opacity));
    }
    if (vehicle->dodge_reload_ticks > 0 && vehicle->dodge_ticks == 0) {
        const int32_t full =
            max_int(vehicle_dodge_reload_ticks(vehicle, &context->arena->rules), 1);
        const float share = max_float(1 - (float)vehicle->dodge_reload_ticks / (float)full, 0);
        canvas_arc(context->canvas, at, RADIUS, 5, ANGLE_PI - sweep_rad / 2, sweep_rad,
                   color_fade(THEME_NIGHT, 0.4F));
        canvas_arc(context->canvas, at, RADIUS, 3, ANGLE_PI - sweep_rad / 2, sweep_rad * share,
                   color_fade(color_hex(0x7CE8FF), 0.8F));
    }
}

void hud_draw_weapons(const HudContext *context) {
    const Vehicle *vehicle = &context->scene->vehicle;
    const Rules *rules = &context->arena->rules;
    const float rows = context->arena->traits->has_waves ? 3 : 2;
    Vec2 centre = {HUD_MARGIN + 36, HUD_MARGIN + 47 + VITALS_ROW * rows};
    draw_gauges(context);
    const Rect row = rect_at(HUD_MARGIN, centre.y - 27, 4 * DIAL_PITCH, 74);
    canvas_set_opacity(context->canvas, hud_panel_opacity(context, row));
    // A lone gun needs no dial.
    const bool has_dials = context->arena->weapons[vehicle->kind] != WEAPON_BIT(WEAPON_GUN);
    for (Weapon weapon = 0; has_dials && weapon < WEAPON_COUNT; weapon++) {
        if (arena_carries(context->arena, vehicle->kind, weapon)) {
            draw_weapon(context, weapon, centre);
            centre.x += DIAL_PITCH;
        }
    }
    if (rules->dodge_s > 0) {
        draw_reload(context->canvas, centre, BUTTON_DODGE, vehicle->dodge_reload_ticks,
                    vehicle_dodge_reload_ticks(vehicle, rules), false);
        label_dial(context, centre, hud_dodge_action(context));
        centre.x += DIAL_PITCH;
    }
    if (vehicle->power != PICKUP_NONE && vehicle->power_ticks > 0) {
        draw_power(context, centre);
    }
    canvas_set_opacity(context->canvas, 1);
}
