#include "server/core/bots.h"

#include <stdio.h>

#include "base/memory.h"
#include "base/text.h"
#include "server/core/seats.h"

static const char *const call_signs[] = {
    "Kestrel",  "Anvil",   "Comet",   "Jackal", "Pylon",   "Ember",  "Magpie", "Rivet",
    "Zephyr",   "Badger",  "Quartz",  "Osprey", "Tinder",  "Walrus", "Nimbus", "Gecko",
    "Falchion", "Heron",   "Bramble", "Cinder", "Drifter", "Flint",  "Gannet", "Hazel",
    "Ingot",    "Juniper", "Kodiak",  "Lynx",   "Marlin",  "Nettle", "Otter",  "Puffin"};
static const char *const epithets[] = {
    "Bold",  "Sly",    "Iron",  "Lucky", "Swift", "Grim",  "Wild",   "Old",
    "Tiny",  "Big",    "Rusty", "Quiet", "Mad",   "Jolly", "Lone",   "Keen",
    "Dusty", "Stormy", "Brisk", "Calm",  "Gruff", "Hasty", "Noble",  "Plucky",
    "Rowdy", "Salty",  "Stout", "Wily",  "Young", "Zany",  "Frosty", "Nimble"};

// A call sign, and once those have run out, an epithet before it. A thousand seats have no two
// alike.
static void name_bot(char name[NAME_BYTES], size_t seat) {
    const char *call_sign = call_signs[seat % COUNT_OF(call_signs)];
    const size_t lap = seat / COUNT_OF(call_signs);
    if (lap == 0) {
        text_copy(name, NAME_BYTES, call_sign);
    } else {
        snprintf(name, NAME_BYTES, "%s %s", epithets[(seat + lap) % COUNT_OF(epithets)], call_sign);
    }
}

static void add_bot(Server *server) {
    PlayerInfo info = {.bot = true};
    name_bot(info.name, seats_find_free(server));
    const PlayerSlot slot = seats_occupy(server, &info, NULL);
    Seat *seat = &server->seats[slot];
    seat->brain = brain_create(
        (BrainSetup){.skill = server->setup.policy.bot_skill, .seed = rng_next(&server->rng)});
    seat->scene_builder = scene_builder_create_for_bot();
    seats_enter_world(server, slot);
}

bool bots_give_way(Server *server) {
    for (int32_t slot = server->setup.max_players; slot-- > 0;) {
        if (server->seats[slot].brain != NULL) {
            seats_vacate(server, (PlayerSlot)slot, REASON_LEFT);
            return true;
        }
    }
    return false;
}

void bots_dismiss(Server *server) {
    while (bots_give_way(server)) {
    }
}

void bots_fill(Server *server) {
    const ServerStats *stats = &server->stats;
    const int32_t missing =
        server->setup.policy.bots - (int32_t)(stats->people - stats->spectators);
    const uint32_t wanted =
        (uint32_t)clamp_int(missing, 0, server->setup.max_players - (int32_t)stats->people);
    while (stats->bots < wanted) {
        add_bot(server);
    }
    while (stats->bots > wanted) {
        bots_give_way(server);
    }
}

Input bots_play(Server *server, PlayerSlot slot) {
    const Seat *seat = &server->seats[slot];
    if (brain_is_due(seat->brain)) {
        visibility_extract(server->visibility, (Viewer){slot, NO_INDEX}, server->view);
        scene_builder_build(seat->scene_builder, &server->arena, server->view, server->scene);
        brain_think(seat->brain, &server->arena, server->scene);
    }
    return brain_act(seat->brain, &server->arena, world_vehicle(server->world, slot));
}
