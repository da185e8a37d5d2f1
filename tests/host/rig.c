#include "tests/host/rig.h"

#include <netinet/in.h>
#include <signal.h>
#include <stdio.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/memory.h"
#include "net/enet_transport.h"
#include "net/udp_path.h"

enum { MAX_ARGUMENTS = 48, PUMP_INTERVAL_US = 8000, PATIENCE_S = 60 };

Output run_program(const char *const *arguments) {
    Process process = process_start(arguments);
    Output output = {.code = process_wait(&process)};
    snprintf(output.text, sizeof output.text, "%s%s", process.out, process.err);
    process_destroy(&process);
    return output;
}

void expect_output(Output output, int code, const char *part, const char *file, int line) {
    check_contains(output.text, part, file, line);
    check_between(output.code, code, code, output.text, file, line);
}

bool output_has(Output output, const char *part) {
    return strstr(output.text, part) != NULL;
}

TestPath write_text(const TestPath *folder, const char *name, const char *text) {
    return scratch_write(folder, name, text, strlen(text));
}

// ---- Players ----

void player_join(Player *player, const char *name, uint8_t identity, const char *password,
                 Transport *transport, int64_t now_us) {
    const ClientSetup setup = {.name = name,
                               .password = password,
                               .identity = {{identity}},
                               .bot = strncmp(name, "Robot", 5) == 0};
    *player = (Player){.client = client_create(&setup, transport, now_us),
                       .brain = brain_create((BrainSetup){.skill = SKILL_HARD, .seed = identity})};
}

KeyText player_key(uint8_t identity) {
    const PlayerKey key =
        auth_answer(&(Identity){{identity}}, &(HandshakeHash){0}, &(PasswordKey){0}).key;
    return key_text(&key);
}

KeyText player_short_key(uint8_t identity) {
    KeyText key = player_key(identity);
    key.text[KEY_SHOWN_DIGITS] = '\0';
    return key;
}

static Input choose_input(void *context) {
    Player *player = context;
    const Arena *arena = client_arena(player->client);
    if (!player->fights || arena == NULL) {
        return (Input){0};
    }
    if (player->brain_epoch != client_epoch(player->client)) {
        player->brain_epoch = client_epoch(player->client);
        brain_reset(player->brain);
    }
    Scene scene;
    if (brain_is_due(player->brain) && client_scene(player->client, SCENE_FOR_BOT, &scene)) {
        brain_think(player->brain, arena, &scene);
    }
    return brain_act(player->brain, arena, client_vehicle(player->client));
}

void player_update(Player *player, int64_t now_us) {
    if (player->client == NULL) {
        return;
    }
    client_update(player->client, now_us, choose_input, player);
    for (ChatLine line; client_poll_chat(player->client, &line);) {
        const size_t used = strlen(player->heard);
        snprintf(player->heard + used, sizeof player->heard - used, "%s\n", line.text);
    }
}

void player_leave(Player *player) {
    if (player->brain != NULL) {
        brain_destroy(player->brain);
    }
    client_destroy(player->client);
    *player = (Player){0};
}

bool player_is_on(const Player *player, Mode mode, const char *map) {
    const Arena *arena = client_arena(player->client);
    return arena != NULL && arena->mode == mode && strcmp(arena->map.name, map) == 0;
}

// ---- The server ----

typedef struct {
    const char *items[MAX_ARGUMENTS];
    size_t count;
} ArgumentList;

static void add_arguments(ArgumentList *list, const char *const *more) {
    for (; *more != NULL; more++) {
        require(list->count + 1 < MAX_ARGUMENTS);
        list->items[list->count++] = *more;
    }
}

static Rig *start(const TestPath *state, const char *const *before, const char *const *after) {
    static const char program[] = SERVER_PROGRAM;
    ArgumentList list = {0};
    add_arguments(&list, before);
    add_arguments(&list, ARGS(program, "--bind", "127.0.0.1", "--port", "0", "--http",
                              "127.0.0.1:0", "--seed", "1", "--state-dir", state->text));
    add_arguments(&list, after);
    Rig *rig = memory_alloc(1, sizeof *rig);
    rig->state = state;
    rig->server = process_start(list.items);
    rig->port = process_await_port(&rig->server);
    static const char label[] = "http: 127.0.0.1:";
    const Output status = CTL(rig, "status");
    const char *http = strstr(status.text, label);
    require(http != NULL);
    rig->http_port = (uint16_t)strtol(http + strlen(label), NULL, 10);
    return rig;
}

