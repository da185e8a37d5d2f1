// Files that are cut, damaged, from a newer game, or made to exhaust the reader.
#include <jansson.h>

#include "base/memory.h"
#include "replay/block.h"
#include "replay/chunk.h"
#include "tests/replay/tape.h"
#include "tests/support/test.h"

enum { CHUNKS = 3, SECONDS = CHUNKS * CHUNK_S, BLOCKS = CHUNKS + 1 };

typedef struct {
    Bytes bytes;
    size_t offsets[BLOCKS + 1];
    BlockHead heads[BLOCKS];
    Bytes bodies[BLOCKS];
    ReplayFrame frame;
} Sample;

static int make_sample(void **state) {
    Sample *sample = *state = memory_alloc(1, sizeof *sample);
    sample->bytes = tape_record(tape_match(MODE_DEATHMATCH, "crossfire", NULL, 4), SECONDS);
    FILE *file = fmemopen(sample->bytes.data, sample->bytes.size, "rb");
    sample->offsets[0] = SIGNATURE_BYTES;
    for (size_t i = 0; i < BLOCKS; i++) {
        require(block_read_head(file, (long)sample->offsets[i], &sample->heads[i]) &&
                block_read_body(file, &sample->heads[i], &sample->bodies[i]));
        sample->offsets[i + 1] = sample->offsets[i] + (size_t)block_bytes(&sample->heads[i]);
    }
    return fclose(file);
}

static int free_sample(void **state) {
    Sample *sample = *state;
    for (size_t i = 0; i < BLOCKS; i++) {
        free(sample->bodies[i].data);
    }
    free(sample->bytes.data);
    free(sample);
    return 0;
}

static void assert_refused(const Bytes *bytes, const char *cause) {
    Error error;
    assert_null(tape_open(bytes, &error));
    assert_contains(error.message, cause);
}

TEST(a_cut_file_plays_its_whole_chunks) {
    Sample *sample = *state;
    for (size_t size = 1; size < sample->bytes.size; size += 97) {
        const Bytes cut = {sample->bytes.data, size, size};
        if (size < sample->offsets[2]) {
            const char *cause = size < sample->offsets[1] ? "header is cut off" : "first moment";
            assert_refused(&cut, size < SIGNATURE_BYTES ? "not a Sortie replay" : cause);
            continue;
        }
        Replay *replay = tape_open(&cut, &(Error){0});
        const double whole_s = size < sample->offsets[3] ? CHUNK_S : 2 * CHUNK_S;
        assert_near(replay_read(replay, SECONDS, SECONDS, &sample->frame), whole_s, 0);
        assert_int_equal(sample->frame.counts[TABLE_PILOTS], 4);
        if (size != sample->offsets[2] && size != sample->offsets[3]) {
            assert_contains(replay_flaw(replay), "cut off");
        }
        replay_close(replay);
    }
}

TEST(a_damaged_chunk_is_skipped) {
    Sample *sample = *state;
    uint8_t *byte = &sample->bytes.data[(sample->offsets[2] + sample->offsets[3]) / 2];
    *byte ^= 0x10;
    Replay *replay = tape_open(&sample->bytes, &(Error){0});
    assert_near(replay_read(replay, 0, 1, &sample->frame), 1, 0);
    assert_null(replay_flaw(replay));
    assert_near(replay_read(replay, 1, CHUNK_S + 1, &sample->frame), 2 * CHUNK_S, 0);
    assert_int_equal(sample->frame.counts[TABLE_PILOTS], 4);
    assert_contains(replay_flaw(replay), "damaged");
    replay_close(replay);
    *byte ^= 0x10;
}

TEST(no_changed_byte_goes_unnoticed) {
    Sample *sample = *state;
    for (size_t at = 0; at < sample->bytes.size; at += 53) {
        sample->bytes.data[at] ^= 0xFF;
        Replay *replay = tape_open(&sample->bytes, &(Error){0});
        for (int32_t second = 0; replay != NULL && second < SECONDS; second++) {
            replay_read(replay, second, second, &sample->frame);
        }
        assert_true(replay == NULL || replay_flaw(replay) != NULL);
        replay_close(replay);
        sample->bytes.data[at] ^= 0xFF;
    }
}

TEST(a_newer_format_is_refused_by_number) {
    Sample *sample = *state;
    sample->bytes.data[8]++;
    assert_refused(&sample->bytes, "needs a newer Sortie: its format is 2");
    sample->bytes.data[8]--;
}

static json_t *header_of(const Sample *sample) {
    return json_loads((const char *)sample->bodies[0].data, 0, NULL);
}

// The sample's opening with this header, which it frees.
static Bytes opening_with(const Sample *sample, json_t *document) {
    const Bytes *old = &sample->bodies[0];
    const size_t old_length = strlen((const char *)old->data);
    char *text = json_dumps(document, 0);
    Bytes header = {0};
    Bytes out = {0};
    bytes_append(&header, text, strlen(text));
    bytes_append(&header, old->data + old_length, old->size - old_length);
    replay_write_opening(&out, &header);
    free(header.data);
    free(text);
    json_decref(document);
    return out;
}

