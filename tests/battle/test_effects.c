// What happens is seen and heard once, and then goes away.
#include "base/memory.h"
#include "tests/battle/field.h"
#include "tests/support/test.h"

#define assert_heard(field, sound, times)                                                          \
    assert_int_equal(audio_copies_playing((field)->audio, sound), times)

static const Side rival = {TEAM_NONE, 1};

TEST(each_event_is_seen_and_heard_and_leaves_nothing_behind) {
    static const struct {
        EventKind kind;
        uint8_t detail;
        Sound sound;
    } cases[] = {{EVENT_HIT, BODY_TANK, SOUND_HIT},
                 {EVENT_BLAST, BODY_MISSILE, SOUND_BLAST},
                 {EVENT_LAUNCH, BODY_MISSILE, SOUND_MISSILE},
                 {EVENT_LAUNCH, BODY_SEEKER, SOUND_SEEKER},
                 {EVENT_DESTROYED, BODY_TANK, SOUND_EXPLOSION},
                 {EVENT_DESTROYED, BODY_BOSS, SOUND_BOSS_EXPLOSION},
                 {EVENT_KILL, WEAPON_GUN, SOUND_EXPLOSION},
                 {EVENT_SPAWN, 0, SOUND_SPAWN},
                 {EVENT_REVIVE, 0, SOUND_REVIVE},
                 {EVENT_PICKUP, PICKUP_RAPID, SOUND_PICKUP}};
    Field *field = field_create(MODE_COOP, false);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        field_event(field, cases[i].kind, 7, cases[i].detail);
        field_run(field, 3);
        assert_heard(field, cases[i].sound, 1);
        assert_true(rect_contains(field_look(field).bounds, SPOT_ON_SCREEN));
        field_run(field, 25 * TICKS_PER_S);
        assert_int_equal(field_look(field).count, 0);
    }
    field_destroy(field);
}

TEST(a_reset_forgets_every_effect) {
    Field *field = field_create(MODE_COOP, false);
    field_event(field, EVENT_KILL, 0, 0);
    field_event(field, EVENT_REVIVE, 0, 0);
    field_add_shot(field, SHOT_RING, ENEMY, FIELD_SPOT);
    field_run(field, 3);
    assert_true(field_look(field).count > 1000);
    field_clear(field);
    assert_int_equal(field_look(field).count, 0);
    field_destroy(field);
}

TEST(a_flood_of_events_draws_no_more_than_the_pools_hold) {
    Field *field = field_create(MODE_COOP, false);
    uint32_t triangles[2];
    for (size_t round = 0; round < 2; round++) {
        for (int32_t i = 0; i < 3000; i++) {
            field_event(field, EVENT_BLAST, 7, 0);
        }
        field_look(field);
        triangles[round] = canvas_stats(field->screen.canvas).triangles;
    }
    assert_int_equal(triangles[0], triangles[1]);
    assert_in_range(triangles[0], 1000, 6000);
    field_destroy(field);
}

TEST(events_with_any_detail_are_harmless) {
    Field *field = field_create(MODE_TEAMS, false);
    for (uint32_t i = 0; i < (EVENT_KIND_COUNT + 1) * 256; i++) {
        field_event(field, (EventKind)(i / 256), i % 2 == 0 ? 0 : NO_INDEX, (uint8_t)i);
    }
    field_run(field, 25 * TICKS_PER_S);
    assert_int_equal(field_look(field).count, 0);
    field_destroy(field);
}

TEST(the_screen_shakes_unless_that_is_turned_off) {
    Field *field = field_create(MODE_COOP, false);
    field_event(field, EVENT_HIT, 0, BODY_PLANE);
    field_run(field, 1);
    assert_heard(field, SOUND_HURT, 1);
    const Battle *battle = field->battle;
    assert_near(vec2_distance(battle_to_canvas(battle, &field->scene, FIELD_SPOT), SPOT_ON_SCREEN),
                0, 0);
    battle_set_shake(field->battle, true);
    assert_between(
        vec2_distance(battle_to_canvas(battle, &field->scene, FIELD_SPOT), SPOT_ON_SCREEN), 1, 30);
    field_run(field, TICKS_PER_S);
    assert_near(vec2_distance(battle_to_canvas(battle, &field->scene, FIELD_SPOT), SPOT_ON_SCREEN),
                0, 0);
    field_destroy(field);
}

