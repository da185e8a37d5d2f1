// Deathmatch and teams, rule by rule.
#include "sim/motion/map_random.h"
#include "sim/world/damage.h"
#include "sim/world/pickups.h"
#include "tests/sim/range.h"
#include "tests/support/test.h"

static const Vec2 middle = {1600, 960};

static Vec2 beside(float x, float y) {
    return vec2_add(middle, (Vec2){x, y});
}

static void kill(Range *range, PlayerSlot victim, PlayerSlot by) {
    range->world->bodies[victim].shield_ticks = 0;
    damage_apply(range->world, &range->world->bodies[victim], (Hit){by, WEAPON_GUN, 255});
}

static void tap(Range *range, PlayerSlot slot, uint8_t button) {
    range->inputs[slot].buttons |= button;
    range_run(range, 1);
    range->inputs[slot].buttons &= (uint8_t)~button;
}

TEST(a_turret_turns_at_a_limited_rate) {
    Range *range = range_create(MODE_DEATHMATCH, "turret-turn=360");
    const Body *tank = range_player(range, 0, TEAM_NONE, middle);
    range->inputs[0] = input_make((Vec2){0, 0}, -ANGLE_PI / 2, BUTTON_AIMING);
    range_run(range, 5);
    assert_near(tank->aim_rad / RAD_PER_DEG, -30, 0.3);
    range_run(range, 30);
    assert_near(tank->aim_rad / RAD_PER_DEG, -90, 0.1);
    range_destroy(range);
}

TEST(a_shell_bounces_twice) {
    Range *range = range_create(MODE_DEATHMATCH, "cannon-windup=0");
    range_wall(range, 47, 20, 1, 20);
    range_wall(range, 53, 20, 1, 20);
    range_player(range, 0, TEAM_NONE, middle);
    tap(range, 0, BUTTON_CANNON);
    int32_t turns = 0;
    int32_t ticks = 0;
    for (float direction = 1; range_shots(range) > 0; ticks++) {
        turns += range->world->flights[0].shot.direction.x * direction < 0;
        direction = range->world->flights[0].shot.direction.x;
        range_run(range, 1);
    }
    assert_int_equal(turns, 2);
    assert_between(ticks, 40, 55);
    range_destroy(range);
}

TEST(shells_arc_only_in_the_side_view) {
    for (int32_t side_view = 0; side_view < 2; side_view++) {
        Map map = map_create("range", 100, 60);
        map.side_view = side_view;
        Range *range = range_create_on(MODE_DEATHMATCH, "shell-gravity=400", map);
        range_player(range, 0, TEAM_NONE, middle);
        range_fire(range, SHOT_SHELL, (Side){TEAM_NONE, 0}, (Pose){middle, 0});
        range_run(range, 61);
        assert_near(range->world->flights[0].shot.position.y - middle.y, side_view ? 203.3 : 0,
                    0.5);
        range_destroy(range);
    }
}

TEST(a_missile_locks_on_to_the_rival_nearest_the_aim_warns_them_and_reloads_slowly) {
    Range *range = range_create(MODE_TEAMS, "lock-time=0 homing-reload=5");
    range_player(range, 0, TEAM_BLUE, middle);
    range_player(range, 1, TEAM_BLUE, beside(200, 0));
    const Body *close = range_player(range, 2, TEAM_RED, beside(100, 90));
    const Body *aimed_at = range_player(range, 3, TEAM_RED, beside(500, -60));
    range_run(range, 10);
    assert_int_equal(world_player(range->world, 0)->locks[0], 3);
    range->inputs[0].buttons = BUTTON_MISSILE;
    range_run(range, 5);
    assert_true(aimed_at->alert_ticks > 0 && close->alert_ticks == 0);
    range_run(range, 180);
    assert_int_equal(aimed_at->health,
                     range->arena.rules.armour - range->arena.rules.homing_damage);
    assert_int_equal(range->event_counts[EVENT_LAUNCH], 1);
    range_destroy(range);
}

