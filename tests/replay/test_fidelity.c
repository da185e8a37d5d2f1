// A replay against the world that it recorded, which the same seed plays again.
#include "base/hash.h"
#include "base/memory.h"
#include "replay/frame_scene.h"
#include "sim/world/state.h"
#include "tests/replay/tape.h"
#include "tests/support/test.h"

enum { PLAYERS = 8, SECONDS = 25, TICKS = SECONDS * TICKS_PER_S };

static BotMatch *match_of(Mode mode) {
    static const struct {
        const char *map, *rules;
    } setups[MODE_COUNT] = {[MODE_COOP] = {"frontier", "start-wave=10"},
                            [MODE_DEATHMATCH] = {"ledges"},
                            [MODE_TEAMS] = {"crossfire"},
                            [MODE_CTF] = {"bastions"},
                            [MODE_CONQUEST] = {"mesa"}};
    require(setups[mode].map != NULL);
    return tape_match(mode, setups[mode].map, setups[mode].rules, PLAYERS);
}

static void check_bodies(const World *world, const ReplayFrame *frame) {
    uint32_t live = 0;
    for (uint32_t i = 0; i < world->unused_from; i++) {
        live += world->bodies[i].live;
    }
    assert_int_equal(frame->counts[TABLE_BODIES], live);
    for (const SceneBody *shown = frame->bodies; shown < frame->bodies + live; shown++) {
        const Body *body = &world->bodies[shown->id.index];
        require(body->live && shown->kind == body->kind && shown->variant == body->variant);
        require(shown->side.team == body->side.team && shown->side.owner == body->side.owner);
        require(body_is_boss(body->kind) || shown->health == body->health);
        assert_between(vec2_distance(shown->position, body->pose.position), 0, 1);
        if (body_is_vehicle(body->kind)) {
            assert_near(angle_wrap(shown->aim_rad - body->aim_rad) / RAD_PER_DEG, 0, 1.01);
            assert_near(angle_wrap(shown->heading_rad - body->pose.heading_rad) / RAD_PER_DEG, 0,
                        3.01);
        }
    }
}

static bool shows_shot(const ReplayFrame *frame, const Launch *launch, Vec2 position) {
    for (uint32_t i = 0; i < frame->counts[TABLE_SHOTS]; i++) {
        const ReplayShot *shot = &frame->shots[i];
        if (shot->kind == launch->kind && shot->owner == launch_side(launch).owner &&
            vec2_distance(shot->position, position) <= 1) {
            return true;
        }
    }
    return false;
}

static void check_shots(const World *world, const ReplayFrame *frame) {
    uint32_t flying = 0;
    for (const Volley *volley = world->volleys; volley < world->volleys + world->volley_count;
         volley++) {
        for (uint32_t left = volley->launch.alive; left != 0; left &= left - 1) {
            const Flight *flight =
                &world->flights[volley->first_flight + (uint32_t)__builtin_ctz(left)];
            if (flight->phase != FLIGHT_WAITING && flight->phase != FLIGHT_OVER) {
                require(shows_shot(frame, &volley->launch, flight->shot.position));
                flying++;
            }
        }
    }
    assert_int_equal(frame->counts[TABLE_SHOTS], flying);
}

static void check_status(const World *world, const ReplayFrame *frame) {
    assert_memory_equal(&frame->match.status, &world->status, sizeof world->status);
    assert_memory_equal(&frame->match.objectives, &world->objectives, sizeof world->objectives);
    assert_int_equal(frame->counts[TABLE_PILOTS], PLAYERS);
    for (const ReplayPilot *pilot = frame->pilots; pilot < frame->pilots + PLAYERS; pilot++) {
        assert_memory_equal(&pilot->status, world_player(world, pilot->slot), sizeof(OwnStatus));
        const Vehicle *vehicle = world_vehicle(world, pilot->slot);
        assert_int_equal(pilot->vehicle.reload_ticks[WEAPON_MISSILE],
                         vehicle != NULL ? vehicle->reload_ticks[WEAPON_MISSILE] : 0);
    }
    assert_int_equal(frame->counts[TABLE_EVENTS], world->event_count);
    for (uint32_t i = 0; i < world->event_count; i++) {
        Event event = frame->events[i];
        event.tick = world->events[i].tick;
        assert_memory_equal(&event, &world->events[i], sizeof event);
    }
}

