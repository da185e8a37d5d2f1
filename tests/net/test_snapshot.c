#include "base/memory.h"
#include "protocol/snapshot.h"
#include "sim/modes/mode_hooks.h"
#include "sim/world/state.h"
#include "sim/world/visibility.h"
#include "tests/net/samples.h"
#include "tests/support/rules.h"
#include "tests/support/test.h"

enum { PLAYERS = 8, EPOCH = 3, ROOM_BYTES = 16384, BATTLE_TICKS = 1500 };

// A world of players who press buttons at random, and both ends of one viewer's snapshots.
typedef struct {
    Rng rng;
    Arena arena;
    World *world;
    Visibility *visibility;
    Input inputs[PLAYERS];
    History sent, received;
    Snapshot snapshot;
    size_t size;
    uint8_t bytes[ROOM_BYTES];
} Battle;

static Battle *battle_create(Mode mode, const char *assignments, bool side_view) {
    Battle *battle = memory_alloc(1, sizeof *battle);
    const Rules rules = test_rules(assignments);
    Map map = map_create("open", 60, 24);
    map.side_view = side_view;
    battle->arena = arena_create(mode, &rules, map);
    battle->world = world_create(&battle->arena, mode_hooks(battle->arena.mode),
                                 (WorldSetup){PLAYERS, 1, UINT32_MAX - BATTLE_TICKS / 2});
    battle->visibility = visibility_create(battle->world);
    battle->sent = history_create();
    battle->received = history_create();
    for (PlayerSlot slot = 0; slot < (PlayerSlot)PLAYERS; slot++) {
        world_add_player(battle->world, slot, TEAM_NONE);
    }
    return battle;
}

static void battle_destroy(Battle *battle) {
    history_destroy(&battle->sent);
    history_destroy(&battle->received);
    visibility_destroy(battle->visibility);
    world_destroy(battle->world);
    arena_destroy(&battle->arena);
    free(battle);
}

static void step(Battle *battle) {
    Input *input = &battle->inputs[rng_below(&battle->rng, PLAYERS)];
    const float rad = rng_float(&battle->rng, -ANGLE_PI, ANGLE_PI);
    *input = input_make(angle_direction(rad), 3 * rad, rng_below(&battle->rng, BUTTONS_ALL + 1));
    input->deployment.other_vehicle = rad > 0;
    world_step(battle->world, battle->inputs);
    visibility_update(battle->visibility);
}

// Returns the record, as it was before the writer could change it.
static Record write_snapshot(Battle *battle, Viewer viewer, const Record *baseline) {
    Rng *rng = &battle->rng;
    Record *record = history_draft(&battle->sent);
    visibility_extract(battle->visibility, viewer, &record->view);
    const Record truth = *record;
    Snapshot *snapshot = &battle->snapshot;
    *snapshot = (Snapshot){EPOCH, any_up_to(rng, UINT8_MAX), .inputs = {true}};
    snapshot->echo = (InputEcho){true, any_up_to(rng, UINT8_MAX), any_up_to(rng, 1000)};
    snapshot->used_inputs = any_up_to(rng, UINT8_MAX);
    snapshot->inputs.newest_tick = any_up_to(rng, UINT32_MAX);
    snapshot->inputs.arrival_tick = truth.view.tick - any_up_to(rng, 1000);
    snapshot->inputs.loss = (LossLevel)any_up_to(rng, LOSS_HEAVY);
    snapshot->tick_cost_us = 17 + any_up_to(rng, 1000000);
    snapshot->first_event = any_up_to(rng, UINT32_MAX);
    snapshot->event_count =
        visibility_events(battle->visibility, viewer, 1, snapshot->events, SNAPSHOT_MAX_EVENTS);
    Snapshot copy = *snapshot;
    battle->size =
        snapshot_write(&battle->arena, &copy, baseline, record, battle->bytes, ROOM_BYTES);
    require(battle->size > 0);
    return truth;
}

static SnapshotResult read_snapshot(Battle *battle, uint32_t epoch, size_t size, Snapshot *got) {
    Tick baseline_tick = 0;
    return snapshot_read(&battle->arena, epoch, battle->bytes, size, &battle->received, got,
                         &baseline_tick);
}

static void assert_same_snapshot(const Snapshot *got, const Snapshot *sent) {
    assert_true(got->sequence == sent->sequence && got->inputs.is_known &&
                got->inputs.loss == sent->inputs.loss);
    assert_int_equal(got->inputs.newest_tick, sent->inputs.newest_tick);
    assert_int_equal(got->inputs.arrival_tick, sent->inputs.arrival_tick);
    assert_true(got->echo.is_known && got->echo.newest_tick == sent->echo.newest_tick &&
                got->echo.held_ticks == sent->echo.held_ticks);
    assert_int_equal(got->used_inputs, sent->used_inputs);
    assert_between(got->tick_cost_us, sent->tick_cost_us, sent->tick_cost_us * 17.0 / 16);
    assert_true(got->first_event == sent->first_event && got->event_count == sent->event_count);
    for (uint32_t i = 0; i < sent->event_count; i++) {
        assert_memory_equal(&got->events[i], &sent->events[i], offsetof(Event, detail) + 1);
    }
}