TEST(a_shot_is_heard_when_fired_but_not_when_it_flies_into_view) {
    Field *field = field_create(MODE_DEATHMATCH, false);
    field_add_shot(field, SHOT_SHELL, rival, FIELD_SPOT);
    field_run(field, 1);
    assert_heard(field, SOUND_CANNON, 0);
    field_add_shot(field, SHOT_SHELL, rival, FIELD_SPOT)->age_s = 0;
    field_run(field, 12);
    assert_heard(field, SOUND_CANNON, 1);
    field_destroy(field);
}

TEST(a_shell_rings_off_a_wall_but_not_at_the_top_of_its_arc) {
    Field *field = field_create(MODE_DEATHMATCH, true);
    SceneShot *shell = field_add_shot(field, SHOT_SHELL, rival, FIELD_SPOT);
    shell->velocity = (Vec2){10, -20};
    field_run(field, 1);
    shell->velocity.y = 20;
    field_run(field, 1);
    assert_heard(field, SOUND_BOUNCE, 0);
    map_set_wall(&field->arena.map, map_tile_of(FIELD_SPOT.x), map_tile_of(FIELD_SPOT.y) + 1);
    shell->velocity.y = -20;
    field_run(field, 1);
    assert_heard(field, SOUND_BOUNCE, 1);
    field_destroy(field);
}

TEST(a_bullet_sparks_where_it_meets_a_wall_and_nowhere_else) {
    Field *field = field_create(MODE_DEATHMATCH, false);
    map_set_wall(&field->arena.map, 30, map_tile_of(FIELD_SPOT.y));
    field_look(field);
    screen_keep_as_baseline(&field->screen);
    for (int32_t near_wall = 0; near_wall <= 1; near_wall++) {
        field_add_shot(field, SHOT_GUN, rival, (Vec2){near_wall ? 948 : 800, FIELD_SPOT.y});
        field_run(field, 1);
        field->scene.shot_count = 0;
        field_run(field, 2);
        assert_heard(field, SOUND_RICOCHET, near_wall);
        assert_int_equal(field_look(field).count > 0, near_wall);
    }
    assert_near(rect_centre(field_look(field).bounds).x, 30 * TILE_PX - FIELD_CAMERA.x, 8);
    field_destroy(field);
}

static uint32_t sprites_left_by(Field *field, BodyKind kind, Side side) {
    field_clear(field);
    field_look(field);
    const uint32_t empty = canvas_stats(field->screen.canvas).triangles;
    field_add_body(field, kind, side, FIELD_SPOT)->velocity = (Vec2){400, 0};
    field_run(field, TICKS_PER_S / 2);
    field->scene.body_count = 0;
    assert_true(rect_size(field_look(field).bounds).x > 150);
    return (canvas_stats(field->screen.canvas).triangles - empty) / 2;
}

TEST(missiles_smoke_as_often_as_the_rule_says_and_tanks_leave_tracks) {
    Field *field = field_create(MODE_DEATHMATCH, false);
    field->arena.rules.missile_smoke_s = 0.05F;
    assert_in_range(sprites_left_by(field, BODY_MISSILE, rival), 9, 10);
    field->arena.rules.missile_smoke_s = 0.1F;
    assert_in_range(sprites_left_by(field, BODY_MISSILE, rival), 4, 5);
    assert_in_range(sprites_left_by(field, BODY_PLAYER_TANK, rival), 20, 30);
    field_destroy(field);
}

