// objective_panels.h: zones, tickets and flags on the HUD and the radar.
#pragma once

#include "client/ui/hud/minimap.h"

// Filled with its holder's colour, with its claim round the rim. It flashes while it is fought for.
void hud_draw_zone_badge(const HudContext *context, uint32_t index, Vec2 centre, float radius);
// Round the teams' scores: the row of zones and the tickets' bars, or where each flag is.
// It changes the canvas's opacity, as its plates fade over the fight.
void hud_draw_objective_status(const HudContext *context);
void hud_draw_objectives_on(const HudContext *context, const Minimap *minimap);

typedef struct {
    Vec2 position;
    Color color;
    Sprite icon;   // unless it is a zone
    uint32_t zone; // its index, or MAP_MAX_ZONES
} Waypoint;

enum { MAX_WAYPOINTS = 3 };

// The places off the screen that deserve an arrow. Returns how many.
uint32_t hud_find_waypoints(const HudContext *context, Waypoint waypoints[MAX_WAYPOINTS]);
void hud_draw_waypoint_badge(const HudContext *context, const Waypoint *waypoint, Vec2 centre);
