#include "sim/content/rules.h"

#include <assert.h>
#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "sim/content/kinds.h"

#define RULE(kind, rule, field, low, high, value, unit, text)                                      \
    {                                                                                              \
        .name = (rule), .type = OPTION_##kind, OPTION_FIELD(Rules, field), .min = (low),           \
        .max = (high), .default_text = #value, .value_name = (unit), .help = (text)                \
    }

const char *const difficulty_names[DIFFICULTY_COUNT + 1] = {"normal", "hard", "brutal", "classic"};

// clang-format off
static const OptionSpec rule_specs[] = {
    {.name = "difficulty", .type = OPTION_ENUM, OPTION_FIELD(Rules, difficulty),
     .choices = difficulty_names, .default_text = "normal", .value_name = "",
     .help = "The co-op game, and the defaults of the other rules. Hard and brutal bring more and quicker enemies. Classic is tanks only, for ever."},

    {.name = "preset", .type = OPTION_ENUM, OPTION_FIELD(Rules, preset), .choices = preset_names,
     .default_text = "none", .value_name = "", .help = "A named set of defaults for the other rules."},
    RULE(INT, "score-limit", score_limit, 0, 100000, 20, "kills",
         "A deathmatch ends when a player has this many. 0 is no limit, in teams too."),
    RULE(INT, "team-score-limit", team_score_limit, 0, 100000, 40, "kills",
         "A teams round ends when a team has this many. 0 is no limit. If only score-limit is set, that applies."),
    RULE(FLOAT, "time-limit", time_limit_s, 0, 86400, 480, "s",
         "A versus round ends after this long. 0 is no limit."),
    RULE(FLOAT, "results-time", results_s, 0.5, 120, 8, "s", "How long the results stay up."),
    RULE(FLOAT, "max-rewind", max_rewind_ms, 0, 500, 350, "ms",
         "How far back a machine-gun bullet may look for vehicles, to make up for its shooter's lag."),
    RULE(FLOAT, "power-time", power_s, 1, 120, 12, "s", "How long a pickup's weapon lasts."),
    RULE(FLOAT, "pickup-radius", pickup_radius_px, 1, 100, 18, "px", "The size of a pickup."),

    RULE(INT, "plane-lives", plane_lives, 1, 255, 5, "lives", "Hits that a plane can take."),
    RULE(FLOAT, "plane-speed", plane_speed, 10, 2000, 400, "px/s", "A plane's speed."),
    RULE(FLOAT, "plane-ease", plane_ease, 0.01, 1, 0.2, "share",
         "How much of a turn a plane's heading covers each tick."),
    RULE(FLOAT, "plane-radius", plane_radius_px, 1, 50, 4.5, "px", "The radius of a plane's capsule."),
    RULE(FLOAT, "plane-length", plane_length_px, 0, 100, 35, "px", "Between that capsule's centres."),
    RULE(FLOAT, "plane-flash", plane_flash_s, 0, 5, 0.4, "s", "How long a plane flashes when hit."),
    RULE(FLOAT, "hit-shield", hit_shield_s, 0, 30, 1.5, "s",
         "How long a hit shields a plane. An arriving plane gets twice this."),
    RULE(FLOAT, "revive-time", revive_s, 0, 60, 2.5, "s",
         "Hovering over a wreck for this long revives its pilot. 0 turns revives off."),
    RULE(FLOAT, "revive-range", revive_range_px, 10, 500, 80, "px", "How near a wreck to hover."),
    RULE(FLOAT, "pickup-chance", pickup_chance, 0, 1, 0.06, "share",
         "The chance that a destroyed enemy drops a pickup."),
    RULE(FLOAT, "pickup-life", pickup_life_s, 1, 600, 20, "s", "How long a pickup lies there."),

    RULE(INT, "gun-reload", gun_reload_ticks, 2, 120, 6, "ticks", "Between machine-gun volleys."),
    RULE(FLOAT, "gun-muzzle", gun_muzzle_px, 0, 100, 32, "px", "How far ahead a plane's bullets start."),
    RULE(FLOAT, "gun-spacing", gun_spacing_px, 0, 100, 16, "px", "How far to each side they start."),
    RULE(FLOAT, "bullet-speed", bullet_speed, 100, 10000, 800, "px/s", "A bullet's speed."),
    RULE(FLOAT, "bullet-radius", bullet_radius_px, 0.5, 50, 5, "px", "A bullet's size."),
    RULE(BOOL, "gun-aims", gun_aims, 0, 1, yes, "", "A plane's guns follow the aim, not the heading."),
    RULE(BOOL, "gun-converges", gun_converges, 0, 1, yes, "",
         "A plane's two streams close in, so that they hit a missile dead ahead."),

    RULE(INT, "tank-health", tank_health, 1, 1000, 6, "hits", "An enemy tank's hit points."),
    RULE(FLOAT, "tank-speed", tank_speed, 0, 600, 40, "px/s", "An enemy tank's speed."),
    RULE(FLOAT, "tank-ease", tank_ease, 0, 60, 0.5, "1/s", "How quickly its hull comes round."),
    RULE(FLOAT, "tank-length", tank_length_px, 8, 128, 48, "px", "The length of its box."),
    RULE(FLOAT, "tank-width", tank_width_px, 8, 128, 32, "px", "The width of its box."),
    RULE(FLOAT, "tank-grow", tank_grow_s, 0, 10, 1, "s", "How long an enemy takes to grow in."),
    RULE(FLOAT, "tank-flash", tank_flash_s, 0, 5, 0.2, "s", "How long a tank flashes when hit."),
    RULE(FLOAT, "launcher-reload", launcher_reload_s, 0.1, 60, 2.4, "s", "Between a tank's missiles."),
    RULE(FLOAT, "launcher-range", launcher_range_px, 0, 2000, 480, "px", "A tank fires at a target this near."),
    RULE(FLOAT, "launcher-muzzle", launcher_muzzle_px, 0, 100, 36, "px", "How far out its missiles start."),
    RULE(FLOAT, "launcher-turn", launcher_turn, 1, 3600, 180, "deg/s", "How fast its turret turns."),
    RULE(FLOAT, "launch-warning", launch_warning_s, 0, 5, 0.3, "s", "How long an enemy glows before a launch."),
    RULE(FLOAT, "retaliation", retaliation_s, 0, 60, 4, "s",
         "An enemy that is hit, and those near it, fire at any range for this long."),
    RULE(FLOAT, "missile-speed", missile_speed, 20, 5000, 400, "px/s", "A missile's speed."),
    RULE(FLOAT, "missile-steering", missile_steering, 0, 200, 20, "px/s2",
         "What a missile's acceleration gains each tick."),
    RULE(FLOAT, "missile-radius", missile_radius_px, 1, 50, 8, "px", "The radius of a missile's capsule."),
    RULE(FLOAT, "missile-length", missile_length_px, 0, 100, 24, "px", "Between that capsule's centres."),
    RULE(FLOAT, "missile-life", missile_life_s, 0.1, 20, 3, "s", "A missile explodes after this long."),
    RULE(FLOAT, "missile-smoke", missile_smoke_s, 0.01, 5, 0.05, "s", "Between its puffs of smoke."),

    RULE(INT, "start-wave", start_wave, 1, 1000, 1, "wave", "The first wave. Every fifth has a boss."),
    RULE(INT, "final-wave", final_wave, 0, 1000, 15, "wave", "Clearing this wave wins. 0 is for ever."),
    RULE(BOOL, "wave-table", wave_table, 0, 1, yes, "",
         "Waves grow, and bring towers, seeker launchers and bosses."),
    RULE(INT, "wave-tanks", wave_tanks, 1, 50, 5, "tanks",
         "Per living player. With wave-table, other values scale the table."),
    RULE(INT, "wave-crowding", wave_crowding, 1, 100, 20, "enemies", "At most, per screenful of map."),
    RULE(FLOAT, "wave-spread-x", wave_spread_x_px, 64, 4000, 600, "px", "How far left or right of a player enemies arrive."),
    RULE(FLOAT, "wave-spread-y", wave_spread_y_px, 64, 4000, 400, "px", "How far above or below."),
    RULE(FLOAT, "wave-clearance", wave_clearance_px, 0, 2000, 400, "px",
         "How far from every player they arrive, where there is room."),
    RULE(FLOAT, "wave-timeout", wave_timeout_s, 0, 3600, 45, "s",
         "The next wave comes after this long at the latest, unless a boss lives. 0 is never."),
    RULE(FLOAT, "wave-pause", wave_pause_s, 0, 60, 3, "s", "The breather after a cleared wave."),
    RULE(INT, "upgrade-waves", upgrade_waves, 0, 1000, 2, "waves",
         "Each player earns an upgrade for this many waves. 0 is none."),
    RULE(FLOAT, "upgrade-time", upgrade_s, 0, 60, 6, "s",
         "While anyone is choosing, the breather is up to this much longer for each upgrade."),
    RULE(FLOAT, "idle-time", idle_s, 0, 3600, 10, "s",
         "Waves do not count a player who has neither moved nor fired for this long. 0 counts everyone."),

    RULE(INT, "tower-health", tower_health, 1, 1000, 36, "hits", "A searchlight tower's hit points."),
    RULE(FLOAT, "tower-turn", tower_turn, 0.001, 1, 0.025, "rad/tick", "How fast its light turns."),
    RULE(FLOAT, "tower-range", tower_range_px, 50, 2000, 520, "px", "How far its light reaches."),
    RULE(FLOAT, "tower-cone", tower_cone_deg, 1, 180, 24, "deg", "The full width of its light."),
    RULE(FLOAT, "tower-reload", tower_reload_s, 0.1, 60, 0.9, "s", "Between its shots."),
    RULE(FLOAT, "tower-shot-speed", tower_shot_speed, 50, 5000, 380, "px/s", "Their speed."),
    RULE(INT, "seeker-launcher-health", seeker_launcher_health, 1, 1000, 40, "hits",
         "A seeker launcher's hit points."),
    RULE(FLOAT, "seeker-range", seeker_range_px, 50, 2000, 700, "px", "It fires at a plane this near."),
    RULE(FLOAT, "seeker-reload", seeker_reload_s, 0.1, 60, 1, "s", "Between its seekers."),
    RULE(FLOAT, "seeker-speed", seeker_speed, 10, 2000, 180, "px/s", "A seeker's speed."),
    RULE(FLOAT, "seeker-life", seeker_life_s, 0.1, 30, 5, "s", "A seeker explodes after this long."),
    RULE(INT, "bulwark-health", bulwark_health, 1, 1000, 30, "hits", "A bulwark's hit points."),
    RULE(FLOAT, "bulwark-shield", bulwark_shield_deg, 0, 300, 130, "deg", "The full width of its shield."),
    RULE(FLOAT, "bulwark-turn", bulwark_turn, 1, 3600, 35, "deg/s", "How fast its shield and gun turn."),
    RULE(FLOAT, "bulwark-reload", bulwark_reload_s, 0.1, 60, 1.3, "s", "Between its volleys."),
    RULE(FLOAT, "bulwark-shot-speed", bulwark_shot_speed, 50, 5000, 230, "px/s", "Their speed."),
    RULE(INT, "hornet-health", hornet_health, 1, 1000, 10, "hits", "A hornet's hit points."),
    RULE(FLOAT, "hornet-speed", hornet_speed, 10, 400, 230, "px/s", "Its speed."),
    RULE(FLOAT, "hornet-turn", hornet_turn, 10, 3600, 130, "deg/s", "How fast it turns."),
    RULE(FLOAT, "hornet-reload", hornet_reload_s, 0.1, 60, 1, "s", "Between its volleys."),
    RULE(FLOAT, "hornet-shot-speed", hornet_shot_speed, 50, 5000, 430, "px/s", "Their speed."),
    RULE(INT, "boss-rage", boss_rage_percent, 0, 100, 50, "percent",
         "A boss's second phase starts with this much of its health left. 0 is never."),
    RULE(INT, "boss-health", boss_health, 1, 10000, 600, "hits",
         "The first boss's hit points against one player. More players and later bosses add to it."),
    RULE(FLOAT, "pattern-speed", pattern_speed, 0.2, 4, 1, "times", "Scales the speed of bosses' shots."),
    RULE(FLOAT, "pattern-rate", pattern_rate, 0.1, 30, 1, "times", "Scales how often bosses fire."),

    RULE(INT, "armour", armour, 1, 255, 20, "damage", "What a player's tank can take."),
    RULE(INT, "repair", repair, 1, 255, 12, "damage", "What a repair pickup mends."),
    RULE(FLOAT, "acceleration", acceleration, 0.05, 4, 0.6, "px/tick2", "Of a player's tank."),
    RULE(FLOAT, "resistance", resistance, 0.1, 0.97, 0.86, "share", "The speed that it keeps each tick."),
    RULE(FLOAT, "gravity", gravity, 0.05, 4, 0.42, "px/tick2", "On side-view maps."),
    RULE(FLOAT, "jump", jump, 0, 40, 10, "px/tick", "The upward speed of a jump."),
    RULE(INT, "coyote", coyote_ticks, 1, 30, 6, "ticks",
         "A jump works while fewer than this have passed since the tank stood on ground."),
    RULE(FLOAT, "turret-turn", turret_turn, 10, 10800, 540, "deg/s", "How fast a player's turret turns."),
    RULE(FLOAT, "respawn-time", respawn_s, 0, 60, 1.5, "s", "The wait after being destroyed."),
    RULE(FLOAT, "spawn-shield", spawn_shield_s, 0, 30, 1.5, "s", "How long a new tank is shielded."),
    RULE(INT, "bullet-damage", bullet_damage, 1, 255, 1, "damage", "Of a bullet, in versus."),
    RULE(FLOAT, "cannon-reload", cannon_reload_s, 0.1, 60, 1.1, "s", "Between shells."),
    RULE(INT, "shell-damage", shell_damage, 1, 255, 8, "damage", "Of a shell."),
    RULE(FLOAT, "shell-speed", shell_speed, 50, 5000, 520, "px/s", "A shell's speed."),
    RULE(FLOAT, "shell-radius", shell_radius_px, 0.5, 50, 7, "px", "A shell's size."),
    RULE(INT, "shell-bounces", shell_bounces, 0, 20, 2, "bounces", "Before a wall ends a shell."),
    RULE(FLOAT, "shell-life", shell_life_s, 0.1, 20, 2.5, "s", "A shell ends after this long."),
    RULE(FLOAT, "shell-gravity", shell_gravity, 0, 5000, 420, "px/s2", "What arcs shells on side-view maps."),
    RULE(FLOAT, "homing-reload", homing_reload_s, 0.5, 120, 3, "s", "Between a player's missiles."),
    RULE(INT, "homing-damage", homing_damage, 1, 255, 18, "damage", "Of a player's missile."),
    RULE(FLOAT, "lock-cone", lock_cone_deg, 1, 360, 100, "deg",
         "The full width of the cone round the turret in which a missile locks on."),
    RULE(FLOAT, "lock-time", lock_s, 0, 10, 0.4, "s",
         "How long a tank takes to lock on. With 0, a press fires at once, already locked."),
    RULE(FLOAT, "salvo-lock-time", salvo_lock_s, 0, 10, 0.2, "s", "The same for a plane, for each target."),
    RULE(INT, "salvo-size", salvo_size, 0, LOCKS_MAX, 4, "missiles",
         "How many targets a plane can lock at once. With 0, planes carry no missiles."),
    RULE(FLOAT, "homing-turn", homing_turn, 0, 3600, 200, "deg/s",
         "How fast a player's missile turns. With 0, it swings wide as an enemy's does."),
    RULE(FLOAT, "unlocked-share", unlocked_share, 0, 1, 0.4, "share",
         "Of homing-damage, what a missile does that was fired with no lock."),
    RULE(FLOAT, "homing-arming", homing_arming_s, 0, 120, 2, "s", "Before a new vehicle can fire its first missile."),
    RULE(INT, "homing-health", homing_health, 1, 100, 6, "hits", "Bullets that bring down a player's missile."),
    RULE(INT, "missile-health", missile_health, 1, 100, 2, "hits", "Bullets that bring down an enemy's."),
    RULE(FLOAT, "burst-radius", burst_radius_px, 0, 400, 56, "px",
         "How far a player's missile bursts, unless it is shot down."),
    RULE(INT, "burst-damage", burst_damage, 1, 255, 4, "damage", "To those that it did not hit squarely."),
    RULE(FLOAT, "gun-heat-time", gun_heat_s, 0, 60, 3, "s", "Firing for this long overheats the gun. 0 is never."),
    RULE(FLOAT, "gun-cool-time", gun_cool_s, 0.1, 60, 2, "s", "How long the hottest gun takes to cool, if it is rested in time."),
    RULE(FLOAT, "gun-jam-time", gun_jam_s, 0.1, 60, 2.5, "s", "How long overheating jams the gun and the cannon."),
    RULE(FLOAT, "cannon-windup", cannon_windup_s, 0, 5, 0.3, "s", "How long a cannon glows before its shell leaves."),
    RULE(FLOAT, "cannon-heat", cannon_heat, 0, 1, 0.3, "share", "Of the gun's full heat, what each shell adds."),
    RULE(FLOAT, "dodge-time", dodge_s, 0, 2, 0.3, "s",
         "How long a roll or a dash lasts. Only bullets can hit during one. 0 turns dodging off."),
    RULE(FLOAT, "dodge-reload", dodge_reload_s, 0.1, 60, 1.5, "s", "From the end of one dodge to the next."),
    RULE(FLOAT, "dodge-range", dodge_range_px, 0, 2000, 220, "px", "A dodge shakes off the missiles that are this near."),
    RULE(FLOAT, "dash-speed", dash_speed, 10, 2000, 420, "px/s", "A dodging tank's speed."),
    RULE(FLOAT, "roll-speed", roll_speed, 10, 2000, 600, "px/s", "A dodging plane's speed."),
    RULE(BOOL, "dodge-cools-gun", dodge_cools_gun, 0, 1, yes, "", "A dodge cools the gun at once, unless it has jammed."),
    RULE(BOOL, "dodge-turns-missiles", dodge_turns_missiles, 0, 1, yes, "",
         "An enemy's missile that is shaken off fights for the player whom it chased."),
    RULE(INT, "pickup-tiles", pickup_tiles, 0, 100000, 450, "tiles",
         "In versus, there is a pickup for this much map. 0 is none."),

    RULE(FLOAT, "score-per-player", score_per_player, 0, 1000, 0.2, "kills",
         "Unless score-limit is set, it grows to this many for each player."),
    RULE(FLOAT, "team-score-per-player", team_score_per_player, 0, 1000, 14, "kills",
         "Unless team-score-limit or score-limit is set, a team's limit grows to about this many for each player: more on a crowded map."),
    RULE(INT, "capture-limit", capture_limit, 0, 100000, 5, "flags",
         "A ctf round ends when a team has captured this many. 0 is no limit."),
    RULE(FLOAT, "captures-per-player", captures_per_player, 0, 1000, 0.1, "flags",
         "Unless capture-limit is set, it grows to this many for each player."),
    RULE(FLOAT, "flag-return", flag_return_s, 0, 600, 15, "s", "A dropped flag goes home after this long."),
    RULE(FLOAT, "ctf-delay", ctf_delay_s, 0, 60, 3.5, "s", "Added to respawn-time in ctf."),
    RULE(INT, "tickets", tickets, 1, 1000000, 60, "tickets",
         "What each team starts with in conquest. Each vehicle lost costs one."),
    RULE(FLOAT, "tickets-per-player", tickets_per_player, 0, 1000, 20, "tickets",
         "Unless tickets is set, it grows to about this many for each player: more on a crowded map."),
    RULE(FLOAT, "ticket-drain", ticket_drain, 0, 1000, 1.6, "1/min",
         "Tickets lost for each player, counted likewise, by a team that is one zone behind. Twice this with every zone lost."),
    RULE(FLOAT, "deploy-time", deploy_s, 0, 60, 3.5, "s",
         "Added to respawn-time in conquest, to choose a vehicle and a zone."),
    RULE(FLOAT, "capture-time", capture_s, 0.5, 600, 6, "s",
         "For one tank to take a neutral zone, or make a held one neutral. Three take half as long."),
    RULE(FLOAT, "zone-radius", zone_radius_px, 40, 600, 150, "px", "The size of a zone."),
    RULE(INT, "plane-armour", plane_armour, 1, 255, 8, "damage", "What a plane can take in conquest."),
    RULE(INT, "zone-tower-health", zone_tower_health, 1, 1000, 30, "damage", "What a zone's tower can take."),
    RULE(INT, "zone-tower-damage", zone_tower_damage, 1, 255, 3, "damage", "Of its shots."),
    RULE(FLOAT, "zone-tower-range", zone_tower_range_px, 0, 2000, 360, "px", "How far its light reaches."),
    RULE(FLOAT, "zone-tower-rebuild", zone_tower_rebuild_s, 0, 3600, 20, "s", "The wait after it is destroyed."),
};

