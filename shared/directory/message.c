#include "directory/message.h"

#include <assert.h>

#include "base/stream.h"

enum {
    // No smaller than the punches that it draws from the server, at addresses that nobody proved.
    JOIN_PADDING_BYTES = (1 + SERVER_MAX_IPV6 * CLIENT_MAX_IPV6) * KNOCK_BYTES,
    NAMED_CARGO_BYTES = 1 + sizeof(uint32_t) + ADDRESS_PACKED_BYTES,
    PAGE_HEAD_BYTES = 8,
    ENTRY_BYTES_BESIDE_TEXT = INVITE_CODE_BYTES + ADDRESS_PACKED_BYTES + 18,
};

static_assert(NAMED_CARGO_BYTES + RELAYED_MAX_BYTES <= SEAL_PLAIN_MAX_BYTES, "cargo must fit");

static void serialize_address(BitStream *stream, Address *address) {
    uint8_t bytes[ADDRESS_PACKED_BYTES] = {0};
    if (!stream->reading) {
        address_pack(*address, bytes);
    }
    stream_bytes(stream, bytes, sizeof bytes);
    *address = address_unpack(bytes);
}

static void serialize_addresses(BitStream *stream, AddressList *list, uint32_t max) {
    list->count = stream_uint(stream, list->count, max);
    for (uint32_t i = 0; i < list->count; i++) {
        serialize_address(stream, &list->items[i]);
    }
}

static void serialize_registration(BitStream *stream, Registration *registration) {
    stream_bytes(stream, &registration->signed_card, sizeof registration->signed_card);
    stream_bytes(stream, &registration->token, sizeof registration->token);
    registration->port = (uint16_t)stream_bits(stream, registration->port, 16);
    serialize_addresses(stream, &registration->own, MAX_ADDRESSES);
    registration->round_trip_ms =
        stream_uint(stream, registration->round_trip_ms, ROUND_TRIP_MAX_MS);
    registration->is_listed = stream_bool(stream, registration->is_listed);
    if (registration->is_listed) {
        server_info_serialize(stream, &registration->info);
    }
}

static void serialize_meeting(BitStream *stream, DirectoryMessage *message) {
    uint32_t max_addresses = 1 + CLIENT_MAX_IPV6;
    if (message->kind == DIRECTORY_JOIN) {
        uint8_t padding[JOIN_PADDING_BYTES] = {0};
        stream_bytes(stream, padding, sizeof padding);
        stream_bytes(stream, &message->meeting.code, sizeof message->meeting.code);
        max_addresses = CLIENT_MAX_IPV6;
    } else if (message->kind == DIRECTORY_FOUND) {
        stream_bytes(stream, &message->meeting.card, sizeof message->meeting.card);
        max_addresses = MAX_ADDRESSES;
    }
    stream_bytes(stream, &message->meeting.token, sizeof message->meeting.token);
    serialize_addresses(stream, &message->meeting.addresses, max_addresses);
}

static void serialize_page(BitStream *stream, ListPage *page) {
    page->first = stream_uint(stream, page->first, DIRECTORY_PLACES - 1);
    page->end = stream_uint(stream, page->end, DIRECTORY_PLACES);
    page->is_last = stream_bool(stream, page->is_last);
    page->count = stream_uint(stream, page->count, PAGE_MAX_ENTRIES);
    stream_require(stream, page->first < page->end);
    uint32_t lowest = page->first;
    for (ListEntry *entry = page->entries; entry < page->entries + page->count; entry++) {
        entry->place = stream_uint(stream, entry->place, DIRECTORY_PLACES - 1);
        stream_require(stream, entry->place >= lowest && entry->place < page->end);
        lowest = entry->place + 1;
        stream_bytes(stream, &entry->code, sizeof entry->code);
        stream_require(stream, !invite_code_equal(&entry->code, &(InviteCode){0}));
        serialize_address(stream, &entry->address);
        entry->round_trip_ms = stream_uint(stream, entry->round_trip_ms, ROUND_TRIP_MAX_MS);
        server_info_serialize(stream, &entry->info);
    }
}

