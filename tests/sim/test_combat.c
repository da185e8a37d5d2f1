// Locks, salvos, bursts, heat, the cannon's wind-up and the dodge, rule by rule.
#include "sim/world/body_view.h"
#include "tests/sim/range.h"
#include "tests/support/test.h"

static const Vec2 middle = {1600, 960};
static const Side enemy_side = {TEAM_ENEMY, NO_INDEX};

static Vec2 beside(float x, float y) {
    return vec2_add(middle, (Vec2){x, y});
}

// And lets go, in one more tick.
static void hold(Range *range, PlayerSlot slot, uint8_t buttons, int32_t ticks) {
    range->inputs[slot].buttons = buttons;
    range_run(range, ticks);
    range->inputs[slot].buttons = 0;
    range_run(range, 1);
}

static bool shows(const Range *range, const Body *body, BodyFlag flag) {
    return (body_view_of(range->world, body).flags & flag) != 0;
}

static int32_t armour_lost(const Range *range, const Body *tank) {
    return range->arena.rules.armour - tank->health;
}

static int32_t count_volleys(Range *range, int32_t ticks) {
    int32_t volleys = 0;
    for (int32_t tick = 0; tick < ticks; tick++) {
        range_run(range, 1);
        const World *world = range->world;
        volleys += world->volley_count > 0 &&
                   world->volleys[world->volley_count - 1].launch.tick == world->tick;
    }
    return volleys;
}

TEST(a_lock_warns_the_rival_nearest_the_aim_from_the_start_and_fires_on_release) {
    Range *range = range_create(MODE_TEAMS, "lock-time=0.5");
    range_player(range, 0, TEAM_BLUE, middle);
    range_player(range, 1, TEAM_BLUE, beside(200, 0));
    const Body *close = range_player(range, 2, TEAM_RED, beside(100, 90));
    const Body *aimed_at = range_player(range, 3, TEAM_RED, beside(500, -160));
    const OwnStatus *own = world_player(range->world, 0);
    range->inputs[0].buttons = BUTTON_MISSILE;
    range_run(range, 1);
    assert_true(shows(range, aimed_at, BODY_TARGETED) && !shows(range, close, BODY_TARGETED));
    range_run(range, 28);
    assert_true(own->lock == 3 && own->lock_count == 0);
    range_run(range, 60);
    assert_true(own->lock_count == 1 && own->locks[0] == 3);
    assert_int_equal(range->event_counts[EVENT_LAUNCH], 0);
    range->inputs[0].buttons = 0;
    range_run(range, 5);
    assert_true(shows(range, aimed_at, BODY_ALERT) && !shows(range, aimed_at, BODY_TARGETED));
    hold(range, 0, BUTTON_MISSILE, 120);
    assert_int_equal(armour_lost(range, aimed_at), range->arena.rules.homing_damage);
    assert_int_equal(range->event_counts[EVENT_LAUNCH], 1);
    range_destroy(range);
}

TEST(a_lock_prefers_a_rival_in_the_open_to_one_behind_a_wall) {
    Range *range = range_create(MODE_DEATHMATCH, "");
    range_wall(range, 56, 29, 1, 2);
    range_player(range, 0, TEAM_NONE, middle);
    range_player(range, 1, TEAM_NONE, beside(400, 0));
    range_player(range, 2, TEAM_NONE, beside(380, 130));
    range->inputs[0].buttons = BUTTON_MISSILE;
    range_run(range, 1);
    assert_int_equal(world_player(range->world, 0)->lock, 2);
    range_destroy(range);
}

TEST(a_wall_stops_a_lock_from_starting_but_does_not_break_one) {
    for (int32_t open_ticks = 0; open_ticks <= 40; open_ticks += 20) {
        Range *range = range_create(MODE_DEATHMATCH, "lock-time=0.5");
        range_player(range, 0, TEAM_NONE, middle);
        const Body *rival = range_player(range, 1, TEAM_NONE, beside(400, 0));
        range->inputs[0].buttons = BUTTON_MISSILE;
        range_run(range, open_ticks);
        range_wall(range, 56, 29, 1, 2);
        range_run(range, TICKS_PER_S);
        const bool was_taken = open_ticks > 0;
        assert_int_equal(world_player(range->world, 0)->lock_count, was_taken);
        assert_int_equal(rival->is_targeted, was_taken);
        range_destroy(range);
    }
}

