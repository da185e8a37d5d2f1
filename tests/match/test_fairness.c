// What a player sees on a bad link, against what the server did. The figures are printed too.
#include "base/angle.h"
#include "base/hash.h"
#include "tests/match/witness.h"
#include "tests/support/test.h"

// Weaves about near the middle, turning three times a second, and so gets hit.
static Input weave(Pilot *pilot) {
    const Vehicle *vehicle = client_vehicle(pilot->client);
    const uint64_t draw = hash_add(client_slot(pilot->client), pilot->match->ticks / 20);
    const Vec2 heading = angle_direction((float)(draw % 628) / 100);
    const Vec2 home = vec2_sub(rect_centre(map_bounds(&client_arena(pilot->client)->map)),
                               vehicle ? vehicle->position : heading);
    return input_make(vec2_unit(vec2_along(heading, home, 0.002F)), 0, 0);
}

static Input weave_and_dodge(Pilot *pilot) {
    Input input = weave(pilot);
    input.buttons |= BUTTON_DODGE;
    return input;
}

static Testimony testify(MatchSetup setup, PilotSetup pilot, double seconds) {
    Match *match = match_create(setup);
    Witness *witness = witness_join(match, pilot);
    match_run(match, seconds);
    match_assert_in_step(match);
    const Testimony testimony = witness_finish(witness);
    match_destroy(match);
    return testimony;
}

static void add_hits(Testimony *all, Testimony seen) {
    all->hits_overlapped += seen.hits_overlapped;
    all->hits_missed_on_screen += seen.hits_missed_on_screen;
    all->hits_unseen += seen.hits_unseen;
    all->hits_warned += seen.hits_warned;
    all->hits_unwarned += seen.hits_unwarned;
    all->events += seen.events;
    all->doubled_events += seen.doubled_events;
}

static double unseen_share(Testimony seen) {
    return (double)seen.hits_unseen /
           (double)(seen.hits_overlapped + seen.hits_missed_on_screen + seen.hits_unseen);
}

static double unwarned_share(Testimony seen) {
    const double share =
        (double)seen.hits_unwarned / (double)(seen.hits_warned + seen.hits_unwarned);
    print_message("%.1f%% of %lu hits came with no warning\n", 100 * share,
                  seen.hits_warned + seen.hits_unwarned);
    return share;
}

static void assert_fair(const char *name, Testimony seen) {
    const uint64_t received = seen.hits_overlapped + seen.hits_missed_on_screen;
    print_message("%s: %lu hits; %.1f%% of those received overlapped; %.1f%% came unseen\n", name,
                  received + seen.hits_unseen,
                  100.0 * (double)seen.hits_overlapped / (double)received,
                  100 * unseen_share(seen));
    assert_true(received >= 200);
    assert_between((double)seen.hits_overlapped / (double)received, 0.99, 1);
    assert_true(seen.events > 0);
    assert_int_equal(seen.doubled_events, 0);
}

static void assert_shots_exact(Testimony seen) {
    assert_true(seen.shots_compared > 1000);
    assert_between(seen.worst_shot_error_px, 0, 0);
}

#define ENDLESS_TANKS "plane-lives=255 hit-shield=0.2 wave-table=no wave-tanks=8 wave-timeout=0"

static Testimony testify_of_missiles(const char *rules, double seconds) {
    const MatchSetup setup = {.mode = MODE_COOP, .map = "random:48x27", .seed = 1, .rules = rules};
    return testify(setup, (PilotSetup){.link = BAD_LINK, .script = weave}, seconds);
}

TEST(missiles_that_hit_were_seen_to_hit) {
    const Testimony seen = testify_of_missiles(ENDLESS_TANKS, 900);
    assert_fair("co-op missiles", seen);
    assert_between(unseen_share(seen), 0, 0.01);
}

TEST(without_the_warning_many_missiles_would_come_unseen) {
    const Testimony seen = testify_of_missiles(ENDLESS_TANKS " launch-warning=0", 300);
    print_message("co-op missiles with no warning: %.1f%% came unseen\n", 100 * unseen_share(seen));
    assert_between(unseen_share(seen), 0.2, 1);
}

TEST(pattern_shots_are_drawn_where_the_server_has_them) {
    Testimony all = {0};
    for (const char *const *wave =
             (const char *const[]){"start-wave=5", "start-wave=10", "start-wave=15", NULL};
         *wave; wave++) {
        char rules[128] =
            "plane-lives=255 hit-shield=0.2 launcher-range=0 tower-range=50 seeker-range=50 "
            "upgrade-waves=0 ";
        strncat(rules, *wave, 16);
        const Testimony seen =
            testify((MatchSetup){.mode = MODE_COOP, .map = "open", .rules = rules, .seed = 2},
                    (PilotSetup){.link = BAD_LINK, .script = weave}, 400);
        assert_shots_exact(seen);
        add_hits(&all, seen);
    }
    assert_fair("boss patterns", all);
}

