#include "sim/modes/offers.h"

#include "sim/modes/squad.h"
#include "sim/view/offer.h"
#include "sim/world/upgrades.h"

enum { OPENS_AFTER_TICKS = TICKS_PER_S };

static UpgradeSet deal(World *world, UpgradeSet owned) {
    UpgradeSet deck = ALL_UPGRADES & ~owned;
    for (Upgrade upgrade = 0; world->player_count == 1 && upgrade < UPGRADE_COUNT; upgrade++) {
        deck &= upgrade_specs[upgrade].needs_team ? ~UPGRADE_BIT(upgrade) : ALL_UPGRADES;
    }
    UpgradeSet hand = 0;
    for (int32_t i = 0; i < OFFER_GATES && deck != 0; i++) {
        UpgradeSet rest = deck;
        for (uint32_t n = rng_below(&world->rng, (uint32_t)__builtin_popcount(deck)); n > 0; n--) {
            rest &= rest - 1;
        }
        hand |= UPGRADE_BIT(upgrades_first(rest));
        deck &= ~hand;
    }
    return hand;
}

static void tend_gates(World *world, Player *player, const Body *plane) {
    Offer *offer = &player->status.offer;
    const Gates gates = offer_gates(offer, &world->arena->map, plane->pose.position);
    offer->x_px = (uint32_t)gates.centre.x;
    offer->y_px = (uint32_t)gates.centre.y;
    player->offer_ticks += player->offer_ticks < OPENS_AFTER_TICKS;
    for (uint32_t i = 0; i < gates.count; i++) {
        if (vec2_distance(gates.positions[i], plane->pose.position) > GATE_RADIUS_PX) {
            continue;
        }
        if (offer->is_open) {
            *offer = (Offer){0};
            upgrades_grant(world, plane->id.index, UPGRADE_BIT(gates.upgrades[i]));
            world_emit(world, EVENT_UPGRADE, plane, NO_INDEX, gates.upgrades[i]);
        }
        return; // they do not open on top of the player
    }
    offer->is_open = player->offer_ticks == OPENS_AFTER_TICKS;
}

bool offers_step(World *world, int32_t earned) {
    bool is_choosing = false;
    for (uint32_t n = 0; n < world->player_count; n++) {
        const PlayerSlot slot = world->active_slots[n];
        Player *player = &world->players[slot];
        OwnStatus *status = &player->status;
        const Body *plane = &world->bodies[slot];
        if (!player_has_vehicle(world, slot)) {
            is_choosing |= player->returning && __builtin_popcount(status->upgrades) < earned;
            status->offer.is_open = false;
            player->offer_ticks = 0;
            continue;
        }
        if (status->offer.upgrades == 0 && __builtin_popcount(status->upgrades) < earned) {
            status->offer = (Offer){.upgrades = deal(world, status->upgrades),
                                    .x_px = (uint32_t)plane->pose.position.x,
                                    .y_px = (uint32_t)plane->pose.position.y};
            player->offer_ticks = 0;
        }
        if (status->offer.upgrades != 0) {
            is_choosing |= squad_includes(world, slot);
            tend_gates(world, player, plane);
        }
    }
    return is_choosing;
}
