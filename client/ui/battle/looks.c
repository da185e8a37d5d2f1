#include "client/ui/battle/looks.h"

#include "base/memory.h"

Color team_color(Team team) {
    static const uint32_t colors[TEAM_COUNT] = {[TEAM_NONE] = 0xC9D1DC,
                                                [TEAM_BLUE] = 0x4DA8FF,
                                                [TEAM_RED] = 0xFF5A52,
                                                [TEAM_ENEMY] = 0xFF8A3C};
    return color_hex(colors[team]);
}

Color palette_color(uint32_t color) {
    // Neighbours differ most, since a small match uses only the first few.
    static const uint32_t colors[] = {0x4DB8FF, 0xFFD23F, 0xFF7AC6, 0x5CE68A, 0xB48CFF, 0xFF9440,
                                      0x3FE6DA, 0xFF6259, 0xC6F048, 0xF2F4F8, 0x8094FF, 0xE8B98A};
    return color_hex(colors[color % COUNT_OF(colors)]);
}

Color player_color(const Arena *arena, Side side, uint32_t color) {
    return mode_has_teams(arena->traits) || side.owner == NO_INDEX ? team_color(side.team)
                                                                   : palette_color(color);
}

Color pickup_color(PickupKind kind) {
    static const uint32_t colors[PICKUP_KIND_COUNT] = {
        [PICKUP_NONE] = 0xC9D1DC,  [PICKUP_REPAIR] = 0x5CF08A,  [PICKUP_SPREAD] = 0xFFD23F,
        [PICKUP_RAPID] = 0x4FE0FF, [PICKUP_CURVING] = 0xC996FF, [PICKUP_SPEEDING] = 0x4FE0FF};
    return color_hex(colors[kind]);
}

Sprite trigger_icon(Button trigger) {
    if (trigger == BUTTON_DODGE) {
        return SPRITE_DODGE;
    }
    if (trigger == BUTTON_GUN) {
        return SPRITE_GUN;
    }
    return trigger == BUTTON_CANNON ? SPRITE_CANNON : SPRITE_HOMING;
}

Sprite pickup_icon(PickupKind kind) {
    static const Sprite icons[PICKUP_KIND_COUNT] = {
        [PICKUP_NONE] = SPRITE_STAR,       [PICKUP_REPAIR] = SPRITE_REPAIR,
        [PICKUP_SPREAD] = SPRITE_SPREAD,   [PICKUP_RAPID] = SPRITE_RAPID,
        [PICKUP_CURVING] = SPRITE_CURVING, [PICKUP_SPEEDING] = SPRITE_SPEEDING};
    return icons[kind];
}

Sprite team_emblem(Team team) {
    static const Sprite emblems[TEAM_COUNT] = {[TEAM_NONE] = SPRITE_STAR,
                                               [TEAM_BLUE] = SPRITE_EMBLEM_BLUE,
                                               [TEAM_RED] = SPRITE_EMBLEM_RED,
                                               [TEAM_ENEMY] = SPRITE_SKULL};
    return emblems[team];
}

UpgradeLook upgrade_look(Upgrade upgrade) {
    enum { GUN = 0x7CE8FF, MISSILE = 0xFFE27A, PLANE = 0x7CF0A0 };
    static const UpgradeLook looks[UPGRADE_COUNT] = {
        [UPGRADE_PIERCE] = {SPRITE_UPGRADE_PIERCE, COLOR_INIT(GUN)},
        [UPGRADE_RICOCHET] = {SPRITE_UPGRADE_RICOCHET, COLOR_INIT(GUN)},
        [UPGRADE_WINGMAN] = {SPRITE_UPGRADE_WINGMAN, COLOR_INIT(GUN)},
        [UPGRADE_RING] = {SPRITE_UPGRADE_RING, COLOR_INIT(GUN)},
        [UPGRADE_SPIRAL] = {SPRITE_UPGRADE_SPIRAL, COLOR_INIT(GUN)},
        [UPGRADE_PINCER] = {SPRITE_UPGRADE_PINCER, COLOR_INIT(GUN)},
        [UPGRADE_SHRAPNEL] = {SPRITE_UPGRADE_SHRAPNEL, COLOR_INIT(GUN)},
        [UPGRADE_CLUSTER] = {SPRITE_UPGRADE_CLUSTER, COLOR_INIT(MISSILE)},
        [UPGRADE_WIDE_SALVO] = {SPRITE_UPGRADE_WIDE_SALVO, COLOR_INIT(MISSILE)},
        [UPGRADE_AUTOLOADER] = {SPRITE_UPGRADE_AUTOLOADER, COLOR_INIT(MISSILE)},
        [UPGRADE_COOLANT] = {SPRITE_UPGRADE_COOLANT, COLOR_INIT(GUN)},
        [UPGRADE_ACROBAT] = {SPRITE_UPGRADE_ACROBAT, COLOR_INIT(PLANE)},
        [UPGRADE_MEDIC] = {SPRITE_UPGRADE_MEDIC, COLOR_INIT(PLANE)},
        [UPGRADE_REPAIR_KIT] = {SPRITE_UPGRADE_REPAIR_KIT, COLOR_INIT(PLANE)},
    };
    return looks[upgrade];
}
