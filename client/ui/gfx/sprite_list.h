// sprite_list.h: every sprite, as its id, file, logical width and height, and the zoom at which the
// atlas holds it. Things that turn are drawn pointing right.
#pragma once

// White, to be tinted, but for LOGO and APP_ICON.
#define SPRITE_LIST(X)                                                                             \
    X(LOGO, "logo", 560, 150, 0)                                                                   \
    X(APP_ICON, "icon", 64, 64, 0)                                                                 \
    X(LIFE, "life", 32, 32, 1)                                                                     \
    X(ARMOUR, "armour", 32, 32, 1)                                                                 \
    X(GUN, "weapon_gun", 32, 32, 1)                                                                \
    X(CANNON, "weapon_cannon", 32, 32, 1)                                                          \
    X(HOMING, "weapon_missile", 32, 32, 1)                                                         \
    X(REPAIR, "pickup_repair", 32, 32, 1)                                                          \
    X(SPREAD, "pickup_spread", 32, 32, 1)                                                          \
    X(RAPID, "pickup_rapid", 32, 32, 1)                                                            \
    X(CURVING, "pickup_curving", 32, 32, 1)                                                        \
    X(SPEEDING, "pickup_speeding", 32, 32, 1)                                                      \
    X(EMBLEM_BLUE, "emblem_blue", 32, 32, 1)                                                       \
    X(EMBLEM_RED, "emblem_red", 32, 32, 1)                                                         \
    X(SKULL, "skull", 32, 32, 1)                                                                   \
    X(STAR, "star", 32, 32, 1)                                                                     \
    X(WARNING, "warning", 32, 32, 1)                                                               \
    X(PADLOCK, "padlock", 32, 32, 1)                                                               \
    X(BOT, "bot", 32, 32, 1)                                                                       \
    X(MUTED, "muted", 32, 32, 1)                                                                   \
    X(MARKER, "marker", 32, 32, 1)                                                                 \
    X(CROSSHAIR, "crosshair", 32, 32, 1)                                                           \
    X(LOCK_ON, "lock_on", 64, 64, 1)                                                               \
    X(GLOW, "glow", 64, 64, 1)
