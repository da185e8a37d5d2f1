// How upgrades are offered and taken, and what each does.
#include "base/memory.h"
#include "sim/view/offer.h"
#include "sim/world/damage.h"
#include "sim/world/players.h"
#include "sim/world/upgrades.h"
#include "tests/sim/range.h"
#include "tests/support/test.h"

static const Vec2 middle = {1600, 960};

#define HARMLESS "tank-speed=0 launcher-range=0 tower-range=50 retaliation=0 "

static const OwnStatus *status_of(const Range *range, PlayerSlot slot) {
    return world_player(range->world, slot);
}

static void destroy_enemies(Range *range) {
    World *world = range->world;
    for (uint32_t n = 0; n < world->pooled_count; n++) {
        Body *body = &world->bodies[world->pooled[n]];
        if (body->live && body_is_enemy(body->kind)) {
            damage_apply(world, body, (Hit){NO_INDEX, WEAPON_GUN, body->health});
        }
    }
}

static void clear_a_wave(Range *range) {
    assert_true(range_run_until(range, EVENT_WAVE, 20 * TICKS_PER_S) > 0);
    range_run(range, 10);
    destroy_enemies(range);
    range_run(range, 2);
}

static Gates gates_of(const Range *range, PlayerSlot slot) {
    return offer_gates(&status_of(range, slot)->offer, &range->arena.map,
                       range->world->bodies[slot].pose.position);
}

// Waits for the gates to open, and steers through one. Returns what it held.
static Upgrade take_gate(Range *range, PlayerSlot slot, uint32_t number) {
    const UpgradeSet before = status_of(range, slot)->upgrades;
    range_run(range, TICKS_PER_S + 2);
    const Gates gates = gates_of(range, slot);
    assert_int_equal(gates.count, OFFER_GATES);
    for (int32_t tick = 0; tick < 120 && status_of(range, slot)->upgrades == before; tick++) {
        const Vec2 from = range->world->bodies[slot].pose.position;
        range->inputs[slot] = input_make(vec2_unit(vec2_sub(gates.positions[number], from)), 0, 0);
        range_run(range, 1);
    }
    range->inputs[slot] = (Input){0};
    assert_int_equal(before & UPGRADE_BIT(gates.upgrades[number]), 0);
    assert_int_equal(status_of(range, slot)->upgrades,
                     before | UPGRADE_BIT(gates.upgrades[number]));
    return gates.upgrades[number];
}

TEST(every_second_wave_earns_one_of_three_and_the_breather_waits_only_for_the_choice) {
    Range *range = range_create(MODE_COOP, HARMLESS "wave-pause=1 idle-time=0");
    range_player(range, 0, TEAM_NONE, middle);
    clear_a_wave(range);
    assert_int_equal(status_of(range, 0)->offer.upgrades, 0);
    clear_a_wave(range);
    assert_int_equal(range->world->status.seconds_left, 7);
    take_gate(range, 0, 2);
    assert_between(range_run_until(range, EVENT_WAVE, 600), 1, TICKS_PER_S + 1);
    assert_int_equal(status_of(range, 0)->offer.upgrades, 0);
    assert_int_equal(range->event_counts[EVENT_UPGRADE], 1);
    range_destroy(range);
}

TEST(a_late_joiner_catches_up_and_keeps_it_all_through_a_fall_and_a_reconnection) {
    Range *range = range_create(MODE_COOP, HARMLESS "start-wave=7");
    World *world = range->world;
    range_player(range, 0, TEAM_NONE, (Vec2){400, 400});
    range_run(range, 100);
    range_player(range, 1, TEAM_NONE, middle);
    UpgradeSet taken = 0;
    for (uint32_t i = 0; i < 3; i++) {
        taken |= UPGRADE_BIT(take_gate(range, 1, i));
    }
    range_run(range, 5);
    assert_int_equal(status_of(range, 1)->offer.upgrades, 0);

    players_bring_down(world, 1);
    players_spawn(world, 1, middle);
    assert_int_equal(world_vehicle(world, 1)->upgrades, taken);
    const PlayerRecord record = world_record_player(world, 1);
    world_remove_player(world, 1);
    world_add_player(world, 2, TEAM_NONE);
    world_restore_player(world, 2, &record);
    range_run(range, 5);
    assert_int_equal(world_vehicle(world, 2)->upgrades, taken);
    assert_int_equal(status_of(range, 2)->offer.upgrades, 0);
    range_destroy(range);
}

