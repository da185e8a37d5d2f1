// synth.h: a small synthesiser. A sound is a row of data: a few voices, mixed.
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "client/ui/audio/audio.h"

enum { SYNTH_RATE_HZ = 44100, PATCH_MAX_VOICES = 8 };

typedef enum { WAVE_SINE, WAVE_BELL, WAVE_SQUARE, WAVE_BRASS, WAVE_RUMBLE, WAVE_HISS } Waveform;

// Glides from one pitch to the other as it dies away. For noise, the pitch is its filter's.
typedef struct {
    Waveform wave;
    float start_s, length_s;
    float from_hz, to_hz;
    float gain;
    float attack_s;
} Voice;

typedef struct {
    float peak;  // of the finished sound, as a share of full scale
    float gap_s; // it does not start again sooner than this
    float echo;  // the strength of the first repeat
    bool varies; // heard so often that it comes in several pitches
    Voice voices[PATCH_MAX_VOICES];
} Patch;

extern const Patch sound_patches[SOUND_COUNT];

typedef struct {
    int16_t *samples; // left and right in turn; the caller frees them
    size_t frames;
} Recording;

// `pitch` multiplies every frequency.
Recording synth_render(const Patch *patch, float pitch);