TEST(pickups_repair_or_lend_a_curving_spreading_or_speeding_shell) {
    const PickupKind kinds[] = {PICKUP_REPAIR, PICKUP_SPREAD, PICKUP_CURVING, PICKUP_SPEEDING};
    for (int32_t i = 0; i < 4; i++) {
        Range *range = range_create(MODE_DEATHMATCH, "cannon-windup=0");
        Body *tank = range_player(range, 0, TEAM_NONE, middle);
        tank->health = 1;
        pickups_drop(range->world, middle);
        range_find(range, BODY_PICKUP)->variant = kinds[i];
        range_run(range, 1);
        tap(range, 0, BUTTON_CANNON);
        const ShotState start = range->world->flights[0].shot;
        range_run(range, 20);
        const ShotState later = range->world->flights[0].shot;
        assert_int_equal(tank->health > 1, kinds[i] == PICKUP_REPAIR);
        assert_int_equal(range_shots(range) == 3, kinds[i] == PICKUP_SPREAD);
        assert_int_equal(vec2_dot(start.direction, later.direction) < 0.95F,
                         kinds[i] == PICKUP_CURVING);
        assert_int_equal(later.speed > start.speed, kinds[i] == PICKUP_SPEEDING);
        range_destroy(range);
    }
}

TEST(a_kill_scores_and_the_victim_respawns_shielded_and_away_from_rivals) {
    Range *range = range_create(MODE_DEATHMATCH, "respawn-time=2 score-limit=0");
    range_player(range, 0, TEAM_NONE, middle);
    Body *victim = range_player(range, 1, TEAM_NONE, middle);
    for (uint32_t kills = 1; kills <= 30; kills++) {
        kill(range, 1, 0);
        assert_int_equal(range_run_until(range, EVENT_SPAWN, 200), 120);
        assert_between(vec2_distance(victim->pose.position, middle), 700, 1e4);
        damage_apply(range->world, victim, (Hit){0, WEAPON_GUN, 255});
        assert_int_equal(victim->health, range->arena.rules.armour);
        assert_int_equal(world_player(range->world, 0)->score, kills);
        assert_int_equal(world_player(range->world, 1)->deaths, kills);
    }
    range_destroy(range);
}

static Outcome outcome_of(Mode mode, const char *rules, int32_t kills_by_second_player) {
    Range *range = range_create(mode, rules);
    range_player(range, 0, TEAM_NONE, middle);
    range_player(range, 1, TEAM_NONE, middle);
    for (int32_t i = 0; i < kills_by_second_player; i++) {
        kill(range, 0, 1);
        range_run_until(range, EVENT_SPAWN, 200);
    }
    range_run(range, 5 * TICKS_PER_S);
    const MatchStatus status = *world_status(range->world);
    assert_int_equal(status.winner, status.outcome == OUTCOME_PLAYER_WINS ? 1 : NO_INDEX);
    range_destroy(range);
    return status.outcome;
}

TEST(a_round_ends_at_a_score_or_time_limit) {
    assert_int_equal(outcome_of(MODE_DEATHMATCH, "score-limit=3", 2), OUTCOME_NONE);
    assert_int_equal(outcome_of(MODE_DEATHMATCH, "score-limit=3", 3), OUTCOME_PLAYER_WINS);
    assert_int_equal(outcome_of(MODE_DEATHMATCH, "time-limit=4", 1), OUTCOME_PLAYER_WINS);
    assert_int_equal(outcome_of(MODE_DEATHMATCH, "time-limit=4", 0), OUTCOME_DRAW);
    assert_int_equal(outcome_of(MODE_TEAMS, "team-score-limit=2", 2), OUTCOME_RED_WINS);
    assert_int_equal(outcome_of(MODE_TEAMS, "score-limit=2", 2), OUTCOME_RED_WINS);
    assert_int_equal(outcome_of(MODE_TEAMS, "team-score-limit=3 score-limit=2", 2), OUTCOME_NONE);
    assert_int_equal(outcome_of(MODE_TEAMS, "score-limit=0 time-limit=0", 50), OUTCOME_NONE);
}

