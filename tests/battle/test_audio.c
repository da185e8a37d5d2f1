#include <SDL.h>
#include <SDL_mixer.h>

#include "base/hash.h"
#include "client/ui/audio/synth.h"
#include "tests/support/test.h"

static Audio *open_audio(const char *driver) {
    SDL_setenv("SDL_AUDIODRIVER", driver, 1);
    return audio_create(&(Logger){0});
}

static void close_audio(Audio *audio) {
    audio_destroy(audio);
    SDL_Quit();
}

TEST(no_device_means_silence) {
    Audio *audio = open_audio("none-such");
    assert_true(audio_is_silent(audio));
    audio_set_volume(audio, 1);
    audio_advance(audio, 1);
    assert_false(audio_play(audio, SOUND_WAVE));
    assert_false(audio_play_at(NULL, SOUND_GUN, (Vec2){0, 0}));
    audio_stop_all(audio);
    close_audio(audio);
}

TEST(every_sound_is_its_own_and_neither_clicks_nor_clips) {
    uint64_t hashes[SOUND_COUNT];
    for (Sound sound = 0; sound < SOUND_COUNT; sound++) {
        const Recording take = synth_render(&sound_patches[sound], 1);
        double energy = 0;
        int peak = 0;
        for (size_t i = 0; i < take.frames * 2; i++) {
            energy += (double)take.samples[i] * take.samples[i];
            peak = max_int(peak, abs(take.samples[i]));
        }
        assert_between((double)take.frames / SYNTH_RATE_HZ, 0.04, 3.5);
        assert_between(peak, 1500, 30000);
        assert_between(sqrt(energy / (double)(take.frames * 2)), peak / 20.0, peak);
        assert_near(take.samples[0], 0, 50);
        assert_near(take.samples[take.frames * 2 - 1], 0, 50);
        hashes[sound] = hash_bytes(0, take.samples, take.frames * sizeof(int16_t));
        for (Sound other = 0; other < sound; other++) {
            assert_int_not_equal(hashes[other], hashes[sound]);
        }
        free(take.samples);
    }
}

// NOLINTNEXTLINE(readability-non-const-parameter): SDL2_mixer sets the signature
static void listen(void *peaks, Uint8 *stream, int bytes) {
    const int16_t *samples = (const int16_t *)(void *)stream;
    for (int i = 0; i < bytes / 2; i++) {
        int *peak = (int *)peaks + i % 2;
        *peak = max_int(*peak, abs(samples[i]));
    }
}

// The loudest sample that the device got, left and right.
static Vec2 hear(Audio *audio, Vec2 offset_px) {
    int peaks[2] = {0};
    audio_stop_all(audio);
    Mix_SetPostMix(listen, peaks);
    assert_true(audio_play_at(audio, SOUND_RELOADED, offset_px));
    for (int32_t waited = 0; Mix_Playing(-1) > 0; waited++) {
        require(waited < 6000);
        SDL_Delay(10);
    }
    Mix_SetPostMix(NULL, NULL);
    return (Vec2){(float)peaks[0], (float)peaks[1]};
}

TEST(a_sound_comes_from_its_side_and_fades_with_distance_and_volume) {
    Audio *audio = open_audio("dummy");
    const Vec2 near = hear(audio, (Vec2){0, 0});
    const Vec2 left = hear(audio, (Vec2){-500, 0});
    assert_true(near.x > 1000);
    assert_near(near.x, near.y, 1);
    assert_between(left.x / near.x, 0.2, 0.7);
    assert_between(left.y / left.x, 0.1, 0.5);
    assert_false(audio_play_at(audio, SOUND_EXPLOSION, (Vec2){3000, 0}));

    audio_set_volume(audio, 0.5F);
    assert_between(hear(audio, (Vec2){0, 0}).x / near.x, 0.25, 0.5);
    audio_set_volume(audio, 0);
    assert_false(audio_play(audio, SOUND_WAVE));
    close_audio(audio);
}

TEST(a_crowd_is_thinned_out_but_your_own_gun_and_warnings_get_through) {
    Audio *audio = open_audio("dummy");
    int32_t explosions = 0;
    for (int32_t frame = 0; frame < 60; frame++) {
        audio_advance(audio, 1.0F / 60);
        for (int32_t i = 0; i < 100; i++) {
            explosions += audio_play_at(audio, SOUND_EXPLOSION, (Vec2){500, 0});
            audio_play_at(audio, (Sound)(SOUND_GUN + i % (SOUND_WAVE - SOUND_GUN)), (Vec2){500, 0});
        }
        assert_in_range(audio_copies_playing(audio, SOUND_EXPLOSION), 1, 4);
    }
    assert_in_range(explosions, 4, 13);
    assert_true(audio_play(audio, SOUND_GUN));
    assert_true(audio_play(audio, SOUND_MISSILE_WARNING));
    close_audio(audio);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_device_means_silence),
        cmocka_unit_test(every_sound_is_its_own_and_neither_clicks_nor_clips),
        cmocka_unit_test(a_sound_comes_from_its_side_and_fades_with_distance_and_volume),
        cmocka_unit_test(a_crowd_is_thinned_out_but_your_own_gun_and_warnings_get_through),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
