// bests.h: the player's personal bests, which the logbook keeps.
#pragma once

#include <stdio.h>

#include "settings/settings_file.h"
#include "sim/content/mode_spec.h"

typedef enum { FEAT_SCORE, FEAT_STREAK, FEAT_WAVE, FEAT_COUNT } Feat;

// Zeroed is none yet.
typedef struct {
    uint32_t amounts[MODE_COUNT][FEAT_COUNT];
} Bests;

// What there is to say after a round: the first feat that was beaten, or else the best score.
typedef struct {
    Feat feat;
    uint32_t amount; // 0 with nothing to say
    uint32_t before;
} BestNews;

BestNews bests_add_round(Bests *bests, Mode mode, const uint32_t amounts[FEAT_COUNT]);

// Lines are like `best-score-deathmatch = 20`. Any other line is passed over.
void bests_take_line(Bests *bests, const Setting *setting);
void bests_write(FILE *file, const Bests *bests);
