// Capture the flag: its rules, and that a flag is never lost, doubled or stuck.
#include "sim/motion/map_random.h"
#include "sim/world/damage.h"
#include "tests/sim/range.h"
#include "tests/support/test.h"

enum { BLUE, RED };

static const Vec2 midfield = {1600, 300};

static const Flag *flag_of(const Range *range, Team team) {
    return &range->world->objectives.flags[team_index(team)];
}

static Vec2 base_of(const Range *range, Team team) {
    return spot_position(range->world->objectives.bases[team_index(team)]);
}

static void put(Range *range, PlayerSlot slot, Vec2 position) {
    range->world->players[slot].vehicle.position = position;
}

static void go(Range *range, PlayerSlot slot, Vec2 position) {
    put(range, slot, position);
    range_run(range, 1);
}

static void destroy(Range *range, PlayerSlot slot) {
    range->world->bodies[slot].shield_ticks = 0;
    damage_apply(range->world, &range->world->bodies[slot],
                 (Hit){.attacker = NO_INDEX, .damage = 999});
}

// Blue has the red flag, in midfield.
static Range *with_a_carrier(const char *rules) {
    Range *range = range_create(MODE_CTF, rules);
    range_player(range, BLUE, TEAM_BLUE, base_of(range, TEAM_RED));
    range_player(range, RED, TEAM_RED, (Vec2){1600, 1500});
    range_run(range, 1);
    go(range, BLUE, midfield);
    assert_int_equal(flag_of(range, TEAM_RED)->carrier, BLUE);
    return range;
}

TEST(a_flag_brought_home_scores_and_kills_do_not) {
    Range *range = with_a_carrier("capture-limit=2");
    damage_apply(range->world, &range->world->bodies[RED], (Hit){.attacker = BLUE, .damage = 999});
    go(range, BLUE, base_of(range, TEAM_BLUE));
    assert_int_equal(range->world->status.blue_score, 1);
    assert_int_equal(world_deeds(range->world, BLUE)->captures, 1);
    assert_true(flag_is_home(flag_of(range, TEAM_RED)));
    assert_int_equal(range->world->status.phase, PHASE_PLAYING);

    go(range, BLUE, base_of(range, TEAM_RED));
    go(range, BLUE, base_of(range, TEAM_BLUE));
    assert_int_equal(range->world->status.outcome, OUTCOME_BLUE_WINS);
    range_destroy(range);
}

TEST(a_team_scores_only_while_its_own_flag_is_home) {
    Range *range = with_a_carrier("");
    go(range, RED, base_of(range, TEAM_BLUE));
    go(range, RED, midfield);
    go(range, BLUE, base_of(range, TEAM_BLUE));
    destroy(range, RED);
    range_run(range, 60);
    assert_int_equal(range->world->status.blue_score, 0);

    go(range, BLUE, midfield);
    assert_true(flag_is_home(flag_of(range, TEAM_BLUE)));
    go(range, BLUE, base_of(range, TEAM_BLUE));
    assert_int_equal(range->world->status.blue_score, 1);
    range_destroy(range);
}

TEST(a_dropped_flag_goes_home_when_its_time_is_up) {
    Range *range = with_a_carrier("flag-return=2");
    destroy(range, BLUE);
    assert_between(vec2_distance(spot_position(flag_of(range, TEAM_RED)->spot), midfield), 0, 1);
    for (int32_t tick = 0; tick < 600; tick++) {
        world_hold(range->world);
    }
    range_run(range, 119);
    assert_true(flag_is_dropped(flag_of(range, TEAM_RED)));
    range_run(range, 1);
    assert_true(flag_is_home(flag_of(range, TEAM_RED)));
    range_destroy(range);
}

TEST(a_carrier_who_leaves_drops_the_flag_and_the_slots_next_holder_has_none) {
    Range *range = with_a_carrier("");
    world_remove_player(range->world, BLUE);
    assert_true(flag_is_dropped(flag_of(range, TEAM_RED)));
    range_player(range, BLUE, TEAM_BLUE, base_of(range, TEAM_BLUE));
    range_run(range, 1);
    assert_int_equal(range->world->status.blue_score, 0);
    range_destroy(range);
}

TEST(from_the_side_a_dropped_flag_falls_to_the_ground) {
    Map map = map_create("cliff", 100, 60);
    map.side_view = true;
    Range *range = range_create_on(MODE_CTF, "", map);
    range_player(range, BLUE, TEAM_BLUE, base_of(range, TEAM_RED));
    range_run(range, 1);
    go(range, BLUE, midfield);
    destroy(range, BLUE);
    assert_true(flag_is_dropped(flag_of(range, TEAM_RED)));
    assert_int_equal(map_tile_of(flag_of(range, TEAM_RED)->spot.y_px), 59);
    range_destroy(range);
}

typedef struct {
    Range *range;
    Rng rng;
    int32_t lain_ticks[2]; // in play, since each flag was last taken or at home
    uint32_t captures, drops;
} Chaos;