TEST(a_tap_fires_weak_and_straight_and_the_burst_hurts_those_near_unless_a_wall_is_between) {
    Range *range =
        range_create(MODE_DEATHMATCH, "burst-radius=120 homing-damage=10 unlocked-share=0.5");
    range_wall(range, 55, 28, 10, 1);
    range_player(range, 0, TEAM_NONE, middle);
    const Body *ahead = range_player(range, 1, TEAM_NONE, beside(300, 0));
    const Body *nearby = range_player(range, 2, TEAM_NONE, beside(300, 70));
    const Body *covered = range_player(range, 3, TEAM_NONE, beside(300, -90));
    const Body *distant = range_player(range, 4, TEAM_NONE, beside(300, 200));
    hold(range, 0, BUTTON_MISSILE, 1);
    assert_int_equal(range_find(range, BODY_PLAYER_MISSILE)->target.index, NO_INDEX);
    range_run(range, 60);
    assert_int_equal(armour_lost(range, ahead), 5);
    assert_int_equal(armour_lost(range, nearby), range->arena.rules.burst_damage);
    assert_int_equal(armour_lost(range, covered) + armour_lost(range, distant), 0);
    range_destroy(range);
}

TEST(a_missile_takes_several_bullets_and_then_does_not_burst) {
    Range *range = range_create(MODE_DEATHMATCH, "homing-health=3 burst-radius=400");
    range_player(range, 0, TEAM_NONE, middle);
    const Body *rival = range_player(range, 1, TEAM_NONE, beside(600, 100));
    hold(range, 0, BUTTON_MISSILE, 1);
    const Body *missile = range_find(range, BODY_PLAYER_MISSILE);
    range_run(range, 40);
    for (int32_t bullet = 0; bullet < 3; bullet++) {
        assert_true(missile->live);
        range_fire(range, SHOT_GUN, rival->side,
                   (Pose){vec2_add(missile->pose.position, (Vec2){90, 0}), ANGLE_PI});
        range_run(range, 6);
    }
    assert_false(missile->live);
    assert_int_equal(armour_lost(range, rival), 0);
    range_destroy(range);
}

TEST(a_plane_paints_four_targets_and_each_gets_a_missile) {
    Range *range = range_create(MODE_COOP, "launcher-range=0 tank-speed=0 retaliation=0");
    range_player(range, 0, TEAM_NONE, middle);
    for (int32_t i = 0; i < 5; i++) {
        range_enemy(range, BODY_TANK, beside(450, 140 * (float)(i - 2)));
    }
    hold(range, 0, BUTTON_MISSILE, 2 * TICKS_PER_S);
    assert_int_equal(range_count(range, BODY_PLAYER_MISSILE), 4);
    range_run(range, 2 * TICKS_PER_S);
    assert_int_equal(range_count(range, BODY_TANK), 1);
    assert_int_equal(world_player(range->world, 0)->score, 4);
    range_destroy(range);
}

TEST(an_enemy_is_painted_as_often_as_it_takes_to_destroy_it) {
    Range *range = range_create(MODE_COOP, "tower-range=50 tower-health=24 homing-damage=12");
    range_player(range, 0, TEAM_NONE, middle);
    range_enemy(range, BODY_TOWER, beside(400, 0));
    hold(range, 0, BUTTON_MISSILE, 2 * TICKS_PER_S);
    assert_int_equal(range_count(range, BODY_PLAYER_MISSILE), 2);
    range_destroy(range);
}

TEST(the_gun_jams_if_held_but_not_if_rested_and_is_silent_during_a_lock) {
    Range *range = range_create(MODE_DEATHMATCH, "gun-heat-time=3 gun-cool-time=1 gun-jam-time=2");
    range_player(range, 0, TEAM_NONE, middle);
    range->inputs[0].buttons = BUTTON_GUN;
    assert_int_equal(count_volleys(range, 180), 30);
    assert_int_equal(count_volleys(range, 120), 0);
    assert_int_equal(world_vehicle(range->world, 0)->heat, 0);
    for (int32_t burst = 0; burst < 5; burst++) {
        range->inputs[0].buttons = BUTTON_GUN;
        assert_int_equal(count_volleys(range, 150), 25);
        hold(range, 0, 0, 60);
    }
    range->inputs[0].buttons = BUTTON_MISSILE;
    range_run(range, 1);
    range->inputs[0].buttons = BUTTON_MISSILE | BUTTON_GUN;
    assert_int_equal(count_volleys(range, 60), 0);
    range_destroy(range);
}