// Classic is the game that the rest was tuned from.
static const char *const classic_values[][2] = {
    {"difficulty", "classic"}, {"hit-shield", "0"}, {"revive-time", "0"}, {"pickup-chance", "0"},
    {"lock-time", "0"}, {"salvo-size", "0"}, {"homing-turn", "0"}, {"homing-health", "1"},
    {"missile-health", "1"}, {"burst-radius", "0"}, {"gun-heat-time", "0"}, {"cannon-windup", "0"},
    {"dodge-time", "0"}, {"unlocked-share", "1"}, {"homing-arming", "0"},
    {"homing-reload", "5"}, {"homing-damage", "12"},
    {"gun-aims", "no"}, {"gun-converges", "no"},
    {"tank-health", "3"},
    {"launcher-reload", "0.4"}, {"launcher-range", "300"}, {"launch-warning", "0"}, {"retaliation", "0"},
    {"final-wave", "0"}, {"wave-table", "no"}, {"wave-clearance", "0"}, {"wave-timeout", "0"},
    {"wave-pause", "0"}, {"idle-time", "0"}, {"upgrade-waves", "0"},
    {NULL},
};

// These two change only co-op's rules, so a rotation's other modes play as usual.
static const char *const hard_values[][2] = {
    {"difficulty", "hard"}, {"wave-tanks", "7"}, {"tank-health", "8"}, {"launcher-reload", "1.9"},
    {"bulwark-turn", "45"}, {"bulwark-reload", "1"}, {"bulwark-shot-speed", "270"},
    {"hornet-reload", "0.8"}, {"hornet-shot-speed", "480"},
    {"boss-health", "700"}, {"pattern-rate", "1.5"}, {"pattern-speed", "1.15"},
    {"pickup-chance", "0.04"},
    {NULL},
};