TEST(a_leavers_shots_go_with_them_so_the_slots_next_holder_gets_no_credit) {
    Range *range = range_create(MODE_DEATHMATCH, "armour=1 cannon-windup=0 lock-time=0");
    range_player(range, 0, TEAM_NONE, middle);
    const Body *rival = range_player(range, 1, TEAM_NONE, beside(400, 0));
    tap(range, 0, BUTTONS_FIRE);
    assert_int_equal(range_shots(range) + range_count(range, BODY_PLAYER_MISSILE), 3);
    world_remove_player(range->world, 0);
    range_player(range, 0, TEAM_NONE, middle);
    range_run(range, 120);
    assert_true(rival->live);
    assert_int_equal(world_player(range->world, 0)->score, 0);
    range_destroy(range);
}

// The rival crosses the line of fire `early_ticks` before the bullet gets there.
static bool hits_crossing_rival(uint8_t button, uint8_t view_delay_ticks, int32_t early_ticks,
                                const char *rules) {
    Range *range = range_create(MODE_DEATHMATCH, rules);
    range_player(range, 0, TEAM_NONE, middle);
    range_player(range, 1, TEAM_NONE, beside(422, 0));
    range_run(range, 40);
    range->inputs[0].view_delay_ticks = view_delay_ticks;
    tap(range, 0, button);
    range_run(range, 29 - early_ticks);
    range->world->players[1].vehicle.velocity.y = 30;
    const bool hits = range_run_until(range, EVENT_HIT, 60) > 0;
    range_destroy(range);
    return hits;
}

TEST(only_bullets_are_rewound_and_no_further_than_the_limit) {
    assert_false(hits_crossing_rival(BUTTON_GUN, 0, 10, ""));
    assert_true(hits_crossing_rival(BUTTON_GUN, 12, 10, ""));
    assert_false(hits_crossing_rival(BUTTON_CANNON, 12, 10, "shell-speed=800 cannon-windup=0"));
    assert_false(hits_crossing_rival(BUTTON_GUN, 31, 25, ""));
    assert_true(hits_crossing_rival(BUTTON_GUN, 31, 25, "max-rewind=500"));
}

TEST(a_shell_is_in_the_same_place_however_many_ticks_it_is_advanced_at_once) {
    Range *range = range_create_on(MODE_DEATHMATCH, "", map_random(60, 40, 7));
    const Arena *arena = &range->arena;
    Rng rng = {1};
    for (int32_t i = 0; i < 2000; i++) {
        const Tile tile = range->world->floor[rng_below(&rng, range->world->floor_count)];
        const Pose from = {map_tile_centre(tile), (float)i};
        const ShotKind kind = (ShotKind)rng_int(&rng, SHOT_SHELL, SHOT_TOWER - 1);
        const Launch launch = launch_make(arena, kind, 0, 0, TEAM_NONE, from);
        const int32_t age_ticks = rng_int(&rng, 1, arena->shots[kind].life_ticks + 2);
        Flight stepped = flight_start(arena, &launch, 0);
        Flight jumped = stepped;
        for (int32_t age = 1; age <= age_ticks; age++) {
            flight_advance(&stepped, arena, &launch, 0, age);
        }
        flight_advance(&jumped, arena, &launch, 0, age_ticks);
        assert_memory_equal(&jumped, &stepped, sizeof jumped);
    }
    range_destroy(range);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_turret_turns_at_a_limited_rate),
        cmocka_unit_test(a_shell_bounces_twice),
        cmocka_unit_test(shells_arc_only_in_the_side_view),
        cmocka_unit_test(
            a_missile_locks_on_to_the_rival_nearest_the_aim_warns_them_and_reloads_slowly),
        cmocka_unit_test(pickups_repair_or_lend_a_curving_spreading_or_speeding_shell),
        cmocka_unit_test(a_kill_scores_and_the_victim_respawns_shielded_and_away_from_rivals),
        cmocka_unit_test(a_round_ends_at_a_score_or_time_limit),
        cmocka_unit_test(a_leavers_shots_go_with_them_so_the_slots_next_holder_gets_no_credit),
        cmocka_unit_test(only_bullets_are_rewound_and_no_further_than_the_limit),
        cmocka_unit_test(a_shell_is_in_the_same_place_however_many_ticks_it_is_advanced_at_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
