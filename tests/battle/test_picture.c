// What is in the scene shows, where it is, and can be told apart.
#include "base/angle.h"
#include "base/hash.h"
#include "base/memory.h"
#include "tests/battle/field.h"
#include "tests/support/test.h"

static const Side mate = {TEAM_BLUE, 1};

// Fails unless the picture has something at the spot, and is unlike the `count` before it.
static void check_new_look(Field *field, uint64_t *looks, size_t count) {
    const Change change = field_look(field);
    assert_true(change.count > 60);
    assert_true(rect_contains(change.bounds, SPOT_ON_SCREEN));
    looks[count] =
        hash_bytes(0, field->screen.pixels, CANVAS_WIDTH * CANVAS_HEIGHT * sizeof(Color));
    for (size_t i = 0; i < count; i++) {
        assert_int_not_equal(looks[i], looks[count]);
    }
    field_clear(field);
}

TEST(every_body_boss_and_pickup_has_its_own_look) {
    Field *field = field_create(MODE_COOP, false);
    uint64_t looks[BODY_KIND_COUNT + BOSS_COUNT + PICKUP_KIND_COUNT];
    size_t count = 0;
    static const uint32_t last_variants[BODY_KIND_COUNT] = {
        [BODY_BOSS] = BOSS_COUNT - 1, [BODY_PICKUP] = PICKUP_KIND_COUNT - 1};
    for (BodyKind kind = 0; kind < BODY_KIND_COUNT; kind++) {
        for (uint32_t variant = 0; variant <= last_variants[kind]; variant++) {
            const bool is_ours =
                kind <= BODY_WRECK || kind == BODY_PLAYER_MISSILE || kind == BODY_ZONE_TOWER;
            field_add_body(field, kind, is_ours ? mate : ENEMY, FIELD_SPOT)->variant = variant;
            check_new_look(field, looks, count++);
        }
    }
    field_destroy(field);
}

TEST(every_shell_and_pattern_has_its_own_look) {
    Field *field = field_create(MODE_COOP, false);
    uint64_t looks[SHOT_KIND_COUNT];
    size_t count = 0;
    for (ShotKind kind = 0; kind < SHOT_KIND_COUNT; kind++) {
        if (shot_kind_is_bullet(kind) && kind != SHOT_GUN) {
            continue; // all bullets look alike
        }
        const bool is_ours = !shot_kind_is_hostile(kind) || kind == SHOT_ZONE_TOWER;
        field_add_shot(field, kind, is_ours ? mate : ENEMY, FIELD_SPOT);
        check_new_look(field, looks, count++);
    }
    field_destroy(field);
}

TEST(each_state_of_a_body_shows) {
    static const struct {
        BodyKind kind;
        uint32_t flags;
        float progress;
    } states[] = {{BODY_PLANE, 0, 0},
                  {BODY_PLANE, BODY_FLASHING, 0},
                  {BODY_PLANE, BODY_SHIELDED, 0},
                  {BODY_TANK, 0, 0},
                  {BODY_TANK, BODY_FLASHING, 0},
                  {BODY_TANK, BODY_CHARGING, 0},
                  {BODY_TANK, BODY_GROWING, 0.3F},
                  {BODY_TOWER, 0, 0},
                  {BODY_TOWER, BODY_ALERT, 0},
                  {BODY_WRECK, 0, 0},
                  {BODY_WRECK, 0, 0.5F}};
    Field *field = field_create(MODE_COOP, false);
    uint64_t looks[COUNT_OF(states)];
    for (size_t i = 0; i < COUNT_OF(states); i++) {
        const BodyKind kind = states[i].kind;
        SceneBody *body =
            field_add_body(field, kind, kind <= BODY_WRECK ? mate : ENEMY, FIELD_SPOT);
        body->flags = states[i].flags;
        body->progress = states[i].progress;
        check_new_look(field, looks, i);
    }
    field_destroy(field);
}