static void assert_same_view(const View *got, const View *sent) {
    assert_memory_equal(got, sent, offsetof(View, bodies));
    assert_memory_equal(got->bodies, sent->bodies, sent->body_count * sizeof(BodyView));
    assert_memory_equal(got->launches, sent->launches, sent->launch_count * sizeof(Launch));
}

// Returns a bit for each kind of body that was carried.
static uint32_t carry_battle(Mode mode, const char *rules, bool side_view, Viewer viewer) {
    Battle *battle = battle_create(mode, rules, side_view);
    uint32_t kinds = 0;
    for (int tick = 0; tick < BATTLE_TICKS; tick++) {
        step(battle);
        if (any_bool(&battle->rng)) {
            continue;
        }
        const uint32_t choice = any_up_to(&battle->rng, battle->sent.count);
        const Record truth = write_snapshot(
            battle, viewer, choice < battle->sent.count ? battle->sent.records[choice] : NULL);
        history_commit(&battle->sent);
        Snapshot got;
        assert_int_equal(read_snapshot(battle, EPOCH, battle->size, &got), SNAPSHOT_OK);
        assert_same_snapshot(&got, &battle->snapshot);
        assert_same_view(&history_newest(&battle->received)->view, &truth.view);
        for (uint32_t i = 0; i < truth.view.body_count; i++) {
            kinds |= 1U << truth.view.bodies[i].kind;
        }
    }
    battle_destroy(battle);
    return kinds;
}

TEST(a_change_of_vehicle_reads_back) {
    Battle *battle = battle_create(MODE_DEATHMATCH, "", false);
    for (int life = 0; life < 4; life++) {
        const BodyKind kind = life % 2 ? BODY_PLANE : BODY_PLAYER_TANK;
        battle->world->players[0].vehicle_kind = kind;
        battle->world->players[0].returning = true;
        step(battle);
        const Record truth = write_snapshot(battle, (Viewer){0, NO_INDEX},
                                            life > 0 ? history_newest(&battle->sent) : NULL);
        history_commit(&battle->sent);
        Snapshot got;
        assert_int_equal(read_snapshot(battle, EPOCH, battle->size, &got), SNAPSHOT_OK);
        assert_same_view(&history_newest(&battle->received)->view, &truth.view);
        assert_int_equal(truth.view.vehicle.kind, kind);
    }
    battle_destroy(battle);
}

TEST(every_kind_of_body_reads_back_over_any_baseline_and_across_the_tick_wrap) {
    const Viewer player = {0, NO_INDEX};
    const Viewer spectator = {NO_INDEX, 1};
    uint32_t kinds = carry_battle(MODE_DEATHMATCH, NULL, false, player);
    kinds |= carry_battle(MODE_TEAMS, NULL, true, spectator);
    kinds |= carry_battle(MODE_CTF, NULL, false, player);
    kinds |= carry_battle(MODE_CONQUEST, "capture-time=0.5 zone-radius=600 armour=2 deploy-time=0",
                          false, player);
    kinds |= carry_battle(MODE_COOP, "upgrade-time=0 start-wave=9", false, spectator);
    kinds |= carry_battle(MODE_COOP, "upgrade-time=0 start-wave=10", false, player);
    kinds |= carry_battle(MODE_COOP, "upgrade-time=0 start-wave=14 plane-lives=1", false, player);
    assert_int_equal(kinds, (1U << BODY_KIND_COUNT) - 1);
}

TEST(a_snapshot_that_is_cut_old_or_baseless_leaves_the_history_alone) {
    const Viewer player = {0, NO_INDEX};
    Battle *battle = battle_create(MODE_DEATHMATCH, NULL, false);
    Snapshot got;
    step(battle);
    write_snapshot(battle, player, NULL);
    assert_int_equal(read_snapshot(battle, EPOCH + 1, battle->size, &got), SNAPSHOT_STALE);
    for (size_t size = 0; size < battle->size; size++) {
        assert_int_equal(read_snapshot(battle, EPOCH, size, &got), SNAPSHOT_CORRUPT);
    }
    assert_int_equal(read_snapshot(battle, EPOCH, battle->size + 1, &got), SNAPSHOT_CORRUPT);
    assert_int_equal(read_snapshot(battle, EPOCH, battle->size, &got), SNAPSHOT_OK);
    assert_int_equal(read_snapshot(battle, EPOCH, battle->size, &got), SNAPSHOT_STALE);

    for (int unseen = 0; unseen < 2; unseen++) {
        history_commit(&battle->sent);
        step(battle);
        write_snapshot(battle, player, history_newest(&battle->sent));
    }
    assert_int_equal(read_snapshot(battle, EPOCH, battle->size, &got), SNAPSHOT_STALE);
    assert_int_equal(battle->received.count, 1);
    battle_destroy(battle);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_change_of_vehicle_reads_back),
        cmocka_unit_test(every_kind_of_body_reads_back_over_any_baseline_and_across_the_tick_wrap),
        cmocka_unit_test(a_snapshot_that_is_cut_old_or_baseless_leaves_the_history_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
