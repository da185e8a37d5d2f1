// What co-op brings later on: shields, fliers and bosses' second phases; and whom waves count.
#include "sim/content/boss_spec.h"
#include "sim/content/waves.h"
#include "sim/modes/squad.h"
#include "sim/world/upgrades.h"
#include "tests/sim/range.h"
#include "tests/support/test.h"

static const Vec2 middle = {1600, 960};

static int32_t damage_to_bulwark(float shield_rad, Button button, UpgradeSet upgrades) {
    Range *range = range_create(MODE_COOP, "tank-speed=0 bulwark-turn=1 bulwark-health=500");
    range_player(range, 0, TEAM_NONE, middle)->health = 255;
    upgrades_grant(range->world, 0, upgrades);
    Body *bulwark = range_enemy(range, BODY_BULWARK, vec2_add(middle, (Vec2){250, 0}));
    bulwark->aim_rad = shield_rad;
    range->inputs[0] = input_make((Vec2){0, 0}, 0, button);
    range_run(range, 20);
    range->inputs[0] = (Input){0};
    range_run(range, 100);
    const int32_t damage = 500 - bulwark->health;
    assert_int_equal(range->event_counts[EVENT_DEFLECTED] > 0, damage == 0);
    range_destroy(range);
    return damage;
}

TEST(a_shield_stops_only_plain_bullets_from_the_front) {
    assert_int_equal(damage_to_bulwark(ANGLE_PI, BUTTON_GUN, 0), 0);
    assert_true(damage_to_bulwark(ANGLE_PI / 2, BUTTON_GUN, 0) > 0);
    assert_true(damage_to_bulwark(ANGLE_PI, BUTTON_MISSILE, 0) > 0);
    assert_true(damage_to_bulwark(ANGLE_PI, BUTTON_GUN, UPGRADE_BIT(UPGRADE_PIERCE)) > 0);
}

TEST(a_hornet_crosses_walls_and_hits_a_plane_that_sits_still) {
    Range *range = range_create(MODE_COOP, "");
    range_wall(range, 60, 0, 2, 60);
    range_player(range, 0, TEAM_NONE, middle);
    const Body *hornet = range_enemy(range, BODY_HORNET, vec2_add(middle, (Vec2){900, 100}));
    assert_true(range_run_until(range, EVENT_HIT, 8 * TICKS_PER_S) > 0);
    assert_true(hornet->pose.position.x < 60 * TILE_PX);
    range_destroy(range);
}

TEST(new_enemies_come_with_a_hint_after_waves_5_and_10) {
    const Rules rules = rules_preset(DIFFICULTY_NORMAL);
    const Rules classic = rules_preset(DIFFICULTY_CLASSIC);
    for (int32_t wave = 1; wave <= 30; wave++) {
        assert_int_equal(waves_hint(&rules, wave) != NULL, wave == 6 || wave == 11);
        assert_null(waves_hint(&classic, wave));
    }
    assert_contains(waves_hint(&rules, 6), "Bulwarks");
    assert_contains(waves_hint(&rules, 11), "Hornets");
}

TEST(at_half_health_a_boss_clears_the_sky_and_changes_its_moves) {
    Range *range = range_create(MODE_COOP, "start-wave=5 wave-pause=0 upgrade-waves=0");
    World *world = range->world;
    range_player(range, 0, TEAM_NONE, middle)->health = 255;
    range_run(range, 3 * TICKS_PER_S);
    Body *boss = range_find(range, BODY_BOSS);
    require(boss != NULL);
    assert_true(range_shots(range) > 0);
    boss->health /= 2;
    range_run(range, 3);
    assert_int_equal(range_shots(range), 0);
    range_run(range, TICKS_PER_S);
    assert_int_equal(world->volley_count, 1);
    assert_int_equal(world->volleys[0].launch.kind, boss_specs[0].moves[1][0].kind);
    range_destroy(range);
}

TEST(a_wave_is_sized_for_those_who_play) {
    Range *range = range_create(MODE_COOP, "wave-pause=3 idle-time=2");
    for (PlayerSlot slot = 0; slot < 4; slot++) {
        range_player(range, slot, TEAM_NONE, middle);
    }
    range->inputs[0] = input_make((Vec2){0.1F, 0}, 0, 0);
    range->inputs[1] = input_make((Vec2){0, 0}, 0, BUTTON_GUN);
    range_run_until(range, EVENT_WAVE, 200);
    assert_int_equal(range->world->status.enemies_left,
                     waves_plan(&range->arena.rules, 1, 2).counts[BODY_TANK]);
    range->inputs[3] = range->inputs[0];
    range_run(range, 2);
    assert_true(squad_includes(range->world, 3));
    range_destroy(range);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_shield_stops_only_plain_bullets_from_the_front),
        cmocka_unit_test(a_hornet_crosses_walls_and_hits_a_plane_that_sits_still),
        cmocka_unit_test(new_enemies_come_with_a_hint_after_waves_5_and_10),
        cmocka_unit_test(at_half_health_a_boss_clears_the_sky_and_changes_its_moves),
        cmocka_unit_test(a_wave_is_sized_for_those_who_play),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