TEST(gates_stay_on_screen_and_are_not_taken_by_flying_straight_on) {
    for (int32_t way = 0; way < 8; way++) {
        Range *range = range_create(MODE_COOP, "start-wave=3");
        const Body *plane = range_player(range, 0, TEAM_NONE, middle);
        range->inputs[0] = input_make(angle_direction((float)way * ANGLE_TAU / 8), 0, 0);
        for (int32_t tick = 0; tick < 100; tick++) {
            range_run(range, 1);
            const Gates gates = gates_of(range, 0);
            assert_int_equal(gates.count, OFFER_GATES);
            for (uint32_t i = 0; i < gates.count; i++) {
                assert_true(rect_contains(map_camera(&range->arena.map, plane->pose.position),
                                          gates.positions[i]));
            }
        }
        assert_int_equal(status_of(range, 0)->upgrades, 0);
        range_destroy(range);
    }
}

TEST(classic_offers_nothing) {
    Range *range = range_create(MODE_COOP, "difficulty=classic start-wave=9");
    range_player(range, 0, TEAM_NONE, middle);
    range_run(range, 10);
    assert_int_equal(status_of(range, 0)->offer.upgrades, 0);
    range_destroy(range);
}

// Of twelve seconds on the gun, with a salvo whenever one is ready, against a standing column
// whose losses are replaced every four.
static int32_t damage_with(UpgradeSet upgrades) {
    enum { COLUMN = 24, HEALTH = 30 };
    Range *range = range_create(MODE_COOP, HARMLESS "tank-health=30");
    World *world = range->world;
    range_player(range, 0, TEAM_NONE, middle);
    upgrades_grant(world, 0, upgrades);
    BodyId tanks[COLUMN];
    int32_t damage = 0;
    for (int32_t tick = 0; tick < 12 * TICKS_PER_S; tick++) {
        for (int32_t i = 0; i < COLUMN; i++) {
            if (tick == 0 || (tick % (4 * TICKS_PER_S) == 0 && !bodies_get(world, tanks[i]))) {
                const int32_t row = i / 4 - 3;
                const Vec2 place = {300 + 80 * (float)(i % 4), 80 * (float)row};
                tanks[i] = range_enemy(range, BODY_TANK, vec2_add(middle, place))->id;
                damage += HEALTH;
            }
        }
        const Vehicle *plane = world_vehicle(world, 0);
        const bool locks =
            plane->reload_ticks[WEAPON_MISSILE] == 0 &&
            status_of(range, 0)->lock_count < vehicle_most_locks(plane, &range->arena.rules);
        range->inputs[0] =
            input_make((Vec2){0, 0}, 0, BUTTON_AIMING | (locks ? BUTTON_MISSILE : BUTTON_GUN));
        range_run(range, 1);
    }
    for (int32_t i = 0; i < COLUMN; i++) {
        const Body *tank = bodies_get(world, tanks[i]);
        damage -= tank != NULL ? tank->health : 0;
    }
    assert_int_equal(world_totals(world).refused_spawns, 0);
    range_destroy(range);
    return damage;
}

TEST(each_weapon_upgrade_adds_damage_and_none_triples_it) {
    const UpgradeSet defensive =
        UPGRADE_BIT(UPGRADE_ACROBAT) | UPGRADE_BIT(UPGRADE_MEDIC) | UPGRADE_BIT(UPGRADE_REPAIR_KIT);
    const int32_t plain = damage_with(0);
    for (UpgradeSet left = ALL_UPGRADES & ~defensive; left != 0; left &= left - 1) {
        const int32_t damage = damage_with(UPGRADE_BIT(upgrades_first(left)));
        if (damage * 100 < plain * 105 || damage > 3 * plain) {
            fail_msg("%s does %d damage, against %d", upgrade_specs[upgrades_first(left)].title,
                     damage, plain);
        }
    }
    assert_true(damage_with(ALL_UPGRADES) > 4 * plain);
}

// The gun points away from both tanks, so only a ring can reach them.
static bool ring_reaches_a_second_tank(UpgradeSet others, Vec2 second) {
    Range *range = range_create(MODE_COOP, HARMLESS);
    range_player(range, 0, TEAM_NONE, middle);
    upgrades_grant(range->world, 0, UPGRADE_BIT(UPGRADE_RING) | others);
    range_enemy(range, BODY_TANK, vec2_add(middle, (Vec2){0, 250}));
    const Body *tank = range_enemy(range, BODY_TANK, vec2_add(middle, second));
    range->inputs[0] = input_make((Vec2){0, 0}, 0, BUTTON_GUN);
    range_run(range, 2 * TICKS_PER_S);
    const bool is_hurt = tank->health < range->arena.rules.tank_health;
    range_destroy(range);
    return is_hurt;
}