Rig *rig_start(const TestPath *state, const char *const *flags) {
    return start(state, NO_FLAGS, flags);
}

Rig *rig_start_in_shell(const TestPath *state, const char *script) {
    return start(state, ARGS("sh", "-c", script, "sh"), NO_FLAGS);
}

void rig_stop(Rig *rig) {
    for (uint32_t i = 0; i < rig->player_count; i++) {
        player_leave(&rig->players[i]);
    }
    if (rig->server.pid > 0) {
        kill(rig->server.pid, SIGTERM);
        if (process_wait(&rig->server) != 0) {
            fail_msg("the server failed:\n%s", rig->server.err);
        }
    }
    process_destroy(&rig->server);
    free(rig);
}

Output rig_ctl(const Rig *rig, const char *const *words) {
    char port[8];
    snprintf(port, sizeof port, "%u", rig->port);
    ArgumentList list = {0};
    add_arguments(&list, ARGS("sortie-ctl", "--state-dir", rig->state->text, "--port", port));
    add_arguments(&list, words);
    return run_program(list.items);
}

int rig_connect_http(const Rig *rig) {
    const struct sockaddr_in address = {.sin_family = AF_INET,
                                        .sin_port = htons(rig->http_port),
                                        .sin_addr = {htonl(INADDR_LOOPBACK)}};
    const int fd = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    const struct timeval patience = {.tv_sec = PATIENCE_S};
    require(fd >= 0 && setsockopt(fd, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience) == 0);
    require(connect(fd, (const struct sockaddr *)&address, sizeof address) == 0);
    return fd;
}

Output rig_http(const Rig *rig, const char *method, const char *path) {
    const int fd = rig_connect_http(rig);
    dprintf(fd, "%s %s HTTP/1.0\r\n\r\n", method, path);
    char response[OUTPUT_BYTES] = "";
    recv(fd, response, sizeof response - 1, MSG_WAITALL);
    close(fd);
    const char *body = strstr(response, "\r\n\r\n");
    require(body != NULL);
    Output output = {.code = (int)strtol(response + strlen("HTTP/1.1"), NULL, 10)};
    snprintf(output.text, sizeof output.text, "%s", body + 4);
    return output;
}

double rig_metric(const Rig *rig, const char *name) {
    char start_of_line[128];
    snprintf(start_of_line, sizeof start_of_line, "\n%s ", name);
    const Output metrics = rig_http(rig, "GET", "/metrics");
    const char *line = strstr(metrics.text, start_of_line);
    require(line != NULL);
    return strtod(line + strlen(start_of_line), NULL);
}

static Player *join(Rig *rig, const char *name, uint8_t identity, const char *password,
                    uint32_t address) {
    require(rig->player_count < RIG_MAX_PLAYERS);
    Player *player = &rig->players[rig->player_count++];
    Error error;
    NetPath *path = udp_path_listen(address_ipv4((ADDRESS_LOOPBACK & ~0xFFU) | address, 0), &error);
    require(path != NULL);
    const DialSetup dial = {.servers = {1, {address_ipv4(ADDRESS_LOOPBACK, rig->port)}}};
    Transport *transport = enet_transport_dial_over(path, &dial, clock_now_us(), &error);
    require(transport != NULL);
    player_join(player, name, identity, password, transport, clock_now_us());
    AWAIT(rig, client_state(player->client) >= CLIENT_PLAYING);
    return player;
}

Player *rig_join(Rig *rig, const char *name, uint8_t identity, const char *password) {
    return join(rig, name, identity, password, 1);
}

Player *rig_join_from(Rig *rig, const char *name, uint8_t identity, uint32_t address) {
    return join(rig, name, identity, NULL, address);
}

void rig_pump(Rig *rig, int64_t start_us, const char *awaited) {
    if (clock_now_us() - start_us > PATIENCE_S * US_PER_S) {
        process_await(&rig->server, "listening on");
        fail_msg("never came true: %s\n%s", awaited, rig->server.err);
    }
    usleep(PUMP_INTERVAL_US);
    for (uint32_t i = 0; i < rig->player_count; i++) {
        player_update(&rig->players[i], clock_now_us());
    }
}
