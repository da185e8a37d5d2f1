// A replay, through the reader and on to scenes and its line of results. An input that is not a
// whole file is a header, 0xFF 0xFE 0xFD, and a chunk, which this packs as blocks: otherwise their
// checksums would stop every change at the door.
#include <stdlib.h>

#include "base/memory.h"
#include "replay/block.h"
#include "replay/describe.h"
#include "replay/frame_scene.h"
#include "replay/writer.h"
#include "tests/fuzz/checks.h"

enum { MOMENTS = 5, CHUNK_BEATS = 240 };

static Bytes file_of(const uint8_t *data, size_t size) {
    Bytes file = {0};
    const uint8_t *split = memmem(data, size, "\xFF\xFE\xFD", 3);
    if (split == NULL || data[0] != '{') {
        bytes_append(&file, data, size);
        return file;
    }
    Bytes part = {0};
    bytes_append(&part, data, (size_t)(split - data));
    replay_write_opening(&file, &part);
    part.size = 0;
    bytes_append(&part, split + 3, (size_t)(data + size - split - 3));
    block_write(&file, (BlockHead){.type = BLOCK_CHUNK, .length = CHUNK_BEATS}, &part, NULL, 0);
    free(part.data);
    return file;
}

static bool is_slot(uint32_t slot) {
    return slot < MAX_PLAYERS || slot == NO_INDEX;
}

static void check_frame(const ReplayFrame *frame) {
    for (const ReplaySeat *seat = frame->seats; seat < frame->seats + frame->counts[TABLE_SEATS];
         seat++) {
        check(seat->entry.slot < MAX_PLAYERS && seat->entry.color < PLAYER_COLORS &&
              is_plain_line(seat->entry.name));
    }
    for (uint32_t i = 0; i < frame->counts[TABLE_CHAT]; i++) {
        check(is_plain_line(frame->chat[i].name) && is_plain_line(frame->chat[i].text));
    }
    for (uint32_t i = 0; i < frame->counts[TABLE_EVENTS]; i++) {
        check(frame->events[i].kind < EVENT_KIND_COUNT && is_slot(frame->events[i].actor));
    }
}

static void check_scene(const Scene *scene) {
    check(is_slot(scene->self) && is_slot(scene->followed) && scene->own.lock_count <= LOCKS_MAX);
    check(scene->objectives.zone_count <= MAP_MAX_ZONES && scene->radar.count <= RADAR_MAX_BLIPS);
    check((scene->own.upgrades & ~ALL_UPGRADES) == 0 && scene->match.boss_number < BOSS_COUNT);
    for (const SceneBody *body = scene->bodies; body < scene->bodies + scene->body_count; body++) {
        check(body->kind < BODY_KIND_COUNT && body->side.team < TEAM_COUNT &&
              is_slot(body->side.owner));
        check(isfinite(body->position.x + body->velocity.y + body->aim_rad));
    }
    for (const SceneShot *shot = scene->shots; shot < scene->shots + scene->shot_count; shot++) {
        check(shot->kind < SHOT_KIND_COUNT && is_slot(shot->side.owner) &&
              isfinite(shot->muzzle.x));
    }
}

static void watch(Replay *replay) {
    ReplayFrame *frame = memory_alloc(1, sizeof *frame);
    Scene *scene = memory_alloc(1, sizeof *scene);
    const double duration_s = replay_duration_s(replay);
    for (int32_t i = 0; i <= MOMENTS; i++) {
        const double time_s = duration_s * i / MOMENTS;
        check(replay_read(replay, time_s - 1, time_s, frame) >= 0);
        check_frame(frame);
        frame_scene_of_world(frame, &replay_header(replay)->arena,
                             frame_next_pilot(frame, NO_INDEX, 1), &(Vec2){0}, scene);
        check_scene(scene);
        frame_scene_of_player(frame, scene);
        check_scene(scene);
    }
    check(replay_marks(replay, 0, duration_s) < 1U << MARK_COUNT);
    char *line = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&line, &size);
    replay_describe(replay, "fuzzed", out);
    fclose(out);
    check(line[0] == '{' && strchr(line, '\n') == line + size - 1);
    free(line);
    free(scene);
    free(frame);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size == 0) {
        return 0;
    }
    const Bytes file = file_of(data, size);
    Error error = {""};
    Replay *replay = replay_open_stream(fmemopen(file.data, file.size, "rb"), &error);
    check(replay != NULL || error.message[0] != '\0');
    if (replay != NULL) {
        watch(replay);
    }
    replay_close(replay);
    free(file.data);
    return 0;
}
