// What co-op adds to the HUD: the player's upgrades, and the line under a wave's number.
#include "client/ui/hud/panels.h"
#include "sim/content/boss_spec.h"
#include "sim/content/waves.h"
#include "sim/view/offer.h"

enum { BADGE_PITCH = 34 };

const char *hud_wave_remark(const Rules *rules, int32_t wave) {
    const char *hint = waves_hint(rules, wave);
    if (hint != NULL) {
        return hint;
    }
    if (wave > 0 && waves_plan(rules, wave, 1).counts[BODY_BOSS] > 0) {
        return boss_specs[(wave / WAVES_PER_BOSS - 1) % BOSS_COUNT].name;
    }
    return wave == rules->final_wave ? "The last one" : "";
}

bool hud_find_offer(const HudContext *context, Vec2 *centre) {
    const Scene *scene = context->scene;
    const Gates gates =
        offer_gates(&scene->own.offer, &context->arena->map, scene->vehicle.position);
    *centre = vec2_sub(gates.centre, scene->camera.min);
    return scene->alive && gates.count > 0;
}

void hud_draw_upgrades(const HudContext *context) {
    Canvas *canvas = context->canvas;
    const OwnStatus *own = &context->scene->own;
    const float count = (float)__builtin_popcount(own->upgrades);
    Vec2 at = {(CANVAS_WIDTH - (count - 1) * BADGE_PITCH) / 2, CANVAS_HEIGHT - HUD_MARGIN - 15};
    for (UpgradeSet left = own->upgrades; left != 0; left &= left - 1) {
        const UpgradeLook look = upgrade_look(upgrades_first(left));
        canvas_set_opacity(canvas, hud_panel_opacity(context, rect_around(at, 15, 15)));
        canvas_circle(canvas, at, 15, color_fade(THEME_NIGHT, 0.7F));
        canvas_icon(canvas, look.icon, at, 20, look.color);
        at.x += BADGE_PITCH;
    }
    canvas_set_opacity(canvas, 1);
}
