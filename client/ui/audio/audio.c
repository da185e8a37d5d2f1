#include "client/ui/audio/audio.h"

#include <SDL.h>
#include <SDL_mixer.h>
#include <stdlib.h>

#include "base/memory.h"
#include "base/rng.h"
#include "client/ui/audio/music.h"
#include "client/ui/audio/synth.h"

enum { BUFFER_FRAMES = 512, PITCHES = 3, MAX_COPIES = 4 };

#define FULL_LOUDNESS_PX 140.0F
#define SILENT_PX 1150.0F
#define FULL_PAN_PX 800.0F
#define FAINTEST 0.03F

typedef struct {
    Recording recordings[PITCHES];
    Mix_Chunk *chunks[PITCHES];
    uint32_t count;
    float wait_s;    // until it may start again
    float last_gain; // a much louder one need not wait
} SoundVariants;

typedef struct {
    Sound sound;
    float level, length_s, left_s;
} MixerChannel;

struct Audio {
    bool open;
    float volume;
    Rng rng;
    Music *music;
    SoundVariants variants[SOUND_COUNT];
    MixerChannel channels[AUDIO_CHANNELS];
};

static void record_sounds(Audio *audio) {
    static const float pitches[PITCHES] = {1, 0.93F, 1.08F};
    for (size_t sound = 0; sound < SOUND_COUNT; sound++) {
        SoundVariants *variants = &audio->variants[sound];
        variants->count = sound_patches[sound].varies ? PITCHES : 1;
        for (size_t i = 0; i < variants->count; i++) {
            const Recording recording = synth_render(&sound_patches[sound], pitches[i]);
            variants->recordings[i] = recording;
            variants->chunks[i] = Mix_QuickLoad_RAW(
                (Uint8 *)recording.samples, (Uint32)(recording.frames * 2 * sizeof(int16_t)));
        }
    }
}

static void feed_music(void *music, Uint8 *stream, int bytes) {
    music_render(music, (void *)stream, (size_t)bytes / (2 * sizeof(int16_t)));
}

Audio *audio_create(const Logger *logger) {
    Audio *audio = memory_alloc(1, sizeof *audio);
    audio->volume = 1;
    const bool started = SDL_InitSubSystem(SDL_INIT_AUDIO) == 0;
    // Allowing no changes makes SDL convert to whatever the device wants.
    audio->open =
        started && Mix_OpenAudioDevice(SYNTH_RATE_HZ, AUDIO_S16SYS, 2, BUFFER_FRAMES, NULL, 0) == 0;
    if (!audio->open) {
        log_write(logger, LOG_INFO, "Playing without sound: %s", SDL_GetError());
        if (started) {
            SDL_QuitSubSystem(SDL_INIT_AUDIO);
        }
        return audio;
    }
    Mix_AllocateChannels(AUDIO_CHANNELS);
    record_sounds(audio);
    audio->music = music_create();
    Mix_HookMusic(feed_music, audio->music);
    return audio;
}

void audio_destroy(Audio *audio) {
    if (!audio_is_silent(audio)) {
        Mix_HookMusic(NULL, NULL);
        music_destroy(audio->music);
        Mix_HaltChannel(-1);
        for (size_t sound = 0; sound < SOUND_COUNT; sound++) {
            for (size_t i = 0; i < audio->variants[sound].count; i++) {
                Mix_FreeChunk(audio->variants[sound].chunks[i]);
                free(audio->variants[sound].recordings[i].samples);
            }
        }
        Mix_CloseAudio();
        SDL_QuitSubSystem(SDL_INIT_AUDIO);
    }
    free(audio);
}

bool audio_is_silent(const Audio *audio) {
    return audio == NULL || !audio->open;
}

void audio_set_volume(Audio *audio, float volume) {
    if (!audio_is_silent(audio)) {
        // The ear is not linear: a slider at its middle should sound about half as loud.
        volume = clamp_float(volume, 0, 1);
        audio->volume = volume * sqrtf(volume);
        Mix_Volume(-1, (int)ceilf(audio->volume * MIX_MAX_VOLUME));
    }
}

