// The co-op game, figure by figure.
#include "sim/content/patterns.h"
#include "sim/content/waves.h"
#include "sim/world/body_view.h"
#include "sim/world/damage.h"
#include "sim/world/pickups.h"
#include "tests/sim/range.h"
#include "tests/support/rules.h"
#include "tests/support/test.h"

static const Vec2 middle = {1600, 960};
static const Side enemy = {TEAM_ENEMY, NO_INDEX};

static Vec2 east(float px) {
    return (Vec2){middle.x + px, middle.y};
}

static void destroy(Range *range, Body *body, PlayerSlot by) {
    body->shield_ticks = 0;
    damage_apply(range->world, body, (Hit){by, WEAPON_GUN, 1000000});
}

static void destroy_all_enemies(Range *range) {
    for (BodyKind kind = 0; kind < BODY_KIND_COUNT; kind++) {
        for (Body *body; body_is_enemy(kind) && (body = range_find(range, kind)) != NULL;) {
            destroy(range, body, 0);
        }
    }
}

TEST(the_classic_gun_fires_two_bullets_every_six_ticks_along_the_heading_to_the_edge_of_the_view) {
    Range *range = range_create(MODE_COOP, "difficulty=classic");
    range_player(range, 0, TEAM_NONE, middle);
    range->inputs[0] = input_make((Vec2){0, 0}, 1, BUTTON_GUN | BUTTON_AIMING);
    range_run(range, 1);
    const Flight *flights = range->world->flights;
    assert_near(vec2_distance(flights[0].shot.position, (Vec2){1632, 944}), 0, 0.01);
    assert_near(vec2_distance(flights[1].shot.position, (Vec2){1632, 976}), 0, 0.01);
    range_run(range, 30);
    assert_int_equal(range_shots(range), 12);
    assert_near(vec2_distance(flights[0].shot.position, (Vec2){2032, 944}), 0, 0.01);
    range->inputs[0] = (Input){0};
    range_run(range, 15);
    assert_int_equal(range_shots(range), 12);
    range_run(range, 1);
    assert_int_equal(range_shots(range), 10);
    range_destroy(range);
}

TEST(normal_guns_follow_the_aim_and_hit_a_missile_dead_ahead_at_any_range) {
    for (int32_t classic = 0; classic < 2; classic++) {
        for (int32_t range_px = 75; range_px < 500; range_px += 25) {
            Range *range =
                range_create(MODE_COOP, classic ? "difficulty=classic gun-aims=yes" : "");
            const Body *plane = range_player(range, 0, TEAM_NONE, middle);
            range_missile(range, enemy, (Pose){east((float)-range_px), 0}, NO_BODY);
            range->inputs[0] = input_make((Vec2){0, 0}, ANGLE_PI, BUTTON_GUN | BUTTON_AIMING);
            range_run(range, 80);
            assert_int_equal(plane->health, classic ? 4 : 5);
            range_destroy(range);
        }
    }
}

TEST(three_hits_destroy_a_tank_for_one_point) {
    Range *range = range_create(MODE_COOP, "difficulty=classic");
    range_player(range, 0, TEAM_NONE, middle);
    range_player(range, 1, TEAM_NONE, middle);
    const Body *tank = range_enemy(range, BODY_TANK, east(500));
    range->inputs[0].buttons = BUTTON_GUN;
    range_run_until(range, EVENT_HIT, 60);
    assert_int_equal(tank->flash_ticks, 12);
    range_run(range, 3);
    assert_int_equal(tank->health, 1);
    range->inputs[1].buttons = BUTTON_GUN;
    range_run(range, 100);
    assert_int_equal(range->event_counts[EVENT_DESTROYED], 1);
    assert_int_equal(world_player(range->world, 0)->score, 1);
    assert_int_equal(world_player(range->world, 1)->score, 0);
    range_destroy(range);
}

