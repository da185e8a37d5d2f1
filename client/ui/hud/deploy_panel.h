// deploy_panel.h: while a player waits to respawn, they choose a vehicle and a place.
#pragma once

#include "client/ui/hud/hud_context.h"

// Zeroed is closed, with the usual choice.
typedef struct {
    Deployment choice; // lasts until the player changes it
    bool is_open;
    int64_t opened_us;
} DeployPanel;

// Where its parts are on the canvas.
Rect deploy_panel_vehicle_card(bool is_other);
Vec2 deploy_panel_place_button(const HudContext *context, uint32_t place);

void deploy_panel_update(DeployPanel *panel, const HudContext *context);
// Up and down choose the vehicle, and left and right the place. `pressed_at` is where a click or a
// tap landed, or NULL. Returns whether the choice changed.
bool deploy_panel_handle(DeployPanel *panel, const HudContext *context, ActionSet begun,
                         const Vec2 *pressed_at);
void deploy_panel_draw(const DeployPanel *panel, const HudContext *context);
