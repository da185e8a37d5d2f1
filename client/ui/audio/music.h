// music.h: one endless piece, whose parts join in as the fight grows. It touches no device.
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct Music Music;

Music *music_create(void);
void music_destroy(Music *music);

// Both run from 0 to 1, and may be set while another thread renders. The music rises to a tension
// within a bar, and takes several to come down.
void music_set_tension(Music *music, float tension);
void music_set_gain(Music *music, float gain);

// Left and right in turn, at SYNTH_RATE_HZ.
void music_render(Music *music, int16_t *samples, size_t frames);
