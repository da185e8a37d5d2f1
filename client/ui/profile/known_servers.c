#include "client/ui/profile/known_servers.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "platform/folder.h"
#include "protocol/protocol.h"
#include "settings/stored_format.h"

typedef struct {
    Endpoint server;
    Fingerprint key;
} KnownServer;

typedef struct {
    uint32_t count;
    KnownServer items[MAX_KNOWN_SERVERS]; // the last visited first
} KnownServers;

// One spelling for each host, so that another does not pass for a first visit.
static Endpoint usual_spelling(const Endpoint *server) {
    Endpoint usual = *server;
    Address address;
    if (address_parse_host(usual.host, &address)) {
        return endpoint_of(address_with_port(address, usual.port));
    }
    for (char *letter = usual.host; *letter != '\0'; letter++) {
        *letter = (char)tolower((unsigned char)*letter);
    }
    return usual;
}

static bool is_loopback(const Endpoint *server) {
    Address address;
    return address_parse_host(server->host, &address) && address_is_loopback(address);
}

// `count` if it is not there.
static uint32_t index_of(const KnownServers *list, const Endpoint *server) {
    uint32_t index = 0;
    while (index < list->count && (list->items[index].server.port != server->port ||
                                   strcmp(list->items[index].server.host, server->host) != 0)) {
        index++;
    }
    return index;
}

static bool take_line(void *context, const Setting *setting, Error *error) {
    KnownServers *list = context;
    if (stored_format_is_key(setting)) {
        return stored_format_check(setting, error);
    }
    const size_t length = strcspn(setting->value, " \t");
    EndpointText address;
    if (!text_matches(setting->key, "server") || setting->value[length] == '\0' ||
        length >= sizeof address.text) {
        return error_set(error, "expected 'server = ADDRESS FINGERPRINT'");
    }
    snprintf(address.text, sizeof address.text, "%.*s", (int)length, setting->value);
    KnownServer entry;
    if (!endpoint_parse(address.text, DEFAULT_PORT, &entry.server, error) ||
        !fingerprint_parse(setting->value + length + 1, &entry.key, error)) {
        return false;
    }
    entry.server = usual_spelling(&entry.server);
    const uint32_t index = index_of(list, &entry.server);
    if (index < list->count) {
        return fingerprint_equal(&list->items[index].key, &entry.key) ||
               error_set(error, "an earlier line gives %s another fingerprint", address.text);
    }
    if (list->count == MAX_KNOWN_SERVERS) {
        return error_set(error, "there are more than %d servers", MAX_KNOWN_SERVERS);
    }
    list->items[list->count++] = entry;
    return true;
}

static bool read_list(const char *path, KnownServers *list, Error *error) {
    return !file_may_exist(path) || settings_read(path, take_line, list, error);
}

static void write_list(FILE *file, const void *context) {
    const KnownServers *list = context;
    stored_format_write(file, "The keys of servers that you joined. Delete a line to forget one.");
    for (const KnownServer *at = list->items; at < list->items + list->count; at++) {
        char value[sizeof(EndpointText) + sizeof(Fingerprint)];
        snprintf(value, sizeof value, "%s %s", endpoint_full_text(&at->server).text, at->key.text);
        settings_write_line(file, "server", value);
    }
}

bool known_servers_find(const char *path, const Endpoint *server, Fingerprint *known,
                        Error *error) {
    KnownServers *list = memory_alloc(1, sizeof *list);
    const bool was_read = read_list(path, list, error);
    const Endpoint usual = usual_spelling(server);
    const uint32_t index = index_of(list, &usual);
    *known = index < list->count && !endpoint_is_invite(server) ? list->items[index].key
                                                                : (Fingerprint){0};
    free(list);
    return was_read;
}

static void put_first(KnownServers *list, const KnownServer *entry) {
    uint32_t replaced = index_of(list, &entry->server);
    if (replaced == MAX_KNOWN_SERVERS) {
        replaced--;
    } else if (replaced == list->count) {
        list->count++;
    }
    memmove(list->items + 1, list->items, replaced * sizeof *entry);
    list->items[0] = *entry;
}

bool known_servers_remember(const char *path, const Endpoint *server, const Fingerprint *key,
                            Error *error) {
    const KnownServer entry = {usual_spelling(server), *key};
    if (is_loopback(&entry.server) || endpoint_is_invite(server)) {
        return true;
    }
    KnownServers *list = memory_alloc(1, sizeof *list);
    bool is_saved = read_list(path, list, error);
    if (is_saved) {
        put_first(list, &entry);
        is_saved = file_save(path, FILE_REPLACE, write_list, list, error);
    }
    free(list);
    return is_saved;
}