static void rename_in(json_t *document, const char *list, size_t value) {
    json_array_set_new(json_object_get(json_object_get(document, "names"), list), value,
                       json_string("from_the_future"));
}

// It has a mode, a rule, a kind of shot, a field, a table and a kind of block that are unknown
// here.
static Bytes from_newer_game(const Sample *sample) {
    static const uint8_t portals[] = {2, 0, 0, 1, 9, 2, 7, 7, 0, 0, 0, 0};
    json_t *document = header_of(sample);
    json_t *tables = json_object_get(document, "tables");
    json_object_set_new(document, "mode", json_string("race"));
    json_object_set_new(json_object_get(document, "rules"), "laps", json_string("3"));
    json_object_set_new(json_object_get(document, "rules"), "armour", json_string("1e99"));
    rename_in(document, "shot", SHOT_GUN);
    json_t *health = NULL;
    size_t at = 0;
    json_array_foreach(json_object_get(json_array_get(tables, TABLE_BODIES), "fields"), at,
                       health) {
        if (strcmp(json_string_value(json_object_get(health, "name")), "health") == 0) {
            json_object_set_new(health, "name", json_string("morale"));
        }
    }
    json_array_insert_new(tables, 0,
                          json_pack("{ss s[{ss ss}]}", "name", "portals", "fields", "name", "swirl",
                                    "curve", "spline"));
    Bytes out = opening_with(sample, document);
    for (size_t i = 1; i < BLOCKS; i++) {
        Bytes plain = {0};
        bytes_append(&plain, portals, sizeof portals);
        block_write(&out, (BlockHead){.type = 0x57454E41}, &plain, NULL, 0);
        bytes_append(&plain, sample->bodies[i].data, sample->bodies[i].size);
        block_write(&out, sample->heads[i], &plain, NULL, 0);
        free(plain.data);
    }
    return out;
}

TEST(what_a_newer_game_added_is_skipped) {
    Sample *sample = *state;
    const Bytes newer = from_newer_game(sample);
    Replay *replay = tape_open(&newer, &(Error){0});
    Replay *original = tape_open(&sample->bytes, &(Error){0});
    ReplayFrame *known = &sample->frame;
    ReplayFrame *frame = memory_alloc(1, sizeof *frame);
    assert_string_equal(replay_header(replay)->mode_name, "race");
    assert_int_equal(replay_header(replay)->arena.mode, MODE_DEATHMATCH);
    uint32_t skipped = 0;
    for (int32_t tick = 0; tick < SECONDS * TICKS_PER_S; tick += 7) {
        const double time_s = (double)tick / TICKS_PER_S;
        replay_read(original, time_s, time_s, known);
        replay_read(replay, time_s, time_s, frame);
        uint32_t bullets = 0;
        for (uint32_t i = 0; i < known->counts[TABLE_SHOTS]; i++) {
            bullets += known->shots[i].kind == SHOT_GUN;
        }
        assert_int_equal(frame->counts[TABLE_SHOTS], known->counts[TABLE_SHOTS] - bullets);
        assert_int_equal(frame->counts[TABLE_BODIES], known->counts[TABLE_BODIES]);
        for (uint32_t i = 0; i < known->counts[TABLE_BODIES]; i++) {
            known->bodies[i].health = 0;
            assert_memory_equal(&frame->bodies[i], &known->bodies[i], sizeof(SceneBody));
        }
        skipped += bullets;
    }
    assert_true(skipped > 0);
    assert_null(replay_flaw(replay));
    replay_close(replay);
    replay_close(original);
    free(frame);
    free(newer.data);
}

TEST(a_file_past_the_limits_is_refused) {
    Sample *sample = *state;
    json_t *document = header_of(sample);
    json_object_set_new(json_object_get(document, "map"), "width", json_integer(1 << 20));
    Bytes bytes = opening_with(sample, document);
    assert_refused(&bytes, "its map is not between");
    free(bytes.data);

    // A few bytes claim any number of rows, since a column's zeros are left off.
    const uint32_t counts[] = {UINT32_MAX, CHUNK_MAX_ROWS};
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        Bytes plain = {0};
        bytes_put_number(&plain, counts[i]);
        bytes = opening_with(sample, header_of(sample));
        block_write(&bytes, sample->heads[1], &plain, NULL, 0);
        assert_refused(&bytes, "damaged");
        free(plain.data);
        free(bytes.data);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cut_file_plays_its_whole_chunks),
        cmocka_unit_test(a_damaged_chunk_is_skipped),
        cmocka_unit_test(no_changed_byte_goes_unnoticed),
        cmocka_unit_test(a_newer_format_is_refused_by_number),
        cmocka_unit_test(what_a_newer_game_added_is_skipped),
        cmocka_unit_test(a_file_past_the_limits_is_refused),
    };
    return cmocka_run_group_tests(tests, make_sample, free_sample);
}
