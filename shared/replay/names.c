#include "replay/names.h"

#include "base/memory.h"
#include "replay/frame.h"

static const char *const bodies[BODY_KIND_COUNT] = {[BODY_PLANE] = "plane",
                                                    [BODY_PLAYER_TANK] = "player_tank",
                                                    [BODY_WRECK] = "wreck",
                                                    [BODY_TANK] = "tank",
                                                    [BODY_TOWER] = "tower",
                                                    [BODY_LAUNCHER] = "launcher",
                                                    [BODY_BOSS] = "boss",
                                                    [BODY_MISSILE] = "missile",
                                                    [BODY_SEEKER] = "seeker",
                                                    [BODY_PLAYER_MISSILE] = "player_missile",
                                                    [BODY_PICKUP] = "pickup",
                                                    [BODY_BULWARK] = "bulwark",
                                                    [BODY_HORNET] = "hornet",
                                                    [BODY_FIGHTER] = "fighter",
                                                    [BODY_ZONE_TOWER] = "zone_tower"};

static const char *const pickups[PICKUP_KIND_COUNT] = {
    [PICKUP_NONE] = "none",   [PICKUP_REPAIR] = "repair",   [PICKUP_SPREAD] = "spread",
    [PICKUP_RAPID] = "rapid", [PICKUP_CURVING] = "curving", [PICKUP_SPEEDING] = "speeding"};

static const char *const shots[SHOT_KIND_COUNT] = {[SHOT_GUN] = "gun",
                                                   [SHOT_GUN_SPREAD] = "gun_spread",
                                                   [SHOT_SHELL] = "shell",
                                                   [SHOT_SHELL_SPREAD] = "shell_spread",
                                                   [SHOT_SHELL_CURVING] = "shell_curving",
                                                   [SHOT_SHELL_SPEEDING] = "shell_speeding",
                                                   [SHOT_TOWER] = "tower",
                                                   [SHOT_RING] = "ring",
                                                   [SHOT_FAN] = "fan",
                                                   [SHOT_SPIRAL] = "spiral",
                                                   [SHOT_SPEEDING] = "speeding",
                                                   [SHOT_SLOWING] = "slowing",
                                                   [SHOT_CURVING] = "curving",
                                                   [SHOT_FALLING] = "falling",
                                                   [SHOT_POLAR] = "polar",
                                                   [SHOT_BOUNCING] = "bouncing",
                                                   [SHOT_BOUNCING_OPEN] = "bouncing_open",
                                                   [SHOT_BOUNCE_AIM] = "bounce_aim",
                                                   [SHOT_REAIMED] = "reaimed",
                                                   [SHOT_TWIN_GUN] = "twin_gun",
                                                   [SHOT_BULWARK] = "bulwark",
                                                   [SHOT_HORNET] = "hornet",
                                                   [SHOT_DRONE] = "drone",
                                                   [SHOT_OWN_RING] = "own_ring",
                                                   [SHOT_OWN_SPIRAL] = "own_spiral",
                                                   [SHOT_OWN_PINCER] = "own_pincer",
                                                   [SHOT_RICOCHET] = "ricochet",
                                                   [SHOT_SHRAPNEL] = "shrapnel",
                                                   [SHOT_CLUSTER] = "cluster",
                                                   [SHOT_ZONE_TOWER] = "zone_tower"};

static const char *const weapons[WEAPON_COUNT] = {
    [WEAPON_GUN] = "gun", [WEAPON_CANNON] = "cannon", [WEAPON_MISSILE] = "missile"};

static const char *const upgrades[UPGRADE_COUNT] = {
    [UPGRADE_PIERCE] = "pierce",         [UPGRADE_RICOCHET] = "ricochet",
    [UPGRADE_WINGMAN] = "wingman",       [UPGRADE_RING] = "ring",
    [UPGRADE_SPIRAL] = "spiral",         [UPGRADE_PINCER] = "pincer",
    [UPGRADE_SHRAPNEL] = "shrapnel",     [UPGRADE_CLUSTER] = "cluster",
    [UPGRADE_WIDE_SALVO] = "wide_salvo", [UPGRADE_AUTOLOADER] = "autoloader",
    [UPGRADE_COOLANT] = "coolant",       [UPGRADE_ACROBAT] = "acrobat",
    [UPGRADE_MEDIC] = "medic",           [UPGRADE_REPAIR_KIT] = "repair_kit"};

