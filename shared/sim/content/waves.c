#include "sim/content/waves.h"

#include "base/memory.h"
#include "base/scalar.h"

// Against one player, with wave-tanks at its default. Past the end, the last five repeat and grow.
// clang-format off
static const Wave wave_table[] = {
    // tanks, towers, launchers, boss
    { 4, 0, 0, false},
    { 7, 0, 0, false},
    { 7, 1, 0, false},
    { 8, 1, 1, false},
    { 2, 0, 0, true},
    {11, 2, 0, false},
    {10, 1, 2, false},
    {12, 2, 1, false},
    {13, 2, 2, false},
    { 3, 1, 0, true},
    {15, 3, 1, false},
    {14, 2, 3, false},
    {16, 3, 2, false},
    {18, 3, 3, false},
    { 4, 1, 1, true},
};
// clang-format on

enum { TABLE_WAVE_TANKS = 5 };

Wave waves_plan(const Rules *rules, int32_t number, int32_t players) {
    if (!rules->wave_table) {
        return (Wave){.tanks = rules->wave_tanks * players};
    }
    const int32_t rows = (int32_t)COUNT_OF(wave_table);
    const int32_t laps = number > rows ? (number - rows - 1) / WAVES_PER_BOSS + 1 : 0;
    const Wave row = wave_table[number - 1 - laps * WAVES_PER_BOSS];
    // A team covers for each other, so each further player adds a little less than a whole wave.
    const float scale = (float)rules->wave_tanks / TABLE_WAVE_TANKS *
                        (1 + 0.15F * (float)min_int(laps, 100)) *
                        (1 + 0.75F * (float)(players - 1));
    return (Wave){.tanks = max_int(1, round_to_int((float)row.tanks * scale)),
                  .towers = round_to_int((float)row.towers * scale),
                  .launchers = round_to_int((float)row.launchers * scale),
                  .boss = row.boss};
}