TEST(a_classic_tank_hunts_the_nearest_and_fires_every_24_ticks_within_300_px) {
    Range *range = range_create(MODE_COOP, "difficulty=classic plane-lives=50");
    range_player(range, 0, TEAM_NONE, east(-600));
    const Body *near = range_player(range, 1, TEAM_NONE, east(340));
    const Body *tank = range_enemy(range, BODY_TANK, middle);
    assert_between(range_run_until(range, EVENT_LAUNCH, 100), 60, 61);
    const Body *missile = range_find(range, BODY_MISSILE);
    assert_near(missile->pose.position.x - tank->pose.position.x, 36, 0.01);
    assert_true(body_id_equal(missile->target, near->id));
    assert_int_equal(range_run_until(range, EVENT_LAUNCH, 100), 24);
    range_run_until(range, EVENT_HIT, 100);
    assert_int_equal(near->health, 49);
    assert_int_equal(near->flash_ticks, 24);
    assert_int_equal(near->shield_ticks, 0);
    range_destroy(range);
}

TEST(a_normal_launch_is_announced_and_a_hit_shields) {
    Range *range = range_create(MODE_COOP, "launcher-reload=0.4");
    const Body *plane = range_player(range, 0, TEAM_NONE, east(200));
    const Body *tank = range_enemy(range, BODY_TANK, middle);
    range_run(range, 1);
    assert_true(tank->charge_ticks > 0);
    assert_int_equal(range_run_until(range, EVENT_LAUNCH, 100), 18);
    range_run_until(range, EVENT_HIT, 100);
    assert_between(range_run_until(range, EVENT_HIT, 200), 90, 90 + 24);
    assert_int_equal(plane->health, 3);
    range_destroy(range);
}

TEST(a_tank_cannot_be_picked_off_from_beyond_its_range) {
    Range *range = range_create(MODE_COOP, "launcher-range=100 tank-health=1000");
    range_player(range, 0, TEAM_NONE, east(-600));
    range_enemy(range, BODY_TANK, middle);
    assert_int_equal(range_run_until(range, EVENT_LAUNCH, 60), -1);
    range->inputs[0].buttons = BUTTON_GUN;
    assert_between(range_run_until(range, EVENT_LAUNCH, 120), 1, 120);
    range_destroy(range);
}

TEST(a_missile_flies_straight_once_its_target_has_left_and_explodes_after_three_seconds) {
    Range *range = range_create(MODE_COOP, "");
    const Body *plane = range_player(range, 0, TEAM_NONE, middle);
    const Body *missile = range_missile(range, enemy, (Pose){{100, 100}, 0}, plane->id);
    range_run(range, 20);
    const float heading_rad = missile->pose.heading_rad;
    assert_true(heading_rad > 0);
    world_remove_player(range->world, 0);
    range_player(range, 0, TEAM_NONE, middle);
    assert_int_equal(range_run_until(range, EVENT_BLAST, 200), 160);
    assert_near(missile->pose.heading_rad, heading_rad, 0);
    range_destroy(range);
}

TEST(a_classic_wave_is_five_tanks_a_player_nearby_and_the_next_comes_when_none_is_left) {
    Range *range =
        range_create(MODE_COOP, "difficulty=classic wave-pause=0 launcher-range=0 tank-speed=0");
    range_wall(range, 40, 20, 8, 20);
    range_player(range, 0, TEAM_NONE, middle);
    Body *mate = range_player(range, 1, TEAM_NONE, middle);
    range_run(range, 3600);
    assert_int_equal(range_count(range, BODY_TANK), 10);
    for (uint32_t n = 0; n < range->world->pooled_count; n++) {
        const Vec2 position = range->world->bodies[range->world->pooled[n]].pose.position;
        assert_true(rect_contains(rect_around(middle, 600, 400), position));
        assert_false(map_box_hits_wall(&range->arena.map, rect_around(position, 24, 24)));
    }
    destroy(range, mate, NO_INDEX);
    range_run(range, 200);
    assert_int_equal(mate->kind, BODY_WRECK);
    destroy_all_enemies(range);
    range_run(range, 5);
    assert_int_equal(world_status(range->world)->wave, 2);
    assert_int_equal(mate->health, 5);
    range_destroy(range);
}

TEST(a_wave_is_at_most_twenty_per_screenful) {
    Range *range =
        range_create_on(MODE_COOP, "difficulty=classic wave-pause=0", map_create("one", 40, 23));
    for (PlayerSlot slot = 0; slot < (PlayerSlot)RANGE_SLOTS; slot++) {
        world_add_player(range->world, slot, TEAM_NONE);
    }
    range_run(range, 10);
    assert_int_equal(range_count(range, BODY_TANK), 20);
    range_destroy(range);
}

