// audio.h: sounds, synthesised at start-up. With no audio device, every call here does nothing.
#pragma once

#include "base/vec2.h"
#include "platform/log.h"

typedef enum {
    // For menus and the HUD.
    SOUND_MENU_MOVE,
    SOUND_MENU_ACCEPT,
    SOUND_MENU_BACK,
    SOUND_MENU_ERROR,
    SOUND_CHAT,
    SOUND_COUNTDOWN,
    SOUND_LOCKING,
    SOUND_LOCK_ON,
    SOUND_LOCK_WARNING,
    SOUND_OVERHEAT,
    SOUND_MISSILE_WARNING, // one pair of beeps; repeat it while the danger lasts
    SOUND_RELOADED,
    SOUND_SCREENSHOT,
    SOUND_GAINED, // a zone or a flag, by the player's team
    SOUND_LOST,
    SOUND_SEIZED, // their team is on the way to that
    SOUND_ALARM,
    SOUND_FLAG_DOWN,
    // The battle plays the rest.
    SOUND_GUN,
    SOUND_CANNON,
    SOUND_TOWER_SHOT,
    SOUND_PATTERN,
    SOUND_CHARGE,
    SOUND_MISSILE,
    SOUND_SEEKER,
    SOUND_SPOTTED,
    SOUND_HIT,
    SOUND_HURT,
    SOUND_RICOCHET,
    SOUND_BOUNCE,
    SOUND_BLAST,
    SOUND_EXPLOSION,
    SOUND_BOSS_EXPLOSION,
    SOUND_SCORE,
    SOUND_DODGE,
    SOUND_TURNED,
    SOUND_JUMP,
    SOUND_LAND,
    SOUND_SPAWN,
    SOUND_PICKUP,
    SOUND_REVIVE,
    SOUND_OFFER,
    SOUND_UPGRADE,
    SOUND_SIDEARM,
    SOUND_WAVE,
    SOUND_BOSS,
    SOUND_BOSS_RAGE,
    SOUND_VICTORY,
    SOUND_DEFEAT,
    SOUND_COUNT
} Sound;

enum { AUDIO_CHANNELS = 24 }; // the most sounds at once

typedef struct Audio Audio;

// Starts SDL's audio itself. Never NULL: with no device, it logs why and stays silent.
Audio *audio_create(const Logger *logger);
void audio_destroy(Audio *audio);
bool audio_is_silent(const Audio *audio);

// From 0 to 1.
void audio_set_volume(Audio *audio, float volume);
// Its own volume, within that, and how fierce the fight is. Both run from 0 to 1.
void audio_set_music(Audio *audio, float volume, float tension);
// Call once a frame. The limits on how often a sound repeats run on this time.
void audio_advance(Audio *audio, float frame_s);
void audio_stop_all(Audio *audio);
// How many copies of it are sounding.
int32_t audio_copies_playing(const Audio *audio, Sound sound);

// Both return whether it plays: in a crowd, repeats and the faintest sounds are left out. A NULL
// `audio` is silent.
bool audio_play(Audio *audio, Sound sound);
// `offset_px` is from the listener to the source.
bool audio_play_at(Audio *audio, Sound sound, Vec2 offset_px);
