// Conquest: zones, tickets, towers and respawns; and what the game places on a map with no marks.
#include "base/memory.h"
#include "sim/modes/mode_hooks.h"
#include "sim/motion/map_random.h"
#include "sim/world/damage.h"
#include "tests/sim/range.h"
#include "tests/support/rules.h"
#include "tests/support/test.h"

enum { WEST, MIDDLE, EAST };

// Blue holds the west and red the east.
static Range *three_zones(const char *rules) {
    Map map = map_create("plain", 120, 60);
    map.zones[map.zone_count++] = (Landmark){{100, 30}, TEAM_RED};
    map.zones[map.zone_count++] = (Landmark){{60, 30}, TEAM_NONE};
    map.zones[map.zone_count++] = (Landmark){{20, 10}, TEAM_BLUE};
    return range_create_on(MODE_CONQUEST, rules, map);
}

static const Zone *zone(const Range *range, uint32_t index) {
    return &range->world->objectives.zones[index];
}

static Vec2 beside(const Range *range, uint32_t index, float px) {
    return vec2_add(spot_position(zone(range, index)->centre), (Vec2){px, 0});
}

static void destroy(Range *range, Body *body) {
    body->shield_ticks = 0;
    damage_apply(range->world, body, (Hit){.attacker = NO_INDEX, .damage = 999});
}

static const Vehicle *respawn(Range *range, PlayerSlot slot, Deployment deployment) {
    destroy(range, &range->world->bodies[slot]);
    range->inputs[slot].deployment = deployment;
    require(range_run_until(range, EVENT_SPAWN, 600) > 0);
    return world_vehicle(range->world, slot);
}

TEST(a_tank_takes_a_zone_and_a_plane_cannot) {
    Range *range = three_zones("capture-time=2");
    range_player(range, 0, TEAM_BLUE, (Vec2){100, 100});
    assert_true(body_flies(respawn(range, 0, (Deployment){.other_vehicle = 1})->kind));
    range->world->players[0].vehicle.position = beside(range, MIDDLE, 60);
    range_run(range, 300);
    assert_int_equal(zone(range, MIDDLE)->claim, 0);

    range_player(range, 1, TEAM_RED, beside(range, MIDDLE, -60));
    range_run(range, 100);
    assert_int_equal(zone(range, MIDDLE)->holder, TEAM_NONE);
    range_run(range, 35);
    assert_int_equal(zone(range, MIDDLE)->holder, TEAM_RED);
    assert_int_equal(world_deeds(range->world, 0)->captures, 0);
    assert_int_equal(world_deeds(range->world, 1)->captures, 1);
    range_destroy(range);
}

TEST(equal_numbers_hold_a_zone_still_and_more_tanks_turn_it) {
    Range *range = three_zones("capture-time=2 zone-tower-range=0");
    range_player(range, 0, TEAM_BLUE, beside(range, EAST, 60));
    range_player(range, 1, TEAM_RED, beside(range, EAST, -60));
    range_run(range, 300);
    assert_int_equal(zone(range, EAST)->claim, ZONE_CLAIM_MAX);
    assert_int_equal(zone(range, EAST)->state, ZONE_INVADED);

    range_player(range, 2, TEAM_BLUE, beside(range, EAST, 90));
    range_run(range, 140);
    assert_int_equal(zone(range, EAST)->holder, TEAM_NONE);
    assert_int_equal(range_count(range, BODY_ZONE_TOWER), 1);
    range_run(range, 140);
    assert_int_equal(zone(range, EAST)->holder, TEAM_BLUE);
    assert_int_equal(range_count(range, BODY_ZONE_TOWER), 2);
    range_destroy(range);
}

TEST(losses_and_the_lead_in_zones_cost_tickets_until_a_team_has_none) {
    Range *range = three_zones("tickets=10");
    const MatchStatus *status = &range->world->status;
    range_player(range, 0, TEAM_BLUE, (Vec2){100, 100});
    respawn(range, 0, (Deployment){0});
    range_run(range, 60 * TICKS_PER_S);
    assert_int_equal(status->blue_score, 9);
    assert_int_equal(status->red_score, 10);

    range->world->players[0].vehicle.position = beside(range, MIDDLE, 60);
    range_run(range, 120 * TICKS_PER_S);
    assert_int_equal(status->blue_score, 9);
    assert_int_equal(status->red_score, 0);
    assert_int_equal(status->outcome, OUTCOME_BLUE_WINS);
    range_destroy(range);
}

TEST(a_tower_fires_only_at_its_holders_rivals_and_is_rebuilt) {
    Range *range = three_zones("zone-tower-rebuild=3 armour=255");
    const Body *friend = range_player(range, 0, TEAM_BLUE, beside(range, WEST, 200));
    const Body *rival = range_player(range, 1, TEAM_RED, beside(range, WEST, 300));
    range_run(range, 5 * TICKS_PER_S);
    assert_int_equal(friend->health, 255);
    assert_true(rival->health < 255);
    assert_int_equal(world_deeds(range->world, 0)->hits, 0);

    destroy(range, range_find(range, BODY_ZONE_TOWER));
    range_run(range, 170);
    assert_int_equal(range_count(range, BODY_ZONE_TOWER), 1);
    range_run(range, 20);
    assert_int_equal(range_count(range, BODY_ZONE_TOWER), 2);
    range_destroy(range);
}

static float respawn_distance(Range *range, uint8_t place, Vec2 from) {
    return vec2_distance(respawn(range, 0, (Deployment){.place = place})->position, from);
}

