// sprite_list.h: every sprite, as its id, file, logical width and height, and the zoom at which the
// atlas holds it. Things that turn are drawn pointing right.
#pragma once

// White, to be tinted, but for LOGO and APP_ICON.
#define ICON_SPRITES(X)                                                                            \
    X(LOGO, "logo", 560, 150, 0)                                                                   \
    X(APP_ICON, "icon", 64, 64, 0)                                                                 \
    X(LIFE, "life", 32, 32, 1)                                                                     \
    X(GUN, "weapon_gun", 32, 32, 1)                                                                \
    X(CANNON, "weapon_cannon", 32, 32, 1)                                                          \
    X(DODGE, "dodge", 32, 32, 1)                                                                   \
    X(HOMING, "weapon_missile", 32, 32, 1)                                                         \
    X(REPAIR, "pickup_repair", 32, 32, 1)                                                          \
    X(SPREAD, "pickup_spread", 32, 32, 1)                                                          \
    X(RAPID, "pickup_rapid", 32, 32, 1)                                                            \
    X(CURVING, "pickup_curving", 32, 32, 1)                                                        \
    X(SPEEDING, "pickup_speeding", 32, 32, 1)                                                      \
    X(UPGRADE_PIERCE, "upgrade_pierce", 32, 32, 0)                                                 \
    X(UPGRADE_RICOCHET, "upgrade_ricochet", 32, 32, 0)                                             \
    X(UPGRADE_WINGMAN, "upgrade_wingman", 32, 32, 0)                                               \
    X(UPGRADE_RING, "upgrade_ring", 32, 32, 0)                                                     \
    X(UPGRADE_SPIRAL, "upgrade_spiral", 32, 32, 0)                                                 \
    X(UPGRADE_PINCER, "upgrade_pincer", 32, 32, 0)                                                 \
    X(UPGRADE_SHRAPNEL, "upgrade_shrapnel", 32, 32, 0)                                             \
    X(UPGRADE_CLUSTER, "upgrade_cluster", 32, 32, 0)                                               \
    X(UPGRADE_WIDE_SALVO, "upgrade_wide_salvo", 32, 32, 0)                                         \
    X(UPGRADE_AUTOLOADER, "upgrade_autoloader", 32, 32, 0)                                         \
    X(UPGRADE_COOLANT, "upgrade_coolant", 32, 32, 0)                                               \
    X(UPGRADE_ACROBAT, "upgrade_acrobat", 32, 32, 0)                                               \
    X(UPGRADE_MEDIC, "upgrade_medic", 32, 32, 0)                                                   \
    X(UPGRADE_REPAIR_KIT, "upgrade_repair_kit", 32, 32, 0)                                         \
    X(EMBLEM_BLUE, "emblem_blue", 32, 32, 1)                                                       \
    X(EMBLEM_RED, "emblem_red", 32, 32, 1)                                                         \
    X(FLAG, "flag", 32, 32, 1)                                                                     \
    X(SKULL, "skull", 32, 32, 1)                                                                   \
    X(STAR, "star", 32, 32, 1)                                                                     \
    X(WARNING, "warning", 32, 32, 1)                                                               \
    X(PADLOCK, "padlock", 32, 32, 1)                                                               \
    X(MARKER, "marker", 32, 32, 1)                                                                 \
    X(CROSSHAIR, "crosshair", 32, 32, 1)                                                           \
    X(LOCK_ON, "lock_on", 64, 64, 1)                                                               \
    X(GLOW, "glow", 64, 64, 1)

