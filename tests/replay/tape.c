#include "tests/replay/tape.h"

#include "base/memory.h"
#include "server/maps/catalog.h"
#include "server/recording/world_frame.h"
#include "tests/support/rules.h"
#include "tests/support/test.h"

BotMatch *tape_match(Mode mode, const char *map, const char *rules, int32_t players) {
    const Rules chosen = test_rules(rules);
    Map loaded;
    require(catalog_load(map, players, 1, &loaded, &(Error){0}));
    BotMatch *match = bot_match_create(mode, &chosen, loaded, players, 7);
    for (int32_t i = 0; i < players; i++) {
        bot_match_add_bot(match, SKILL_NORMAL, false);
    }
    return match;
}

Tape tape_begin(const Arena *arena) {
    Tape tape = {.writer = replay_writer_create(TICKS_PER_S),
                 .frame = memory_alloc(1, sizeof(ReplayFrame))};
    Bytes header = {0};
    replay_header_write(&header, &(ReplayAbout){1798500000, TICKS_PER_S, false, "Tape"}, arena);
    replay_write_opening(&tape.bytes, &header);
    free(header.data);
    return tape;
}

void tape_step(Tape *tape, BotMatch *match) {
    bot_match_step(match);
    ReplayFrame *frame = tape->frame;
    world_frame_fill(match->world, frame);
    frame->counts[TABLE_SEATS] = match->player_count;
    for (PlayerSlot slot = 0; slot < match->player_count; slot++) {
        const OwnStatus *status = world_player(match->world, slot);
        frame->seats[slot] = (ReplaySeat){
            {slot, .bot = true, .team = (Team)status->team, .color = slot % PLAYER_COLORS},
            status->score,
            status->deaths};
        snprintf(frame->seats[slot].entry.name, NAME_BYTES, "Bot %u", slot);
    }
    const FrameRows rows = frame_rows(frame);
    replay_writer_add(tape->writer, &rows, 1, &tape->bytes);
}

Bytes tape_end(Tape *tape) {
    replay_writer_flush(tape->writer, &tape->bytes);
    replay_writer_destroy(tape->writer);
    free(tape->frame);
    return tape->bytes;
}

Bytes tape_record(BotMatch *match, int32_t seconds) {
    Tape tape = tape_begin(&match->arena);
    for (int32_t tick = 0; tick <= seconds * TICKS_PER_S; tick++) {
        tape_step(&tape, match);
    }
    bot_match_destroy(match);
    return tape_end(&tape);
}

Replay *tape_open(const Bytes *bytes, Error *error) {
    FILE *file = fmemopen(bytes->data, bytes->size, "rb");
    require(file != NULL);
    return replay_open_stream(file, error);
}