TEST(normal_waves_keep_their_distance_grow_and_come_after_45_s_at_the_latest) {
    Range *range = range_create(MODE_COOP, "wave-pause=0 launcher-range=0 tank-speed=0");
    range_player(range, 0, TEAM_NONE, middle);
    range_run(range, 1);
    assert_int_equal(range_run_until(range, EVENT_WAVE, 3000), 45 * TICKS_PER_S);
    for (uint32_t n = 0; n < range->world->pooled_count; n++) {
        assert_between(
            vec2_distance(range->world->bodies[range->world->pooled[n]].pose.position, middle), 400,
            722);
    }
    const Rules *rules = &range->arena.rules;
    for (int32_t wave = 1; wave < 1000; wave++) {
        assert_int_equal(waves_plan(rules, wave, 1).counts[BODY_BOSS], wave % 5 == 0);
        assert_true(wave > 100 || waves_plan(rules, wave + 5, 1).counts[BODY_TANK] >=
                                      waves_plan(rules, wave, 1).counts[BODY_TANK]);
    }
    range_destroy(range);
}

TEST(hovering_over_a_wreck_revives_its_pilot) {
    Range *range = range_create(MODE_COOP, "");
    range_player(range, 0, TEAM_NONE, east(-300));
    Body *mate = range_player(range, 1, TEAM_NONE, middle);
    destroy(range, mate, NO_INDEX);
    assert_int_equal(range_run_until(range, EVENT_REVIVE, 300), -1);
    range->world->players[0].vehicle.position = east(-30);
    assert_between(range_run_until(range, EVENT_REVIVE, 300), 150, 151);
    assert_int_equal(mate->kind, BODY_PLANE);
    range_destroy(range);
}

TEST(pickups_give_back_a_life_or_lend_a_gun_for_a_while) {
    const uint32_t shots_in_12_ticks[] = {
        [PICKUP_REPAIR] = 4, [PICKUP_SPREAD] = 10, [PICKUP_RAPID] = 8};
    for (PickupKind kind = PICKUP_REPAIR; kind <= PICKUP_RAPID; kind++) {
        Range *range = range_create(MODE_COOP, "power-time=1");
        Body *plane = range_player(range, 0, TEAM_NONE, middle);
        plane->health = 2;
        pickups_drop(range->world, middle);
        range_find(range, BODY_PICKUP)->variant = kind;
        range_run(range, 1);
        range->inputs[0].buttons = BUTTON_GUN;
        range_run(range, 12);
        assert_int_equal(plane->health, kind == PICKUP_REPAIR ? 3 : 2);
        assert_int_equal(range_shots(range), shots_in_12_ticks[kind]);
        range_run(range, 60);
        assert_int_equal(world_vehicle(range->world, 0)->power, PICKUP_NONE);
        range_destroy(range);
    }
}

TEST(a_tower_sweeps_toward_a_plane_and_fires_only_when_it_is_lit) {
    Range *range = range_create(MODE_COOP, "");
    range_player(range, 0, TEAM_NONE, (Vec2){middle.x, middle.y + 300});
    const Body *tower = range_enemy(range, BODY_TOWER, middle);
    range_run(range, 40);
    assert_near(tower->aim_rad, 1, 1e-4);
    assert_int_equal(range_shots(range), 0);
    assert_between(range_run_until(range, EVENT_HIT, 200), 1, 100);
    range_destroy(range);
}

// Returns whether the plane is hit by the shot of a tower that falls this long after its glow
// began.
static bool is_hit_by_fallen_tower(int32_t ticks) {
    Range *range = range_create(MODE_COOP, "");
    range_player(range, 0, TEAM_NONE, east(300));
    Body *tower = range_enemy(range, BODY_TOWER, middle);
    for (int32_t tick = 0; tick < 200 && tower->charge_ticks == 0; tick++) {
        range_run(range, 1);
    }
    assert_true(tower->charge_ticks > 0);
    range_run(range, ticks);
    damage_apply(range->world, tower, (Hit){0, WEAPON_GUN, 255});
    const bool is_hit = range_run_until(range, EVENT_HIT, 200) >= 0;
    range_destroy(range);
    return is_hit;
}