// A shot is drawn for a hit circle of radius 7. Vehicles of players are grey, to be tinted.
#define BATTLE_SPRITES(X)                                                                          \
    X(PLANE, "plane", 64, 52, 2)                                                                   \
    X(PLANE_TRIM, "plane_trim", 64, 52, 2)                                                         \
    X(PLANE_GUNS, "plane_guns", 28, 16, 2)                                                         \
    X(WRECK, "wreck", 60, 52, 2)                                                                   \
    X(HULL_ROUND, "hull_round", 40, 34, 2)                                                         \
    X(HULL_WEDGE, "hull_wedge", 40, 34, 2)                                                         \
    X(TURRET_ROUND, "turret_round", 54, 24, 2)                                                     \
    X(TURRET_WEDGE, "turret_wedge", 54, 24, 2)                                                     \
    X(SIDE_HULL_ROUND, "side_hull_round", 38, 30, 2)                                               \
    X(SIDE_HULL_WEDGE, "side_hull_wedge", 38, 30, 2)                                               \
    X(SIDE_BARREL, "side_barrel", 54, 10, 2)                                                       \
    X(WHEEL, "wheel", 8, 8, 2)                                                                     \
    X(TANK_HULL, "tank_hull", 54, 38, 2)                                                           \
    X(TANK_TURRET, "tank_turret", 68, 28, 2)                                                       \
    X(EMPLACEMENT, "emplacement", 54, 54, 2)                                                       \
    X(TOWER_LAMP, "tower_lamp", 48, 32, 2)                                                         \
    X(LAUNCHER_POD, "launcher_pod", 44, 36, 2)                                                     \
    X(BULWARK_TURRET, "bulwark_turret", 80, 40, 2)                                                 \
    X(HORNET, "hornet", 52, 48, 2)                                                                 \
    X(SHOT_BULWARK, "shot_bulwark", 32, 32, 2)                                                     \
    X(SHOT_HORNET, "shot_hornet", 32, 32, 2)                                                       \
    X(BOSS_FORTRESS, "boss_fortress", 144, 144, 1.5F)                                              \
    X(BOSS_FORTRESS_TOP, "boss_fortress_top", 112, 112, 1.5F)                                      \
    X(BOSS_MANTA, "boss_manta", 144, 144, 1.5F)                                                    \
    X(BOSS_MANTA_FAN, "boss_manta_fan", 34, 34, 1.5F)                                              \
    X(BOSS_STAR, "boss_star", 144, 144, 1.5F)                                                      \
    X(BOSS_STAR_TOP, "boss_star_top", 112, 112, 1.5F)                                              \
    X(MISSILE, "missile", 44, 22, 2)                                                               \
    X(MISSILE_PAINT, "missile_paint", 44, 22, 2)                                                   \
    X(SEEKER, "seeker", 28, 28, 2)                                                                 \
    X(PICKUP, "pickup", 44, 44, 2)                                                                 \
    X(BULLET, "bullet", 40, 12, 2)                                                                 \
    X(SHELL, "shell", 32, 24, 2)                                                                   \
    X(SHELL_SPREAD, "shell_spread", 32, 24, 2)                                                     \
    X(SHELL_CURVING, "shell_curving", 32, 24, 2)                                                   \
    X(SHELL_SPEEDING, "shell_speeding", 32, 24, 2)                                                 \
    X(SHOT_TOWER, "shot_tower", 32, 32, 2)                                                         \
    X(SHOT_RING, "shot_ring", 32, 32, 2)                                                           \
    X(SHOT_FAN, "shot_fan", 32, 32, 2)                                                             \
    X(SHOT_SPIRAL, "shot_spiral", 32, 32, 2)                                                       \
    X(SHOT_SPEEDING, "shot_speeding", 32, 32, 2)                                                   \
    X(SHOT_SLOWING, "shot_slowing", 32, 32, 2)                                                     \
    X(SHOT_CURVING, "shot_curving", 32, 32, 2)                                                     \
    X(SHOT_FALLING, "shot_falling", 32, 32, 2)                                                     \
    X(SHOT_POLAR, "shot_polar", 32, 32, 2)                                                         \
    X(SHOT_BOUNCING, "shot_bouncing", 32, 32, 2)                                                   \
    X(SHOT_BOUNCING_OPEN, "shot_bouncing_open", 32, 32, 2)                                         \
    X(SHOT_BOUNCE_AIM, "shot_bounce_aim", 32, 32, 2)                                               \
    X(SHOT_REAIMED, "shot_reaimed", 32, 32, 2)                                                     \
    X(SMOKE, "smoke", 48, 48, 1)                                                                   \
    X(FIRE, "fire", 48, 48, 1)                                                                     \
    X(SPARK, "spark", 24, 6, 2)                                                                    \
    X(FLASH, "flash", 48, 32, 2)                                                                   \
    X(FLAME, "flame", 32, 12, 2)                                                                   \
    X(TWINKLE, "twinkle", 24, 24, 2)                                                               \
    X(DEBRIS, "debris", 12, 12, 2)                                                                 \
    X(SHOCKWAVE, "shockwave", 96, 96, 1)                                                           \
    X(SHIELD, "shield", 72, 72, 1.5F)                                                              \
    X(SCORCH, "scorch", 80, 80, 1)                                                                 \
    X(TREAD, "tread", 8, 32, 2)                                                                    \
    X(TUFT, "tuft", 24, 18, 1)                                                                     \
    X(FLOWERS, "flowers", 30, 24, 1)                                                               \
    X(STONES, "stones", 30, 22, 1)                                                                 \
    X(DIRT, "dirt", 128, 88, 1)                                                                    \
    X(TREE, "tree", 52, 52, 1)                                                                     \
    X(TREE_AUTUMN, "tree_autumn", 52, 52, 1)                                                       \
    X(PINE, "pine", 52, 52, 1)                                                                     \
    X(PINE_SNOW, "pine_snow", 52, 52, 1)                                                           \
    X(PINE_FROST, "pine_frost", 52, 52, 1)                                                         \
    X(PALM, "palm", 52, 52, 1)                                                                     \
    X(CRAG, "crag", 52, 52, 1)                                                                     \
    X(CRAG_PALE, "crag_pale", 52, 52, 1)                                                           \
    X(SCRUB, "scrub", 24, 18, 1)                                                                   \
    X(RIPPLES, "ripples", 128, 88, 1)                                                              \
    X(ICE, "ice", 128, 88, 1)                                                                      \
    X(CRACK, "crack", 56, 40, 1)                                                                   \
    X(STAIN, "stain", 64, 48, 1)                                                                   \
    X(GRATE, "grate", 28, 28, 1)                                                                   \
    X(FLOOR_ARROWS, "floor_arrows", 64, 40, 1)                                                     \
    X(VENT, "vent", 24, 24, 1)                                                                     \
    X(PLATE, "plate", 32, 32, 1)                                                                   \
    X(MASONRY, "masonry", 32, 32, 1)                                                               \
    X(HAZARD, "hazard", 32, 4, 1)                                                                  \
    X(TURF, "turf", 32, 18, 1)                                                                     \
    X(ROOTS, "roots", 32, 14, 1)                                                                   \
    X(PEBBLES, "pebbles", 28, 22, 1)                                                               \
    X(CLOUD, "cloud", 200, 60, 1)                                                                  \
    X(MOUNTAINS, "mountains", 1280, 180, 1)                                                        \
    X(HILLS, "hills", 1280, 120, 1)

#define SPRITE_LIST(X) ICON_SPRITES(X) BATTLE_SPRITES(X)