static const char *const brutal_values[][2] = {
    {"difficulty", "brutal"}, {"wave-tanks", "12"}, {"tank-health", "10"}, {"tank-speed", "60"},
    {"launcher-reload", "1"}, {"launcher-range", "560"}, {"seeker-speed", "240"},
    {"bulwark-turn", "55"}, {"bulwark-reload", "0.7"}, {"bulwark-shot-speed", "350"},
    {"hornet-health", "16"}, {"hornet-reload", "0.6"}, {"hornet-shot-speed", "560"},
    {"boss-health", "950"}, {"pattern-rate", "3.2"}, {"pattern-speed", "1.4"},
    {"pickup-chance", "0.01"}, {"wave-timeout", "30"},
    {NULL},
};

// What each difficulty changes from the defaults.
static const char *const (*const preset_values[DIFFICULTY_COUNT])[2] = {
    [DIFFICULTY_HARD] = hard_values, [DIFFICULTY_BRUTAL] = brutal_values,
    [DIFFICULTY_CLASSIC] = classic_values,
};
// clang-format on

static_assert(COUNT_OF(rule_specs) <= RULES_MAX, "RuleChoices has a flag for every rule");

OptionTable rules_table(void) {
    return (OptionTable){rule_specs, COUNT_OF(rule_specs)};
}