TEST(a_cannon_glows_before_it_fires_and_fires_no_less_often) {
    Range *range = range_create(MODE_DEATHMATCH, "cannon-windup=0.3 cannon-reload=1 cannon-heat=0");
    const Body *tank = range_player(range, 0, TEAM_NONE, middle);
    hold(range, 0, BUTTON_CANNON, 1);
    assert_int_equal(count_volleys(range, 16), 0);
    assert_true(shows(range, tank, BODY_CHARGING));
    assert_int_equal(count_volleys(range, 1), 1);
    assert_false(shows(range, tank, BODY_CHARGING));
    range->inputs[0].buttons = BUTTON_CANNON;
    assert_int_equal(count_volleys(range, 600), 10);
    range_destroy(range);
}

TEST(shells_heat_the_gun_a_jam_stops_both_and_a_dodge_cools_all_but_a_jam) {
    Range *range =
        range_create(MODE_DEATHMATCH, "cannon-heat=0.6 cannon-windup=0 cannon-reload=0.1 "
                                      "gun-cool-time=60 gun-jam-time=5");
    range_player(range, 0, TEAM_NONE, middle);
    const Vehicle *tank = world_vehicle(range->world, 0);
    hold(range, 0, BUTTON_CANNON, 1);
    assert_near(tank->heat, 0.6 * HEAT_FULL, 5);
    hold(range, 0, BUTTON_DODGE, 10);
    assert_int_equal(tank->heat, 0);
    range->inputs[0].buttons = BUTTON_CANNON;
    assert_int_equal(count_volleys(range, 30), 2);
    range->inputs[0].buttons = BUTTON_CANNON | BUTTON_GUN | BUTTON_DODGE;
    assert_int_equal(count_volleys(range, 4 * TICKS_PER_S), 0);
    range_destroy(range);
}

TEST(a_new_vehicle_waits_for_its_first_missile) {
    Range *range = range_create(MODE_DEATHMATCH, "homing-arming=1 lock-time=0");
    range_player(range, 0, TEAM_NONE, middle);
    range->inputs[0].buttons = BUTTON_MISSILE;
    assert_int_equal(range_run_until(range, EVENT_LAUNCH, 200), TICKS_PER_S);
    range_destroy(range);
}

TEST(a_dodge_goes_the_way_of_the_stick_and_then_needs_a_rest) {
    for (Mode mode = MODE_COOP; mode <= MODE_DEATHMATCH; mode++) {
        Range *range =
            range_create(mode, "dodge-time=0.3 dodge-reload=2 dash-speed=600 roll-speed=600");
        const Body *body = range_player(range, 0, TEAM_NONE, middle);
        range->inputs[0] = input_make((Vec2){0, 1}, 0, BUTTON_DODGE);
        range_run(range, 1);
        range->inputs[0] = input_make((Vec2){1, 0}, 0, BUTTON_DODGE);
        range_run(range, 17);
        assert_true(shows(range, body, BODY_DODGING));
        assert_near(vec2_distance(body->pose.position, beside(0, 180)), 0, 0.1);
        for (int32_t tick = 0; tick < 120; tick++) {
            range_run(range, 1);
            assert_false(shows(range, body, BODY_DODGING));
        }
        range_run(range, 1);
        assert_true(shows(range, body, BODY_DODGING));
        range_destroy(range);
    }
}

static int32_t harm_while_dodging(ShotKind kind) {
    Range *range = range_create(MODE_DEATHMATCH, "");
    const Body *tank = range_player(range, 0, TEAM_NONE, middle);
    range_player(range, 1, TEAM_NONE, beside(0, 500));
    range_fire(range, kind, (Side){TEAM_NONE, 1}, (Pose){beside(150, 0), ANGLE_PI});
    hold(range, 0, BUTTON_DODGE, 30);
    const int32_t harm = armour_lost(range, tank);
    range_destroy(range);
    return harm;
}

TEST(a_dodge_passes_through_a_shell_but_not_a_bullet) {
    assert_int_equal(harm_while_dodging(SHOT_SHELL), 0);
    assert_int_equal(harm_while_dodging(SHOT_GUN), 1);
}

