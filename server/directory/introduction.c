// Tells a client and an invite's server where the other may be reached.
#include "server/directory/state.h"

static void add(AddressList *list, Address address) {
    if (list->count < MAX_ADDRESSES) {
        list->items[list->count++] = address;
    }
}

// Its private addresses are of use, and of concern, only to those behind the same router.
static AddressList server_addresses(const Registration *registration, Address proved,
                                    Address client) {
    AddressList list = {1, {proved}};
    if (registration->port != address_port(proved)) {
        add(&list, address_with_port(proved, registration->port));
    }
    const bool shares_router = address_group(proved) == address_group(client);
    for (uint32_t i = 0; i < registration->own.count; i++) {
        const Address own = registration->own.items[i];
        const AddressScope scope = address_scope(own);
        if ((scope == SCOPE_PUBLIC && !address_is_ipv4(own)) ||
            (scope == SCOPE_PRIVATE && shares_router)) {
            add(&list, own);
        }
    }
    return list;
}

static AddressList client_addresses(const AddressList *claimed, Address proved) {
    AddressList list = {1, {proved}};
    for (uint32_t i = 0; i < claimed->count; i++) {
        const Address own = claimed->items[i];
        if (address_scope(own) == SCOPE_PUBLIC && !address_is_ipv4(own) &&
            !address_equal(own, proved)) {
            add(&list, own);
        }
    }
    return list;
}

// A connection gets one code, so each guess costs a handshake.
void introduction_make(Directory *directory, PeerId client, const DirectoryMessage *join) {
    Peer *peer = &directory->peers[client];
    if (peer->role == ROLE_VISITOR) {
        peer->server = registry_find(directory, &join->meeting.code);
        if (peer->server == DIRECTORY_PLACES) {
            directory->stats.unknown_invites++;
            directory_dismiss(directory, client, REASON_UNKNOWN_INVITE);
            return;
        }
        directory_set_role(directory, client, ROLE_INTRODUCED);
        directory->stats.introductions++;
    }
    const Registration *registration = &directory->registrations[peer->server];
    const Address client_at = wire_peer_address(directory->wire, client);
    const Address server_at = wire_peer_address(directory->wire, peer->server);
    directory_send(directory, peer->server,
                   &(DirectoryMessage){.kind = DIRECTORY_INTRODUCTION,
                                       .meeting = {.token = join->meeting.token,
                                                   .addresses = client_addresses(
                                                       &join->meeting.addresses, client_at)}});
    directory_send(directory, client,
                   &(DirectoryMessage){.kind = DIRECTORY_FOUND,
                                       .meeting = {.card = registration->signed_card.card,
                                                   .token = registration->token,
                                                   .addresses = server_addresses(
                                                       registration, server_at, client_at)}});
}