TEST(a_player_respawns_only_at_base_or_a_zone_that_is_held_and_clear) {
    Range *range = three_zones("capture-time=60 zone-tower-range=0");
    const Vec2 west = beside(range, WEST, 0);
    range_player(range, 0, TEAM_BLUE, beside(range, MIDDLE, 0));
    assert_between(respawn_distance(range, DEPLOY_AT_ZONE + WEST, west), 0, 430);
    for (uint32_t place = DEPLOY_AT_ZONE + MIDDLE; place <= DEPLOY_PLACE_MAX; place++) {
        assert_between(respawn_distance(range, (uint8_t)place, west), 0, 430);
    }
    const Vec2 base = spot_position(range->world->objectives.bases[0]);
    assert_between(respawn_distance(range, DEPLOY_AT_BASE, base), 0, 800);

    range_player(range, 1, TEAM_RED, west);
    for (int32_t i = 0; i < 4; i++) {
        assert_between(respawn_distance(range, DEPLOY_AT_ZONE + WEST, base), 0, 800);
        assert_between(vec2_distance(world_vehicle(range->world, 0)->position, west), 430, 9999);
    }
    range_destroy(range);
}

TEST(any_map_gets_an_odd_number_of_zones_on_open_ground_and_more_if_it_is_larger) {
    static const int32_t cases[][3] = {{20, 12, 3},   {48, 27, 3},    {27, 90, 3},  {110, 62, 5},
                                       {179, 101, 7}, {400, 225, 25}, {1024, 30, 9}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Range *range = range_create_on(MODE_CONQUEST, "", map_random(cases[i][0], cases[i][1], i));
        assert_int_equal(range->world->objectives.zone_count, cases[i][2]);
        for (uint32_t z = 0; z < range->world->objectives.zone_count; z++) {
            assert_false(
                map_box_hits_wall(&range->arena.map, rect_around(beside(range, z, 0), 30, 30)));
        }
        range_destroy(range);
    }
}

TEST(teams_start_at_their_own_ends) {
    for (Mode mode = 0; mode < MODE_COUNT; mode++) {
        if (!mode_has_teams(&mode_specs[mode])) {
            continue;
        }
        Range *range = range_create_on(mode, "", map_random(90, 40, mode));
        for (PlayerSlot slot = 0; slot < (PlayerSlot)RANGE_SLOTS; slot++) {
            world_add_player(range->world, slot, slot % 2 ? TEAM_RED : TEAM_BLUE);
        }
        range_run(range, 1);
        for (PlayerSlot slot = 0; slot < (PlayerSlot)RANGE_SLOTS; slot++) {
            const float x = world_vehicle(range->world, slot)->position.x / TILE_PX;
            assert_between(slot % 2 ? 90 - x : x, 0, 25);
        }
        range_destroy(range);
    }
}

static uint32_t limit_with(Mode mode, const char *rule_text, int32_t players, int32_t leavers) {
    const Rules rules = test_rules(rule_text);
    Arena arena = arena_create(mode, &rules, map_random(100, 60, 1));
    World *world = world_create(&arena, mode_hooks(mode), (WorldSetup){.player_slots = players});
    Input *inputs = memory_alloc((size_t)players, sizeof *inputs);
    for (int32_t slot = 0; slot < players; slot++) {
        world_add_player(world, (PlayerSlot)slot, TEAM_NONE);
    }
    world_step(world, inputs);
    for (int32_t slot = 0; slot < leavers; slot++) {
        world_remove_player(world, (PlayerSlot)slot);
    }
    world_step(world, inputs);
    const uint32_t limit = world_objectives(world)->score_limit;
    free(inputs);
    world_destroy(world);
    arena_destroy(&arena);
    return limit;
}

TEST(a_limit_grows_with_the_players_unless_the_host_has_set_it) {
    static const char *const settings[MODE_COUNT] = {[MODE_DEATHMATCH] = "score-limit=7",
                                                     [MODE_TEAMS] = "team-score-limit=7",
                                                     [MODE_CTF] = "capture-limit=7",
                                                     [MODE_CONQUEST] = "tickets=7"};
    for (Mode mode = 0; mode < MODE_COUNT; mode++) {
        if (settings[mode] != NULL) {
            assert_true(limit_with(mode, "", 200, 0) > limit_with(mode, "", 8, 0));
            assert_int_equal(limit_with(mode, "", 200, 190), limit_with(mode, "", 200, 0));
            assert_int_equal(limit_with(mode, settings[mode], 200, 0), 7);
        }
    }
    assert_int_equal(limit_with(MODE_TEAMS, "score-limit=7", 200, 0), 7);
    assert_int_equal(limit_with(MODE_TEAMS, "team-score-limit=40", 200, 0), 40);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tank_takes_a_zone_and_a_plane_cannot),
        cmocka_unit_test(equal_numbers_hold_a_zone_still_and_more_tanks_turn_it),
        cmocka_unit_test(losses_and_the_lead_in_zones_cost_tickets_until_a_team_has_none),
        cmocka_unit_test(a_tower_fires_only_at_its_holders_rivals_and_is_rebuilt),
        cmocka_unit_test(a_player_respawns_only_at_base_or_a_zone_that_is_held_and_clear),
        cmocka_unit_test(
            any_map_gets_an_odd_number_of_zones_on_open_ground_and_more_if_it_is_larger),
        cmocka_unit_test(teams_start_at_their_own_ends),
        cmocka_unit_test(a_limit_grows_with_the_players_unless_the_host_has_set_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
