#include "tests/host/table.h"

#include <stdio.h>

#include "base/memory.h"
#include "net/enet_transport.h"
#include "net/udp_path.h"
#include "platform/control.h"
#include "server/admin/console.h"

Table *table_create(const char *settings) {
    Error error;
    Config config = config_defaults();
    Rotation rotation;
    require(config_parse(&config, "table.ini", settings, strlen(settings), &error));
    require(rotation_load(&config, 1, &rotation, &error));
    NetPath *path = udp_path_listen(address_ipv4(ADDRESS_LOOPBACK, 0), &error);
    require(path != NULL);
    Transport *transport = enet_transport_listen(
        path, &(ListenSetup){.max_clients = (uint32_t)config.max_players}, &error);
    require(transport != NULL);
    HostSetup setup = {.max_players = config.max_players,
                       .seed = 1,
                       .address = udp_path_address(path),
                       .started_us = clock_now_us()};
    const char *folder = config.state_dir[0] != '\0' ? config.state_dir : NULL;
    require(store_open(folder, setup.log, &setup.store, &error) == DATABASE_OPENED);
    Table *table = memory_alloc(1, sizeof *table);
    table->host = host_create(&setup, config, rotation, transport);
    table->now_us = setup.started_us;
    return table;
}

void table_destroy(Table *table) {
    for (uint32_t i = 0; i < table->player_count; i++) {
        player_leave(&table->players[i]);
    }
    Store *store = table->host->setup.store;
    Transport *transport = table->host->transport;
    host_destroy(table->host);
    transport->destroy(transport);
    require(store_stop(store, clock_now_us() + 60 * US_PER_S));
    store_destroy(store);
    free(table);
}

void table_run(Table *table, double seconds) {
    for (int tick = 0; tick < seconds * TICKS_PER_S; tick++) {
        table->now_us += (int64_t)TICK_US;
        for (uint32_t i = 0; i < table->player_count; i++) {
            player_update(&table->players[i], table->now_us);
        }
        host_tick(table->host, table->now_us);
    }
}

Player *table_join(Table *table, const char *name, uint8_t identity, uint32_t address) {
    require(table->player_count < RIG_MAX_PLAYERS);
    const uint32_t host = (ADDRESS_LOOPBACK & ~0xFFU) | address;
    Player *player = &table->players[table->player_count++];
    Error error;
    NetPath *path = udp_path_listen(address_ipv4(host, 0), &error);
    require(path != NULL);
    if (impairment_is_set(table->impairment)) {
        path = bad_path_create(path, table->impairment, identity);
    }
    const DialSetup dial = {.servers = {1, {table->host->setup.address}}};
    Transport *transport = enet_transport_dial_over(path, &dial, table->now_us, &error);
    require(transport != NULL);
    player_join(player, name, identity, NULL, transport, table->now_us);
    for (int tenth = 0; client_state(player->client) < CLIENT_PLAYING; tenth++) {
        require(tenth < 600);
        table_run(table, 0.1);
    }
    return player;
}

const char *table_say(Table *table, Player *player, const char *text) {
    player->heard[0] = '\0';
    client_say(player->client, CHAT_ALL, text);
    table_run(table, 2);
    return player->heard;
}

Output table_command(Table *table, const char *line) {
    const Reply reply = console_execute(table->host, NULL, line);
    Output output = {.code = (int)reply.code};
    snprintf(output.text, sizeof output.text, "%s", reply.text);
    reply_destroy(reply);
    return output;
}

Output table_commandf(Table *table, const char *format, ...) {
    char line[COMMAND_BYTES];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    return table_command(table, line);
}

void table_leave(Table *table, Player *player) {
    const PlayerSlot slot = client_slot(player->client);
    player_leave(player);
    for (int tenth = 0; server_player(table->host->server, slot, &(PlayerInfo){0}); tenth++) {
        require(tenth < 600);
        table_run(table, 0.1);
    }
}

PlayerInfo table_info(const Table *table, const Player *player) {
    PlayerInfo info;
    require(client_state(player->client) == CLIENT_PLAYING);
    require(server_player(table->host->server, client_slot(player->client), &info));
    return info;
}
