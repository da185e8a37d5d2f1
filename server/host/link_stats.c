#include "server/host/link_stats.h"

const double link_ping_bounds_s[LINK_BOUNDS] = {0.025, 0.05, 0.075, 0.1, 0.15, 0.2, 0.3, 0.5, 1};
const double link_loss_bounds[LINK_BOUNDS] = {0.001, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5};

static void add(LinkHistogram *histogram, const double bounds[LINK_BOUNDS], double value) {
    uint32_t bucket = 0;
    while (bucket < LINK_BOUNDS && value > bounds[bucket]) {
        bucket++;
    }
    histogram->counts[bucket]++;
    histogram->sum += value;
}

void link_stats_sample(LinkStats *stats, const Server *server, int32_t max_players) {
    stats->turn = (stats->turn + 1) % TICKS_PER_S;
    for (uint32_t slot = stats->turn; slot < (uint32_t)max_players; slot += TICKS_PER_S) {
        PlayerInfo player;
        // The server's own bots have no ping, nor has a client before its first acknowledgement.
        if (server_player(server, (PlayerSlot)slot, &player) && player.ping_ms > 0) {
            const ClientKind kind = client_kind_of(&player);
            add(&stats->ping_s[kind], link_ping_bounds_s, player.ping_ms / 1000.0);
            add(&stats->loss[kind], link_loss_bounds, (double)player.loss_share);
        }
    }
}
