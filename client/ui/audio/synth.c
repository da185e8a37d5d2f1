#include "client/ui/audio/synth.h"

#include <stdlib.h>

#include "base/angle.h"
#include "base/memory.h"
#include "base/rng.h"

#define CLICK_S 0.002F // a faster attack than this is heard as a click
#define ECHO_S 0.11F
enum { ECHOES = 3 };

typedef struct {
    float phase; // in turns
    float low, band;
    Rng rng;
} Oscillator;

static float sine(float turns) {
    return angle_direction(turns * ANGLE_TAU).y;
}

// A state-variable filter: `low` is the input below the pitch, and `band` the input around it.
static void filter(Oscillator *oscillator, float input, float hz) {
    const float rate = min_float(ANGLE_TAU * hz / SYNTH_RATE_HZ, 0.95F);
    oscillator->low += rate * oscillator->band;
    oscillator->band += rate * (input - oscillator->low - oscillator->band);
}

static float next_sample(Oscillator *oscillator, Waveform wave, float hz, float envelope) {
    oscillator->phase += hz / SYNTH_RATE_HZ;
    oscillator->phase -= (float)floor_to_int(oscillator->phase);
    const float phase = oscillator->phase;
    switch (wave) {
    case WAVE_SINE:
        return sine(phase);
    case WAVE_BELL:
        return sine(phase + 0.2F * envelope * sine(3 * phase));
    case WAVE_SQUARE:
        return sine(phase) + sine(3 * phase) / 3 + sine(5 * phase) / 6;
    case WAVE_BRASS:
        filter(oscillator, 2 * phase - 1, hz * (2 + 6 * envelope));
        return oscillator->low;
    case WAVE_RUMBLE:
    case WAVE_HISS:
        // Narrow noise has less energy; the root evens that out.
        filter(oscillator, rng_float(&oscillator->rng, -1, 1) * sqrtf(6000 / hz), hz);
        return wave == WAVE_RUMBLE ? oscillator->low : oscillator->band;
    }
    return 0;
}

static size_t frames_in(float seconds) {
    return (size_t)(seconds * SYNTH_RATE_HZ);
}

static void add_voice(float *mix, const Voice *voice, float pitch) {
    const size_t frames = frames_in(voice->length_s);
    const float glide = powf(voice->to_hz / voice->from_hz, 1 / (float)frames);
    const float attack_frames = max_float(voice->attack_s, CLICK_S) * SYNTH_RATE_HZ;
    float hz = voice->from_hz * pitch;
    Oscillator oscillator = {.rng = {(uint64_t)hz}};
    mix += frames_in(voice->start_s);
    for (size_t i = 0; i < frames; i++) {
        const float left = 1 - (float)i / (float)frames;
        const float envelope = min_float((float)i / attack_frames, 1) * left * left;
        mix[i] += next_sample(&oscillator, voice->wave, hz, envelope) * envelope * voice->gain;
        hz *= glide;
    }
}

// Echoes fall to the left and the right in turn, which gives a sound some width.
static float with_echoes(const float *mix, size_t frame, size_t channel, float strength) {
    float sample = mix[frame];
    float gain = strength;
    for (size_t echo = 1; echo <= ECHOES && frame >= echo * frames_in(ECHO_S); echo++) {
        sample += mix[frame - echo * frames_in(ECHO_S)] * gain * (echo % 2 == channel ? 1 : 0.4F);
        gain *= 0.5F;
    }
    return sample;
}

Recording synth_render(const Patch *patch, float pitch) {
    float length_s = 0;
    for (size_t i = 0; i < PATCH_MAX_VOICES; i++) {
        length_s = max_float(length_s, patch->voices[i].start_s + patch->voices[i].length_s);
    }
    const size_t frames = frames_in(length_s + (patch->echo > 0 ? ECHOES * ECHO_S : 0)) + 2;
    float *mix = memory_alloc(frames, sizeof *mix);
    for (size_t i = 0; i < PATCH_MAX_VOICES && patch->voices[i].gain > 0; i++) {
        add_voice(mix, &patch->voices[i], pitch);
    }

    float *stereo = memory_alloc(frames * 2, sizeof *stereo);
    float loudest = 1e-6F;
    for (size_t i = 0; i < frames * 2; i++) {
        // Soft clipping gives blasts their crunch, and leaves quiet voices pure.
        const float sample = with_echoes(mix, i / 2, i % 2, patch->echo);
        stereo[i] = sample / sqrtf(1 + sample * sample);
        loudest = max_float(loudest, fabsf(stereo[i]));
    }
    int16_t *samples = memory_alloc(frames * 2, sizeof *samples);
    for (size_t i = 0; i < frames * 2; i++) {
        samples[i] = (int16_t)(stereo[i] / loudest * patch->peak * INT16_MAX);
    }
    free(stereo);
    free(mix);
    return (Recording){samples, frames};
}
