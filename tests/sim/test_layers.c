// Every pair of layers either meets or passes: first in the table, then in a world.
#include "sim/world/pickups.h"
#include "tests/sim/range.h"
#include "tests/support/test.h"

static const Side enemy = {TEAM_ENEMY, NO_INDEX};
static const Side ally = {TEAM_BLUE, 1};

// Rows and columns: player, enemies, missiles, pickups, wrecks, bullets, shells, patterns, walls.
static void assert_table(Mode mode, const char *const rows[LAYER_COUNT]) {
    for (Layer a = 0; a < LAYER_COUNT; a++) {
        for (Layer b = 0; b < LAYER_COUNT; b++) {
            assert_int_equal((layers_met_by(mode_specs[mode].collisions, a) & LAYER_BIT(b)) != 0,
                             rows[a][b] == 'X');
        }
    }
}

TEST(the_tables_settle_every_pair) {
    assert_table(MODE_COOP, (const char *const[]){"..XX...X.", ".XX..X..X", "XX...X...",
                                                  "X........", ".........", ".XX......",
                                                  ".........", "X........", ".X......."});
    for (Mode mode = MODE_DEATHMATCH; mode <= MODE_TEAMS; mode++) {
        assert_table(mode, (const char *const[]){"..XX.XX.X", ".........", "X....X..X", "X........",
                                                 ".........", "X.X.....X", "X.......X", ".........",
                                                 "X.X..XX.."});
    }
}

// Starts one thing of the layer at x, heading for the middle (x = 1008) if it can move.
static Body *place(Range *range, Layer layer, PlayerSlot slot, float x, Layer other) {
    const bool is_coop = range->arena.mode == MODE_COOP;
    const Pose pose = {{x, 1008}, x < 1008 ? 0 : ANGLE_PI};
    const Side owner = {is_coop ? TEAM_BLUE : TEAM_NONE, slot};
    Body *player = range_player(range, slot, TEAM_NONE,
                                layer == LAYER_PLAYER ? pose.position : (Vec2){x, 100});
    if (layer == LAYER_PLAYER) {
        range->inputs[slot] =
            input_make(vec2_scale(angle_direction(pose.heading_rad), is_coop ? 0.5F : 1), 0, 0);
        return player;
    }

    switch (layer) {
    case LAYER_ENEMIES:
        return range_enemy(range, BODY_TOWER, (Vec2){1008, 1008});
    case LAYER_MISSILES:
        return range_missile(range, is_coop && other != LAYER_ENEMIES ? enemy : owner, pose,
                             NO_BODY);
    case LAYER_PICKUPS:
        pickups_drop(range->world, (Vec2){1008, 1008});
        return range_find(range, BODY_PICKUP);
    case LAYER_WRECKS:
        world_add_player(range->world, slot + 2, TEAM_NONE);
        range->world->players[slot + 2].returning = false;
        return bodies_spawn_player(range->world, BODY_WRECK, (Side){TEAM_BLUE, slot + 2},
                                   (Pose){{1008, 1008}, 0});
    case LAYER_WALLS:
        range_wall(range, 31, 29, 1, 5);
        return NULL;
    default:
        range_fire(range,
                   layer == LAYER_BULLETS
                       ? range->arena.usual_shot
                       : (ShotKind[]){SHOT_SHELL, SHOT_TOWER}[layer - LAYER_SHELLS],
                   layer == LAYER_PATTERN_SHOTS ? enemy : owner, pose);
        return NULL;
    }
}

// What became of the thing that started on the left: its place, health and shots, and any events.
static bool left_thing_is_disturbed(Mode mode, Layer left, Layer right) {
    float outcomes[2][4] = {0};
    for (int32_t alone = 0; alone < 2; alone++) {
        Range *range =
            range_create(mode, "retaliation=0 launch-warning=0 revive-time=0 tower-reload=60");
        const Body *body = place(range, left, 0, 908, right);
        if (!alone) {
            place(range, right, 1, 1108, left);
        }
        if (range_find(range, BODY_TOWER) != NULL) {
            range_find(range, BODY_TOWER)->reload_ticks = 1000;
        }
        range_run(range, left == LAYER_PLAYER || right == LAYER_PLAYER ? 40 : 25);
        const World *world = range->world;
        const Volley *own = world->volley_count > 0 ? &world->volleys[0] : NULL;
        own = own != NULL && own->launch.x != 908 * LAUNCH_UNITS_PER_PX
                  ? &world->volleys[world->volley_count - 1]
                  : own;
        const bool flies = own != NULL && own->launch.x == 908 * LAUNCH_UNITS_PER_PX;
        outcomes[alone][0] = body ? body->pose.position.x : 0;
        outcomes[alone][1] = body ? (float)(body->live * body->health) : 0;
        outcomes[alone][2] =
            flies ? world->flights[own->first_flight].shot.position.x * (float)own->launch.alive
                  : 0;
        outcomes[alone][3] = left == LAYER_PLAYER ? (float)range->event_counts[EVENT_PICKUP] : 0;
        range_destroy(range);
    }
    return outcomes[0][0] != outcomes[1][0] || outcomes[0][1] != outcomes[1][1] ||
           outcomes[0][2] != outcomes[1][2] || outcomes[0][3] != outcomes[1][3];
}