static const char *const events[EVENT_KIND_COUNT] = {
    [EVENT_HIT] = "hit",         [EVENT_BLAST] = "blast",
    [EVENT_LAUNCH] = "launch",   [EVENT_DESTROYED] = "destroyed",
    [EVENT_KILL] = "kill",       [EVENT_SPAWN] = "spawn",
    [EVENT_REVIVE] = "revive",   [EVENT_PICKUP] = "pickup",
    [EVENT_WAVE] = "wave",       [EVENT_TURNED] = "turned",
    [EVENT_UPGRADE] = "upgrade", [EVENT_DEFLECTED] = "deflected"};

static const char *const teams[TEAM_COUNT] = {
    [TEAM_NONE] = "none", [TEAM_BLUE] = "blue", [TEAM_RED] = "red", [TEAM_ENEMY] = "enemy"};

static const char *const phases[PHASE_COUNT] = {
    [PHASE_PLAYING] = "playing", [PHASE_RESULTS] = "results"};

static const char *const outcomes[OUTCOME_COUNT] = {[OUTCOME_NONE] = "none",
                                                    [OUTCOME_VICTORY] = "victory",
                                                    [OUTCOME_DEFEAT] = "defeat",
                                                    [OUTCOME_PLAYER_WINS] = "player_wins",
                                                    [OUTCOME_BLUE_WINS] = "blue_wins",
                                                    [OUTCOME_RED_WINS] = "red_wins",
                                                    [OUTCOME_DRAW] = "draw"};

static const char *const zone_states[ZONE_STATE_COUNT] = {
    [ZONE_QUIET] = "quiet", [ZONE_FOUGHT_OVER] = "fought_over", [ZONE_INVADED] = "invaded"};

static const char *const blips[BLIP_KIND_COUNT] = {
    [BLIP_FOE] = "foe", [BLIP_FRIEND] = "friend", [BLIP_BOSS] = "boss", [BLIP_WRECK] = "wreck"};

static const char *const chat_scopes[CHAT_SCOPE_COUNT] = {
    [CHAT_ALL] = "all", [CHAT_TEAM] = "team", [CHAT_SERVER] = "server"};

static const char *const marks[MARK_COUNT] = {
    [MARK_KILL] = "kill", [MARK_CAPTURE] = "capture", [MARK_BOSS] = "boss"};

static const char *const body_flags[] = {"flashing", "shielded", "growing", "charging",
                                         "alert",    "dodging",  "targeted"};
static_assert(BODY_FLAGS_ALL == (1 << COUNT_OF(body_flags)) - 1, "name the new flag");

static const char *const bosses[BOSS_COUNT] = {"fortress", "manta", "star"};

const NameList name_lists[NAMES_COUNT] = {
    [NAMES_BODY] = {"body", bodies, COUNT_OF(bodies)},
    [NAMES_PICKUP] = {"pickup", pickups, COUNT_OF(pickups)},
    [NAMES_SHOT] = {"shot", shots, COUNT_OF(shots)},
    [NAMES_WEAPON] = {"weapon", weapons, COUNT_OF(weapons)},
    [NAMES_UPGRADE] = {"upgrade", upgrades, COUNT_OF(upgrades)},
    [NAMES_EVENT] = {"event", events, COUNT_OF(events)},
    [NAMES_TEAM] = {"team", teams, COUNT_OF(teams)},
    [NAMES_PHASE] = {"phase", phases, COUNT_OF(phases)},
    [NAMES_OUTCOME] = {"outcome", outcomes, COUNT_OF(outcomes)},
    [NAMES_ZONE_STATE] = {"zone_state", zone_states, COUNT_OF(zone_states)},
    [NAMES_BLIP] = {"blip", blips, COUNT_OF(blips)},
    [NAMES_CHAT] = {"chat", chat_scopes, COUNT_OF(chat_scopes)},
    [NAMES_MARK] = {"mark", marks, COUNT_OF(marks)},
    [NAMES_BODY_FLAG] = {"body_flag", body_flags, COUNT_OF(body_flags)},
    [NAMES_BOSS] = {"boss", bosses, COUNT_OF(bosses)},
};
