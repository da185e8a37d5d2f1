#include "server/host/community.h"

#include <time.h>

#include "base/text.h"
#include "platform/clock.h"

enum { LEAVERS_KEPT_S = 3600 };

Visit visit_of(const PlayerInfo *player) {
    Visit visit = {.key = player->key,
                   .has_address = true,
                   .address = player->address,
                   .seen_unix_s = time(NULL)};
    text_copy(visit.name, sizeof visit.name, player->name);
    return visit;
}

static bool has_tag(const Host *host, TagKind kind, const PlayerKey *key) {
    return store_has_tag(host->setup.store, kind, key, host->now_us);
}

static bool is_let_in(const Host *host, const PlayerKey *key, char *detail) {
    if (!host->config.allowed_only || has_tag(host, TAG_ALLOWED, key) ||
        has_tag(host, TAG_MODERATOR, key)) {
        return true;
    }
    snprintf(detail, CHAT_BYTES, "Your key is %s.", key_short_text(key).text);
    return false;
}

Reason community_check_access(const Host *host, const PlayerKey *key, Address address,
                              char *detail) {
    Ban ban;
    if (store_find_ban(host->setup.store, key, address, host->now_us, &ban)) {
        ban_explain(&ban, host->now_us, detail);
        return REASON_BANNED;
    }
    return is_let_in(host, key, detail) ? REASON_NONE : REASON_NOT_ALLOWED;
}

static void apply_tags(Host *host, const PlayerInfo *player) {
    const bool moderates = has_tag(host, TAG_MODERATOR, &player->key);
    server_set_tags(host->server, player->slot, has_tag(host, TAG_MUTED, &player->key), moderates);
    if (moderates != player->moderator) {
        host_say(host, player->slot,
                 moderates ? "You are a moderator here: choose Moderate in the menu."
                           : "You are no longer a moderator here.");
    }
    char detail[CHAT_BYTES];
    if (!is_let_in(host, &player->key, detail)) {
        server_kick(host->server, player->slot, REASON_NOT_ALLOWED, detail);
    }
}

// With no `key`, to everyone.
static void apply_tags_of(Host *host, const PlayerKey *key) {
    PlayerInfo player;
    for (PlayerSlot slot = 0; host_next_player(host, &slot, &player);) {
        if (player_is_connected(&player) && (key == NULL || key_equal(key, &player.key))) {
            apply_tags(host, &player);
        }
    }
}

void community_apply_tags(Host *host) {
    apply_tags_of(host, NULL);
}

void community_note_passage(Host *host, const PlayerInfo *player, Passage passage) {
    const Visit visit = visit_of(player);
    store_note_visit(host->setup.store, &visit);
    if (passage == PASSAGE_JOINED) {
        apply_tags(host, player);
    } else if (passage == PASSAGE_LEFT) {
        host->leavers[host->leaver_count++ % REMEMBERED_LEAVERS] =
            (Leaver){player->id, host->now_us, visit};
    }
}

bool community_remembers(const Host *host, const Leaver *leaver) {
    return leaver->id != 0 && host->now_us - leaver->left_us <= (int64_t)LEAVERS_KEPT_S * US_PER_S;
}

const Visit *community_find_leaver(const Host *host, uint32_t id) {
    for (const Leaver *leaver = host->leavers; leaver < host->leavers + REMEMBERED_LEAVERS;
         leaver++) {
        if (leaver->id == id && community_remembers(host, leaver)) {
            return &leaver->visit;
        }
    }
    return NULL;
}

// Everyone on the server's own machine has this address, the host included.
static bool is_localhost(Address address) {
    return address_is_loopback(address) &&
           (!address_is_ipv4(address) ||
            compare_ip_addresses(address, address_ipv4(ADDRESS_LOOPBACK, 0)) == 0);
}

Ban community_ban_of(const Visit *visit) {
    Ban ban = {.has_key = true,
               .key = visit->key,
               .has_range = visit->has_address && !is_localhost(visit->address),
               .range = address_range_of_group(visit->address)};
    text_copy(ban.name, sizeof ban.name, visit->name);
    return ban;
}

bool community_ban_removes(const Ban *ban, const PlayerInfo *player) {
    return player_is_connected(player) &&
           ban_covers(ban, &player->key, player->moderator ? NULL : &player->address);
}

static void remove_banned(Host *host, const Ban *ban) {
    char detail[CHAT_BYTES];
    ban_explain(ban, host->now_us, detail);
    PlayerInfo player;
    for (PlayerSlot slot = 0; host_next_player(host, &slot, &player);) {
        if (community_ban_removes(ban, &player)) {
            server_kick(host->server, player.slot, REASON_BANNED, detail);
        }
    }
}

bool community_ban(Host *host, const Ban *ban, Error *error) {
    if (!store_add_ban(host->setup.store, ban, host->now_us, error)) {
        return false;
    }
    remove_banned(host, ban);
    return true;
}

bool community_tag(Host *host, TagKind kind, const Visit *who, int64_t seconds, Error *error) {
    Tag tag = {.kind = kind, .key = who->key, .term = term_start(seconds, host->now_us)};
    text_copy(tag.name, sizeof tag.name, who->name);
    const bool is_set = store_set_tag(host->setup.store, &tag, host->now_us, error);
    apply_tags_of(host, &who->key);
    return is_set;
}

bool community_untag(Host *host, TagKind kind, const PlayerKey *key, Error *error) {
    const bool is_removed = store_remove_tag(host->setup.store, kind, key, error);
    apply_tags_of(host, key);
    return is_removed;
}

void community_update(Host *host) {
    Ban ban;
    if (store_take_external_ban(host->setup.store, host->now_us, &ban)) {
        remove_banned(host, &ban);
    }
    // Each slot has its turn once a second, so that no tick pays for the whole crowd.
    host->tags_turn = (host->tags_turn + 1) % TICKS_PER_S;
    for (int32_t slot = host->tags_turn; slot < host->setup.max_players; slot += TICKS_PER_S) {
        PlayerInfo player;
        if (server_player(host->server, (PlayerSlot)slot, &player) &&
            player_is_connected(&player)) {
            apply_tags(host, &player);
        }
    }
}
