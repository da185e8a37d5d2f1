#include "server/host/orders.h"

#include <ctype.h>
#include <stdarg.h>

#include "base/text.h"
#include "platform/clock.h"
#include "server/host/community.h"

// Everyone must load each new map, so all moderators share this.
enum { MAP_CHANGE_EVERY_S = 5 };

static void log_deed(const Host *host, const PlayerInfo *moderator, const char *prefix,
                     const char *deed) {
    log_write(&host->setup.log, LOG_INFO, "moderator %s (key %s): %s%s", moderator->name,
              key_short_text(&moderator->key).text, prefix, deed);
}

static PRINTF_LIKE(3, 4) void report(Host *host, const PlayerInfo *moderator, const char *format,
                                     ...) {
    char deed[CHAT_BYTES / 2];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(deed, sizeof deed, format, arguments);
    va_end(arguments);
    log_deed(host, moderator, "", deed);
    host_say(host, moderator->slot, "%c%s.", toupper((unsigned char)deed[0]), deed + 1);
}

// ---- Players ----

typedef struct {
    bool is_here;
    PlayerInfo player; // if so
    Visit visit;
    char label[NAME_BYTES + sizeof(KeyText) + 8];
} Target;

static bool find_target(const Host *host, uint32_t id, Target *target, Error *error) {
    *target = (Target){0};
    for (PlayerSlot slot = 0; !target->is_here && host_next_player(host, &slot, &target->player);) {
        target->is_here = target->player.id == id;
    }
    const Visit *leaver = community_find_leaver(host, id);
    if (!target->is_here && leaver == NULL) {
        return error_set(error, "they left too long ago; the host can find them with seen");
    }
    target->visit = target->is_here ? visit_of(&target->player) : *leaver;
    const bool has_key = !target->is_here || player_is_connected(&target->player);
    snprintf(target->label, sizeof target->label, "%s (%s%s)", target->visit.name,
             has_key ? "key " : "bot", has_key ? key_short_text(&target->visit.key).text : "");
    return true;
}

static bool may_touch(const Host *host, const PlayerInfo *moderator, const Order *order,
                      const Target *target, Error *error) {
    const char *name = target->visit.name;
    if (!target->is_here && (order->kind == ORDER_KICK || order->kind == ORDER_TEAM)) {
        return error_set(error, "%s has left", name);
    }
    if (target->is_here && !player_is_connected(&target->player)) {
        return order->kind == ORDER_TEAM || error_set(error, "%s is the server's own bot", name);
    }
    const bool moves_self = order->kind == ORDER_TEAM && order->player_id == moderator->id;
    return moves_self ||
           !store_has_tag(host->setup.store, TAG_MODERATOR, &target->visit.key, host->now_us) ||
           error_set(error, "%s is a moderator, so only the host can do that", name);
}

static bool ban(Host *host, const PlayerInfo *moderator, const Target *target, int64_t term_s,
                Error *error) {
    Ban made = community_ban_of(&target->visit);
    snprintf(made.reason, sizeof made.reason, "by moderator %s", moderator->name);
    ban_start(&made, term_s, host->now_us);
    if (!community_ban(host, &made, error)) {
        return false;
    }
    report(host, moderator, "banned %s %s", target->label, term_text(made.term, host->now_us).text);
    return true;
}

static bool act_on(Host *host, const PlayerInfo *moderator, const Order *order,
                   const Target *target, Error *error) {
    char detail[CHAT_BYTES];
    switch (order->kind) {
    case ORDER_KICK:
        snprintf(detail, sizeof detail, "By moderator %s.", moderator->name);
        server_kick(host->server, target->player.slot, REASON_KICKED, detail);
        report(host, moderator, "kicked %s", target->label);
        return true;
    case ORDER_MUTE:
        if (!community_tag(host, TAG_MUTED, &target->visit, order->term_s, error)) {
            return false;
        }
        report(host, moderator, "muted %s %s", target->label,
               term_text(term_start(order->term_s, 0), 0).text);
        return true;
    case ORDER_UNMUTE:
        if (!community_untag(host, TAG_MUTED, &target->visit.key, error)) {
            return false;
        }
        report(host, moderator, "unmuted %s", target->label);
        return true;
    case ORDER_BAN:
        return ban(host, moderator, target, order->term_s, error);
    default:
        if (!host_place(host, &target->player, order->role, error)) {
            return false;
        }
        report(host, moderator, "moved %s to %s", target->label, role_place_name(order->role));
        return true;
    }
}

// ---- Maps ----

static void offer_maps(Host *host, PlayerSlot to) {
    const Rotation *rotation = &host->rotation;
    MapOffer offers[MAP_OFFERS_MAX];
    uint32_t count = 0;
    for (const LoadedMap *map = rotation->maps;
         map < rotation->maps + rotation->count && count < MAP_OFFERS_MAX; map++) {
        if (rotation_find(rotation, map->map.name) != map) {
            continue;
        }
        MapOffer *offer = &offers[count++];
        text_copy(offer->name, sizeof offer->name, map->map.name);
        for (Mode mode = 0; mode < MODE_COUNT; mode++) {
            offer->suits[mode] =
                loaded_map_suits(map, mode) || (map->choice.has_mode && map->choice.mode == mode);
        }
    }
    server_offer_maps(host->server, to, offers, count);
}

static bool change_map(Host *host, const PlayerInfo *moderator, const Order *order, Error *error) {
    // A new round would put off the end that a drain is waiting for.
    if (host->draining) {
        return error_set(error, "the server is closing after this round");
    }
    if (host->now_us < host->next_ordered_map_us) {
        return error_set(error, "the map has only just changed; wait a moment");
    }
    Mode mode = order->mode;
    const LoadedMap *map = order->kind == ORDER_NEXT_MAP
                               ? host_coming_map(host, &mode)
                               : rotation_find(&host->rotation, order->map);
    if (map == NULL) {
        return error_set(error, "this server has no such map");
    }
    // The usual error would show the file's path.
    if (!loaded_map_allows(map, mode, error)) {
        return error_set(error, "%s cannot be played on %s", mode_names[mode], map->map.name);
    }
    host->ordered_map = map;
    host->ordered_mode = mode;
    host->next_ordered_map_us = host->now_us + MAP_CHANGE_EVERY_S * US_PER_S;
    char round[CHAT_BYTES / 2];
    snprintf(round, sizeof round, "%s on %s", mode_names[mode], map->map.name);
    log_deed(host, moderator, "started ", round);
    host_say(host, NO_INDEX, "Moderator %s started %s.", moderator->name, round);
    return true;
}

static bool obey(Host *host, const PlayerInfo *moderator, const Order *order, Error *error) {
    if (order->kind == ORDER_LIST_MAPS) {
        offer_maps(host, moderator->slot);
        return true;
    }
    if (order->kind == ORDER_PLAY_MAP || order->kind == ORDER_NEXT_MAP) {
        return change_map(host, moderator, order, error);
    }
    Target target;
    return find_target(host, order->player_id, &target, error) &&
           may_touch(host, moderator, order, &target, error) &&
           act_on(host, moderator, order, &target, error);
}

bool orders_obey(Host *host, const PlayerInfo *moderator, const Order *order, Error *error) {
    const bool is_done = obey(host, moderator, order, error);
    if (!is_done) {
        log_deed(host, moderator, "was refused: ", error->message);
    }
    return is_done;
}

void orders_update(Host *host) {
    if (host->ordered_map != NULL) {
        host_play(host, host->ordered_map, host->ordered_mode);
        host->ordered_map = NULL;
    }
}
