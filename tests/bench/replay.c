// sortie-bench-replay MODE MAP PLAYERS SECONDS FILE: records a match of bots at full speed, and
// prints the kB that a minute takes.
// sortie-bench-replay FILE: seeks all over a replay, and prints the time and memory that it took.
#include <stdlib.h>
#include <sys/resource.h>

#include "base/memory.h"
#include "platform/clock.h"
#include "replay/frame_scene.h"
#include "tests/replay/tape.h"

enum { SEEKS = 500 };

static int record(char **argv) {
    Mode mode = 0;
    while (mode < MODE_COUNT && strcmp(mode_names[mode], argv[1]) != 0) {
        mode++;
    }
    const int32_t seconds = (int32_t)strtol(argv[4], NULL, 10);
    FILE *file = mode < MODE_COUNT && seconds > 0 ? fopen(argv[5], "wb") : NULL;
    if (file == NULL) {
        return EXIT_BAD_USAGE;
    }
    // No limit ends the round, since a result screen takes almost no room.
    BotMatch *match =
        tape_match(mode, argv[2], "time-limit=0 score-limit=0 capture-limit=0 tickets=1000000",
                   (int32_t)strtol(argv[3], NULL, 10));
    Tape tape = tape_begin(&match->arena);
    int32_t ticks = 0;
    for (; ticks < seconds * TICKS_PER_S && world_status(match->world)->phase == PHASE_PLAYING;
         ticks++) {
        tape_step(&tape, match);
    }
    const Bytes bytes = tape_end(&tape);
    fwrite(bytes.data, 1, bytes.size, file);
    printf("{\"kb_per_minute\":%.0f}\n", (double)bytes.size / 1000 * 60 * TICKS_PER_S / ticks);
    free(bytes.data);
    bot_match_destroy(match);
    return fclose(file) == 0 ? EXIT_OK : EXIT_FAILED;
}

static int seek(const char *path) {
    Error error;
    const int64_t started_us = clock_now_us();
    Replay *replay = replay_open(path, &error);
    const int64_t open_us = clock_now_us() - started_us;
    if (replay == NULL) {
        fprintf(stderr, "%s\n", error.message);
        return EXIT_FAILED;
    }
    ReplayFrame *frame = memory_alloc(1, sizeof *frame);
    Scene *scene = memory_alloc(1, sizeof *scene);
    int64_t slowest_us = 0;
    for (int32_t i = 0; i < SEEKS; i++) {
        const double time_s = replay_duration_s(replay) * (i * 193 % SEEKS) / (SEEKS - 1);
        const int64_t before_us = clock_now_us();
        replay_read(replay, time_s, time_s, frame);
        frame_scene_of_world(frame, &replay_header(replay)->arena, 0, &(Vec2){0}, scene);
        const int64_t took_us = clock_now_us() - before_us;
        slowest_us = took_us > slowest_us ? took_us : slowest_us;
    }
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    printf("{\"duration_s\":%.2f,\"slowest_seek_ms\":%.2f,\"open_ms\":%.2f,\"mib\":%.2f}\n",
           replay_duration_s(replay), (double)slowest_us / US_PER_MS, (double)open_us / US_PER_MS,
           (double)usage.ru_maxrss / 1024);
    replay_close(replay);
    free(scene);
    free(frame);
    return EXIT_OK;
}

int main(int argc, char **argv) {
    if (argc != 2 && argc != 6) {
        fputs("usage: sortie-bench-replay [MODE MAP PLAYERS SECONDS] FILE\n", stderr);
        return EXIT_BAD_USAGE;
    }
    return argc == 2 ? seek(argv[1]) : record(argv);
}
