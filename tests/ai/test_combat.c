#include "sim/motion/launch.h"
#include "tests/ai/sandbox.h"
#include "tests/support/test.h"

enum { SEEDS = 20 };

static const Vec2 middle = {1600, 1600};

static Sandbox *open_field(Mode mode, Difficulty difficulty, BotSkill skill, uint64_t seed) {
    const Rules rules = rules_preset(difficulty);
    return sandbox_create(mode, &rules, map_create("field", 100, 100), middle,
                          (BrainSetup){.skill = skill, .seed = seed});
}

static float distance_to(const Sandbox *sandbox, Vec2 point) {
    return vec2_distance(sandbox->scene.vehicle.position, point);
}

// A twin that sees no shot shows where the bot would have been. The shot is sent there.
static float closest_pass_px(Mode mode, ShotKind kind, uint64_t seed) {
    enum { FLIGHT_TICKS = 50 };
    Sandbox *twin = open_field(mode, DIFFICULTY_NORMAL, SKILL_HARD, seed);
    for (int32_t tick = 0; tick < FLIGHT_TICKS; tick++) {
        sandbox_step(twin);
    }
    const Vec2 meeting = twin->scene.vehicle.position;
    sandbox_destroy(twin);

    Sandbox *sandbox = open_field(mode, DIFFICULTY_NORMAL, SKILL_HARD, seed);
    const Vec2 velocity = vec2_scale(angle_direction((float)seed), 300);
    SceneShot *shot = &sandbox->scene.shots[sandbox->scene.shot_count++];
    *shot = (SceneShot){.kind = kind,
                        .side = {mode == MODE_COOP ? TEAM_ENEMY : TEAM_NONE, 1},
                        .position = vec2_along(meeting, velocity, -FLIGHT_TICKS * TICK_S),
                        .velocity = velocity};
    float closest_px = 1e6F;
    for (int32_t tick = 0; tick < 2 * FLIGHT_TICKS; tick++) {
        sandbox_step(sandbox);
        if (tick > FLIGHT_TICKS / 3) {
            closest_px = min_float(closest_px, distance_to(sandbox, shot->position));
        }
    }
    sandbox_destroy(sandbox);
    return closest_px;
}

TEST(a_plane_dodges_a_pattern_shot_that_would_have_hit) {
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        assert_between(closest_pass_px(MODE_COOP, SHOT_RING, seed), 30, 1000);
    }
}

TEST(a_tank_dodges_a_shell_that_would_have_hit) {
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        assert_between(closest_pass_px(MODE_DEATHMATCH, SHOT_SHELL, seed), 25, 1000);
    }
}

TEST(a_plane_outflies_a_homing_missile) {
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        Sandbox *sandbox = open_field(MODE_COOP, DIFFICULTY_CLASSIC, SKILL_HARD, seed);
        const Rules *rules = &sandbox->arena.rules;
        // A pickup holds the plane in place until it must move.
        sandbox_add(sandbox, BODY_PICKUP, middle);
        const Vec2 from = vec2_along(middle, angle_direction((float)seed), 264);
        SceneBody *missile = sandbox_add(sandbox, BODY_MISSILE, from);
        missile->target = 0;
        missile->heading_rad = angle_of(vec2_sub(middle, from));
        for (int32_t tick = 0; tick < ticks_from_s(rules->missile_life_s); tick++) {
            sandbox_step(sandbox);
            const Pose pose = motion_missile(
                (Pose){missile->position, missile->heading_rad}, &missile->acceleration,
                sandbox->scene.vehicle.position, rules->missile_speed, rules->missile_steering);
            missile->position = pose.position;
            missile->heading_rad = pose.heading_rad;
            assert_between(distance_to(sandbox, missile->position), 30, 2000);
        }
        sandbox_destroy(sandbox);
    }
}

typedef struct {
    Launch launch;
    Flight flight;
} Bullet;

// Whether a real bullet meets a seeker that comes from behind while the bot fights a tank.
static bool shoots_seeker_down(BotSkill skill, uint64_t seed) {
    Sandbox *sandbox = open_field(MODE_COOP, DIFFICULTY_NORMAL, skill, seed);
    const Arena *arena = &sandbox->arena;
    const Vehicle *plane = &sandbox->scene.vehicle;
    sandbox_add(sandbox, BODY_PICKUP, middle);
    sandbox_add(sandbox, BODY_TANK, vec2_add(middle, (Vec2){400, 0}));
    SceneBody *seeker = sandbox_add(sandbox, BODY_SEEKER, vec2_sub(middle, (Vec2){500, 100}));
    seeker->target = 0;
    const float touch_px = arena->shapes[BODY_SEEKER].radius_px + arena->rules.bullet_radius_px;
    Bullet bullets[64];
    int32_t count = 0;
    bool hit = false;
    while (!hit && count < 64 && distance_to(sandbox, seeker->position) > 100) {
        seeker->heading_rad = angle_of(vec2_sub(plane->position, seeker->position));
        seeker->velocity =
            vec2_scale(angle_direction(seeker->heading_rad), arena->rules.seeker_speed);
        sandbox_step(sandbox);
        if (sandbox->fired != 0) {
            const Launch launch = vehicle_launch(plane, arena, WEAPON_GUN, 0, (Side){TEAM_BLUE, 0});
            bullets[count++] = (Bullet){launch, flight_start(arena, &launch, 0)};
        }
        for (int32_t i = 0; i < count; i++) {
            Flight *flight = &bullets[i].flight;
            flight_advance(flight, arena, &bullets[i].launch, 0, flight->age_ticks + 1);
            hit |= vec2_distance(flight->shot.position, seeker->position) < touch_px;
        }
    }
    sandbox_destroy(sandbox);
    return hit;
}