TEST(a_tower_destroyed_while_it_glows_never_fires) {
    assert_false(is_hit_by_fallen_tower(0));
    assert_false(is_hit_by_fallen_tower(17));
    assert_true(is_hit_by_fallen_tower(18));
}

TEST(a_launcher_fires_a_seeker_a_second_that_a_plane_outruns) {
    Range *range = range_create(MODE_COOP, "");
    range_player(range, 0, TEAM_NONE, east(400));
    range_enemy(range, BODY_LAUNCHER, middle);
    range_run_until(range, EVENT_LAUNCH, 100);
    assert_int_equal(range_run_until(range, EVENT_LAUNCH, 100), 60);
    assert_int_equal(range_count(range, BODY_SEEKER), 2);
    range->inputs[0] = input_make((Vec2){1, 0}, 0, 0);
    assert_int_equal(range_run_until(range, EVENT_HIT, 300), -1);
    range_destroy(range);
}

TEST(three_different_bosses_use_every_pattern_and_hold_back_the_next_wave) {
    uint32_t kinds_fired = 0;
    for (uint32_t boss = 0; boss < BOSS_COUNT; boss++) {
        const char *const rules[] = {"start-wave=5 wave-pause=0", "start-wave=10 wave-pause=0",
                                     "start-wave=15 wave-pause=0 final-wave=0"};
        Range *range = range_create(MODE_COOP, rules[boss]);
        range_player(range, 0, TEAM_NONE, middle)->shield_ticks = INT32_MAX;
        for (int32_t tick = 0; tick < 50 * TICKS_PER_S; tick++) {
            range_run(range, 1);
            const World *world = range->world;
            kinds_fired |=
                world->volley_count ? 1U << world->volleys[world->volley_count - 1].launch.kind : 0;
        }
        assert_int_equal(range_find(range, BODY_BOSS)->variant, boss);
        assert_int_equal(world_status(range->world)->boss_percent, 100);
        assert_int_equal(range->event_counts[EVENT_WAVE], 1);
        range_destroy(range);
    }
    for (ShotKind kind = 0; kind < SHOT_KIND_COUNT; kind++) {
        assert_true(shot_rows[kind].family != FAMILY_PATTERN || (kinds_fired & 1U << kind) != 0);
    }
}

TEST(wave_fifteen_wins_and_a_defeat_restarts_after_the_last_boss_beaten) {
    for (uint32_t last_wave = 8; last_wave <= 16; last_wave += 8) {
        Range *range = range_create(MODE_COOP, "wave-pause=0 results-time=1 upgrade-time=0");
        Body *plane = range_player(range, 0, TEAM_NONE, middle);
        const MatchStatus *status = world_status(range->world);
        for (int32_t turn = 0;
             turn < 1000 && status->wave < last_wave && status->phase == PHASE_PLAYING; turn++) {
            destroy_all_enemies(range);
            range_run(range, 1);
        }
        destroy(range, plane, NO_INDEX);
        range_run(range, 30);
        assert_int_equal(status->outcome, last_wave == 8 ? OUTCOME_DEFEAT : OUTCOME_VICTORY);
        assert_int_equal(status->wave, last_wave == 8 ? 8 : 15);
        assert_false(world_is_over(range->world));
        range_run(range, 31);
        assert_true(world_is_over(range->world));
        assert_int_equal(world_checkpoint(range->world), last_wave == 8 ? 6 : 0);
        range_destroy(range);
    }
}

TEST(leaving_and_coming_back_neither_heals_nor_raises_the_fallen) {
    for (int32_t lives = 0; lives <= 2; lives += 2) {
        Range *range = range_create(MODE_COOP, "");
        range_player(range, 0, TEAM_NONE, east(900));
        Body *plane = range_player(range, 1, TEAM_NONE, middle);
        damage_apply(range->world, plane, (Hit){NO_INDEX, WEAPON_GUN, 5 - lives});
        const PlayerRecord record = world_record_player(range->world, 1);
        world_remove_player(range->world, 1);
        world_add_player(range->world, 1, TEAM_NONE);
        world_restore_player(range->world, 1, &record);
        range_run(range, 10);
        assert_int_equal(plane->live ? plane->health : 0, lives);
        range_destroy(range);
    }
}