TEST(a_hit_plane_turns_red) {
    Field *field = field_create(MODE_COOP, false);
    SceneBody *plane = field_add_body(field, BODY_PLANE, (Side){TEAM_BLUE, 0}, FIELD_SPOT);
    const int32_t x = (int32_t)SPOT_ON_SCREEN.x - 6;
    const int32_t y = (int32_t)SPOT_ON_SCREEN.y + 11;
    field_look(field);
    assert_true(screen_pixel(&field->screen, x, y).b > 200);
    plane->flags = BODY_FLASHING;
    field_look(field);
    assert_true(screen_pixel(&field->screen, x, y).r > 200);
    assert_true(screen_pixel(&field->screen, x, y).b < 90);
    field_destroy(field);
}

TEST(a_rivals_shot_is_hot_and_your_own_is_cool) {
    Field *field = field_create(MODE_DEATHMATCH, false);
    for (ShotKind kind = 0; kind < SHOT_TOWER; kind++) {
        field_clear(field);
        SceneShot *shot = field_add_shot(field, kind, (Side){TEAM_NONE, 0}, FIELD_SPOT);
        const Color own = field_look(field).mean;
        shot->side.owner = 1;
        const Color rival = field_look(field).mean;
        assert_true(own.b > own.r + 20);
        assert_true(rival.r > rival.b);
    }
    field_destroy(field);
}

TEST(teams_differ_in_outline_from_above_and_from_the_side) {
    for (int32_t side_view = 0; side_view <= 1; side_view++) {
        // Outside MODE_TEAMS the colour goes by slot, which leaves only the shape to differ.
        Field *field = field_create(MODE_DEATHMATCH, side_view);
        SceneBody *tank = field_add_body(field, BODY_PLAYER_TANK, mate, FIELD_SPOT);
        field_look(field);
        screen_keep_as_baseline(&field->screen);
        tank->side.team = TEAM_RED;
        assert_true(field_look(field).count > 150);
        field_destroy(field);
    }
}

TEST(a_searchlight_has_the_range_and_width_of_the_rules_even_from_off_screen) {
    Field *field = field_create(MODE_COOP, false);
    field->arena.rules.tower_range_px = 600;
    field->arena.rules.tower_cone_deg = 40;
    field_add_body(field, BODY_TOWER, ENEMY, (Vec2){FIELD_CAMERA.x - 300, FIELD_SPOT.y});
    const Rect lit = field_look(field).bounds;
    // The last few pixels fade to nothing.
    const double width = 2 * 600 * angle_direction(20 * RAD_PER_DEG).y;
    assert_between(lit.max.x, 292, 301);
    assert_between(rect_size(lit).y, 0.92 * width, width);
    field_destroy(field);
}

TEST(a_wall_is_drawn_on_its_tile_in_every_terrain) {
    static const Mode modes[] = {MODE_COOP, MODE_TEAMS, MODE_DEATHMATCH};
    for (size_t i = 0; i < COUNT_OF(modes); i++) {
        Field *field = field_create(modes[i], modes[i] == MODE_DEATHMATCH);
        map_set_wall(&field->arena.map, 30, 21);
        const Change change = field_look(field);
        const Rect tile =
            rect_at(30 * TILE_PX - FIELD_CAMERA.x, 21 * TILE_PX - FIELD_CAMERA.y, TILE_PX, TILE_PX);
        assert_true(change.count >= TILE_PX * TILE_PX);
        assert_near(rect_centre(change.bounds).x, rect_centre(tile).x, 12);
        assert_near(rect_centre(change.bounds).y, rect_centre(tile).y, 12);
        field_destroy(field);
    }
}

TEST(the_bosss_box_shows_only_where_a_shot_is_about_to_bounce) {
    Field *field = field_create(MODE_COOP, false);
    const float edge_x = FIELD_SPOT.x + 80;
    field->scene.match = (MatchStatus){
        .boss_percent = 90, .box_x_px = (uint32_t)edge_x - 640, .box_y_px = (uint32_t)FIELD_SPOT.y};
    assert_int_equal(field_look(field).count, 0);
    SceneShot *shot = field_add_shot(field, SHOT_BOUNCING, ENEMY, FIELD_SPOT);
    shot->velocity = (Vec2){200, 0};
    assert_near(field_look(field).bounds.max.x, edge_x - FIELD_CAMERA.x, 13);
    shot->velocity = (Vec2){-200, 0};
    assert_near(field_look(field).bounds.max.x, SPOT_ON_SCREEN.x, 20);
    field_destroy(field);
}