void audio_set_music(Audio *audio, float volume, float tension) {
    if (!audio_is_silent(audio)) {
        music_set_gain(audio->music, audio->volume * volume * sqrtf(volume));
        music_set_tension(audio->music, tension);
    }
}

void audio_advance(Audio *audio, float frame_s) {
    if (audio_is_silent(audio)) {
        return;
    }
    for (size_t i = 0; i < SOUND_COUNT; i++) {
        audio->variants[i].wait_s = max_float(audio->variants[i].wait_s - frame_s, 0);
    }
    for (size_t i = 0; i < AUDIO_CHANNELS; i++) {
        audio->channels[i].left_s = max_float(audio->channels[i].left_s - frame_s, 0);
    }
}

void audio_stop_all(Audio *audio) {
    if (!audio_is_silent(audio)) {
        Mix_HaltChannel(-1);
        audio_advance(audio, INFINITY);
    }
}

// How loud it still is, roughly; every sound dies away.
static float present_level(const MixerChannel *channel) {
    const float share = channel->left_s > 0 ? channel->left_s / channel->length_s : 0;
    return channel->level * share * share;
}

int32_t audio_copies_playing(const Audio *audio, Sound sound) {
    int32_t copies = 0;
    for (size_t i = 0; i < AUDIO_CHANNELS && audio != NULL; i++) {
        copies += audio->channels[i].left_s > 0 && audio->channels[i].sound == sound;
    }
    return copies;
}

// The faintest channel, or the faintest copy of a sound that has too many.
static int choose_channel(const Audio *audio, Sound sound) {
    const int32_t copies = audio_copies_playing(audio, sound);
    int chosen = 0;
    float faintest = INFINITY;
    for (int i = 0; i < AUDIO_CHANNELS; i++) {
        const MixerChannel *channel = &audio->channels[i];
        const bool is_copy = channel->left_s > 0 && channel->sound == sound;
        if ((is_copy || copies < MAX_COPIES) && present_level(channel) < faintest) {
            chosen = i;
            faintest = present_level(channel);
        }
    }
    return chosen;
}

// The mixer only adds, so in a din each new sound is turned down to keep the sum from clipping.
static float headroom(const Audio *audio) {
    float din = 0;
    for (size_t i = 0; i < AUDIO_CHANNELS; i++) {
        din += present_level(&audio->channels[i]);
    }
    return 1 / (1 + din * din * 1.5F);
}

static bool play(Audio *audio, Sound sound, float gain, float pan) {
    if (audio_is_silent(audio) || audio->volume == 0 || gain < FAINTEST) {
        return false;
    }
    SoundVariants *variants = &audio->variants[sound];
    const int channel = choose_channel(audio, sound);
    const float level = gain * sound_patches[sound].peak;
    if ((variants->wait_s > 0 && gain < variants->last_gain * 1.5F) ||
        level < present_level(&audio->channels[channel])) {
        return false;
    }
    variants->wait_s = sound_patches[sound].gap_s;
    variants->last_gain = gain;

    const uint32_t variant = rng_below(&audio->rng, variants->count);
    const float length_s = (float)variants->recordings[variant].frames / SYNTH_RATE_HZ;
    const float ducking = sound < SOUND_GUN ? 1 : headroom(audio);
    const float loudness = gain * ducking * 255;
    audio->channels[channel] = (MixerChannel){sound, level * ducking, length_s, length_s};
    // Halting a channel clears its panning, so that comes first.
    Mix_HaltChannel(channel);
    Mix_SetPanning(channel, (Uint8)(loudness * min_float(1 - pan, 1)),
                   (Uint8)(loudness * min_float(1 + pan, 1)));
    return Mix_PlayChannel(channel, variants->chunks[variant], 0) == channel;
}

bool audio_play(Audio *audio, Sound sound) {
    return play(audio, sound, 1, 0);
}

bool audio_play_at(Audio *audio, Sound sound, Vec2 offset_px) {
    const float nearness =
        clamp_float((SILENT_PX - vec2_length(offset_px)) / (SILENT_PX - FULL_LOUDNESS_PX), 0, 1);
    return play(audio, sound, nearness * nearness,
                clamp_float(offset_px.x / FULL_PAN_PX, -0.8F, 0.8F));
}