TEST(lowering_the_final_wave_between_waves_wins_the_game) {
    Range *range = range_create(MODE_COOP, "upgrade-time=0 start-wave=3 wave-pause=1");
    range_player(range, 0, TEAM_NONE, middle);
    range_run(range, 70);
    destroy_all_enemies(range);
    range_run(range, 10);
    range->arena.rules.final_wave = 2;
    range_run(range, 1);
    assert_int_equal(world_status(range->world)->outcome, OUTCOME_VICTORY);
    range_destroy(range);
}

TEST(losing_to_the_last_bosss_escort_restarts_there_and_calls_off_every_launch) {
    Range *range = range_create(MODE_COOP, "upgrade-time=0 start-wave=15 wave-pause=0");
    Body *plane = range_player(range, 0, TEAM_NONE, middle);
    const Body *tank = range_enemy(range, BODY_TANK, east(200));
    range_run(range, 3);
    BodyView seen = body_view_of(range->world, tank);
    assert_true(body_view_will_launch(&seen));
    destroy(range, range_find(range, BODY_BOSS), 0);
    destroy(range, plane, NO_INDEX);
    range_run(range, 1);
    seen = body_view_of(range->world, tank);
    assert_false(body_view_will_launch(&seen));
    assert_int_equal(world_checkpoint(range->world), 15);
    range_destroy(range);
}

TEST(a_plane_stops_at_the_edge_of_the_map) {
    Range *range = range_create(MODE_COOP, "");
    const Body *plane = range_player(range, 0, TEAM_NONE, (Vec2){50, 1900});
    range->inputs[0] = input_make((Vec2){-1, 1}, 0, 0);
    range_run(range, 30);
    assert_near(vec2_distance(plane->pose.position, (Vec2){0, 1920}), 0, 0);
    range_destroy(range);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            the_classic_gun_fires_two_bullets_every_six_ticks_along_the_heading_to_the_edge_of_the_view),
        cmocka_unit_test(normal_guns_follow_the_aim_and_hit_a_missile_dead_ahead_at_any_range),
        cmocka_unit_test(three_hits_destroy_a_tank_for_one_point),
        cmocka_unit_test(a_classic_tank_hunts_the_nearest_and_fires_every_24_ticks_within_300_px),
        cmocka_unit_test(a_normal_launch_is_announced_and_a_hit_shields),
        cmocka_unit_test(a_tank_cannot_be_picked_off_from_beyond_its_range),
        cmocka_unit_test(
            a_missile_flies_straight_once_its_target_has_left_and_explodes_after_three_seconds),
        cmocka_unit_test(
            a_classic_wave_is_five_tanks_a_player_nearby_and_the_next_comes_when_none_is_left),
        cmocka_unit_test(a_wave_is_at_most_twenty_per_screenful),
        cmocka_unit_test(normal_waves_keep_their_distance_grow_and_come_after_45_s_at_the_latest),
        cmocka_unit_test(hovering_over_a_wreck_revives_its_pilot),
        cmocka_unit_test(pickups_give_back_a_life_or_lend_a_gun_for_a_while),
        cmocka_unit_test(a_tower_sweeps_toward_a_plane_and_fires_only_when_it_is_lit),
        cmocka_unit_test(a_tower_destroyed_while_it_glows_never_fires),
        cmocka_unit_test(a_launcher_fires_a_seeker_a_second_that_a_plane_outruns),
        cmocka_unit_test(three_different_bosses_use_every_pattern_and_hold_back_the_next_wave),
        cmocka_unit_test(wave_fifteen_wins_and_a_defeat_restarts_after_the_last_boss_beaten),
        cmocka_unit_test(leaving_and_coming_back_neither_heals_nor_raises_the_fallen),
        cmocka_unit_test(lowering_the_final_wave_between_waves_wins_the_game),
        cmocka_unit_test(losing_to_the_last_bosss_escort_restarts_there_and_calls_off_every_launch),
        cmocka_unit_test(a_plane_stops_at_the_edge_of_the_map),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
