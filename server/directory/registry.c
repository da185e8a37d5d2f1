// Registered servers, and the list of those that asked to be in it.
#include "server/directory/state.h"

#include "platform/clock.h"

// For all who ask together: 4,000 pages a second, which is at most 5 MB.
static const Rate page_rate = {.burst = 4000, .every_us = US_PER_S / 4000};

PeerId registry_find(const Directory *directory, const InviteCode *code) {
    PeerId id = 0;
    while (id < DIRECTORY_PLACES && !(directory->peers[id].role == ROLE_SERVER &&
                                      invite_code_equal(&directory->peers[id].code, code))) {
        id++;
    }
    return id;
}

// The server has restarted or connected afresh, so those whom it had relayed go on by the new way.
static void replace(Directory *directory, PeerId earlier, PeerId later) {
    for (Peer *peer = directory->peers; peer < directory->peers + DIRECTORY_PLACES; peer++) {
        if (peer->role >= ROLE_INTRODUCED && peer->server == earlier) {
            peer->server = later;
        }
    }
    directory_dismiss(directory, earlier, REASON_KICKED);
}

static Reason admit(Directory *directory, PeerId id, const Registration *registration) {
    const HandshakeHash handshake = wire_handshake_hash(directory->wire, id);
    if (!server_card_is_proven(&registration->signed_card, &handshake)) {
        return REASON_BAD_KEY;
    }
    const InviteCode code = server_card_code(&registration->signed_card.card);
    const PeerId earlier = registry_find(directory, &code);
    if (earlier < DIRECTORY_PLACES) {
        replace(directory, earlier, id);
    } else if (directory->stats.servers >= (uint32_t)directory->limits.max_servers) {
        return REASON_FULL;
    }
    directory->peers[id].code = code;
    directory->registrations[id] = *registration;
    directory_set_role(directory, id, ROLE_SERVER);
    directory->stats.registrations++;
    log_write(&directory->log, LOG_INFO, "server %s registered, %s%s",
              address_text(wire_peer_address(directory->wire, id)).text,
              registration->is_listed ? "listed as " : "unlisted", registration->info.name);
    return REASON_NONE;
}

void registry_take(Directory *directory, PeerId id, const Registration *registration) {
    Peer *peer = &directory->peers[id];
    const Reason refusal =
        peer->role == ROLE_SERVER ? REASON_NONE : admit(directory, id, registration);
    if (refusal != REASON_NONE) {
        directory_dismiss(directory, id, refusal);
        return;
    }
    const SignedCard proven = directory->registrations[id].signed_card;
    directory->registrations[id] = *registration;
    directory->registrations[id].signed_card = proven;
    peer->expires_us = directory->now_us + (int64_t)REGISTRATION_LASTS_S * US_PER_S;
    directory_send(directory, id,
                   &(DirectoryMessage){.kind = DIRECTORY_REGISTERED,
                                       .seen_at = wire_peer_address(directory->wire, id)});
}

static bool entry_at(const Directory *directory, PeerId id, ListEntry *entry) {
    const Registration *registration = &directory->registrations[id];
    if (directory->peers[id].role != ROLE_SERVER || !registration->is_listed) {
        return false;
    }
    *entry = (ListEntry){id, directory->peers[id].code, wire_peer_address(directory->wire, id),
                         registration->round_trip_ms, registration->info};
    return true;
}

void registry_send_pages(Directory *directory, PeerId to, uint32_t first_place) {
    uint32_t place = first_place;
    for (uint32_t sent = 1; sent <= PAGES_PER_ASK && place < DIRECTORY_PLACES &&
                            rate_limit_take(&directory->pages, page_rate, directory->now_us);
         sent++) {
        DirectoryMessage message = {.kind = DIRECTORY_PAGE, .page.first = place};
        ListEntry entry;
        while (place < DIRECTORY_PLACES &&
               (!entry_at(directory, place, &entry) || list_page_add(&message.page, &entry))) {
            place++;
        }
        message.page.end = place;
        message.page.is_last = sent == PAGES_PER_ASK || place == DIRECTORY_PLACES;
        directory_send(directory, to, &message);
        directory->stats.pages++;
    }
}

uint32_t directory_copy_list(const Directory *directory, ListEntry *entries) {
    uint32_t count = 0;
    for (PeerId id = 0; id < DIRECTORY_PLACES; id++) {
        count += entry_at(directory, id, &entries[count]);
    }
    return count;
}
