#include "sim/content/waves.h"

#include "base/memory.h"
#include "base/scalar.h"
#include "sim/content/body_spec.h"

// Against one player, with wave-tanks at its default. Past the end, the last five repeat and grow.
// clang-format off
static const Wave wave_table[] = {
    {{[BODY_TANK] = 4}},
    {{[BODY_TANK] = 7}},
    {{[BODY_TANK] = 8, [BODY_TOWER] = 1}},
    {{[BODY_TANK] = 10, [BODY_TOWER] = 1, [BODY_LAUNCHER] = 1}},
    {{[BODY_TANK] = 2, [BODY_BOSS] = 1}},
    {{[BODY_TANK] = 12, [BODY_TOWER] = 2, [BODY_BULWARK] = 3}},
    {{[BODY_TANK] = 14, [BODY_TOWER] = 1, [BODY_LAUNCHER] = 2, [BODY_BULWARK] = 2}},
    {{[BODY_TANK] = 14, [BODY_TOWER] = 3, [BODY_BULWARK] = 4}},
    {{[BODY_TANK] = 16, [BODY_TOWER] = 3, [BODY_LAUNCHER] = 2, [BODY_BULWARK] = 4}},
    {{[BODY_TANK] = 3, [BODY_TOWER] = 1, [BODY_BULWARK] = 1, [BODY_BOSS] = 1}},
    {{[BODY_TANK] = 15, [BODY_TOWER] = 3, [BODY_HORNET] = 8}},
    {{[BODY_TANK] = 16, [BODY_LAUNCHER] = 3, [BODY_BULWARK] = 4, [BODY_HORNET] = 6}},
    {{[BODY_TANK] = 16, [BODY_TOWER] = 4, [BODY_BULWARK] = 6, [BODY_HORNET] = 8}},
    {{[BODY_TANK] = 18, [BODY_TOWER] = 4, [BODY_LAUNCHER] = 3, [BODY_BULWARK] = 5,
      [BODY_HORNET] = 10}},
    {{[BODY_TANK] = 6, [BODY_BULWARK] = 3, [BODY_HORNET] = 5, [BODY_BOSS] = 1}},
};
// clang-format on

enum { TABLE_WAVE_TANKS = 5 };

Wave waves_plan(const Rules *rules, int32_t number, int32_t players) {
    if (!rules->wave_table) {
        return (Wave){{[WAVE_FILLER] = rules->wave_tanks * players}};
    }
    const int32_t rows = (int32_t)COUNT_OF(wave_table);
    const int32_t laps = number > rows ? (number - rows - 1) / WAVES_PER_BOSS + 1 : 0;
    Wave wave = wave_table[number - 1 - laps * WAVES_PER_BOSS];
    // A team covers for each other, so each further player adds a little less than a whole wave.
    const float scale = (float)rules->wave_tanks / TABLE_WAVE_TANKS *
                        (1 + 0.15F * (float)min_int(laps, 100)) *
                        (1 + 0.75F * (float)(players - 1));
    for (BodyKind kind = 0; kind < BODY_KIND_COUNT; kind++) {
        if (!body_is_boss(kind)) {
            wave.counts[kind] = round_to_int((float)wave.counts[kind] * scale);
        }
    }
    wave.counts[WAVE_FILLER] = max_int(1, wave.counts[WAVE_FILLER]);
    return wave;
}

const char *waves_hint(const Rules *rules, int32_t number) {
    for (BodyKind kind = 0; rules->wave_table && kind < BODY_KIND_COUNT; kind++) {
        size_t row = 0;
        while (row < COUNT_OF(wave_table) && wave_table[row].counts[kind] == 0) {
            row++;
        }
        if (body_specs[kind].enemy.hint != NULL && (int32_t)row + 1 == number) {
            return body_specs[kind].enemy.hint;
        }
    }
    return NULL;
}
