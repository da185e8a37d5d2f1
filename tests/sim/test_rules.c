// The rule table, and what must hold under any rules at all.
#include <stdio.h>

#include "base/memory.h"
#include "sim/modes/mode_hooks.h"
#include "sim/motion/map_random.h"
#include "sim/view/scene_builder.h"
#include "sim/world/visibility.h"
#include "tests/sim/range.h"
#include "tests/support/rules.h"
#include "tests/support/test.h"

TEST(classic_is_exactly_the_table) {
    const char *const table[][2] = {
        {"plane-lives", "5"},      {"plane-speed", "400"},     {"plane-radius", "4.5"},
        {"plane-length", "35"},    {"plane-flash", "0.4"},     {"gun-reload", "6"},
        {"gun-muzzle", "32"},      {"gun-spacing", "16"},      {"bullet-speed", "800"},
        {"bullet-radius", "5"},    {"tank-health", "3"},       {"tank-speed", "40"},
        {"tank-length", "48"},     {"tank-width", "32"},       {"tank-grow", "1"},
        {"tank-flash", "0.2"},     {"launcher-reload", "0.4"}, {"launcher-range", "300"},
        {"launcher-muzzle", "36"}, {"missile-radius", "8"},    {"missile-length", "24"},
        {"missile-life", "3"},     {"missile-smoke", "0.05"},  {"wave-tanks", "5"},
        {"wave-spread-x", "600"},  {"wave-spread-y", "400"},   {"wave-crowding", "20"},
        {"final-wave", "0"},       {"max-rewind", "350"}};
    const Rules classic = rules_preset(DIFFICULTY_CLASSIC);
    for (size_t i = 0; i < COUNT_OF(table); i++) {
        char value[32];
        option_format(options_find(rules_table(), table[i][0]), &classic, value, sizeof value);
        assert_string_equal(value, table[i][1]);
    }
}

TEST(a_hosts_choice_wins_over_the_difficulty_in_either_order) {
    assert_near(test_rules("launcher-range=77 difficulty=classic").launcher_range_px, 77, 0);
    assert_near(test_rules("difficulty=classic Launcher_Range=77").launcher_range_px, 77, 0);
}

static void assert_refused(const char *assignment, const char *words) {
    RuleChoices choices = {0};
    Error error;
    assert_false(rules_choose_assignment(&choices, assignment, &error));
    assert_contains(error.message, words);
}

TEST(a_bad_rule_is_refused_with_its_range_or_the_nearest_name) {
    assert_refused("plane-lives=0", "from 1 to 255");
    assert_refused("plane-lives=2.5", "whole number");
    assert_refused("plane-speed=nan", "from 10 to 2000");
    assert_refused("plane-sped=3", "nearest is 'plane-speed'");
    assert_refused("difficulty=easy", "normal, hard, brutal or classic");
    assert_refused("gravity", "RULE=VALUE");
}

// Each rule is left alone, at one end of its range, or anywhere in it.
static Rules random_rules(Rng *rng) {
    RuleChoices choices = {0};
    const OptionTable table = rules_table();
    const float share_changed = rng_float(rng, 0, 1);
    for (const OptionSpec *spec = table.specs; spec < table.specs + table.count; spec++) {
        const double values[] = {spec->min, spec->max,
                                 spec->min + (spec->max - spec->min) * rng_float(rng, 0, 0.999F)};
        const double value = values[rng_below(rng, 3)];
        char text[32];
        snprintf(text, sizeof text, "%.10g", spec->type == OPTION_FLOAT ? value : floor(value));
        Error error;
        if (rng_chance(rng, share_changed)) {
            assert_true(rules_choose(
                &choices, spec->name,
                spec->type == OPTION_ENUM ? spec->choices[rng_below(rng, 2)] : text, &error));
        }
    }
    return rules_resolve(&choices);
}

static void assert_sound(const Range *range) {
    const World *world = range->world;
    const Map *map = &range->arena.map;
    for (const Body *body = world->bodies; body < world->bodies + world->unused_from; body++) {
        const Vec2 at = body->pose.position;
        const float half_px = body->kind == BODY_PLAYER_TANK ? DRIVE_HALF_PX : 4;
        const bool is_grounded = body->kind == BODY_PLAYER_TANK ||
                                 (body->kind >= BODY_TANK && body->kind <= BODY_LAUNCHER);
        assert_true(isfinite(at.x + at.y + body->pose.heading_rad + body->aim_rad));
        assert_false(body->live && is_grounded &&
                     map_box_hits_wall(map, rect_around(at, half_px, half_px)));
    }
    for (const Volley *volley = world->volleys; volley < world->volleys + world->volley_count;
         volley++) {
        const Vec2 at = world->flights[volley->first_flight].shot.position;
        assert_true(isfinite(at.x + at.y));
        // A shot may fly exactly along a wall's top or left face, which belongs to the wall's tile.
        const Vec2 before = {nextafterf(at.x, 0), nextafterf(at.y, 0)};
        const ShotSpec *spec = &range->arena.shots[volley->launch.kind];
        const bool meets_walls =
            arena_layers_meet(&range->arena, spec->layer, LAYER_WALLS) && !spec->clears_walls;
        assert_false(meets_walls && (volley->launch.alive & 1) &&
                     map_is_wall(map, map_tile_of(at.x), map_tile_of(at.y)) &&
                     map_is_wall(map, map_tile_of(before.x), map_tile_of(before.y)));
    }
}

