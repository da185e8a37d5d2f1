// looks.h: the colours and icons that tell teams, players, weapons and pickups apart.
#pragma once

#include "client/ui/gfx/sprite.h"
#include "sim/content/upgrade_spec.h"
#include "sim/motion/arena.h"

// Blue, red, the enemy's orange, or a neutral grey.
Color team_color(Team team);
// One of the twelve that players wear. All are readable on a dark panel.
Color palette_color(uint32_t color);
// Their team's where there are two; otherwise that one.
Color player_color(const Arena *arena, Side side, uint32_t color);
Color pickup_color(PickupKind kind);

// Weapons that share a trigger share its icon.
Sprite trigger_icon(Button trigger);
Sprite pickup_icon(PickupKind kind);
// Teams differ in shape too: blue has a disc and red a triangle.
Sprite team_emblem(Team team);

typedef struct {
    Sprite icon;
    Color color; // tells the gun's upgrades from the missile's and the plane's
} UpgradeLook;

UpgradeLook upgrade_look(Upgrade upgrade);