static void assert_pairs(Mode mode, const Layer *movers, size_t mover_count, const Layer *others,
                         size_t other_count) {
    for (size_t a = 0; a < mover_count; a++) {
        for (size_t b = 0; b < other_count; b++) {
            const bool meets =
                (layers_met_by(mode_specs[mode].collisions, movers[a]) & LAYER_BIT(others[b])) != 0;
            if (left_thing_is_disturbed(mode, movers[a], others[b]) != meets) {
                fail_msg("layers %d and %d should %s", movers[a], others[b],
                         meets ? "meet" : "pass");
            }
        }
    }
}

TEST(in_a_coop_world_every_pair_does_as_the_table_says) {
    const Layer layers[] = {LAYER_PLAYER,  LAYER_MISSILES, LAYER_BULLETS, LAYER_PATTERN_SHOTS,
                            LAYER_ENEMIES, LAYER_PICKUPS,  LAYER_WRECKS,  LAYER_WALLS};
    assert_pairs(MODE_COOP, layers, 4, layers, 8);
}

TEST(in_a_versus_world_every_pair_does_as_the_table_says) {
    const Layer layers[] = {LAYER_PLAYER, LAYER_MISSILES, LAYER_BULLETS,
                            LAYER_SHELLS, LAYER_PICKUPS,  LAYER_WALLS};
    assert_pairs(MODE_DEATHMATCH, layers, 4, layers, 6);
}

TEST(tanks_block_each_other_and_get_round_walls) {
    Range *range = range_create(MODE_COOP, "launcher-range=0");
    range_wall(range, 30, 27, 2, 9);
    const Body *plane = range_player(range, 0, TEAM_NONE, (Vec2){1200, 1008});
    const Body *tanks[] = {range_enemy(range, BODY_TANK, (Vec2){800, 1008}),
                           range_enemy(range, BODY_TANK, (Vec2){730, 1008})};
    for (int32_t tick = 0; tick < 40 * TICKS_PER_S; tick++) {
        range_run(range, 1);
        assert_between(vec2_distance(tanks[0]->pose.position, tanks[1]->pose.position), 57, 1e4);
        assert_false(
            map_box_hits_wall(&range->arena.map, rect_around(tanks[0]->pose.position, 24, 24)));
    }
    assert_between(vec2_distance(tanks[0]->pose.position, plane->pose.position), 0, 70);
    assert_between(vec2_distance(tanks[1]->pose.position, plane->pose.position), 0, 70);
    range_destroy(range);
}

TEST(a_shot_never_hits_its_owner_or_a_team_mate) {
    Range *range = range_create(MODE_TEAMS, "");
    range_wall(range, 40, 20, 1, 20);
    const Body *owner = range_player(range, 1, TEAM_BLUE, (Vec2){1000, 1008});
    const Body *mate = range_player(range, 0, TEAM_BLUE, (Vec2){1100, 1008});
    const Body *rival = range_player(range, 2, TEAM_RED, (Vec2){900, 1008});
    range_fire(range, SHOT_SHELL, ally, owner->pose);
    range_fire(range, SHOT_GUN, ally, owner->pose);
    range_missile(range, ally, owner->pose, NO_BODY);
    range_run(range, 120);
    assert_int_equal(owner->health + mate->health, 2 * range->arena.rules.armour);
    assert_int_equal(rival->health, range->arena.rules.armour - range->arena.rules.shell_damage);
    range_destroy(range);
}

TEST(nothing_tunnels_at_the_fastest_speeds) {
    for (int32_t offset = 0; offset < 250; offset += 13) {
        Range *range =
            range_create(MODE_COOP, "bullet-speed=10000 missile-speed=5000 bullet-radius=0.5 "
                                    "missile-radius=1 missile-length=0 gun-spacing=0");
        const Body *plane = range_player(range, 1, TEAM_NONE, (Vec2){1000, 1000});
        range_fire(range, SHOT_TWIN_GUN, ally, plane->pose);
        range_missile(range, enemy, (Pose){{(float)(1500 + offset), 1000}, ANGLE_PI}, NO_BODY);
        range_missile(range, enemy, (Pose){{1000, (float)(1300 + offset)}, -ANGLE_PI / 2}, NO_BODY);
        range_run(range, 12);
        assert_int_equal(range->event_counts[EVENT_BLAST], 2);
        assert_int_equal(plane->health, 4);
        range_destroy(range);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_tables_settle_every_pair),
        cmocka_unit_test(in_a_coop_world_every_pair_does_as_the_table_says),
        cmocka_unit_test(in_a_versus_world_every_pair_does_as_the_table_says),
        cmocka_unit_test(tanks_block_each_other_and_get_round_walls),
        cmocka_unit_test(a_shot_never_hits_its_owner_or_a_team_mate),
        cmocka_unit_test(nothing_tunnels_at_the_fastest_speeds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
