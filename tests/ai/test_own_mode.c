// A mode that the product has never heard of, played by bots: planes against tanks, without
// missiles. The team that made the last kill holds a crown, and scores a point a second.
#include "sim/modes/versus.h"
#include "sim/motion/map_random.h"
#include "sim/world/state.h"
#include "tests/ai/bot_match.h"
#include "tests/support/rules.h"
#include "tests/support/test.h"

enum { PLAYERS = 6, WINNING_S = 40, LONGEST_TICKS = 10 * 60 * TICKS_PER_S };

static const ModeSpec crown_traits = {.title = "Crown",
                                      .vehicle = BODY_PLAYER_TANK,
                                      .weapons = ALL_WEAPONS & ~WEAPON_BIT(WEAPON_MISSILE),
                                      .sides = SIDES_TWO_TEAMS,
                                      .collisions = collisions_among_walls,
                                      .pickups = {PICKUP_RAPID}};

typedef struct {
    Team holder;
    uint32_t held_ticks[TEAM_COUNT];
} Crown;

static Vec2 spawn_point(World *world, Side side) {
    world->players[side.owner].vehicle_kind =
        side.team == TEAM_BLUE ? BODY_PLANE : BODY_PLAYER_TANK;
    return versus_spawn_point(world, side);
}

static void destroyed(World *world, const Body *victim) {
    Crown *crown = world->mode_state;
    crown->holder = victim->side.team == TEAM_BLUE ? TEAM_RED : TEAM_BLUE;
}

static void end_tick(World *world) {
    Crown *crown = world->mode_state;
    crown->held_ticks[crown->holder]++;
    world->status.blue_score = crown->held_ticks[TEAM_BLUE] / TICKS_PER_S;
    world->status.red_score = crown->held_ticks[TEAM_RED] / TICKS_PER_S;
    if (max_uint(world->status.blue_score, world->status.red_score) == WINNING_S) {
        world_end_round(world, crown->holder == TEAM_BLUE ? OUTCOME_BLUE_WINS : OUTCOME_RED_WINS);
    }
}

static const ModeHooks crown_hooks = {.state_bytes = sizeof(Crown),
                                      .start = versus_start,
                                      .spawn_point = spawn_point,
                                      .begin_tick = versus_scatter_pickups,
                                      .destroyed = destroyed,
                                      .end_tick = end_tick};

// What a round showed.
typedef struct {
    uint32_t shots[TEAM_COUNT]; // a bit per ShotKind
    uint32_t ticks_over_walls[TEAM_COUNT], kills[TEAM_COUNT];
    uint32_t missiles, pickups, other_pickups;
} Seen;

static void observe(Seen *seen, const World *world) {
    for (uint32_t i = 0; i < world->volley_count; i++) {
        seen->shots[world->volleys[i].launch.team] |= 1U << world->volleys[i].launch.kind;
    }
    for (PlayerSlot slot = 0; slot < (PlayerSlot)PLAYERS; slot++) {
        const Vehicle *vehicle = world_vehicle(world, slot);
        seen->ticks_over_walls[world_player(world, slot)->team] +=
            vehicle != NULL && map_is_wall(&world->arena->map, map_tile_of(vehicle->position.x),
                                           map_tile_of(vehicle->position.y));
    }
    for (const Event *event = world->events; event < world->events + world->event_count; event++) {
        if (event->kind == EVENT_KILL) {
            seen->kills[world_player(world, event->actor)->team]++;
        }
        seen->missiles += event->kind == EVENT_LAUNCH;
        seen->pickups += event->kind == EVENT_PICKUP;
        seen->other_pickups += event->kind == EVENT_PICKUP && event->detail != PICKUP_RAPID;
    }
}

TEST(bots_play_a_new_mode_of_planes_against_tanks_to_its_end) {
    const Rules rules = test_rules("plane-lives=10 hit-shield=0");
    BotMatch *match =
        bot_match_create_in(arena_create_custom(&crown_traits, &rules, map_random(48, 27, 1)),
                            &crown_hooks, PLAYERS, 1);
    for (int32_t i = 0; i < PLAYERS; i++) {
        bot_match_add_bot(match, SKILL_NORMAL, false);
    }
    Seen seen = {0};
    for (int32_t tick = 0; !world_is_over(match->world); tick++) {
        require(tick < LONGEST_TICKS);
        bot_match_step(match);
        observe(&seen, match->world);
    }

    const MatchStatus *status = world_status(match->world);
    assert_int_equal(status->outcome == OUTCOME_BLUE_WINS ? status->blue_score : status->red_score,
                     WINNING_S);
    assert_true(seen.kills[TEAM_BLUE] > 0 && seen.kills[TEAM_RED] > 0);
    assert_int_equal(seen.shots[TEAM_BLUE], 1U << SHOT_TWIN_GUN);
    assert_int_equal(seen.shots[TEAM_RED], 1U << SHOT_GUN | 1U << SHOT_SHELL);
    assert_true(seen.ticks_over_walls[TEAM_BLUE] > 0);
    assert_int_equal(seen.ticks_over_walls[TEAM_RED], 0);
    assert_int_equal(seen.missiles, 0);
    assert_true(seen.pickups > 0);
    assert_int_equal(seen.other_pickups, 0);
    bot_match_destroy(match);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bots_play_a_new_mode_of_planes_against_tanks_to_its_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
