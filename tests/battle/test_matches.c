// The battle, fed by real matches of bots.
#include <stdio.h>

#include "base/memory.h"
#include "client/ui/battle/battle.h"
#include "server/maps/catalog.h"
#include "tests/ai/bot_match.h"
#include "tests/battle/screen.h"
#include "tests/support/test.h"

enum { PLAYERS = 6, DRAW_EVERY_TICKS = 120, MAX_EVENTS = 128 };

typedef struct {
    Mode mode;
    const char *map;
    Sound expected[10]; // up to the first zero
} Fixture;

static const Fixture fixtures[] = {
    {MODE_COOP,
     "random:40x23",
     {SOUND_GUN, SOUND_BOSS, SOUND_PATTERN, SOUND_HIT, SOUND_CHARGE, SOUND_EXPLOSION}},
    {MODE_TEAMS,
     "random:40x23",
     {SOUND_SPAWN, SOUND_GUN, SOUND_CANNON, SOUND_BOUNCE, SOUND_RICOCHET, SOUND_MISSILE,
      SOUND_BLAST, SOUND_EXPLOSION}},
    {MODE_DEATHMATCH, "ledges", {SOUND_JUMP, SOUND_LAND, SOUND_CANNON}},
    {MODE_CTF, "bastions", {SOUND_GUN}},
    {MODE_CONQUEST, "random:48x27", {SOUND_SPOTTED, SOUND_TOWER_SHOT}},
};

static void check_picture(Screen *screen, const Battle *battle, const Arena *arena,
                          const Scene *scene) {
    canvas_begin(screen->canvas);
    battle_draw(battle, screen->canvas, arena, scene, (NameSource){0});
    screen_capture(screen);
    assert_true(screen_change(screen).count > screen->width * screen->height * 99 / 100);
}

static void play(const Fixture *fixture, const Rules *rules, int32_t seconds,
                 bool heard[SOUND_COUNT]) {
    Screen screen = screen_open(320, 180);
    SDL_setenv("SDL_AUDIODRIVER", "dummy", 1);
    Audio *audio = audio_create(&(Logger){0});
    Battle *battle = battle_create(audio);
    Map map;
    Error error;
    require(catalog_load(fixture->map, PLAYERS, 1, &map, &error));
    BotMatch *match = bot_match_create(fixture->mode, rules, map, PLAYERS, 1);
    for (int32_t i = 0; i < PLAYERS; i++) {
        bot_match_add_bot(match, SKILL_NORMAL, false);
    }
    for (int32_t tick = 1; tick <= seconds * TICKS_PER_S; tick++) {
        bot_match_step(match);
        const Scene *scene = bot_match_scene(match, 0);
        Event events[MAX_EVENTS];
        const uint32_t count =
            visibility_events(match->visibility, (Viewer){0, NO_INDEX}, 1, events, MAX_EVENTS);
        audio_advance(audio, TICK_S);
        for (uint32_t i = 0; i < count; i++) {
            battle_event(battle, &match->arena, scene, &events[i]);
        }
        battle_advance(battle, &match->arena, scene, TICK_S);
        for (Sound sound = 0; sound < SOUND_COUNT; sound++) {
            heard[sound] |= audio_copies_playing(audio, sound) > 0;
        }
        if (tick % DRAW_EVERY_TICKS == 0) {
            check_picture(&screen, battle, &match->arena, scene);
        }
    }
    bot_match_destroy(match);
    battle_destroy(battle);
    audio_destroy(audio);
    screen_close(&screen);
}

TEST(each_kind_of_match_makes_its_own_sounds) {
    Rules rules = rules_preset(DIFFICULTY_NORMAL);
    rules.start_wave = 5;
    rules.upgrade_s = 0;
    for (size_t i = 0; i < COUNT_OF(fixtures); i++) {
        bool heard[SOUND_COUNT] = {false};
        play(&fixtures[i], &rules, 30, heard);
        for (const Sound *sound = fixtures[i].expected; *sound != 0; sound++) {
            if (!heard[*sound]) {
                fail_msg("Sound %d is missing from %s", (int)*sound, mode_names[fixtures[i].mode]);
            }
        }
        assert_int_equal(heard[SOUND_JUMP], fixtures[i].mode == MODE_DEATHMATCH);
    }
}

// Every length, range and smoke interval at one end of what a host may set.
static Rules extreme_rules(bool largest) {
    Rules rules = rules_preset(DIFFICULTY_NORMAL);
    rules.start_wave = 8;
    rules.upgrade_s = 0;
    const OptionTable table = rules_table();
    for (const OptionSpec *spec = table.specs; spec < table.specs + table.count; spec++) {
        if (spec->type == OPTION_FLOAT &&
            (strcmp(spec->value_name, "px") == 0 || strcmp(spec->value_name, "deg") == 0 ||
             spec->offset == offsetof(Rules, missile_smoke_s))) {
            char text[32];
            snprintf(text, sizeof text, "%g", largest ? spec->max : spec->min);
            Error error;
            require(option_parse(spec, &rules, text, &error));
        }
    }
    return rules;
}

TEST(the_smallest_and_largest_sizes_still_draw) {
    for (size_t i = 0; i < 2 * COUNT_OF(fixtures); i++) {
        const Rules rules = extreme_rules(i % 2 == 0);
        bool heard[SOUND_COUNT] = {false};
        play(&fixtures[i / 2], &rules, 8, heard);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_kind_of_match_makes_its_own_sounds),
        cmocka_unit_test(the_smallest_and_largest_sizes_still_draw),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