static void meddle_with(Chaos *chaos, PlayerSlot slot, uint32_t deed) {
    Range *range = chaos->range;
    World *world = range->world;
    const Team team = rng_chance(&chaos->rng, 0.5F) ? TEAM_BLUE : TEAM_RED;
    if (!world_has_player(world, slot)) {
        world_add_player(world, slot, team);
    } else if (deed < 2) { // leaves, or changes team
        world_remove_player(world, slot);
        if (deed == 1) {
            world_add_player(world, slot, team);
        }
    } else if (player_has_vehicle(world, slot) && deed < 4) {
        destroy(range, slot);
    } else if (player_has_vehicle(world, slot)) {
        const Vec2 flag = spot_position(flag_of(range, team)->spot);
        const Tile anywhere = world->floor[rng_below(&chaos->rng, world->floor_count)];
        const Vec2 to = deed < 6   ? flag
                        : deed < 8 ? base_of(range, team)
                                   : map_tile_centre(anywhere);
        put(range, slot,
            map_tile_centre((Tile){(uint16_t)map_tile_of(to.x), (uint16_t)map_tile_of(to.y)}));
    }
}

static void assert_flag_is_sound(Chaos *chaos, Team team) {
    const World *world = chaos->range->world;
    const Flag *flag = flag_of(chaos->range, team);
    const Vec2 at = spot_position(flag->spot);
    assert_int_equal(flag_is_home(flag) + flag_is_carried(flag) + flag_is_dropped(flag), 1);
    assert_false(map_is_wall(&world->arena->map, map_tile_of(at.x), map_tile_of(at.y)));
    if (flag_is_carried(flag)) {
        assert_true(player_has_vehicle(world, flag->carrier));
        assert_int_equal(world->bodies[flag->carrier].side.team, team_opponent(team));
    } else if (flag_is_home(flag)) {
        assert_between(vec2_distance(at, base_of(chaos->range, team)), 0, 0);
    }
    int32_t *lain_ticks = &chaos->lain_ticks[team_index(team)];
    *lain_ticks = flag_is_dropped(flag) ? *lain_ticks : 0;
    assert_true(*lain_ticks <= 2 * TICKS_PER_S);
}

static void step_and_check(Chaos *chaos) {
    World *world = chaos->range->world;
    const Objectives before = world->objectives;
    const uint32_t scores[] = {world->status.blue_score, world->status.red_score};
    range_run(chaos->range, 1);
    const uint32_t gains[] = {world->status.blue_score - scores[0],
                              world->status.red_score - scores[1]};
    for (Team team = TEAM_BLUE; team <= TEAM_RED; team++) {
        const uint32_t own = team_index(team);
        assert_true(gains[own] <= 1);
        if (gains[own] > 0) {
            assert_true(flag_is_home(flag_of(chaos->range, team)));
            assert_true(flag_is_home(flag_of(chaos->range, team_opponent(team))));
            assert_false(flag_is_home(&before.flags[1 - own]));
        }
        chaos->captures += gains[own];
        chaos->drops += flag_is_dropped(&before.flags[own]) && chaos->lain_ticks[own]++ == 0;
        assert_flag_is_sound(chaos, team);
    }
}

static void change_something(Chaos *chaos) {
    Range *range = chaos->range;
    const PlayerSlot slot = (PlayerSlot)rng_below(&chaos->rng, RANGE_SLOTS);
    const uint32_t deed = rng_below(&chaos->rng, 160);
    if (deed < 10) {
        meddle_with(chaos, slot, deed);
    } else if (deed == 10) {
        world_hold(range->world);
        meddle_with(chaos, slot, rng_below(&chaos->rng, 2));
        world_hold(range->world);
    } else if (deed == 11) {
        Rules rules = range->arena.rules;
        rules.flag_return_s = rng_float(&chaos->rng, 0, 2);
        arena_set_rules(&range->arena, &rules);
        world_clear_shots(range->world);
    } else if (deed < 30) {
        const Vec2 stick = angle_direction(rng_float(&chaos->rng, -3, 3));
        range->inputs[slot] = input_make(stick, 0, rng_below(&chaos->rng, BUTTONS_ALL + 1));
    }
    assert_flag_is_sound(chaos, TEAM_BLUE);
    assert_flag_is_sound(chaos, TEAM_RED);
}

TEST(a_flag_is_never_lost_doubled_or_stuck) {
    uint32_t captures = 0;
    uint32_t drops = 0;
    for (uint64_t seed = 1; seed <= 24; seed++) {
        Map map = map_random(40, 23, seed);
        map.side_view = seed % 2 == 0;
        const char *rules =
            "capture-limit=0 time-limit=0 flag-return=2 respawn-time=0.1 ctf-delay=0";
        Chaos chaos = {.range = range_create_on(MODE_CTF, rules, map), .rng = {seed}};
        for (int32_t tick = 0; tick < 8000; tick++) {
            change_something(&chaos);
            step_and_check(&chaos);
        }
        captures += chaos.captures;
        drops += chaos.drops;
        range_destroy(chaos.range);
    }
    assert_true(captures > 100 && drops > 100);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_flag_brought_home_scores_and_kills_do_not),
        cmocka_unit_test(a_team_scores_only_while_its_own_flag_is_home),
        cmocka_unit_test(a_dropped_flag_goes_home_when_its_time_is_up),
        cmocka_unit_test(a_carrier_who_leaves_drops_the_flag_and_the_slots_next_holder_has_none),
        cmocka_unit_test(from_the_side_a_dropped_flag_falls_to_the_ground),
        cmocka_unit_test(a_flag_is_never_lost_doubled_or_stuck),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
