// sortie-golden: hashes every tick of a long bot match in each mode. With a file, it checks the
// hashes against it. It needs only libc, so scripts/check-determinism can build it any way at all.
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/hash.h"
#include "base/memory.h"
#include "platform/file.h"
#include "sim/motion/map_random.h"
#include "tests/ai/bot_match.h"

enum { PLAYERS = 4, MATCH_TICKS = 5 * 60 * TICKS_PER_S };

static Map ledges(void) {
    Map map = map_create("ledges", 48, 24);
    map.side_view = true;
    for (int32_t y = 20; y > 6; y -= 3) {
        for (int32_t x = 0; x < map.width; x++) {
            if ((x + 2 * y) % 12 < 5) {
                map_set_wall(&map, x, y);
            }
        }
    }
    return map;
}

static void play(const char *name, Mode mode, Difficulty difficulty, Map map, char *line,
                 size_t capacity) {
    Rules rules = rules_preset(difficulty);
    rules.score_limit = 0;
    rules.plane_lives = 255;
    BotMatch *match = bot_match_create(mode, &rules, map, PLAYERS, 2026);
    for (int32_t i = 0; i < PLAYERS; i++) {
        bot_match_add_bot(match, i % 2 ? SKILL_NORMAL : SKILL_HARD, false);
    }
    uint64_t hash = 0;
    for (int32_t tick = 0; tick < MATCH_TICKS; tick++) {
        bot_match_step(match);
        hash = hash_add(hash, world_hash(match->world));
    }
    snprintf(line, capacity, "%s %016" PRIx64 " kills=%" PRIu64 " wave=%u\n", name, hash,
             world_totals(match->world).kills, world_status(match->world)->wave);
    bot_match_destroy(match);
}

int main(int argc, char **argv) {
    const struct {
        const char *name;
        Mode mode;
        Difficulty difficulty;
        Map map;
    } matches[] = {{"coop", MODE_COOP, DIFFICULTY_NORMAL, map_random(64, 36, 1)},
                   {"classic", MODE_COOP, DIFFICULTY_CLASSIC, map_random(64, 36, 2)},
                   {"deathmatch", MODE_DEATHMATCH, DIFFICULTY_NORMAL, map_random(48, 27, 3)},
                   {"teams", MODE_TEAMS, DIFFICULTY_NORMAL, map_random(48, 27, 4)},
                   {"side-view", MODE_DEATHMATCH, DIFFICULTY_NORMAL, ledges()},
                   {"ctf", MODE_CTF, DIFFICULTY_NORMAL, map_random(48, 27, 5)},
                   {"conquest", MODE_CONQUEST, DIFFICULTY_NORMAL, map_random(64, 36, 6)}};
    char text[1024] = "";
    for (size_t i = 0; i < COUNT_OF(matches); i++) {
        play(matches[i].name, matches[i].mode, matches[i].difficulty, matches[i].map,
             text + strlen(text), sizeof text - strlen(text));
    }
    fputs(text, stdout);
    FileBytes expected = {0};
    Error error = {
        "The hashes differ. If you meant to change the game, save this output as the file."};
    const bool agrees = argc < 2 || (file_read(argv[1], sizeof text, &expected, &error) &&
                                     strcmp(expected.data, text) == 0);
    free(expected.data);
    if (!agrees) {
        fprintf(stderr, "%s\n", error.message);
    }
    return agrees ? EXIT_OK : EXIT_FAILED;
}
