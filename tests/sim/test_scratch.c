// Small scratch space gives the same answers as ample space would.
#include "base/memory.h"
#include "sim/view/scene_builder.h"
#include "sim/world/visibility.h"
#include "tests/sim/range.h"
#include "tests/support/test.h"

static uint32_t count_towers(const World *world, Rect area, bool nests) {
    uint32_t count = 0;
    BodyQuery query;
    bodies_query(&query, world, BODY_LAYERS, area);
    for (const Body *body; (body = bodies_next(&query)) != NULL;) {
        count += body->kind == BODY_TOWER;
        require(!nests || bodies_nearest_player(world, body->pose.position) != NULL);
    }
    return count;
}

TEST(a_search_finds_each_body_once_across_batches_and_while_another_runs) {
    Range *range = range_create(MODE_COOP, "");
    range_player(range, 0, TEAM_NONE, (Vec2){50, 50});
    for (uint32_t towers = 1; towers <= 3 * BODY_QUERY_BATCH + 1; towers++) {
        const uint32_t row = towers / 20;
        range_enemy(range, BODY_TOWER,
                    (Vec2){(float)(100 + towers % 20 * 60), (float)(100 + row * 60)});
        const Rect all = map_bounds(&range->arena.map);
        assert_int_equal(count_towers(range->world, all, false), towers);
        assert_int_equal(count_towers(range->world, all, true), towers);
    }
    range_destroy(range);
}

// `bots` must hold the shots of `full`, but for bullets. Returns how many bullets that is.
static uint32_t assert_same_but_for_bullets(const Scene *full, const Scene *bots) {
    uint32_t matched = 0;
    for (const SceneShot *shot = full->shots; shot < full->shots + full->shot_count; shot++) {
        if (!shot_kind_is_bullet(shot->kind)) {
            require(matched < bots->shot_count);
            const SceneShot *twin = &bots->shots[matched++];
            assert_int_equal(twin->key, shot->key);
            assert_true(twin->position.x == shot->position.x &&
                        twin->position.y == shot->position.y);
            assert_true(twin->velocity.x == shot->velocity.x && twin->age_s == shot->age_s);
        }
    }
    assert_int_equal(matched, bots->shot_count);
    return full->shot_count - matched;
}

TEST(a_bots_scene_has_every_threat_though_it_remembers_few) {
    Range *range = range_create(MODE_COOP, "");
    range_player(range, 0, TEAM_NONE, (Vec2){1600, 960})->shield_ticks = INT32_MAX;
    range->inputs[0] = input_make((Vec2){0, 0}, 0, BUTTON_GUN);
    Visibility *visibility = visibility_create(range->world);
    SceneBuilder *builders[] = {scene_builder_create(), scene_builder_create_for_bot()};
    View *view = memory_alloc(1, sizeof *view);
    Scene *scenes = memory_alloc(2, sizeof *scenes);
    uint32_t most_threats = 0;
    uint32_t bullets = 0;
    for (int32_t look = 0; look < 60; look++) {
        range_fire(range, look % 2 ? SHOT_SPIRAL : SHOT_CURVING, (Side){TEAM_ENEMY, 100},
                   (Pose){{1400, 900}, (float)look / 20});
        range_run(range, 6);
        visibility_update(visibility);
        visibility_extract(visibility, (Viewer){0, NO_INDEX}, view);
        for (int32_t i = 0; i < 2; i++) {
            scene_builder_build(builders[i], &range->arena, view, &scenes[i]);
        }
        bullets += assert_same_but_for_bullets(&scenes[0], &scenes[1]);
        most_threats = max_uint(most_threats, scenes[1].shot_count);
    }
    assert_true(most_threats > 2 * BOT_TRACKED_SHOTS && bullets > 0);
    free(scenes);
    free(view);
    scene_builder_destroy(builders[0]);
    scene_builder_destroy(builders[1]);
    visibility_destroy(visibility);
    range_destroy(range);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_search_finds_each_body_once_across_batches_and_while_another_runs),
        cmocka_unit_test(a_bots_scene_has_every_threat_though_it_remembers_few),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
