#include "client/ui/audio/music.h"

#include <SDL_atomic.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "client/ui/audio/score.h"

enum { MAX_NOTES = 32, UNITS = 1000 }; // atomics hold thousandths
enum { STEP_FRAMES = SYNTH_RATE_HZ * 60 / (SCORE_BEATS_PER_MINUTE * 4) };

#define RISE_PER_STEP 0.05F
#define FALL_PER_STEP 0.008F
#define ENTRY_SPAN 0.12F // of tension, over which a part fades in

// A part's one recording, played faster or slower for its pitch.
typedef struct {
    const Recording *recording; // NULL once it has ended
    double position, rate;
    float left, right;
} Note;

struct Music {
    SDL_atomic_t wanted_tension, gain;
    Recording recordings[PART_COUNT];
    float tension;
    uint32_t step, frames_into_step, next_note;
    Note notes[MAX_NOTES];
};

Music *music_create(void) {
    Music *music = memory_alloc(1, sizeof *music);
    for (size_t part = 0; part < PART_COUNT; part++) {
        music->recordings[part] = synth_render(&score_parts[part].patch, 1);
    }
    return music;
}

void music_destroy(Music *music) {
    for (size_t part = 0; part < PART_COUNT; part++) {
        free(music->recordings[part].samples);
    }
    free(music);
}

void music_set_tension(Music *music, float tension) {
    SDL_AtomicSet(&music->wanted_tension, round_to_int(clamp_float(tension, 0, 1) * UNITS));
}

void music_set_gain(Music *music, float gain) {
    SDL_AtomicSet(&music->gain, round_to_int(clamp_float(gain, 0, 1) * UNITS));
}

static void begin_step(Music *music) {
    const float wanted = (float)SDL_AtomicGet(&music->wanted_tension) / UNITS;
    music->tension += clamp_float(wanted - music->tension, -FALL_PER_STEP, RISE_PER_STEP);
    for (size_t index = 0; index < PART_COUNT; index++) {
        const Part *part = &score_parts[index];
        const float level = min_float((music->tension - part->joins_at) / ENTRY_SPAN + 1, 1);
        int32_t semitones = 0;
        if (level > 0 && score_note(part, music->step, &semitones)) {
            const float pan = music->step % 2 == 0 ? part->pan : -part->pan;
            while (music->notes[music->next_note].recording != NULL &&
                   music->next_note + 1 < MAX_NOTES) {
                music->next_note++;
            }
            music->notes[music->next_note] = (Note){.recording = &music->recordings[index],
                                                    .rate = pow(2, semitones / 12.0),
                                                    .left = level * (1 - pan),
                                                    .right = level * (1 + pan)};
        }
    }
    music->next_note = 0;
    music->step = (music->step + 1) % SCORE_STEPS;
}

static float next_sample(Note *note) {
    const size_t frame = (size_t)note->position;
    if (frame + 1 >= note->recording->frames) {
        note->recording = NULL;
        return 0;
    }
    const int16_t *at = &note->recording->samples[2 * frame];
    const float sample = lerp_float(at[0], at[2], (float)(note->position - (double)frame));
    note->position += note->rate;
    return sample;
}

void music_render(Music *music, int16_t *samples, size_t frames) {
    const float gain = (float)SDL_AtomicGet(&music->gain) / UNITS;
    memset(samples, 0, 2 * frames * sizeof *samples);
    for (size_t frame = 0; frame < frames && gain > 0; frame++) {
        if (music->frames_into_step == 0) {
            begin_step(music);
        }
        music->frames_into_step = (music->frames_into_step + 1) % STEP_FRAMES;
        float left = 0;
        float right = 0;
        for (Note *note = music->notes; note < music->notes + MAX_NOTES; note++) {
            if (note->recording != NULL) {
                const float sample = next_sample(note);
                left += sample * note->left;
                right += sample * note->right;
            }
        }
        samples[2 * frame] = (int16_t)clamp_float(left * gain, INT16_MIN, INT16_MAX);
        samples[2 * frame + 1] = (int16_t)clamp_float(right * gain, INT16_MIN, INT16_MAX);
    }
}
