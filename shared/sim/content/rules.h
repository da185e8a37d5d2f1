// rules.h: every figure of the game, by name. rules.c holds their ranges, defaults and meaning.
#pragma once

#include "base/options.h"
#include "sim/content/presets.h"

typedef enum {
    DIFFICULTY_NORMAL,
    DIFFICULTY_HARD,
    DIFFICULTY_BRUTAL,
    DIFFICULTY_CLASSIC,
    DIFFICULTY_COUNT
} Difficulty;

// As hosts type them. Ends with NULL.
extern const char *const difficulty_names[DIFFICULTY_COUNT + 1];

// Speeds are px/s and turn rates degrees/s. Driving and jumping are per tick.
typedef struct {
    Difficulty difficulty;
    Preset preset;
    int32_t score_limit, team_score_limit;
    float time_limit_s, results_s, max_rewind_ms, spawn_shield_s, power_s, pickup_radius_px;

    int32_t plane_lives;
    float plane_speed, plane_ease, plane_radius_px, plane_length_px, plane_flash_s;
    float hit_shield_s, revive_s, revive_range_px, pickup_chance, pickup_life_s;

    int32_t gun_reload_ticks;
    float gun_muzzle_px, gun_spacing_px, bullet_speed, bullet_radius_px;
    bool gun_aims, gun_converges;

    int32_t tank_health;
    float tank_speed, tank_ease, tank_length_px, tank_width_px, tank_grow_s, tank_flash_s;
    float launcher_reload_s, launcher_range_px, launcher_muzzle_px, launcher_turn;
    float launch_warning_s, retaliation_s;
    float missile_speed, missile_steering, missile_radius_px, missile_length_px, missile_life_s;
    float missile_smoke_s;

    int32_t start_wave, final_wave, wave_tanks, wave_crowding;
    float wave_spread_x_px, wave_spread_y_px, wave_clearance_px, wave_timeout_s, wave_pause_s;
    bool wave_table;

    int32_t tower_health, seeker_launcher_health, boss_health;
    float tower_turn, tower_range_px, tower_cone_deg, tower_reload_s, tower_shot_speed;
    float seeker_speed, seeker_reload_s, seeker_life_s, seeker_range_px;
    float pattern_speed, pattern_rate;
    int32_t boss_rage_percent, bulwark_health, hornet_health;
    float bulwark_turn, bulwark_shield_deg, bulwark_reload_s, bulwark_shot_speed;
    float hornet_speed, hornet_turn, hornet_reload_s, hornet_shot_speed, idle_s;
    int32_t upgrade_waves;
    float upgrade_s;

    int32_t armour, repair, coyote_ticks;
    float acceleration, resistance, gravity, jump, turret_turn, respawn_s;
    int32_t bullet_damage, shell_damage, shell_bounces, homing_damage, pickup_tiles;
    float cannon_reload_s, shell_speed, shell_radius_px, shell_life_s, shell_gravity;
    float homing_reload_s, lock_cone_deg;

    int32_t salvo_size, homing_health, missile_health, burst_damage;
    float lock_s, salvo_lock_s, homing_turn, burst_radius_px, unlocked_share, homing_arming_s;
    float gun_heat_s, gun_cool_s, gun_jam_s, cannon_windup_s, cannon_heat;
    float dodge_s, dodge_reload_s, dodge_range_px, dash_speed, roll_speed;
    bool dodge_cools_gun, dodge_turns_missiles;

    float score_per_player, team_score_per_player, captures_per_player, tickets_per_player;
    int32_t capture_limit, tickets, plane_armour, zone_tower_health, zone_tower_damage;
    float flag_return_s, ctf_delay_s, ticket_drain, deploy_s, capture_s, zone_radius_px;
    float zone_tower_range_px, zone_tower_rebuild_s;
} Rules;

enum { RULES_MAX = 192 };

// Each row's `value_name` is its unit.
OptionTable rules_table(void);
// The defaults at a difficulty.
Rules rules_preset(Difficulty difficulty);

// What a host has set. The rest follows the difficulty, whichever was set first. Zeroed is nothing.
typedef struct {
    Rules values;
    bool is_set[RULES_MAX];
} RuleChoices;

// The error gives the range, or the nearest name.
bool rules_choose(RuleChoices *choices, const char *name, const char *value, Error *error);
// The same, from "name=value".
bool rules_choose_assignment(RuleChoices *choices, const char *assignment, Error *error);
Rules rules_resolve(const RuleChoices *choices);
