#include "server/host/ballot.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "platform/clock.h"

enum { COUNT_EVERY_US = 200 * US_PER_MS };

typedef struct {
    uint32_t count;
    Card cards[BALLOT_CARDS];
} Hand;

static bool takes_votes(const Host *host) {
    return host->config.votes && !host->draining;
}

static void add_card(Hand *hand, const LoadedMap *map, Mode mode) {
    Card *card = &hand->cards[hand->count];
    *card = (Card){.place = hand->count++, .mode = mode};
    text_copy(card->map, sizeof card->map, map->map.name);
    if (!loaded_map_is_random(map)) {
        card->sketch = map_sketch_make(&map->map);
    }
}

static bool can_add(const Host *host, const Hand *hand, const LoadedMap *map, Mode mode) {
    bool fits = rotation_find(&host->rotation, map->map.name) == map &&
                (map->choice.has_mode ? map->choice.mode == mode : loaded_map_suits(map, mode));
    for (uint32_t i = 0; i < hand->count; i++) {
        fits &= hand->cards[i].mode != mode || strcmp(hand->cards[i].map, map->map.name) != 0;
    }
    return fits;
}

// Draws by the round's number, and so leaves the luck of a seeded match alone.
static void deal(const Host *host, Hand *hand, Mode mode, Rng *rng) {
    const LoadedMap *drawn = NULL;
    uint32_t seen = 0;
    for (uint32_t i = 0; i < host->rotation.count; i++) {
        const LoadedMap *map = &host->rotation.maps[i];
        if (can_add(host, hand, map, mode) && rng_below(rng, ++seen) == 0) {
            drawn = map;
        }
    }
    if (drawn != NULL) {
        add_card(hand, drawn, mode);
    }
}

void ballot_open(Host *host) {
    if (!takes_votes(host)) {
        return;
    }
    Mode next_mode = host->mode;
    const LoadedMap *next = host_coming_map(host, &next_mode);
    const Mode playing = server_arena(host->server)->mode;
    Rng rng = {host->setup.seed + server_stats(host->server).rounds};
    Hand hand = {0};
    add_card(&hand, next, next_mode);
    deal(host, &hand, playing, &rng);
    const uint32_t first = rng_below(&rng, MODE_COUNT);
    for (uint32_t i = 0; i < MODE_COUNT && hand.count < BALLOT_CARDS; i++) {
        const Mode mode = (Mode)((first + i) % MODE_COUNT);
        if (mode != playing && mode != hand.cards[0].mode) {
            deal(host, &hand, mode, &rng);
        }
    }
    server_offer_cards(host->server, hand.cards, hand.count);
}

typedef struct {
    Address address;
    uint32_t card;
} Pick;

static int compare_picks(const void *left, const void *right) {
    const Pick *a = left;
    const Pick *b = right;
    return a->card != b->card ? (int)a->card - (int)b->card
                              : compare_ip_addresses(a->address, b->address);
}

// The card with the most addresses leads, so that nobody wins by starting more clients; then that
// with the most people, and then the first.
static Ballot count(const Host *host) {
    Ballot ballot = {.card_count = server_ballot(host->server)->card_count};
    Pick *picks = memory_alloc((size_t)host->setup.max_players, sizeof *picks);
    uint32_t pick_count = 0;
    PlayerInfo player;
    for (PlayerSlot slot = 0; host_next_player(host, &slot, &player);) {
        if (player.pick < ballot.card_count) {
            picks[pick_count++] = (Pick){player.address, player.pick};
        }
    }
    qsort(picks, pick_count, sizeof *picks, compare_picks);
    uint32_t addresses[BALLOT_CARDS] = {0};
    for (uint32_t i = 0; i < pick_count; i++) {
        ballot.picks[picks[i].card]++;
        addresses[picks[i].card] += i == 0 || compare_picks(&picks[i], &picks[i - 1]) != 0;
    }
    free(picks);
    for (uint32_t card = 1; card < ballot.card_count; card++) {
        const bool leads = addresses[card] != addresses[ballot.leader]
                               ? addresses[card] > addresses[ballot.leader]
                               : ballot.picks[card] > ballot.picks[ballot.leader];
        ballot.leader = leads ? card : ballot.leader;
    }
    return ballot;
}

void ballot_update(Host *host) {
    if (server_ballot(host->server)->card_count > 0 && host->now_us >= host->next_ballot_count_us) {
        const Ballot ballot = takes_votes(host) ? count(host) : (Ballot){0};
        server_show_ballot(host->server, &ballot);
        host->next_ballot_count_us = host->now_us + COUNT_EVERY_US;
    }
}

const LoadedMap *ballot_choice(const Host *host, Mode *mode) {
    const uint32_t leader = takes_votes(host) ? count(host).leader : 0;
    if (leader == 0) {
        return NULL;
    }
    // A reload may have replaced the maps since the cards were dealt.
    const Card *card = server_card(host->server, leader);
    const LoadedMap *map = rotation_find(&host->rotation, card->map);
    *mode = card->mode;
    return map != NULL && loaded_map_allows(map, card->mode, &(Error){0}) ? map : NULL;
}
