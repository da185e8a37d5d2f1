// skill.h: what sets the skill levels apart. All of them see the same scene and have the same
// keys.
#pragma once

#include <stdint.h>

typedef enum { SKILL_EASY, SKILL_NORMAL, SKILL_HARD } BotSkill;
extern const char *const bot_skill_names[]; // ends with NULL

typedef struct {
    float aim_ease;            // share of the way to the wanted aim that the hand covers each tick
    float aim_error_rad;       // how far the hand drifts
    float track_share;         // of a target's sweep across the view that the hand keeps up with
    float lead_share;          // of the lead that a moving target needs
    float trigger_share;       // of the time that a burst may last; the rest are pauses
    float heavy_chance;        // each thought, of using a loaded cannon or missile
    float salvo_chance;        // each thought, of holding a lock on for another
    float heat_limit;          // share of the gun's heat at which it lets go of the trigger
    float dodge_chance;        // each thought, of dodging what it sees is about to hit
    int32_t reaction_thoughts; // between picking a new target and firing at it
    float reflex_s;            // before it notices a shot
    float overlook_share;      // of shots and missiles that it never notices
    float margin_px;           // how wide a berth it gives those that it does
    float intercept_px;        // it shoots at missiles nearer than this
    float pickup_px;           // how far it goes out of its way for a pickup
} SkillSpec;

const SkillSpec *skill_spec(BotSkill skill);