Rules rules_preset(Difficulty difficulty) {
    RuleChoices preset = {0};
    options_set_defaults(rules_table(), &preset.values);
    const char *const(*values)[2] = preset_values[difficulty];
    for (size_t i = 0; values != NULL && values[i][0] != NULL; i++) {
        Error error;
        const bool valid = rules_choose(&preset, values[i][0], values[i][1], &error);
        assert(valid);
        (void)valid;
    }
    return preset.values;
}

bool rules_choose(RuleChoices *choices, const char *name, const char *value, Error *error) {
    const OptionSpec *spec = options_find(rules_table(), name);
    if (spec == NULL) {
        return error_set(error, "there is no rule '%.80s'; the nearest is '%s'", name,
                         options_nearest(rules_table(), name));
    }
    if (!option_parse(spec, &choices->values, value, error)) {
        return false;
    }
    choices->is_set[spec - rule_specs] = true;
    return true;
}

bool rules_choose_assignment(RuleChoices *choices, const char *assignment, Error *error) {
    const char *equals = strchr(assignment, '=');
    if (equals == NULL) {
        return error_set(error, "a rule is set as RULE=VALUE, not '%.80s'", assignment);
    }
    char name[81];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(assignment, " ="), assignment);
    return rules_choose(choices, name, equals + 1 + strspn(equals + 1, " "), error);
}