static uint64_t hash_state(const ReplayFrame *frame) {
    uint64_t hash = 0;
    for (ReplayTable table = 0; table < TABLE_COUNT; table++) {
        const TableSpec *spec = &table_specs[table];
        hash = hash_bytes(hash, (const uint8_t *)frame + spec->offset,
                          spec->is_instant ? 0 : frame->counts[table] * spec->row_size);
    }
    return hash;
}

static void check_seeks(const Bytes *bytes, const uint64_t *hashes, ReplayFrame *frame) {
    Replay *replay = tape_open(bytes, &(Error){0});
    for (uint32_t i = 0; i < 80; i++) {
        const uint32_t tick = i % 2 ? i * 7919 % TICKS : i * CHUNK_S * TICKS_PER_S / 4 % TICKS;
        const double time_s = (double)tick / TICKS_PER_S;
        replay_read(replay, time_s, time_s, frame);
        assert_int_equal(hash_state(frame), hashes[tick]);
    }
    replay_close(replay);
}

static void check_mode(Mode mode, ReplayFrame *frame) {
    const Bytes bytes = tape_record(match_of(mode), SECONDS);
    Replay *replay = tape_open(&bytes, &(Error){0});
    require(replay != NULL);
    assert_near(replay_duration_s(replay), SECONDS, 0);
    BotMatch *match = match_of(mode);
    const Arena *arena = &replay_header(replay)->arena;
    assert_int_equal(arena->mode, mode);
    assert_memory_equal(arena->shapes, match->arena.shapes, sizeof arena->shapes);
    assert_memory_equal(arena->map.walls, match->arena.map.walls, map_wall_bytes(&arena->map));
    uint64_t hashes[TICKS + 1];
    uint32_t shots = 0;
    for (int32_t tick = 0; tick <= TICKS; tick++) {
        const double time_s = (double)tick / TICKS_PER_S;
        bot_match_step(match);
        replay_read(replay, (tick - 1.0) / TICKS_PER_S, time_s, frame);
        check_bodies(match->world, frame);
        check_shots(match->world, frame);
        check_status(match->world, frame);
        for (uint32_t i = 0; i < frame->counts[TABLE_EVENTS]; i++) {
            require(frame->events[i].kind != EVENT_KILL ||
                    (replay_marks(replay, time_s - 0.6, time_s + 0.6) & 1U << MARK_KILL) != 0);
        }
        hashes[tick] = hash_state(frame);
        shots += frame->counts[TABLE_SHOTS];
    }
    assert_true(shots > TICKS);
    assert_null(replay_flaw(replay));
    assert_int_equal(replay_marks(replay, 0, SECONDS) >> MARK_BOSS & 1, arena->traits->has_waves);
    if (arena->traits->objective != OBJECTIVE_FLAGS) {
        assert_int_equal(replay_marks(replay, 0, SECONDS) >> MARK_CAPTURE & 1,
                         arena->traits->objective == OBJECTIVE_ZONES);
    }
    check_seeks(&bytes, hashes, frame);
    bot_match_destroy(match);
    replay_close(replay);
    free(bytes.data);
}

TEST(every_mode_is_within_a_pixel_and_the_same_after_a_seek) {
    ReplayFrame *frame = memory_alloc(1, sizeof *frame);
    for (Mode mode = 0; mode < MODE_COUNT; mode++) {
        check_mode(mode, frame);
    }
    free(frame);
}

TEST(a_followed_player_has_the_scene_that_they_had) {
    const Bytes bytes = tape_record(match_of(MODE_TEAMS), 6);
    Replay *replay = tape_open(&bytes, &(Error){0});
    ReplayFrame *frame = memory_alloc(1, sizeof *frame);
    Scene *scene = memory_alloc(1, sizeof *scene);
    BotMatch *match = match_of(MODE_TEAMS);
    for (int32_t tick = 0; tick <= 5 * TICKS_PER_S; tick++) {
        bot_match_step(match);
    }
    replay_read(replay, 5, 5, frame);
    for (PlayerSlot slot = 0; slot < (PlayerSlot)PLAYERS; slot++) {
        const Scene *truth = bot_match_scene(match, slot);
        Vec2 focus = rect_centre(truth->camera);
        frame_scene_of_world(frame, &replay_header(replay)->arena, slot, &focus, scene);
        assert_true(scene->self == slot && scene->alive == truth->alive);
        assert_between(vec2_distance(scene->camera.min, truth->camera.min), 0, 1);
        assert_near(angle_wrap(scene->vehicle.aim_rad - truth->vehicle.aim_rad), 0, 0.02);
        for (const SceneBody *body = truth->bodies; body < truth->bodies + truth->body_count;
             body++) {
            assert_true(scene_find(scene, body->id.index) != NULL ||
                        !rect_contains(truth->camera, body->position));
        }
        assert_int_equal(frame_next_pilot(frame, slot, 1), (slot + 1) % PLAYERS);
    }
    assert_int_equal(frame_next_pilot(frame, 0, -1), PLAYERS - 1);
    bot_match_destroy(match);
    replay_close(replay);
    free(scene);
    free(frame);
    free(bytes.data);
}