static void assert_points_equal_kills(const Range *range) {
    uint64_t points = 0;
    for (PlayerSlot slot = 0; slot < (PlayerSlot)RANGE_SLOTS; slot++) {
        points += world_player(range->world, slot)->score;
    }
    assert_int_equal(points, world_totals(range->world).kills);
    assert_int_equal(
        points, range->event_counts[range->arena.mode == MODE_COOP ? EVENT_DESTROYED : EVENT_KILL]);
}

static void assert_pools_drain(Range *range) {
    for (PlayerSlot slot = 0; slot < (PlayerSlot)RANGE_SLOTS; slot++) {
        world_remove_player(range->world, slot);
    }
    const World *world = range->world;
    for (int32_t second = 0;
         second < 150 && world->volley_count + world->layer_counts[LAYER_MISSILES] > 0; second++) {
        range_run(range, TICKS_PER_S);
    }
    range_run(range, 1);
    assert_int_equal(world->volley_count + world->flight_count +
                         world->layer_counts[LAYER_MISSILES] + world->layer_counts[LAYER_PLAYER],
                     0);
    assert_int_equal(world->pooled_count,
                     world->layer_counts[LAYER_ENEMIES] + world->layer_counts[LAYER_PICKUPS]);
    assert_int_equal(world->pooled_count + world->free_count, world->unused_from - RANGE_SLOTS);
}

static uint64_t play_at_random(Range *range, Rng *rng, View *view, Scene *scene) {
    Visibility *visibility = visibility_create(range->world);
    SceneBuilder *builder = scene_builder_create();
    for (PlayerSlot slot = 0; slot < (PlayerSlot)RANGE_SLOTS; slot++) {
        world_add_player(range->world, slot, TEAM_NONE);
    }
    for (int32_t tick = 0; tick < 600; tick++) {
        const uint64_t bits = rng_next(rng);
        range->inputs[tick % RANGE_SLOTS] =
            (Input){(int8_t)bits,
                    (int8_t)(bits >> 8),
                    (bits >> 16) % (1U << AIM_BITS),
                    (bits >> 32) & BUTTONS_ALL,
                    (bits >> 40) & VIEW_DELAY_MAX_TICKS,
                    {(bits >> 48) & 1, (bits >> 50) & DEPLOY_PLACE_MAX}};
        range_run(range, 1);
        assert_sound(range);
        if (tick % 20 == 0) {
            visibility_update(visibility);
            visibility_extract(visibility, (Viewer){0, NO_INDEX}, view);
            scene_builder_build(builder, &range->arena, view, scene);
            assert_true(isfinite(scene->camera.min.x));
        }
    }
    scene_builder_destroy(builder);
    visibility_destroy(visibility);
    return world_totals(range->world).kills;
}

TEST(under_any_rules_nothing_is_nan_or_in_a_wall_points_equal_kills_and_pools_drain) {
    View *view = memory_alloc(1, sizeof *view);
    Scene *scene = memory_alloc(1, sizeof *scene);
    uint64_t kills = 0;
    for (uint64_t seed = 0; seed < 240; seed++) {
        Rng rng = {seed};
        Range *range = memory_alloc(1, sizeof *range);
        Rules rules = random_rules(&rng);
        rules.wave_pause_s = seed % 2 ? 0 : rules.wave_pause_s;
        Map map = map_random(seed % 5 ? 50 : MAP_MIN_WIDTH, seed % 5 ? 30 : MAP_MIN_HEIGHT, seed);
        const Mode mode = (Mode)(seed / 4 % MODE_COUNT);
        map.side_view = seed % 4 == 3 && !mode_offers_deployment(&mode_specs[mode]);
        range->arena = arena_create(mode, &rules, map);
        range->world = world_create(&range->arena, mode_hooks(range->arena.mode),
                                    (WorldSetup){RANGE_SLOTS, seed, UINT32_MAX - 300, 0});
        kills += play_at_random(range, &rng, view, scene);
        if (range->arena.traits->objective == OBJECTIVE_KILLS) { // flags and zones earn points too
            assert_points_equal_kills(range);
        }
        assert_pools_drain(range);
        range_destroy(range);
    }
    assert_true(kills > 500);
    free(view);
    free(scene);
}

TEST(a_full_pool_refuses_and_counts) {
    Range *range = range_create(MODE_DEATHMATCH, "");
    uint32_t spawned = 0;
    while (bodies_spawn(range->world, BODY_MISSILE, (Side){TEAM_ENEMY, NO_INDEX},
                        (Pose){{99, 99}, 0}) != NULL) {
        spawned++;
    }
    assert_int_equal(spawned, range->world->body_capacity - RANGE_SLOTS);
    assert_int_equal(world_totals(range->world).refused_spawns, 1);
    range_destroy(range);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(classic_is_exactly_the_table),
        cmocka_unit_test(a_hosts_choice_wins_over_the_difficulty_in_either_order),
        cmocka_unit_test(a_bad_rule_is_refused_with_its_range_or_the_nearest_name),
        cmocka_unit_test(
            under_any_rules_nothing_is_nan_or_in_a_wall_points_equal_kills_and_pools_drain),
        cmocka_unit_test(a_full_pool_refuses_and_counts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