TEST(each_upgrade_on_offer_has_its_own_look) {
    Field *field = field_create(MODE_COOP, false);
    uint64_t looks[UPGRADE_COUNT];
    for (Upgrade upgrade = 0; upgrade < UPGRADE_COUNT; upgrade++) {
        field->scene.alive = true;
        field->scene.vehicle.position = FIELD_SPOT;
        field->scene.own.offer =
            (Offer){UPGRADE_BIT(upgrade), (uint32_t)FIELD_SPOT.x, (uint32_t)FIELD_SPOT.y, true};
        field_run(field, 30);
        check_new_look(field, looks, upgrade);
    }
    field_destroy(field);
}

static const char *count_name(void *asked, PlayerSlot slot) {
    ((int32_t *)asked)[slot]++;
    return "Player";
}

TEST(in_a_crowd_only_the_nearest_are_named_and_you_always_are) {
    enum { CROWD = 200 };
    Field *field = field_create(MODE_DEATHMATCH, false);
    for (int32_t i = 0; i < CROWD; i++) {
        const int32_t row = i / 20;
        const Vec2 place = {40 + (float)(i % 20) * 62, 60 + (float)row * 68};
        field_add_body(field, BODY_PLAYER_TANK, (Side){TEAM_NONE, (PlayerSlot)i},
                       vec2_add(FIELD_CAMERA, place));
    }
    field_look(field);
    screen_keep_as_baseline(&field->screen);
    int32_t asked[CROWD] = {0};
    field->names = (NameSource){count_name, asked};
    assert_true(field_look(field).count > 6 * 200);
    int32_t total = 0;
    for (int32_t i = 0; i < CROWD; i++) {
        total += asked[i];
    }
    assert_in_range(total, 6, 8);
    assert_int_equal(asked[0], 1);
    assert_int_equal(asked[110], 1);
    field_destroy(field);
}

TEST(two_thousand_shots_take_hardly_more_draw_calls_than_none) {
    Field *field = field_create(MODE_COOP, false);
    const CanvasStats empty = canvas_stats(field->screen.canvas);
    for (int32_t i = 0; i < 2000; i++) {
        const Vec2 place = {(float)(i * 37 % 1280), (float)(i * 11 % 720)};
        field_add_shot(field, (ShotKind)(SHOT_RING + i % (SHOT_REAIMED + 1 - SHOT_RING)), ENEMY,
                       vec2_add(FIELD_CAMERA, place));
    }
    field_look(field);
    const CanvasStats full = canvas_stats(field->screen.canvas);
    assert_int_equal(full.triangles - empty.triangles, 4000);
    assert_in_range(full.draw_calls, 1, empty.draw_calls + 1);
    field_destroy(field);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_body_boss_and_pickup_has_its_own_look),
        cmocka_unit_test(every_shell_and_pattern_has_its_own_look),
        cmocka_unit_test(each_state_of_a_body_shows),
        cmocka_unit_test(a_hit_plane_turns_red),
        cmocka_unit_test(a_rivals_shot_is_hot_and_your_own_is_cool),
        cmocka_unit_test(teams_differ_in_outline_from_above_and_from_the_side),
        cmocka_unit_test(a_searchlight_has_the_range_and_width_of_the_rules_even_from_off_screen),
        cmocka_unit_test(a_wall_is_drawn_on_its_tile_in_every_terrain),
        cmocka_unit_test(the_bosss_box_shows_only_where_a_shot_is_about_to_bounce),
        cmocka_unit_test(each_upgrade_on_offer_has_its_own_look),
        cmocka_unit_test(in_a_crowd_only_the_nearest_are_named_and_you_always_are),
        cmocka_unit_test(two_thousand_shots_take_hardly_more_draw_calls_than_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