TEST(shells_and_homing_missiles_that_hit_were_seen_to_hit) {
    MatchSetup setup = {.mode = MODE_DEATHMATCH,
                        .map = "random:48x27",
                        .policy.bots = 16,
                        .rules = "score-limit=0 time-limit=0 armour=255"};
    // One match has about 200 such hits, too few to tell 99% from three grazing shots.
    Testimony all = {0};
    for (setup.seed = 3; setup.seed < 6; setup.seed++) {
        const Testimony seen = testify(setup, (PilotSetup){.link = BAD_LINK, .script = weave}, 900);
        assert_shots_exact(seen);
        add_hits(&all, seen);
    }
    assert_fair("deathmatch", all);
    assert_between(unwarned_share(all), 0, 0.1);
    setup.seed = 3;
    assert_fair("deathmatch on a clean link",
                testify(setup, (PilotSetup){.link = CLEAN_LINK, .script = weave}, 900));
}

TEST(without_the_tells_many_hits_would_come_with_no_warning) {
    const MatchSetup setup = {
        .mode = MODE_DEATHMATCH,
        .map = "random:48x27",
        .seed = 3,
        .policy.bots = 16,
        .rules = "score-limit=0 time-limit=0 armour=255 cannon-windup=0 lock-time=0"};
    const Testimony seen = testify(setup, (PilotSetup){.link = BAD_LINK, .script = weave}, 200);
    assert_between(unwarned_share(seen), 0.25, 1);
}

TEST(a_pilot_who_keeps_dodging_is_hit_only_by_what_was_seen_to_hit) {
    const MatchSetup setup = {.mode = MODE_COOP,
                              .map = "random:48x27",
                              .seed = 1,
                              .rules = ENDLESS_TANKS " tank-health=1000 idle-time=0"};
    assert_fair("co-op missiles, dodging",
                testify(setup, (PilotSetup){.link = BAD_LINK, .script = weave_and_dodge}, 500));
}

static Input lead_and_fire(Pilot *pilot) {
    Scene *scene = &pilot->match->scene;
    const SceneBody *target = client_scene(pilot->client, SCENE_FOR_BOT, scene)
                                  ? scene_find(scene, 1 - scene->self)
                                  : NULL;
    if (target == NULL || !scene->alive) {
        return (Input){0};
    }
    const Vec2 gap = vec2_sub(target->position, scene->vehicle.position);
    const float flight_s = vec2_length(gap) / client_arena(pilot->client)->rules.bullet_speed;
    return input_make(vec2_length(gap) > 250 ? vec2_unit(gap) : (Vec2){0, 0},
                      angle_of(vec2_along(gap, target->velocity, flight_s)),
                      BUTTON_AIMING | BUTTON_GUN);
}

static double share_of_aimed_bullets_that_hit(const char *rules) {
    Match *match = match_create(
        (MatchSetup){.mode = MODE_DEATHMATCH, .map = "open", .rules = rules, .seed = 4});
    Witness *witness = witness_join(match, (PilotSetup){.link = BAD_LINK, .script = lead_and_fire});
    match_join(match, (PilotSetup){.link = BAD_LINK, .script = weave});
    match_run(match, 120);
    const Testimony seen = witness_finish(witness);
    match_destroy(match);
    assert_true(seen.bullets_on_target >= 200);
    const double share = (double)seen.bullets_confirmed / (double)seen.bullets_on_target;
    print_message("%s: %.1f%% of %lu bullets on target hit\n", rules, 100 * share,
                  seen.bullets_on_target);
    return share;
}

TEST(bullets_on_target_on_the_shooters_screen_hit) {
    assert_between(share_of_aimed_bullets_that_hit("armour=255 gun-heat-time=0"), 0.99, 1);
    assert_between(share_of_aimed_bullets_that_hit("armour=255 gun-heat-time=0 max-rewind=0"), 0,
                   0.6);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(missiles_that_hit_were_seen_to_hit),
        cmocka_unit_test(without_the_warning_many_missiles_would_come_unseen),
        cmocka_unit_test(pattern_shots_are_drawn_where_the_server_has_them),
        cmocka_unit_test(shells_and_homing_missiles_that_hit_were_seen_to_hit),
        cmocka_unit_test(without_the_tells_many_hits_would_come_with_no_warning),
        cmocka_unit_test(a_pilot_who_keeps_dodging_is_hit_only_by_what_was_seen_to_hit),
        cmocka_unit_test(bullets_on_target_on_the_shooters_screen_hit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
