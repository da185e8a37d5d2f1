#include "ai/skill.h"

#include <stddef.h>

const char *const bot_skill_names[] = {"easy", "normal", "hard", NULL};

static const SkillSpec skill_specs[] = {
    [SKILL_EASY] = {.aim_ease = 0.09F,
                    .aim_error_rad = 0.2F,
                    .track_share = 0,
                    .lead_share = 0.3F,
                    .trigger_share = 0.55F,
                    .heavy_chance = 0.08F,
                    .salvo_chance = 0.5F,
                    .heat_limit = 1,
                    .dodge_chance = 0.1F,
                    .reaction_thoughts = 5,
                    .reflex_s = 0.4F,
                    .overlook_share = 0.5F,
                    .margin_px = 6,
                    .intercept_px = 0,
                    .pickup_px = 180},
    [SKILL_NORMAL] = {.aim_ease = 0.17F,
                      .aim_error_rad = 0.11F,
                      .track_share = 0.1F,
                      .lead_share = 0.55F,
                      .trigger_share = 0.88F,
                      .heavy_chance = 0.25F,
                      .salvo_chance = 0.55F,
                      .heat_limit = 0.9F,
                      .dodge_chance = 0.75F,
                      .reaction_thoughts = 2,
                      .reflex_s = 0.25F,
                      .overlook_share = 0.2F,
                      .margin_px = 14,
                      .intercept_px = 200,
                      .pickup_px = 340},
    [SKILL_HARD] = {.aim_ease = 0.3F,
                    .aim_error_rad = 0.025F,
                    .track_share = 1,
                    .lead_share = 1,
                    .trigger_share = 1,
                    .heavy_chance = 1,
                    .salvo_chance = 1,
                    .heat_limit = 0.94F,
                    .dodge_chance = 1,
                    .reaction_thoughts = 1,
                    .reflex_s = 0.12F,
                    .overlook_share = 0,
                    .margin_px = 24,
                    .intercept_px = 240,
                    .pickup_px = 500},
};

const SkillSpec *skill_spec(BotSkill skill) {
    return &skill_specs[skill];
}
