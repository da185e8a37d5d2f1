// Driving and jumping, with the figures that suit 30 steps a second.
#include "sim/motion/drive.h"
#include "tests/support/test.h"

static const DriveLaw law = {
    .acceleration = 1.5F, .resistance = 0.8F, .gravity = 1, .jump = 12, .coyote_ticks = 3};
enum { GROUND_Y = 20 * TILE_PX - DRIVE_HALF_PX, WALL_X = 30 * TILE_PX };

// A ledge from x = 0 to 10 tiles, a wall at 30, and a low ceiling over tiles 0 and 1.
static Map course(bool side_view) {
    Map map = map_create("course", 40, 30);
    map.side_view = side_view;
    for (int32_t i = 0; i < 30; i++) {
        map_set_wall(&map, 30, i);
        map_set_wall(&map, i % 10, 20);
        map_set_wall(&map, i % 2, 17);
    }
    return map;
}

static DriveState drive(DriveState tank, const Map *map, Vec2 stick, bool jump, int32_t steps) {
    for (int32_t step = 0; step < steps; step++) {
        tank = drive_step(tank, &law, map, stick, jump);
    }
    return tank;
}

TEST(speed_is_input_times_acceleration_and_then_resistance_up_to_six) {
    Map map = course(false);
    const DriveState start = {.position = {100, 100}};
    assert_near(drive(start, &map, (Vec2){1, 0}, false, 1).velocity.x, 1.2, 1e-5);
    assert_near(drive(start, &map, (Vec2){1, 0}, false, 60).velocity.x, 6, 1e-3);
    map_destroy(&map);
}

TEST(the_input_is_shortened_to_length_one_but_never_stretched) {
    Map map = course(false);
    const DriveState start = {.position = {400, 100}};
    assert_near(vec2_length(drive(start, &map, (Vec2){1, 1}, false, 60).velocity), 6, 1e-3);
    assert_near(drive(start, &map, (Vec2){0.5F, 0}, false, 60).velocity.x, 3, 1e-3);
    map_destroy(&map);
}

TEST(from_the_side_the_stick_acts_on_x_only_and_y_gets_gravity) {
    Map map = course(true);
    const DriveState tank =
        drive((DriveState){{400, 100}, {0, 0}, 3}, &map, (Vec2){1, -1}, false, 10);
    assert_near(tank.velocity.y, 10, 0);
    assert_near(tank.velocity.x, 6 * (1 - pow(0.8, 10)), 1e-4);
    map_destroy(&map);
}

TEST(a_tank_stops_flush_and_slides_along_a_wall) {
    Map map = course(false);
    const DriveState tank =
        drive((DriveState){.position = {WALL_X - 50.3F, 100}}, &map, (Vec2){1, 1}, false, 60);
    assert_near(tank.position.x, WALL_X - DRIVE_HALF_PX, 0);
    assert_near(tank.velocity.x, 0, 0);
    assert_near(tank.velocity.y, 6 / sqrt(2), 1e-3);
    assert_near(drive(tank, &map, (Vec2){0, -1}, false, 100).position.y, DRIVE_HALF_PX, 0);
    map_destroy(&map);
}

TEST(x_moves_before_y_at_a_corner) {
    Map map = course(false);
    const Vec2 corner = {10 * TILE_PX + DRIVE_HALF_PX, 20 * TILE_PX - DRIVE_HALF_PX};
    const DriveState tank = drive((DriveState){.position = corner}, &map, (Vec2){-1, 1}, false, 1);
    assert_true(tank.position.x < corner.x);
    assert_near(tank.position.y, corner.y, 0);
    map_destroy(&map);
}

TEST(a_tank_never_climbs_or_crosses_a_wall) {
    Map map = course(true);
    const DriveState fast =
        drive((DriveState){{400, 100}, {2000, 0}, 3}, &map, (Vec2){1, 0}, false, 1);
    assert_near(fast.position.x, WALL_X - DRIVE_HALF_PX, 0);
    assert_near(drive(fast, &map, (Vec2){1, -1}, false, 200).position.y,
                30 * TILE_PX - DRIVE_HALF_PX, 0);
    map_destroy(&map);
}

static float highest_rise(const Map *map, float x, int32_t held_steps) {
    DriveState tank = {.position = {x, GROUND_Y}};
    float top = GROUND_Y;
    for (int32_t step = 0; step < 200; step++) {
        tank = drive(tank, map, (Vec2){0, 0}, step < held_steps, 1);
        top = min_float(top, tank.position.y);
    }
    return GROUND_Y - top;
}

TEST(a_tapped_jump_rises_66_px) {
    Map map = course(true);
    assert_near(highest_rise(&map, 200, 1), 66, 1e-3);
    map_destroy(&map);
}

TEST(holding_jump_does_not_fly_even_against_a_wall) {
    Map map = course(true);
    assert_near(highest_rise(&map, 200, 200), 66 + 2 * 11, 1e-3);
    const DriveState falling = {{WALL_X - DRIVE_HALF_PX, 100}, {0, 0}, 3};
    assert_near(drive(falling, &map, (Vec2){1, 0}, true, 10).position.y, 155, 1e-2);
    map_destroy(&map);
}

TEST(holding_jump_does_not_stick_to_a_ceiling) {
    Map map = course(true);
    const DriveState bumped =
        drive((DriveState){.position = {30, GROUND_Y}}, &map, (Vec2){0, 0}, true, 4);
    assert_near(bumped.position.y, 18 * TILE_PX + DRIVE_HALF_PX, 0);
    assert_near(drive(bumped, &map, (Vec2){0, 0}, true, 3).position.y, bumped.position.y + 6, 1e-3);
    map_destroy(&map);
}

TEST(a_jump_still_works_two_steps_past_a_ledge_but_not_three) {
    Map map = course(true);
    DriveState tank = {.position = {200, GROUND_Y}};
    while (tank.position.y == GROUND_Y) {
        tank = drive(tank, &map, (Vec2){1, 0}, false, 1);
    }
    for (int32_t steps_past = 1; steps_past <= 3; steps_past++) {
        assert_int_equal(drive(tank, &map, (Vec2){1, 0}, true, 1).velocity.y < 0, steps_past <= 2);
        tank = drive(tank, &map, (Vec2){1, 0}, false, 1);
    }
    map_destroy(&map);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(speed_is_input_times_acceleration_and_then_resistance_up_to_six),
        cmocka_unit_test(the_input_is_shortened_to_length_one_but_never_stretched),
        cmocka_unit_test(from_the_side_the_stick_acts_on_x_only_and_y_gets_gravity),
        cmocka_unit_test(a_tank_stops_flush_and_slides_along_a_wall),
        cmocka_unit_test(x_moves_before_y_at_a_corner),
        cmocka_unit_test(a_tank_never_climbs_or_crosses_a_wall),
        cmocka_unit_test(a_tapped_jump_rises_66_px),
        cmocka_unit_test(holding_jump_does_not_fly_even_against_a_wall),
        cmocka_unit_test(holding_jump_does_not_stick_to_a_ceiling),
        cmocka_unit_test(a_jump_still_works_two_steps_past_a_ledge_but_not_three),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
