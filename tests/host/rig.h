// rig.h: a real sortie-server on loopback, with sortie-ctl, HTTP and real client cores to reach it.
#pragma once

#include "ai/brain.h"
#include "client/core/client.h"
#include "platform/clock.h"
#include "server/store/bans.h"
#include "tests/support/process.h"
#include "tests/support/test.h"

enum { RIG_MAX_PLAYERS = 8, OUTPUT_BYTES = 1 << 15 };

#define SERVER_PROGRAM SORTIE_BIN_DIR "/sortie-server"
#define FIXTURES SORTIE_SOURCE_DIR "/tests/host/fixtures"
#define NO_FLAGS ((const char *const[]){NULL})

typedef struct {
    int code;                // the exit code, or the HTTP status
    char text[OUTPUT_BYTES]; // stdout and then stderr, or the body
} Output;

Output run_program(const char *const *arguments);
#define RUN(...) run_program(ARGS(__VA_ARGS__))
void expect_output(Output output, int code, const char *part, const char *file, int line);
#define assert_output(output, code, part) expect_output(output, code, part, __FILE__, __LINE__)
bool output_has(Output output, const char *part);
TestPath write_text(const TestPath *folder, const char *name, const char *text);

typedef struct {
    Client *client;
    bool fights; // or does nothing
    Brain *brain;
    uint32_t brain_epoch;
    char heard[8192]; // every line of chat
} Player;

// `identity` picks the key. A name that starts with "Robot" claims to be a bot.
void player_join(Player *player, const char *name, uint8_t identity, const char *password,
                 Transport *transport, int64_t now_us);
KeyText player_key(uint8_t identity);
KeyText player_short_key(uint8_t identity);
void player_update(Player *player, int64_t now_us);
void player_leave(Player *player);
bool player_is_on(const Player *player, Mode mode, const char *map);

typedef struct {
    Process server;
    const TestPath *state;
    uint16_t port, http_port;
    Player players[RIG_MAX_PLAYERS];
    uint32_t player_count;
} Rig;

// The state folder must outlive it.
Rig *rig_start(const TestPath *state, const char *const *flags);
// Runs `script` in sh, where "$@" is the server with the usual flags.
Rig *rig_start_in_shell(const TestPath *state, const char *script);
// Ends the server if it still runs, and checks that it does so cleanly.
void rig_stop(Rig *rig);

Output rig_ctl(const Rig *rig, const char *const *words);
#define CTL(rig, ...) rig_ctl(rig, ARGS(__VA_ARGS__))
int rig_connect_http(const Rig *rig);
Output rig_http(const Rig *rig, const char *method, const char *path);
// The value on the line of /metrics that starts with `name`.
double rig_metric(const Rig *rig, const char *name);

// Returns once they are playing or have been refused.
Player *rig_join(Rig *rig, const char *name, uint8_t identity, const char *password);
// From 127.0.0.0 plus `address`.
Player *rig_join_from(Rig *rig, const char *name, uint8_t identity, uint32_t address);
// Updates every player, and fails after a minute of calls with the same `start_us`.
void rig_pump(Rig *rig, int64_t start_us, const char *awaited);

#define AWAIT(rig, condition)                                                                      \
    for (const int64_t start_us = clock_now_us(); !(condition);)                                   \
    rig_pump(rig, start_us, #condition)