TEST(a_flag_that_is_brought_home_is_marked_and_a_long_replay_seeks) {
    enum { HOURS_S = 3 * 3600, CAPTURE_S = 7000 };
    BotMatch *match = match_of(MODE_CTF);
    Tape tape = tape_begin(&match->arena);
    for (uint32_t second = 0; second <= HOURS_S; second += 2) {
        const bool is_carried = second == CAPTURE_S - 2;
        frame_set_match(tape.frame,
                        &(MatchStatus){.seconds_left = second, .blue_score = second >= CAPTURE_S},
                        &(Objectives){.flags = {{.carrier = NO_INDEX},
                                                {.carrier = is_carried ? 3 : NO_INDEX}}});
        const FrameRows rows = frame_rows(tape.frame);
        replay_writer_add(tape.writer, &rows, 2 * TICKS_PER_S, &tape.bytes);
    }
    const Bytes bytes = tape_end(&tape);
    Replay *replay = tape_open(&bytes, &(Error){0});
    ReplayFrame *frame = memory_alloc(1, sizeof *frame);
    for (uint32_t i = 0; i < 200; i++) {
        const uint32_t second = i * 7919 % (HOURS_S / 2) * 2;
        replay_read(replay, second, second, frame);
        assert_int_equal(frame->match.status.seconds_left, second);
    }
    assert_int_equal(replay_marks(replay, CAPTURE_S - 6, CAPTURE_S + 6), 1U << MARK_CAPTURE);
    assert_int_equal(replay_marks(replay, 0, CAPTURE_S - 6), 0);
    assert_int_equal(replay_marks(replay, CAPTURE_S + 6, HOURS_S), 0);
    bot_match_destroy(match);
    replay_close(replay);
    free(frame);
    free(bytes.data);
}

// Co-op has by far the most shots, and a change to its weapons or bots changes how many.
TEST(a_whole_coop_round_of_sixteen_takes_at_most_400_kb_a_minute) {
    BotMatch *match = tape_match(MODE_COOP, "frontier", "time-limit=0 score-limit=0", 16);
    Tape tape = tape_begin(&match->arena);
    int32_t ticks = 0;
    for (; ticks < 300 * TICKS_PER_S && world_status(match->world)->phase == PHASE_PLAYING;
         ticks++) {
        tape_step(&tape, match);
    }
    const Bytes bytes = tape_end(&tape);
    assert_true(ticks > 120 * TICKS_PER_S);
    assert_between((double)bytes.size / 1000 * 60 * TICKS_PER_S / ticks, 100, 400);
    bot_match_destroy(match);
    free(bytes.data);
}

TEST(every_kind_has_a_name_of_its_own) {
    for (const NameList *list = name_lists + 1; list < name_lists + NAMES_COUNT; list++) {
        for (uint32_t i = 0; i < list->count; i++) {
            if (list->names[i] == NULL) {
                fail_msg("%s %u has no name in shared/replay/names.c", list->title, i);
            }
            for (uint32_t other = 0; other < i; other++) {
                assert_string_not_equal(list->names[i], list->names[other]);
            }
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_has_a_name_of_its_own),
        cmocka_unit_test(every_mode_is_within_a_pixel_and_the_same_after_a_seek),
        cmocka_unit_test(a_followed_player_has_the_scene_that_they_had),
        cmocka_unit_test(a_flag_that_is_brought_home_is_marked_and_a_long_replay_seeks),
        cmocka_unit_test(a_whole_coop_round_of_sixteen_takes_at_most_400_kb_a_minute),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