static bool is_chosen(const RuleChoices *choices, const char *name) {
    return choices->is_set[options_find(rules_table(), name) - rule_specs];
}

// The preset's rules count as the host's own, where the host has set no other value.
static RuleChoices with_preset(const RuleChoices *choices) {
    RuleChoices merged = *choices;
    const PresetSpec *preset = &preset_specs[choices->values.preset];
    for (size_t i = 0; i < PRESET_MAX_RULES && preset->rules[i][0] != NULL; i++) {
        Error error;
        const bool valid = is_chosen(choices, preset->rules[i][0]) ||
                           rules_choose(&merged, preset->rules[i][0], preset->rules[i][1], &error);
        assert(valid);
        (void)valid;
    }
    return merged;
}

// A limit that the host has set stays as it is, unless they have also said how it grows.
static float growth(const RuleChoices *choices, const char *limit, const char *name, float value) {
    return is_chosen(choices, limit) && !is_chosen(choices, name) ? 0 : value;
}

static void fix_chosen_limits(const RuleChoices *choices, Rules *rules) {
    const char *team_limit =
        is_chosen(choices, "team-score-limit") ? "team-score-limit" : "score-limit";
    rules->score_per_player =
        growth(choices, "score-limit", "score-per-player", rules->score_per_player);
    rules->team_score_per_player =
        growth(choices, team_limit, "team-score-per-player", rules->team_score_per_player);
    rules->captures_per_player =
        growth(choices, "capture-limit", "captures-per-player", rules->captures_per_player);
    rules->tickets_per_player =
        growth(choices, "tickets", "tickets-per-player", rules->tickets_per_player);
}

Rules rules_resolve(const RuleChoices *choices) {
    const RuleChoices merged = with_preset(choices);
    choices = &merged;
    Rules rules = rules_preset(choices->values.difficulty);
    for (size_t i = 0; i < COUNT_OF(rule_specs); i++) {
        const OptionSpec *spec = &rule_specs[i];
        if (choices->is_set[i]) {
            memcpy((char *)&rules + spec->offset, (const char *)&choices->values + spec->offset,
                   spec->size);
        }
    }
    // A host who sets only score-limit means it for teams too.
    if (is_chosen(choices, "score-limit") && !is_chosen(choices, "team-score-limit")) {
        rules.team_score_limit = rules.score_limit;
    }
    fix_chosen_limits(choices, &rules);
    return rules;
}
