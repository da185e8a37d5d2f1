#include "client/ui/audio/score.h"

#include <string.h>

// clang-format off
const Part score_parts[PART_COUNT] = {
    // A pad, a note of the chord at a time.
    {0, 0.3F, "012.............", {0.045F, 0, 0, false, {
        {WAVE_BRASS, 0, 3.2F, 219.4F, 219.4F, 0.2F, 0.7F},
        {WAVE_BRASS, 0, 3.2F, 220.6F, 220.6F, 0.2F, 0.9F},
        {WAVE_SINE, 0, 3.2F, 220, 220, 0.3F, 0.5F}}}},
    // Far-off bells.
    {0, 0.4F, "3.....2.....1..." "......2..1......" "3.....4.....2..." "......1.........",
     {0.04F, 0, 0, false, {
        {WAVE_BELL, 0, 1.3F, 440, 440, 0.4F, 0},
        {WAVE_SINE, 0.38F, 1.0F, 440, 440, 0.12F, 0}}}},
    // Bass.
    {0.2F, 0, "0..0..0.0..0..3." "0..0..0.0..0.23.", {0.09F, 0, 0, false, {
        {WAVE_BRASS, 0, 0.3F, 55, 55, 0.6F, 0},
        {WAVE_SINE, 0, 0.34F, 110, 110, 0.5F, 0}}}},
    // Hi-hat.
    {0.34F, 0.2F, "..x...x...x...x." "..x...x...x..xxx", {0.035F, 0, 0, false, {
        {WAVE_HISS, 0, 0.06F, 6500, 6000, 0.5F, 0}}}},
    // Kick drum.
    {0.46F, 0, "x...x...x...x..." "x...x...x...x.x.", {0.13F, 0, 0, false, {
        {WAVE_SINE, 0, 0.2F, 135, 38, 0.9F, 0},
        {WAVE_HISS, 0, 0.012F, 2200, 1500, 0.2F, 0}}}},
    // Arpeggio.
    {0.58F, 0.45F, "0123212302132132", {0.06F, 0, 0, false, {
        {WAVE_SQUARE, 0, 0.17F, 440, 440, 0.4F, 0}}}},
    // Snare drum.
    {0.7F, 0, "....x.......x..." "....x.......x..." "....x.......x..." "....x.....x.x.xx",
     {0.09F, 0, 0, false, {
        {WAVE_HISS, 0, 0.16F, 2600, 1700, 0.6F, 0},
        {WAVE_SINE, 0, 0.09F, 210, 150, 0.5F, 0}}}},
    // The tune.
    {0.84F, 0, "2.....3.4...3.2." "3.....2.1......." "1.....2.3...4.5." "4.....3.2...2.1.",
     {0.125F, 0, 0, false, {
        {WAVE_BRASS, 0, 1.1F, 219.6F, 219.6F, 0.5F, 0.02F},
        {WAVE_BRASS, 0, 1.1F, 440.8F, 440.8F, 0.35F, 0.03F}}}},
    // A cymbal on every other bar.
    {0.96F, 0, "x..............." "................", {0.05F, 0, 0, false, {
        {WAVE_HISS, 0, 1.4F, 6200, 4200, 0.5F, 0}}}},
};
// clang-format on

typedef struct {
    int32_t root, third; // in semitones: from A, and from the root
} Chord;

bool score_note(const Part *part, uint32_t step, int32_t *semitones) {
    // Am F C G, Am F G G, Dm Am F C, Dm F E E.
    static const Chord chords[SCORE_BARS] = {{0, 3},  {-4, 4}, {3, 4},  {-2, 4}, {0, 3},  {-4, 4},
                                             {-2, 4}, {-2, 4}, {5, 3},  {0, 3},  {-4, 4}, {3, 4},
                                             {5, 3},  {-4, 4}, {-5, 4}, {-5, 4}};
    const char mark = part->pattern[step % strlen(part->pattern)];
    *semitones = 0;
    if (mark >= '0' && mark <= '6') {
        const Chord chord = chords[step / BAR_STEPS % SCORE_BARS];
        const int32_t tones[] = {0, chord.third, 7};
        *semitones = chord.root + 12 * ((mark - '0') / 3) + tones[(mark - '0') % 3];
    }
    return mark != '.';
}