TEST(pierce_and_ricochet_work_on_what_other_upgrades_fire) {
    const Vec2 behind = {0, 330};
    assert_false(ring_reaches_a_second_tank(0, behind));
    assert_true(ring_reaches_a_second_tank(UPGRADE_BIT(UPGRADE_PIERCE), behind));
    assert_true(ring_reaches_a_second_tank(UPGRADE_BIT(UPGRADE_RICOCHET), behind));
}

TEST(a_piercing_bullet_hits_each_enemy_once) {
    Range *range = range_create(MODE_COOP, HARMLESS);
    range_player(range, 0, TEAM_NONE, middle);
    upgrades_grant(range->world, 0, UPGRADE_BIT(UPGRADE_PIERCE));
    const Body *near = range_enemy(range, BODY_TANK, vec2_add(middle, (Vec2){40, 0}));
    const Body *far = range_enemy(range, BODY_TANK, vec2_add(middle, (Vec2){300, 0}));
    range->inputs[0] = input_make((Vec2){0, 0}, 0, BUTTON_GUN);
    range_run(range, 1);
    range->inputs[0] = (Input){0};
    range_run(range, TICKS_PER_S);
    assert_int_equal(near->health, range->arena.rules.tank_health - 2);
    assert_int_equal(far->health, near->health);
    range_destroy(range);
}

TEST(an_acrobat_rolls_again_in_half_the_time) {
    Range *range = range_create(MODE_COOP, "dodge-time=0.5 dodge-reload=2");
    range_player(range, 0, TEAM_NONE, middle);
    upgrades_grant(range->world, 0, UPGRADE_BIT(UPGRADE_ACROBAT));
    range->inputs[0] = input_make((Vec2){0, 0}, 0, BUTTON_DODGE);
    range_run(range, 1);
    assert_int_equal(world_vehicle(range->world, 0)->dodge_reload_ticks, 30 + 60);
    range_destroy(range);
}

TEST(a_medic_revives_sooner_and_both_gain_a_life) {
    Range *range = range_create(MODE_COOP, "revive-time=2");
    Body *medic = range_player(range, 0, TEAM_NONE, middle);
    const Body *patient = range_player(range, 1, TEAM_NONE, middle);
    upgrades_grant(range->world, 0, UPGRADE_BIT(UPGRADE_MEDIC));
    medic->health = 1;
    players_bring_down(range->world, 1);
    assert_int_equal(range_run_until(range, EVENT_REVIVE, 200), 30);
    assert_int_equal(medic->health, 2);
    assert_int_equal(patient->health, 4);
    range_destroy(range);
}

TEST(a_repair_kit_gives_a_life_a_wave_up_to_full) {
    Range *range = range_create(MODE_COOP, HARMLESS "wave-pause=1");
    Body *plane = range_player(range, 0, TEAM_NONE, middle);
    upgrades_grant(range->world, 0, UPGRADE_BIT(UPGRADE_REPAIR_KIT));
    plane->health = 4;
    clear_a_wave(range);
    assert_int_equal(plane->health, 5);
    clear_a_wave(range);
    assert_int_equal(plane->health, 5);
    range_destroy(range);
}

TEST(no_row_is_missing) {
    for (Upgrade upgrade = 0; upgrade < UPGRADE_COUNT; upgrade++) {
        const UpgradeSpec *spec = &upgrade_specs[upgrade];
        assert_true(spec->title != NULL && spec->blurb != NULL);
        assert_true(spec->trigger == FIRES_NEVER || shot_kind_is_bullet(spec->shot));
        assert_true(spec->trigger != FIRES_WITH_GUN ||
                    (spec->every_volleys > 0 && VOLLEY_CYCLE % spec->every_volleys == 0));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            every_second_wave_earns_one_of_three_and_the_breather_waits_only_for_the_choice),
        cmocka_unit_test(
            a_late_joiner_catches_up_and_keeps_it_all_through_a_fall_and_a_reconnection),
        cmocka_unit_test(gates_stay_on_screen_and_are_not_taken_by_flying_straight_on),
        cmocka_unit_test(classic_offers_nothing),
        cmocka_unit_test(each_weapon_upgrade_adds_damage_and_none_triples_it),
        cmocka_unit_test(pierce_and_ricochet_work_on_what_other_upgrades_fire),
        cmocka_unit_test(a_piercing_bullet_hits_each_enemy_once),
        cmocka_unit_test(an_acrobat_rolls_again_in_half_the_time),
        cmocka_unit_test(a_medic_revives_sooner_and_both_gain_a_life),
        cmocka_unit_test(a_repair_kit_gives_a_life_a_wave_up_to_full),
        cmocka_unit_test(no_row_is_missing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