TEST(a_jump_and_its_landing_are_each_heard_once) {
    Field *field = field_create(MODE_DEATHMATCH, true);
    map_set_wall(&field->arena.map, 28, 22);
    const float standing_y = 22 * TILE_PX - DRIVE_HALF_PX;
    SceneBody *tank = field_add_body(field, BODY_PLAYER_TANK, rival, (Vec2){912, standing_y});
    field_run(field, 2);
    tank->velocity.y = -300;
    field_run(field, 7);
    assert_heard(field, SOUND_JUMP, 1);
    tank->velocity.y = 300;
    field_run(field, 6);
    assert_heard(field, SOUND_LAND, 0);
    field_run(field, 1);
    tank->velocity.y = 0;
    field_run(field, 6);
    assert_heard(field, SOUND_LAND, 1);
    field_destroy(field);
}

TEST(the_end_of_a_round_sounds_as_it_went_for_you) {
    static const struct {
        Outcome outcome;
        uint32_t winner;
        Sound sound;
    } cases[] = {{OUTCOME_VICTORY, 0, SOUND_VICTORY},     {OUTCOME_DEFEAT, 0, SOUND_DEFEAT},
                 {OUTCOME_PLAYER_WINS, 0, SOUND_VICTORY}, {OUTCOME_PLAYER_WINS, 1, SOUND_DEFEAT},
                 {OUTCOME_BLUE_WINS, 0, SOUND_VICTORY},   {OUTCOME_RED_WINS, 0, SOUND_DEFEAT}};
    Field *field = field_create(MODE_TEAMS, false);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        field_clear(field);
        field->scene.match = (MatchStatus){
            .phase = PHASE_RESULTS, .outcome = cases[i].outcome, .winner = cases[i].winner};
        field_run(field, 90);
        assert_heard(field, cases[i].sound, 1);
    }
    field_destroy(field);
}

TEST(a_wave_has_a_fanfare_and_a_boss_an_alarm) {
    Field *field = field_create(MODE_COOP, false);
    field_event(field, EVENT_WAVE, 4, 0);
    assert_heard(field, SOUND_WAVE, 1);
    field->scene.match.boss_percent = 100;
    field_run(field, 90);
    assert_heard(field, SOUND_BOSS, 1);
    field_destroy(field);
}

TEST(a_pause_holds_effects_still) {
    Field *field = field_create(MODE_COOP, false);
    field_event(field, EVENT_BLAST, 7, 0);
    field_run(field, 3);
    assert_true(field_look(field).count > 0);
    screen_keep_as_baseline(&field->screen);
    field->scene.match.paused = 1;
    field_run(field, 30);
    assert_int_equal(field_look(field).count, 0);
    field_destroy(field);
}

TEST(shots_are_silent_during_a_pause_and_as_it_ends) {
    Field *field = field_create(MODE_DEATHMATCH, false);
    SceneShot *shell = field_add_shot(field, SHOT_SHELL, rival, FIELD_SPOT);
    field_run(field, 1);
    for (int32_t frames_left = 30; frames_left >= 0; frames_left--) {
        field->scene.match.paused = frames_left > 0;
        shell->key++;
        field_run(field, 1);
    }
    assert_heard(field, SOUND_BLAST, 0);
    field_destroy(field);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_event_is_seen_and_heard_and_leaves_nothing_behind),
        cmocka_unit_test(a_reset_forgets_every_effect),
        cmocka_unit_test(a_flood_of_events_draws_no_more_than_the_pools_hold),
        cmocka_unit_test(events_with_any_detail_are_harmless),
        cmocka_unit_test(the_screen_shakes_unless_that_is_turned_off),
        cmocka_unit_test(a_shot_is_heard_when_fired_but_not_when_it_flies_into_view),
        cmocka_unit_test(a_shell_rings_off_a_wall_but_not_at_the_top_of_its_arc),
        cmocka_unit_test(a_bullet_sparks_where_it_meets_a_wall_and_nowhere_else),
        cmocka_unit_test(missiles_smoke_as_often_as_the_rule_says_and_tanks_leave_tracks),
        cmocka_unit_test(a_jump_and_its_landing_are_each_heard_once),
        cmocka_unit_test(the_end_of_a_round_sounds_as_it_went_for_you),
        cmocka_unit_test(a_wave_has_a_fanfare_and_a_boss_an_alarm),
        cmocka_unit_test(a_pause_holds_effects_still),
        cmocka_unit_test(shots_are_silent_during_a_pause_and_as_it_ends),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
