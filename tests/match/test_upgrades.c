// Upgrades over a bad link.
#include "sim/content/upgrade_spec.h"
#include "tests/match/match.h"
#include "tests/support/test.h"

// A shot this young is on screen before the server can have told of it.
static const float predicted_s = 0.05F;

static void note_predicted_shots(Pilot *pilot) {
    Scene *scene = &pilot->match->scene;
    uint32_t *seen = pilot->setup.context;
    if (!client_scene(pilot->client, SCENE_FOR_EYES, scene)) {
        return;
    }
    for (const SceneShot *shot = scene->shots; shot < scene->shots + scene->shot_count; shot++) {
        seen[shot->kind] += shot->side.owner == scene->self && shot->age_s < predicted_s;
    }
}

TEST(a_late_joiner_collects_every_upgrade_and_predicts_what_the_gun_fires) {
    Match *match = match_create((MatchSetup){.mode = MODE_COOP,
                                             .map = "open",
                                             .rules = "start-wave=31 final-wave=0 plane-lives=255",
                                             .seed = 5,
                                             .policy.bots = 3});
    match_join(match, (PilotSetup){.link = HOSTILE_LINK});
    match_run(match, 10);
    uint32_t seen[SHOT_KIND_COUNT] = {0};
    const Pilot *pilot = match_join(
        match,
        (PilotSetup){.link = BAD_LINK, .after_update = note_predicted_shots, .context = seen});
    match_run(match, 70);
    assert_int_equal(client_view(pilot->client)->own.upgrades, ALL_UPGRADES);
    for (const UpgradeSpec *spec = upgrade_specs; spec < upgrade_specs + UPGRADE_COUNT; spec++) {
        assert_true(spec->trigger != FIRES_WITH_GUN || seen[spec->shot] > 10);
    }
    assert_int_equal(server_stats(match->server).refused_spawns, 0);
    match_assert_in_step(match);
    match_destroy(match);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_late_joiner_collects_every_upgrade_and_predicts_what_the_gun_fires),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
