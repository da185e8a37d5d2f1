#include "sim/content/body_spec.h"

// clang-format off
const BodySpec body_specs[BODY_KIND_COUNT] = {
    [BODY_PLANE] = {
        .layer = LAYER_PLAYER, .precision = {2, 6, 7}, .health = BY_RULE(plane_lives),
        .last_variant = 1,
        .length_px = BY_RULE(plane_length_px), .radius_px = BY_RULE(plane_radius_px),
        .flash_s = BY_RULE(plane_flash_s), .hit_shield_s = BY_RULE(hit_shield_s),
        .vehicle = {.flies = true, .has_lives = true, .repair = FIXED(1),
                    .dodge_speed = BY_RULE(roll_speed),
                    .locks = BY_RULE(salvo_size), .lock_s = BY_RULE(salvo_lock_s),
                    .spawn_shield_s = BY_RULE_TIMES(hit_shield_s, 2)}},
    [BODY_PLAYER_TANK] = {
        .layer = LAYER_PLAYER, .precision = {2, 5, 7}, .health = BY_RULE(armour),
        .radius_px = FIXED(15), .flash_s = BY_RULE(tank_flash_s),
        .vehicle = {.repair = BY_RULE(repair), .spawn_shield_s = BY_RULE(spawn_shield_s),
                    .dodge_speed = BY_RULE(dash_speed),
                    .locks = FIXED(1), .lock_s = BY_RULE(lock_s)}},
    [BODY_FIGHTER] = {
        .layer = LAYER_PLAYER, .precision = {2, 6, 7}, .health = BY_RULE(plane_armour),
        .length_px = FIXED(16), .radius_px = FIXED(13), .flash_s = BY_RULE(tank_flash_s),
        .vehicle = {.flies = true, .repair = BY_RULE(repair), .spawn_shield_s = BY_RULE(spawn_shield_s),
                    .dodge_speed = BY_RULE(roll_speed),
                    .locks = BY_RULE(salvo_size), .lock_s = BY_RULE(lock_s)}},
    [BODY_WRECK] = {
        .layer = LAYER_WRECKS, .precision = {2, 6, 0},
        .length_px = BY_RULE(plane_length_px), .radius_px = BY_RULE(plane_radius_px)},

    [BODY_TANK] = {
        .layer = LAYER_ENEMIES, .precision = {4, 7, 9}, .health = BY_RULE(tank_health),
        .length_px = BY_RULE(tank_length_px), .width_px = BY_RULE(tank_width_px),
        .flash_s = BY_RULE(tank_flash_s),
        .enemy = {.attack = ATTACK_MISSILE, .drives = true, .speed = BY_RULE(tank_speed),
                  .range_px = BY_RULE(launcher_range_px), .reload_s = BY_RULE(launcher_reload_s),
                  .missile = BODY_MISSILE, .muzzle_px = BY_RULE(launcher_muzzle_px)}},
    [BODY_TOWER] = {
        .layer = LAYER_ENEMIES, .precision = {2, 0, 9}, .health = BY_RULE(tower_health),
        .radius_px = FIXED(22), .flash_s = BY_RULE(tank_flash_s),
        .enemy = {.attack = ATTACK_SEARCHLIGHT, .shot = SHOT_TOWER,
                  .range_px = BY_RULE(tower_range_px), .reload_s = BY_RULE(tower_reload_s)}},
    [BODY_ZONE_TOWER] = {
        .layer = LAYER_ENEMIES, .precision = {2, 0, 9}, .health = BY_RULE(zone_tower_health),
        .radius_px = FIXED(22), .flash_s = BY_RULE(tank_flash_s),
        .enemy = {.attack = ATTACK_SEARCHLIGHT, .shot = SHOT_ZONE_TOWER,
                  .range_px = BY_RULE(zone_tower_range_px), .reload_s = BY_RULE(tower_reload_s)}},
    [BODY_LAUNCHER] = {
        .layer = LAYER_ENEMIES, .precision = {4, 0, 9}, .health = BY_RULE(seeker_launcher_health),
        .radius_px = FIXED(22), .flash_s = BY_RULE(tank_flash_s),
        .enemy = {.attack = ATTACK_MISSILE, .missile = BODY_SEEKER, .muzzle_px = FIXED(24),
                  .range_px = BY_RULE(seeker_range_px), .reload_s = BY_RULE(seeker_reload_s)}},
    [BODY_BOSS] = {
        .layer = LAYER_ENEMIES, .precision = {2, 0, 7}, .health = BY_RULE(boss_health),
        .radius_px = FIXED(56), .flash_s = BY_RULE(tank_flash_s), .last_variant = BOSS_COUNT - 1,
        .enemy = {.attack = ATTACK_PATTERNS}},
    [BODY_BULWARK] = {
        .layer = LAYER_ENEMIES, .precision = {4, 7, 9}, .health = BY_RULE(bulwark_health),
        .length_px = FIXED(52), .width_px = FIXED(42), .flash_s = BY_RULE(tank_flash_s),
        .enemy = {.attack = ATTACK_TURRET, .drives = true, .speed = BY_RULE_TIMES(tank_speed, 0.8F),
                  .shot = SHOT_BULWARK, .range_px = BY_RULE(tower_range_px),
                  .reload_s = BY_RULE(bulwark_reload_s), .turn_deg = BY_RULE(bulwark_turn),
                  .shield_deg = BY_RULE(bulwark_shield_deg),
                  .hint = "Bulwarks: get behind the shield, or use a missile"}},
    [BODY_HORNET] = {
        .layer = LAYER_ENEMIES, .precision = {2, 7, 7}, .health = BY_RULE(hornet_health),
        .radius_px = FIXED(18), .flash_s = BY_RULE(tank_flash_s),
        .enemy = {.attack = ATTACK_STRAFE, .speed = BY_RULE(hornet_speed), .shot = SHOT_HORNET,
                  .range_px = BY_RULE(launcher_range_px), .reload_s = BY_RULE(hornet_reload_s),
                  .turn_deg = BY_RULE(hornet_turn),
                  .hint = "Hornets: sidestep the dive, then shoot"}},

    [BODY_MISSILE] = {
        .layer = LAYER_MISSILES, .precision = {8, 12, 0}, .health = BY_RULE(missile_health),
        .length_px = BY_RULE(missile_length_px), .radius_px = BY_RULE(missile_radius_px),
        .missile = {.swings = true, .is_sent_early = true, .speed = BY_RULE(missile_speed),
                    .life_s = BY_RULE(missile_life_s), .damage = BY_RULE(homing_damage),
                    .turns_into = BODY_PLAYER_MISSILE}},
    [BODY_PLAYER_MISSILE] = {
        .layer = LAYER_MISSILES, .precision = {8, 12, 0}, .health = BY_RULE(homing_health),
        .length_px = BY_RULE(missile_length_px), .radius_px = BY_RULE(missile_radius_px),
        .missile = {.swings = true, .is_sent_early = true, .speed = BY_RULE(missile_speed),
                    .life_s = BY_RULE(missile_life_s), .damage = BY_RULE(homing_damage),
                    .turn = BY_RULE(homing_turn), .burst_radius_px = BY_RULE(burst_radius_px),
                    .turns_into = BODY_PLAYER_MISSILE}},
    [BODY_SEEKER] = {
        .layer = LAYER_MISSILES, .precision = {8, 8, 0}, .radius_px = FIXED(8),
        .missile = {.speed = BY_RULE(seeker_speed), .life_s = BY_RULE(seeker_life_s),
                    .damage = BY_RULE(homing_damage), .turns_into = BODY_SEEKER}},

    [BODY_PICKUP] = {
        .layer = LAYER_PICKUPS, .precision = {1, 0, 0}, .radius_px = BY_RULE(pickup_radius_px),
        .last_variant = PICKUP_KIND_COUNT - 1},
};
// clang-format on
