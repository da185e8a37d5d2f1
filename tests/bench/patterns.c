// What a screen full of a boss's shots costs to send, on a clean link and on a bad one. It runs on
// the virtual clock, where the shots on screen can be counted. Prints one JSON line.
#include <stdio.h>

#include "tests/match/match.h"

enum { MEASURED_S = 20 };

static uint32_t count_shots_on_screen(Pilot *pilot) {
    Scene *scene = &pilot->match->scene;
    uint32_t count = 0;
    const bool has_scene = client_scene(pilot->client, SCENE_FOR_BOT, scene);
    for (uint32_t i = 0; has_scene && i < scene->shot_count; i++) {
        count += rect_contains(scene->camera, scene->shots[i].position);
    }
    return count;
}

int main(void) {
    Match *match = match_create((MatchSetup){
        .mode = MODE_COOP,
        .map = "open",
        .rules =
            "upgrade-waves=0 start-wave=5 pattern-rate=30 pattern-speed=0.28 plane-lives=255"});
    Pilot *clean = match_join(match, (PilotSetup){.link = CLEAN_LINK, .hold_fire = true});
    Pilot *bad = match_join(match, (PilotSetup){.link = BAD_LINK, .hold_fire = true});
    match_run(match, 30);
    const uint64_t clean_before = client_stats(clean->client).traffic.bytes_in;
    const uint64_t bad_before = client_stats(bad->client).traffic.bytes_in;
    uint32_t shots = 0;
    for (int32_t second = 0; second < MEASURED_S; second++) {
        match_run(match, 1);
        shots += count_shots_on_screen(clean);
    }
    match_assert_in_step(match);
    printf("{\"shots\":%u,\"down\":%lu,\"down_on_bad_link\":%lu}\n", shots / MEASURED_S,
           (client_stats(clean->client).traffic.bytes_in - clean_before) / MEASURED_S,
           (client_stats(bad->client).traffic.bytes_in - bad_before) / MEASURED_S);
    match_destroy(match);
    return 0;
}