TEST(a_dodge_breaks_a_lock_and_shakes_off_only_a_missile_that_is_near) {
    Range *range = range_create(MODE_DEATHMATCH, "dodge-reload=0.1 dash-speed=10");
    range_player(range, 0, TEAM_NONE, middle);
    range_player(range, 1, TEAM_NONE, beside(600, 0));
    range->inputs[0].buttons = BUTTON_MISSILE;
    range_run(range, 60);
    assert_int_equal(world_player(range->world, 0)->lock_count, 1);
    hold(range, 1, BUTTON_DODGE, 1);
    assert_int_equal(world_player(range->world, 0)->lock_count, 0);

    hold(range, 0, BUTTON_MISSILE, 60);
    const Body *missile = range_find(range, BODY_PLAYER_MISSILE);
    hold(range, 1, BUTTON_DODGE, 1);
    range_run(range, 60);
    assert_int_equal(missile->target.index, 1);
    hold(range, 1, BUTTON_DODGE, 1);
    assert_int_equal(missile->target.index, NO_INDEX);
    assert_int_equal(missile->side.owner, 0);
    range_destroy(range);
}

// A missile chases the plane toward a tank. Returns the plane's score.
static uint32_t score_from_chaser(const char *rules, uint8_t buttons) {
    Range *range = range_create(MODE_COOP, rules);
    const Body *plane = range_player(range, 0, TEAM_NONE, middle);
    range_enemy(range, BODY_TANK, beside(300, 120));
    range_missile(range, enemy_side, (Pose){beside(-150, 0), 0}, plane->id);
    range->inputs[0] = input_make((Vec2){0, -1}, 0, buttons);
    range_run(range, 3 * TICKS_PER_S);
    const uint32_t score = world_player(range->world, 0)->score;
    assert_int_equal(range->event_counts[EVENT_TURNED], score);
    range_destroy(range);
    return score;
}

TEST(a_dodged_missile_kills_an_enemy_for_the_player_whom_it_chased) {
    assert_int_equal(score_from_chaser("launcher-range=0", BUTTON_DODGE), 1);
    assert_int_equal(score_from_chaser("launcher-range=0", 0), 0);
    assert_int_equal(score_from_chaser("launcher-range=0 dodge-turns-missiles=no", BUTTON_DODGE),
                     0);
}

TEST(classic_has_none_of_it) {
    Range *range = range_create(MODE_COOP, "difficulty=classic");
    const Body *plane = range_player(range, 0, TEAM_NONE, middle);
    range->inputs[0].buttons = BUTTONS_FIRE | BUTTON_DODGE;
    assert_int_equal(count_volleys(range, 600), 100);
    hold(range, 0, 0, 1);
    assert_int_equal(range->event_counts[EVENT_LAUNCH], 0);
    assert_near(vec2_distance(plane->pose.position, middle), 0, 0);
    range_destroy(range);

    range = range_create(MODE_DEATHMATCH, "difficulty=classic");
    range_player(range, 0, TEAM_NONE, middle);
    range_player(range, 1, TEAM_NONE, beside(400, 100));
    range->inputs[0].buttons = BUTTONS_FIRE;
    range_run(range, 1);
    assert_int_equal(range_shots(range), 2);
    assert_int_equal(range_find(range, BODY_PLAYER_MISSILE)->target.index, 1);
    range_destroy(range);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            a_lock_warns_the_rival_nearest_the_aim_from_the_start_and_fires_on_release),
        cmocka_unit_test(
            a_tap_fires_weak_and_straight_and_the_burst_hurts_those_near_unless_a_wall_is_between),
        cmocka_unit_test(a_missile_takes_several_bullets_and_then_does_not_burst),
        cmocka_unit_test(a_lock_prefers_a_rival_in_the_open_to_one_behind_a_wall),
        cmocka_unit_test(a_wall_stops_a_lock_from_starting_but_does_not_break_one),
        cmocka_unit_test(a_plane_paints_four_targets_and_each_gets_a_missile),
        cmocka_unit_test(an_enemy_is_painted_as_often_as_it_takes_to_destroy_it),
        cmocka_unit_test(the_gun_jams_if_held_but_not_if_rested_and_is_silent_during_a_lock),
        cmocka_unit_test(a_cannon_glows_before_it_fires_and_fires_no_less_often),
        cmocka_unit_test(shells_heat_the_gun_a_jam_stops_both_and_a_dodge_cools_all_but_a_jam),
        cmocka_unit_test(a_new_vehicle_waits_for_its_first_missile),
        cmocka_unit_test(a_dodge_goes_the_way_of_the_stick_and_then_needs_a_rest),
        cmocka_unit_test(a_dodge_passes_through_a_shell_but_not_a_bullet),
        cmocka_unit_test(a_dodge_breaks_a_lock_and_shakes_off_only_a_missile_that_is_near),
        cmocka_unit_test(a_dodged_missile_kills_an_enemy_for_the_player_whom_it_chased),
        cmocka_unit_test(classic_has_none_of_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