// The datagram itself is all that follows, in whole bytes.
static void serialize_cargo(BitStream *stream, DirectoryMessage *message) {
    if (message->kind != DIRECTORY_CLIENT_CARGO) {
        message->cargo.relay = stream_bits(stream, message->cargo.relay, 32);
        stream_require(stream, message->cargo.relay != 0);
    }
    if (message->kind == DIRECTORY_NAMED_CARGO) {
        serialize_address(stream, &message->cargo.client);
    }
}

static bool is_cargo(DirectoryKind kind) {
    return kind >= DIRECTORY_CLIENT_CARGO && kind <= DIRECTORY_NAMED_CARGO;
}

static bool cargo_fits(size_t size) {
    return size > 0 && size <= RELAYED_MAX_BYTES;
}

static void serialize_body(BitStream *stream, DirectoryMessage *message) {
    switch (message->kind) {
    case DIRECTORY_REGISTER:
        serialize_registration(stream, &message->registration);
        break;
    case DIRECTORY_REGISTERED:
        serialize_address(stream, &message->seen_at);
        break;
    case DIRECTORY_JOIN:
    case DIRECTORY_FOUND:
    case DIRECTORY_INTRODUCTION:
        serialize_meeting(stream, message);
        break;
    case DIRECTORY_CLIENT_CARGO:
    case DIRECTORY_SERVER_CARGO:
    case DIRECTORY_NAMED_CARGO:
        serialize_cargo(stream, message);
        break;
    case DIRECTORY_ASK_LIST:
        message->first_place = stream_uint(stream, message->first_place, DIRECTORY_PLACES - 1);
        break;
    case DIRECTORY_PAGE:
        serialize_page(stream, &message->page);
        break;
    case DIRECTORY_GOODBYE:
        message->reason = (Reason)stream_uint(stream, message->reason, REASON_COUNT - 1);
        break;
    case DIRECTORY_ASK_RELAY:
    case DIRECTORY_RELAYING:
    case DIRECTORY_KIND_COUNT:
        break;
    }
}

size_t directory_message_write(DirectoryMessage *message, uint8_t out[SEAL_PLAIN_MAX_BYTES]) {
    BitStream stream = stream_writer(out, SEAL_PLAIN_MAX_BYTES);
    stream_bits(&stream, message->kind, 8);
    serialize_body(&stream, message);
    const size_t size = stream_finish(&stream);
    if (size == 0 || !is_cargo(message->kind)) {
        return size;
    }
    const NoiseBytes cargo = message->cargo.bytes;
    if (!cargo_fits(cargo.size)) {
        return 0;
    }
    memcpy(out + size, cargo.bytes, cargo.size);
    return size + cargo.size;
}

bool directory_message_read(const uint8_t *bytes, size_t size, DirectoryMessage *message) {
    BitStream stream = stream_reader(bytes, size);
    const uint32_t kind = stream_bits(&stream, 0, 8);
    if (kind >= DIRECTORY_KIND_COUNT) {
        return false;
    }
    // Cargo is nearly all the traffic, and a page makes the whole message large.
    memset(message, 0,
           is_cargo(kind) ? offsetof(DirectoryMessage, cargo) + sizeof message->cargo
                          : sizeof *message);
    message->kind = (DirectoryKind)kind;
    serialize_body(&stream, message);
    if (stream.failed || !is_cargo(message->kind)) {
        return stream_finish(&stream) > 0;
    }
    message->cargo.bytes = (NoiseBytes){bytes + stream.position / 8, size - stream.position / 8};
    return cargo_fits(message->cargo.bytes.size);
}

static size_t bytes_of(const ListEntry *entry) {
    return ENTRY_BYTES_BESIDE_TEXT + strlen(entry->info.name) + strlen(entry->info.map);
}

bool list_page_add(ListPage *page, const ListEntry *entry) {
    size_t size = PAGE_HEAD_BYTES + bytes_of(entry);
    for (uint32_t i = 0; i < page->count; i++) {
        size += bytes_of(&page->entries[i]);
    }
    if (page->count == PAGE_MAX_ENTRIES || size > SEAL_PLAIN_MAX_BYTES) {
        return false;
    }
    page->entries[page->count++] = *entry;
    return true;
}
