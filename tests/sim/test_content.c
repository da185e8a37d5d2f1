// Every row of content works, wherever it stands in its enum. These loop over the enums, so a new
// row is tested as soon as it is added.
#include "sim/content/patterns.h"
#include "sim/modes/arrivals.h"
#include "sim/modes/mode_hooks.h"
#include "sim/world/damage.h"
#include "sim/world/players.h"
#include "tests/sim/range.h"
#include "tests/support/test.h"

static const Vec2 middle = {1600, 960};

TEST(no_row_is_missing) {
    for (Mode mode = 0; mode < MODE_COUNT; mode++) {
        const ModeSpec *spec = &mode_specs[mode];
        assert_true(mode_names[mode] && spec->title && spec->blurb && spec->collisions);
        assert_true(body_is_vehicle(spec->vehicle));
        assert_true(mode_hooks(mode) != NULL && mode_hooks(mode)->spawn_point != NULL);
    }
    for (BodyKind kind = 0; kind < BODY_KIND_COUNT; kind++) {
        const EnemyTraits *enemy = &body_specs[kind].enemy;
        assert_true(body_specs[kind].precision.units_per_px > 0);
        assert_true(body_specs[kind].precision.aim_bits <= LAUNCH_HEADING_BITS);
        assert_true(enemy->attack != ATTACK_MISSILE || body_is_homing(enemy->missile));
        assert_true(enemy->attack != ATTACK_SEARCHLIGHT || shot_kind_is_hostile(enemy->shot));
    }
    for (ShotKind kind = 0; kind < SHOT_KIND_COUNT; kind++) {
        const bool is_pattern = shot_rows[kind].family == FAMILY_PATTERN;
        assert_between(is_pattern ? patterns[kind].count : shot_rows[kind].count, 1,
                       VOLLEY_MAX_SHOTS);
    }
}

TEST(every_kind_of_enemy_arrives_attacks_and_lets_its_wave_end) {
    for (BodyKind kind = 0; kind < BODY_KIND_COUNT; kind++) {
        if (!body_is_enemy(kind)) {
            continue;
        }
        Range *range =
            range_create(MODE_COOP, "wave-clearance=0 wave-spread-x=200 wave-spread-y=200");
        World *world = range->world;
        range_player(range, 0, TEAM_NONE, middle)->health = 255;
        world->status.wave = WAVES_PER_BOSS;
        Wave wave = {0};
        wave.counts[kind] = 1;
        Arrivals arrivals = {0};
        arrivals_queue(&arrivals, world, wave);
        assert_int_equal(arrivals_due(&arrivals), 1);
        arrivals_step(&arrivals, world);
        assert_int_equal(arrivals_due(&arrivals), 0);
        Body *enemy = range_find(range, kind);
        require(enemy != NULL);

        bool has_fired = false;
        for (int32_t tick = 0; tick < 10 * TICKS_PER_S; tick++) {
            range_run(range, 1);
            has_fired |= range_shots(range) > 0 || range->event_counts[EVENT_LAUNCH] > 0;
        }
        assert_int_equal(has_fired, body_specs[kind].enemy.attack != ATTACK_NONE);
        assert_int_equal(world->status.enemies_left, 1);
        damage_apply(world, enemy, (Hit){0, WEAPON_GUN, enemy->health});
        world->hooks->end_tick(world);
        assert_int_equal(world->status.enemies_left, 0);
        range_destroy(range);
    }
}

// Returns whether the weapon alone kills a rival, and is credited with it.
static bool kills_a_rival(BodyKind vehicle, Weapon weapon) {
    Range *range = range_create(MODE_DEATHMATCH, "");
    range->arena.weapons[vehicle] &= WEAPON_BIT(weapon);
    world_add_player(range->world, 0, TEAM_NONE);
    range->world->players[0].vehicle_kind = vehicle;
    players_spawn(range->world, 0, middle);
    range_player(range, 1, TEAM_NONE, vec2_add(middle, (Vec2){150, 0}))->health = 1;
    range->inputs[0] = input_make((Vec2){0, 0}, 0, weapon_specs[weapon].trigger);
    range_run(range, 1);
    range->inputs[0].buttons = 0;
    range_run_until(range, EVENT_KILL, 2 * TICKS_PER_S);
    bool is_credited = false;
    for (uint32_t i = 0; i < range->world->event_count; i++) {
        const Event *event = &range->world->events[i];
        is_credited |= event->kind == EVENT_KILL && event->actor == 0 && event->detail == weapon;
    }
    range_destroy(range);
    return is_credited;
}

TEST(every_weapon_kills_from_the_vehicles_that_carry_it_and_no_other) {
    for (Weapon weapon = 0; weapon < WEAPON_COUNT; weapon++) {
        const BodyKindSet carriers = weapon_specs[weapon].vehicles;
        assert_int_not_equal(carriers, 0);
        for (BodyKind kind = 0; kind < BODY_KIND_COUNT; kind++) {
            assert_int_equal(body_is_vehicle(kind) && kills_a_rival(kind, weapon),
                             (carriers & BODY_BIT(kind)) != 0);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_row_is_missing),
        cmocka_unit_test(every_kind_of_enemy_arrives_attacks_and_lets_its_wave_end),
        cmocka_unit_test(every_weapon_kills_from_the_vehicles_that_carry_it_and_no_other),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