TEST(a_good_bot_turns_to_shoot_a_seeker_down_and_an_easy_one_does_not) {
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        assert_true(shoots_seeker_down(SKILL_HARD, seed));
        assert_false(shoots_seeker_down(SKILL_EASY, seed));
    }
}

// Runs until the cannon fires, then flies the real shell, and tells how near it came to a rival
// who keeps their course.
static float first_shell_miss_px(Sandbox *sandbox, Vec2 rival, Vec2 velocity) {
    SceneBody *body = sandbox_add(sandbox, BODY_PLAYER_TANK, rival);
    body->velocity = velocity;
    for (int32_t tick = 0; (sandbox->fired & 1U << WEAPON_CANNON) == 0; tick++) {
        require(tick < 5 * TICKS_PER_S);
        sandbox_step(sandbox);
    }
    const Arena *arena = &sandbox->arena;
    const Launch launch =
        vehicle_launch(&sandbox->scene.vehicle, arena, WEAPON_CANNON, 0, (Side){TEAM_NONE, 0});
    Flight flight = flight_start(arena, &launch, 0);
    float miss_px = 1e6F;
    for (int32_t age = 1; flight.phase != FLIGHT_OVER; age++) {
        flight_advance(&flight, arena, &launch, 0, age);
        const Vec2 truth =
            vec2_along(body->position, velocity, sandbox->scene.delay_s + (float)age * TICK_S);
        miss_px = min_float(miss_px, vec2_distance(flight.shot.position, truth));
    }
    return miss_px;
}

static int32_t hits_on_a_crossing_rival(float delay_s) {
    int32_t hits = 0;
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        Sandbox *sandbox = open_field(MODE_DEATHMATCH, DIFFICULTY_NORMAL, SKILL_HARD, seed);
        sandbox->scene.delay_s = delay_s;
        hits += first_shell_miss_px(sandbox, (Vec2){1950, 1500}, (Vec2){0, 180}) < 25;
        sandbox_destroy(sandbox);
    }
    return hits;
}

TEST(shells_lead_a_crossing_rival_even_one_shown_in_the_past) {
    assert_between(hits_on_a_crossing_rival(0), 0.8 * SEEDS, SEEDS);
    assert_between(hits_on_a_crossing_rival(0.35F), 0.8 * SEEDS, SEEDS);
}

TEST(shells_arc_onto_a_rival_under_gravity) {
    const Rules rules = rules_preset(DIFFICULTY_NORMAL);
    int32_t hits = 0;
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        Map map = map_create("hall", 60, 20);
        map.side_view = true;
        const float floor_px = 20 * TILE_PX - DRIVE_HALF_PX;
        Sandbox *sandbox = sandbox_create(MODE_DEATHMATCH, &rules, map, (Vec2){700, floor_px},
                                          (BrainSetup){.skill = SKILL_HARD, .seed = seed});
        hits += first_shell_miss_px(sandbox, (Vec2){1100, floor_px - 64}, (Vec2){0, 0}) < 25;
        sandbox_destroy(sandbox);
    }
    assert_between(hits, 0.8 * SEEDS, SEEDS);
}

TEST(planes_and_tanks_fetch_pickups) {
    for (int32_t mode = MODE_COOP; mode <= MODE_DEATHMATCH; mode++) {
        Sandbox *sandbox = open_field((Mode)mode, DIFFICULTY_NORMAL, SKILL_NORMAL, 1);
        const Vec2 pickup = sandbox_add(sandbox, BODY_PICKUP, (Vec2){1400, 1750})->position;
        for (int32_t tick = 0; distance_to(sandbox, pickup) > DRIVE_HALF_PX; tick++) {
            require(tick < 2 * TICKS_PER_S);
            sandbox_step(sandbox);
        }
        sandbox_destroy(sandbox);
    }
}

// A scene holds a margin beyond the camera, which a player does not see.
TEST(a_rival_beyond_the_camera_changes_nothing) {
    Sandbox *alone = open_field(MODE_DEATHMATCH, DIFFICULTY_NORMAL, SKILL_HARD, 1);
    Sandbox *stalked = open_field(MODE_DEATHMATCH, DIFFICULTY_NORMAL, SKILL_HARD, 1);
    SceneBody *rival = sandbox_add(stalked, BODY_PLAYER_TANK, middle);
    for (int32_t tick = 0; tick < 2 * TICKS_PER_S; tick++) {
        rival->position =
            vec2_add(stalked->scene.vehicle.position, (Vec2){0, VIEW_HEIGHT_PX / 2.0F + 20});
        sandbox_step(alone);
        sandbox_step(stalked);
        assert_memory_equal(&alone->input, &stalked->input, sizeof(Input));
    }
    sandbox_destroy(alone);
    sandbox_destroy(stalked);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_plane_dodges_a_pattern_shot_that_would_have_hit),
        cmocka_unit_test(a_tank_dodges_a_shell_that_would_have_hit),
        cmocka_unit_test(a_plane_outflies_a_homing_missile),
        cmocka_unit_test(a_good_bot_turns_to_shoot_a_seeker_down_and_an_easy_one_does_not),
        cmocka_unit_test(shells_lead_a_crossing_rival_even_one_shown_in_the_past),
        cmocka_unit_test(shells_arc_onto_a_rival_under_gravity),
        cmocka_unit_test(planes_and_tanks_fetch_pickups),
        cmocka_unit_test(a_rival_beyond_the_camera_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
